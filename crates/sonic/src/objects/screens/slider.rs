//! Text that slides across the screen.

use crate::objects::Kind;
use crate::prelude::*;
use crate::table::Objects;

pub const ENTRY_SPEED: Pixels = px(16);
pub const EXIT_SPEED: Pixels = px(32);
/// Outside this it would wrap round, so it is not drawn.
const SPRITE_SPACE: Pixels = px(512);

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Slider {
    pub rest_x: Pixels,
    /// Where it comes from, and goes back to.
    pub away_x: Pixels,
}

impl Slider {
    pub const fn new(away_x: i16, rest_x: i16) -> Self {
        Self {
            rest_x: px(rest_x),
            away_x: px(away_x),
        }
    }
}

impl Body {
    /// Tells whether it was there already.
    pub(super) fn slides_to(&mut self, x: Pixels, speed: Pixels) -> bool {
        let arrived = self.x == x;
        if !arrived {
            self.x += speed.negated_if(x < self.x);
        }
        arrived
    }
}

impl Objects {
    /// An object is its own first part, and puts the others in the slots after its own.
    pub(super) fn part_of<'a>(
        &'a mut self,
        first: &'a mut Body,
        number: usize,
        kind: impl Into<Kind>,
    ) -> &'a mut Body {
        if number == 0 {
            first
        } else {
            self.put(first.slot.plus(number), kind)
        }
    }
}

pub fn draw_sliding(body: &Body, world: &mut World) {
    if body.x.within(SPRITE_SPACE) {
        world.draw(body);
    }
}
