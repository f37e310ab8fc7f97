//! A block that the player breaks by landing on it curled up. It scores like a badnik.

use crate::objects::common::{Points, burst, fly_as_debris};
use crate::player::Pose;
use crate::prelude::*;
use crate::solids::Solid;

const SOLID: Solid = Solid::new(16, 16);
const BOUNCE: Speed = Speed::px(-3);
/// In pixels per tick.
const PIECE_SPEEDS: [(i16, i16); 4] = [(-2, -2), (-1, -1), (2, -2), (1, -1)];
const LOOK: Look = Look::new("breakable_block")
    .art("marble_block")
    .layer(4)
    .half_width(16);
const BROKEN_FRAME: u8 = 1;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Whole,
    Debris,
}

/// Landing uncurls the player and ends his chain, so it notes both beforehand.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct BreakableBlock {
    player_animation: u8,
    chain: u16,
}

impl BreakableBlock {
    fn smash(&self, body: &mut Body, world: &mut World) {
        world.tally.chain = self.chain;
        world.player.curl_in_place();
        world.launch_player_from(body, BOUNCE);
        body.frame = BROKEN_FRAME;
        burst::<Self>(body, world, Stage::Debris, &PIECE_SPEEDS);
        Points::for_block(world, body.position());
    }
}

impl Behaviour for BreakableBlock {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress(LOOK);
            body.frame = body.subtype;
        }
        if stage != Stage::Debris {
            (self.chain, self.player_animation) =
                (world.tally.chain, world.player.body.animation.current);
            world.be_solid(body, SOLID);
            if body.status.ridden && self.player_animation == Pose::Roll.ordinal() {
                self.smash(body, world);
            }
        }
        if body.is_in(Stage::Debris) {
            fly_as_debris(body, world, GRAVITY);
        }
        world.draw_or_put_away(body);
    }
}
