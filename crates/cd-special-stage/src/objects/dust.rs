//! A puff that Sonic kicks up on rough ground. It drifts to the outside of his turn.

use super::Newness;
use crate::prelude::*;

const LOOK: Look = Look::new("special_dust", "special_explosion");
const FROM: Vec2<Pixels> = Vec2::new(on_screen(112), on_screen(212));
const TICKS: u16 = 6;
const DRIFT: Pixels = px(3);
const RISE: Pixels = px(1);

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Dust {
    #[fields(flatten)]
    newness: Newness,
    timer: u16,
    drift: Pixels,
}

impl Behaviour for Dust {
    fn tick(&mut self, body: &mut Body, stage: &mut Stage) {
        if self.newness.begins() {
            body.dress(LOOK);
            body.play(0, stage);
            let number = stage.random.next() as i16;
            body.place_on_screen(FROM + Vec2::new(px(number & 31), px(number & 7)));
            self.timer = TICKS;
            self.drift = match (stage.holds(Controls::LEFT), stage.holds(Controls::RIGHT)) {
                (true, _) => DRIFT,
                (_, true) => -DRIFT,
                _ => Pixels::ZERO,
            };
        }
        body.is_done |= self.timer.reaches_zero();
        body.screen.x.pixel += self.drift;
        body.screen.y.pixel -= RISE;
        body.draw(stage);
    }
}
