//! The floor of the boss's arena: ten blocks that he can pull up and break. The subtype is the column.

use super::ARENA;
use crate::objects::common::{break_in_four, fall_as_quarter};
use crate::prelude::*;
use crate::solids::Solid;

pub const WIDTH: i16 = 32;
const COLUMNS: u8 = 10;
const FLOOR_Y: Pixels = px(0x582);
const BELOW_SHIP: Pixels = px(44);
const SOLID: Solid = Solid::new(16, 16);
const LOOK: Look = Look::new("boss_block").art("level").layer(3).half_width(16);
const PIECES: [Vec2<Speed>; 4] = [
    Vec2::new(Speed::from_raw(-0x180), Speed::px(-2)),
    Vec2::new(Speed::from_raw(0x180), Speed::px(-2)),
    Vec2::new(Speed::px(-1), Speed::px(-1)),
    Vec2::new(Speed::px(1), Speed::px(-1)),
];

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Whole,
    Piece,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct BossBlock {
    /// Its own column while it lies in the floor, and then one of the two below.
    pub(super) fate: u8,
    pub(super) ship: Option<SlotId>,
}

impl BossBlock {
    pub(super) const LIFTED: u8 = 0xFF;
    pub(super) const CRUSHED: u8 = COLUMNS;

    fn lay_floor(body: &mut Body, world: &mut World) {
        for column in 0..COLUMNS {
            let block = world.objects.itself_or_spawn(
                column == 0,
                body,
                Self {
                    fate: column,
                    ship: None,
                },
            );
            let Some(block) = block else { return };
            block.next_stage();
            block.dress(LOOK);
            block.move_to(Vec2::new(
                ARENA.x + WIDTH / 2 + WIDTH * i16::from(column),
                FLOOR_Y,
            ));
            (block.height_radius, block.subtype) = (16, column);
        }
    }
}

impl Behaviour for BossBlock {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let ship = *world.body(self.ship.unwrap_or_default());
        match stage {
            Stage::Starting => return Self::lay_floor(body, world),
            Stage::Piece => return fall_as_quarter(body, world),
            Stage::Whole if self.fate == body.subtype => _ = world.be_solid(body, SOLID),
            Stage::Whole if self.fate == Self::LIFTED && ship.hits != 0 => {
                // A ship in a later slot has yet to move in this tick.
                let lead = if ship.slot > body.slot {
                    ship.speed.y.whole()
                } else {
                    px(0)
                };
                body.move_to(ship.position() + Vec2::new(px(0), BELOW_SHIP + lead));
            }
            Stage::Whole => break_in_four(body, world, *self, PIECES),
        }
        world.draw(body);
    }
}
