//! Sonic 2.

use std::path::PathBuf;

use lockstep_replay::{Game, Options, Report, Setup};
use lockstep_testkit::{Failed, Trial, slow, trial};

use crate::altered::{self, Alteration, Spot, is_found};
use crate::{
    at_spot, expect_match, first_revision, in_level, playing, random, replay, start, with_recording,
};

const LONG_RECORDINGS: [&str; 8] = ["cpz", "arz", "cnz", "htz", "mtz", "scz", "wfz", "dez"];
const CHARACTERS: [&str; 3] = ["sonic", "tails", "sonic+tails"];
#[rustfmt::skip]
const LEVELS: [&str; 20] = [
    "ehz1", "ehz2", "cpz1", "cpz2", "arz1", "arz2", "cnz1", "cnz2", "htz1", "htz2",
    "mcz1", "mcz2", "ooz1", "ooz2", "mtz1", "mtz2", "mtz3", "scz", "wfz", "dez",
];

/// Where a player is dropped, and with what set.
type Fall = (Spot, &'static [&'static str]);

const CURLED: &[&str] = &["player.in_air=1", "player.rolling=1", "player.animation=2"];
const PAST_THE_BOSS: &[&str] = &["FFEECA.w=0x2AB0", "FFEEDF.b=6", "FFF7A7.b=1"];

/// In REV01.
#[rustfmt::skip]
const ALTERATIONS: &[Alteration<Fall>] = &[
    ("spring", 0x1897E, 0xF600, 0xF601, (("ehz1", 2220, 520), &[])),
    ("monitor", 0x126E4, 0x0046, 0x0047, (("ehz1", 2976, 611), &[])),
    ("spikes", 0x15916, 0x1010, 0x1110, (("ehz1", 2752, 908), &[])),
    ("lost_ring", 0x12184, 0x0018, 0x0019, (("ehz1", 2752, 908), &["rings=5"])),
    ("checkpoint", 0x1F0F0, 0x0005, 0x0006, (("ehz1", 3568, 150), &[])),
    ("signpost", 0x19370, 0x003C, 0x003D, (("ehz1", 10820, 739), &[])),
    ("capsule", 0x3F2E8, 0x0800, 0x0801, (("ehz2", 11088, 958), PAST_THE_BOSS)),
    ("animal", 0x11AA0, 0xFC00, 0xFC01, (("ehz2", 11088, 958), PAST_THE_BOSS)),
    ("bumper", 0x1F7CE, 0xF900, 0xF901, (("cnz1", 64, 308), &[])),
    ("points", 0x11E02, 0xFD00, 0xFD01, (("cnz1", 64, 308), &[])),
    ("hexagon_bumper", 0x2C528, 0xF800, 0xF801, (("cnz1", 1192, 1316), &[])),
    ("conveyor_belt", 0x28970, 0x0002, 0x0003, (("cnz1", 1152, 744), &[])),
    ("button", 0x24D2E, 0x5868, 0x5A68, (("mtz1", 1740, 436), &[])),
    ("launcher_block", 0x24FD2, 0x0800, 0x0801, (("ooz2", 4416, 576), CURLED)),
];

/// The same for what the Emerald Hill recording meets.
const ALTERATIONS_IN_PLAY: &[(&str, u32, u16, u16)] = &[
    ("tails", 0x1B90A, 0xC, 0xD),
    ("path_swapper", 0x1FD6A, 0x40, 0x41),
];

pub fn trials() -> Vec<Trial> {
    type Test = fn(Game) -> Result<(), Failed>;
    let first_act = || with_recording("s2", "s2-ehz1");
    let mut trials = vec![
        trial("s2::emerald_hill_1", first_act(), plays_through),
        trial("s2::altered_ring", Game::find("s2"), altered_ring),
    ];
    trials.extend(altered::trials_of(
        ("s2", "s2"),
        ALTERATIONS,
        |game, (spot, set)| Ok((game, at_spot(spot, set, "none*150")?)),
    ));
    let scenes: [(&str, Test); 5] = [
        ("each_step_agrees_on_its_own", every_step),
        ("super_sonic", super_sonic),
        ("time_over_and_game_over", running_out),
        ("drowning", drowning),
        ("a_race_is_unchecked", race),
    ];
    for (name, test) in scenes {
        trials.push(trial(format!("s2::{name}"), Game::find("s2"), test));
        trials.push(slow(trial(
            format!("s2::{name}_rev00"),
            first_revision("s2"),
            test,
        )));
    }
    for (name, game) in [("", Game::find("s2")), ("_rev00", first_revision("s2"))] {
        trials.push(slow(trial(
            format!("s2::attract_demos{name}"),
            game,
            |game| expect_match(&replay(&game, &Setup::default(), Options::default())?),
        )));
    }
    trials.extend(LONG_RECORDINGS.map(|zone| {
        slow(trial(
            format!("s2::recording_{zone}"),
            with_recording("s2", &format!("s2-{zone}")),
            plays_through,
        ))
    }));
    for (name, levels) in [
        ("ehz1", &["ehz1"][..]),
        ("cpz", &["cpz1", "cpz2"]),
        ("htz", &["htz1", "htz2"]),
    ] {
        trials.extend(CHARACTERS.map(|character| {
            slow(trial(
                format!("s2::random_input_in_{name}_as_{character}"),
                with_recording("s2", &format!("s2-{name}")),
                move |(game, movie)| {
                    random::campaign_as(&game, &movie, levels, 20, Some(character))
                },
            ))
        }));
    }
    trials.extend(ALTERATIONS_IN_PLAY.iter().map(|&it| {
        slow(trial(
            format!("s2::altered_{}", it.0),
            first_act(),
            move |(game, movie)| is_found(&game, &playing(&movie, None)?, it),
        ))
    }));
    trials.extend(LEVELS.into_iter().zip(0..).map(|(level, number)| {
        slow(trial(
            format!("s2::each_character_at_random_in_{level}"),
            Game::find("s2"),
            move |game| each_character(&game, level, number),
        ))
    }));
    trials
}

fn plays_through((game, movie): (Game, PathBuf)) -> Result<(), Failed> {
    let setup = playing(&movie, None)?;
    let mut lockstep = start(&game, &setup, Options::default())?;
    expect_match(&lockstep.run_to_end()?)?;
    assert_eq!(
        Some(lockstep.playback().tally().polls_checked),
        setup.movie.map(|it| it.info().length)
    );
    Ok(())
}

/// The level's rings are no objects, so the finding names their manager.
fn altered_ring(game: Game) -> Result<(), Failed> {
    let hack = altered::altered(&game, 0x1714A, 0x0604, 0x0704)?;
    let setup = in_level("ehz1", &[], "right*75 right+jump*20 right*40")?;
    let report = replay(&hack, &setup, Options::default())?;
    let field = &altered::first_finding(&report)?.first.field;
    assert!(field.starts_with("ring_manager.rings"), "{field}");
    Ok(())
}

fn each_character(game: &Game, level: &str, number: u64) -> Result<(), Failed> {
    for (character, place) in CHARACTERS.into_iter().zip(0..) {
        let from = random::level_start(game, level, Some(character))?;
        // The second of these seeds has the second pad.
        for seed in [2, 3].map(|run| (number * 3 + place) * 4 + run) {
            random::run(&from, seed).map_err(|failed| {
                format!("{character}, {}", failed.message().unwrap_or_default())
            })?;
        }
    }
    Ok(())
}

/// Compares after every step, and checks that `kind` came into play.
fn scene(game: &Game, character: &str, mut setup: Setup, kind: &str) -> Result<Report, Failed> {
    let mut options = Options::default();
    (options.every_step, setup.character) = (true, Some(character.into()));
    let report = replay(game, &setup, options)?;
    expect_match(&report)?;
    assert!(report.coverage.verified.contains_key(kind), "no {kind}");
    Ok(report)
}

fn every_step(game: Game) -> Result<(), Failed> {
    let input = "down*10 down+jump*1 down*3 down+jump*1 none*90 start*1 none*5 start*1 left*60 none*60 up*140";
    for character in ["tails", "sonic+tails"] {
        scene(
            &game,
            character,
            in_level("ehz1", &[], input)?,
            "tails_tails",
        )?;
    }
    Ok(())
}

fn super_sonic(game: Game) -> Result<(), Failed> {
    let input =
        "none*5 jump*40 none*60 right*150 down*30 left*90 none*30 down*10 down+jump*1 none*200";
    scene(
        &game,
        "sonic",
        in_level("ehz1", &["emeralds=7", "rings=50"], input)?,
        "super_stars",
    )
    .map(drop)
}

fn running_out(game: Game) -> Result<(), Failed> {
    for (character, lives) in [("sonic+tails", "lives=2"), ("tails", "lives=1")] {
        let setup = in_level(
            "ehz1",
            &["time.minutes=9", "time.seconds=59", lives],
            "none*300 jump*1 none*100",
        )?;
        scene(&game, character, setup, "game_over")?;
    }
    Ok(())
}

fn drowning(game: Game) -> Result<(), Failed> {
    // Chemical Plant 2 starts dry, so this brings the water up to the players.
    let mut setup = in_level("cpz2", &["water.level=0", "water.target=0"], "none*2200")?;
    setup.character = Some("sonic+tails".into());
    let mut lockstep = start(&game, &setup, Options::default())?;
    expect_match(&lockstep.run_to_end()?)?;
    assert_eq!(lockstep.playback().tally().deaths, 1);
    Ok(())
}

/// The first attract demo is one.
fn race(game: Game) -> Result<(), Failed> {
    let mut setup = Setup::default();
    setup.frames = Some(1500);
    let report = replay(&game, &setup, Options::default())?;
    assert!(
        report.ticks == 0 && report.unchecked.contains_key("two players"),
        "{:?}",
        report.unchecked
    );
    Ok(())
}
