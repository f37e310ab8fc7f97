//! Puts a player who crosses it on one of the two collision paths, and before or behind the scenery.

use super::trip_line::{Stage, TripLine};
use crate::prelude::*;
use crate::terrain::Path;

const ART: Art = Art::named("ring");
/// In the subtype: for a player who crosses backwards, and for one who crosses forwards.
const SECOND_PATH: [u8; 2] = [0x10, 0x08];
const IN_FRONT: [u8; 2] = [0x40, 0x20];
const GROUNDED_ONLY: u8 = 0x80;
/// From Sonic 3 on, it overlooks a player who is this far past it already.
const REACH: u8 = 64;

/// One that is mirrored leaves the path alone.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct PathSwapper {
    #[fields(flatten)]
    line: TripLine,
}

impl Behaviour for PathSwapper {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let is_later = world.rules.later.later_fixtures;
        if stage == Stage::Starting {
            self.line.set_up(body, world, ART);
            if is_later {
                (body.half_width, body.half_height) = (REACH, REACH);
            }
        }
        let has = |flag: u8| body.subtype & flag != 0;
        world.each_player(|world| {
            let crossing = self.line.crossing(body, world, false).map(usize::from);
            let is_near =
                !is_later || TripLine::distance(body, &world.player.body).within(i16::from(REACH));
            if let Some(way) =
                crossing.filter(|_| is_near && !(has(GROUNDED_ONLY) && world.player.airborne))
            {
                if !body.render.mirror_x {
                    world.player.path = if has(SECOND_PATH[way]) {
                        Path::Second
                    } else {
                        Path::First
                    };
                }
                world.player.body.in_front = has(IN_FRONT[way]);
            }
        });
        world.put_away_if_far(body);
    }
}
