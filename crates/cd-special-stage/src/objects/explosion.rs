//! One of the blasts that a UFO goes down in.

use super::Newness;
use crate::prelude::*;

const LOOK: Look = Look::new("special_explosion", "special_explosion");
const TICKS: u16 = 12;

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Explosion {
    #[fields(flatten)]
    newness: Newness,
    timer: u16,
}

/// Somewhere on a slanting line near `place`, as one random number serves both axes.
pub fn spawn_near(place: Vec2<Pixels>, stage: &mut Stage) {
    if let Some(body) = stage
        .table
        .spawn_among(slots::EXPLOSIONS, Explosion::default())
    {
        let along = px(stage.random.next() as i16 & 31);
        body.place_on_screen(place + Vec2::new(along - 16, -along));
    }
}

impl Behaviour for Explosion {
    fn tick(&mut self, body: &mut Body, stage: &mut Stage) {
        if self.newness.begins() {
            body.dress(LOOK);
            body.play(0, stage);
            self.timer = TICKS;
        }
        body.is_done |= self.timer.reaches_zero();
        body.draw(stage);
    }
}
