//! Runs a case that plays a game.

use std::path::Path;

use clap::ValueEnum;
use lockstep_media::{Movie, RomFolder};
use lockstep_replay::{Game, Lockstep, Options, Playback, Report, Setup};

use super::answer::Answer;
use super::assertions::Assertions;
use super::file::Case;
use super::results::Ran;
use crate::commands::replay::text::Page;
use crate::exit::{Exit, Failure, Result};
use crate::options::RegionName;

/// The game as the case names it, and opened.
pub fn open<'a>(case: &'a Case, roms: &RomFolder) -> Result<(&'a Path, Game, Setup)> {
    let name = case
        .game
        .as_ref()
        .ok_or_else(|| Failure::bad_input("it needs a `game`"))?;
    // A broken movie is an error even where the game is absent.
    let setup = setup(case)?;
    let mut game = open_game(name, roms, setup.movie.as_ref())?;
    if let Some(bios) = &case.bios {
        require_present(bios)?;
        game = game.with_bios(bios)?;
    }
    Ok((name, game, setup))
}

pub fn options(case: &Case) -> Options {
    let mut options = Options::default();
    (options.strict, options.every_step) = (case.strict, case.every_step);
    // Otherwise a known finding would hide every later one.
    options.keep_going = case.keep_going.unwrap_or(true);
    options
}

pub fn run(case: &Case, roms: &RomFolder) -> Result<Ran> {
    let (_, game, setup) = open(case, roms)?;
    let assertions = Assertions::of(case, &game)?;
    let playback = Playback::new(&game, &setup)?;
    let mut ran = Ran {
        notes: playback.notes().to_vec(),
        ..Ran::default()
    };

    let unplayed = playback.tally();
    let lockstep = match case.compare {
        Some(false) if assertions.is_none() => {
            return Err(Failure::bad_input(
                "with `compare = false` and no assertion, it checks nothing",
            ));
        }
        Some(false) => None,
        _ => Lockstep::new(&game, playback, options(case))?,
    };
    if let Some((mut lockstep, profile)) = lockstep.zip(game.profile()) {
        let report = lockstep.run_to_end()?;
        let tally = lockstep.playback().tally();
        let differences = if report.findings.is_empty() {
            Vec::new()
        } else {
            game.differences(roms)
        };
        ran.answer = Some(Answer::of(&report, tally));
        ran.reason = report.doubt().map(Into::into);
        ran.notes.extend(lockstep.playback().sync_doubt());
        ran.report = Page {
            game: &game,
            profile,
            report: &report,
            tally,
            differences,
        }
        .to_string();
        ran.comparison = Some(report);
    } else if case.compare == Some(true)
        || case.compare.is_none() && (case.strict || assertions.is_none())
    {
        let report = Report::stopped_by("nothing was compared: this game has no model".into());
        ran.answer = Some(Answer::of(&report, unplayed));
        ran.reason = report.stopped_by;
    }
    if let Some(assertions) = assertions {
        assertions.check(&game, &setup, &mut ran)?;
    }
    Ok(ran)
}

pub fn open_game(name: &Path, roms: &RomFolder, movie: Option<&Movie>) -> Result<Game> {
    // A bare word that is no file is a mistyped id, and so an error.
    if name.extension().is_some() {
        require_present(name)?;
    }
    Ok(Game::open(name, roms, movie)?)
}

fn require_present(file: &Path) -> Result<()> {
    match file.try_exists() {
        Ok(false) => Err(Failure::new(
            Exit::MissingGame,
            format!("{}: no such file", file.display()),
        )),
        _ => Ok(()),
    }
}

fn setup(case: &Case) -> Result<Setup> {
    let region = |name: &String| {
        let unknown =
            |_| Failure::bad_input(format!("region {name}: give usa, japan, europe or asia"));
        RegionName::from_str(name, true)
            .map(Into::into)
            .map_err(unknown)
    };
    let mut setup = Setup::default();
    let from_file = case.movie.as_ref().map(Movie::open);
    setup.movie = from_file
        .or_else(|| case.input.as_deref().map(Movie::typed))
        .transpose()?;
    setup.frames = case.frames;
    setup.level = case.level.clone();
    setup.character = case.character.clone();
    setup.set = case.set.clone();
    setup.any_rom = case.any_rom;
    setup.region = case.region.as_ref().map(region).transpose()?;
    Ok(setup)
}
