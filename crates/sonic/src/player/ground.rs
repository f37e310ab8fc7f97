//! On his feet: running, standing about, and keeping to the ground.

use super::sensors::footing;
use super::{LOW_AIR, Physics, Player, Pose};
use crate::camera::Gaze;
use crate::objects::retinue::raise_skid_dust;
use crate::prelude::*;
use crate::terrain::{Solidity, is_unsloped};

const SLOPE_FACTOR: Speed = Speed::from_raw(0x20); // 0.125 px/tick²
/// Braking through a standstill leaves him with this, the other way.
const TURNING_SPEED: Speed = Speed::from_raw(0x80); // 0.5 px/tick
const SKID_FROM: Speed = Speed::px(4);
/// He follows ground that is up to this far above or below his feet.
const REACH: Pixels = px(14);
/// Slower than this, he falls off walls and ceilings.
const GRIP_SPEED: Speed = Speed::from_raw(0x280); // 2.5 px/tick
const SLIP_LOCK_TICKS: u16 = 30;
/// In later games he follows it down by no more than his speed and this.
const SLOW_REACH: Pixels = px(4);
/// What a foot sensor reads when it finds nothing.
pub const NO_GROUND: Angle = Angle::from_raw(3);
/// In later games a slope that pulls this hard moves him from a standstill.
const PULL_FROM_REST: Speed = Speed::from_raw(0x0D); // 0.05078125 px/tick²
/// There, too slow on a slope of the first angle he slides, with this push. From the second, he falls.
const SLIDE_FROM: i8 = 24;
const SLIDE_PUSH: Speed = Speed::from_raw(0x80); // 0.5 px/tick
const FALL_FROM: i8 = 48;
const WALL_STALL_TICKS: u8 = 3;
/// A solid background crushes him once it reaches this far above his centre.
const CRUSH_HEIGHT: Pixels = px(4);

impl Player {
    pub(super) fn run(&mut self, world: &mut World) {
        let pull = self.slope_pull(SLOPE_FACTOR);
        if !self.body.ground_speed.is_zero()
            || self.slides_down_slopes(world) && pull.abs() >= PULL_FROM_REST
        {
            self.body.ground_speed += pull;
        }
        if !world.control.on_water_slide {
            self.obey_pad(world);
        }
        self.body.speed = self.body.angle.resolve(self.body.ground_speed);
        self.stop_at_wall(world);
        self.roll_if_asked(world);
    }

    /// Nothing on a ceiling.
    pub(super) fn slope_pull(&self, factor: Speed) -> Speed {
        let on_ceiling = Direction::under(self.body.angle) == Direction::Up;
        if on_ceiling {
            Speed::ZERO
        } else {
            factor.scaled(self.body.angle.sin())
        }
    }

    pub(super) fn is_upright(&self) -> bool {
        Direction::under(self.body.angle) == Direction::Down
    }

    /// The ways that the pad asks him to go, as "leftwards?". Left comes first if both are held.
    pub(super) fn steering(world: &World) -> impl Iterator<Item = bool> + use<> {
        let pad = world.control.pad;
        [(Buttons::LEFT, true), (Buttons::RIGHT, false)]
            .into_iter()
            .filter(move |it| pad.holds(it.0))
            .map(|it| it.1)
    }

    fn obey_pad(&mut self, world: &mut World) {
        let is_free = self.control_lock == 0;
        if is_free {
            for left in Self::steering(world) {
                if self.is_moving_against(left) {
                    self.skid(world, left)
                } else {
                    self.accelerate(world, left)
                }
            }
        }
        if is_free && self.is_upright() && self.body.ground_speed.is_zero() {
            self.stand_still(world);
        } else {
            self.turn_gaze(world, Gaze::look_ahead);
        }
        // Original quirk: holding a direction stops friction even while control is locked.
        if !world.control.pad.holds(Buttons::LEFT | Buttons::RIGHT) {
            let physics = if self.is_super(world) {
                Physics::NORMAL
            } else {
                self.physics(world)
            };
            self.body.ground_speed = self.body.ground_speed.slowed_by(physics.acceleration);
        }
    }

    pub(super) fn is_moving_against(&self, left: bool) -> bool {
        let speed = self.body.ground_speed;
        if left {
            speed.is_positive()
        } else {
            speed.is_negative()
        }
    }

    pub(super) fn accelerate(&mut self, world: &World, left: bool) {
        if self.facing_left != left {
            (self.facing_left, self.pushing) = (left, false);
            self.restart_walk();
        }
        let (physics, forwards) = (self.physics(world), self.body.ground_speed.negated_if(left));
        let limit = if world.rules.player.keeps_extra_speed {
            forwards.max(physics.top_speed)
        } else {
            physics.top_speed
        };
        self.body.ground_speed = (forwards + physics.acceleration)
            .min(limit)
            .negated_if(left);
        self.body.play(Pose::Walk);
    }

    /// Slows him against his motion. Original quirk: coming exactly to rest counts as turning when
    /// he was moving left, and not when he was moving right.
    pub(super) fn brake(&mut self, by: Speed, left: bool) {
        let remaining = self.body.ground_speed.abs() - by;
        let turns = remaining.is_negative() || remaining.is_zero() && !left;
        self.body.ground_speed = if turns { TURNING_SPEED } else { -remaining }.negated_if(left);
    }

    pub(super) fn skid(&mut self, world: &mut World, left: bool) {
        self.brake(self.physics(world).deceleration, left);
        // Original bug: the check of his angle wipes out the speed's fraction, so going left he
        // skids from anything over 3 pixels a tick.
        let whole_speed = Speed::px(self.body.ground_speed.whole().raw());
        let is_spiralling = world.rules.player.even_animation && self.tumble.one_way;
        if self.is_upright() && !is_spiralling && whole_speed.negated_if(!left) >= SKID_FROM {
            self.body.play(Pose::Skid);
            self.facing_left = !left;
            if world.rules.player.dust && self.air >= LOW_AIR {
                raise_skid_dust(self.dust(world));
            }
        }
    }

    /// Shortens this tick's move so that it ends at the wall. Not while he is upside down.
    pub(super) fn stop_at_wall(&mut self, world: &mut World) {
        let speed = self.body.ground_speed;
        let only_ahead = world.rules.player.pushes_only_ahead;
        let is_square = world.rules.later.knows_ceilings
            && self.body.angle == self.body.angle.nearest_right_angle();
        if speed.is_zero()
            || world.control.hold.passes_walls
            || (self.body.angle + Angle::QUARTER).signed() < 0 && !is_square
        {
            return;
        }
        let ahead = self.body.angle
            + if speed.is_negative() {
                Angle::QUARTER
            } else {
                -Angle::QUARTER
            };
        let distance = self.distance_ahead(world, ahead);
        if !distance.is_negative() {
            return;
        }
        // Sandopolis' slopes of 45° count the same way to the left as to the right.
        let evened = world.session.zone == Zone::Sandopolis && ahead.signed() < 0;
        let direction = Direction::under(ahead - Angle::from_raw(evened.into()));
        let excess = direction.offset(distance);
        self.body.speed =
            self.body.speed + Vec2::new(Speed::px(excess.x.raw()), Speed::px(excess.y.raw()));
        if !direction.is_vertical() {
            self.pushing |= !only_ahead || self.facing_left == direction.is_backwards();
            self.body.ground_speed = Speed::ZERO;
        }
    }

    pub(super) fn move_along_ground(&mut self, world: &mut World) {
        self.keep_in_bounds(world);
        self.body.shift(world.felt_speed(&self.body));
        self.follow_ground(world);
        self.slip_if_slow(world);
        self.yield_to_background(world);
    }

    pub(super) fn yield_to_background(&mut self, world: &mut World) {
        if !world.terrain.background_solid {
            return;
        }
        world.terrain.angles[0] = Angle::ZERO;
        let chest = self.body.position() + Direction::Up.offset(CRUSH_HEIGHT);
        if world
            .sense(&self.body, 0, chest, Direction::Down, Solidity::Sides)
            .distance
            .is_negative()
        {
            return self.die(world);
        }
        let sides = 1 + usize::from(world.rules.later.crushes_both_ways);
        for side in [Direction::Left, Direction::Right].into_iter().take(sides) {
            let distance = self.wall_distance(world, self.body.position(), side);
            self.body.x += side.offset(distance.min(px(0))).x;
        }
    }

    /// In Angel Island 1, a right wall that he is too deep in leaves him be for a few ticks.
    fn stalls_in_wall(&mut self, world: &World, distance: Pixels) -> bool {
        if distance >= -REACH {
            return distance.is_negative() && self.wall_stall.is_waiting();
        }
        let stalls = world.session.is_in(Zone::AngelIsland, 1);
        if stalls {
            self.wall_stall = WALL_STALL_TICKS;
        }
        stalls
    }

    pub(super) fn follow_ground(&mut self, world: &mut World) {
        self.body.angle = world.felt_angle(self.body.angle);
        self.keep_to_ground(world);
        self.body.angle = world.felt_angle(self.body.angle);
    }

    fn keep_to_ground(&mut self, world: &mut World) {
        world.terrain.path = self.path;
        if self.on_object {
            world.terrain.angles = [Angle::ZERO; 2];
            return;
        }
        world.terrain.angles = [NO_GROUND; 2];
        let down = footing(self.body.angle);
        let ground = self.sense_corners(world, down, Solidity::Top).nearer;
        let rules = world.rules.player;
        let is_sharp =
            (ground.angle - self.body.angle).signed().unsigned_abs() >= Angle::EIGHTH.raw();
        self.body.angle = if is_unsloped(ground.angle) || is_sharp && rules.ignores_sharp_turns {
            self.body.angle.nearest_right_angle()
        } else {
            ground.angle
        };
        let along = if down.is_vertical() {
            self.body.speed.x
        } else {
            self.body.speed.y
        };
        let reach = if rules.reach_follows_speed {
            (along.whole().abs() + SLOW_REACH).min(REACH)
        } else {
            REACH
        };
        if ground.distance > reach && self.grip == 0 {
            (self.airborne, self.pushing) = (true, false);
            self.restart_walk();
        } else if down == Direction::Right && self.stalls_in_wall(world, ground.distance) {
            self.body.angle = down.slope();
        } else if ground.distance >= -REACH {
            self.body
                .move_to(self.body.position() + down.offset(ground.distance));
        }
    }

    fn slides_down_slopes(&self, world: &World) -> bool {
        world.rules.player.slides_down_slopes
            && (!self.is_tails() || world.rules.later.tails_slides)
    }

    pub(super) fn slip_if_slow(&mut self, world: &World) {
        if self.grip != 0
            || self.control_lock.is_waiting()
            || !self.body.ground_speed.abs().unsigned_lt(GRIP_SPEED)
        {
            return;
        }
        let slope = self.body.angle.signed();
        if !self.slides_down_slopes(world) {
            if !self.is_upright() {
                self.body.ground_speed = Speed::ZERO;
                (self.airborne, self.control_lock) = (true, SLIP_LOCK_TICKS);
            }
        } else if !(-SLIDE_FROM..SLIDE_FROM).contains(&slope) {
            self.control_lock = SLIP_LOCK_TICKS;
            if (-FALL_FROM..FALL_FROM).contains(&slope) {
                self.body.ground_speed += SLIDE_PUSH.negated_if(slope < 0);
            } else {
                self.airborne = true;
            }
        }
    }
}
