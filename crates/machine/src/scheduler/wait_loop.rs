//! Skips the 68000's wait loops, leaving exactly the state that running them would.
//!
//! A wait loop is known by what it does: a few instructions that only read plain memory, and bring
//! the CPU back to the very state that they found. Until something else writes to memory or
//! interrupts, all that is left to work out is which of them is next when the slice ends.

use lockstep_m68k::Cpu;

use crate::bus::Bus;
use crate::clock::{Clock, M68K_CYCLE, REFRESH_DELAY, REFRESH_PERIOD, can_hide_refresh};

const MOST_INSTRUCTIONS: usize = 8;
/// A loop is suspected when two slices in a row begin within this many bytes, with the same registers.
const NEAR: u32 = 32;
/// Most tight loops are at work, so a suspect that is cleared is left alone for a while.
const SLICES_BETWEEN_LOOKS: u8 = 8;
/// No run of instructions is longer than from one refresh to the next.
const DISTANCES: usize = (REFRESH_PERIOD / M68K_CYCLE) as usize + 1;

/// The CPU before one of the loop's instructions.
#[derive(Clone, Default)]
struct Step {
    cpu: Cpu,
    open_bus: u16,
}

/// Where the first break between instructions is, at or after some distance.
#[derive(Clone, Copy, Default)]
struct Landing {
    cycles: u16,
    step: u8,
}

#[derive(Clone)]
pub(crate) struct WaitLoop {
    /// Which step the CPU is at, while it is known to be in the loop.
    at: Option<usize>,
    last_pc: u32,
    last_register_sum: u32,
    slices_near: u8,
    steps: [Step; MOST_INSTRUCTIONS],
    /// Of each instruction, in master clock cycles. Past the loop's last, 0.
    durations: [u16; MOST_INSTRUCTIONS],
    length: usize,
    /// By step, then by distance in CPU cycles.
    landings: [[Landing; DISTANCES]; MOST_INSTRUCTIONS],
}

impl Default for WaitLoop {
    fn default() -> Self {
        Self {
            at: None,
            last_pc: 0,
            last_register_sum: 0,
            slices_near: 0,
            steps: Default::default(),
            durations: [0; MOST_INSTRUCTIONS],
            length: 0,
            landings: [[Landing::default(); DISTANCES]; MOST_INSTRUCTIONS],
        }
    }
}

impl WaitLoop {
    /// Something may have changed the CPU or what it reads.
    #[inline]
    pub fn forget(&mut self) {
        self.at = None;
    }

    /// Since it was last asked.
    #[inline]
    pub fn has_stood_still(&mut self, pc: u32, registers: &[u32; 16]) -> bool {
        if std::mem::replace(&mut self.last_pc, pc).abs_diff(pc) >= NEAR {
            return false;
        }
        let sum = registers
            .iter()
            .fold(0, |sum: u32, &it| sum.rotate_left(1) ^ it);
        std::mem::replace(&mut self.last_register_sum, sum) == sum
    }

    /// With an instruction ready and time left in the slice: if the CPU is in a wait loop, takes it
    /// on until something may end that, or to the end of the frame, and says so.
    #[inline]
    pub fn skip(&mut self, cpu: &mut Cpu, bus: &mut Bus) -> bool {
        if std::mem::take(&mut bus.written_by_z80) || self.at.is_none() {
            self.slices_near = if self.has_stood_still(cpu.pc(), cpu.registers_mut()) {
                self.slices_near.wrapping_add(1)
            } else {
                0
            };
            let worth_a_look = self.slices_near % SLICES_BETWEEN_LOOKS == 1;
            self.at = (worth_a_look && self.find(cpu, bus)).then_some(0);
        }
        let Some(mut step) = self.at else {
            return false;
        };
        loop {
            let board = &mut bus.board;
            step = self.advance(step, &mut board.clock, board.progress.slice_end);
            if board.vdp.is_last_line_of_frame()
                || !bus.end_slice_undisturbed(cpu.interrupt_mask())
                || bus.written_by_z80
            {
                break;
            }
        }
        let previous = step.checked_sub(1).unwrap_or(self.length - 1);
        bus.board.open_bus = self.steps[step].open_bus;
        bus.hooks.pc = self.steps[previous].cpu.pc();
        cpu.clone_from(&self.steps[step].cpu);
        (self.at, self.slices_near) = (Some(step), 0);
        true
    }

    #[inline]
    fn advance(&self, mut step: usize, clock: &mut Clock, end: u64) -> usize {
        while clock.now < end {
            // From one refresh to the next, only the step matters.
            while clock.now >= clock.refresh_at && clock.now + REFRESH_PERIOD <= end {
                let landing =
                    self.landings[step][((REFRESH_PERIOD - REFRESH_DELAY) / M68K_CYCLE) as usize];
                clock.refresh_at = clock.now + REFRESH_PERIOD;
                clock.now += REFRESH_DELAY + u64::from(landing.cycles);
                step = landing.step.into();
            }
            if clock.now >= end {
                break;
            }
            clock.refresh();
            // After a refresh one instruction runs, even if the slice is over.
            let distance = end.min(clock.refresh_at).saturating_sub(clock.now).max(1);
            let distance = (distance as u32).div_ceil(M68K_CYCLE as u32) as usize;
            let landing = self.landings[step][distance.min(DISTANCES - 1)];
            clock.now += u64::from(landing.cycles);
            step = landing.step.into();
        }
        step
    }

    /// Rehearses one lap on a copy of the CPU, with a bus that refuses whatever would leave a trace.
    #[inline(never)]
    fn find(&mut self, cpu: &Cpu, bus: &mut Bus) -> bool {
        let Some((durations, length)) = bus.rehearse(|bus| self.record_lap(cpu, bus)) else {
            return false;
        };
        if durations != self.durations {
            (self.durations, self.length) = (durations, length);
            self.plan_landings();
        }
        true
    }

    fn record_lap(
        &mut self,
        start: &Cpu,
        bus: &mut Bus,
    ) -> Option<([u16; MOST_INSTRUCTIONS], usize)> {
        const TRACE_AND_MASK: u16 = 0x8700;
        const MASK: u16 = 0x0700;
        let mut cpu = start.clone();
        let mut durations = [0; MOST_INSTRUCTIONS];
        for (index, step) in self.steps.iter_mut().enumerate() {
            if cpu.sr() & TRACE_AND_MASK != start.sr() & MASK
                || can_hide_refresh(cpu.prefetch()[0])
                || bus.hooks.stops.contains(cpu.pc())
                || (bus.hooks.instructions.as_ref()).is_some_and(|it| it.is_new(cpu.pc()))
            {
                return None;
            }
            step.cpu.clone_from(&cpu);
            step.open_bus = bus.board.open_bus;
            let began = bus.board.clock.now;
            cpu.execute(bus);
            durations[index] = (bus.board.clock.now - began) as u16;
            if bus.rehearsal_spoilt() || cpu.is_stopped() || cpu.is_halted() {
                return None;
            }
            if cpu.pc() == start.pc() && cpu == *start {
                self.steps[0].open_bus = bus.board.open_bus;
                return Some((durations, index + 1));
            }
        }
        None
    }

    fn plan_landings(&mut self) {
        for (from, landings) in self.landings.iter_mut().enumerate().take(self.length) {
            let (mut cycles, mut step) = (0, from);
            for (distance, landing) in landings.iter_mut().enumerate() {
                while u64::from(cycles) < distance as u64 * M68K_CYCLE {
                    cycles += self.durations[step];
                    step = (step + 1) % self.length;
                }
                *landing = Landing {
                    cycles,
                    step: step as u8,
                };
            }
        }
    }
}
