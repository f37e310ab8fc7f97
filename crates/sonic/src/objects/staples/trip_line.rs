//! An unseen line that acts on each player as he crosses it.

use crate::prelude::*;

const HALF_LENGTHS: [Pixels; 4] = [px(32), px(64), px(128), px(256)];
/// In the subtype, whose lowest two bits give the length.
const HORIZONTAL: u8 = 4;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Upright,
    Horizontal,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct TripLine {
    half_length: Pixels,
    /// Whether each player is to its right, or below it.
    is_past: [bool; 2],
}

/// A point's place across the line, and along it.
fn split(line: &Body, point: &Body) -> (Pixels, Pixels) {
    if line.is_in(Stage::Horizontal) {
        (point.y, point.x)
    } else {
        (point.x, point.y)
    }
}

impl TripLine {
    /// Only debug mode shows its `art`.
    pub fn set_up(&mut self, body: &mut Body, world: &mut World, art: Art) {
        body.enter(if body.subtype & HORIZONTAL == 0 {
            Stage::Upright
        } else {
            Stage::Horizontal
        });
        body.dress_as_placed(Look {
            art,
            ..const { Look::new("trip_line").layer(5).half_width(16) }
        });
        (body.frame, self.half_length) = (
            body.subtype % 8,
            HALF_LENGTHS[usize::from(body.subtype % 4)],
        );
        world.each_player(|world| {
            self.is_past[world.who().index()] = split(body, body)
                .0
                .unsigned_lt(split(body, &world.player.body).0);
        });
    }

    pub fn distance(line: &Body, point: &Body) -> Pixels {
        let ((line, _), (point, _)) = (split(line, line), split(line, point));
        (point - line).negated_if(point.unsigned_lt(line))
    }

    /// If the player has just crossed it between its ends: whether to the right, or downwards.
    /// With `is_unsigned`, a line that reaches past the level's top or left edge catches nobody.
    pub fn crossing(&mut self, body: &Body, world: &World, is_unsigned: bool) -> Option<bool> {
        let ((line, middle), (across, along)) =
            (split(body, body), split(body, &world.player.body));
        let is_past = !across.unsigned_lt(line);
        let has_crossed =
            core::mem::replace(&mut self.is_past[world.who().index()], is_past) != is_past;
        let start = middle - self.half_length;
        let is_between =
            (along - start).within(self.half_length * 2) && !(is_unsigned && start.is_negative());
        (has_crossed && is_between).then_some(is_past)
    }
}
