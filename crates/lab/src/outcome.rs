//! A claim tried on a game, and what came of it.

use std::sync::{Arc, OnceLock};

use crate::estimator::{Scope, Seen, Value};
use crate::experiment::{Bench, Experiment, Run, Screenshot};
use crate::figure::{self, Published};
use crate::language::Mistake;
use crate::plan::{self, Plan};
use crate::rig::Rig;
use crate::{Claim, parallel};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Confirmed,
    Contradicted,
    NotObserved,
    /// There is a measurement, and no figure to hold it against.
    Measured,
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::Contradicted => "contradicted",
            Self::NotObserved => "not-observed",
            Self::Measured => "measured",
        }
    }
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Outcome {
    pub id: String,
    pub game: String,
    pub what: String,
    pub source: String,
    pub verdict: Verdict,
    pub published: Option<String>,
    pub tolerance: f64,
    pub measured: Option<String>,
    /// Why nothing was observed.
    pub reason: Option<String>,
    /// Whether that is because the claim is about something that no console runs.
    pub is_untestable: bool,
    pub samples: u64,
    /// The level, the character and the steps.
    pub conditions: Option<String>,
    pub estimator: Option<String>,
    /// How the figure was counted.
    pub method: Option<String>,
    /// What the instructions of the unmodified game say.
    pub checked: Option<String>,
    pub instruction: Option<Instruction>,
    pub rom: Option<String>,
    pub hash: Option<String>,
    pub command: String,
    pub series: Option<Series>,
    pub screenshot: Option<Screenshot>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction {
    pub address: u32,
    pub text: String,
}

/// A value at each tick.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Series {
    pub label: String,
    pub points: Vec<(usize, f64)>,
}

/// What to make besides the figure.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Extras {
    pub series: bool,
    pub screenshot: bool,
}

/// A claim and one of its games, ready to run.
pub struct Trial {
    claim: Arc<Claim>,
    game: String,
    /// Or why there is none.
    plan: Result<Plan, String>,
    method: Option<String>,
    published: Option<Published>,
    is_overridden: bool,
}

impl Trial {
    pub(crate) fn new(
        claim: Arc<Claim>,
        lineage: &[&Claim],
        rig: &Arc<Rig>,
    ) -> Result<Self, Mistake> {
        let game = &*rig.id;
        let excuse =
            claim
                .get(game, |part| &part.untestable)
                .or(plan::inherited(lineage, game, |part| &part.unavailable));
        let measurer = lineage
            .iter()
            .position(|claim| claim.get(game, |part| &part.measure).is_some());
        Ok(Self {
            game: game.into(),
            plan: match excuse {
                Some(reason) => Err(reason.clone()),
                None => Ok(Plan::new(lineage, rig)?),
            },
            method: plan::inherited(&lineage[..=measurer.unwrap_or(0)], game, |part| {
                &part.method
            })
            .cloned(),
            published: claim.get(game, |part| &part.published).cloned(),
            is_overridden: false,
            claim,
        })
    }

    pub fn game(&self) -> &str {
        &self.game
    }

    /// Tries another figure in place of the claim's own.
    pub fn set_published(&mut self, figure: &str) -> Result<(), Mistake> {
        (self.published, self.is_overridden) =
            (Some(Published::parse(figure).map_err(Mistake)?), true);
        Ok(())
    }

    /// Runs each trial on its game's bench, in parallel. `done` is called after each.
    pub fn run_all(
        trials: &[Self],
        benches: &[Bench],
        extras: Extras,
        done: impl Fn() + Sync,
    ) -> Vec<Outcome> {
        parallel::map(trials, |trial| {
            let outcome = trial.run(
                benches.iter().find(|bench| bench.id() == trial.game),
                extras,
            );
            done();
            outcome
        })
    }

    /// Without a bench, the game counts as missing.
    pub fn run(&self, bench: Option<&Bench>, extras: Extras) -> Outcome {
        let mut outcome = self.blank(bench);
        let measured = match (&self.plan, bench) {
            (Err(reason), _) => Err(reason.clone()),
            (Ok(plan), None) => Err(format!("{} is not in the ROM folder", plan.rig.title)),
            (Ok(plan), Some(bench)) => bench
                .adapt(plan)
                .and_then(|plan| measure(&plan, bench, extras, &mut outcome)),
        };
        match (measured, &self.published) {
            (Err(reason), _) => outcome.reason = Some(reason),
            (Ok(value), None) => {
                (outcome.verdict, outcome.measured) =
                    (Verdict::Measured, Some(figure::text(&value)))
            }
            (Ok(value), Some(published)) => {
                outcome.measured = Some(published.alike(&value));
                outcome.verdict = match published.agrees_with(&value, outcome.tolerance) {
                    Some(true) => Verdict::Confirmed,
                    Some(false) => Verdict::Contradicted,
                    None => Verdict::Measured,
                };
            }
        }
        outcome
    }

    fn blank(&self, bench: Option<&Bench>) -> Outcome {
        let (claim, game, plan) = (&self.claim, &*self.game, self.plan.as_ref().ok());
        let (rom, hash) = bench
            .zip(plan)
            .and_then(|(bench, plan)| bench.identity(&plan.level))
            .unzip();
        let is_original = bench.is_none_or(|bench| !bench.game().is_modified());
        let subject = if claim.is_built_in {
            &claim.id
        } else {
            claim.file.file_name()
        };
        let mut command = vec![
            "lockstep",
            "verify",
            subject,
            "--game",
            bench.map_or(game, |bench| &bench.name),
        ];
        if let Some(published) = self.published.as_ref().filter(|_| self.is_overridden) {
            command.extend(["--published", &published.text]);
        }
        Outcome {
            id: claim.id.clone(),
            game: game.into(),
            what: claim.what.clone(),
            source: claim.source.clone(),
            verdict: Verdict::NotObserved,
            published: self
                .published
                .as_ref()
                .map(|published| published.text.clone()),
            tolerance: claim
                .get(game, |part| &part.tolerance)
                .copied()
                .unwrap_or(0.0),
            measured: None,
            reason: None,
            is_untestable: claim.get(game, |part| &part.untestable).is_some(),
            samples: 0,
            conditions: plan.map(conditions),
            estimator: plan.map(|plan| plan.measure.span.words()),
            method: self.method.clone(),
            checked: claim
                .get(game, |part| &part.checked)
                .filter(|_| is_original)
                .cloned(),
            instruction: None,
            rom,
            hash,
            command: crate::report::command_line(command),
            series: None,
            screenshot: None,
        }
    }
}

fn conditions(plan: &Plan) -> String {
    let levels = plan.rig.levels();
    let level = levels
        .iter()
        .find(|(id, _)| *id == plan.level)
        .map_or("", |(_, name)| name);
    format!("{level} as {}: {}", plan.character, plan.wording)
}

fn measure(
    plan: &Plan,
    bench: &Bench,
    extras: Extras,
    outcome: &mut Outcome,
) -> Result<Value, String> {
    let start = bench.level(&plan.level, &plan.character)?;
    let (experiment, run) = (Experiment::new(plan, start.clone()), OnceLock::new());
    let scope = Scope::new(&experiment, &run);
    let seen = scope.evaluate(&plan.measure);
    if extras.series {
        outcome.series = experiment
            .first
            .get()
            .and_then(|run| series(plan, scope.after(run)));
    }
    if extras.screenshot {
        let radii = match seen {
            Ok(Seen {
                value: Value::Radii(x, y),
                ..
            }) => Some([x, y]),
            _ => None,
        };
        let run = if radii.is_some() {
            experiment.trunk(scope).ok()
        } else {
            experiment.first.get().cloned()
        };
        outcome.screenshot = run.and_then(|run| Screenshot::of(&run, &plan.rig, radii));
    }
    let seen = seen.map_err(|miss| miss.to_string())?;
    if experiment.first.get().is_none() {
        return Err("the estimator never looked at the game".into());
    }
    outcome.samples = seen.samples.max(1);
    let writer = plan
        .blame
        .as_ref()
        .map_or(seen.writer, |blame| scope.evaluate(blame).ok()?.writer);
    outcome.instruction = writer.map(|address| instruction(&start, address));
    Ok(seen.value)
}

fn series(plan: &Plan, scope: Scope) -> Option<Series> {
    let expr = plan.plotted()?;
    let point = |(tick, seen): (usize, Seen)| Some((tick, seen.number(&expr.span).ok()?));
    Some(Series {
        label: expr.span.words(),
        points: scope
            .over_ticks(expr)
            .ok()?
            .into_iter()
            .map(point)
            .collect::<Option<_>>()?,
    })
}

fn instruction(run: &Run, address: u32) -> Instruction {
    let word = |at: u32| u16::from_be_bytes([run.machine.peek(at), run.machine.peek(at + 1)]);
    Instruction {
        address,
        text: lockstep_m68k::disassemble(address, word).0,
    }
}
