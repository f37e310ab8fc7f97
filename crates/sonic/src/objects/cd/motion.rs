//! Ways of moving and measuring that Sonic CD's objects share.

use crate::prelude::*;

/// Pixels per tick, or per tick squared, in 65,536ths.
pub type Pace = i32;

pub const fn pace(pixels: i32, divisor: i32) -> Pace {
    (pixels << 16) / divisor
}

impl Body {
    pub(crate) fn drift(&mut self, across: Pace, down: Pace) {
        let moved = |at: Position, by| Position::from_raw(at.raw().wrapping_add(by));
        let now = self.exact_position();
        Position {
            pixel: self.x,
            sub: self.x_sub,
        } = moved(now.x, across);
        Position {
            pixel: self.y,
            sub: self.y_sub,
        } = moved(now.y, down);
    }

    /// Turns round, and shows it at once.
    pub(crate) fn about_face(&mut self) {
        self.turn_round();
        self.render.mirror_x ^= true;
    }

    pub(crate) fn set_facing(&mut self, flipped: bool) {
        (self.status.flip_x, self.render.mirror_x) = (flipped, flipped);
    }

    /// Gives it the same width for sensors as for drawing.
    pub(crate) fn set_size(&mut self, width: u8, height: u8) {
        self.half_width = width;
        self.set_radii(width, height);
    }

    /// Whether it has been touched since it was made. If so, it cannot be again.
    pub(crate) fn takes_hit(&mut self) -> bool {
        let is_hit = core::mem::take(&mut self.hits) != 0;
        if is_hit {
            self.make_untouchable();
        }
        is_hit
    }
}

pub fn offset((x, y): (i8, i8)) -> Vec2<Pixels> {
    Vec2::new(px(x.into()), px(y.into()))
}
