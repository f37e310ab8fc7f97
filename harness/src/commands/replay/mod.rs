//! `lockstep replay`: the game and the model, compared every tick.

pub mod json;
pub mod text;

use std::path::PathBuf;

use lockstep_replay::{Lockstep, Options, Report, Verdict};

use crate::exit::{Exit, Result};
use crate::options::{Global, Play};
use crate::progress::Progress;
use crate::{command_line, html, output};

#[derive(clap::Args)]
pub struct Args {
    /// A ROM or a disc, or a game's id (s1, s2, s3, sk, s3k, cd, demo, demo-cd)
    #[arg(default_value = "demo")]
    game: PathBuf,
    #[command(flatten)]
    play: Play,
    /// Borrow nothing: an object or a step without a model makes the run inconclusive
    #[arg(long)]
    strict: bool,
    /// After a finding, take the game's state again and go on
    #[arg(long)]
    keep_going: bool,
    /// Compare after every step of a tick, not only at its end (slower)
    #[arg(long)]
    every_step: bool,
    /// Whose rules the model follows
    #[arg(long, value_enum, default_value_t)]
    rules: Rules,
    /// Run the demo cartridge with one constant altered, to show a finding
    #[arg(long)]
    demo_bug: bool,
    /// Also write one self-contained HTML page, with pictures, to attach to a bug
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Rules {
    #[default]
    Original,
    /// Those of Sonic CD's 2011 remake, to see where it differs
    Remake,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let mut opened = args
        .play
        .open_or_demo_bug(&args.game, args.demo_bug, global)?;
    let html = args
        .report
        .as_deref()
        .map(|path| opened.create_output(path))
        .transpose()?;
    let profile = opened.game.profile_for("replay")?.clone();
    let mut options = Options::default();
    (options.strict, options.keep_going, options.every_step) =
        (args.strict, args.keep_going, args.every_step);

    options.remake = args.rules == Rules::Remake;

    let playback = opened.playback()?;
    let unplayed = playback.tally();
    let (report, tally) = match Lockstep::new(&opened.game, playback, options)? {
        Some(mut lockstep) => {
            let progress = Progress::new(lockstep.playback());
            while lockstep.run_frame()? {
                progress.update(lockstep.playback());
            }
            drop(progress);
            opened.finish(lockstep.playback_mut())?;
            (lockstep.report(), lockstep.playback().tally())
        }
        None => {
            let reason = format!(
                "nothing was compared: {} has no model. `lockstep watch` needs none",
                profile.title
            );
            (Report::stopped_by(reason), unplayed)
        }
    };

    let text = || {
        let differences = if report.findings.is_empty() {
            Vec::new()
        } else {
            opened.game.differences(&global.rom_folder())
        };
        text::Page {
            game: &opened.game,
            profile: &profile,
            report: &report,
            tally,
            differences,
        }
    };
    if global.json {
        output::json(&json::Document::new(&opened.game, &report, tally))?;
    } else {
        output::text(text())?;
        if let Some(group) = report.findings.first().filter(|_| !options.remake) {
            let mut words = command_line::playing(
                &args.game,
                &opened.game,
                &opened.setup,
                args.play.typed_input(),
            );
            words.extend(args.demo_bug.then(|| "--demo-bug".into()));
            words.extend(["--goto".into(), group.tick.to_string()]);
            output::text(format!("  see it     {}", command_line::of("play", words)))?;
        }
    }
    if let Some(file) = html {
        let page = lockstep_viewer::report::page(&lockstep_viewer::report::Subject {
            game: &opened.game,
            setup: &opened.setup,
            options,
            report: &report,
            text: &text().to_string(),
            command: &html::command_line(),
        })?;
        html::save(file, &page)?;
    }
    Ok(exit_for(report.verdict()))
}

pub fn exit_for(verdict: Verdict) -> Exit {
    match verdict {
        Verdict::Match => Exit::Success,
        Verdict::Divergence => Exit::Divergence,
        Verdict::Inconclusive => Exit::Inconclusive,
    }
}
