//! Where the player is, as an object sees him.

use crate::prelude::*;

impl World {
    /// Whether the player's centre is in a box, whose top left corner is `corner` from `origin`.
    pub(crate) fn player_is_in(
        &self,
        origin: Vec2<Pixels>,
        corner: Vec2<Pixels>,
        size: Vec2<Pixels>,
    ) -> bool {
        let inside = self.player.body.position() - origin - corner;
        inside.x.within(size.x) && inside.y.within(size.y)
    }

    /// Whether he is less than `distance` to the left or right, at any height.
    pub(crate) fn player_is_within(&self, body: &Body, distance: Pixels) -> bool {
        (self.player.body.x - body.x).abs().within(distance)
    }

    /// Whether he is within these radii. The left and top edges count, and the other two do not.
    pub(crate) fn player_is_near(&self, body: &Body, across: Pixels, down: Pixels) -> bool {
        self.player_is_in(
            body.position(),
            Vec2::new(-across, -down),
            Vec2::new(across * 2, down * 2),
        )
    }

    /// The same, but no edge counts.
    pub(crate) fn player_is_inside(&self, body: &Body, radii: Vec2<Pixels>) -> bool {
        let corner = Vec2::new(px(1), px(1)) - radii;
        self.player_is_in(body.position(), corner, radii - corner)
    }
}
