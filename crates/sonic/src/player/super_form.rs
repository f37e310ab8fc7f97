//! The super and hyper forms: seven emeralds, 50 rings, and a jump.

use super::{Character, Physics, Player, Pose};
use crate::objects::retinue::{AfterImage, Flicky, HyperStar, SuperStars};
use crate::prelude::*;
use crate::session::Team;

const EMERALDS: u8 = 7;
const RINGS: u16 = 50;
/// Original quirk: so a ring goes every 61 ticks, not every second.
const DRAIN_DELAY: u16 = 60;

/// He is held until the palette has faded in, so its steps are physics too. They count in colours.
const FIRST_GLOW_DELAY: u8 = 15;
const FADE_DELAY: u8 = 3;
const GLOW_DELAY: u8 = 7;
const SHADE: u16 = 8;
const GLOW_SHADES: core::ops::Range<u16> = 6 * SHADE..15 * SHADE;
/// Later games count their palettes in other steps, and fade out from this one.
const LATER_FADE_FROM: u16 = 30;
pub const SUPER_SONIC: Sprites = Sprites::named("super_sonic");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
enum Glow {
    #[default]
    Off,
    FadingIn,
    FadingOut,
    On,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct SuperForm {
    /// Sonic's or Knuckles'.
    pub active: bool,
    pub hyper: bool,
    pub tails: bool,
    /// Where among the touchable objects his Flickies last began to look for prey.
    pub hunt_start: u8,
    drain_timer: u16,
    glow: Glow,
    glow_timer: u8,
    shade: u16,
}

impl Player {
    pub fn is_super(&self, world: &World) -> bool {
        if self.is_tails() {
            world.super_form.tails
        } else {
            world.super_form.active
        }
    }

    /// By a second press of jump. Tails needs the Super Emeralds.
    pub(super) fn can_transform(&self, world: &World) -> bool {
        let session = &world.session;
        let has_chaos_emeralds = session.emeralds >= EMERALDS && !session.emeralds_given_up;
        let has_emeralds = match self.character {
            Character::Tails => session.team == Team::Tails && session.super_emeralds >= EMERALDS,
            _ => has_chaos_emeralds || session.super_emeralds >= EMERALDS,
        };
        has_emeralds && world.tally.rings >= RINGS && world.clock.running && !self.is_super(world)
    }

    pub(super) fn transform(&mut self, world: &mut World) {
        self.take_super_form(world, world.session.super_emeralds >= EMERALDS);
    }

    /// No level has such a monitor. Original bugs: Knuckles gets an after-image without being hyper,
    /// and Tails' speeds are given to Sonic too.
    pub fn transform_by_monitor(&mut self, world: &mut World) {
        world.tally.rings = world.tally.rings.wrapping_add(RINGS);
        self.take_super_form(world, world.rules.later.revised_shields);
        if self.character != Character::Sonic {
            (world.super_form.hyper, world.physics) = (false, Physics::LESSER_SUPER);
        }
    }

    fn take_super_form(&mut self, world: &mut World, hyper: bool) {
        let form = &mut world.super_form;
        form.drain_timer = DRAIN_DELAY;
        if self.is_tails() {
            form.tails = true;
        } else {
            (form.active, form.hyper) = (true, hyper);
        }
        self.begin_to_glow(world);
        if self.is_tails() {
            self.body.play(Pose::TailsTransform);
            return Flicky::give(world);
        }
        if hyper {
            AfterImage::give(world)
        } else {
            SuperStars::give(world)
        }
        if self.character == Character::Sonic {
            self.body.sprites = SUPER_SONIC;
            if hyper {
                HyperStar::give(world);
            }
        }
    }

    fn begin_to_glow(&mut self, world: &mut World) {
        (world.super_form.glow, world.super_form.glow_timer) = (Glow::FadingIn, FIRST_GLOW_DELAY);
        world.control.seize();
        (world.power_ups.invincible, self.invincibility_timer) = (true, 0);
        self.set_physics(world, self.own_physics(world, false));
        self.body.play(Pose::Transform);
    }

    pub(super) fn transform_if_able(&mut self, world: &mut World) {
        let is_able = world.session.emeralds == EMERALDS && world.tally.rings >= RINGS;
        if !world.rules.player.super_form || !is_able || self.is_tails() || world.super_form.active
        {
            return;
        }
        world.super_form.active = true;
        self.begin_to_glow(world);
        SuperStars::give(world);
    }

    pub(super) fn drain_super_form(&mut self, world: &mut World) {
        if !self.is_super(world) {
            return;
        }
        if world.clock.running {
            if !world.super_form.drain_timer.runs_out() {
                return;
            }
            world.super_form.drain_timer = DRAIN_DELAY;
            if world.tally.rings.is_waiting() && world.tally.rings != 0 {
                return;
            }
        }
        let form = &mut world.super_form;
        (form.active, form.glow, form.shade) = (false, Glow::FadingOut, GLOW_SHADES.start - SHADE);
        (form.hyper, form.tails) = (false, false);
        if world.rules.player.abilities {
            form.shade = LATER_FADE_FROM;
            if self.character == Character::Sonic {
                self.body.sprites = self.character.look().sprites;
            }
        }
        self.restart_walk();
        self.invincibility_timer = 1;
        self.set_physics(world, self.own_physics(world, self.underwater));
    }
}

impl World {
    pub(crate) fn glow(&mut self) {
        let form = &mut self.super_form;
        if form.glow == Glow::Off || !form.glow_timer.runs_out() {
            return;
        }
        form.glow_timer = if form.glow == Glow::On {
            GLOW_DELAY
        } else {
            FADE_DELAY
        };
        let next = form.shade.wrapping_add(SHADE);
        match form.glow {
            Glow::FadingOut if form.shade >= SHADE => form.shade -= SHADE,
            // Original bug: only half of the shade is cleared, so the next fade in is over at once.
            Glow::FadingOut => {
                (form.shade, form.glow) = (form.shade.wrapping_sub(SHADE) & 0xFF, Glow::Off)
            }
            Glow::On if next >= GLOW_SHADES.end => form.shade = GLOW_SHADES.start,
            Glow::FadingIn if next >= GLOW_SHADES.start => {
                (form.shade, form.glow) = (next, Glow::On);
                (self.control.carried, self.control.intangible) = (false, false);
            }
            _ => form.shade = next,
        }
    }
}
