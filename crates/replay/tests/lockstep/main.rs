//! The model against the games: play-throughs, random input, and altered copies.

mod alone;
mod altered;
mod chemical_plant;
mod hills;
mod leftovers;
mod random;
mod rooms;
mod rules;
mod sonic1;
mod sonic2;
mod sonic3;
mod sonic_cd;
mod special_stage;
mod special_stages;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use lockstep_media::Movie;
use lockstep_replay::{Game, Lockstep, Options, Playback, Report, Setup, Verdict};
use lockstep_testkit::{Failed, shared};

fn main() -> ExitCode {
    let trials = [
        alone::trials(),
        chemical_plant::trials(),
        hills::trials(),
        leftovers::trials(),
        rooms::trials(),
        rules::trials(),
        sonic1::trials(),
        sonic2::trials(),
        special_stages::trials(),
        sonic_cd::trials(),
        special_stage::trials(),
        sonic3::trials(),
    ];
    lockstep_testkit::run(trials.into_iter().flatten().collect())
}

fn strict() -> Options {
    let mut options = Options::default();
    options.strict = true;
    options
}

fn start(game: &Game, setup: &Setup, options: Options) -> Result<Lockstep, Failed> {
    Ok(Lockstep::new(game, Playback::new(game, setup)?, options)?
        .ok_or("this game has no model")?)
}

fn replay(game: &Game, setup: &Setup, options: Options) -> Result<Report, Failed> {
    Ok(start(game, setup, options)?.run_to_end()?)
}

/// A game and one of the poll movies in `shared/recordings`, if both are there.
fn with_recording(game: &str, name: &str) -> Option<(Game, PathBuf)> {
    Game::find(game).zip(shared(&format!("recordings/{name}.polls.csv.gz")))
}

fn first_revision(game: &str) -> Option<Game> {
    Game::find(&format!("{game}-rev00"))
}

fn playing(movie: &Path, frames: Option<u64>) -> Result<Setup, Failed> {
    let mut setup = Setup::default();
    (setup.movie, setup.frames) = (Some(Movie::open(movie)?), frames);
    Ok(setup)
}

/// `input` as for `--input`, and `set` as for `--set`.
fn in_level(level: &str, set: &[&str], input: &str) -> Result<Setup, Failed> {
    let mut setup = Setup::default();
    (setup.level, setup.movie) = (Some(level.into()), Some(Movie::typed(input)?));
    setup.set = set.iter().map(ToString::to_string).collect();
    Ok(setup)
}

/// The same with the player and the camera moved to a spot, and the objects there placed afresh.
fn at_spot((level, x, y): altered::Spot, set: &[&str], input: &str) -> Result<Setup, Failed> {
    let mut setup = in_level(level, set, input)?;
    setup.set.extend([
        format!("player.x={x}"),
        format!("player.y={y}"),
        format!("camera.x={}", x.saturating_sub(160)),
        format!("camera.y={}", y.saturating_sub(96)),
        "placement.started=0".into(),
    ]);
    Ok(setup)
}

fn expect_match(report: &Report) -> Result<(), Failed> {
    match report.verdict() {
        Verdict::Match => Ok(()),
        _ => Err(format!("{:?} {:#?}", report.doubt(), report.findings.first()).into()),
    }
}
