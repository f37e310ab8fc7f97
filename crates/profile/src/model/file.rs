//! The model files as they are written. A game's files are merged into one table.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Table, Value};

use crate::{Moves, Symbols, data, parse_number};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModelFile {
    pub model: String,
    pub rules: Option<ByRevision>,
    pub remake_rules: Option<ByRevision>,
    pub content: String,
    pub level_number: Option<Location>,
    pub second_cpu: Vec<Stretch>,

    pub loops: BTreeMap<String, String>,
    pub seeds: Vec<String>,
    pub leaves: Vec<String>,
    pub abandons: Vec<String>,
    pub unchecked_while: BTreeMap<String, Condition>,
    pub steps: BTreeMap<String, Vec<String>>,
    pub tick_step: String,
    pub objects_step: Option<String>,
    pub slot_register: Option<String>,
    pub interrupts: Interrupts,
    pub inputs: BTreeMap<String, InputEntry>,
    pub modes: BTreeMap<String, String>,

    pub globals: Table,
    pub absent: Vec<String>,
    pub optional: Vec<String>,
    pub unnamed: Vec<Stretch>,
    pub content_in_ram: Vec<Stretch>,
    pub slot: Option<SlotEntry>,
    pub body: Table,
    pub kinds: BTreeMap<String, KindEntry>,
    pub names: BTreeMap<String, String>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum ByRevision {
    Everywhere(String),
    Each(BTreeMap<String, String>),
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Interrupts {
    pub enter: Vec<String>,
    pub leave: Vec<String>,
    pub steps: BTreeMap<String, Vec<String>>,
    pub shared: Vec<Stretch>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum InputEntry {
    Pad {
        port: usize,
    },
    Memory {
        at: Location,
        size: u8,
        #[serde(default)]
        after: bool,
    },
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stretch {
    pub at: Location,
    pub size: u32,
}

/// Holds while a number is not 0, or else while it is in a range.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    pub at: Location,
    pub size: u32,
    pub between: Option<[u32; 2]>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SlotEntry {
    pub table: Option<TableEntry>,
    pub id: PlaceEntry,
    #[serde(default)]
    pub aliases: super::Aliases,
    pub pieces: Pieces,
    #[serde(default)]
    pub foreign: Table,
}

/// An object table other than the game's main one.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableEntry {
    pub at: Location,
    pub count: u32,
    pub size: u32,
}

/// The shape of one frame of a set of sprites.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pieces {
    pub header: u32,
    pub size: u32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KindEntry {
    /// A number, or the symbol of the code that a new one starts with.
    pub id: Location,
    /// Where the stage is a code pointer too: the code of each stage after the first.
    #[serde(default)]
    pub stages: BTreeMap<String, Location>,
    pub name: Option<String>,
    pub slot: Option<usize>,
    pub when: Option<When>,
    pub like: Option<String>,
    /// The first and the last byte that hold what an earlier kind left there, and not the body.
    pub leftovers: Option<[usize; 2]>,
    #[serde(default)]
    pub fields: Table,
}

/// The byte of a slot that tells a kind from others with its id.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct When {
    at: usize,
    mask: Option<u8>,
    is: Vec<u8>,
}

impl When {
    pub fn moved(&self, moves: &Moves) -> Self {
        let at = moves.field(self.at as u32) as usize;
        Self { at, ..self.clone() }
    }

    pub fn holds(&self, slot: &[u8]) -> bool {
        slot.get(self.at)
            .is_some_and(|byte| self.is.contains(&(byte & self.mask.unwrap_or(u8::MAX))))
    }
}

/// An offset in a slot, or a symbol with an optional `+offset`.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum Location {
    Offset(u32),
    Symbol(String),
}

impl Default for Location {
    fn default() -> Self {
        Self::Offset(0)
    }
}

impl Location {
    pub fn resolve(&self, symbols: &Symbols) -> Result<u32, String> {
        match self {
            Self::Offset(offset) => Ok(*offset),
            Self::Symbol(text) => {
                let (name, offset) = text.split_once('+').unwrap_or((text, "0"));
                let offset =
                    parse_number(offset).ok_or_else(|| format!("{text} has a bad offset"))?;
                symbols.past(name, offset as u32)
            }
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlaceEntry {
    pub at: Location,
    pub size: Option<u8>,
    pub bit: Option<u8>,
    pub bits: Option<[u8; 2]>,
    pub step: Option<u32>,
    pub values: Option<BTreeMap<String, Location>>,
    /// Another global, whose `values` this one has too.
    pub values_of: Option<String>,
    pub copy_of: Option<BTreeMap<String, Location>>,
    pub points_into: Option<Location>,
    pub strides: Option<Vec<i32>>,
    pub bit_stride: Option<i32>,
    pub count: Option<usize>,
    pub write_only: bool,
    pub loose: bool,
}

/// The places in a table of fields, by dotted name. A table with an `at` is one place.
pub fn places(table: &Table) -> Result<BTreeMap<String, PlaceEntry>, String> {
    let mut found = BTreeMap::new();
    for (name, value) in table {
        let in_field = |error: toml::de::Error| format!("{name}: {error}");
        match value {
            Value::Table(inner) if !inner.contains_key("at") => {
                found.extend(
                    places(inner)?
                        .into_iter()
                        .map(|(rest, place)| (format!("{name}.{rest}"), place)),
                );
            }
            Value::Table(_) => {
                _ = found.insert(name.clone(), value.clone().try_into().map_err(in_field)?)
            }
            _ => {
                let at = value.clone().try_into().map_err(in_field)?;
                found.insert(
                    name.clone(),
                    PlaceEntry {
                        at,
                        ..PlaceEntry::default()
                    },
                );
            }
        }
    }
    Ok(found)
}

pub fn by_number(names: &BTreeMap<String, String>) -> impl Iterator<Item = (u32, &str)> {
    names
        .iter()
        .filter_map(|(number, name)| Some((parse_number(number)? as u32, name.as_str())))
}

impl ModelFile {
    pub fn load(game: &str, folder: &str) -> Result<Option<Self>, String> {
        let mut merged = Table::new();
        for (path, _) in data::files(&format!("{game}/{folder}/")) {
            merge_file(&mut merged, path)?;
        }
        let of_model = merged
            .get("model")
            .and_then(Value::as_str)
            .map(|model| format!("{model}.toml"));
        if let Some(path) = of_model.filter(|path| data::file(path).is_some()) {
            merge_file(&mut merged, &path)?;
        }
        let file = (!merged.is_empty()).then(|| merged.try_into());
        file.transpose()
            .map_err(|error| format!("{game}/{folder}: {error}"))
    }
}

/// A file's own keys win over those of the files that it includes.
fn merge_file(merged: &mut Table, path: &str) -> Result<(), String> {
    let text = data::file(path).ok_or_else(|| format!("there is no profile file {path}"))?;
    let mut table: Table = text.parse().map_err(|error| format!("{path}: {error}"))?;
    let included: Vec<String> = table
        .remove("include")
        .map_or(Ok(Vec::new()), Value::try_into)
        .map_err(|error| format!("{path}: {error}"))?;
    included
        .iter()
        .try_for_each(|other| merge_file(merged, other))?;
    merge(merged, table);
    Ok(())
}

fn merge(into: &mut Table, from: Table) {
    for (key, value) in from {
        match (into.get_mut(&key), value) {
            (Some(Value::Table(old)), Value::Table(new)) if !new.contains_key("at") => {
                merge(old, new)
            }
            (Some(Value::Array(old)), Value::Array(new)) if key == "absent" => old.extend(new),
            (_, value) => _ = into.insert(key, value),
        }
    }
}
