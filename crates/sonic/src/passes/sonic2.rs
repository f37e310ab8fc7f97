//! Sonic 2's loops.

use lockstep_mechanics::inspect::Host;

use super::{Pass, Work};
use crate::objects::screens::ZoneCard;
use crate::prelude::*;

const DEMO_TICKS: u16 = 1640;
/// The two strips of the water's surface: their slots, and where they are on screen.
const SURFACES: [(SlotId, Pixels); 2] = [(SlotId::new(14), px(96)), (SlotId::new(15), px(288))];
/// In every other tick they are this much further right, to cover the gaps between their sprites.
const SURFACE_FLICKER: Pixels = px(32);

pub fn run(world: &mut World, pass: Pass, host: &mut impl Host<World>) -> Option<Pass> {
    match pass {
        Pass::TitleCard => world.run_title_card(host, ZoneCard::has_arrived),
        Pass::Start => {
            world.step(host, Work::ResetCounters, World::reset_counters);
            world.step(host, Work::Placement, World::place_objects);
            world.step(host, Work::Rings, World::manage_rings);
            world.run_objects(host);
            world.step(host, Work::Sprites, World::build_sprites);
            world.step(host, Work::BeginReveal, begin_reveal);
            Some(Pass::Reveal)
        }
        Pass::Reveal => {
            world.run_objects(host);
            world.step(host, Work::Sprites, World::build_sprites);
            if !world.step(host, Work::NextLoop, |world| {
                ZoneCard::has_revealed_level(world)
            }) {
                return Some(Pass::Reveal);
            }
            world.step(host, Work::BeginPlay, begin_play);
            Some(Pass::Level)
        }
        Pass::Level | Pass::Paused => run_tick(world, host),
        Pass::FadeOut => world.run_fade_out(host),
        _ => None,
    }
}

fn run_tick(world: &mut World, host: &mut impl Host<World>) -> Option<Pass> {
    world.begin_tick(host);
    if world.step(host, Work::AfterObjects, |world| world.leaves_mid_tick()) {
        return None;
    }
    world.run_camera(host);
    world.step(host, Work::WaterSurface, move_water_surface);
    world.step(host, Work::Rings, World::manage_rings);
    world.step(host, Work::SuperGlow, World::glow);
    world.run_cycles(host);
    world.step(host, Work::SignpostLock, |world| {
        world.lock_camera_near_signpost(world.session.has_signpost)
    });
    world.step(host, Work::Sprites, World::build_sprites);
    world.step(host, Work::Placement, World::place_objects);
    world.step(host, Work::NextLoop, World::after_tick)
}

fn begin_reveal(world: &mut World) {
    let session = &mut world.session;
    session.has_signpost = match session.zone {
        Zone::MetropolisThree | Zone::SkyChase | Zone::WingFortress | Zone::DeathEgg => {
            session.act != 0
        }
        Zone::Metropolis | Zone::HiddenPalace => true,
        _ => session.act != 1,
    };
    session.demo_timer = DEMO_TICKS;
    ZoneCard::begin_reveal(world);
}

fn begin_play(world: &mut World) {
    ZoneCard::dismiss(world);
    world.each_player(|world| world.control.scripted = false);
    world.session.loading = false;
}

fn move_water_surface(world: &mut World) {
    if !world.has_water() {
        return;
    }
    let left = world.camera.x + SURFACE_FLICKER * (world.session.ticks % 2) as i16;
    for (slot, on_screen) in SURFACES {
        world.body_mut(slot).x = left + on_screen;
    }
}
