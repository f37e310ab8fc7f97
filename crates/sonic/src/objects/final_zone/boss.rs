//! Eggman, who hides in one of two pistons as they strike, then fires plasma, and when beaten runs to his ship.

use super::{FinalBossPart, Piston, PlasmaLauncher};
use crate::objects::common::EGGMAN;
use crate::pad::Pad;
use crate::player::Pose as PlayerPose;
use crate::prelude::*;
use crate::session::Mode;
use crate::solids::{Contact, Solid};

/// The camera's corner during the fight.
pub const HALL: Vec2<Pixels> = Vec2::new(px(0x2450), px(0x510));
/// From that corner.
const HATCH: Vec2<Pixels> = Vec2::new(px(368), px(44));
const LANDING_Y: Pixels = px(140);
const RUNNING_Y: Pixels = px(147);
const TAKE_OFF_X: Pixels = px(592);
const COCKPIT: Vec2<Pixels> = Vec2::new(px(656), px(130));
const FLYING_Y: Pixels = px(52);
const CAMERA_END: Pixels = px(688);
const PLAYER_STOPS: Pixels = px(832);
const CLIFF: Pixels = px(912);
const GONE_X: Pixels = px(1200);
/// Where he waits until a piston takes him along.
const NOWHERE: Vec2<Pixels> = Vec2::new(px(256), px(256));

const HITS: u8 = 8;
const POINTS: u32 = 1000;
const FLASH_TICKS: u8 = 100;
const REBOUND: Speed = Speed::px(3);
const IN_PISTON: Solid = Solid::new(32, 20).with_top(20);
/// While he runs, he is a wall that the player cannot pass.
const ON_FOOT: Solid = Solid::new(16, 112);
const GRAVITY: Speed = Speed::from_raw(0x10); // 0.0625 px/tick²
const LANDING_HOP: Vec2<Speed> = Vec2::new(Speed::px(1), Speed::px(-1));
const STRIDE: Speed = Speed::from_raw(-0x40); // -0.25 px/tick
/// With the player less than this far behind, he runs at this many 256ths. Overtaken, he is faster still.
const PACES: [(i16, i16); 6] = [
    (112, 0x400),
    (120, 0x300),
    (128, 0x200),
    (136, 0x180),
    (144, 0x100),
    (200, 0x80),
];
const OVERTAKEN_PACE: Speed = Speed::px(5);
const LEAP: Vec2<Speed> = Vec2::new(Speed::from_raw(0x240), Speed::from_raw(-0x4C0));
const LEAP_GRAVITY: Speed = Speed::from_raw(0x34); // 0.203125 px/tick²
const LIFT_OFF: Speed = Speed::from_raw(-0x180); // -1.5 px/tick
const ESCAPE: Vec2<Speed> = Vec2::new(Speed::from_raw(0x180), Speed::from_raw(-0x18));
const SINKING: Speed = Speed::from_raw(0x60); // 0.375 px/tick
const LAST_HIT_TICKS: i16 = 30;
const HITBOX: Hitbox = Hitbox::radii(24, 24);
const FALLING_FRAME: u8 = 6;

pub(super) const LOOK: Look = Look::new("eggman_on_foot").art("final_eggman").layer(4);
const ANIMATIONS: Animations = Animations::named("eggman_on_foot");

#[derive(Clone, Copy, Fields)]
enum Pose {
    Standing,
    Laughing,
    Jumping,
    Hit,
    Running,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Fields)]
pub(super) enum Phase {
    #[default]
    Waiting,
    Pistons,
    Plasma,
    Falling,
    Running,
    Leaping,
    LiftingOff,
    Escaping,
}

/// All parts share one list of stages.
#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Eggman,
    Panel,
    Legs,
    Cockpit,
    EmptyShip,
    Flame,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct FinalBoss {
    pub(super) act: Phase,
    /// Negative while an attack is due. Then twice the number of his piston; in the end, a timer.
    pub(super) attack: i16,
    /// Each piston takes one from this as it comes to rest, and the launcher when its balls are gone.
    pub(super) busy: i16,
    flash: u8,
    launcher: Option<SlotId>,
    pistons: [Option<SlotId>; 4],
}

impl FinalBoss {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        body.next_stage();
        body.dress(LOOK);
        body.move_to(NOWHERE);
        world.set_final_boss_width(body, 32);
        (
            body.height_radius,
            body.render.on_screen,
            body.hits,
            self.attack,
        ) = (25, true, HITS, -1);
        FinalBossPart::add_all(body, world);
        self.launcher = world
            .objects
            .spawn(PlasmaLauncher::of(body.slot))
            .map(|it| it.slot);
        for (number, link) in (0..).zip(&mut self.pistons) {
            *link = Piston::add(body, world, number);
        }
        if self.launcher.is_none() || self.pistons.contains(&None) {
            world.not_modelled("a final boss with no room for its parts");
        }
    }

    /// Two neighbours strike, and he is in either.
    fn choose_pistons(&mut self, world: &mut World) {
        let (number, previous) = world.random.next_and_previous();
        let first = usize::from(number / 4 % 4);
        let mut pair = [first, (first + 1) % self.pistons.len()];
        pair.rotate_left(usize::from((previous as i16).is_negative()));
        for (number, has_eggman) in pair.into_iter().zip([true, false]) {
            Piston::send_out(world, self.pistons[number], has_eggman);
        }
        (self.attack, self.busy, self.flash) = (2 * pair[0] as i16, 1, 0);
    }

    fn ride_piston(&mut self, body: &mut Body, world: &mut World) {
        body.face(world.player.body.x);
        if world.be_solid(body, IN_PISTON) == Contact::Side {
            world.random.seed = world.random.seed.wrapping_add(7 << 16);
            if world.player.body.is_playing(PlayerPose::Roll) {
                world.player.body.speed.x = body.forwards(REBOUND);
                if self.flash == 0 {
                    (body.hits, self.flash) = (body.hits.wrapping_sub(1), FLASH_TICKS);
                }
            }
        }
        body.play(if self.flash.is_waiting() && self.flash != 0 {
            Pose::Hit
        } else {
            Pose::Laughing
        });
        world.animate(body, ANIMATIONS);
    }

    fn fight(&mut self, body: &mut Body, world: &mut World) {
        if self.attack < 0 {
            self.choose_pistons(world);
        }
        if self.busy >= 0 {
            self.ride_piston(body, world);
        } else if body.hits != 0 {
            (self.act, self.attack, self.busy) = (Phase::Plasma, -1, 0);
        } else {
            if world.rules.revised.final_boss {
                world.add_points(POINTS);
            }
            body.move_to(HALL + HATCH);
            (self.act, body.height_radius) = (Phase::Falling, 20);
        }
    }

    fn fall(&mut self, body: &mut Body, world: &mut World) {
        body.fall(GRAVITY);
        let has_landed = !body.y.unsigned_lt(HALL.y + LANDING_Y);
        world.set_final_boss_width(body, if has_landed { 32 } else { 48 });
        body.frame = FALLING_FRAME;
        if has_landed {
            (body.y, body.speed, self.act) = (HALL.y + LANDING_Y, LANDING_HOP, Phase::Running);
            world.events.stage += 1;
        }
    }

    fn run(&mut self, body: &mut Body, world: &World) {
        body.play(Pose::Running);
        body.fall(GRAVITY);
        if !body.y.unsigned_lt(HALL.y + RUNNING_Y) {
            body.speed.y = STRIDE;
        }
        let lead = body.x - world.player.body.x;
        let pace = PACES.iter().find(|it| lead < it.0).map_or(0, |it| it.1);
        body.speed.x = if lead.is_negative() {
            OVERTAKEN_PACE
        } else {
            Speed::from_raw(pace)
        };
        if !body.x.unsigned_lt(HALL.x + TAKE_OFF_X) {
            (body.x, body.speed, self.act) = (HALL.x + TAKE_OFF_X, LEAP, Phase::Leaping);
        }
    }

    fn leap(&mut self, body: &mut Body) {
        body.fall(LEAP_GRAVITY);
        if !body.x.unsigned_lt(HALL.x + COCKPIT.x) {
            body.speed.x = Speed::ZERO;
        }
        if !body.speed.y.is_negative() && !body.y.unsigned_lt(HALL.y + COCKPIT.y) {
            (body.y, body.speed.y) = (HALL.y + COCKPIT.y, Speed::ZERO);
        }
        if body.speed == Vec2::default() {
            (self.act, body.speed.y, body.hits) = (Phase::LiftingOff, LIFT_OFF, 1);
        }
    }

    fn lift_off(&mut self, body: &mut Body) {
        (body.sprites, body.art) = (EGGMAN.sprites, EGGMAN.art);
        body.play(Pose::Standing);
        body.advance();
        if body.y.unsigned_lt(HALL.y + FLYING_Y) {
            body.set_touch(Touch::Enemy, HITBOX);
            (body.speed, self.act) = (ESCAPE, Phase::Escaping);
        }
    }

    /// Tells whether he is gone, and the game over.
    fn escapes(&mut self, body: &mut Body, world: &mut World) -> bool {
        body.advance();
        if self.attack == 0 && !body.is_touchable() {
            self.attack = LAST_HIT_TICKS;
        }
        if self.attack == 0 || !self.attack.reaches_zero() {
        } else if body.status.defeated {
            body.speed.y = SINKING;
        } else {
            body.set_touch(Touch::Enemy, HITBOX);
        }
        let player = &mut world.player.body;
        let is_at_end = player.x >= HALL.x + PLAYER_STOPS;
        if is_at_end {
            // He looks up after a ship that gets away.
            let held = if body.speed.y.is_negative() {
                Buttons::UP
            } else {
                Buttons::NONE
            };
            (
                world.control.scripted,
                world.control.pad,
                player.ground_speed,
            ) = (
                true,
                Pad {
                    held,
                    pressed: Buttons::NONE,
                },
                Speed::ZERO,
            );
        }
        if body.speed.y.is_negative() {
            player.x = player.x.min(HALL.x + CLIFF);
        }
        !body.x.unsigned_lt(HALL.x + GONE_X) && !body.render.on_screen
    }

    fn flee(&mut self, body: &mut Body, world: &mut World) {
        body.status.flip_x |= self.act != Phase::Leaping;
        let act = self.act;
        match act {
            Phase::Falling => self.fall(body, world),
            Phase::Running => self.run(body, world),
            Phase::Leaping => self.leap(body),
            Phase::LiftingOff => self.lift_off(body),
            _ if self.escapes(body, world) => {
                world.session.mode = Mode::Ending;
                return world.delete(body);
            }
            _ => {}
        }
        if act != Phase::Falling {
            world.animate(body, ANIMATIONS);
        }
        world.opens_way_to(HALL.x + CAMERA_END);
        if self.act < Phase::LiftingOff {
            world.be_solid(body, ON_FOOT);
        }
    }
}

impl World {
    /// Original bug: the first revision sets the wrong one of an object's two widths.
    pub(super) fn set_final_boss_width(&self, body: &mut Body, width: u8) {
        *if self.rules.revised.final_boss {
            &mut body.half_width
        } else {
            &mut body.width_radius
        } = width;
    }
}

impl Behaviour for FinalBoss {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            self.set_up(body, world);
        }
        match self.act {
            Phase::Waiting => {
                if !world.inputs.art_loading && !world.camera.x.unsigned_lt(HALL.x) {
                    self.act = Phase::Pistons;
                }
                world.random.seed = world.random.seed.wrapping_add(1);
            }
            Phase::Pistons => self.fight(body, world),
            Phase::Plasma => {
                if self.attack < 0 {
                    self.attack = 0;
                    PlasmaLauncher::fire(world, self.launcher);
                }
                if self.busy != 0 {
                    (self.act, self.attack, self.busy) = (Phase::Pistons, -1, 0);
                }
            }
            _ => self.flee(body, world),
        }
        world.draw(body);
    }
}
