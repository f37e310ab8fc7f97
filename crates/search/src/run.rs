//! A game that is being watched for one thing, whatever that is.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use lockstep_media::movie::Input;
use lockstep_profile::{Profile, Ram, Value};
use lockstep_replay::{
    Diff, Error, Event, Game, Lockstep, Options, Playback, Report, Result, Setup,
};

use crate::inputs;

/// How far the game's memory is from a wanted state: 0 in it, and more the further off.
pub type Goal = Arc<dyn Fn(&Ram) -> f64 + Send + Sync>;

/// What is looked for.
#[derive(Clone)]
pub enum Quarry {
    /// The model and the game part.
    Divergence(Options),
    /// This hack and the game part, in something other than what is to be ignored.
    Difference(Box<Game>, Vec<String>),
    State(Goal),
}

/// Why a run ended before its inputs did. Two that are equal are the same thing, met twice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// What was looked for.
    Found {
        object: Option<String>,
        field: String,
        writer_pc: Option<u32>,
    },
    /// The run was inconclusive, for this reason.
    Stopped(String),
}

impl Outcome {
    fn of(report: &Report) -> Option<Self> {
        let Some(group) = report.findings.first() else {
            return report.stopped_by.as_deref().map(Self::stopped);
        };
        let finding = &group.first;
        Some(Self::Found {
            object: finding.subject().and_then(|it| it.name.clone()),
            field: finding.field.clone(),
            writer_pc: finding.writer_pc,
        })
    }

    /// Leaves out when it happened.
    fn stopped(reason: &str) -> Self {
        let reason = reason.split(", after tick").next().unwrap_or(reason);
        Self::Stopped(match reason.split_once(" at frame ") {
            Some((what, rest)) => format!("{what}{}", rest.trim_start_matches(char::is_numeric)),
            None => reason.into(),
        })
    }

    pub fn is_found(&self) -> bool {
        matches!(self, Self::Found { .. })
    }
}

/// Where runs begin, and what they look for.
#[derive(Clone)]
pub struct Start {
    pub game: Game,
    /// Its movie only chooses the console.
    pub setup: Setup,
    pub quarry: Quarry,
    /// How many of its assignments are the user's own. A search's come after them.
    pub(crate) given: usize,
}

impl Start {
    /// Also gives the inputs of `setup`'s movie.
    pub fn new(game: &Game, setup: &Setup, quarry: Quarry) -> Result<(Self, Vec<Input>)> {
        let inputs = inputs::of(game, setup)?;
        let mut start = Self {
            game: game.clone(),
            setup: setup.clone(),
            quarry,
            given: setup.set.len(),
        };
        (start.setup.region, start.setup.frames) = (setup.config().region, None);
        start.setup = start.playing(&inputs)?;
        Ok((start, inputs))
    }

    /// What plays these inputs from here.
    pub fn playing(&self, inputs: &[Input]) -> Result<Setup> {
        let mut setup = self.setup.clone();
        setup.movie = Some(inputs::movie(inputs)?);
        Ok(setup)
    }

    pub(crate) fn profile(&self) -> Result<&Arc<Profile>> {
        self.game.profile_for("a search")
    }

    /// A run at power-on.
    pub fn run(&self) -> Result<Run> {
        let profile = self.profile()?;
        let playback = Playback::new(&self.game, &self.setup)?;
        let watch = match &self.quarry {
            Quarry::Divergence(options) => {
                let lacks = || Error::NoModel(profile.title.clone());
                Watch::Model(Lockstep::new(&self.game, playback, *options)?.ok_or_else(lacks)?)
            }
            Quarry::Difference(hack, ignore) => {
                Watch::Hack(Diff::new(&self.game, hack, &self.setup, ignore)?)
            }
            Quarry::State(goal) => Watch::State(StateWatch {
                playback,
                goal: goal.clone(),
                demo: profile.value("demo"),
                ticks: 0,
            }),
        };
        Ok(Run {
            watch,
            outcome: None,
        })
    }

    /// A run that notes instructions, in the last frame in which more can be set, if there is one.
    pub(crate) fn loading(&self) -> Result<Option<Run>> {
        let mut run = self.run()?;
        run.playback_mut().machine_mut().note_instructions(true);
        if let Watch::Hack(diff) = &mut run.watch {
            diff.run_to_loading()?;
            let are_loading = diff.playbacks_mut().all(|it| it.is_loading());
            return Ok(are_loading.then_some(run));
        }
        let Some(last) = Playback::new(&self.game, &self.setup)?.last_frame_of_loading()? else {
            return Ok(None);
        };
        run.playback_mut().show_loading(true);
        while run.playback().machine().frame() < last && run.run_frame()? {}
        run.playback_mut().show_loading(false);
        Ok(run.outcome.is_none().then_some(run))
    }
}

/// A clone goes on independently.
#[derive(Clone)]
pub struct Run {
    watch: Watch,
    outcome: Option<Outcome>,
}

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "each points to far more")]
enum Watch {
    Model(Lockstep),
    Hack(Diff),
    State(StateWatch),
}

impl Run {
    /// Gives the next polls these inputs. The run ends with them.
    pub fn follow(&mut self, inputs: &[Input]) -> Result<()> {
        self.playback_mut().follow(&inputs::movie(inputs)?)
    }

    /// Runs until the game has read the pads and that frame is over, and tells whether there is more.
    pub fn run_poll(&mut self) -> Result<bool> {
        let polls = self.polls();
        while self.polls() == polls {
            if !self.run_frame()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Follows `inputs` to their end, or to an outcome.
    pub fn play(&mut self, inputs: &[Input]) -> Result<Option<&Outcome>> {
        self.follow(inputs)?;
        while self.run_frame()? {}
        Ok(self.outcome())
    }

    pub(crate) fn run_frame(&mut self) -> Result<bool> {
        let run = AssertUnwindSafe(|| match &mut self.watch {
            Watch::Model(it) => Ok((it.run_frame()?, Outcome::of(it.report_so_far()))),
            Watch::Hack(it) => Ok((it.run_poll()?, Outcome::of(it.report_so_far()))),
            Watch::State(it) => it.run_frame(),
        });
        // The inputs that make the model panic are worth as much as any others.
        let panicked = || Outcome::Stopped("Lockstep itself failed, which is a bug".into());
        let goes_on;
        (goes_on, self.outcome) =
            catch_unwind(run).unwrap_or_else(|_| Ok((false, Some(panicked()))))?;
        Ok(goes_on && self.outcome.is_none())
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// `None` unless it compares a hack with the game.
    pub fn diff(&self) -> Option<&Diff> {
        match &self.watch {
            Watch::Hack(it) => Some(it),
            _ => None,
        }
    }

    /// `None` unless it compares the model with the game.
    pub fn report(&self) -> Option<Report> {
        self.lockstep().map(Lockstep::report)
    }

    /// How many inputs it has taken.
    pub fn polls(&self) -> usize {
        self.playback().tally().polls as usize
    }

    /// How many it takes to get the outcome again. A stall is only seen while there is more to play.
    pub(crate) fn inputs_needed(&self) -> usize {
        self.polls() + usize::from(matches!(self.outcome, Some(Outcome::Stopped(_))))
    }

    /// How many ticks have been checked.
    pub fn ticks(&self) -> u64 {
        match &self.watch {
            Watch::Model(it) => it.report_so_far().ticks,
            Watch::Hack(it) => it.report_so_far().ticks,
            Watch::State(it) => it.ticks,
        }
    }

    pub fn playback(&self) -> &Playback {
        match &self.watch {
            Watch::Model(it) => it.playback(),
            Watch::Hack(it) => it.playback(),
            Watch::State(it) => &it.playback,
        }
    }

    pub fn playback_mut(&mut self) -> &mut Playback {
        match &mut self.watch {
            Watch::Model(it) => it.playback_mut(),
            Watch::Hack(it) => it.playback_mut(),
            Watch::State(it) => &mut it.playback,
        }
    }

    /// For a run that is [loading](Start::loading) from `start`.
    pub(crate) fn set_also(&mut self, start: &Start, assignments: &[String]) -> Result<()> {
        match (&mut self.watch, &start.quarry) {
            (Watch::Hack(diff), Quarry::Difference(hack, _)) => {
                let mut sides = diff.playbacks_mut().zip([&start.game, &**hack]);
                sides.try_for_each(|(playback, game)| playback.set_also(game, assignments))
            }
            _ => self.playback_mut().set_also(&start.game, assignments),
        }
    }

    pub(crate) fn ram(&self) -> &Ram {
        self.playback().machine().ram()
    }

    pub(crate) fn lockstep(&self) -> Option<&Lockstep> {
        match &self.watch {
            Watch::Model(it) => Some(it),
            _ => None,
        }
    }

    /// From the state that is looked for, if it is one.
    pub(crate) fn distance(&self) -> Option<f64> {
        match &self.watch {
            Watch::State(it) => Some((it.goal)(self.ram())),
            _ => None,
        }
    }
}

#[derive(Clone)]
struct StateWatch {
    playback: Playback,
    goal: Goal,
    demo: Option<Value>,
    ticks: u64,
}

impl StateWatch {
    /// Looks at the game as each tick of real play ends.
    fn run_frame(&mut self) -> Result<(bool, Option<Outcome>)> {
        loop {
            match self.playback.run() {
                Ok(Event::Address(at)) if self.playback.is_loop(at) && self.is_playing() => {
                    self.ticks += 1;
                    if (self.goal)(self.playback.machine().ram()) == 0.0 {
                        let found = Outcome::Found {
                            object: None,
                            field: String::new(),
                            writer_pc: None,
                        };
                        return Ok((false, Some(found)));
                    }
                }
                Ok(Event::Address(_) | Event::Poll) => {}
                Ok(event) => return Ok((event == Event::Frame, None)),
                Err(error @ Error::Stalled { .. }) => {
                    return Ok((false, Some(Outcome::stopped(&error.to_string()))));
                }
                Err(error) => return Err(error),
            }
        }
    }

    fn is_playing(&self) -> bool {
        let ram = self.playback.machine().ram();
        let is_demo =
            self.playback.tally().attract_demos > 0 && self.demo.is_some_and(|it| it.read(ram) > 0);
        self.playback.has_started() && !is_demo
    }
}

/// A run that several threads can copy.
pub(crate) struct Frozen(Mutex<Run>);

impl Frozen {
    pub fn new(run: Run) -> Self {
        Self(Mutex::new(run))
    }

    pub fn thaw(&self) -> Run {
        let run = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        run.clone()
    }
}
