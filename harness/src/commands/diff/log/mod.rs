//! `lockstep diff --trace`: an engine's log against a game, or against the model on its own terrain.

mod args;
mod json;
mod text;

use std::path::Path;
use std::rc::Rc;

use lockstep_engines::each_tick::{self, Report};
use lockstep_engines::{
    Comparison, Finding, GameRun, Log, Options, Original, RuleSet, Simulation, Verdict, compare,
};
use lockstep_media::Error;
use lockstep_replay::Game;

pub use args::LogArgs;

use crate::exit::{Exit, Failure, Result};
use crate::options::{Global, Play};
use crate::output;
use crate::progress::Progress;

/// What came of it all, for either kind of report.
struct Outcome<'a> {
    log: Log,
    options: Options,
    against: Against<'a>,
    result: Checked,
    /// With `--each-tick` on a terrain: each game's wrong ticks, the fewest first.
    fits: Vec<(RuleSet, usize)>,
}

#[derive(Clone, Copy)]
enum Against<'a> {
    Game(&'a Game),
    Rules(RuleSet),
}

enum Checked {
    Whole(Comparison),
    EachTick(Report),
}

/// `files` are the command's first two, which on a terrain begin with the movie.
pub fn run(
    args: &LogArgs,
    path: &Path,
    files: [Option<&Path>; 2],
    play: &Play,
    global: &Global,
) -> Result<Exit> {
    let (game, movie) = match (args.ground.terrain.is_some(), files) {
        (false, [Some(game), movie]) => (Some(game), movie),
        (true, [movie, None]) => (None, movie),
        (false, _) => {
            return Err(Failure::bad_input(
                "--trace needs a game, or --rules and --terrain",
            ));
        }
        (true, _) => {
            return Err(Failure::bad_input(
                "--terrain takes a game's place: give only the movie",
            ));
        }
    };
    if play.has_movie() {
        return Err(Failure::bad_input("--trace takes one game and one movie"));
    }
    let play = play.with_movie(movie)?;
    let Some(game) = game else {
        return on_terrain(args, path, &play)?.report(global);
    };

    let mut opened = play.open(game, global)?;
    let profile = opened.game.profile_for("--trace")?.clone();
    let mut run = GameRun::new(opened.playback()?, profile);
    let (log, options) = read(args, path, &|name| run.place_of(name).is_some())?;
    let progress = Progress::new(run.playback_mut());
    run.on_frame(Some(Rc::new(move |playback| progress.update(playback))));
    let result = if args.each_tick {
        Checked::EachTick(
            each_tick::check(&mut run, &log, &options).map_err(|cause| Error::new(path, cause))?,
        )
    } else {
        Checked::Whole(compare(&mut run, &log, &options))
    };
    run.on_frame(None);
    opened.finish(run.playback_mut())?;
    let outcome = Outcome {
        log,
        options,
        against: Against::Game(&opened.game),
        result,
        fits: Vec::new(),
    };
    outcome.report(global)
}

fn read(args: &LogArgs, path: &Path, has: &dyn Fn(&str) -> bool) -> Result<(Log, Options)> {
    let (log, options) = (Log::open(path, &args.format()?, has)?, args.options());
    for note in &log.notes {
        output::note(format!("{}: {note}", path.display()));
    }
    let mut fields = options.tolerances.iter().filter_map(|it| it.0.as_deref());
    if let Some(field) = fields.find(|&name| !log.columns.iter().any(|it| it.is_called(name))) {
        return Err(Failure::bad_input(format!(
            "--tolerance {field}: no such column is compared"
        )));
    }
    if options
        .tolerances
        .iter()
        .filter(|it| it.0.is_none())
        .count()
        > 1
    {
        return Err(Failure::bad_input(
            "--tolerance takes one number for all fields, with a decimal point",
        ));
    }
    Ok((log, options))
}

fn on_terrain(args: &LogArgs, path: &Path, play: &Play) -> Result<Outcome<'static>> {
    let setup = play.without_game("--terrain")?;
    let (mut log, options) = read(args, path, &|name| Simulation::place_named(name).is_some())?;
    let logged = if setup.movie.is_none() {
        log.take_pads(options.offset)
    } else {
        None
    };
    let stage = args.ground.open(&setup, logged.as_deref())?;
    let (rules, result, fits) = if args.each_tick {
        let mut reports = Vec::new();
        for rules in RuleSet::ALL
            .into_iter()
            .filter(|&it| it.has(stage.hero) || args.ground.rules() == Some(it))
        {
            let report = each_tick::check(&mut stage.simulation(rules)?, &log, &options);
            reports.push((rules, report.map_err(|cause| Error::new(path, cause))?));
        }
        // A tick that some rules could not try does not speak for them.
        let ticks = reports.iter().map(|it| it.1.ticks).max().unwrap_or(0);
        let misfit = |report: &Report| ticks - report.ticks + report.wrong;
        reports.sort_by_key(|it| misfit(&it.1));
        let fits = reports.iter().map(|it| (it.0, misfit(&it.1))).collect();
        let chosen = reports
            .iter()
            .position(|it| Some(it.0) == args.ground.rules());
        let (rules, report) = reports.swap_remove(chosen.unwrap_or(0));
        (rules, Checked::EachTick(report), fits)
    } else {
        let rules = args.ground.required_rules()?;
        let comparison = compare(&mut stage.simulation(rules)?, &log, &options);
        (rules, Checked::Whole(comparison), Vec::new())
    };
    Ok(Outcome {
        log,
        options,
        against: Against::Rules(rules),
        result,
        fits,
    })
}

impl Outcome<'_> {
    fn placed(&self) -> &Comparison {
        match &self.result {
            Checked::Whole(comparison) => comparison,
            Checked::EachTick(report) => &report.placed,
        }
    }

    /// The verdict, and why it is not a match if there is no finding.
    fn verdict(&self) -> (Verdict, Option<String>) {
        match &self.result {
            Checked::Whole(it) => (it.verdict(), it.doubt.clone()),
            Checked::EachTick(it) => (it.verdict(), it.doubt()),
        }
    }

    fn hint(&self) -> Option<&str> {
        match &self.result {
            Checked::Whole(it) => it.hint.as_deref(),
            Checked::EachTick(it) => it.hint(),
        }
    }

    /// The games whose rules fit best.
    fn best_fits(&self) -> impl Iterator<Item = RuleSet> {
        let best = self.fits.iter().filter(|it| it.1 == self.fits[0].1);
        best.map(|it| it.0)
    }

    /// The id and name of a finding's level.
    fn level(&self, finding: &Finding) -> Option<(&str, &str)> {
        let Against::Game(game) = self.against else {
            return None;
        };
        let level = game
            .profile()?
            .levels
            .get(usize::from(finding.moment.level?))?;
        Some((&level.id, &level.name))
    }

    fn report(&self, global: &Global) -> Result<Exit> {
        if global.json {
            output::json(&json::document(self))?;
        } else {
            output::text(self)?;
        }
        Ok(match self.verdict().0 {
            Verdict::Match => Exit::Success,
            Verdict::Divergence => Exit::Divergence,
            Verdict::Inconclusive => Exit::Inconclusive,
        })
    }
}
