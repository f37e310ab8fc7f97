//! The checkpoint from Sonic 2 on. Passed with enough rings, it opens a ring of stars that leads to a special
//! stage or, in later games, a bonus stage.

use crate::hitbox::Sizes;
use crate::objects::common::{Checkpoint, OrbitingLamp};
use crate::prelude::*;
use crate::session::Mode;

const LOOK: Look = Look::new("checkpoint").layer(5).half_width(8);
const STAR_LOOK: Look = Look {
    sprites: Sprites::named("checkpoint_stars"),
    ..LOOK
};
const ANIMATIONS: Animations = Animations::named("checkpoint");
const ORBIT_HEIGHT: Pixels = px(20);

const RINGS_NEEDED: u16 = 50;
const ALL_EMERALDS: u8 = 7;
const STARS: u16 = 4;
const STARS_HEIGHT: Pixels = px(48);
const STAR_HITBOX: Hitbox = Sizes::SONIC_2.radii(4, 4);
/// In 256ths of a turn.
const STAR_SPEED: u16 = 10;
/// The ring opens for this long, and can be entered from then on. At the end it closes as slowly.
const OPENING_TICKS: i16 = 128;
const STAR_TICKS: i16 = 512;
const STAR_FRAMES: [u8; 4] = [0, 1, 2, 1];
/// Set up and never read.
const STAR_DRIFT: Speed = Speed::px(-4);

#[derive(Clone, Copy, Fields)]
enum Pose {
    Unlit,
    WithoutLamp,
    Flashing,
}

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Standing,
    Idle,
    Lamp,
    Star,
}

/// A star's `lamp` is the middle of its ring, and its age.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct StarPost {
    #[fields(flatten)]
    lamp: OrbitingLamp,
    post: Option<SlotId>,
    /// A star's, in 256ths. The ring tips back and forth once in four turns.
    turns: u16,
}

fn set_up(body: &mut Body, world: &mut World) {
    body.next_stage();
    body.dress(LOOK.half_size(8, 40));
    if Checkpoint::was_lit(body, world) {
        body.play(Pose::Flashing);
    }
}

fn wait_for_player(body: &mut Body, world: &mut World) {
    if world.checkpoint.is_past(body) {
        if body.is_playing(Pose::Unlit) {
            body.play(Pose::Flashing);
        }
    } else if Checkpoint::is_reached(body, world) {
        let is_later = world.rules.later.later_fixtures;
        let has_enough = if is_later {
            world.tally.rings >= world.rings_for_bonus_stage()
        } else {
            world.session.emeralds != ALL_EMERALDS && world.tally.rings >= RINGS_NEEDED
        };
        let kind = StarPost {
            lamp: OrbitingLamp::above(body, ORBIT_HEIGHT),
            post: Some(body.slot),
            turns: 0,
        };
        if let Some(lamp) = world.objects.spawn(kind) {
            OrbitingLamp::dress(lamp, Stage::Lamp, LOOK.half_size(8, 8));
            if has_enough {
                open_stars(body, world);
            }
        }
        body.play(Pose::WithoutLamp);
        Checkpoint::reach(body, world);
        if is_later {
            world.save_level_at_checkpoint();
            body.enter(Stage::Idle);
        }
    }
}

fn open_stars(body: &Body, world: &mut World) {
    let lamp = OrbitingLamp {
        pivot: Vec2::new(body.x, body.y - STARS_HEIGHT),
        orbit_timer: 0,
    };
    for turns in (0..STARS).map(|star| star * 256 / STARS) {
        let kind = StarPost {
            lamp,
            post: None,
            turns,
        };
        let star = if world.rules.later.later_fixtures {
            world.objects.spawn(kind)
        } else {
            world.objects.spawn_after(body, kind)
        };
        if let Some(star) = star {
            star.enter(Stage::Star);
            star.dress(STAR_LOOK);
            star.move_to(lamp.pivot);
            (star.frame, star.speed) = (1, Vec2::new(STAR_DRIFT, Speed::ZERO));
        }
    }
}

impl StarPost {
    /// How far the ring is tipped, in 16ths.
    fn tilt(&self) -> i16 {
        let step = self.turns / 32 % 32;
        let slope = match (step % 16).min(16 - step % 16) {
            0..2 => 0,
            2..4 => 1,
            4..8 => 3,
            _ => 7,
        };
        if step > 16 { -slope } else { slope }
    }

    /// Tells whether it is still there.
    fn circles(&mut self, body: &mut Body, world: &mut World) -> bool {
        let is_entered = core::mem::take(&mut body.hits) % 2 == 1;
        if is_entered && world.rules.later.later_fixtures {
            world.enter_bonus_stage();
        } else if is_entered {
            (world.session.special_stage_won, world.session.mode) = (true, Mode::SpecialStage);
        }
        self.turns = self.turns.wrapping_add(STAR_SPEED);
        self.lamp.orbit_timer = self.lamp.orbit_timer.wrapping_add(1);
        let (age, angle) = (
            self.lamp.orbit_timer as i16,
            Angle::from_raw(self.turns as u8),
        );
        if age == OPENING_TICKS {
            body.set_touch(Touch::Special, STAR_HITBOX);
        }
        let size = age.min(STAR_TICKS.saturating_sub(age)).min(OPENING_TICKS);
        let across = px(angle.cos() >> 3);
        let down = px(angle.sin() >> 5) + ((across * self.tilt()) >> 4);
        body.move_to(self.lamp.pivot + Vec2::new((across * size) >> 7, (down * size) >> 7));
        body.animation.cue = body.animation.cue.wrapping_add(1);
        body.frame = STAR_FRAMES[usize::from(body.animation.cue / 2) % STAR_FRAMES.len()];
        size >= 0
    }

    fn return_to_post(&self, world: &mut World) {
        if let Some(slot) = self
            .post
            .filter(|&slot| world.objects.get::<Self>(slot).is_some())
        {
            let post = world.body_mut(slot);
            post.play(Pose::Flashing);
            post.frame = 0;
        }
    }
}

impl Behaviour for StarPost {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting | Stage::Standing => {
                if let Stage::Starting = stage {
                    set_up(body, world);
                }
                wait_for_player(body, world);
                world.animate(body, ANIMATIONS);
            }
            Stage::Idle => world.animate(body, ANIMATIONS),
            Stage::Lamp if self.lamp.orbit_timer.runs_out() => {
                self.return_to_post(world);
                return world.delete(body);
            }
            Stage::Lamp => self.lamp.orbit(body),
            Stage::Star if self.circles(body, world) => {
                return world.offer_or_put_away(body, body.x);
            }
            Stage::Star => return world.delete(body),
        }
        world.draw_or_put_away(body);
    }
}
