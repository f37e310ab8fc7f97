//! Sonic 2's conveyor belt. It pulls as Scrap Brain's does, to the right unless it is flipped.

use crate::objects::scrap_brain::ConveyorBelt;
use crate::prelude::*;

type Stage = <ConveyorBelt as Behaviour>::Stage;

const PIXELS_PER_TICK: Pixels = px(2);
/// The subtype's lower half is its half length in these.
const UNIT: u8 = 16;
/// How far above it a player's centre can be, without and with the subtype's top bit.
const REACHES: [Pixels; 2] = [px(48), px(112)];

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct MovingFloor {
    #[fields(flatten)]
    belt: ConveyorBelt,
    reach: Pixels,
}

impl Behaviour for MovingFloor {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            self.belt.half_length = body.subtype % 16 * UNIT;
            self.belt.pixels_per_tick = PIXELS_PER_TICK.negated_if(body.status.flip_x);
            self.reach = REACHES[usize::from(body.subtype >= 0x80)];
        }
        world.each_player(|world| self.belt.pull(body, world, self.reach));
        world.put_away_if_far(body);
    }
}
