//! Hill Top's rock and Chemical Plant's block. A player who lands on one curled up breaks it, and bounces.

use super::{Smashing, SmashingStage};
use crate::prelude::*;
use crate::solids::Solid;

const HALF_HEIGHT: i16 = 16;
const BOUNCE: Speed = Speed::px(-3);
const ROCK: Look = Look::new("breakable_rock").layer(4).half_width(24);
const BLOCK: Look = Look::new("metal_block").layer(4).half_width(16);

/// In 256ths of a pixel per tick.
#[rustfmt::skip]
const ROCK_PIECES: [(i16, i16); 6] = [
    (-0x200, -0x200), (0, -0x280), (0x200, -0x200), (-0x1C0, -0x1C0), (0, -0x200), (0x1C0, -0x1C0),
];
const BLOCK_PIECES: [(i16, i16); 4] = [
    (-0x100, -0x200),
    (0x100, -0x200),
    (-0xC0, -0x1C0),
    (0xC0, -0x1C0),
];

#[derive(Clone, Copy, Debug, Default, Fields)]
enum Pieces {
    #[default]
    None,
    Rock,
    Block,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct BreakableRock {
    #[fields(flatten)]
    smashing: Smashing,
    pieces: Pieces,
}

impl Behaviour for BreakableRock {
    type Stage = SmashingStage;

    fn tick(&mut self, stage: SmashingStage, body: &mut Body, world: &mut World) {
        if stage == SmashingStage::Starting {
            let (look, pieces) = match world.session.zone {
                Zone::ChemicalPlant => (BLOCK, Pieces::Block),
                _ => (ROCK, Pieces::Rock),
            };
            body.next_stage();
            body.dress(look);
            self.pieces = pieces;
        }
        if stage != SmashingStage::Debris {
            let solid = Solid::new(body.half_width.into(), HALF_HEIGHT);
            if self.smashing.is_struck(body, world, solid) {
                let speeds: &[_] = match self.pieces {
                    Pieces::Block => &BLOCK_PIECES,
                    _ => &ROCK_PIECES,
                };
                self.smashing
                    .smash::<Self>(body, world, Some(BOUNCE), speeds);
            }
        }
        Smashing::show(body, world);
    }
}
