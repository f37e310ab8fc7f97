//! Sonic 2's solids that break when a player lands on them curled up.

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

/// Landing uncurls a player, so a solid notes his pose beforehand.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Landing {
    poses: [u8; 2],
}

impl Landing {
    /// Tells whether either player has come down on it curled up.
    pub fn is_struck(&mut self, body: &mut Body, world: &mut World, solid: Solid) -> bool {
        let players = [SlotId::PLAYER, SlotId::SIDEKICK];
        self.poses = players.map(|slot| world.body(slot).animation.current);
        world.block_players(body, solid, body.x);
        players.into_iter().any(|it| self.is_struck_by(body, it))
    }

    pub fn is_struck_by(&self, body: &mut Body, player: SlotId) -> bool {
        *body.status.rider(player) && self.poses[player.index()] == Pose::Roll.ordinal()
    }

    /// Lets its riders go. One who has struck it stays curled up, and gets his own of `bounces`.
    pub fn give_way(&self, body: &mut Body, world: &mut World, bounces: Option<[Speed; 2]>) {
        world.each_player(|world| {
            let who = world.who();
            if self.is_struck_by(body, who) {
                world.player.curl_in_place();
                if let Some(bounces) = bounces {
                    world.player.body.speed.y = bounces[who.index()];
                }
            }
            if core::mem::take(body.status.rider(who)) {
                world.player.launch();
            }
        });
    }
}

/// One that scores like a badnik. Landing ends the chain, so it notes that too.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Smashing {
    #[fields(flatten)]
    pub landing: Landing,
    chain: u16,
}

impl Smashing {
    pub fn is_struck(&mut self, body: &mut Body, world: &mut World, solid: Solid) -> bool {
        self.chain = world.tally.chain;
        self.landing.is_struck(body, world, solid)
    }

    /// Breaks it into pieces of kind `K` that fly off at `speeds`, in 256ths of a pixel per tick.
    pub fn smash<K: Into<Kind> + Default>(
        &self,
        body: &mut Body,
        world: &mut World,
        bounce: Option<Speed>,
        speeds: &[(i16, i16)],
    ) {
        self.landing.give_way(body, world, bounce.map(|it| [it; 2]));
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
