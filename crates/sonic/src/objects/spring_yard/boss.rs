//! Eggman, who flies to and fro, dives with a spike when he is over the player, and pulls up the floor.

use super::BossBlock;
use super::boss_block::WIDTH;
use crate::objects::common::sortie::{Phase, RIGHT_TURN, Sortie};
use crate::objects::common::{
    EggmanPose as Pose, Mood, Recovery, Ship, ShipBoss, ShipStage as Stage, assemble, show_weapon,
};
use crate::prelude::*;

/// The camera's corner during the fight.
pub const ARENA: Vec2<Pixels> = Vec2::new(px(0x2C00), px(0x4CC));
/// From that corner.
const ENTRY: Vec2<Pixels> = Vec2::new(px(0x1B0), px(14));
const FLOOR_DEPTH: Pixels = px(138);
const SORTIE: Sortie = Sortie {
    arena_left: ARENA.x,
    entered: RIGHT_TURN,
    capsule_scroll: px(320),
    patrol_speed: Speed::from_raw(0x140), // 1.25 px/tick
    exploding_ticks: 181,
    recovery: Recovery {
        sinking: 1,
        rising: 32,
        flees_after: 42,
    },
};

const DIVE_SPEED: Speed = Speed::from_raw(0x180); // 1.5 px/tick
/// He tugs at a block for this long, and shakes for the last part of that.
const TUG_TICKS: i16 = 50;
const SHAKE_TICKS: i16 = 30;
const SHAKE: Pixels = px(2);
/// Without a block he rises half as fast, and not so high.
const RISE_SPEED: Speed = Speed::px(-8);
const RISE_DRAG: Speed = Speed::from_raw(0xC); // 0.046875 px/tick²
const SLOWEST_RISE: Speed = Speed::from_raw(-0x40); // -0.25 px/tick
const OVERSHOOT: Pixels = px(24);
const CRUSH_TICKS: i16 = 45;
const EMPTY_TICKS: i16 = 8;
const STOW_TICKS: i16 = 30;

/// In quarters of a pixel.
const SPIKE_OUT: i16 = 148;
const SPIKE_EXTENDS: i16 = 7;
const SPIKE_RETRACTS: i16 = 5;
const SPIKE_HITBOX: Hitbox = Hitbox::radii(4, 16);
const SPIKE_FRAME: u8 = 5;

const LAYER: u8 = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Fields)]
enum Attack {
    #[default]
    Diving,
    Tugging,
    Rising,
    Crushing,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct SpringYardBoss {
    /// The lower byte of the timer also keeps him from diving twice in a pass. The spike's is its length.
    #[fields(flatten)]
    ship: Ship,
    attack: Attack,
    has_block: bool,
    column: u8,
    unused: u8,
    /// For a part, the ship. For the ship, the block that he goes for.
    link: Option<SlotId>,
}

impl SpringYardBoss {
    fn fly(&mut self, body: &mut Body) {
        self.ship.fly(body);
        body.move_to(self.ship.position());
    }

    fn patrol(&mut self, has_turned: bool, body: &mut Body, world: &World) {
        if has_turned {
            self.ship.timer &= !0xFF;
        }
        let x = self.ship.position().x - ARENA.x;
        let is_over_middle = (x.raw() - WIDTH / 2).rem_euclid(WIDTH) >= WIDTH - 2;
        let players_column = (world.player.body.x - ARENA.x).raw().div_euclid(WIDTH) as u8;
        if is_over_middle && self.ship.timer as u8 == 0 && players_column == self.column {
            self.ship.course.x.pixel = ARENA.x + WIDTH / 2 + WIDTH * i16::from(self.column);
            self.link = SlotId::searched().find(|&slot| {
                world.objects.get::<BossBlock>(slot).is_some()
                    && world.body(slot).subtype == self.column
            });
            body.enter_phase(Phase::Attacking);
            (self.attack, self.has_block, body.speed.x) = (Attack::Diving, false, Speed::ZERO);
        }
    }

    /// Original bug: he can go for a piece of a broken block, which is gone when he gets there.
    fn tell_block(&self, world: &mut World, set: impl FnOnce(&mut BossBlock)) {
        if let Some(slot) = self.link {
            world.objects.tell(slot, set);
        }
    }

    fn shake(&self, body: &mut Body, by: Pixels, pace: i16) {
        body.move_to(self.ship.position());
        body.y += by.negated_if(self.ship.timer & pace != 0);
    }

    fn attack(&mut self, body: &mut Body, world: &mut World) {
        let (has_block, y) = (self.link.is_some(), self.ship.position().y - ARENA.y);
        match self.attack {
            Attack::Diving if y < FLOOR_DEPTH => body.speed.y = DIVE_SPEED,
            Attack::Diving => {
                self.tell_block(world, |block| {
                    (block.fate, block.ship) = (BossBlock::LIFTED, Some(body.slot))
                });
                (self.ship.course.y.pixel, body.speed.y) = (ARENA.y + FLOOR_DEPTH, Speed::ZERO);
                (self.has_block, self.ship.timer, self.attack) = (
                    has_block,
                    if has_block { TUG_TICKS } else { 0 },
                    Attack::Tugging,
                );
            }
            Attack::Tugging => {
                if self.ship.timer.runs_out() {
                    (self.attack, body.speed.y) =
                        (Attack::Rising, RISE_SPEED >> u32::from(!has_block));
                }
                return self.shake(
                    body,
                    if (0..=SHAKE_TICKS).contains(&self.ship.timer) {
                        SHAKE
                    } else {
                        px(0)
                    },
                    2,
                );
            }
            Attack::Rising if y <= ENTRY.y - OVERSHOOT * has_block.into() => {
                (self.attack, body.speed.y) = (Attack::Crushing, Speed::ZERO);
                self.ship.timer = if has_block { CRUSH_TICKS } else { EMPTY_TICKS };
            }
            Attack::Rising if body.speed.y < SLOWEST_RISE => body.speed.y += RISE_DRAG,
            Attack::Rising => {}
            Attack::Crushing => return self.crush(body, world),
        }
        self.fly(body);
    }

    fn crush(&mut self, body: &mut Body, world: &mut World) {
        if self.ship.timer.reaches_zero() {
            self.tell_block(world, |block| block.fate = BossBlock::CRUSHED);
            self.link = None;
        } else if self.ship.timer == -STOW_TICKS {
            (self.has_block, self.ship.timer) = (false, self.ship.timer | 0xFF);
            return body.enter_phase(Phase::Patrolling);
        }
        let has_block = i16::from(self.link.is_some());
        self.ship.course.y.pixel +=
            (ARENA.y + ENTRY.y - self.ship.position().y).raw().signum() * (1 + has_block);
        self.shake(body, SHAKE * has_block, 1);
    }

    fn work_spike(&mut self, body: &mut Body, ship: &Body, attack: Option<Attack>, boss: Self) {
        let length = &mut self.ship.timer;
        match attack {
            Some(Attack::Diving) if *length < SPIKE_OUT => *length += SPIKE_EXTENDS,
            Some(Attack::Crushing) if boss.ship.timer >= 0 => {}
            Some(Attack::Crushing) | None if *length > 0 => *length -= SPIKE_RETRACTS,
            _ => {}
        }
        show_weapon(body, SPIKE_FRAME);
        (body.half_width, body.height_radius) = (8, 12);
        body.harm_if(ship.is_touchable() && !boss.has_block, SPIKE_HITBOX);
    }
}

impl ShipBoss for SpringYardBoss {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        (self.link, self.column, self.unused) = (Some(body.slot), u8::MAX, u8::MAX);
        body.move_to(ARENA + ENTRY);
        assemble(body, world, *self, LAYER, Some(LAYER));
        self.ship.launch(body);
    }

    fn steer(&mut self, body: &mut Body, world: &mut World) {
        let (phase, faced_right) = (world.phase_of(body), body.status.flip_x);
        if !SORTIE.steers(&mut self.ship, phase, body, world) {
            return;
        }
        match phase {
            Phase::Patrolling => self.patrol(body.status.flip_x != faced_right, body, world),
            Phase::Attacking => self.attack(body, world),
            _ => {}
        }
        if matches!(phase, Phase::Entering | Phase::Patrolling | Phase::Fleeing) {
            body.speed.y = Speed::from_raw(self.ship.next_bob() >> 2);
            self.fly(body);
        }
        self.column = ((body.x - ARENA.x).raw() as u16 / WIDTH as u16) as u8;
        SORTIE.take_hits(&mut self.ship, phase, body, world);
    }

    fn ride_along(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let ship = *world.body(self.link.unwrap_or_default());
        let (boss, phase) = (
            world.objects.get::<Self>(ship.slot).copied(),
            Phase::from_ordinal(ship.phase),
        );
        let attack = boss
            .filter(|_| phase == Some(Phase::Attacking))
            .map(|it| it.attack);
        let mood = match phase {
            Some(Phase::Fleeing) => Mood::Fleeing,
            Some(Phase::Exploding | Phase::Recovering) => Mood::Beaten,
            _ => Mood::Fighting,
        };
        match stage {
            Stage::Face if boss.is_none() => world.delete(body),
            Stage::Face => {
                let pose = match Ship::face(&ship, mood, world) {
                    Pose::Face if attack == Some(Attack::Tugging) => Pose::Panicking,
                    pose => pose,
                };
                Ship::ride(body, world, (&ship, Mood::Fighting), Some(pose));
            }
            Stage::Flame => Ship::ride(body, world, (&ship, mood), Some(Ship::flame(&ship, mood))),
            _ => {
                self.work_spike(body, &ship, attack, boss.unwrap_or_default());
                let lowered = Body {
                    y: ship.y + (self.ship.timer >> 2),
                    ..ship
                };
                Ship::ride(body, world, (&lowered, mood), None);
            }
        }
    }
}
