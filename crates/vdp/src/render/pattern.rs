//! Rows of cells, and the line of one layer that they are drawn into.
//!
//! A layer's pixel is a byte: priority in bit 6, palette in bits 4 and 5, and colour below, where
//! 0 is transparent. The eight of a cell's row travel together in a `u64`, leftmost lowest.

use super::MOST_COLUMNS;

pub(super) const PRIORITY: u8 = 0x40;
/// Room on each side of a line for cells and sprites that are partly outside it.
pub(super) const MARGIN: usize = 32;
pub(super) const MIRRORED: u16 = 0x0800;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// An entry of a name table, or a sprite's third word.
#[derive(Clone, Copy, Default)]
pub(super) struct Name(pub u16);

impl Name {
    pub fn cell(self) -> usize {
        usize::from(self.0 & 0x7FF)
    }

    pub fn mirrored(self) -> bool {
        self.0 & MIRRORED != 0
    }

    pub fn upside_down(self) -> bool {
        self.0 & 0x1000 != 0
    }

    /// Priority and palette, as a layer's pixel has them.
    pub fn attributes(self) -> u8 {
        (self.0 >> 9 & 0x70) as u8
    }

    /// The pixels of the pattern row with this number, counted through all of video RAM.
    #[inline(always)]
    pub fn pixels(self, vram: &[u8; 0x10000], pattern_row: usize) -> u64 {
        let packed = u64::from(u32::from_le_bytes(vram.as_chunks().0[pattern_row & 0x3FFF]));
        let halves = (packed | packed << 16) & 0x0000_FFFF_0000_FFFF;
        let pairs = (halves | halves << 8) & 0x00FF_00FF_00FF_00FF;
        let colours = (pairs >> 4 | pairs << 8) & (EACH_BYTE * 0x0F);
        let colours = if self.mirrored() {
            colours.swap_bytes()
        } else {
            colours
        };
        colours | (EACH_BYTE * u64::from(self.attributes()))
    }
}

#[derive(Clone)]
pub(super) struct Layer([u8; MOST_COLUMNS + 2 * MARGIN]);

impl Default for Layer {
    fn default() -> Self {
        Self([0; MOST_COLUMNS + 2 * MARGIN])
    }
}

impl Layer {
    pub fn visible(&self) -> &[u8; MOST_COLUMNS] {
        self.0[MARGIN..]
            .first_chunk()
            .expect("a line and its margins")
    }

    #[inline(always)]
    fn cell_at(&mut self, at: usize) -> &mut [u8; 8] {
        self.0[at..]
            .first_chunk_mut()
            .expect("a cell within the margins")
    }

    /// `at` counts from the start of the left margin.
    pub fn pixels_from(&mut self, at: usize) -> &mut [u8] {
        &mut self.0[at..]
    }

    /// Fills only the pixels that are still transparent.
    #[inline(always)]
    pub fn put_behind(&mut self, at: usize, pixels: u64) {
        let front = u64::from_le_bytes(*self.cell_at(at));
        let low_nibbles = EACH_BYTE * 0x0F;
        let opaque = ((((front & low_nibbles) + low_nibbles) >> 4) & EACH_BYTE) * 0xFF;
        *self.cell_at(at) = (front & opaque | pixels & !opaque).to_le_bytes();
    }
}
