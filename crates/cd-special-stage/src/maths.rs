//! The stage's arithmetic. A full turn is 512 steps, and a sine is in 256ths.

use crate::prelude::*;

pub const FULL_TURN: u16 = 512;
pub const QUARTER_TURN: u16 = FULL_TURN / 4;

/// The table was made for a half turn of 255 steps, rounded down, and then given a peak of 1.
const QUARTER_WAVE: [i16; QUARTER_TURN as usize] = {
    const ONE: i128 = 1 << 40;
    const PI: i128 = 3_454_217_652_358;
    let mut wave = [256; _];
    let mut step = 0;
    while step < wave.len() - 1 {
        let angle = PI * step as i128 / 255;
        let (mut sum, mut term, mut power) = (0, angle, 1);
        while term != 0 {
            sum += term;
            term = -(term * angle / ONE * angle / ONE) / ((power + 1) * (power + 2));
            power += 2;
        }
        wave[step] = (sum * 256 / ONE) as i16;
        step += 1;
    }
    wave
};

pub fn sine(angle: u16) -> i16 {
    let (quarter, step) = (angle % FULL_TURN / QUARTER_TURN, angle % QUARTER_TURN);
    let step = if quarter % 2 == 0 {
        step
    } else {
        QUARTER_TURN - 1 - step
    };
    let size = QUARTER_WAVE[usize::from(step)];
    if quarter < 2 { size } else { -size }
}

pub fn cosine(angle: u16) -> i16 {
    sine(angle.wrapping_add(QUARTER_TURN))
}

pub fn product(a: i16, b: i16) -> i32 {
    i32::from(a) * i32::from(b)
}

/// Rounded towards zero. One that does not fit gives the dividend's lower half.
pub fn quotient(dividend: i32, divisor: i16) -> i16 {
    let exact = dividend.checked_div(divisor.into());
    exact
        .and_then(|it| it.try_into().ok())
        .unwrap_or(dividend as i16)
}

/// The longer side, stretched by a factor that goes by the slope in 64ths.
pub fn distance(a: Vec2<Pixels>, b: Vec2<Pixels>) -> u32 {
    let [across, along] = [a.x - b.x, a.y - b.y].map(|it| u32::from(it.raw().unsigned_abs()));
    let (short, long) = (across.min(along), across.max(along));
    let stretch = match (short * 64).checked_div(long).unwrap_or(0).min(63) {
        0 => 255,
        slope => (256 * 256 + 16 * slope * slope).isqrt(),
    };
    (stretch * long) >> 8
}

/// Speeds here are as fine as positions.
pub trait Advance {
    fn advance(&mut self, by: Position);
}

impl Advance for Position {
    fn advance(&mut self, by: Position) {
        *self = Self::from_raw(self.raw().wrapping_add(by.raw()));
    }
}

/// The second CPU's own generator.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Random {
    seed: u32,
}

impl Random {
    pub fn next(&mut self) -> u16 {
        let seed = Some(self.seed).filter(|&it| it != 0).unwrap_or(0x2A6D_365A);
        let mixed = seed.wrapping_mul(41);
        self.seed = mixed.wrapping_add(mixed << 16);
        (self.seed >> 16) as u16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wave_peaks_twice_and_crosses_zero_twice() {
        let angles = [0, 7, 64, 126, 127, 128, 255, 256, 384];
        assert_eq!(angles.map(sine), [0, 22, 181, 255, 256, 256, 0, 0, -256]);
    }

    #[test]
    fn a_division_that_overflows_leaves_its_dividend() {
        assert_eq!(quotient(-7, 2), -3);
        assert_eq!(quotient(0x12_3456, 2), 0x3456);
    }

    #[test]
    fn a_distance_along_an_axis_comes_out_short() {
        let from_origin = |x, y| distance(Vec2::default(), Vec2::new(px(x), px(y)));
        assert_eq!([from_origin(0, -512), from_origin(300, 400)], [510, 500]);
    }
}
