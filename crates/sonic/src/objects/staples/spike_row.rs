//! Two to eight spikes that point up, sideways or down, fixed or sliding in and out.

use crate::objects::common::{Spikes, prick};
use crate::prelude::*;
use crate::solids::{Hit, Solid};

pub const LOOK: Look = Look::new("spikes").layer(4);
pub const SIDEWAYS_LOOK: Look = LOOK.art("side_spikes");
/// Half widths and half heights, by the subtype's upper half. The second four point sideways.
pub const SIZES: [(u8, u8); 8] = [
    (16, 16),
    (32, 16),
    (48, 16),
    (64, 16),
    (16, 16),
    (16, 32),
    (16, 48),
    (16, 64),
];

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Up,
    Sideways,
    Down,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct SpikeRow {
    #[fields(flatten)]
    motion: Spikes,
}

impl SpikeRow {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        (body.frame, body.subtype) = (body.subtype / 16, body.subtype % 16);
        let (half_width, half_height) = world.pick(&SIZES, body.frame);
        let (stage, look) = if body.frame < 4 {
            (Stage::Up, LOOK)
        } else {
            (Stage::Sideways, SIDEWAYS_LOOK)
        };
        body.enter(if body.status.flip_y {
            Stage::Down
        } else {
            stage
        });
        body.dress_as_placed(look.half_width(half_width));
        body.height_radius = half_height;
        self.motion.settle(body);
    }
}

/// Hurts those who have met its points.
pub fn prick_players(stage: Stage, hits: [Hit; 2], body: &mut Body, world: &mut World) {
    world.each_player(|world| match (stage, hits[world.who().index()]) {
        (Stage::Up, _) if world.player_rides(body) => prick(body, world),
        (Stage::Down, Hit::Bottom) => prick(body, world),
        (Stage::Sideways, Hit::Side) => {
            prick(body, world);
            *body.status.pusher(world.who()) = false;
        }
        _ => {}
    });
}

impl Behaviour for SpikeRow {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            return self.set_up(body, world);
        }
        let previous_x = body.x;
        self.motion.travel(body, world);
        let solid = Solid::new(body.half_width.into(), body.height_radius.into());
        let hits = world.block_players(
            body,
            solid,
            if stage == Stage::Sideways {
                previous_x
            } else {
                body.x
            },
        );
        prick_players(stage, hits, body, world);
        world.draw_or_put_away_by(body, self.motion.home_x());
    }
}
