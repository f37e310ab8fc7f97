//! A bumper. It throws the player straight away from its centre, and pays for ten hits.

use super::{Award, Points};
use crate::prelude::*;

const BOUNCE: Speed = Speed::px(7);
const POINTS: u32 = 10;
const PAID_HITS: u8 = 10;
const LOOK: Look = Look::new("bumper").layer(1).half_width(16);
const ANIMATIONS: Animations = Animations::named("bumper");

#[derive(Clone, Copy, Fields)]
enum Pose {
    Still,
    Hit,
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Active,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Bumper;

/// Runs `bounce` with each player in question who has touched the object since its last turn, and
/// sends him into the air.
pub fn bounce_touchers(body: &mut Body, world: &mut World, bounce: impl Fn(&mut Body, &mut World)) {
    let (touches, players) = (core::mem::take(&mut body.hits), world.rules.table.players);
    world.each_player(|world| {
        // A lone player's touches are counted. Two have a bit each.
        let mark = if players == 1 {
            u8::MAX
        } else {
            1 << world.who().index()
        };
        if touches & mark != 0 {
            world.player.rebound();
            bounce(body, world);
        }
    });
}

pub fn bump(body: &mut Body, world: &mut World) {
    let mut inwards = bearing(body, world);
    if world.rules.objects.bumpers_throw_askew {
        inwards += Angle::from_raw((world.session.ticks >> 8) as u8 % 4);
    }
    world.player.body.speed = inwards.resolve(-BOUNCE);
    body.play(Pose::Hit);
    if !body.is_remembered() || world.memory_of(body).counts_towards(PAID_HITS) {
        world.add_points(POINTS);
        Points::show(world, body.position(), Award::TEN);
    }
}

/// The way from the player to the object.
pub fn bearing(body: &Body, world: &World) -> Angle {
    let inwards = body.position() - world.player.body.position();
    Angle::of(inwards.x.raw(), inwards.y.raw())
}

impl Behaviour for Bumper {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress(LOOK);
            body.set_touch(Touch::Special, Hitbox::BUMPER);
        }
        bounce_touchers(body, world, bump);
        world.animate(body, ANIMATIONS);
        world.draw_or_put_away(body);
    }
}
