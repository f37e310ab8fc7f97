//! Tails' flight, and carrying Sonic.

use super::{Ability, Player, PlayerStage, Pose};
use crate::prelude::*;
use crate::session::Team;

/// It runs down in every other tick, so this lasts 8 seconds.
pub const STAMINA: u8 = 240;
const GRAVITY: Speed = Speed::from_raw(0x08); // 0.03125 px/tick²
/// A flap lifts him by this in each tick, until he rises faster than the second or the count is up.
const LIFT: Speed = Speed::from_raw(0x20); // 0.125 px/tick²
const TOP_RISE: Speed = Speed::px(-1);
const FLAP_COUNT: core::ops::Range<u8> = 2..32;
/// He rises no nearer than this to the level's top.
pub const CEILING_MARGIN: Pixels = px(16);

/// His passenger hangs this far below him, and is caught in a box that begins at this offset.
const HANG: Pixels = px(28);
const CATCH_FROM: Vec2<Pixels> = Vec2::new(px(-16), px(32));
const CATCH_SIZE: Vec2<Pixels> = Vec2::new(px(32), px(16));
/// Before he can be caught again: after a jump straight up, and after any other parting.
const SHORT_WAIT: u8 = 18;
const LONG_WAIT: u8 = 60;
const JUMP_OFF: Vec2<Speed> = Vec2::new(Speed::px(2), Speed::from_raw(-0x380));
const SCRAPED_OFF: Speed = Speed::px(-1);
const SWAY_DELAY: i8 = 11;
#[rustfmt::skip]
const SWAY_FRAMES: [u8; 16] = [
    0x91, 0x91, 0x90, 0x90, 0x90, 0x90, 0x90, 0x90, 0x92, 0x92, 0x92, 0x92, 0x92, 0x92, 0x91, 0x91,
];

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Airlift {
    pub holding: bool,
    pub wait: u8,
    /// What the passenger was last given. If anything has changed it, he falls.
    speed: Vec2<Speed>,
}

impl Player {
    /// The computer never flies by itself.
    pub(super) fn start_flying_if_allowed(&mut self, world: &World) {
        if world.session.team != Team::Tails && !world.follower.is_manual() {
            return;
        }
        if self.rolling {
            // Original bug: upside down, this moves him the wrong way.
            self.uncurl_by_size(Pose::Fly, false);
        }
        self.roll_jumping = false;
        self.ability = Ability {
            state: Ability::IN_USE,
            detail: STAMINA,
        };
        self.show_flight(world);
    }

    pub(super) fn whirl(&mut self, world: &mut World) {
        if world.session.ticks % 2 == 1 {
            self.ability.detail.is_waiting();
        }
        self.flap(world);
        if self.body.y <= world.camera.top + CEILING_MARGIN {
            self.body.speed.y = self.body.speed.y.max(Speed::ZERO);
        }
        self.show_flight(world);
        self.drift(world, Speed::ZERO);
        if world.session.team == Team::SonicAndTails {
            self.carry(world);
        }
    }

    fn flap(&mut self, world: &World) {
        let (ability, fall) = (&mut self.ability, &mut self.body.speed.y);
        if ability.is_in_use() {
            let is_able = ability.detail != 0 && !(self.underwater && world.airlift.holding);
            if is_able && *fall >= TOP_RISE && world.control.pad.pressed.any(Buttons::JUMP) {
                ability.state = FLAP_COUNT.start;
            }
            *fall += GRAVITY;
        } else if *fall < TOP_RISE {
            ability.state = Ability::IN_USE;
        } else {
            *fall -= LIFT;
            ability.state = Some(ability.state.wrapping_add(1))
                .filter(|&it| it != FLAP_COUNT.end)
                .unwrap_or(Ability::IN_USE);
        }
    }

    pub(super) fn show_flight(&mut self, world: &World) {
        let (is_tired, is_rising) = (self.ability.detail == 0, self.body.speed.y.is_negative());
        self.body.play(
            match (self.underwater, is_tired, world.airlift.holding, is_rising) {
                (false, true, ..) => Pose::FlyTired,
                (false, _, false, false) => Pose::Fly,
                (false, _, false, true) => Pose::FlyUp,
                (false, _, true, false) => Pose::Carry,
                (false, _, true, true) => Pose::CarryUp,
                (true, true, ..) => Pose::SwimTired,
                (true, _, true, _) => Pose::SwimCarrying,
                (true, _, false, false) => Pose::Swim,
                (true, _, false, true) => Pose::SwimUp,
            },
        );
    }

    /// Whenever he is not flying.
    pub(super) fn drop_passenger(&self, world: &mut World) {
        if self.is_tails() && core::mem::take(&mut world.airlift.holding) {
            world.airlift.wait = 0;
            world.with_leader(|leader, world| {
                world.control.release();
                leader.airborne = true;
            });
        }
    }

    pub(super) fn carry(&self, world: &mut World) {
        world.with_leader(|leader, world| {
            if world.airlift.holding {
                leader.hang_on(world, self);
            } else if !(world.airlift.wait.is_waiting() && world.airlift.wait != 0)
                && leader.can_be_caught(world, self)
            {
                leader.take_hands(world, self);
            }
        });
    }

    fn can_be_caught(&self, world: &World, tails: &Self) -> bool {
        let corner = if world.events.gravity_reversed {
            Vec2::new(CATCH_FROM.x, -CATCH_FROM.y - CATCH_SIZE.y)
        } else {
            CATCH_FROM
        };
        let offset = self.body.position() - tails.body.position() - corner;
        let is_free =
            !world.control.is_held() && !self.body.has_reached(PlayerStage::Hurt) && !self.spinning;
        is_free && offset.x.within(CATCH_SIZE.x) && offset.y.within(CATCH_SIZE.y)
    }

    pub(super) fn take_hands(&mut self, world: &mut World, tails: &Self) {
        (self.body.ground_speed, self.body.angle, self.tumble.angle) = Default::default();
        self.body.replay(Pose::CARRIED);
        (self.body.animation.timer, self.body.animation.cue) = (0, 0);
        (self.airborne, self.roll_jumping, world.airlift.holding) = (true, false, true);
        self.stop_spinning();
        world.control.hang();
        self.hang_below(world, tails);
    }

    fn hang_below(&mut self, world: &mut World, tails: &Self) {
        self.body
            .move_to(tails.body.position() + world.as_felt(Direction::Down).offset(HANG));
        (self.facing_left, self.body.speed, world.airlift.speed) =
            (tails.facing_left, tails.body.speed, tails.body.speed);
        self.face(false);
        self.body.render.mirror_y = world.events.gravity_reversed;
    }

    fn hang_on(&mut self, world: &mut World, tails: &Self) {
        let mut wait = LONG_WAIT;
        if self.body.has_reached(PlayerStage::Hurt) {
            world.control.release();
        } else if !self.airborne || self.body.speed != world.airlift.speed {
            if !self.airborne || self.body.speed.x != world.airlift.speed.x {
                self.body.speed.y = SCRAPED_OFF;
            }
            self.jumping = false;
            world.control.release();
        } else if world.control.intangible {
        } else if world.pad.pressed.any(Buttons::JUMP) {
            wait = self.jump_off(world, world.pad.held);
            self.roll_jumping = false;
        } else {
            self.hang_below(world, tails);
            self.sway(world);
            return self.collide_in_air(world);
        }
        (world.airlift.holding, world.airlift.wait) = (false, wait);
    }

    /// From whatever he hangs on. Gives the ticks before it can catch him again.
    pub fn jump_off(&mut self, world: &mut World, held: Buttons) -> u8 {
        world.control.release();
        if held.any(Buttons::LEFT | Buttons::RIGHT) {
            self.body.speed.x = JUMP_OFF.x.negated_if(!held.any(Buttons::RIGHT));
        }
        (self.body.speed.y, self.airborne, self.jumping) = (JUMP_OFF.y, true, true);
        self.curl_in_place();
        if held.any(Buttons::DIRECTIONS) {
            LONG_WAIT
        } else {
            SHORT_WAIT
        }
    }

    fn sway(&mut self, world: &mut World) {
        let animation = &mut self.body.animation;
        if !animation.timer.runs_out() {
            return;
        }
        animation.timer = SWAY_DELAY;
        if usize::from(animation.cue) == SWAY_FRAMES.len() {
            (self.body.frame, animation.cue) = (SWAY_FRAMES[0], 0);
        } else {
            self.body.frame = world.pick(&SWAY_FRAMES, animation.cue);
            animation.cue = animation.cue.wrapping_add(1);
        }
    }
}
