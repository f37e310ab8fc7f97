//! The flight that Spring Yard's and Star Light's ships share: in from the right, to and fro across
//! the arena, and away once beaten. Only their attacks are their own.

use super::{Recovery, Ship};
use crate::prelude::*;

const ENTRY_SPEED: Speed = Speed::px(-1);
/// From the arena's left.
const LEFT_TURN: Pixels = px(8);
pub const RIGHT_TURN: Pixels = px(312);
const FLASH_TICKS: u8 = 32;
const FLIGHT: Speed = Speed::px(4);

#[derive(Clone, Copy, PartialEq, PartialOrd, Fields)]
pub enum Phase {
    Entering,
    Patrolling,
    Attacking,
    Exploding,
    Recovering,
    Fleeing,
}

pub struct Sortie {
    pub arena_left: Pixels,
    /// From there: where the patrol begins, and how far the camera goes on afterwards.
    pub entered: Pixels,
    pub capsule_scroll: Pixels,
    pub patrol_speed: Speed,
    pub exploding_ticks: i16,
    pub recovery: Recovery,
}

impl Sortie {
    /// Sets the ship's speed and phase. Tells whether it flies on: not while it blows up, nor once it is gone.
    pub fn steers(
        &self,
        ship: &mut Ship,
        phase: Phase,
        body: &mut Body,
        world: &mut World,
    ) -> bool {
        match phase {
            Phase::Entering => {
                body.speed.x = ENTRY_SPEED;
                if ship
                    .position()
                    .x
                    .unsigned_lt(self.arena_left + self.entered)
                {
                    body.enter_phase(Phase::Patrolling);
                }
            }
            Phase::Patrolling => {
                body.speed.x = body.forwards(self.patrol_speed);
                let x = ship.position().x - self.arena_left;
                match body.status.flip_x {
                    true if x >= RIGHT_TURN => body.turn_round(),
                    false if x <= LEFT_TURN => body.turn_round(),
                    _ => {}
                }
            }
            Phase::Attacking => {}
            Phase::Exploding if ship.has_exploded(body, world) => {
                body.enter_phase(Phase::Recovering);
                (ship.timer, body.speed.y) = (-self.recovery.sinking, Speed::ZERO);
            }
            Phase::Exploding => return false,
            Phase::Recovering => {
                if ship.has_made(self.recovery, body) {
                    body.enter_phase(Phase::Fleeing);
                }
                body.move_to(ship.position());
            }
            Phase::Fleeing => {
                return !ship.has_fled(body, world, FLIGHT, self.arena_left + self.capsule_scroll);
            }
        }
        true
    }

    pub fn take_hits(&self, ship: &mut Ship, phase: Phase, body: &mut Body, world: &mut World) {
        if phase < Phase::Exploding && ship.takes_last_hit(body, world, FLASH_TICKS) {
            body.enter_phase(Phase::Exploding);
            (ship.timer, body.speed.x) = (self.exploding_ticks - 1, Speed::ZERO);
        }
    }
}
