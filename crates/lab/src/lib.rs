//! Tests published figures by experiments on the original games. `docs/lab.md` is the manual.
//!
//! A [`Claim`] holds a figure, an experiment and an estimator. Only [`Outcome`] puts the figure
//! beside the measurement: the experiment and the estimator are never handed it.

mod claim;
mod condition;
mod estimator;
mod experiment;
mod figure;
mod language;
mod library;
mod outcome;
mod parallel;
mod plan;
mod question;
pub mod report;
mod rig;

pub use claim::Claim;
pub use condition::Condition;
pub use experiment::{Bench, Screenshot};
pub use language::Mistake;
pub use library::Library;
pub use outcome::{Extras, Instruction, Outcome, Series, Trial, Verdict};
pub use question::Question;
