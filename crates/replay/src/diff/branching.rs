//! What a search needs of two games that run together.

use super::Diff;
use super::side::Side;
use crate::{Error, Event, Playback, Result};

/// Code that a hack has added is put down to the base's instruction within so many bytes before it.
const LONGEST_INSERTION: u32 = 0x400;

impl Diff {
    /// Runs to the next poll at which the two are compared, and tells whether there is more to run.
    pub fn run_poll(&mut self) -> Result<bool> {
        if !self.has_ended {
            match self.advance() {
                Ok(goes_on) => self.has_ended = !goes_on,
                Err(error @ (Error::LostSync(_) | Error::Stalled { .. })) => self.give_up(&error),
                Err(error) => return Err(error),
            }
        }
        Ok(!self.has_ended)
    }

    pub fn playbacks_mut(&mut self) -> impl Iterator<Item = &mut Playback> {
        self.sides.iter_mut().map(|it| &mut it.playback)
    }

    /// From power-on, takes each game to its last frame of [loading](Playback::is_loading).
    pub fn run_to_loading(&mut self) -> Result<()> {
        self.sides.iter_mut().try_for_each(Side::run_to_loading)
    }

    /// The base's address of each instruction that the hack has changed, or that uses changed data.
    pub fn changes_in_base(&self) -> Vec<u32> {
        let Some(relocation) = &self.chart.relocation else {
            return Vec::new();
        };
        let in_base = |&user: &u32| {
            let mut near = (user.saturating_sub(LONGEST_INSERTION)..=user).rev();
            near.find_map(|it| relocation.back(it))
        };
        self.users.iter().filter_map(in_base).collect()
    }
}

impl Side {
    fn run_to_loading(&mut self) -> Result<()> {
        // The first run only counts the frames, so that none has to be copied.
        let mut ahead = self.playback.clone();
        ahead.machine_mut().stop_logging();
        let Some(frame) = ahead.last_frame_of_loading()? else {
            return Ok(());
        };
        self.playback.show_loading(true);
        while self.playback.machine().frame() < frame && self.run()? != Event::End {}
        self.playback.show_loading(false);
        self.thin_log();
        Ok(())
    }
}
