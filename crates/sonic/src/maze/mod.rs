//! Sonic 1's special stage: a maze of blocks that turns about the player.
//!
//! The maze itself never moves. Only its picture turns, and with it the way that gravity pulls.

mod block;
mod effect;

pub use block::Block;
pub use effect::Effect;

use lockstep_mechanics::inspect::{Raw, Scalar, Unit};

use crate::prelude::*;
use effect::Effects;

const STAGES: u8 = 6;
pub const ALL_EMERALDS: u8 = STAGES;
/// In 65,536ths of a turn per tick: once round in 1,024 ticks.
pub const SLOW_SPIN: i16 = 0x40;
const BLOCK_SIZE: u16 = 24;
/// The blocks lie in the middle of an empty square, which is this many cells across.
const SPAN: u32 = 128;
const MARGIN: u32 = 32;
const SIZE: usize = 64;

/// A place for a block, counted row by row from the top left of the empty square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(u32);

impl Cell {
    pub fn at(point: Vec2<Pixels>) -> Self {
        let count = |pixels: Pixels| u32::from(pixels.raw() as u16 / BLOCK_SIZE);
        Self(count(point.y) * SPAN + count(point.x))
    }

    /// Itself, and the three to its right and below.
    pub fn square(self) -> [Self; 4] {
        [0, 1, SPAN, SPAN + 1].map(|further| Self(self.0 + further))
    }

    pub fn corner(self) -> Vec2<Pixels> {
        let pixels = |count: u32| px(((count % SPAN) as u16 * BLOCK_SIZE) as i16);
        Vec2::new(pixels(self.0), pixels(self.0 / SPAN))
    }

    fn row_and_column(self) -> [usize; 2] {
        [self.0 / SPAN, self.0 % SPAN].map(|count| count.wrapping_sub(MARGIN) as usize)
    }
}

impl Scalar for Cell {
    const UNIT: Unit = Unit::Unsigned;
    const BYTES: u8 = 4;

    fn to_raw(self) -> Raw {
        self.0.into()
    }

    fn from_raw(raw: Raw) -> Self {
        Self(raw as u32)
    }
}

#[derive(Clone, Debug, Fields)]
pub struct Maze {
    /// Which of the six stages comes next, from 0.
    next_stage: u8,
    /// The colour of each emerald won, which is also the number of its stage.
    pub emeralds: [u8; STAGES as usize],
    /// Holding A as the stage begins turns debug mode on.
    pub debug_allowed: bool,
    /// In 65,536ths of a turn.
    pub angle: u16,
    pub spin: i16,
    blocks: [[Block; SIZE]; SIZE],
    effects: Effects,
}

impl Default for Maze {
    fn default() -> Self {
        Self {
            next_stage: 0,
            emeralds: Default::default(),
            debug_allowed: false,
            angle: 0,
            spin: 0,
            blocks: [[Block::EMPTY; SIZE]; SIZE],
            effects: Effects::default(),
        }
    }
}

impl Maze {
    /// The stages come in turn, but for those whose emerald is won. With all six won, none is skipped.
    pub fn choose_stage(&mut self, emeralds: u8) {
        let won = match emeralds {
            ALL_EMERALDS.. => &[],
            _ => &self.emeralds[..emeralds.into()],
        };
        loop {
            let stage = self.next_stage;
            self.next_stage = stage.wrapping_add(1);
            if self.next_stage >= STAGES {
                self.next_stage = 0;
            }
            if !won.contains(&stage) {
                return;
            }
        }
    }

    pub fn turn(&mut self) {
        self.angle = self.angle.wrapping_add_signed(self.spin);
    }

    /// How far it has turned, in the 64 steps in which it is drawn.
    pub fn tilt(&self) -> Angle {
        Angle::from_raw((self.angle >> 8) as u8 & !3)
    }

    pub fn is_slow(&self) -> bool {
        self.spin & SLOW_SPIN != 0
    }

    fn block_mut(&mut self, cell: Cell) -> Option<&mut Block> {
        let [row, column] = cell.row_and_column();
        self.blocks.get_mut(row)?.get_mut(column)
    }

    pub fn set(&mut self, cell: Cell, block: Block) {
        if let Some(place) = self.block_mut(cell) {
            *place = block;
        }
    }

    pub fn replace_all(&mut self, old: Block, new: Block) {
        let blocks = self.blocks.as_flattened_mut().iter_mut();
        blocks.filter(|it| **it == old).for_each(|it| *it = new);
    }
}

impl World {
    pub(crate) fn block_in(&mut self, cell: Cell) -> Block {
        if cell.0 >= SPAN * SPAN {
            self.not_modelled("a fall out of a special stage");
        }
        self.maze.block_mut(cell).map_or(Block::EMPTY, |it| *it)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stage_whose_emerald_is_won_is_skipped_until_all_are() {
        let after = |emeralds| {
            let mut maze = Maze {
                next_stage: 5,
                emeralds: [5, 0, 1, 2, 3, 4],
                ..Maze::default()
            };
            maze.choose_stage(emeralds);
            maze.next_stage
        };
        assert_eq!([0, 1, 2, 5, 6].map(after), [0, 1, 2, 5, 0]);
    }
}
