//! A circular saw: on a rail, or hidden until it can fly at the player's back.

use crate::cycles::Swing;
use crate::prelude::*;

const FLYING_SPEED: Speed = Speed::px(6);
/// A hidden one comes once he is this far to its right, or this far to its left, and about level.
const CHASES_FROM: Pixels = px(192);
const MEETS_FROM: Pixels = px(224);
const LEVEL_WITHIN: Pixels = px(128);
const FLYING_FRAME: u8 = 2;
const DELAY: i8 = 2;
const HITBOX: Hitbox = Hitbox::radii(24, 24).twin();
const LOOK: Look = Look::new("saw").layer(4).half_width(32);

#[derive(Clone, Copy, PartialEq, Fields)]
enum Motion {
    Still,
    ToAndFro,
    UpAndDown,
    FliesRight,
    FliesLeft,
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Active,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Saw {
    home: Vec2<Pixels>,
    is_flying: bool,
}

impl Saw {
    /// Original bug: it is drawn while he is far enough along but not level with it.
    fn lurk(&mut self, leftwards: bool, body: &mut Body, world: &mut World) {
        let player = world.player.body.position();
        let is_along = if leftwards {
            (player.x + MEETS_FROM).unsigned_lt(body.x)
        } else {
            !player.x.unsigned_lt(body.x + CHASES_FROM)
        };
        if !is_along {
            return;
        }
        if (player.y - LEVEL_WITHIN).unsigned_lt(body.y)
            && !(player.y + LEVEL_WITHIN).unsigned_lt(body.y)
        {
            body.set_touch(Touch::Hazard, HITBOX);
            (self.is_flying, body.speed.x, body.frame) =
                (true, FLYING_SPEED.negated_if(leftwards), FLYING_FRAME);
        } else {
            world.draw_or_expire(body, self.home.x);
        }
    }
}

impl Behaviour for Saw {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress(LOOK);
            self.home = body.position();
            if body.subtype < Motion::FliesRight.ordinal() {
                body.set_touch(Touch::Hazard, HITBOX);
            }
        }
        match world.pick(Motion::ALL, body.subtype % 8) {
            Motion::Still => return world.draw_or_expire(body, self.home.x),
            Motion::ToAndFro => body.x = self.home.x - world.swung(body, Swing::Span96, 96),
            Motion::UpAndDown => body.y = self.home.y - world.swung(body, Swing::Span48, 128),
            motion if !self.is_flying => {
                return self.lurk(motion == Motion::FliesLeft, body, world);
            }
            Motion::FliesRight | Motion::FliesLeft => {
                body.advance();
                self.home.x = body.x;
            }
        }
        body.alternate_frames(DELAY);
        world.draw_or_expire(body, self.home.x);
    }
}
