//! `lockstep verify` and `lockstep measure`, and the output that they share.

pub mod measure;
pub mod verify;

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use lockstep_lab::{Bench, Extras, Library, Mistake, Outcome, Verdict, report};
use lockstep_media::{AtomicFile, write_atomically};
use lockstep_viewer::report::claims;
use serde_json::json;

use crate::exit::{Exit, Failure, Result};
use crate::hack::HackArgs;
use crate::options::Global;
use crate::output::{self, SCHEMA};
use crate::{command_line, screenshot};

/// Up to this many outcomes are printed in full.
const MOST_IN_DETAIL: usize = 4;

#[derive(clap::Args)]
pub struct Output {
    /// How to print the results [default: details for up to four, and a table for more]
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "json")]
    format: Option<Format>,
    /// Save a plot of the value against the tick as an SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Save a PNG file of the screen, with a measured box drawn in
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Also write one self-contained HTML page, with each result's plot and picture
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Table,
    Details,
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "wiki")]
    Mediawiki,
    /// A Markdown page that leads with the corrections
    Page,
}

impl From<Mistake> for Failure {
    fn from(mistake: Mistake) -> Self {
        Self::bad_input(mistake)
    }
}

fn open_bench(library: &Library, name: &Path, hack: &HackArgs, global: &Global) -> Result<Bench> {
    let game = hack.open(name, global, None)?;
    game.require_resolved()?;
    game.notes().iter().for_each(output::note);
    Ok(Bench::new(library, game, &name.to_string_lossy())?)
}

/// Keeps a slip of the hand from writing over a game or a claim.
fn require_extension(path: &Path, option: &str, extension: &str) -> Result<()> {
    match path
        .extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
    {
        true => Ok(()),
        false => Err(Failure::bad_input(format!(
            "{option} {}: the name must end in .{extension}",
            path.display()
        ))),
    }
}

impl Output {
    fn extras(&self, results: usize) -> Result<Extras> {
        for (path, option, extension) in [
            (&self.plot, "--plot", "svg"),
            (&self.screenshot, "--screenshot", "png"),
        ] {
            let Some(path) = path else { continue };
            require_extension(path, option, extension)?;
            if results != 1 {
                return Err(Failure::bad_input(format!(
                    "{option} needs one claim and one --game, and this asks for {results} results"
                )));
            }
        }
        let mut extras = Extras::default();
        (extras.series, extras.screenshot) = (self.plot.is_some(), self.screenshot.is_some());
        if let Some(path) = &self.report {
            require_extension(path, "--report", "html")?;
            // A bad path must fail now, and not after the experiments.
            AtomicFile::create(path)?;
            (extras.series, extras.screenshot) = (true, true);
        }
        Ok(extras)
    }

    fn format(&self, global: &Global) -> Option<Format> {
        global.json.then_some(Format::Json).or(self.format)
    }

    fn print(&self, outcomes: &[Outcome], global: &Global) -> Result<()> {
        let by_size = if outcomes.len() <= MOST_IN_DETAIL {
            Format::Details
        } else {
            Format::Table
        };
        let summary = if outcomes.len() == 1 {
            String::new()
        } else {
            report::summary(outcomes)
        };
        output::text(match self.format(global).unwrap_or(by_size) {
            Format::Json => {
                return output::json(
                    &json!({"schema": SCHEMA, "claims": outcomes.iter().map(to_json).collect::<Vec<_>>()}),
                );
            }
            Format::Table => format!(
                "{}{summary}\nRepeat one in full: lockstep verify ID --game GAME",
                report::table(outcomes)
            ),
            Format::Details => outcomes
                .iter()
                .map(report::details)
                .chain([summary])
                .collect::<Vec<_>>()
                .join("\n")
                .trim_end()
                .into(),
            Format::Csv => report::csv(outcomes),
            Format::Markdown => report::markdown(outcomes),
            Format::Mediawiki => report::mediawiki(outcomes),
            Format::Page => report::document(outcomes),
        })
    }

    /// Saves the pictures, and gives the exit code.
    fn finish(&self, outcomes: &[Outcome]) -> Result<Exit> {
        let nothing = |path: &Path| {
            Failure::new(
                Exit::Inconclusive,
                format!("{}: the experiment left nothing to draw", path.display()),
            )
        };
        if let Some(path) = &self.report {
            let page = claims::page(outcomes, &command_line::own());
            write_atomically(path, page.as_bytes())?;
        }
        if let Some(path) = &self.plot {
            let svg = outcomes
                .first()
                .and_then(report::plot)
                .ok_or_else(|| nothing(path))?;
            write_atomically(path, svg.as_bytes())?;
        }
        if let Some(path) = &self.screenshot {
            let picture = outcomes
                .first()
                .and_then(|outcome| outcome.screenshot.as_ref())
                .ok_or_else(|| nothing(path))?;
            screenshot::save_rgb(
                picture.pixels.as_flattened(),
                picture.width,
                picture.height,
                AtomicFile::create(path)?,
            )?;
        }
        Ok(
            if outcomes
                .iter()
                .any(|outcome| outcome.verdict == Verdict::Contradicted)
            {
                Exit::Divergence
            } else if outcomes
                .iter()
                .all(|outcome| outcome.verdict == Verdict::NotObserved)
            {
                Exit::Inconclusive
            } else {
                Exit::Success
            },
        )
    }
}

fn to_json(outcome: &Outcome) -> serde_json::Value {
    let instruction = outcome.instruction.as_ref();
    json!({
        "id": outcome.id,
        "game": outcome.game,
        "verdict": outcome.verdict.word(),
        "published": outcome.published,
        "tolerance": outcome.tolerance,
        "measured": outcome.measured,
        "samples": outcome.samples,
        "reason": outcome.reason,
        "what": outcome.what,
        "source": outcome.source,
        "conditions": outcome.conditions,
        "estimator": outcome.estimator,
        "method": outcome.method,
        "checked": outcome.checked,
        "writer_pc": instruction.map(|instruction| format!("{:06X}", instruction.address)),
        "instruction": instruction.map(|instruction| &instruction.text),
        "rom": outcome.rom,
        "hash": outcome.hash,
        "command": outcome.command,
        "series": outcome.series.as_ref().map(|series| json!({"label": series.label, "points": series.points})),
    })
}
