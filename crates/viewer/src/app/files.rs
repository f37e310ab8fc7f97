//! Opening games and movies, and saving pictures and the recording.

use std::path::Path;

use lockstep_media::movie::{MovieWriter, PollColumns};
use lockstep_media::{FileKind, Movie, write_atomically};
use lockstep_replay::{Game, Result, Setup, catalogue};

use super::App;
use crate::timeline::Timeline;

impl App {
    /// Opens a ROM or a disc, or a movie. That is played on the game it names, if this is another
    /// one and the ROM folder has it.
    pub fn drop_file(&mut self, path: &Path) {
        let mut setup = Setup::default();
        let mut game = || {
            if FileKind::of(path)? != FileKind::Movie {
                return Game::open(path, &self.settings.roms, None);
            }
            let movie = setup.movie.insert(Movie::open(path)?);
            let own = self
                .game
                .rom()
                .and_then(|rom| rom.dump())
                .map(ToString::to_string);
            match movie
                .dump(catalogue())
                .filter(|dump| Some(dump.to_string()) != own)
            {
                Some(dump) => Game::open(dump.game().as_ref(), &self.settings.roms, Some(movie)),
                None => Ok(self.game.clone()),
            }
        };
        let game = game();
        self.open(game, setup);
    }

    /// A failure leaves the present run as it is.
    pub(super) fn open(&mut self, game: Result<Game>, setup: Setup) {
        self.menu = None;
        let opened = game.and_then(|game| {
            let timeline = Timeline::new(&game, &setup)?;
            let recorded = self.save_recording()?;
            Ok((game, timeline, recorded))
        });
        let (game, timeline, recorded) = match opened {
            Ok(opened) => opened,
            Err(error) => return self.tell(error.to_string()),
        };
        (self.game, self.setup, self.timeline) = (game, setup, timeline);
        (self.snapshot, self.is_paused, self.settings.record) = (None, false, None);
        self.select(None);
        let notes = self.timeline.engine().playback().notes().join(". ");
        let recorded = recorded
            .map(|it| format!("Recording has stopped. {it} "))
            .unwrap_or_default();
        self.tell(format!("{recorded}Opened {}. {notes}", self.title()));
    }

    /// Writes all that has been played, if that was asked for, and says how to play it again.
    pub fn save_recording(&self) -> Result<Option<String>> {
        let Some(path) = &self.settings.record else {
            return Ok(None);
        };
        let polls = self.timeline.polls();
        let columns = PollColumns {
            frame: true,
            vblank_counter: self.game.profile().is_some(),
            answers: false,
            switch: polls.iter().any(|poll| poll.switch.is_some()),
        };
        let mut writer = MovieWriter::create(path, columns, self.setup.recorded(&self.game))?;
        polls.iter().try_for_each(|poll| writer.write(poll))?;
        writer.finish()?;
        let setup = &self.setup;
        let options = (setup.level.iter().map(|it| format!(" --level {it}")))
            .chain(
                setup
                    .character
                    .iter()
                    .map(|it| format!(" --character {it}")),
            )
            .chain(setup.set.iter().map(|it| format!(" --set {it}")))
            .chain(
                setup
                    .config()
                    .region
                    .map(|it| format!(" --region {it:?}").to_lowercase()),
            );
        let options: String = options.collect();
        let advice = if options.is_empty() {
            options
        } else {
            format!(" Play it with{options}.")
        };
        Ok(Some(format!(
            "Recorded {} polls in {}.{advice}",
            polls.len(),
            path.display()
        )))
    }

    /// Under a name that no file has yet.
    pub fn save(&mut self, name: &str, extension: &str, bytes: &[u8]) {
        let name = name.replace(|it: char| !it.is_ascii_alphanumeric(), "-");
        let mut paths = (1..).map(|number| {
            self.settings
                .folder
                .join(format!("{name}-{number}.{extension}"))
        });
        let Some(path) = paths.find(|path| !path.exists()) else {
            return;
        };
        self.tell(match write_atomically(&path, bytes) {
            Ok(()) => format!("Saved {}", path.display()),
            Err(error) => error.to_string(),
        });
    }
}
