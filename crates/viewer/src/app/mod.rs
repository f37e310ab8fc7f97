//! The window's behaviour: keys, clicks and time go in, and a picture and sound come out.

mod actions;
mod draw;
mod files;
mod keys;
mod study;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use lockstep_media::RomFolder;
use lockstep_media::movie::Pad;
use lockstep_replay::{Game, Result, Setup};

pub use draw::{HEIGHT, WIDTH};
pub use keys::Keys;

use crate::canvas::Rect;
use crate::overlay::Layer;
use crate::timeline::Timeline;
use crate::words;
use keys::Action;

/// Master clock cycles in a line of the picture.
const LINE_CYCLES: f64 = 3420.0;
/// Time lost beyond this, as when the computer sleeps, is not made up.
const MOST_OWED: f64 = 0.25;
const FAST_FORWARD: f64 = 6.0;
const REWIND: f64 = 2.0;
/// Frames that an update spends on making the next steps back quick.
const PREPARED_FRAMES: u32 = 24;
/// The exit of `--goto` for a game that ticks no more.
const MOST_FRAMES_WITHOUT_TICK: u64 = 3600;

pub struct Settings {
    pub keys: Keys,
    pub roms: RomFolder,
    /// Where pictures are saved.
    pub folder: PathBuf,
    pub record: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Menu {
    Help,
    Games,
    Levels,
}

pub struct App {
    settings: Settings,
    game: Game,
    setup: Setup,
    timeline: Timeline,
    snapshot: Option<Timeline>,
    is_paused: bool,
    /// Keys that are down, and buttons that were pressed since the last frame, however briefly.
    held: BTreeSet<String>,
    tapped: Pad,
    /// Seconds of the console's time that are due.
    owed: f64,
    layers: [bool; Layer::ALL.len()],
    menu: Option<Menu>,
    selected: Option<usize>,
    /// The first of its fields that is listed.
    scroll: usize,
    figures: Vec<(String, String)>,
    message: String,
    /// What can be clicked, as last drawn.
    buttons: Vec<(Rect, Action)>,
    clipboard: Option<String>,
    notes: Vec<String>,
    has_changed: bool,
}

impl App {
    pub fn new(game: Game, setup: Setup, settings: Settings) -> Result<Self> {
        let timeline = Timeline::new(&game, &setup)?;
        Ok(Self {
            notes: timeline.engine().playback().notes().to_vec(),
            timeline,
            settings,
            game,
            setup,
            snapshot: None,
            is_paused: false,
            held: BTreeSet::new(),
            tapped: Pad::NONE,
            owed: 0.0,
            layers: Layer::ALL.map(Layer::is_on_at_first),
            menu: None,
            selected: None,
            scroll: 0,
            figures: Vec::new(),
            message:
                "Click an object to inspect it. Drop a ROM, a disc or a movie here to open it."
                    .into(),
            buttons: Vec::new(),
            clipboard: None,
            has_changed: true,
        })
    }

    /// Runs unseen up to a tick, and pauses there, or where the movie ends first.
    pub fn go_to(&mut self, tick: u64) {
        let (has_movie, mut idle) = (self.timeline.is_in_movie(), 0);
        while self.timeline.engine().tick() < tick
            && self.timeline.is_in_movie() == has_movie
            && (has_movie || idle < MOST_FRAMES_WITHOUT_TICK)
        {
            let before = self.timeline.engine().tick();
            if !self.timeline.advance(Pad::NONE, false) {
                break;
            }
            idle = if self.timeline.engine().tick() == before {
                idle + 1
            } else {
                0
            };
        }
        self.timeline.advance(Pad::NONE, true);
        self.is_paused = true;
        let reached = self.timeline.shot().tick;
        if self.timeline.shot().finding.is_some() {
            self.show_finding();
        } else if reached < tick {
            self.tell(format!(
                "The run ends at tick {reached}, before tick {tick}."
            ));
        } else if let Some(group) = self.timeline.engine().findings().first() {
            self.tell(format!(
                "On the way here, {} differed at tick {}.",
                words::subject(&group.first),
                group.tick
            ));
        }
    }

    /// Frames a second.
    pub fn frame_rate(&self) -> f64 {
        let standard = self
            .timeline
            .engine()
            .playback()
            .machine()
            .region()
            .standard();
        f64::from(standard.master_clock()) / LINE_CYCLES / f64::from(standard.lines())
    }

    /// Lets time pass, and appends its sound. Tells whether the game is playing at its own pace.
    pub fn update(&mut self, elapsed: Duration, sound: &mut Vec<[i16; 2]>) -> bool {
        let is_rewinding = self.is_held(Action::Rewind);
        let speed = match () {
            () if self.menu.is_some() => 0.0,
            () if is_rewinding => REWIND,
            () if self.is_held(Action::Hurry) => FAST_FORWARD,
            () if self.is_paused => 0.0,
            () => 1.0,
        };
        self.owed = (self.owed + elapsed.as_secs_f64() * speed).min(MOST_OWED);
        let frames = (self.owed * self.frame_rate()) as u64;
        self.owed -= frames as f64 / self.frame_rate();
        self.has_changed |= frames > 0;
        self.timeline.set_sound(speed == 1.0);
        if speed == 0.0 || is_rewinding {
            if frames > 0 {
                self.timeline
                    .seek(self.timeline.shot().frame.saturating_sub(frames));
            }
            self.timeline.prepare(PREPARED_FRAMES);
            return false;
        }
        for _ in 0..frames {
            if !self.timeline.is_in_movie() {
                self.timeline.take_over();
            }
            if !self.go_forward(|timeline, pad| _ = timeline.advance(pad, true)) {
                break;
            }
        }
        self.timeline.take_sound(sound);
        speed == 1.0
    }

    /// Pauses at whatever a person should see, and tells whether there was nothing.
    fn go_forward(&mut self, step: impl FnOnce(&mut Timeline, Pad)) -> bool {
        let finding = |it: &Timeline| it.shot().finding.as_ref().map(|group| group.first.frame);
        let (old_finding, was_in_movie) = (finding(&self.timeline), self.timeline.is_in_movie());
        let was_untroubled = self.timeline.engine().trouble().is_none();
        let pad = self.take_pad();
        step(&mut self.timeline, pad);
        if finding(&self.timeline).is_some_and(|new| Some(new) != old_finding) {
            self.show_finding();
        } else if let Some(trouble) = self.timeline.engine().trouble().filter(|_| was_untroubled) {
            self.tell(trouble.to_owned());
        } else if was_in_movie && !self.timeline.is_in_movie() {
            self.message = "The movie has ended. Play on to take over.".into();
        } else {
            return true;
        }
        self.is_paused = true;
        self.held
            .retain(|key| self.settings.keys.action(key) != Some(Action::Hurry));
        false
    }

    fn show_finding(&mut self) {
        let Some(group) = self.timeline.shot().finding.clone() else {
            return;
        };
        let finding = &group.first;
        self.select(finding.subject().map(|it| it.slot));
        let [game, model] =
            [&finding.game, &finding.model].map(|it| words::value(it, finding.unit));
        let writer = finding.writer_pc.zip(group.instruction.as_ref());
        let writer = writer.map(|(pc, (text, _))| format!(" Written by ${pc:06X}: {text}"));
        self.tell(format!(
            "Divergence at tick {}: {} is {game} in the game and {model} in the model.{}",
            group.tick,
            words::subject(finding),
            writer.unwrap_or_default()
        ));
    }

    fn select(&mut self, slot: Option<usize>) {
        (self.selected, self.scroll) = (slot, 0);
        self.figures.clear();
    }

    fn is_held(&self, action: Action) -> bool {
        self.held
            .iter()
            .any(|key| self.settings.keys.action(key) == Some(action))
    }

    fn take_pad(&mut self) -> Pad {
        let buttons = self
            .held
            .iter()
            .filter_map(|key| match self.settings.keys.action(key)? {
                Action::Button(pad) => Some(pad.0),
                _ => None,
            });
        Pad(buttons.fold(std::mem::take(&mut self.tapped).0, |all, one| all | one))
    }

    /// Shows a message in the window, and keeps it for [`take_notes`](Self::take_notes).
    pub fn tell(&mut self, message: String) {
        self.notes.push(message.clone());
        (self.message, self.has_changed) = (message, true);
    }

    /// Like [`tell`](Self::tell), but what the window says already stays.
    pub fn tell_too(&mut self, message: String) {
        self.message += &format!("  {message}");
        self.notes.push(message);
    }

    /// What the terminal should be told too.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    pub fn take_clipboard(&mut self) -> Option<String> {
        self.clipboard.take()
    }

    /// Whether it would now be drawn otherwise than last time.
    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    /// How many frames have been run up to the present, and the tick on screen.
    pub fn position(&self) -> (u64, u64) {
        (self.timeline.engine().frame(), self.timeline.shot().tick)
    }

    pub fn title(&self) -> String {
        let name = || {
            self.game
                .path()
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        let title = self
            .game
            .profile()
            .map_or_else(name, |profile| profile.title.clone());
        let modified = if self.game.is_modified() {
            " (modified)"
        } else {
            ""
        };
        lockstep_media::text::printable(&title) + modified
    }
}
