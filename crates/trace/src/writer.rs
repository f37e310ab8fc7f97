//! Writing a trace, as the game runs.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use lockstep_compare::{Activity, MOST_INPUTS, PassRecord, Segment};
use serde::Serialize;

use crate::bytes::put_number;
use crate::envelope::Sealer;
use crate::guess::{Key, Packer, Tag};
use crate::{
    FOOTER, Footer, HEADER, Header, MOST_ENTRIES, MOST_ITEMS_IN_A_PASS, PASS, RAM_SIZE, Ram, SEED,
};

pub struct Writer<W: Write> {
    stream: BufWriter<DeflateEncoder<Sealer<W>>>,
    packer: Packer,
    stretches: Vec<Range<usize>>,
    entries: u32,
    last_seed: Box<Ram>,
    /// These three are as a reader would have them.
    ram: Box<Ram>,
    inputs: [u32; MOST_INPUTS],
    frame: u32,
}

impl<W: Write> Writer<W> {
    pub fn new(out: W, header: &Header) -> io::Result<Self> {
        let mut writer = Self {
            stream: BufWriter::new(DeflateEncoder::new(Sealer::new(out)?, Compression::best())),
            packer: Packer::default(),
            stretches: header.stretches.clone(),
            entries: 0,
            last_seed: Box::new([0; RAM_SIZE]),
            ram: Box::new([0; RAM_SIZE]),
            inputs: [0; MOST_INPUTS],
            frame: 0,
        };
        writer.json(header)?;
        Ok(writer)
    }

    /// For all that follows, as when the game has loaded another module. A seed must come next.
    pub fn header(&mut self, header: &Header) -> io::Result<()> {
        self.begin(HEADER)?;
        self.stretches.clone_from(&header.stretches);
        self.json(header)
    }

    /// All of work RAM is kept, for whatever a later model may take from it. What follows
    /// owes nothing to the passes before, so that a reader can skip those.
    pub fn seed(&mut self, ram: &Ram) -> io::Result<()> {
        self.begin(SEED)?;
        self.last_seed
            .iter_mut()
            .zip(ram)
            .for_each(|(old, new)| *old ^= new);
        self.stream.write_all(&*self.last_seed)?;
        (*self.last_seed, *self.ram) = (*ram, *ram);
        (self.packer, self.inputs, self.frame) = Default::default();
        Ok(())
    }

    /// `ram` and `frame` are as the pass ended.
    pub fn pass(&mut self, record: &PassRecord, ram: &Ram, frame: u64) -> io::Result<()> {
        self.begin(PASS)?;
        self.packer.begin_pass();
        for segment in &record.segments {
            self.segment(segment);
            for write in record.writes_of(segment) {
                write
                    .bytes()
                    .for_each(|(offset, old, _)| self.patch(offset, old));
                write
                    .bytes()
                    .for_each(|(offset, _, new)| self.ram[offset] = new);
                let (tag, mask) = if write.size == 1 {
                    (Tag::Byte, 0xFF)
                } else {
                    (Tag::Word, 0xFFFF)
                };
                let key = Key {
                    tag,
                    a: write.pc,
                    b: write.offset,
                };
                self.packer
                    .put(key, (write.old & mask).into(), (write.new & mask).into());
            }
        }
        for stretch in self.stretches.clone() {
            if self.ram[stretch.clone()] != ram[stretch.clone()] {
                stretch.for_each(|offset| self.patch(offset, ram[offset]));
            }
        }
        let next = record.next.map_or(0, |next| u32::from(next) + 1);
        self.put_frame(
            Key {
                tag: Tag::End,
                a: record.pass.into(),
                b: next,
            },
            frame,
        );
        if self.packer.items > MOST_ITEMS_IN_A_PASS {
            return Err(io::Error::other(
                "a pass of the game's loop writes more than a trace can hold",
            ));
        }
        put_with_length(&mut self.stream, &self.packer.bytes)
    }

    pub fn finish(mut self, footer: &Footer) -> io::Result<W> {
        self.stream.write_all(&[FOOTER])?;
        self.json(footer)?;
        self.stream.into_inner()?.finish()?.seal()
    }

    fn begin(&mut self, entry: u8) -> io::Result<()> {
        self.entries += 1;
        if self.entries > MOST_ENTRIES {
            return Err(io::Error::other(format!(
                "a trace may have at most {MOST_ENTRIES} passes"
            )));
        }
        self.stream.write_all(&[entry])
    }

    fn segment(&mut self, segment: &Segment) {
        let (tag, step, slot) = match segment.activity {
            Activity::Step(step, slot) => (Tag::Step, step, slot),
            Activity::Interrupt(step) => (Tag::Interrupt, step, None),
            Activity::Between => (Tag::Between, 0, None),
            Activity::Poke => (Tag::Poke, 0, None),
        };
        let slot = slot.map_or(0, |slot| slot as u32 + 1);
        let a = u32::from(segment.is_nested) | u32::from(step) << 1 | slot << 9;
        self.packer.put(
            Key {
                tag,
                a,
                b: segment.id,
            },
            0,
            0,
        );
        if segment.frame != u64::from(self.frame) {
            self.put_frame(
                Key {
                    tag: Tag::Frame,
                    a: 0,
                    b: 0,
                },
                segment.frame,
            );
        }
        for (a, (old, new)) in (0..).zip(self.inputs.into_iter().zip(segment.inputs)) {
            if old != new {
                self.packer.put(
                    Key {
                        tag: Tag::Input,
                        a,
                        b: 0,
                    },
                    old,
                    new,
                );
            }
        }
        self.inputs = segment.inputs;
    }

    fn put_frame(&mut self, key: Key, frame: u64) {
        self.packer.put(key, self.frame, frame as u32);
        self.frame = frame as u32;
    }

    fn patch(&mut self, offset: usize, value: u8) {
        let old = std::mem::replace(&mut self.ram[offset], value);
        if old != value {
            self.packer.put(
                Key {
                    tag: Tag::Patch,
                    a: 0,
                    b: offset as u32,
                },
                old.into(),
                value.into(),
            );
        }
    }

    fn json(&mut self, document: &impl Serialize) -> io::Result<()> {
        put_with_length(&mut self.stream, &serde_json::to_vec(document)?)
    }
}

fn put_with_length(stream: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    let mut length = Vec::new();
    put_number(&mut length, bytes.len() as u32);
    stream.write_all(&length)?;
    stream.write_all(bytes)
}
