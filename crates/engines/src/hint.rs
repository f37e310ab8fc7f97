//! A first difference that looks like a missing option, not like a fault in the engine.

use crate::compare::{Difference, Finding};
use crate::log::{Axis, Kind, Log, TURN, short_way};

/// Differences under this many pixels are what floating point gives.
const DRIFT: f64 = 0.02;

pub fn about(finding: &Finding, log: &Log) -> Option<String> {
    let all = &finding.differences;
    let is_drift = |it: &Difference| match it.kind {
        Kind::Position(_) => (it.log - it.game).abs() < DRIFT,
        kind => kind.is_speed() && (it.log - it.game).abs() < DRIFT,
    };
    let is_misplaced = |it: &Difference| matches!(it.kind, Kind::Position(_));
    let hint = all.iter().find_map(|it| wrong_unit(it, finding.row)).or(match finding.row {
        0 if all.iter().any(is_misplaced) => Some(
            "the log starts somewhere else. If it only measures from another corner, give --origin auto or --y-up",
        ),
        0 => None,
        row if log.repeats(row) => {
            Some("this row repeats the one before it. If that is lag, give --skip-repeats")
        }
        _ if all.iter().all(is_drift) => Some(
            "this is small enough to be rounding. --tolerance allows for it, and --each-tick keeps it from adding up",
        ),
        _ => None,
    });
    hint.map(Into::into)
}

/// A wrong unit shows as soon as the value is not 0.
pub fn wrong_unit(difference: &Difference, row: usize) -> Option<&'static str> {
    let Difference {
        kind,
        game,
        log,
        before,
        ..
    } = *difference;
    let is_times = |factor: f64| (log / game / factor - 1.0).abs() < 0.02;
    let is_angle = |turn: f64| short_way(log * TURN / turn - game).abs() < 1.0;
    Some(match kind {
        _ if row > 0 && before != Some(0.0) => return None,
        Kind::Angle if is_angle(-360.0) => "the angle looks like degrees: give --degrees",
        Kind::Angle if is_angle(360.0) => {
            "the angle looks like degrees: give --degrees --clockwise"
        }
        Kind::Angle if is_angle(-std::f64::consts::TAU) => {
            "the angle looks like radians: give --radians"
        }
        Kind::Angle if is_angle(std::f64::consts::TAU) => {
            "the angle looks like radians: give --radians --clockwise"
        }
        Kind::Angle if is_times(-1.0) || is_angle(-TURN) => {
            "the angle turns the other way. --degrees and --radians go anticlockwise, unless --clockwise is given"
        }
        Kind::Flag | Kind::Count | Kind::Angle | Kind::Subpixel => return None,
        Kind::Position(Axis::Down) | Kind::Speed(Axis::Down) if is_times(-1.0) => {
            "y has the other sign: give --y-up"
        }
        _ if is_times(65536.0) => "this is 65,536 times the game's: give --fixed 16",
        Kind::Position(_) if is_times(256.0) => "this is 256 times the game's: give --fixed 8",
        Kind::Position(_) => return None,
        _ if is_times(256.0) => "this is 256 times the game's: give --raw",
        _ if is_times(60.0) || is_times(60.0 / 256.0) => {
            "this looks like pixels a second: give --per-second"
        }
        _ => return None,
    })
}
