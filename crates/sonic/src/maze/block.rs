//! What a cell of the maze can hold.

use lockstep_mechanics::inspect::{Raw, Scalar, Unit};

/// Numbered as in the stages' layouts. Those without a name here are plain walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Block(u8);

impl Block {
    pub const EMPTY: Self = Self(0);
    pub const BUMPER: Self = Self(37);
    pub const GOAL: Self = Self(39);
    pub const EXTRA_LIFE: Self = Self(40);
    pub const SPEED_UP: Self = Self(41);
    pub const SLOW_DOWN: Self = Self(42);
    pub const REVERSE: Self = Self(43);
    /// The red and white one that a ghost turns into.
    pub const PEPPERMINT: Self = Self(44);
    /// Glass goes through four colours, and then breaks.
    pub const FIRST_GLASS: Self = Self(45);
    pub const LAST_GLASS: Self = Self(48);
    pub const RING: Self = Self(58);
    pub const FIRST_EMERALD: Self = Self(59);
    pub const LAST_EMERALD: Self = Self(64);
    /// Not solid, until he has been through one and then through a switch.
    pub const GHOST: Self = Self(65);
    pub const GHOST_SWITCH: Self = Self(74);

    // What shows for a moment in place of something that he has touched.
    pub(super) const REVERSE_FLASH: [Self; 2] = [Self::REVERSE, Self(49)];
    pub(super) const BUMPER_FLASH: [Self; 2] = [Self(50), Self(51)];
    pub(super) const RING_SPARKLE: [Self; 4] = [Self(66), Self(67), Self(68), Self(69)];
    pub(super) const TWINKLE: [Self; 4] = [Self(70), Self(71), Self(72), Self(73)];
    pub(super) const GLASS_FLASH: [Self; 4] = [Self(75), Self(76), Self(77), Self(78)];

    pub fn is_solid(self) -> bool {
        let is_loose = (Self::RING..=Self::GHOST_SWITCH).contains(&self);
        !is_loose && !matches!(self, Self::EMPTY | Self::EXTRA_LIFE)
    }

    pub fn is_glass(self) -> bool {
        (Self::FIRST_GLASS..=Self::LAST_GLASS).contains(&self)
    }

    /// What glass is after one more touch.
    pub(super) fn weakened(self) -> Self {
        if self < Self::LAST_GLASS {
            Self(self.0 + 1)
        } else {
            Self::EMPTY
        }
    }

    /// From 0, if it is an emerald.
    pub fn emerald_colour(self) -> Option<u8> {
        let emeralds = Self::FIRST_EMERALD..=Self::LAST_EMERALD;
        emeralds
            .contains(&self)
            .then(|| self.0 - Self::FIRST_EMERALD.0)
    }
}

impl Scalar for Block {
    const UNIT: Unit = Unit::Unsigned;
    const BYTES: u8 = 1;

    #[inline]
    fn to_raw(self) -> Raw {
        self.0.into()
    }

    #[inline]
    fn from_raw(raw: Raw) -> Self {
        Self(raw as u8)
    }
}
