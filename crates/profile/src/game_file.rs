//! `game.toml` as it is written. `data/README.md` describes its keys.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::modules::ModulesEntry;
use crate::value::{Value, View};
use crate::{Symbols, data};

/// Numbers to store, by the name of a value.
pub type Set = BTreeMap<String, i64>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameFile {
    pub title: String,
    pub symbols: Option<String>,
    pub level_loop: String,
    #[serde(default)]
    pub other_loops: Vec<String>,
    pub act_finished_at: Vec<String>,
    pub characters: Vec<CharacterEntry>,
    pub levels: Vec<LevelEntry>,
    pub attract: AttractEntry,
    pub start: StartEntry,
    pub modules: Option<ModulesEntry>,
    pub objects: ObjectsEntry,
    pub values: BTreeMap<String, ValueEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CharacterEntry {
    pub id: String,
    #[serde(default)]
    pub set: Set,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelEntry {
    pub id: String,
    pub name: String,
    pub set: Set,
    #[serde(default)]
    pub known_by: Set,
    pub model: Option<String>,
    pub r#loop: Option<String>,
    pub module: Option<String>,
    pub entry: Option<String>,
    pub characters: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AttractEntry {
    pub dispatch: String,
    pub modes: Vec<i64>,
    pub demos: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StartEntry {
    pub set: Set,
    #[serde(default)]
    pub level_copies: Vec<String>,
    pub skip: Option<SkipEntry>,
    pub at: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SkipEntry {
    pub from: String,
    pub to: String,
    pub register: usize,
    pub number: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ObjectsEntry {
    pub table: String,
    pub slots: u32,
    pub slot_size: u32,
    pub first_dynamic: u32,
    pub dynamic_slots: u32,
    pub players: Vec<String>,
    pub fields: BTreeMap<String, ValueEntry>,
    pub player_fields: BTreeMap<String, ValueEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ValueEntry {
    pub at: Option<String>,
    #[serde(default)]
    offset: u32,
    r#type: Type,
    bit: Option<u8>,
    between: Option<[u32; 2]>,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "lowercase")]
enum Type {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
}

impl GameFile {
    pub fn load(game: &str) -> Result<Self, String> {
        merged(game)?
            .try_into()
            .map_err(|error: toml::de::Error| error.to_string())
    }
}

/// A game's keys, over those of the game that it extends.
fn merged(game: &str) -> Result<toml::Table, String> {
    let text = data::file(&format!("{game}/game.toml"))
        .ok_or(format!("there is no profile named {game}"))?;
    let mut own: toml::Table = toml::from_str(text).map_err(|error| error.to_string())?;
    let Some(base) = own.remove("extends") else {
        return Ok(own);
    };
    let mut all = merged(base.as_str().unwrap_or_default())?;
    all.extend(own);
    Ok(all)
}

impl ValueEntry {
    pub fn in_slot(&self, slot: u32, symbols: &Symbols) -> Value {
        self.placed(slot + symbols.moves().field(self.offset))
    }

    pub fn past(&self, symbol: &str, symbols: &Symbols) -> Result<Value, String> {
        Ok(self.placed(symbols.past(symbol, self.offset)?))
    }

    fn placed(&self, address: u32) -> Value {
        let (size, whole) = match self.r#type {
            Type::U8 => (1, View::Unsigned),
            Type::I8 => (1, View::Signed),
            Type::U16 => (2, View::Unsigned),
            Type::I16 => (2, View::Signed),
            Type::U32 => (4, View::Unsigned),
            Type::I32 => (4, View::Signed),
        };
        let between = self.between.map(|[least, most]| View::Between(least, most));
        Value {
            address,
            size,
            view: self.bit.map(View::Bit).or(between).unwrap_or(whole),
        }
    }
}
