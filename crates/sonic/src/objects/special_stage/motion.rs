//! How he moves in the maze. Rolling and falling are apart: each has its own speed, and its own test
//! for walls.

use super::SpecialSonic;
use crate::maze::Cell;
use crate::prelude::*;

const ACCELERATION: Speed = Speed::from_raw(0x0C); // 0.046875 px/tick²
const DECELERATION: Speed = Speed::from_raw(0x40); // 0.25 px/tick²
const FRICTION: Speed = ACCELERATION;
const TOP_SPEED: Speed = Speed::px(8);
/// Letting go of the button does not cut it short.
const JUMP: Speed = Speed::from_raw(0x680); // 6.5 px/tick
const MAZE_GRAVITY: Speed = Speed::from_raw(0x2A); // 0.1640625 px/tick²
/// From his position to the top left of his box, which is as large as a block.
pub const TO_CORNER: Vec2<Pixels> = Vec2::new(px(20), px(68));

impl SpecialSonic {
    /// Up the screen, whatever he stands on.
    pub(super) fn jump(&mut self, body: &mut Body, world: &World) {
        if world.control.pad.pressed.any(Buttons::JUMP) {
            body.speed = (-world.maze.tilt() - Angle::QUARTER).resolve(JUMP);
            self.airborne = true;
        }
    }

    /// Along whichever of the maze's axes is nearer to level, in the air too.
    pub(super) fn roll(&mut self, body: &mut Body, world: &mut World) {
        let pad = world.control.pad;
        for (button, leftwards) in [(Buttons::LEFT, true), (Buttons::RIGHT, false)] {
            if pad.holds(button) {
                self.facing_left = leftwards;
                let speed = pushed(body.ground_speed.negated_if(leftwards));
                body.ground_speed = speed.negated_if(leftwards);
            }
        }
        if !pad.holds(Buttons::LEFT | Buttons::RIGHT) {
            body.ground_speed = body.ground_speed.slowed_by(FRICTION);
        }
        let (level, mut moved) = (-world.maze.tilt().nearest_right_angle(), *body);
        moved.shift(level.resolve(body.ground_speed));
        if self.runs_into_block(moved.position(), world) {
            body.ground_speed = Speed::ZERO;
        } else {
            *body = moved;
        }
    }

    /// Gains speed down the screen. Original quirk: any block that stops him counts as a floor,
    /// so he can jump off a wall or a ceiling.
    pub(super) fn fall(&mut self, body: &mut Body, world: &mut World) {
        let (tilt, now) = (world.maze.tilt(), body.exact_position());
        let pulled = |from: Position, speed: Speed, share: i16| {
            // The test for walls keeps the fraction of the pull that his speed then drops.
            let pull = i32::from(MAZE_GRAVITY.raw()) * i32::from(share);
            let to = Position::from_raw((from + speed).raw().wrapping_add(pull));
            (to.pixel, speed + MAZE_GRAVITY.scaled(share))
        };
        let (mut x, x_speed) = pulled(now.x, body.speed.x, tilt.sin());
        let (y, y_speed) = pulled(now.y, body.speed.y, tilt.cos());
        (body.speed, self.airborne) = (Vec2::new(x_speed, y_speed), true);
        if self.runs_into_block(Vec2::new(x, body.y), world) {
            (x, body.speed.x, self.airborne) = (body.x, Speed::ZERO, false);
        }
        if self.runs_into_block(Vec2::new(x, y), world) {
            (body.speed.y, self.airborne) = (Speed::ZERO, false);
        }
    }

    fn runs_into_block(&mut self, position: Vec2<Pixels>, world: &mut World) -> bool {
        let mut is_blocked = false;
        for cell in Cell::at(position + TO_CORNER).square() {
            let block = world.block_in(cell);
            if block.is_solid() {
                (self.touched, self.touched_cell, is_blocked) = (block, Some(cell), true);
            }
        }
        is_blocked
    }
}

/// A speed after a tick of holding the way that counts as positive.
fn pushed(speed: Speed) -> Speed {
    if speed.is_negative() {
        speed + DECELERATION
    } else {
        (speed + ACCELERATION).min(TOP_SPEED)
    }
}
