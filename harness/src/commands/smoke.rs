//! `lockstep smoke`: every act under seeded input, in search of a CPU exception or a hang.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use lockstep_media::movie::{MovieWriter, PollColumns};
use lockstep_profile::Level;
use lockstep_replay::{Crash, Fault, Game, Setup, Smoke, Smoked};
use serde_json::{Value, json};

use super::replay::text::title;
use crate::command_line;
use crate::exit::{Exit, Failure, Result};
use crate::options::{Global, Opened, Play};
use crate::output::{self, SCHEMA};
use crate::parallel::in_parallel;
use crate::progress::Progress;
use crate::summary::{GameSummary, count};

#[derive(clap::Args)]
#[command(mut_arg("movie", |it| it.help("Play only this movie, to repeat a fault")))]
#[command(mut_arg("level", |it| it.help("Play only this level [default: all that `lockstep info GAME` lists]")))]
#[command(mut_arg("frames", |it| it.help("How long to play each level from its start, in ticks [default: 1800]")))]
#[command(mut_arg("character", |it| it.requires(clap::builder::Resettable::Reset).help("sonic (the default), tails, knuckles or sonic+tails")))]
pub struct Args {
    /// A ROM, or a game's id (s1, s2, s3, sk, s3k, demo)
    #[arg(value_name = "HACK")]
    game: PathBuf,
    #[command(flatten)]
    play: Play,
    /// Another number gives other input
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Then set the player down beside N objects of each kind that the act places
    #[arg(long, value_name = "N", default_value_t = 2)]
    visits: usize,
    /// The folder for the movie of each fault
    #[arg(short, long, value_name = "DIR", default_value = "smoke")]
    output: PathBuf,
    /// The format of those movies
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Bk2,
    /// A poll movie
    Csv,
}

const DEFAULT_TICKS: u64 = 1800;
/// An hour.
const MOST_TICKS: u64 = 216_000;

/// A fault, in every level that had it.
struct Found<'a> {
    fault: &'a Fault,
    levels: Vec<&'a Level>,
    movie: Option<PathBuf>,
    command: Option<String>,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let mut opened = args.play.open(&args.game, global)?;
    let (game, profile) = (
        opened.game.clone(),
        opened.game.profile_for("smoke")?.clone(),
    );
    let only = opened
        .setup
        .level
        .as_deref()
        .and_then(|id| profile.level(id));
    if opened.setup.movie.is_some() {
        let mut playback = opened.playback()?;
        let fault = Smoke::repeat(&game, &mut playback)?;
        opened.finish(&mut playback)?;
        let levels = Vec::from_iter(only.or(profile.level_in(playback.machine().ram())));
        let found = fault.as_ref().map(|fault| Found {
            fault,
            levels,
            movie: None,
            command: None,
        });
        let mut smoked = Smoked::default();
        smoked.ticks = playback.tally().ticks;
        return report(&game, &Vec::from_iter(found), &[smoked], None, global);
    }
    args.play.require_no_capture("smoke without a movie")?;
    let character = opened
        .setup
        .character
        .as_ref()
        .map(|it| it.to_ascii_lowercase());
    let can_play = |level: &&Level| {
        character
            .as_ref()
            .is_none_or(|it| level.characters.contains(it))
    };
    let mut levels: Vec<&Level> = profile.levels.iter().filter(can_play).collect();
    if opened.setup.level.is_some() || levels.is_empty() {
        // A playback says what is wrong with the level or the character.
        opened
            .setup
            .level
            .get_or_insert(profile.levels[0].id.clone());
        lockstep_replay::Playback::new(&game, &opened.setup)?;
        levels = Vec::from_iter(only);
    }
    game.notes().iter().for_each(output::note);
    let smoke = Smoke {
        seed: args.seed,
        ticks: opened.setup.frames.take().unwrap_or(DEFAULT_TICKS),
        visits: args.visits,
    };
    if smoke.ticks > MOST_TICKS {
        return Err(Failure::bad_input(format!(
            "--frames: the limit for smoke is {MOST_TICKS}"
        )));
    }
    let in_level = |level: &Level| {
        let mut setup = opened.setup.clone();
        setup.level = Some(level.id.clone());
        setup
    };
    let (progress, done) = (
        Progress::with_total(Some(levels.len() as u64)),
        AtomicU64::new(0),
    );
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let played = in_parallel(&levels, threads, |level| {
        let smoked = smoke.play(&game, &in_level(level));
        progress.show_message(done.fetch_add(1, Ordering::Relaxed) + 1, level.name.clone());
        smoked
    });
    drop(progress);
    let played = played.into_iter().collect::<Result<Vec<_>, _>>()?;

    let mut found: Vec<Found> = Vec::new();
    for (&level, smoked) in levels.iter().zip(&played) {
        for crash in &smoked.crashes {
            if let Some(known) = found.iter_mut().find(|it| it.fault.is_like(&crash.fault)) {
                known.levels.push(level);
                continue;
            }
            let mut setup = in_level(level);
            setup.set.extend(crash.set.clone());
            let movie = args.save(crash, &setup, &opened)?;
            let mut words = command_line::playing(&args.game, &game, &setup, None);
            words.insert(1, movie.to_string_lossy().into_owned());
            found.push(Found {
                fault: &crash.fault,
                levels: vec![level],
                movie: Some(movie),
                command: Some(command_line::of("smoke", words)),
            });
        }
    }
    report(&game, &found, &played, Some(args.seed), global)
}

impl Args {
    fn save(&self, crash: &Crash, setup: &Setup, opened: &Opened) -> Result<PathBuf> {
        let extension = match self.format {
            Format::Bk2 => "bk2",
            Format::Csv => "polls.csv",
        };
        let level = setup.level.as_deref().unwrap_or_default();
        let path = self
            .output
            .join(format!("{level}-{:06X}.{extension}", crash.fault.pc));
        output::create_folder(&self.output)?;
        opened.check_output(&path)?;
        let mut writer =
            MovieWriter::create(&path, PollColumns::default(), setup.recorded(&opened.game))?;
        crash.inputs.iter().try_for_each(|it| writer.write(it))?;
        writer.finish()?;
        Ok(path)
    }
}

/// Without a `seed`, a movie was played.
fn report(
    game: &Game,
    found: &[Found],
    played: &[Smoked],
    seed: Option<u64>,
    global: &Global,
) -> Result<Exit> {
    let ticks: u64 = played.iter().map(|it| it.ticks).sum();
    let visits: u64 = played.iter().map(|it| it.visits).sum();
    let (verdict, heading, exit) = match (found.len(), ticks) {
        (0, 0) => (
            "inconclusive",
            "inconclusive: no tick was played".into(),
            Exit::Inconclusive,
        ),
        (0, _) => ("clean", "no fault".into(), Exit::Success),
        (faults, _) => ("faults", count(faults as u64, "fault"), Exit::Divergence),
    };
    if global.json {
        let faults: Vec<Value> = found.iter().map(|it| it.json(game)).collect();
        output::json(&json!({
            "schema": SCHEMA, "verdict": verdict, "game": GameSummary::of(game), "seed": seed,
            "levels": played.len(), "ticks": ticks, "visits": visits, "faults": faults,
        }))?;
    } else {
        let faults: String = found.iter().map(|it| it.text(game)).collect();
        let extent = seed.map_or(String::new(), |seed| {
            format!(
                " of {}, with {} to objects, from seed {seed}",
                count(played.len() as u64, "level"),
                count(visits, "visit")
            )
        });
        output::text(format!(
            "{faults}{heading}: {}, in {}{extent}",
            game.path().display(),
            count(ticks, "tick")
        ))?;
    }
    Ok(exit)
}

impl Found<'_> {
    fn json(&self, game: &Game) -> Value {
        let fault = self.fault;
        let caller = |&pc: &u32| json!({ "pc": format!("{pc:06X}"), "label": game.label(pc) });
        json!({
            "kind": fault.kind, "detail": fault.detail, "frame": fault.frame,
            "level": self.levels.first().map(|it| &it.id),
            "levels": self.levels.iter().map(|it| &it.id).collect::<Vec<_>>(),
            "pc": format!("{:06X}", fault.pc), "label": game.label(fault.pc), "instruction": fault.instruction,
            "callers": fault.callers.iter().map(caller).collect::<Vec<_>>(),
            "slot": fault.object.as_ref().map(|it| it.slot),
            "object": fault.object.as_ref().and_then(|it| it.name.as_ref()),
            "movie": self.movie.as_deref().map(Path::to_string_lossy), "command": self.command,
        })
    }

    fn text(&self, game: &Game) -> String {
        let fault = self.fault;
        let place = |pc: u32| game.label(pc).unwrap_or_else(|| format!("${pc:06X}"));
        let level = self.levels.first().map_or("no level", |it| &it.name);
        let mut text = format!(
            "{}: {}, {level}, frame {}\n",
            fault.kind,
            place(fault.pc),
            fault.frame
        );
        let callers = fault
            .callers
            .iter()
            .map(|&it| place(it))
            .collect::<Vec<_>>()
            .join(", ");
        let others = self
            .levels
            .iter()
            .skip(1)
            .map(|it| &*it.id)
            .collect::<Vec<_>>()
            .join(" ");
        let lines = [
            (
                "at",
                Some(format!("${:06X}   {}", fault.pc, fault.instruction)),
            ),
            ("cause", fault.detail.clone()),
            (
                "object",
                fault
                    .object
                    .as_ref()
                    .map(|it| format!("{}, slot {}", title(it), it.slot)),
            ),
            ("called by", Some(callers)),
            ("also in", Some(others)),
            ("repeat it", self.command.clone()),
        ];
        for (label, line) in lines {
            if let Some(line) = line.filter(|it| !it.is_empty()) {
                let _ = writeln!(text, "  {label:<10} {line}");
            }
        }
        text + "\n"
    }
}
