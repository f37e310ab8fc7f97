//! Which sprites cross each row. The links seldom change within a picture, so they are followed once.

use super::sprites::ORIGIN;
use super::{MOST_ROWS, doubling};
use crate::Vdp;

const MOST_LINKED: usize = 80;
/// The scan looks one line past the picture.
const ROWS: usize = MOST_ROWS + 2;

#[derive(Clone, Copy, Default)]
pub(super) struct Linked {
    pub index: u8,
    pub cells: u8,
    pub height: u8,
    /// As a row of the picture.
    pub top: i16,
}

#[derive(Clone)]
pub(super) struct Crossings {
    /// What the rest was worked out from: the cached table, the width and the doubling.
    table: [[u8; 8]; MOST_LINKED],
    mode: (u16, usize),
    /// In the order of their links.
    linked: [Linked; MOST_LINKED],
    /// A bit for each of those.
    rows: [u128; ROWS],
}

impl Default for Crossings {
    fn default() -> Self {
        Self {
            table: [[0; 8]; MOST_LINKED],
            mode: (0, 0),
            linked: [Linked::default(); MOST_LINKED],
            rows: [0; ROWS],
        }
    }
}

impl Crossings {
    /// Brings them up to date.
    #[inline]
    pub fn of(&mut self, vdp: &Vdp) -> &Self {
        let table = &vdp.memory.sprite_cache.as_chunks().0[..MOST_LINKED];
        let mode = (vdp.registers.width(), doubling(vdp));
        if mode != self.mode || table.as_flattened() != self.table.as_flattened() {
            self.table.copy_from_slice(table);
            self.mode = mode;
            self.follow_links(vdp);
        }
        self
    }

    fn follow_links(&mut self, vdp: &Vdp) {
        let (_, doubling) = self.mode;
        self.rows.fill(0);
        for (place, (linked, index)) in self.linked.iter_mut().zip(vdp.sprite_links()).enumerate() {
            let [top_high, top_low, size, ..] = self.table[index];
            let y = i16::from_be_bytes([top_high, top_low]) & ((0x200 << doubling) - 1);
            *linked = Linked {
                index: index as u8,
                cells: (size >> 2 & 3) + 1,
                height: ((size & 3) + 1) << (3 + doubling),
                top: y - (ORIGIN << doubling) as i16,
            };
            let [top, bottom] = [linked.top, linked.top + i16::from(linked.height)]
                .map(|row| (row.max(0) as usize).min(ROWS));
            (self.rows[top..bottom].iter_mut()).for_each(|row| *row |= 1 << place);
        }
    }

    /// Those among the first `scanned` that cross the row, in order.
    #[inline]
    pub fn on(&self, row: usize, scanned: usize) -> impl Iterator<Item = Linked> {
        let mut left = self.rows.get(row).unwrap_or(&0) & ((1 << scanned) - 1);
        std::iter::from_fn(move || {
            let linked = self.linked.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*linked)
        })
    }
}
