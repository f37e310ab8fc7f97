//! The invisible track of Emerald Hill's corkscrew or, with the subtype's top bit, of Metropolis's
//! wire drum. Either counts as a floor, and sets only the player's height and his tumble.

use lockstep_mechanics::inspect::Symbol;

use crate::player::Pose;
use crate::prelude::*;

const HALF_LENGTH: u8 = 208;
/// He joins it within this distance of its end, or just beyond that if he comes off another object.
const MOUTH: i16 = 16;
/// The top of the mouth, below its centre.
const MOUTH_TOP: Pixels = px(16);
const MOUTH_HEIGHT: Pixels = px(48);
const LEAST_SPEED: Speed = Speed::px(6);
/// The track's height at each pixel, in two stretches of 256.
const HEIGHTS: [Symbol; 2] = [Symbol::new("corkscrew_start"), Symbol::new("corkscrew_end")];
/// The heights are those of Sonic's centre as he stands.
const STANDING_RADIUS: Pixels = px(19);
/// He turns by a frame of his tumble every 32 pixels.
const FRAME_ANGLE: u8 = 22;

const DRUM_HALF_LENGTH: Pixels = px(192);
const DRUM_RADIUS: i16 = 40;
const DRUM_FLOOR: Pixels = px(60);
/// He is caught with his feet this deep in that floor.
const DRUM_CATCH: core::ops::Range<Pixels> = px(-2)..px(14);
const DRUM_STEP: Angle = Angle::from_raw(4);
/// He can jump off only this near to the drum's bottom.
const DRUM_JUMP_ARC: u8 = 32;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Corkscrew,
    Drum,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Corkscrew;

fn let_go(body: &mut Body, world: &mut World) {
    (world.player.on_object, *body.status.rider(world.who())) = (false, false);
    world.player.tumble.reset();
}

fn hold(body: &Body, world: &mut World, below_centre: Pixels, tumble: u8) {
    world.stand_player_at(body.y + below_centre + STANDING_RADIUS);
    world.player.tumble.angle = tumble;
}

fn join_corkscrew(body: &mut Body, world: &mut World) {
    let player = &world.player;
    let to_centre = (body.x - player.body.x).negated_if(player.body.speed.x.is_negative());
    let from_end = px(HALF_LENGTH.into()) - to_centre - if player.on_object { MOUTH } else { 0 };
    if !player.airborne
        && from_end.within(MOUTH + 1)
        && (player.body.y - body.y - MOUTH_TOP).within(MOUTH_HEIGHT)
        && (player.on_object || !(world.control.carried || world.control.intangible))
    {
        world.take_rider(body);
    }
}

fn ride_corkscrew(body: &mut Body, world: &mut World) {
    let half_length = px(HALF_LENGTH.into());
    let (player, along) = (&world.player, world.player_along(body, half_length));
    if player.body.ground_speed.abs().unsigned_lt(LEAST_SPEED)
        || player.airborne
        || !along.within(half_length * 2)
    {
        let_go(body, world);
    } else if player.on_object {
        let along = along.raw() as usize;
        let height = world.content_byte(HEIGHTS[along / 256], along % 256) as i8;
        let tumble = match along {
            ..16 | 400.. => 0,
            16..32 | 384..400 => 1,
            _ => (along / 32) as u8 * FRAME_ANGLE,
        };
        hold(body, world, px(height.into()), tumble);
    }
}

fn join_drum(body: &mut Body, world: &mut World) {
    let is_inside = world
        .player_along(body, DRUM_HALF_LENGTH)
        .within(DRUM_HALF_LENGTH * 2);
    let player = &world.player.body;
    let depth = player.y + player.height_radius() - (body.y + DRUM_FLOOR) + 1;
    if is_inside && DRUM_CATCH.contains(&depth) && !world.player.is_dying() {
        world.player.body.y -= depth;
        world.player.tumble.one_way = true;
        world.take_rider(body);
        world.player.body.play(Pose::Walk);
        world.player.restart_walk();
        world.events.drum_angles[world.who().index()] = Angle::ZERO;
        keep_running(world);
    }
}

fn ride_drum(body: &mut Body, world: &mut World) {
    let angle = world.events.drum_angles[world.who().index()];
    if world.player.airborne {
        let is_at_bottom = angle.raw().wrapping_add(DRUM_JUMP_ARC) < 2 * DRUM_JUMP_ARC;
        let jump = &mut world.player.body.speed.y;
        *jump = if is_at_bottom {
            *jump >> 1
        } else {
            Speed::ZERO
        };
        let_go(body, world);
    } else if !world
        .player_along(body, DRUM_HALF_LENGTH)
        .within(DRUM_HALF_LENGTH * 2)
    {
        world.player.airborne = true;
        let_go(body, world);
    } else if world.player.on_object {
        hold(
            body,
            world,
            px((angle.cos() * DRUM_RADIUS) >> 8),
            angle.raw(),
        );
        world.events.drum_angles[world.who().index()] += DRUM_STEP;
        keep_running(world);
    }
}

/// At a standstill he would not tumble.
fn keep_running(world: &mut World) {
    if world.player.body.ground_speed.is_zero() {
        world.player.body.ground_speed = Speed::from_raw(1);
    }
}

impl Behaviour for Corkscrew {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.enter(if body.subtype < 0x80 {
                Stage::Corkscrew
            } else {
                Stage::Drum
            });
            body.half_width = HALF_LENGTH;
        }
        world.each_player(|world| {
            match (body.is_in(Stage::Drum), *body.status.rider(world.who())) {
                (false, false) => join_corkscrew(body, world),
                (false, true) => ride_corkscrew(body, world),
                (true, false) => join_drum(body, world),
                (true, true) => ride_drum(body, world),
            }
        });
        world.expire(body);
    }
}
