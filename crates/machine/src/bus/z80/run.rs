//! Runs the Z80, and parks it while it is in a wait loop.
//!
//! A loop that only reads the Z80's own RAM or the FM chip's status, and comes round to the same state,
//! affects nothing else. So it need not run at all until the 68000 wants its bus, its interrupt comes,
//! that status changes, or someone looks.

use lockstep_sound::Sound;
use lockstep_z80::Z80;

use super::{BANK_REGISTER, FM_START, RAM_SIZE, VDP_START, Z80Side};
use crate::bus::Bus;
use crate::clock::Z80_CYCLE;

/// What a block instruction spends, after its accesses, on going round again.
const REPEAT_CYCLES: u64 = 5 * Z80_CYCLE;
const LONGEST_INSTRUCTION: u64 = 24 * Z80_CYCLE;

/// A Z80 that has been left at the top of a wait loop.
#[derive(Clone)]
pub(crate) struct Parked {
    a_lap_ago: Z80,
    lap: u64,
    /// How far it should have run by now.
    owed_until: u64,
    /// An instruction that begins before this reads what it did a lap ago.
    steady_until: u64,
}

impl Parked {
    /// Brings the Z80 to where running would have.
    pub fn catch_up(&self, z80: &mut Z80Side, sound: &Sound) {
        let laps = self.owed_until.saturating_sub(z80.now) / self.lap;
        z80.cpu.skip_laps(&self.a_lap_ago, laps);
        let mut view = Waiting {
            ram: &z80.ram,
            sound,
            now: z80.now + laps * self.lap,
        };
        while view.now < self.owed_until {
            z80.cpu.step(&mut view);
        }
        z80.now = view.now;
    }
}

impl Bus {
    #[inline]
    pub fn run_z80(&mut self, until: u64) {
        if let Some(parked) = &mut self.parked_z80 {
            if until <= parked.steady_until {
                parked.owed_until = until.max(parked.owed_until);
                return;
            }
            self.settle_z80();
        }
        if !self.is_z80_ahead_of(until) && self.board.z80.is_running() && self.board.z80.now < until
        {
            self.step_z80(until);
        }
    }

    #[inline]
    pub fn run_z80_through_slice(&mut self) {
        let until = self.board.progress.slice_end;
        self.run_z80(until);
        if self.parked_z80.is_none() && self.z80_ahead.is_none() {
            self.consider_running_z80_ahead(until);
        }
    }

    /// Call this before changing anything that the Z80 can see.
    #[inline]
    pub fn settle_z80(&mut self) {
        self.call_z80_back();
        if let Some(parked) = self.parked_z80.take() {
            parked.catch_up(&mut self.board.z80, &self.board.sound);
        }
    }

    #[inline(never)]
    pub(super) fn step_z80(&mut self, until: u64) {
        let z80 = &self.board.z80;
        let (mut cpu, began, is_interrupted) = (z80.cpu.clone(), z80.now, z80.interrupt);
        // Watching for a lap is slow, and so waits until a whole run has been quiet.
        let start =
            (self.z80_was_quiet && self.skips_wait_loops && !is_interrupted).then(|| cpu.clone());
        let mut view = Console {
            now: began,
            instruction_began: began,
            until,
            unwatched_until: 0,
            crossings: 0,
            quiet: true,
            has_read_status: false,
            bus: self,
        };
        while view.now < until {
            let is_watched = start.is_some() && view.quiet;
            view.unwatched_until = if is_watched { 0 } else { until };
            let mut pc = cpu.pc();
            view.instruction_began = view.now;
            if is_interrupted {
                cpu.step_apart(&mut view);
            } else {
                pc = cpu.run(&mut view);
            }
            if view.crossings != 0 {
                view.pay_for_crossings(cpu.pc() == pc);
            } else if let Some(start) = &start
                && view.quiet
                && cpu.pc() == start.pc()
                && cpu.has_come_round_to(start)
            {
                let steady_until = match view.has_read_status {
                    true => view.bus.board.sound.fm_status_steady_until(began),
                    false => u64::MAX,
                };
                let steady_until = steady_until.saturating_sub(LONGEST_INSTRUCTION);
                if steady_until < until {
                    view.quiet = false;
                    continue;
                }
                view.bus.parked_z80 = Some(Parked {
                    a_lap_ago: start.clone(),
                    lap: view.now - began,
                    owed_until: until,
                    steady_until,
                });
                break;
            }
        }
        view.bus.z80_was_quiet = view.quiet;
        self.board.z80.now = view.now;
        self.board.z80.cpu = cpu;
    }
}

/// Genesis Plus GX gives one cycle too many to the instructions on half of IX or IY. Sonic 2's sound
/// driver has some, and moves the 68000 through its waits, so movies keep their sync only if we do too.
#[inline(always)]
fn recorders_surcharge(ram: &[u8; RAM_SIZE], pc: u16, next_pc: u16) -> u64 {
    let byte = |address: u16| ram[usize::from(address) % RAM_SIZE];
    if pc >= FM_START || !(pc + 2..=pc + 3).contains(&next_pc) {
        return 0;
    }
    let opcode = byte(pc + 1);
    let (target, source) = (opcode >> 3 & 7, opcode & 7);
    let is_half = |register| matches!(register, 4 | 5);
    let uses_half = match opcode >> 6 {
        0 => is_half(target) && matches!(source, 4..=6),
        1 => (is_half(target) || is_half(source)) && target != 6 && source != 6,
        2 => is_half(source),
        _ => false,
    };
    u64::from(uses_half) * Z80_CYCLE
}

/// The console as the Z80 sees it, for one run.
struct Console<'a> {
    bus: &'a mut Bus,
    now: u64,
    instruction_began: u64,
    until: u64,
    /// The same, or 0 when the next instruction must not simply follow.
    unwatched_until: u64,
    /// Accesses of the running instruction to the 68000's bus.
    crossings: u8,
    /// This run has changed nothing, and read only the Z80's own RAM and the FM chip.
    quiet: bool,
    has_read_status: bool,
}

impl Console<'_> {
    #[inline(always)]
    fn note_crossing(&mut self, address: u16) {
        if address >= VDP_START {
            self.crossings += 1;
            self.unwatched_until = 0;
        }
    }

    #[cold]
    #[inline(never)]
    fn read_elsewhere(&mut self, address: u16) -> u8 {
        self.has_read_status |= address < BANK_REGISTER;
        self.quiet &= address < BANK_REGISTER;
        self.note_crossing(address);
        self.bus.z80_read(address, self.now)
    }

    /// As on the 68000's side, waits are reckoned for an instruction as a whole.
    fn pay_for_crossings(&mut self, repeats: bool) {
        let tail = if repeats { REPEAT_CYCLES } else { 0 };
        let mut now = self.now.saturating_sub(tail);
        for _ in 0..std::mem::take(&mut self.crossings) {
            now = self.bus.cross_to_main_bus(self.instruction_began, now);
        }
        self.now = now + tail;
    }
}

impl lockstep_z80::Bus for Console<'_> {
    #[inline(always)]
    fn tick(&mut self, t_states: u32) {
        self.now += u64::from(t_states) * Z80_CYCLE;
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        if address < FM_START {
            self.bus.board.z80.ram[usize::from(address) % RAM_SIZE]
        } else {
            self.read_elsewhere(address)
        }
    }

    #[inline(always)]
    fn write(&mut self, address: u16, byte: u8) {
        if address < FM_START {
            let place = &mut self.bus.board.z80.ram[usize::from(address) % RAM_SIZE];
            self.quiet &= std::mem::replace(place, byte) == byte;
        } else {
            self.quiet = false;
            self.note_crossing(address);
            self.bus
                .z80_write(address, byte, self.instruction_began, self.now);
        }
    }

    #[inline(always)]
    fn interrupt_requested(&mut self) -> bool {
        self.bus.board.z80.interrupt
    }

    #[inline(always)]
    fn after_indexed(&mut self, pc: u16, next_pc: u16) {
        self.now += recorders_surcharge(&self.bus.board.z80.ram, pc, next_pc);
    }

    #[inline(always)]
    fn goes_on(&mut self) -> bool {
        let goes_on = self.now < self.unwatched_until;
        if goes_on {
            self.instruction_began = self.now;
        }
        goes_on
    }

    #[inline]
    fn skip_repeats(&mut self, address: u16, t_states: u32, at_most: u32) -> u32 {
        if address >= FM_START - 1 || self.bus.board.z80.interrupt || !self.bus.skips_wait_loops {
            return 0;
        }
        let each = t_states * Z80_CYCLE as u32;
        let repeats = (self.until.saturating_sub(self.now) as u32)
            .div_ceil(each)
            .min(at_most);
        self.now += u64::from(repeats * each);
        repeats
    }
}

/// All that a wait loop touches.
struct Waiting<'a> {
    ram: &'a [u8; RAM_SIZE],
    sound: &'a Sound,
    now: u64,
}

impl lockstep_z80::Bus for Waiting<'_> {
    fn tick(&mut self, t_states: u32) {
        self.now += u64::from(t_states) * Z80_CYCLE;
    }

    fn read(&mut self, address: u16) -> u8 {
        match address {
            ..FM_START => self.ram[usize::from(address) % RAM_SIZE],
            _ => self.sound.read_fm(self.now, address as u8),
        }
    }

    fn after_indexed(&mut self, pc: u16, next_pc: u16) {
        self.now += recorders_surcharge(self.ram, pc, next_pc);
    }

    /// A parked loop writes only what is there already, such as a return address.
    fn write(&mut self, _address: u16, _byte: u8) {}
}
