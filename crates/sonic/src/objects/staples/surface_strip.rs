//! One of the two strips of sprites that hide the water's edge.

use crate::prelude::*;

const LOOK: Look = Look::new("water_surface").in_front().half_width(128);
const RUIN_SPRITES: Sprites = Sprites::named("aquatic_ruin_surface");
/// It flickers between each of these pairs of frames for 16 ticks.
const FLICKER: [[u8; 2]; 4] = [[0, 1], [1, 2], [2, 1], [1, 0]];
const RIPPLE_DELAY: i8 = 5;
/// A pause stops the flicker that fills its gaps, so it shows a frame without any.
const PAUSED_FRAMES: u8 = 2;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Flickering,
    Rippling,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct SurfaceStrip {
    /// Set up and never read.
    home_x: Pixels,
    paused: bool,
}

impl Behaviour for SurfaceStrip {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress(LOOK);
            self.home_x = body.x;
            if world.session.zone == Zone::AquaticRuin {
                body.next_stage();
                body.sprites = RUIN_SPRITES;
            }
        }
        body.y = world.water.surface;
        let was_paused = self.paused;
        self.paused = world.is_pausing(was_paused);
        if body.is_in(Stage::Flickering) {
            let cue = usize::from(body.animation.cue) % 64;
            (body.frame, body.animation.cue) = (FLICKER[cue / 16][cue % 2], (cue as u8 + 1) % 64);
        } else if !self.paused {
            body.flick_through(0, RIPPLE_DELAY);
            body.frame %= PAUSED_FRAMES;
        } else if !was_paused {
            body.frame = body.frame.wrapping_add(PAUSED_FRAMES);
        }
        world.draw(body);
    }
}
