//! Which bytes of two games are compared, where each lies in the other, and what they are called.

use std::ops::Range;
use std::sync::Arc;

use lockstep_mechanics::inspect::Unit;
use lockstep_profile::model::{IMAGE_SIZE, Layout, Place, offset_of};
use lockstep_profile::{Profile, Ram, Value};
use lockstep_rebuilt::Relocation;

use crate::census::sonic_layout;

/// The model's groups of fields that are compared beside the table, so that a change to one is
/// blamed on its own code, and not on the first object that reads it.
const CAUSES: [&str; 11] = [
    "physics",
    "tails",
    "camera",
    "oscillators",
    "cycles",
    "water",
    "events",
    "power_ups",
    "super_form",
    "bonus",
    "chain",
];
/// These values are given to the games, not worked out by them.
const INPUTS: [&str; 2] = ["vblank_counter", "pad"];
const SPECIAL_STAGE: &str = "special_stage.";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Number,
    /// Elsewhere, its memory is put to other uses.
    NumberInLevels,
    NumberInStages,
    /// A byte of a slot that each object uses in its own way.
    Scratch,
    Pointer,
    Id,
}

/// A field of the base.
#[derive(Clone)]
pub struct Named {
    pub name: String,
    pub unit: Unit,
    pub bytes: Range<usize>,
}

/// Offsets are the base's, unless a name says otherwise.
pub struct Chart {
    pub relocation: Option<Arc<Relocation>>,
    pub layout: Option<Layout>,
    table: Range<usize>,
    pub slot_size: usize,
    id: Range<usize>,
    hack_ids: Vec<u8>,
    roles: Vec<Option<Role>>,
    across: Vec<u16>,
    back: Vec<Option<u16>>,
    pub globals: Vec<Named>,
    /// As in a slot that begins at 0.
    pub fields: Vec<Named>,
}

pub fn is_in_group(name: &str, group: &str) -> bool {
    let rest = name.strip_prefix(group);
    rest.is_some_and(|it| it.is_empty() || it.starts_with(['.', '[']))
}

fn bytes_of(value: Value) -> Range<usize> {
    let start = offset_of(value.address());
    start..start + usize::from(value.size())
}

impl Chart {
    pub fn new(base: &Profile, hack: &Profile, relocation: Option<Arc<Relocation>>) -> Self {
        let (start, slot_size) = (
            offset_of(base.objects.address),
            base.objects.slot_size as usize,
        );
        let field = |name: &str| {
            let bytes = bytes_of(base.value(&format!("slot0.{name}"))?);
            Some(Named {
                name: name.into(),
                unit: if name.ends_with("speed") {
                    Unit::Speed
                } else {
                    Unit::Unsigned
                },
                bytes: bytes.start - start..bytes.end - start,
            })
        };
        let mut chart = Self {
            relocation,
            layout: sonic_layout(base).map(|it| it.1),
            table: start..start + base.objects.slots as usize * slot_size,
            slot_size,
            id: field("id").or(field("code")).map_or(0..0, |it| it.bytes),
            hack_ids: (0..=u8::MAX).collect(),
            roles: vec![None; IMAGE_SIZE],
            across: vec![0; IMAGE_SIZE],
            back: vec![None; IMAGE_SIZE],
            globals: Vec::new(),
            fields: base.object_fields().filter_map(field).collect(),
        };
        let [ours, theirs] = [base, hack].map(|it| it.symbols.moves());
        for &id in ours.ids.keys().chain(theirs.ids.keys()) {
            chart.hack_ids[ours.id(id) as usize] = theirs.id(id) as u8;
        }
        chart.add_table(base, hack);
        chart.add_globals(base, hack);
        chart
    }

    fn add(&mut self, ours: usize, theirs: usize, role: Role) {
        if self.roles.get(ours) == Some(&None) && self.back.get(theirs) == Some(&None) {
            (self.roles[ours], self.across[ours]) = (Some(role), theirs as u16);
            self.back[theirs] = Some(ours as u16);
        }
    }

    fn add_table(&mut self, base: &Profile, hack: &Profile) {
        let [ours, theirs] = [base, hack].map(|it| it.symbols.moves());
        let in_original = Some(ours.fields.len())
            .filter(|&it| it > 0)
            .unwrap_or(self.slot_size);
        let in_original = Some(theirs.fields.len())
            .filter(|&it| it > 0)
            .unwrap_or(in_original);
        let in_original = in_original
            .min(self.slot_size)
            .min(hack.objects.slot_size as usize);
        for byte in 0..in_original as u32 {
            let at = ours.field(byte) as usize;
            let is_sprites =
                |it: &Place| it.field.unit == Unit::Sprites && it.bytes().contains(&at);
            let role = match self.id.len() {
                1 if self.id.contains(&at) => Role::Id,
                _ if self.id.contains(&at)
                    || self
                        .layout
                        .iter()
                        .flat_map(|it| &it.slots.body)
                        .any(is_sprites) =>
                {
                    Role::Pointer
                }
                _ if self.fields.iter().any(|it| it.bytes.contains(&at)) => Role::Number,
                _ => Role::Scratch,
            };
            for slot in 0..base.objects.slots {
                let in_hack =
                    hack.objects.address + slot * hack.objects.slot_size + theirs.field(byte);
                self.add(
                    self.slot(slot as usize).start + at,
                    offset_of(in_hack),
                    role,
                );
            }
        }
    }

    fn add_globals(&mut self, base: &Profile, hack: &Profile) {
        let mut values = Vec::new();
        for (name, value) in base.values() {
            let bytes = bytes_of(value);
            let is_input = INPUTS.iter().any(|it| is_in_group(name, it));
            let Some(theirs) = hack
                .value(name)
                .filter(|_| !is_input && !self.table.contains(&bytes.start))
            else {
                continue;
            };
            let role = match name {
                _ if name.starts_with(SPECIAL_STAGE) => Role::NumberInStages,
                _ if name.contains('.') => Role::NumberInLevels,
                _ => Role::Number,
            };
            (bytes.clone().zip(bytes_of(theirs)))
                .for_each(|(ours, theirs)| self.add(ours, theirs, role));
            values.push(Named {
                name: name.into(),
                unit: Unit::Unsigned,
                bytes,
            });
        }
        let is_cause = |it: &&Place| {
            it.size <= 2
                && CAUSES
                    .iter()
                    .any(|group| is_in_group(&it.field.name, group))
        };
        let places = self.layout.iter().flat_map(|it| &it.globals);
        let causes = places.filter(is_cause).map(|it| Named {
            name: it.field.name.clone(),
            unit: it.field.unit,
            bytes: it.bytes(),
        });
        self.globals = causes.collect();
        for ours in self.globals.clone().into_iter().flat_map(|it| it.bytes) {
            self.add(ours, self.moved_offset(ours), Role::NumberInLevels);
        }
        self.globals.extend(values);
    }

    /// Where any byte of the base's RAM lies in the hack.
    pub fn moved_offset(&self, offset: usize) -> usize {
        match (self.roles[offset], &self.relocation) {
            (Some(_), _) => self.across[offset].into(),
            (None, Some(relocation)) => offset_of(relocation.in_ram(0xFF_0000 | offset as u32)),
            (None, None) => offset,
        }
    }

    pub fn of_hack_offset(&self, offset: usize) -> Option<usize> {
        self.back[offset].map(Into::into)
    }

    /// `None` for a byte that is never compared.
    pub fn role(&self, offset: usize) -> Option<Role> {
        self.roles[offset]
    }

    /// What the hack should have where the base has this byte, addresses aside.
    pub fn expected(&self, offset: usize, base: &Ram) -> u8 {
        match self.roles[offset] {
            Some(Role::Id) => self.hack_ids[usize::from(base[offset])],
            _ => base[offset],
        }
    }

    pub fn slots(&self) -> Range<usize> {
        0..self.table.len() / self.slot_size
    }

    pub fn slot(&self, slot: usize) -> Range<usize> {
        let start = self.table.start + slot * self.slot_size;
        start..start + self.slot_size
    }

    pub fn slot_at(&self, offset: usize) -> Option<usize> {
        (self.table.contains(&offset)).then(|| (offset - self.table.start) / self.slot_size)
    }

    /// Where a slot says what it holds.
    pub fn id_bytes(&self, slot: usize) -> Range<usize> {
        let start = self.slot(slot).start;
        start + self.id.start..start + self.id.end
    }

    pub fn id_in(&self, slot: usize, base: &Ram) -> u32 {
        match &self.layout {
            Some(layout) => layout.slots.id_in(slot, base),
            None => number(base[self.id_bytes(slot)].iter().copied()),
        }
    }

    /// The same in the hack, in the base's terms where it has such an object.
    pub fn id_in_hack(&self, slot: usize, hack: &Ram) -> u32 {
        let id = number(self.id_bytes(slot).map(|it| hack[self.moved_offset(it)]));
        let in_base = match self.id.len() {
            1 if u32::from(self.hack_ids[id as usize]) == id => None,
            1 => (0..)
                .zip(&self.hack_ids)
                .find(|it| u32::from(*it.1) == id)
                .map(|it| it.0),
            _ => self.relocation.as_ref().and_then(|it| it.back(id)),
        };
        in_base.unwrap_or(id)
    }
}

pub fn number(bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.fold(0, |number, byte| number << 8 | u32::from(byte))
}
