//! What the lab knows of a game besides its profile: `data/games/`.

use std::collections::BTreeMap;

use lockstep_profile::{Level, Profile, Value};
use serde::Deserialize;

use crate::language::{self, Expr, Mistake, Span, Step};

/// Fields that are not in an object's memory.
pub const FACTS: [&str; 4] = ["address", "slot", "born", "alive"];
/// These set a bit in both `status` and `render`, as a level's object list does.
pub const FLIPS: [&str; 2] = ["flipped", "upside_down"];

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RigFile {
    extends: Option<String>,
    level: Option<String>,
    code_table: Option<u32>,
    scenes: BTreeMap<String, Scene>,
    byte_fields: BTreeMap<String, u32>,
    define: BTreeMap<String, String>,
    steps: BTreeMap<String, String>,
}

/// A part of a disc that is followed frame by frame, with more of its memory recorded.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub name: String,
    pub file: String,
    /// The profile's level that it starts in, if that has another id.
    pub level: Option<String>,
    /// With these it starts at power-on. Each is a name, whether it is protected, and its size in bytes.
    pub saves: Option<Vec<(String, bool, usize)>>,
    /// Starts and lengths of what is recorded besides work RAM.
    #[serde(default)]
    pub record: Vec<(u32, u32)>,
}

#[derive(Debug)]
pub struct Rig {
    pub id: String,
    pub title: String,
    pub default_level: String,
    /// For names and RAM only, which every revision shares.
    pub profile: Profile,
    /// Where RAM points to the code of each kind, in a game whose objects have no id.
    pub code_table: Option<u32>,
    pub scenes: BTreeMap<String, Scene>,
    pub values: BTreeMap<String, Value>,
    /// As in the first slot.
    pub fields: BTreeMap<String, Value>,
    pub define: BTreeMap<String, Expr>,
    pub steps: BTreeMap<String, Vec<Step>>,
}

impl RigFile {
    fn load(name: &str, files: &BTreeMap<&str, &str>) -> Result<Self, Mistake> {
        let text = files
            .get(name)
            .ok_or_else(|| Mistake(format!("there is no rig {name}")))?;
        let mut file: Self =
            toml::from_str(text).map_err(|error| Mistake(format!("games/{name}.toml: {error}")))?;
        if let Some(parent) = &file.extends {
            let parent = Self::load(parent, files)?;
            file.code_table = file.code_table.or(parent.code_table);
            file.byte_fields = parent
                .byte_fields
                .into_iter()
                .chain(file.byte_fields)
                .collect();
            file.define = parent.define.into_iter().chain(file.define).collect();
            file.steps = parent.steps.into_iter().chain(file.steps).collect();
        }
        Ok(file)
    }
}

impl Rig {
    pub fn load(id: &str, files: &BTreeMap<&str, &str>) -> Result<Self, Mistake> {
        Self::of(Profile::load(id, Some("REV01")).map_err(Mistake)?, files)
    }

    pub fn of(profile: Profile, files: &BTreeMap<&str, &str>) -> Result<Self, Mistake> {
        let id = &*profile.id.clone();
        let file = RigFile::load(id, files)?;
        let table = profile.objects.address;
        let own_fields = file
            .byte_fields
            .iter()
            .map(|(name, offset)| (name.clone(), Value::unsigned(table + offset, 1)));
        let fields = profile
            .object_fields()
            .filter_map(|name| Some((name.into(), profile.value(&format!("slot0.{name}"))?)));
        let source =
            |name: &str, text: &str| Span::whole(&format!("games/{id}.toml, {name}"), text);
        Ok(Self {
            id: id.into(),
            title: profile.title.clone(),
            default_level: file
                .level
                .clone()
                .unwrap_or_else(|| profile.levels[0].id.clone()),
            code_table: file.code_table.map(|it| profile.symbols.moves().in_ram(it)),
            values: profile
                .values()
                .map(|(name, value)| (name.into(), value))
                .collect(),
            fields: fields.chain(own_fields).collect(),
            define: (file.define.iter())
                .map(|(name, text)| Ok((name.clone(), language::expression(&source(name, text))?)))
                .collect::<Result<_, Mistake>>()?,
            steps: (file.steps.iter())
                .map(|(name, text)| Ok((name.clone(), language::steps(&source(name, text))?)))
                .collect::<Result<_, Mistake>>()?,
            scenes: file.scenes,
            profile,
        })
    }

    /// A claim's number, which if it is an address in RAM is the original's.
    pub fn literal(&self, number: f64) -> f64 {
        match number as u32 {
            address @ 0xFF_0000..=0xFF_FFFF if number.fract() == 0.0 => {
                self.profile.symbols.moves().in_ram(address).into()
            }
            _ => number,
        }
    }

    /// Each level's id and name.
    pub fn levels(&self) -> Vec<(&str, &str)> {
        // Of a disc's special stages, only those with a scene can be followed.
        let has_level_loop =
            |level: &&Level| level.module.is_none() || self.file_of(&level.id).is_some();
        let levels = self
            .profile
            .levels
            .iter()
            .filter(has_level_loop)
            .map(|level| (&*level.id, &*level.name));
        self.scenes
            .iter()
            .map(|(id, scene)| (&**id, &*scene.name))
            .chain(levels)
            .collect()
    }

    /// The file of a disc that plays a level.
    pub fn file_of(&self, level: &str) -> Option<&str> {
        let module = || {
            let id = self.profile.level(level)?.module.as_ref()?;
            self.profile
                .modules
                .as_ref()?
                .known
                .iter()
                .find(|module| module.id == *id)?
                .file
                .as_deref()
        };
        self.scenes
            .get(level)
            .map(|scene| &*scene.file)
            .or_else(module)
    }

    pub fn characters(&self, level: &str) -> Vec<String> {
        self.profile
            .level(level)
            .unwrap_or(&self.profile.levels[0])
            .characters
            .clone()
    }

    pub fn slot_address(&self, slot: u32) -> u32 {
        self.profile.objects.address + slot * self.profile.objects.slot_size
    }

    /// What tells one kind of object from another, and an empty slot from both.
    pub fn kind_field(&self) -> Value {
        self.fields[if self.code_table.is_some() {
            "code"
        } else {
            "id"
        }]
    }

    /// A field of the player, or of any object.
    pub fn field(&self, name: &str, of_player: bool) -> Option<Value> {
        let players = of_player
            .then(|| self.values.get(&format!("player.{name}")))
            .flatten();
        players.or_else(|| self.fields.get(name)).copied()
    }

    pub fn field_names(&self, of_player: bool) -> Vec<&str> {
        let players = self
            .values
            .keys()
            .filter(|_| of_player)
            .filter_map(|name| name.strip_prefix("player."));
        self.fields
            .keys()
            .map(String::as_str)
            .chain(players)
            .collect()
    }
}

/// What a value's name is stored in, per unit: speeds are read in pixels per tick.
pub fn scale(name: &str) -> f64 {
    let is_speed = ["_speed", "acceleration", "deceleration"]
        .iter()
        .any(|end| name.ends_with(end));
    if is_speed { 256.0 } else { 1.0 }
}
