//! Wing Fortress: along the ship's outside, the wind blows the leader to the left.

use super::currents::{carry, takes_player};
use crate::prelude::*;

/// The top left and the bottom right corner of each stretch.
const STRETCHES: [[(i16, i16); 2]; 2] = [
    [(0x1510, 0x400), (0x1AF0, 0x580)],
    [(0x20F0, 0x618), (0x2500, 0x680)],
];
const WIND: Speed = Speed::px(-4);

pub fn run(world: &mut World) {
    let body = world.player.body;
    let is_inside = |&[(left, top), (right, bottom)]: &[(i16, i16); 2]| {
        (body.x - left).within(right - left) && (body.y - top).within(bottom - top)
    };
    if takes_player(world, STRETCHES.iter().any(is_inside)) {
        carry(&mut world.player, WIND, world.pad);
    }
}
