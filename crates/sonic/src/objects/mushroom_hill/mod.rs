//! Mushroom Hill's objects.

mod mushroom;
mod pollen;

pub use mushroom::Mushroom;
pub use pollen::{Pollen, PollenSource};
