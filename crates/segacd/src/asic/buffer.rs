use super::{StampMap, Trace};
use crate::word_ram::{Bytes, Priority, SIZE};

const DOTS_PER_WORD: u32 = 4;

/// Where an operation draws: columns of 8 by 8 cells, ready to be copied to the VDP.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImageBuffer {
    /// Where the first cell is in Word RAM.
    pub address: u32,
    /// The cells in each column.
    pub cells_high: u32,
    /// Where in the first cell the image starts, 0 to 7.
    pub left: u32,
    pub top: u32,
    /// The image's size in dots.
    pub width: u32,
    pub height: u32,
}

impl ImageBuffer {
    /// The colour, 0 to 15, of one of the image's dots.
    pub fn dot(&self, word_ram: &Bytes, x: u32, row: u32) -> u8 {
        let column = self.left + x;
        let at = self.word_address(column / DOTS_PER_WORD, row);
        let word = u16::from_be_bytes([word_ram[at], word_ram[at + 1]]);
        (word >> (12 - column % DOTS_PER_WORD * 4) & 0xF) as u8
    }

    pub(super) fn words_per_row(&self) -> u32 {
        (self.left % DOTS_PER_WORD + self.width).div_ceil(DOTS_PER_WORD)
    }

    /// Rows past the foot of a column run on into the next column.
    #[inline]
    fn word_address(&self, word: u32, row: u32) -> usize {
        let line = word / 2 * self.cells_high * 8 + self.top + row;
        (self.address + line * 4 + word % 2 * 2) as usize & (SIZE - 2)
    }

    /// The chip gathers a word's dots and then rewrites that word, which shows when the buffer
    /// overlaps what is sampled.
    pub(super) fn draw_row(
        &self,
        word_ram: &mut Bytes,
        row: u32,
        map: &StampMap,
        trace: Trace,
        priority: Priority,
    ) {
        let sampler = map.sampler();
        let mut points = trace.points();

        let (mut column, end) = (self.left, self.left + self.width);
        while column < end {
            let room = DOTS_PER_WORD - column % DOTS_PER_WORD;
            let count = room.min(end - column);
            let (new, covered) = if count == DOTS_PER_WORD {
                (sampler.gather(word_ram, &mut points, DOTS_PER_WORD), 0xFFFF)
            } else {
                let shift = (room - count) * 4;
                let covered = (1 << (count * 4)) - 1;
                (
                    sampler.gather(word_ram, &mut points, count) << shift,
                    covered << shift,
                )
            };

            let at = self.word_address(column / DOTS_PER_WORD, row);
            let old = u32::from(u16::from_be_bytes([word_ram[at], word_ram[at + 1]]));
            let replaced = covered
                & match priority {
                    Priority::Off => 0xFFFF,
                    Priority::Underwrite => !coloured_dots(old),
                    Priority::Overwrite => coloured_dots(new),
                    Priority::Prohibited => 0,
                };
            let word = (old & !replaced | new & replaced) as u16;
            word_ram[at..at + 2].copy_from_slice(&word.to_be_bytes());
            column += count;
        }
    }
}

/// A mask of the word's dots that are not 0.
#[inline]
fn coloured_dots(word: u32) -> u32 {
    let pairs = word | word >> 2;
    ((pairs | pairs >> 1) & 0x1111) * 0xF
}
