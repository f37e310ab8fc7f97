//! A cannon. It swallows whoever stands on it, swings from side to side, and fires him when he presses jump.

use crate::group::Part;
use crate::objects::retinue::DriftingSmoke;
use crate::player::{Plan, Pose};
use crate::prelude::*;

const LOOK: Look = Look::new("cannon").layer(5).half_size(48, 48);
const BASE_FRAME: u8 = 9;
const MOUTH_HALF_WIDTH: Pixels = px(16);
const MOUTH_HEIGHT: Pixels = px(41);
/// Inside it a player is drawn in the last layer, until this many ticks after the shot.
const INSIDE_LAYER: u8 = 7;
const HIDDEN_TICKS: u8 = 8;

const SWING: Angle = Angle::from_raw(2);
/// Its barrel has nine frames, a 16th of a turn apart, from left to right.
const UPRIGHT_FRAME: u8 = 4;
const FRAME_ANGLE: u8 = 16;

const SHOT: Speed = Speed::px(16);
const SHOT_HEIGHT: Pixels = px(24);
const SMOKE_SPEED: Speed = Speed::px(8);
const SMOKE_TICKS: u16 = 15;
const TICKS_PER_PUFF: u16 = 4;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Working,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Fields)]
enum Barrel {
    #[default]
    Upright,
    Swinging,
    Smoking,
    Returning,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Fields)]
enum Load {
    #[default]
    Outside,
    DroppingIn,
    Inside,
    Fired,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Cannon {
    picture: Part,
    barrel: Barrel,
    smoke_timer: u16,
    loads: [Load; 2],
    hidden_timers: [u8; 2],
    loaded_frame: u8,
}

impl Cannon {
    fn aim(&self) -> Angle {
        Angle::HALF + Angle::from_raw(self.picture.frame.wrapping_mul(FRAME_ANGLE))
    }

    fn swing(&mut self, body: &mut Body) {
        self.picture.frame = ((body.angle.sin() + 0x120) >> 6) as u8;
        body.angle += SWING;
    }

    fn work_barrel(&mut self, body: &mut Body, world: &mut World) {
        match self.barrel {
            Barrel::Upright => world.support_players(body, MOUTH_HALF_WIDTH, MOUTH_HEIGHT, body.x),
            Barrel::Swinging => self.swing(body),
            Barrel::Smoking => {
                if self.smoke_timer.runs_out() {
                    self.barrel = Barrel::Returning;
                }
                if world.session.ticks.is_multiple_of(TICKS_PER_PUFF)
                    && let Some(smoke) = world.objects.spawn_after(body, DriftingSmoke)
                {
                    smoke.move_to(Vec2::new(body.x, body.y - SHOT_HEIGHT));
                    smoke.speed = self.aim().resolve(SMOKE_SPEED);
                }
            }
            Barrel::Returning => {
                self.swing(body);
                if self.picture.frame == UPRIGHT_FRAME {
                    self.barrel = Barrel::Upright;
                }
            }
        }
    }

    fn handle_player(&mut self, body: &mut Body, world: &mut World) {
        let who = world.who();
        let (load, player) = (&mut self.loads[who.index()], &mut world.player);
        if player.is_sidekick() && world.follower.plan == Plan::Away {
            *load = Load::Outside;
        }
        match *load {
            Load::Outside if core::mem::take(body.status.rider(who)) => {
                *load = Load::DroppingIn;
                player.halt();
                player.curl_in_place();
                (player.body.x, player.body.speed.y, player.body.layer) =
                    (body.x, Speed::ZERO, INSIDE_LAYER);
                (player.on_object, player.airborne) = (false, true);
                world.control.seize();
            }
            Load::Outside => {}
            Load::DroppingIn => {
                player
                    .body
                    .shift(Vec2::new(Speed::ZERO, player.body.speed.y));
                player.body.speed.y += GRAVITY;
                if body.y.unsigned_lt(player.body.y) {
                    (*load, player.body.y) = (Load::Inside, body.y);
                    player.body.play(Pose::Vanish);
                }
            }
            Load::Inside => self.wait_to_fire(body, world),
            Load::Fired => {
                if self.hidden_timers[who.index()].reaches_zero() {
                    (*load, player.body.layer) = (Load::Outside, player.character.look().layer);
                }
            }
        }
    }

    /// It swings once the leader is in, and the sidekick is not on his way. Whoever is in goes with any shot.
    fn wait_to_fire(&mut self, body: &Body, world: &mut World) {
        if self.barrel != Barrel::Smoking {
            if matches!(self.loads, [Load::Inside, Load::Outside | Load::Inside]) {
                self.barrel = Barrel::Swinging;
            }
            if !world.control.pad.pressed.any(Buttons::JUMP) {
                return;
            }
        }
        let (who, player) = (world.who().index(), &mut world.player);
        player.body.speed = self.aim().resolve(SHOT);
        player.body.ground_speed = player.body.speed.x;
        player.body.move_to(Vec2::new(body.x, body.y - SHOT_HEIGHT));
        player.body.play(Pose::Roll);
        (player.airborne, player.jumping) = (true, false);
        world.control.release();
        (self.barrel, self.smoke_timer) = (Barrel::Smoking, SMOKE_TICKS);
        (self.loads[who], self.hidden_timers[who]) = (Load::Fired, HIDDEN_TICKS);
    }
}

impl Behaviour for Cannon {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress_as_later_group(LOOK, 1);
            body.frame = BASE_FRAME;
            self.picture = Part {
                position: body.position(),
                spare: 0,
                frame: UPRIGHT_FRAME,
            };
        }
        self.work_barrel(body, world);
        world.each_player(|world| self.handle_player(body, world));
        if body.render.on_screen {
            self.loaded_frame = self.picture.frame;
        }
        world.draw_or_put_away(body);
    }
}
