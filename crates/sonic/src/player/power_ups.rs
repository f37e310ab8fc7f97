//! His speeds, and what monitors give him.

use super::{Character, Player};
use crate::prelude::*;

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Physics {
    pub top_speed: Speed,
    /// Also his friction.
    pub acceleration: Speed,
    pub deceleration: Speed,
}

impl Physics {
    pub const NORMAL: Self = Self {
        top_speed: Speed::px(6),
        acceleration: Speed::from_raw(0x0C), // 0.046875 px/tick²
        deceleration: Speed::from_raw(0x80), // 0.5 px/tick²
    };
    pub const SPEED_SHOES: Self = Self {
        top_speed: Speed::px(12),
        acceleration: Speed::from_raw(0x18),
        ..Self::NORMAL
    };
    pub const SUPER: Self = Self {
        top_speed: Speed::px(10),
        acceleration: Speed::from_raw(0x30),
        deceleration: Speed::px(1),
    };
    pub const SUPER_UNDERWATER: Self = Self {
        top_speed: Speed::px(5),
        acceleration: Speed::from_raw(0x18),
        deceleration: Speed::from_raw(0x80),
    };
    pub const UNDERWATER: Self = Self {
        top_speed: Speed::px(3),
        acceleration: Speed::from_raw(0x06),
        deceleration: Speed::from_raw(0x40),
    };
    /// Super Tails' and Super Knuckles'.
    pub const LESSER_SUPER: Self = Self {
        top_speed: Speed::px(8),
        acceleration: Speed::from_raw(0x18),
        deceleration: Speed::from_raw(0xC0),
    };
    pub const LESSER_SUPER_UNDERWATER: Self = Self {
        top_speed: Speed::px(4),
        acceleration: Speed::from_raw(0x0C),
        deceleration: Speed::from_raw(0x60),
    };
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct PowerUps {
    pub shield: bool,
    pub invincible: bool,
    pub speed_shoes: bool,
    /// Which kind of shield it is.
    pub elements: Elements,
}

impl PowerUps {
    pub fn has_any_shield(self) -> bool {
        self.shield || self.elements != Elements::default()
    }

    pub fn lose_shield(&mut self) {
        (self.shield, self.elements) = Default::default();
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub struct Elements {
    pub fire: bool,
    pub lightning: bool,
    pub bubble: bool,
}

impl Elements {
    const NONE: Self = Self {
        fire: false,
        lightning: false,
        bubble: false,
    };
    pub const FIRE: Self = Self {
        fire: true,
        ..Self::NONE
    };
    pub const LIGHTNING: Self = Self {
        lightning: true,
        ..Self::NONE
    };
    pub const BUBBLE: Self = Self {
        bubble: true,
        ..Self::NONE
    };

    pub fn overlaps(self, other: Self) -> bool {
        self.fire && other.fire || self.lightning && other.lightning || self.bubble && other.bubble
    }
}

impl Player {
    /// Without speed shoes.
    pub(super) fn own_physics(&self, world: &World, underwater: bool) -> Physics {
        match (
            self.is_super(world),
            self.character == Character::Sonic,
            underwater,
        ) {
            (false, _, false) => Physics::NORMAL,
            (false, _, true) => Physics::UNDERWATER,
            (true, true, false) => Physics::SUPER,
            (true, true, true) => Physics::SUPER_UNDERWATER,
            (true, false, false) => Physics::LESSER_SUPER,
            (true, false, true) => Physics::LESSER_SUPER_UNDERWATER,
        }
    }

    pub(super) fn wear_out_power_ups(&mut self, world: &mut World) {
        if !world
            .session
            .ticks
            .is_multiple_of(world.rules.player.power_up_pace)
        {
            return;
        }
        let ends = |timer: &mut u16| timer.is_waiting() && *timer == 0;
        if world.power_ups.invincible && ends(&mut self.invincibility_timer) {
            world.power_ups.invincible = false;
        }
        if world.power_ups.speed_shoes && ends(&mut self.shoes_timer) {
            world.power_ups.speed_shoes = false;
            self.set_physics(world, self.own_physics(world, false));
        }
    }
}
