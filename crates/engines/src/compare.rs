//! Where a log first leaves the original.

use crate::align::{Aligner, Options, Outcome, Pace, Place};
use crate::log::{Kind, Log};
use crate::original::{Moment, Original, Record, Sample};

/// With this many moving rows in agreement the log's place is certain, and the run need not go on.
const CERTAIN_AFTER: usize = 200;
const FIRST_STRETCH: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Match,
    Divergence,
    Inconclusive,
}

/// One cell, in pixels, ticks and 256ths of a turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub heading: String,
    /// As `lockstep info` lists it.
    pub name: String,
    pub kind: Kind,
    pub game: f64,
    pub log: f64,
    /// What the log had in the row before.
    pub before: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// From 0.
    pub row: usize,
    pub line: u64,
    pub moment: Moment,
    /// Causes before their effects.
    pub differences: Vec<Difference>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub pace: Pace,
    /// The frame of the first row.
    pub offset: i64,
    /// What was added to each column, where that is not 0.
    pub origins: Vec<(String, f64)>,
    pub compared: usize,
    pub differing: usize,
    pub lag_rows: usize,
    /// Rows from before the run's start, and after its end.
    pub outside: [usize; 2],
    /// The last moment that was compared.
    pub end: Moment,
    pub finding: Option<Finding>,
    /// An option that may be missing.
    pub hint: Option<String>,
    /// Why no finding would still be no match.
    pub doubt: Option<String>,
    /// Each compared row, with its tick.
    pub(crate) ticks: Vec<(usize, i64)>,
    pub(crate) place: Place,
    moving_rows: usize,
}

impl Comparison {
    pub fn verdict(&self) -> Verdict {
        match (&self.finding, &self.doubt) {
            (Some(_), _) => Verdict::Divergence,
            (None, Some(_)) => Verdict::Inconclusive,
            (None, None) => Verdict::Match,
        }
    }
}

/// Runs `original` as far as it takes to place the log.
pub fn compare<O: Original>(original: &mut O, log: &Log, options: &Options) -> Comparison {
    let (mut record, mut length) = (Record::default(), log.rows.len() + FIRST_STRETCH);
    loop {
        record.extend(original, log, length);
        let aligner = Aligner::new(log, &record, options);
        let comparison = at(&aligner, aligner.best(original.begins_in_level()), options);
        let is_placed = options.offset.is_some()
            || comparison.verdict() == Verdict::Match
            || comparison.moving_rows >= CERTAIN_AFTER;
        let is_void = log.rows.is_empty() || log.columns.is_empty();
        if record.has_ended || is_void || is_placed && comparison.outside[1] == 0 {
            return comparison;
        }
        length += length / 2;
    }
}

fn at(aligner: &Aligner, place: Place, options: &Options) -> Comparison {
    let (log, samples) = (aligner.log, aligner.samples(place.pace));
    let nearest = place.first.min(samples.len() as i64 - 1).max(0);
    let nearest_frame = samples
        .get(nearest as usize)
        .map_or(0, |it| it.moment.frame);
    let origins = log
        .columns
        .iter()
        .zip(&place.origins)
        .filter(|it| *it.1 != 0.0);
    let mut result = Comparison {
        pace: place.pace,
        offset: nearest_frame + place.first - nearest,
        origins: origins
            .map(|(column, &it)| (column.heading.clone(), it))
            .collect(),
        compared: 0,
        differing: 0,
        lag_rows: 0,
        outside: [0; 2],
        end: Moment::default(),
        finding: None,
        hint: None,
        doubt: None,
        ticks: Vec::new(),
        place: place.clone(),
        moving_rows: 0,
    };
    for (row, outcome) in aligner.walk(&place).enumerate() {
        match outcome {
            Outcome::Agrees(_) => result.moving_rows += usize::from(row > 0 && !log.repeats(row)),
            Outcome::Differs(sample) => {
                result.differing += 1;
                result
                    .finding
                    .get_or_insert_with(|| finding(aligner, &place, row, sample));
            }
            Outcome::Lag => result.lag_rows += 1,
            Outcome::Before => result.outside[0] += 1,
            Outcome::After => result.outside[1] += 1,
            Outcome::Empty => {}
        }
        if let Outcome::Agrees(sample) | Outcome::Differs(sample) = outcome {
            (result.compared, result.end) = (result.compared + 1, sample.moment);
            result.ticks.push((row, sample.moment.tick));
        }
    }
    result.hint = result
        .finding
        .as_ref()
        .and_then(|it| crate::hint::about(it, log));
    result.doubt = doubt(&result, aligner, options);
    result
}

fn finding(aligner: &Aligner, place: &Place, row: usize, sample: &Sample) -> Finding {
    let columns = aligner.log.columns.iter().enumerate();
    let wrong = columns.filter(|it| aligner.error(place, row, it.0, sample).is_some());
    let differences = wrong.map(|(number, column)| {
        let value = |row: usize| Some(column.cells[row]?.value + place.origins[number]);
        Difference {
            heading: column.heading.clone(),
            name: column.name.clone(),
            kind: column.kind,
            game: sample.values[number],
            log: value(row).unwrap_or(f64::NAN),
            before: row.checked_sub(1).and_then(value),
        }
    });
    Finding {
        row,
        line: aligner.log.rows[row].line,
        moment: sample.moment,
        differences: differences.collect(),
    }
}

fn doubt(result: &Comparison, aligner: &Aligner, options: &Options) -> Option<String> {
    let (log, failure) = (aligner.log, aligner.record.failure.as_ref());
    let is_found = options.offset.is_none();
    Some(match result.outside {
        _ if log.columns.is_empty() => {
            "nothing was compared: no column holds a known value. --map THEIRS=x names one".into()
        }
        _ if log.rows.is_empty() => "nothing was compared: the log has no rows".into(),
        [_, after] if after > 0 => format!(
            "the last {after} of the log's rows were not compared, since {}",
            failure.map_or("the run had ended", String::as_str)
        ),
        _ if result.compared == 0 => {
            "nothing was compared: no row belongs to a finished tick".into()
        }
        [before, _] if before > 0 && is_found => format!(
            "the first {before} of the log's rows lie before the run's start. If they are meant to, give --offset={}",
            result.offset
        ),
        _ if is_found && result.moving_rows == 0 => {
            "the log's values never change, so it fits anywhere. --offset says where it belongs"
                .into()
        }
        _ if result.lag_rows > result.compared => {
            "most of the log's rows were skipped as lag".into()
        }
        _ => return None,
    })
}
