//! Sonic 2's Chemical Plant.

use lockstep_replay::{Game, Setup};
use lockstep_testkit::{Failed, Trial, slow, trial};

use crate::altered::{self, Alteration, Spot};
use crate::{at_spot, expect_match, playing, replay, strict, with_recording};

/// In REV01. Each comes into play while the player waits and then runs to the right.
#[rustfmt::skip]
const ALTERATIONS: &[Alteration] = &[
    ("spring_ramp", 0x2648C, 0xFC00, 0xFC01, ("cpz2", 3478, 910)),
    ("spring_cap", 0x295C6, 0xF580, 0xF581, ("cpz1", 2576, 1480)),
    ("booster", 0x223BC, 0x000F, 0x0010, ("cpz1", 3840, 1060)),
    ("blue_balls", 0x2242E, 0xFB80, 0xFB81, ("cpz1", 3100, 1350)),
    ("grabber", 0x38DD2, 0xFFC0, 0xFFC1, ("cpz1", 2870, 480)),
    ("spiny", 0x38B04, 0xFFC0, 0xFFC1, ("cpz1", 2250, 860)),
    ("spin_tube", 0x226D8, 0x0800, 0x0801, ("cpz1", 2064, 910)),
    ("tipping_pipe", 0x200CE, 0x0010, 0x0011, ("cpz1", 6288, 1380)),
    ("sliding_platforms", 0x29440, 0x0018, 0x0019, ("cpz2", 5888, 1760)),
];

pub fn trials() -> Vec<Trial> {
    let recording = || with_recording("s2", "s2-cpz");
    let mut trials = vec![slow(trial(
        "cpz::with_nothing_borrowed",
        recording(),
        |(game, movie)| expect_match(&replay(&game, &playing(&movie, None)?, strict())?),
    ))];
    trials.extend(altered::trials_of(("cpz", "s2"), ALTERATIONS, waiting_at));
    trials
}

fn waiting_at(game: Game, spot: Spot) -> Result<(Game, Setup), Failed> {
    Ok((game, at_spot(spot, &[], "none*100 right*60")?))
}
