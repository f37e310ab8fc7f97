//! The 68000's place on the master clock.

use lockstep_recompiler::{BEAT, BEATS_BETWEEN_REFRESHES};
use lockstep_vdp::{LINE_CYCLES, Standard};

/// Master clock cycles in one of the 68000's.
pub(crate) const M68K_CYCLE: u64 = 7;
pub(crate) const Z80_CYCLE: u64 = 15;
/// One access on the 68000's bus, without waits.
pub(crate) const BUS_CYCLE: u64 = 4 * M68K_CYCLE;

/// The bus is taken for a moment at this interval, to refresh memory.
pub(crate) const REFRESH_PERIOD: u64 = 128 * M68K_CYCLE;
pub(crate) const REFRESH_DELAY: u64 = 2 * M68K_CYCLE;

#[derive(Clone, Eq, Debug)]
pub(crate) struct Clock {
    pub now: u64,
    /// The time that devices see: when the running instruction began, plus its waits so far.
    /// Movies are recorded on emulators that work this way, and stay in sync only if we do.
    pub for_devices: u64,
    /// How far into its instruction the last write to the VDP's queue really came. Taking this off
    /// a later read's true time keeps the distance between the two exact.
    pub queue_lead: u64,
    pub refresh_at: u64,
}

/// Between two instructions the time that devices see means nothing, and shortcuts leave it stale.
impl PartialEq for Clock {
    fn eq(&self, other: &Self) -> bool {
        let state = |clock: &Self| (clock.now, clock.queue_lead, clock.refresh_at);
        state(self) == state(other)
    }
}

const _: () = assert!(
    BEAT == REFRESH_DELAY && BEAT * BEATS_BETWEEN_REFRESHES as u64 == REFRESH_PERIOD,
    "translated code keeps the same time"
);

impl Clock {
    /// The 68000 leaves reset a fixed time after the VDP starts: on this line of the first picture.
    pub fn at_power_on(standard: Standard) -> Self {
        let line = match standard {
            Standard::Ntsc => 159,
            Standard::Pal => 132,
        };
        let lines_since_blank_began = u64::from(standard.lines()) - 192 + line;
        let now = (lines_since_blank_began * LINE_CYCLES + 1004) / M68K_CYCLE * M68K_CYCLE;
        Self {
            now,
            for_devices: now,
            queue_lead: 0,
            refresh_at: 0,
        }
    }

    pub fn restart_refresh(&mut self) {
        self.refresh_at = (self.now + 1).next_multiple_of(REFRESH_PERIOD);
    }

    #[inline(always)]
    pub fn begin_instruction(&mut self) {
        self.for_devices = self.now;
    }

    #[inline]
    pub fn wait(&mut self, cycles: u64) {
        self.now += cycles;
        self.for_devices += cycles;
    }

    pub fn note_queued_write(&mut self) {
        self.queue_lead = self.now - self.for_devices;
    }

    pub fn wait_until(&mut self, time: u64) {
        self.wait(time.saturating_sub(self.for_devices));
    }

    /// Between two instructions, serves a refresh that is due.
    #[inline]
    pub fn refresh(&mut self) {
        if self.now >= self.refresh_at {
            self.refresh_at = self.now + REFRESH_PERIOD;
            self.now += REFRESH_DELAY;
        }
    }

    /// A refresh that falls due while the 68000 waits on the Sega CD costs nothing. Loops that poll
    /// its gate array are that much quicker on a console, by mcd-verificator's figures.
    #[inline]
    pub fn hide_refresh_in_access(&mut self) {
        if self.now >= self.refresh_at {
            self.refresh_at = self.now + REFRESH_PERIOD;
        }
    }

    /// After an instruction: a refresh that fell due in the middle of a long one has cost nothing.
    #[inline]
    pub fn hide_refresh_in(&mut self, opcode: u16) {
        if let Some(fixed) = fixed_cycles_of_long_instruction(opcode) {
            let variable_end = self.now - fixed * M68K_CYCLE;
            if variable_end >= self.refresh_at && variable_end > self.for_devices {
                self.refresh_at += REFRESH_PERIOD;
            }
        }
    }
}

pub(crate) fn can_hide_refresh(opcode: u16) -> bool {
    fixed_cycles_of_long_instruction(opcode).is_some()
}

/// For instructions whose length depends on their data, the cycles that do not.
#[inline]
fn fixed_cycles_of_long_instruction(opcode: u16) -> Option<u64> {
    const RESET: u16 = 0x4E70;
    let word_operand = || match (opcode >> 3 & 7, opcode & 7) {
        (0 | 1, _) => 0,
        (2 | 3, _) | (7, 4) => 4,
        (4, _) => 6,
        (5, _) | (7, 0 | 2) => 8,
        (7, 1) => 12,
        _ => 10,
    };
    let predecrement = opcode & 0x38 == 0x20;
    match opcode {
        // Divide. A multiplication is too short to hide one.
        _ if opcode & 0xF0C0 == 0x80C0 => Some(word_operand()),
        // Shift or rotate by a register.
        _ if opcode & 0xF020 == 0xE020 && opcode & 0xC0 != 0xC0 => {
            Some(if opcode & 0x80 == 0 { 6 } else { 8 })
        }
        // Move multiple longs, to memory and from it.
        0x48D0..=0x48F9 => Some(if predecrement { 8 } else { 4 + word_operand() }),
        0x4CD0..=0x4CFB => Some(8 + word_operand()),
        RESET => Some(0),
        _ => None,
    }
}
