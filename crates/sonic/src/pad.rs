//! The controller.

use core::ops::BitOr;

use lockstep_mechanics::inspect::{Fields, Raw, Scalar, Unit};

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(u8);

impl Buttons {
    pub const NONE: Self = Self(0);
    pub const UP: Self = Self(0x01);
    pub const DOWN: Self = Self(0x02);
    pub const LEFT: Self = Self(0x04);
    pub const RIGHT: Self = Self(0x08);
    pub const B: Self = Self(0x10);
    pub const C: Self = Self(0x20);
    pub const A: Self = Self(0x40);
    pub const START: Self = Self(0x80);
    pub const DIRECTIONS: Self = Self(0x0F);
    /// A, B and C.
    pub const JUMP: Self = Self(0x70);

    pub const fn any(self, of: Self) -> bool {
        self.0 & of.0 != 0
    }

    pub(crate) const fn only(self, of: Self) -> Self {
        Self(self.0 & of.0)
    }
}

impl BitOr for Buttons {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Scalar for Buttons {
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

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Pad {
    pub held: Buttons,
    /// Held now, but not at the read before.
    pub pressed: Buttons,
}

impl Pad {
    pub fn read(&mut self, held: Buttons) {
        *self = Self {
            held,
            pressed: Buttons(held.0 & !self.held.0),
        };
    }

    /// As if they had just gone down.
    pub fn press(&mut self, buttons: Buttons) {
        (self.held, self.pressed) = (self.held | buttons, self.pressed | buttons);
    }

    pub fn release(&mut self, buttons: Buttons) {
        self.held.0 &= !buttons.0;
        self.pressed.0 &= !buttons.0;
    }

    pub fn holds(self, buttons: Buttons) -> bool {
        self.held.any(buttons)
    }
}
