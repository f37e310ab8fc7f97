//! How a solid meets a player from Sonic 3 on. Riding and leaving it are as before.

use super::block::{CORNER, FOOT_REACH, LANDING_DEPTH, Overlap};
use super::riding::CRUSH_MARGIN;
use super::{Hit, Solid};
use crate::prelude::*;

/// Heights that differ by this count as the same.
const WRAP_HEIGHT: i16 = 0x1000;

impl World {
    /// His feet are where they are, but his head is where it would be if he stood up.
    pub(super) fn sized_overlap(&self, body: &Body, solid: Solid) -> Option<Overlap> {
        let (player, reach) = (&self.player, solid.reach());
        let above = solid.half_height + player.body.height_radius();
        let height = above + solid.half_height + px(player.full_size.y.into());
        let from_left = self.player_along(body, reach);
        let depth = self.downwards(player.body.y - body.y) + FOOT_REACH + above;
        let below_top = px(depth.raw().rem_euclid(WRAP_HEIGHT));
        let is_inside = from_left.within(reach * 2 + 1)
            && below_top.within(height)
            && (self.rules.later.solids_wrap || !depth.is_negative());
        is_inside.then(|| Overlap::new((from_left, reach), below_top, (above, height + FOOT_REACH)))
    }

    pub(super) fn push_sized_player_out(&mut self, body: &mut Body, overlap: Overlap) -> Hit {
        let player = &self.player;
        let is_under = overlap.y.is_negative();
        let is_crushed = is_under && player.body.speed.y.is_zero() && !player.airborne;
        if overlap.is_sideways() && overlap.y.abs() > CORNER
            || is_crushed && overlap.x.abs() < CRUSH_MARGIN
        {
            self.stop_at_side(body, overlap);
            Hit::Side
        } else if is_crushed {
            self.kill_player();
            Hit::Bottom
        } else if is_under {
            self.stop_at_underside(overlap);
            Hit::Bottom
        } else if overlap.y >= LANDING_DEPTH {
            self.let_player_go(body);
            Hit::None
        } else if !self.player_is_over(body, body.half_width()) {
            Hit::None
        } else {
            // Original bug: he is put on the top even on his way up past it.
            self.player.body.y -= self.downwards(overlap.y - FOOT_REACH + 1);
            if self.player.body.speed.y.is_negative() {
                return Hit::None;
            }
            self.take_rider(body);
            Hit::Top
        }
    }

    fn stop_at_side(&mut self, body: &mut Body, overlap: Overlap) {
        if self.is_moving_into(overlap) {
            self.player.halt();
            self.player.spinning_top.hit_side |= self.player.spinning_top.ridden;
        }
        self.player.body.x -= overlap.x;
        self.note_push(body, !self.player.airborne);
    }

    fn stop_at_underside(&mut self, overlap: Overlap) {
        let (depth, player) = (self.downwards(overlap.y), &mut self.player);
        if player.airborne {
            player.body.ground_speed = Speed::ZERO;
        }
        if player.airborne || player.body.speed.y.is_negative() {
            (player.body.y, player.body.speed.y) = (player.body.y - depth, Speed::ZERO);
        }
        player.spinning_top.hit_ceiling |= player.spinning_top.ridden;
    }

    /// Like [`lifts_player_onto`](Self::lifts_player_onto), for one who falls up the screen.
    pub(super) fn lowers_player_onto(&mut self, underside: Pixels) -> bool {
        let player = &self.player.body;
        let depth = underside - (player.y - player.height_radius() - FOOT_REACH);
        let lands = (depth - 1).within(LANDING_DEPTH)
            && !player.speed.y.is_negative()
            && self.player_is_solid();
        if lands {
            self.player.body.y += depth - FOOT_REACH;
        }
        lands
    }
}
