//! What all of Eggman's ships have in common.

use super::Blast;
use crate::events::BossFight;
use crate::player::PlayerStage;
use crate::prelude::*;

pub const EGGMAN: Look = Look::new("eggman").layer(3).half_width(32);
const ANIMATIONS: Animations = Animations::named("eggman");

/// It bobs 4 pixels up and down, once in 128 ticks.
const BOB_STEP: Angle = Angle::from_raw(2);

/// Beaten, it sinks, rises again, hangs for a moment and flees.
const RECOVERY: Recovery = Recovery {
    sinking: 38,
    rising: 48,
    flees_after: 56,
};
const SINKING_GRAVITY: Speed = Speed::from_raw(0x18); // 0.09375 px/tick²
const RISING_THRUST: Speed = Speed::from_raw(-8); // -0.03125 px/tick²
const FLIGHT_CLIMB: Speed = Speed::from_raw(-0x40); // -0.25 px/tick
/// Meanwhile the camera's limit moves on to the capsule.
const SCROLL_SPEED: Pixels = px(2);

/// In ticks. The last two count from the end of the first.
#[derive(Clone, Copy)]
pub struct Recovery {
    pub sinking: i16,
    pub rising: i16,
    pub flees_after: i16,
}

/// How the fight stands, as his face and his flame show it.
#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Fighting,
    Gloating,
    Beaten,
    Fleeing,
}

#[derive(Clone, Copy, Fields)]
pub enum EggmanPose {
    Ship,
    Face,
    SecondFace,
    ThirdFace,
    Laughing,
    Hit,
    Panicking,
    Blank,
    Flame,
    SecondFlame,
    Defeated,
    EscapeFlame,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Ship {
    /// Without the bobbing.
    pub course: Vec2<Position>,
    pub bob: Angle,
    /// Ticks until it can be hit again.
    pub flash: u8,
    pub timer: i16,
}

/// A hit leaves a boss untouchable. After `ticks` of flashing, he gets his hitbox back.
pub fn flash_after_hit(flash: &mut u8, ticks: u8, body: &mut Body, hitbox: Hitbox) {
    if body.is_touchable() {
        return;
    }
    if *flash == 0 {
        *flash = ticks;
    }
    if flash.reaches_zero() {
        body.set_touch(Touch::Enemy, hitbox);
    }
}

impl World {
    pub(crate) fn win_fight(&mut self) {
        if self.events.boss == BossFight::NotWon {
            self.events.boss = BossFight::Won;
        }
    }

    /// Lets the camera go a little further, or tells that it can reach `limit` already.
    pub(crate) fn opens_way_to(&mut self, limit: Pixels) -> bool {
        if self.camera.right.unsigned_lt(limit) {
            self.camera.right += SCROLL_SPEED;
            return false;
        }
        true
    }
}

impl Ship {
    pub const HITBOX: Hitbox = Hitbox::radii(24, 24);
    pub const HITS: u8 = 8;
    pub const POINTS: u32 = 1000;

    pub fn launch(&mut self, body: &mut Body) {
        (self.course.x.pixel, self.course.y.pixel) = (body.x, body.y);
        body.set_touch(Touch::Enemy, Self::HITBOX);
        body.hits = Self::HITS;
    }

    pub fn fly(&mut self, body: &Body) {
        self.course.x += body.speed.x;
        self.course.y += body.speed.y;
    }

    pub fn position(&self) -> Vec2<Pixels> {
        Vec2::new(self.course.x.pixel, self.course.y.pixel)
    }

    /// In 256ths.
    pub fn next_bob(&mut self) -> i16 {
        let bob = self.bob.sin();
        self.bob += BOB_STEP;
        bob
    }

    pub fn hover(&mut self, body: &mut Body) {
        body.move_to(self.position());
        body.y += self.next_bob() >> 6;
    }

    /// Flashes after a hit until it can be hit again, and tells when it has had its last.
    pub fn takes_last_hit(&mut self, body: &mut Body, world: &mut World, flash_ticks: u8) -> bool {
        if body.status.defeated {
            world.add_points(Self::POINTS);
        } else {
            flash_after_hit(&mut self.flash, flash_ticks, body, Self::HITBOX);
        }
        body.status.defeated
    }

    /// Blows up until its timer runs out, and then tells that it is time to recover.
    pub fn has_exploded(&mut self, body: &mut Body, world: &mut World) -> bool {
        if !self.timer.runs_out() {
            Blast::scatter(world, body.position());
            return false;
        }
        self.begin_recovery(body);
        world.win_fight();
        true
    }

    pub fn begin_recovery(&mut self, body: &mut Body) {
        (body.status.flip_x, body.status.defeated) = (true, false);
        (self.timer, body.speed.x) = (-RECOVERY.sinking, Speed::ZERO);
    }

    /// Tells when it is time to flee.
    pub fn has_recovered(&mut self, body: &mut Body) -> bool {
        self.has_made(RECOVERY, body)
    }

    pub fn has_made(&mut self, recovery: Recovery, body: &mut Body) -> bool {
        self.timer = self.timer.wrapping_add(1);
        match self.timer {
            ..0 => body.speed.y += SINKING_GRAVITY,
            ticks if ticks == 0 || ticks == recovery.rising => body.speed.y = Speed::ZERO,
            ticks if ticks < recovery.rising => body.speed.y += RISING_THRUST,
            _ => {}
        }
        self.fly(body);
        self.timer >= recovery.flees_after
    }

    /// Tells when it is gone. Original bug: it is animated once more, which leaves a frame in its slot.
    pub fn has_fled(
        &mut self,
        body: &mut Body,
        world: &mut World,
        speed: Speed,
        camera_limit: Pixels,
    ) -> bool {
        body.speed = Vec2::new(speed, FLIGHT_CLIMB);
        if world.opens_way_to(camera_limit) && !body.render.on_screen {
            world.delete(body);
            return true;
        }
        self.fly(body);
        false
    }

    pub fn show(body: &mut Body, world: &mut World) {
        world.animate(body, ANIMATIONS);
        Self::draw(body, world);
    }

    fn draw(body: &mut Body, world: &mut World) {
        body.show_flips();
        world.draw(body);
    }

    pub fn face(ship: &Body, mood: Mood, world: &World) -> EggmanPose {
        match mood {
            Mood::Fleeing => EggmanPose::Panicking,
            Mood::Beaten => EggmanPose::Defeated,
            Mood::Gloating => EggmanPose::Laughing,
            Mood::Fighting if !ship.is_touchable() => EggmanPose::Hit,
            Mood::Fighting if world.player.body.has_reached(PlayerStage::Hurt) => {
                EggmanPose::Laughing
            }
            Mood::Fighting => EggmanPose::Face,
        }
    }

    pub fn flame(ship: &Body, mood: Mood) -> EggmanPose {
        match mood {
            Mood::Fleeing => EggmanPose::EscapeFlame,
            _ if ship.speed.x.is_zero() => EggmanPose::Blank,
            _ => EggmanPose::Flame,
        }
    }

    /// Draws a part on its ship, animated if it has a pose, until it has fled off the screen.
    pub fn ride(
        body: &mut Body,
        world: &mut World,
        (ship, mood): (&Body, Mood),
        pose: Option<EggmanPose>,
    ) {
        if mood == Mood::Fleeing && !body.render.on_screen {
            return world.delete(body);
        }
        body.move_to(ship.position());
        body.status = ship.status;
        if let Some(pose) = pose {
            body.play(pose);
            world.animate(body, ANIMATIONS);
        }
        Self::draw(body, world);
    }
}
