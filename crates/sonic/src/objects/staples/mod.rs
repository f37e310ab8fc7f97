//! Objects that many zones have, as they are from Sonic 2 on. They are built from Sonic 1's parts.

mod animated_decoration;
mod decoration;
mod egg_prison;
mod end_sign;
mod floor_button;
mod forced_roll;
mod moving_floor;
mod path_swapper;
pub mod spike_row;
mod star_post;
mod surface_strip;
mod trick_spring;
mod trip_line;

pub use animated_decoration::AnimatedDecoration;
pub use decoration::Decoration;
pub use egg_prison::EggPrison;
pub use end_sign::EndSign;
pub use floor_button::FloorButton;
pub use forced_roll::ForcedRoll;
pub use moving_floor::MovingFloor;
pub use path_swapper::PathSwapper;
pub use spike_row::SpikeRow;
pub use star_post::StarPost;
pub use surface_strip::SurfaceStrip;
pub use trick_spring::TrickSpring;
