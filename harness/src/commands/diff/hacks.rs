//! `lockstep diff BASE HACK`: two ROMs on the same inputs.

use std::path::Path;

use lockstep_media::Movie;
use lockstep_replay::{Diff, Game, catalogue};
use serde_json::json;

use super::report::{Compared, run_to_end};
use crate::exit::{Exit, Result};
use crate::options::{Global, Opened, Play};
use crate::output;
use crate::summary::GameSummary;

/// Without a `hack`, it is the base with `--patch`.
pub fn run(
    base: &Path,
    hack: Option<&Path>,
    play: &Play,
    ignore: &[String],
    global: &Global,
) -> Result<Exit> {
    let (base, mut opened) = open(base, hack, play, global)?;
    let (base, hack) = (&base, &opened.game.clone());
    let mut diff = Diff::new(base, hack, &opened.setup, ignore)?;
    let mut notes = [&base.notes()[..], &hack.notes(), diff.playback().notes()].concat();
    notes.sort();
    notes.dedup();
    notes.iter().for_each(output::note);
    if base.rom().map(|it| it.bytes()) == hack.rom().map(|it| it.bytes()) {
        output::note("the two ROMs are the same, byte for byte");
    }
    run_to_end(&mut diff)?;
    opened.finish(diff.playback_mut())?;

    let compared = Compared::new(&diff, [base, hack], ["base", "hack"]);
    if global.json {
        let mut document = compared.json()?;
        document["hack"] = json!(GameSummary::of(hack));
        let place =
            |address| json!({ "address": format!("{address:06X}"), "label": hack.label(address) });
        document["changes"] = diff.changes().take(1000).map(place).collect();
        output::json(&document)?;
    } else {
        let name = |game: &Game| {
            game.path()
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string()
        };
        let base = match GameSummary::of(base).filter(|_| !base.is_modified()) {
            Some(known) => known.to_string(),
            None => name(base),
        };
        output::text(compared.text(&format!("{} against {base}", name(hack))))?;
    }
    Ok(compared.exit())
}

/// The base, and the hack with its movie.
pub fn open(
    base: &Path,
    hack: Option<&Path>,
    play: &Play,
    global: &Global,
) -> Result<(Game, Opened)> {
    let mut base_game = None;
    let opened = play.open_with(|movie| {
        let given = Game::open(base, &global.rom_folder(), movie)?;
        let hack = play.hack.open_beside(
            hack.unwrap_or(base),
            base.exists().then_some(&given),
            global,
            movie,
        )?;
        base_game = Some(revision_for(&hack, &given, base, movie, global).unwrap_or(given));
        Ok(hack)
    })?;
    Ok((base_game.expect("it was opened with the hack"), opened))
}

/// For a base that is given by its id: the revision that the hack was made from.
fn revision_for(
    hack: &Game,
    given: &Game,
    name: &Path,
    movie: Option<&Movie>,
    global: &Global,
) -> Option<Game> {
    let (wanted, found) = (hack.rom()?.dump()?, given.rom()?.dump()?);
    let is_open = name.as_os_str().eq_ignore_ascii_case(found.game())
        && !name.exists()
        && hack.is_modified()
        && movie.is_none_or(|it| it.dump(catalogue()).is_none());
    let wanted = Some(wanted).filter(|it| is_open && it.game() == found.game() && *it != found)?;
    Game::from_rom(global.rom_folder().find_dump(wanted, catalogue())?).ok()
}
