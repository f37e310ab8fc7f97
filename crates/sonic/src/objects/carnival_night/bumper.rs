//! A bumper that may circle. It throws the player as Casino Night's does.

use crate::objects::common::bumper::{bounce_touchers, bump};
use crate::prelude::*;

const LOOK: Look = Look::new("bumper").layer(1).half_size(16, 16);
const ANIMATIONS: Animations = Animations::named("bumper");

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Fixed,
    Circling,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct CarnivalBumper {
    centre: Vec2<Pixels>,
}

impl Behaviour for CarnivalBumper {
    type Stage = Stage;

    fn tick(&mut self, mut stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            stage = if body.subtype == 0 {
                Stage::Fixed
            } else {
                Stage::Circling
            };
            body.enter(stage);
            body.dress(LOOK);
            body.set_touch(Touch::Special, Hitbox::BUMPER);
            (self.centre, body.angle) = (body.position(), Angle::from_raw(body.subtype));
        }
        if stage == Stage::Circling {
            let turn = world.session.ticks as u8;
            let angle = body.angle
                + Angle::from_raw(if body.status.flip_x {
                    turn.wrapping_neg()
                } else {
                    turn
                });
            body.move_to(self.centre + Vec2::new(px(angle.cos() >> 2), px(angle.sin() >> 2)));
        }
        bounce_touchers(body, world, bump);
        world.animate(body, ANIMATIONS);
        world.offer_or_put_away(body, self.centre.x);
    }
}
