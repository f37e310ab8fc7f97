//! Translates the 68000 code in a cartridge's ROM to x86-64.
//!
//! Translated code leaves exactly the state, the time and the log that the interpreter would. It
//! takes only the plain cases: common instructions on ROM and work RAM. Before anything else (a
//! device, an exception, a stop, a watched read) it returns with that instruction not begun, for
//! the interpreter to run.

mod host;
mod routines;
mod translate;
mod workspace;
mod x86;

use std::sync::Arc;

use lockstep_m68k::Cpu;

use host::Host;
use routines::Routines;
use translate::Translator;

pub const ROM_SIZE: usize = 0x40_0000;
pub const RAM_SIZE: usize = 0x1_0000;
/// In master clock cycles: two of the 68000's. A refresh takes one, and is due again after so many.
pub const BEAT: u64 = 14;
pub const BEATS_BETWEEN_REFRESHES: u32 = 64;

/// An address is listed once it has been found untranslated this often. The whole list is translated
/// when one gets hot, since each batch costs two system calls.
const WARM: u8 = 4;
const HOT: u8 = 40;
/// A longer run is cut short, which bounds the room that its log needs.
const MOST_BEATS: u64 = 1 << 14;

/// A set of bytes of work RAM, a bit for each.
pub type RamBits = Box<[u8; RAM_SIZE / 8]>;

/// All that translated code takes as fixed.
#[derive(PartialEq, Eq)]
pub struct Terms {
    /// The ROM is plain memory below this address.
    pub rom_end: u32,
    /// Sorted. The instructions there are left to the interpreter.
    pub stops: Vec<u32>,
    pub reads: Option<RamBits>,
    pub writes: Option<RamBits>,
    /// So is each instruction that is not in [`Memory::seen`].
    pub heeds_seen: bool,
    pub rom: Arc<[u8; ROM_SIZE]>,
}

impl Terms {
    #[inline(always)]
    fn word(&self, address: u32) -> u16 {
        u16::from_be_bytes(self.rom.as_chunks().0[address as usize % ROM_SIZE / 2])
    }

    /// Below here, an instruction and the prefetch after it lie in plain ROM.
    #[inline(always)]
    fn code_end(&self) -> u32 {
        self.rom_end.min(ROM_SIZE as u32).saturating_sub(16)
    }
}

/// One access by the 68000 to work RAM. A long is two.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(C)]
pub struct Access {
    /// Where the instruction begins. For an interrupt's stack frame, the instruction before it.
    pub pc: u32,
    /// Always $FFxxxx, whichever mirror was used.
    pub address: u32,
    pub old: u16,
    /// For a read, the same as `old`.
    pub new: u16,
    /// 1 or 2 bytes.
    pub size: u8,
    pub is_write: bool,
}

pub struct Memory<'a> {
    pub ram: &'a mut [u8; RAM_SIZE],
    /// Watched writes are added to it.
    pub log: &'a mut Vec<Access>,
    /// A bit for each even address.
    pub seen: &'a [u8],
}

/// In master clock cycles. A run begins before both the refresh and the deadline.
pub struct Times<'a> {
    pub now: &'a mut u64,
    pub refresh_at: &'a mut u64,
    pub deadline: u64,
}

/// The machine around the CPU.
pub trait Surroundings {
    fn times(&mut self) -> Times<'_>;

    fn memory(&mut self) -> Memory<'_>;

    /// The deadline has been met. Sets a later one, serves a refresh that is due and says so, unless
    /// something needs the CPU.
    fn go_on(&mut self, next_pc: u32, registers: &[u32; 16]) -> bool;
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Exit {
    /// The next instruction is the interpreter's. A refresh that was due before it has been served.
    Declined,
    /// The instruction at this address has used up the time.
    After(u32),
}

/// What has been translated under one set of terms.
pub struct Translation {
    terms: Arc<Terms>,
    host: Host,
    routines: Routines,
    warm: Vec<u32>,
}

impl Translation {
    /// `None` where translated code cannot run.
    pub fn new(terms: Arc<Terms>) -> Option<Self> {
        let mut host = Host::new()?;
        let (routines, code) = Routines::assemble();
        host.append(&code)?;
        let workspace = host.workspace();
        workspace::fill_watched(&mut workspace.watched, &terms);
        // The refresh itself takes a beat, and the count is one less than what is left.
        workspace.refresh_period = BEATS_BETWEEN_REFRESHES - 2;
        Some(Self {
            terms,
            host,
            routines,
            warm: Vec::new(),
        })
    }

    #[inline]
    pub fn terms(&self) -> &Arc<Terms> {
        &self.terms
    }

    /// Translates the code at these addresses, and what it leads to.
    pub fn translate(&mut self, addresses: &[u32]) {
        let start = self.host.code_length();
        let translator = Translator::new(&self.terms, self.host.workspace(), self.routines);
        let (code, entries) = translator.translate(addresses, start);
        if self.host.append(&code).is_some() {
            for (address, offset) in entries {
                self.host.workspace().entries[address as usize / 2] = offset;
            }
        }
    }

    /// Runs instructions from the CPU's next, which no interrupt may be due before. `None` if that
    /// one is not translated, though asking often enough sees to it.
    #[inline(always)]
    pub fn run(&mut self, cpu: &mut Cpu, around: &mut impl Surroundings) -> Option<Exit> {
        let (pc, terms) = (cpu.full_pc(), &*self.terms);
        if pc >= terms.code_end() {
            return None;
        }
        let workspace = self.host.workspace();
        let entry = workspace.entries[pc as usize / 2];
        if entry == 0 {
            self.warm_up(pc);
            return None;
        }
        let prefetch_at = |pc: u32| [terms.word(pc), terms.word(pc + 2)];
        // The words were stored one by one, and loading them as one would stall.
        let [opcode, lookahead] = cpu.prefetch();
        if cpu.is_tracing() || [std::hint::black_box(opcode), lookahead] != prefetch_at(pc) {
            return None;
        }
        workspace.registers = *cpu.registers_mut();
        workspace.set_status(cpu.sr());

        let mut entry = Some(entry);
        loop {
            let Times {
                now,
                refresh_at,
                deadline,
            } = around.times();
            let beats_until =
                |time: u64| ((time - *now).min(MOST_BEATS * BEAT) + BEAT - 1) as u32 / BEAT as u32;
            let (allowed, until_refresh) = (beats_until(deadline), beats_until(*refresh_at));
            let workspace = self.host.workspace();
            (workspace.time, workspace.refresh) = (allowed as i32, until_refresh - 1);

            (self.host).run(
                self.routines.enter,
                entry.take(),
                &terms.rom,
                around.memory(),
            )?;

            let (
                workspace,
                Times {
                    now, refresh_at, ..
                },
            ) = (self.host.workspace(), around.times());
            let spent = (allowed as i32 - workspace.time) as u32;
            // The refresh count does not include an instruction that has met the deadline.
            let counted = spent - workspace.last_beats;
            if counted >= until_refresh {
                *refresh_at = *now + u64::from(counted + workspace.refresh + 1) * BEAT;
            }
            *now += u64::from(spent) * BEAT;
            if workspace.last_beats == 0 || !around.go_on(workspace.pc, &workspace.registers) {
                break;
            }
        }

        let workspace = self.host.workspace();
        *cpu.registers_mut() = workspace.registers;
        cpu.set_condition_codes(workspace.condition_codes());
        cpu.jump(workspace.pc, prefetch_at(workspace.pc));
        Some(match workspace.last_beats {
            0 => Exit::Declined,
            _ => Exit::After(workspace.last_pc),
        })
    }

    #[inline]
    fn warm_up(&mut self, pc: u32) {
        let heat = &mut self.host.workspace().heat[pc as usize / 2];
        if *heat == HOT {
            return;
        }
        *heat += 1;
        match *heat {
            WARM => self.warm.push(pc),
            HOT if self.warm.contains(&pc) => {
                let warm = std::mem::take(&mut self.warm);
                self.translate(&warm);
            }
            _ => {}
        }
    }
}
