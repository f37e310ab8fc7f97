//! Eggman's trap: one solid, drawn by eight blocks, that crumbles from the left.

use super::TRAP;
use crate::objects::common::{break_in_four, fall_as_quarter};
use crate::prelude::*;
use crate::solids::Solid;

const BLOCKS: u8 = 8;
const BLOCK_RADIUS: u8 = 16;
/// From the trap's corner.
const RIGHT_END: Vec2<Pixels> = Vec2::new(px(176), px(192));
/// A block goes each time that this many 256ths a tick add up to one.
const CRUMBLE_PACE: u8 = 14;
/// Each quarter's speed downwards, in 256ths.
const PIECES: [i16; 4] = [0x80, 0, 0x120, 0xC0];
const BLOCK: Look = Look::new("false_floor").layer(3).half_width(BLOCK_RADIUS);

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Holding,
    Crumbling,
    Gone,
    Block,
    Piece,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct FalseFloor {
    is_triggered: bool,
    /// Its frame is how many of them have gone.
    blocks: [Option<SlotId>; 8],
}

/// Shrinks the solid to the blocks that are left.
fn fit(body: &mut Body) -> Solid {
    body.half_width = BLOCKS.saturating_sub(body.frame) * BLOCK_RADIUS;
    body.move_to(TRAP + RIGHT_END - Vec2::new(body.half_width(), px(0)));
    Solid::new(body.half_width.into(), BLOCK_RADIUS.into())
}

impl FalseFloor {
    pub(super) fn trigger(world: &mut World, slot: SlotId) {
        (world.objects).tell(slot, |it: &mut Self| it.is_triggered = true);
    }

    fn lay(&mut self, body: &mut Body, world: &mut World) {
        body.next_stage();
        fit(body);
        (body.height_radius, body.render) = (
            BLOCK_RADIUS,
            Render {
                on_screen: true,
                ..Render::LEVEL
            },
        );
        for (place, link) in (0..).zip(&mut self.blocks) {
            let x = body.x - body.half_width() + (2 * place + 1) * i16::from(BLOCK_RADIUS);
            if let Some(block) = world
                .objects
                .spawn_at(Vec2::new(x, body.y), Self::default())
            {
                block.enter(Stage::Block);
                block.dress(BLOCK);
                (block.height_radius, *link) = (BLOCK_RADIUS, Some(block.slot));
            }
        }
    }

    fn crumble(&mut self, body: &mut Body, world: &mut World) {
        let (countdown, is_due) = (body.animation.timer as u8).overflowing_sub(CRUMBLE_PACE);
        body.animation.timer = countdown as i8;
        if is_due {
            world
                .pick(&self.blocks, body.frame)
                .into_iter()
                .for_each(|block| Self::trigger(world, block));
            body.frame = body.frame.wrapping_add(1);
        }
    }
}

impl Behaviour for FalseFloor {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => return self.lay(body, world),
            Stage::Holding if self.is_triggered => body.next_stage(),
            Stage::Holding | Stage::Gone => {}
            Stage::Crumbling => self.crumble(body, world),
            Stage::Block => {
                if self.is_triggered {
                    break_in_four(
                        body,
                        world,
                        *self,
                        PIECES.map(|y| Vec2::new(Speed::ZERO, Speed::from_raw(y))),
                    );
                }
                return world.draw(body);
            }
            Stage::Piece => return fall_as_quarter(body, world),
        }
        if stage == Stage::Gone || body.frame == BLOCKS {
            world.player.on_object = false;
            return world.delete(body);
        }
        let solid = fit(body);
        world.be_solid(body, solid);
    }
}
