//! Compares a model with what a game did in one pass of a loop, and finds the first difference.
//!
//! It needs no CPU: a [`PassRecord`] holds the game's steps, their inputs and their writes.

mod comparison;
mod coverage;
mod diagnosis;
mod finding;
mod follower;
mod history;
mod record;
mod shadow;
mod writers;

pub use comparison::{Comparison, Outcome};
pub use coverage::Coverage;
pub use finding::{Actor, Finding, Reading};
pub use record::{Activity, MOST_INPUTS, PassRecord, Segment, Write};
