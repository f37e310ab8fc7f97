//! A model of Sonic CD's special stages: Sonic runs over a floor that the Sega CD's ASIC draws, and
//! jumps at six UFOs before the time runs out. A tick lasts three frames.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

extern crate alloc;

mod body;
mod camera;
mod clock;
pub mod course;
mod depth;
mod floor;
mod maths;
mod objects;
mod pass;
mod sonic;
mod table;

use alloc::sync::Arc;

use lockstep_mechanics::inspect::Fields;

use camera::{Camera, TraceTable};
use clock::Clock;
use course::Course;
use depth::DrawOrder;
use floor::Floor;
use maths::Random;
use objects::lost_ring::Scatter;
use objects::ufo::Loot;
pub use pass::{Inputs, Loop, Work};
use table::Table;

/// What nearly every file of the model needs.
mod prelude {
    pub use lockstep_mechanics::inspect::{Art, Fields, Sprites};
    pub use lockstep_mechanics::{Controls, Countdown, Pixels, Position, Speed, Vec2, px};

    pub use crate::Stage;
    pub use crate::body::{Body, Look, on_screen};
    pub use crate::maths::Advance;
    pub use crate::objects::{Behaviour, Kind};
    pub use crate::table::slots;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    #[default]
    Original,
    /// As the 2011 remake is said to be: each further ring UFO in a row doubles the rings.
    Remake,
}

/// One special stage in play.
#[derive(Clone, Debug, Default, Fields)]
pub struct Stage {
    /// From 0.
    number: u8,
    /// Start ends it, as in an attract demo.
    is_trial: bool,
    is_time_attack: bool,
    /// Before the title card has gone, and once Sonic has stopped for the Time Stone.
    is_idle: bool,
    is_over: bool,
    has_time_stone: bool,
    /// A bit for each stage that has been won.
    time_stones: u8,
    ufos_left: u8,
    /// For how many more ticks letting go of the button cuts a jump short.
    jump_ticks: u16,
    held: u8,
    pressed: u8,
    #[fields(flatten)]
    loot: Loot,
    clock: Clock,
    random: Random,
    scatter: Scatter,
    camera: Camera,
    #[fields(flatten)]
    traces: TraceTable,
    floor: Floor,
    #[fields(flatten)]
    draw_order: DrawOrder,
    #[fields(skip)]
    table: Table,
    #[fields(skip)]
    course: Arc<Course>,
    #[fields(skip)]
    rules: Rules,
    #[fields(skip)]
    inputs: Inputs,
    #[fields(skip)]
    gap: Option<&'static str>,
}

impl Stage {
    /// With no state yet. That, and the floor's map, come through [`Fields`].
    pub fn new(course: Course, rules: Rules) -> Self {
        Self {
            course: Arc::new(course),
            rules,
            ..Self::default()
        }
    }

    /// What the game would do here is not known, so the run must not count as a match.
    fn not_modelled(&mut self, what: &'static str) {
        self.gap.get_or_insert(what);
    }
}
