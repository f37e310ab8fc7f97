//! A Ball Hog's bomb. It bounces downhill until its time is up.

use crate::objects::common::Blast;
use crate::prelude::*;

const BOUNCE: Speed = Speed::px(-3);
const HEIGHT_RADIUS: u8 = 7;
const FIRST_FRAME: u8 = 4;
const BLINK_DELAY: i8 = 5;
const HITBOX: Hitbox = Hitbox::radii(6, 6);
const LOOK: Look = super::ball_hog::LOOK.layer(3).half_width(8);

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Bouncing,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Cannonball {
    fuse: u16,
}

impl Behaviour for Cannonball {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress(LOOK);
            body.set_touch(Touch::Hazard, HITBOX);
            (body.height_radius, body.frame, self.fuse) =
                (HEIGHT_RADIUS, FIRST_FRAME, u16::from(body.subtype) * 60);
        }
        body.fall(GRAVITY);
        if world.comes_down(body) {
            let slope = world.last_floor_angle().signed();
            body.speed.y = BOUNCE;
            if slope != 0 {
                body.speed.x = body.speed.x.abs().negated_if(slope < 0);
            }
        }
        if self.fuse.runs_out() {
            world.objects.transform(body, Blast);
            return Blast.tick(<Blast as Behaviour>::Stage::Starting, body, world);
        }
        body.alternate_frames(BLINK_DELAY);
        world.draw(body);
        if world.is_below_level(body.y) {
            world.delete(body);
        }
    }
}
