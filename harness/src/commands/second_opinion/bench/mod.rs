//! `lockstep bench`: our speed beside other emulators', taking turns on the same movie.

mod parts;

use std::path::{Path, PathBuf};

use cpu_time::ThreadTime;
use lockstep_libretro::{Controls, Core, Playback};
use lockstep_media::Movie;
use lockstep_media::movie::Pace;
use lockstep_replay::{Error, Event, Lockstep, Options};
use serde::Serialize;

use super::{game_for_core, movie_or_attract, next_frame, open, without_levels};
use crate::exit::{Exit, Failure, Result};
use crate::options::{Global, Opened, Play};
use crate::output::{self, SCHEMA};
use crate::progress::Progress;
use crate::summary::{GameSummary, count};
use parts::Parts;

#[derive(clap::Args)]
#[command(mut_args = without_levels)]
pub struct Args {
    /// A ROM or disc, or a game's id (s1, s2, s3, sk, s3k, cd, demo)
    game: PathBuf,
    /// A libretro core to run beside us; give it once for each
    #[arg(long, value_name = "FILE")]
    core: Vec<PathBuf>,
    /// How many times each plays the movie
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=1000))]
    rounds: u32,
    /// Play the first N frames untimed, to reach the part that is to be measured
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u64,
    #[command(flatten)]
    play: Play,
}

struct Contestant<'a> {
    name: String,
    /// Plays the movie once, and gives its frames per second.
    play: Box<dyn Fn() -> Result<f64> + 'a>,
}

#[derive(Serialize)]
struct Report {
    schema: u32,
    game: Option<GameSummary>,
    rounds: u32,
    rows: Vec<Row>,
    #[serde(flatten)]
    parts: Parts,
}

/// Frames per second of one thread's CPU time.
#[derive(Serialize)]
struct Row {
    name: String,
    median: f64,
    least: f64,
    most: f64,
    /// Against each core in the order given: the median of the ratios within each round.
    ratios: Vec<f64>,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let report = lockstep_libretro::with_stdout_aside(|| measure(args, global))?;
    if global.json {
        output::json(&report)?
    } else {
        output::text(report.text(args.core.len()))?
    }
    Ok(Exit::Success)
}

fn measure(args: &Args, global: &Global) -> Result<Report> {
    let opened = &open(&args.game, &args.play, global)?;
    if opened.setup.frames == Some(0) {
        return Err(Failure::bad_input("--frames 0: there is nothing to time"));
    }
    let movie = movie_or_attract(opened)?;
    if movie.info().switches > 0 {
        let path = movie.path().display();
        return Err(Failure::bad_input(format!(
            "{path}: a benchmark needs a movie without Reset or Power"
        )));
    }
    let mut contestants = vec![
        Contestant {
            name: "Lockstep, machine alone".into(),
            play: Box::new(|| ours(opened, args.skip, false)),
        },
        Contestant {
            name: "Lockstep, picture and sound".into(),
            play: Box::new(|| ours(opened, args.skip, true)),
        },
    ];
    if following(opened)?.is_some() {
        contestants.push(Contestant {
            name: "Lockstep, with comparison".into(),
            play: Box::new(|| compared(opened, args.skip)),
        });
    }
    let first_core = contestants.len();
    for core in &args.core {
        contestants.push(peer(core, opened, &movie, args.skip)?);
    }

    let progress = Progress::with_total(Some(args.rounds.into()));
    let mut speeds = vec![Vec::new(); contestants.len()];
    for round in 0..args.rounds {
        progress.show_message(round.into(), format!("round {}", round + 1));
        for (contestant, speeds) in contestants.iter().zip(&mut speeds) {
            speeds.push((contestant.play)()?);
        }
    }
    drop(progress);

    let row = |(contestant, own): (Contestant, &Vec<f64>)| Row {
        name: contestant.name,
        median: median(own.clone()),
        least: own.iter().copied().fold(f64::MAX, f64::min),
        most: own.iter().copied().fold(0.0, f64::max),
        ratios: speeds[first_core..]
            .iter()
            .map(|core| median(own.iter().zip(core).map(|(a, b)| a / b).collect()))
            .collect(),
    };
    let rows = contestants.into_iter().zip(&speeds).map(row).collect();
    Ok(Report {
        schema: SCHEMA,
        game: GameSummary::of(&opened.game),
        rounds: args.rounds,
        rows,
        parts: Parts::measure(opened, args.rounds)?,
    })
}

/// Times `play`, which returns how many frames, or other units of work, it ran.
fn per_second(play: impl FnOnce() -> Result<u64>) -> Result<f64> {
    let start = ThreadTime::now();
    let frames = play()?;
    if frames == 0 {
        return Err(Failure::bad_input("no frames are left to time"));
    }
    Ok(frames as f64 / start.elapsed().as_secs_f64().max(1e-9))
}

fn ours(opened: &Opened, skip: u64, with_output: bool) -> Result<f64> {
    let mut playback = lockstep_replay::Playback::new(&opened.game, &opened.setup)?;
    playback.machine_mut().set_picture(with_output);
    playback.machine_mut().set_sound(with_output);
    let mut samples = Vec::new();
    let mut play_to = |last: u64| {
        while playback.frame() < last {
            match playback.run() {
                Ok(Event::End) => break,
                Ok(Event::Frame) => {
                    samples.clear();
                    playback.machine_mut().take_sound(&mut samples);
                }
                Ok(_) | Err(Error::LostSync(_)) => {}
                Err(error) => return Err(Failure::from(error)),
            }
        }
        Ok(playback.frame())
    };
    let skipped = play_to(skip)?;
    per_second(|| Ok(play_to(u64::MAX)? - skipped))
}

fn following(opened: &Opened) -> Result<Option<Lockstep>> {
    let playback = lockstep_replay::Playback::new(&opened.game, &opened.setup)?;
    Ok(Lockstep::new(&opened.game, playback, Options::default())?)
}

/// What `replay` does, up to its first finding.
fn compared(opened: &Opened, skip: u64) -> Result<f64> {
    let mut lockstep =
        following(opened)?.ok_or_else(|| Failure::bad_input("this game has no model"))?;
    let mut play_to = |last: u64| {
        while lockstep.playback().frame() < last && lockstep.run_frame()? {}
        Ok::<_, Failure>(lockstep.playback().frame())
    };
    let skipped = play_to(skip)?;
    per_second(|| Ok(play_to(u64::MAX)? - skipped))
}

/// A core with picture and sound. A poll movie is first laid out on the core's own frames, untimed.
fn peer<'a>(
    path: &'a Path,
    opened: &'a Opened,
    movie: &Movie,
    skip: u64,
) -> Result<Contestant<'a>> {
    let mut script = Vec::new();
    if movie.info().pace == Pace::Poll {
        let mut playback = Playback::new(path, &game_for_core(opened)?, movie)?;
        while let Some(step) = next_frame(&mut playback, opened)? {
            script.push(step.controls);
        }
    } else {
        for input in movie.inputs()?.take(
            opened
                .setup
                .frames
                .map_or(usize::MAX, |frames| frames as usize),
        ) {
            script.push(Controls {
                pads: input?.pads,
                nudge: None,
            });
        }
    }
    // A core reads a disc from its files, and the built-in one has none.
    let folder = tempfile::tempdir().map_err(Failure::bad_input)?;
    let is_built_in = opened.game.disc().is_some() && !opened.game.path().is_file();
    let written = is_built_in.then(|| lockstep_demo::disc::write(folder.path()));
    let written = written.transpose()?.map(|sheet| (sheet, folder));
    let open = move || match (opened.game.rom(), &written) {
        (Some(rom), _) => Core::open(path, &rom.runnable(), opened.setup.config()),
        (None, Some((sheet, _))) => Core::open_disc(path, sheet, opened.setup.config()),
        (None, None) => Core::open_disc(path, opened.game.path(), opened.setup.config()),
    };
    let name = open()?.name().to_owned();
    let play = move || {
        let mut core = open()?;
        let (skipped, timed) = script.split_at(script.len().min(skip as usize));
        skipped
            .iter()
            .for_each(|&controls| core.run_frame(controls));
        per_second(|| {
            timed.iter().for_each(|&controls| core.run_frame(controls));
            Ok(timed.len() as u64)
        })
    };
    Ok(Contestant {
        name,
        play: Box::new(play),
    })
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

impl Report {
    fn text(&self, cores: usize) -> String {
        let first_core = self.rows.len() - cores;
        let width = self
            .rows
            .iter()
            .map(|row| row.name.chars().count())
            .max()
            .unwrap_or(0);
        let rounds = count(self.rounds.into(), "round");
        let mut text = format!(
            "Frames per second of CPU time, over {rounds}\n    {:width$}  median   least    most",
            ""
        );
        for core in 1..=cores {
            text += &format!("{:>8}", format!("× [{core}]"));
        }
        for (
            index,
            Row {
                name,
                median,
                least,
                most,
                ratios,
            },
        ) in self.rows.iter().enumerate()
        {
            let label = index
                .checked_sub(first_core)
                .map_or(String::new(), |core| format!("[{}]", core + 1));
            text += &format!("\n{label:4}{name:width$}{median:8.0}{least:8.0}{most:8.0}");
            text.extend(ratios.iter().map(|ratio| format!("{ratio:8.2}")));
        }
        format!("{text}\n\n{}", self.parts)
    }
}
