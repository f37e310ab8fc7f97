//! Spikes: upright or sideways, fixed or sliding in and out.

use crate::player::PlayerStage;
use crate::prelude::*;
use crate::solids::{Contact, Solid};

const LOOK: Look = Look::new("spikes").layer(4);
const TRAVEL: Pixels = px(32);
const SLIDE_SPEED: Pixels = px(8);
const REST_TICKS: u16 = 60;

/// The subtype's upper half, and the frame.
#[derive(Clone, Copy, Fields)]
enum Shape {
    Three,
    ThreeSideways,
    One,
    ThreeApart,
    SixApart,
    OneSideways,
}

/// Each shape's half width and half height.
const SIZES: [(u8, i16); 6] = [(20, 16), (16, 20), (4, 16), (28, 16), (64, 16), (16, 4)];

/// The subtype's lower half.
#[derive(Clone, Copy, Fields)]
enum Motion {
    Fixed,
    UpAndDown,
    LeftAndRight,
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Solid,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Spikes {
    home: Vec2<Pixels>,
    offset: i8,
    returning: bool,
    rest: u16,
}

impl Spikes {
    pub fn settle(&mut self, body: &Body) {
        self.home = body.position();
    }

    pub fn home_x(&self) -> Pixels {
        self.home.x
    }

    pub fn travel(&mut self, body: &mut Body, world: &mut World) {
        self.travel_as(body.subtype, body, world);
    }

    /// For spikes whose subtype is not their motion's number.
    pub fn travel_as(&mut self, motion: u8, body: &mut Body, world: &mut World) {
        match world.pick(Motion::ALL, motion) {
            Motion::Fixed => {}
            Motion::UpAndDown => body.y = self.home.y + self.slide(),
            Motion::LeftAndRight => body.x = self.home.x + self.slide(),
        }
    }

    fn slide(&mut self) -> Pixels {
        let mut offset = px(self.offset.into());
        if !self.rest.is_waiting() {
            offset += SLIDE_SPEED.negated_if(self.returning);
            if !offset.within(TRAVEL) {
                offset = if self.returning { px(0) } else { TRAVEL };
                (self.returning, self.rest) = (!self.returning, REST_TICKS);
            }
            self.offset = offset.raw() as i8;
        }
        offset
    }
}

/// Hurts the player, from where he was before this tick's fall.
pub fn prick(body: &Body, world: &mut World) {
    let is_spared = world.player.invulnerable != 0 && world.rules.touch.spikes_spare_the_flashing;
    let player = &mut world.player.body;
    if !is_spared && !world.power_ups.invincible && !player.has_reached(PlayerStage::Hurt) {
        player.shift(Vec2::new(Speed::ZERO, -player.speed.y));
        world.hurt_player(body.x);
    }
}

impl Behaviour for Spikes {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            (body.frame, body.subtype) = (body.subtype / 16, body.subtype % 16);
            body.dress_as_placed(LOOK.half_width(world.pick(&SIZES, body.frame).0));
            self.settle(body);
        }
        self.travel(body, world);
        let (half_width, half_height) = world.pick(&SIZES, body.frame);
        let contact = world.be_solid(body, Solid::new(half_width.into(), half_height));
        let is_on_points = match world.pick(Shape::ALL, body.frame) {
            Shape::ThreeSideways | Shape::OneSideways => {
                !body.status.ridden && contact == Contact::Side
            }
            _ => body.status.ridden || contact == Contact::TopOrBottom,
        };
        if is_on_points {
            prick(body, world);
        }
        world.draw_and_expire(body, self.home.x);
    }
}
