//! How a rebuilt game's memory is laid out, beside its original's.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::data;

const RAM_START: u32 = 0xFF_0000;

/// The default moves nothing.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Moves {
    /// From each of the original's addresses up to the next, RAM has moved by so much.
    pub ram: BTreeMap<u32, i32>,
    /// Where each byte of the original's slot lies. Empty if none has moved.
    pub fields: Vec<u32>,
    pub slot_size: Option<u32>,
    /// The object ids that have changed, by the original's.
    pub ids: BTreeMap<u32, u32>,
}

impl Moves {
    /// An address outside RAM stays as it is, and so does the top byte.
    pub fn in_ram(&self, address: u32) -> u32 {
        match self.ram.range(..=address & 0xFF_FFFF).next_back() {
            Some((_, &shift)) => address & !0xFFFF | address.wrapping_add_signed(shift) & 0xFFFF,
            None => address,
        }
    }

    pub fn field(&self, offset: u32) -> u32 {
        self.fields.get(offset as usize).copied().unwrap_or(offset)
    }

    pub fn id(&self, id: u32) -> u32 {
        self.ids.get(&id).copied().unwrap_or(id)
    }

    /// Whether slots differ from the original's in more than their address.
    pub fn changes_slots(&self) -> bool {
        !self.fields.is_empty() || self.slot_size.is_some() || !self.ids.is_empty()
    }
}

pub fn is_in_ram(address: u32) -> bool {
    address & 0xFF_FFFF >= RAM_START
}

/// What the community's disassembly calls a few things, from a game's `labels.toml`.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KnownLabels {
    /// By the profile's symbol.
    pub symbols: BTreeMap<String, String>,
    /// By the name of a slot's field.
    pub fields: BTreeMap<String, String>,
    pub slot_size: Option<String>,
    pub object_index: Option<ObjectIndex>,
}

/// The table that leads from an object's id to its code.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ObjectIndex {
    pub at: String,
    pub first_id: u32,
    pub count: u32,
}

impl KnownLabels {
    pub(crate) fn load(game: &str) -> Result<Self, String> {
        let path = format!("{game}/labels.toml");
        toml::from_str(data::file(&path).unwrap_or_default())
            .map_err(|error| format!("{path}: {error}"))
    }
}
