//! A column of lava: its tip, the column that hurts, and for one that pours, a lower tip too.

use super::geyser_maker::{ANIMATIONS, Pose};
use crate::prelude::*;

const ERUPTION: Speed = Speed::px(-5);
const GRAVITY: Speed = Speed::from_raw(0x18); // 0.09375 px/tick²
const POUR_HEIGHT: Pixels = px(592);
/// Below the tip.
const COLUMN_DROP: Pixels = px(96);
const LOWER_TIP_DROP: Pixels = px(256);
const HITBOX: Hitbox = Hitbox::radii(32, 112);

const LOOK: Look = Look::new("geyser").layer(1).half_width(32);
const LOWER_TIP_LOOK: Look = LOOK.art("flipped_geyser").layer(0);
/// The column has two frames for each of three lengths.
const SHORT_FRAME: u8 = 11;
const MEDIUM_FRAME: u8 = 8;
const LONG_FRAME: u8 = 14;
const FRAME_DELAY: i8 = 7;
const POURING: u8 = 1;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Tip,
    Column,
    Gone,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Geyser {
    surface_y: Pixels,
    /// A tip's maker, or a column's tip.
    parent: Option<SlotId>,
}

impl Geyser {
    pub fn of(maker: SlotId) -> Self {
        Self {
            parent: Some(maker),
            ..Self::default()
        }
    }

    /// Original bug: a part that finds no room is written over the sound driver's memory.
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        let pours = world.pick(&[false, true], body.subtype);
        self.surface_y = body.y;
        (body.y, body.speed.y) = if pours {
            (body.y - POUR_HEIGHT, Speed::ZERO)
        } else {
            (body.y, ERUPTION)
        };
        let tip = *body;
        let fit = |part: &mut Body, stage: Stage, look: Look, drop: Pixels| {
            part.enter(stage);
            part.dress(look);
            part.play(if pours {
                Pose::FallingTip
            } else {
                Pose::RisingTip
            });
            (part.x, part.y, part.subtype) = (tip.x, tip.y + drop, tip.subtype);
        };
        fit(body, Stage::Tip, LOOK, px(0));

        let column = Self {
            surface_y: self.surface_y + COLUMN_DROP,
            parent: Some(body.slot),
        };
        if let Some(column) = world.objects.spawn_after(body, column) {
            fit(column, Stage::Column, LOOK, COLUMN_DROP);
            column.set_touch(Touch::Hazard, HITBOX);
            (column.height_radius, column.render.tall) = (128, true);
        }
        if pours {
            if let Some(lower_tip) = world.objects.spawn_after(body, *self) {
                fit(lower_tip, Stage::Tip, LOWER_TIP_LOOK, LOWER_TIP_DROP);
            }
            body.subtype = 0;
        }
    }

    fn fly(&self, body: &mut Body, world: &mut World) {
        body.speed.y += GRAVITY;
        if self.surface_y.unsigned_lt(body.y) {
            body.enter(Stage::Gone);
            let pose = if body.subtype == POURING {
                Pose::Boiling
            } else {
                Pose::Subsiding
            };
            self.parent
                .into_iter()
                .for_each(|maker| world.body_mut(maker).play(pose));
        }
        body.advance();
        world.animate(body, ANIMATIONS);
    }

    fn follow(&self, body: &mut Body, tip: &Body) {
        body.y = tip.y + COLUMN_DROP;
        if body.animation.timer.runs_out() {
            (body.animation.timer, body.animation.cue) =
                (FRAME_DELAY, (body.animation.cue == 0).into());
        }
        let first_frame = match (self.surface_y - body.y).raw() {
            ..64 => SHORT_FRAME,
            64..=128 => MEDIUM_FRAME,
            _ => LONG_FRAME,
        };
        body.frame = first_frame.wrapping_add(body.animation.cue);
    }
}

impl Behaviour for Geyser {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let parent = *world.body(self.parent.unwrap_or_default());
        if stage == Stage::Starting {
            self.set_up(body, world);
        }
        match stage {
            Stage::Starting | Stage::Tip => self.fly(body, world),
            Stage::Column if !parent.is_in(Stage::Gone) => self.follow(body, &parent),
            Stage::Column | Stage::Gone => world.delete(body),
        }
        world.expire(body);
        world.draw(body);
    }
}
