//! A block that sinks, a platform that rises, or a cork that floats. The subtype's upper half is its
//! size, and the lower its motion.

use crate::objects::common::{dip_of, is_triggered, sags};
use crate::prelude::*;
use crate::solids::Contact;

/// Half width and half height.
const SIZES: [(u8, u8); 4] = [(16, 16), (32, 12), (16, 16), (16, 16)];
const PULL: Speed = Speed::from_raw(8); // 0.03125 px/tick²
const DELAY_TICKS: u16 = 30;
const FLOAT_SPEED: Pixels = px(2);
const LOOK: Look = Look::new("labyrinth_block").layer(3);

/// Each that waits moves on to the next.
#[derive(Clone, Copy, PartialEq, Fields)]
enum Motion {
    Still,
    SinksWhenStoodOn,
    Sinking,
    RisesWhenStoodOn,
    Rising,
    SinksWhenPushed,
    SinkingAfterPush,
    Floating,
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Active,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct LabyrinthBlock {
    home: Vec2<Pixels>,
    timer: u16,
    dips: bool,
    dip: Angle,
    contact: Contact,
}

/// Tells whether it has met the floor, into which it sinks a pixel, or the ceiling.
fn is_stopped(body: &mut Body, world: &mut World, rising: bool) -> bool {
    let room = world.room_to_move(body, rising);
    if room.is_negative() {
        body.y += if rising { -room } else { room + 1 };
    }
    room.is_negative()
}

impl LabyrinthBlock {
    fn travel(&mut self, motion: Motion, body: &mut Body, world: &mut World) {
        match motion {
            Motion::SinksWhenStoodOn | Motion::RisesWhenStoodOn
                if is_triggered(&mut self.timer, body.status.ridden, DELAY_TICKS) =>
            {
                self.set_off(body)
            }
            Motion::SinksWhenPushed if self.contact == Contact::Side => self.set_off(body),
            Motion::Sinking | Motion::SinkingAfterPush | Motion::Rising => {
                body.fall(PULL.negated_if(motion == Motion::Rising));
                if is_stopped(body, world, motion == Motion::Rising) {
                    (body.speed.y, body.subtype) = (Speed::ZERO, Motion::Still.ordinal());
                }
            }
            Motion::Floating if body.y != world.water.surface => {
                let rising = world.water.surface.unsigned_lt(body.y);
                body.y += (world.water.surface - body.y).clamp(-FLOAT_SPEED, FLOAT_SPEED);
                is_stopped(body, world, rising);
            }
            _ => {}
        }
    }

    fn set_off(&mut self, body: &mut Body) {
        (body.subtype, self.dips) = (body.subtype + 1, false);
    }

    fn dip(&mut self, body: &mut Body) {
        if self.dips && sags(&mut self.dip, body.status.ridden) {
            body.y = self.home.y + dip_of(self.dip);
        }
    }
}

impl Behaviour for LabyrinthBlock {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let motion = world.pick(Motion::ALL, body.subtype % 16);
        if stage == Stage::Starting {
            body.next_stage();
            body.dress(LOOK);
            body.frame = body.subtype / 16 % 8;
            (body.half_width, body.height_radius) = world.pick(&SIZES, body.frame);
            (self.home, self.dips) = (
                body.position(),
                !matches!(motion, Motion::Still | Motion::Floating),
            );
        }
        self.travel(motion, body, world);
        if let Some(contact) = world.be_solid_in_view(body, body.x) {
            self.contact = contact;
            self.dip(body);
        }
        world.draw_or_expire(body, self.home.x);
    }
}
