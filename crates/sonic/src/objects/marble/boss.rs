//! Eggman, who swoops from side to side over a pool of lava and drops fire on each bank.

use super::{BossFire, Fireball};
use crate::events::BossFight;
use crate::objects::common::{EGGMAN, Mood, Ship, ShipBoss, ShipStage as Stage, Trim, assemble};
use crate::prelude::*;

/// The camera's corner during the fight.
pub const ARENA: Vec2<Pixels> = Vec2::new(px(0x1800), px(0x210));
/// From that corner.
const LEFT_BANK: Pixels = px(48);
const RIGHT_BANK: Pixels = px(272);
const CRUISE_DEPTH: Pixels = px(28);
const SINK_DEPTH: Pixels = px(96);
pub const LAVA_DEPTH: Pixels = px(216);
const POOL_LEFT: Pixels = px(120);
const POOL_WIDTH: u16 = 80;
const CAPSULE_SCROLL: Pixels = px(352);

const ENTRY_SPEED: Speed = Speed::px(-1);
const LEVELLING_SPEED: Speed = Speed::from_raw(0x40); // 0.25 px/tick
const SWOOP: Vec2<Speed> = Vec2::new(Speed::px(2), Speed::px(1));
const SWOOP_LIFT: Speed = Speed::from_raw(-4); // -0.015625 px/tick²
const CLIMB_SPEED: Speed = Speed::from_raw(0x180); // 1.5 px/tick
const DROP_TICKS: i16 = 80;
const NOZZLE_DEPTH: Pixels = px(24);
/// A fireball leaps from the pool after this many ticks, and up to 31 more.
const FIREBALL_TICKS: u8 = 64;

const FLASH_TICKS: u8 = 40;
/// A hit stops a swoop until the flashing is down to this.
const STUNNED_UNTIL: u8 = 24;
const EXPLODING_TICKS: i16 = 181;
const FLIGHT: Speed = Speed::px(5);

const LAYER: u8 = 4;
const NOZZLE_FRAME: u8 = 4;
/// The subtype counts swoops and drops by turns, in these steps, up to two of each.
const DROPPING: u8 = 2;
const ROUND: u8 = 8;

#[derive(Clone, Copy, PartialEq, PartialOrd, Fields)]
enum Phase {
    Entering,
    Fighting,
    Exploding,
    Recovering,
    Fleeing,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct MarbleBoss {
    #[fields(flatten)]
    ship: Ship,
    fireball_timer: u8,
    ship_slot: Option<SlotId>,
}

impl MarbleBoss {
    fn enter(&mut self, body: &mut Body, world: &mut World) {
        body.speed = Vec2::new(ENTRY_SPEED, Speed::from_raw(self.ship.next_bob() >> 2));
        self.ship.fly(body);
        if self.ship.position().x == ARENA.x + RIGHT_BANK {
            body.enter_phase(Phase::Fighting);
            (body.subtype, body.speed) = (0, Vec2::default());
        }
        self.fireball_timer = world.random.next() as u8;
    }

    fn is_above_cruise(&self) -> bool {
        self.ship.position().y.unsigned_lt(ARENA.y + CRUISE_DEPTH)
    }

    fn swoop(&mut self, body: &mut Body, world: &mut World) {
        if body.speed.x.is_zero() {
            if self.ship.position().y != ARENA.y + CRUISE_DEPTH {
                body.speed.y = LEVELLING_SPEED.negated_if(!self.is_above_cruise());
                return self.ship.fly(body);
            }
            body.speed = Vec2::new(body.forwards(SWOOP.x), SWOOP.y);
        }
        if self.ship.flash < STUNNED_UNTIL {
            self.ship.fly(body);
            body.speed.y += SWOOP_LIFT;
        }
        self.stir_lava(world);
        let bank = ARENA.x
            + if body.status.flip_x {
                RIGHT_BANK
            } else {
                LEFT_BANK
            };
        if !(self.ship.position().x - bank)
            .negated_if(!body.status.flip_x)
            .is_negative()
        {
            self.ship.course.x.pixel = bank;
            body.speed = Vec2::new(Speed::ZERO, CLIMB_SPEED.negated_if(!self.is_above_cruise()));
            body.subtype = body.subtype.wrapping_add(DROPPING) % ROUND;
        }
    }

    fn stir_lava(&mut self, world: &mut World) {
        if self.fireball_timer.is_waiting() {
            return;
        }
        if let Some(ball) = world.objects.spawn(Fireball::of_boss()) {
            let across = px((world.random.next() % POOL_WIDTH) as i16);
            ball.move_to(ARENA + Vec2::new(POOL_LEFT + across, LAVA_DEPTH));
            ball.subtype = 0;
        }
        self.fireball_timer = FIREBALL_TICKS + (world.random.next() % 32) as u8;
    }

    fn drop_fire(&mut self, body: &mut Body, world: &mut World) {
        self.ship.fly(body);
        if self.ship.position().y > ARENA.y + CRUISE_DEPTH {
            return;
        }
        if !body.speed.y.is_zero() {
            (body.speed.y, self.ship.timer) = (Speed::ZERO, DROP_TICKS);
            body.turn_round();
            BossFire::drop(world, self.ship.position() + Vec2::new(px(0), NOZZLE_DEPTH));
        }
        if self.ship.timer.reaches_zero() {
            body.subtype = body.subtype.wrapping_add(DROPPING) % ROUND;
        }
    }
}

impl ShipBoss for MarbleBoss {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        (self.ship_slot, self.fireball_timer) = (Some(body.slot), u8::MAX);
        assemble(body, world, *self, LAYER, Some(EGGMAN.layer));
        self.ship.launch(body);
    }

    fn steer(&mut self, body: &mut Body, world: &mut World) {
        let phase = world.phase_of(body);
        match phase {
            Phase::Entering => self.enter(body, world),
            Phase::Fighting if body.subtype & DROPPING == 0 => self.swoop(body, world),
            Phase::Fighting => self.drop_fire(body, world),
            Phase::Exploding => {
                let is_first_win = world.events.boss == BossFight::NotWon;
                if self.ship.has_exploded(body, world) {
                    body.enter_phase(Phase::Recovering);
                    if is_first_win {
                        body.speed.y = Speed::ZERO;
                    }
                }
                return;
            }
            Phase::Recovering => {
                if !self.ship.position().y.unsigned_lt(ARENA.y + SINK_DEPTH) {
                    self.ship.timer = self.ship.timer.max(-1);
                }
                if self.ship.has_recovered(body) {
                    body.enter_phase(Phase::Fleeing);
                }
            }
            Phase::Fleeing
                if self
                    .ship
                    .has_fled(body, world, FLIGHT, ARENA.x + CAPSULE_SCROLL) =>
            {
                return;
            }
            Phase::Fleeing => {}
        }
        body.move_to(self.ship.position());
        if phase < Phase::Exploding && self.ship.takes_last_hit(body, world, FLASH_TICKS) {
            body.enter_phase(Phase::Exploding);
            (self.ship.timer, body.speed.x) = (EXPLODING_TICKS - 1, Speed::ZERO);
        }
    }

    fn ride_along(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let ship = *world.body(self.ship_slot.unwrap_or_default());
        let mood = match Phase::from_ordinal(ship.phase) {
            Some(Phase::Fleeing) => Mood::Fleeing,
            Some(Phase::Fighting) if ship.subtype & DROPPING != 0 && ship.speed.y.is_zero() => {
                Mood::Gloating
            }
            Some(Phase::Entering | Phase::Fighting) => Mood::Fighting,
            _ => Mood::Beaten,
        };
        let trim = Trim {
            weapon_frame: NOZZLE_FRAME,
            ..Trim::of(ship, mood)
        };
        trim.show(stage, body, world);
    }
}
