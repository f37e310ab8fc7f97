//! Eggman, who flies to and fro with a wrecking ball. His face and his flame are parts of the same kind.

use super::WreckingBall;
use crate::objects::common::{
    EGGMAN, Mood, Ship, ShipBoss, ShipStage as Stage, Trim, assemble_as_found,
};
use crate::prelude::*;

/// The camera's corner during the fight.
pub const ARENA: Vec2<Pixels> = Vec2::new(px(0x2960), px(0x300));
/// From that corner.
const ENTRY_DEPTH: Pixels = px(56);
const MIDDLE: Pixels = px(160);
const CAPSULE_SCROLL: Pixels = px(352);

const DESCENT: Speed = Speed::px(1);
const APPROACH: Vec2<Speed> = Vec2::new(Speed::px(-1), Speed::from_raw(-0x40));
const LOWERING_TICKS: i16 = 120;
/// A pass and a turn take this long each. The first pass, from the middle, takes twice that.
const PASS_TICKS: i16 = 64;
const PASS_SPEED: Speed = Speed::px(1);
const FIRST_PASS_SPEED: Speed = Speed::from_raw(0x40); // 0.25 px/tick

const EXPLODING_TICKS: i16 = 180;
const FLASH_TICKS: u8 = 32;
const FLIGHT: Speed = Speed::px(4);

#[derive(Clone, Copy, PartialEq, PartialOrd, Fields)]
pub enum Phase {
    Descending,
    Approaching,
    Turning,
    Passing,
    Exploding,
    Recovering,
    Fleeing,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct GreenHillBoss {
    #[fields(flatten)]
    ship: Ship,
    ship_slot: Option<SlotId>,
}

impl GreenHillBoss {
    fn is_in_middle(&self) -> bool {
        self.ship.course.x.pixel == ARENA.x + MIDDLE
    }

    fn approach(&mut self, body: &mut Body, world: &mut World) {
        body.speed = APPROACH;
        self.ship.fly(body);
        if self.is_in_middle() {
            body.enter_phase(Phase::Turning);
            (self.ship.timer, body.speed) = (LOWERING_TICKS - 1, Vec2::default());
            if let Some(ball) = world
                .objects
                .spawn_after(body, WreckingBall::under(body.slot))
            {
                ball.move_to(self.ship.position());
            }
        }
    }

    fn turn(&mut self, body: &mut Body) {
        if self.ship.timer.runs_out() {
            body.enter_phase(Phase::Passing);
            let (ticks, speed) = if self.is_in_middle() {
                (2 * PASS_TICKS, FIRST_PASS_SPEED)
            } else {
                (PASS_TICKS, PASS_SPEED)
            };
            (self.ship.timer, body.speed.x) = (ticks - 1, speed);
        }
        body.speed.x = body.forwards(body.speed.x);
    }
}

impl ShipBoss for GreenHillBoss {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        self.ship_slot = Some(body.slot);
        assemble_as_found(body, world, *self, (EGGMAN.layer, None), |_| {});
        self.ship.launch(body);
    }

    fn steer(&mut self, body: &mut Body, world: &mut World) {
        let phase = world.phase_of(body);
        match phase {
            Phase::Descending => {
                body.speed.y = DESCENT;
                self.ship.fly(body);
                if self.ship.course.y.pixel == ARENA.y + ENTRY_DEPTH {
                    body.speed.y = Speed::ZERO;
                    body.enter_phase(Phase::Approaching);
                }
            }
            Phase::Approaching => self.approach(body, world),
            Phase::Turning => self.turn(body),
            Phase::Passing if self.ship.timer.runs_out() => {
                body.turn_round();
                body.enter_phase(Phase::Turning);
                (self.ship.timer, body.speed.x) = (PASS_TICKS - 1, Speed::ZERO);
            }
            Phase::Passing => self.ship.fly(body),
            Phase::Exploding => {
                if self.ship.has_exploded(body, world) {
                    body.enter_phase(Phase::Recovering);
                }
                return;
            }
            Phase::Recovering if self.ship.has_recovered(body) => body.enter_phase(Phase::Fleeing),
            Phase::Fleeing
                if self
                    .ship
                    .has_fled(body, world, FLIGHT, ARENA.x + CAPSULE_SCROLL) =>
            {
                return;
            }
            Phase::Recovering | Phase::Fleeing => {}
        }
        self.ship.hover(body);
        if phase < Phase::Exploding && self.ship.takes_last_hit(body, world, FLASH_TICKS) {
            body.enter_phase(Phase::Exploding);
            self.ship.timer = EXPLODING_TICKS - 1;
        }
    }

    fn ride_along(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let ship = *world.body(self.ship_slot.unwrap_or_default());
        let is_in_middle = world.objects.get(ship.slot).is_some_and(Self::is_in_middle);
        let mood = match Phase::from_ordinal(ship.phase) {
            Some(Phase::Fleeing) => Mood::Fleeing,
            Some(Phase::Recovering) | None => Mood::Beaten,
            Some(Phase::Turning) if is_in_middle && ship.is_touchable() => Mood::Gloating,
            Some(_) => Mood::Fighting,
        };
        Trim::of(ship, mood).show(stage, body, world);
    }
}
