//! A large spiked ball. The subtype's lower half is its motion.

use crate::cycles::Swing;
use crate::objects::common::{Spin, on_circle};
use crate::prelude::*;

const RADIUS: u8 = 80;
const HITBOX: Hitbox = Hitbox::radii(16, 16);
const LOOK: Look = Look::new("big_spiked_ball").layer(4).half_width(24);

#[derive(Clone, Copy, Fields)]
enum Motion {
    Still,
    ToAndFro,
    UpAndDown,
    Circling,
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Moving,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct BigSpikedBall {
    home: Vec2<Pixels>,
    radius: u8,
    spin: Spin,
}

impl Behaviour for BigSpikedBall {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress(LOOK);
            body.set_touch(Touch::Hazard, HITBOX);
            *self = Self {
                home: body.position(),
                radius: RADIUS,
                spin: Spin::as_placed(body),
            };
        }
        match world.pick(Motion::ALL, body.subtype % 8) {
            Motion::Still => {}
            Motion::ToAndFro => body.x = self.home.x - world.swung(body, Swing::Span96, 96),
            // Original quirk: a flipped one swings 32 pixels higher.
            Motion::UpAndDown => body.y = self.home.y - world.swung(body, Swing::Span96, 128),
            Motion::Circling => {
                self.spin.turn(body);
                body.move_to(on_circle(self.home, body.angle, self.radius));
            }
        }
        world.draw_or_expire(body, self.home.x);
    }
}
