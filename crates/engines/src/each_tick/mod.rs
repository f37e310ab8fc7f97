//! Starts every tick from the log's own row before it, so that errors cannot add up, and puts each
//! error down to a rule.

mod acting;
mod blame;
mod rows;
mod rules;

use lockstep_media::movie::Pad;

pub use acting::Constant;
pub use blame::Fault;
pub use rules::Rule;

use crate::Field::{self, *};
use crate::log::{Log, STEP};
use crate::{Comparison, Difference, Finding, Options, Original, State, Verdict, compare};
use acting::Tick;
use blame::Trial;
use rows::{Reading, Rows};

/// The fields that decide a tick. Those that the log lacks are the original's own.
const DECIDING: [Field; 8] = [X, Y, XSpeed, YSpeed, GroundSpeed, Angle, InAir, Rolling];
/// How a start is moved within its rounding: across, down, and in speed.
const NUDGES: [[i8; 3]; 10] = [
    [1, 0, 0],
    [-1, 0, 0],
    [0, 1, 0],
    [0, -1, 0],
    [0, 0, 1],
    [0, 0, -1],
    [1, 1, 0],
    [1, -1, 0],
    [-1, 1, 0],
    [-1, -1, 0],
];

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// Where the log was placed. Its rows were not compared as a whole run.
    pub placed: Comparison,
    pub ticks: usize,
    pub wrong: usize,
    /// The worst first.
    pub faults: Vec<Fault>,
    /// The rules that acted in no tick, and so are untested.
    pub untested: Vec<&'static str>,
    pub missing: Vec<Field>,
    /// Why it could not go through the whole log.
    pub failure: Option<String>,
}

impl Report {
    /// Never a match: errors within the game's rounding add up, and are not looked for.
    pub fn verdict(&self) -> Verdict {
        if self.wrong > 0 {
            Verdict::Divergence
        } else {
            Verdict::Inconclusive
        }
    }

    /// Why the absence of faults is no match.
    pub fn doubt(&self) -> Option<String> {
        match (&self.failure, self.ticks) {
            (Some(cause), ticks) => Some(format!("only {ticks} ticks were tried, since {cause}")),
            _ if self.wrong > 0 => None,
            (_, 0) => Some(
                "nothing was compared: the log has no two rows a tick apart within the run".into(),
            ),
            (_, ticks) => Some(format!(
                "each of {ticks} ticks follows from the row before it. That is not a full match, since rounding adds up"
            )),
        }
    }

    /// An option that may be missing.
    pub fn hint(&self) -> Option<&'static str> {
        let mut firsts = self.faults.iter().map(|it| &it.first);
        let unit = |it: &Finding| crate::hint::wrong_unit(&it.differences[0], it.row);
        self.placed
            .finding
            .as_ref()
            .filter(|_| self.wrong > 0)
            .and_then(unit)
            .or_else(|| firsts.find_map(unit))
    }
}

/// An error says what the log lacks. `original` is left where the last tick ended.
pub fn check<O: Original>(
    original: &mut O,
    log: &Log,
    options: &Options,
) -> Result<Report, String> {
    let has = |field: &Field| {
        log.columns
            .iter()
            .any(|it| Field::named(&it.name) == Some(*field))
    };
    if !log.rows.is_empty() && ![XSpeed, YSpeed, GroundSpeed].iter().any(has) {
        return Err(
            "--each-tick needs a column of the player's speed: ground_speed, x_speed or y_speed"
                .into(),
        );
    }
    let start = original.clone();
    let at = |offset| {
        let mut options = options.clone();
        options.offset = offset;
        let placed = compare(&mut start.clone(), log, &options);
        let mut end = start.clone();
        let mut report = run(&mut end, log, &options, placed);
        report.missing = DECIDING.into_iter().filter(|it| !has(it)).collect();
        (report, end)
    };
    let (mut best, mut end) = at(options.offset);
    // A whole run is a poor guide for an engine that is wrong from the start.
    if options.offset.is_none() && original.begins_in_level() && best.wrong > 0 {
        let found = best.placed.offset;
        for (other, its_end) in [0, -1]
            .into_iter()
            .filter(|&it| it != found)
            .map(|it| at(Some(it)))
        {
            if other.ticks - other.wrong > best.ticks - best.wrong {
                (best, end) = (other, its_end);
            }
        }
    }
    *original = end;
    Ok(best)
}

/// Tries each row that follows one of the tick before. After a gap, the original catches up alone.
fn try_rows<O: Original>(
    original: &mut O,
    rows: &Rows,
    ticks: &[(usize, i64)],
    trials: &mut Vec<Trial>,
) -> Result<(), String> {
    let (mut last, mut since_lock): (Option<Reading>, _) = (None, f64::MAX);
    next_tick(original)?;
    for &(row, tick) in ticks {
        let reading = match last.filter(|_| original.moment().tick + 1 == tick) {
            Some(start) => {
                since_lock = if start.state.is(ControlLock) {
                    0.0
                } else {
                    since_lock + 1.0
                };
                let is_near_lock = since_lock < rules::figures::LOCK_TICKS;
                let (trial, end) = try_tick(original, rows, row, &start, is_near_lock)?;
                trials.push(trial);
                end
            }
            None => {
                last.iter().for_each(|it| original.set_state(&it.state));
                while original.moment().tick < tick {
                    next_tick(original)?;
                }
                rows.read(row, &original.state())
            }
        };
        last = Some(reading);
    }
    Ok(())
}

fn next_tick<O: Original>(original: &mut O) -> Result<(), String> {
    let has_ticked = original.run_tick()?;
    has_ticked
        .then_some(())
        .ok_or_else(|| "the run had ended".into())
}

fn run<O: Original>(original: &mut O, log: &Log, options: &Options, placed: Comparison) -> Report {
    let rows = Rows {
        log,
        place: &placed.place,
        options,
    };
    let mut trials = Vec::new();
    let failure = try_rows(original, &rows, &ticks_of(&placed, log), &mut trials).err();
    let has_acted = |name: &&str| {
        trials
            .iter()
            .flat_map(|it| &it.acting)
            .any(|it| it.rule.name == *name)
    };
    let untested = rules::MAIN
        .into_iter()
        .filter(|it| !has_acted(it))
        .collect();
    Report {
        ticks: trials.len(),
        wrong: trials.iter().filter(|it| it.error.is_some()).count(),
        faults: blame::faults(trials),
        untested,
        missing: Vec::new(),
        failure,
        placed,
    }
}

/// Each row with its tick, one row to a tick. The original's own run may have ended sooner, in a
/// pit that the engine did not fall into.
fn ticks_of(placed: &Comparison, log: &Log) -> Vec<(usize, i64)> {
    let mut ticks = placed.ticks.clone();
    if let Some(&(last, tick)) = ticks.last() {
        let rest = (last + 1..log.rows.len())
            .filter(|&row| placed.outside[1] > 0 && !log.rows[row].is_lag);
        ticks.extend(rest.map(|row| (row, tick + log.rows[row].tick - log.rows[last].tick)));
    }
    ticks.dedup_by_key(|it| it.1);
    ticks
}

/// Plays the tick that ends in `row`, from the row before it.
fn try_tick<O: Original>(
    original: &mut O,
    rows: &Rows,
    row: usize,
    start: &Reading,
    is_near_lock: bool,
) -> Result<(Trial, Reading), String> {
    let play = |original: &mut O, from: &State| -> Result<(Tick, Reading), String> {
        let was_held = original.held();
        original.set_state(from);
        next_tick(original)?;
        let (mut game, held) = (original.state(), original.held());
        for field in [X, Y] {
            game[field] -= from[field] - start.state[field];
        }
        let mut end = rows.read(row, &game);
        let mut tick = Tick {
            before: start.state,
            game,
            theirs: end.state,
            held,
            pressed: Pad(held.0 & !was_held.0),
            is_near_lock,
        };
        end.follow(&tick);
        tick.theirs = end.state;
        Ok((tick, end))
    };
    let saved = (!start.is_exact()).then(|| original.clone());
    let (mut tick, mut end) = play(original, &start.state)?;
    let mut wrong = rows::first_wrong(&tick, [start, &end]);
    // On the edge of a pixel or of a limit, rounding alone decides which way a tick goes.
    if let Some(saved) = saved.filter(|_| wrong.is_some()) {
        let reach = [X, Y].map(|field| rows::allowance(&tick, [start, &end], field).min(0.5));
        for nudge in NUDGES.map(|it| it.map(f64::from)) {
            let (mut other, mut from) = (saved.clone(), start.state);
            from[X] += nudge[0] * reach[0];
            from[Y] += nudge[1] * reach[1];
            for field in [XSpeed, YSpeed, GroundSpeed] {
                from[field] += nudge[2] * 0.499 * STEP;
            }
            if let Ok(played) = play(&mut other, &from)
                && rows::first_wrong(&played.0, [start, &played.1]).is_none()
            {
                ((tick, end), wrong, *original) = (played, None, other);
                break;
            }
        }
    }
    let error = wrong.map(|field| {
        let name = format!("player.{}", field.name());
        let column = rows.log.columns.iter().find(|it| it.name == name);
        let difference = Difference {
            heading: column.map_or(field.name(), |it| &it.heading).into(),
            name,
            kind: field.kind(),
            game: tick.game[field],
            log: tick.theirs[field],
            before: Some(tick.before[field]),
        };
        let finding = Finding {
            row,
            line: rows.log.rows[row].line,
            moment: original.moment(),
            differences: vec![difference],
        };
        (field, finding)
    });
    let acting = tick.acting();
    Ok((Trial { acting, error }, end))
}
