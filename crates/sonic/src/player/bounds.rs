//! The edges of the level.

use super::Player;
use crate::camera::SCREEN;
use crate::events::Boss;
use crate::prelude::*;

/// From the camera's limits.
const LEFT_MARGIN: Pixels = px(16);
const RIGHT_MARGIN: Pixels = px(296);
/// Outside a boss fight he may run this much further, off the screen.
const RUN_OFF: Pixels = px(64);
/// Past here, Scrap Brain 2's pit leads to act 3.
const TRAP_DOOR_X: Pixels = px(0x2000);

impl Player {
    /// The camera's left, right and bottom limits, as they hold for him.
    pub(super) fn limits(&self, world: &World) -> [Pixels; 3] {
        if self.is_tails() && !world.rules.player.shares_camera {
            [world.tails.left, world.tails.right, world.tails.bottom]
        } else {
            [world.camera.left, world.camera.right, world.camera.bottom]
        }
    }

    pub(super) fn keep_in_bounds(&mut self, world: &mut World) {
        let [left, right, bottom] = self.limits(world);
        let kept_on_screen = world.rules.player.kept_on_screen;
        let is_locked_in =
            kept_on_screen || world.camera.boss_lock || world.events.current_boss != Boss::None;
        let left = left + LEFT_MARGIN;
        let right = right + RIGHT_MARGIN + if is_locked_in { px(0) } else { RUN_OFF };
        let next_x = self.body.next_position().x;
        if next_x.unsigned_lt(left)
            || !next_x.unsigned_lt(right + i16::from(world.rules.later.reaches_right_limit))
        {
            self.body.x = if next_x.unsigned_lt(left) {
                left
            } else {
                right
            };
            self.body.x_sub = 0;
            self.halt();
        }

        // Original bug: while the limit is still moving down, he can outrun it and die.
        let is_inside = if world.events.gravity_reversed {
            self.body.y > world.camera.top
        } else {
            self.body.y <= bottom + SCREEN.y
        };
        if is_inside || world.events.bottomless {
            return;
        }
        if world.session.is_in(Zone::ScrapBrain, 2) && !self.body.x.unsigned_lt(TRAP_DOOR_X) {
            world.checkpoint.forget();
            world.session.go_to(Zone::Labyrinth, 4);
            world.session.restart = true;
        } else {
            self.die(world);
        }
    }
}
