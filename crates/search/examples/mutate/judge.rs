//! Looks for one change, by the cheapest means first.

use lockstep_media::movie::Input;
use lockstep_replay::Game;
use lockstep_search::{CodeMap, Episode, Outcome, Search, Settings, Start};

use crate::constant::Constant;
use crate::ways::{Way, Ways};
use crate::{Result, Trial, in_level, start};

/// Each change gets so many short searches, each from another way to its instruction.
const SHORT_SEARCHES: usize = 4;
/// A threshold's are so many times as long.
const THRESHOLD_PATIENCE: u64 = 8;
/// The last search is shared among at most so many levels.
const LAST_LEVELS: usize = 8;

/// A word, and the details.
pub type Verdict = (&'static str, String);

pub struct Judge<'a> {
    trial: &'a Trial,
    code: &'a CodeMap,
    constant: Constant,
    altered: Game,
    ticks: u64,
    /// Whether a search has run the changed instruction.
    has_run: bool,
    /// Why runs ended as inconclusive.
    stops: Vec<String>,
}

impl<'a> Judge<'a> {
    pub fn new(trial: &'a Trial, constant: Constant, step: i32, code: &'a CodeMap) -> Result<Self> {
        let mut rom = trial.rom.clone();
        constant.add(step, &mut rom);
        Ok(Self {
            trial,
            code,
            constant,
            altered: Game::from_bytes("altered", rom)?,
            ticks: 0,
            has_run: false,
            stops: Vec::new(),
        })
    }

    pub fn verdict(mut self, known: &Ways) -> Result<Verdict> {
        let at = self.constant.instruction;
        let (ways, movies) = (known.of(at), known.movies_with(at));
        if ways.is_empty() && movies.is_empty() {
            let owner = self.code.instructions[&at].owners[0];
            let found = self.search_levels(&known.of(self.code.objects[owner].1))?;
            let verdict = if self.has_run {
                "not found"
            } else {
                "never run"
            };
            return Ok(found.unwrap_or((verdict, format!("in {} ticks", self.ticks))));
        }
        if let Some(verdict) = self.search_briefly(&ways)? {
            return Ok(verdict);
        }
        if let Some(verdict) = self.play_whole(&movies)? {
            return Ok(verdict);
        }
        let is_owners = |stop: &&String| {
            let turn = stop.split_once(", in the turn of ");
            turn.is_some_and(|(_, name)| self.is_owner(name))
        };
        if let Some(stop) = self.stops.iter().find(is_owners) {
            return Ok(("stalls in its turn", stop.clone()));
        }
        if let Some(verdict) = self.search_levels(&ways)? {
            return Ok(verdict);
        }
        let stops = self.stops.first().map(|it| format!(", but once {it}"));
        let detail = format!("in {} ticks{}", self.ticks, stops.unwrap_or_default());
        Ok(("not found", detail))
    }

    fn search_briefly(&mut self, ways: &[&Way]) -> Result<Option<Verdict>> {
        let patience = if self.constant.is_threshold {
            THRESHOLD_PATIENCE
        } else {
            1
        };
        let budget = self.trial.args.ticks * patience;
        // A long movie is played only for want of anything else, and then once.
        let is_affordable = |it: &&&Way| it.inputs.len() as u64 <= 2 * budget;
        let affordable = ways.iter().filter(is_affordable);
        let mut chosen: Vec<_> = affordable.cycle().take(SHORT_SEARCHES).collect();
        chosen.extend(ways.first().filter(|_| chosen.is_empty()));
        for (number, way) in chosen.into_iter().enumerate() {
            let settings = Settings {
                anywhere: false,
                guide: way.inputs.clone(),
                ..self.trial.settings(number)
            };
            let (start, _) = start(&self.altered, &way.setup)?;
            if let Some(verdict) = self.search(&start, settings, budget)? {
                return Ok(Some(verdict));
            }
        }
        Ok(None)
    }

    fn play_whole(&mut self, movies: &[&Way]) -> Result<Option<Verdict>> {
        for movie in movies {
            let (start, _) = start(&self.altered, &movie.setup)?;
            if let Some(verdict) = self.play(&start, &movie.inputs, "a movie")? {
                return Ok(Some(verdict));
            }
        }
        Ok(None)
    }

    /// As `explore --anywhere` does, in the levels of the first of these ways.
    fn search_levels(&mut self, ways: &[&Way]) -> Result<Option<Verdict>> {
        let searched = ways.iter().filter(|it| it.episodes > 0);
        let levels = searched.filter_map(|it| it.setup.level.as_deref());
        let levels: Vec<_> = levels.take(LAST_LEVELS).collect();
        for level in &levels {
            let budget = self.trial.args.last_ticks / levels.len() as u64;
            let settings = self.trial.settings(SHORT_SEARCHES);
            if let Some(verdict) =
                self.search(&in_level(&self.altered, level)?, settings, budget)?
            {
                return Ok(Some(verdict));
            }
        }
        Ok(None)
    }

    fn search(
        &mut self,
        start: &Start,
        mut settings: Settings,
        ticks: u64,
    ) -> Result<Option<Verdict>> {
        settings.changed = vec![self.constant.bytes()];
        let limit = settings.guide.len() as u64 + ticks;
        let mut search = Search::new(start, settings)?;
        let has_found = |it: &Search| it.discoveries().iter().any(|it| it.outcome.is_found());
        while !has_found(&search) && search.ticks() < limit && !search.is_stuck() {
            let has_run = |it: &Episode| it.ran.contains(self.constant.instruction);
            self.has_run |= search.round()?.iter().any(has_run);
        }
        self.ticks += search.ticks();
        for discovery in search.discoveries() {
            if let Some(verdict) = self.play(&discovery.start, &discovery.inputs, "a search")? {
                return Ok(Some(verdict));
            }
        }
        Ok(None)
    }

    /// A finding is right if it is about an object that can run the instruction, or came in the turn of one.
    fn play(&mut self, start: &Start, inputs: &[Input], means: &str) -> Result<Option<Verdict>> {
        let mut run = start.run()?;
        if let Some(Outcome::Stopped(reason)) = run.play(inputs)? {
            self.stops.push(reason.clone());
        }
        self.ticks += run.ticks();
        let findings = run.report().map(|it| it.findings).unwrap_or_default();
        let Some(finding) = findings.first().map(|it| &it.first) else {
            return Ok(None);
        };
        let names = [finding.subject(), finding.actor.as_ref()].map(|it| it?.name.as_deref());
        let is_right = names.iter().flatten().any(|it| self.is_owner(it));
        let [subject, actor] = names.map(|it| it.unwrap_or("nobody"));
        let (field, ticks) = (&finding.field, self.ticks);
        let detail =
            format!("{field} of {subject}, in the turn of {actor}, by {means} after {ticks} ticks");
        let verdict = if is_right { "found" } else { "other object" };
        Ok(Some((verdict, detail)))
    }

    fn is_owner(&self, name: &str) -> bool {
        let owners = &self.code.instructions[&self.constant.instruction].owners;
        owners.iter().any(|&it| self.code.objects[it].0 == name)
    }
}
