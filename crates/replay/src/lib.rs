//! Plays a movie on the machine, with the model in step.

mod census;
mod diff;
mod disc;
mod error;
mod game;
mod hack;
mod instruction;
mod lockstep;
mod playback;
mod smoke;
mod watched;

pub use census::{ZoneCensus, census};
pub use diff::{Blame, Diff, InputsPart, Split, splits};
pub use disc::KnownDisc;
pub use error::{Error, Result};
pub use game::{Game, catalogue, game_ids, is_game_id};
pub use hack::Hack;
pub use lockstep::{FieldPair, ModelAlone, Placed, Sight, Survey};
pub use lockstep::{Group, Lockstep, Options, Report, Verdict};
pub use lockstep::{Moment, Recording, Trace};
pub use lockstep_compare::{Actor, Coverage, Finding, Reading};
pub use playback::{Answers, Event, LostSync, Playback, Poke, Setup, Tally, named_value};
pub use smoke::{Crash, Fault, Smoke, Smoked};
pub use watched::Watched;
