//! The options that commands share, and opening what they name.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use lockstep_machine::Region;
use lockstep_media::{AtomicFile, Movie, RomFolder};
use lockstep_replay::{Game, Playback, Setup};

use crate::exit::{Failure, Result};
use crate::hack::HackArgs;
use crate::{output, screenshot};

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Global {
    /// The ROM folder [default: $LOCKSTEP_ROMS, then lockstep/roms in the platform's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    roms: Option<PathBuf>,
    /// Print one JSON document on standard output
    #[arg(long, global = true)]
    pub json: bool,
}

impl Global {
    pub fn file_options(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        self.roms.iter().map(|it| ("--roms", it.as_path()))
    }

    pub fn rom_folder(&self) -> RomFolder {
        RomFolder::locate(self.roms.as_deref())
    }
}

/// `MOVIE` and what goes with it. Flatten this after a command's own `GAME`.
#[derive(Args, Clone)]
pub struct Play {
    /// A .bk2, .tasproj, .gmv or poll movie [default: the game's attract mode]
    movie: Option<PathBuf>,
    /// Typed input in place of a movie, such as "right*60 right+jump*10"
    #[arg(long, value_name = "TEXT", conflicts_with = "movie")]
    input: Option<String>,
    /// Stop after N frames [default: the movie's end, or one round of attract demos]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Start in a level that `lockstep info GAME` lists, such as ghz2
    #[arg(long, value_name = "LEVEL")]
    level: Option<String>,
    /// With --level: sonic (the default), tails, knuckles or sonic+tails
    #[arg(long, value_name = "NAME", requires = "level")]
    character: Option<String>,
    /// With --level: set a value before the first tick, such as player.x=1200
    #[arg(long, value_name = "NAME=NUMBER", requires = "level")]
    set: Vec<String>,
    /// The console [default: the movie's, then the game's]
    #[arg(long, value_enum, ignore_case = true)]
    region: Option<RegionName>,
    /// A Sega CD BIOS to boot a disc with [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    bios: Option<PathBuf>,
    /// Play a movie that was recorded on another ROM
    #[arg(long)]
    any_rom: bool,
    /// Save the last frame as a PNG file
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Save the sound as a WAV file
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    #[command(flatten)]
    pub hack: HackArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum RegionName {
    #[value(alias = "us", alias = "ntsc")]
    Usa,
    #[value(alias = "jp")]
    Japan,
    #[value(alias = "eu", alias = "pal")]
    Europe,
    Asia,
}

impl From<RegionName> for Region {
    fn from(name: RegionName) -> Self {
        match name {
            RegionName::Usa => Self::Usa,
            RegionName::Japan => Self::Japan,
            RegionName::Europe => Self::Europe,
            RegionName::Asia => Self::Asia,
        }
    }
}

/// A game and a movie, opened.
pub struct Opened {
    pub game: Game,
    /// Another game that is run with it.
    pub beside: Option<Game>,
    pub setup: Setup,
    screenshot: Option<AtomicFile>,
    wav: Option<PathBuf>,
}

impl Play {
    /// The same options with another movie, for a command whose files come in several orders.
    pub fn with_movie(&self, movie: Option<&Path>) -> Result<Self> {
        if let Some(movie) = movie.filter(|_| self.input.is_some()) {
            return Err(Failure::bad_input(format!(
                "--input takes a movie's place, so it cannot go with {}",
                movie.display()
            )));
        }
        Ok(Self {
            movie: movie.map(Into::into),
            ..self.clone()
        })
    }

    /// Whether a movie's file is given.
    pub fn has_movie(&self) -> bool {
        self.movie.is_some()
    }

    /// Refuses the options that keep the picture or the sound of one run.
    pub fn require_no_capture(&self, what: &str) -> Result<()> {
        let given = [
            ("--screenshot", self.screenshot.is_some()),
            ("--wav", self.wav.is_some()),
        ];
        refuse_given(&given, what)
    }

    pub fn typed_input(&self) -> Option<&str> {
        self.input.as_deref()
    }

    /// Refuses the options that only our own machine can follow.
    pub fn require_plain(&self, what: &str) -> Result<()> {
        let given = [
            ("--level", self.level.is_some()),
            ("--screenshot", self.screenshot.is_some()),
            ("--wav", self.wav.is_some()),
            ("--bios", self.bios.is_some()),
        ];
        refuse_given(&given, what)
    }

    /// Refuses the options that need a run to have an end.
    pub fn require_open_ended(&self, what: &str) -> Result<()> {
        refuse_given(&[("--frames", self.frames.is_some())], what)?;
        self.require_no_capture(what)
    }

    /// Like [`open`](Self::open), for a command that has `--demo-bug`.
    pub fn open_or_demo_bug(&self, game: &Path, demo_bug: bool, global: &Global) -> Result<Opened> {
        if !demo_bug {
            self.open(game, global)
        } else if let Some(option) = self.hack.given() {
            Err(Failure::bad_input(format!(
                "--demo-bug cannot go with {option}"
            )))
        } else if game.as_os_str().eq_ignore_ascii_case("demo") {
            self.open_with(|_| Ok(Game::demo_with_bug()))
        } else {
            let game = game.display();
            Err(Failure::bad_input(format!(
                "--demo-bug alters only the demo cartridge, not {game}"
            )))
        }
    }

    /// Opens the movie, and the `game` by file or id.
    pub fn open(&self, game: &Path, global: &Global) -> Result<Opened> {
        self.open_with(|movie| self.hack.open(game, global, movie))
    }

    /// Opens the movie for a run that has no console, and refuses the options that need one.
    pub fn without_game(&self, what: &str) -> Result<Setup> {
        self.require_plain(what)?;
        let hack = self.hack.given().map(|option| (option, true));
        refuse_given(
            &[
                ("--region", self.region.is_some()),
                hack.unwrap_or_default(),
            ],
            what,
        )?;
        self.setup()
    }

    fn setup(&self) -> Result<Setup> {
        let from_file = self.movie.as_ref().map(Movie::open);
        let mut setup = Setup::default();
        setup.movie = from_file
            .or_else(|| self.input.as_deref().map(Movie::typed))
            .transpose()?;
        setup.frames = self.frames;
        setup.level = self.level.clone();
        setup.character = self.character.clone();
        setup.set = self.set.clone();
        setup.any_rom = self.any_rom;
        setup.region = self.region.map(Into::into);
        Ok(setup)
    }

    /// Opens the movie, for a game that the command makes itself.
    pub fn open_with(&self, game: impl FnOnce(Option<&Movie>) -> Result<Game>) -> Result<Opened> {
        let setup = self.setup()?;
        let mut opened = Opened {
            game: game(setup.movie.as_ref())?,
            beside: None,
            setup,
            screenshot: None,
            wav: self.wav.clone(),
        };
        if let Some(bios) = &self.bios {
            opened.game = opened.game.with_bios(bios)?;
        }
        if let Some(path) = &self.screenshot {
            opened.screenshot = Some(opened.create_output(path)?);
        }
        Ok(opened)
    }
}

fn refuse_given(options: &[(&str, bool)], what: &str) -> Result<()> {
    match options.iter().find(|(_, is_given)| *is_given) {
        Some((option, _)) => Err(Failure::bad_input(format!(
            "{option} does not apply to {what}"
        ))),
        None => Ok(()),
    }
}

impl Opened {
    /// Starts the run, and prints its notes.
    pub fn playback(&self) -> Result<Playback> {
        let mut playback = Playback::new(&self.game, &self.setup)?;
        playback
            .machine_mut()
            .set_picture(self.screenshot.is_some());
        if let Some(path) = &self.wav {
            self.check_output(path)?;
            playback.record_sound(path)?;
        }
        playback.notes().iter().for_each(output::note);
        Ok(playback)
    }

    /// Call this however the run ended: it saves the sound and the screenshot, and voices any doubt about sync.
    pub fn finish(&mut self, playback: &mut Playback) -> Result<()> {
        playback.finish_sound()?;
        playback.sync_doubt().into_iter().for_each(output::note);
        self.screenshot
            .take()
            .map_or(Ok(()), |file| screenshot::save(playback.machine(), file))
    }

    /// Begins an output file now, so that a bad path fails before the run and not after it.
    pub fn create_output(&self, path: &Path) -> Result<AtomicFile> {
        self.check_output(path)?;
        Ok(AtomicFile::create(path)?)
    }

    /// Refuses to write over the ROM or the movie.
    pub fn check_output(&self, path: &Path) -> Result<()> {
        let of_games = self.beside.iter().chain([&self.game]).flat_map(|game| {
            let patches = game.patches().iter().map(PathBuf::as_path);
            let own = patches.chain([game.path()]).chain(game.bios());
            own.chain(game.unpatched())
                .chain(game.labels().map(|it| it.path()))
        });
        let inputs = self.setup.movie.iter().map(Movie::path).chain(of_games);
        refuse_to_overwrite(path, inputs)
    }
}

pub fn refuse_to_overwrite<'a>(
    path: &Path,
    mut inputs: impl Iterator<Item = &'a Path>,
) -> Result<()> {
    let Ok(real) = path.canonicalize() else {
        return Ok(());
    };
    if inputs.any(|input| input.canonicalize().is_ok_and(|input| input == real)) {
        let path = path.display();
        return Err(Failure::bad_input(format!(
            "{path}: this is an input of the run, and is never written over"
        )));
    }
    Ok(())
}
