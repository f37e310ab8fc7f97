//! A log of what the second CPU does.
//!
//! It runs inside the first CPU's accesses, where it cannot stop without changing their timing. So
//! it notes what a stop would have shown, and goes on.

use std::ops::Range;

use lockstep_m68k::Cpu;

use crate::board::Board;
use crate::gate_array::Write;

/// The second CPU decodes 20 address bits.
const DECODED: u32 = 0xF_FFFF;

/// What to log. Addresses are the second CPU's.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    /// Instructions whose start is logged.
    pub marks: Vec<u32>,
    /// Those of them at which the windows are copied too.
    pub copies_at: Vec<u32>,
    /// Stretches of memory. The CPU's writes to them are logged.
    pub windows: Vec<Range<u32>>,
    /// The gate array's registers whose reads are logged.
    pub reads: Vec<Range<u32>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sighting {
    /// The instruction at a mark is about to run. The windows come one after another.
    Reached {
        address: u32,
        address_registers: [u32; 8],
        windows: Option<Vec<u8>>,
    },
    /// One byte, at its address as the watch gives it.
    Wrote {
        pc: u32,
        address: u32,
        old: u8,
        new: u8,
    },
    Read {
        address: u32,
        byte: u8,
    },
}

#[derive(Clone)]
pub(crate) struct Log {
    watch: Watch,
    /// Of the instruction under way.
    pc: u32,
    pub sightings: Vec<Sighting>,
}

impl Log {
    pub fn new(mut watch: Watch) -> Self {
        watch.marks.sort_unstable();
        Self {
            watch,
            pc: 0,
            sightings: Vec::new(),
        }
    }
}

/// The same address as one of `stretches` spells it.
fn within(stretches: &[Range<u32>], address: u32) -> Option<u32> {
    stretches.iter().find_map(|stretch| {
        let spelled = stretch.start & !DECODED | address & DECODED;
        stretch.contains(&spelled).then_some(spelled)
    })
}

impl Board {
    pub(crate) fn log_instruction(&mut self, cpu: &Cpu) {
        let (Some(log), address) = (&mut self.log.0, cpu.pc()) else {
            return;
        };
        log.pc = address;
        if log.watch.marks.binary_search(&address).is_err() {
            return;
        }
        let copied = log.watch.copies_at.contains(&address);
        let windows = copied.then(|| log.watch.windows.clone()).map(|windows| {
            let addresses = windows.into_iter().flatten();
            addresses.map(|address| self.peek(address)).collect()
        });
        if let Some(log) = &mut self.log.0 {
            log.sightings.push(Sighting::Reached {
                address,
                address_registers: std::array::from_fn(|n| cpu.address_register(n)),
                windows,
            });
        }
    }

    /// Call before the write lands.
    pub(crate) fn log_write(&mut self, address: u32, write: Write) {
        let old = self.peek_word(address).to_be_bytes();
        let Some(log) = &mut self.log.0 else { return };
        for (address, new) in write.bytes(address) {
            if let Some(address) = within(&log.watch.windows, address) {
                log.sightings.push(Sighting::Wrote {
                    pc: log.pc,
                    address,
                    old: old[address as usize & 1],
                    new,
                });
            }
        }
    }

    pub(crate) fn log_read(&mut self, address: u32, word: u16) {
        let Some(log) = &mut self.log.0 else { return };
        for (address, byte) in (address & !1..).zip(word.to_be_bytes()) {
            if let Some(address) = within(&log.watch.reads, address) {
                log.sightings.push(Sighting::Read { address, byte });
            }
        }
    }
}
