//! A striped block that a curled-up player falls through. It leaves an unseen pull, which sends him
//! to the right or, with a subtype, upwards.

use crate::objects::common::{Landing, Smashing, SmashingStage, burst_in_order};
use crate::player::{Plan, Pose};
use crate::prelude::*;
use crate::solids::Solid;

const SOLID: Solid = Solid::new(16, 16);
const SPEED: Speed = Speed::px(8);
/// The pull takes a player who is in the block's lower half, or for one that leads up, its upper half.
const CATCH: Vec2<Pixels> = Vec2::new(px(32), px(16));
const LOOK: Look = Look::new("launcher_block").layer(4).half_width(16);
const UPWARD_LOOK: Look = LOOK.art("upward_launcher_block");
const UPWARD_FRAME: u8 = 2;
/// In 256ths of a pixel per tick.
#[rustfmt::skip]
const PIECES: [(i16, i16); 16] = [
    (-0x400, -0x400), (-0x200, -0x400), (0x200, -0x400), (0x400, -0x400),
    (-0x3C0, -0x200), (-0x1C0, -0x200), (0x1C0, -0x200), (0x3C0, -0x200),
    (-0x380, 0x200), (-0x180, 0x200), (0x180, 0x200), (0x380, 0x200),
    (-0x340, 0x400), (-0x140, 0x400), (0x140, 0x400), (0x340, 0x400),
];

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct LauncherBlock {
    #[fields(flatten)]
    landing: Landing,
    /// Each player's, before it stopped him.
    falls: [Speed; 2],
}

impl LauncherBlock {
    fn smash(&self, body: &mut Body, world: &mut World) {
        self.landing.give_way(body, world, Some(self.falls));
        if let Some(pull) = world.objects.spawn_after(body, LauncherPull::default()) {
            *pull = Body {
                slot: pull.slot,
                ..*body
            };
            pull.enter(PullStage::Pulling);
        }
        body.frame = body.frame.wrapping_add(1);
        burst_in_order::<Self>(body, world, SmashingStage::Debris, &PIECES);
    }
}

impl Behaviour for LauncherBlock {
    type Stage = SmashingStage;

    fn tick(&mut self, stage: SmashingStage, body: &mut Body, world: &mut World) {
        if stage == SmashingStage::Starting {
            body.next_stage();
            body.dress(LOOK);
            body.status.defeated = true;
            if body.subtype != 0 {
                (body.art, body.frame) = (UPWARD_LOOK.art, UPWARD_FRAME);
            }
        }
        if stage != SmashingStage::Debris {
            self.falls = [SlotId::PLAYER, SlotId::SIDEKICK].map(|it| world.body(it).speed.y);
            if self.landing.is_struck(body, world, SOLID) {
                self.smash(body, world);
            }
        }
        Smashing::show(body, world);
    }
}

/// The block's stages, and then its own.
#[derive(Clone, Copy, Fields)]
pub enum PullStage {
    Starting,
    Whole,
    Debris,
    Pulling,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct LauncherPull {
    carries: [bool; 2],
}

/// Tells whether it has taken him.
fn catches(body: &mut Body, world: &mut World) -> bool {
    let is_upwards = body.subtype != 0;
    let corner = Vec2::new(-(CATCH.x >> 1), if is_upwards { -CATCH.y } else { px(0) });
    let is_flying_in = world.player.is_sidekick() && world.follower.plan == Plan::FlyingIn;
    if is_flying_in || !world.player_is_in(body.position(), corner, CATCH) {
        return false;
    }
    world.seize_player();
    let player = &mut world.player;
    player.body.play(Pose::Roll);
    player.body.ground_speed = SPEED;
    if is_upwards {
        (player.body.x, player.body.speed) = (body.x, Vec2::new(Speed::ZERO, -SPEED));
    } else {
        (player.body.y, player.body.speed) = (body.y, Vec2::new(SPEED, Speed::ZERO));
    }
    (body.status.pushed, player.pushing) = (false, false);
    (player.airborne, player.on_object, player.platform) = (true, true, body.slot);
    true
}

/// Tells whether it still has him. It lets go once he is off screen.
fn carries_on(world: &mut World) -> bool {
    if !world.player.body.render.on_screen {
        world.release_player();
        (world.player.airborne, world.player.on_object) = (true, false);
        return false;
    }
    world.player.body.advance();
    true
}

impl Behaviour for LauncherPull {
    type Stage = PullStage;

    fn tick(&mut self, _: PullStage, body: &mut Body, world: &mut World) {
        world.each_player(|world| {
            let carries = &mut self.carries[world.who().index()];
            *carries = if *carries {
                carries_on(world)
            } else {
                catches(body, world)
            };
        });
        if self.carries == [false; 2] {
            world.put_away_if_far(body);
        }
    }
}
