//! Two ROMs on one movie, or one ROM on two, compared after every tick. No model takes part.
//! `docs/hacks.md` gives the rules.

mod branching;
mod chart;
mod compare;
mod follow;
mod naming;
mod pointers;
mod side;
mod splits;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lockstep_media::Movie;
use lockstep_media::movie::{Fit, Pad};
use lockstep_profile::model::{IMAGE_SIZE, address_of};
use lockstep_rebuilt::{Change, Relocation};

pub use splits::{Split, splits};

use crate::{Error, Game, Playback, Report, Result, Setup, catalogue};
use chart::Chart;
use naming::{Ignore, object_name};
use pointers::Pointers;
use side::Side;

const BASE: usize = 0;
const HACK: usize = 1;
/// The most instructions that are watched for having led to a change.
const MOST_USERS: usize = 2000;

/// In a finding, `game` is the base's value and `model` the hack's. Addresses are the hack's. Of two
/// movies, the second counts as the hack. A clone goes on independently.
#[derive(Clone)]
pub struct Diff {
    sides: [Side; 2],
    /// The side that plays the movie. `None` if each has its own.
    leader: Option<usize>,
    running: usize,
    chart: Arc<Chart>,
    pointers: Pointers,
    ignores: Vec<Ignore>,
    changes: Arc<[Change]>,
    users: Arc<BTreeSet<u32>>,
    has_moved_code: bool,
    /// Whether the two runs are cut short, so that neither movie's end says anything.
    has_frame_limit: bool,
    /// How many more lag frames the base had than the hack as this stretch of ticks began.
    lag_apart: u64,
    /// Object-ticks, by the base's id.
    turns: BTreeMap<u32, u64>,
    inputs_part: Option<InputsPart>,
    report: Report,
    blame: Blame,
    has_ended: bool,
}

/// What is known of a finding's cause, beside the hack's instruction.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Blame {
    /// The base's instruction, and its address there.
    pub base_writer: Option<(u32, String)>,
    /// The altered code that ran last before it, with its first instruction, or the altered data that was used.
    pub change: Option<(u32, Option<String>)>,
    /// Whether one of the two has lagged more in this level.
    pub lag_differs: bool,
}

/// The first tick in which two movies hold different buttons.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct InputsPart {
    pub tick: u64,
    pub frames: [u64; 2],
    pub pads: [[Pad; 2]; 2],
}

impl Diff {
    /// `ignore` names what is put back in the hack whenever it differs.
    pub fn new(base: &Game, hack: &Game, setup: &Setup, ignore: &[String]) -> Result<Self> {
        let (Some(ours), Some(theirs)) = (base.rom(), hack.rom()) else {
            return Err(Error::BadInput(
                "diff compares a hack with its base only for cartridges, not discs".into(),
            ));
        };
        let is_for = |rom| {
            setup
                .movie
                .as_ref()
                .is_none_or(|it| it.fit(rom, catalogue()) == Fit::Good)
        };
        let leader =
            if !is_for(ours) && (is_for(theirs) || !base.is_modified()) && hack.is_modified() {
                HACK
            } else {
                BASE
            };
        let mut endless = setup.clone();
        (endless.frames, endless.any_rom) = (Some(u64::MAX), true);
        let setups = if leader == BASE {
            [setup, &endless]
        } else {
            [&endless, setup]
        };
        let is_from_base = !base.is_modified() && ours.dump() == theirs.dump();
        let known = hack
            .rebuilt()
            .filter(|_| is_from_base)
            .map(|it| it.relocation.clone());
        let relocation =
            known.unwrap_or_else(|| Relocation::between(ours.bytes(), theirs.bytes()).into());
        let mut diff = Self::of([base, hack], setups, Some(relocation), ignore)?;
        diff.leader = Some(leader);
        let (counter, playback) = (
            diff.sides[leader].counter(),
            &mut diff.sides[leader].playback,
        );
        playback.log_polls();
        playback
            .machine_mut()
            .log_reads(counter.address()..counter.address() + u32::from(counter.size()));
        diff.sides[BASE + HACK - leader]
            .playback
            .steer([Pad::NONE; 2]);
        Ok(diff)
    }

    pub fn of_movies(game: &Game, setups: [&Setup; 2], ignore: &[String]) -> Result<Self> {
        Self::of([game; 2], setups, None, ignore)
    }

    fn of(
        games: [&Game; 2],
        setups: [&Setup; 2],
        relocation: Option<Arc<Relocation>>,
        ignore: &[String],
    ) -> Result<Self> {
        let [ours, theirs] = [
            games[BASE].profile_for("diff")?,
            games[HACK].profile_for("diff")?,
        ];
        if ours.id != theirs.id {
            let [base, hack] = games.map(|it| it.path().display());
            return Err(Error::BadInput(format!(
                "{base} is {}, but {hack} is {}: diff compares two builds of one game",
                ours.title, theirs.title
            )));
        }
        let changes: Arc<[Change]> = relocation
            .as_ref()
            .map(|it| it.changes())
            .unwrap_or_default()
            .into();
        let users: BTreeSet<u32> = changes
            .iter()
            .flat_map(|it| &it.users)
            .copied()
            .take(MOST_USERS)
            .collect();
        let chart = Chart::new(ours, theirs, relocation);
        let mut sides = [
            Side::new(games[BASE], setups[BASE])?,
            Side::new(games[HACK], setups[HACK])?,
        ];
        for offset in (0..IMAGE_SIZE).filter(|&it| chart.role(it).is_some()) {
            for (side, offset) in sides.iter_mut().zip([offset, chart.moved_offset(offset)]) {
                side.playback
                    .machine_mut()
                    .log_writes(address_of(offset)..=address_of(offset));
            }
        }
        users
            .iter()
            .for_each(|&it| sides[HACK].playback.machine_mut().stop_at(it));
        let ignores = ignore
            .iter()
            .map(|it| Ignore::parse(it, &chart, games[HACK]));
        let level = setups[BASE].level.as_deref().and_then(|id| ours.level(id));
        let elsewhere =
            level.filter(|it| it.model.is_some() || (it.module.is_some() && it.number.is_none()));
        let report = elsewhere.map(|it| {
            Report::stopped_by(format!(
                "nothing was compared: {} keeps no table of objects",
                it.name
            ))
        });
        Ok(Self {
            sides,
            leader: None,
            running: BASE,
            pointers: Pointers::new(games),
            ignores: ignores.collect::<Result<_>>()?,
            chart: chart.into(),
            changes,
            users: users.into(),
            has_moved_code: games.iter().any(|it| it.rebuilt().is_some()),
            has_frame_limit: setups[BASE].frames.is_some(),
            lag_apart: 0,
            turns: BTreeMap::new(),
            inputs_part: None,
            has_ended: report.is_some(),
            report: report.unwrap_or_default(),
            blame: Blame::default(),
        })
    }

    /// That of the game that plays the movie.
    pub fn playback(&self) -> &Playback {
        &self.sides[self.leader.unwrap_or(BASE)].playback
    }

    pub fn playback_mut(&mut self) -> &mut Playback {
        &mut self.sides[self.leader.unwrap_or(BASE)].playback
    }

    /// Holds these buttons in both games, from the next tick on. The rest of any movie is dropped.
    pub fn steer(&mut self, pads: [Pad; 2]) {
        self.sides.iter_mut().for_each(|it| it.playback.steer(pads));
    }

    /// A copy that takes its input from `movie` from the next poll on, with a report of its own. The
    /// next tick has its buttons already. One that has ended stays so.
    pub fn branch(&self, movie: &Movie) -> Result<Self> {
        let mut branch = self.clone();
        *branch.playback_mut() = self.playback().branch(movie)?;
        (branch.report, branch.turns) = Default::default();
        Ok(branch)
    }

    /// Runs to the poll after the next tick, and tells whether there is more to run. Only bad input is an error.
    pub fn run_tick(&mut self) -> Result<bool> {
        let ticks = self.report.ticks;
        while self.run_poll()? && self.report.ticks == ticks {}
        Ok(!self.has_ended)
    }

    pub fn run_to_end(&mut self) -> Result<Report> {
        while self.run_tick()? {}
        Ok(self.report())
    }

    /// An ignored object counts as borrowed, and the bytes that were put back as borrowed writes.
    pub fn report(&self) -> Report {
        let mut report = self.report.clone();
        report.frames = self.playback().frame();
        let coverage = &mut report.coverage;
        for (&id, &count) in &self.turns {
            let name =
                object_name(&self.chart, id, None, &self.sides[HACK].game).unwrap_or_default();
            let is_ignored = self.ignores.iter().any(|it| it.is_object(&name));
            let list = if is_ignored {
                &mut coverage.borrowed
            } else {
                &mut coverage.verified
            };
            *list.entry(name).or_default() += count;
        }
        coverage.borrowed_writes = self.ignored().map(|it| it.1).sum();
        report
    }

    /// The report without its coverage and frames, which costs nothing.
    pub fn report_so_far(&self) -> &Report {
        &self.report
    }

    pub fn blame(&self) -> &Blame {
        &self.blame
    }

    /// Each `--ignore`, with how many bytes it has put back.
    pub fn ignored(&self) -> impl Iterator<Item = (&str, u64)> {
        self.ignores.iter().map(|it| (it.text.as_str(), it.count))
    }

    /// How many pairs of different values have been taken for one address.
    pub fn moved_addresses(&self) -> usize {
        self.pointers.count()
    }

    /// The hack's address of each stretch of code or data that differs from the base's.
    pub fn changes(&self) -> impl Iterator<Item = u32> {
        self.changes.iter().map(|it| it.bytes.start)
    }

    pub fn inputs_part(&self) -> Option<InputsPart> {
        self.inputs_part
    }

    /// Runs both to their next comparison, and tells whether they can go on from there.
    fn advance(&mut self) -> Result<bool> {
        let leader = self.leader.unwrap_or(BASE);
        let mut goes_on = [self.lead(leader)?; 2];
        // A movie that ends between two ticks has still played the first.
        let is_whole =
            |diff: &Self, side: usize, goes_on: bool| goes_on || diff.sides[side].top.is_some();
        if self.leader.is_none() {
            goes_on[HACK] = self.lead(HACK)?;
        } else if is_whole(self, leader, goes_on[leader]) {
            self.follow(leader)?;
        } else {
            return Ok(false);
        }
        if self.leader.is_some()
            || [BASE, HACK]
                .iter()
                .all(|&it| is_whole(self, it, goes_on[it]))
        {
            self.count_tick();
            if self.compare() {
                return Ok(false);
            }
        }
        if goes_on[BASE] != goes_on[HACK] && !self.has_frame_limit {
            self.report_apart(
                "movie",
                goes_on.map(|it| (it.into(), if it { "goes on" } else { "ends" })),
            );
        }
        self.begin_tick();
        Ok(goes_on == [true; 2] && self.report.findings.is_empty())
    }

    fn count_tick(&mut self) {
        let base = &self.sides[BASE];
        if base.ticking.is_some() {
            self.report.ticks += 1;
            let ids = self
                .chart
                .slots()
                .map(|slot| self.chart.id_in(slot, base.ram()));
            ids.filter(|&id| id != 0)
                .for_each(|id| *self.turns.entry(id).or_default() += 1);
        }
    }

    fn begin_tick(&mut self) {
        let [base, hack] = self.sides.each_ref().map(|it| &it.playback);
        if self.sides[BASE].ticking.is_none() {
            self.lag_apart = base
                .tally()
                .lag_frames
                .wrapping_sub(hack.tally().lag_frames);
        }
        if base.pads() != hack.pads()
            && self.sides[BASE].top.is_some()
            && self.report.findings.is_empty()
        {
            self.inputs_part.get_or_insert(InputsPart {
                tick: self.report.ticks + 1,
                frames: [base.frame(), hack.frame()],
                pads: [base.pads(), hack.pads()],
            });
        }
        self.sides.iter_mut().for_each(Side::begin_again);
    }

    fn give_up(&mut self, error: &Error) {
        let side = &self.sides[self.running];
        let label = side
            .game
            .label(side.playback.machine().pc())
            .filter(|_| matches!(error, Error::Stalled { .. }));
        let label = label.map(|it| format!(" ({it})")).unwrap_or_default();
        let whose = match self.leader {
            Some(_) => ["in the base", "in the hack"],
            None => ["in the first movie", "in the second movie"],
        };
        self.report.stopped_by = Some(format!("{}, {error}{label}", whose[self.running]));
        self.has_ended = true;
    }
}
