//! One revision of one game, with every name in its `game.toml` resolved.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::game_file::{GameFile, LevelEntry, Set};
use crate::{KnownLabels, Module, Modules, Moves, Ram, Symbols, Value, data};

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Profile {
    pub id: String,
    pub title: String,
    pub revision: Option<String>,
    pub symbols: Symbols,
    pub known_labels: KnownLabels,
    /// The top of the loop that plays a level.
    pub level_loop: u32,
    /// The top of each main loop: the level loop's, then the special stage's.
    pub loops: Vec<u32>,
    /// Instructions that run once as an act is finished.
    pub act_finished_at: Vec<u32>,
    pub attract: Attract,
    /// With these, `loops` has every module's, and the other addresses of code are one module's.
    pub modules: Option<Modules>,
    pub objects: ObjectTable,
    pub levels: Vec<Level>,
    /// The default comes first.
    pub characters: Vec<Character>,
    values: BTreeMap<String, Value>,
    /// As in the first slot.
    object_fields: BTreeMap<String, Value>,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Attract {
    /// Where the game is about to enter the mode that the value `mode` names.
    pub dispatch: u32,
    /// The modes that play a demo while the value `demo` is set. With none, `dispatch` is for demos only.
    pub modes: Vec<i64>,
    /// How many demos make a round.
    pub demos: u32,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ObjectTable {
    pub address: u32,
    pub slots: u32,
    pub slot_size: u32,
    /// The slots that placed and spawned objects take.
    pub dynamic: Range<u32>,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Level {
    pub id: String,
    pub name: String,
    /// The top of the loop that this level plays in.
    pub main_loop: u32,
    /// The ids of the characters that can play it.
    pub characters: Vec<String>,
    /// What turns the attract demo that the game is about to load into a game of this level.
    pub stores: Vec<Store>,
    /// What the value `level` holds here. A special stage has none.
    pub number: Option<i64>,
    /// For one without a number: what some values hold while it is played.
    pub known_by: Vec<Store>,
    /// The folder of its model files, if another model than the game's follows it.
    pub model: Option<String>,
    /// The id of the module that plays it.
    pub module: Option<String>,
    /// The way to it from power-on, with `stores` made at the last. With none, it takes a demo's place.
    pub detours: Vec<Detour>,
}

/// A jump that the game does not make by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detour {
    pub from: u32,
    pub to: u32,
    /// A data register, and the number to put in it.
    pub register: Option<(usize, u32)>,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Character {
    pub id: String,
    pub stores: Vec<Store>,
}

/// A number to put in the game's memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Store {
    pub value: Value,
    pub number: i64,
}

impl Profile {
    /// The values that every profile has.
    const REQUIRED: [&str; 7] = [
        "mode",
        "demo",
        "level",
        "vblank_counter",
        "player.x",
        "player.y",
        "player.dead",
    ];

    /// Loads a game of [`data::games`]. Any other error is a fault in the data files.
    pub fn load(game: &str, revision: Option<&str>) -> Result<Self, String> {
        Self::load_module(game, revision, None)
    }

    /// The same profile, with the symbols of this module.
    pub fn in_module(&self, module: &Module) -> Result<Self, String> {
        if module.model.is_none() {
            return Self::load_module(&self.id, self.revision.as_deref(), Some(&module.id));
        }
        // It has none of the code that the rest of the profile names.
        let file = data::file(&format!("{}/symbols.toml", self.id)).unwrap_or_default();
        Ok(Self {
            symbols: Symbols::parse(file, Some(&module.id))?,
            ..self.clone()
        })
    }

    /// The profile of a hack of this cartridge that has its symbols at these addresses.
    pub fn rebuilt(&self, addresses: BTreeMap<String, u32>, moves: Moves) -> Result<Self, String> {
        let (file, symbols) = (
            GameFile::load(&self.id)?,
            self.symbols.rebuilt(addresses, moves),
        );
        let profile = Self::with_symbols(&self.id, self.revision.as_deref(), &file, symbols, None)?;
        let ObjectTable {
            address,
            slots,
            slot_size,
            ..
        } = profile.objects;
        let is_sound = profile.values().all(|(_, it)| it.is_in_ram())
            && (address & 0xFFFF) + slots * slot_size <= size_of::<Ram>() as u32;
        is_sound
            .then_some(profile)
            .ok_or_else(|| "its variables do not all lie in RAM".into())
    }

    fn load_module(
        game: &str,
        revision: Option<&str>,
        module: Option<&str>,
    ) -> Result<Self, String> {
        let resolved =
            GameFile::load(game).and_then(|file| Self::resolve(game, revision, module, &file));
        resolved.map_err(|cause| format!("the profile {game}: {cause}"))
    }

    /// A named value: one of [`values`](Self::values), or a field of any slot, as in `slot50.y_speed`.
    pub fn value(&self, name: &str) -> Option<Value> {
        self.values.get(name).copied().or_else(|| {
            let (slot, field) = name.strip_prefix("slot")?.split_once('.')?;
            let slot = slot
                .parse()
                .ok()
                .filter(|&slot: &u32| slot < self.objects.slots)?;
            let first = self.object_fields.get(field)?;
            Some(Value {
                address: first.address + slot * self.objects.slot_size,
                ..*first
            })
        })
    }

    pub fn values(&self) -> impl Iterator<Item = (&str, Value)> {
        self.values
            .iter()
            .map(|(name, &value)| (name.as_str(), value))
    }

    /// The fields that every slot has.
    pub fn object_fields(&self) -> impl Iterator<Item = &str> {
        self.object_fields.keys().map(String::as_str)
    }

    /// A level by its id, in any letter case. A zone of one act may be given with a 1.
    pub fn level(&self, id: &str) -> Option<&Level> {
        let find = |id: &str| {
            self.levels
                .iter()
                .find(|level| level.id.eq_ignore_ascii_case(id))
        };
        find(id).or_else(|| {
            find(
                id.strip_suffix('1')
                    .filter(|zone| zone.ends_with(char::is_alphabetic))?,
            )
        })
    }

    /// The special stage that is being played, or else the act that is loaded or was last loaded.
    pub fn level_in(&self, ram: &Ram) -> Option<&Level> {
        let number = self.values["level"].read(ram);
        let holds = |it: &Store| it.value.read(ram) == it.number;
        let is_known = |it: &&Level| !it.known_by.is_empty() && it.known_by.iter().all(holds);
        let by_number = || self.levels.iter().find(|it| it.number == Some(number));
        self.levels.iter().find(is_known).or_else(by_number)
    }

    fn resolve(
        game: &str,
        revision: Option<&str>,
        module: Option<&str>,
        file: &GameFile,
    ) -> Result<Self, String> {
        let path = format!("{}/symbols.toml", file.symbols.as_deref().unwrap_or(game));
        let symbols_file = data::file(&path).ok_or(format!("{path} is missing"))?;
        let modules = file
            .modules
            .as_ref()
            .map(|entry| {
                Modules::resolve(entry, symbols_file, &file.level_loop, &file.act_finished_at)
            })
            .transpose()?;
        let mut known = modules.iter().flat_map(|modules| &modules.known);
        let first_module = known.next().map(|it| it.id.as_str());
        let symbols = Symbols::parse(symbols_file, module.or(first_module).or(revision))?;
        Self::with_symbols(game, revision, file, symbols, modules)
    }

    fn with_symbols(
        game: &str,
        revision: Option<&str>,
        file: &GameFile,
        symbols: Symbols,
        modules: Option<Modules>,
    ) -> Result<Self, String> {
        let known = modules.iter().flat_map(|modules| &modules.known);
        let module_loops = known.flat_map(|it| it.loops.clone()).collect();
        let slot_size = symbols.moves().slot_size.unwrap_or(file.objects.slot_size);
        let all = |names: &[String]| {
            names
                .iter()
                .map(|name| symbols.require(name))
                .collect::<Result<Vec<_>, _>>()
        };
        let table = symbols.require(&file.objects.table)?;
        let level_loop = symbols.require(&file.level_loop)?;
        let first_dynamic = file.objects.first_dynamic;
        let mut profile = Self {
            id: game.into(),
            title: file.title.clone(),
            revision: revision.map(str::to_owned),
            level_loop,
            loops: [vec![level_loop], all(&file.other_loops)?, module_loops].concat(),
            modules,
            act_finished_at: all(&file.act_finished_at)?,
            attract: Attract {
                dispatch: symbols.require(&file.attract.dispatch)?,
                modes: file.attract.modes.clone(),
                demos: file.attract.demos,
            },
            objects: ObjectTable {
                address: table,
                slots: file.objects.slots,
                slot_size,
                dynamic: first_dynamic..first_dynamic + file.objects.dynamic_slots,
            },
            levels: Vec::new(),
            characters: Vec::new(),
            values: named_values(file, &symbols, table, slot_size)?,
            object_fields: file
                .objects
                .fields
                .iter()
                .map(|(name, field)| (name.clone(), field.in_slot(table, &symbols)))
                .collect(),
            known_labels: KnownLabels::load(file.symbols.as_deref().unwrap_or(game))?,
            symbols,
        };
        if let Some(name) = Self::REQUIRED
            .iter()
            .find(|name| profile.value(name).is_none())
        {
            return Err(format!("it lacks the value {name}"));
        }
        for entry in &file.characters {
            profile.characters.push(Character {
                id: entry.id.clone(),
                stores: profile.stores(&entry.set)?,
            });
        }
        for entry in &file.levels {
            profile.levels.push(profile.resolve_level(file, entry)?);
        }
        Ok(profile)
    }

    fn resolve_level(&self, file: &GameFile, entry: &LevelEntry) -> Result<Level, String> {
        let number = entry.set.get("level").copied();
        let mut set = file.start.set.clone();
        set.extend(entry.set.clone());
        set.extend(
            file.start
                .level_copies
                .iter()
                .filter_map(|copy| Some((copy.clone(), number?))),
        );
        let everyone = || {
            self.characters
                .iter()
                .map(|character| character.id.clone())
                .collect()
        };
        let mut known = self.modules.iter().flat_map(|modules| &modules.known);
        let module = known.find(|it| entry.module.as_ref() == Some(&it.id));
        Ok(Level {
            id: entry.id.clone(),
            name: entry.name.clone(),
            main_loop: match (module, &entry.r#loop) {
                (Some(module), _) => module.loops[0],
                (None, Some(name)) => self.symbols.require(name)?,
                (None, None) => self.level_loop,
            },
            module: entry.module.clone(),
            detours: self.detours(file, entry)?,
            characters: entry.characters.clone().unwrap_or_else(everyone),
            stores: self.stores(&set)?,
            known_by: self.stores(&entry.known_by)?,
            model: entry.model.clone(),
            number,
        })
    }

    fn detours(&self, file: &GameFile, entry: &LevelEntry) -> Result<Vec<Detour>, String> {
        let skip = file
            .start
            .skip
            .iter()
            .map(|it| (&it.from, &it.to, Some((it.register, it.number))));
        let way_in = file
            .start
            .at
            .iter()
            .zip(&entry.entry)
            .map(|(from, to)| (from, to, None));
        let resolve = |(from, to, register): (&String, &String, _)| {
            Ok(Detour {
                from: self.symbols.require(from)?,
                to: self.symbols.require(to)?,
                register,
            })
        };
        skip.chain(way_in).map(resolve).collect()
    }

    fn stores(&self, set: &Set) -> Result<Vec<Store>, String> {
        let store = |(name, &number): (&String, _)| {
            Ok(Store {
                value: self
                    .value(name)
                    .ok_or(format!("there is no value named {name}"))?,
                number,
            })
        };
        set.iter().map(store).collect()
    }
}

fn named_values(
    file: &GameFile,
    symbols: &Symbols,
    table: u32,
    slot_size: u32,
) -> Result<BTreeMap<String, Value>, String> {
    let mut values = BTreeMap::new();
    for (slot, player) in (0..).zip(&file.objects.players) {
        for (name, field) in file
            .objects
            .fields
            .iter()
            .chain(&file.objects.player_fields)
        {
            values.insert(
                format!("{player}.{name}"),
                field.in_slot(table + slot * slot_size, symbols),
            );
        }
    }
    for (name, entry) in &file.values {
        let symbol = entry
            .at
            .as_deref()
            .ok_or(format!("the value {name} needs `at`"))?;
        values.insert(name.clone(), entry.past(symbol, symbols)?);
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_profile_loads_in_each_revision() {
        for game in data::games() {
            for revision in ["REV00", "REV01"] {
                let profile = Profile::load(game, Some(revision)).unwrap();
                assert!(
                    profile.values().all(|(_, value)| value.is_in_ram()),
                    "{game}"
                );
                for level in &profile.levels {
                    assert!(
                        profile.loops.contains(&level.main_loop),
                        "{game} {}",
                        level.id
                    );
                    assert!(
                        std::ptr::eq(profile.level(&level.id).unwrap(), level),
                        "{game} {}",
                        level.id
                    );
                    let is_known = |id: &String| profile.characters.iter().any(|own| own.id == *id);
                    assert!(level.characters.iter().all(is_known), "{game} {}", level.id);
                }
            }
        }
    }

    #[test]
    fn revisions_and_slots_have_their_own_addresses() {
        let [old, new] =
            ["REV00", "REV01"].map(|revision| Profile::load("s1", Some(revision)).unwrap());
        assert_eq!((old.level_loop, new.level_loop), (0x3AE2, 0x3ADE));
        assert_eq!(new.value("slot50.y_speed").unwrap().address(), 0xFF_DC92);
        assert_eq!(new.value("slot128.x"), None);
        assert_eq!(new.level("FZ1").unwrap().id, "fz");
        assert!(new.level("ghz11").is_none());
    }
}
