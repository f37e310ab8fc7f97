//! An unseen solid. The subtype's halves give its width and its height, in steps of 16 pixels.

use crate::prelude::*;
use crate::solids::Solid;

const LOOK: Look = Look::new("invisible_block").art("monitor").in_front();
const HALF_STEP: u8 = 8;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Solid,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct InvisibleBlock;

impl Behaviour for InvisibleBlock {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress_as_placed(
                LOOK.layer(body.layer)
                    .half_width((body.subtype / 16 + 1) * HALF_STEP),
            );
            body.height_radius = (body.subtype % 16 + 1) * HALF_STEP;
        }
        let solid = Solid::new(body.half_width.into(), body.height_radius.into());
        if world.rules.objects.solids_know_riders {
            world.each_player(|world| _ = world.block_player(body, solid, body.x));
        } else if world.camera.sees(body.position(), px(0)) {
            // Original quirk: it is solid only while its centre is on screen.
            world.be_solid_if(true, body, solid);
        }
        world.expire(body);
    }
}
