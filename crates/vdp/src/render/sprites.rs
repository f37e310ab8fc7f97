//! Sprites: found a line ahead, then drawn within the chip's limits.

use super::crossings::Crossings;
use super::pattern::{Layer, MARGIN, Name};
use super::{FIRST_PIXEL, doubling, is_showing, row};
use crate::Vdp;

/// Sprite coordinates count from this far above and left of the picture.
pub(super) const ORIGIN: usize = 128;
const MOST_ON_A_LINE: usize = 20;

/// The part of a sprite that is on one line.
#[derive(Clone, Copy, Default)]
struct Slice {
    x: usize,
    name: Name,
    cells: usize,
    height: usize,
    /// From the sprite's top.
    row: usize,
}

#[derive(Clone, Default)]
pub(super) struct Sprites {
    slices: [Slice; MOST_ON_A_LINE],
    count: usize,
    crossings: Box<Crossings>,
    /// The last line used up all its cells.
    overflowed: bool,
}

impl Sprites {
    /// Follows the links, and keeps the first 20 (or 16) sprites that cross `line`.
    /// The scan shares the horizontal blank, and `cycles_lost` of that passed with the display off.
    pub fn scan(&mut self, vdp: &Vdp, line: u16, cycles_lost: u64) {
        self.count = 0;
        self.overflowed &= line != 0;
        if !is_showing(vdp) {
            return;
        }
        let width = usize::from(vdp.registers.width());
        let (most_linked, most_kept) = (width / 4, width / 16);
        let scanned = most_linked - most_linked * cycles_lost as usize / FIRST_PIXEL as usize;
        let (crossings, row) = (self.crossings.of(vdp), row(vdp, line));
        for (slice, sprite) in (self.slices[..most_kept].iter_mut()).zip(crossings.on(row, scanned))
        {
            let entry = vdp.registers.sprite_table() + u16::from(sprite.index) * 8;
            *slice = Slice {
                x: usize::from(vdp.memory.vram_word(entry + 6) & 0x1FF),
                name: Name(vdp.memory.vram_word(entry + 4)),
                cells: sprite.cells.into(),
                height: sprite.height.into(),
                row: row.wrapping_add_signed(-isize::from(sprite.top)),
            };
            self.count += 1;
        }
    }

    /// A line has as many sprite cells as it is wide, and those off screen or masked count too.
    pub fn draw(&mut self, vdp: &Vdp, layer: &mut Layer) {
        *layer = Layer::default();
        let width = usize::from(vdp.registers.width());
        let mut cells_left = width / 8;
        // A sprite at x = 0 hides all after it, unless it comes first on a line that follows a calm one.
        let (mut may_mask, mut masked) = (self.overflowed, false);
        for slice in &self.slices[..self.count] {
            masked |= may_mask && slice.x == 0;
            may_mask |= slice.x != 0;
            let cells = slice.cells.min(cells_left);
            cells_left -= cells;
            if !masked && (ORIGIN - MARGIN..ORIGIN + width).contains(&slice.x) {
                slice.draw(vdp, cells, layer);
            }
        }
        self.overflowed = cells_left == 0;
    }
}

impl Slice {
    fn draw(&self, vdp: &Vdp, cells: usize, layer: &mut Layer) {
        let name = self.name;
        let row = if name.upside_down() {
            self.height - 1 - self.row
        } else {
            self.row
        };
        let first_row = (name.cell() << (3 + doubling(vdp))) + row;
        for place in 0..cells {
            // Cells run down each column in turn, so a column's rows lie end to end.
            let column = if name.mirrored() {
                self.cells - 1 - place
            } else {
                place
            };
            let pixels = name.pixels(&vdp.memory.vram, first_row + column * self.height);
            layer.put_behind(self.x + MARGIN - ORIGIN + 8 * place, pixels);
        }
    }
}
