//! The loops of Sonic 3 and Sonic & Knuckles. Scenery, palettes and unpacking have no model: their
//! steps are borrowed, because each zone hides events in them.

use lockstep_mechanics::inspect::Host;

use super::{Pass, Work};
use crate::prelude::*;
use crate::session::{Demo, Mode};

pub fn run(world: &mut World, pass: Pass, host: &mut impl Host<World>) -> Option<Pass> {
    match pass {
        Pass::Start => {
            world.step(host, Work::Placement, World::place_by_sector);
            world.step(host, Work::Rings, World::manage_rings);
            world.run_objects(host);
            world.step(host, Work::Sprites, World::build_sprites);
            world.leave_to_host(host, Work::Scenery);
            world.leave_to_host(host, Work::BeginPlay);
            Some(Pass::Level)
        }
        Pass::Level | Pass::Paused => run_tick(world, host),
        _ => None,
    }
}

fn run_tick(world: &mut World, host: &mut impl Host<World>) -> Option<Pass> {
    world.leave_to_host(host, Work::Unpacking);
    world.step(host, Work::CountTick, |world| {
        world.session.ticks = world.session.ticks.wrapping_add(1)
    });
    if world.session.demo != Demo::None {
        world.leave_to_host(host, Work::DemoInput);
    }
    world.leave_to_host(host, Work::Palette);
    world.leave_to_host(host, Work::EarlyEvents);
    let places_first = world.rules.later.places_first;
    if places_first {
        world.step(host, Work::Placement, World::place_by_sector);
    }
    world.run_objects(host);
    if world.step(host, Work::AfterObjects, |world| world.leaves_mid_tick()) {
        return None;
    }
    if world.step(host, Work::Camera, World::follow_player) {
        world.leave_to_host(host, Work::LevelEvents);
        world.step(host, Work::CameraLimit, World::ease_camera_limit);
    }
    world.leave_to_host(host, Work::View);
    world.leave_to_host(host, Work::Water);
    world.step(host, Work::Rings, World::manage_rings);
    world.leave_to_host(host, Work::Scenery);
    world.run_cycles(host);
    world.step(host, Work::Sprites, World::build_sprites);
    if !places_first {
        world.step(host, Work::Placement, World::place_by_sector);
    }
    world.step(host, Work::NextLoop, after_tick)
}

/// A demo ends without a fade.
fn after_tick(world: &mut World) -> Option<Pass> {
    let session = &mut world.session;
    if session.mode == Mode::Demo && (session.restart || session.demo_timer == 0) {
        session.mode = Mode::Logo;
    }
    matches!(session.mode, Mode::Level | Mode::Demo).then_some(Pass::Level)
}
