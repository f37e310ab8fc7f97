//! Death Egg's reversed gravity. His speeds and angles stay as they would be the right way up, and
//! are mirrored wherever they meet the level.

use super::Player;
use crate::prelude::*;
use crate::terrain::{Solidity, Surface};

impl World {
    /// How far down the screen a player goes who falls by `distance`.
    pub(crate) fn downwards(&self, distance: Pixels) -> Pixels {
        distance.negated_if(self.events.gravity_reversed)
    }

    /// Which way on the screen a player's `direction` is.
    pub(crate) fn as_felt(&self, direction: Direction) -> Direction {
        match direction {
            Direction::Down if self.events.gravity_reversed => Direction::Up,
            Direction::Up if self.events.gravity_reversed => Direction::Down,
            other => other,
        }
    }

    /// Turns the level's angle into the player's, or back.
    pub(crate) fn felt_angle(&self, angle: Angle) -> Angle {
        if self.events.gravity_reversed {
            Angle::HALF - angle
        } else {
            angle
        }
    }

    /// The speed on the screen of something that gravity has hold of.
    pub(crate) fn felt_speed(&self, body: &Body) -> Vec2<Speed> {
        Vec2::new(
            body.speed.x,
            body.speed.y.negated_if(self.events.gravity_reversed),
        )
    }

    /// Moves it by its speed, and then it gains `gravity`.
    pub(crate) fn let_fall(&self, body: &mut Body, gravity: Speed) {
        body.shift(self.felt_speed(body));
        body.speed.y += gravity;
    }
}

impl Player {
    /// For a change of size: whatever `act` lowers him by is towards his own floor.
    pub(super) fn keeping_footing(&mut self, world: &World, act: impl FnOnce(&mut Self)) {
        let y = self.body.y;
        act(self);
        self.body.y = y + world.downwards(self.body.y - y);
    }

    /// What he could stand on, from `point` on.
    pub(super) fn floor_from(&self, world: &mut World, point: Vec2<Pixels>) -> Surface {
        (world.terrain.path, world.terrain.angles[0]) = (self.path, Angle::ZERO);
        let down = world.as_felt(Direction::Down);
        world.sense(&self.body, 0, point, down, Solidity::Top)
    }
}
