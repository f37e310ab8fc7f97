//! Games that load a program for each scene, so that an address holds for one module only.

use serde::Deserialize;

use crate::Symbols;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModulesEntry {
    loader: String,
    register: usize,
    base: u32,
    without_play: Vec<u16>,
    pub known: Vec<ModuleEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModuleEntry {
    pub id: String,
    number: u16,
    name: String,
    file: Option<String>,
    model: Option<String>,
    level: Option<String>,
    loops: Option<Vec<String>>,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Modules {
    /// Where the game asks for a module, with its number in this data register.
    pub loader: u32,
    pub register: usize,
    /// Where a module's file lies while it runs.
    pub base: u32,
    /// The numbers of those that run no objects.
    pub without_play: Vec<u16>,
    pub known: Vec<Module>,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Module {
    /// Its key in `symbols.toml`.
    pub id: String,
    pub number: u16,
    pub name: String,
    /// Its file on the disc, if it plays a level.
    pub file: Option<String>,
    /// The folder of its model files, if another model than the game's follows it.
    pub model: Option<String>,
    /// The level that it plays, if `--level` does not use it for that.
    pub level: Option<String>,
    /// The main one comes first.
    pub loops: Vec<u32>,
    pub act_finished_at: Vec<u32>,
}

impl Modules {
    pub fn numbered(&self, number: u16) -> Option<&Module> {
        self.known.iter().find(|module| module.number == number)
    }

    pub(crate) fn resolve(
        entry: &ModulesEntry,
        symbols_file: &str,
        level_loop: &str,
        act_finished_at: &[String],
    ) -> Result<Self, String> {
        let module = |entry: &ModuleEntry| {
            let symbols = Symbols::parse(symbols_file, Some(&entry.id))?;
            let all = |names: &[String]| {
                let addresses = names.iter().map(|name| symbols.require(name));
                addresses.collect::<Result<Vec<_>, _>>()
            };
            let (loops, act_finished_at) = match &entry.loops {
                Some(loops) => (all(loops)?, Vec::new()),
                None => (vec![symbols.require(level_loop)?], all(act_finished_at)?),
            };
            Ok(Module {
                id: entry.id.clone(),
                number: entry.number,
                name: entry.name.clone(),
                file: entry.file.clone(),
                model: entry.model.clone(),
                level: entry.level.clone(),
                loops,
                act_finished_at,
            })
        };
        Ok(Self {
            loader: Symbols::parse(symbols_file, None)?.require(&entry.loader)?,
            register: entry.register,
            base: entry.base,
            without_play: entry.without_play.clone(),
            known: entry
                .known
                .iter()
                .map(module)
                .collect::<Result<_, String>>()?,
        })
    }
}
