//! The options that put the model on a user's own terrain, in place of a game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::ValueEnum;
use lockstep_engines::{Hero, RuleSet, Simulation, Terrain, course};
use lockstep_media::movie::{MAX_INPUTS, Pad};
use lockstep_profile::parse_number;
use lockstep_replay::Setup;

use crate::exit::{Failure, Result};
use crate::output;

/// The length of a run that has nothing else to end it.
const DEFAULT_TICKS: u64 = 600;

#[derive(clap::Args)]
pub struct TerrainArgs {
    /// A PNG mask, a Tiled map or a table of blocks; or `course`, the built-in test course
    #[arg(long, value_name = "FILE")]
    pub terrain: Option<PathBuf>,
    /// With --terrain: whose physics the model follows
    #[arg(long, value_enum, ignore_case = true, requires = "terrain")]
    rules: Option<RulesName>,
    /// With --terrain: start on the floor below this point [default: the terrain's mark, or near its left edge]
    #[arg(long, value_name = "X,Y", requires = "terrain", value_parser = pair::<u16>)]
    start: Option<[u16; 2]>,
}

#[derive(Clone, Copy, ValueEnum)]
enum RulesName {
    S1,
    S2,
    #[value(alias = "sk", alias = "s3")]
    S3k,
    Cd,
}

pub fn pair<T: std::str::FromStr>(text: &str) -> Result<[T; 2], String> {
    let (x, y) = text.split_once(',').unwrap_or_default();
    let pair = x.trim().parse().ok().zip(y.trim().parse().ok());
    pair.map(Into::into)
        .ok_or_else(|| "give two numbers of pixels, as in 96,320".into())
}

/// A terrain with its player and his input, for any game's rules.
pub struct Stage {
    pub terrain: Terrain,
    pub hero: Hero,
    file: PathBuf,
    start: Option<[u16; 2]>,
    pads: Arc<[Pad]>,
    set: Vec<String>,
}

impl TerrainArgs {
    pub fn rules(&self) -> Option<RuleSet> {
        self.rules.map(|it| RuleSet::ALL[it as usize])
    }

    pub fn required_rules(&self) -> Result<RuleSet> {
        let missing = || Failure::bad_input("--terrain needs --rules: s1, s2, s3k or cd");
        self.rules().ok_or_else(missing)
    }

    /// The input is the movie's; failing that `logged`, or the course's own.
    pub fn open(&self, setup: &Setup, logged: Option<&[Pad]>) -> Result<Stage> {
        let missing =
            || Failure::bad_input("give --terrain FILE, or --terrain course for the test course");
        let file = self.terrain.clone().ok_or_else(missing)?;
        let is_course = file == Path::new(course::NAME) && !file.is_file();
        let terrain = if is_course {
            course::terrain()
        } else {
            Terrain::open(&file)?
        };
        for note in &terrain.notes {
            output::note(format!("{}: {note}", file.display()));
        }
        let mut pads = match (&setup.movie, logged) {
            (Some(movie), _) => course::pads_of(movie)?.to_vec(),
            (None, Some(logged)) => logged.to_vec(),
            (None, None) if terrain.ground == course::terrain().ground => {
                course::pads_of(&course::movie())?.to_vec()
            }
            (None, None) => {
                output::note("with no movie and no --input, no button is held");
                vec![Pad::NONE; DEFAULT_TICKS as usize]
            }
        };
        match setup.frames {
            Some(frames @ ..=MAX_INPUTS) => pads.resize(frames as usize, Pad::NONE),
            Some(_) => {
                return Err(Failure::bad_input(format!(
                    "--frames: the limit is {MAX_INPUTS}"
                )));
            }
            None => {}
        }
        let hero = match setup
            .character
            .as_deref()
            .map(str::to_ascii_lowercase)
            .as_deref()
        {
            None | Some("sonic") => Hero::Sonic,
            Some("tails") => Hero::Tails,
            Some("knuckles") => Hero::Knuckles,
            Some(other) => {
                return Err(Failure::bad_input(format!(
                    "--character {other}: on a terrain, choose sonic, tails or knuckles"
                )));
            }
        };
        Ok(Stage {
            terrain,
            hero,
            file,
            start: self.start,
            pads: pads.into(),
            set: setup.set.clone(),
        })
    }
}

impl Stage {
    pub fn simulation(&self, rules: RuleSet) -> Result<Simulation> {
        if !rules.has(self.hero) {
            let (hero, title) = (self.hero, rules.title());
            return Err(Failure::bad_input(format!(
                "--character: {hero:?} is not in {title}"
            )));
        }
        let simulation = Simulation::new(
            rules,
            self.hero,
            &self.terrain,
            self.start,
            Arc::clone(&self.pads),
        );
        let mut simulation =
            simulation.map_err(|cause| lockstep_media::Error::new(&self.file, cause))?;
        for text in &self.set {
            let (name, number) = text.split_once('=').unwrap_or_default();
            let number = parse_number(number.trim()).filter(|it| (-0x8000..=0xFFFF).contains(it));
            let name = name.trim().to_ascii_lowercase();
            number.and_then(|it| simulation.set(&name, it as i16)).ok_or_else(|| {
                Failure::bad_input(format!(
                    "--set {text}: give one of the player's columns and a whole number in the game's own \
                     units, as in player.x=1200 or player.ground_speed=0x600"
                ))
            })?;
        }
        Ok(simulation)
    }
}
