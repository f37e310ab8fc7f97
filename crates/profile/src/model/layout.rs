//! Where all of a model's fields lie in one game's memory.

use std::collections::BTreeMap;
use std::ops::Range;

use lockstep_mechanics::inspect::{Field, KindFields, Model, Unit, fields_of};

use super::file::{self, KindEntry, ModelFile, PlaceEntry, Stretch};
use super::place::{Addresses, Place, Resolver};
use super::{IMAGE_SIZE, Space};
use crate::{Profile, Symbols};

/// Every model with an object table has these two kinds. A foreign object's first field is its id.
const FREE: &str = "free";
const FOREIGN: &str = "foreign";

#[derive(Debug)]
pub struct Layout {
    pub space: Space,
    /// Sorted by offset.
    pub globals: Vec<Place>,
    /// For each byte, the first of them that could reach it.
    first_global: Vec<u32>,
    pub slots: SlotLayout,
    /// The stretches of the image that are compared, in order.
    pub compared: Vec<Range<usize>>,
    is_compared: Vec<bool>,
    /// Level content that the game keeps in RAM, and what the reader needs to make sense of it.
    content: Vec<Range<usize>>,
    pub(super) symbols: Symbols,
}

#[derive(Debug, Default)]
pub struct SlotLayout {
    pub start: usize,
    pub count: usize,
    pub size: usize,
    /// Where a slot says what it holds. `None` without an object table.
    pub id: Option<Place>,
    pub aliases: super::Aliases,
    pub body: Vec<Place>,
    /// By the model's index.
    pub kinds: Vec<KindLayout>,
    /// How many of a slot's values are the body's, and the most that it has in all.
    pub shared_values: usize,
    pub most_values: usize,
    /// By id, and by the slot for a kind that only one slot has.
    by_id: BTreeMap<(u32, Option<usize>), usize>,
    /// The kinds that take an id over from those, each with that id and its condition.
    variants: Vec<(usize, u32, file::When)>,
    free: usize,
    foreign: usize,
    foreign_names: BTreeMap<u32, String>,
}

#[derive(Debug)]
pub struct KindLayout {
    pub name: String,
    pub stages: &'static [&'static str],
    /// `None` for a foreign object, and for a kind that this game lacks.
    pub id: Option<u32>,
    pub own: Vec<Place>,
    /// Its own places, and those of the body that it has not taken over.
    pub all: Vec<Place>,
    /// For each of its values, which of `all` holds it.
    pub by_value: Vec<Option<u16>>,
    /// Those of `all` that must be encoded even if their values have not changed.
    pub unsteady: Vec<u16>,
}

impl Layout {
    pub(super) fn new<M: Model>(file: &ModelFile, profile: &Profile) -> Result<Self, String> {
        let symbols = &profile.symbols;
        let pieces = file
            .slot
            .as_ref()
            .map(|slot| slot.pieces)
            .unwrap_or_default();
        let space = Space::new(file, symbols)?;
        let resolver = Resolver {
            symbols,
            space: &space,
            optional: &file.optional,
            sprites: Addresses::new(symbols, "sprites_", pieces),
            art: Addresses::new(symbols, "art_", pieces),
        };
        let mut globals = resolver.place_all(
            &fields_of::<M>(),
            0,
            &file::places(&file.globals)?,
            &file.absent,
        )?;
        globals.sort_by_key(|place| place.at);
        let slots = SlotLayout::new::<M>(file, profile, &resolver)?;

        let mut stretches: Vec<_> = globals
            .iter()
            .map(Place::bytes)
            .chain([slots.bytes()])
            .collect();
        let bytes = |stretch: &Stretch| {
            let start = space.offset_of(stretch.at.resolve(symbols)?);
            Ok::<_, String>(start..start + stretch.size as usize)
        };
        let content: Vec<_> = file
            .content_in_ram
            .iter()
            .map(bytes)
            .collect::<Result<_, _>>()?;
        stretches.extend(content.iter().cloned());
        for unnamed in &file.unnamed {
            stretches.push(bytes(unnamed)?);
        }
        let mut is_compared = vec![false; IMAGE_SIZE];
        for stretch in stretches {
            is_compared
                .get_mut(stretch)
                .ok_or("a field runs past the end of memory")?
                .fill(true);
        }
        Ok(Self {
            space,
            compared: runs(&is_compared),
            is_compared,
            content,
            symbols: symbols.clone(),
            first_global: first_globals(&globals),
            globals,
            slots,
        })
    }

    #[inline]
    pub fn is_compared(&self, offset: usize) -> bool {
        self.is_compared.get(offset).is_some_and(|&it| it)
    }

    /// For a trace that was made when less was compared.
    pub fn compare_only(&mut self, stretches: &[Range<usize>]) {
        for (offset, is_compared) in self.is_compared.iter_mut().enumerate() {
            *is_compared = *is_compared && stretches.iter().any(|it| it.contains(&offset));
        }
        self.compared = runs(&self.is_compared);
    }

    pub(super) fn has_content(&self) -> bool {
        !self.content.is_empty()
    }

    pub fn is_content(&self, offset: usize) -> bool {
        self.content.iter().any(|bytes| bytes.contains(&offset))
    }

    /// The globals that have bits in this byte.
    pub fn globals_at(&self, offset: usize) -> impl Iterator<Item = &Place> {
        self.globals[self.first_global[offset] as usize..]
            .iter()
            .take_while(move |place| place.at <= offset)
            .filter(move |place| place.bits_in(offset) != 0)
    }
}

fn first_globals(globals: &[Place]) -> Vec<u32> {
    let mut firsts = Vec::with_capacity(IMAGE_SIZE);
    for (number, place) in globals.iter().enumerate() {
        firsts.resize(place.at + size_of::<u32>(), number as u32);
    }
    firsts.resize(IMAGE_SIZE, globals.len() as u32);
    firsts
}

fn runs(flags: &[bool]) -> Vec<Range<usize>> {
    let mut end = 0;
    let with_place = |run: &[bool]| {
        end += run.len();
        run[0].then_some(end - run.len()..end)
    };
    flags
        .chunk_by(|a, b| a == b)
        .filter_map(with_place)
        .collect()
}

impl SlotLayout {
    fn new<M: Model>(
        file: &ModelFile,
        profile: &Profile,
        resolver: &Resolver,
    ) -> Result<Self, String> {
        let Some(slot) = &file.slot else {
            return Ok(Self::default());
        };
        let (body_fields, kinds) = M::slot_fields();
        let moves = profile.symbols.moves();
        // An alias has the game's id in its lowest byte.
        let renumbered = |id: u32| id & !0xFF | moves.id(id & 0xFF);
        let index_of = |name: &str| {
            kinds
                .iter()
                .position(|kind| kind.name == name)
                .ok_or_else(|| format!("the model has no kind {name}"))
        };
        let id_field = Field {
            name: "kind".into(),
            unit: Unit::Unsigned,
            bytes: 1,
            optional: false,
        };
        let id = resolver.place(body_fields.len(), &id_field, &slot.id, &[])?;
        let (address, count, size) = match (&slot.table, &profile.objects) {
            (Some(own), _) => (own.at.resolve(resolver.symbols)?, own.count, own.size),
            (None, main) => (main.address, main.slots, main.slot_size),
        };
        let mut layout = Self {
            start: resolver.space.offset_of(address),
            count: count as usize,
            size: size as usize,
            body: resolver.place_all(&body_fields, 0, &file::places(&file.body)?, &file.absent)?,
            shared_values: body_fields.len(),
            most_values: body_fields.len()
                + kinds
                    .iter()
                    .map(|kind| kind.fields.len())
                    .max()
                    .unwrap_or(0),
            aliases: slot.aliases.moved(moves),
            free: index_of(FREE)?,
            foreign: index_of(FOREIGN)?,
            foreign_names: file::by_number(&file.names)
                .map(|(id, name)| (renumbered(id), name.into()))
                .chain(
                    profile
                        .symbols
                        .with_prefix("foreign_")
                        .map(|(name, id)| (id, name.into())),
                )
                .collect(),
            ..Self::default()
        };
        layout.by_id.insert((0, None), layout.free);
        for name in file.kinds.keys() {
            index_of(name)?;
        }
        for (index, kind) in kinds.iter().enumerate() {
            let Some(entry) = file.kinds.get(kind.name) else {
                let mut own = Vec::new();
                if kind.name == FOREIGN {
                    let entries = file::places(&slot.foreign)?;
                    own.push(id.clone());
                    own.extend(resolver.place_all(
                        &kind.fields[1..],
                        body_fields.len() + 1,
                        &entries,
                        &file.absent,
                    )?);
                }
                layout.add_kind(kind, None, own)?;
                continue;
            };
            let in_kind = |cause| format!("{}: {cause}", kind.name);
            let first_id = renumbered(entry.id.resolve(resolver.symbols).map_err(in_kind)?);
            let mut own =
                own_places(file, entry, kind, body_fields.len(), resolver).map_err(in_kind)?;
            own.extend(
                stage_place(entry, kind, &body_fields, &slot.id, resolver).map_err(in_kind)?,
            );
            // A field that lies over the id is a code pointer, and each of its values is this kind.
            let pointers = own
                .iter()
                .filter(|it| it.overlaps(&id))
                .flat_map(Place::choices);
            if let Some(when) = &entry.when {
                layout.variants.push((index, first_id, when.moved(moves)));
            }
            for id in pointers.chain(entry.when.is_none().then_some(first_id)) {
                if *layout.by_id.entry((id, entry.slot)).or_insert(index) != index {
                    return Err(format!("{} has another kind's id", kind.name));
                }
            }
            layout.add_kind(kind, Some((entry, first_id)), own)?;
        }
        layout.id = Some(id);
        Ok(layout)
    }

    fn add_kind(
        &mut self,
        kind: &KindFields,
        entry: Option<(&KindEntry, u32)>,
        own: Vec<Place>,
    ) -> Result<(), String> {
        let clashes = |(number, place): (usize, &Place)| {
            place.bytes().end > self.size || own[..number].iter().any(|it| it.overlaps(place))
        };
        if let Some((_, place)) = own.iter().enumerate().find(|&it| clashes(it)) {
            return Err(format!(
                "{}'s {} overlaps another field or the next slot",
                kind.name, place.field.name
            ));
        }
        let leftovers = entry.and_then(|(entry, _)| entry.leftovers);
        let kept = self.body.iter().filter(|place| {
            leftovers.is_none_or(|[first, last]| !(first..=last).contains(&place.at))
                && !own
                    .iter()
                    .any(|it| it.overlaps(place) || it.index == place.index)
        });
        let all: Vec<_> = kept.chain(&own).cloned().collect();
        let (mut by_value, mut unsteady) = (
            vec![None; self.shared_values + kind.fields.len()],
            Vec::new(),
        );
        let (mut taken, mut shared) = (vec![0; self.size], vec![0; self.size]);
        for place in &all {
            for at in place.bytes().filter(|&at| at < self.size) {
                shared[at] |= taken[at] & place.bits_in(at);
                taken[at] |= place.bits_in(at);
            }
        }
        let shares_bits = |place: &Place| {
            (place.bytes()).any(|at| {
                shared
                    .get(at)
                    .is_none_or(|bits| bits & place.bits_in(at) != 0)
            })
        };
        for (number, place) in (0..).zip(&all) {
            match &mut by_value[place.index] {
                free @ None if place.depends_on_value_alone() && !shares_bits(place) => {
                    *free = Some(number)
                }
                _ => unsteady.push(number),
            }
        }
        self.kinds.push(KindLayout {
            name: entry
                .and_then(|(entry, _)| entry.name.clone())
                .unwrap_or(kind.name.into()),
            stages: kind.stages,
            id: entry.map(|(_, id)| id).or((kind.name == FREE).then_some(0)),
            all,
            by_value,
            unsteady,
            own,
        });
        Ok(())
    }

    pub fn bytes(&self) -> Range<usize> {
        self.start..self.start + self.count * self.size
    }

    pub fn bytes_of(&self, slot: usize) -> Range<usize> {
        self.start + slot * self.size..self.start + (slot + 1) * self.size
    }

    pub fn slot_at(&self, offset: usize) -> Option<usize> {
        self.bytes()
            .contains(&offset)
            .then(|| (offset - self.start) / self.size)
    }

    pub fn id_in(&self, slot: usize, image: &[u8]) -> u32 {
        let bytes = &image[self.bytes_of(slot)];
        self.id
            .as_ref()
            .map_or(0, |place| self.aliases.refine(place.bits(bytes), bytes))
    }

    /// The model's kind for this id, if it has one.
    pub fn modelled(&self, id: u32, slot: Option<usize>) -> Option<usize> {
        self.by_id
            .get(&(id, slot))
            .or_else(|| self.by_id.get(&(id, None)))
            .copied()
    }

    pub fn kind_in(&self, slot: usize, image: &[u8]) -> usize {
        let (id, memory) = (self.id_in(slot, image), &image[self.bytes_of(slot)]);
        let variant = self
            .variants
            .iter()
            .find(|(_, it, when)| *it == id && when.holds(memory));
        variant
            .map(|it| it.0)
            .or_else(|| self.modelled(id, Some(slot)))
            .unwrap_or(self.foreign)
    }

    pub fn is_free(&self, slot: usize, image: &[u8]) -> bool {
        self.id_in(slot, image) == 0 && self.kind_in(slot, image) == self.free
    }

    /// All that reports can call an object, but for `object_` and a number.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let modelled = self
            .kinds
            .iter()
            .filter(|it| it.id.is_some_and(|id| id != 0));
        let names = modelled
            .map(|it| &it.name)
            .chain(self.foreign_names.values());
        names.map(String::as_str)
    }

    /// What reports call the object with this id. `None` for a free slot.
    pub fn name_of(&self, id: u32, slot: Option<usize>) -> Option<String> {
        match self.modelled(id, slot) {
            Some(kind) => (kind != self.free).then(|| self.kinds[kind].name.clone()),
            None => Some(
                self.foreign_names
                    .get(&id)
                    .cloned()
                    .unwrap_or_else(|| format!("object_{id:02x}")),
            ),
        }
    }
}

fn own_places(
    file: &ModelFile,
    entry: &KindEntry,
    kind: &KindFields,
    first: usize,
    resolver: &Resolver,
) -> Result<Vec<Place>, String> {
    let entry = match &entry.like {
        Some(other) => file
            .kinds
            .get(other)
            .ok_or_else(|| format!("there is no kind {other}"))?,
        None => entry,
    };
    resolver.place_all(
        &kind.fields,
        first,
        &file::places(&entry.fields)?,
        &file.absent,
    )
}

/// The body's stage, for a kind that keeps it as its code pointer.
fn stage_place(
    entry: &KindEntry,
    kind: &KindFields,
    body_fields: &[Field],
    id: &PlaceEntry,
    resolver: &Resolver,
) -> Result<Option<Place>, String> {
    let stage = body_fields.iter().position(|field| field.name == "stage");
    let (Some(index), Some(&first), false) = (stage, kind.stages.first(), entry.stages.is_empty())
    else {
        return Ok(None);
    };
    let field = Field {
        unit: Unit::Choice(kind.stages),
        ..body_fields[index].clone()
    };
    let mut values = entry.stages.clone();
    values.insert(first.into(), entry.id.clone());
    let place = PlaceEntry {
        values: Some(values),
        ..id.clone()
    };
    resolver.place(index, &field, &place, &[]).map(Some)
}
