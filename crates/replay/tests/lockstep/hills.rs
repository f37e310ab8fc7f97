//! Sonic 2's Emerald Hill and Hill Top.

use lockstep_replay::{Coverage, Game, Options};
use lockstep_testkit::{Failed, Trial, slow, trial};

use crate::altered::{self, Alteration, Spot, patched};
use crate::{expect_match, in_level, playing, random, replay, strict, with_recording};

/// In REV01.
const START_POSITIONS: u32 = 0xC1D0;
const EMERALD_HILL_ARENA: Spot = ("ehz2", 10700, 1000);
const HILL_TOP_ARENA: Spot = ("htz2", 12230, 1200);

const HOP: &str = "none*40 jump*10 none*500";

/// In REV01. Each comes into play under [`HOP`].
#[rustfmt::skip]
const ALTERATIONS: &[Alteration] = &[
    ("ski_lift", 0x21E50, 0x0200, 0x0201, ("htz1", 416, 960)),
    ("breakable_rock", 0x23622, 0xFD00, 0xFD01, ("htz1", 1824, 970)),
    ("smashable_ground", 0x2333C, 0x0010, 0x0011, ("htz2", 3760, 425)),
    ("seesaw", 0x21B64, 0x0028, 0x0029, ("htz1", 1890, 950)),
    ("barrier", 0x11740, 0x0200, 0x0201, ("htz1", 6100, 1440)),
    ("rising_ground", 0x238EE, 0xC000, 0xC100, ("htz1", 6800, 1300)),
    ("spiker", 0x36F30, 0x0080, 0x0081, ("htz1", 800, 1100)),
    ("sol", 0x371CA, 0xFFC0, 0xFFC1, ("htz1", 3500, 280)),
    ("rexon", 0x37344, 0xFFE0, 0xFFE1, ("htz1", 4416, 1420)),
    ("hill_top_boss", 0x2FCBE, 0xFF20, 0xFF21, HILL_TOP_ARENA),
    ("bridge", 0x0F772, 0x0010, 0x0011, ("ehz1", 1448, 600)),
    ("platform", 0x10628, 0x0400, 0x0500, ("ehz1", 1984, 560)),
    ("corkscrew", 0x21500, 0x00D0, 0x00D1, ("ehz1", 4560, 660)),
    ("masher", 0x2D3DA, 0xFC00, 0xFC01, ("ehz1", 1320, 600)),
    ("buzzer", 0x2D162, 0xFF00, 0xFF01, ("ehz1", 700, 600)),
    ("coconuts", 0x37C16, 0x0010, 0x0011, ("ehz1", 500, 600)),
    ("emerald_hill_boss", 0x2F2EC, 0xFE00, 0xFE01, EMERALD_HILL_ARENA),
];

const CHARACTERS: [&str; 3] = ["sonic+tails", "sonic", "tails"];

pub fn trials() -> Vec<Trial> {
    let game = || Game::find("s2");
    let mut trials = Vec::new();
    for name in ["ehz1", "htz"] {
        let recording = with_recording("s2", &format!("s2-{name}"));
        trials.push(slow(trial(
            format!("hills::nothing_is_borrowed_in_{name}"),
            recording,
            |(game, movie)| expect_match(&replay(&game, &playing(&movie, None)?, strict())?),
        )));
    }
    trials.extend(altered::trials_of(
        ("hills", "s2"),
        ALTERATIONS,
        |game, spot| {
            Ok((
                starting_at(&game, spot)?,
                in_level(spot.0, &["rings=9"], HOP)?,
            ))
        },
    ));
    for it in ALTERATIONS {
        trials.push(slow(trial(
            format!("hills::at_random_around_{}", it.0),
            game(),
            |game| plays_around(&game, it),
        )));
    }
    for (name, arena) in [
        ("emerald_hill", EMERALD_HILL_ARENA),
        ("hill_top", HILL_TOP_ARENA),
    ] {
        trials.push(slow(trial(
            format!("hills::{name}_boss_is_beaten"),
            game(),
            move |game| beats_boss(&game, arena),
        )));
    }
    trials
}

/// A copy of the game whose level starts at this spot. Moving the player there would fill the table
/// with all that lies on the way.
fn starting_at(game: &Game, (level, x, y): Spot) -> Result<Game, Failed> {
    let number = match level {
        "ehz1" => 0,
        "ehz2" => 1,
        "htz1" => 14,
        _ => 15,
    };
    patched(game, &[(START_POSITIONS + 4 * number, &[x, y])])
}

/// Each character plays at random, from an object's spot.
fn plays_around(game: &Game, &(object, address, _, _, spot): &Alteration) -> Result<(), Failed> {
    let (game, mut coverage) = (&starting_at(game, spot)?, Coverage::default());
    for (run, character) in (0..4).zip(CHARACTERS.iter().cycle()) {
        let seed = u64::from(address) * 4 + run;
        let mut setup = in_level(spot.0, &["rings=30"], HOP)?;
        (setup.movie, setup.frames) = (Some(random::movie(seed)?), Some(900));
        setup.character = Some((*character).into());
        let report = replay(game, &setup, Options::default())?;
        expect_match(&report).map_err(|it| {
            format!(
                "{character}, seed {seed}: {}",
                it.message().unwrap_or_default()
            )
        })?;
        coverage.add(&report.coverage);
    }
    assert!(coverage.verified.contains_key(object));
    Ok(())
}

/// Super Sonic hops to and fro until the boss has blown up and gone.
fn beats_boss(game: &Game, arena: Spot) -> Result<(), Failed> {
    let input = "none*20 jump*40 ".to_owned()
        + &"left*10 left+jump*20 none*10 jump*20 right*10 right+jump*20 none*10 jump*20 "
            .repeat(30);
    let report = replay(
        &starting_at(game, arena)?,
        &in_level(arena.0, &["emeralds=7", "rings=99"], &input)?,
        Options::default(),
    )?;
    expect_match(&report)?;
    assert!(report.coverage.verified.contains_key("blast"));
    Ok(())
}
