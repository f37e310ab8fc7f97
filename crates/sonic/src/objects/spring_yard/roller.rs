//! An armadillo that lies hidden until the player is well past, rolls after him, and stops once to get up.

use crate::prelude::*;

const SPEED: Speed = Speed::px(7);
/// It leaps from every ledge but the first.
const LEAP: Speed = Speed::px(-6);
const STARTS_BEHIND: Pixels = px(256);
const STOPS_BEHIND: Pixels = px(48);
const REST_TICKS: u16 = 120;
const HITBOX: Hitbox = Hitbox::radii(14, 14);
const LOOK: Look = Look::new("roller").layer(4).half_width(16);
const ANIMATIONS: Animations = Animations::named("roller");

#[derive(Clone, Copy, Fields)]
enum Pose {
    Unfolding,
    Folding,
    Rolling,
}

#[derive(Clone, Copy, PartialEq, Fields)]
enum Phase {
    Hidden,
    Resting,
    Rolling,
    Falling,
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Settling,
    Chasing,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Roller {
    timer: u16,
    has_fallen: bool,
    has_rested: bool,
}

fn set_off(body: &mut Body, pose: Pose) {
    body.play(pose);
    body.set_touch(Touch::Hazard, HITBOX);
    body.speed.x = SPEED;
}

impl Roller {
    fn roll(&mut self, body: &mut Body, world: &mut World) {
        if !self.has_rested && (world.player.body.x - STOPS_BEHIND).unsigned_lt(body.x) {
            body.enter_phase(Phase::Resting);
            body.play(Pose::Unfolding);
            body.set_touch(Touch::Enemy, HITBOX);
            (body.speed.x, self.timer, self.has_rested) = (Speed::ZERO, REST_TICKS, true);
        }
        body.advance();
        if let Some(step) = world.walkable_step(body, body.x) {
            body.y += step;
        } else {
            body.phase += 1;
            if core::mem::replace(&mut self.has_fallen, true) {
                body.speed.y = LEAP;
            }
        }
    }
}

impl Behaviour for Roller {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Settling {
            body.set_radii(8, 14);
            if world.settles(body) {
                body.next_stage();
                body.dress(LOOK);
            }
            return;
        }
        match world.phase_of(body) {
            Phase::Hidden => {
                let x = world.player.body.x;
                if !x.unsigned_lt(STARTS_BEHIND) && !(x - STARTS_BEHIND).unsigned_lt(body.x) {
                    body.enter_phase(Phase::Rolling);
                    set_off(body, Pose::Rolling);
                }
                return;
            }
            Phase::Resting if body.is_playing(Pose::Rolling) => body.enter_phase(Phase::Rolling),
            Phase::Resting if self.timer.runs_out() => set_off(body, Pose::Folding),
            Phase::Resting => {}
            Phase::Rolling => self.roll(body, world),
            Phase::Falling => {
                body.fall(GRAVITY);
                if world.comes_down(body) {
                    body.enter_phase(Phase::Rolling);
                    body.speed.y = Speed::ZERO;
                }
            }
        }
        world.animate(body, ANIMATIONS);
        // It goes on however far behind the camera it is.
        if body.x > world.camera.x {
            world.draw_or_put_away(body)
        } else {
            world.draw(body)
        }
    }
}
