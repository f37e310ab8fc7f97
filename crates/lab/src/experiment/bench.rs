//! A game that is booted once, and each of its levels loaded once.

use std::sync::{Arc, OnceLock};

use lockstep_machine::segacd::backup;
use lockstep_machine::{Config, Machine, Stop};
use lockstep_profile::{Level, Profile};
use lockstep_replay::{Game, KnownDisc};

use super::run::run_until;
use super::{Experiment, Once, Run};
use crate::estimator::Scope;
use crate::library::rig_files;
use crate::plan::Plan;
use crate::rig::{Rig, Scene};
use crate::{Library, Mistake};

const MOST_FRAMES_OF_LOADING: u64 = 6000;

pub struct Bench {
    game: Game,
    rig: Arc<Rig>,
    /// As the user named it.
    pub(crate) name: String,
    booted: OnceLock<Result<Machine, String>>,
    levels: Once<(String, String), Result<Arc<Run>, String>>,
    sha1: OnceLock<String>,
}

impl Bench {
    /// `name` is what stands for the game in a command: its id, or its file.
    pub fn new(library: &Library, game: Game, name: &str) -> Result<Self, Mistake> {
        let id = game.profile().map(|profile| &*profile.id);
        let rig = id.and_then(|id| library.rig(id).ok()).ok_or_else(|| {
            Mistake(format!(
                "{}: not a game that the lab can run ({})",
                game.path().display(),
                library.games().join(", ")
            ))
        })?;
        let rig = match game.profile().filter(|_| game.is_rebuilt()) {
            Some(profile) => Rig::of(Profile::clone(profile), &rig_files())?.into(),
            None => rig.clone(),
        };
        Ok(Self {
            rig,
            game,
            name: name.into(),
            booted: OnceLock::new(),
            levels: Once::new(),
            sha1: OnceLock::new(),
        })
    }

    /// The game's id.
    pub fn id(&self) -> &str {
        &self.rig.id
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The plan with this game's addresses, which in a rebuilt hack are its own.
    pub(crate) fn adapt(&self, plan: &Plan) -> Result<Plan, String> {
        if self.rig.profile.symbols.moves().changes_slots() {
            return Err("this hack has moved the fields of its slots or its object ids, and claims give those by number".into());
        }
        Ok(Plan {
            rig: self.rig.clone(),
            ..plan.clone()
        })
    }

    /// What was run, and its hash: a cartridge's SHA-1, or the CRC-32 of a disc's module.
    pub(crate) fn identity(&self, level: &str) -> Option<(String, String)> {
        if let Some(rom) = self.game.rom() {
            let dump = rom.dump()?;
            let name = if rom.is_modified() {
                format!("{dump}, modified")
            } else {
                dump.to_string()
            };
            return Some((name, self.sha1.get_or_init(|| rom.sha1()).clone()));
        }
        let (disc, file) = (self.game.disc()?, self.rig.file_of(level)?);
        let name = format!(
            "{} {}, {file}",
            self.rig.title,
            KnownDisc::of(disc)?.revision?
        );
        Some((
            name,
            format!("{:08x}", crc32fast::hash(&disc.file(file).ok()??)),
        ))
    }

    /// The level at rest, with nothing recorded yet.
    pub(crate) fn level(&self, level: &str, character: &str) -> Result<Arc<Run>, String> {
        self.levels.get((level.into(), character.into()), || {
            let loaded = self.load(level, character);
            let loaded =
                loaded.map_err(|cause| format!("{level} could not be started: {cause}"))?;
            let plan = Plan::settling(&self.rig, level, character).map_err(|mistake| mistake.0)?;
            let experiment = Experiment::new(&plan, loaded.into());
            let settled = experiment.run(Scope::new(&experiment, &OnceLock::new()));
            Ok(settled
                .map_err(|miss| format!("{level} did not come to rest: {miss}"))?
                .afresh(&self.rig)
                .into())
        })
    }

    fn boot(&self, fork: u32, is_there: impl Fn(&Machine) -> bool) -> Result<Machine, String> {
        let boot = || {
            let mut machine = self.game.machine(Config::default());
            reach(&mut machine, fork, is_there).map(|()| machine)
        };
        self.booted.get_or_init(boot).clone()
    }

    fn load(&self, id: &str, character: &str) -> Result<Run, String> {
        if let Some((disc, file)) = self.game.disc().zip(self.rig.file_of(id))
            && disc
                .file(file)
                .map_err(|error| error.to_string())?
                .is_none()
        {
            return Err(format!("the disc lacks {file}"));
        }
        let scene = self.rig.scenes.get(id);
        if let Some(Scene {
            saves: Some(saves),
            record,
            ..
        }) = scene
        {
            return Ok(Run::new(
                &self.rig,
                self.switched_on_with(saves)?,
                None,
                record,
            ));
        }
        let profile = self.game.profile().ok_or("the game has no profile")?;
        let id = scene.and_then(|scene| scene.level.as_deref()).unwrap_or(id);
        let level = profile.level(id).ok_or("there is no such level")?;
        let mut machine = self.about_to_load(profile, level)?;
        let characters = profile
            .characters
            .iter()
            .filter(|known| known.id == character);
        for store in level
            .stores
            .iter()
            .chain(characters.flat_map(|character| &character.stores))
        {
            store.value.write(machine.ram_mut(), store.number);
        }
        reach(&mut machine, level.main_loop, |_| true)?;
        for value in ["random_seed", "vblank_counter"]
            .into_iter()
            .filter_map(|name| profile.value(name))
        {
            value.write(machine.ram_mut(), 0);
        }
        if let Some(scene) = scene {
            return Ok(Run::new(&self.rig, machine, None, &scene.record));
        }
        machine.stop_at(level.main_loop);
        Ok(Run::new(&self.rig, machine, Some(level.main_loop), &[]))
    }

    /// Goes the way that `--level` does, but shares the boot between levels.
    fn about_to_load(&self, profile: &Profile, level: &Level) -> Result<Machine, String> {
        let read = |machine: &Machine, name| {
            profile
                .value(name)
                .map_or(0, |value| value.read(machine.ram()))
        };
        let is_loading_demo = |machine: &Machine| {
            read(machine, "demo") > 0 && profile.attract.modes.contains(&read(machine, "mode"))
        };
        let mut machine = match level.detours.first() {
            Some(detour) => self.boot(detour.from, |_| true)?,
            None => self.boot(profile.attract.dispatch, is_loading_demo)?,
        };
        for detour in &level.detours {
            if machine.pc() != detour.from {
                reach(&mut machine, detour.from, |_| true)?;
            }
            if let Some((register, number)) = detour.register {
                machine.set_data_register(register, number);
            }
            machine.jump(detour.to);
        }
        Ok(machine)
    }

    fn switched_on_with(&self, saves: &[(String, bool, usize)]) -> Result<Machine, String> {
        let file = |(name, is_protected, bytes): &(String, bool, usize)| {
            Some(backup::File::new(
                name.as_bytes().try_into().ok()?,
                *is_protected,
                &vec![0; *bytes],
            ))
        };
        let files: Option<Vec<_>> = saves.iter().map(file).collect();
        let mut machine = self.game.machine(Config::default());
        let stored = machine
            .sega_cd_mut()
            .zip(files)
            .is_some_and(|(sega_cd, files)| backup::store(sega_cd.backup_ram_mut(), &files));
        stored
            .then_some(machine)
            .ok_or_else(|| "the saves do not fit backup RAM".into())
    }
}

fn reach(
    machine: &mut Machine,
    address: u32,
    is_there: impl Fn(&Machine) -> bool,
) -> Result<(), String> {
    machine.stop_at(address);
    let reached = run_until(machine, MOST_FRAMES_OF_LOADING, |stop, machine| {
        stop == Stop::Address(address) && is_there(machine)
    });
    machine.remove_stop(address);
    reached
}
