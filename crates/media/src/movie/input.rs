//! One step of a movie.

use std::ops::{BitOr, BitOrAssign};

/// The buttons held on a pad. The low byte is as in a poll movie; above it are Z, Y, X and Mode.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Pad(pub u16);

impl Pad {
    pub const NONE: Self = Self(0);
    pub const UP: Self = Self(0x001);
    pub const DOWN: Self = Self(0x002);
    pub const LEFT: Self = Self(0x004);
    pub const RIGHT: Self = Self(0x008);
    pub const B: Self = Self(0x010);
    pub const C: Self = Self(0x020);
    pub const A: Self = Self(0x040);
    pub const START: Self = Self(0x080);
    pub const Z: Self = Self(0x100);
    pub const Y: Self = Self(0x200);
    pub const X: Self = Self(0x400);
    pub const MODE: Self = Self(0x800);

    /// In the order of the bits.
    const NAMES: [&str; 12] = [
        "up", "down", "left", "right", "b", "c", "a", "start", "z", "y", "x", "mode",
    ];

    pub(super) fn named(name: &str) -> Option<Self> {
        let bit = Self::NAMES
            .iter()
            .position(|own| own.eq_ignore_ascii_case(name))?;
        Some(Self(1 << bit))
    }

    pub(super) fn names(self) -> impl Iterator<Item = &'static str> {
        let held = (0..)
            .zip(Self::NAMES)
            .filter(move |(bit, _)| self.0 >> bit & 1 != 0);
        held.map(|(_, name)| name)
    }

    pub(super) fn needs_six_buttons(self) -> bool {
        self.0 > 0xFF
    }
}

/// As typed input spells it.
impl std::fmt::Display for Pad {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let held = (0..)
            .zip(Self::NAMES)
            .filter(|(bit, _)| self.0 >> bit & 1 != 0);
        let held: Vec<&str> = held.map(|it| it.1).collect();
        f.write_str(&if held.is_empty() {
            "none".into()
        } else {
            held.join("+")
        })
    }
}

impl BitOr for Pad {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Pad {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// A control on the console itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Switch {
    Reset,
    Power,
}

impl Switch {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Reset => "reset",
            Self::Power => "power",
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        [Self::Reset, Self::Power]
            .into_iter()
            .find(|switch| switch.name().eq_ignore_ascii_case(name))
    }
}

/// What a movie holds for one frame or one poll.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    pub pads: [Pad; 2],
    /// Pressed as this frame begins; in a poll movie, as the frame after the previous poll begins.
    pub switch: Option<Switch>,
    /// The frame of this poll on the recorder.
    pub frame: Option<u64>,
    /// Stored in the game's vertical-blank counter at this poll.
    pub vblank_counter: Option<u32>,
    pub answers: Answers,
}

/// What the recorder saw at a poll. These are checked, and never fed in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Answers {
    pub x: Option<u16>,
    pub y: Option<u16>,
    pub objects_crc: Option<u32>,
}

impl Input {
    pub fn new(pad1: Pad, pad2: Pad) -> Self {
        Self {
            pads: [pad1, pad2],
            ..Self::default()
        }
    }
}

impl Answers {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
