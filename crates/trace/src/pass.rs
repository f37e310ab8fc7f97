//! From a pass's items back to its record.

use std::io::{self, BufRead};

use lockstep_compare::{Activity, MOST_INPUTS, PassRecord, Segment, Write};

use crate::guess::{Key, Tag, Unpacker};
use crate::{MOST_ITEMS_IN_A_PASS, Ram, damaged};

/// What a pass is read against: how the one before it left things.
pub struct Passes {
    pub ram: Box<Ram>,
    unpacker: Unpacker,
    inputs: [u32; MOST_INPUTS],
    frame: u32,
}

impl Passes {
    pub fn new(ram: Box<Ram>) -> Self {
        Self {
            ram,
            unpacker: Unpacker::default(),
            inputs: [0; MOST_INPUTS],
            frame: 0,
        }
    }

    /// Returns the frame in which it ended.
    pub fn read(&mut self, stream: &mut impl BufRead, record: &mut PassRecord) -> io::Result<u64> {
        record.segments.clear();
        record.writes.clear();
        record.nested_writes.clear();
        self.unpacker.begin_pass();
        for _ in 0..MOST_ITEMS_IN_A_PASS {
            let key = self.unpacker.key(stream)?;
            self.item(key, record)
                .ok_or_else(|| damaged("an item is out of range"))?;
            if key.tag == Tag::End {
                return Ok(self.frame.into());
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
