//! A ring on its way to a lightning shield. If the shield is lost, it falls like a lost ring.

use crate::objects::common::{LostRing, ring};
use crate::prelude::*;

const LOOK: Look = ring::LOOK.in_front().half_size(8, 8);
const RADIUS: u8 = 8;
/// Along each axis.
const PULL: Speed = Speed::from_raw(0x30); // 0.1875 px/tick²
const SPIN_DELAY: i8 = 3;
const SPIN_FRAMES: u8 = 4;
const SPARKLE_LAYER: u8 = 1;

/// A touch, and then the end of its sparkle, move it on from waiting.
#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Waiting,
    Faded,
    Touched,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Fields)]
enum State {
    #[default]
    Starting,
    Flying,
    Sparkling,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct AttractedRing {
    state: State,
    /// Original bug: this was meant to bring the level's ring back if it gets left behind.
    listed_ring: Option<u16>,
}

impl AttractedRing {
    pub fn from_list(number: u16) -> Self {
        Self {
            listed_ring: Some(number),
            ..Self::default()
        }
    }
}

/// Pulls along an axis, four times as hard against the motion as with it.
pub(super) fn pull(speed: &mut Speed, force: Speed, backwards: bool) {
    *speed += if speed.is_negative() == backwards {
        force
    } else {
        force * 4
    }
    .negated_if(backwards);
}

fn fly(body: &mut Body, world: &mut World) {
    let goal = world.player.body.position();
    pull(&mut body.speed.x, PULL, goal.x.unsigned_lt(body.x));
    pull(&mut body.speed.y, PULL, goal.y.unsigned_lt(body.y));
    body.advance();
    if !world.power_ups.elements.lightning {
        LostRing::drop(body, world);
    }
    if body.flick_through(SPIN_FRAMES, SPIN_DELAY) {
        body.frame = 0;
    }
    world.offer_or_put_away(body, body.x);
}

impl Behaviour for AttractedRing {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if self.state == State::Starting {
            self.state = State::Flying;
            body.dress(LOOK);
            body.set_radii(RADIUS, RADIUS);
            body.set_touch(Touch::Item, ring::HITBOX);
        }
        match (self.state, stage) {
            (State::Sparkling, Stage::Waiting) => {}
            (State::Sparkling, _) => return world.delete(body),
            (_, Stage::Waiting) => return fly(body, world),
            _ => {
                (self.state, body.layer) = (State::Sparkling, SPARKLE_LAYER);
                body.enter(Stage::Waiting);
                body.make_untouchable();
                world.ring_manager.left = world.ring_manager.left.wrapping_sub(1);
                world.collect_ring();
            }
        }
        world.animate(body, ring::SPARKLE);
        world.draw(body);
    }
}
