//! Hill Top's boss. Eggman's submarine rises from one of two pools of lava, fires its flamethrower,
//! and dives again with a splash.

use super::{BossFlame, BossSmoke, LavaBall};
use crate::hitbox::Sizes;
use crate::objects::common::{Blast, Reel, Ship, flash_after_hit};
use crate::prelude::*;

/// One of the two pools, and the heights at which things happen there.
struct Pool {
    x: Pixels,
    bottom: Pixels,
    hover: Pixels,
    splash: Pixels,
    /// Beaten, it is gone once below this.
    sunk: Pixels,
}

pub(super) const LEFT_POOL_X: Pixels = px(0x2F40);
const LEFT_POOL: Pool = Pool {
    x: LEFT_POOL_X,
    bottom: px(0x5A0),
    hover: px(0x518),
    splash: px(0x538),
    sunk: px(0x578),
};
const RIGHT_POOL: Pool = Pool {
    x: px(0x3040),
    bottom: px(0x580),
    hover: px(0x4FC),
    splash: px(0x548),
    sunk: px(0x588),
};
/// It comes up on the leader's side of this.
const BETWEEN_POOLS: Pixels = px(0x2FC0);
const DIVE_SPEED: Speed = Speed::from_raw(0xE0); // 0.875 px/tick

/// It bobs 2 pixels up and down, once in 64 ticks.
const BOB_STEP: Angle = Angle::from_raw(4);
const AIMING_TICKS: i8 = 60;
/// The flame leaves the nozzle this long after it is lit, and the dive begins this long after that.
const FLAME_TICKS: i8 = 24;
const COOLING_TICKS: i8 = 47;

const HITBOX: Hitbox = Sizes::SONIC_2.radii(32, 28);
const FLASH_TICKS: u8 = 32;
/// Beaten, it counts down from the first. It is a wreck from the second, and sinks from the third.
const EXPLODING_TICKS: i16 = 179;
const WRECKED_AT: i16 = 30;
const SINKS_AT: i16 = -60;
const SINKING_SPEED: Pixels = px(2);
const SMOKE_FRAMES: u32 = 32;
/// The camera's limit moves on to here, for the capsule.
const LEVEL_END: Pixels = px(0x3160);

pub(super) const LOOK: Look = Look::new("submarine").layer(4).half_width(144);
pub(super) const ANIMATIONS: Animations = Animations::named("submarine");
const HULL_REEL: Reel = Reel::new(0, 6);
const FLAME_REEL: Reel = Reel::new(1, 0);
const HULL_FRAME: u8 = 1;
const FIRST_FLAME_FRAME: u8 = 2;
const WRECK_FRAME: u8 = 16;

/// The submarine and what it makes are all one object to the game, which tells them apart by this.
#[derive(Clone, Copy, Fields)]
pub enum Role {
    Starting,
    Submarine,
    Flame,
    LavaBall,
    Smoke,
}

#[derive(Clone, Copy, Fields)]
enum Phase {
    Rising,
    Firing,
    Cooling,
    Diving,
    Beaten,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Fields)]
enum Side {
    #[default]
    Left,
    /// The right, until its first dive.
    First,
    Right,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct HillTopBoss {
    manoeuvre: u8,
    side: Side,
    timer: i8,
    bob: Angle,
    has_splashed: bool,
    hits_left: u8,
    /// Ticks until it can be hit again.
    flash: u8,
    /// The flame at its nozzle is the second sprite of its group.
    flame: Vec2<Pixels>,
    flame_frame: u8,
}

impl HillTopBoss {
    fn pool(&self) -> &'static Pool {
        if self.side == Side::Left {
            &LEFT_POOL
        } else {
            &RIGHT_POOL
        }
    }

    fn enter(&mut self, phase: Phase) {
        self.manoeuvre = phase.ordinal();
    }

    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        body.dress_as_group(LOOK, 0);
        body.take_role(Role::Submarine);
        body.set_group_frame(HULL_FRAME);
        body.set_touch(Touch::Enemy, HITBOX);
        body.move_to(Vec2::new(RIGHT_POOL.x, RIGHT_POOL.bottom));
        (body.layer, self.side, self.hits_left) = (LOOK.layer, Side::First, Ship::HITS);
        (self.flame, self.flame_frame) = (body.position(), FIRST_FLAME_FRAME);
        let craft = &mut world.events.craft;
        (craft.course.x.pixel, craft.course.y.pixel) = (body.x, body.y);
        (craft.velocity.y, craft.reels) = (-DIVE_SPEED, [HULL_REEL, FLAME_REEL]);
    }

    fn rise(&mut self, body: &mut Body, world: &mut World) {
        world.events.boss_weapon = 0;
        let craft = &mut world.events.craft;
        craft.fly();
        body.y = craft.course.y.pixel;
        if body.y <= self.pool().hover {
            (craft.velocity.y, self.bob, self.timer) = (Speed::ZERO, BOB_STEP, AIMING_TICKS);
            self.enter(Phase::Firing);
        }
        self.take_hits(body, world);
    }

    fn fire(&mut self, body: &mut Body, world: &mut World) {
        if self.timer.runs_out() {
            world.events.boss_weapon = 1;
            body.show_parts(1);
        }
        if self.timer != -FLAME_TICKS {
            self.bob(body, world);
        } else if BossFlame::fire(body, world) {
            self.timer = COOLING_TICKS;
        }
        self.hover(body, world);
    }

    fn cool(&mut self, body: &mut Body, world: &mut World) {
        (world.events.boss_weapon, world.events.craft.reels[1]) = (0, FLAME_REEL);
        body.show_parts(0);
        if self.timer.reaches_zero() {
            (world.events.craft.velocity.y, self.flame) = (DIVE_SPEED, body.position());
            self.enter(Phase::Diving);
        } else {
            self.bob(body, world);
            self.hover(body, world);
        }
    }

    fn bob(&mut self, body: &mut Body, world: &World) {
        body.y = world.events.craft.course.y.pixel + (self.bob.cos() >> 7);
        self.bob += BOB_STEP;
    }

    /// When the flame's script ends, it goes on to its next manoeuvre.
    fn hover(&mut self, body: &mut Body, world: &mut World) {
        self.take_hits(body, world);
        self.flame = body.position();
        let ([mut hull, mut flame], mut frame) = (world.events.craft.reels, body.group_frame());
        hull.plays_out(&mut frame, world, ANIMATIONS);
        body.set_group_frame(frame);
        if body.parts_shown() != 0 && flame.plays_out(&mut self.flame_frame, world, ANIMATIONS) {
            self.manoeuvre = self.manoeuvre.wrapping_add(1);
        }
        world.events.craft.reels = [hull, flame];
    }

    fn dive(&mut self, body: &mut Body, world: &mut World) {
        world.events.craft.fly();
        let depth = world.events.craft.course.y.pixel;
        if depth >= self.pool().splash && !core::mem::replace(&mut self.has_splashed, true) {
            LavaBall::splash(body, world);
        }
        if depth >= self.pool().bottom {
            let player_x = world.player.body.x;
            self.side = if (player_x - BETWEEN_POOLS).is_negative() {
                Side::Left
            } else {
                Side::Right
            };
            (body.x, self.has_splashed) = (self.pool().x, false);
            body.render.mirror_x = body.x <= player_x;
            let craft = &mut world.events.craft;
            (craft.course.y.pixel, craft.velocity.y) = (self.pool().bottom, -DIVE_SPEED);
            self.enter(Phase::Rising);
        }
        body.y = world.events.craft.course.y.pixel;
        self.take_hits(body, world);
    }

    fn take_hits(&mut self, body: &mut Body, world: &mut World) {
        if self.hits_left == 0 {
            world.add_points(Ship::POINTS);
            world.events.craft.timer = EXPLODING_TICKS;
            self.enter(Phase::Beaten);
        } else {
            flash_after_hit(&mut self.flash, FLASH_TICKS, body, HITBOX);
        }
    }

    /// Blows up, smokes and goes down, and tells when it is gone.
    fn founders(&self, body: &mut Body, world: &mut World) -> bool {
        body.show_parts(0);
        if !world.events.craft.timer.runs_out() {
            Blast::scatter(world, body.position());
        }
        let timer = world.events.craft.timer;
        if timer <= WRECKED_AT {
            body.set_group_frame(WRECK_FRAME);
            if world.inputs.vblanks.is_multiple_of(SMOKE_FRAMES) {
                BossSmoke::puff(body, world);
            }
        }
        if timer > SINKS_AT {
            return false;
        }
        world.win_fight();
        body.y += SINKING_SPEED;
        world.opens_way_to(LEVEL_END) && (!body.render.on_screen || body.y > self.pool().sunk)
    }
}

impl Behaviour for HillTopBoss {
    type Stage = Role;

    fn stage_of(body: &Body) -> u8 {
        body.role()
    }

    fn tick(&mut self, role: Role, body: &mut Body, world: &mut World) {
        if let Role::Starting = role {
            return self.set_up(body, world);
        }
        match world.pick(Phase::ALL, self.manoeuvre) {
            Phase::Rising => self.rise(body, world),
            Phase::Firing => self.fire(body, world),
            Phase::Cooling => self.cool(body, world),
            Phase::Diving => self.dive(body, world),
            Phase::Beaten if self.founders(body, world) => {
                world.camera.right = LEVEL_END;
                return world.delete(body);
            }
            Phase::Beaten => {}
        }
        body.set_first_part_frame(self.flame_frame);
        world.draw(body);
    }

    fn group_hits(&mut self) -> Option<&mut u8> {
        Some(&mut self.hits_left)
    }
}
