//! `lockstep explore` and `lockstep shrink`, and what they share: what to look for, and how a find
//! is shown and saved.

pub mod explore;
mod find;
mod reach;
pub mod shrink;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lockstep_lab::Condition;
use lockstep_media::movie::{Input, MovieWriter, PollColumns};
use lockstep_replay::Options;
use lockstep_search::{Quarry, Shrinker, Shrunk, inputs};

use super::diff::hacks;
use crate::exit::{Failure, Result};
use crate::options::{Global, Opened, Play};
use crate::output;
use crate::progress::Progress;
use crate::summary::count;

#[derive(clap::Args)]
struct Hunt {
    /// A ROM or a disc, or a game's id (s1, s2, s3, sk, s3k, cd, demo, demo-cd)
    game: PathBuf,
    #[command(flatten)]
    play: Play,
    /// Look for a state and not for a divergence, such as "player.x_speed > 20" (pixels per tick)
    #[arg(long, value_name = "EXPR", conflicts_with_all = ["strict", "every_step"])]
    until: Option<String>,
    /// Look for where this hack differs from GAME, as `diff` does. No model takes part
    #[arg(long, value_name = "HACK", conflicts_with_all = ["until", "strict", "every_step", "demo_bug"])]
    against: Option<PathBuf>,
    /// With --against: leave out a change that was meant, as `diff` does. May be repeated
    #[arg(long, value_name = "WHAT", value_delimiter = ',', requires = "against")]
    ignore: Vec<String>,
    /// Borrow nothing: an object or a step without a model is inconclusive
    #[arg(long)]
    strict: bool,
    /// Compare after every step of a tick, not only at its end (slower)
    #[arg(long)]
    every_step: bool,
    /// Run the demo cartridge with one constant altered, to show a finding
    #[arg(long)]
    demo_bug: bool,
}

impl Hunt {
    fn open(&self, command: &str, global: &Global) -> Result<(Opened, Quarry)> {
        self.play.require_no_capture(command)?;
        if let Some(hack) = &self.against {
            let (base, mut opened) = hacks::open(&self.game, Some(hack), &self.play, global)?;
            let hack = std::mem::replace(&mut opened.game, base);
            hack.notes().iter().for_each(output::note);
            (opened.beside, opened.setup.any_rom) = (Some(hack.clone()), true);
            return Ok((opened, Quarry::Difference(hack.into(), self.ignore.clone())));
        }
        let opened = (self.play).open_or_demo_bug(&self.game, self.demo_bug, global)?;
        opened.game.profile_for(command)?;
        let quarry = if let Some(text) = &self.until {
            let condition = Condition::parse("--until", text, &opened.game);
            let condition = condition.map_err(Failure::bad_input)?;
            Quarry::State(Arc::new(move |ram| condition.distance(ram)))
        } else {
            let mut options = Options::default();
            (options.strict, options.every_step) = (self.strict, self.every_step);
            Quarry::Divergence(options)
        };
        Ok((opened, quarry))
    }
}

/// Fails now if the movie could not be written later.
fn check_output(opened: &Opened, path: &Path) -> Result<()> {
    opened.check_output(path)?;
    let recorded = opened.setup.recorded(&opened.game);
    MovieWriter::create(path, PollColumns::default(), recorded)?;
    Ok(())
}

fn extent(inputs: &[Input]) -> String {
    let changes = count(inputs::changes(inputs) as u64, "change");
    format!("{} with {changes}", count(inputs.len() as u64, "input"))
}

fn shrink_with_progress(shrinker: Shrinker, ticks: u64) -> Result<Shrunk> {
    let progress = Progress::with_total(Some(ticks));
    let show = |spent, best: &[Input]| {
        progress.show_message(spent, format!("shrinking: {}", extent(best)));
    };
    Ok(shrinker.shrink(ticks, &show)?)
}

/// A number of ticks such as 50000, 50,000, 50k or 5M.
fn parse_ticks(text: &str) -> Result<u64, String> {
    let plain = text.replace([',', '_'], "").to_ascii_lowercase();
    let (digits, scale) = match (plain.strip_suffix('k'), plain.strip_suffix('m')) {
        (Some(digits), _) => (digits, 1e3),
        (_, Some(digits)) => (digits, 1e6),
        _ => (&plain[..], 1.0),
    };
    let ticks = digits.parse().map(|number: f64| number * scale).ok();
    let ticks = ticks.filter(|it| (1.0..1e15).contains(it));
    ticks
        .map(|it| it.round() as u64)
        .ok_or("give a number from 1 up, such as 50000, 50k or 5M".into())
}
