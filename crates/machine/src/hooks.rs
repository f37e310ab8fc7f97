//! Stops on addresses, and the log of accesses to work RAM.

use std::ops::{Bound, RangeBounds};

use lockstep_recompiler::{Access, RamBits};

use crate::Machine;
use crate::bus::ADDRESS_MASK;

const RAM_START: u32 = 0xFF_0000;

#[derive(Clone, Default)]
pub(crate) struct Hooks {
    pub stop_on_poll: bool,
    /// The running instruction has polled, and the owner wants to know.
    pub polled: bool,
    pub stops: Stops,
    pub reads: RamSet,
    pub writes: RamSet,
    /// The running instruction, kept up only while [`Self::follow_instructions`].
    pub pc: u32,
    pub accesses: Vec<Access>,
    pub instructions: Option<Instructions>,
}

impl Hooks {
    pub fn follow_instructions(&self) -> bool {
        !(self.stops.addresses.is_empty() && self.reads.is_empty() && self.writes.is_empty())
            || self.instructions.is_some()
    }

    #[inline]
    pub fn log(&mut self, offset: u16, size: u8, old: u16, new: Option<u16>) {
        self.accesses.push(Access {
            pc: self.pc,
            address: RAM_START | u32::from(offset),
            old,
            new: new.unwrap_or(old),
            size,
            is_write: new.is_some(),
        });
    }
}

/// Where instructions have run.
#[derive(Clone, Default)]
pub(crate) struct Instructions {
    /// A bit for each even address, as far as the highest so far.
    pub seen: Vec<u8>,
    new: Vec<u32>,
}

impl Instructions {
    #[inline]
    pub fn is_new(&self, address: u32) -> bool {
        let bits = self.seen.get(address as usize / 16);
        bits.is_none_or(|bits| bits >> (address / 2 % 8) & 1 == 0)
    }

    #[inline]
    pub fn note(&mut self, address: u32) {
        if self.is_new(address) {
            let place = address as usize / 16;
            self.seen.resize(self.seen.len().max(place + 1), 0);
            self.seen[place] |= 1 << (address / 2 % 8);
            self.new.push(address);
        }
    }
}

const FILTER_SIZE: usize = 0x1000;
/// No instruction's address has these bits.
const NO_STOP: u32 = u32::MAX;
const SEVERAL_STOPS: u32 = u32::MAX - 1;

#[derive(Clone)]
pub(crate) struct Stops {
    /// Sorted.
    pub addresses: Vec<u32>,
    /// The stop in each bucket, which nearly always answers with one load.
    filter: [u32; FILTER_SIZE],
}

impl Default for Stops {
    fn default() -> Self {
        Self {
            addresses: Vec::new(),
            filter: [NO_STOP; FILTER_SIZE],
        }
    }
}

impl Stops {
    #[inline(always)]
    fn bucket(address: u32) -> usize {
        (address >> 1) as usize % FILTER_SIZE
    }

    #[inline(always)]
    pub fn contains(&self, address: u32) -> bool {
        let stop = self.filter[Self::bucket(address)];
        stop == address || stop == SEVERAL_STOPS && self.addresses.binary_search(&address).is_ok()
    }

    fn insert(&mut self, address: u32) {
        if let Err(place) = self.addresses.binary_search(&address) {
            self.addresses.insert(place, address);
            self.refill(Self::bucket(address));
        }
    }

    fn remove(&mut self, address: u32) {
        self.addresses.retain(|&other| other != address);
        self.refill(Self::bucket(address));
    }

    fn refill(&mut self, bucket: usize) {
        let mut stops = (self.addresses.iter()).filter(|&&stop| Self::bucket(stop) == bucket);
        self.filter[bucket] = match (stops.next(), stops.next()) {
            (None, _) => NO_STOP,
            (Some(&only), None) => only,
            _ => SEVERAL_STOPS,
        };
    }
}

/// A set of bytes of work RAM, a bit for each. It has no storage while it is empty.
#[derive(Clone, Default)]
pub(crate) struct RamSet(pub Option<RamBits>);

impl RamSet {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// A word is at an even offset.
    #[inline]
    pub fn overlaps(&self, offset: u16, size: u8) -> bool {
        let mask = if size == 2 { 0b11 } else { 0b01 };
        let bits = self
            .0
            .as_ref()
            .map_or(0, |bits| bits[usize::from(offset / 8)]);
        bits >> (offset % 8) & mask != 0
    }

    fn insert(&mut self, addresses: impl RangeBounds<u32>) {
        let first = match addresses.start_bound() {
            Bound::Included(&start) => u64::from(start),
            Bound::Excluded(&start) => u64::from(start) + 1,
            Bound::Unbounded => RAM_START.into(),
        };
        let end = match addresses.end_bound() {
            Bound::Included(&end) => u64::from(end) + 1,
            Bound::Excluded(&end) => u64::from(end),
            Bound::Unbounded => (first | 0xFFFF) + 1,
        };
        for address in (first..end).take(0x10000) {
            let bits = self.0.get_or_insert_with(|| Box::new([0; 0x2000]));
            bits[usize::from(address as u16 / 8)] |= 1 << (address % 8);
        }
    }
}

impl Machine {
    /// Whether [`run`](Self::run) comes back with [`Stop::Poll`](crate::Stop::Poll).
    pub fn stop_on_poll(&mut self, on: bool) {
        self.bus.hooks.stop_on_poll = on;
    }

    /// Makes [`run`](Self::run) come back each time the instruction at `address` is about to run.
    pub fn stop_at(&mut self, address: u32) {
        self.bus.hooks.stops.insert(address & ADDRESS_MASK);
        self.bus.terms.doubt();
    }

    pub fn remove_stop(&mut self, address: u32) {
        self.bus.hooks.stops.remove(address & ADDRESS_MASK);
        self.bus.terms.doubt();
    }

    /// Adds to the bytes of work RAM whose writes are logged. An address's low 16 bits name the byte.
    pub fn log_writes(&mut self, addresses: impl RangeBounds<u32>) {
        self.bus.hooks.writes.insert(addresses);
        self.bus.update_fast_paths();
    }

    /// Like [`log_writes`](Self::log_writes). Instruction fetches and DMA are not logged.
    pub fn log_reads(&mut self, addresses: impl RangeBounds<u32>) {
        self.bus.hooks.reads.insert(addresses);
        self.bus.update_fast_paths();
    }

    /// Logs no more reads or writes. What has been logged stays.
    pub fn stop_logging(&mut self) {
        self.bus.hooks.reads = RamSet::default();
        self.bus.hooks.writes = RamSet::default();
        self.bus.update_fast_paths();
    }

    /// Whether to keep track of the addresses at which the 68000 runs an instruction.
    pub fn note_instructions(&mut self, on: bool) {
        let noted = self.bus.hooks.instructions.take();
        self.bus.hooks.instructions = on.then(|| noted.unwrap_or_default());
        self.bus.terms.doubt();
    }

    /// Takes the addresses of those that have run for the first time. A restore forgets none.
    pub fn new_instructions(&mut self) -> Vec<u32> {
        let noted = self.bus.hooks.instructions.as_mut();
        noted.map_or_else(Vec::new, |noted| std::mem::take(&mut noted.new))
    }

    /// Makes every instruction new again, but for those in `known`: a bit for each even address, the
    /// lowest first. A new one costs a visit to the interpreter.
    pub fn forget_instructions(&mut self, known: &[u8]) {
        if let Some(noted) = &mut self.bus.hooks.instructions {
            (noted.seen, noted.new) = (known.into(), Vec::new());
        }
    }

    /// The log, oldest first. It grows until it is cleared.
    pub fn accesses(&self) -> &[Access] {
        &self.bus.hooks.accesses
    }

    pub fn clear_accesses(&mut self) {
        self.bus.hooks.accesses.clear();
    }
}
