//! Cases that try published figures. A `claims` key becomes a case for each claim and game.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use lockstep_lab::{Bench, Extras, Library, Outcome, Trial, Verdict, report};
use lockstep_media::RomFolder;
use lockstep_replay::game_ids;

use super::answer::Answer;
use super::file::within;
use super::play::open_game;
use super::results::Ran;
use crate::exit::{Failure, Result};

/// Opened by the first case that needs it, and shared because it keeps the levels that it has loaded.
type SharedBench = Arc<OnceLock<Result<Bench, Box<Ran>>>>;

pub struct ClaimCase {
    trial: Trial,
    game: PathBuf,
    bench: SharedBench,
}

#[derive(Default)]
pub struct Claims {
    benches: BTreeMap<PathBuf, SharedBench>,
}

impl Claims {
    /// `wanted` is as for `lockstep verify`. `game` is an id, or a file that is a copy of the game `of`.
    /// Each case comes with the end of its name. No game is opened, so the list is the same everywhere.
    pub fn cases(
        &mut self,
        wanted: &[String],
        game: Option<&Path>,
        of: Option<&str>,
        folder: &Path,
    ) -> Result<Vec<(String, ClaimCase)>> {
        let as_id = |game: &Path| {
            game_ids()
                .into_iter()
                .find(|id| game.as_os_str().eq_ignore_ascii_case(id))
        };
        let id = of.or(game.and_then(as_id));
        if game.is_some() && id.is_none() {
            return Err(Failure::bad_input(
                "`game` is a file, so say whose claims to try on it, as in `claims_of = \"s1\"`",
            ));
        }
        let (mut library, mut cases) = (Library::built_in()?, Vec::new());
        for name in wanted {
            let claims = if name.contains(['/', '\\']) || name.to_lowercase().ends_with(".toml") {
                library.add_path(&within(folder, name.as_ref()))?
            } else {
                library.select(name)?
            };
            let before = cases.len();
            for claim in &claims {
                for own in claim
                    .games()
                    .filter(|own| id.is_none_or(|id| id.eq_ignore_ascii_case(own)))
                {
                    let game = game.unwrap_or(own.as_ref()).to_owned();
                    let bench = self.benches.entry(game.clone()).or_default().clone();
                    let case = ClaimCase {
                        trial: library.trial(claim, own)?,
                        game,
                        bench,
                    };
                    cases.push((format!("{} {own}", claim.id()), case));
                }
            }
            if cases.len() == before {
                return Err(Failure::bad_input(format!(
                    "{name}: no claim there is about this game"
                )));
            }
        }
        cases.sort_by(|a, b| a.0.cmp(&b.0));
        cases.dedup_by(|a, b| a.0 == b.0);
        Ok(cases)
    }
}

impl ClaimCase {
    /// Tries it once more, after [`run`](Self::run).
    pub fn outcome_with(&self, extras: Extras) -> Option<Outcome> {
        let bench = self.bench.get()?.as_ref().ok()?;
        Some(self.trial.run(Some(bench), extras))
    }

    pub fn run(&self, roms: &RomFolder) -> Result<Ran> {
        let open = || -> Result<Bench> {
            let game = open_game(&self.game, roms, None)?;
            Ok(Bench::new(
                &Library::built_in()?,
                game,
                &self.game.to_string_lossy(),
            )?)
        };
        let bench = match self
            .bench
            .get_or_init(|| open().map_err(|failure| Box::new(failure.into())))
        {
            Ok(bench) => bench,
            Err(ran) => return Ok(Ran::clone(ran)),
        };
        if bench.id() != self.trial.game() {
            let (file, is, wanted) = (self.game.display(), bench.id(), self.trial.game());
            return Err(Failure::bad_input(format!(
                "{file} is {is}, and the claim is about {wanted}"
            )));
        }
        let outcome = self.trial.run(Some(bench), Extras::default());
        let contradiction = (outcome.verdict == Verdict::Contradicted).then(|| {
            let [published, measured] = [&outcome.published, &outcome.measured]
                .map(|it| it.as_deref().unwrap_or("nothing"));
            format!(
                "{} is published as {published}, and measures {measured}",
                outcome.id
            )
        });
        Ok(Ran {
            report: report::details(&outcome),
            reason: contradiction.or(outcome.reason),
            answer: Some(Answer {
                verdict: outcome.verdict.word().into(),
                measured: outcome.measured,
                ..Answer::default()
            }),
            ..Ran::default()
        })
    }
}
