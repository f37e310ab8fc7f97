//! Logs, terrain and `--each-tick`. The trials that need a game, a recording or Python run when it is there.

mod faults;
mod in_game;
mod logs;
mod recordings;
mod terrain;

use std::process::ExitCode;
use std::sync::LazyLock;

use lockstep_engines::log::Format;
use lockstep_engines::{
    Comparison, Hero, Log, Options, RuleSet, Simulation, Terrain, compare, course,
};
use lockstep_media::Movie;
use lockstep_testkit::Trial;

static COURSE: LazyLock<Terrain> = LazyLock::new(course::terrain);

fn main() -> ExitCode {
    let trials = [
        faults::trials(),
        in_game::trials(),
        logs::trials(),
        recordings::trials(),
        terrain::trials(),
    ];
    lockstep_testkit::run(trials.into_iter().flatten().collect())
}

/// Trials that need nothing, named after their functions.
#[macro_export]
macro_rules! plain {
    ($($test:ident),* $(,)?) => {
        vec![$($crate::plain_trial(concat!(module_path!(), "::", stringify!($test)), $test)),*]
    };
}

fn plain_trial(name: &str, test: fn()) -> Trial {
    Trial::test(name.trim_start_matches("engines::"), move || {
        test();
        Ok(())
    })
}

fn on_course(rules: RuleSet, movie: &Movie, start: Option<[u16; 2]>) -> Simulation {
    Simulation::new(
        rules,
        Hero::Sonic,
        &COURSE,
        start,
        course::pads_of(movie).unwrap(),
    )
    .unwrap()
}

fn csv_of(mut simulation: Simulation) -> String {
    let mut csv = Vec::new();
    assert_eq!(simulation.write_csv(&mut csv).unwrap(), None);
    String::from_utf8(csv).unwrap()
}

fn parse(text: &str, format: &Format) -> Result<Log, String> {
    Log::parse(text, format, &|name| {
        Simulation::place_named(name).is_some()
    })
}

/// Against Sonic 2's rules on the course.
fn diff(text: &str, format: &Format, options: &Options) -> Comparison {
    let mut original = on_course(RuleSet::Sonic2, &course::movie(), None);
    compare(&mut original, &parse(text, format).unwrap(), options)
}

/// With a few of `pieces` put in, and a few characters taken out.
fn damaged(clean: &str, pieces: &[&str], random: &mut fastrand::Rng) -> String {
    let mut text: Vec<char> = clean.chars().collect();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..text.len() - 2);
        text.splice(
            at..at + random.usize(..2),
            pieces[random.usize(..pieces.len())].chars(),
        );
    }
    text.into_iter().collect()
}
