//! A butterfly that flutters to and fro along a wave.

use super::badnik::{Breed, Patrol, is_undone};
use crate::cd::HITBOXES;
use crate::objects::cd::pace;
use crate::prelude::*;

const BREED: Breed = Breed {
    looks: [
        Look::new("pata_bata").layer(3),
        Look::new("worn_pata_bata").art("pata_bata").layer(3),
    ],
    half_width: 16,
    height_radius: 16,
    hitbox: HITBOXES.twin(HITBOXES.radii(16, 16)),
    paces: [pace(-1, 2), pace(-1, 4)],
};
const ANIMATIONS: Animations = Animations::named("pata_bata");
/// In 65,536ths of a turn per tick.
const WAVE_SPEEDS: [i16; 2] = [-0x200, -0x100];
/// The wave is 256 pixels high each way, halved this often.
const HALVINGS: [u16; 2] = [3, 4];
const HALF_PIXEL: u16 = 0x8000;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Flying,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct PataBata {
    #[fields(flatten)]
    patrol: Patrol,
    home_y: Position,
    wave: i16,
    wave_speed: i16,
    halvings: u16,
}

impl Behaviour for PataBata {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if is_undone(body, world) {
            return;
        }
        if stage == Stage::Starting {
            let build;
            (build, self.patrol) = BREED.set_out(body);
            body.animation.current = build.pick([0, 1]);
            self.home_y = Position {
                pixel: body.y,
                sub: HALF_PIXEL,
            };
            (self.wave_speed, self.halvings) = (build.pick(WAVE_SPEEDS), build.pick(HALVINGS));
        }
        if !self.patrol.flies_on(body) {
            self.patrol.turn(body);
            body.drift(self.patrol.pace, 0);
            self.wave = 0;
        }
        self.wave = self.wave.wrapping_add(self.wave_speed);
        // Original bug: the whole pixels of its pace get into the wave's fraction.
        let swell = Position {
            pixel: px(Angle::from_raw((self.wave >> 8) as u8).sin()),
            sub: (self.patrol.pace >> 16) as u16,
        };
        (body.y, body.y_sub) = (self.home_y.pixel, self.home_y.sub);
        body.drift(0, swell.raw() >> self.halvings.min(31));
        world.animate(body, ANIMATIONS);
        world.show_or_dismiss_by(body, self.patrol.home_x);
    }
}
