//! The numbers that are written into a 68000 instruction.

use std::ops::Range;

const IMMEDIATE: u16 = 0x3C;

/// Some bits of one or two words.
#[derive(Clone, Copy)]
pub struct Constant {
    pub instruction: u32,
    /// Another value shows only when what it is compared with lies between the two.
    pub is_threshold: bool,
    /// Of the first word, from the instruction's start.
    offset: usize,
    lowest_bit: u32,
    bits: u32,
}

impl Constant {
    /// An immediate operand, a quick one, a bit's number or a shift's count.
    pub fn of(instruction: u32, rom: &[u8]) -> Option<Self> {
        let opcode = u16::from_be_bytes(*rom[instruction as usize..].first_chunk()?);
        let (line, mode) = (opcode >> 12, usize::from(opcode >> 6 & 7));
        let is_immediate = opcode & 0x3F == IMMEDIATE;
        let (offset, lowest_bit, bits) = match line {
            0 if opcode >> 8 == 8 => (2, 0, 3),
            0 if mode < 3 && !is_immediate => (2, 0, 8 << mode),
            1..=3 if is_immediate => (2, 0, [8, 32, 16][usize::from(line) - 1]),
            5 if mode % 4 != 3 => (0, 9, 3),
            7 => (0, 0, 8),
            8 | 0xC if is_immediate => (2, 0, [8, 16, 32, 16][mode % 4]),
            9 | 0xB | 0xD if is_immediate => (2, 0, [8, 16, 32, 16, 8, 16, 32, 32][mode]),
            0xE if mode % 4 != 3 && opcode & 0x20 == 0 => (0, 9, 3),
            _ => return None,
        };
        Some(Self {
            instruction,
            is_threshold: line == 0xB || opcode >> 8 == 0x0C,
            offset,
            lowest_bit,
            bits,
        })
    }

    pub fn bytes(self) -> Range<u32> {
        let start = self.instruction + self.offset as u32;
        start..start + self.bits.div_ceil(16) * 2
    }

    /// It wraps within its bits.
    pub fn add(self, step: i32, rom: &mut [u8]) {
        let bytes = &mut rom[self.bytes().start as usize..self.bytes().end as usize];
        let old = bytes.iter().fold(0, |all, &it| all << 8 | u32::from(it));
        let mask = u32::MAX >> (32 - self.bits) << self.lowest_bit;
        let new = old & !mask | old.wrapping_add_signed(step << self.lowest_bit) & mask;
        bytes.copy_from_slice(&new.to_be_bytes()[4 - bytes.len()..]);
    }
}
