//! Commands for a reader to run, as a POSIX shell takes them.

use std::path::Path;

use lockstep_lab::report::command_line;
use lockstep_replay::{Game, Setup};

/// This run's own.
pub fn own() -> String {
    let arguments = std::env::args_os().skip(1);
    let arguments = arguments.map(|word| word.to_string_lossy().into_owned());
    command_line(["lockstep".into()].into_iter().chain(arguments))
}

pub fn of(command: &str, words: Vec<String>) -> String {
    command_line(["lockstep".into(), command.into()].into_iter().chain(words))
}

/// The words that begin a run. `name` is the game as it was given, and `typed` the movie's text.
pub fn playing(name: &Path, game: &Game, setup: &Setup, typed: Option<&str>) -> Vec<String> {
    let text = |path: &Path| path.to_string_lossy().into_owned();
    let movie = setup.movie.as_ref().filter(|_| typed.is_none());
    let mut words = vec![text(name)];
    words.extend(movie.map(|movie| text(movie.path())));
    let options = [
        ("--input", typed.map(String::from)),
        ("--level", setup.level.clone()),
        ("--character", setup.character.clone()),
        (
            "--region",
            setup.region.map(|it| format!("{it:?}").to_lowercase()),
        ),
        ("--bios", game.bios().map(text)),
    ];
    let sets = setup.set.iter().map(|it| ("--set", Some(it.clone())));
    let patches = game.patches().iter().map(|it| ("--patch", Some(text(it))));
    let symbols = [("--symbols", game.labels().map(|it| text(it.path())))];
    for (option, value) in patches.chain(symbols).chain(options).chain(sets) {
        words.extend(value.into_iter().flat_map(|value| [option.into(), value]));
    }
    words.extend(setup.any_rom.then(|| "--any-rom".into()));
    words
}
