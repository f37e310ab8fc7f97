//! How long a run takes over each act.

use crate::{Error, Event, Game, Playback, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Split {
    pub level: String,
    /// The frame of its first tick. A death does not begin it again.
    pub first_frame: u64,
    /// `None` if it was left unfinished.
    pub last_frame: Option<u64>,
}

impl Split {
    pub fn frames(&self) -> Option<u64> {
        Some(self.last_frame? - self.first_frame)
    }
}

/// Plays to the end. A stall or a loss of sync is returned beside the acts that came before it.
pub fn splits(
    game: &Game,
    playback: &mut Playback,
    mut progress: impl FnMut(&Playback),
) -> Result<(Vec<Split>, Option<Error>)> {
    let profile = game.profile_for("diff")?;
    let (mut splits, mut finished, mut has_left) = (Vec::<Split>::new(), 0, false);
    loop {
        let address = match playback.run() {
            Ok(Event::Address(address)) => address,
            Ok(Event::End) => return Ok((splits, None)),
            Ok(_) => {
                progress(playback);
                continue;
            }
            Err(error @ (Error::LostSync(_) | Error::Stalled { .. })) => {
                return Ok((splits, Some(error)));
            }
            Err(error) => return Err(error),
        };
        let (ram, frame, tally) = (playback.machine().ram(), playback.frame(), playback.tally());
        let is_demo = profile.value("demo").is_some_and(|it| it.read(ram) != 0);
        let is_level_loop =
            address == profile.level_loop || (game.disc().is_some() && playback.is_loop(address));
        has_left |= address == profile.attract.dispatch
            && splits.last().is_some_and(|it| it.last_frame.is_some());
        if std::mem::replace(&mut finished, tally.acts_finished) < tally.acts_finished {
            // An act without a load may have taken the next one's number already.
            splits
                .last_mut()
                .map(|it| it.last_frame.get_or_insert(frame));
        } else if let Some(level) = profile.level_in(ram).filter(|_| is_level_loop && !is_demo) {
            let is_bonus =
                !level.id.ends_with(|it: char| it.is_ascii_digit()) && level.name.contains("bonus");
            if !is_bonus
                && (std::mem::take(&mut has_left)
                    || splits.last().is_none_or(|it| it.level != level.id))
            {
                splits.push(Split {
                    level: level.id.clone(),
                    first_frame: frame,
                    last_frame: None,
                });
            }
        }
    }
}
