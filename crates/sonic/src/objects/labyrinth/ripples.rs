//! One of two strips of the water's surface. They hop to and fro to cover it, and widen for a pause.

use crate::prelude::*;

const HOP: i16 = 32;
const FRAMES: u8 = 3;
const DELAY: i8 = 7;
const LOOK: Look = Look::new("ripples").in_front().half_width(128);

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Rippling,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Ripples {
    from_camera: Pixels,
    is_wide: bool,
}

impl Behaviour for Ripples {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress(LOOK);
            self.from_camera = body.x;
        }
        let left =
            (world.camera.x.raw() & -HOP).wrapping_add(HOP * (world.session.ticks % 2) as i16);
        body.move_to(Vec2::new(self.from_camera + left, world.water.surface));
        self.is_wide = world.is_pausing(self.is_wide);
        body.frame = body.frame % FRAMES + if self.is_wide { FRAMES } else { 0 };
        if !self.is_wide && body.flick_through(FRAMES, DELAY) {
            body.frame = 0;
        }
        world.draw(body);
    }
}
