//! All that a suite does with its files, short of playing a game. Each tells whether they were accepted.

use std::path::Path;

use lockstep_replay::Game;

use super::assertions::Assertions;
use super::baseline::{Baseline, read_json};
use super::file::{Job, Suite};
use super::junit;
use super::results::Results;
use crate::output::SCHEMA;

/// The assertions are read as if each case were of `game`.
pub fn read_suite(path: &Path, game: &Game) -> bool {
    let is_sound = |job: &Job| match job {
        Job::Play(case) => Assertions::of(case, game).is_ok(),
        Job::Claim(_) => true,
    };
    Suite::open(path).is_ok_and(|suite| {
        let jobs = suite.entries.iter().flat_map(|entry| &entry.job);
        jobs.filter(|job| is_sound(job)).count() == suite.entries.len()
    })
}

pub fn read_results(results: &Path, baseline: &Path) -> bool {
    let results = read_json::<Results>(results, "a suite's results", ("schema", SCHEMA.into()));
    let (Ok(mut results), Ok(baseline)) = (results, Baseline::open(baseline)) else {
        return false;
    };
    for case in &mut results.cases {
        case.judge(baseline.cases.get(&case.name));
    }
    std::hint::black_box((results.to_string(), junit::document(&results)));
    true
}
