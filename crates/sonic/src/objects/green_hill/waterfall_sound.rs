//! The place where a waterfall is heard. It is never drawn.

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Sounding,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct WaterfallSound;

impl Behaviour for WaterfallSound {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.render = Render::LEVEL;
        }
        world.expire(body);
    }
}
