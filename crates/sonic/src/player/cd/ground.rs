//! On the ground: running, standing about, and rolling.

use super::super::{Player, PlayerStage, Pose};
use super::CdPose;
use super::charge::{PEEL_OUT, SPIN_DASH};
use crate::cd::Peering;
use crate::prelude::*;

const SLOPE_FACTOR: Speed = Speed::from_raw(0x20); // 0.125 px/tick²
const ROLL_FROM: Speed = Speed::from_raw(0x80); // 0.5 px/tick
/// Original quirk: a roll starts at no less than this, unless he is moving left.
const SLOWEST_ROLL: Speed = Speed::px(2);
const TOP_ROLL_X_SPEED: Speed = Speed::px(16);
const SPIN_DASH_START: Speed = Speed::from_raw(0x16);
/// Over a drop this deep he cannot charge.
const DROP: Pixels = px(12);
/// Original bug: feeling for that drop leaves this in place of his friction, for the tick.
const STRAY_FRICTION: Speed = Speed::from_raw(0x0D);
const DOUBLE_TAP_TICKS: u8 = 16;
const USUAL_FOCUS: Pixels = px(96);

/// After three minutes of waiting he jumps off the screen, and the game is over.
const PATIENCE_FRAMES: u16 = 3 * 60 * 60;
const PARTING_LEAP: Vec2<Speed> = Vec2::new(Speed::px(1), Speed::px(-5));
const PARTING_FRAME: u8 = 0x17;

/// What comes of a tick on level ground.
#[derive(PartialEq)]
enum Stance {
    /// The camera comes back to him.
    Ahead,
    Looking,
    /// He runs on the spot.
    Revving,
}

impl Player {
    pub(super) fn walk_cd(&mut self, world: &mut World) {
        self.grow_bored(world);
        if self.is_giving_up() {
            return self.walk_out(world);
        }
        if self.begins_jump(world) {
            return;
        }
        if self.cd.charge == 0 && !self.body.ground_speed.is_zero() {
            self.body.ground_speed += self.slope_pull(SLOPE_FACTOR);
        }
        self.run_cd(world);
        let pad = world.control.pad;
        let asks_to_roll = pad.holds(Buttons::DOWN) && !pad.holds(Buttons::LEFT | Buttons::RIGHT);
        if asks_to_roll && !self.body.ground_speed.abs().unsigned_lt(ROLL_FROM) {
            self.start_rolling_cd();
        }
        self.move_along_ground(world);
    }

    fn grow_bored(&mut self, world: &mut World) {
        let boredom = &mut world.cd.boredom;
        *boredom = if self.body.is_playing(Pose::Wait) {
            (*boredom).max(1)
        } else {
            0
        };
        if *boredom >= PATIENCE_FRAMES {
            (*boredom, world.tally.lives) = (0, 1);
            self.strike(CdPose::GiveUp);
            (self.body.in_front, self.body.layer, self.body.ground_speed) = (true, 0, Speed::ZERO);
            self.body.speed =
                Vec2::new(PARTING_LEAP.x.negated_if(self.facing_left), PARTING_LEAP.y);
        }
    }

    /// The bottom of the level takes him without his dying leap.
    fn walk_out(&mut self, world: &mut World) {
        if self.body.frame < PARTING_FRAME {
            return;
        }
        let (y, floor) = (self.body.y, world.camera.level_floor());
        self.body.y = y.min(floor);
        self.keep_in_bounds(world);
        self.body.y = y;
        if y > floor {
            self.body.enter(PlayerStage::Dying);
        }
        self.body.fall_to_limit(GRAVITY);
    }

    /// Standing still, up or down with jump is a charge instead.
    fn begins_jump(&mut self, world: &mut World) -> bool {
        self.follow_ramp(world);
        self.work_up_to_warp(world);
        let is_poised = world.control.pad.holds(Buttons::UP | Buttons::DOWN)
            && self.body.ground_speed.is_zero();
        let jumps = self.cd.charge == 0 && !is_poised && self.jumps(world);
        if jumps {
            world.cd.peering = Peering::default();
        }
        jumps
    }

    fn run_cd(&mut self, world: &mut World) {
        let is_free = self.control_lock == 0;
        for left in Self::steering(world).filter(|_| is_free) {
            if self.cd.charge != 0 {
            } else if self.is_moving_against(left) {
                self.skid(world, left);
            } else {
                self.accelerate(world, left);
            }
        }
        let is_still = self.body.ground_speed.is_zero() || self.cd.charge != 0;
        let stands = is_free && self.is_upright() && is_still;
        let friction = if stands && !self.on_object {
            STRAY_FRICTION
        } else {
            world.physics.acceleration
        };
        let stance = if stands {
            self.stand_cd(world)
        } else {
            Stance::Ahead
        };
        match stance {
            Stance::Revving => return,
            Stance::Looking => {}
            Stance::Ahead if world.camera.gaze.focus != USUAL_FOCUS => world.camera.gaze.recentre(),
            Stance::Ahead if world.cd.peering.tap_timer == 0 => {
                world.cd.peering = Peering::default()
            }
            Stance::Ahead => {}
        }
        if !world.control.pad.holds(Buttons::LEFT | Buttons::RIGHT) {
            self.body.ground_speed = self.body.ground_speed.slowed_by(friction);
        }
        self.body.speed = self.body.angle.resolve(self.body.ground_speed);
        self.stop_at_wall(world);
    }

    fn stand_cd(&mut self, world: &mut World) -> Stance {
        if self.body.ground_speed.is_zero() {
            self.pushing = false;
            self.body.play(Pose::Wait);
        }
        if !self.on_object && self.floor_distance(world, self.body.x) >= DROP {
            (self.cd.charge, self.body.ground_speed) = (0, Speed::ZERO);
        }
        if let Some(left) = self.brink(world) {
            if left == self.facing_left {
                self.body.play(Pose::Balance)
            } else {
                self.strike(CdPose::BalanceBackwards)
            }
            return Stance::Ahead;
        }
        let timer = &mut world.cd.peering.tap_timer;
        if *timer != 0 {
            *timer = (*timer + 1) % DOUBLE_TAP_TICKS;
        }
        self.heed_up(world).unwrap_or_else(|| self.heed_down(world))
    }

    fn heed_up(&mut self, world: &mut World) -> Option<Stance> {
        let (pad, peering) = (world.control.pad, &mut world.cd.peering);
        if peering.up {
            return pad.holds(Buttons::UP).then(|| self.peer(world, true));
        } else if peering.down || pad.holds(Buttons::DOWN) {
            return None;
        } else if pad.pressed.any(Buttons::UP) {
            peering.up = is_second_tap(&mut peering.tap_timer);
        } else if !pad.holds(Buttons::UP) {
            return self.lets_go(&PEEL_OUT).then_some(Stance::Ahead);
        } else if self.cd.charge != 0 {
            self.body.play(Pose::Walk);
            self.rev(world, &PEEL_OUT);
            return Some(Stance::Revving);
        } else {
            self.body.play(Pose::LookUp);
            self.cd.charge = pad.pressed.any(Buttons::JUMP).into();
        }
        Some(Stance::Looking)
    }

    fn heed_down(&mut self, world: &mut World) -> Stance {
        let (pad, peering) = (world.control.pad, &mut world.cd.peering);
        if peering.down {
            return if pad.holds(Buttons::DOWN) {
                self.peer(world, false)
            } else {
                Stance::Ahead
            };
        }
        peering.up = false;
        if pad.pressed.any(Buttons::DOWN) {
            peering.down = is_second_tap(&mut peering.tap_timer);
        } else if !pad.holds(Buttons::DOWN) {
            return Stance::Ahead;
        } else if self.cd.charge == 0 && pad.pressed.any(Buttons::JUMP) {
            (self.cd.charge, self.body.ground_speed) =
                (1, SPIN_DASH_START.negated_if(self.facing_left));
            self.start_rolling_cd();
        } else {
            self.body.play(Pose::Duck);
        }
        Stance::Looking
    }

    fn peer(&mut self, world: &mut World, up: bool) -> Stance {
        self.body.play(if up { Pose::LookUp } else { Pose::Duck });
        world.camera.gaze.look(up, false, None);
        Stance::Looking
    }

    pub(super) fn start_rolling_cd(&mut self) {
        if !self.rolling {
            self.curl_up();
        }
        self.body.play(Pose::Roll);
        if self.body.ground_speed.unsigned_lt(SLOWEST_ROLL) {
            self.body.ground_speed = SLOWEST_ROLL;
        }
    }

    pub(super) fn roll_cd(&mut self, world: &mut World) {
        if self.begins_jump(world) {
            return;
        }
        if self.cd.charge == 0 {
            self.roll(world)
        } else {
            self.charge_spin_dash(world)
        }
        self.keep_in_bounds(world);
        if self.cd.charge == 0 {
            self.body.advance();
        }
        self.follow_ground(world);
        self.slip_if_slow(world);
    }

    /// Original quirk: left and right still brake him while he charges.
    fn charge_spin_dash(&mut self, world: &mut World) {
        let is_free = self.control_lock == 0;
        for left in Self::steering(world).filter(|_| is_free) {
            self.lean_into_roll(world, left);
        }
        self.rev(world, &SPIN_DASH);
        if world.control.pad.holds(Buttons::DOWN) {
            return;
        }
        if self.lets_go(&SPIN_DASH) {
            self.lean_into_roll(world, self.facing_left);
            self.body.ground_speed = self
                .body
                .ground_speed
                .slowed_by(world.physics.acceleration >> 1);
        }
        if self.body.ground_speed.is_zero() {
            self.stand_up();
        }
        self.body.speed = self.body.angle.resolve(self.body.ground_speed);
        self.body.speed.x = self.body.speed.x.clamp(-TOP_ROLL_X_SPEED, TOP_ROLL_X_SPEED);
        self.stop_at_wall(world);
    }

    fn lean_into_roll(&mut self, world: &World, left: bool) {
        if self.is_moving_against(left) {
            self.brake(world.physics.deceleration >> 2, left);
        } else {
            self.facing_left = left;
            self.body.play(Pose::Roll);
        }
    }
}

/// A first tap starts the timer.
fn is_second_tap(timer: &mut u8) -> bool {
    let is_second = *timer != 0;
    *timer = (*timer).max(1);
    is_second
}
