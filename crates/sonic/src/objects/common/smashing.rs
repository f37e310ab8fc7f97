//! Sonic 2's solids that break when a player lands on them curled up. They score like badniks.

use super::Points;
use crate::objects::Kind;
use crate::player::Pose;
use crate::prelude::*;
use crate::solids::Solid;

const DEBRIS_GRAVITY: Speed = Speed::from_raw(0x18); // 0.09375 px/tick²

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum SmashingStage {
    Starting,
    Whole,
    Debris,
}

/// Landing uncurls a player and ends the chain, so it notes both beforehand.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Smashing {
    poses: [u8; 2],
    chain: u16,
}

impl Smashing {
    pub fn be_solid(&mut self, body: &mut Body, world: &mut World, solid: Solid) {
        self.chain = world.tally.chain;
        self.poses =
            [SlotId::PLAYER, SlotId::SIDEKICK].map(|slot| world.body(slot).animation.current);
        world.block_players(body, solid, body.x);
    }

    /// Whether the player in this slot has come down on it curled up.
    pub fn is_struck_by(&self, body: &mut Body, player: SlotId) -> bool {
        *body.status.rider(player) && self.poses[player.index()] == Pose::Roll.ordinal()
    }

    /// Lets its riders go, and breaks it into pieces of kind `K` that fly off at `speeds`, in 256ths
    /// of a pixel per tick.
    pub fn smash<K: Into<Kind> + Default>(
        &self,
        body: &mut Body,
        world: &mut World,
        bounce: Option<Speed>,
        speeds: &[(i16, i16)],
    ) {
        world.each_player(|world| {
            if self.is_struck_by(body, world.who()) {
                world.player.curl_in_place();
                world.player.body.speed.y = bounce.unwrap_or(world.player.body.speed.y);
            }
            if core::mem::take(body.status.rider(world.who())) {
                world.player.launch();
            }
        });
        world.tally.chain = self.chain;
        super::burst_in_order::<K>(body, world, SmashingStage::Debris, speeds);
        Points::for_block(world, body.position());
    }

    /// The end of its turn, whole or in pieces.
    pub fn show(body: &mut Body, world: &mut World) {
        if body.is_in(SmashingStage::Debris) {
            body.fall(DEBRIS_GRAVITY);
            world.draw_while_on_screen(body);
        } else {
            world.draw_or_put_away(body);
        }
    }
}
