//! Lets a busy Z80 run on to the end of the frame in one go.
//!
//! Taking turns with the 68000 on every line costs more than the Z80's own work. While the picture is
//! drawn, the two seldom have more to do with each other than the Z80's reads of ROM and its
//! writes to the PSG. What those do to the 68000's side is listed, and done on its own line. If anything
//! else comes up, the Z80 goes back and runs again as far as it should have.

use lockstep_sound::Sound;
use lockstep_vdp::LINE_CYCLES;

use super::Z80Side;
use crate::bus::Bus;

/// After each stretch, a Z80 that has gone quiet is left to be parked.
const STRETCH: u64 = 12 * LINE_CYCLES;

#[derive(Clone)]
pub(crate) struct Ahead {
    z80_before: Z80Side,
    sound_before: Sound,
    /// How far the Z80 has run, and how far it should have.
    until: u64,
    owed_until: u64,
    /// Each with the time at which its instruction began.
    debts: Vec<(u64, Debt)>,
    paid: usize,
    /// It has tried to reach something that the 68000 could notice or change.
    pub is_spoilt: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Debt {
    /// Of the 68000, in master clock cycles.
    Delay(u8),
    PsgWrite(u8),
}

impl Ahead {
    #[inline]
    pub(super) fn owe(&mut self, began: u64, debt: Debt) {
        self.debts.push((began, debt));
    }
}

impl Bus {
    /// Settles up with a Z80 that is ahead, and says whether it has run as far as `until`.
    #[inline]
    pub(super) fn is_z80_ahead_of(&mut self, until: u64) -> bool {
        let Some(ahead) = &mut self.z80_ahead else {
            return false;
        };
        while let Some(&(began, debt)) = ahead.debts.get(ahead.paid).filter(|it| it.0 < until) {
            match debt {
                Debt::Delay(cycles) => self.board.clock.wait(cycles.into()),
                Debt::PsgWrite(byte) => self.board.sound.write_psg(began, byte, None),
            }
            ahead.paid += 1;
        }
        ahead.owed_until = until.max(ahead.owed_until);
        let has_run = until <= ahead.until;
        if until >= ahead.until {
            self.z80_ahead = None;
        }
        has_run
    }

    /// Call this when the Z80 has run as far as `owed_until`.
    #[inline]
    pub(super) fn consider_running_z80_ahead(&mut self, owed_until: u64) {
        if owed_until >= self.z80_may_run_ahead_at
            && !self.z80_was_quiet
            && self.mixer.is_none()
            && self.skips_wait_loops
            && let Some(end) = self.board.vdp.picture_end()
            && owed_until + STRETCH < end
            && self.board.z80.is_running()
            && (self.board.vdp.bus_taken_until()).is_none_or(|end| end <= self.board.z80.now)
        {
            self.run_z80_ahead(owed_until, end);
        }
    }

    #[inline(never)]
    fn run_z80_ahead(&mut self, owed_until: u64, end: u64) {
        self.z80_ahead = Some(Box::new(Ahead {
            z80_before: self.board.z80.clone(),
            sound_before: self.board.sound.clone(),
            until: end,
            owed_until,
            debts: Vec::with_capacity(256),
            paid: 0,
            is_spoilt: false,
        }));
        let mut until = owed_until;
        while until < end && !self.z80_was_quiet {
            until = end.min(until + STRETCH);
            self.step_z80(until);
            if self.z80_ahead.as_ref().is_some_and(|it| it.is_spoilt) {
                self.call_z80_back();
                self.z80_may_run_ahead_at = until;
                return;
            }
        }
        if let Some(ahead) = &mut self.z80_ahead {
            ahead.until = until;
        }
    }

    /// Puts the Z80 where it should be, and keeps it in step for the rest of the frame.
    #[inline]
    pub(in crate::bus) fn call_z80_back(&mut self) {
        if let Some(ahead) = self.z80_ahead.take() {
            self.run_z80_again(ahead);
        }
    }

    #[inline(never)]
    fn run_z80_again(&mut self, ahead: Box<Ahead>) {
        self.board.z80.clone_from(&ahead.z80_before);
        self.board.sound.restore_fm(&ahead.sound_before);
        self.z80_was_quiet = false;
        self.z80_may_run_ahead_at = self.board.vdp.picture_end().unwrap_or(0);
        // The debts so far have been paid, so they go on the old list and are dropped with it.
        let until = self.z80_ahead.insert(ahead).owed_until;
        self.step_z80(until);
        self.z80_ahead = None;
    }

    /// A copy whose Z80 is where it should be, if this one's is ahead.
    #[inline(never)]
    pub fn with_z80_called_back(&self) -> Option<Box<Self>> {
        self.z80_ahead.as_ref()?;
        let mut copy = Box::new(self.clone());
        copy.call_z80_back();
        Some(copy)
    }
}
