//! The player of Sonic 1's special stages. The blocks are no objects: see [`crate::maze`].

mod items;
mod motion;
mod sonic;

pub use items::RINGS_FOR_A_CONTINUE;
pub use sonic::SpecialSonic;
