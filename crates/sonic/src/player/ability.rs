//! What a second press of jump does in the air. For Sonic, that depends on his shield.

use super::{Character, Player};
use crate::prelude::*;

const FIRE_DASH: Speed = Speed::px(8);
const LIGHTNING_JUMP: Speed = Speed::from_raw(-0x580); // -5.5 px/tick
const BUBBLE_DIVE: Speed = Speed::px(8);
const BUBBLE_BOUNCE: Speed = Speed::from_raw(0x780); // 7.5 px/tick
const UNDERWATER_BUBBLE_BOUNCE: Speed = Speed::px(4);
/// Along each axis.
const HYPER_DASH: Speed = Speed::px(8);
/// After a dash the camera waits for this many ticks.
const DASH_LAG: u8 = 32;

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Ability {
    /// 0 until it is used, and 1 as it begins. Each character goes on from there in his own way.
    pub state: u8,
    /// The flight that Tails has left. Knuckles' heading in a glide, and his place in a climb.
    pub detail: u8,
}

impl Ability {
    pub const IN_USE: u8 = 1;
    /// The insta-shield is over.
    pub const SPENT: u8 = 2;

    pub fn is_in_use(self) -> bool {
        self.state == Self::IN_USE
    }
}

/// The animations that every shield has.
#[derive(Clone, Copy, Fields)]
pub enum ShieldPose {
    Resting,
    Attacking,
    Bouncing,
}

impl Player {
    /// Only once his jump has slowed to the speed that letting go would give it.
    pub(super) fn use_ability_if_asked(&mut self, world: &mut World) {
        if self.ability.state != 0 || !world.control.pad.pressed.any(Buttons::JUMP) {
            return;
        }
        match self.character {
            Character::Sonic => self.use_shield(world),
            _ if self.can_transform(world) => self.transform(world),
            Character::Tails => self.start_flying_if_allowed(world),
            Character::Knuckles => self.start_gliding(world),
        }
    }

    fn use_shield(&mut self, world: &mut World) {
        self.roll_jumping = false;
        let power_ups = world.power_ups;
        if self.is_super(world) {
            self.ability.state = Ability::IN_USE;
            if world.super_form.hyper {
                self.hyper_dash(world);
            }
            return;
        } else if power_ups.invincible {
            return;
        } else if power_ups.elements.fire {
            self.dash_in_air(
                world,
                Vec2::new(FIRE_DASH.negated_if(self.facing_left), Speed::ZERO),
            );
        } else if power_ups.elements.lightning {
            (self.body.speed.y, self.jumping) = (LIGHTNING_JUMP, false);
        } else if power_ups.elements.bubble {
            self.halt();
            self.body.speed.y = BUBBLE_DIVE;
        } else if self.can_transform(world) {
            return self.transform(world);
        } else if power_ups.shield {
            return;
        }
        self.ability.state = Ability::IN_USE;
        world
            .body_mut(self.retinue(world).shield)
            .play(ShieldPose::Attacking);
    }

    fn dash_in_air(&mut self, world: &mut World, speed: Vec2<Speed>) {
        (self.body.speed, self.body.ground_speed) = (speed, speed.x);
        world.camera.gaze.lag = DASH_LAG;
        world.restart_trail(self.body.position());
    }

    fn hyper_dash(&mut self, world: &mut World) {
        self.flash_attack(world);
        world
            .body_mut(self.retinue(world).stars)
            .play(ShieldPose::Attacking);
        let [up, down, left, right] = [Buttons::UP, Buttons::DOWN, Buttons::LEFT, Buttons::RIGHT]
            .map(|it| world.control.pad.holds(it));
        let along = |back: bool, on: bool| HYPER_DASH * (i16::from(on) - i16::from(back));
        let speed = if !(up || down || left || right) || right && (left || up && down) {
            Vec2::new(HYPER_DASH.negated_if(self.facing_left), Speed::ZERO)
        } else if up && down {
            Vec2::default()
        } else {
            Vec2::new(along(left, right), along(up, down))
        };
        self.dash_in_air(world, speed);
    }

    /// On landing.
    pub(super) fn end_ability(&mut self, world: &mut World) {
        let was_used = core::mem::take(&mut self.ability.state) != 0;
        if !was_used
            || self.character != Character::Sonic
            || self.is_super(world) && world.rules.later.revised_shields
            || !world.power_ups.elements.bubble
        {
            return;
        }
        let force = if self.underwater {
            UNDERWATER_BUBBLE_BOUNCE
        } else {
            BUBBLE_BOUNCE
        };
        self.body.speed = self.body.speed + (self.body.angle - Angle::QUARTER).resolve(force);
        (self.airborne, self.jumping, self.grip) = (true, true, 0);
        self.keeping_footing(world, Self::curl_up);
        world
            .body_mut(self.retinue(world).shield)
            .play(ShieldPose::Bouncing);
    }
}
