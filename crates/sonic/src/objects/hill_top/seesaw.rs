//! A seesaw with a Sol on it. Tipping it throws the Sol, and the Sol's landing throws the players.

use crate::objects::common::balance::{
    BALL, Balance, LEFT_DOWN, LEVEL, Plank, RIGHT_DOWN, THROWS, tilt_under,
};
use crate::player::Pose;
use crate::prelude::*;

const BALL_ART: [Art; 2] = [BALL.art, Art::named("seesaw_ball_lit")];
const FLICKER_TICKS: u16 = 4;
const LEVEL_TOP: Pixels = px(5);

/// The ball's heights count from this far below the pivot.
const GROUND: Pixels = px(16);

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Plank,
    Idle,
    BallStarting,
    BallResting,
    BallFlying,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Seesaw {
    #[fields(flatten)]
    balance: Balance,
    /// The faster of the two players'.
    landing_speed: Speed,
}

impl Plank for Seesaw {
    fn balance(&mut self) -> &mut Balance {
        &mut self.balance
    }

    fn landing_speed(&self) -> Speed {
        self.landing_speed
    }
}

/// Of each column of 2 pixels, from the raised end. That end has a lip.
fn tilted_top(column: Pixels) -> Pixels {
    let column = column.raw();
    px(match column {
        ..=9 => (28 - 2 * (column - 5).abs()).max(20),
        _ => (29 - column).max(-14),
    })
}

impl Seesaw {
    fn tip(&mut self, body: &mut Body, world: &mut World) {
        let [leader, sidekick] = [SlotId::PLAYER, SlotId::SIDEKICK].map(|it| world.body(it));
        let tilt_under = |player| tilt_under(player, body);
        let tilt = match (body.status.ridden, body.status.sidekick_rides) {
            // One who stands in the middle leaves it to the other.
            (true, true) => match tilt_under(leader) + tilt_under(sidekick) {
                0 | 1 => RIGHT_DOWN,
                2 => LEVEL,
                _ => LEFT_DOWN,
            },
            (true, false) => tilt_under(leader),
            (false, true) => tilt_under(sidekick),
            (false, false) => {
                self.landing_speed = leader.speed.y.max(sidekick.speed.y);
                self.balance.tilt
            }
        };
        self.balance.tip(body, tilt);
        let top = if body.frame == LEVEL {
            |_| LEVEL_TOP
        } else {
            tilted_top
        };
        world.each_player(|world| {
            world.support_player_on_slope(body, body.half_width(), body.x, top)
        });
    }

    fn glare(body: &mut Body, world: &World) {
        if world.session.ticks.is_multiple_of(FLICKER_TICKS) {
            body.flicker(BALL_ART);
        }
        body.render.mirror_x = !world.player.body.x.unsigned_lt(body.x);
    }

    fn rest(&mut self, body: &mut Body, world: &mut World) {
        Self::glare(body, world);
        if self.balance.is_thrown::<Self>(body, world, &THROWS) {
            body.next_stage();
            self.fly(body, world);
        }
    }

    fn fly(&mut self, body: &mut Body, world: &mut World) {
        Self::glare(body, world);
        if !self.balance.lands(body, world) {
            return;
        }
        body.enter(Stage::BallResting);
        let on_left = body.speed.x.is_negative();
        let Some((plank, speed)) = self.balance.strike::<Self>(body, world, on_left) else {
            return;
        };
        world.each_player(|world| {
            let who = world.who();
            if core::mem::take(world.body_mut(plank).status.rider(who)) {
                world.player.launch();
                (world.player.body.speed.y, world.player.jumping) = (speed, false);
                world.player.body.play(Pose::Spring);
            }
        });
    }
}

impl Behaviour for Seesaw {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => {
                self.balance
                    .set_up_plank::<Self>(body, world, Stage::BallStarting);
                self.tip(body, world);
            }
            Stage::Plank => self.tip(body, world),
            Stage::Idle => {}
            Stage::BallStarting => {
                body.y += GROUND;
                self.balance.set_up_ball(body);
                self.rest(body, world);
            }
            Stage::BallResting => self.rest(body, world),
            Stage::BallFlying => self.fly(body, world),
        }
        world.draw_or_put_away_by(body, self.balance.pivot.x);
    }
}
