//! Tails' two tails, in the poses that do not include them.

use crate::player::{Character, Player, Pose, tilt_of};
use crate::prelude::*;

const ANIMATIONS: Animations = Animations::named("tails_tails");
/// Behind a roll they point along his path, in four tilts of this many frames.
const TILT_FRAMES: u8 = 4;
const TILT_DELAY: i8 = 3;
/// In Sonic & Knuckles they go with a push only in these frames of his.
const PUSH_FRAMES: core::ops::RangeInclusive<u8> = 0xA9..=0xAC;

#[derive(Clone, Copy, Fields)]
enum Wag {
    Hidden,
    Swish,
    Flick,
    Trailing,
    DownLeft,
    Down,
    DownRight,
    SpinDash,
    Skid,
    Push,
    Dangle,
    Whirl,
    FastWhirl,
}

impl Wag {
    fn for_pose(pose: Option<Pose>, whirls: bool) -> Self {
        match pose {
            Some(Pose::Roll | Pose::FastRoll) => Self::Trailing,
            Some(Pose::Push) => Self::Push,
            Some(Pose::Wait | Pose::Duck) => Self::Swish,
            Some(Pose::LookUp) => Self::Flick,
            Some(Pose::SPIN_DASH) => Self::SpinDash,
            Some(Pose::Skid) => Self::Skid,
            Some(Pose::DANGLE) => Self::Dangle,
            Some(Pose::Fly | Pose::Carry | Pose::FlyTired) if whirls => Self::Whirl,
            Some(Pose::FlyUp | Pose::CarryUp) => Self::FastWhirl,
            _ => Self::Hidden,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Following,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct TailsTails {
    player: Option<SlotId>,
    /// His, when they last chose their own.
    pose: u8,
}

impl TailsTails {
    pub fn attach(world: &mut World, player: SlotId) {
        let slot = world.rules.table.tails_tails;
        let pose = world.objects.get::<Self>(slot).map_or(0, |it| it.pose);
        let tails = world.objects.put(
            slot,
            Self {
                player: Some(player),
                pose,
            },
        );
        if world.rules.player.waits_a_tick {
            tails.enter(Stage::Starting);
        }
    }
}

fn animate(body: &mut Body, world: &mut World, tails: &Player) {
    if body.animation.rewind_if_changed() {
        body.status.pushed = false;
    }
    let (wag, left) = (body.animation.current, body.status.flip_x);
    let delay = world
        .script(ANIMATIONS, wag)
        .map_or(0, |script| script.delay);
    if delay >= 0 {
        (body.render.mirror_x, body.render.mirror_y) = (left, false);
    }
    if !body.animation.timer.runs_out() {
        return;
    }
    body.animation.timer = if delay >= 0 { delay } else { TILT_DELAY };
    world.show_next_player_frame(body, ANIMATIONS, wag);
    if delay < 0 {
        let heading = Angle::of(tails.body.speed.x.raw(), tails.body.speed.y.raw());
        let tilt = tilt_of(if left { heading + Angle::HALF } else { heading }, left);
        (body.render.mirror_x, body.render.mirror_y) = (
            left != (tilt >= 4),
            (tilt >= 4) != world.events.gravity_reversed,
        );
        body.frame = body.frame.wrapping_add(tilt % 4 * TILT_FRAMES);
    }
}

impl Behaviour for TailsTails {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            let look = Character::Tails.look().art("tails_tails");
            body.dress(if world.rules.player.abilities {
                Look {
                    sprites: Look::new("tails_tails").sprites,
                    ..look
                }
            } else {
                look
            });
        }
        let tails = *world.player_in(self.player.unwrap_or_default());
        body.move_to(tails.body.position());
        (body.angle, body.status, body.in_front) =
            (tails.body.angle, tails.status(), tails.body.in_front);
        let can_fly = world.rules.player.abilities;
        if can_fly {
            body.layer = tails.body.layer;
        }
        let shows_push = !world.tails.in_current
            && (!world.rules.later.tails_wait_for_push || PUSH_FRAMES.contains(&tails.body.frame));
        let pose = if tails.pushing && shows_push {
            Pose::Push.ordinal()
        } else {
            tails.body.animation.current
        };
        if core::mem::replace(&mut self.pose, pose) != pose {
            body.play(Wag::for_pose(Pose::from_ordinal(pose), can_fly));
        }
        animate(body, world, &tails);
        body.render.mirror_y ^= world.events.gravity_reversed && !body.is_playing(Wag::Trailing);
        world.draw(body);
    }
}
