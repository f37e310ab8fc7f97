//! Noticing that the add-on has gone quiet while the first CPU waits for it.

use std::hash::{DefaultHasher, Hash, Hasher};

use lockstep_m68k::Cpu;

use crate::board::Board;
use crate::drive::Motion;
use crate::gate_array::Communication;

/// Ten seconds: longer than the time-outs of Sega's sample loader, which most games use.
const PATIENCE_IN_FRAMES: u32 = 660;
/// A loop that waits reads the gate array thousands of times a frame, and a handler only a few.
const POLLS_OF_A_WAIT: u32 = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StallWatch {
    /// Of the other registers, and of the command registers. Only the first CPU writes those, so a loop
    /// that watches them waits for its own interrupt handler. Sonic CD passes its pad that way.
    polls: [u32; 2],
    shared: (Communication, u8),
    quiet_frames: u32,
    /// A hash of each different set of the second CPU's registers that a quiet frame ended with.
    sub_states: Vec<u64>,
}

impl StallWatch {
    #[inline]
    pub fn note_poll(&mut self, is_of_command: bool) {
        let polls = &mut self.polls[usize::from(is_of_command)];
        *polls = polls.saturating_add(1);
    }

    /// True when, for a long time, the first CPU has polled, nothing that the two share has changed,
    /// the drive has done nothing that will end, and the second CPU has been going round in circles.
    pub fn end_frame(&mut self, cpu: &Cpu, board: &Board) -> bool {
        let shared = (board.gate_array.communication, board.word_ram.mode());
        let is_polling =
            std::mem::take(&mut self.polls).map(|it| it >= POLLS_OF_A_WAIT) == [true, false];
        let drive_is_busy = matches!(board.drive.motion, Motion::Playing | Motion::Seeking { .. })
            && !(board.bios.as_ref()).is_some_and(|bios| bios.player.repeats_for_ever());

        let mut hasher = DefaultHasher::new();
        for n in 0..8 {
            (cpu.data_register(n), cpu.address_register(n)).hash(&mut hasher);
        }
        let state = hasher.finish();
        if !self.sub_states.contains(&state) {
            self.sub_states.push(state);
        }
        // A CPU at work has new values in its registers nearly every time.
        let sub_is_working = self.sub_states.len() > PATIENCE_IN_FRAMES as usize / 3;

        self.quiet_frames += 1;
        let has_stalled = self.quiet_frames > PATIENCE_IN_FRAMES;
        let is_quiet = is_polling && shared == self.shared && !drive_is_busy && !sub_is_working;
        if has_stalled || !is_quiet {
            *self = Self {
                shared,
                ..Self::default()
            };
        }
        has_stalled && is_quiet
    }
}
