//! Sonic's animations, and the scenes before and after play.

use super::{Sonic, State};
use crate::maths::FULL_TURN;
use crate::objects::time_stone;
use crate::prelude::*;

pub const RUN: u8 = 0x00;
pub const TRIP: u8 = 0x0D;
pub const TUMBLE: u8 = 0x0E;
const SPRINT: u8 = 0x01;
const ROLL: u8 = 0x06;
const FACE_CAMERA: u8 = 0x09;
const STAND: u8 = 0x0A;
const FLOAT: u8 = 0x0B;
const FIRST_TURN: u8 = 0x24;
const HOLD_STONE: u8 = 0x2B;
const TURN_AWAY: u8 = 0x2C;

/// The speeds that end each pace. Beyond the last he sprints.
const PACES: [i16; 4] = [0x300, 0x540, 0x780, 0xB00];
/// By his lean, from left to right, and then by his pace.
const STRIDES: [[u8; 4]; 5] = [
    [0x1B, 0x1A, 0x19, 0x04],
    [0x18, 0x17, 0x16, 0x03],
    [0x12, 0x11, 0x10, RUN],
    [0x15, 0x14, 0x13, 0x02],
    [0x1E, 0x1D, 0x1C, 0x05],
];
const UPRIGHT: u8 = 5;
const MOST_LEAN: u8 = 9;

const POSE_TICKS: u8 = 5;
const REST_TICKS: u8 = 60;
const ORBIT: u16 = 8; // 5.6° a tick
/// The camera's way round him, and the ticks of each part.
const TURNS: [(State, u8); 8] = [
    (State::Turning0, 6),
    (State::Turning1, 4),
    (State::Turning2, 5),
    (State::Turning3, 4),
    (State::Turning4, 5),
    (State::Turning5, 4),
    (State::Turning6, 5),
    (State::LookingUp, 0),
];

impl Sonic {
    pub(super) fn animate(&mut self, body: &mut Body, stage: &mut Stage) {
        // He was meant to straighten up bit by bit, and does so at once.
        self.lean = match (stage.holds(Controls::LEFT), stage.holds(Controls::RIGHT)) {
            (true, _) => self.lean.saturating_sub(1),
            (_, true) => self.lean.min(MOST_LEAN - 1) + 1,
            _ => UPRIGHT,
        };
        if stage.is_idle {
            return;
        }
        let was_in_stride = self.is_in_stride;
        let pace = PACES.iter().position(|&end| self.ground_speed.raw() < end);
        let still = [
            (self.is_jumping, ROLL),
            (self.is_floating, FLOAT),
            (self.ground_speed.is_zero(), STAND),
        ];
        let (wanted, keeps_frame) = match (still.into_iter().find(|it| it.0), pace) {
            (Some((_, animation)), _) => {
                self.is_in_stride = false;
                (animation, false)
            }
            (None, None) => (SPRINT, false),
            (None, Some(pace)) => {
                self.is_in_stride = true;
                (
                    STRIDES[usize::from(self.lean.min(MOST_LEAN) / 2)][pace],
                    was_in_stride,
                )
            }
        };
        match (wanted == body.animation, keeps_frame) {
            (true, _) => {}
            (false, true) => body.switch_to(wanted, stage),
            (false, false) => body.play(wanted, stage),
        }
    }

    /// The title card and the Time Stone move him on from the states in which he waits.
    pub(super) fn pose(&mut self, body: &mut Body, stage: &mut Stage) {
        if let Some(part) = TURNS[..TURNS.len() - 1]
            .iter()
            .position(|it| it.0 == self.state)
        {
            self.turn_left(FULL_TURN - ORBIT);
            if self.timer.reaches_zero() {
                (self.state, self.timer) = TURNS[part + 1];
                body.play(FIRST_TURN + part as u8, stage);
            }
            return;
        }
        match self.state {
            State::New => {
                self.state = State::Waiting;
                body.play(FACE_CAMERA, stage);
            }
            State::BeginningToPose => {
                (self.state, self.timer) = (State::Posing, POSE_TICKS);
                body.play(TURN_AWAY, stage);
            }
            State::Posing if self.timer.reaches_zero() => {
                self.state = State::Ready;
                body.play(STAND, stage);
            }
            State::Winning => {
                (self.state, self.timer) = (State::Resting, REST_TICKS);
                (self.ground_speed, stage.is_idle) = (Speed::ZERO, true);
                body.play(STAND, stage);
            }
            State::Resting if self.timer.reaches_zero() => {
                (self.state, self.timer) = TURNS[0];
                time_stone::spawn(stage);
            }
            State::HoldingStone => body.play(HOLD_STONE, stage),
            _ => {}
        }
    }
}
