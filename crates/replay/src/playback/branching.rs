//! Taking a playback somewhere other than its setup said, as a search does.

use lockstep_media::Movie;
use lockstep_media::movie::Pace;

use super::{Feed, Limit, Phase, Playback, setup};
use crate::{Error, Event, Game, Result};

impl Playback {
    /// A copy that [follows](Self::follow) `movie`.
    pub fn branch(&self, movie: &Movie) -> Result<Self> {
        let mut branch = self.clone();
        branch.follow(movie)?;
        Ok(branch)
    }

    /// Takes its input from `movie` from here on, at the movie's own pace, and ends with it. Frame
    /// numbers and the tally carry on. Answer columns are ignored.
    pub fn follow(&mut self, movie: &Movie) -> Result<()> {
        let pace = if self.has_started() {
            movie.info().pace
        } else {
            Pace::Poll
        };
        self.feed = Some(Feed::new(movie, pace)?);
        (self.answers, self.limit, self.is_foreign_frame_movie) = (None, Limit::EndOfMovie, false);
        if matches!(self.phase, Phase::Ended) {
            self.phase = Phase::Playing;
        }
        Ok(())
    }

    /// Whether the frames in which `--level` loads are events too.
    pub fn show_loading(&mut self, on: bool) {
        self.shows_loading = on;
    }

    /// Whether `--level` is loading, and has not yet applied `--set`.
    pub fn is_loading(&self) -> bool {
        matches!(self.phase, Phase::Loading(_))
    }

    /// Runs on to the level's start, and tells in which frame since power-on it was last loading.
    pub fn last_frame_of_loading(mut self) -> Result<Option<u64>> {
        let mut last = None;
        self.show_loading(true);
        while !self.has_started() {
            match self.run() {
                Ok(Event::Frame) if self.is_loading() => last = Some(self.machine.frame()),
                Ok(_) => {}
                Err(Error::Stalled { .. }) => return Ok(None),
                Err(error) => return Err(error),
            }
        }
        Ok(last)
    }

    /// While [loading](Self::is_loading): adds to what `--set` gave.
    pub fn set_also(&mut self, game: &Game, assignments: &[String]) -> Result<()> {
        let Phase::Loading(start) = &mut self.phase else {
            return Err(Error::BadInput(
                "--set needs a level that is loading".into(),
            ));
        };
        for text in assignments {
            start.before_tick.push(setup::assignment(game, text)?);
        }
        Ok(())
    }
}
