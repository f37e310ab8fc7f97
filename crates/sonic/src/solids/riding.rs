//! Solids and platforms from Sonic 2 on. An object's status says who stands on it and who pushes
//! it, so it needs no stage for that, and it can carry both players.
//!
//! Those that say `player` deal with the one in question, and those that say `players` with both.
//! `previous_x` is where the object was before it moved in this tick.

use super::Solid;
use super::block::{FOOT_REACH, LANDING_DEPTH, Overlap};
use crate::camera::wrapped;
use crate::player::Pose;
use crate::prelude::*;

/// Nearer to a side than this, he is pushed out and not crushed.
pub(super) const CRUSH_MARGIN: Pixels = px(16);

/// Which part of a solid a player ran into in this tick. Going on standing counts as nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hit {
    #[default]
    None,
    Side,
    Top,
    Bottom,
}

/// The height of a top above its object's centre, for each 2-pixel column from its unmirrored left.
/// Original bug: at the very end of a mirrored solid, column -1 is asked for.
pub trait Slope: Fn(Pixels) -> Pixels {}

impl<F: Fn(Pixels) -> Pixels> Slope for F {}

impl World {
    /// Makes an object solid while it is on screen, and for the sidekick only while he is too.
    /// Gives the leader's hit and the sidekick's.
    pub(crate) fn block_players(
        &mut self,
        body: &mut Body,
        solid: Solid,
        previous_x: Pixels,
    ) -> [Hit; 2] {
        let mut hits = [Hit::None; 2];
        self.each_player(|world| {
            if world.player.is_sidekick() && !world.player.body.render.on_screen {
            } else if body.render.on_screen || world.player_rides(body) {
                hits[world.who().index()] = world.block_player(body, solid, previous_x);
            } else {
                world.let_player_go(body);
            }
        });
        hits
    }

    /// Makes an object solid, on screen or not.
    pub(crate) fn block_player(
        &mut self,
        body: &mut Body,
        solid: Solid,
        previous_x: Pixels,
    ) -> Hit {
        self.outline_solid(body, solid);
        if self.player_rides(body) {
            self.carry_or_drop_player(body, solid.reach(), solid.top, previous_x);
            return Hit::None;
        }
        if self.rules.later.sized_solids {
            return self.push_player_out(body, self.sized_overlap(body, solid));
        }
        // In a level that repeats vertically, it also meets a player who is a whole level further down.
        let player = &self.player.body;
        let below_top =
            (player.y - body.y + player.height_radius() + solid.half_height + FOOT_REACH)
                .max(px(0));
        let overlap = self.solid_overlap(
            &Body {
                y: body.y + below_top - wrapped(below_top),
                ..*body
            },
            solid,
        );
        self.push_player_out(body, overlap)
    }

    /// The same for one whose top slopes. Its box follows the slope from the first column on.
    pub(crate) fn block_player_on_slope(
        &mut self,
        body: &mut Body,
        solid: Solid,
        previous_x: Pixels,
        slope: impl Slope,
    ) -> Hit {
        if self.player_rides(body) {
            self.carry_along_slope(body, solid.reach(), previous_x, slope);
            return Hit::None;
        }
        let mut raised = *body;
        if self
            .player_along(body, solid.reach())
            .within(solid.reach() * 2 + 1)
        {
            let from_left = self.player_along(body, solid.reach());
            let along = if body.render.mirror_x {
                solid.reach() * 2 - 1 - from_left
            } else {
                from_left
            };
            raised.y -= px(((slope(along >> 1) - slope(px(0))).raw() as i8).into());
        }
        let overlap = self.solid_overlap(&raised, solid);
        self.push_player_out(body, overlap)
    }

    /// Makes an object solid from above only, with its top `height` above its centre.
    pub(crate) fn support_players(
        &mut self,
        body: &mut Body,
        half_width: Pixels,
        height: Pixels,
        previous_x: Pixels,
    ) {
        self.each_player(|world| world.support_player(body, half_width, height, previous_x));
    }

    pub(crate) fn support_player(
        &mut self,
        body: &mut Body,
        half_width: Pixels,
        height: Pixels,
        previous_x: Pixels,
    ) {
        self.outline_top(body, half_width, height);
        if self.player_rides(body) {
            self.carry_or_drop_player(body, half_width, height, previous_x);
        } else if self.player_is_over(body, half_width) {
            self.catch_rider(body, height);
        }
    }

    pub(crate) fn support_player_on_slope(
        &mut self,
        body: &mut Body,
        half_width: Pixels,
        previous_x: Pixels,
        slope: impl Slope,
    ) {
        if self.player_rides(body) {
            self.carry_along_slope(body, half_width, previous_x, slope);
        } else if self.player_is_over(body, half_width) {
            self.catch_rider(body, slope(self.column_under_player(body, half_width)));
        }
    }

    /// Catches a falling player on a top that is `height` above the object's centre, wherever he is across.
    pub(crate) fn catch_rider(&mut self, body: &mut Body, height: Pixels) {
        let lands = if self.events.gravity_reversed {
            self.lowers_player_onto(body.y + height)
        } else {
            self.lifts_player_onto(body.y - height)
        };
        if lands {
            self.take_rider(body);
        }
    }

    /// Stands the player on the object, and off the one that he stood on before.
    pub(crate) fn take_rider(&mut self, body: &mut Body) {
        let who = self.who();
        if self.player.on_object {
            *self.body_or(self.player.platform(), body).status.rider(who) = false;
        }
        (self.player.platform, self.player.body.angle) = (body.slot, Angle::ZERO);
        self.player.stood_on = self.rules.later.sized_solids.then_some(body.slot);
        self.player.keep_x_speed();
        if self.player.airborne {
            self.with_player(|player, world| player.land(world));
        }
        (self.player.on_object, *body.status.rider(who)) = (true, true);
    }

    /// Leaves the player in the air, off the object.
    pub(crate) fn drop_rider(&mut self, body: &mut Body) {
        (self.player.on_object, self.player.airborne) = (false, true);
        *body.status.rider(self.who()) = false;
    }

    pub(crate) fn player_rides(&self, body: &Body) -> bool {
        *{ body.status }.rider(self.who())
    }

    pub(crate) fn player_pushes(&self, body: &Body) -> bool {
        *{ body.status }.pusher(self.who())
    }

    /// Drops a rider who has jumped or passed the object's end, and tells whether he stays.
    pub(crate) fn rider_stays(&mut self, body: &mut Body, half_width: Pixels) -> bool {
        let stays = !self.player.airborne && self.player_is_over(body, half_width);
        if !stays {
            self.drop_rider(body);
        }
        stays
    }

    fn carry_or_drop_player(
        &mut self,
        body: &mut Body,
        half_width: Pixels,
        height: Pixels,
        previous_x: Pixels,
    ) {
        if self.rider_stays(body, half_width) {
            self.carry_player(body, previous_x, height);
        }
    }

    fn carry_along_slope(
        &mut self,
        body: &mut Body,
        half_width: Pixels,
        previous_x: Pixels,
        slope: impl Slope,
    ) {
        if self.rider_stays(body, half_width) && self.player.on_object {
            self.stand_player_at(body.y - slope(self.column_under_player(body, half_width)));
            self.player.body.x += body.x - previous_x;
        }
    }

    fn push_player_out(&mut self, body: &mut Body, overlap: Option<Overlap>) -> Hit {
        let Some(overlap) = overlap.filter(|_| !self.control.intangible) else {
            self.let_player_go(body);
            return Hit::None;
        };
        let player = &self.player;
        let is_crushed =
            overlap.y.is_negative() && player.body.speed.y.is_zero() && !player.airborne;
        if player.is_dying() {
            Hit::None
        } else if self.rules.later.sized_solids {
            self.push_sized_player_out(body, overlap)
        } else if overlap.is_sideways() || is_crushed && overlap.x.abs() < CRUSH_MARGIN {
            self.meet_side(body, overlap);
            Hit::Side
        } else if is_crushed {
            self.kill_player();
            Hit::Bottom
        } else if overlap.y.is_negative() {
            self.bump_head(overlap);
            Hit::Bottom
        } else if overlap.y >= LANDING_DEPTH {
            self.let_player_go(body);
            Hit::None
        } else if player.body.speed.y.is_negative() || !self.player_is_over(body, body.half_width())
        {
            Hit::None
        } else {
            self.player.body.y -= overlap.y - FOOT_REACH + 1;
            self.take_rider(body);
            Hit::Top
        }
    }

    pub(crate) fn note_push(&mut self, body: &mut Body, pushing: bool) {
        (*body.status.pusher(self.who()), self.player.pushing) = (pushing, pushing);
    }

    /// Ends a push. Original bug: that sets him walking whatever he is doing, unless he rolls.
    pub(crate) fn let_player_go(&mut self, body: &mut Body) {
        if !self.player_pushes(body) {
            return;
        }
        let is_charging =
            self.rules.later.solids_wrap && self.player.body.is_playing(Pose::SPIN_DASH);
        if !self.player.body.is_playing(Pose::Roll) && !is_charging {
            self.player.body.play(Pose::Walk);
            self.player.restart_walk();
        }
        self.note_push(body, false);
    }
}
