//! Where his sensors are.

use super::Player;
use crate::prelude::*;
use crate::terrain::{Solidity, Surface, is_unsloped};

/// How far from his centre he feels a wall.
const PUSH_RADIUS: Pixels = px(10);
/// On flat ground he feels for walls this much lower, so that he does not walk up steps.
const STEP_DROP: Pixels = px(8);

/// Where his feet point. Floor and ceiling get the diagonals.
pub fn footing(angle: Angle) -> Direction {
    match angle.raw() {
        0x21..=0x5F => Direction::Left,
        0x60..=0xA0 => Direction::Up,
        0xA1..=0xDF => Direction::Right,
        _ => Direction::Down,
    }
}

/// The two readings of a pair of sensors.
#[derive(Clone, Copy)]
pub struct Pair {
    pub nearer: Surface,
    pub farther: Surface,
}

impl Player {
    /// Casts from the two corners of his box on one side. The second sensor wins a tie.
    pub(super) fn sense_corners(
        &self,
        world: &mut World,
        direction: Direction,
        solidity: Solidity,
    ) -> Pair {
        world.terrain.path = self.path;
        let middle = self.body.position() + direction.offset(self.body.height_radius());
        let to_first = if direction.is_vertical() {
            Direction::Right
        } else {
            Direction::Up
        };
        let aside = to_first.offset(self.body.width_radius());
        let first = world.sense(&self.body, 0, middle + aside, direction, solidity);
        let second = world.sense(&self.body, 1, middle - aside, direction, solidity);
        if second.distance <= first.distance {
            Pair {
                nearer: second,
                farther: first,
            }
        } else {
            Pair {
                nearer: first,
                farther: second,
            }
        }
    }

    /// What he would hit on one side: things to stand on below, and walls elsewhere.
    pub(super) fn sense_side(&self, world: &mut World, direction: Direction) -> Pair {
        let solidity = if direction == Direction::Down {
            Solidity::Top
        } else {
            Solidity::Sides
        };
        let mut pair = self.sense_corners(world, direction, solidity);
        if is_unsloped(pair.nearer.angle) {
            pair.nearer.angle = direction.slope();
        }
        pair
    }

    /// The same for his floor or his ceiling, whichever way up he is.
    pub(super) fn sense_felt_side(&self, world: &mut World, direction: Direction) -> Pair {
        let mut pair = self.sense_side(world, world.as_felt(direction));
        pair.nearer.angle = world.felt_angle(pair.nearer.angle);
        pair
    }

    /// The two ends of a line to each sensor: at his feet, at his sides, and in the air at his head.
    pub(crate) fn sensor_lines(&self) -> impl Iterator<Item = (Vec2<Pixels>, Vec2<Pixels>)> {
        let angle = if self.airborne {
            Angle::ZERO
        } else {
            self.body.angle
        };
        let (centre, down, ahead) = (
            self.body.position(),
            footing(angle),
            footing(angle + Angle::QUARTER),
        );
        let feet = down.offset(self.body.height_radius());
        let head = if self.airborne { feet } else { Vec2::default() };
        let (aside, push) = (
            ahead.offset(self.body.width_radius()),
            ahead.offset(PUSH_RADIUS),
        );
        let is_flat = !self.airborne && angle.raw() < 8;
        let waist = centre + down.offset(if is_flat { STEP_DROP } else { px(0) });
        [centre + aside, centre - aside]
            .map(|side| (side - head, side + feet))
            .into_iter()
            .chain([(waist - push, waist + push)])
    }

    /// The distance to a wall, from where his centre is or will be.
    pub(super) fn wall_distance(
        &self,
        world: &mut World,
        centre: Vec2<Pixels>,
        direction: Direction,
    ) -> Pixels {
        world.terrain.path = self.path;
        let point = centre + direction.offset(PUSH_RADIUS);
        world
            .sense(&self.body, 0, point, direction, Solidity::Sides)
            .distance
    }

    /// The distance to a wall once he has moved, looking along the slope `ahead`.
    pub(super) fn distance_ahead(&self, world: &mut World, ahead: Angle) -> Pixels {
        world.terrain.angles = [ahead; 2];
        let direction = footing(ahead);
        let mut centre = Body {
            speed: world.felt_speed(&self.body),
            ..self.body
        }
        .next_position();
        let is_flat = ahead.raw() % Angle::QUARTER.raw() < 8;
        if is_flat && !direction.is_vertical() {
            centre.y += STEP_DROP;
        }
        self.wall_distance(world, centre, direction)
    }
}
