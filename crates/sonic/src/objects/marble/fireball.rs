//! A fireball that leaps out of lava and falls back, or flies straight until it hits the level.

use crate::prelude::*;

const GRAVITY: Speed = Speed::from_raw(0x18); // 0.09375 px/tick²
const STRAIGHT: Speed = Speed::px(2);
pub const RADIUS: u8 = 8;
pub const HITBOX: Hitbox = Hitbox::radii(8, 8);
pub const LOOK: Look = Look::new("fireball").layer(3).half_width(8);
const STAR_LIGHT_LOOK: Look = LOOK.art("star_light_fireball");
const BOSS_LAYER: u8 = 5;
pub const ANIMATIONS: Animations = Animations::named("fireball");

/// Its subtype.
#[derive(Clone, Copy, PartialEq, Fields)]
enum Flight {
    Leap4,
    Leap5,
    Leap6,
    Leap7,
    Up,
    Down,
    Left,
    Right,
    Stopped,
}

#[derive(Clone, Copy, Fields)]
pub enum Pose {
    Upright,
    UprightFading,
    Sideways,
    SidewaysFading,
}

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Flying,
    Gone,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Fireball {
    home_y: Pixels,
    from_boss: bool,
}

impl Fireball {
    pub fn of_boss() -> Self {
        Self {
            from_boss: true,
            ..Self::default()
        }
    }

    fn set_up(&mut self, flight: Flight, body: &mut Body, world: &World) {
        body.next_stage();
        body.dress(if world.session.zone == Zone::StarLight {
            STAR_LIGHT_LOOK
        } else {
            LOOK
        });
        body.set_radii(RADIUS, RADIUS);
        body.set_touch(Touch::Hazard, HITBOX);
        self.home_y = body.y;
        if self.from_boss {
            body.layer = BOSS_LAYER;
        }
        match flight {
            Flight::Up | Flight::Down => body.speed.y = STRAIGHT.negated_if(flight == Flight::Up),
            Flight::Left | Flight::Right | Flight::Stopped => {
                let speed = if flight == Flight::Stopped {
                    Speed::ZERO
                } else {
                    STRAIGHT.negated_if(flight == Flight::Left)
                };
                (body.speed, body.half_width) = (Vec2::new(speed, Speed::ZERO), 16);
                body.play(Pose::Sideways);
            }
            leap => body.speed.y = Speed::px(-4 - i16::from(leap.ordinal())),
        }
    }

    fn steer(&self, flight: Flight, body: &mut Body, world: &mut World) {
        match flight {
            Flight::Up | Flight::Down => {
                body.status.flip_y = flight == Flight::Up;
                let room = world.room_to_move(body, flight == Flight::Up);
                if room.is_negative() {
                    (body.subtype, body.speed.y) = (Flight::Stopped.ordinal(), Speed::ZERO);
                    body.play(Pose::UprightFading);
                }
            }
            Flight::Left | Flight::Right => {
                body.status.flip_x = flight == Flight::Left;
                if world.is_at_wall(body, px(RADIUS.into()).negated_if(flight == Flight::Left)) {
                    (body.subtype, body.speed.x) = (Flight::Stopped.ordinal(), Speed::ZERO);
                    body.play(Pose::SidewaysFading);
                }
            }
            Flight::Stopped => {}
            _ => {
                body.speed.y += GRAVITY;
                body.status.flip_y = body.speed.y.is_negative();
                if self.home_y.unsigned_lt(body.y) {
                    body.next_stage();
                }
            }
        }
    }
}

impl Behaviour for Fireball {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let flight = world.pick(Flight::ALL, body.subtype);
        if let Stage::Starting = stage {
            self.set_up(flight, body, world);
        }
        if !matches!(stage, Stage::Gone) {
            self.steer(flight, body, world);
            body.advance();
            world.animate(body, ANIMATIONS);
        }
        if matches!(stage, Stage::Gone) || world.is_out_of_range(body.x) {
            world.delete(body);
        }
        world.draw(body);
    }
}
