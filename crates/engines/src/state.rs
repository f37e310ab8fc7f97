//! The player between two ticks, in pixels, ticks and 256ths of a turn.

use std::ops::{Index, IndexMut};

use crate::log::Kind;

/// The columns of `simulate`, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    X,
    Y,
    XSpeed,
    YSpeed,
    GroundSpeed,
    Angle,
    InAir,
    Rolling,
    Jumping,
    FacingLeft,
    ControlLock,
}

impl Field {
    pub const ALL: [Self; 11] = [
        Self::X,
        Self::Y,
        Self::XSpeed,
        Self::YSpeed,
        Self::GroundSpeed,
        Self::Angle,
        Self::InAir,
        Self::Rolling,
        Self::Jumping,
        Self::FacingLeft,
        Self::ControlLock,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::X => "x",
            Self::Y => "y",
            Self::XSpeed => "x_speed",
            Self::YSpeed => "y_speed",
            Self::GroundSpeed => "ground_speed",
            Self::Angle => "angle",
            Self::InAir => "in_air",
            Self::Rolling => "rolling",
            Self::Jumping => "jumping",
            Self::FacingLeft => "facing_left",
            Self::ControlLock => "control_lock",
        }
    }

    /// From a name such as `player.x`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let name = name.strip_prefix("player.")?;
        Self::ALL.into_iter().find(|it| it.name() == name)
    }

    pub fn kind(self) -> Kind {
        Kind::of(self.name())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    values: [f64; Field::ALL.len()],
    /// He jumped out of a roll.
    pub(crate) roll_jumping: bool,
    /// A spin dash or a peel-out.
    pub(crate) charging: bool,
    /// Flying, gliding, hurt, under water or sped up: the usual figures do not hold.
    pub(crate) is_unusual: bool,
}

impl State {
    pub fn is(&self, flag: Field) -> bool {
        self[flag] != 0.0
    }

    pub(crate) fn set(&mut self, flag: Field, is_set: bool) {
        self[flag] = u8::from(is_set).into();
    }

    pub fn raw(&self, field: Field) -> i64 {
        field.kind().raw(self[field])
    }

    /// The 65,536ths of a position.
    pub fn subpixel(&self, field: Field) -> i64 {
        ((self[field] - self[field].floor()) * Kind::Subpixel.scale()) as i64
    }
}

impl Index<Field> for State {
    type Output = f64;

    fn index(&self, field: Field) -> &f64 {
        &self.values[field as usize]
    }
}

impl IndexMut<Field> for State {
    fn index_mut(&mut self, field: Field) -> &mut f64 {
        &mut self.values[field as usize]
    }
}
