//! Motions and animations that all objects of a level share, so that they keep in step.

use crate::prelude::*;

/// Named for how far it swings. Its two ends are 0 and that many pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Fields)]
pub enum Swing {
    Span32,
    Span48,
    Span64,
    Span96,
    QuickSpan64,
    QuickSpan16,
    QuickSpan128,
    Span128,
    CircleAcross,
    CircleDown,
    Square1,
    Square2,
    Square3,
    Square4,
    Spare1,
    Spare2,
}

/// A game's swings.
#[derive(Debug, PartialEq, Eq)]
pub struct Swings {
    /// Each one's acceleration, in 256ths, and the middle that it is pulled towards.
    springs: [(i16, u8); 16],
    start: [Oscillator; 16],
}

impl Swings {
    pub const SONIC_1: Self = {
        #[rustfmt::skip]
        let springs = [
            (2, 16), (2, 24), (2, 32), (2, 48), (4, 32), (8, 8), (8, 64), (4, 64),
            (2, 80), (2, 80), (2, 32), (3, 48), (5, 80), (7, 112), (2, 16), (2, 16),
        ];
        let mut start = [Oscillator::AT_REST; 16];
        start[Swing::CircleDown as usize] = Oscillator::in_flight(0x50F0, 0x11E);
        start[Swing::Square1 as usize] = Oscillator::in_flight(0x2080, 0xB4);
        start[Swing::Square2 as usize] = Oscillator::in_flight(0x3080, 0x10E);
        start[Swing::Square3 as usize] = Oscillator::in_flight(0x5080, 0x1C2);
        start[Swing::Square4 as usize] = Oscillator::in_flight(0x7080, 0x276);
        Self { springs, start }
    };

    /// Its circle is smaller, and the two spare swings make a second one.
    pub const SONIC_2: Self = {
        let Self {
            mut springs,
            mut start,
        } = Self::SONIC_1;
        (
            springs[Swing::CircleAcross as usize].1,
            springs[Swing::CircleDown as usize].1,
        ) = (56, 56);
        (
            springs[Swing::Spare1 as usize].1,
            springs[Swing::Spare2 as usize].1,
        ) = (64, 64);
        start[Swing::CircleDown as usize] = Oscillator::in_flight(0x3848, 0xEE);
        start[Swing::Spare2 as usize] = Oscillator::in_flight(0x4000, 0xFE);
        Self { springs, start }
    };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub struct Oscillator {
    /// In 256ths of a pixel.
    value: u16,
    pub speed: Speed,
    past_middle: bool,
}

impl Oscillator {
    const AT_REST: Self = Self {
        value: 0x80,
        speed: Speed::ZERO,
        past_middle: false,
    };

    const fn in_flight(value: u16, speed: i16) -> Self {
        Self {
            value,
            speed: Speed::from_raw(speed),
            past_middle: true,
        }
    }

    pub fn offset(self) -> Pixels {
        px((self.value >> 8) as i16)
    }
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Oscillators {
    swings: [Oscillator; 16],
}

impl Oscillators {
    pub fn new(swings: &Swings) -> Self {
        Self {
            swings: swings.start,
        }
    }

    pub fn get(&self, swing: Swing) -> Oscillator {
        self.swings[swing as usize]
    }

    /// A swing's offset, or the same from the other end of its `span`.
    pub fn offset(&self, swing: Swing, span: i16, reversed: bool) -> Pixels {
        let offset = self.get(swing).offset();
        if reversed { px(span) - offset } else { offset }
    }

    pub fn swing(&mut self, swings: &Swings) {
        for (it, (pull, middle)) in self.swings.iter_mut().zip(swings.springs) {
            it.speed += Speed::from_raw(pull).negated_if(it.past_middle);
            it.value = it.value.wrapping_add_signed(it.speed.raw());
            it.past_middle = it.offset() >= i16::from(middle);
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Cycle {
    timer: u8,
    pub frame: u8,
}

impl Cycle {
    fn turn(&mut self, ticks: u8, frames: u8, step: i8) {
        if self.timer.runs_out() {
            self.timer = ticks - 1;
            self.frame = self.frame.wrapping_add_signed(step) % frames;
        }
    }
}

/// Lost rings spin ever more slowly, and all vanish together when they stop.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct LostRingSpin {
    pub ticks_left: u8,
    turned: u16,
    pub frame: u8,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Cycles {
    pub spiked_log: Cycle,
    pub ring: Cycle,
    /// Nothing shows this one.
    spare: Cycle,
    pub lost_ring: LostRingSpin,
}

impl Cycles {
    pub fn turn(&mut self) {
        self.spiked_log.turn(12, 8, -1);
        self.ring.turn(8, 4, 1);
        self.spare.turn(8, 6, 1);

        let spin = &mut self.lost_ring;
        if spin.ticks_left != 0 {
            spin.turned = spin.turned.wrapping_add(spin.ticks_left.into());
            spin.frame = (spin.turned / 512 % 4) as u8;
            spin.ticks_left -= 1;
        }
    }

    /// In a special stage, the same four animate the walls, the rings, the flashing blocks and the glass.
    pub fn turn_in_maze(&mut self) {
        self.spiked_log.turn(8, 8, -1);
        self.ring.turn(8, 4, 1);
        self.spare.turn(8, 2, 1);

        let spin = &mut self.lost_ring;
        let mut glass = Cycle {
            timer: spin.ticks_left,
            frame: spin.frame,
        };
        glass.turn(5, 4, 1);
        (spin.ticks_left, spin.frame) = (glass.timer, glass.frame);
    }
}
