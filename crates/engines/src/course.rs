//! The test course: flat ground, a ceiling, slopes, a loop, ledges and a quarter pipe, with inputs
//! that bring each rule into play.

use std::path::Path;
use std::sync::Arc;

use lockstep_media::Movie;
use lockstep_media::movie::Pad;

use crate::{Hero, RuleSet, Simulation, Terrain};

/// What `--terrain` calls it.
pub const NAME: &str = "course";

const MAP: &str = include_str!("../course/course.tmx");
const INPUT: &str = include_str!("../course/input.txt");
const ENGINE: &str = include_str!("../course/engine.py");

pub fn terrain() -> Terrain {
    Terrain::from_bytes(Path::new(NAME), MAP.as_bytes()).expect("the course is a sound map")
}

pub fn movie() -> Movie {
    let steps = INPUT.lines().filter_map(|line| line.split('#').next());
    Movie::typed(&steps.collect::<Vec<_>>().join(" ")).expect("the course's input is sound")
}

/// The first pad of each input.
pub fn pads_of(movie: &Movie) -> lockstep_media::Result<Arc<[Pad]>> {
    movie.inputs()?.map(|input| Ok(input?.pads[0])).collect()
}

/// Everything that an engine's author needs, by file name.
pub fn files() -> Vec<(String, Vec<u8>)> {
    let terrain = terrain();
    let pads = pads_of(&movie()).expect("typed input is in memory");
    let rows = pads.iter().enumerate().map(|(frame, pad)| {
        let held = [Pad::LEFT, Pad::RIGHT, Pad::UP, Pad::DOWN, Pad::C]
            .map(|it| u8::from(pad.0 & it.0 != 0).to_string());
        format!("{frame},{:02X},{}\n", pad.0, held.join(","))
    });
    let inputs = "frame,pad1,left,right,up,down,jump\n".to_string() + &rows.collect::<String>();
    let mut files = vec![
        ("course.tmx".into(), MAP.into()),
        ("course.png".into(), terrain.to_png()),
        ("course.json".into(), terrain.to_json().into()),
        ("inputs.csv".into(), inputs.into()),
        ("engine.py".into(), ENGINE.into()),
    ];
    for rules in RuleSet::ALL {
        let simulation = Simulation::new(rules, Hero::Sonic, &terrain, None, Arc::clone(&pads));
        let mut csv = Vec::new();
        let stopped = simulation
            .expect("the course has a start")
            .write_csv(&mut csv);
        assert!(matches!(stopped, Ok(None)), "the course has no pit");
        files.push((format!("expected-{}.csv", rules.id()), csv));
    }
    files
}
