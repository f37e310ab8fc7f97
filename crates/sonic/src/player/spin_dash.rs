//! The spin dash: duck, press jump to charge, and let go of down.

use super::{LOW_AIR, Player, Pose};
use crate::objects::retinue::DustPose;
use crate::prelude::*;

/// In 256ths. Each press adds this, and each tick takes away a 32nd of what there is.
const CHARGE_PER_PRESS: u16 = 0x200;
const FULL_CHARGE: u16 = 0x800;
const SLOWEST: Speed = Speed::px(8);
const SUPER_SLOWEST: Speed = Speed::px(11);
/// For each whole unit of charge.
const GAIN: Speed = Speed::from_raw(0x80); // 0.5 px/tick
/// The camera lags by this many ticks after the slowest dash, and by one less for each gain.
const LONGEST_LAG: u8 = 32;
const SUPER_TAILS_SLOWEST: Speed = Speed::px(10);

impl Player {
    /// A spin dash takes the place of this tick's move.
    pub(super) fn spin_dashes(&mut self, world: &mut World) -> bool {
        let pad = world.control.pad;
        if self.spinning {
            if pad.holds(Buttons::DOWN) {
                self.charge(pad.pressed.any(Buttons::JUMP));
            } else {
                self.dash(world);
            }
            self.gaze(world).recentre();
        } else if world.rules.player.spin_dash
            && self.body.is_playing(Pose::Duck)
            && pad.pressed.any(Buttons::JUMP)
        {
            self.body.play(Pose::SPIN_DASH);
            (self.spinning, self.timer) = (true, 0);
            if self.air >= LOW_AIR {
                self.dust(world).play(DustPose::SpinDash);
            }
        } else {
            return false;
        }
        self.keep_in_bounds(world);
        self.follow_ground(world);
        self.yield_to_background(world);
        true
    }

    pub(super) fn dust<'a>(&self, world: &'a mut World) -> &'a mut Body {
        world.body_mut(self.retinue(world).dust)
    }

    fn charge(&mut self, pressed: bool) {
        self.timer -= self.timer / 32;
        if pressed {
            self.body.replay(Pose::SPIN_DASH);
            self.timer = self.timer.wrapping_add(CHARGE_PER_PRESS).min(FULL_CHARGE);
        }
    }

    fn dash(&mut self, world: &mut World) {
        if self.timer >> 8 > FULL_CHARGE >> 8 {
            world.not_modelled("a spin dash with more than a full charge");
        }
        let slowest = match (self.is_super(world), self.is_tails()) {
            (false, _) => SLOWEST,
            (true, false) => SUPER_SLOWEST,
            (true, true) => SUPER_TAILS_SLOWEST,
        };
        let speed = slowest + GAIN * (self.timer >> 8) as i16;
        self.keeping_footing(world, Self::curl_up);
        (self.spinning, self.body.ground_speed) = (false, speed.negated_if(self.facing_left));
        self.coasting = false;
        *self.camera_lag(world) =
            LONGEST_LAG - ((speed - SLOWEST).raw() / GAIN.raw()) as u8 % LONGEST_LAG;
        self.dust(world).play(DustPose::Nothing);
    }
}
