//! The clock: seconds that run down, or in time attack a time that runs up.

use crate::objects::ufo;
use crate::prelude::*;

const SECONDS: u32 = 100;
const TICKS_PER_SECOND: u8 = 20;
/// With less time than this, the UFO that gives more comes.
const TIME_UFO_SECONDS: u32 = 20;
const FRAMES_PER_TICK: u8 = 3;
const LONGEST_ATTACK: [u8; 3] = [9, 59, 59];

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Clock {
    /// Seconds left. In time attack, a byte each of minutes, seconds and frames.
    pub time: u32,
    ticks: u8,
    /// For so many ticks, each costs a whole second.
    pub penalty_ticks: u8,
    /// The last UFO has been hit.
    pub is_stopped: bool,
}

impl Clock {
    pub fn start(&mut self, is_time_attack: bool) {
        self.ticks = TICKS_PER_SECOND;
        if !is_time_attack {
            self.time = SECONDS;
        }
    }

    /// Tells whether the time is up.
    fn count_up(&mut self) -> bool {
        let [unused, mut minutes, mut seconds, mut frames] = self.time.to_be_bytes();
        frames = frames.wrapping_add(FRAMES_PER_TICK);
        if frames >= 60 {
            (frames, seconds) = (frames - 60, seconds.wrapping_add(1));
        }
        if seconds >= 60 {
            (seconds, minutes) = (seconds - 60, minutes.wrapping_add(1));
        }
        let is_up = minutes > LONGEST_ATTACK[0];
        if is_up {
            [minutes, seconds, frames] = LONGEST_ATTACK;
        }
        self.time = u32::from_be_bytes([unused, minutes, seconds, frames]);
        is_up
    }
}

impl Stage {
    pub(crate) fn run_clock(&mut self) {
        if self.is_time_attack {
            self.is_over |= self.is_timed() && self.clock.count_up();
            return;
        }
        if self.clock.ticks.reaches_zero() {
            self.clock.ticks = TICKS_PER_SECOND;
            self.lose_second();
        }
        if self.clock.penalty_ticks.is_waiting() {
            self.lose_second();
        }
    }

    fn is_timed(&self) -> bool {
        !self.clock.is_stopped && !self.is_idle
    }

    fn lose_second(&mut self) {
        if !self.is_timed() {
            return;
        }
        match self.clock.time.checked_sub(1) {
            Some(time) => self.clock.time = time,
            None => (self.clock.penalty_ticks, self.is_over) = (0, true),
        }
        if self.clock.time < TIME_UFO_SECONDS {
            ufo::spawn_time_ufo(self);
        }
    }
}
