//! A search that branches from snapshots.
//!
//! It goes in rounds. A round's episodes are chosen in order from one stream of random numbers,
//! played on any threads, and taken in in the order in which they were chosen. So neither the
//! number of threads nor their timing can change what it finds.

mod archive;
mod drop;
mod episode;
mod features;
mod forks;
mod hands;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use fastrand::Rng;
use lockstep_media::movie::Input;
use lockstep_replay::{Diff, Lockstep, Options, Playback, Result, Survey};
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::player::Player;
use crate::{CodeMap, Outcome, Reach, Run, Start};
use archive::{Archive, Node};
use drop::Drops;
pub use episode::Episode;
use episode::{Knowledge, LEG, Patience, Snapshot, Trail};
use features::{Kind, Senses};
use forks::Forks;

const LONGEST_EPISODE: usize = 60 * LEG;
/// Small rounds get further sooner, and large ones keep more cores busy. They grow with the search.
const ROUND_SIZES: (usize, usize) = (12, 256);
const EPISODES_PER_GROWTH: usize = 200;
/// With [`Settings::anywhere`], one episode in so many is a new start.
const DROP_ODDS: usize = 5;
const MOST_WORTH: u32 = 32;
/// A death with nothing to show for it counts as so many more tries.
const DEATH_TRIES: u32 = 2;
/// So many rounds in a row without a tick, and no more will come.
const MOST_IDLE_ROUNDS: u32 = 4;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub seed: u64,
    /// It changes only the speed.
    pub threads: usize,
    /// Also start beside the objects that the level places.
    pub anywhere: bool,
    /// Played first, and branched from all along.
    pub guide: Vec<Input>,
    /// Where the game differs from its original.
    pub changed: Vec<Range<u32>>,
}

/// The shortest way that is known to an outcome.
#[derive(Clone)]
pub struct Discovery {
    pub outcome: Outcome,
    /// With whatever more was set.
    pub start: Start,
    pub inputs: Vec<Input>,
    /// How many episodes ended so.
    pub count: u64,
}

pub struct Search {
    start: Start,
    /// The threads besides the caller's. They last, and so keep the code that they have translated.
    helpers: Option<ThreadPool>,
    random: Rng,
    code: Arc<CodeMap>,
    known: Knowledge,
    archive: Archive,
    drops: Option<Drops>,
    guide: Vec<Input>,
    /// How far the guide has been followed, until it ends.
    guided: Option<Arc<Snapshot>>,
    has_second_player: bool,
    discoveries: Vec<Discovery>,
    episodes: usize,
    ticks: u64,
    idle_rounds: u32,
    closest: Option<f64>,
}

/// An episode that is still to be played.
struct Plan {
    /// A node's place, or else a new start.
    node: Option<usize>,
    seed: u64,
}

impl Search {
    pub fn new(start: &Start, settings: Settings) -> Result<Self> {
        let profile = start.profile()?;
        let mut run = start.run()?;
        let first = [settings.guide.first().copied().unwrap_or_default()];
        run.follow(&first)?;
        run.playback_mut().machine_mut().note_instructions(true);
        let goes_on = run.run_poll()?;
        let survey = survey(start, &run)?;
        let code = Arc::new(survey.as_ref().map(CodeMap::new).unwrap_or_default());
        let player = Player::new(profile);
        let pose = player.pose(run.ram());
        let drops = survey.as_ref().filter(|_| settings.anywhere && goes_on);
        let drops = drops.map(|survey| Drops::new(start, survey, &run));
        let in_hack = run.diff().map(Diff::changes_in_base).unwrap_or_default();
        let mut changed = settings.changed;
        changed.extend(in_hack.into_iter().map(|it| it..it + 1));
        let helpers = settings.threads.clamp(1, ROUND_SIZES.1) - 1;
        let pool = || ThreadPoolBuilder::new().num_threads(helpers).build().ok();
        let mut search = Self {
            helpers: (helpers > 0).then(pool).flatten(),
            start: start.clone(),
            random: Rng::with_seed(settings.seed),
            known: Knowledge {
                player,
                senses: Senses::new(profile, survey.as_ref()),
                home: start.setup.level.as_ref().map(|_| (pose.level, pose.mode)),
                module: run.playback().module(),
                features: Default::default(),
                ran: Default::default(),
                forks: Forks::new(&code, &changed),
            },
            code,
            archive: Archive::default(),
            drops: drops.transpose()?.flatten(),
            guided: None,
            guide: settings.guide,
            has_second_player: (start.setup.character.iter()).any(|it| it.contains('+')),
            discoveries: Vec::new(),
            episodes: 0,
            ticks: run.ticks(),
            idle_rounds: 0,
            closest: run.distance(),
        };
        // Other modules have run at the same addresses on the way here.
        let on_the_way = run.playback_mut().machine_mut().new_instructions();
        for at in on_the_way.into_iter().filter(|_| profile.modules.is_none()) {
            search.known.ran.insert(at);
        }
        let trail = Trail::with_set(Vec::new()).then(&first);
        if let Some(outcome) = run.outcome() {
            search.discover(outcome, search.way_along(&trail));
        } else if goes_on {
            let region = search.known.senses.region(run.ram(), &pose);
            let (distance, snapshot) = (run.distance(), Snapshot::new(run, trail));
            search.guided = (search.guide.len() > 1).then(|| snapshot.clone());
            search.archive.nodes.push(Node {
                snapshot,
                pose,
                region,
                worth: MOST_WORTH,
                tries: 0,
                forks: Vec::new(),
                distance,
            });
        }
        Ok(search)
    }

    /// Plays some more episodes. There are none if the run ended before its first poll was over.
    pub fn round(&mut self) -> Result<Vec<Episode>> {
        if self.archive.nodes.is_empty() {
            return Ok(Vec::new());
        }
        let (ticks, was_guided) = (self.ticks, self.guided.is_some());
        let played = match self.guided.take() {
            Some(from) => vec![(None, self.follow_guide(from)?)],
            None => {
                let plans = self.plan();
                let episodes = self.play_all(&plans)?;
                plans.iter().map(|it| it.node).zip(episodes).collect()
            }
        };
        let take_in = |(node, mut episode)| {
            self.take_in(node, &mut episode);
            episode
        };
        let episodes = played.into_iter().map(take_in).collect();
        self.known.forks.close(&self.known.ran);
        self.archive.thin();
        self.idle_rounds = (self.idle_rounds + 1) * u32::from(self.ticks == ticks && !was_guided);
        Ok(episodes)
    }

    fn follow_guide(&mut self, from: Arc<Snapshot>) -> Result<Episode> {
        let patience = Patience {
            dull_legs: LONGEST_EPISODE as u32,
            outlives_death: true,
        };
        let done = from.run().polls().min(self.guide.len());
        let inputs = &self.guide[done..self.guide.len().min(done + LONGEST_EPISODE)];
        let (episode, end) = Episode::play(from, inputs.into(), patience, &self.known)?;
        let end = end.filter(|run| run.polls() < self.guide.len());
        self.guided = end.map(|run| Snapshot::new(run, episode.from.trail.then(&episode.inputs)));
        Ok(episode)
    }

    fn plan(&mut self) -> Vec<Plan> {
        let size = (ROUND_SIZES.0 + self.episodes / EPISODES_PER_GROWTH).min(ROUND_SIZES.1);
        let drops = self.drops.as_ref().map_or(0, |_| size.div_ceil(DROP_ODDS));
        let nodes = (self.archive).choose(size - drops, &mut self.known.forks, &mut self.random);
        let nodes = nodes.into_iter().map(Some).chain(vec![None; drops]);
        let plan = |node| Plan {
            node,
            seed: self.random.u64(..),
        };
        nodes.map(plan).collect()
    }

    fn play_all(&self, plans: &[Plan]) -> Result<Vec<Episode>> {
        let (next, played) = (AtomicUsize::new(0), Mutex::new(BTreeMap::new()));
        let work = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let own = numbers.map_while(|it| Some((it, self.play(plans.get(it)?))));
            let own: Vec<_> = own.collect();
            (played.lock().unwrap_or_else(PoisonError::into_inner)).extend(own);
        };
        match &self.helpers {
            Some(helpers) => helpers.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| work());
                work();
            }),
            None => work(),
        }
        let played = played.into_inner().unwrap_or_else(PoisonError::into_inner);
        played.into_values().collect()
    }

    fn play(&self, plan: &Plan) -> Result<Episode> {
        let mut random = Rng::with_seed(plan.seed);
        let from = match (plan.node, &self.drops) {
            (None, Some(drops)) => {
                let (mut run, set) = (drops.loading.thaw(), drops.choose(&mut random));
                run.set_also(&self.start, &set)?;
                Snapshot::new(run, Trail::with_set(set))
            }
            (node, _) => self.archive.nodes[node.unwrap_or(0)].snapshot.clone(),
        };
        let inputs = hands::play(&mut random, LONGEST_EPISODE, self.has_second_player);
        let patience = Patience {
            dull_legs: [3, 4, 4, 5, 5, 6, 6, 8, 12, 24][random.usize(..10)],
            outlives_death: random.u8(..12) == 0,
        };
        Ok(Episode::play(from, inputs, patience, &self.known)?.0)
    }

    fn take_in(&mut self, from: Option<usize>, episode: &mut Episode) {
        let mut is_fruitful = false;
        for leg in std::mem::take(&mut episode.legs) {
            let Knowledge { features, ran, .. } = &mut self.known;
            let new = leg.features.iter().filter(|it| features.insert(it.key));
            let mut worth: u32 = new.map(|it| it.kind as u32).sum();
            if leg
                .instructions
                .iter()
                .filter(|&&at| ran.insert(at))
                .count()
                > 0
            {
                worth += Kind::Instruction as u32;
            }
            self.closest = self.closest.zip(leg.distance).map(|(a, b)| a.min(b));
            if let Some(snapshot) = leg.end.filter(|_| worth > 0) {
                is_fruitful = true;
                self.archive.nodes.push(Node {
                    snapshot,
                    pose: leg.pose,
                    region: leg.region,
                    worth: worth.min(MOST_WORTH),
                    tries: 0,
                    forks: leg.forks,
                    distance: leg.distance,
                });
            }
        }
        for region in &episode.visited {
            *self.archive.visits.entry(*region).or_default() += 1;
        }
        if let Some(node) = from.filter(|_| episode.has_died && !is_fruitful) {
            self.archive.nodes[node].tries += DEATH_TRIES;
        }
        if let Some(outcome) = &episode.outcome {
            self.discover(outcome, self.way_through(episode));
        }
        self.episodes += 1;
        self.ticks += episode.ticks;
    }

    /// What plays an episode from power-on.
    pub fn way_through(&self, episode: &Episode) -> (Start, Vec<Input>) {
        self.way_along(&episode.from.trail.then(&episode.inputs))
    }

    fn way_along(&self, trail: &Trail) -> (Start, Vec<Input>) {
        let mut start = self.start.clone();
        start.setup.set.extend(trail.set.iter().cloned());
        (start, trail.inputs())
    }

    fn discover(&mut self, outcome: &Outcome, (start, inputs): (Start, Vec<Input>)) {
        let mut discovery = Discovery {
            outcome: outcome.clone(),
            start,
            inputs,
            count: 1,
        };
        let earlier = self
            .discoveries
            .iter_mut()
            .find(|it| it.outcome == *outcome);
        let Some(earlier) = earlier else {
            return self.discoveries.push(discovery);
        };
        earlier.count += 1;
        if discovery.inputs.len() < earlier.inputs.len() {
            discovery.count = earlier.count;
            *earlier = discovery;
        }
    }

    /// In the order in which they were first met.
    pub fn discoveries(&self) -> &[Discovery] {
        &self.discoveries
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn episodes(&self) -> usize {
        self.episodes
    }

    /// Whether more rounds would bring no more ticks.
    pub fn is_stuck(&self) -> bool {
        self.archive.nodes.is_empty() || self.idle_rounds >= MOST_IDLE_ROUNDS
    }

    /// How near a snapshot has come to the state that is looked for.
    pub fn closest(&self) -> Option<f64> {
        self.closest
    }

    pub fn code(&self) -> &Arc<CodeMap> {
        &self.code
    }

    pub fn reach(&self) -> Reach {
        Reach::new(self.known.module, self.code.clone(), self.known.ran.clone())
    }
}

/// A run that has no model with it borrows one for a moment, if the game has any.
fn survey(start: &Start, run: &Run) -> Result<Option<Survey>> {
    if let Some(lockstep) = run.lockstep() {
        return Ok(Some(lockstep.survey()));
    }
    let playback = Playback::new(&start.game, &start.setup)?;
    let Some(mut lockstep) = Lockstep::new(&start.game, playback, Options::default())? else {
        return Ok(None);
    };
    lockstep.run_frame()?;
    Ok(Some(lockstep.survey()))
}
