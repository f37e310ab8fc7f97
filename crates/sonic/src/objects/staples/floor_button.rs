//! Sonic 2's button. Either player holds it down, and nothing else does.

use crate::objects::common::set_switch;
use crate::prelude::*;
use crate::solids::Solid;

const SOLID: Solid = Solid::new(16, 4);
/// It is placed this much too high.
const SINK: Pixels = px(4);
const LOOK: Look = Look::new("button").layer(4).half_width(16);

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Active,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct FloorButton;

impl Behaviour for FloorButton {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress(LOOK);
            body.y += SINK;
        }
        if body.render.on_screen {
            world.block_players(body, SOLID, body.x);
            set_switch(body, world, body.status.has_rider());
            body.frame = body.status.has_rider().into();
        }
        world.draw_or_put_away(body);
    }
}
