//! Sonic 1's special stages. `traces/suite.toml` wins each of them.

use std::path::Path;

use lockstep_replay::{Game, Setup};
use lockstep_testkit::{Failed, Trial, slow, trial};

use crate::altered::{self, Alteration};
use crate::{expect_match, first_revision, in_level, playing, random, start, strict};

/// In REV01: his jump.
const ALTERATIONS: &[Alteration<()>] = &[("special_stage_sonic", 0x1C336, 0x680, 0x681, ())];

pub fn trials() -> Vec<Trial> {
    let mut trials = vec![
        trial("special::extra_life", Game::find("s1"), extra_life),
        trial("special::last_emerald", Game::find("s1"), last_emerald),
    ];
    trials.extend(altered::trials_of(
        ("special", "s1"),
        ALTERATIONS,
        |game, ()| Ok((game, winning_the_first()?)),
    ));
    for (name, game) in [("", Game::find("s1")), ("_rev00", first_revision("s1"))] {
        trials.push(slow(trial(
            format!("special::random_input{name}"),
            game,
            at_random,
        )));
    }
    trials
}

fn winning_the_first() -> Result<Setup, Failed> {
    let traces = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../traces");
    let mut setup = playing(&traces.join("s1/special-stage-1.polls.csv"), None)?;
    setup.level = Some("ss1".into());
    Ok(setup)
}

/// Expects a match, and gives a value as it is at the end.
fn value_after(game: &Game, setup: &Setup, name: &str) -> Result<Option<i64>, Failed> {
    let mut lockstep = start(game, setup, strict())?;
    expect_match(&lockstep.run_to_end()?)?;
    Ok(random::value_in(&lockstep, game, name))
}

/// No stage has one, so this puts one where he starts.
fn extra_life(game: Game) -> Result<(), Failed> {
    let setup = in_level("ss1", &["FF112A.b=40"], "none*60")?;
    assert_eq!(value_after(&game, &setup, "lives")?, Some(4));
    Ok(())
}

fn last_emerald(game: Game) -> Result<(), Failed> {
    let mut setup = winning_the_first()?;
    setup.set.push("emeralds=5".into());
    assert_eq!(value_after(&game, &setup, "emeralds")?, Some(6));
    Ok(())
}

fn at_random(game: Game) -> Result<(), Failed> {
    for stage in 1..=6 {
        let from = random::level_start(&game, &format!("ss{stage}"), None)?;
        for run in 0..2 {
            random::run(&from, stage * 2 + run)?;
        }
    }
    Ok(())
}
