//! A walking badnik with spikes on its back.

use crate::objects::common::Patrol;
use crate::prelude::*;

/// It feels for a wall once in this many ticks.
const WALL_TICKS: u32 = 4;
const LOOK: Look = Look::new("yadrin").layer(4).half_width(20);
const ANIMATIONS: Animations = Animations::named("yadrin");

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Settling,
    Patrolling,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Yadrin {
    #[fields(flatten)]
    patrol: Patrol,
}

impl Behaviour for Yadrin {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Settling {
            body.dress(LOOK);
            body.set_radii(8, 17);
            body.set_touch(Touch::Special, Hitbox::YADRIN);
            if world.settles(body) {
                body.next_stage();
                body.turn_round();
            }
            return;
        }
        if self.patrol.walks(body, world)
            && world
                .objects
                .is_due(body.slot, world.session.ticks.into(), WALL_TICKS)
            && world.meets_wall(body, body.speed.x.is_negative())
        {
            self.patrol.stop(body);
        }
        world.animate(body, ANIMATIONS);
        world.draw_or_put_away(body);
    }
}
