//! An HTML page for each case that did not pass.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use lockstep_lab::Extras;
use lockstep_media::RomFolder;
use lockstep_replay::{Group, Report};
use lockstep_viewer::report::{self, Focus, Subject};

use super::baseline::Baseline;
use super::file::{Case, Entry, Job};
use super::play;
use super::results::{CaseResult, Status};
use crate::command_line;

const MOST_BYTES: u64 = 64 << 20;
/// How long the frames go on after what an assertion forbids.
const AFTERMATH: u64 = 2;
const WITHOUT_GAME: &str = "<p>The game's pictures, terrain and code are left out, so that this page \
    can be published. <code>lockstep suite --pictures</code> puts them in.</p>";

pub enum Origin<'a> {
    Here(&'a Entry),
    /// The page that a shard wrote, if the case failed there.
    Shard(PathBuf),
}

pub struct Pages<'a> {
    pub suite: &'a Path,
    pub baseline: &'a Baseline,
    pub roms: &'a RomFolder,
    pub shows_game: bool,
}

impl Pages<'_> {
    /// It runs the case again. Where that cannot be done, the page has only the text.
    pub fn of(&self, case: &CaseResult, origin: &Origin) -> String {
        let evidence = match origin {
            Origin::Shard(path) => match lockstep_media::text::read(path, MOST_BYTES, "a page") {
                Ok(page) => return page,
                Err(_) => None,
            },
            Origin::Here(entry) => {
                catch_unwind(AssertUnwindSafe(|| self.evidence(case, entry))).unwrap_or(None)
            }
        };
        let verdict = match case.status {
            Status::Error => "error",
            Status::Inconclusive => "inconclusive",
            _ => "failed",
        };
        let only = vec![
            self.suite.to_string_lossy().into(),
            format!("--only={}", case.name),
        ];
        let mut commands = command_line::of("suite", only);
        let mut shown = String::new();
        if let Some((html, command)) = evidence {
            shown += if self.shows_game { "" } else { WITHOUT_GAME };
            shown += &html;
            commands += &format!("\n{command}");
        }
        let body = report::opening(verdict, &case.name, case.details().trim_end())
            + &report::reproduction(&commands)
            + &shown;
        report::document(&format!("Lockstep, {verdict}: {}", case.name), &body)
    }

    /// HTML, and the command that runs the case by itself.
    fn evidence(&self, result: &CaseResult, entry: &Entry) -> Option<(String, String)> {
        match entry
            .job
            .as_ref()
            .ok()
            .filter(|_| result.status != Status::Error)?
        {
            Job::Play(case) => self.frames(result, case),
            Job::Claim(case) => {
                let mut extras = Extras::default();
                (extras.series, extras.screenshot) = (true, self.shows_game);
                let outcome = case.outcome_with(extras)?;
                Some((report::claims::pictures(&outcome), outcome.command))
            }
        }
    }

    fn frames(&self, result: &CaseResult, case: &Case) -> Option<(String, String)> {
        let (name, game, setup) = play::open(case, self.roms).ok()?;
        let (options, nothing) = (play::options(case), Report::default());
        let comparison = result.ran.comparison.as_ref().unwrap_or(&nothing);
        let known = self.baseline.cases.get(&result.name);
        let is_new =
            |group: &&Group| known.is_none_or(|it| !it.findings.contains(&(*group).into()));
        let failed_at = result
            .ran
            .failed_at
            .filter(|_| !result.ran.assertions_failed.is_empty());
        let focus = match comparison.findings.iter().find(is_new) {
            Some(group) => Focus::Finding(group),
            None => Focus::End(failed_at.map_or(comparison.frames, |frame| frame + AFTERMATH)),
        };

        let mut words = command_line::playing(name, &game, &setup, case.input.as_deref());
        words.extend(setup.frames.map(|frames| format!("--frames={frames}")));
        let flags = [
            ("--strict", options.strict),
            ("--keep-going", options.keep_going),
            ("--every-step", options.every_step),
        ];
        words.extend(flags.iter().filter(|flag| flag.1).map(|flag| flag.0.into()));
        let command = command_line::of("replay", words);
        let subject = Subject {
            game: &game,
            setup: &setup,
            options,
            report: comparison,
            text: &result.ran.report,
            command: &command,
        };
        Some((
            report::evidence(&subject, focus, self.shows_game).ok()?,
            command,
        ))
    }
}
