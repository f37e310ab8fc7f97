//! Playback and the profiles, on the real games where the ROM folder has them.

mod asic_pictures;
mod demo;
mod demo_disc;
mod demo_model;
mod levels;
mod recordings;
mod shortcuts;
mod sonic_cd;

use std::process::ExitCode;

use lockstep_replay::{Event, Game, Playback, Setup};
use lockstep_testkit::Failed;

fn main() -> ExitCode {
    lockstep_testkit::run(
        [
            asic_pictures::trials(),
            demo::trials(),
            demo_disc::trials(),
            demo_model::trials(),
            levels::trials(),
            recordings::trials(),
            shortcuts::trials(),
            sonic_cd::trials(),
        ]
        .into_iter()
        .flatten()
        .collect(),
    )
}

fn play(game: &Game, setup: &Setup) -> Result<Playback, Failed> {
    let mut playback = Playback::new(game, setup)?;
    while playback.run()? != Event::End {}
    Ok(playback)
}

fn read(game: &Game, playback: &Playback, name: &str) -> i64 {
    game.profile()
        .unwrap()
        .value(name)
        .unwrap()
        .read(playback.machine().ram())
}
