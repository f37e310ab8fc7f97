//! What happened in a run, which tells whether a movie played as its author meant.

use std::sync::Arc;

use lockstep_machine::Machine;
use lockstep_profile::{Module, Profile, Ram, Value};

/// Counted from power-on, or with `--level` from the main loop's first poll.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Frames that have ended, which is also the number of the present one.
    pub frames: u64,
    pub polls: u64,
    /// Frames in which the game did not read the pads, loading screens included.
    pub lag_frames: u64,
    /// Arrivals at the top of a main loop.
    pub ticks: u64,
    pub acts_finished: u64,
    pub deaths: u64,
    pub attract_demos: u64,
    /// Polls whose answer columns were checked against the game.
    pub polls_checked: u64,
    /// Those of them at which an answer differed.
    pub polls_differing: u64,
}

/// Follows a game that has a profile.
#[derive(Debug, Clone)]
pub(super) struct Observer {
    pub profile: Arc<Profile>,
    /// The number of the module that the game last asked for.
    pub module: Option<u16>,
    mode: Value,
    demo: Value,
    dead: Value,
    was_dead: bool,
}

impl Observer {
    pub fn new(profile: &Arc<Profile>) -> Option<Self> {
        Some(Self {
            profile: Arc::clone(profile),
            module: None,
            mode: profile.value("mode")?,
            demo: profile.value("demo")?,
            dead: profile.value("player.dead")?,
            was_dead: false,
        })
    }

    pub fn stops(&self) -> impl Iterator<Item = u32> {
        let profile = &self.profile;
        profile
            .loops
            .iter()
            .chain(&profile.act_finished_at)
            .chain([&profile.attract.dispatch])
            .chain(profile.modules.iter().flat_map(|modules| {
                let known = modules.known.iter();
                known
                    .flat_map(|it| &it.act_finished_at)
                    .chain([&modules.loader])
            }))
            .copied()
    }

    pub fn note_module(&mut self, address: u32, machine: &Machine) {
        if let Some(modules) = self
            .profile
            .modules
            .as_ref()
            .filter(|it| it.loader == address)
        {
            self.module = Some(machine.data_register(modules.register) as u16);
        }
    }

    fn known_module(&self) -> Option<&Module> {
        self.profile.modules.as_ref()?.numbered(self.module?)
    }

    /// Whether `address` is the top of a main loop in the code that is loaded.
    pub fn is_loop(&self, address: u32) -> bool {
        match self.profile.modules {
            Some(_) => self
                .known_module()
                .is_some_and(|it| it.loops.contains(&address)),
            None => self.profile.loops.contains(&address),
        }
    }

    pub fn is_loading_demo(&self, address: u32, ram: &Ram) -> bool {
        let attract = &self.profile.attract;
        let is_demo_mode =
            || self.demo.read(ram) > 0 && attract.modes.contains(&self.mode.read(ram));
        address == attract.dispatch && (attract.modes.is_empty() || is_demo_mode())
    }

    pub fn count(&mut self, address: u32, ram: &Ram, tally: &mut Tally) {
        let (level_loop, finishes) = match (&self.profile.modules, self.known_module()) {
            (None, _) => (
                Some(self.profile.level_loop),
                &self.profile.act_finished_at[..],
            ),
            (_, Some(it)) => (
                it.file.as_ref().map(|_| it.loops[0]),
                &it.act_finished_at[..],
            ),
            (_, None) => (None, &[][..]),
        };
        tally.ticks += u64::from(self.is_loop(address));
        tally.acts_finished += u64::from(finishes.contains(&address));
        tally.attract_demos += u64::from(self.is_loading_demo(address, ram));
        if Some(address) == level_loop {
            let is_dead = self.dead.read(ram) != 0;
            tally.deaths += u64::from(is_dead && !self.was_dead);
            self.was_dead = is_dead;
        }
    }
}

impl super::Playback {
    /// As of the last tick of a level.
    pub fn is_player_dead(&self) -> bool {
        self.observer.as_ref().is_some_and(|it| it.was_dead)
    }
}
