//! `lockstep explore`: a search for inputs on which the model and the game part.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use lockstep_replay::Setup;
use lockstep_search::{Discovery, Quarry, Reach, Search, Settings, Shrinker, Start};
use serde_json::{Map, Value, json};

use super::find::Find;
use super::reach::Table;
use super::{Hunt, check_output, parse_ticks, shrink_with_progress};
use crate::exit::{Exit, Failure, Result};
use crate::options::{Global, Opened};
use crate::output::{self, SCHEMA};
use crate::progress::Progress;
use crate::summary::{GameSummary, count};

const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// A find is shrunk for so many times its own length, within these bounds.
const SHRINK_TICKS: (u64, u64, u64) = (40, 10_000, 100_000);

#[derive(clap::Args)]
#[command(
    mut_arg("movie", |it| it.help("A movie to play first, and to branch from all along")),
    mut_arg("level", |it| it.help("The level to search, such as ghz2; several, with commas; or all")),
    mut_arg("frames", |it| it.help("Use only the movie's first N frames"))
)]
pub struct Args {
    #[command(flatten)]
    hunt: Hunt,
    /// Search each level for N seconds [default: 60, unless --ticks is given]
    #[arg(long, value_name = "N", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// Search each level for N ticks, such as 500k or 5M. With the same seed, it repeats exactly
    #[arg(long, value_name = "N", value_parser = parse_ticks)]
    ticks: Option<u64>,
    /// The seed of the search's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Also start beside each object that the level places, by --set. It reaches more code sooner
    #[arg(long, requires = "level")]
    anywhere: bool,
    /// After a find, go on and look for others
    #[arg(long)]
    keep_going: bool,
    /// List each stretch of the objects' code that never ran
    #[arg(long)]
    unreached: bool,
    /// Save the find as a movie (.bk2, or else a poll movie). Further finds get -2, -3 and so on
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", visible_alias = "jobs")]
    threads: Option<NonZeroUsize>,
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|it| *it > 0.0);
    let time = seconds.and_then(|it| Duration::try_from_secs_f64(it).ok());
    time.ok_or("give a number of seconds above 0".into())
}

struct Exploration<'a> {
    args: &'a Args,
    global: &'a Global,
    opened: Opened,
    quarry: Quarry,
    reach: Reach,
    /// Each level's JSON, and its ticks.
    levels: Vec<(Value, u64)>,
    /// Each with how many episodes ended so.
    finds: Vec<(Find, u64)>,
    closest: Option<f64>,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let (mut opened, quarry) = args.hunt.open("explore", global)?;
    let setups = setups(&opened)?;
    opened.setup = setups[0].clone();
    if let Some(path) = &args.output {
        check_output(&opened, path)?;
    }
    // A search ends by its own budget, which spares it the note on how long a run without a movie is.
    opened.setup.frames.get_or_insert(u64::MAX);
    opened.playback()?;
    let mut exploration = Exploration {
        args,
        global,
        opened,
        quarry,
        reach: Reach::default(),
        levels: Vec::new(),
        finds: Vec::new(),
        closest: None,
    };
    for setup in &setups {
        exploration.search(setup, setups.len() > 1)?;
        if exploration.found() > 0 && !args.keep_going {
            break;
        }
    }
    exploration.report()
}

/// One for each level that `--level` names. All are checked before any is searched.
fn setups(opened: &Opened) -> Result<Vec<Setup>> {
    let (game, setup) = (&opened.game, &opened.setup);
    let profile = game.profile_for("explore")?;
    let all = profile.levels.iter();
    let ids: Vec<_> = match setup.level.as_deref() {
        None if setup.movie.is_some() => return Ok(vec![setup.clone()]),
        None => {
            let ids: Vec<_> = all.map(|it| it.id.as_str()).collect();
            return Err(Failure::bad_input(format!(
                "explore needs --level, or a movie to branch from. {} has {}, or give --level all",
                profile.title,
                ids.join(" ")
            )));
        }
        Some(word) if word.eq_ignore_ascii_case("all") => {
            let character = setup.character.as_ref().map(|it| it.to_ascii_lowercase());
            let played = all.filter(|it| character.iter().all(|who| it.characters.contains(who)));
            let ids: Vec<_> = played.map(|it| it.id.as_str()).collect();
            // With none, the first level's refusal says who can play.
            let first = profile.levels.iter().take(ids.is_empty().into());
            first.map(|it| it.id.as_str()).chain(ids).collect()
        }
        Some(list) => list.split(',').map(str::trim).collect(),
    };
    let in_level = |id: &str| {
        let mut setup = setup.clone();
        setup.level = Some(profile.level(id).map_or(id, |it| &it.id).into());
        lockstep_replay::Playback::new(game, &setup)?;
        Ok(setup)
    };
    ids.into_iter().map(in_level).collect()
}

impl Exploration<'_> {
    fn found(&self) -> usize {
        let finds = self.finds.iter();
        finds.filter(|(it, _)| it.outcome.is_found()).count()
    }

    fn search(&mut self, setup: &Setup, is_one_of_several: bool) -> Result<()> {
        let (args, game) = (self.args, &self.opened.game);
        let (start, guide) = Start::new(game, setup, self.quarry.clone())?;
        let mut changed = game.differences(&self.global.rom_folder());
        changed.retain(|_| args.hunt.against.is_none());
        let threads = args.threads.or(thread::available_parallelism().ok());
        let settings = Settings {
            seed: args.seed,
            threads: threads.map_or(1, usize::from),
            anywhere: args.anywhere,
            guide,
            changed: changed.into_iter().map(|it| it.range).collect(),
        };
        let name = setup.level.as_deref().unwrap_or("the movie");
        let mut search = Search::new(&start, settings)?;
        self.spend_budget(&mut search, name)?;

        let (reach, ticks) = (search.reach(), search.ticks());
        self.reach.add(&reach);
        self.closest = (self.closest.into_iter().chain(search.closest())).reduce(f64::min);
        let level = json!({"level": setup.level, "ticks": ticks, "episodes": search.episodes()});
        self.levels.push((level, ticks));
        if is_one_of_several && !self.global.json {
            let share = self.table(&reach).share().filter(|_| ticks > 0);
            let share = share.map(|it| format!(", {it} of the code of the objects met"));
            let ticks = count(ticks, "tick");
            output::text(format!("{name}: {ticks}{}", share.unwrap_or_default()))?;
        }
        for discovery in search.discoveries() {
            if args.keep_going || self.found() == 0 {
                self.take(discovery)?;
            }
        }
        Ok(())
    }

    fn spend_budget(&self, search: &mut Search, name: &str) -> Result<()> {
        let args = self.args;
        let time = (args.seconds).or(args.ticks.is_none().then_some(DEFAULT_TIME));
        let (began, progress) = (Instant::now(), Progress::with_total(Some(1000)));
        loop {
            let of_ticks = args.ticks.map(|it| search.ticks() as f64 / it as f64);
            let of_time = time.map(|it| began.elapsed().div_duration_f64(it));
            let done = of_ticks.into_iter().chain(of_time).fold(0.0, f64::max);
            let has_found = search.discoveries().iter().any(|it| it.outcome.is_found());
            let goes_on = args.keep_going && args.hunt.until.is_none();
            if done >= 1.0 || has_found && !goes_on || search.is_stuck() {
                return Ok(());
            }
            let message = format!("{name}: {}", count(search.ticks(), "tick"));
            progress.show_message((done * 1000.0) as u64, message);
            search.round()?;
        }
    }

    /// Shrinks, saves and shows what was met, unless another level has had the same.
    fn take(&mut self, discovery: &Discovery) -> Result<()> {
        let Discovery { outcome, start, .. } = discovery;
        if let Some((_, count)) = self.finds.iter_mut().find(|it| it.0.outcome == *outcome) {
            *count += discovery.count;
            return Ok(());
        }
        let (mut start, mut inputs) = (start.clone(), discovery.inputs.clone());
        if let Some(shrinker) = Shrinker::new(&start, &inputs)?.filter(|_| outcome.is_found()) {
            let (times, least, most) = SHRINK_TICKS;
            let ticks = (times * inputs.len() as u64).clamp(least, most);
            let shrunk = shrink_with_progress(shrinker, ticks)?;
            (start, inputs) = (shrunk.start, shrunk.inputs);
        }
        let mut find = Find::confirm(start, inputs, outcome)?;
        if let Some(path) = self.args.output.as_ref().filter(|_| outcome.is_found()) {
            let path = numbered(path, self.found() + 1);
            self.opened.check_output(&path)?;
            find.save(&path)?;
        }
        if !self.global.json {
            output::text(find.text(&self.args.hunt, self.global) + "\n")?;
        }
        self.finds.push((find, discovery.count));
        Ok(())
    }

    fn table<'r>(&self, reach: &'r Reach) -> Table<'r> {
        Table {
            reach,
            lists_unreached: self.args.unreached,
        }
    }

    fn report(&self) -> Result<Exit> {
        let (args, game) = (self.args, GameSummary::of(&self.opened.game));
        let ticks: u64 = self.levels.iter().map(|it| it.1).sum();
        let stops = self.finds.len() - self.found();
        let (verdict, words, exit) = match (self.found(), args.hunt.until.is_some()) {
            (1.., true) => ("reached", "reached", Exit::Success),
            (1.., false) => ("divergence", "no match", Exit::Divergence),
            _ if ticks == 0 => (
                "inconclusive",
                "inconclusive: nothing was compared",
                Exit::Inconclusive,
            ),
            (0, true) => ("not-reached", "not reached", Exit::Inconclusive),
            _ if stops > 0 => ("inconclusive", "inconclusive", Exit::Inconclusive),
            (0, false) => ("match", "nothing found", Exit::Success),
        };
        let closest = self.closest.filter(|_| self.found() == 0);
        if self.global.json {
            let finds = |are_found| -> Result<Vec<Map<_, _>>> {
                let finds = self.finds.iter();
                let finds = finds.filter(|it| it.0.outcome.is_found() == are_found);
                let keys = |(find, count): &(Find, u64)| {
                    let mut keys = find.json(&args.hunt, self.global)?;
                    keys.insert("count".into(), json!(count));
                    Ok(keys)
                };
                finds.map(keys).collect()
            };
            output::json(&json!({
                "schema": SCHEMA,
                "verdict": verdict,
                "game": game,
                "hack": self.opened.beside.as_ref().and_then(GameSummary::of),
                "seed": args.seed,
                "ticks": ticks,
                "levels": self.levels.iter().map(|it| &it.0).collect::<Vec<_>>(),
                "code": self.table(&self.reach).json(),
                "closest": closest,
                "findings": finds(true)?,
                "stops": finds(false)?,
            }))?;
            return Ok(exit);
        }
        let game = game.map(|it| format!("{it}, ")).unwrap_or_default();
        let gap = if self.levels.len() > 1 { "\n" } else { "" };
        let mut text = format!("{gap}{}", self.table(&self.reach));
        text += &format!("{words}: {game}{} searched\n", count(ticks, "tick"));
        if let Some(closest) = closest {
            text += &format!("  closest    {closest:.3} short of it\n");
        }
        if stops > 0 {
            let stops = self.finds.iter().filter(|it| !it.0.outcome.is_found());
            let episodes = count(stops.map(|it| it.1).sum(), "episode");
            text += &format!("  stopped    {episodes} ended as inconclusive: see above\n");
        }
        if let [(_, 1..)] = self.levels[..] {
            text += &format!("  to repeat  --seed {} --ticks {ticks}\n", args.seed);
        }
        output::text(text)?;
        Ok(exit)
    }
}

/// `bug.polls.csv`, then `bug-2.polls.csv`.
fn numbered(path: &Path, number: usize) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (stem, extensions) = name.split_at(name.find('.').unwrap_or(name.len()));
    match number {
        1 => path.into(),
        _ => path.with_file_name(format!("{stem}-{number}{extensions}")),
    }
}
