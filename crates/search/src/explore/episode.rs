//! One stretch of play from a snapshot. It reads what the search knows, and changes none of it.

use std::collections::HashSet;
use std::sync::Arc;

use lockstep_media::movie::Input;
use lockstep_replay::Result;

use super::features::{self, Feature, Region, Senses};
use super::forks::Forks;
use crate::player::{Player, Pose};
use crate::run::Frozen;
use crate::{Addresses, Outcome, Run};

/// An episode is made of legs of this many polls, at the end of which a snapshot can be taken.
pub const LEG: usize = 20;
const POLLS_PER_LOOK: usize = 4;
/// The dull legs that it takes to see a death through to the restart.
const MOURNING: u32 = 16;

/// The way to a snapshot from the search's start.
#[derive(Default)]
pub struct Trail {
    /// What was set before the first tick.
    pub set: Arc<[String]>,
    earlier: Option<Arc<Trail>>,
    inputs: Vec<Input>,
}

impl Trail {
    pub fn with_set(set: Vec<String>) -> Arc<Self> {
        let mut trail = Self::default();
        trail.set = set.into();
        Arc::new(trail)
    }

    pub fn then(self: &Arc<Self>, inputs: &[Input]) -> Arc<Self> {
        Arc::new(Self {
            set: self.set.clone(),
            earlier: Some(self.clone()),
            inputs: inputs.into(),
        })
    }

    pub fn inputs(&self) -> Vec<Input> {
        let back: Vec<_> = std::iter::successors(Some(self), |it| it.earlier.as_deref()).collect();
        back.iter().rev().flat_map(|it| it.inputs.clone()).collect()
    }
}

impl Drop for Trail {
    /// Unlinks in a loop, since a long chain would overflow the stack.
    fn drop(&mut self) {
        let mut earlier = self.earlier.take();
        while let Some(mut trail) = earlier.and_then(Arc::into_inner) {
            earlier = trail.earlier.take();
        }
    }
}

pub struct Snapshot {
    run: Frozen,
    pub(super) trail: Arc<Trail>,
}

impl Snapshot {
    pub(super) fn new(run: Run, trail: Arc<Trail>) -> Arc<Self> {
        let run = Frozen::new(run);
        Arc::new(Self { run, trail })
    }

    pub fn run(&self) -> Run {
        self.run.thaw()
    }
}

/// What a search has come by so far, and how it tells.
pub struct Knowledge {
    pub player: Player,
    pub senses: Senses,
    /// The level and mode that it is to stay in, if any.
    pub home: Option<(i64, i64)>,
    /// The module whose code is mapped.
    pub module: Option<u16>,
    pub features: HashSet<u64>,
    pub ran: Addresses,
    pub forks: Forks,
}

impl Knowledge {
    /// From here on, the run tells of open forks and of what has never run.
    fn listen(&self, run: &mut Run) {
        let machine = run.playback_mut().machine_mut();
        machine.forget_instructions(self.forks.settled.bits());
    }
}

/// A leg that came by something which the search did not know as the round began.
pub struct Leg {
    pub features: Vec<Feature>,
    pub instructions: Vec<u32>,
    pub forks: Vec<usize>,
    pub pose: Pose,
    pub region: Region,
    pub distance: Option<f64>,
    /// `None` if there is no sense in going on from there.
    pub end: Option<Arc<Snapshot>>,
}

pub struct Episode {
    pub(super) from: Arc<Snapshot>,
    /// Those that were taken.
    pub(super) inputs: Vec<Input>,
    /// What ran of the open forks, the changed instructions and those that had never run.
    pub ran: Addresses,
    pub ticks: u64,
    pub outcome: Option<Outcome>,
    pub(super) legs: Vec<Leg>,
    /// Where each leg ended.
    pub(super) visited: Vec<Region>,
    pub(super) has_died: bool,
}

#[derive(Clone, Copy)]
pub struct Patience {
    /// The episode ends after so many legs in a row with nothing new.
    pub dull_legs: u32,
    pub outlives_death: bool,
}

impl Episode {
    /// Also gives the run as it ended, if that can go on.
    pub(super) fn play(
        from: Arc<Snapshot>,
        mut inputs: Vec<Input>,
        patience: Patience,
        known: &Knowledge,
    ) -> Result<(Self, Option<Run>)> {
        let mut run = from.run();
        run.follow(&inputs)?;
        known.listen(&mut run);
        let (first_poll, first_tick) = (run.polls(), run.ticks());
        let mut episode = Self {
            from,
            inputs: Vec::new(),
            ran: Addresses::default(),
            ticks: 0,
            outcome: None,
            legs: Vec::new(),
            visited: Vec::new(),
            has_died: false,
        };
        let (mut trail, mut trailed) = (episode.from.trail.clone(), 0);
        let (mut own_features, mut legs_left) = (HashSet::new(), patience.dull_legs);
        let (mut forks, mut goes_on) = (Vec::new(), true);
        while goes_on && legs_left > 0 && run.polls() - first_poll < inputs.len() {
            let tally = run.playback().tally();
            let mut leg;
            (leg, goes_on) = episode.leg(&mut run, known, &mut own_features)?;
            let now = run.playback().tally();
            forks.append(&mut leg.forks);
            let is_new = !leg.features.is_empty() || !leg.instructions.is_empty();
            let is_home = (known.home).is_none_or(|it| it == (leg.pose.level, leg.pose.mode));
            let is_in_play = now.ticks > tally.ticks && now.attract_demos == 0 && !leg.pose.paused;
            legs_left -= 1;
            if is_new && (is_home || !leg.instructions.is_empty()) {
                legs_left = legs_left.max(patience.dull_legs);
            }
            if now.deaths > tally.deaths {
                episode.has_died = true;
                legs_left = (legs_left + MOURNING) * u32::from(patience.outlives_death);
            }
            episode.visited.push(leg.region);
            let is_worth_going_on = (is_home && !leg.pose.dead) || !leg.instructions.is_empty();
            if is_new && goes_on && is_in_play && is_worth_going_on {
                let taken = (run.polls() - first_poll).min(inputs.len());
                (trail, trailed) = (trail.then(&inputs[trailed..taken]), taken);
                known.listen(&mut run);
                leg.forks = std::mem::take(&mut forks);
                leg.end = Some(Snapshot::new(run.clone(), trail.clone()));
            }
            episode.legs.extend(is_new.then_some(leg));
        }
        inputs.truncate(run.inputs_needed() - first_poll);
        (episode.inputs, episode.ticks) = (inputs, run.ticks() - first_tick);
        episode.outcome = run.outcome().cloned();
        Ok((episode, goes_on.then_some(run)))
    }

    fn leg(
        &mut self,
        run: &mut Run,
        known: &Knowledge,
        own_features: &mut HashSet<u64>,
    ) -> Result<(Leg, bool)> {
        let (mut features, mut goes_on) = (Vec::new(), true);
        let mut note = |feature: Feature| {
            if !known.features.contains(&feature.key) && own_features.insert(feature.key) {
                features.push(feature);
            }
        };
        let (mut module, mut pose) = (run.playback().module(), known.player.pose(run.ram()));
        for poll in 1..=LEG {
            goes_on = run.run_poll()?;
            if !goes_on {
                break;
            } else if poll % POLLS_PER_LOOK == 0 {
                pose = known.player.pose(run.ram());
                let has_died = run.playback().tally().deaths > 0;
                known.senses.sense(run.ram(), &pose, has_died, &mut note);
            }
        }
        let (region, distance) = (known.senses.region(run.ram(), &pose), run.distance());
        distance.inspect(|&it| note(features::approach(region, it)));

        if module != run.playback().module() {
            module = Some(u16::MAX);
        }
        let mut ran = run.playback_mut().machine_mut().new_instructions();
        ran.retain(|_| module == known.module);
        let forks = ran.iter().filter_map(|&at| known.forks.open_at(at));
        let forks = forks.collect();
        ran.retain(|&at| self.ran.insert(at) && !known.ran.contains(at));
        let leg = Leg {
            features,
            instructions: ran,
            forks,
            pose,
            region,
            distance,
            end: None,
        };
        Ok((leg, goes_on))
    }
}
