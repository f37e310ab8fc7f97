//! Tails as a sidekick. He plays Sonic's pad a little late, unless someone uses the second one.

use super::flight::STAMINA;
use super::trail::Footprints;
use super::{Ability, FULL_AIR, Player, Pose, Tumble};
use crate::pad::Pad;
use crate::prelude::*;

/// He does what Sonic did this many ticks ago.
const DELAY: u8 = 16;
/// The second pad keeps control for this long after its last use.
const MANUAL_TICKS: u16 = 600;
/// Off screen for this long, he is taken away, to here.
const LOST_TICKS: u16 = 300;
const LIMBO: Vec2<Pixels> = Vec2::new(px(0x4000), px(0));
/// He looks for a chance to come back, or to jump, once in this many ticks.
const CHANCE_TICKS: u16 = 64;
/// He flies in from this far above Sonic, and stays this far above the water.
const ENTRY_HEIGHT: Pixels = px(192);
const WATER_CLEARANCE: Pixels = px(16);
/// He flies a 16th of the gap a tick, up to this, on top of Sonic's own speed.
const CATCH_UP: u16 = 12;
/// From this far off he steers for himself.
const SLACK: Pixels = px(16);
/// He jumps if Sonic was this much higher and this near; and from any distance, now and then.
const JUMP_FOR: Vec2<Pixels> = Vec2::new(px(64), px(32));
const FAR_JUMP_TICKS: u16 = 256;
/// Stuck on a slope, he charges a spin dash at the first pace and lets it go at the second.
const CHARGE_TICKS: u16 = 32;
const DASH_TICKS: u16 = 128;
/// An escorting sidekick has these instead. He aims this far behind a leader who is slower than that.
pub(super) const FAR_LIMBO: Vec2<Pixels> = Vec2::new(px(0x7F00), px(0));
const WIDE_SLACK: Pixels = px(48);
const DISTANCE: Pixels = px(32);
const CLOSES_UP_FROM: Speed = Speed::px(4);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Fields)]
pub enum Plan {
    #[default]
    Starting,
    Away,
    FlyingIn,
    Following,
    Stuck,
    // The scenes of `escort.rs`.
    Waiting,
    Arriving,
    Delivering,
    Leaving,
    Idle,
    Rescuing,
    Lifting,
    Ferrying,
    // Those in which he leads.
    TakingOff,
    Climbing,
    Hovering,
    ArrivingAlone,
    Descending,
}

#[derive(Clone, Debug, Default, Fields)]
pub struct Follower {
    pub plan: Plan,
    pub(super) manual_timer: u16,
    pub(super) lost_timer: u16,
    target: Vec2<Pixels>,
    jumping: bool,
    /// The id of what he last stood on. Off screen, he is lost as soon as that has changed.
    ground_id: u16,
    pub(super) footprints: Footprints,
}

impl Follower {
    pub(super) fn reset(&mut self) {
        (self.plan, self.manual_timer, self.lost_timer) = (Plan::Starting, 0, 0);
    }

    /// Someone is using the second pad.
    pub(super) fn is_manual(&self) -> bool {
        self.manual_timer != 0
    }
}

impl Player {
    pub(super) fn follow_leader(&mut self, world: &mut World) {
        let escorts = world.rules.player.sidekick_escorts;
        if if world.rules.later.joins_anywhere {
            world.control.pad
        } else {
            world.pad
        }
        .holds(Buttons::DIRECTIONS | Buttons::JUMP)
        {
            world.follower.manual_timer = MANUAL_TICKS;
        }
        match world.follower.plan {
            Plan::Starting if escorts => self.enter_level(world),
            Plan::Starting => {
                self.take_over(world, false);
                world.follower.lost_timer = 0;
            }
            Plan::Away => self.wait_to_return(world),
            Plan::FlyingIn if escorts => self.fly_in_by_himself(world),
            Plan::FlyingIn => self.fly_in(world),
            Plan::Following if world.leader().is_dying() => {
                self.stop_spinning();
                self.timer = 0;
                self.take_off(world, Plan::FlyingIn);
            }
            Plan::Following => {
                self.vanish_if_lost(world);
                if !world.follower.manual_timer.is_waiting()
                    && !world.control.intangible
                    && !world.leader().spinning_top.ridden
                {
                    self.mimic(world);
                }
            }
            Plan::Stuck => {
                self.vanish_if_lost(world);
                if world.follower.manual_timer == 0 && self.control_lock == 0 {
                    self.dash_free(world);
                }
            }
            _ => self.escort(world),
        }
    }

    pub(super) fn forget_stance(&mut self, airborne: bool) {
        (
            self.facing_left,
            self.rolling,
            self.on_object,
            self.roll_jumping,
        ) = Default::default();
        (self.pushing, self.underwater, self.body.status.defeated) = Default::default();
        self.airborne = airborne;
    }

    pub(super) fn take_over(&mut self, world: &mut World, airborne: bool) {
        world.follower.plan = Plan::Following;
        world.control.release();
        self.forget_stance(airborne);
        self.halt();
        self.body.speed.y = Speed::ZERO;
        self.body.play(Pose::Walk);
    }

    fn take_off(&mut self, world: &mut World, plan: Plan) {
        world.follower.plan = plan;
        world.control.seize();
        self.forget_stance(true);
        self.body.play(Pose::Fly);
    }

    pub(super) fn vanish(&mut self, world: &mut World) {
        (world.follower.manual_timer, world.follower.lost_timer) = (0, 0);
        let pose = self.body.animation.current;
        self.take_off(world, Plan::Away);
        self.body.move_to(LIMBO);
        if world.rules.player.sidekick_escorts {
            self.body.move_to(FAR_LIMBO);
            (self.body.animation.current, self.ability.state) = (pose, 0);
        }
    }

    /// Tells when he has been off screen for too long.
    fn has_strayed(&self, world: &mut World) -> bool {
        let timer = &mut world.follower.lost_timer;
        *timer = if self.body.render.on_screen {
            0
        } else {
            timer.wrapping_add(1)
        };
        *timer >= LOST_TICKS
    }

    fn vanish_if_lost(&mut self, world: &mut World) {
        // Of a code pointer, he remembers only the upper half.
        let ground_id = if world.rules.player.sidekick_escorts {
            self.stood_on.map_or(0, |slot| world.id_in(slot) >> 16)
        } else {
            world.id_in(self.platform())
        } as u16;
        let lost_ground =
            !self.body.render.on_screen && self.on_object && ground_id != world.follower.ground_id;
        if lost_ground || self.has_strayed(world) {
            self.vanish(world);
        } else if self.on_object || !world.rules.later.joins_anywhere {
            world.follower.ground_id = ground_id;
        }
    }

    fn wait_to_return(&mut self, world: &mut World) {
        let (leader, control) = (world.partner.player, world.partner.control);
        let (now, escorts) = (
            leader.footprint(control.pad),
            world.rules.player.sidekick_escorts,
        );
        let is_free = !control.intangible
            && now.could_be_joined(world)
            && (world.rules.later.joins_anywhere || !control.is_held());
        let is_called = world.control.pad.holds(Buttons::JUMP | Buttons::START);
        if is_called || is_free && world.session.ticks.is_multiple_of(CHANCE_TICKS) {
            (world.follower.plan, world.follower.target) = (Plan::FlyingIn, leader.body.position());
            self.body.move_to(Vec2::new(
                leader.body.x,
                leader.body.y - world.downwards(ENTRY_HEIGHT),
            ));
            (self.body.in_front, self.spinning, self.timer) = (true, false, 0);
            if escorts {
                self.start_afresh(world);
            }
        }
    }

    fn start_afresh(&mut self, world: &mut World) {
        self.take_off(world, Plan::FlyingIn);
        (self.body.speed, self.body.ground_speed, self.foot_angles) = Default::default();
        (
            self.control_lock,
            self.invulnerable,
            self.invincibility_timer,
            self.shoes_timer,
            self.look_timer,
        ) = Default::default();
        (
            self.spinning_top,
            self.grip,
            self.coasting,
            self.jumping,
            self.wall_stall,
        ) = Default::default();
        self.tumble = Tumble {
            angle: self.tumble.angle,
            ..Tumble::default()
        };
        (self.body.layer, self.air) = (self.character.look().layer, FULL_AIR);
        self.ability = Ability {
            state: 0,
            detail: STAMINA,
        };
        self.show_flight(world);
    }

    /// He follows Sonic under water too, and joins him in mid-air.
    fn fly_in_by_himself(&mut self, world: &mut World) {
        let has_strayed = self.has_strayed(world);
        if has_strayed {
            world.follower.lost_timer = 0;
            self.take_off(world, Plan::Away);
            self.body.move_to(Vec2::default());
        }
        let (is_seen, joins_anywhere) = (
            has_strayed || self.body.render.on_screen,
            world.rules.later.joins_anywhere,
        );
        if is_seen {
            (self.ability.detail, self.airborne) = (STAMINA, true);
        }
        if is_seen || !joins_anywhere {
            self.show_flight(world);
        }
        if has_strayed {
            return;
        }
        let target = world.trail.ticks_ago(DELAY);
        let then = world.footprint(DELAY);
        if self.fly_to(world, target)
            && then.could_be_joined(world)
            && !(joins_anywhere && world.leader().is_dying())
        {
            let underwater = self.underwater;
            self.join_leader(world);
            self.underwater = underwater;
        } else if joins_anywhere {
            world.control.seize();
        }
    }

    /// Tells whether he has got there.
    fn fly_to(&mut self, world: &mut World, target: Vec2<Pixels>) -> bool {
        world.follower.target = target;
        let is_level = self.body.y == target.y;
        self.body.y += (target.y - self.body.y).raw().signum();
        self.fly_across_to(target.x, world.leader().body.speed.x) && is_level
    }

    pub(super) fn join_leader(&mut self, world: &mut World) {
        self.take_over(world, true);
        let leader = world.leader();
        (self.control_lock, self.body.in_front, self.path) = (0, leader.body.in_front, leader.path);
    }

    fn fly_in(&mut self, world: &mut World) {
        if self.has_strayed(world) {
            world.follower.lost_timer = 0;
            self.take_off(world, Plan::Away);
            return self.body.move_to(Vec2::default());
        }
        let mut target = world.trail.ticks_ago(DELAY);
        if world.has_water() && !world.rules.player.sidekick_escorts {
            target.y = target.y.min(world.water.surface - WATER_CLEARANCE);
        }
        let is_there = self.fly_to(world, target);
        if is_there && world.footprint(DELAY).could_be_joined(world) {
            self.touch_down_by_leader(world);
        }
    }

    /// Tells whether he has got there.
    fn fly_across_to(&mut self, x: Pixels, leader_speed: Speed) -> bool {
        let gap = x - self.body.x;
        if gap.is_zero() {
            return true;
        }
        let distance = gap.abs().raw() as u16;
        let step = (distance / 16).min(CATCH_UP) + leader_speed.whole().abs().raw() as u16 + 1;
        self.facing_left = !gap.is_positive();
        self.body.x += px(step.min(distance) as i16).negated_if(self.facing_left);
        step >= distance
    }

    fn touch_down_by_leader(&mut self, world: &mut World) {
        self.join_leader(world);
        let leader = &mut world.partner.player;
        // Original bug: this was meant to copy Sonic's forced roll to him, not his to Sonic.
        if self.spinning && !leader.body.is_playing(Pose::SPIN_DASH) {
            leader.spinning = true;
            leader.force_roll();
        }
    }

    fn mimic(&mut self, world: &mut World) {
        if self.control_lock != 0 && self.body.ground_speed.is_zero() {
            world.follower.plan = Plan::Stuck;
        }
        let then = world.footprint(DELAY);
        let (mut pad, ticks) = (then.pad, world.session.ticks);
        let wants_to_jump = self.pushing && !then.pushed() || {
            let (mut gap, leader) = (
                world.trail.ticks_ago(DELAY) - self.body.position(),
                world.leader(),
            );
            if world.rules.player.sidekick_escorts
                && !leader.on_object
                && leader.body.ground_speed < CLOSES_UP_FROM
            {
                gap.x -= DISTANCE;
            }
            self.close_gap(world, gap.x, then.faced_left(), &mut pad);
            if world.follower.jumping {
                pad.held = pad.held | Buttons::JUMP;
                world.follower.jumping = self.airborne;
            }
            let is_near = gap.x.abs().within(JUMP_FOR.x) || ticks.is_multiple_of(FAR_JUMP_TICKS);
            !world.follower.jumping && is_near && gap.y <= -JUMP_FOR.y
        };
        if wants_to_jump && ticks.is_multiple_of(CHANCE_TICKS) && !self.body.is_playing(Pose::Duck)
        {
            pad.press(Buttons::JUMP);
            world.follower.jumping = true;
        }
        world.control.pad = pad;
    }

    /// While he is moving and faces his goal, he also gains a pixel a tick for nothing.
    fn close_gap(&mut self, world: &World, gap: Pixels, leader_faced_left: bool, pad: &mut Pad) {
        if gap.is_zero() {
            self.facing_left = leader_faced_left;
            return;
        }
        let left = gap.is_negative();
        let escorts = world.rules.player.sidekick_escorts;
        if !gap.abs().within(if escorts { WIDE_SLACK } else { SLACK }) {
            pad.release(Buttons::LEFT | Buttons::RIGHT);
            pad.press(if left { Buttons::LEFT } else { Buttons::RIGHT });
        }
        if !self.body.ground_speed.is_zero()
            && self.facing_left == left
            && !(world.rules.later.joins_anywhere && world.control.carried)
        {
            self.body.x += px(1).negated_if(left);
        }
    }

    fn dash_free(&mut self, world: &mut World) {
        let ticks = world.session.ticks;
        let presses_jump = if self.spinning {
            ticks.is_multiple_of(CHARGE_TICKS)
        } else if self.body.ground_speed.is_zero() {
            self.facing_left = !self.body.x.unsigned_lt(world.leader().body.x);
            self.body.is_playing(Pose::Duck)
        } else {
            return;
        };
        world.control.pad = Pad::default();
        if ticks.is_multiple_of(DASH_TICKS) {
            world.follower.plan = Plan::Following;
        } else if presses_jump {
            world.control.pad.press(Buttons::DOWN | Buttons::JUMP);
        } else {
            world.control.pad.press(Buttons::DOWN);
        }
    }
}
