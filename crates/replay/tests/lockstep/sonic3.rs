//! Sonic 3, Sonic & Knuckles, and the two locked on.

use std::path::Path;

use lockstep_replay::{Game, Lockstep, Options, Setup};
use lockstep_testkit::{Failed, Trial, slow, trial};

use crate::altered::{self, Alteration, Spot};
use crate::{at_spot, expect_match, in_level, playing, random, replay, start, with_recording};

/// Enough of `s3k-cnz` for Tails alone in Angel Island, and for both in Carnival Night.
const OPENING_FRAMES: u64 = 6000;
const RUNS: usize = 20;

/// Who is dropped where, with what set, and what he presses.
type Scene = (&'static str, Spot, &'static [&'static str], &'static str);

const FALL: &str = "none*90";
const SECOND_JUMP: &str = "none*40 jump*20 none*1 jump*90";
const CURLED: &[&str] = &["player.in_air=1", "player.rolling=1", "player.animation=2"];
const SUPER: &[&str] = &["emeralds=7", "rings=60"];
const HYPER: &[&str] = &["super_emeralds=7", "rings=60"];
/// These come after a boss, so they are put in a slot.
const SIGNPOST: &[&str] = &["slot60.code=0x837B2", "slot60.x=7200"];
const CAPSULE: &[&str] = &["slot60.code=0x86540", "slot60.x=7168", "slot60.y=776"];
/// Flat ground by a checkpoint.
const CLEARING: Spot = ("cnz2", 7168, 770);

#[rustfmt::skip]
const ALTERATIONS: &[Alteration<Scene>] = &[
    ("lost_ring", 0x1A768, 0x0018, 0x0019, ("sonic", ("cnz2", 3453, 1790), &["rings=5"], FALL)),
    ("spikes", 0x23F74, 0x1010, 0x1110, ("sonic", ("cnz2", 3453, 1790), &[], FALL)),
    ("spring", 0x22EF0, 0xF000, 0xF001, ("sonic", ("cnz2", 8111, 1040), &[], FALL)),
    ("monitor", 0x1D584, 0x000F, 0x0010, ("sonic", ("cnz2", 3112, 2050), CURLED, FALL)),
    ("checkpoint", 0x2CFDA, 0x0008, 0x0009, ("sonic", CLEARING, &[], FALL)),
    ("mushroom", 0x3E194, 0x0660, 0x0661, ("sonic", ("mhz2", 560, 1900), &[], FALL)),
    ("breakable_wall", 0x2169A, 0x0070, 0x0071, ("knuckles", ("mhz2", 1140, 2020), &[], "right*90")),
    ("signpost", 0x8384A, 0x000C, 0x000D, ("sonic", CLEARING, SIGNPOST, FALL)),
    ("capsule", 0x86552, 0x722B, 0x722C, ("sonic", ("cnz2", 7195, 700), CAPSULE, FALL)),
    ("capsule_animal", 0x86B0E, 0xFC80, 0xFC81, ("sonic", ("cnz2", 7168, 700), CAPSULE, FALL)),
    ("balloon", 0x317B0, 0xF900, 0xF901, ("sonic", ("cnz2", 3392, 2280), &[], FALL)),
    ("bumper", 0x32F88, 0xF900, 0xF800, ("sonic", ("cnz2", 4200, 1160), &[], FALL)),
    ("points", 0x2CD02, 0xFD00, 0xFD01, ("sonic", ("cnz2", 4200, 1160), &[], FALL)),
    ("cannon", 0x31A56, 0x0038, 0x0039, ("sonic", ("cnz2", 4264, 1820), &[], FALL)),
    ("breakable_floor", 0x2A5A8, 0xFD00, 0xFD01, ("sonic", ("cnz2", 3808, 870), CURLED, FALL)),
    ("breakable_rock", 0x1FBC8, 0xFD00, 0xFD01, ("tails", ("aiz1", 6528, 1000), CURLED, FALL)),
    ("button", 0x2C5A2, 0x5868, 0x5A68, ("sonic", ("hcz1", 992, 1420), &[], FALL)),
    ("bridge", 0x3881A, 0x5828, 0x5A28, ("sonic", ("hcz2", 7880, 450), &[], FALL)),
    ("shield", 0x195CC, 0x0018, 0x0019, ("sonic", ("cnz2", 6064, 1250), CURLED, FALL)),
    ("tails", 0x1519A, 0x00F0, 0x00F1, ("tails", CLEARING, &[], SECOND_JUMP)),
    ("knuckles", 0x1789C, 0x0400, 0x0401, ("knuckles", CLEARING, &[], SECOND_JUMP)),
    ("super_stars", 0x1917A, 0x0080, 0x0100, ("sonic", CLEARING, SUPER, SECOND_JUMP)),
    ("hyper_star", 0x19422, 0x00F0, 0x00F1, ("sonic", CLEARING, HYPER, SECOND_JUMP)),
    ("flicky", 0x1A37C, 0x0020, 0x0021, ("tails", CLEARING, HYPER, SECOND_JUMP)),
];

pub fn trials() -> Vec<Trial> {
    let matches = |name: &str, movie, frames| {
        trial(
            format!("s3k::{name}"),
            with_recording("s3k", movie),
            move |(game, movie)| {
                expect_match(&replay(
                    &game,
                    &playing(&movie, frames)?,
                    Options::default(),
                )?)
            },
        )
    };
    let mut trials = vec![
        matches("opening", "s3k-cnz", Some(OPENING_FRAMES)),
        trial("s3k::altered_ring", Game::find("s3k"), altered_ring),
        trial("s3k::corrupt_memory", Game::find("s3k"), corrupt_memory),
        slow(matches("angel_island", "s3k-aiz", None)),
        slow(trial(
            "s3k::carnival_night",
            with_recording("s3k", "s3k-cnz"),
            |(game, movie)| half_is_verified(&game, &playing(&movie, None)?).map(drop),
        )),
        slow(trial("s3k::mushroom_hill", Game::find("s3k"), |game| {
            let lockstep = half_is_verified(&game, &mushroom_hill()?)?;
            assert_eq!(lockstep.playback().tally().acts_finished, 1);
            Ok(())
        })),
    ];
    trials.extend(altered::trials_of(
        ("s3k", "s3k"),
        ALTERATIONS,
        |game, (character, spot, set, input)| {
            let mut setup = at_spot(spot, set, input)?;
            setup.character = Some(character.into());
            Ok((game, setup))
        },
    ));
    for id in ["s3", "sk", "s3k"] {
        trials.push(slow(trial(
            format!("{id}::attract_demos"),
            Game::find(id),
            |game| expect_match(&replay(&game, &Setup::default(), Options::default())?),
        )));
    }
    for id in ["s3", "s3k"] {
        trials.push(slow(trial(
            format!("{id}::random_input_in_cnz"),
            Game::find(id).zip(with_recording("s3k", "s3k-cnz")),
            |(game, (both, movie))| {
                campaign(&game, (&both, &playing(&movie, None)?), &["cnz1", "cnz2"])
            },
        )));
    }
    for id in ["sk", "s3k"] {
        trials.push(slow(trial(
            format!("{id}::random_input_in_mhz1"),
            Game::find(id).zip(Game::find("s3k")),
            |(game, both)| campaign(&game, (&both, &mushroom_hill()?), &["mhz1"]),
        )));
    }
    trials
}

/// The level's rings are no objects here, so the finding names their list.
fn altered_ring(game: Game) -> Result<(), Failed> {
    let hack = altered::altered(&game, 0xEAC8, 0x0604, 0x0704)?;
    let report = replay(&hack, &mushroom_hill()?, Options::default())?;
    let field = &altered::first_finding(&report)?.first.field;
    assert!(field.starts_with("ring_manager.rings"), "{field}");
    Ok(())
}

/// Our own movie of the first act.
fn mushroom_hill() -> Result<Setup, Failed> {
    let traces = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../traces");
    let mut setup = playing(&traces.join("s3k/mushroom-hill-1.polls.csv"), None)?;
    (setup.level, setup.character) = (Some("mhz1".into()), Some("tails".into()));
    Ok(setup)
}

/// A camera that is set down far from its start makes the game run off its own tables.
fn corrupt_memory(game: Game) -> Result<(), Failed> {
    #[rustfmt::skip]
    let cases = [
        ("lbz1", "player.y=859 camera.x=4841 camera.y=763", "borrowed code"),
        ("icz1", "player.x=26579 player.y=1533 camera.x=26419 camera.y=1437", "past the end"),
    ];
    for (level, set, words) in cases {
        let mut setup = in_level(level, &set.split(' ').collect::<Vec<_>>(), "none*20")?;
        setup.character = Some("sonic+tails".into());
        let report = replay(&game, &setup, Options::default())?;
        assert!(report.findings.is_empty());
        assert!(report.stopped_by.is_some_and(|it| it.contains(words)));
    }
    Ok(())
}

fn half_is_verified(game: &Game, setup: &Setup) -> Result<Lockstep, Failed> {
    let mut lockstep = start(game, setup, Options::default())?;
    let report = lockstep.run_to_end()?;
    expect_match(&report)?;
    let coverage = &report.coverage;
    assert!(coverage.verified_turns() >= coverage.borrowed_turns());
    Ok(lockstep)
}

/// With each of the game's characters, along a recording of the two games locked on.
fn campaign(game: &Game, (both, movie): (&Game, &Setup), levels: &[&str]) -> Result<(), Failed> {
    let points = random::branch_points(both, movie, levels)?;
    for character in &game.profile().ok_or("no profile")?.characters {
        println!("as {}:", character.id);
        random::campaign_along(game, (both, &points), levels, RUNS, Some(&character.id))?;
    }
    Ok(())
}
