//! The rings that a hit scatters, in two circles of sixteen.

use super::ring::{self, Stage};
use crate::objects::Notice;
use crate::prelude::*;

const LOOK: Look = ring::LOOK.layer(3);
const MOST: u16 = 32;
const PER_CIRCLE: u16 = 16;
/// The outer circle's speed. The inner one has half.
const THROW: Speed = Speed::px(4);
/// From straight up, the first pair flies this far to each side, and each further pair a step more.
const FIRST_ANGLE: u8 = 8;
const ANGLE_STEP: u8 = 16;
const GRAVITY: Speed = Speed::from_raw(0x18); // 0.09375 px/tick²
const RADIUS: u8 = 8;
const LIFETIME: u8 = 255;

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct LostRing {
    /// Who lost it, and then who took it.
    player: Option<SlotId>,
    /// Original bug: a boss's weapon leaves its mark on the rings that it costs.
    hurt_player: Option<bool>,
    /// It was lost under reversed gravity, and bounces on ceilings even once that is over.
    upside_down: bool,
}

impl LostRing {
    pub fn from_player(player: SlotId) -> Self {
        Self {
            player: Some(player),
            ..Self::default()
        }
    }

    /// Makes one of the ring whose turn it is.
    pub fn drop(body: &mut Body, world: &mut World) {
        world.objects.transform(body, Self::default());
        body.enter(Stage::Spinning);
        world.cycles.lost_ring.ticks_left = LIFETIME;
    }
}

fn throw(number: u16) -> Vec2<Speed> {
    let angle =
        Angle::HALF + Angle::from_raw(FIRST_ANGLE + (number % PER_CIRCLE / 2) as u8 * ANGLE_STEP);
    let speed = angle.resolve(THROW >> (number / PER_CIRCLE).into());
    Vec2::new(speed.y.negated_if(number % 2 == 1), speed.x)
}

fn scatter(body: &mut Body, world: &mut World) {
    if world.tally.rings == 0 {
        world.not_modelled("scattering no rings");
    }
    let (first, lingers) = (*body, world.rules.objects.lost_rings_linger);
    let kind = LostRing {
        upside_down: world.events.gravity_reversed,
        ..LostRing::default()
    };
    for number in 0..world.tally.rings.min(MOST) {
        let target = if number == 0 {
            Some(&mut *body)
        } else if lingers {
            world.objects.spawn_after(&first, kind)
        } else {
            world.objects.spawn(kind)
        };
        let Some(ring) = target else { break };
        ring.next_stage();
        ring.move_to(first.position());
        ring.dress(Look {
            in_front: lingers || world.rules.cd.lost_rings_in_front,
            ..LOOK
        });
        ring.render.on_screen = world.rules.objects.lost_rings_look_less;
        ring.set_radii(RADIUS, RADIUS);
        ring.set_touch(Touch::Item, ring::HITBOX);
        ring.speed = throw(number);
    }
    // Original bug: all lost rings share this timer, so a new hit prolongs the old ones.
    world.cycles.lost_ring.ticks_left = LIFETIME;
    world.tally.lose_rings();
}

/// The rings look for the floor by turns.
fn looks_for_floor(body: &Body, world: &World) -> bool {
    let frames = world.rules.objects.lost_ring_floor_frames;
    !body.speed.y.is_negative()
        && world
            .objects
            .is_due(body.slot, world.inputs.vblanks, frames)
}

fn finds_floor(body: &mut Body, world: &mut World, down: Direction) -> bool {
    if world.rules.objects.lost_rings_look_less {
        body.render.on_screen && world.lands_in_own_tile(body, down)
    } else {
        world.lands(body)
    }
}

fn bounce(body: &mut Body, world: &mut World, upside_down: bool) {
    body.frame = world.cycles.lost_ring.frame;
    let down = if upside_down {
        world.let_fall(body, GRAVITY);
        Direction::Up
    } else {
        body.fall(GRAVITY);
        Direction::Down
    };

    let looks = looks_for_floor(body, world);
    if looks && finds_floor(body, world, down) {
        body.speed.y = (body.speed.y >> 2) - body.speed.y;
    }
    let is_over = world.cycles.lost_ring.ticks_left == 0 || world.is_below_level(body.y);
    if is_over && (looks || !world.rules.later.lost_rings_outstay) {
        return world.delete(body);
    }
    body.x -= world.camera.repeat;
    world.touch_list.add(body);
    world.show(body);
}

impl Behaviour for LostRing {
    type Stage = Stage;

    fn notice(&mut self, notice: Notice) {
        match notice {
            Notice::TakenBy(player) => self.player = Some(player),
            Notice::HurtPlayer(hurt) => self.hurt_player = Some(hurt),
        }
    }

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => {
                self.upside_down = world.events.gravity_reversed;
                scatter(body, world);
                bounce(body, world, self.upside_down);
            }
            Stage::Spinning => bounce(body, world, self.upside_down),
            _ => ring::be_collected(stage, body, world),
        }
    }
}
