//! Objects that the player stands on and pushes against.

mod block;
mod platform;
mod riding;
mod sized;

pub use block::{Contact, Solid};
pub use riding::Hit;

use crate::player::Pose;
use crate::prelude::*;

impl World {
    /// Whether solids act on the player at all.
    pub(crate) fn player_is_solid(&self) -> bool {
        !self.control.intangible && !self.player.is_dying()
    }

    /// How far the player is from the left end of something `half_width` wide each way.
    pub(crate) fn player_along(&self, body: &Body, half_width: Pixels) -> Pixels {
        self.player.body.x - body.x + half_width
    }

    fn player_is_over(&self, body: &Body, half_width: Pixels) -> bool {
        self.player_along(body, half_width).within(half_width * 2)
    }

    /// Takes the player off the object if he has jumped or passed its end, and tells whether he stays.
    fn player_stays_on(&mut self, body: &mut Body, half_width: Pixels) -> bool {
        let stays = !self.player.airborne && self.player_is_over(body, half_width);
        if !stays {
            (self.player.on_object, body.status.ridden) = (false, false);
        }
        stays
    }

    /// Stands the player on the object, and tells the one that he stood on before.
    fn take_player(&mut self, body: &mut Body, tell: fn(&mut Body)) {
        if self.player.on_object {
            let previous = self.body_or(self.player.platform, body);
            (previous.status.ridden, previous.phase) = (false, 0);
            tell(previous);
        }
        self.player.platform = body.slot;
        self.player.body.angle = Angle::ZERO;
        self.player.keep_x_speed();
        if self.player.airborne {
            self.with_player(|player, world| player.land(world));
        }
        (self.player.on_object, body.status.ridden) = (true, true);
    }

    /// Keeps the player's feet `height` above the object's centre, and moves him as it has moved
    /// since it was at `previous_x`.
    pub(crate) fn carry_player(&mut self, body: &Body, previous_x: Pixels, height: Pixels) {
        self.outline_top(body, body.half_width(), height);
        if self.player_is_solid() {
            self.player.body.x += body.x - previous_x;
            self.player.body.y =
                body.y - self.downwards(height + px(self.player.body.height_radius.into()));
        }
    }

    pub(crate) fn stand_player_at(&mut self, top: Pixels) {
        self.player.body.y = top - px(self.player.body.height_radius.into());
    }

    /// Throws the player off the object, in control and in the air.
    pub(crate) fn launch_player_from(&mut self, body: &mut Body, y_speed: Speed) {
        self.player.launch();
        self.player.body.speed.y = y_speed;
        (body.status.ridden, body.phase) = (false, 0);
    }

    pub(crate) fn set_pushing(&mut self, body: &mut Body, pushing: bool) {
        (body.status.pushed, self.player.pushing) = (pushing, pushing);
    }

    /// Original bug: an object that he has stopped pushing sets him walking whatever he is doing,
    /// even in a jump, where he then no longer attacks.
    pub(crate) fn release_push(&mut self, body: &mut Body) {
        if body.status.pushed {
            self.player.body.play(Pose::Walk);
            self.player.restart_walk();
            self.set_pushing(body, false);
        }
    }
}
