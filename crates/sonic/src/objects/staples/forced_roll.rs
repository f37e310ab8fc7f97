//! The mouth of a tunnel. Going in, a player is rolled up and cannot stop or jump. Going out frees him.

use super::trip_line::{Stage, TripLine};
use crate::player::Plan;
use crate::prelude::*;

const ART: Art = Art::named("forced_roll");

/// The tunnel is to its right or below it, unless it is mirrored.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct ForcedRoll {
    #[fields(flatten)]
    line: TripLine,
}

impl Behaviour for ForcedRoll {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            self.line.set_up(body, world, ART);
        }
        world.each_player(|world| {
            // Original bug: only an upright one overlooks Tails as he flies in.
            if world.player.is_sidekick()
                && world.follower.plan == Plan::FlyingIn
                && body.is_in(Stage::Upright)
            {
                return;
            }
            if let Some(forwards) = self.line.crossing(body, world, true) {
                world.player.spinning = forwards != body.render.mirror_x;
                if world.player.spinning {
                    world.player.force_roll();
                }
            }
        });
        world.put_away_if_far(body);
    }
}
