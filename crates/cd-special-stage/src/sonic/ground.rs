//! Sonic's speed and heading.

use super::{Sonic, State};
use crate::maths::{FULL_TURN, QUARTER_TURN, cosine, product, sine};
use crate::prelude::*;

const ACCELERATION: Speed = Speed::from_raw(0x20); // 0.125 px/tick²
const BRAKING: Speed = Speed::from_raw(0x40); // 0.25 px/tick²
/// He cannot brake below this, nor trip along any faster.
const CRAWL: Speed = Speed::px(2);
const SHOES_SPEED: Speed = Speed::px(14);
const TURN: u16 = 6; // 4.2° a tick
const MAP_PIXELS: i16 = 0x1000;

impl Sonic {
    /// Speed shoes do not wear out while he brakes.
    pub(super) fn change_speed(&mut self, stage: &Stage) {
        if stage.is_idle {
            return;
        }
        let others = [Controls::UP, Controls::LEFT, Controls::RIGHT];
        if stage.holds(Controls::DOWN) && !others.into_iter().any(|it| stage.holds(it)) {
            self.ground_speed = (self.ground_speed - BRAKING).max(CRAWL);
            return;
        }
        let limit = if self.shoes_ticks.is_waiting() {
            SHOES_SPEED
        } else if self.state == State::Tripping {
            CRAWL
        } else {
            self.top_speed
        };
        self.ground_speed = (self.ground_speed + ACCELERATION).min(limit);
    }

    pub(super) fn obey_pad(&mut self, stage: &mut Stage) {
        self.steer(stage);
        if !stage.is_idle && Controls::from_pad(stage.pressed).holds(Controls::JUMP) {
            self.jump(stage);
        }
    }

    pub(super) fn steer(&mut self, stage: &Stage) {
        for (button, turn) in [(Controls::RIGHT, FULL_TURN - TURN), (Controls::LEFT, TURN)] {
            if !stage.is_idle && stage.holds(button) {
                self.turn_left(turn);
            }
        }
    }

    pub(super) fn turn_left(&mut self, angle: u16) {
        self.yaw = self.yaw.wrapping_add(angle) % FULL_TURN;
    }

    pub(super) fn run(&self, body: &mut Body) {
        let heading = self.yaw.wrapping_sub(QUARTER_TURN);
        let share = |of| Position::from_raw(product(of, self.ground_speed.raw()));
        body.slide(Vec2::new(share(cosine(heading)), share(sine(heading))));
        for pixel in [&mut body.x.pixel, &mut body.y.pixel] {
            *pixel = px(pixel.raw().rem_euclid(MAP_PIXELS));
        }
    }

    /// A push adds to his own running. Tells whether it lasts.
    pub(super) fn be_pushed(&mut self, body: &mut Body) -> bool {
        if self.push_ticks.reaches_zero() {
            (self.state, self.push) = (State::Running, Vec2::default());
            return false;
        }
        body.slide(self.push);
        true
    }
}
