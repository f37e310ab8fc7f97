//! The loops of Sonic 1's special stages.

use lockstep_mechanics::inspect::Host;

use super::sonic1::DEMO_TICKS;
use super::{FADE_TICKS, Pass, Work};
use crate::maze::{ALL_EMERALDS, SLOW_SPIN};
use crate::objects::screens::SpecialResults;
use crate::objects::special_stage::SpecialSonic;
use crate::prelude::*;
use crate::session::{Demo, Mode};

pub fn choose(world: &mut World, host: &mut impl Host<World>) -> Option<Pass> {
    world.step(host, Work::ChooseSpecialStage, |world| {
        if world.session.emeralds > ALL_EMERALDS {
            world.not_modelled("more than six emeralds");
        }
        world.maze.choose_stage(world.session.emeralds);
    });
    None
}

pub fn start(world: &mut World, host: &mut impl Host<World>) -> Option<Pass> {
    world.step(host, Work::BeginSpecialStage, |world| {
        if world.maze.debug_allowed && world.pad.holds(Buttons::A) {
            world.not_modelled("debug mode");
        }
        (world.camera.x, world.camera.y) = (px(0), px(0));
        world.objects.put(SlotId::PLAYER, SpecialSonic::default());
        (world.maze.angle, world.maze.spin) = (0, SLOW_SPIN);
        world.tally.lose_rings();
        world.session.demo_timer = DEMO_TICKS;
    });
    Some(Pass::SpecialStage)
}

pub fn run_tick(world: &mut World, host: &mut impl Host<World>) -> Option<Pass> {
    // It is a tick, though the game keeps no count of these.
    world.step(host, Work::CountTick, |_| {});
    run_maze(world, host);
    world.step(host, Work::NextLoop, after_tick)
}

pub fn run_fade(world: &mut World, host: &mut impl Host<World>) -> Option<Pass> {
    run_maze(world, host);
    if world.step(host, Work::NextLoop, |world| world.session.demo_timer != 0) {
        return Some(Pass::SpecialFade);
    }
    world.step(host, Work::BeginSpecialResults, SpecialResults::show);
    Some(Pass::SpecialResults)
}

pub fn run_results(world: &mut World, host: &mut impl Host<World>) -> Option<Pass> {
    world.run_objects(host);
    world.step(host, Work::Sprites, World::build_sprites);
    world.step(host, Work::NextLoop, |world| {
        (!world.session.restart || world.inputs.art_loading).then_some(Pass::SpecialResults)
    })
}

fn run_maze(world: &mut World, host: &mut impl Host<World>) {
    world.step(host, Work::DemoInput, |world| {
        world.play_demo_input();
        world.control.pad = world.pad;
    });
    world.run_objects(host);
    world.step(host, Work::Sprites, World::build_sprites);
    world.step(host, Work::Blocks, |world| {
        world.cycles.turn_in_maze();
        world.run_effects();
    });
}

fn after_tick(world: &mut World) -> Option<Pass> {
    let session = &mut world.session;
    let is_demo = session.demo != Demo::None;
    if is_demo && session.demo_timer == 0 {
        session.mode = Mode::Logo;
        return None;
    }
    if session.mode == Mode::SpecialStage {
        return Some(Pass::SpecialStage);
    }
    if is_demo {
        // Original bug: in the first revision, Start leads to the logo and not to the title screen.
        if session.mode == Mode::Level || !world.rules.revised.special_stage_demo {
            session.mode = Mode::Logo;
        }
        return None;
    }
    // Past Final Zone there is no level to go on to.
    if session.zone == Zone::Ending || session.zone == Zone::ScrapBrain && session.act > 2 {
        session.go_to(Zone::GreenHill, 1);
    }
    (session.mode, session.demo_timer) = (Mode::Level, FADE_TICKS);
    Some(Pass::SpecialFade)
}
