//! Objects that are solid on every side.

use crate::prelude::*;

/// The player's centre stays this far from a solid's side.
const PLAYER_HALF_WIDTH: i16 = 11;
/// He counts as this much lower, so that he is caught just above the top.
pub(super) const FOOT_REACH: Pixels = px(4);
/// He is lifted onto the top from less than this deep.
pub(super) const LANDING_DEPTH: Pixels = px(16);
/// This near to the top or the bottom, a side does not stop him.
pub(super) const CORNER: Pixels = px(4);
const STOOD_ON: u8 = 1;

#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub half_width: Pixels,
    pub half_height: Pixels,
    /// From its centre to the feet of a player who stands on it.
    pub top: Pixels,
}

impl Solid {
    pub const fn new(half_width: i16, half_height: i16) -> Self {
        Self {
            half_width: px(half_width),
            half_height: px(half_height),
            top: px(half_height + 1),
        }
    }

    pub const fn with_top(self, top: i16) -> Self {
        Self {
            top: px(top),
            ..self
        }
    }

    /// From its centre to that of a player who pushes it.
    pub fn reach(self) -> Pixels {
        self.half_width + PLAYER_HALF_WIDTH
    }
}

/// What the player ran into in this tick. Going on standing counts as nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub enum Contact {
    #[default]
    None,
    Side,
    TopOrBottom,
}

/// How deep the player is in a solid: positive from its left or top, negative from its right or bottom.
#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    pub x: Pixels,
    pub y: Pixels,
    pub below_top: Pixels,
}

impl Overlap {
    /// In a box that is `reach` to each side. Past `middle`, he is measured from its `bottom`.
    pub(super) fn new(
        (from_left, reach): (Pixels, Pixels),
        below_top: Pixels,
        (middle, bottom): (Pixels, Pixels),
    ) -> Self {
        let from_nearer_end =
            |along, middle, end| if along <= middle { along } else { along - end };
        Self {
            x: from_nearer_end(from_left, reach, reach * 2),
            y: from_nearer_end(below_top, middle, bottom),
            below_top,
        }
    }

    pub fn is_sideways(self) -> bool {
        self.x.abs() <= self.y.abs()
    }
}

impl Body {
    pub(crate) fn is_stood_on(&self) -> bool {
        self.phase != 0
    }
}

impl World {
    /// Makes an object solid for this tick, as long as it is on screen.
    pub(crate) fn be_solid(&mut self, body: &mut Body, solid: Solid) -> Contact {
        self.be_solid_if(body.render.on_screen, body, solid)
    }

    /// The same for one that has moved since it was at `previous_x`, and takes its rider along.
    pub(crate) fn be_moving_solid(
        &mut self,
        body: &mut Body,
        solid: Solid,
        previous_x: Pixels,
    ) -> Contact {
        let was_stood_on = body.is_stood_on();
        let contact = self.be_solid(body, solid);
        if was_stood_on && body.is_stood_on() {
            self.carry_player(body, previous_x, solid.top);
        }
        contact
    }

    /// With its own size. Off screen it does nothing at all, even to a rider.
    pub(crate) fn be_solid_in_view(
        &mut self,
        body: &mut Body,
        previous_x: Pixels,
    ) -> Option<Contact> {
        let solid = Solid::new(body.half_width.into(), body.height_radius.into());
        body.render
            .on_screen
            .then(|| self.be_moving_solid(body, solid, previous_x))
    }

    /// For an object that has stopped being solid. Tells whether he stood on it.
    pub(crate) fn tip_rider_off(&mut self, body: &mut Body) -> bool {
        let had_rider = core::mem::take(&mut body.status.ridden);
        if had_rider {
            (self.player.on_object, body.phase) = (false, 0);
        }
        had_rider
    }

    /// A player who stands on it already stays, even if it is not `in_reach`.
    pub(crate) fn be_solid_if(&mut self, in_reach: bool, body: &mut Body, solid: Solid) -> Contact {
        self.outline_solid(body, solid);
        if body.is_stood_on() {
            if self.player_stays_on(body, solid.reach()) {
                self.carry_player(body, body.x, solid.top);
            } else {
                body.phase = 0;
            }
            return Contact::None;
        }
        if !in_reach {
            // Original bug: off screen it has not looked for the player, who is left pushing.
            body.status.pushed = false;
            return Contact::None;
        }
        let overlap = self.solid_overlap(body, solid);
        self.resolve(body, overlap)
    }

    /// Meets the player with a solid that lies `lift` above the object, as under a sloping top.
    pub(crate) fn meet_raised_solid(
        &mut self,
        body: &mut Body,
        solid: Solid,
        lift: Pixels,
    ) -> Contact {
        let overlap = self.solid_overlap(
            &Body {
                y: body.y - lift,
                ..*body
            },
            solid,
        );
        self.resolve(body, overlap.filter(|_| body.render.on_screen))
    }

    pub(crate) fn solid_overlap(&self, body: &Body, solid: Solid) -> Option<Overlap> {
        self.overlap(body, solid, FOOT_REACH)
    }

    /// With the player taken to be `foot_reach` lower than he is.
    pub(crate) fn overlap(&self, body: &Body, solid: Solid, foot_reach: Pixels) -> Option<Overlap> {
        let (reach, half_height) = (
            solid.reach(),
            solid.half_height + self.player.body.height_radius(),
        );
        let from_left = self.player_along(body, reach);
        let below_top = self.player.body.y - body.y + foot_reach + half_height;
        let ends = (half_height, half_height * 2 + foot_reach);
        (from_left.within(reach * 2 + 1) && below_top.within(half_height * 2))
            .then(|| Overlap::new((from_left, reach), below_top, ends))
    }

    fn resolve(&mut self, body: &mut Body, overlap: Option<Overlap>) -> Contact {
        let is_dying = self.player.is_dying();
        match overlap.filter(|_| !self.control.intangible) {
            Some(_) if is_dying && !self.rules.solids_release_the_dying => Contact::None,
            Some(overlap) if !is_dying && overlap.is_sideways() => {
                self.meet_side(body, overlap);
                Contact::Side
            }
            Some(overlap) if !is_dying && overlap.y.is_negative() => {
                self.meet_bottom(overlap);
                Contact::TopOrBottom
            }
            Some(overlap) if !is_dying && overlap.y < LANDING_DEPTH => self.meet_top(body, overlap),
            _ => {
                self.release_push(body);
                Contact::None
            }
        }
    }

    pub(super) fn meet_side(&mut self, body: &mut Body, overlap: Overlap) {
        let is_at_corner = overlap.y.abs() <= CORNER;
        if !is_at_corner {
            if self.is_moving_into(overlap) {
                self.player.halt();
            }
            self.player.body.x -= overlap.x;
        }
        self.note_push(body, !is_at_corner && !self.player.airborne);
    }

    /// Standing still counts as moving right.
    pub(super) fn is_moving_into(&self, overlap: Overlap) -> bool {
        !overlap.x.is_zero() && overlap.x.is_negative() == self.player.body.speed.x.is_negative()
    }

    /// The simpler side of monitors and edge walls: it lets through a player who is on his way out.
    pub(crate) fn block_sideways(&mut self, body: &mut Body, overlap: Overlap) {
        if self.is_moving_into(overlap) {
            self.player.halt();
            self.player.body.x -= overlap.x;
        }
        self.set_pushing(body, !self.player.airborne);
    }

    /// Stops a rising player who is in the underside.
    pub(crate) fn bump_head(&mut self, overlap: Overlap) {
        let player = &mut self.player.body;
        if player.speed.y.is_negative() && overlap.y.is_negative() {
            player.y -= overlap.y;
            player.speed.y = Speed::ZERO;
        }
    }

    fn meet_bottom(&mut self, overlap: Overlap) {
        if self.player.body.speed.y.is_zero() && !self.player.airborne {
            self.kill_player();
        } else {
            self.bump_head(overlap);
        }
    }

    /// He lands only over the object as drawn, though he can then walk out to its full reach.
    fn meet_top(&mut self, body: &mut Body, overlap: Overlap) -> Contact {
        if self.player.body.speed.y.is_negative() || !self.player_is_over(body, body.half_width()) {
            return Contact::None;
        }
        self.player.body.y -= overlap.y - FOOT_REACH + 1;
        self.take_player(body, |_| {});
        body.phase = STOOD_ON;
        Contact::TopOrBottom
    }
}
