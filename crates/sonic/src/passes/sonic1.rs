//! Sonic 1's loops.

use lockstep_mechanics::inspect::Host;

use super::{Pass, Work, special_stage};
use crate::objects::screens::{SpecialResults, TitleCard};
use crate::objects::special_stage::SpecialSonic;
use crate::player::PowerUps;
use crate::prelude::*;
use crate::session::Demo;

pub const DEMO_TICKS: u16 = 1800;
const CREDITS_DEMO_TICKS: u16 = 540;
const LABYRINTH_CREDITS_DEMO_TICKS: u16 = 510;

pub fn run(world: &mut World, pass: Pass, host: &mut impl Host<World>) -> Option<Pass> {
    match pass {
        Pass::TitleCard => world.run_title_card(host, TitleCard::has_arrived),
        Pass::Start => {
            world.step(host, Work::Placement, World::place_objects);
            world.run_objects(host);
            world.step(host, Work::Sprites, World::build_sprites);
            world.step(host, Work::ResetCounters, reset_counters);
            world.step(host, Work::BeginPlay, begin_play);
            Some(Pass::Level)
        }
        Pass::Paused if SpecialSonic::is_in_play(world) => special_stage::run_tick(world, host),
        Pass::Paused if SpecialResults::is_shown(world) => special_stage::run_results(world, host),
        Pass::Level | Pass::Paused => run_tick(world, host),
        Pass::FadeOut => world.run_fade_out(host),
        Pass::Reveal => None,
        Pass::SpecialChoice => special_stage::choose(world, host),
        Pass::SpecialStart => special_stage::start(world, host),
        Pass::SpecialStage => special_stage::run_tick(world, host),
        Pass::SpecialFade => special_stage::run_fade(world, host),
        Pass::SpecialResults => special_stage::run_results(world, host),
    }
}

fn run_tick(world: &mut World, host: &mut impl Host<World>) -> Option<Pass> {
    world.begin_tick(host);
    let camera_moves = world.step(host, Work::AfterObjects, |world| {
        (!world.leaves_mid_tick()).then(|| !world.player.is_dying())
    })?;
    if camera_moves {
        world.run_camera(host);
    }
    world.step(host, Work::Sprites, World::build_sprites);
    world.step(host, Work::Placement, World::place_objects);
    world.run_cycles(host);
    if !world.rules.bare_levels {
        world.step(host, Work::SignpostLock, |world| {
            world.lock_camera_near_signpost(world.session.act != 2)
        });
    }
    world.step(host, Work::NextLoop, World::after_tick)
}

fn reset_counters(world: &mut World) {
    world.reset_counters();
    (world.power_ups, world.session.ticks) = (PowerUps::default(), 0);
    world.session.demo_timer = match (world.session.demo, world.session.zone) {
        (Demo::Credits, Zone::Labyrinth) => LABYRINTH_CREDITS_DEMO_TICKS,
        (Demo::Credits, _) => CREDITS_DEMO_TICKS,
        _ => DEMO_TICKS,
    };
}

fn begin_play(world: &mut World) {
    if world.session.demo != Demo::Credits && !world.rules.bare_levels {
        TitleCard::dismiss(world);
    }
    world.session.loading = false;
}
