//! Touch from Sonic 3 on: the list of touchable objects, shields that repel, and new ways to attack.

use lockstep_mechanics::inspect::Scalar;

use super::glide::Glide;
use super::{Character, Player, Pose, Span};
use crate::hitbox::Sizes;
use crate::objects::common::{Award, Explosion};
use crate::prelude::*;

/// A shield repels within this radius, and the insta-shield attacks within it.
const SHIELD_RADIUS: Pixels = px(24);
const DEFLECTION: Speed = Speed::px(8);
/// Flying, Tails attacks what lies above him, within a quarter turn.
const TAILS_ARC: Angle = Angle::QUARTER;
/// A boss notes who struck it where others keep their whole ground speed.
const STRUCK_BY: [u8; 2] = [0, 0x4A];
/// A rising player knocks a monitor loose if he is at least this far below its centre.
const KNOCK_DEPTH: Pixels = px(16);
const KNOCK: Speed = Speed::from_raw(-0x180); // -1.5 px/tick
const MONITOR_FALLING: u8 = 2;
/// The special hitboxes that count touches. The others do nothing.
const COUNTERS: [Hitbox; 9] = {
    let sizes = Sizes::SONIC_3;
    [
        sizes.radii(6, 6),
        sizes.radii(16, 16),
        sizes.radii(16, 8),
        sizes.radii(20, 16),
        sizes.radii(128, 32),
        sizes.radii(32, 32),
        Hitbox::BUMPER,
        sizes.radii(4, 4),
        sizes.twin(sizes.radii(24, 24)),
    ]
};
/// Among a special hitbox's touches: one by each player.
const TOUCHED_BY_BOTH: u8 = 3;

impl Player {
    pub(super) fn touch_listed(&mut self, world: &mut World) {
        let own = self.touch_box(world);
        let shield = Vec2::new(
            Span::around(self.body.x, SHIELD_RADIUS),
            Span::around(self.body.y, SHIELD_RADIUS),
        );
        world.touch_rings(self, own);
        let is_projectile = |it: &Body| {
            it.touch == Touch::Hazard && it.hitbox != Hitbox::NONE && it.reaction.deflectable
        };
        if world.power_ups.has_any_shield()
            && let Some(slot) = first_in(world, shield, is_projectile)
        {
            self.deflect(world.body_mut(slot));
        }
        let is_bare = !world.power_ups.has_any_shield() && !world.power_ups.invincible;
        let is_flashing = self.character == Character::Sonic && is_bare && self.ability.is_in_use();
        world.power_ups.invincible |= is_flashing;
        if let Some(slot) = first_in(
            world,
            if is_flashing { shield } else { own },
            Body::is_touchable,
        ) {
            self.respond(world, slot);
        }
        world.power_ups.invincible &= !is_flashing;
    }

    fn respond(&mut self, world: &mut World, slot: SlotId) {
        let other = *world.body(slot);
        match (other.touch, other.hitbox) {
            (Touch::Enemy, _) if !self.can_harm(world, &other) => self.brave(world, slot),
            (Touch::Enemy, _) if other.hits != 0 => self.strike_boss(world, slot),
            (Touch::Enemy, _) => self.destroy_badnik(world, slot),
            (Touch::Hazard, _) => self.brave(world, slot),
            (Touch::Item, Hitbox::MONITOR) => self.meet_monitor(world, slot),
            (Touch::Item, _) => {
                // Original bug: the sidekick goes by the leader's invulnerability.
                if if self.is_sidekick() {
                    world.leader()
                } else {
                    &*self
                }
                .can_take_rings()
                {
                    world.body_mut(slot).stage = super::touch::TOUCHED_STAGE;
                }
            }
            (Touch::Special, hitbox) if COUNTERS.contains(&hitbox) => {
                world.body_mut(slot).hits =
                    other.hits.wrapping_add(1 + u8::from(self.is_sidekick()));
            }
            (Touch::Special, _) => {}
        }
    }

    /// Rolled up, gliding or sliding.
    pub fn breaks_monitors(&self) -> bool {
        self.body.is_playing(Pose::Roll) || matches!(self.glide(), Glide::Gliding | Glide::Sliding)
    }

    fn can_harm(&self, world: &World, enemy: &Body) -> bool {
        let whirls_into = self.is_tails()
            && self.ability.state != 0
            && !self.underwater
            && self.bearing_from(enemy) - Angle::EIGHTH < TAILS_ARC;
        self.is_attacking(world) || self.breaks_monitors() || whirls_into
    }

    fn bearing_from(&self, other: &Body) -> Angle {
        let offset = self.body.position() - other.position();
        Angle::of(offset.x.raw(), offset.y.raw())
    }

    fn deflect(&self, projectile: &mut Body) {
        projectile.speed = self.bearing_from(projectile).resolve(-DEFLECTION);
        projectile.make_untouchable();
    }

    fn brave(&mut self, world: &mut World, slot: SlotId) {
        let (power_ups, reaction) = (world.power_ups, world.body(slot).reaction);
        if power_ups.elements.overlaps(reaction.elements) {
            return;
        }
        let repels = power_ups.shield
            || !power_ups.has_any_shield() && !power_ups.invincible && self.ability.is_in_use();
        if repels && reaction.deflectable {
            self.deflect(world.body_mut(slot));
        } else {
            self.meet_hazard(world, slot);
        }
    }

    fn strike_boss(&mut self, world: &mut World, slot: SlotId) {
        self.body.speed = Vec2::new(-self.body.speed.x, -self.body.speed.y);
        self.body.ground_speed = -self.body.ground_speed;
        let attacker = Some(self.body.slot).filter(|_| world.rules.later.bosses_note_attacker);
        world.body_mut(slot).take_hit(attacker);
        if self.glide() == Glide::Gliding {
            self.drop_from_glide();
            self.facing_left = !self.body.speed.x.is_negative();
        }
    }

    /// Original bug: only a monitor that was placed upside down can be knocked loose.
    fn meet_monitor(&mut self, world: &mut World, slot: SlotId) {
        let (can_hang, motion) = (
            world.rules.later.hanging_monitors,
            world.felt_speed(&self.body).y,
        );
        let (monitor, fall) = (world.body_mut(slot), self.body.speed.y);
        let hangs = can_hang && monitor.render.mirror_y;
        if (monitor.status.flip_y || !can_hang)
            && if hangs {
                motion.is_positive()
            } else {
                motion.is_negative()
            }
        {
            if (self.body.y - KNOCK_DEPTH.negated_if(hangs)).unsigned_lt(monitor.y) == hangs {
                (self.body.speed.y, monitor.speed.y) = (-fall, KNOCK);
                if monitor.phase == 0 {
                    monitor.phase = MONITOR_FALLING;
                }
            }
        } else if !self.is_sidekick() && self.breaks_monitors() {
            self.body.speed.y = -fall;
            self.take(world, slot);
        }
    }

    /// A hyper form's flash strikes everything on screen.
    pub(super) fn flash_attack(&self, world: &mut World) {
        for slot in world.touch_list.slots() {
            let other = *world.body(slot);
            match other.touch {
                _ if !other.is_touchable() || !other.render.on_screen => {}
                Touch::Enemy if other.hits == 0 => {
                    let award = Award::next_in_chain(world);
                    Explosion::replace_badnik(world, slot, award);
                }
                Touch::Hazard if other.reaction.deflectable => self.deflect(world.body_mut(slot)),
                Touch::Special => {
                    // The sidekick's slot stands in as the attacker, even if it is empty.
                    world.body_mut(slot).hits |= TOUCHED_BY_BOTH;
                    let proxy = world.player_in_mut(SlotId::SIDEKICK);
                    if self.character == Character::Knuckles {
                        proxy.body.move_to(other.position());
                    }
                    proxy.body.play(Pose::Roll);
                    proxy.airborne = true;
                }
                _ => {}
            }
        }
    }
}

impl Body {
    /// For a boss. It is left its hitbox, to take up again once it has flashed.
    pub(crate) fn take_hit(&mut self, attacker: Option<SlotId>) {
        self.animation.timer_low = self.hitbox.to_raw() as u8;
        if let Some(attacker) = attacker {
            let note = [STRUCK_BY[attacker.index()], self.ground_speed.raw() as u8];
            self.ground_speed = Speed::from_raw(i16::from_be_bytes(note));
        }
        self.make_untouchable();
        self.status.defeated |= self.hits.reaches_zero();
    }
}

/// The first listed object of the `wanted` sort that meets the box.
fn first_in(world: &mut World, own: Vec2<Span>, wanted: impl Fn(&Body) -> bool) -> Option<SlotId> {
    for slot in world.touch_list.slots() {
        let other = world.body(slot);
        match world.rules.touch.hitboxes.of(other.hitbox) {
            _ if !wanted(other) => {}
            Some(radii) if Span::meet(own, other.position(), radii) => return Some(slot),
            Some(_) => {}
            None => world.not_modelled("a hitbox past the end of the game's table"),
        }
    }
    None
}
