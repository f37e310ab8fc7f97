//! Standing still: at an edge, looking about, or tired of waiting.

use super::ground::NO_GROUND;
use super::{Character, Player, Pose};
use crate::camera::Gaze;
use crate::prelude::*;

/// He balances over a drop at least this deep, or this near to the end of an object.
const DROP: Pixels = px(12);
const MARGIN: Pixels = px(4);
const NARROW_MARGIN: Pixels = px(2);
/// This much further out, Sonic teeters.
const TEETER: Pixels = px(6);
/// From these cues of his wait on, he has to blink, or to get up, before he moves.
const BORED_CUE: u8 = 0x1E;
const LYING_CUE: u8 = 0xAC;
/// Knuckles skips to this cue of his balance when he has to turn to the edge.
const TURNED_CUE: u8 = 4;

impl Player {
    pub(super) fn stand_still(&mut self, world: &mut World) {
        self.pushing = false;
        self.body.play(Pose::Wait);
        let (pad, delay) = (world.control.pad, world.rules.camera.look_delay);
        if let Some(left) = self.brink(world) {
            self.balance(world, left);
            self.turn_gaze(world, Gaze::look_ahead);
        } else if pad.holds(Buttons::UP | Buttons::DOWN) {
            let up = if world.rules.later.down_wins {
                !pad.holds(Buttons::DOWN)
            } else {
                pad.holds(Buttons::UP)
            };
            self.body.play(if up { Pose::LookUp } else { Pose::Duck });
            let reversed = world.events.gravity_reversed;
            self.turn_gaze(world, |gaze| gaze.look(up, reversed, delay));
        } else {
            self.turn_gaze(world, Gaze::look_ahead);
        }
    }

    fn has_four_balances(&self, world: &World) -> bool {
        world.rules.player.four_balances && !self.is_tails()
    }

    /// Whether he stands at an edge, and if so whether it is to his left.
    pub(super) fn brink(&self, world: &mut World) -> Option<bool> {
        let [at_left, at_right] = if self.on_object {
            let margin = if self.has_four_balances(world) {
                NARROW_MARGIN
            } else {
                MARGIN
            };
            self.near_ends_of_platform(world, margin)?
        } else if !self.is_over_drop(world, self.body.x) {
            return None;
        } else {
            let [right, left] = self.foot_angles.map(|angle| angle == NO_GROUND);
            [left && !right, right]
        };
        (at_left || at_right).then_some(at_left)
    }

    fn near_ends_of_platform(&self, world: &World, margin: Pixels) -> Option<[bool; 2]> {
        let platform = Some(world.body(self.platform())).filter(|it| !it.status.defeated)?;
        let from_left = self.body.x - platform.x + platform.half_width();
        Some([
            from_left < margin,
            from_left >= platform.half_width() * 2 - margin,
        ])
    }

    pub fn floor_distance(&self, world: &mut World, x: Pixels) -> Pixels {
        let feet = Vec2::new(x, self.body.y + world.downwards(self.body.height_radius()));
        self.floor_from(world, feet).distance
    }

    fn is_over_drop(&self, world: &mut World, x: Pixels) -> bool {
        self.floor_distance(world, x) >= DROP
    }

    fn balance(&mut self, world: &mut World, left: bool) {
        if self.character == Character::Knuckles && self.facing_left != left {
            let animation = &mut self.body.animation;
            (animation.shown, animation.cue, animation.timer) =
                (Pose::Balance.ordinal(), TURNED_CUE, 0);
        }
        if world.rules.player.faces_every_edge {
            self.facing_left = left;
        }
        if !self.has_four_balances(world)
            || self.character == Character::Knuckles
            || self.is_super(world)
        {
            self.facing_left = left;
            return self.body.play(Pose::Balance);
        }
        let teeters = if self.on_object {
            self.near_ends_of_platform(world, NARROW_MARGIN - TEETER)
                .is_some_and(|ends| ends[usize::from(!left)])
        } else {
            self.is_over_drop(world, self.body.x - TEETER.negated_if(left))
        };
        self.body.play(match (self.facing_left == left, teeters) {
            (true, false) => Pose::Balance,
            (true, true) => Pose::TEETER,
            (false, false) => Pose::BALANCE_BACKWARDS,
            (false, true) => Pose::TURN_TO_EDGE,
        });
        if teeters {
            self.facing_left = left;
        }
    }

    /// While he does, nothing but a jump moves him.
    pub(super) fn is_sulking(&mut self, world: &World) -> bool {
        let (pad, cue) = (world.control.pad, self.body.animation.cue);
        if !world.rules.player.gets_impatient || self.is_tails() || pad.pressed.any(Buttons::JUMP) {
            return false;
        }
        if self.body.is_playing(Pose::Wait) && cue >= BORED_CUE {
            if pad.holds(Buttons::DIRECTIONS | Buttons::JUMP) {
                self.body.play(if cue < LYING_CUE {
                    Pose::BLINK
                } else {
                    Pose::GET_UP
                });
            }
            return true;
        }
        self.body.is_playing(Pose::BLINK) || self.body.is_playing(Pose::GET_UP)
    }
}
