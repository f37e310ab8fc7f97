//! A six-sided bumper that throws a player straight off its nearest side. With a subtype it slides to and fro.

use crate::hitbox::Sizes;
use crate::objects::common::bumper::{bearing, bounce_touchers};
use crate::prelude::*;

const BOUNCE: Speed = Speed::px(8);
/// Off its top or its bottom he also gains this, away from its middle.
const NUDGE: Speed = Speed::px(2);
/// It slides this far each way, at a pixel a tick.
const TRAVEL: Pixels = px(96);
const HITBOX: Hitbox = Sizes::SONIC_2.radii(16, 8);
const LOOK: Look = Look::new("hexagon_bumper").layer(1).half_width(16);
const ANIMATIONS: Animations = Animations::named("hexagon_bumper");

#[derive(Clone, Copy, Fields)]
enum Pose {
    Still,
    Flattened,
    Narrowed,
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Active,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct HexagonBumper {
    left_end: Pixels,
    right_end: Pixels,
    leftwards: bool,
}

fn bounce(body: &mut Body, world: &mut World) {
    let inwards = bearing(body, world).nearest_right_angle();
    let (away, player) = (inwards.resolve(-BOUNCE), &mut world.player.body);
    if away.y.is_zero() {
        player.speed.x = away.x;
        body.play(Pose::Narrowed);
    } else {
        player.speed.x += NUDGE.negated_if(!(body.x - player.x).is_negative());
        player.speed.y = away.y;
        body.play(Pose::Flattened);
    }
}

impl HexagonBumper {
    fn slide(&mut self, body: &mut Body, world: &mut World) {
        body.x += px(1).negated_if(self.leftwards);
        self.leftwards ^= body.x
            == if self.leftwards {
                self.left_end
            } else {
                self.right_end
            };
        if world.is_out_of_range(self.left_end) {
            world.draw_or_put_away_by(body, self.right_end);
        } else {
            world.draw(body);
        }
    }
}

impl Behaviour for HexagonBumper {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress(LOOK);
            body.set_touch(Touch::Special, HITBOX);
            (self.left_end, self.right_end) = (body.x - TRAVEL, body.x + TRAVEL);
            self.leftwards = body.status.flip_x;
        }
        bounce_touchers(body, world, bounce);
        world.animate(body, ANIMATIONS);
        if body.subtype == 0 {
            world.draw_or_put_away(body);
        } else {
            self.slide(body, world);
        }
    }
}
