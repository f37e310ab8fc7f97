//! An unseen solid. The subtype's halves give its width and its height, in steps of 16 pixels.

use crate::prelude::*;
use crate::solids::Solid;

const LOOK: Look = Look::new("invisible_block").art("monitor").in_front();
const LATER_LOOK: Look = LOOK.art("unseen_block").layer(4);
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
        let rules = world.rules.later;
        let [half_width, half_height] =
            [body.subtype / 16, body.subtype % 16].map(|it| (it + 1) * HALF_STEP);
        if stage == Stage::Starting {
            body.next_stage();
            if rules.later_fixtures {
                body.dress_as_placed(LATER_LOOK.half_size(half_width, half_height));
                body.status.defeated |= rules.revised_fixtures;
            } else {
                body.dress_as_placed(LOOK.layer(body.layer).half_width(half_width));
                body.height_radius = half_height;
            }
        }
        let half_height = if rules.later_fixtures {
            body.half_height
        } else {
            body.height_radius
        };
        let solid = Solid::new(body.half_width.into(), half_height.into());
        if world.rules.objects.solids_know_riders {
            world.each_player(|world| _ = world.block_player(body, solid, body.x));
        } else if world.camera.sees(body.position(), px(0)) {
            // Original quirk: it is solid only while its centre is on screen.
            world.be_solid_if(true, body, solid);
        }
        if world.is_out_of_range(body.x) {
            if rules.later_fixtures {
                world.allow_return(body);
            }
            world.delete(body);
        }
    }
}
