//! Lays a log beside the original's record, and finds where it belongs.

use std::cmp::Reverse;

use crate::log::{Axis, Column, Kind, Log};
use crate::original::{Record, Sample};

/// The rows by which a place is first judged, and how many of the best places are then tried in full.
const PROBES: usize = 48;
const SHORTLIST: usize = 8;
/// A log has left the original for good once this many rows on end differ.
const LOST_AFTER: usize = 8;
const ORIGIN_ROWS: usize = 5;
/// How many rows a log is looked for before the run's start.
const LEAD_IN: i64 = 600;

/// What one row of a log is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Tick,
    /// As an emulator logs, lag frames and all.
    Frame,
}

/// Where the log's 0,0 lies in the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    At([f64; 2]),
    /// Wherever makes its first rows agree.
    Found,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The frame of the first row.
    pub offset: Option<i64>,
    pub pace: Option<Pace>,
    /// By default 0,0, but a y that goes up has its own found.
    pub origin: Option<Origin>,
    /// In pixels, ticks and 256ths of a turn: for a field, or without one for every measure.
    pub tolerances: Vec<(Option<String>, f64)>,
    /// A row that differs, but repeats the one before it, is a lag row.
    pub skip_repeats: bool,
}

impl Options {
    /// One for the field itself comes first.
    pub fn tolerance(&self, column: &Column) -> f64 {
        let is_own = |name: &str| column.is_called(name);
        let own = (self.tolerances.iter()).rfind(|it| it.0.as_deref().is_some_and(is_own));
        let is_measure = !matches!(column.kind, Kind::Flag | Kind::Count);
        let general = self
            .tolerances
            .iter()
            .rfind(|it| it.0.is_none() && is_measure);
        own.or(general).map_or(0.0, |it| it.1)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub pace: Pace,
    /// The sample that the first row belongs to.
    pub first: i64,
    /// Added to each column.
    pub origins: Vec<f64>,
}

/// What came of one row.
pub enum Outcome<'a> {
    Agrees(&'a Sample),
    Differs(&'a Sample),
    Lag,
    /// It has no cell to compare.
    Empty,
    Before,
    After,
}

pub struct Aligner<'a> {
    pub log: &'a Log,
    pub record: &'a Record,
    options: &'a Options,
    tolerances: Vec<f64>,
}

impl<'a> Aligner<'a> {
    pub fn new(log: &'a Log, record: &'a Record, options: &'a Options) -> Self {
        Self {
            log,
            record,
            options,
            tolerances: log.columns.iter().map(|it| options.tolerance(it)).collect(),
        }
    }

    pub fn samples(&self, pace: Pace) -> &'a [Sample] {
        match pace {
            Pace::Frame => &self.record.frames,
            Pace::Tick => &self.record.ticks,
        }
    }

    fn index(&self, pace: Pace, first: i64, row: usize) -> i64 {
        let row = &self.log.rows[row];
        first
            + if pace == Pace::Frame {
                row.frame
            } else {
                row.tick
            }
    }

    fn sample(&self, pace: Pace, index: i64) -> Option<&'a Sample> {
        self.samples(pace).get(usize::try_from(index).ok()?)
    }

    pub fn place(&self, pace: Pace, first: i64) -> Place {
        let origin = |(number, column): (usize, &Column)| {
            let Kind::Position(axis) = column.kind else {
                return 0.0;
            };
            match self.options.origin {
                Some(Origin::At(origin)) => return origin[axis as usize],
                None if !(self.log.y_up && axis == Axis::Down) => return 0.0,
                _ => {}
            }
            let rows = (0..self.log.rows.len()).take(ORIGIN_ROWS);
            let gaps = rows.filter_map(|row| {
                let sample = self.sample(pace, self.index(pace, first, row))?;
                Some(sample.values[number] - column.cells[row]?.value)
            });
            // To half a pixel, so that it cannot swallow a fault.
            crate::median(gaps.collect()).map_or(0.0, |gap| (gap * 2.0).round() / 2.0 + 0.0)
        };
        Place {
            pace,
            first,
            origins: self.log.columns.iter().enumerate().map(origin).collect(),
        }
    }

    /// By how much a cell is off, if that is more than it may be.
    pub fn error(&self, place: &Place, row: usize, number: usize, sample: &Sample) -> Option<f64> {
        let column = &self.log.columns[number];
        let cell = column.cells[row]?;
        let gap = column.gap(cell.value + place.origins[number], sample.values[number]);
        let agrees = gap.abs() <= cell.slack + self.tolerances[number];
        (!agrees).then_some(gap)
    }

    pub fn walk<'b>(&'b self, place: &'b Place) -> impl Iterator<Item = Outcome<'a>> + 'b {
        let (mut repeats, columns) = (0, &self.log.columns);
        (0..self.log.rows.len()).map(move |row| {
            let index = self.index(place.pace, place.first, row) - repeats;
            let differs =
                |sample| (0..columns.len()).any(|it| self.error(place, row, it, sample).is_some());
            let may_skip = self.options.skip_repeats && place.pace == Pace::Tick;
            match self.sample(place.pace, index) {
                _ if self.log.rows[row].is_lag => Outcome::Lag,
                _ if columns.iter().all(|it| it.cells[row].is_none()) => Outcome::Empty,
                None if index < 0 => Outcome::Before,
                None => Outcome::After,
                Some(sample) if !sample.is_settled => Outcome::Lag,
                Some(sample) if !differs(sample) => Outcome::Agrees(sample),
                Some(_) if may_skip && self.log.repeats(row) => {
                    repeats += 1;
                    Outcome::Lag
                }
                Some(sample) => Outcome::Differs(sample),
            }
        })
    }

    /// The first row, and those on either side of the first changes: a log at rest fits anywhere.
    fn probes(&self) -> Vec<usize> {
        let rows = self.log.rows.len();
        let changes = |row: usize| row < rows && !self.log.repeats(row);
        let telling = (0..rows).filter(|&row| changes(row) || changes(row + 1));
        telling
            .filter(|&row| !self.log.rows[row].is_lag)
            .take(PROBES)
            .collect()
    }

    /// How badly the probes fit, unless that is `limit` or worse. Early rows count for more.
    fn misfit(&self, place: &Place, probes: &[usize], limit: f64) -> Option<f64> {
        let columns = self.log.columns.len();
        probes.iter().zip(8..).try_fold(0.0, |sum, (&row, rank)| {
            let misfit = match self.sample(place.pace, self.index(place.pace, place.first, row)) {
                Some(sample) => (0..columns)
                    .filter_map(|it| self.error(place, row, it, sample))
                    .map(|gap| {
                        if gap.is_finite() {
                            1.0 - 0.5 / (1.0 + gap.abs())
                        } else {
                            1.0
                        }
                    })
                    .sum(),
                None => columns as f64,
            };
            Some(sum + misfit / f64::from(rank)).filter(|&it| it < limit)
        })
    }

    fn shortlist(&self, pace: Pace, probes: &[usize]) -> Vec<(f64, Place)> {
        let mut best: Vec<(f64, Place)> = Vec::new();
        for first in (0..self.samples(pace).len() as i64).chain((-LEAD_IN..0).rev()) {
            let limit = best.get(SHORTLIST - 1).map_or(f64::MAX, |it| it.0);
            let place = self.place(pace, first);
            if let Some(misfit) = self.misfit(&place, probes, limit) {
                best.insert(best.partition_point(|it| it.0 <= misfit), (misfit, place));
                best.truncate(SHORTLIST);
            }
        }
        best
    }

    fn at_frame(&self, pace: Pace, frame: i64) -> Place {
        let samples = self.samples(pace);
        let start = samples.first().map_or(0, |it| it.moment.frame);
        let first = match samples.partition_point(|it| it.moment.frame < frame) {
            0 if start <= 0 => frame - start,
            first => first as i64,
        };
        self.place(pace, first)
    }

    /// Whether no row differs, and how many agree before the log is lost.
    fn merit(&self, place: &Place) -> (bool, usize) {
        let (mut is_whole, mut agreeing, mut on_end) = (true, 0, 0);
        for outcome in self.walk(place) {
            match outcome {
                Outcome::Agrees(_) => (agreeing, on_end) = (agreeing + 1, 0),
                Outcome::Differs(_) => (is_whole, on_end) = (false, on_end + 1),
                Outcome::Before | Outcome::After => is_whole = false,
                Outcome::Lag | Outcome::Empty => {}
            }
            if on_end == LOST_AFTER {
                break;
            }
        }
        // Loading screens are all lag, and would swallow a short log.
        (is_whole && agreeing * 2 > self.log.rows.len(), agreeing)
    }

    /// In a tie, a log begins where its own numbers say, or with the run.
    pub fn best(&self, begins_in_level: bool) -> Place {
        let has_frames = !self.record.frames.is_empty();
        let paces = [Pace::Tick, Pace::Frame]
            .into_iter()
            .filter(|&pace| match pace {
                _ if !has_frames => pace == Pace::Tick,
                _ => self.options.pace.is_none_or(|it| it == pace),
            });
        let label = self.log.rows.first().and_then(|it| it.label).unwrap_or(0);
        let (mut expected, mut found, probes) = (Vec::new(), Vec::new(), self.probes());
        for pace in paces {
            if let Some(frame) = self.options.offset {
                expected.push(self.at_frame(pace, frame));
                continue;
            }
            expected.extend([label, label - 1, 0, -1].map(|frame| self.at_frame(pace, frame)));
            found.extend(self.shortlist(pace, &probes));
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        let found = found.into_iter().map(|it| it.1);
        let places: Vec<Place> = if begins_in_level {
            expected.into_iter().chain(found).collect()
        } else {
            found.chain(expected).collect()
        };
        let best = places.into_iter().min_by_key(|it| Reverse(self.merit(it)));
        best.unwrap_or_else(|| self.place(Pace::Tick, 0))
    }
}
