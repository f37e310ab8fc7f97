//! The pull of a conveyor belt. The belt itself is part of the level.

use crate::prelude::*;

/// The subtype's lower half makes it short, and its upper half is its speed, with a sign.
const LONG: u8 = 128;
const SHORT: u8 = 56;
/// It moves a player on the ground whose centre is up to this far above it.
const REACH: Pixels = px(48);

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Running,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct ConveyorBelt {
    pub half_length: u8,
    pub pixels_per_tick: Pixels,
}

impl ConveyorBelt {
    pub fn pull(&self, body: &Body, world: &mut World, reach: Pixels) {
        let half_length = px(self.half_length.into());
        let (corner, size) = (
            Vec2::new(-half_length, -reach),
            Vec2::new(half_length * 2, reach),
        );
        if world.player_is_in(body.position(), corner, size) && !world.player.airborne {
            world.player.body.x += self.pixels_per_tick;
        }
    }
}

impl Behaviour for ConveyorBelt {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            self.half_length = if body.subtype.is_multiple_of(16) {
                LONG
            } else {
                SHORT
            };
            self.pixels_per_tick = px((body.subtype as i8 >> 4).into());
        }
        self.pull(body, world, REACH);
        world.expire(body);
    }
}
