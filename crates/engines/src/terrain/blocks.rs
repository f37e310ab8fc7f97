//! Cuts a mask into blocks, each with the height map, width map and angle that the games use.

use std::array::from_fn;
use std::collections::HashMap;

use lockstep_mechanics::Angle;
use lockstep_mechanics::probe::Shape;
use lockstep_sonic::{Block, Ground};

use super::mask::{Ink, Mask, ON_PATH, TO_PATH, TOP_ON_PATH};
use super::{BLOCK, Terrain, slope};

pub fn cut(mut mask: Mask) -> Terrain {
    let [columns, rows] = [mask.width, mask.height].map(|it| it.div_ceil(BLOCK));
    let (mut blocks, mut shapes) = (Vec::new(), Vec::new());
    let mut numbers = HashMap::new();
    let mut altered = Vec::new();
    for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let corner = [column, row].map(|it| (it * BLOCK) as i32);
        let pixels: [[Ink; BLOCK]; BLOCK] =
            from_fn(|y| from_fn(|x| mask.at(corner[0] + x as i32, corner[1] + y as i32)));
        let inks = pixels.as_flattened().iter().fold(0, |all, ink| all | ink);
        let mut block = Block::default();
        for path in 0..2 {
            if inks & TO_PATH[path] != 0 {
                block.leads_to = Some(path as u8);
            }
            let solid = ON_PATH[path] | TOP_ON_PATH[path];
            if inks & solid == 0 {
                continue;
            }
            let upright: [Line; BLOCK] = from_fn(|x| Line::new(|y| pixels[y][x] & solid != 0));
            if !upright.iter().all(|line| line.fits()) && altered.last() != Some(&corner) {
                altered.push(corner);
            }
            let heights = upright.map(Line::depth);
            let widths = from_fn(|y| Line::new(|x| pixels[y][x] & solid != 0).depth());
            let angle = match mask.angles.get(&[column, row, path]) {
                Some(&given) => given,
                None if heights == [BLOCK as i8; BLOCK] => slope::UNSLOPED,
                None => slope::of_block(&mask, corner, path),
            };
            let number = numbers.entry((heights, widths, angle)).or_insert_with(|| {
                shapes.push(Shape {
                    heights,
                    widths,
                    angle: Angle::from_raw(angle),
                });
                shapes.len() as u32 - 1
            });
            block.shapes[path] = Some(*number);
            block.top_only[path] = inks & ON_PATH[path] == 0;
        }
        blocks.push(block);
    }
    if let Some([x, y]) = altered.first() {
        mask.notes.push(format!(
            "{} of the blocks, the first at {x},{y}, cannot be height maps as they are: a column of \
             a block is one run of pixels from its top or its bottom. --save-terrain FILE.png shows \
             what was made of them",
            altered.len()
        ));
    }
    Terrain {
        ground: Ground::new(columns, blocks, shapes),
        mark: mask.mark,
        notes: mask.notes,
    }
}

/// A column or row of a block. The lowest bit is its top or left pixel.
#[derive(Clone, Copy)]
struct Line(u16);

impl Line {
    fn new(is_solid: impl Fn(usize) -> bool) -> Self {
        Self((0..BLOCK).fold(0, |bits, place| bits | u16::from(is_solid(place)) << place))
    }

    /// Solid pixels from the bottom or right; from the other end if negative. A run that touches
    /// neither end keeps its top, which is what a player lands on.
    fn depth(self) -> i8 {
        match (self.0.leading_ones(), self.0.trailing_ones()) {
            (0, 0) => BLOCK as i8 - self.0.trailing_zeros() as i8,
            (0, hanging) => -(hanging as i8),
            (standing, _) => standing as i8,
        }
    }

    fn fits(self) -> bool {
        self.0.count_ones() == self.0.leading_ones().max(self.0.trailing_ones())
    }
}
