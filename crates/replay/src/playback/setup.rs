//! What to play, as the command line words it, and the checks that it can be played.

use lockstep_machine::{Config, PadKind, Region};
use lockstep_media::Movie;
use lockstep_media::movie::{Fit, Port, Recorded};
use lockstep_profile::{Detour, Level, Profile, Store, Value, parse_address, parse_number};

use crate::{Error, Game, Result, catalogue};

#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Setup {
    /// With neither a movie nor a level, the game plays its attract demos.
    pub movie: Option<Movie>,
    /// Stop after this many frames. Past a movie's end, no button is held.
    pub frames: Option<u64>,
    pub level: Option<String>,
    pub character: Option<String>,
    /// Assignments such as `player.x=1200`.
    pub set: Vec<String>,
    /// By default the movie's, and failing that the cartridge's.
    pub region: Option<Region>,
    /// Play a movie that names another ROM.
    pub any_rom: bool,
}

/// How to get into a level.
#[derive(Debug, Clone)]
pub(super) struct LevelStart {
    /// Stored as the game is about to load its first attract demo.
    pub before_load: Vec<Store>,
    /// Those still to come. The last takes the demo's place.
    pub detours: Vec<Detour>,
    pub main_loop: u32,
    /// Stored at the top of the main loop, before the first tick.
    pub before_tick: Vec<Store>,
}

impl Setup {
    pub(super) fn level_start(&self, game: &Game) -> Result<Option<LevelStart>> {
        let Some(id) = &self.level else {
            return match (&self.character, &self.set[..]) {
                (None, []) => Ok(None),
                (Some(_), _) => Err(Error::BadInput("--character needs --level".into())),
                _ => Err(Error::BadInput("--set needs --level".into())),
            };
        };
        let profile = game.profile_for("--level")?;
        let level = profile.level(id).ok_or_else(|| {
            let ids: Vec<&str> = profile
                .levels
                .iter()
                .map(|level| level.id.as_str())
                .collect();
            Error::BadInput(format!(
                "--level {id}: {} has no such level. It has {}",
                profile.title,
                ids.join(" ")
            ))
        })?;
        Ok(Some(LevelStart {
            before_load: [&level.stores, self.character_stores(profile, level)?].concat(),
            detours: level.detours.clone(),
            main_loop: level.main_loop,
            before_tick: self
                .set
                .iter()
                .map(|text| assignment(game, text))
                .collect::<Result<_>>()?,
        }))
    }

    fn character_stores<'a>(&self, profile: &'a Profile, level: &Level) -> Result<&'a [Store]> {
        let id = self
            .character
            .as_ref()
            .unwrap_or(&level.characters[0])
            .to_ascii_lowercase();
        let allowed = profile
            .characters
            .iter()
            .find(|character| character.id == id && level.characters.contains(&id));
        allowed
            .map(|character| &character.stores[..])
            .ok_or_else(|| {
                let (name, title, ids) = (&level.name, &profile.title, level.characters.join(", "));
                Error::BadInput(format!(
                    "--character {id}: {name} of {title} can be played only as {ids}"
                ))
            })
    }

    /// Refuses a movie that cannot mean anything here, and notes what may go wrong with one that can.
    pub(super) fn check_movie(&self, game: &Game) -> Result<Vec<String>> {
        let Some(movie) = &self.movie else {
            return Ok(Vec::new());
        };
        let mut notes = Vec::new();
        // In a level of our choosing, a movie is only a list of inputs.
        let inputs_only = self.level.is_some();
        let fit = match game.rom() {
            Some(rom) => movie.fit(rom, catalogue()),
            None => fit_on_disc(movie, game),
        };
        match fit {
            Fit::Good => {}
            Fit::Wrong(error) if !inputs_only && !self.any_rom => {
                return Err(Error::BadInput(format!(
                    "{error} (--any-rom plays it anyway)"
                )));
            }
            Fit::Wrong(error) | Fit::Doubtful(error) => notes.push(error.to_string()),
        }
        if !inputs_only {
            movie.check_starts_at_power_on()?;
        }
        if let ignored @ [_, ..] = &movie.info().ignored_controls[..] {
            let (path, ignored) = (movie.path().display(), ignored.join(", "));
            notes.push(format!(
                "{path}: only two pads are plugged in, so these are ignored: {ignored}"
            ));
        }
        Ok(notes)
    }

    /// What a [`MovieWriter`](lockstep_media::movie::MovieWriter) must know of a run with this setup.
    pub fn recorded<'a>(&self, game: &'a Game) -> Recorded<'a> {
        let region = |it| match it {
            Region::Usa => (false, false),
            Region::Europe => (false, true),
            Region::Japan => (true, false),
            Region::Asia => (true, true),
        };
        Recorded {
            rom: game.rom(),
            ports: (self.movie.as_ref()).map_or([Port::ThreeButton; 2], |it| it.info().ports),
            region: self.config().region.map(region),
            in_level: self.level.is_some(),
        }
    }

    /// The console that plays this.
    pub fn config(&self) -> Config {
        let mut config = Config::default();
        config.region = self.region;
        let Some(info) = self.movie.as_ref().map(Movie::info) else {
            return config;
        };
        config.region = self.region.or(match (info.japanese, info.pal) {
            (Some(true), Some(true)) => Some(Region::Asia),
            (Some(true), _) => Some(Region::Japan),
            (_, Some(true)) => Some(Region::Europe),
            (Some(false), _) => Some(Region::Usa),
            (None, _) => None,
        });
        config.pads = info.ports.map(|port| match port {
            Port::Empty => PadKind::Unplugged,
            Port::ThreeButton => PadKind::ThreeButton,
            Port::SixButton => PadKind::SixButton,
        });
        config
    }
}

fn fit_on_disc(movie: &Movie, game: &Game) -> Fit {
    let about_movie = |cause: &str| lockstep_media::Error::new(movie.path(), cause);
    if let Some(dump) = movie.dump(catalogue()) {
        let disc = game.path().display();
        let cause = format!("this movie was recorded on {dump}, but {disc} is a disc");
        Fit::Wrong(about_movie(&cause))
    } else if movie.info().rom_hash.is_some() {
        Fit::Doubtful(about_movie(
            "each emulator and BIOS boots and seeks in its own time, so this is unlikely to stay in sync",
        ))
    } else {
        Fit::Good
    }
}

/// What `--at` and `--set` take: a name from the game's profile, or an address with a size.
pub fn named_value(game: &Game, text: &str) -> Result<Value, String> {
    let name = text.trim().to_ascii_lowercase();
    if let Some(value) = game.profile().and_then(|profile| profile.value(&name)) {
        return Ok(value);
    }
    parse_address(text.trim()).unwrap_or_else(|| {
        let Some(profile) = game.profile() else {
            return Err("this game has no profile, and so no names: give an address with a size, such as FFD008.w".into());
        };
        let nearest = profile.values().map(|(own, _)| (strsim::jaro_winkler(own, &name), own)).max_by(|a, b| a.0.total_cmp(&b.0));
        let guess = nearest.filter(|&(likeness, _)| likeness > 0.8).map(|(_, own)| format!(" (is it {own}?)"));
        Err(format!(
            "{} has no value of that name{}. `lockstep info {}` lists them; an address is written FFD008.w",
            profile.title,
            guess.unwrap_or_default(),
            profile.id
        ))
    })
}

pub(crate) fn assignment(game: &Game, text: &str) -> Result<Store> {
    let refuse = |cause: String| Error::BadInput(format!("--set {text}: {cause}"));
    let (name, number) = text
        .split_once('=')
        .ok_or_else(|| refuse("write it as player.x=1200".into()))?;
    let value = named_value(game, name).map_err(refuse)?;
    let range = value
        .range()
        .ok_or_else(|| refuse("this can be watched, but not set".into()))?;
    let number = parse_number(number.trim()).filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        refuse(format!("it takes a whole number from {least} to {most}, in the game's own units (decimal, or hexadecimal after 0x)"))
    })?;
    Ok(Store { value, number })
}
