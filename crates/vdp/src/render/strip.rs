//! A run of cells side by side. Each stage treats all of them alike, so that it vectorises.

use fearless_simd::{Level, dispatch};

use super::pattern::{MIRRORED, Name};

/// A line, and the pair that hangs over its edge, rounded up to whole vectors.
const MOST_CELLS: usize = 48;

pub(super) struct Strip {
    /// As they lie in video RAM.
    names: [[u8; 4]; MOST_CELLS / 2],
    /// For each cell, the row of the plane that it shows.
    rows: [[u16; 2]; MOST_CELLS / 2],
    pairs: usize,
}

impl Strip {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            names: [[0; 4]; MOST_CELLS / 2],
            rows: [[0; 2]; MOST_CELLS / 2],
            pairs: 0,
        }
    }

    /// Adds the pair of cells whose names are at this address.
    #[inline(always)]
    pub fn push(&mut self, vram: &[u8; 0x10000], names: usize, row: usize) {
        self.names[self.pairs] = vram.as_chunks().0[names / 4 % 0x4000];
        self.rows[self.pairs] = [row as u16; 2];
        self.pairs += 1;
    }

    /// A cell is `1 << cell_shift` rows high.
    pub fn draw(&self, vram: &[u8; 0x10000], cell_shift: usize, pixels: &mut [u8]) {
        dispatch!(Level::new(), _ => self.unpack(vram, cell_shift, pixels));
    }

    #[inline(always)]
    fn unpack(&self, vram: &[u8; 0x10000], cell_shift: usize, pixels: &mut [u8]) {
        let names = self.names.as_flattened().as_chunks().0;
        let rows = self.rows.as_flattened();
        let names: [u16; MOST_CELLS] = each(|cell| u16::from_be_bytes(names[cell]));
        let pattern_rows: [u16; MOST_CELLS] = each(|cell| {
            let name = Name(names[cell]);
            let row = rows[cell] ^ u16::from(name.upside_down()).wrapping_neg();
            ((name.cell() as u16) << cell_shift | row & ((1 << cell_shift) - 1)) & 0x3FFF
        });
        let stored: [u32; MOST_CELLS] = each(|cell| {
            u32::from_le_bytes(vram.as_chunks().0[usize::from(pattern_rows[cell]) & 0x3FFF])
        });
        let colours: [[u8; 4]; MOST_CELLS] = each(|cell| {
            let is_mirrored = u32::from(names[cell] & MIRRORED != 0).wrapping_neg();
            (stored[cell] ^ (stored[cell] ^ mirror(stored[cell])) & is_mirrored).to_le_bytes()
        });
        let attributes: [[u8; 4]; MOST_CELLS] = each(|cell| {
            let twice = u32::from(Name(names[cell]).attributes()) * 0x0101;
            (twice | twice << 16).to_le_bytes()
        });
        let (colours, attributes) = (colours.as_flattened(), attributes.as_flattened());
        let all: [[u8; 2]; 4 * MOST_CELLS] =
            each(|at| [colours[at] >> 4, colours[at] & 0x0F].map(|colour| colour | attributes[at]));
        let length = 16 * self.pairs;
        pixels[..length].copy_from_slice(&all.as_flattened()[..length]);
    }
}

#[inline(always)]
fn each<T: Copy + Default, const N: usize>(make: impl Fn(usize) -> T) -> [T; N] {
    let mut all = [T::default(); N];
    for (index, one) in all.iter_mut().enumerate() {
        *one = make(index);
    }
    all
}

/// Reverses the order of eight nibbles.
#[inline(always)]
fn mirror(row: u32) -> u32 {
    let row = row.swap_bytes();
    row >> 4 & 0x0F0F_0F0F | (row & 0x0F0F_0F0F) << 4
}
