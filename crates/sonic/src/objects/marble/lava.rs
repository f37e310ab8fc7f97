//! The harm in a pool of lava. It is never drawn, and counts as always on screen.

use crate::prelude::*;

/// By subtype.
const HITBOXES: [Hitbox; 3] = [
    Hitbox::radii(32, 32),
    Hitbox::radii(64, 32),
    Hitbox::radii(128, 32),
];
/// Falling things tell lava by the number of the picture under them.
pub const FIRST_LAVA_BLOCK: u16 = 0x16A;
const BLOCKS: u16 = 0x400;

pub fn is_block_from(block: u16, first: u16) -> bool {
    block % BLOCKS >= first
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Burning,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Lava;

impl Behaviour for Lava {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.set_touch(Touch::Hazard, world.pick(&HITBOXES, body.subtype));
            (body.sprites, body.render) = (
                const { Sprites::named("lava") },
                Render {
                    on_screen: true,
                    ..Render::LEVEL
                },
            );
        }
        world.expire(body);
    }
}
