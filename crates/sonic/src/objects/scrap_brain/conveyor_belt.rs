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
    half_length: u8,
    pixels_per_tick: Pixels,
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
        let half_width = px(self.half_length.into());
        let is_over = world.player_along(body, half_width).within(half_width * 2);
        if is_over && (world.player.body.y - body.y + REACH).within(REACH) && !world.player.airborne
        {
            world.player.body.x += self.pixels_per_tick;
        }
        world.expire(body);
    }
}
