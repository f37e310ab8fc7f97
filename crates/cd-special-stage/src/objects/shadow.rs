//! The shadows of Sonic and of the UFOs.

use super::Newness;
use crate::prelude::*;

const LOOK: Look = Look::new("special_shadow", "special_shadow");
const SONIC_SIZE: u8 = 5;
/// A UFO's shadow is seen to the left of this, and between these lines.
const RIGHT: Pixels = on_screen(384);
const ROWS: core::ops::Range<Pixels> = on_screen(128)..on_screen(320);

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct SonicShadow {
    #[fields(flatten)]
    newness: Newness,
    size: u8,
}

impl Behaviour for SonicShadow {
    fn tick(&mut self, body: &mut Body, stage: &mut Stage) {
        if self.newness.begins() {
            body.dress(LOOK);
            body.play(SONIC_SIZE, stage);
            self.size = SONIC_SIZE;
        }
        let sonic = stage.table[slots::SONIC].body;
        body.set_place(sonic.place());
        body.z = sonic.z;
        stage.camera.project(body, sonic.place());
        body.draw(stage);
    }
}

/// It decides whether its UFO is seen, a tick late.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct UfoShadow {
    #[fields(flatten)]
    newness: Newness,
    size: u8,
    ufo: Option<u8>,
}

pub fn spawn_under(ufo: usize, stage: &mut Stage) -> Option<u8> {
    let slot = slots::shadow_of(ufo);
    let shadow = UfoShadow {
        ufo: Some(ufo as u8),
        ..UfoShadow::default()
    };
    stage.table.spawn(slot, shadow);
    Some(slot as u8)
}

impl Behaviour for UfoShadow {
    fn tick(&mut self, body: &mut Body, stage: &mut Stage) {
        if self.newness.begins() {
            body.dress(LOOK);
            body.play(0, stage);
        }
        let Some(ufo) = stage.table.linked(self.ufo) else {
            return stage.not_modelled("a shadow without a UFO");
        };
        body.set_place(ufo.place());
        ufo.is_hidden = body.is_hidden;
        body.z = stage.table[slots::SONIC].body.z;
        stage.show_at_distance(body, &mut self.size);
        let place = body.screen_place();
        body.is_hidden = !place.x.unsigned_lt(RIGHT) || !ROWS.contains(&place.y);
        body.draw(stage);
    }
}
