//! What a byte that differs is called, and whether the user meant it to.

use std::collections::BTreeSet;
use std::ops::Range;

use lockstep_mechanics::inspect::Unit;
use lockstep_profile::model::{Place, offset_of};
use lockstep_profile::parse_address;

use super::chart::{Chart, Named, is_in_group};
use super::side::Side;
use crate::{Error, Game, Result};

/// The first slots, in every game that has them.
const PLAYERS: [&str; 2] = ["player", "sidekick"];

/// Where a byte of the base lies.
pub struct Spot<'a> {
    pub slot: Option<usize>,
    /// What the slot holds in the base, in the hack, or held until now. The first is for reports.
    pub objects: Vec<String>,
    /// Never empty. The first is for reports.
    pub fields: Vec<Named>,
    /// The model's place for the first, if it is in a slot and has one.
    pub place: Option<&'a Place>,
}

/// `None` for a free slot.
pub fn object_name(chart: &Chart, id: u32, slot: Option<usize>, hack: &Game) -> Option<String> {
    let by_number = format!("object_{id:02x}");
    let name = match &chart.layout {
        Some(layout) => layout.slots.name_of(id, slot)?,
        None if id == 0 => return None,
        None => by_number.clone(),
    };
    let by_label = || {
        let is_pointer = chart.id_bytes(0).len() > 1;
        let code = chart
            .relocation
            .as_ref()
            .filter(|_| is_pointer && name == by_number)?
            .forth(id);
        Some(hack.labels()?.routine(code.unwrap_or(id))?.to_lowercase())
    };
    Some(by_label().unwrap_or(name))
}

impl<'a> Spot<'a> {
    pub fn new(chart: &'a Chart, offset: usize, [base, hack]: &[Side; 2]) -> Self {
        let Some(slot) = chart.slot_at(offset) else {
            let named = chart.globals.iter().filter(|it| it.bytes.contains(&offset));
            return Self {
                slot: None,
                objects: Vec::new(),
                fields: named.cloned().collect(),
                place: None,
            };
        };
        let (start, slots) = (
            chart.slot(slot).start,
            chart.layout.as_ref().map(|it| &it.slots),
        );
        let deleted = base.history(chart.id_bytes(slot).end - 1).next();
        let deleted = deleted
            .map(|(index, _)| base.store(index))
            .filter(|it| it.offset == start);
        let deleted = deleted
            .and_then(|it| Some(it.old >> (8 * it.size.checked_sub(chart.id_bytes(slot).len())?)));
        let ids = [
            chart.id_in(slot, base.ram()),
            chart.id_in_hack(slot, hack.ram()),
        ];
        let objects = ids.into_iter().chain(deleted);
        let objects = objects.filter_map(|id| object_name(chart, id, Some(slot), &hack.game));

        let wrong_bits = match base.ram()[offset] ^ hack.ram()[chart.moved_offset(offset)] {
            0 => u8::MAX,
            bits => bits,
        };
        let place = slots.and_then(|it| {
            let mut places = it
                .id
                .iter()
                .chain(&it.kinds[it.kind_in(slot, base.ram())].all);
            places.find(|it| it.bits_in(offset - start) & wrong_bits != 0)
        });
        let of_model = place.map(|it| Named {
            name: it.field.name.clone(),
            unit: it.field.unit,
            bytes: it.bytes(),
        });
        let of_profile = chart
            .fields
            .iter()
            .filter(|it| it.bytes.contains(&(offset - start)));
        // What no layout names is as wide as the game's own write.
        let written = base.last_store(offset).filter(|it| it.offset >= start);
        let written = written.map_or(offset..offset + 1, |it| it.offset..it.offset + it.size);
        let unnamed = [written, offset..offset + 1].map(|bytes| Named {
            name: format!("byte_{:02x}", bytes.start - start),
            unit: Unit::Unsigned,
            bytes: bytes.start - start..bytes.end - start,
        });
        let in_ram = |it: Named| Named {
            bytes: start + it.bytes.start..start + it.bytes.end,
            ..it
        };
        let fields = of_model
            .into_iter()
            .chain(of_profile.cloned())
            .chain(unnamed);
        Self {
            slot: Some(slot),
            objects: objects.collect(),
            fields: fields.map(in_ram).collect(),
            place,
        }
    }
}

/// One `--ignore`.
#[derive(Clone)]
pub struct Ignore {
    pub text: String,
    /// How many bytes it has put back.
    pub count: u64,
    what: What,
}

#[derive(Clone)]
enum What {
    Bytes(Range<usize>),
    /// An object, a field, both with a dot between, or a label of the hack's.
    Name(String),
}

impl Ignore {
    pub fn parse(text: &str, chart: &Chart, hack: &Game) -> Result<Self> {
        let refuse = |cause: &str| Error::BadInput(format!("--ignore {text}: {cause}"));
        let name = text.trim().to_lowercase().replace([' ', '-'], "_");
        let (objects, fields) = vocabulary(chart);
        let is_label = |name: &str| hack.labels().is_some_and(|it| it.get(name).is_some());
        let numbered = |name: &str, prefix| {
            name.strip_prefix(prefix)
                .is_some_and(|it| u32::from_str_radix(it, 16).is_ok())
        };
        let is_object = |it: &str| {
            objects.contains(it) || numbered(it, "object_") || numbered(it, "slot") || is_label(it)
        };
        let is_field =
            |it: &str| fields.iter().any(|own| is_in_group(own, it)) || numbered(it, "byte_");
        let is_both = name
            .split_once('.')
            .is_some_and(|(object, field)| is_object(object) && is_field(field));
        let what = if is_object(&name) || is_field(&name) || is_both {
            What::Name(name)
        } else if let Some(value) = parse_address(text.trim()) {
            let value = value.map_err(|cause| refuse(&cause))?;
            let start = Some(offset_of(value.address())).filter(|_| value.is_in_ram());
            let start = start.ok_or_else(|| refuse("give an address in RAM"))?;
            What::Bytes(start..start + usize::from(value.size()))
        } else {
            let likeness = |own: &&String| (strsim::jaro_winkler(own, &name) * 1000.0) as u32;
            let nearest = objects
                .iter()
                .chain(&fields)
                .max_by_key(likeness)
                .filter(|it| likeness(it) > 800);
            let guess = nearest
                .map(|it| format!(" (is it {it}?)"))
                .unwrap_or_default();
            return Err(refuse(&format!(
                "no object, field or label has this name{guess}. Write it as a finding does: chopper, chopper.y_speed, rings, or FFD008.w"
            )));
        };
        Ok(Self {
            text: text.into(),
            count: 0,
            what,
        })
    }

    pub fn is_object(&self, object: &str) -> bool {
        matches!(&self.what, What::Name(name) if name == object)
    }

    /// `labels` are those of the instruction behind the difference.
    pub fn covers(&self, offset: usize, spot: &Spot, labels: &[&str]) -> bool {
        let name = match &self.what {
            What::Bytes(bytes) => return bytes.contains(&offset),
            What::Name(name) => name,
        };
        let is_slot =
            |slot: usize, it: &str| PLAYERS.get(slot) == Some(&it) || format!("slot{slot}") == it;
        let is_object = |it: &str| {
            spot.objects.iter().any(|own| own == it)
                || spot.slot.is_some_and(|slot| is_slot(slot, it))
        };
        let is_field = |it: &str| spot.fields.iter().any(|own| is_in_group(&own.name, it));
        is_object(name)
            || is_field(name)
            || name
                .split_once('.')
                .is_some_and(|(object, field)| is_object(object) && is_field(field))
            || labels.iter().any(|it| it.eq_ignore_ascii_case(name))
    }
}

/// The names of objects, and those of fields.
fn vocabulary(chart: &Chart) -> (BTreeSet<String>, BTreeSet<String>) {
    let mut objects = BTreeSet::from(PLAYERS.map(String::from));
    let named = chart.globals.iter().chain(&chart.fields);
    let mut fields: BTreeSet<String> = named.map(|it| it.name.clone()).collect();
    if let Some(slots) = chart.layout.as_ref().map(|it| &it.slots) {
        objects.extend(slots.names().map(String::from));
        let places = slots.kinds.iter().flat_map(|it| &it.all).chain(&slots.id);
        fields.extend(places.map(|it| it.field.name.clone()));
    }
    (objects, fields)
}
