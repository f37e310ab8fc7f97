//! A button. While it is held down, it sets the switch that its subtype's lower half names.

use crate::objects::marble::PushableBlock;
use crate::player::Span;
use crate::prelude::*;
use crate::solids::Solid;

const SOLID: Solid = Solid::new(16, 5).with_top(5);
/// It is placed this much too high.
const SINK: Pixels = px(3);
/// Where a block presses it, and the block's own size for that.
const PAD_RADII: Vec2<Pixels> = Vec2::new(px(16), px(8));
const BLOCK_RADIUS: Pixels = px(16);
const FLASH_DELAY: i8 = 7;
const LOOK: Look = Look::new("button").layer(4).half_width(16);
const MARBLE_LOOK: Look = LOOK.art("marble_button");

/// In the subtype.
const FLASHES: u8 = 0x20;
const SETS_TOP_BIT: u8 = 0x40;
const TAKES_BLOCK: u8 = 0x80;
/// In the frame.
const PRESSED: u8 = 1;
const LIT: u8 = 2;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Active,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Button;

fn is_under_block(body: &Body, world: &World) -> bool {
    let meets =
        |own, radius, block| Span::around(own, radius).meets(Span::around(block, BLOCK_RADIUS));
    let blocks = world
        .objects
        .dynamic_slots()
        .filter(|&slot| world.objects.get::<PushableBlock>(slot).is_some());
    blocks.map(|slot| world.body(slot)).any(|block| {
        block.render.on_screen
            && meets(body.x, PAD_RADII.x, block.x)
            && meets(body.y, PAD_RADII.y, block.y)
    })
}

pub fn set_switch(button: &Body, world: &mut World, is_pressed: bool) {
    let bit = if button.subtype & SETS_TOP_BIT == 0 {
        0x01
    } else {
        0x80
    };
    let switch = &mut world.events.switches[usize::from(button.subtype % 16)];
    *switch = if is_pressed {
        *switch | bit
    } else {
        *switch & !bit
    };
}

fn work(body: &mut Body, world: &mut World) {
    world.be_solid(body, SOLID);
    let is_pressed =
        body.is_stood_on() || body.subtype & TAKES_BLOCK != 0 && is_under_block(body, world);
    set_switch(body, world, is_pressed);
    body.frame = if is_pressed {
        body.frame | PRESSED
    } else {
        body.frame & !PRESSED
    };
    if body.subtype & FLASHES != 0 && body.animation.timer.runs_out() {
        (body.animation.timer, body.frame) = (FLASH_DELAY, body.frame ^ LIT);
    }
}

impl Behaviour for Button {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress(if world.session.zone == Zone::Marble {
                MARBLE_LOOK
            } else {
                LOOK
            });
            body.y += SINK;
        }
        if body.render.on_screen {
            work(body, world);
        }
        world.draw_and_expire(body, body.x);
    }
}
