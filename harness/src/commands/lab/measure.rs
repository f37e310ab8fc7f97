//! `lockstep measure`: a new question, without a file.

use std::path::PathBuf;

use lockstep_lab::{Library, Mistake, Question, report};
use lockstep_media::write_atomically;

use super::{Format, Output, open_bench, require_extension};
use crate::exit::{Exit, Failure, Result};
use crate::hack::HackArgs;
use crate::options::Global;
use crate::output;

/// Stands for a file in the claim's id and in its mistakes.
const NAME: &str = "question";

#[derive(clap::Args)]
pub struct Args {
    /// A game's id (s1, s2, s3k, sk, cd, demo), or its file
    game: PathBuf,
    /// `hitbox`, a field to follow over time (y_speed), or an estimator ("min(it.y_speed)")
    #[arg(value_name = "WHAT")]
    ask: String,
    /// Place this object ahead of the player: a name (chopper) or an id (0x22)
    #[arg(long, value_name = "KIND")]
    object: Option<String>,
    /// The object's subtype
    #[arg(long, value_name = "N", requires = "object")]
    subtype: Option<String>,
    /// The level [default: the game's first with flat ground]
    #[arg(long, value_name = "LEVEL")]
    level: Option<String>,
    /// sonic (the default), tails or knuckles
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
    /// Steps to take, such as "hold right; wait 60"
    #[arg(long, value_name = "TEXT")]
    steps: Option<String>,
    /// How long to wait at the end [default: 120, or 0 with --steps]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// A figure to test the answer against
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    published: Option<String>,
    /// Save the question as a new claim file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    hack: HackArgs,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    if let Some(path) = &args.save {
        require_extension(path, "--save", "toml")?;
        if path.exists() {
            return Err(Failure::bad_input(format!(
                "--save {}: this file exists, and is left as it is",
                path.display()
            )));
        }
    }
    let mut library = Library::built_in()?;
    let bench = open_bench(&library, &args.game, &args.hack, global)?;
    let mut question = args.question(bench.id());
    let claim = library
        .add_text(NAME, &question.claim(&library)?)
        .map_err(without_place)?;
    let trial = library.trial(&claim, bench.id()).map_err(without_place)?;
    let is_trace = question.traced(&library)?.is_some();
    let mut extras = args.output.extras(1)?;
    extras.series |= is_trace;
    let mut outcome = trial.run(Some(&bench), extras);
    outcome.command = crate::command_line::own();

    let outcomes = [outcome];
    let [outcome] = &outcomes;
    match (&outcome.series, args.output.format(global)) {
        (Some(series), None | Some(Format::Csv)) if is_trace && args.published.is_none() => {
            output::note(
                [&outcome.rom, &outcome.hash]
                    .map(|text| text.clone().unwrap_or_default())
                    .join(": "),
            );
            output::text(report::series_csv(series))?;
        }
        _ => args.output.print(&outcomes, global)?,
    }
    if let Some(path) = args.save.as_ref().filter(|_| outcome.measured.is_some()) {
        if question.published.is_none() {
            question.published.clone_from(&outcome.measured);
            question.source = outcome.rom.as_ref().map(|rom| format!("measured on {rom}"));
        }
        write_atomically(path, question.claim(&library)?.as_bytes())?;
        output::note(format!(
            "saved; test it with: {}",
            report::command_line(["lockstep", "verify", &path.to_string_lossy()])
        ));
    }
    args.output.finish(&outcomes)
}

/// The user never saw the claim's text, so a line of it would not help.
fn without_place(mistake: Mistake) -> Failure {
    let text = mistake.to_string();
    let cause = text
        .strip_prefix(NAME)
        .and_then(|rest| rest.split_once(": "));
    Failure::bad_input(cause.map_or(&*text, |(_, cause)| cause))
}

impl Args {
    fn question(&self, game: &str) -> Question {
        let mut question = Question::default();
        (question.game, question.ask, question.ticks) = (game.into(), self.ask.clone(), self.ticks);
        (question.object, question.subtype) = (self.object.clone(), self.subtype.clone());
        (question.level, question.character) = (self.level.clone(), self.character.clone());
        (question.steps, question.published) = (self.steps.clone(), self.published.clone());
        question
    }
}
