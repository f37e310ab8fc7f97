//! Changes one constant at a time in a copy of a game's object code, and tells which changes a
//! search reports. `docs/search.md` gives the method.

mod constant;
mod judge;
mod ways;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;

use clap::Parser;
use lockstep_media::movie::Input;
use lockstep_media::{Movie, RomFolder};
use lockstep_replay::{Game, Options, Setup};
use lockstep_search::{CodeMap, Quarry, Search, Settings, Start};

use constant::Constant;
use judge::Judge;
use ways::Ways;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Args {
    /// A cartridge, or a game's id
    game: PathBuf,
    /// Movies to play and to search from: FILE from power-on, LEVEL=FILE, or LEVEL,NAME=NUMBER=FILE
    movies: Vec<String>,
    /// How many constants to change
    #[arg(long, default_value_t = 200)]
    count: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Judge only the changes at these addresses, in hexadecimal with commas
    #[arg(long, value_delimiter = ',', value_parser = |it: &str| u32::from_str_radix(it, 16))]
    only: Vec<u32>,
    /// How long each level of the unaltered game is searched, to learn where instructions run
    #[arg(long, default_value_t = 15_000)]
    survey_ticks: u64,
    /// The length of each first search of an altered game
    #[arg(long, default_value_t = 2_000)]
    ticks: u64,
    /// How long the search goes on for a change that those and the movies miss
    #[arg(long, default_value_t = 200_000)]
    last_ticks: u64,
    /// How many threads to use. It changes only the speed
    #[arg(short = 'j', long, default_value_t = 1)]
    threads: usize,
}

struct Trial {
    args: Args,
    game: Game,
    rom: Vec<u8>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let game = Game::open(&args.game, &RomFolder::locate(None), None)?;
    let rom = game.rom().ok_or("give a cartridge")?.bytes().to_vec();
    Trial { args, game, rom }.run()
}

fn start(game: &Game, setup: &Setup) -> Result<(Start, Vec<Input>)> {
    Ok(Start::new(
        game,
        setup,
        Quarry::Divergence(Options::default()),
    )?)
}

fn in_level(game: &Game, level: &str) -> Result<Start> {
    let mut setup = Setup::default();
    setup.level = Some(level.into());
    Ok(start(game, &setup)?.0)
}

impl Trial {
    fn run(&self) -> Result<()> {
        let mut levels = Vec::new();
        for level in &self.game.profile_for("this")?.levels {
            levels.push(in_level(&self.game, &level.id)?);
        }
        let code = Search::new(&levels[0], Settings::default())?.code().clone();
        let mut changes = self.choose(&code);
        let ways = self.survey(&levels, &changes, &code)?;
        let only = &self.args.only;
        changes.retain(|it| only.is_empty() || only.contains(&it.0.instruction));

        let mut counts = BTreeMap::<_, u32>::new();
        for (constant, step) in changes {
            let at = constant.instruction;
            let (verdict, detail) = Judge::new(self, constant, step, &code)?.verdict(&ways)?;
            let owner = match code.instructions[&at].owners[..] {
                [only] => &code.objects[only].0,
                _ => "(shared)",
            };
            println!(
                "{at:06X}\t{owner}\t{}\t{step:+}\t{verdict}\t{detail}",
                code.disassemble(at)
            );
            *counts.entry(verdict).or_default() += 1;
        }
        eprintln!("{counts:?}");
        Ok(())
    }

    /// Each constant is as likely as any other, and gets one more or one less.
    fn choose(&self, code: &CodeMap) -> Vec<(Constant, i32)> {
        let mut random = fastrand::Rng::with_seed(self.args.seed);
        let instructions = code.instructions.keys();
        let mut all: Vec<_> = instructions
            .filter_map(|&at| Constant::of(at, &self.rom))
            .collect();
        eprintln!(
            "{} constants in {} instructions",
            all.len(),
            code.instructions.len()
        );
        random.shuffle(&mut all);
        let change = |constant| (constant, if random.bool() { 1 } else { -1 });
        all.into_iter().take(self.args.count).map(change).collect()
    }

    fn settings(&self, search: usize) -> Settings {
        Settings {
            seed: self.args.seed + search as u64,
            threads: self.args.threads,
            anywhere: true,
            ..Settings::default()
        }
    }

    fn survey(
        &self,
        levels: &[Start],
        changes: &[(Constant, i32)],
        code: &CodeMap,
    ) -> Result<Ways> {
        let entries = code.objects.iter().map(|it| it.1);
        let mut ways = Ways::to(changes.iter().map(|it| it.0.instruction).chain(entries));
        for movie in &self.args.movies {
            let (options, file) = movie.rsplit_once('=').unzip();
            let mut options = options.iter().flat_map(|it| it.split(',')).map(Into::into);
            let mut setup = Setup::default();
            (setup.level, setup.set) = (options.next(), options.collect());
            setup.movie = Some(Movie::open(file.unwrap_or(movie))?);
            let (whole, inputs) = start(&self.game, &setup)?;
            ways.note_movie(&whole, &inputs)?;
            if setup.level.is_some() {
                ways.play(&whole, &inputs)?;
                continue;
            }
            let entries = ways::levels_of(&whole)?;
            let ends = entries.iter().skip(1).map(|it| it.1).chain([inputs.len()]);
            for ((level, first), end) in entries.iter().zip(ends) {
                eprintln!("{movie}: {level} is polls {first} to {end}");
                ways.play(&in_level(&self.game, level)?, &inputs[*first..end])?;
            }
        }
        for level in levels {
            let settings = Settings {
                changed: changes.iter().map(|it| it.0.bytes()).collect(),
                ..self.settings(0)
            };
            ways.search(level, settings, self.args.survey_ticks)?;
        }
        Ok(ways)
    }
}
