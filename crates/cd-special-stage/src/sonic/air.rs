//! Sonic in the air. It is his picture that rises and falls, and the camera's height follows from that.

use super::{HEIGHT, Sonic, State};
use crate::body::FOOTING;
use crate::prelude::*;

const JUMP: Pixels = px(-8);
const SPRING: Pixels = px(-16);
const FAN: Pixels = px(-4);
const GRAVITY: Position = Position::from_raw(0xA000); // 0.625 px/tick²
const FLOATING_GRAVITY: Position = Position::from_raw(0x2000); // 0.125 px/tick²
/// For so long into a jump, gravity is doubled unless the button is held.
const JUMP_TICKS: u16 = 20;

impl Sonic {
    pub(super) fn jump(&mut self, stage: &mut Stage) {
        self.take_off(State::Jumping, JUMP, stage);
        (stage.jump_ticks, self.push_ticks) = (JUMP_TICKS, 0);
    }

    /// What a short jump has left of its ticks counts against this flight.
    pub(super) fn spring(&mut self, stage: &mut Stage) {
        self.take_off(State::Jumping, SPRING, stage);
    }

    pub(super) fn ride_fan(&mut self, stage: &mut Stage) {
        self.take_off(State::Floating, FAN, stage);
    }

    fn take_off(&mut self, state: State, speed: Pixels, stage: &mut Stage) {
        (self.state, self.y_speed) = (state, speed.into());
        self.is_jumping |= state == State::Jumping;
        self.is_floating |= state == State::Floating;
        stage.table.dismiss(slots::SPLASH);
    }

    pub(super) fn fly(&mut self, body: &mut Body, stage: &mut Stage) {
        let is_cut_short = stage.jump_ticks.is_waiting() && !stage.holds(Controls::JUMP);
        let gravity = Position::from_raw(GRAVITY.raw() * if is_cut_short { 2 } else { 1 });
        if self.fall(gravity, body, stage) {
            self.is_jumping = false;
        }
    }

    pub(super) fn float(&mut self, body: &mut Body, stage: &Stage) {
        if self.fall(FLOATING_GRAVITY, body, stage) {
            self.is_floating = false;
        }
    }

    /// Tells whether he has landed.
    fn fall(&mut self, gravity: Position, body: &mut Body, stage: &Stage) -> bool {
        body.screen.y.advance(self.y_speed);
        self.y_speed.advance(gravity);
        let has_landed = !body.screen.y.pixel.unsigned_lt(FOOTING.y);
        if has_landed {
            body.screen.y = FOOTING.y.into();
            (self.state, self.y_speed) = (State::Running, Position::default());
        }
        self.steer(stage);
        body.z = HEIGHT + (FOOTING.y - body.screen.y.pixel) * 4;
        has_landed
    }
}
