//! A monitor. It is solid unless the player rolls, and falls when he hits it from below.

use super::{Explosion, PowerUp};
use crate::body::Status;
use crate::objects::Notice;
use crate::player::{Player, Pose};
use crate::prelude::*;
use crate::solids::Solid;

pub const LOOK: Look = Look::new("monitor").layer(3).half_width(15);
const ANIMATIONS: Animations = Animations::named("monitor");
const SOLID: Solid = Solid::new(15, 15);
const RADIUS: u8 = 14;
/// He lands on it from less than this deep, and up to this far beyond its sides.
const LANDING_DEPTH: Pixels = px(16);
const LANDING_MARGIN: Pixels = px(4);
/// A rising player knocks it loose if he is at least this far below its centre.
const KNOCK_DEPTH: Pixels = px(16);
const KNOCK: Speed = Speed::from_raw(-0x180); // -1.5 px/tick
const BROKEN_FRAME: u8 = 11;
/// In the level's memory.
const BROKEN: u8 = 0;

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Whole,
    Hit,
    Breaking,
    Broken,
}

#[derive(Clone, Copy, Fields)]
enum Phase {
    Resting,
    StoodOn,
    Falling,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Monitor {
    /// Who broke it.
    player: Option<SlotId>,
}

impl Monitor {
    /// A touch from above breaks it, and one from below knocks it loose. The sidekick breaks none.
    pub fn is_broken_by(monitor: &mut Body, player: &mut Player) -> bool {
        let (can_break, player) = (!player.is_sidekick(), &mut player.body);
        if !player.speed.y.is_negative() {
            if can_break && player.is_playing(Pose::Roll) {
                player.speed.y = -player.speed.y;
                return true;
            }
        } else if !(player.y - KNOCK_DEPTH).unsigned_lt(monitor.y) {
            (player.speed.y, monitor.speed.y) = (-player.speed.y, KNOCK);
            if !monitor.is_stood_on() {
                monitor.enter_phase(Phase::Falling);
            }
        }
        false
    }
}

/// Tells whether it is still whole.
fn set_up(body: &mut Body, world: &mut World) -> bool {
    body.dress(LOOK);
    body.set_radii(RADIUS, RADIUS);
    let memory = world.memory_of(body);
    memory.placed = false;
    if memory.has(BROKEN) {
        body.enter(Stage::Broken);
        body.frame = BROKEN_FRAME;
        return false;
    }
    body.enter(Stage::Whole);
    body.set_touch(Touch::Item, Hitbox::MONITOR);
    body.animation.current = body.subtype;
    true
}

fn stand(body: &mut Body, world: &mut World) {
    world.outline_solid(body, SOLID);
    match world.phase_of(body) {
        Phase::Resting => block(body, world),
        Phase::StoodOn => {
            if world.keep_standing(body, SOLID.reach()) {
                world.carry_player(body, body.x, SOLID.top);
            }
        }
        Phase::Falling => {
            if world.settles(body) {
                body.enter_phase(Phase::Resting);
            }
        }
    }
}

/// In later games it is an ordinary solid, even while it falls, but a rolling leader passes.
fn stand_among_players(body: &mut Body, world: &mut World) {
    if body.phase != Phase::Resting.ordinal() && world.settles(body) {
        body.enter_phase(Phase::Resting);
    }
    world.each_player(|world| {
        let is_attacking = !world.player.is_sidekick() && world.player.body.is_playing(Pose::Roll);
        if world.player_rides(body) || !is_attacking {
            world.block_player(body, SOLID, body.x);
        }
    });
}

/// Original bug: whoever once pushed it and has not been let go is thrown into the air too.
pub fn drop_players(body: &mut Body, world: &mut World) {
    world.each_player(|world| {
        if world.player_rides(body) || world.player_pushes(body) {
            world.drop_rider(body);
            world.player.pushing = false;
        }
    });
    body.status = Status::default();
}

fn block(body: &mut Body, world: &mut World) {
    let player = &world.player.body;
    let is_attacking = player.is_playing(Pose::Roll) && !player.speed.y.is_negative();
    let overlap = world
        .overlap(body, SOLID, px(0))
        .filter(|_| world.player_is_solid() && !is_attacking);
    let top = body.half_width() + LANDING_MARGIN;
    match overlap {
        None => world.release_push(body),
        Some(it)
            if it.below_top < LANDING_DEPTH && world.player_along(body, top).within(top * 2) =>
        {
            world.player.body.y -= it.below_top;
            world.board_platform(body);
            body.enter_phase(Phase::StoodOn);
        }
        Some(it) => world.block_sideways(body, it),
    }
}

fn break_open(body: &mut Body, world: &mut World, player: Option<SlotId>) {
    if world.rules.objects.solids_know_riders {
        drop_players(body, world);
    }
    body.next_stage();
    body.make_untouchable();
    if let Some(icon) = world.objects.spawn_at(body.position(), PowerUp { player }) {
        icon.animation.current = body.animation.current;
    }
    Explosion::without_animal(world, body.position());
    world.memory_of(body).set(BROKEN);
    body.animation.current = world.rules.objects.items.len() as u8 - 1;
}

impl Behaviour for Monitor {
    type Stage = Stage;

    fn notice(&mut self, notice: Notice) {
        if let Notice::TakenBy(player) = notice {
            self.player = Some(player);
        }
    }

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let knows_riders = world.rules.objects.solids_know_riders;
        match stage {
            Stage::Starting if !set_up(body, world) => return,
            Stage::Starting | Stage::Whole => {
                if knows_riders {
                    stand_among_players(body, world);
                } else {
                    stand(body, world);
                }
                world.animate(body, ANIMATIONS);
            }
            Stage::Hit => {
                break_open(body, world, self.player);
                return world.draw(body);
            }
            Stage::Breaking => world.animate(body, ANIMATIONS),
            Stage::Broken => {}
        }
        if knows_riders {
            world.draw_or_put_away(body);
        } else {
            world.draw_and_expire(body, body.x);
        }
    }
}
