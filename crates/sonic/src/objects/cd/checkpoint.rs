//! A checkpoint, and the ball that swings once round its top. Its subtype is its number.
//!
//! Only the present has them: the other time zones give their id to nothing.

use crate::cd::{HITBOXES, Spawn, TimeZone, Whereabouts};
use crate::prelude::*;

const POST: Look = Look::new("checkpoint").layer(4).half_width(8);
const BALL: Look = POST.layer(3);
const ANIMATIONS: Animations = Animations::named("checkpoint");
const HITBOX: Hitbox = HITBOXES.radii(12, 24);
const POST_HEIGHT_RADIUS: u8 = 24;
const BALL_RADIUS: u8 = 8;
const BALL_FRAME: u8 = 1;
const PIVOT_HEIGHT: Pixels = px(24);
const ORBIT_RADIUS: Speed = Speed::from_raw(8);
const ORBIT_STEP: Angle = Angle::from_raw(8);

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Post,
    Ball,
    LitBall,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct CdCheckpoint {
    pivot: Vec2<Pixels>,
    passed: bool,
    post: Option<SlotId>,
    swing: Angle,
}

impl CdCheckpoint {
    fn start(&mut self, body: &mut Body, world: &mut World) {
        body.next_stage();
        body.dress(POST);
        body.height_radius = POST_HEIGHT_RADIUS;
        self.passed = world.cd.checkpoint >= body.subtype;
        if !self.passed {
            body.set_touch(Touch::Special, HITBOX);
        }
        let pivot = Vec2::new(body.x, body.y - PIVOT_HEIGHT);
        let own = Self {
            pivot,
            post: Some(body.slot),
            ..Self::default()
        };
        let Some(ball) = world
            .objects
            .spawn_at(Vec2::new(pivot.x, pivot.y - ORBIT_RADIUS.raw()), own)
        else {
            return world.delete(body);
        };
        ball.enter(if self.passed {
            Stage::LitBall
        } else {
            Stage::Ball
        });
        ball.dress(BALL);
        (ball.height_radius, ball.frame) = (BALL_RADIUS, BALL_FRAME);
    }

    fn swing(&mut self, body: &mut Body, world: &World) {
        self.passed |= self
            .post
            .and_then(|post| world.objects.get::<Self>(post))
            .is_some_and(|post| post.passed);
        if !self.passed {
            return;
        }
        self.swing += ORBIT_STEP;
        body.x = self.pivot.x + ORBIT_RADIUS.scaled(self.swing.sin()).raw();
        body.y = self.pivot.y + (-ORBIT_RADIUS).scaled(self.swing.cos()).raw();
        if self.swing == Angle::ZERO {
            body.next_stage();
        }
    }
}

impl Behaviour for CdCheckpoint {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if world.cd.time.on_screen() != TimeZone::Present {
            return world.not_modelled("a checkpoint outside the present");
        }
        match stage {
            Stage::Starting => self.start(body, world),
            Stage::Post if !self.passed && body.hits != 0 => {
                body.make_untouchable();
                (self.passed, world.cd.checkpoint, world.cd.spawn) =
                    (true, body.subtype, Spawn::AtCheckpoint);
                world.cd.saved = Whereabouts::of(&world.player.body, world);
            }
            Stage::Post => {}
            Stage::Ball => self.swing(body, world),
            Stage::LitBall => world.animate(body, ANIMATIONS),
        }
        world.show_or_dismiss(body);
    }
}
