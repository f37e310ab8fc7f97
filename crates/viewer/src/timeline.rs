//! A run that can be gone back in.
//!
//! It keeps the input of every frame, and copies of the engine that lie the thinner the farther they
//! are from the present. Going back replays from the nearest copy.

use std::collections::BTreeMap;
use std::rc::Rc;

use lockstep_media::movie::{Input, Pace, Pad};
use lockstep_replay::{Error, Game, Result, Setup};

use crate::engine::{Engine, Shot};

/// Frames between the copies nearest to the present. Each doubling of it reaches `REACH` copies back.
pub const SPACING: u64 = 16;
const REACH: u64 = 6;
/// The first frame is not shown, so that no step back has to load a level.
const ORIGIN: u64 = 1;
/// A tick that is slower than this is stepped through in parts.
const SLOWEST_TICK: u64 = 4;

#[derive(Clone)]
pub struct Timeline {
    engine: Engine,
    shot: Shot,
    /// By the frame that each is about to run.
    copies: BTreeMap<u64, Rc<Engine>>,
    /// On its way to make a copy that is missing.
    scout: Option<Engine>,
    /// For each frame that has been run: the tick that it shows, and a person's input.
    frames: Vec<(u64, Option<Pad>)>,
    polls: Vec<Input>,
    /// Of a movie that has not been taken over.
    movie: Option<(Pace, u64)>,
}

/// Whether a copy at `frame` is kept while the present is `now`.
fn is_wanted(frame: u64, now: u64) -> bool {
    let spacing = 1 << frame.trailing_zeros().min(40);
    let reach = if frame > now { 1 } else { REACH };
    frame == ORIGIN || spacing >= SPACING && frame.abs_diff(now) <= spacing * reach
}

impl Timeline {
    pub fn new(game: &Game, setup: &Setup) -> Result<Self> {
        let mut engine = Engine::new(game, setup, Default::default())?;
        engine.skip(None);
        let mut polls = engine.playback_mut().take_polls();
        let (origin, tick) = (Rc::new(engine.dormant()), engine.tick());
        let Some(shot) = engine.shoot(None) else {
            let cause = engine.trouble().unwrap_or("it does not run");
            return Err(Error::BadInput(format!(
                "{}: {cause}",
                game.path().display()
            )));
        };
        polls.extend(engine.playback_mut().take_polls());
        let pace = |own| {
            if setup.level.is_some() {
                Pace::Poll
            } else {
                own
            }
        };
        Ok(Self {
            engine,
            shot,
            copies: BTreeMap::from([(ORIGIN, origin)]),
            scout: None,
            frames: vec![(0, None), (tick, None)],
            polls,
            movie: setup
                .movie
                .as_ref()
                .map(|it| (pace(it.info().pace), it.info().length)),
        })
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn shot(&self) -> &Shot {
        &self.shot
    }

    /// Every poll up to the farthest frame that has been run.
    pub fn polls(&self) -> &[Input] {
        &self.polls
    }

    /// How many frames that is.
    pub fn length(&self) -> u64 {
        self.frames.len() as u64
    }

    /// Whether the next frame's input is a movie's.
    pub fn is_in_movie(&self) -> bool {
        let tally = self.engine.playback().tally();
        self.movie.is_some_and(|(pace, length)| {
            length
                > if pace == Pace::Poll {
                    tally.polls
                } else {
                    tally.frames
                }
        })
    }

    /// Forgets all that came after the present, and the rest of any movie.
    pub fn take_over(&mut self) {
        let now = self.engine.frame();
        self.frames.truncate(now as usize);
        self.polls
            .truncate(self.engine.playback().tally().polls as usize);
        self.copies.retain(|&frame, _| frame <= now);
        (self.scout, self.movie) = (None, None);
    }

    /// Runs a frame, and tells whether there was one. `held` counts only in a frame that is new and
    /// not a movie's.
    pub fn advance(&mut self, held: Pad, is_shown: bool) -> bool {
        let (frame, tick) = (self.engine.frame(), self.engine.tick());
        let known = self.frames.get(frame as usize).map(|&(_, pad)| pad);
        let pad = known.unwrap_or_else(|| (!self.is_in_movie()).then_some(held));
        let has_run = if is_shown {
            self.engine
                .shoot(pad)
                .map(|shot| self.shot = shot)
                .is_some()
        } else {
            self.engine.skip(pad)
        };
        let polls = self.engine.playback_mut().take_polls();
        if has_run && known.is_none() {
            self.frames.push((tick, pad));
            self.polls.extend(polls);
        }
        let now = self.engine.frame();
        if has_run && now.is_multiple_of(SPACING) {
            self.copies
                .entry(now)
                .or_insert_with(|| Rc::new(self.engine.dormant()));
            self.copies.retain(|&frame, _| is_wanted(frame, now));
        }
        has_run
    }

    pub fn set_sound(&mut self, on: bool) {
        self.engine.playback_mut().machine_mut().set_sound(on);
    }

    pub fn take_sound(&mut self, samples: &mut Vec<[i16; 2]>) {
        self.engine.playback_mut().machine_mut().take_sound(samples);
    }

    /// Shows a frame that has been run before.
    pub fn seek(&mut self, frame: u64) {
        let frame = frame.clamp(ORIGIN, self.length() - 1);
        if let Some((_, copy)) = self.copies.range(..=frame).next_back() {
            self.engine = Engine::clone(copy);
        }
        while self.engine.frame() < frame && self.advance(Pad::NONE, false) {}
        self.advance(Pad::NONE, true);
    }

    pub fn step_forward(&mut self, held: Pad) {
        let tick = self.shot.tick;
        let is_ticking = self.shot.sight.is_some();
        for _ in 0..SLOWEST_TICK {
            if !self.advance(held, true) || self.shot.tick != tick || !is_ticking {
                break;
            }
        }
    }

    /// To the first frame that shows the tick before, or by one frame where no ticks pass.
    pub fn step_back(&mut self) {
        let now = self.shot.frame;
        let tick_of = |frame: u64| self.frames[frame as usize].0;
        let before = |frame: u64| (frame.saturating_sub(SLOWEST_TICK)..frame).rev();
        let change = |frame: u64| before(frame).find(|&it| tick_of(it) != tick_of(frame));
        let target = change(now).map(|last| change(last).map_or(last, |earlier| earlier + 1));
        self.seek(target.unwrap_or(now - 1));
    }

    /// Spends up to `frames` on the copies that the next steps back will need.
    pub fn prepare(&mut self, frames: u32) {
        let now = self.engine.frame();
        for _ in 0..frames {
            let Some(goal) = self.nearest_missing_copy() else {
                self.scout = None;
                break;
            };
            let Some((&start, copy)) = self.copies.range(..goal).next_back() else {
                break;
            };
            let useful = self
                .scout
                .take()
                .filter(|it| (start..goal).contains(&it.frame()));
            let mut scout = useful.unwrap_or_else(|| Engine::clone(copy));
            scout.skip(self.frames[scout.frame() as usize].1);
            scout.playback_mut().take_polls();
            if is_wanted(scout.frame(), now) {
                self.copies.insert(scout.frame(), Rc::new(scout.clone()));
            }
            self.scout = Some(scout);
        }
        self.copies.retain(|&frame, _| is_wanted(frame, now));
    }

    fn nearest_missing_copy(&self) -> Option<u64> {
        let now = self.engine.frame();
        let spacings = (0..40)
            .map(|doubling| SPACING << doubling)
            .take_while(|&it| it <= now);
        spacings
            .flat_map(|spacing| {
                (0..REACH).filter_map(move |back| {
                    (now / spacing).checked_sub(back).map(|it| it * spacing)
                })
            })
            .filter(|frame| *frame > ORIGIN && !self.copies.contains_key(frame))
            .max()
    }

    /// The frames to come with nobody at the pad, which leave this timeline as it is.
    pub fn outlook(&self) -> impl Iterator<Item = Shot> + use<> {
        let (mut engine, pad) = (
            self.engine.dormant(),
            (!self.is_in_movie()).then_some(Pad::NONE),
        );
        std::iter::once(self.shot.clone()).chain(std::iter::from_fn(move || engine.shoot(pad)))
    }
}
