//! A seesaw, with a spiked ball on its lower end unless it has a subtype.

use lockstep_mechanics::inspect::Symbol;

use crate::objects::common::balance::{Balance, LEVEL, Plank, THROWS, tilt_under};
use crate::player::Pose;
use crate::prelude::*;

/// Its height in each 2-pixel column while it is tipped, and while it is not.
const TIPPED_TOP: Symbol = Symbol::new("tipped_seesaw");
const LEVEL_TOP: Symbol = Symbol::new("level_seesaw");
pub(super) const BALL_FRAME: u8 = 1;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Waiting,
    Ridden,
    NewBall,
    RestingBall,
    FlyingBall,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct SpikedSeesaw {
    #[fields(flatten)]
    balance: Balance,
    landing_speed: Speed,
}

impl Plank for SpikedSeesaw {
    fn balance(&mut self) -> &mut Balance {
        &mut self.balance
    }

    fn landing_speed(&self) -> Speed {
        self.landing_speed
    }
}

fn height_under_player(body: &Body, world: &mut World) -> Pixels {
    let column = world.column_under_player(body, body.half_width());
    px(world
        .content_byte(
            if body.frame == LEVEL {
                LEVEL_TOP
            } else {
                TIPPED_TOP
            },
            column.raw() as usize,
        )
        .into())
}

impl SpikedSeesaw {
    /// A ball comes down on one end, and throws a rider. Gives the seesaw's tilt if it did.
    pub(super) fn strike(
        balance: &mut Balance,
        ball: &mut Body,
        world: &mut World,
        on_left: bool,
    ) -> Option<u8> {
        let (slot, speed) = balance.strike::<Self>(ball, world, on_left)?;
        let mut seesaw = Some(*world.body(slot)).filter(|it| it.status.ridden)?;
        world.launch_player_from(&mut seesaw, speed);
        seesaw.enter(Stage::Waiting);
        (*world.body_mut(slot), world.player.jumping) = (seesaw, false);
        Some(seesaw.frame)
    }

    fn wait(&mut self, body: &mut Body, world: &mut World) {
        self.balance.tip(body, self.balance.tilt);
        self.landing_speed = world.player.body.speed.y;
        if world
            .player_along(body, body.half_width())
            .within(body.half_width() * 2)
        {
            let height = height_under_player(body, world);
            world.catch_player(body, height);
        }
    }

    fn bear(&mut self, body: &mut Body, world: &mut World) {
        self.balance.tip(body, tilt_under(&world.player.body, body));
        if world.keep_rider(body, body.half_width()) && world.player.on_object {
            let height = height_under_player(body, world);
            world.stand_player_at(body.y - height);
        }
    }

    fn run_ball(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::NewBall {
            self.balance.set_up_ball(body);
            body.frame = BALL_FRAME;
        }
        let is_flying =
            stage == Stage::FlyingBall || self.balance.is_thrown::<Self>(body, world, &THROWS);
        if is_flying && !self.balance.lands(body, world) {
            return body.enter(Stage::FlyingBall);
        }
        let on_left = body.speed.x.is_negative();
        if is_flying && Self::strike(&mut self.balance, body, world, on_left).is_some() {
            world.player.body.play(Pose::Spring);
        }
        body.enter(Stage::RestingBall);
    }
}

impl Behaviour for SpikedSeesaw {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => {
                self.balance
                    .set_up_plank::<Self>(body, world, Stage::NewBall);
                self.wait(body, world);
            }
            Stage::Waiting => self.wait(body, world),
            Stage::Ridden => self.bear(body, world),
            _ => self.run_ball(stage, body, world),
        }
        world.draw_or_expire(body, self.balance.pivot.x);
    }
}
