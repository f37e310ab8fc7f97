//! Changes one constant at a time in a copy of a game's object code, and tells which changes a
//! search reports. `docs/search.md` gives the method.

mod constant;
mod ways;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;

use clap::Parser;
use lockstep_media::movie::Input;
use lockstep_media::{Movie, RomFolder};
use lockstep_replay::{Game, Options, Setup};
use lockstep_search::{CodeMap, Discovery, Quarry, Search, Settings, Start};

use constant::Constant;
use ways::{Way, Ways};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each change gets up to so many searches, each from another way to its instruction.
const SEARCHES: usize = 4;
/// A threshold's searches are so many times as long.
const THRESHOLD_PATIENCE: u64 = 8;

#[derive(Parser)]
struct Args {
    /// A cartridge, or a game's id
    game: PathBuf,
    /// Movies that also show where instructions run: FILE from power-on, or LEVEL=FILE
    movies: Vec<String>,
    /// How many constants to change
    #[arg(long, default_value_t = 200)]
    count: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How long each level of the unaltered game is searched, to learn where instructions run
    #[arg(long, default_value_t = 15_000)]
    survey_ticks: u64,
    /// The length of one search of an altered game
    #[arg(long, default_value_t = 2_000)]
    ticks: u64,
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
        let changes = self.choose(&code);
        let ways = self.survey(&levels, &changes)?;

        let mut counts = BTreeMap::<_, u32>::new();
        for (constant, step) in changes {
            let at = constant.instruction;
            let (verdict, detail) = self.judge(constant, step, &ways.of(at), &code)?;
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

    fn survey(&self, levels: &[Start], changes: &[(Constant, i32)]) -> Result<Ways> {
        let mut ways = Ways::to(changes.iter().map(|it| it.0.instruction));
        for movie in &self.args.movies {
            let (level, file) = movie.split_once('=').unzip();
            let mut setup = Setup::default();
            setup.level = level.map(Into::into);
            setup.movie = Some(Movie::open(file.unwrap_or(movie))?);
            let (whole, inputs) = start(&self.game, &setup)?;
            if level.is_some() {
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

    fn judge(
        &self,
        constant: Constant,
        step: i32,
        ways: &[&Way],
        code: &CodeMap,
    ) -> Result<(&'static str, String)> {
        let Some(first) = ways.first() else {
            return Ok(("never run", String::new()));
        };
        let mut rom = self.rom.clone();
        constant.add(step, &mut rom);
        let altered = Game::from_bytes("altered", rom)?;
        let patience = if constant.is_threshold {
            THRESHOLD_PATIENCE
        } else {
            1
        };
        let budget = self.args.ticks * patience;
        // A long movie is played only for want of anything else, and then once.
        let affordable = ways
            .iter()
            .filter(|it| it.inputs.len() as u64 <= 2 * budget);
        let mut chosen: Vec<_> = affordable.cycle().take(SEARCHES).collect();
        chosen.extend(chosen.is_empty().then_some(first));

        let (mut ticks, mut stop) = (0, None);
        for (number, way) in chosen.into_iter().enumerate() {
            let (start, _) = start(&altered, &way.setup)?;
            let settings = Settings {
                anywhere: false,
                guide: way.inputs.clone(),
                changed: vec![constant.bytes()],
                ..self.settings(number)
            };
            let mut search = Search::new(&start, settings)?;
            let found = |search: &Search| {
                search
                    .discoveries()
                    .iter()
                    .position(|it| it.outcome.is_found())
            };
            let limit = way.inputs.len() as u64 + budget;
            while found(&search).is_none() && search.ticks() < limit && !search.is_stuck() {
                search.round()?;
            }
            ticks += search.ticks();
            if let Some(place) = found(&search) {
                let (verdict, finding) = blame(&search.discoveries()[place], constant, code)?;
                return Ok((verdict, format!("{finding} after {ticks} ticks")));
            }
            stop = stop.or(search
                .discoveries()
                .first()
                .map(|it| format!("{:?}", it.outcome)));
        }
        Ok(match stop {
            Some(stop) => ("inconclusive", stop),
            None => ("not found", format!("in {ticks} ticks")),
        })
    }
}

/// A finding is right if it is about an object that can run the instruction, or came in the turn of one.
fn blame(
    discovery: &Discovery,
    constant: Constant,
    code: &CodeMap,
) -> Result<(&'static str, String)> {
    let mut run = discovery.start.run()?;
    run.play(&discovery.inputs)?;
    let findings = run.report().map(|it| it.findings).unwrap_or_default();
    let finding = &findings
        .first()
        .ok_or("a finding did not come again")?
        .first;
    let names = [finding.subject(), finding.actor.as_ref()].map(|it| it?.name.as_deref());
    let mut owners = code.instructions[&constant.instruction].owners.iter();
    let is_right = owners.any(|&it| names.contains(&Some(&code.objects[it].0)));
    let [subject, actor] = names.map(|it| it.unwrap_or("nobody"));
    let verdict = if is_right { "found" } else { "other object" };
    Ok((
        verdict,
        format!("{} of {subject}, in the turn of {actor},", finding.field),
    ))
}
