//! What a log is compared with, and the record of its values.

use lockstep_media::movie::Pad;

use crate::State;
use crate::log::{Column, Kind, Log};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    /// -1 before the first.
    pub frame: i64,
    /// Ticks that have ended.
    pub tick: i64,
    /// By its place in the game's list.
    pub level: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A tick has ended, or the first is about to begin.
    Tick,
    Frame,
    Poll,
    End,
}

/// A game on the machine, or the model on some terrain.
pub trait Original: Clone {
    type Place: Copy;

    /// Of a value such as `player.x`.
    fn place_of(&self, name: &str) -> Option<Self::Place>;
    /// The game's own integer.
    fn read(&self, place: Self::Place) -> i64;
    /// An error says why the run cannot go on.
    fn run(&mut self) -> Result<Event, String>;
    fn moment(&self) -> Moment;
    /// Whether the run begins at its first tick, as a log is then likely to.
    fn begins_in_level(&self) -> bool;

    fn state(&self) -> State;
    fn set_state(&mut self, state: &State);
    /// The buttons of the last tick.
    fn held(&self) -> Pad;

    /// Tells whether there was another tick.
    fn run_tick(&mut self) -> Result<bool, String> {
        loop {
            match self.run()? {
                Event::Tick => return Ok(true),
                Event::End => return Ok(false),
                Event::Frame | Event::Poll => {}
            }
        }
    }
}

pub struct Sample {
    pub moment: Moment,
    /// False where a frame ended in the middle of a tick.
    pub is_settled: bool,
    /// One for each column of the log.
    pub values: Box<[f64]>,
}

/// The original's values for a log's columns, as far as it has run.
#[derive(Default)]
pub struct Record {
    pub frames: Vec<Sample>,
    pub ticks: Vec<Sample>,
    pub has_ended: bool,
    /// Why it ended early.
    pub failure: Option<String>,
    is_in_tick: bool,
}

impl Record {
    /// Runs on until there are this many frames, or ticks where there are no frames.
    pub fn extend<O: Original>(&mut self, original: &mut O, log: &Log, length: usize) {
        let places = |column: &Column| {
            let has_fraction = matches!(column.kind, Kind::Position(_)) && !column.is_whole;
            let subpixel = original.place_of(&format!("{}_subpixel", column.name));
            (
                column.kind,
                original.place_of(&column.name),
                subpixel.filter(|_| has_fraction),
            )
        };
        let places: Vec<_> = log.columns.iter().map(places).collect();
        let sample = |original: &O, is_settled| {
            let values = places.iter().map(|&(kind, place, subpixel)| {
                let read = |place: Option<O::Place>| place.map_or(0, |it| original.read(it));
                let own = match kind {
                    Kind::Position(_) => f64::from(read(place) as i16),
                    Kind::Flag => f64::from(u8::from(read(place) != 0)),
                    _ => read(place) as f64 / kind.scale(),
                };
                own + read(subpixel) as f64 / Kind::Subpixel.scale()
            });
            Sample {
                moment: original.moment(),
                is_settled,
                values: values.collect(),
            }
        };
        while !self.has_ended && self.frames.len().max(self.ticks.len()) < length {
            match original.run() {
                Ok(Event::Tick) => {
                    self.is_in_tick = false;
                    self.ticks.truncate(original.moment().tick as usize);
                    self.ticks.push(sample(original, true));
                }
                Ok(Event::Frame) => self.frames.push(sample(original, !self.is_in_tick)),
                // The game reads the pads only once it has finished what it was doing.
                Ok(Event::Poll) => {
                    self.is_in_tick = true;
                    let last = self.frames.last_mut();
                    last.into_iter().for_each(|frame| frame.is_settled = true);
                }
                Ok(Event::End) => self.has_ended = true,
                Err(cause) => (self.has_ended, self.failure) = (true, Some(cause)),
            }
        }
    }
}
