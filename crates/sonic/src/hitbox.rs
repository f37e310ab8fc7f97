//! What touching an object does, and how large it is for that.

use lockstep_mechanics::inspect::{Raw, Scalar, Unit};

use crate::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub enum Touch {
    /// Hurts, unless attacked.
    #[default]
    Enemy,
    /// A ring or a monitor.
    Item,
    /// Always hurts.
    Hazard,
    /// Its hitbox decides.
    Special,
}

/// Width and height radii. A hitbox is a place in this list, which also picks a special response.
#[rustfmt::skip]
const RADII: [(u8, u8); 36] = [
    (20, 20), (12, 20), (20, 12), (4, 16), (12, 18), (16, 16), (6, 6), (24, 12), (12, 16),
    (16, 12), (8, 8), (20, 16), (20, 8), (14, 14), (24, 24), (40, 16), (16, 24), (8, 16),
    (32, 112), (64, 32), (128, 32), (32, 32), (8, 8), (4, 4), (32, 8), (12, 12), (8, 4),
    (24, 4), (40, 4), (4, 8), (4, 24), (4, 40), (4, 32), (24, 24), (12, 24), (72, 8),
];

#[rustfmt::skip]
const SONIC_2_RADII: [(u8, u8); 50] = [
    (20, 20), (12, 20), (20, 12), (4, 16), (12, 18), (16, 16), (6, 6), (24, 12), (12, 16),
    (16, 8), (8, 8), (20, 16), (20, 8), (14, 14), (24, 24), (40, 16), (16, 24), (8, 16),
    (32, 112), (64, 32), (128, 32), (32, 32), (8, 8), (4, 4), (32, 8), (12, 12), (8, 4),
    (24, 4), (40, 4), (4, 8), (4, 24), (4, 40), (4, 16), (24, 24), (12, 24), (72, 8),
    (24, 40), (16, 4), (32, 2), (4, 64), (24, 128), (32, 16), (16, 32), (16, 48), (16, 64),
    (16, 80), (16, 2), (16, 1), (2, 8), (32, 28),
];

#[rustfmt::skip]
const SONIC_3_RADII: [(u8, u8); 56] = [
    (20, 20), (12, 20), (20, 12), (4, 16), (12, 18), (16, 16), (6, 6), (24, 12), (12, 16),
    (16, 8), (8, 8), (20, 16), (20, 8), (14, 14), (24, 24), (40, 16), (16, 24), (8, 16),
    (32, 112), (64, 32), (128, 32), (32, 32), (8, 8), (4, 4), (32, 8), (12, 12), (8, 4),
    (24, 4), (40, 4), (4, 8), (4, 24), (4, 40), (24, 24), (24, 24), (12, 24), (72, 8),
    (24, 40), (16, 4), (32, 2), (16, 28), (12, 36), (16, 2), (4, 64), (24, 64), (32, 16),
    (28, 20), (16, 2), (16, 1), (2, 8), (16, 64), (12, 4), (8, 12), (40, 32), (64, 2),
    (96, 2), (40, 40),
];

/// One game's list of hitboxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    /// The size of something touchable that has no hitbox.
    blank: Option<(u8, u8)>,
    list: &'static [(u8, u8)],
}

impl Sizes {
    pub const SONIC_1: Self = Self {
        blank: None,
        list: &RADII,
    };
    pub const SONIC_2: Self = Self {
        blank: Some((4, 4)),
        list: &SONIC_2_RADII,
    };

    pub const SONIC_3: Self = Self {
        list: &SONIC_3_RADII,
        ..Self::SONIC_2
    };

    pub const fn new(list: &'static [(u8, u8)]) -> Self {
        Self { blank: None, list }
    }

    /// For constants: one that the game does not have fails to compile.
    pub const fn radii(self, width: u8, height: u8) -> Hitbox {
        self.first_from(0, (width, height))
    }

    /// The next entry of the same size.
    pub const fn twin(self, of: Hitbox) -> Hitbox {
        self.first_from(of.0 as usize, self.list[of.0 as usize - 1])
    }

    const fn first_from(self, mut place: usize, (width, height): (u8, u8)) -> Hitbox {
        while self.list[place].0 != width || self.list[place].1 != height {
            place += 1;
        }
        Hitbox(place as u8 + 1)
    }

    pub fn of(self, hitbox: Hitbox) -> Option<Vec2<Pixels>> {
        let (width, height) = match hitbox.0.checked_sub(1) {
            Some(place) => *self.list.get(usize::from(place))?,
            None => self.blank?,
        };
        Some(Vec2::new(px(width.into()), px(height.into())))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hitbox(u8);

impl Hitbox {
    pub const NONE: Self = Self(0);
    pub const MONITOR: Self = Self::radii(16, 16);
    pub const CATERKILLER: Self = Self::radii(8, 8);
    pub const YADRIN: Self = Self::radii(20, 16);
    pub const BUMPER: Self = Self::radii(8, 8).twin();
    pub const POLE: Self = Self::radii(4, 32);

    /// From Sonic 1's list.
    pub const fn radii(width: u8, height: u8) -> Self {
        Sizes::SONIC_1.radii(width, height)
    }

    /// The second entry of the same size.
    pub const fn twin(self) -> Self {
        Sizes::SONIC_1.twin(self)
    }
}

impl Scalar for Hitbox {
    const UNIT: Unit = Unit::Unsigned;
    const BYTES: u8 = 1;

    #[inline]
    fn to_raw(self) -> Raw {
        self.0.into()
    }

    fn from_raw(raw: Raw) -> Self {
        Self(raw as u8)
    }
}

impl Body {
    pub(crate) fn set_touch(&mut self, touch: Touch, hitbox: Hitbox) {
        (self.touch, self.hitbox) = (touch, hitbox);
    }

    pub(crate) fn make_untouchable(&mut self) {
        self.set_touch(Touch::Enemy, Hitbox::NONE);
    }

    pub(crate) fn is_touchable(&self) -> bool {
        (self.touch, self.hitbox) != (Touch::Enemy, Hitbox::NONE)
    }
}
