//! Plays a level under seeded input, in search of a crash or a hang.

mod watchdog;

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use lockstep_media::Movie;
use lockstep_media::movie::{Input, Pace, Pad};
use lockstep_profile::model::{Context, Layout, ModelProfile, Seeded, address_of};
use lockstep_profile::{Profile, Value};
use lockstep_sonic::World;
use lockstep_sonic::level::{PlacedKind, Placement};

pub use watchdog::Fault;

use crate::census::sonic_layout;
use crate::playback::assignment;
use crate::{Event, Game, Playback, Result, Setup};
use watchdog::{MOST_POLLS_IN_A_TICK, Outcome, Watchdog};

/// Long enough for a badnik to go through its routines.
const TICKS_OF_A_VISIT: u64 = 360;
/// Where the camera keeps the player.
const CENTRE: [i64; 2] = [160, 96];
/// Enough that a hit does not end the visit.
const RINGS: i64 = 10;

#[derive(Clone, Copy, Debug)]
pub struct Smoke {
    pub seed: u64,
    /// How long the level is played from its start.
    pub ticks: u64,
    /// How many of each kind of placed object the player is then set down beside.
    pub visits: usize,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Smoked {
    pub ticks: u64,
    pub visits: u64,
    pub crashes: Vec<Crash>,
}

/// A fault, and how to come to it again in its level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Crash {
    pub fault: Fault,
    /// For `--set`.
    pub set: Vec<String>,
    pub inputs: Vec<Input>,
}

impl Smoke {
    /// Plays the level that `setup` names.
    pub fn play(&self, game: &Game, setup: &Setup) -> Result<Smoked> {
        let profile = game.profile_for("smoke")?;
        let level = setup.level.as_deref().and_then(|id| profile.level(id));
        let (model, layout) = sonic_layout(profile)
            .map(|(model, layout)| (model, Arc::new(layout)))
            .unzip();
        let mut loaded = Watchdog::new(game, Playback::new(game, setup)?, layout)?;
        let mut smoked = Smoked::default();
        loop {
            match loaded.run()? {
                Outcome::Event(Event::Address(address))
                    if level.is_none_or(|it| it.main_loop == address) =>
                {
                    break;
                }
                Outcome::Event(_) => {}
                Outcome::Fault(fault) => {
                    let (set, inputs) = (Vec::new(), vec![Input::default()]);
                    smoked.crashes.push(Crash { fault, set, inputs });
                    return Ok(smoked);
                }
            }
        }
        let mut rng = Rng::with_seed(
            self.seed ^ u64::from(crc32fast::hash(level.map_or(&[], |it| it.id.as_bytes()))),
        );
        smoked.run(game, &loaded, Vec::new(), self.ticks, &mut rng)?;
        let is_act = level.is_some_and(|it| it.number.is_some() && it.model.is_none());
        if let Some((model, layout)) = model
            .as_ref()
            .zip(loaded.layout.as_deref())
            .filter(|_| is_act)
        {
            let placed = placements(game, (profile, model, layout), &loaded);
            for placement in self.choose(placed, &mut rng) {
                let set = beside(&placement, profile, layout, &loaded, &mut rng);
                smoked.visits += 1;
                smoked.run(game, &loaded, set, TICKS_OF_A_VISIT, &mut rng)?;
            }
        }
        Ok(smoked)
    }

    /// Plays a movie to its end, or to its first fault.
    pub fn repeat(game: &Game, playback: &mut Playback) -> Result<Option<Fault>> {
        let layout = sonic_layout(game.profile_for("smoke")?).map(|it| Arc::new(it.1));
        let mut watchdog = Watchdog::new(game, playback.clone(), layout)?;
        let fault = until(&mut watchdog, u64::MAX);
        *playback = watchdog.playback;
        fault
    }

    /// Of each kind, different subtypes come first.
    fn choose(&self, mut placed: Vec<Placement>, rng: &mut Rng) -> Vec<Placement> {
        rng.shuffle(&mut placed);
        let mut kinds: BTreeMap<_, Vec<(usize, Placement)>> = BTreeMap::new();
        for placement in placed {
            let same = kinds.entry(match placement.kind {
                PlacedKind::Modelled(kind) => (true, kind as u32),
                PlacedKind::Foreign(id) => (false, id),
            });
            let same = same.or_default();
            same.push((
                same.iter()
                    .filter(|it| it.1.subtype == placement.subtype)
                    .count(),
                placement,
            ));
        }
        kinds.values_mut().for_each(|it| it.sort_by_key(|it| it.0));
        let chosen = kinds
            .into_values()
            .flat_map(|it| it.into_iter().take(self.visits));
        chosen.map(|it| it.1).collect()
    }
}

impl Smoked {
    fn run(
        &mut self,
        game: &Game,
        loaded: &Watchdog,
        set: Vec<String>,
        ticks: u64,
        rng: &mut Rng,
    ) -> Result<()> {
        let mut inputs = random_inputs(ticks + 2 * MOST_POLLS_IN_A_TICK, set.is_empty(), rng);
        let mut watchdog = loaded.clone();
        watchdog.playback = loaded.playback.branch(&Movie::from_runs(
            Pace::Poll,
            inputs.iter().map(|&it| (it, 1)),
        )?)?;
        for text in &set {
            let store = assignment(game, text)?;
            store
                .value
                .write(watchdog.playback.machine_mut().ram_mut(), store.number);
        }
        let fault = until(&mut watchdog, ticks)?;
        let tally = watchdog.playback.tally();
        self.ticks += tally.ticks;
        if let Some(fault) =
            fault.filter(|new| self.crashes.iter().all(|it| !it.fault.is_like(new)))
        {
            // With an input left over, a movie waits for a hang to show.
            inputs.truncate(tally.polls as usize + 1);
            self.crashes.push(Crash { fault, set, inputs });
        }
        Ok(())
    }
}

impl Fault {
    /// A hang is caught at any instruction of its loop.
    pub fn is_like(&self, other: &Self) -> bool {
        let reach = if self.kind == "hang" { 0x40 } else { 0 };
        self.kind == other.kind && self.pc.abs_diff(other.pc) <= reach
    }
}

fn until(watchdog: &mut Watchdog, ticks: u64) -> Result<Option<Fault>> {
    while watchdog.playback.tally().ticks < ticks {
        match watchdog.run()? {
            Outcome::Fault(fault) => return Ok(Some(fault)),
            Outcome::Event(Event::End) => break,
            Outcome::Event(_) => {}
        }
    }
    Ok(None)
}

/// Never Start, which would only pause.
fn random_inputs(count: u64, is_travelling: bool, rng: &mut Rng) -> Vec<Input> {
    let ways = [
        Pad::NONE,
        Pad::NONE,
        Pad::LEFT,
        Pad::RIGHT,
        Pad::DOWN,
        Pad::UP,
        Pad::LEFT,
        Pad::RIGHT,
    ];
    let mut inputs = Vec::new();
    while (inputs.len() as u64) < count {
        let way = if is_travelling && rng.u8(..3) > 0 {
            Pad::RIGHT
        } else {
            ways[rng.usize(..ways.len())]
        };
        let (length, jump) = (rng.u32(8..48), if rng.bool() { rng.u32(2..24) } else { 0 });
        let pad = |poll| {
            if (1..jump).contains(&poll) {
                way | Pad::C
            } else {
                way
            }
        };
        inputs.extend((0..length).map(|poll| Input::new(pad(poll), Pad::NONE)));
    }
    inputs
}

/// Those that the camera can reach. Empty if the hack keeps its levels in another shape.
fn placements(
    game: &Game,
    profiles: (&Profile, &ModelProfile, &Layout),
    loaded: &Watchdog,
) -> Vec<Placement> {
    let mut context = Context::new(game.rom().map_or(&[][..], |it| it.bytes()).into());
    let world = World::for_level(profiles, loaded.playback.machine().ram(), &mut context);
    let mut placed = world
        .map(|it| it.level().placements.to_vec())
        .unwrap_or_default();
    let right =
        global(profiles.2, "camera.right").map(|it| it.read(loaded.playback.machine().ram()));
    placed.retain(|it| {
        right.is_none_or(|right| (0..right + 2 * CENTRE[0]).contains(&it.position.x.raw().into()))
    });
    placed
}

fn global(layout: &Layout, name: &str) -> Option<Value> {
    let place = layout.globals.iter().find(|it| it.field.name == name)?;
    Some(Value::unsigned(address_of(place.at), place.size))
}

/// What `--set` needs to put the player just above an object, and to have the game place what is around it.
fn beside(
    placement: &Placement,
    profile: &Profile,
    layout: &Layout,
    loaded: &Watchdog,
    rng: &mut Rng,
) -> Vec<String> {
    let x = (i64::from(placement.position.x.raw()) + rng.i64(-48..=48)).max(16);
    let y = (i64::from(placement.position.y.raw()) - rng.i64(24..=48)).max(0);
    let [left, top] = [(x - CENTRE[0]).max(0), (y - CENTRE[1]).max(0)];
    let named = [
        ("player.x", x),
        ("player.y", y),
        ("camera.x", left),
        ("camera.y", top),
        ("rings", RINGS),
    ];
    let named = named.into_iter().filter(|it| profile.value(it.0).is_some());
    let mut set: Vec<String> = named
        .map(|(name, number)| format!("{name}={number}"))
        .collect();
    let ram = loaded.playback.machine().ram();
    for (name, number) in [
        ("placer.started", 0),
        ("camera.bottom", top),
        ("camera.next_bottom", top),
    ] {
        if let Some(value) = global(layout, name)
            .filter(|it| number == 0 && name.starts_with("placer") || it.read(ram) < number)
        {
            let size = if value.size() == 1 { 'b' } else { 'w' };
            set.push(format!("{:06X}.{size}={number}", value.address()));
        }
    }
    set
}
