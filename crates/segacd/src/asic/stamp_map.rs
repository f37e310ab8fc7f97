use crate::word_ram::{Bytes, SIZE};

/// The picture that an operation samples: a square grid of stamps, each flipped and turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StampMap {
    /// Where the grid is in Word RAM. The stamps themselves count from 0.
    pub address: u32,
    /// Stamps of 32 dots, not 16.
    pub large_stamps: bool,
    /// A map of 4,096 dots, not 256.
    pub large_map: bool,
    /// Whether the map repeats past its edges, where it is otherwise blank.
    pub repeats: bool,
}

/// For each of the eight orientations and each dot of a stamp as the map shows it, which of the
/// stored stamp's dots that is.
type Orientations = [u16; 8 * 32 * 32];

static SMALL_STAMP: Orientations = orientations(16);
static LARGE_STAMP: Orientations = orientations(32);

const fn orientations(side: usize) -> Orientations {
    let mut table = [0; 8 * 32 * 32];
    let last = side - 1;
    let mut index = 0;
    while index < table.len() {
        let (orientation, mut y, mut x) = (index >> 10, index >> 5 & last, index & last);
        if orientation & 4 != 0 {
            x = last - x;
        }
        let mut quarter_turns = orientation & 3;
        while quarter_turns > 0 {
            (x, y) = (last - y, x);
            quarter_turns -= 1;
        }
        // Like a sprite, a stamp is stored in columns that are 8 dots wide.
        table[index] = (x / 8 * 8 * side + y * 8 + x % 8) as u16;
        index += 1;
    }
    table
}

impl StampMap {
    pub(super) fn from_registers(stamp_size: u16, address: u16) -> Self {
        let mut map = Self {
            address: 0,
            repeats: stamp_size & 1 != 0,
            large_stamps: stamp_size & 2 != 0,
            large_map: stamp_size & 4 != 0,
        };
        // The grid lies at a multiple of its own size.
        let grid_bytes = (map.side() / map.stamp_side()).pow(2) * 2;
        map.address = (u32::from(address) * 4) & !(grid_bytes - 1);
        map
    }

    /// The map's width and height in dots.
    #[inline]
    pub fn side(&self) -> u32 {
        if self.large_map { 4096 } else { 256 }
    }

    /// A stamp's width and height in dots.
    #[inline]
    pub fn stamp_side(&self) -> u32 {
        if self.large_stamps { 32 } else { 16 }
    }

    /// The colour, 0 to 15, at a point that may lie past the map's edges.
    pub fn dot(&self, word_ram: &Bytes, x: u32, y: u32) -> u8 {
        self.sampler().dot(word_ram, x, y)
    }

    pub(super) fn sampler(&self) -> Sampler {
        let inside = self.side() - 1;
        Sampler {
            address: self.address,
            inside,
            blank: if self.repeats { 0 } else { !inside },
            stamp_shift: self.stamp_side().ilog2(),
            grid_shift: (self.side() / self.stamp_side()).ilog2(),
            // Numbers count in small stamps, and a large one cannot start between two others.
            number_mask: if self.large_stamps { 0x7FC } else { 0x7FF },
            orientations: if self.large_stamps {
                &LARGE_STAMP
            } else {
                &SMALL_STAMP
            },
        }
    }
}

/// A map's settings as masks and shifts, so that a dot costs no test of the mode.
pub(super) struct Sampler {
    address: u32,
    inside: u32,
    blank: u32,
    stamp_shift: u32,
    grid_shift: u32,
    number_mask: u32,
    orientations: &'static Orientations,
}

impl Sampler {
    /// The dots at the next `count` points, a nibble each.
    #[inline(always)]
    pub(super) fn gather(
        &self,
        word_ram: &Bytes,
        points: &mut impl Iterator<Item = (u32, u32)>,
        count: u32,
    ) -> u32 {
        let mut word = 0;
        for _ in 0..count {
            let (x, y) = points.next().unwrap_or_default();
            word = word << 4 | u32::from(self.dot(word_ram, x, y));
        }
        word
    }

    #[inline(always)]
    fn dot(&self, word_ram: &Bytes, x: u32, y: u32) -> u8 {
        if (x | y) & self.blank != 0 {
            return 0;
        }
        let column = (x & self.inside) >> self.stamp_shift;
        let row = (y & self.inside) >> self.stamp_shift;
        let at = (self.address | (row << self.grid_shift | column) << 1) as usize & (SIZE - 2);
        let entry = u32::from(u16::from_be_bytes([word_ram[at], word_ram[at + 1]]));
        let number = entry & self.number_mask;
        if number == 0 {
            // Stamp 0 is blank whatever is stored there.
            return 0;
        }
        let in_stamp = self.orientations[(entry >> 13 << 10 | (y & 31) << 5 | x & 31) as usize];
        let dot = (number << 8 | u32::from(in_stamp)) as usize;
        word_ram[dot / 2 % SIZE] >> ((!dot & 1) * 4) & 0xF
    }
}
