//! Being hurt, dying, and what comes after.

use super::{Player, PlayerStage, Pose, PowerUps};
use crate::camera::SCREEN;
use crate::objects::common::LostRing;
use crate::objects::screens::GameOver;
use crate::prelude::*;

/// Away from what hurt him. Half as much underwater.
const KNOCKBACK: Vec2<Speed> = Vec2::new(Speed::px(2), Speed::px(-4));
const HURT_GRAVITY: Speed = Speed::from_raw(0x30); // 0.1875 px/tick²
const UNDERWATER_HURT_GRAVITY: Speed = Speed::from_raw(0x10); // 0.0625 px/tick²
pub const INVULNERABLE_TICKS: u16 = 120;
/// He is shown and hidden by turns for this long.
const FLASH_TICKS: u16 = 4;
const DEATH_LEAP: Speed = Speed::px(-7);
/// He is gone once he is this far below the camera's bottom limit.
const DEATH_DEPTH: Pixels = px(256);
/// Upside down, once he is this far above the screen.
const DEATH_HEIGHT: Pixels = px(16);
const RESTART_TICKS: u16 = 60;
/// In his phase: an object asks for his recoil to end at once.
const RECOVERED: u8 = 0x40;
pub const DROWNING_GRAVITY: Speed = Speed::from_raw(0x10); // 0.0625 px/tick²

impl Player {
    /// Costs the leader his shield, or else his rings, or else his life. Gives the slot of the rings.
    pub fn hurt(&mut self, world: &mut World, from_x: Pixels) -> Option<SlotId> {
        let mut rings = None;
        if self.is_sidekick() {
        } else if world.power_ups.shield {
            world.power_ups.lose_shield();
        } else if !self.spinning_top.ridden {
            if world.tally.rings == 0 {
                self.die(world);
                return None;
            }
            let lost = LostRing::from_player(self.body.slot);
            rings = world
                .objects
                .spawn_at(self.body.position(), lost)
                .map(|it| it.slot);
        }
        self.throw(world, PlayerStage::Hurt, Pose::Hurt);
        let halvings = self.underwater.into();
        self.body.speed.x = (KNOCKBACK.x >> halvings).negated_if(self.body.x.unsigned_lt(from_x));
        self.body.speed.y = KNOCKBACK.y >> halvings;
        self.invulnerable = INVULNERABLE_TICKS;
        rings
    }

    pub fn die(&mut self, world: &mut World) {
        self.spinning_top = Default::default();
        if world.rules.player.death_clears_power_ups {
            (world.power_ups, world.control.on_water_slide) = (PowerUps::default(), false);
        }
        world.power_ups.invincible = false;
        self.throw(world, PlayerStage::Dying, Pose::Death);
        self.body.speed.y = DEATH_LEAP;
        self.body.in_front = true;
        if world.rules.cd.dies_in_top_layer {
            self.body.layer = 0;
        }
        if world.rules.player.death_comes_to_rest {
            [self.grip, self.death_y_low] = self.body.y.raw().to_be_bytes();
        }
    }

    fn throw(&mut self, world: &mut World, stage: PlayerStage, pose: Pose) {
        self.land(world);
        self.halt();
        self.airborne = true;
        self.body.enter(stage);
        self.body.play(pose);
    }

    pub(super) fn flash(&mut self, world: &mut World) {
        let is_shown = self.invulnerable == 0 || self.invulnerable / FLASH_TICKS % 2 == 1;
        self.invulnerable.is_waiting();
        if is_shown {
            world.draw(&self.body);
        }
    }

    pub(super) fn recoil(&mut self, world: &mut World) {
        if self.body.phase & RECOVERED != 0 && !self.is_tails() {
            self.body.enter(PlayerStage::Playing);
            self.body.phase = 0;
            return self.show(world);
        }
        world.let_fall(
            &mut self.body,
            if self.underwater {
                UNDERWATER_HURT_GRAVITY
            } else {
                HURT_GRAVITY
            },
        );
        self.wrap(world);
        if self.is_below_limit(world, SCREEN.y) && !world.events.bottomless {
            self.die(world);
        } else {
            self.collide_in_air(world);
            if !self.airborne {
                self.halt();
                self.body.speed.y = Speed::ZERO;
                self.body.play(Pose::Walk);
                self.body.enter(PlayerStage::Playing);
                self.invulnerable = INVULNERABLE_TICKS;
                if world.rules.player.spin_dash {
                    world.control.release();
                    self.stop_spinning();
                }
                if world.rules.player.abilities {
                    self.body.layer = self.character.look().layer;
                }
            }
        }
        self.keep_in_bounds(world);
        self.show(world);
    }

    fn is_below_limit(&self, world: &World, depth: Pixels) -> bool {
        let [.., bottom] = self.limits(world);
        if world.events.gravity_reversed {
            self.body.y <= world.camera.top
        } else if world.rules.player.safe_above_level {
            bottom + depth < self.body.y
        } else {
            (bottom + depth).unsigned_lt(self.body.y)
        }
    }

    pub(super) fn fall_dead(&mut self, world: &mut World) {
        self.stop_spinning();
        if !self.is_sidekick() {
            world.camera.held = 1;
        }
        let is_gone = if world.events.gravity_reversed {
            self.body.y <= world.camera.y - DEATH_HEIGHT
        } else if world.rules.player.kept_on_screen {
            world.camera.y + DEATH_DEPTH < self.body.y
        } else {
            self.is_below_limit(world, DEATH_DEPTH)
        };
        if !is_gone {
        } else if self.is_sidekick() {
            self.body.enter(PlayerStage::Playing);
            self.vanish(world);
        } else {
            self.lose_life(world);
        }
        world.let_fall(&mut self.body, GRAVITY);
        self.show(world);
    }

    pub(super) fn sink(&mut self, world: &mut World) {
        world.let_fall(&mut self.body, DROWNING_GRAVITY);
        self.show(world);
    }

    pub(super) fn wait_for_camera(&mut self, world: &mut World) {
        if self.is_tails() || world.camera.moved == Vec2::default() {
            self.body.enter(PlayerStage::Playing);
        }
        self.animate(world);
        world.draw(&self.body);
    }

    fn show(&mut self, world: &mut World) {
        self.leave_trail(world);
        self.animate(world);
        world.draw(&self.body);
    }

    fn lose_life(&mut self, world: &mut World) {
        self.body.enter(PlayerStage::Dead);
        world.session.keeps_memory = false;
        if world.rules.player.death_comes_to_rest {
            (self.body.speed.y, world.clock.running) = (-GRAVITY, false);
        }
        let is_last_life = world.tally.lives.reaches_zero();
        world.clock.ran_out &= !is_last_life;
        if is_last_life || world.clock.ran_out {
            (self.timer, world.clock.running) = (0, false);
            GameOver::show(world);
        } else {
            self.timer = RESTART_TICKS;
        }
    }

    pub(super) fn wait_for_restart(&mut self, world: &mut World) {
        if self.timer.is_waiting() && self.timer == 0 {
            world.session.restart = true;
        }
    }
}

impl World {
    pub(crate) fn hurt_player(&mut self, from_x: Pixels) {
        self.with_player(|player, world| player.hurt(world, from_x));
    }

    pub(crate) fn kill_player(&mut self) {
        self.with_player(Player::die);
    }
}
