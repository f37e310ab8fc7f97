//! Jumping, falling and landing.

use super::{Character, Player, Pose};
use crate::prelude::*;
use crate::terrain::Surface;

const JUMP: Speed = Speed::from_raw(0x680); // 6.5 px/tick
const SUPER_JUMP: Speed = Speed::px(8);
const UNDERWATER_JUMP: Speed = Speed::from_raw(0x380); // 3.5 px/tick
/// Letting go of the button slows a rise to this.
const RELEASED_JUMP: Speed = Speed::px(-4);
const UNDERWATER_RELEASED_JUMP: Speed = Speed::px(-2);
const HEADROOM: Pixels = px(6);
const UNDERWATER_GRAVITY: Speed = Speed::from_raw(0x10); // 0.0625 px/tick²
/// The limit on being thrown upwards, and on the speed that a steep landing gives.
const TOP_SPEED: Speed = Speed::from_raw(0xFC0); // 15.75 px/tick
/// Near the top of a rise, from this speed on, he loses a 32nd of his x speed each tick.
const DRAG_FROM: Speed = Speed::px(-4);
/// He rights himself by this much a tick.
const RIGHTING: i8 = 2;
/// He lands on a floor that is at most this much, plus his fall in a tick, above his feet.
const LANDING_DEPTH: i8 = 8;
const KNUCKLES_JUMP: Speed = Speed::px(6);
const KNUCKLES_UNDERWATER_JUMP: Speed = Speed::px(3);
/// Moving left, a ceiling that he is this deep in is taken for a wall behind him.
const FALSE_CEILING: Pixels = px(20);

/// Within 45° of a wall, and within 22.5° of level.
fn is_steep(slope: Angle) -> bool {
    !Direction::under(slope).is_vertical()
}

fn is_shallow(slope: Angle) -> bool {
    slope.raw().wrapping_add(0x10) & 0x20 == 0
}

impl Player {
    /// A jump takes the place of this tick's move.
    pub(super) fn jumps(&mut self, world: &mut World) -> bool {
        if !world.control.pad.pressed.any(Buttons::JUMP) {
            return false;
        }
        let overhead = world.felt_angle(self.body.angle) + Angle::HALF;
        world.terrain.angles = [overhead; 2];
        if self
            .sense_side(world, Direction::under(overhead))
            .nearer
            .distance
            < HEADROOM
        {
            return false;
        }
        let force = match (self.character, self.underwater) {
            (Character::Knuckles, false) => KNUCKLES_JUMP,
            (Character::Knuckles, true) => KNUCKLES_UNDERWATER_JUMP,
            (_, true) => UNDERWATER_JUMP,
            (Character::Sonic, _) if self.is_super(world) => SUPER_JUMP,
            _ => JUMP,
        };
        self.body.speed = self.body.speed + (self.body.angle - Angle::QUARTER).resolve(force);
        (self.airborne, self.jumping, self.pushing, self.grip) = (true, true, false, 0);
        if self.rolling {
            // Original bug: he jumps out of a roll with his standing size.
            if !world.rules.cd.roll_jump_keeps_size {
                self.stand_tall();
            }
            self.roll_jumping = true;
        } else {
            self.keeping_footing(world, Self::curl_up);
        }
        true
    }

    pub(super) fn fly(&mut self, world: &mut World) {
        match self.character {
            _ if self.rolling => self.drop_passenger(world),
            Character::Tails if self.ability.state != 0 => return self.whirl(world),
            Character::Knuckles if self.ability.state != 0 => return self.soar(world),
            _ => {}
        }
        if !self.jumping || self.body.speed.y < self.released_jump() {
            self.limit_rise(world);
        } else if world.rules.player.abilities {
            self.use_ability_if_asked(world);
        } else if self.body.speed.y.whole().is_zero() {
            self.transform_if_able(world);
        }
        self.drift(world, self.gravity());
    }

    pub(super) fn gravity(&self) -> Speed {
        if self.underwater {
            UNDERWATER_GRAVITY
        } else {
            GRAVITY
        }
    }

    fn released_jump(&self) -> Speed {
        if self.underwater {
            UNDERWATER_RELEASED_JUMP
        } else {
            RELEASED_JUMP
        }
    }

    pub(super) fn drift(&mut self, world: &mut World, gravity: Speed) {
        self.steer_and_drag(world);
        self.keep_in_bounds(world);
        world.let_fall(&mut self.body, gravity);
        let tilt = self.body.angle.signed();
        self.body.angle = Angle::from_raw((tilt - tilt.clamp(-RIGHTING, RIGHTING)) as u8);
        self.tumble.turn(self.body.ground_speed.is_negative());
        self.collide_in_air(world);
    }

    pub(super) fn steer_and_drag(&mut self, world: &mut World) {
        self.steer_in_air(world);
        self.gaze(world).recentre();
        if (DRAG_FROM..Speed::ZERO).contains(&self.body.speed.y) {
            self.body.speed.x -= self.body.speed.x >> 5;
        }
    }

    pub(super) fn limit_rise(&mut self, world: &World) {
        let limit = match self.jumping {
            false if self.spinning => return,
            false => -TOP_SPEED,
            true if world.control.pad.holds(Buttons::JUMP) => return,
            true => self.released_jump(),
        };
        self.body.speed.y = self.body.speed.y.max(limit);
    }

    fn steer_in_air(&mut self, world: &World) {
        let (can_steer, physics) = (!self.roll_jumping, self.physics(world));
        for left in Self::steering(world).filter(|_| can_steer) {
            self.facing_left = left;
            let forwards = self.body.speed.x.negated_if(left);
            let limit = if world.rules.player.keeps_extra_air_speed {
                forwards.max(physics.top_speed)
            } else {
                physics.top_speed
            };
            self.body.speed.x = (forwards + physics.acceleration * 2)
                .min(limit)
                .negated_if(left);
        }
    }

    pub(super) fn main_direction(&self) -> Direction {
        Direction::under(
            Angle::of(self.body.speed.x.raw(), self.body.speed.y.raw()) - Angle::QUARTER,
        )
    }

    /// Which sensors are awake depends on which way he is mostly moving.
    pub fn collide_in_air(&mut self, world: &mut World) {
        match self.main_direction() {
            Direction::Down => {
                self.bump_walls(world);
                self.land_from_fall(world);
            }
            Direction::Up => {
                self.bump_walls(world);
                match self.bump_ceiling(world) {
                    Some(slope) if is_steep(slope) => {
                        self.body.angle = slope;
                        if world.rules.cd.ceiling_landing_stays_curled {
                            self.land_as_he_is(world);
                        } else if world.rules.player.ceiling_landing_walks {
                            self.land_on_terrain(world);
                        } else {
                            self.land(world);
                        }
                        self.run_off_fall();
                    }
                    Some(_) => self.body.speed.y = Speed::ZERO,
                    None => {}
                }
            }
            side => self.collide_sideways(world, side),
        }
    }

    fn collide_sideways(&mut self, world: &mut World, side: Direction) {
        let slides = world.rules.player.slides_along_walls;
        if self.bump_wall(world, side) {
            self.body.ground_speed = self.body.speed.y;
            if !slides {
                return;
            }
        }
        let feels_floor = !self.body.speed.y.is_negative() || slides && self.is_in_current(world);
        if self.scrape_ceiling(world, side).is_none() && feels_floor {
            let floor = self.sense_felt_side(world, Direction::Down).nearer;
            if floor.distance.is_negative() {
                self.touch_down(world, floor);
                self.keep_x_speed();
                self.land_on_terrain(world);
            }
        }
    }

    /// If he was in a ceiling: whether that turned out to be a wall.
    pub(super) fn scrape_ceiling(&mut self, world: &mut World, side: Direction) -> Option<bool> {
        let depth = Some(-self.sense_felt_side(world, Direction::Up).nearer.distance)
            .filter(|it| it.is_positive())?;
        if world.rules.player.slides_along_walls
            && side == Direction::Left
            && depth >= FALSE_CEILING
        {
            return Some(self.bump_wall(world, Direction::Right));
        }
        self.body.y += world.downwards(depth);
        self.body.speed.y = self.body.speed.y.max(Speed::ZERO);
        Some(false)
    }

    fn bump_walls(&mut self, world: &mut World) {
        self.bump_wall(world, Direction::Left);
        self.bump_wall(world, Direction::Right);
    }

    pub(super) fn bump_wall(&mut self, world: &mut World, side: Direction) -> bool {
        let distance = self.wall_distance(world, self.body.position(), side);
        if distance.is_negative() {
            self.body.x += side.offset(distance).x;
            self.body.speed.x = Speed::ZERO;
        }
        distance.is_negative()
    }

    /// The slope of the ceiling, if he was in one.
    pub(super) fn bump_ceiling(&mut self, world: &mut World) -> Option<Angle> {
        let ceiling = Some(self.sense_felt_side(world, Direction::Up).nearer)
            .filter(|it| it.distance.is_negative())?;
        self.body.y -= world.downwards(ceiling.distance);
        Some(ceiling.angle)
    }

    fn land_from_fall(&mut self, world: &mut World) {
        let floors = self.sense_felt_side(world, Direction::Down);
        let deepest = (self.body.speed.y.whole().raw() as i8)
            .wrapping_add(LANDING_DEPTH)
            .wrapping_neg();
        let is_in_reach = |floor: Surface| floor.distance.raw() as i8 >= deepest;
        if !floors.nearer.distance.is_negative()
            || !is_in_reach(floors.nearer) && !is_in_reach(floors.farther)
        {
            return;
        }
        self.touch_down(world, floors.nearer);
        if is_steep(self.body.angle) {
            self.body.speed = Vec2::new(Speed::ZERO, self.body.speed.y.min(TOP_SPEED));
        } else if is_shallow(self.body.angle) {
            self.keep_x_speed();
            return self.land_on_terrain(world);
        } else {
            self.body.speed.y = self.body.speed.y >> 1;
        }
        self.land_on_terrain(world);
        self.run_off_fall();
    }

    pub(super) fn touch_down(&mut self, world: &World, floor: Surface) {
        self.body.y += world.downwards(floor.distance);
        self.body.angle = floor.angle;
    }

    /// A forced roll goes on.
    fn land_on_terrain(&mut self, world: &mut World) {
        if self.spinning {
            self.land_as_he_is(world);
        } else {
            self.body.play(Pose::Walk);
            self.land(world);
        }
    }

    pub fn keep_x_speed(&mut self) {
        (self.body.ground_speed, self.body.speed.y) = (self.body.speed.x, Speed::ZERO);
    }

    /// His y speed becomes speed along the slope.
    fn run_off_fall(&mut self) {
        self.body.ground_speed = self.body.speed.y.negated_if(self.body.angle.signed() < 0);
    }
}
