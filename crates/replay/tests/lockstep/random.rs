//! Seeded random play. It never presses Start, and holds its buttons for 1 to 60 ticks.
//! One seed in four plays on the second pad too.

use std::collections::BTreeMap;
use std::path::Path;

use lockstep_media::Movie;
use lockstep_media::movie::{Input, Pace, Pad};
use lockstep_replay::{Coverage, Game, Lockstep, Options, Setup};
use lockstep_testkit::Failed;

use crate::{expect_match, in_level, playing, start};

pub const TICKS: u64 = 3000;
/// A recording can be branched from every this many frames.
const BRANCH_FRAMES: u64 = 50;
/// They move by as much as the camera does. Left as they were, they run off a table and crash the game.
const SONIC_2_BACKGROUND_HEIGHTS: [usize; 2] = [0xEE0C, 0xEE14];

pub fn movie(seed: u64) -> Result<Movie, Failed> {
    const WAYS: [Pad; 9] = [
        Pad::RIGHT,
        Pad::RIGHT,
        Pad::RIGHT,
        Pad::RIGHT,
        Pad::LEFT,
        Pad::LEFT,
        Pad::DOWN,
        Pad::UP,
        Pad::NONE,
    ];
    let mut random = fastrand::Rng::with_seed(seed);
    let mut second = fastrand::Rng::with_seed(!seed);
    let mut next = || {
        let way = WAYS[random.usize(..WAYS.len())].0;
        let jump = [0, 0, 0, Pad::A.0, Pad::B.0, Pad::C.0][random.usize(..6)];
        let also = if random.u8(..8) == 0 {
            random.u16(..Pad::B.0)
        } else {
            0
        };
        let second = if seed % 4 == 3 {
            second.u16(..Pad::START.0)
        } else {
            0
        };
        (
            Input::new(Pad(way | jump | also), Pad(second)),
            random.u64(1..=60),
        )
    };
    // Deaths and level loads use up input too.
    Ok(Movie::from_runs(
        Pace::Poll,
        (0..TICKS / 10).map(|_| next()),
    )?)
}

/// Plays on from `from` for [`TICKS`] ticks, or until the last life is lost and the demos begin.
pub fn run(from: &Lockstep, seed: u64) -> Result<(u64, Coverage), Failed> {
    let mut branch = from.branch(&movie(seed)?)?;
    let before = branch.playback().tally();
    while branch.run_frame()? {
        let now = branch.playback().tally();
        if now.ticks > before.ticks + TICKS || now.attract_demos > before.attract_demos {
            break;
        }
    }
    let report = branch.report();
    expect_match(&report).map_err(|failed| {
        format!(
            "seed {seed}, from frame {}: {}",
            before.frames,
            failed.message().unwrap_or_default()
        )
    })?;
    Ok((report.ticks, report.coverage))
}

/// A level as `--level` starts it, just before its first tick.
pub fn level_start(game: &Game, level: &str, character: Option<&str>) -> Result<Lockstep, Failed> {
    begin(game, in_level(level, &[], "none*1")?, character)
}

fn begin(game: &Game, mut setup: Setup, character: Option<&str>) -> Result<Lockstep, Failed> {
    setup.character = character.map(Into::into);
    let mut lockstep = start(game, &setup, Options::default())?;
    lockstep.run_frame()?;
    Ok(lockstep)
}

pub type Points = BTreeMap<String, Vec<Lockstep>>;

/// Points along a recording, in each of `levels`. It stops once it has been through the last.
pub fn branch_points(game: &Game, recording: &Setup, levels: &[&str]) -> Result<Points, Failed> {
    let profile = game.profile().ok_or("no profile")?;
    let mut lockstep = start(game, recording, Options::default())?;
    let (mut points, mut ticks) = (Points::new(), 0);
    while lockstep.run_frame()? {
        let playback = lockstep.playback();
        let is_playing = std::mem::replace(&mut ticks, playback.tally().ticks) < ticks;
        let level = profile
            .level_in(playback.machine().ram())
            .map(|level| &level.id);
        match level.filter(|_| is_playing && playback.frame() % BRANCH_FRAMES == 0) {
            Some(level) if levels.contains(&level.as_str()) => points
                .entry(level.clone())
                .or_default()
                .push(lockstep.clone()),
            Some(_) if points.len() == levels.len() => break,
            _ => {}
        }
    }
    expect_match(&lockstep.report())?;
    Ok(points)
}

/// `runs` runs in each level: half from its start, and half from points spread along the recording.
/// Prints what they reached.
pub fn campaign(game: &Game, recording: &Path, levels: &[&str], runs: usize) -> Result<(), Failed> {
    campaign_as(game, recording, levels, runs, None)
}

pub fn value_in(lockstep: &Lockstep, game: &Game, name: &str) -> Option<i64> {
    Some(
        game.profile()?
            .value(name)?
            .read(lockstep.playback().machine().ram()),
    )
}

/// A level begun by another character than the recording's, from where that one is at `point`.
fn standing_in(
    game: &Game,
    level: &str,
    character: Option<&str>,
    point: &Lockstep,
) -> Result<Lockstep, Failed> {
    let mut setup = in_level(level, &["placement.started=0"], "none*1")?;
    for name in ["player.x", "player.y", "camera.x", "camera.y", "rings"] {
        let number = value_in(point, game, name).ok_or("no such value")?;
        setup.set.push(format!("{name}={number}"));
    }
    if game.profile().is_some_and(|it| it.id == "s2") {
        let ram = point.playback().machine().ram();
        let copy = |at: usize| format!("FF{at:04X}.w=0x{:02X}{:02X}", ram[at], ram[at + 1]);
        setup.set.extend(SONIC_2_BACKGROUND_HEIGHTS.map(copy));
    }
    begin(game, setup, character)
}

/// The same with a character, who need not be the recording's.
pub fn campaign_as(
    game: &Game,
    recording: &Path,
    levels: &[&str],
    runs: usize,
    character: Option<&str>,
) -> Result<(), Failed> {
    let points = branch_points(game, &playing(recording, None)?, levels)?;
    campaign_along(game, (game, &points), levels, runs, character)
}

/// The same along points that may be of another game with those levels.
pub fn campaign_along(
    game: &Game,
    (recorded_on, points): (&Game, &Points),
    levels: &[&str],
    runs: usize,
    character: Option<&str>,
) -> Result<(), Failed> {
    let is_same_game = game.profile().map(|it| &it.id) == recorded_on.profile().map(|it| &it.id);
    for (number, &level) in levels.iter().enumerate() {
        let (first, points) = (
            level_start(game, level, character)?,
            points.get(level).ok_or("the recording skips a level")?,
        );
        let (mut ticks, mut coverage) = (0, Coverage::default());
        for count in 0..runs {
            let point = &points[count * points.len() / runs];
            let [own, recorded] = [&first, point].map(|it| value_in(it, game, "character"));
            let from = match count % 2 {
                0 => &first,
                _ if is_same_game && (character.is_none() || own == recorded) => point,
                _ => &standing_in(game, level, character, point)?,
            };
            let (more, reached) = run(from, (number * runs + count) as u64)
                .map_err(|failed| format!("{level}, {}", failed.message().unwrap_or_default()))?;
            ticks += more;
            coverage.add(&reached);
        }
        let kinds: Vec<_> = coverage.verified.keys().map(String::as_str).collect();
        println!(
            "{level}: {runs} runs, {ticks} ticks, {} object-ticks borrowed, {} kinds: {}",
            coverage.borrowed_turns(),
            kinds.len(),
            kinds.join(" ")
        );
    }
    Ok(())
}
