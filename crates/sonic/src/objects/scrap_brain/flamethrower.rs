//! A flame from a pipe or, upside down, a valve. The subtype's halves are its times on and off, in 32s of ticks.

use crate::prelude::*;

const UNIT_TICKS: u16 = 32;
/// Its first animation, and the frame of the full flame, for a pipe and for a valve.
const BUILDS: [(u8, u8); 2] = [(0, 10), (2, 21)];
const HITBOX: Hitbox = Hitbox::radii(12, 24);
const LOOK: Look = Look::new("flamethrower").in_front().layer(1).half_width(12);
const ANIMATIONS: Animations = Animations::named("flamethrower");

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Working,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Flamethrower {
    timer: u16,
    on_ticks: u16,
    off_ticks: u16,
    full_frame: u8,
}

impl Behaviour for Flamethrower {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress_as_placed(LOOK);
            [self.timer, self.off_ticks] =
                [body.subtype / 16, body.subtype % 16].map(|units| u16::from(units) * UNIT_TICKS);
            self.on_ticks = self.timer;
            (body.animation.current, self.full_frame) = BUILDS[usize::from(body.status.flip_y)];
        }
        if self.timer.runs_out() {
            self.timer = if body.play_other() {
                self.off_ticks
            } else {
                self.on_ticks
            };
        }
        world.animate(body, ANIMATIONS);
        body.harm_if(body.frame == self.full_frame, HITBOX);
        world.draw_or_expire(body, body.x);
    }
}
