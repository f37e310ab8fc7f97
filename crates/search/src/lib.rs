//! Looks for inputs that show a difference or reach a state, and cuts them down.
//! `docs/search.md` is the manual.

mod code;
mod explore;
pub mod inputs;
mod player;
mod run;
mod shrink;

pub use code::{Addresses, CodeMap, Instruction, ObjectReach, Reach};
pub use explore::{Discovery, Episode, Search, Settings};
pub use run::{Goal, Outcome, Quarry, Run, Start};
pub use shrink::{Shrinker, Shrunk};
