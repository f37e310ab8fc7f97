//! State as a flat list of named integers.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::{Angle, Pixels, Position, Speed, Vec2};

/// One field's value, without its sign extended.
pub type Raw = u64;

pub type FieldList = Vec<Field>;

/// What a field's integer means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    Unsigned,
    Signed,
    Flag,
    Pixels,
    Speed,
    Angle,
    /// The place of a name in this list.
    Choice(&'static [&'static str]),
    /// A [`Sprites`](super::Sprites).
    Sprites,
    /// An [`Art`](super::Art).
    Art,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// Such as `camera.x` or `trail.points[3].y`.
    pub name: String,
    pub unit: Unit,
    /// The size that a game most likely gives it.
    pub bytes: u8,
    /// Whether 0 stands for none, and each value for the one below it.
    pub optional: bool,
}

/// State that can be listed, stored and loaded. Derive it.
pub trait Fields {
    const COUNT: usize;

    /// Appends `COUNT` fields, named under `path`.
    fn describe(path: &str, out: &mut FieldList);

    /// Fills the `COUNT` values of `out`.
    fn store(&self, out: &mut [Raw]);

    fn load(&mut self, raws: &[Raw]);

    // The rest only make a comparison quicker, and the derived ones are the quick ones.

    /// Loads the field at `index`, and gives its value as it would now be stored.
    #[doc(hidden)]
    fn load_field(&mut self, index: usize, raw: Raw) -> Raw {
        let mut raws = raws_of(self);
        raws[index] = raw;
        self.load(&raws);
        raws_of(self)[index]
    }

    #[doc(hidden)]
    fn fields_agree(&self, other: &Self) -> bool {
        raws_of(self) == raws_of(other)
    }

    #[doc(hidden)]
    #[inline]
    fn all_fields_agree(these: &[Self], those: &[Self]) -> bool
    where
        Self: Sized,
    {
        // With no early way out, it can be vectorised.
        (these.iter().zip(those)).fold(true, |agree, (a, b)| agree & a.fields_agree(b))
    }

    /// Brings `copy` up to date, and lists each field that differed: its index from `first`, and its value.
    #[doc(hidden)]
    fn copy_changes(&self, copy: &mut Self, first: usize, changes: &mut Changes) {
        let (now, before) = (raws_of(self), raws_of(copy));
        let differing = (first..)
            .zip(&now)
            .zip(before)
            .filter(|((_, now), before)| *now != before);
        changes.extend(differing.map(|((index, &now), _)| (index, now)));
        copy.load(&now);
    }
}

#[doc(hidden)]
pub type Changes = Vec<(usize, Raw)>;

fn raws_of<T: Fields + ?Sized>(state: &T) -> Vec<Raw> {
    let mut raws = alloc::vec![0; T::COUNT];
    state.store(&mut raws);
    raws
}

pub fn fields_of<T: Fields>() -> FieldList {
    let mut fields = FieldList::new();
    T::describe("", &mut fields);
    fields
}

#[doc(hidden)]
pub fn join(path: &str, name: &str) -> String {
    if path.is_empty() {
        name.into()
    } else {
        format!("{path}.{name}")
    }
}

/// A value that is one field.
pub trait Scalar: Copy {
    const UNIT: Unit;
    const BYTES: u8;
    const OPTIONAL: bool = false;

    fn to_raw(self) -> Raw;
    fn from_raw(raw: Raw) -> Self;

    #[doc(hidden)]
    #[inline]
    fn all_raws_agree(these: &[Self], those: &[Self]) -> bool {
        (these.iter().zip(those)).fold(true, |agree, (a, b)| agree & (a.to_raw() == b.to_raw()))
    }
}

/// An enum whose variants have names and an order. `#[derive(Fields)]` gives it.
pub trait Named: Copy + 'static {
    const ALL: &'static [Self];
    const NAMES: &'static [&'static str];

    fn ordinal(self) -> u8;

    fn from_ordinal(ordinal: u8) -> Option<Self> {
        Self::ALL.get(usize::from(ordinal)).copied()
    }

    fn name(self) -> &'static str {
        Self::NAMES[usize::from(self.ordinal())]
    }
}

impl<T: Scalar> Fields for T {
    const COUNT: usize = 1;

    fn describe(path: &str, out: &mut FieldList) {
        out.push(Field {
            name: path.into(),
            unit: T::UNIT,
            bytes: T::BYTES,
            optional: T::OPTIONAL,
        });
    }

    #[inline]
    fn store(&self, out: &mut [Raw]) {
        out[0] = self.to_raw();
    }

    #[inline]
    fn load(&mut self, raws: &[Raw]) {
        *self = T::from_raw(raws[0]);
    }

    #[inline]
    fn load_field(&mut self, _index: usize, raw: Raw) -> Raw {
        *self = T::from_raw(raw);
        self.to_raw()
    }

    #[inline]
    fn fields_agree(&self, other: &Self) -> bool {
        self.to_raw() == other.to_raw()
    }

    #[inline]
    fn all_fields_agree(these: &[Self], those: &[Self]) -> bool {
        T::all_raws_agree(these, those)
    }

    #[inline]
    fn copy_changes(&self, copy: &mut Self, first: usize, changes: &mut Changes) {
        if !self.fields_agree(copy) {
            *copy = *self;
            changes.push((first, self.to_raw()));
        }
    }
}

macro_rules! scalars {
    ($($kind:ty: $unit:ident as $bits:ty, $to:expr, $from:expr;)*) => {$(
        impl Scalar for $kind {
            const UNIT: Unit = Unit::$unit;
            const BYTES: u8 = size_of::<$bits>() as u8;

            #[inline]
            fn to_raw(self) -> Raw {
                Raw::from($to(self) as $bits)
            }

            #[inline]
            fn from_raw(raw: Raw) -> Self {
                $from(raw as $bits as _)
            }

            #[inline]
            fn all_raws_agree(these: &[Self], those: &[Self]) -> bool {
                these == those
            }
        }
    )*};
}

use core::convert::identity;
scalars! {
    u8: Unsigned as u8, identity, identity;
    u16: Unsigned as u16, identity, identity;
    u32: Unsigned as u32, identity, identity;
    i8: Signed as u8, identity, identity;
    i16: Signed as u16, identity, identity;
    i32: Signed as u32, identity, identity;
    Pixels: Pixels as u16, Pixels::raw, Pixels::from_raw;
    Speed: Speed as u16, Speed::raw, Speed::from_raw;
    Angle: Angle as u8, Angle::raw, Angle::from_raw;
}

impl Scalar for bool {
    const UNIT: Unit = Unit::Flag;
    const BYTES: u8 = 1;

    #[inline]
    fn to_raw(self) -> Raw {
        self.into()
    }

    #[inline]
    fn from_raw(raw: Raw) -> Self {
        raw != 0
    }
}

impl<T: Scalar> Scalar for Option<T> {
    const UNIT: Unit = T::UNIT;
    const BYTES: u8 = T::BYTES;
    const OPTIONAL: bool = true;

    #[inline]
    fn to_raw(self) -> Raw {
        self.map_or(0, |it| it.to_raw() + 1)
    }

    #[inline]
    fn from_raw(raw: Raw) -> Self {
        raw.checked_sub(1).map(T::from_raw)
    }
}

impl<T: Fields, const N: usize> Fields for [T; N] {
    const COUNT: usize = T::COUNT * N;

    fn describe(path: &str, out: &mut FieldList) {
        (0..N).for_each(|index| T::describe(&format!("{path}[{index}]"), out));
    }

    #[inline]
    fn store(&self, out: &mut [Raw]) {
        self.iter()
            .zip(out.chunks_exact_mut(T::COUNT))
            .for_each(|(item, out)| item.store(out));
    }

    #[inline]
    fn load(&mut self, raws: &[Raw]) {
        self.iter_mut()
            .zip(raws.chunks_exact(T::COUNT))
            .for_each(|(item, raws)| item.load(raws));
    }

    #[inline]
    fn load_field(&mut self, index: usize, raw: Raw) -> Raw {
        self[index / T::COUNT].load_field(index % T::COUNT, raw)
    }

    #[inline]
    fn fields_agree(&self, other: &Self) -> bool {
        T::all_fields_agree(self, other)
    }

    fn copy_changes(&self, copy: &mut Self, first: usize, changes: &mut Changes) {
        // In a long list, most changes are near each other.
        const GROUP: usize = 16;
        if self.fields_agree(copy) {
            return;
        }
        for (group, (items, copies)) in self.chunks(GROUP).zip(copy.chunks_mut(GROUP)).enumerate() {
            if N <= GROUP || !T::all_fields_agree(items, copies) {
                for (place, (item, copy)) in (group * GROUP..).zip(items.iter().zip(copies)) {
                    item.copy_changes(copy, first + place * T::COUNT, changes);
                }
            }
        }
    }
}

/// `x` is listed as `x` and `x_sub`.
impl Fields for Position {
    const COUNT: usize = 2;

    fn describe(path: &str, out: &mut FieldList) {
        Pixels::describe(path, out);
        u16::describe(&format!("{path}_sub"), out);
    }

    #[inline]
    fn store(&self, out: &mut [Raw]) {
        (out[0], out[1]) = (self.pixel.to_raw(), self.sub.to_raw());
    }

    #[inline]
    fn load(&mut self, raws: &[Raw]) {
        (self.pixel, self.sub) = (Scalar::from_raw(raws[0]), Scalar::from_raw(raws[1]));
    }

    #[inline]
    fn load_field(&mut self, index: usize, raw: Raw) -> Raw {
        match index {
            0 => self.pixel.load_field(0, raw),
            _ => self.sub.load_field(0, raw),
        }
    }

    #[inline]
    fn fields_agree(&self, other: &Self) -> bool {
        self == other
    }

    #[inline]
    fn copy_changes(&self, copy: &mut Self, first: usize, changes: &mut Changes) {
        self.pixel.copy_changes(&mut copy.pixel, first, changes);
        self.sub.copy_changes(&mut copy.sub, first + 1, changes);
    }
}

/// A `speed` is listed as `x_speed` and `y_speed`, as the wikis call them; any other pair as
/// `name.x` and `name.y`.
impl<T: Fields> Fields for Vec2<T> {
    const COUNT: usize = 2 * T::COUNT;

    fn describe(path: &str, out: &mut FieldList) {
        for axis in ["x", "y"] {
            let name = if path == "speed" {
                format!("{axis}_speed")
            } else {
                join(path, axis)
            };
            T::describe(&name, out);
        }
    }

    #[inline]
    fn store(&self, out: &mut [Raw]) {
        self.x.store(&mut out[..T::COUNT]);
        self.y.store(&mut out[T::COUNT..]);
    }

    #[inline]
    fn load(&mut self, raws: &[Raw]) {
        self.x.load(&raws[..T::COUNT]);
        self.y.load(&raws[T::COUNT..]);
    }

    #[inline]
    fn load_field(&mut self, index: usize, raw: Raw) -> Raw {
        match index.checked_sub(T::COUNT) {
            None => self.x.load_field(index, raw),
            Some(index) => self.y.load_field(index, raw),
        }
    }

    #[inline]
    fn fields_agree(&self, other: &Self) -> bool {
        self.x.fields_agree(&other.x) & self.y.fields_agree(&other.y)
    }

    #[inline]
    fn copy_changes(&self, copy: &mut Self, first: usize, changes: &mut Changes) {
        self.x.copy_changes(&mut copy.x, first, changes);
        self.y.copy_changes(&mut copy.y, first + T::COUNT, changes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::inspect::Fields;
    use crate::px;

    #[derive(Clone, Copy, Debug, Default, PartialEq, Fields)]
    enum Mood {
        #[default]
        Calm,
        VeryCross,
    }

    #[derive(Debug, Default, PartialEq, Fields)]
    struct Crab {
        x: Position,
        speed: Vec2<Speed>,
        moods: [Option<Mood>; 2],
        #[fields(skip)]
        secret: u8,
    }

    #[test]
    fn fields_are_listed_by_name_and_survive_a_round_trip() {
        let names: Vec<_> = fields_of::<Crab>().into_iter().map(|it| it.name).collect();
        assert_eq!(
            names,
            ["x", "x_sub", "x_speed", "y_speed", "moods[0]", "moods[1]"]
        );
        assert_eq!(Mood::NAMES, ["calm", "very_cross"]);

        let crab = Crab {
            x: Position {
                pixel: px(-2),
                sub: 7,
            },
            speed: Vec2::new(Speed::px(1), Speed::px(-1)),
            moods: [None, Some(Mood::VeryCross)],
            secret: 0,
        };
        let mut raws = [0; Crab::COUNT];
        crab.store(&mut raws);
        assert_eq!(raws, [0xFFFE, 7, 0x100, 0xFF00, 0, 2]);
        let mut loaded = Crab::default();
        loaded.load(&raws);
        assert_eq!(loaded, crab);
    }

    #[test]
    fn a_change_to_any_one_field_is_listed_and_copied() {
        for index in 0..<[Crab; 20]>::COUNT {
            let [mut crabs, mut copy] = <[[Crab; 20]; 2]>::default();
            assert_eq!(crabs.load_field(index, 1), 1);
            assert_eq!(
                raws_of(&crabs).iter().position(|&raw| raw == 1),
                Some(index)
            );
            assert!(!crabs.fields_agree(&copy));

            let mut changes = Changes::new();
            crabs.copy_changes(&mut copy, 100, &mut changes);
            assert_eq!(changes, [(100 + index, 1)]);
            assert!(crabs == copy && crabs.fields_agree(&copy));
        }
    }
}
