//! One field's place in memory, and how its value turns into bits and back.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use lockstep_mechanics::inspect::{Art, Field, Raw, Scalar, Sprites, Symbol, Unit};

use super::file::{Location, Pieces, PlaceEntry};
use super::{IMAGE_BASE, Space, offset_of};
use crate::Symbols;

/// What `points_into` calls the level's own lists.
const PLACEMENTS: &str = "placements";
const RINGS: &str = "ring_placements";

/// What turning symbols into addresses takes from the game being run.
#[derive(Clone, Debug)]
pub struct Context {
    pub rom: Arc<[u8]>,
    /// Where the level's list of placements is.
    pub placements: u32,
    /// The same for its rings, where the game reads them from the ROM.
    pub rings: u32,
}

impl Context {
    pub fn new(rom: Arc<[u8]>) -> Self {
        Self {
            rom,
            placements: 0,
            rings: 0,
        }
    }
}

/// Where the list that a pointer leads into begins.
#[derive(Clone, Copy, Debug)]
enum Base {
    Fixed(u32),
    Placements,
    Rings,
}

impl Base {
    fn address(self, context: &Context) -> u32 {
        match self {
            Self::Fixed(address) => address,
            Self::Placements => context.placements,
            Self::Rings => context.rings,
        }
    }
}

/// The addresses of one family of symbols, such as `sprites_*`.
#[derive(Debug)]
pub struct Addresses {
    /// Sorted by symbol.
    entries: Vec<(Symbol, u32)>,
    pieces: Pieces,
}

impl Addresses {
    pub fn new(symbols: &Symbols, prefix: &str, pieces: Pieces) -> Arc<Self> {
        let mut entries: Vec<_> = symbols
            .with_prefix(prefix)
            .map(|(name, at)| (Symbol::new(name), at))
            .collect();
        entries.sort_unstable();
        Arc::new(Self { entries, pieces })
    }

    /// A name that the profile lacks gives bits that no game has, and so a finding.
    fn of(&self, symbol: Symbol) -> u32 {
        self.entries
            .binary_search_by_key(&symbol, |it| it.0)
            .map_or(u32::MAX, |found| self.entries[found].1)
    }

    fn name(&self, address: u32) -> Option<Symbol> {
        self.entries
            .iter()
            .find(|it| it.1 == address)
            .map(|it| it.0)
    }

    fn of_piece(&self, set: Symbol, frame: u8, piece: u8, rom: &[u8]) -> u32 {
        let table = self.of(set);
        let entry = rom
            .get(table as usize + 2 * usize::from(frame)..)
            .and_then(<[u8]>::first_chunk);
        let frame = table.wrapping_add_signed(entry.copied().map_or(0, i16::from_be_bytes).into());
        frame.wrapping_add(self.pieces.header + self.pieces.size * u32::from(piece))
    }
}

#[derive(Clone, Copy, Debug)]
enum Source {
    /// What lies at this offset in the image.
    Copy(usize),
    Fixed(u32),
}

#[derive(Clone, Debug)]
enum Codec {
    Plain,
    /// A flag that the game sets to more than one value. Setting it again leaves the value alone.
    Loose,
    /// Counts in steps of a power of two. The bits go round, so that an odd value loses nothing.
    Rotated(u32),
    /// The bits of each choice, or of false and true.
    Values(Arc<[u32]>),
    /// Where the bits of each choice come from.
    Copies(Arc<[Source]>),
    /// An optional index, as the address of an entry.
    Pointer {
        base: Base,
        step: u32,
    },
    Sprites(Arc<Addresses>),
    Art(Arc<Addresses>),
}

#[derive(Clone, Debug)]
pub struct Place {
    /// Which of the model's values it holds.
    pub index: usize,
    /// From the start of the image, or of a slot.
    pub at: usize,
    pub size: u8,
    shift: u8,
    /// Before the shift.
    mask: u32,
    codec: Codec,
    /// An optional field that tells an object something: it is stored if it is there, and never read.
    write_only: bool,
    pub field: Field,
}

/// What places are resolved against.
pub struct Resolver<'a> {
    pub symbols: &'a Symbols,
    pub space: &'a Space,
    /// The groups of fields that need no place.
    pub optional: &'a [String],
    pub sprites: Arc<Addresses>,
    pub art: Arc<Addresses>,
}

/// `a[1].b[2]` is `a.b` at `[1, 2]`.
fn split_indices(name: &str) -> (String, Vec<i32>) {
    let mut parts = name.split(['[', ']']);
    let (mut plain, mut indices) = (String::new(), Vec::new());
    while let Some(text) = parts.next() {
        plain.push_str(text);
        indices.extend(parts.next().and_then(|index| index.parse::<i32>().ok()));
    }
    (plain, indices)
}

impl Resolver<'_> {
    /// Places all of `fields`, whose values start at index `first`. Each must have an entry unless
    /// its name starts with one of `absent`, and each entry must have a field.
    pub fn place_all(
        &self,
        fields: &[Field],
        first: usize,
        entries: &BTreeMap<String, PlaceEntry>,
        absent: &[String],
    ) -> Result<Vec<Place>, String> {
        let mut unused: BTreeMap<_, _> = entries.iter().collect();
        let mut places = Vec::new();
        for (index, field) in fields.iter().enumerate() {
            let (name, indices) = split_indices(&field.name);
            unused.remove(&name);
            let is_under = |group: &String| {
                name.strip_prefix(group.as_str())
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            };
            if absent.iter().any(is_under)
                || !entries.contains_key(&name) && self.optional.iter().any(is_under)
            {
                continue;
            }
            let entry = entries
                .get(&name)
                .ok_or_else(|| format!("{name} has no place"))?;
            let mut entry = entry.clone();
            if let Some(other) = &entry.values_of {
                entry.values = entries
                    .get(other)
                    .ok_or_else(|| format!("{other} has no place"))?
                    .values
                    .clone();
            }
            if entry
                .count
                .is_none_or(|count| indices.first().is_some_and(|&it| (it as usize) < count))
            {
                places.push(
                    self.place(first + index, field, &entry, &indices)
                        .map_err(|cause| format!("{name}: {cause}"))?,
                );
            }
        }
        unused.keys().next().map_or(Ok(places), |name| {
            Err(format!("the model has no field {name}"))
        })
    }

    pub fn place(
        &self,
        index: usize,
        field: &Field,
        entry: &PlaceEntry,
        indices: &[i32],
    ) -> Result<Place, String> {
        let size = entry.size.unwrap_or(field.bytes);
        let strides = match (&entry.strides, entry.bit_stride) {
            (Some(strides), _) => strides.as_slice(),
            (None, Some(_)) => &[0],
            (None, None) => &[size.into()],
        };
        if indices.len() > strides.len() {
            return Err("it needs a stride for each index".into());
        }
        let moved: i32 = indices
            .iter()
            .zip(strides)
            .map(|(index, stride)| index * stride)
            .sum();
        let [low, high] = match (entry.bit, entry.bits) {
            (Some(bit), _) => {
                [(i32::from(bit) + entry.bit_stride.unwrap_or(0) * indices.last().unwrap_or(&0))
                    as u8; 2]
            }
            (None, Some(bits)) => bits,
            (None, None) => [0, (size * 8).wrapping_sub(1)],
        };
        if !matches!(size, 1 | 2 | 4) || low > high || high >= size * 8 {
            return Err("its size or its bits are impossible".into());
        }
        let at = entry.at.resolve(self.symbols)?.wrapping_add_signed(moved);
        Ok(Place {
            index,
            at: self.space.offset_of(self.symbols.moves().field(at)),
            size,
            shift: low,
            mask: u32::MAX >> (31 - (high - low)),
            codec: self.codec(field, entry)?,
            write_only: entry.write_only && field.optional,
            field: field.clone(),
        })
    }

    fn codec(&self, field: &Field, entry: &PlaceEntry) -> Result<Codec, String> {
        let step = entry.step.unwrap_or(1);
        if let (Unit::Choice(names), Some(originals)) = (field.unit, &entry.copy_of) {
            let source = |&name: &&str| match originals.get(name) {
                Some(at) => at.resolve(self.symbols).map(offset_of).map(Source::Copy),
                None => (entry.values.as_ref().and_then(|values| values.get(name)))
                    .map_or(Ok(u32::MAX), |bits| bits.resolve(self.symbols))
                    .map(Source::Fixed),
            };
            return Ok(Codec::Copies(
                names.iter().map(source).collect::<Result<_, _>>()?,
            ));
        }
        Ok(match (field.unit, &entry.values, &entry.points_into) {
            (Unit::Sprites, ..) => Codec::Sprites(self.sprites.clone()),
            (Unit::Art, ..) => Codec::Art(self.art.clone()),
            (_, _, Some(_)) if !field.optional || step == 0 => {
                return Err("a pointer is an Option, with a step".into());
            }
            (_, _, Some(Location::Symbol(name))) if name == PLACEMENTS => Codec::Pointer {
                base: Base::Placements,
                step,
            },
            (_, _, Some(Location::Symbol(name))) if name == RINGS => Codec::Pointer {
                base: Base::Rings,
                step,
            },
            (_, _, Some(base)) => {
                // The games reach RAM through 16-bit addresses, which the CPU extends with ones.
                let base = base.resolve(self.symbols)?;
                let is_table = self.symbols.get("object_table") == Some(base);
                let step = self
                    .symbols
                    .moves()
                    .slot_size
                    .filter(|_| is_table)
                    .unwrap_or(step);
                Codec::Pointer {
                    base: Base::Fixed(if base >= IMAGE_BASE {
                        base | 0xFF00_0000
                    } else {
                        base
                    }),
                    step,
                }
            }
            (unit, Some(values), _) => {
                let names = if let Unit::Choice(names) = unit {
                    names
                } else {
                    &["false", "true"]
                };
                if let Some(unknown) = values.keys().find(|name| !names.contains(&name.as_str())) {
                    return Err(format!("it has no value {unknown}"));
                }
                let bits = |&name: &&str| {
                    values
                        .get(name)
                        .map_or(Ok(u32::MAX), |value| value.resolve(self.symbols))
                };
                Codec::Values(names.iter().map(bits).collect::<Result<_, _>>()?)
            }
            (Unit::Flag, ..) if entry.loose || step == 1 && !field.optional => Codec::Loose,
            _ if step == 1 => Codec::Plain,
            _ if step.is_power_of_two() => Codec::Rotated(step.ilog2()),
            _ => return Err("its step is not a power of two".into()),
        })
    }
}

impl Place {
    pub fn bytes(&self) -> Range<usize> {
        self.at..self.at + usize::from(self.size)
    }

    /// Which bits of the byte at `offset` are its own.
    pub fn bits_in(&self, offset: usize) -> u8 {
        if !self.bytes().contains(&offset) {
            return 0;
        }
        (self.mask << self.shift >> (8 * (self.bytes().end - 1 - offset))) as u8
    }

    #[inline]
    fn whole(&self, memory: &[u8]) -> u32 {
        memory[self.bytes()]
            .iter()
            .fold(0, |whole, &byte| whole << 8 | u32::from(byte))
    }

    #[inline]
    pub fn bits(&self, memory: &[u8]) -> u32 {
        self.whole(memory) >> self.shift & self.mask
    }

    fn bits_from(&self, source: Source, memory: &[u8]) -> u32 {
        let offset = match source {
            Source::Copy(offset) => offset,
            Source::Fixed(bits) => return bits,
        };
        let bytes = memory.iter().skip(offset).take(self.size.into());
        bytes.fold(0, |whole, &byte| whole << 8 | u32::from(byte))
    }

    /// The bits of each choice that this game has.
    pub(super) fn choices(&self) -> impl Iterator<Item = u32> {
        let values = if let Codec::Values(values) = &self.codec {
            &values[..]
        } else {
            &[]
        };
        values.iter().copied().filter(|&bits| bits != u32::MAX)
    }

    /// Its bits as reports give them: with a sign if it has one.
    pub fn number(&self, memory: &[u8]) -> i64 {
        let unused = self.mask.leading_zeros();
        match self.field.unit {
            Unit::Signed | Unit::Pixels | Unit::Speed => {
                ((self.bits(memory) << unused) as i32 >> unused).into()
            }
            _ => self.bits(memory).into(),
        }
    }

    #[inline]
    pub fn set_bits(&self, memory: &mut [u8], bits: u32) {
        let (own, bits) = (self.mask << self.shift, (bits & self.mask) << self.shift);
        match &mut memory[self.bytes()] {
            [byte] => *byte = *byte & !own as u8 | bits as u8,
            [high, low] => {
                [*high, *low] =
                    (u16::from_be_bytes([*high, *low]) & !own as u16 | bits as u16).to_be_bytes()
            }
            [a, b, c, d] => {
                [*a, *b, *c, *d] =
                    (u32::from_be_bytes([*a, *b, *c, *d]) & !own | bits).to_be_bytes()
            }
            _ => {}
        }
    }

    fn rotated(&self, bits: u32, left: u32) -> u32 {
        let wide = u64::from(bits & self.mask) << left;
        (wide | wide >> self.mask.count_ones()) as u32 & self.mask
    }

    #[inline]
    pub fn encode(&self, raw: Raw, memory: &mut [u8], context: &Context) {
        let raw = match (self.write_only, &self.codec) {
            (true, _) if raw == 0 => return,
            (false, _) | (_, Codec::Pointer { .. }) => raw,
            (true, _) => raw - 1,
        };
        let bits = match &self.codec {
            Codec::Loose if raw != 0 && self.bits(memory) != 0 => return,
            Codec::Plain | Codec::Loose => raw as u32,
            Codec::Rotated(left) => self.rotated(raw as u32, *left),
            Codec::Values(values) => values.get(raw as usize).copied().unwrap_or(u32::MAX),
            Codec::Copies(sources) => sources
                .get(raw as usize)
                .map_or(u32::MAX, |&source| self.bits_from(source, memory)),
            Codec::Pointer { .. } if raw == 0 => 0,
            Codec::Pointer { base, step } => base
                .address(context)
                .wrapping_add((raw as u32 - 1).wrapping_mul(*step)),
            Codec::Sprites(addresses) => match Sprites::from_raw(raw) {
                Sprites::Opaque(bits) => bits,
                Sprites::Set(set) => addresses.of(set),
                Sprites::Piece { set, frame, piece } => {
                    addresses.of_piece(set, frame, piece, &context.rom)
                }
            },
            Codec::Art(addresses) => match Art::from_raw(raw) {
                Art::Opaque(bits) => bits,
                Art::Named(name) => addresses.of(name),
            },
        };
        self.set_bits(memory, bits);
    }

    /// Bits that stand for no value give one that encodes differently, so that they do not go unseen.
    pub fn decode(&self, memory: &[u8], context: &Context) -> Raw {
        let bits = self.bits(memory);
        match &self.codec {
            _ if self.write_only => 0,
            Codec::Plain => bits.into(),
            Codec::Loose => (bits != 0).into(),
            Codec::Rotated(left) => self.rotated(bits, self.mask.count_ones() - left).into(),
            Codec::Values(values) => values.iter().position(|&it| it == bits).unwrap_or(0) as Raw,
            Codec::Copies(sources) => sources
                .iter()
                .position(|&source| self.bits_from(source, memory) == bits)
                .unwrap_or(0) as Raw,
            Codec::Pointer { .. } if bits == 0 => 0,
            Codec::Pointer { base, step } => {
                Raw::from((bits.wrapping_sub(base.address(context)) & self.mask) / step) + 1
            }
            Codec::Sprites(addresses) => addresses
                .name(bits)
                .map_or(Sprites::Opaque(bits), Sprites::Set)
                .to_raw(),
            Codec::Art(addresses) => addresses
                .name(bits)
                .map_or(Art::Opaque(bits), Art::Named)
                .to_raw(),
        }
    }

    /// The name of the choice in `memory`, if it is one.
    pub fn choice(
        &self,
        memory: &[u8],
        context: &Context,
        stages: &[&'static str],
    ) -> Option<&'static str> {
        let names = match self.field.unit {
            Unit::Choice(names) => names,
            _ if self.field.name == "stage" => stages,
            _ => return None,
        };
        let is_known =
            !matches!(&self.codec, Codec::Values(values) if !values.contains(&self.bits(memory)));
        names
            .get(self.decode(memory, context) as usize)
            .copied()
            .filter(|_| is_known)
    }

    /// Whether encoding a value again could change nothing, in memory that nobody else has written.
    pub fn depends_on_value_alone(&self) -> bool {
        !matches!(self.codec, Codec::Copies(_) | Codec::Pointer { .. })
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.bytes()
            .any(|offset| self.bits_in(offset) & other.bits_in(offset) != 0)
    }
}
