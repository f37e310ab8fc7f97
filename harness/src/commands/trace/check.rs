//! `lockstep check`: the model against a trace.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use lockstep_replay::{Game, Options, Trace, Verdict};

use crate::commands::replay::{json, text};
use crate::exit::{Exit, Result};
use crate::options::Global;
use crate::output;
use crate::parallel::thread_count;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    /// A trace that `lockstep record` wrote
    file: PathBuf,
    /// Where the levels' content comes from [default: the trace's game, in the ROM folder]
    #[arg(long, value_name = "GAME")]
    game: Option<PathBuf>,
    /// Borrow nothing: an object or a step without a model makes the run inconclusive
    #[arg(long)]
    strict: bool,
    /// After a finding, take the game's state again and go on
    #[arg(long)]
    keep_going: bool,
    /// Compare after every step of a tick, not only at its end (slower)
    #[arg(long)]
    every_step: bool,
    /// How many levels are checked at once [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", visible_alias = "jobs")]
    threads: Option<NonZeroUsize>,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let trace = Trace::open(&args.file)?.on_threads(thread_count(args.threads));
    let folder = global.rom_folder();
    let game = match &args.game {
        Some(game) => Game::open(game, &folder, None)?,
        None => trace.find_game(&folder)?,
    };
    let is_same_rom = trace.is_of(&game);
    let mut options = Options::default();
    (options.strict, options.keep_going, options.every_step) =
        (args.strict, args.keep_going, args.every_step);
    let progress = Progress::with_total(None);
    let (mut report, tally) = trace.check(&game, options, |frame| progress.show(frame, frame))?;
    drop(progress);

    if !is_same_rom {
        let path = game.path().display();
        output::note(format!(
            "the levels come from {path}, which is not the ROM that was recorded. Give that with --game"
        ));
        for group in &mut report.findings {
            group.instruction =
                (!global.json).then(|| ("(in the ROM that was recorded)".into(), 0));
        }
    }
    if global.json {
        output::json(&json::Document::new(&game, &report, tally))?;
    } else {
        let is_needed = is_same_rom && !report.findings.is_empty();
        let differences = if is_needed {
            game.differences(&folder)
        } else {
            Vec::new()
        };
        let profile = game.profile_for("check")?;
        output::text(text::Page {
            game: &game,
            profile,
            report: &report,
            tally,
            differences,
        })?;
    }
    Ok(match report.verdict() {
        Verdict::Match => Exit::Success,
        Verdict::Divergence => Exit::Divergence,
        Verdict::Inconclusive => Exit::Inconclusive,
    })
}
