//! A platform that sets off when it is stood on, speeds up until halfway, and slows to a stop. Or a
//! shaft that sends one up every 6 ticks for each unit of its subtype.

use crate::prelude::*;

const IS_SHAFT: u8 = 0x80;
const SHAFT_UNIT_TICKS: u16 = 6;
const ACCELERATION: Speed = Speed::from_raw(0x10); // 0.0625 px/tick²
const TOP_SPEED: Speed = Speed::px(8);
const LOOK: Look = Look::new("elevator").art("level").layer(4).half_width(40);

/// Each that waits moves on to the next.
#[derive(Clone, Copy, PartialEq, Fields)]
enum Motion {
    Arrived,
    WaitsToRise,
    Rising,
    WaitsToSink,
    Sinking,
    WaitsToClimbRight,
    ClimbingRight,
    WaitsToDescendLeft,
    DescendingLeft,
    RisingToVanish,
}

/// By subtype: how far it goes, and how.
#[rustfmt::skip]
const TRIPS: [(u16, Motion); 15] = {
    use Motion::*;
    [
        (128, WaitsToRise), (256, WaitsToRise), (416, WaitsToRise),
        (128, WaitsToSink), (256, WaitsToSink), (416, WaitsToSink),
        (160, WaitsToRise), (288, WaitsToRise), (352, WaitsToRise),
        (160, WaitsToSink), (288, WaitsToSink), (352, WaitsToSink),
        (256, WaitsToClimbRight), (256, WaitsToDescendLeft), (384, RisingToVanish),
    ]
};

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Waiting,
    Ridden,
    Shaft,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Elevator {
    home: Vec2<Pixels>,
    travelled: Position,
    pace: Speed,
    is_slowing: bool,
    /// For a shaft, the ticks until the next platform.
    halfway: u16,
    interval: u16,
}

impl Elevator {
    fn travel(&mut self, body: &mut Body, world: &mut World) {
        let motion = world.pick(Motion::ALL, body.subtype % 16);
        let offset: fn(Pixels) -> Vec2<Pixels> = match motion {
            Motion::Arrived => return,
            Motion::Rising | Motion::RisingToVanish => |along| Vec2::new(px(0), -along),
            Motion::Sinking => |along| Vec2::new(px(0), along),
            Motion::ClimbingRight => |along| Vec2::new(along, -(along >> 1)),
            Motion::DescendingLeft => |along| Vec2::new(-along, along >> 1),
            _ => return body.subtype += u8::from(body.is_in(Stage::Ridden)),
        };
        self.pace = if self.is_slowing {
            self.pace.slowed_by(ACCELERATION)
        } else {
            (self.pace + ACCELERATION).min(TOP_SPEED)
        };
        self.travelled += self.pace;
        body.move_to(self.home + offset(self.travelled.pixel));
        let along = self.travelled.pixel.raw() as u16;
        self.is_slowing |= along > self.halfway;
        if along != self.halfway.wrapping_mul(2) {
            return;
        }
        body.subtype = Motion::Arrived.ordinal();
        if motion == Motion::RisingToVanish {
            if body.status.ridden {
                world.player.launch();
            }
            world.delete(body);
            *self = Self::default();
        }
    }

    fn run_shaft(&mut self, body: &mut Body, world: &mut World) {
        if self.halfway.reaches_zero() {
            self.halfway = self.interval;
            if let Some(platform) = world.objects.spawn_at(body.position(), Self::default()) {
                platform.subtype = TRIPS.len() as u8 - 1;
            }
        }
        world.expire(body);
    }
}

impl Behaviour for Elevator {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match (stage, body.subtype) {
            (Stage::Shaft, _) => return self.run_shaft(body, world),
            (Stage::Starting, IS_SHAFT..) => {
                self.interval = u16::from(body.subtype - IS_SHAFT) * SHAFT_UNIT_TICKS;
                self.halfway = self.interval;
                return body.enter(Stage::Shaft);
            }
            (Stage::Starting, trip) => {
                let (distance, motion) = world.pick(&TRIPS, trip);
                body.next_stage();
                body.dress(LOOK);
                (self.home, self.halfway, body.subtype) =
                    (body.position(), distance / 2, motion.ordinal());
            }
            _ => {}
        }
        world.be_moving_platform(body, |body, world| self.travel(body, world));
        world.draw_or_expire(body, self.home.x);
    }
}
