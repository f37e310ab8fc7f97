//! Putting one of Eggman's ships together, from parts of the same kind.

use super::{EGGMAN, EggmanPose, Mood, Ship};
use crate::objects::IsKind;
use crate::prelude::*;

const WEAPONS: Look = Look::new("boss_items").art("marble_boss_nozzle");

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum ShipStage {
    Starting,
    Ship,
    Face,
    Flame,
    Weapon,
}

/// A boss who is a ship and its parts. Only how he flies and how they show that are his own.
pub trait ShipBoss: Fields + Copy + Default {
    fn set_up(&mut self, body: &mut Body, world: &mut World);
    fn steer(&mut self, body: &mut Body, world: &mut World);
    /// The turn of his face, his flame or his weapon.
    fn ride_along(&mut self, part: ShipStage, body: &mut Body, world: &mut World);
}

impl<B: ShipBoss> Behaviour for B {
    type Stage = ShipStage;

    fn tick(&mut self, stage: ShipStage, body: &mut Body, world: &mut World) {
        match stage {
            ShipStage::Starting => self.set_up(body, world),
            ShipStage::Ship => {}
            part => return self.ride_along(part, body, world),
        }
        self.steer(body, world);
        Ship::show(body, world);
    }
}

/// What a ship's parts show in this tick.
pub struct Trim {
    pub ship: Body,
    pub mood: Mood,
    pub flame: EggmanPose,
    pub weapon_frame: u8,
}

impl Trim {
    /// With a flame for as long as it moves.
    pub fn of(ship: Body, mood: Mood) -> Self {
        Self {
            ship,
            mood,
            flame: Ship::flame(&ship, mood),
            weapon_frame: 0,
        }
    }

    pub fn show(&self, part: ShipStage, body: &mut Body, world: &mut World) {
        let pose = match part {
            ShipStage::Face => Some(Ship::face(&self.ship, self.mood, world)),
            ShipStage::Flame => Some(self.flame),
            _ => {
                show_weapon(body, self.weapon_frame);
                None
            }
        };
        Ship::ride(body, world, (&self.ship, self.mood), pose);
    }
}

/// Makes `body` the ship, facing left, and gives it a face, a flame and perhaps a weapon in its own layer.
pub fn assemble(
    body: &mut Body,
    world: &mut World,
    blueprint: impl IsKind + Copy,
    layer: u8,
    weapon_layer: Option<u8>,
) {
    body.status.flip_x = false;
    let layers = (layer, weapon_layer);
    assemble_as_found(body, world, blueprint, layers, |part| part.phase = 0);
}

/// The same, but each part keeps what else was in its slot, unless `finish` sees to it.
pub fn assemble_as_found(
    body: &mut Body,
    world: &mut World,
    blueprint: impl IsKind + Copy,
    (layer, weapon_layer): (u8, Option<u8>),
    finish: fn(&mut Body),
) {
    let position = body.position();
    let fit = |part: &mut Body, (stage, pose, layer): (ShipStage, EggmanPose, u8)| {
        part.enter(stage);
        part.move_to(position);
        part.dress(EGGMAN.layer(layer));
        part.play(pose);
        finish(part);
    };
    fit(body, (ShipStage::Ship, EggmanPose::Ship, layer));
    let weapon = weapon_layer.map(|layer| (ShipStage::Weapon, EggmanPose::Ship, layer));
    for design in [
        (ShipStage::Face, EggmanPose::Face, layer),
        (ShipStage::Flame, EggmanPose::Blank, layer),
    ]
    .into_iter()
    .chain(weapon)
    {
        if let Some(part) = world.objects.spawn_after(body, blueprint) {
            fit(part, design);
        }
    }
}

pub fn show_weapon(body: &mut Body, frame: u8) {
    (body.sprites, body.art, body.frame) = (WEAPONS.sprites, WEAPONS.art, frame);
}
