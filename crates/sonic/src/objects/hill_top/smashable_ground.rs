//! A plug of earth that a curled-up player breaks through, if he is on the second path.
//! With the subtype's top bit, either path will do.

use crate::objects::common::{Smashing, SmashingStage};
use crate::prelude::*;
use crate::solids::Solid;
use crate::terrain::Path;

/// Original quirk: it is this tall however few layers it has.
const HALF_HEIGHT: u8 = 32;
const SOLID: Solid = Solid::new(16, HALF_HEIGHT as i16);
const LOOK: Look = Look::new("smashable_ground")
    .in_front()
    .layer(4)
    .half_width(16);
/// By the subtype: twice the number of layers that are missing. The next frame has them in pieces.
const FRAMES: [u8; 5] = [0, 2, 4, 6, 8];
/// Two pieces to a layer, in 256ths of a pixel per tick.
#[rustfmt::skip]
const PIECES: [(i16, i16); 10] = [
    (-0x100, -0x800), (0x100, -0x800), (-0xE0, -0x700), (0xE0, -0x700), (-0xC0, -0x600),
    (0xC0, -0x600), (-0xA0, -0x500), (0xA0, -0x500), (-0x80, -0x400), (0x80, -0x400),
];

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct SmashableGround {
    #[fields(flatten)]
    smashing: Smashing,
}

impl SmashableGround {
    /// A rider who does not break it is put on the first path.
    fn gives_way_to(&self, body: &mut Body, world: &mut World, slot: SlotId) -> bool {
        let player = world.player_in_mut(slot);
        let breaks = self.smashing.landing.is_struck_by(body, slot)
            && (body.subtype >= 0x80 || player.path == Path::Second);
        if !breaks && *body.status.rider(slot) {
            player.path = Path::First;
        }
        breaks
    }
}

impl Behaviour for SmashableGround {
    type Stage = SmashingStage;

    fn tick(&mut self, stage: SmashingStage, body: &mut Body, world: &mut World) {
        if stage == SmashingStage::Starting {
            body.next_stage();
            body.dress(LOOK);
            body.frame = world.pick(&FRAMES, body.subtype / 2 % 16);
            (body.height_radius, body.render.tall) = (HALF_HEIGHT, true);
        }
        if stage != SmashingStage::Debris {
            self.smashing.is_struck(body, world, SOLID);
            if self.gives_way_to(body, world, SlotId::PLAYER)
                || self.gives_way_to(body, world, SlotId::SIDEKICK)
            {
                let speeds = PIECES.get(body.frame.into()..).unwrap_or_default();
                body.frame = body.frame.wrapping_add(1);
                self.smashing.smash::<Self>(body, world, None, speeds);
            }
        }
        Smashing::show(body, world);
    }
}
