//! A machine and its input. `docs/commands.md` says what each way of starting and ending means.

mod answers;
mod branching;
mod feed;
mod live;
mod setup;
mod sound;
mod tally;

use lockstep_machine::{Machine, Stop};
use lockstep_media::Movie;
use lockstep_media::movie::{Format, Input, Pace, Pad};
use lockstep_profile::{Store, Value};

pub use answers::{Answers, LostSync};
pub(crate) use setup::assignment;
pub use setup::{Setup, named_value};
pub use tally::Tally;

use crate::{Error, Game, Result};
use feed::Feed;
use setup::LevelStart;
use sound::Recording;
use tally::Observer;

/// Where the poll format puts the vertical-blank counter, for a game with no profile to say.
const VBLANK_COUNTER: u32 = 0xFF_FE0C;
/// A game that has not read the pads for this long has hung. The longest real wait is under half.
const MAX_FRAMES_WITHOUT_POLL: u64 = 600;
/// Long enough for the Sega CD to say first if its two CPUs wait on each other.
const MAX_FRAMES_WITHOUT_POLL_ON_DISC: u64 = 1200;
/// A game that reads them this often is spinning on its crash screen.
const MAX_POLLS_IN_A_FRAME: u64 = 16;
const MAX_FRAMES_TO_REACH_LEVEL: u64 = 6000;
const MAX_FRAMES_OF_ATTRACT: u64 = 60_000;
/// How long the tick that a poll movie's last input began is given to finish.
const FRAMES_AFTER_LAST_POLL: u64 = 60;
/// The length of a run that has nothing else to end it.
const DEFAULT_FRAMES: u64 = 600;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// Frame `frame() - 1` has ended. The next one's input, Reset included, is not yet applied.
    Frame,
    /// The game has begun to read the pads, and this poll's input is applied.
    Poll,
    /// The instruction here is about to run. The playback's own stops come too, so ignore any
    /// address that you did not ask for.
    Address(u32),
    /// The run is over. This comes again at each further call.
    End,
}

/// Bytes that the playback itself put in the game's RAM, which a model must be told of.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Poke {
    pub address: u32,
    pub bytes: Vec<u8>,
}

/// A clone goes on independently, and costs little more than its machine's.
#[derive(Clone)]
pub struct Playback {
    machine: Machine,
    observer: Option<Observer>,
    feed: Option<Feed>,
    answers: Option<Answers>,
    vblank_counter: Value,
    level: Option<String>,
    limit: Limit,
    phase: Phase,
    tally: Tally,
    pads: [Pad; 2],
    pokes: Vec<Poke>,
    notes: Vec<String>,
    lost_sync: Option<LostSync>,
    recording: Option<Recording>,
    poll_log: Option<live::PollLog>,
    /// Whether the input was timed by another emulator's frames.
    is_foreign_frame_movie: bool,
    shows_loading: bool,
    has_frame_begun: bool,
    polls_in_frame: u64,
    frames_without_poll: u64,
}

#[derive(Debug, Clone, Copy)]
enum Limit {
    Frame(u64),
    EndOfMovie,
    RoundOfDemos,
}

/// The first three lead up to `--level`'s first poll, and only report addresses.
#[derive(Debug, Clone)]
enum Phase {
    AwaitingDemo(LevelStart),
    Loading(LevelStart),
    AwaitingFirstPoll,
    Playing,
    Ended,
}

impl Playback {
    pub fn new(game: &Game, setup: &Setup) -> Result<Self> {
        let start = setup.level_start(game)?;
        let mut notes = [game.notes(), setup.check_movie(game)?].concat();
        let (profile, movie) = (game.profile(), setup.movie.as_ref());
        let limit = match (setup.frames, movie) {
            (Some(frames), _) => Limit::Frame(frames),
            (None, Some(_)) => Limit::EndOfMovie,
            (None, None) if profile.is_some() && start.is_none() => Limit::RoundOfDemos,
            (None, None) => {
                notes.push(format!(
                    "with no movie and no --frames, this runs for {DEFAULT_FRAMES} frames"
                ));
                Limit::Frame(DEFAULT_FRAMES)
            }
        };
        let pace = |movie: &Movie| {
            if start.is_some() {
                Pace::Poll
            } else {
                movie.info().pace
            }
        };
        let is_original = start.is_none() && !game.is_modified();
        let observer = profile.and_then(Observer::new);

        let mut machine = game.machine(setup.config());
        machine.stop_on_poll(true);
        for detour in start.iter().flat_map(|start| &start.detours) {
            machine.stop_at(detour.from);
        }
        observer
            .iter()
            .flat_map(Observer::stops)
            .for_each(|address| machine.stop_at(address));
        Ok(Self {
            machine,
            observer,
            feed: movie
                .map(|movie| Feed::new(movie, pace(movie)))
                .transpose()?,
            answers: profile
                .filter(|_| is_original)
                .and_then(|profile| Answers::new(profile)),
            vblank_counter: profile
                .and_then(|profile| profile.value("vblank_counter"))
                .unwrap_or(Value::unsigned(VBLANK_COUNTER, 4)),
            level: setup.level.clone(),
            limit,
            tally: Tally::default(),
            pads: [Pad::NONE; 2],
            pokes: Vec::new(),
            notes,
            lost_sync: None,
            recording: None,
            poll_log: None,
            is_foreign_frame_movie: movie.is_some_and(|movie| {
                pace(movie) == Pace::Frame && movie.info().format != Format::Typed
            }),
            phase: start.map_or(Phase::Playing, Phase::AwaitingDemo),
            shows_loading: false,
            has_frame_begun: false,
            polls_in_frame: 0,
            frames_without_poll: 0,
        })
    }

    /// Runs to the next event.
    pub fn run(&mut self) -> Result<Event> {
        loop {
            if matches!(self.phase, Phase::Playing) && !self.has_frame_begun {
                self.begin_frame()?;
            }
            if matches!(self.phase, Phase::Ended) {
                return Ok(Event::End);
            }
            let event = match self.machine.run() {
                Stop::Frame => self.end_frame()?,
                Stop::Poll => self.poll()?,
                Stop::Address(address) => Some(self.arrive(address)),
                Stop::Stalled(stall) => return Err(self.stall(stall.to_string())),
            };
            if let Some(event) = event {
                return Ok(event);
            }
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Leave `stop_on_poll` on, and take stops away with [`remove_stop`](Self::remove_stop).
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// Takes a stop away, unless the playback needs it too.
    pub fn remove_stop(&mut self, address: u32) {
        if !self
            .observer
            .iter()
            .flat_map(Observer::stops)
            .any(|own| own == address)
        {
            self.machine.remove_stop(address);
        }
    }

    /// The present frame, as reports number it: with `--level`, 0 up to and at the first poll.
    pub fn frame(&self) -> u64 {
        self.tally.frames
    }

    /// False while `--level` is on its way to the main loop's first poll.
    pub fn has_started(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Ended)
    }

    /// The number of the module that is running or loading, in a game that has modules.
    pub fn module(&self) -> Option<u16> {
        self.observer.as_ref()?.module
    }

    /// Whether a tick begins at this address. In a game with modules, that depends on which is loaded.
    pub fn is_loop(&self, address: u32) -> bool {
        self.observer.as_ref().is_some_and(|it| it.is_loop(address))
    }

    /// The buttons that are held now.
    pub fn pads(&self) -> [Pad; 2] {
        self.pads
    }

    /// What `--level` named.
    pub(crate) fn level(&self) -> Option<&str> {
        self.level.as_deref()
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// What `--level` and `--set` have stored since the last call, in order. A poll movie's
    /// vertical-blank counter is not among them: it is a timing value, to be read from the game.
    pub fn take_pokes(&mut self) -> Vec<Poke> {
        std::mem::take(&mut self.pokes)
    }

    /// What a user should be told before the run.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub fn lost_sync(&self) -> Option<&LostSync> {
        self.lost_sync.as_ref()
    }

    /// Why a frame movie seems to have lost sync so far, and what to do about it. Such a movie
    /// holds no answers, so this goes by what its author is unlikely to have meant.
    pub fn sync_doubt(&self) -> Option<String> {
        self.observer
            .as_ref()
            .filter(|_| self.is_foreign_frame_movie)?;
        let has_run_out = self.feed.as_ref().is_some_and(|feed| feed.remaining() == 0);
        let symptom = match self.tally {
            Tally { deaths: 1, .. } => "the player died".into(),
            Tally {
                deaths: deaths @ 2..,
                ..
            } => format!("the player died {deaths} times"),
            Tally {
                attract_demos: 1.., ..
            } => "the game fell into its attract demos".into(),
            Tally { ticks: 0, .. } if has_run_out => "it never reached a level".into(),
            _ => return None,
        };
        Some(format!(
            "this movie may have lost sync: {symptom}. A movie with one input per frame needs timing \
             like its recorder's. `lockstep convert GAME MOVIE --core FILE -o OUT` plays it on that \
             emulator and writes a poll movie, which does not"
        ))
    }

    /// How far the run has got and how far it goes, in frames or inputs, if that is known.
    pub fn progress(&self) -> (u64, Option<u64>) {
        match (self.limit, &self.feed) {
            (Limit::Frame(last), _) => (self.frame(), Some(last)),
            (Limit::EndOfMovie, Some(feed)) => (feed.length - feed.remaining(), Some(feed.length)),
            _ => (self.frame(), None),
        }
    }

    fn begin_frame(&mut self) -> Result<()> {
        let is_over = match self.limit {
            Limit::Frame(last) => self.frame() >= last,
            _ if self.has_run_out(Pace::Poll) => self.frames_without_poll >= FRAMES_AFTER_LAST_POLL,
            _ => self.has_run_out(Pace::Frame),
        };
        if is_over {
            self.phase = Phase::Ended;
            return Ok(());
        }
        self.has_frame_begun = true;
        if let Some(feed) = &mut self.feed
            && let Some(input) = feed.begin_frame(&mut self.machine)?
        {
            self.hold(input.pads);
            self.log_switch(input.switch);
        }
        Ok(())
    }

    fn end_frame(&mut self) -> Result<Option<Event>> {
        self.save_sound()?;
        let is_lag = std::mem::take(&mut self.polls_in_frame) == 0;
        self.frames_without_poll = if is_lag {
            self.frames_without_poll + 1
        } else {
            0
        };
        self.has_frame_begun = false;
        if self.has_started() {
            self.tally.frames += 1;
            self.tally.lag_frames += u64::from(is_lag);
        }

        let awaits_poll = self
            .feed
            .as_ref()
            .is_some_and(|feed| feed.pace == Pace::Poll && feed.remaining() > 0);
        let patience = match self.machine.sega_cd() {
            Some(_) => MAX_FRAMES_WITHOUT_POLL_ON_DISC,
            None => MAX_FRAMES_WITHOUT_POLL,
        };
        if self.frames_without_poll >= patience && (self.observer.is_some() || awaits_poll) {
            let pc = self.machine.pc();
            Err(self.stall(format!(
                "the game has not read the pads for {patience} frames, and is at ${pc:06X}"
            )))
        } else if !self.has_started() && self.machine.frame() >= MAX_FRAMES_TO_REACH_LEVEL {
            Err(self.stall(format!("the game has not reached the level {MAX_FRAMES_TO_REACH_LEVEL} frames after power-on")))
        } else if matches!(self.limit, Limit::RoundOfDemos) && self.frame() >= MAX_FRAMES_OF_ATTRACT
        {
            Err(self.stall("the attract demos have not come round: give --frames".into()))
        } else {
            let is_shown = self.has_started() || self.shows_loading && self.is_loading();
            Ok(is_shown.then_some(Event::Frame))
        }
    }

    fn poll(&mut self) -> Result<Option<Event>> {
        self.polls_in_frame += 1;
        if self.polls_in_frame > MAX_POLLS_IN_A_FRAME && self.observer.is_some() {
            return Err(
                self.stall("the game reads the pads without pause, as on its crash screen".into())
            );
        }
        let is_first = matches!(self.phase, Phase::AwaitingFirstPoll);
        if is_first {
            (self.phase, self.has_frame_begun) = (Phase::Playing, true);
            let seed = self
                .observer
                .as_ref()
                .and_then(|observer| observer.profile.value("random_seed"));
            for value in seed.into_iter().chain([self.vblank_counter]) {
                self.poke(Store { value, number: 0 });
            }
        } else if !self.has_started() {
            return Ok(None);
        } else if self.has_run_out(Pace::Poll) {
            self.phase = Phase::Ended;
            return Ok(Some(Event::End));
        }

        self.tally.polls += 1;
        if let Some(input) = self.feed.as_mut().map(Feed::poll).transpose()?.flatten() {
            self.hold(input.pads);
            if let Some(counter) = input.vblank_counter.filter(|_| !is_first) {
                self.vblank_counter
                    .write(self.machine.ram_mut(), counter.into());
            }
            self.log_switch(input.switch);
            self.log_poll();
            self.check_answers(&input)?;
        } else {
            self.log_poll();
        }
        Ok(Some(Event::Poll))
    }

    fn check_answers(&mut self, input: &Input) -> Result<()> {
        let Some(answers) = self.answers.as_ref().filter(|_| !input.answers.is_empty()) else {
            return Ok(());
        };
        self.tally.polls_checked += 1;
        let Some(lost) = answers.check(
            input,
            self.machine.ram(),
            self.frame(),
            self.tally.polls - 1,
        ) else {
            return Ok(());
        };
        self.tally.polls_differing += 1;
        match self.lost_sync {
            Some(_) => Ok(()),
            None => Err(Error::LostSync(self.lost_sync.insert(lost).clone())),
        }
    }

    #[allow(clippy::collapsible_match, reason = "a pending detour comes first")]
    fn arrive(&mut self, address: u32) -> Event {
        let Some(observer) = &mut self.observer else {
            return Event::Address(address);
        };
        observer.note_module(address, &self.machine);
        let ram = self.machine.ram();
        match &self.phase {
            Phase::AwaitingDemo(start) if !start.detours.is_empty() => {
                if start.detours[0].from == address {
                    self.take_detour(start.clone());
                }
            }
            Phase::AwaitingDemo(start) if observer.is_loading_demo(address, ram) => {
                let start = start.clone();
                start.before_load.iter().for_each(|&store| self.poke(store));
                self.phase = Phase::Loading(start);
            }
            Phase::Loading(start) if address == start.main_loop => {
                start
                    .before_tick
                    .clone()
                    .into_iter()
                    .for_each(|store| self.poke(store));
                self.phase = Phase::AwaitingFirstPoll;
            }
            Phase::Playing => {
                let attract = &observer.profile.attract;
                let is_round_over =
                    address == attract.dispatch && self.tally.attract_demos >= attract.demos.into();
                if is_round_over && matches!(self.limit, Limit::RoundOfDemos) {
                    self.phase = Phase::Ended;
                } else {
                    observer.count(address, ram, &mut self.tally);
                }
            }
            _ => {}
        }
        Event::Address(address)
    }

    fn take_detour(&mut self, mut start: LevelStart) {
        let detour = start.detours.remove(0);
        if let Some((register, number)) = detour.register {
            self.machine.set_data_register(register, number);
        }
        self.remove_stop(detour.from);
        self.machine.jump(detour.to);
        self.phase = if start.detours.is_empty() {
            start.before_load.iter().for_each(|&store| self.poke(store));
            Phase::Loading(start)
        } else {
            Phase::AwaitingDemo(start)
        };
    }

    /// Whether the run is to end with a movie of this pace, and the movie has no input left.
    fn has_run_out(&self, pace: Pace) -> bool {
        matches!(self.limit, Limit::EndOfMovie)
            && self
                .feed
                .as_ref()
                .is_some_and(|feed| feed.pace == pace && feed.remaining() == 0)
    }

    fn hold(&mut self, pads: [Pad; 2]) {
        self.pads = pads;
        feed::hold(&mut self.machine, pads);
    }

    fn poke(&mut self, Store { value, number }: Store) {
        let bytes = value.write(self.machine.ram_mut(), number);
        self.pokes.push(Poke {
            address: value.address(),
            bytes,
        });
    }

    fn stall(&mut self, cause: String) -> Error {
        self.phase = Phase::Ended;
        Error::Stalled {
            frame: self.frame(),
            cause,
        }
    }
}
