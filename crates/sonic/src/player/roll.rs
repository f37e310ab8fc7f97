//! Rolling along the ground.

use super::{Physics, Player, Pose};
use crate::prelude::*;

const ROLL_FROM: Speed = Speed::from_raw(0x80); // 0.5 px/tick
/// Uphill, a quarter of this.
const SLOPE_FACTOR: Speed = Speed::from_raw(0x50); // 0.3125 px/tick²
/// Only across the level: his ground speed and his fall have no limit.
const TOP_X_SPEED: Speed = Speed::px(16);
/// A tunnel pushes him on with this when he has stopped.
const TUNNEL_PUSH: Speed = Speed::px(2);

/// In a forced roll he is pushed on with this, the way that he faces.
const FORCED_PUSH: Speed = Speed::px(4);
const FIXED_BRAKING: Speed = Speed::from_raw(0x20); // 0.125 px/tick²
/// Where he ducks when slow, he rolls from this, and stands up under the speed that others roll from.
const LATER_ROLL_FROM: Speed = Speed::px(1);

impl Player {
    pub(super) fn roll_if_asked(&mut self, world: &World) {
        if world.rules.player.ducks_when_slow {
            return self.duck_or_roll(world);
        }
        let pad = world.control.pad;
        let asked = pad.holds(Buttons::DOWN) && !pad.holds(Buttons::LEFT | Buttons::RIGHT);
        let is_fast_enough = !self.body.ground_speed.abs().unsigned_lt(ROLL_FROM);
        if asked && is_fast_enough && !world.control.on_water_slide {
            self.start_rolling();
        }
    }

    fn duck_or_roll(&mut self, world: &World) {
        let pad = world.control.pad;
        if world.control.on_water_slide || pad.holds(Buttons::LEFT | Buttons::RIGHT) {
        } else if !pad.holds(Buttons::DOWN) {
            if self.body.is_playing(Pose::Duck) {
                self.body.play(Pose::Walk);
            }
        } else if !self.body.ground_speed.abs().unsigned_lt(LATER_ROLL_FROM) {
            self.keeping_footing(world, Self::start_rolling);
        } else if !self.on_object {
            self.body.play(Pose::Duck);
        }
    }

    pub fn start_rolling(&mut self) {
        if self.rolling {
            return;
        }
        self.curl_up();
        if self.body.ground_speed.is_zero() {
            self.body.ground_speed = TUNNEL_PUSH;
        }
    }

    pub(super) fn roll(&mut self, world: &mut World) {
        let pull = self.slope_pull(SLOPE_FACTOR);
        let is_uphill = pull.is_negative() != self.body.ground_speed.is_negative();
        self.body.ground_speed += if is_uphill { pull >> 2 } else { pull };
        if !world.control.on_water_slide && !self.coasting {
            self.steer_roll(world);
        }
        if world.rules.camera.recentres_in_roll {
            self.gaze(world).recentre();
        }
        self.body.speed = self.body.angle.resolve(self.body.ground_speed);
        self.body.speed.x = self.body.speed.x.clamp(-TOP_X_SPEED, TOP_X_SPEED);
        self.stop_at_wall(world);
    }

    fn steer_roll(&mut self, world: &World) {
        let (is_free, physics) = (self.control_lock == 0, self.physics(world));
        let rules = world.rules.player;
        let braking = if rules.fixed_roll_braking && (rules.ducks_when_slow || !self.is_tails()) {
            FIXED_BRAKING
        } else {
            physics.deceleration >> 2
        };
        for left in Self::steering(world).filter(|_| is_free) {
            if self.is_moving_against(left) {
                self.brake(braking, left);
            } else {
                self.facing_left = left;
                self.body.play(Pose::Roll);
            }
        }
        let physics = if rules.ducks_when_slow && self.is_super(world) {
            Physics::NORMAL
        } else {
            physics
        };
        self.body.ground_speed = self.body.ground_speed.slowed_by(physics.acceleration >> 1);
        let is_too_slow =
            rules.ducks_when_slow && self.body.ground_speed.abs().unsigned_lt(ROLL_FROM);
        if !self.body.ground_speed.is_zero() && !is_too_slow {
        } else if self.spinning {
            self.body.ground_speed = FORCED_PUSH.negated_if(self.facing_left);
        } else if rules.uncurls_by_size {
            self.uncurl_by_size(Pose::Wait, world.events.gravity_reversed);
        } else {
            self.uncurl(Pose::Wait);
        }
    }
}
