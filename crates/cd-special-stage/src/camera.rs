//! The camera, which puts objects on the screen and tells the ASIC how to draw the floor.

use crate::maths::{cosine, product, quotient, sine};
use crate::prelude::*;

/// From the eye to the screen.
const FOCUS: i16 = 128;
/// From the eye to Sonic.
const SET_BACK: i16 = 64;
/// The vanishing point.
const HORIZON: Vec2<Pixels> = Vec2::new(on_screen(128), on_screen(128));
const ROWS: usize = 96;
/// The rows nearest the horizon are too far off to work out, and point off the map.
const BLANK_ROWS: usize = 3;
const BLANK: Trace = Trace {
    x: 0,
    y: -8,
    step_x: 0,
    step_y: 0,
};
/// A row's first and last pixel, from the middle of the screen.
const EDGES: [i16; 2] = [-128, 127];

/// Where on the map the ASIC begins a row of the floor, in eighths of a pixel, and how far it goes for
/// each pixel of the row, in 2,048ths.
#[derive(Clone, Copy, Debug, Default, Fields)]
struct Trace {
    x: i16,
    y: i16,
    step_x: i16,
    step_y: i16,
}

#[derive(Clone, Debug, Fields)]
pub struct TraceTable {
    traces: [Trace; ROWS],
}

impl Default for TraceTable {
    fn default() -> Self {
        Self {
            traces: [Trace::default(); _],
        }
    }
}

/// An angle, and what it came to when the floor was last drawn.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Bearing {
    pub angle: u16,
    sine: i16,
    cosine: i16,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Camera {
    #[fields(flatten)]
    pub place: Vec2<Pixels>,
    /// In eighths of a pixel.
    pub height: Pixels,
    /// From straight down.
    pub pitch: Bearing,
    pub yaw: Bearing,
}

impl Camera {
    pub fn aim(&mut self) {
        for bearing in [&mut self.pitch, &mut self.yaw] {
            (bearing.sine, bearing.cosine) = (sine(bearing.angle), cosine(bearing.angle));
        }
    }

    pub fn trace_table(&self) -> TraceTable {
        let trace = |row: usize| {
            if row < BLANK_ROWS {
                return BLANK;
            }
            let Self { place, yaw, .. } = *self;
            let line = -(row as i16);
            let [x, last_x] = EDGES.map(|edge| {
                place
                    .x
                    .raw()
                    .wrapping_mul(8)
                    .wrapping_add(self.reach(line, edge, yaw.cosine, yaw.sine, -1))
            });
            let [y, last_y] = EDGES.map(|edge| {
                place
                    .y
                    .raw()
                    .wrapping_mul(8)
                    .wrapping_add(self.reach(line, edge, yaw.sine, yaw.cosine, 1))
            });
            Trace {
                x,
                y,
                step_x: last_x.wrapping_sub(x),
                step_y: last_y.wrapping_sub(y),
            }
        };
        TraceTable {
            traces: core::array::from_fn(trace),
        }
    }

    /// How far from Sonic a pixel of the screen meets the floor, along one axis of the map. That axis
    /// has the share `across` of the screen's width, and `sign` times `behind` of the way back.
    fn reach(&self, line: i16, column: i16, across: i16, behind: i16, sign: i32) -> i16 {
        let Bearing { sine, cosine, .. } = self.pitch;
        let drop = (product(line, sine) + product(FOCUS, cosine)) >> 5;
        let drop = if drop == 0 { 1 } else { drop as i16 };
        // With a level camera this wraps to its opposite, which is what turns the picture upright.
        let forward = FOCUS.wrapping_mul(sine);
        let tilt = (product(cosine, behind) >> 5) as i16;
        let back = product(tilt, line) - (product(forward, behind) >> 5);
        let ray = (product(column, across) * 8 + sign * back) >> 8;
        let eye = product(SET_BACK, (product(sine, behind) >> 5) as i16) >> 8;
        quotient(product(ray as i16, self.height.raw()), drop).wrapping_add((sign * eye) as i16)
    }

    /// Puts `body` on the screen, as it is seen from behind `sonic`.
    pub fn project(&self, body: &mut Body, sonic: Vec2<Pixels>) {
        let Bearing { sine, cosine, .. } = self.yaw;
        let offset = sonic - body.place();
        let (x, y) = (offset.x.raw(), offset.y.raw());
        let depth = i32::from(SET_BACK) - (product(sine, x) >> 8) + (product(cosine, y) >> 8);
        let depth = if depth == 0 { 1 } else { depth as i16 };
        let focused = |share| (product(FOCUS, share) >> 8) as i16;
        let across = product(focused(cosine), x) + product(focused(sine), y);
        let down = product(FOCUS, body.z.raw()) >> 3;
        body.place_on_screen(
            HORIZON + Vec2::new(px(quotient(across, depth)), px(quotient(down, depth))),
        );
    }
}
