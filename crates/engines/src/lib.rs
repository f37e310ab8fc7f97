//! Checks someone else's engine by its log: against a game, or against the model on the engine's
//! own terrain. `docs/fan-engines.md` is the manual.

mod align;
mod compare;
pub mod course;
pub mod each_tick;
mod game;
mod hint;
pub mod log;
mod original;
mod simulation;
mod state;
mod terrain;

pub use align::{Options, Origin, Pace};
pub use compare::{Comparison, Difference, Finding, Verdict, compare};
pub use game::GameRun;
pub use log::Log;
pub use original::{Event, Moment, Original};
pub use simulation::{RuleSet, Simulation};
pub use state::{Field, State};
pub use terrain::Terrain;

pub use lockstep_sonic::Hero;

/// The lower one, of an even count.
fn median(mut numbers: Vec<f64>) -> Option<f64> {
    numbers.retain(|it| it.is_finite());
    numbers.sort_by(f64::total_cmp);
    numbers.get(numbers.len().checked_sub(1)? / 2).copied()
}
