//! The boss's spiked ball. Left on a seesaw, it blinks ever faster and bursts. Thrown, it can hit him.

use super::seesaw::BALL_FRAME;
use super::{SpikedSeesaw, StarLightBoss};
use crate::objects::common::Blast;
use crate::objects::common::balance::{BALL, BALL_HITBOX, Balance, LEFT_DOWN, LEVEL, Throws};
use crate::prelude::*;

const FUSE_TICKS: u16 = 240;
/// With this much of the fuse left, it blinks at this pace.
const BLINKS: [(u16, u8); 3] = [(FUSE_TICKS, 10), (120, 5), (60, 2)];
/// A mine that blows up with this on its fuse makes shrapnel.
const BURSTS: u16 = 32;
const THROWS: Throws = Throws {
    speeds: [(0x114, 0x818), (0xF4, 0x960), (0x80, 0xA20)],
    hard_landing: Speed::from_raw(0x9C0),
};
/// It hits him from within this, each way.
const REACH: Pixels = px(32);
const SHRAPNEL: [(i16, i16); 4] = [
    (-0x100, -0x340),
    (-0xA0, -0x240),
    (0x100, -0x340),
    (0xA0, -0x240),
];
const SHRAPNEL_GRAVITY: Speed = Speed::from_raw(0x18); // 0.09375 px/tick²
const SHRAPNEL_HITBOX: Hitbox = Hitbox::radii(4, 4);
const SHRAPNEL_FLICKER_FRAMES: u32 = 4;
const LOOK: Look = BALL.art("boss_mine");
const SHRAPNEL_LOOK: Look = Look::new("mine_shrapnel")
    .art("boss_mine")
    .layer(3)
    .half_width(12);

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Falling,
    Resting,
    Flying,
    Exploding,
    Shrapnel,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct BossMine {
    #[fields(flatten)]
    pub(super) balance: Balance,
    fuse: u16,
}

impl BossMine {
    pub(super) fn over(seesaw: SlotId) -> Self {
        Self {
            balance: Balance {
                seesaw: Some(seesaw),
                ..Balance::default()
            },
            ..Self::default()
        }
    }

    fn set_up(&mut self, body: &mut Body, world: &World) {
        body.next_stage();
        body.dress_as_placed(LOOK);
        body.set_touch(Touch::Hazard, BALL_HITBOX);
        self.balance.pivot = world
            .body(self.balance.seesaw.unwrap_or_default())
            .position();
        (body.frame, body.status.flip_x) = (BALL_FRAME, body.x > self.balance.pivot.x);
        if !body.status.flip_x {
            self.balance.tilt = LEFT_DOWN;
        }
    }

    fn fall(&mut self, body: &mut Body, world: &mut World) {
        body.fall(GRAVITY);
        if self.balance.is_down(body, world) {
            (self.fuse, body.animation.timer, body.animation.timer_low) =
                (FUSE_TICKS, BLINKS[0].1 as i8, BLINKS[0].1);
            self.strike(body, world, !body.status.flip_x);
            self.blink(body);
        }
    }

    /// It throws him curled up, and half as fast off a level seesaw.
    fn strike(&mut self, body: &mut Body, world: &mut World, on_left: bool) {
        if let Some(tilt) = SpikedSeesaw::strike(&mut self.balance, body, world, on_left) {
            world.player.body.speed.y = world.player.body.speed.y >> u32::from(tilt == LEVEL);
            world.player.start_rolling();
        }
        body.next_stage();
    }

    /// The lower half of the animation timer holds the pace.
    fn blink(&self, body: &mut Body) {
        if let Some(&(_, ticks)) = BLINKS[1..].iter().find(|it| it.0 == self.fuse) {
            body.animation.timer_low = ticks;
        }
        body.animation.timer = body.animation.timer.wrapping_sub(1);
        if body.animation.timer <= 0 {
            (body.frame, body.animation.timer) = (body.frame ^ 1, body.animation.timer_low as i8);
        }
    }

    fn fly(&mut self, body: &mut Body, world: &mut World) {
        let ship =
            SlotId::searched().find(|&slot| world.objects.get::<StarLightBoss>(slot).is_some());
        if let Some(ship) = ship
            .map(|slot| world.body_mut(slot))
            .filter(|ship| (ship.x - body.x).abs() <= REACH && (ship.y - body.y).abs() <= REACH)
        {
            body.next_stage();
            ship.make_untouchable();
            self.fuse = 0;
            if ship.hits.reaches_zero() {
                (ship.status.defeated, body.speed) = (true, Vec2::default());
            }
        }
        if self.balance.lands(body, world) {
            self.fuse = 0;
            self.strike(body, world, body.speed.x.is_negative());
        }
        self.blink(body);
    }

    fn explode(&self, body: &mut Body, world: &mut World) {
        world.objects.transform(body, Blast);
        if self.fuse != BURSTS {
            return;
        }
        body.y = self.balance.pivot.y;
        for (x, y) in SHRAPNEL {
            if let Some(piece) = world.objects.spawn_at(body.position(), Self::default()) {
                piece.enter(Stage::Shrapnel);
                piece.dress_as_placed(SHRAPNEL_LOOK);
                piece.set_touch(Touch::Hazard, SHRAPNEL_HITBOX);
                (piece.speed, piece.render.on_screen) =
                    (Vec2::new(Speed::from_raw(x), Speed::from_raw(y)), true);
            }
        }
    }
}

impl Behaviour for BossMine {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => {
                self.set_up(body, world);
                self.fall(body, world);
            }
            Stage::Falling => self.fall(body, world),
            Stage::Resting if self.balance.is_thrown::<SpikedSeesaw>(body, world, &THROWS) => {
                body.next_stage();
                (body.frame, self.fuse) = (BALL_FRAME, BURSTS);
                self.fly(body, world);
            }
            Stage::Resting if self.fuse.reaches_zero() => {
                body.enter(Stage::Exploding);
                self.fuse = BURSTS;
            }
            Stage::Resting => self.blink(body),
            Stage::Flying => self.fly(body, world),
            Stage::Exploding => self.explode(body, world),
            Stage::Shrapnel => {
                body.fall(SHRAPNEL_GRAVITY);
                (self.balance.pivot, body.frame) = (
                    body.position(),
                    (world.inputs.vblanks / SHRAPNEL_FLICKER_FRAMES % 2) as u8,
                );
                if !body.render.on_screen {
                    return world.delete(body);
                }
            }
        }
        world.draw_or_expire(body, self.balance.pivot.x);
    }
}
