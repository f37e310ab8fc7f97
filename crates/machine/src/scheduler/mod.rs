//! Who runs when.
//!
//! Time is cut into *slices* at the VDP's events: the start of each line, and the vertical
//! interrupt. The 68000 runs through a slice, then the Z80 does, then the event happens.

mod translated;
mod wait_loop;

use lockstep_m68k::Next;
use lockstep_recompiler::{Exit, Translation};

use crate::bus::Bus;
use crate::{Machine, Stall, Stop};
pub(crate) use translated::TermsInForce;
pub(crate) use wait_loop::WaitLoop;

/// How far the present slice has got. It is state, so that a run can be left and taken up anywhere.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Progress {
    pub slice_end: u64,
    next_instruction: Readiness,
    /// An interrupt has been switched on, and will be seen after the next instruction.
    interrupt_delayed: bool,
    stall_reported: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Readiness {
    /// The end of the slice, an interrupt or a refresh may come first.
    Open,
    /// Nothing can come before it.
    Committed,
    /// Nor is there a stop on it left to report.
    Reported,
}

impl Progress {
    pub fn new(slice_end: u64) -> Self {
        Self {
            slice_end,
            next_instruction: Readiness::Open,
            interrupt_delayed: false,
            stall_reported: false,
        }
    }

    /// The next instruction is now another one.
    pub fn forget_stop(&mut self) {
        if self.next_instruction == Readiness::Reported {
            self.next_instruction = Readiness::Committed;
        }
    }
}

impl Machine {
    /// Runs until there is something to tell. Leaving and coming back never changes the run.
    pub fn run(&mut self) -> Stop {
        self.wait_loop.forget();
        self.with_translation(Self::run_with)
    }

    fn run_with(&mut self, mut translation: Option<&mut Translation>) -> Stop {
        loop {
            if let Some(stop) = self.run_68000(translation.as_deref_mut()) {
                return stop;
            }
            if self.bus.end_slice() {
                self.end_sega_cd_frame();
                self.bus.terms.count_frame();
                return Stop::Frame;
            }
        }
    }

    /// Runs the 68000 to the end of the slice, or to a stop.
    #[inline]
    fn run_68000(&mut self, mut translation: Option<&mut Translation>) -> Option<Stop> {
        let mut may_skip = self.bus.skips_wait_loops;
        loop {
            if self.bus.board.progress.next_instruction == Readiness::Open {
                let board = &mut self.bus.board;
                if board.clock.now >= board.progress.slice_end {
                    return None;
                }
                if board.stall.is_some() {
                    return self.sleep();
                }
                board.clock.begin_instruction();
                match self.cpu.prepare(&mut *self.bus) {
                    Next::Instruction
                        if may_skip && self.wait_loop.skip(&mut self.cpu, &mut self.bus) =>
                    {
                        continue;
                    }
                    Next::Instruction => self.bus.board.clock.refresh(),
                    Next::Exception => {
                        self.wait_loop.forget();
                        continue;
                    }
                    Next::Asleep => return self.sleep(),
                }
            }
            may_skip = false;
            let last_opcode = if self.bus.hooks.follow_instructions() {
                self.run_instructions::<true>(translation.as_deref_mut())
            } else {
                self.run_instructions::<false>(translation.as_deref_mut())
            };
            let Some(last_opcode) = last_opcode else {
                return Some(Stop::Address(self.cpu.pc()));
            };
            self.after_instructions(last_opcode);
            if std::mem::take(&mut self.bus.hooks.polled) {
                return Some(Stop::Poll);
            }
        }
    }

    /// The inner loop: one instruction, then more until something needs attention. Returns the last
    /// one's opcode, or `None` at an address to stop at.
    #[inline(always)]
    fn run_instructions<const FOLLOW: bool>(
        &mut self,
        mut translation: Option<&mut Translation>,
    ) -> Option<u16> {
        /// The end of a translated instruction needs no more care than this one's.
        const NOP: u16 = 0x4E71;
        let (cpu, bus) = (&mut self.cpu, &mut *self.bus);
        let progress = &mut bus.board.progress;
        let readiness = std::mem::replace(&mut progress.next_instruction, Readiness::Open);
        let mut reported = readiness == Readiness::Reported;
        bus.attention_at = if progress.interrupt_delayed {
            0
        } else {
            progress.slice_end.min(bus.board.clock.refresh_at)
        };
        loop {
            if !reported
                && let Some(translation) = translation.as_deref_mut()
                && let Some(Exit::After(pc)) =
                    bus.run_translated(cpu, translation, &mut self.wait_loop)
            {
                bus.hooks.pc = pc;
                return Some(NOP);
            }
            if FOLLOW {
                bus.hooks.pc = cpu.pc();
                if bus.hooks.stops.contains(cpu.pc()) && !reported {
                    bus.board.progress.next_instruction = Readiness::Reported;
                    return None;
                }
                if let Some(instructions) = &mut bus.hooks.instructions {
                    instructions.note(cpu.pc());
                }
            }
            reported = false;
            let [opcode, _] = cpu.prefetch();
            bus.board.clock.begin_instruction();
            cpu.execute(bus);
            // An interrupt that this instruction has unmasked is taken as part of it.
            if cpu.prepare(bus) != Next::Instruction || bus.board.clock.now >= bus.attention_at {
                return Some(opcode);
            }
        }
    }

    #[inline]
    fn after_instructions(&mut self, last_opcode: u16) {
        let board = &mut self.bus.board;
        board.clock.hide_refresh_in(last_opcode);
        let level = board.vdp.interrupt_level();
        let was_delayed = std::mem::take(&mut board.progress.interrupt_delayed);
        if level > board.interrupt_level {
            // A write has switched on a pending interrupt. One more instruction runs before it is
            // seen, unless the write was the first half of a long move.
            let is_long_move = last_opcode >> 12 == 2;
            if is_long_move || was_delayed {
                board.interrupt_level = level;
                self.cpu.prepare(&mut *self.bus);
            } else {
                board.progress.interrupt_delayed = true;
                board.progress.next_instruction = Readiness::Committed;
            }
        }
    }

    /// Lets the rest of the slice pass, and reports once a frame if the 68000 cannot wake.
    fn sleep(&mut self) -> Option<Stop> {
        const HIGHEST_INTERRUPT: u16 = 6;
        let board = &mut self.bus.board;
        board.clock.now = board.progress.slice_end;
        let stall = match board.stall {
            Some(stall) => stall,
            None if self.cpu.is_halted() => Stall::Halted,
            None if self.cpu.sr() >> 8 & 7 >= HIGHEST_INTERRUPT => Stall::Stopped,
            None => return None,
        };
        (!std::mem::replace(&mut board.progress.stall_reported, true))
            .then_some(Stop::Stalled(stall))
    }
}

impl Bus {
    /// Ends a slice that is not the frame's last, and says whether the 68000 simply goes on.
    #[inline(always)]
    fn end_slice_undisturbed(&mut self, interrupt_mask: u8) -> bool {
        self.end_slice();
        self.board.interrupt_level <= interrupt_mask && self.board.stall.is_none()
    }

    /// Returns whether a frame begins.
    #[inline(always)]
    fn end_slice(&mut self) -> bool {
        self.run_z80_through_slice();

        let board = &mut self.board;
        let mut begins_frame = false;
        // The Z80's interrupt lasts from the vertical interrupt to the end of that line.
        board.z80.interrupt = board.vdp.vertical_interrupt_at().is_some();
        if board.z80.interrupt {
            board.vdp.raise_vertical_interrupt();
            self.settle_z80();
        } else {
            begins_frame = self.begin_line();
        }
        let board = &mut self.board;
        board.interrupt_level = board.vdp.interrupt_level();
        board.progress.slice_end = board
            .vdp
            .vertical_interrupt_at()
            .unwrap_or(board.vdp.line_end());
        begins_frame
    }

    #[inline(always)]
    fn begin_line(&mut self) -> bool {
        let begins_frame = self.board.vdp.next_line();
        let now = self.board.vdp.line_start();
        if begins_frame {
            self.board.frame += 1;
            self.board.progress.stall_reported = false;
            self.board.sound.align_busy_clock(now);
        }
        if self.board.vdp.dma_wants_to_resume()
            && let Some(end) = self.run_dma(now)
        {
            self.board.clock.now = end;
        }
        if let Some(picture) = &mut self.picture {
            picture.begin_line(&self.board.vdp);
        }
        begins_frame
    }
}
