//! What rides on the ship: Eggman, his jet's flame and the pump.

use super::{
    BossWreckage, ChemicalPlantBoss, FLASH_TICKS, MACHINERY, POD, POD_ANIMATIONS, Stage, add_part,
    body_of, show, signal,
};
use crate::player::PlayerStage;
use crate::prelude::*;

const EGGMAN: Look = POD.art("pod_eggman");
const FLAME: Look = Look::new("pod_jet").layer(3).half_width(32);
/// Each lasts two ticks, and the middle one is a gap.
const FLAME_FRAMES: [Option<u8>; 3] = [Some(0), None, Some(1)];
const SMOKE: Sprites = Sprites::named("pod_smoke");
const SMOKE_DELAY: i8 = 5;
const SMOKE_OFFSET: Vec2<Pixels> = Vec2::new(px(-40), px(4));
const PHASES: u8 = 128;
const PUMP: Look = MACHINERY.layer(2);
/// The pump breaks into three pieces. The first blows up after this long.
const PUMP_FRAMES: [u8; 3] = [0x22, 0x23, 0x24];
const PUMP_FUSE: i8 = 120;

#[derive(Clone, Copy, Fields)]
enum Face {
    None,
    Calm,
    Hit,
    Laughing,
    Defeated,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct BossFitting {
    ship: Option<SlotId>,
    flicker: u8,
}

impl BossFitting {
    fn add<'a>(
        ship: &Body,
        world: &'a mut World,
        stage: Stage,
        look: Look,
    ) -> Option<&'a mut Body> {
        let fitting = Self {
            ship: Some(ship.slot),
            flicker: 0,
        };
        add_part(world, ship, fitting, stage, look)
    }

    pub(super) fn add_eggman(ship: &Body, world: &mut World) -> Option<SlotId> {
        let eggman = Self::add(ship, world, Stage::Eggman, EGGMAN)?;
        eggman.play(Face::Calm);
        eggman.render = ship.render;
        Some(eggman.slot)
    }

    pub(super) fn add_flame_and_pump(ship: &mut Body, world: &mut World) {
        if let Some(flame) = Self::add(ship, world, Stage::Flame, FLAME) {
            // Original bug: this was meant for the flame's own timer.
            (flame.render, ship.animation.timer) = (ship.render, 1);
        }
        Self::add(ship, world, Stage::Pump, PUMP);
    }

    pub(super) fn show_defeat(eggman: Option<SlotId>, world: &mut World) {
        eggman
            .into_iter()
            .for_each(|slot| world.body_mut(slot).play(Face::Defeated));
    }

    fn react(&self, body: &mut Body, world: &mut World) {
        let boss = world
            .objects
            .last_known::<ChemicalPlantBoss>(self.ship.unwrap_or_default());
        let is_hurt = |player| world.body(player).is_in(PlayerStage::Hurt);
        if is_hurt(SlotId::PLAYER) || is_hurt(SlotId::SIDEKICK) {
            body.play(Face::Laughing);
        } else if boss.ship.flash == FLASH_TICKS - 1 {
            body.play(Face::Hit);
        }
        world.animate(body, POD_ANIMATIONS);
        world.draw(body);
    }

    fn flicker(&mut self, body: &mut Body, world: &mut World) {
        if body.animation.timer.runs_out() {
            body.animation.timer = 1;
            self.flicker = self.flicker.wrapping_add(1) % FLAME_FRAMES.len() as u8;
            let frame = FLAME_FRAMES[usize::from(self.flicker)];
            body.frame = frame.unwrap_or(0);
            if frame.is_none() {
                return;
            }
        }
        world.draw(body);
    }

    /// Original bug: it moves on a phase and not a stage, so the smoke is never drawn.
    fn turn_to_smoke(body: &mut Body, ship: &Body) {
        body.phase = (body.phase + 1) % PHASES;
        (body.sprites, body.frame, body.animation.timer) = (SMOKE, 0, SMOKE_DELAY);
        body.move_to(ship.position() + SMOKE_OFFSET);
    }

    fn break_pump(&self, body: &mut Body, ship: &Body, world: &mut World) {
        body.move_to(ship.position());
        body.frame = PUMP_FRAMES[0];
        BossWreckage::break_off(body, world, self.ship, 0, Some(PUMP_FUSE));
        for &frame in &PUMP_FRAMES[1..] {
            let Some(piece) = BossWreckage::throw(world, body, frame) else {
                return world.delete(body);
            };
            piece.status = body.status;
        }
    }
}

impl Behaviour for BossFitting {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let ship = body_of(self.ship, world);
        match stage {
            Stage::Pump if body.status.defeated => self.break_pump(body, &ship, world),
            Stage::Flame if body.status.defeated => {
                if signal(self.ship, world, |it| it.fleeing) {
                    Self::turn_to_smoke(body, &ship);
                }
            }
            _ => {
                body.follow(&ship);
                (body.x_sub, body.y_sub) = (ship.x_sub, ship.y_sub);
                match stage {
                    Stage::Eggman => self.react(body, world),
                    Stage::Flame => self.flicker(body, world),
                    _ => show(body, world),
                }
            }
        }
    }
}
