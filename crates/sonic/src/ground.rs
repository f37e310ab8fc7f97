//! Ground that is not from a game: a plain grid of blocks, with any number of shapes.

use alloc::vec::Vec;

use lockstep_mechanics::probe::{Shape, TILE_SIZE, Tile};

use crate::prelude::*;
use crate::terrain::{Path, Solidity};

/// A square of 16 pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// On the first path and on the second, its place in [`Ground::shapes`].
    pub shapes: [Option<u32>; 2],
    /// On each path, whether it can be jumped through.
    pub top_only: [bool; 2],
    /// A player whose centre ends a tick here is put on the first path (0) or the second (1).
    pub leads_to: Option<u8>,
}

/// What a [`Runner`](crate::Runner) runs on. Outside it there is nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ground {
    pub columns: usize,
    /// Row by row.
    pub blocks: Vec<Block>,
    pub shapes: Vec<Shape>,
}

impl Ground {
    pub fn new(columns: usize, blocks: Vec<Block>, shapes: Vec<Shape>) -> Self {
        Self {
            columns,
            blocks,
            shapes,
        }
    }

    pub fn size(&self) -> Vec2<Pixels> {
        let rows = self.blocks.len().checked_div(self.columns).unwrap_or(0);
        let [width, height] = [self.columns, rows].map(|blocks| {
            i16::try_from(blocks).map_or(i16::MAX, |it| it.saturating_mul(TILE_SIZE))
        });
        Vec2::new(px(width), px(height))
    }

    pub(crate) fn block_at(&self, point: Vec2<Pixels>) -> Option<Block> {
        let [column, row] =
            [point.x, point.y].map(|it| usize::try_from(it.raw().div_euclid(TILE_SIZE)).ok());
        let column = column.filter(|&it| it < self.columns)?;
        self.blocks.get(row? * self.columns + column).copied()
    }

    pub(crate) fn tile_at(
        &self,
        point: Vec2<Pixels>,
        path: Path,
        solidity: Solidity,
    ) -> Option<Tile<'_>> {
        let (block, path) = (self.block_at(point)?, usize::from(path == Path::Second));
        let shape =
            block.shapes[path].filter(|_| solidity == Solidity::Top || !block.top_only[path]);
        Some(Tile {
            shape: self.shapes.get(shape? as usize)?,
            flip_x: false,
            flip_y: false,
        })
    }
}
