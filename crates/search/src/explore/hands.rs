//! Random play that is still like a person's: buttons are held for a while, with some purpose.

use fastrand::Rng;
use lockstep_media::movie::{Input, Pad};

const RIGHT: Pad = Pad::RIGHT;
const LEFT: Pad = Pad::LEFT;
const DOWN: Pad = Pad::DOWN;
const UP: Pad = Pad::UP;
const NONE: Pad = Pad::NONE;

struct Style {
    /// Each is as likely as the others.
    ways: &'static [Pad],
    /// In how many holds out of 8 a jump begins.
    jumps: u8,
    longest_hold: usize,
}

const fn style(ways: &'static [Pad], jumps: u8, longest_hold: usize) -> Style {
    Style {
        ways,
        jumps,
        longest_hold,
    }
}

const STYLES: [Style; 12] = [
    style(&[RIGHT], 1, 90),
    style(&[RIGHT], 4, 40),
    style(&[RIGHT, RIGHT, RIGHT, RIGHT, DOWN], 1, 70),
    style(&[RIGHT, RIGHT, RIGHT, NONE, LEFT], 4, 30),
    style(&[RIGHT, RIGHT, NONE], 5, 30),
    style(&[LEFT], 2, 70),
    style(&[LEFT, LEFT, LEFT, NONE, RIGHT, DOWN], 4, 35),
    style(&[LEFT, RIGHT, NONE], 5, 20),
    style(&[LEFT, RIGHT], 2, 60),
    style(&[LEFT, RIGHT, NONE, UP, DOWN, DOWN], 3, 12),
    style(&[NONE, NONE, NONE, LEFT, RIGHT], 1, 50),
    style(&[NONE, NONE, NONE, UP, DOWN], 0, 200),
];

const LONGEST_JUMP: usize = 32;

/// At least `length` inputs.
pub fn play(random: &mut Rng, length: usize, second_pad: bool) -> Vec<Input> {
    let second_pad = second_pad && random.u8(..4) == 0;
    let mut style = &STYLES[random.usize(..STYLES.len())];
    let mut inputs = Vec::with_capacity(length + 256);
    while inputs.len() < length {
        if random.u8(..10) == 0 {
            style = &STYLES[random.usize(..STYLES.len())];
        }
        let mut way = style.ways[random.usize(..style.ways.len())];
        if random.u8(..24) == 0 {
            way |= Pad(random.u16(..Pad::START.0));
        }
        let second = Pad(random.u16(..Pad::START.0) * u16::from(second_pad));
        let mut hold = |pad, polls| inputs.extend(vec![Input::new(pad, second); polls]);
        if random.u8(..8) < style.jumps {
            hold(way | Pad::C, random.usize(1..=LONGEST_JUMP));
        }
        hold(way, random.usize(1..=style.longest_hold));
        if random.u16(..400) == 0 {
            for _ in ["pause", "go on"] {
                hold(way | Pad::START, 1);
                hold(way, random.usize(1..8));
            }
        }
    }
    inputs
}
