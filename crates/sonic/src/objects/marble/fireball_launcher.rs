//! An unseen source of fireballs. The subtype's upper half is its pace, and the lower the fireballs' subtype.

use super::Fireball;
use crate::prelude::*;

const INTERVALS: [u8; 6] = [30, 60, 90, 120, 150, 180];

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Active,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct FireballLauncher;

impl Behaviour for FireballLauncher {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.fire_every(world.pick(&INTERVALS, body.subtype / 16));
            body.subtype %= 16;
        }
        if body.is_due_to_fire(world)
            && let Some(ball) = world.objects.spawn_at(body.position(), Fireball::default())
        {
            ball.subtype = body.subtype;
        }
        world.expire(body);
    }
}
