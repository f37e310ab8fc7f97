//! A ring that Sonic drops as he trips. It bounces over the screen, and cannot be taken back.

use super::Newness;
use crate::body::FOOTING;
use crate::prelude::*;

const LOOK: Look = Look::new("special_item", "special_lost_ring");
const SPIN: u8 = 4;
const TICKS: u8 = 45;
/// It leaves at this speed, and up to 15 more.
const THROW: Pixels = px(-10);
const GRAVITY: Pixels = px(2);

/// What one ring leaves for the next.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Scatter {
    /// They go right and left in turn.
    goes_left: bool,
    /// A bug: only the fraction of a ring's sideways speed is random. Its whole pixels are the lowest
    /// two bits of a number that other work left behind: the speed that a bumper would give Sonic, the
    /// last ring's own, or 0 after a deletion.
    #[fields(skip)]
    pub stray_pixels: i16,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct LostRing {
    #[fields(flatten)]
    newness: Newness,
    timer: u8,
    x_speed: Position,
    y_speed: Pixels,
    shown: u8,
}

/// The odd ring goes too. Seven at most are seen.
pub fn lose_half(stage: &mut Stage) {
    let lost = stage.loot.rings.div_ceil(2);
    stage.loot.rings -= lost;
    for slot in slots::LOST_RINGS.rev().take(lost.into()) {
        stage.table.spawn(slot, LostRing::default());
    }
}

impl Behaviour for LostRing {
    fn tick(&mut self, body: &mut Body, stage: &mut Stage) {
        if self.newness.begins() {
            body.dress(LOOK);
            body.play(SPIN, stage);
            body.place_on_screen(stage.table[slots::SONIC].body.screen_place());
            (self.shown, self.timer) = (SPIN, TICKS);
            self.throw(stage.random.next(), &mut stage.scatter);
        }
        body.is_done |= self.timer.reaches_zero();
        body.screen.x.advance(self.x_speed);
        body.screen.y.pixel += self.y_speed;
        if FOOTING.y.unsigned_lt(body.screen.y.pixel) {
            (body.screen.y.pixel, self.y_speed) = (FOOTING.y, -self.y_speed);
        } else {
            self.y_speed += GRAVITY;
        }
        body.draw(stage);
    }
}

impl LostRing {
    fn throw(&mut self, random: u16, scatter: &mut Scatter) {
        let sideways = Position {
            pixel: px(scatter.stray_pixels & 3),
            sub: random & 0xF000,
        };
        self.x_speed = Position::from_raw(sideways.raw() * if scatter.goes_left { -1 } else { 1 });
        self.y_speed = THROW - (random & 15) as i16;
        scatter.goes_left = !scatter.goes_left;
        scatter.stray_pixels = self.x_speed.pixel.raw();
    }
}
