//! The sparks of a lightning jump or a hyper dash, and the smoke of a doused fire shield or a cannon.

use super::elemental_shield::LIGHTNING;
use crate::objects::common::SMOKE;
use crate::player::ShieldPose;
use crate::prelude::*;

/// Along each axis.
const SPARK_SPEED: Speed = Speed::px(2);
const SPARK_GRAVITY: Speed = Speed::from_raw(0x18); // 0.09375 px/tick²
const SMOKE_LOOK: Look = SMOKE.look.layer(5);
const SMOKE_DELAY: i8 = 3;

#[derive(Clone, Copy, Fields)]
pub enum SparkStage {
    Flying,
    Faded,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Spark;

impl Spark {
    /// One along each diagonal.
    pub(super) fn scatter(source: &Body, world: &mut World, pose: ShieldPose) {
        for (left, up) in [(true, true), (false, true), (true, false), (false, false)] {
            if let Some(spark) = world.objects.spawn_at(source.position(), Self) {
                spark.dress(Look {
                    sprites: source.sprites,
                    in_front: source.in_front,
                    ..LIGHTNING.look.half_size(8, 8)
                });
                spark.speed = Vec2::new(SPARK_SPEED.negated_if(left), SPARK_SPEED.negated_if(up));
                spark.play(pose);
            }
        }
    }
}

impl Behaviour for Spark {
    type Stage = SparkStage;

    fn tick(&mut self, _: SparkStage, body: &mut Body, world: &mut World) {
        body.fall(SPARK_GRAVITY);
        world.animate(body, LIGHTNING.animations);
        if body.is_in(SparkStage::Flying) {
            world.draw(body)
        } else {
            world.delete(body)
        }
    }
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum SmokeStage {
    Starting,
    Drifting,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct DriftingSmoke;

impl Behaviour for DriftingSmoke {
    type Stage = SmokeStage;

    fn tick(&mut self, stage: SmokeStage, body: &mut Body, world: &mut World) {
        if stage == SmokeStage::Starting {
            body.next_stage();
            body.dress(SMOKE_LOOK);
            (body.frame, body.animation.timer) = (1, SMOKE_DELAY);
        }
        body.advance();
        if body.flick_through(SMOKE.frames, SMOKE_DELAY) {
            world.delete(body)
        } else {
            world.draw(body)
        }
    }
}
