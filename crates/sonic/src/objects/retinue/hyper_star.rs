//! The four stars that whirl out from Hyper Sonic, one after the other.

use super::Spark;
use crate::player::ShieldPose;
use crate::prelude::*;

const LOOK: Look = Look::new("hyper_stars")
    .art("shield")
    .layer(1)
    .half_size(24, 24);
const STARS: u8 = 4;
const SPEED: Speed = Speed::px(8);
const TURN: Angle = Angle::from_raw(16);
/// After its last frame a star starts from his centre again.
const FRAMES: u8 = 3;
const FRAME_DELAY: i8 = 1;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Waiting,
    /// The first one also throws the sparks of a dash.
    Leading,
    Following,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct HyperStar {
    /// How far it has come, as a sum of speeds.
    travel: Vec2<Speed>,
}

fn line_up(star: &mut Body, number: u8) {
    star.enter(Stage::Waiting);
    star.angle = Angle::from_raw(Angle::QUARTER.raw() * number);
    star.animation.timer = number as i8 + 1;
}

impl HyperStar {
    pub fn give(world: &mut World) {
        let slot = world.rules.table.retinues[0].stars;
        world.objects.summon::<Self>(slot).enter(Stage::Starting);
    }

    fn whirl(&mut self, body: &mut Body, world: &mut World) {
        if body.flick_through(FRAMES, FRAME_DELAY) {
            (body.frame, self.travel) = Default::default();
        }
        let heading = body.angle.resolve(SPEED);
        body.speed = Vec2::new(heading.y, heading.x);
        body.angle -= TURN;
        self.travel = self.travel + body.speed;
        let sonic = &world.player;
        let across = self.travel.x.whole().negated_if(sonic.facing_left);
        body.move_to(sonic.body.position() + Vec2::new(across, self.travel.y.whole()));
        body.in_front = sonic.body.in_front;
        world.draw(body);
    }
}

impl Behaviour for HyperStar {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            for number in 1..STARS {
                line_up(
                    world.objects.summon::<Self>(body.slot.plus(number.into())),
                    number,
                );
            }
            return line_up(body, 0);
        }
        if stage == Stage::Waiting {
            if world.inputs.art_loading || !body.animation.timer.reaches_zero() {
                return;
            }
            body.dress(LOOK);
            body.frame = FRAMES - 1;
            let leads = body.slot == world.rules.table.retinues[0].stars;
            body.enter(if leads {
                Stage::Leading
            } else {
                Stage::Following
            });
        }
        if body.is_in(Stage::Leading) && !body.is_playing(ShieldPose::Resting) {
            body.play(ShieldPose::Resting);
            body.move_to(world.player.body.position());
            Spark::scatter(body, world, ShieldPose::Bouncing);
        }
        if world.super_form.active {
            self.whirl(body, world)
        } else {
            world.delete(body)
        }
    }
}
