//! Turns the machine's stops and its log of accesses into the record of a pass.

use std::ops::Range;
use std::sync::Arc;

use lockstep_compare::{Activity, MOST_INPUTS, PassRecord, Segment, Write};
use lockstep_machine::{Access, Machine};
use lockstep_profile::model::{Aliases, Input, Layout, Mark, Marks, Place, address_of, offset_of};

use crate::Playback;

#[derive(Clone)]
pub struct Recorder {
    marks: Arc<Marks>,
    table: Range<usize>,
    slot_size: usize,
    id: Option<Place>,
    aliases: Aliases,
    record: PassRecord,
    /// The frame in which the pass began, while one is being recorded.
    began_at: Option<u64>,
    /// The places in the record of the main program's segment, and of an interrupt's inside it.
    main: usize,
    nested: Option<usize>,
    depth: u32,
    /// Which input bytes the two have read so far, a bit for each.
    read: [[u8; MOST_INPUTS]; 2],
}

impl Recorder {
    pub fn new(marks: Arc<Marks>, layout: &Layout, machine: &mut Machine) -> Self {
        let addresses = |bytes: &Range<usize>| address_of(bytes.start)..address_of(bytes.end);
        marks
            .addresses()
            .for_each(|address| machine.stop_at(address));
        layout
            .compared
            .iter()
            .for_each(|bytes| machine.log_writes(addresses(bytes)));
        let read_inputs = marks.inputs.iter().filter_map(|input| {
            if let Input::Read(bytes) = input {
                Some(bytes)
            } else {
                None
            }
        });
        read_inputs
            .chain(&marks.shared)
            .for_each(|bytes| machine.log_reads(addresses(bytes)));
        Self {
            marks,
            table: layout.slots.bytes(),
            slot_size: layout.slots.size,
            id: layout.slots.id.clone(),
            aliases: layout.slots.aliases.clone(),
            record: PassRecord::default(),
            began_at: None,
            main: 0,
            nested: None,
            depth: 0,
            read: Default::default(),
        }
    }

    pub fn began_at(&self) -> Option<u64> {
        self.began_at
    }

    /// The id and slot of the object whose turn it is.
    pub fn turn(&self) -> Option<(u32, usize)> {
        let segment = self.began_at.and(self.record.segments.get(self.main))?;
        match segment.activity {
            Activity::Step(_, slot) => Some((segment.id, slot?)),
            _ => None,
        }
    }

    pub fn begin_pass(&mut self, pass: u8, playback: &mut Playback) {
        let record = &mut self.record;
        record.segments.clear();
        record.writes.clear();
        record.nested_writes.clear();
        (record.pass, self.began_at, self.nested, self.depth) =
            (pass, Some(playback.frame()), None, 0);
        self.main = self.open(Activity::Between, false, playback);
    }

    pub fn end_pass(&mut self, next: Option<u8>, playback: &Playback) -> Option<&PassRecord> {
        self.began_at.take()?;
        self.close(self.main, playback);
        self.record.next = next;
        Some(&self.record)
    }

    pub fn abandon(&mut self) {
        self.began_at = None;
    }

    /// Takes in what has happened since the last stop.
    pub fn collect(&mut self, playback: &mut Playback) {
        let pokes = playback.take_pokes();
        if self.began_at.is_some() {
            self.note_all(playback.machine().accesses());
            for poke in pokes {
                self.note_poke(offset_of(poke.address), &poke.bytes, playback);
            }
        }
        playback.machine_mut().clear_accesses();
    }

    pub fn mark(&mut self, mark: Mark, playback: &Playback) {
        if self.began_at.is_none() {
            return;
        }
        match mark {
            Mark::Step(work) => self.next_step(Activity::Step(work, None), playback),
            Mark::Turn { work, register } => {
                let machine = playback.machine();
                let offset = offset_of(machine.address_register(register));
                let slot = self
                    .table
                    .contains(&offset)
                    .then(|| (offset - self.table.start) / self.slot_size);
                self.next_step(
                    slot.map_or(Activity::Between, |slot| Activity::Step(work, Some(slot))),
                    playback,
                );
                if let Some((id, _)) = self.id.as_ref().zip(slot) {
                    let bytes = &machine.ram()[offset..];
                    self.record.segments[self.main].id = self.aliases.refine(id.bits(bytes), bytes);
                }
            }
            Mark::EnterInterrupt => {
                self.depth += 1;
                self.next_nested(Some(Activity::Between), playback);
            }
            Mark::InterruptStep(work) => {
                self.next_nested(Some(Activity::Interrupt(work)), playback)
            }
            Mark::LeaveInterrupt => {
                self.depth = self.depth.saturating_sub(1);
                self.next_nested((self.depth > 0).then_some(Activity::Between), playback);
            }
            Mark::Loop { .. } | Mark::Leave | Mark::Abandon => {}
        }
    }

    fn next_step(&mut self, activity: Activity, playback: &Playback) {
        self.next_nested(None, playback);
        self.close(self.main, playback);
        self.main = self.open(activity, false, playback);
    }

    fn next_nested(&mut self, activity: Option<Activity>, playback: &Playback) {
        if let Some(segment) = self.nested {
            self.close(segment, playback);
        }
        self.nested = activity.map(|activity| self.open(activity, true, playback));
    }

    fn open(&mut self, activity: Activity, is_nested: bool, playback: &Playback) -> usize {
        let mut inputs = [0; MOST_INPUTS];
        for (value, input) in inputs.iter_mut().zip(&self.marks.inputs) {
            if let Input::Read(bytes) = input {
                *value = number_at(playback, bytes);
            }
        }
        self.read[usize::from(is_nested)] = Default::default();
        let start = if is_nested {
            &self.record.nested_writes
        } else {
            &self.record.writes
        }
        .len();
        self.record.segments.push(Segment {
            activity,
            frame: playback.frame(),
            inputs,
            id: 0,
            is_nested,
            writes: start..start,
        });
        self.record.segments.len() - 1
    }

    fn close(&mut self, segment: usize, playback: &Playback) {
        for (value, input) in self.record.segments[segment]
            .inputs
            .iter_mut()
            .zip(&self.marks.inputs)
        {
            match input {
                Input::Pad(port) => *value = playback.pads()[*port].0.into(),
                Input::After(bytes) => *value = number_at(playback, bytes),
                Input::None | Input::Read(_) => {}
            }
        }
    }

    fn note_all(&mut self, accesses: &[Access]) {
        let is_last = self.main + 1 == self.record.segments.len();
        let is_shared = |access: &Access| {
            let offset = offset_of(access.address);
            (self.marks.shared.iter()).any(|bytes| bytes.contains(&offset))
        };
        if self.nested.is_none() && !is_last && accesses.iter().any(is_shared) {
            // The step uses what an interrupt inside it may have changed, so it counts as coming after.
            self.record.segments[self.main..].rotate_left(1);
            self.main = self.record.segments.len() - 1;
        }
        let mut rest = accesses;
        while !rest.is_empty() {
            let writes = rest.iter().take_while(|access| access.is_write).count();
            self.note_writes(&rest[..writes]);
            (rest.get(writes).into_iter()).for_each(|read| self.note_read(as_write(read)));
            rest = rest.get(writes + 1..).unwrap_or_default();
        }
    }

    fn note_writes(&mut self, writes: &[Access]) {
        if writes.is_empty() {
            return;
        }
        let list = if self.nested.is_some() {
            &mut self.record.nested_writes
        } else {
            &mut self.record.writes
        };
        list.extend(writes.iter().map(as_write));
        self.record.segments[self.nested.unwrap_or(self.main)]
            .writes
            .end = list.len();
    }

    /// A timing value counts as it was when the step first read it.
    fn note_read(&mut self, read: Write) {
        let inputs = &mut self.record.segments[self.nested.unwrap_or(self.main)].inputs;
        let seen = &mut self.read[usize::from(self.nested.is_some())];
        for ((value, seen), input) in inputs.iter_mut().zip(seen).zip(&self.marks.inputs) {
            let Input::Read(bytes) = input else { continue };
            for (offset, byte, _) in read.bytes().filter(|(offset, ..)| bytes.contains(offset)) {
                let place = bytes.end - 1 - offset;
                if *seen >> place & 1 == 0 {
                    *seen |= 1 << place;
                    *value = *value & !(0xFF << (8 * place)) | u32::from(byte) << (8 * place);
                }
            }
        }
    }

    fn note_poke(&mut self, offset: usize, bytes: &[u8], playback: &Playback) {
        let interrupted = self
            .nested
            .map(|segment| self.record.segments[segment].clone());
        let start = self.record.nested_writes.len();
        let as_write = |(place, &byte)| Write {
            pc: 0,
            offset: (offset + place) as u32,
            old: 0,
            new: u16::from(byte),
            size: 1,
        };
        self.record
            .nested_writes
            .extend(bytes.iter().enumerate().map(as_write));
        let end = self.record.nested_writes.len();
        let poke = Segment {
            activity: Activity::Poke,
            frame: playback.frame(),
            inputs: [0; MOST_INPUTS],
            id: 0,
            is_nested: true,
            writes: start..end,
        };
        self.record.segments.push(poke);
        if let Some((segment, place)) = interrupted.zip(self.nested) {
            // An interrupt's writes must stay in one piece.
            self.record
                .nested_writes
                .extend_from_within(segment.writes.clone());
            self.record.segments[place].writes = end..self.record.nested_writes.len();
        }
    }
}

fn number_at(playback: &Playback, bytes: &Range<usize>) -> u32 {
    playback.machine().ram()[bytes.clone()]
        .iter()
        .fold(0, |number, &byte| number << 8 | u32::from(byte))
}

fn as_write(access: &Access) -> Write {
    Write {
        pc: access.pc,
        offset: offset_of(access.address) as u32,
        old: access.old,
        new: access.new,
        size: access.size,
    }
}
