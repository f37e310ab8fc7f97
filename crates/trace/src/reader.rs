//! Reading a trace. Its memory does not grow with the trace's length.

use std::io::{self, BufRead, BufReader, Read, Seek};

use flate2::read::DeflateDecoder;
use lockstep_compare::{Activity, MOST_INPUTS, PassRecord, Segment, Write};
use serde::de::DeserializeOwned;

use crate::guess::{Key, Tag, Unpacker};
use crate::{
    FOOTER, Footer, HEADER, Header, MOST_ENTRIES, MOST_ITEMS_IN_A_PASS, MOST_TEXT_BYTES, PASS,
    RAM_SIZE, Ram, SEED, bytes, damaged, envelope,
};

#[derive(Debug)]
pub enum Entry {
    /// [`Reader::header`] is another from here on.
    Header,
    /// A level has been loaded.
    Seed,
    /// A pass, which ended in this frame.
    Pass {
        frame: u64,
    },
    End(Footer),
}

pub struct Reader {
    stream: BufReader<Box<dyn Read + Send>>,
    header: Header,
    unpacker: Unpacker,
    entries: u32,
    is_seeded: bool,
    ram: Box<Ram>,
    inputs: [u32; MOST_INPUTS],
    frame: u32,
}

impl Reader {
    /// Refuses a file that is cut off or damaged anywhere.
    pub fn new(file: impl Read + Seek + Send + 'static) -> io::Result<Self> {
        let stream: Box<dyn Read + Send> = Box::new(DeflateDecoder::new(envelope::open(file)?));
        let mut stream = BufReader::new(stream);
        let header = header(&mut stream)?;
        Ok(Self {
            stream,
            header,
            unpacker: Unpacker::default(),
            entries: 0,
            is_seeded: false,
            ram: Box::new([0; RAM_SIZE]),
            inputs: [0; MOST_INPUTS],
            frame: 0,
        })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// After the last entry. Outside the header's stretches it is as the level began.
    pub fn ram(&self) -> &Ram {
        &self.ram
    }

    /// A pass goes into `record`, with the header's numbers for its loops, steps and inputs.
    pub fn read(&mut self, record: &mut PassRecord) -> io::Result<Entry> {
        match bytes::byte(&mut self.stream)? {
            FOOTER => {
                let footer = json(&mut self.stream)?;
                let is_last = self.stream.fill_buf()?.is_empty();
                is_last
                    .then_some(Entry::End(footer))
                    .ok_or_else(|| damaged("it goes on after its end"))
            }
            _ if self.entries == MOST_ENTRIES => Err(io::Error::other(format!(
                "it has over {MOST_ENTRIES} passes"
            ))),
            HEADER => {
                self.entries += 1;
                (self.header, self.is_seeded) = (header(&mut self.stream)?, false);
                Ok(Entry::Header)
            }
            SEED => {
                self.entries += 1;
                self.is_seeded = true;
                let mut changes = vec![0; RAM_SIZE];
                self.stream.read_exact(&mut changes)?;
                self.ram
                    .iter_mut()
                    .zip(changes)
                    .for_each(|(byte, change)| *byte ^= change);
                Ok(Entry::Seed)
            }
            PASS if self.is_seeded => {
                self.entries += 1;
                self.pass(record)
            }
            _ => Err(damaged("an entry is out of place")),
        }
    }

    fn pass(&mut self, record: &mut PassRecord) -> io::Result<Entry> {
        record.segments.clear();
        record.writes.clear();
        record.nested_writes.clear();
        self.unpacker.begin_pass();
        for _ in 0..MOST_ITEMS_IN_A_PASS {
            let key = self.unpacker.key(&mut self.stream)?;
            self.item(key, record)
                .ok_or_else(|| damaged("an item is out of range"))?;
            if key.tag == Tag::End {
                return Ok(Entry::Pass {
                    frame: self.frame.into(),
                });
            }
        }
        Err(damaged("a pass does not end"))
    }

    #[inline]
    fn item(&mut self, Key { tag, a, b }: Key, record: &mut PassRecord) -> Option<()> {
        let offset = b as usize;
        let (old, new, size) = match tag {
            Tag::Word => {
                let bytes = self.ram.get_mut(offset..)?.first_chunk_mut()?;
                let old = u16::from_be_bytes(*bytes);
                let new = self.unpacker.value(old.into()) as u16;
                *bytes = new.to_be_bytes();
                (old, new, 2)
            }
            Tag::Byte | Tag::Patch => {
                let byte = self.ram.get_mut(offset)?;
                let old = std::mem::replace(byte, self.unpacker.value((*byte).into()) as u8);
                (old.into(), (*byte).into(), 1)
            }
            _ => return self.other_item(Key { tag, a, b }, record),
        };
        if tag != Tag::Patch {
            let segment = record.segments.last_mut()?;
            let list = if segment.is_nested {
                &mut record.nested_writes
            } else {
                &mut record.writes
            };
            list.push(Write {
                pc: a,
                offset: b,
                old,
                new,
                size,
            });
            segment.writes.end = list.len();
        }
        Some(())
    }

    #[inline]
    fn other_item(&mut self, Key { tag, a, b }: Key, record: &mut PassRecord) -> Option<()> {
        let (is_nested, step, slot) =
            (a & 1 == 1, (a >> 1) as u8, (a as usize >> 9).checked_sub(1));
        let activity = match tag {
            Tag::Input => {
                let input = self.inputs.get_mut(a as usize)?;
                *input = self.unpacker.value(*input);
                record.segments.last_mut()?.inputs = self.inputs;
                return Some(());
            }
            Tag::Frame => {
                self.frame = self.unpacker.value(self.frame);
                record.segments.last_mut()?.frame = self.frame.into();
                return Some(());
            }
            Tag::End => {
                self.frame = self.unpacker.value(self.frame);
                record.pass = a.try_into().ok()?;
                record.next = b.checked_sub(1).map(u8::try_from).transpose().ok()?;
                return Some(());
            }
            Tag::Step => Activity::Step(step, slot),
            Tag::Interrupt => Activity::Interrupt(step),
            Tag::Poke => Activity::Poke,
            _ => Activity::Between,
        };
        self.unpacker.value(0);
        let start = if is_nested {
            &record.nested_writes
        } else {
            &record.writes
        }
        .len();
        let (frame, inputs) = (self.frame.into(), self.inputs);
        record.segments.push(Segment {
            activity,
            frame,
            inputs,
            id: b,
            is_nested,
            writes: start..start,
        });
        Some(())
    }
}

fn header(stream: &mut impl BufRead) -> io::Result<Header> {
    let header: Header = json(stream)?;
    let is_in_ram = |it: &std::ops::Range<usize>| it.start <= it.end && it.end <= RAM_SIZE;
    if !header.stretches.iter().all(is_in_ram) || header.inputs.len() > MOST_INPUTS {
        return Err(damaged("its header is out of range"));
    }
    Ok(header)
}

fn json<T: DeserializeOwned>(stream: &mut impl BufRead) -> io::Result<T> {
    let length = bytes::number(stream)?;
    if length > MOST_TEXT_BYTES {
        return Err(damaged("its header or its end is too long"));
    }
    let mut text = vec![0; length as usize];
    stream.read_exact(&mut text)?;
    serde_json::from_slice(&text).map_err(damaged)
}
