//! Eggman, who does not fight but flees up a shaft, and waits when the player falls behind.

use crate::objects::common::{
    Blast, EggmanPose as Pose, Mood, Ship, ShipBoss, ShipStage as Stage, Trim, assemble,
};
use crate::prelude::*;

/// The top of the shaft, and places from there.
pub const SUMMIT: Vec2<Pixels> = Vec2::new(px(0x1DE0), px(0xC0));
const ENTRY: Vec2<Pixels> = Vec2::new(px(48), px(0x500));
const STARTLED_AT: Pixels = px(-64);
const FIRST_TURN: Vec2<Pixels> = Vec2::new(px(104), px(0x440));
const SHAFT_FOOT: Vec2<Pixels> = Vec2::new(px(144), px(0x400));
const SHAFT_TOP: Pixels = px(64);
const LOOKOUT: Vec2<Pixels> = Vec2::new(px(364), px(0));
const PLAYER_ARRIVES: Vec2<Pixels> = Vec2::new(px(232), px(48));
const CAPSULE_SCROLL: Pixels = px(592);

const FIRST_LEG: Vec2<Speed> = Vec2::new(Speed::from_raw(0x60), Speed::from_raw(-0x180));
const SECOND_LEG: Vec2<Speed> = Vec2::new(Speed::from_raw(0x140), Speed::px(-2));
const CLIMB: Speed = Speed::from_raw(-0x180); // -1.5 px/tick
const LAST_LEG: Vec2<Speed> = Vec2::new(Speed::from_raw(0x140), Speed::from_raw(-0x80));
/// With the player this far below, he climbs at half speed, at a quarter, and not at all.
const SLOWS_AT: [Pixels; 3] = [px(72), px(112), px(152)];
const WEAVE_STEP: Angle = Angle::from_raw(2);
const TAUNT_TICKS: i16 = 50;
const FLASH_TICKS: u8 = 32;
const FLIGHT: Vec2<Speed> = Vec2::new(Speed::px(4), Speed::from_raw(-0x40));
const LAYER: u8 = 4;

#[derive(Clone, Copy, PartialEq, Fields)]
enum Phase {
    Lurking,
    FirstLeg,
    SecondLeg,
    Climbing,
    LastLeg,
    Waiting,
    Taunting,
    Fleeing,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct LabyrinthBoss {
    #[fields(flatten)]
    ship: Ship,
    ship_slot: Option<SlotId>,
    /// He then burns, and goes twice as fast.
    is_beaten: bool,
}

impl LabyrinthBoss {
    /// Stops along each axis on its own, and tells when both are there.
    fn arrives(&mut self, body: &mut Body, place: Vec2<Pixels>) -> bool {
        let (course, place) = (&mut self.ship.course, SUMMIT + place);
        let (is_across, is_up) = (
            !course.x.pixel.unsigned_lt(place.x),
            course.y.pixel <= place.y,
        );
        if is_across {
            (course.x.pixel, body.speed.x) = (place.x, Speed::ZERO);
        }
        if is_up {
            (course.y.pixel, body.speed.y) = (place.y, Speed::ZERO);
        }
        is_across && is_up
    }

    fn weave_upwards(&mut self, body: &mut Body, world: &World) {
        self.ship.bob += WEAVE_STEP;
        body.status.flip_x = self.ship.bob.cos() >= 0;
        let below = world.player.body.y - body.y;
        let speed = match SLOWS_AT
            .iter()
            .filter(|&&depth| !world.player.body.y.unsigned_lt(body.y) && !below.unsigned_lt(depth))
            .count()
        {
            3 => Speed::ZERO,
            halvings => body.speed.y >> halvings as u32,
        };
        self.ship.course.y += speed * (1 + i16::from(self.is_beaten));
        body.move_to(self.ship.position() + Vec2::new(px(self.ship.bob.sin() >> 4), px(0)));
    }

    /// Tells whether he goes on to his next phase.
    fn moves_on(&mut self, phase: Phase, body: &mut Body, world: &mut World) -> bool {
        let player = world.player.body.position() - SUMMIT;
        match phase {
            Phase::Lurking if player.x >= STARTLED_AT => body.speed = FIRST_LEG,
            Phase::FirstLeg if self.arrives(body, FIRST_TURN) => body.speed = SECOND_LEG,
            Phase::SecondLeg if self.arrives(body, SHAFT_FOOT) => {
                (body.speed.y, self.ship.bob) = (CLIMB, Angle::ZERO)
            }
            Phase::Climbing if self.ship.position().y <= SUMMIT.y + SHAFT_TOP => {
                let haste = 1 + i16::from(self.is_beaten);
                (self.ship.course.y.pixel, body.speed) = (
                    SUMMIT.y + SHAFT_TOP,
                    Vec2::new(LAST_LEG.x * haste, LAST_LEG.y * haste),
                );
            }
            Phase::LastLeg if self.arrives(body, LOOKOUT) => body.status.flip_x = false,
            Phase::Waiting
                if self.is_beaten
                    || player.x >= PLAYER_ARRIVES.x && player.y <= PLAYER_ARRIVES.y =>
            {
                if !self.is_beaten {
                    self.ship.timer = TAUNT_TICKS;
                }
                world.camera.boss_lock &= !world.rules.revised.labyrinth_boss;
                body.status.flip_x = true;
            }
            Phase::Taunting if self.is_beaten || self.ship.timer.reaches_zero() => {
                (self.ship.timer, self.is_beaten, body.speed) = (0, false, FLIGHT)
            }
            _ => return false,
        }
        true
    }
}

impl ShipBoss for LabyrinthBoss {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        self.ship_slot = Some(body.slot);
        body.move_to(SUMMIT + ENTRY);
        assemble(body, world, *self, LAYER, None);
        self.ship.launch(body);
    }

    fn steer(&mut self, body: &mut Body, world: &mut World) {
        let phase = world.phase_of(body);
        let moves_on = self.moves_on(phase, body, world);
        body.phase += u8::from(moves_on);
        match phase {
            Phase::Climbing if !moves_on => self.weave_upwards(body, world),
            Phase::Fleeing
                if self
                    .ship
                    .has_fled(body, world, FLIGHT.x, SUMMIT.x + CAPSULE_SCROLL) =>
            {
                return;
            }
            Phase::Fleeing => body.move_to(self.ship.position()),
            _ => {
                self.ship.fly(body);
                body.move_to(self.ship.position());
            }
        }
        // Original bug: he stops burning as he flees, and so pays his points a second time.
        if self.is_beaten {
            Blast::scatter(world, body.position());
        } else {
            self.is_beaten = self.ship.takes_last_hit(body, world, FLASH_TICKS);
        }
    }

    fn ride_along(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let ship = *world.body(self.ship_slot.unwrap_or_default());
        if world.objects.get::<Self>(ship.slot).is_none() {
            return world.delete(body);
        }
        let (mood, flame) = if ship.phase == Phase::Fleeing.ordinal() {
            (Mood::Fleeing, Pose::EscapeFlame)
        } else {
            (Mood::Fighting, Pose::Blank)
        };
        let trim = Trim {
            flame,
            ..Trim::of(ship, mood)
        };
        trim.show(stage, body, world);
    }
}
