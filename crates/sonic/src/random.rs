//! The random number generator.

use crate::prelude::*;

const FIRST_SEED: u32 = 0x2A6D_365A;
const MULTIPLIER: u32 = 41;

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Random {
    pub seed: u32,
    #[fields(skip)]
    pub seeds_by_low_half: bool,
}

impl Random {
    /// Some objects take the number before as a second one.
    pub fn next_and_previous(&mut self) -> (u16, u16) {
        let seed = if self.seed == 0 || self.seeds_by_low_half && self.seed as u16 == 0 {
            FIRST_SEED
        } else {
            self.seed
        };
        (self.next(), (seed >> 16) as u16)
    }

    pub fn next(&mut self) -> u16 {
        if self.seeds_by_low_half && self.seed as u16 == 0 {
            self.seed = FIRST_SEED + 1;
        }
        let product = if self.seed == 0 {
            FIRST_SEED
        } else {
            self.seed
        }
        .wrapping_mul(MULTIPLIER);
        let (high, low) = ((product >> 16) as u16, product as u16);
        let number = high.wrapping_add(low);
        self.seed = u32::from(number) << 16 | u32::from(low);
        number
    }
}
