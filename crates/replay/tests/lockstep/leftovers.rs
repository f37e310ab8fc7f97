//! Objects that are born in a slot which is not blank.

use lockstep_replay::{Game, Report, Setup};
use lockstep_testkit::{Failed, Trial, trial};

use crate::{at_spot, expect_match, in_level, replay, strict};

pub fn trials() -> Vec<Trial> {
    vec![
        trial(
            "leftovers::are_inherited",
            Game::find("demo"),
            are_inherited,
        ),
        trial(
            "leftovers::without_meaning",
            Game::find("s1"),
            without_meaning,
        ),
    ]
}

/// Plays with one byte set in each slot that is free as the level begins.
fn play_on(game: &Game, mut setup: Setup, offset: u32, byte: u8) -> Result<Report, Failed> {
    let table = &game.profile().ok_or("it has no profile")?.objects;
    for slot in table.dynamic.clone() {
        let address = table.address + slot * table.slot_size + offset;
        setup.set.push(format!("{address:X}.b={byte}"));
    }
    replay(game, &setup, strict())
}

fn are_inherited(game: Game) -> Result<(), Failed> {
    let input = "right*200 right+jump*30 right*200 right+jump*30 right*60";
    // A ring's row and place, and a bridge's logs and sag.
    for offset in [0x29, 0x32, 0x34, 0x3E] {
        let report = play_on(&game, in_level("lake", &[], input)?, offset, 2)?;
        expect_match(&report)?;
        assert!(report.coverage.verified.contains_key("bridge"));
    }
    Ok(())
}

/// A staircase knows of three ways to have been touched, and this is none of them.
fn without_meaning(game: Game) -> Result<(), Failed> {
    let setup = at_spot(("slz1", 4900, 600), &[], "right*200")?;
    let report = play_on(&game, setup, 0x36, 7)?;
    assert!(report.findings.is_empty());
    assert!(
        report
            .stopped_by
            .is_some_and(|it| it.contains("has no meaning"))
    );
    Ok(())
}
