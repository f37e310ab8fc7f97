//! The picture of a UFO's prize, which hops up from it.

use super::Newness;
use crate::prelude::*;

const LOOK: Look = Look::new("special_item", "special_item");
const TICKS: u8 = 16;
const HOP: Pixels = px(-16);
const GRAVITY: Pixels = px(2);

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Item {
    #[fields(flatten)]
    newness: Newness,
    timer: u8,
    y_speed: Pixels,
    /// That of the UFO last hit, and the one that it shows.
    prize: u8,
    shown: u8,
}

/// There is only one. If it is still up, it moves to `place` and keeps its picture.
pub fn show(prize: u8, place: Vec2<Pixels>, stage: &mut Stage) {
    stage.table.spawn(slots::ITEM, Item::default());
    let object = &mut stage.table[slots::ITEM];
    object.body.place_on_screen(place);
    if let Kind::Item(item) = &mut object.kind {
        item.prize = prize;
    }
}

impl Behaviour for Item {
    fn tick(&mut self, body: &mut Body, stage: &mut Stage) {
        if self.newness.begins() {
            body.dress(LOOK);
            body.play(self.prize, stage);
            (self.shown, self.timer, self.y_speed) = (self.prize, TICKS, HOP);
        }
        body.is_done |= self.timer.reaches_zero();
        body.screen.y.pixel += self.y_speed;
        self.y_speed += GRAVITY;
        body.draw(stage);
    }
}
