//! A log's rows as states of the player, and how closely a tick can be expected to reach one.

use std::f64::consts::TAU;

use super::acting::Tick;
use super::rules::figures;
use crate::Field::{self, *};
use crate::State;
use crate::align::{Options, Place};
use crate::log::{Kind, Log, STEP, TURN, short_way};

/// The most that the games' table of sines is off by.
const SINE_ERROR: f64 = 2.0 * STEP;

/// What a row says, over what is assumed where it says nothing.
#[derive(Clone, Copy)]
pub struct Reading {
    pub state: State,
    /// For each field that the row has, how far the engine's own value may lie from it.
    slack: [Option<f64>; Field::ALL.len()],
}

pub struct Rows<'a> {
    pub log: &'a Log,
    pub place: &'a Place,
    pub options: &'a Options,
}

impl Rows<'_> {
    pub fn read(&self, row: usize, assumed: &State) -> Reading {
        let mut reading = Reading {
            state: *assumed,
            slack: Default::default(),
        };
        let cell_of = |name: &str| self.log.columns.iter().find(|it| it.name == name)?.cells[row];
        for (column, origin) in self.log.columns.iter().zip(&self.place.origins) {
            let (Some(field), Some(cell)) = (Field::named(&column.name), column.cells[row]) else {
                continue;
            };
            let (fraction, doubt) = match column
                .is_whole
                .then(|| cell_of(&format!("{}_subpixel", column.name)))
            {
                Some(Some(subpixel)) => (subpixel.value, subpixel.slack),
                Some(None) => (assumed[field].rem_euclid(1.0), 0.5),
                None => (0.0, 0.0),
            };
            reading.state[field] = cell.value + origin + fraction;
            // An angle is allowed its half step once, not for each row.
            let own = if field == Angle {
                0.0
            } else {
                cell.slack + doubt
            };
            reading.slack[field as usize] = Some(own + self.options.tolerance(column) / 2.0);
        }
        reading
    }
}

impl Reading {
    pub fn has(&self, field: Field) -> bool {
        self.slack[field as usize].is_some()
    }

    fn slack(&self, field: Field) -> f64 {
        self.slack[field as usize].unwrap_or(0.0)
    }

    /// Whether the game could hold it exactly.
    pub fn is_exact(&self) -> bool {
        [X, Y, XSpeed, YSpeed, GroundSpeed].iter().all(|&field| {
            (self.state[field] / STEP).fract() == 0.0 && self.slack(field) < STEP / 2.0
        })
    }

    /// What the row leaves out follows the engine, where the game went another way.
    pub fn follow(&mut self, tick: &Tick) {
        let (before, game, mut state) = (&tick.before, &tick.game, self.state);
        if !self.has(GroundSpeed) && !before.is(InAir) && !game.is(InAir) && game.is(GroundSpeed) {
            // Both resolved their ground speed along the slope that the tick began on.
            let (sin, cos) = before.slope();
            let (field, share) = if cos.abs() > sin.abs() {
                (XSpeed, cos)
            } else {
                (YSpeed, sin)
            };
            if let Some(slack) = self.slack[field as usize] {
                self.state[GroundSpeed] += (state[field] - game[field]) / share;
                let lost = if sin == 0.0 {
                    0.0
                } else {
                    STEP + game[GroundSpeed].abs() * SINE_ERROR
                };
                self.slack[GroundSpeed as usize] = Some((slack + lost) / share.abs());
            }
        }
        if state.is(InAir) != game.is(InAir) {
            let is_jump = if before.is(InAir) {
                before.is(Jumping)
            } else {
                tick.presses_jump()
            };
            state.set(Jumping, state.is(InAir) && is_jump);
            state.roll_jumping = state.is(Jumping)
                && if before.is(InAir) {
                    before.roll_jumping
                } else {
                    before.is(Rolling)
                };
            let has_landed = before.is(InAir) && !state.is(InAir);
            state.set(
                Rolling,
                state.is(Jumping) || before.is(Rolling) && !has_landed,
            );
            if !before.is(InAir) && before[ControlLock] == 0.0 {
                let slips = !is_jump && state.is(InAir) && state[GroundSpeed].abs() < STEP;
                state[ControlLock] = if slips { figures::LOCK_TICKS } else { 0.0 };
            }
        }
        self.state.roll_jumping = state.roll_jumping;
        for field in [Jumping, Rolling, ControlLock] {
            if !self.has(field) {
                self.state[field] = state[field];
            }
        }
    }
}

/// How far apart the two may be after a tick, for the game's fixed point and the log's digits.
pub fn allowance(tick: &Tick, rows: [&Reading; 2], field: Field) -> f64 {
    let slack = |field| rows[0].slack(field) + rows[1].slack(field);
    let before = &tick.before;
    let rounding = match field.kind() {
        Kind::Position(_) => {
            let speed = if field == X { XSpeed } else { YSpeed };
            allowance(tick, rows, speed) + STEP
        }
        Kind::Angle => 1.0,
        Kind::Flag | Kind::Count | Kind::Subpixel => 0.0,
        _ if before.is(InAir) && !tick.game.is(InAir) => 2.0 * STEP + slack(XSpeed) + slack(YSpeed),
        _ if tick.has_drag() && field == XSpeed => 1.6 * STEP,
        _ if before.is(InAir) || before.steepness() == 0.0 && field == GroundSpeed => 0.6 * STEP,
        Kind::GroundSpeed => 2.5 * STEP,
        Kind::Speed(_) if before.steepness() == 0.0 => allowance(tick, rows, GroundSpeed),
        Kind::Speed(_) => {
            let speed = before[GroundSpeed].abs()
                + if tick.presses_jump() {
                    figures::JUMP
                } else {
                    0.0
                };
            let off_step = (before[Angle] - before[Angle].round()).abs() * TAU / TURN;
            allowance(tick, rows, GroundSpeed) + STEP + speed * (SINE_ERROR + off_step)
        }
    };
    rounding + slack(field)
}

/// The first field in which the engine's result is not the game's.
pub fn first_wrong(tick: &Tick, rows: [&Reading; 2]) -> Option<Field> {
    let (game, theirs) = (&tick.game, &tick.theirs);
    let (sin, cos) = game.slope();
    let upright = if cos.abs() > sin.abs() { Y } else { X };
    let agrees = |field: Field| {
        let gap = theirs[field] - game[field];
        let gap = if field == Angle { short_way(gap) } else { gap };
        // Engines differ in whether standing on the ground keeps the fraction, and it has no effect.
        let is_same_floor =
            field == upright && !game.is(InAir) && theirs.raw(field) == game.raw(field);
        gap.abs() <= allowance(tick, rows, field) || is_same_floor && gap.is_finite()
    };
    let mut fields = tick.fields_in_order().iter().copied();
    fields.find(|&field| rows[1].has(field) && !agrees(field))
}
