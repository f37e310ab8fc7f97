//! A column of a log, turned into the game's pixels, ticks and 256ths of a turn.

use std::f64::consts::TAU;

use super::number::Number;
use super::{AngleUnit, Format};

/// A single-precision engine cannot hold a value more closely than this share of it.
const FLOAT_ERROR: f64 = 1.2e-7;
pub const TURN: f64 = 256.0;
/// The game's smallest speed, and so its smallest move.
pub const STEP: f64 = 1.0 / 256.0;
const WORD: f64 = 65536.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Axis {
    Across,
    Down,
}

/// In the order in which one gives rise to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Flag,
    GroundSpeed,
    Speed(Axis),
    Angle,
    Position(Axis),
    Subpixel,
    Count,
}

impl Kind {
    pub fn of(name: &str) -> Self {
        match name.rsplit('.').next().unwrap_or(name) {
            "x" => Self::Position(Axis::Across),
            "y" => Self::Position(Axis::Down),
            "x_subpixel" | "y_subpixel" => Self::Subpixel,
            "x_speed" => Self::Speed(Axis::Across),
            "y_speed" => Self::Speed(Axis::Down),
            "ground_speed" => Self::GroundSpeed,
            "angle" => Self::Angle,
            "in_air" | "rolling" | "facing_left" | "jumping" | "on_object" | "pushing"
            | "underwater" | "hurt" | "dead" => Self::Flag,
            _ => Self::Count,
        }
    }

    pub fn is_speed(self) -> bool {
        matches!(self, Self::GroundSpeed | Self::Speed(_))
    }

    /// The game's own integer: whole pixels of a position.
    pub fn raw(self, value: f64) -> i64 {
        match self {
            Self::Position(_) => value.floor() as i64,
            _ => (value * self.scale()).round() as i64,
        }
    }

    /// How many of the game's own units make one of ours.
    pub fn scale(self) -> f64 {
        match self {
            Self::GroundSpeed | Self::Speed(_) => 256.0,
            Self::Subpixel => WORD,
            _ => 1.0,
        }
    }
}

/// A value, and how far the true one may lie from it for the way that it was written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub value: f64,
    pub slack: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub heading: String,
    /// As `lockstep info` lists it.
    pub name: String,
    pub kind: Kind,
    /// A position that is only ever in whole pixels, and so is compared without its fraction.
    pub is_whole: bool,
    pub cells: Vec<Option<Cell>>,
}

pub fn are_whole(numbers: &[Option<Number>]) -> bool {
    numbers
        .iter()
        .flatten()
        .all(|it| it.value.fract() == 0.0 || it.value.is_nan())
}

/// A negative number that was written without a sign, in `bits` or in 32.
fn signed(value: f64, bits: i32) -> f64 {
    let mut wraps = [bits, 32].into_iter().map(|bits| 2f64.powi(bits));
    let wrap = wraps.find(|&wrap| (wrap / 2.0..wrap).contains(&value));
    value - wrap.unwrap_or(0.0)
}

impl Column {
    pub(super) fn new(
        heading: &str,
        name: &str,
        numbers: &[Option<Number>],
        format: &Format,
    ) -> Self {
        let (kind, is_whole) = (Kind::of(name), are_whole(numbers));
        let all = || numbers.iter().flatten();
        // Trailing zeros get dropped, so a cell is as fine as its column: in places, or in digits.
        let places = all().map(|it| it.places).max().unwrap_or(0);
        let digits = all()
            .map(|it| it.places + it.magnitude())
            .max()
            .unwrap_or(0);
        let rounding = |it: &Number| match it.places.max(places.min(digits - it.magnitude())) {
            _ if is_whole => 0.0,
            places => 0.5 * 10f64.powi(-places) + it.value.abs() * FLOAT_ERROR,
        };
        let is_raw = format.raw || format.hex;
        let fixed = format.fixed.map(|bits| 0.5f64.powi(bits.into()));
        let length = fixed.unwrap_or(1.0) * format.unit;
        let unit = match kind {
            Kind::Position(_) => length,
            _ if kind.is_speed() && is_raw && fixed.is_none() => 1.0 / kind.scale(),
            Kind::GroundSpeed | Kind::Speed(_) => length / format.per_second.unwrap_or(1.0),
            Kind::Subpixel if !is_whole => 1.0,
            Kind::Subpixel if all().all(|it| it.value < 256.0) => 1.0 / 256.0,
            Kind::Subpixel => 1.0 / WORD,
            Kind::Angle => match format.angle {
                AngleUnit::Game => 1.0,
                AngleUnit::Degrees => TURN / 360.0,
                AngleUnit::Radians => TURN / TAU,
            },
            Kind::Flag | Kind::Count => 1.0,
        };
        let is_foreign_angle = kind == Kind::Angle && format.angle != AngleUnit::Game;
        let is_reversed = match kind {
            Kind::Position(Axis::Down) | Kind::Speed(Axis::Down) => format.y_up,
            _ => is_foreign_angle && !format.clockwise,
        };
        let cell = |number: &Number| {
            let is_position = matches!(kind, Kind::Position(_));
            let is_word = fixed.is_none() && (is_raw || is_position && is_whole && !format.y_up);
            let value = match number.value {
                value if !is_position && !kind.is_speed() => value,
                value if is_word => signed(value, 16),
                value if number.is_hex => signed(value, if fixed.is_some() { 32 } else { 16 }),
                value => value,
            };
            Cell {
                value: value * if is_reversed { -unit } else { unit },
                // Another unit of angle is right if it is nearest to the game's step.
                slack: (rounding(number) * unit).max(if is_foreign_angle { 0.499 } else { 1e-9 }),
            }
        };
        Self {
            heading: heading.into(),
            name: name.into(),
            kind,
            is_whole: matches!(kind, Kind::Position(_)) && is_whole && unit == 1.0,
            cells: numbers.iter().map(|it| it.as_ref().map(cell)).collect(),
        }
    }

    /// How far off its coarsest cell may be for want of digits, if that could hide a step of the game's.
    pub fn coarseness(&self) -> Option<f64> {
        let most = (self.cells.iter().flatten()).fold(0.0, |most, it| it.slack.max(most));
        let step = if self.kind == Kind::Angle { 1.0 } else { STEP };
        (most >= step).then_some(most)
    }

    /// The name without its owner.
    pub fn field(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or(&self.name)
    }

    /// By its heading, its value's name or its field.
    pub fn is_called(&self, name: &str) -> bool {
        let names = [self.heading.as_str(), &self.name, self.field()];
        names.iter().any(|it| it.eq_ignore_ascii_case(name))
    }

    /// How far `theirs` lies past `original`. Angles go the short way round.
    pub fn gap(&self, theirs: f64, original: f64) -> f64 {
        match self.kind {
            Kind::Angle if theirs.abs() <= 2.0 * TURN => short_way(theirs - original),
            _ => theirs - original,
        }
    }
}

pub fn short_way(angle: f64) -> f64 {
    (angle + TURN / 2.0).rem_euclid(TURN) - TURN / 2.0
}
