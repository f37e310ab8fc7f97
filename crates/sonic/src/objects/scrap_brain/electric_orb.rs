//! A terminal that throws sparks to both sides, once in 16 ticks for each unit of its subtype.

use crate::prelude::*;

const UNIT_TICKS: u16 = 16;
const DISCHARGE_ANIMATION: u8 = 1;
const SPARKS_FRAME: u8 = 4;
const HITBOX: Hitbox = Hitbox::radii(72, 8);
const LOOK: Look = Look::new("electric_orb").half_width(40);
const ANIMATIONS: Animations = Animations::named("electric_orb");

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Charged,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct ElectricOrb {
    /// It discharges in each tick that has none of these bits.
    cycle: u16,
}

impl Behaviour for ElectricOrb {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress_as_placed(LOOK);
            self.cycle = (u16::from(body.subtype) * UNIT_TICKS).wrapping_sub(1);
        }
        if world.session.ticks & self.cycle == 0 {
            body.animation.current = DISCHARGE_ANIMATION;
        }
        world.animate(body, ANIMATIONS);
        body.harm_if(body.frame == SPARKS_FRAME, HITBOX);
        world.draw_or_put_away(body);
    }
}
