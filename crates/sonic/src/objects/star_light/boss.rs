//! Eggman, who flies to and fro over three seesaws, and drops a mine on each that has neither one nor a rider.

use super::{BossMine, SpikedSeesaw};
use crate::objects::common::balance::ARM;
use crate::objects::common::sortie::{Phase, Sortie};
use crate::objects::common::{
    EggmanPose as Pose, Mood, Recovery, Ship, ShipBoss, ShipStage as Stage, Trim, assemble,
};
use crate::prelude::*;

/// The camera's corner during the fight.
pub const ARENA: Vec2<Pixels> = Vec2::new(px(0x2000), px(0x210));
/// From that corner.
const ENTRY: Vec2<Pixels> = Vec2::new(px(392), px(24));
const SORTIE: Sortie = Sortie {
    arena_left: ARENA.x,
    entered: px(288),
    capsule_scroll: px(352),
    patrol_speed: Speed::px(2),
    exploding_ticks: 121,
    recovery: Recovery {
        sinking: 24,
        rising: 32,
        flees_after: 42,
    },
};

const DROP_TICKS: i16 = 40;
const CHUTE_DEPTH: Pixels = px(32);
const CHUTE_FRAME: u8 = 3;

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct StarLightBoss {
    #[fields(flatten)]
    ship: Ship,
    ship_slot: Option<SlotId>,
    /// The subtype says which he is over, counted from the last.
    seesaws: [Option<SlotId>; 3],
}

impl StarLightBoss {
    fn patrol(&mut self, body: &mut Body, world: &World) {
        let is_over_far_end = |seesaw: &Body| {
            !seesaw.status.ridden && seesaw.x + ARM.negated_if(body.speed.x.is_negative()) == body.x
        };
        let found = self
            .seesaws
            .iter()
            .position(|slot| slot.is_some_and(|slot| is_over_far_end(world.body(slot))));
        body.subtype = found.map_or(u8::MAX, |place| (self.seesaws.len() - 1 - place) as u8);
        if found.is_some() {
            body.enter_phase(Phase::Attacking);
            self.ship.timer = DROP_TICKS;
        }
    }

    /// Tells whether he did.
    fn drops_mine(&self, body: &Body, world: &mut World) -> bool {
        let seesaw = self
            .seesaws
            .iter()
            .rev()
            .nth(body.subtype.into())
            .copied()
            .flatten();
        let has_mine = SlotId::searched()
            .any(|slot| world.objects.last_known::<BossMine>(slot).balance.seesaw == seesaw);
        let Some(seesaw) = seesaw.filter(|_| !has_mine).map(|slot| *world.body(slot)) else {
            return false;
        };
        let mine = world
            .objects
            .spawn_after(&seesaw, BossMine::over(seesaw.slot));
        mine.map(|mine| {
            (mine.x, mine.y, mine.status) = (body.x, body.y + CHUTE_DEPTH, seesaw.status)
        })
        .is_some()
    }

    fn cruise(&mut self, body: &mut Body) {
        self.ship.fly(body);
        self.ship.hover(body);
    }
}

impl ShipBoss for StarLightBoss {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        self.ship_slot = Some(body.slot);
        body.move_to(ARENA + ENTRY);
        assemble(body, world, *self, 4, Some(3));
        self.ship.launch(body);
        let mut empty = SlotId::searched().filter(|&slot| {
            world.objects.get::<SpikedSeesaw>(slot).is_some() && world.body(slot).subtype != 0
        });
        self.seesaws = core::array::from_fn(|_| empty.next());
        // Original bug: he searches only half of the table, and never bombs a seesaw that he missed.
        if empty.next().is_some() {
            world.not_modelled("a boss that finds more than three seesaws");
        }
    }

    fn steer(&mut self, body: &mut Body, world: &mut World) {
        let phase = world.phase_of(body);
        if !SORTIE.steers(&mut self.ship, phase, body, world) {
            return;
        }
        match phase {
            Phase::Entering | Phase::Fleeing => self.cruise(body),
            Phase::Patrolling => {
                self.patrol(body, world);
                self.cruise(body);
            }
            Phase::Attacking
                if self.ship.timer == DROP_TICKS && !self.drops_mine(body, world)
                    || self.ship.timer.reaches_zero() =>
            {
                body.enter_phase(Phase::Patrolling);
                self.cruise(body);
            }
            Phase::Attacking | Phase::Exploding | Phase::Recovering => {}
        }
        SORTIE.take_hits(&mut self.ship, phase, body, world);
    }

    fn ride_along(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let ship = *world.body(self.ship_slot.unwrap_or_default());
        let phase = Phase::from_ordinal(ship.phase).unwrap_or(Phase::Recovering);
        let (mood, flame) = match phase {
            Phase::Entering | Phase::Patrolling => (Mood::Fighting, Pose::Flame),
            Phase::Attacking => (Mood::Fighting, Pose::Blank),
            Phase::Exploding | Phase::Recovering => (Mood::Beaten, Pose::Blank),
            Phase::Fleeing => (Mood::Fleeing, Pose::EscapeFlame),
        };
        let trim = Trim {
            ship,
            mood,
            flame,
            weapon_frame: CHUTE_FRAME,
        };
        trim.show(stage, body, world);
    }
}
