//! The Sonic games' object and physics code, as a typed model.
//!
//! A [`World`] holds one level in play. It knows no address and no CPU: it takes [`Level`] content,
//! a game's [`Rules`] and a pad, and keeps the original's behaviour, bugs included.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

extern crate alloc;

mod alone;
mod animation;
mod body;
mod camera;
mod cd;
mod clock;
mod cycles;
mod drawing;
mod events;
mod ground;
mod group;
mod hitbox;
mod inspect;
mod later;
pub mod level;
mod maze;
mod objects;
mod outline;
mod pad;
mod passes;
mod placement;
mod player;
mod random;
mod revisions;
mod rings;
mod routes;
mod rules;
mod runner;
mod score;
mod session;
mod solids;
mod table;
mod terrain;
mod touch_list;
mod water;
mod world;

pub use alone::Start;
pub use body::Body;
pub use ground::{Block, Ground};
pub use level::Level;
pub use outline::{Outline, Role};
pub use pad::Buttons;
pub use passes::{Inputs, Pass, Work};
pub use rules::Rules;
pub use runner::{Hero, Motion, Runner};
pub use world::World;

/// What nearly every file of the model needs.
mod prelude {
    pub use lockstep_mechanics::inspect::{Art, Fields, Named, Sprites};
    pub use lockstep_mechanics::probe::Direction;
    pub use lockstep_mechanics::{Angle, Countdown, Pixels, Position, Speed, Vec2, px};

    pub use crate::animation::Animations;
    pub use crate::body::{Body, GRAVITY, Look, Render};
    pub use crate::hitbox::{Hitbox, Touch};
    pub use crate::objects::Behaviour;
    pub use crate::pad::Buttons;
    pub use crate::session::Zone;
    pub use crate::table::SlotId;
    pub use crate::world::World;
}
