//! Following a model whose game runs on the Sega CD's second CPU.
//!
//! That CPU cannot be stopped, so its passes are put together afterwards, from its log.

use std::sync::Arc;

use lockstep_compare::{Activity, MOST_INPUTS, PassRecord, Segment, Write};
use lockstep_machine::segacd::{Sighting, Watch};
use lockstep_profile::Ram;
use lockstep_profile::model::{IMAGE_SIZE, Input, Layout, Mark, Marks};

use super::Lockstep;

const ADDRESSES: u32 = 0x10_0000;

#[derive(Clone)]
pub(super) struct SecondCpu {
    /// As far as the log has been read.
    pub image: Box<Ram>,
    /// The frame that the log is of.
    frame: u64,
    record: PassRecord,
    pub is_in_pass: bool,
}

impl SecondCpu {
    pub fn new() -> Self {
        Self {
            image: Box::new([0; IMAGE_SIZE]),
            frame: 0,
            record: PassRecord::default(),
            is_in_pass: false,
        }
    }

    /// What its log must hold.
    pub fn watch(marks: &Marks, layout: &Layout) -> Watch {
        let ends_pass = |&address: &u32| {
            let mut here = marks.at(address);
            here.any(|mark| matches!(mark, Mark::Loop { .. } | Mark::Leave))
        };
        let reads = marks.inputs.iter().filter_map(|input| match input {
            Input::Read(bytes) => {
                let start = layout.space.address_of(bytes.start);
                Some(start..start + bytes.len() as u32)
            }
            _ => None,
        });
        Watch {
            marks: marks.addresses().collect(),
            copies_at: marks.addresses().filter(ends_pass).collect(),
            windows: layout.space.windows.clone(),
            reads: reads.collect(),
        }
    }

    /// The pass, the memory that it left, and the frame in which it ended.
    pub fn end_pass(&mut self, next: Option<u8>) -> Option<(&PassRecord, &Ram, u64)> {
        self.record.next = next;
        std::mem::take(&mut self.is_in_pass).then_some((&self.record, &self.image, self.frame))
    }

    fn begin_pass(&mut self, pass: u8) {
        self.record.segments.clear();
        self.record.writes.clear();
        (self.record.pass, self.is_in_pass) = (pass, true);
        self.open(Activity::Between, 0);
    }

    fn open(&mut self, activity: Activity, id: u32) {
        if self.is_in_pass {
            let start = self.record.writes.len();
            self.record.segments.push(Segment {
                activity,
                frame: self.frame,
                inputs: [0; MOST_INPUTS],
                id,
                is_nested: false,
                writes: start..start,
            });
        }
    }

    fn segment(&mut self) -> Option<&mut Segment> {
        let is_in_pass = self.is_in_pass;
        self.record.segments.last_mut().filter(|_| is_in_pass)
    }

    fn note_write(&mut self, pc: u32, offset: usize, [old, new]: [u8; 2]) {
        self.image[offset] = new;
        if let Some(segment) = self.segment() {
            segment.writes.end += 1;
            self.record.writes.push(Write {
                pc,
                offset: offset as u32,
                old: old.into(),
                new: new.into(),
                size: 1,
            });
        }
    }

    /// The first CPU can change an input at any time, so the game reads it until it holds still. The
    /// last read counts.
    fn note_read(&mut self, offset: usize, byte: u8, marks: &Marks) {
        let values = self.segment().into_iter().flat_map(|it| &mut it.inputs);
        for (value, input) in values.zip(&marks.inputs) {
            if let Input::Read(bytes) = input
                && bytes.contains(&offset)
            {
                let shift = 8 * (bytes.end - 1 - offset);
                *value = *value & !(0xFF << shift) | u32::from(byte) << shift;
            }
        }
    }
}

impl Lockstep {
    /// Compares what the second CPU has done since the last call, which was in `frame`.
    pub(super) fn follow_second_cpu(&mut self, frame: u64) {
        let sega_cd = self.playback.machine_mut().sega_cd_mut();
        let Some((sega_cd, second)) = sega_cd.zip(self.second.as_mut()) else {
            return;
        };
        second.frame = frame;
        let marks = self.subject.marks().clone();
        for sighting in sega_cd.take_sightings() {
            let Some(second) = self.second.as_mut().filter(|_| !self.has_ended) else {
                return;
            };
            let space = &self.subject.layout().space;
            match sighting {
                Sighting::Wrote {
                    pc,
                    address,
                    old,
                    new,
                } => second.note_write(pc, space.offset_of(address), [old, new]),
                Sighting::Read { address, byte } => {
                    second.note_read(space.offset_of(address), byte, &marks);
                }
                Sighting::Reached {
                    address,
                    address_registers,
                    windows,
                } => {
                    let copy = windows.unwrap_or_default();
                    second.image[..copy.len()].copy_from_slice(&copy);
                    for mark in marks.at(address) {
                        self.second_cpu_reaches(mark, &address_registers);
                    }
                }
            }
        }
    }

    fn second_cpu_reaches(&mut self, mark: Mark, address_registers: &[u32; 8]) {
        let follows = match mark {
            Mark::Loop { pass, seeds } => {
                self.end_pass(Some(pass)) || seeds && self.seed_from_second_cpu()
            }
            Mark::Leave => self.end_pass(None),
            _ => false,
        };
        let (Some(second), layout) = (&mut self.second, self.subject.layout()) else {
            return;
        };
        match mark {
            Mark::Loop { pass, .. } if follows => second.begin_pass(pass),
            Mark::Abandon => second.is_in_pass = false,
            Mark::Step(work) => second.open(Activity::Step(work, None), 0),
            Mark::Turn { work, register } => {
                let offset = layout.space.offset_of(address_registers[register]);
                match layout.slots.slot_at(offset) {
                    Some(slot) => {
                        let id = layout.slots.id_in(slot, &second.image[..]);
                        second.open(Activity::Step(work, Some(slot)), id);
                    }
                    None => second.open(Activity::Between, 0),
                }
            }
            _ => {}
        }
    }

    /// The content is wherever the game has put it in that CPU's memory.
    fn seed_from_second_cpu(&mut self) -> bool {
        let Some(sega_cd) = self.playback.machine().sega_cd() else {
            return false;
        };
        let memory: Arc<[u8]> = (0..ADDRESSES).map(|it| sega_cd.peek_sub(it)).collect();
        self.subject.take_content(memory);
        self.seed()
    }
}
