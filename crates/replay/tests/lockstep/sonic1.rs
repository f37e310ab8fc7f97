//! Sonic 1.

use std::path::PathBuf;

use lockstep_replay::{Game, Options, Setup};
use lockstep_testkit::{Failed, Trial, slow, trial};

use crate::altered::{self, Alteration, Spot, altered, first_finding, subject};
use crate::{
    expect_match, first_revision, in_level, playing, random, replay, start, strict, with_recording,
};

/// In REV01. Each comes into play while the player waits and then runs to the right.
#[rustfmt::skip]
const ALTERATIONS: &[Alteration] = &[
    ("sonic", 0x13308, 0x000C, 0x000D, ("ghz1", 80, 944)),
    ("ring", 0x0A1BE, 0x1800, 0x1900, ("ghz1", 324, 64)),
    ("spring", 0x0E194, 0xF600, 0xF700, ("ghz1", 820, 748)),
    ("monitor", 0x0A80A, 0x0046, 0x0047, ("ghz1", 584, 809)),
    ("bridge", 0x07A1A, 0x0010, 0x0011, ("ghz1", 900, 800)),
    ("spikes", 0x0D4C8, 0x0014, 0x0015, ("ghz1", 3300, 700)),
    ("smashable_wall", 0x0D7DC, 0x0010, 0x0011, ("ghz2", 592, 472)),
    ("lamppost", 0x176F2, 0x0018, 0x0019, ("ghz1", 4584, 548)),
    ("bumper", 0x0F094, 0x00D7, 0x0097, ("syz1", 1152, 140)),
    ("caterkiller", 0x1724C, 0xFF40, 0xFF41, ("mz1", 1056, 516)),
    ("spike_trap", 0x0BD2E, 0x7000, 0x7100, ("mz1", 2656, 64)),
    ("button", 0x0C3FC, 0x5668, 0x5868, ("lz1", 1450, 400)),
    ("conveyor_belt", 0x15E0E, 0x0080, 0x0081, ("sbz2", 500, 400)),
    ("capsule", 0x1B31E, 0x0220, 0x0221, ("ghz3", 10560, 860)),
    ("pushable_block", 0x0C570, 0x1000, 0x1100, ("mz1", 2680, 64)),
    ("breakable_block", 0x10350, 0x0010, 0x0011, ("mz2", 4496, 64)),
];

pub fn trials() -> Vec<Trial> {
    let (first_act, whole_game) = (
        || with_recording("s1", "s1-ghz1"),
        || with_recording("s1", "s1-complete"),
    );
    let campaign = |zone: &str, levels: [&'static str; 3], runs| {
        let test =
            move |(game, movie): (Game, PathBuf)| random::campaign(&game, &movie, &levels, runs);
        slow(trial(
            format!("s1::random_input_in_{zone}"),
            whole_game(),
            test,
        ))
    };
    let mut trials = vec![
        trial("s1::green_hill_1", first_act(), green_hill_1),
        trial("s1::altered_chopper", first_act(), altered_chopper),
        trial("s1::altered_hitbox", first_act(), altered_hitbox),
        trial("s1::attract_demos", Game::find("s1"), attract_demos),
        trial(
            "s1::attract_demos_rev00",
            first_revision("s1"),
            attract_demos,
        ),
        trial("s1::time_over_and_game_over", Game::find("s1"), running_out),
        trial(
            "s1::time_over_and_game_over_rev00",
            first_revision("s1"),
            running_out,
        ),
        trial("s1::altered_in_play", first_act(), altered_in_play),
        trial("s1::misplaced_monitor", Game::find("s1"), misplaced_monitor),
        trial("s1::drowning", Game::find("s1"), drowning),
        slow(trial("s1::whole_game", whole_game(), |(game, movie)| {
            expect_match(&replay(&game, &playing(&movie, None)?, strict())?)
        })),
        campaign("green_hill", ["ghz1", "ghz2", "ghz3"], 20),
        campaign("marble", ["mz1", "mz2", "mz3"], 20),
        campaign("spring_yard", ["syz1", "syz2", "syz3"], 20),
        campaign("labyrinth", ["lz1", "lz2", "lz3"], 20),
        campaign("star_light", ["slz1", "slz2", "slz3"], 20),
        campaign("scrap_brain", ["sbz1", "sbz2", "sbz3"], 20),
    ];
    trials.extend(altered::trials_of(("s1", "s1"), ALTERATIONS, waiting_at));
    trials
}

fn green_hill_1((game, movie): (Game, PathBuf)) -> Result<(), Failed> {
    let setup = playing(&movie, None)?;
    let mut lockstep = start(&game, &setup, strict())?;
    expect_match(&lockstep.run_to_end()?)?;
    let tally = lockstep.playback().tally();
    assert_eq!(
        (tally.acts_finished, Some(tally.polls_checked)),
        (1, setup.movie.map(|it| it.info().length))
    );
    Ok(())
}

fn altered_chopper((game, movie): (Game, PathBuf)) -> Result<(), Failed> {
    let mut options = strict();
    options.keep_going = true;
    let report = replay(
        &altered(&game, 0xB206, 0x18, 0x19)?,
        &playing(&movie, Some(2200))?,
        options,
    )?;
    let finding = &first_finding(&report)?.first;
    assert_eq!(
        (finding.subject().map(|it| it.slot), finding.field.as_str()),
        (Some(50), "y_speed")
    );
    assert_eq!(
        (finding.writer_pc, finding.game.number, finding.model.number),
        (Some(0xB204), -1767, -1768)
    );
    assert!(
        report.reseeds > 1
            && report
                .findings
                .iter()
                .all(|group| subject(group) == Some("chopper"))
    );
    Ok(())
}

fn altered_hitbox((game, movie): (Game, PathBuf)) -> Result<(), Failed> {
    // A ring's, in the table of all hitboxes.
    let hack = altered(&game, 0x1B5F0, 0x0606, 0x0707)?;
    let report = replay(&hack, &playing(&movie, None)?, strict())?;
    let group = first_finding(&report)?;
    assert_eq!(
        (subject(group), group.first.field.as_str()),
        (Some("ring"), "stage")
    );
    Ok(())
}

/// What only real play brings about.
fn altered_in_play((game, movie): (Game, PathBuf)) -> Result<(), Failed> {
    let (recording, into_a_badnik) = (
        playing(&movie, None)?,
        in_level("ghz1", &["rings=5"], "right*600")?,
    );
    for (object, address, old, setup) in [
        ("animal", 0x976A, 0xFC00, &recording),
        ("points", 0x9ACC, 0xFD00, &recording),
        ("signpost", 0xF214, 0x18, &recording),
        ("lost_ring", 0xA418, 0x18, &into_a_badnik),
    ] {
        altered::is_found(&game, setup, (object, address, old, old + 1))?;
    }
    Ok(())
}

fn waiting_at(game: Game, (level, x, y): Spot) -> Result<(Game, Setup), Failed> {
    let setup = in_level(
        level,
        &[
            &format!("player.x={x}"),
            &format!("player.y={y}"),
            "rings=5",
        ],
        "none*700 right*200",
    )?;
    Ok((game, setup))
}

fn attract_demos(game: Game) -> Result<(), Failed> {
    let report = replay(&game, &Setup::default(), strict())?;
    assert!(
        ["chopper", "caterkiller", "bumper", "special_stage_sonic"]
            .iter()
            .all(|kind| report.coverage.verified.contains_key(*kind))
    );
    expect_match(&report)
}

fn running_out(game: Game) -> Result<(), Failed> {
    for (lives, input) in [
        ("lives=2", "none*400 jump*1 none*300"),
        ("lives=1", "none*1100"),
    ] {
        let setup = in_level("ghz1", &["time.minutes=9", "time.seconds=58", lives], input)?;
        let report = replay(&game, &setup, strict())?;
        assert!(report.coverage.verified.contains_key("game_over"));
        expect_match(&report)?;
    }
    Ok(())
}

fn drowning(game: Game) -> Result<(), Failed> {
    let mut lockstep = start(
        &game,
        &in_level("lz1", &[], "right*150 none*2400")?,
        Options::default(),
    )?;
    expect_match(&lockstep.run_to_end()?)?;
    assert_eq!(lockstep.playback().tally().deaths, 1);
    Ok(())
}

/// Its subtype asks for an animation far past the end of the table.
fn misplaced_monitor(game: Game) -> Result<(), Failed> {
    let set = [
        "player.x=1264",
        "player.y=900",
        "camera.x=1104",
        "camera.y=804",
    ];
    let report = replay(
        &game,
        &in_level("sbz2", &set, "none*300")?,
        Options::default(),
    )?;
    assert!(report.coverage.verified.contains_key("monitor"));
    expect_match(&report)
}
