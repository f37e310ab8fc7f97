//! The vat above the ship, its hatch and its contents. Once full, it goes out on an arm and opens over the leader.

use super::{
    BossGunk, BossPipe, BossWreckage, LIQUID, MACHINERY, Stage, add_part, body_of, holder_of, show,
    signal,
};
use crate::prelude::*;

const ABOVE_SHIP: Pixels = px(56);
/// How far it is ahead of the ship, as an offset for a ship that faces left.
const ARM_IN: Pixels = px(-16);
const ARM_HALF_OUT: Pixels = px(-40);
const ARM_FAR_OUT: Pixels = px(-64);
const ARM_OUT: Pixels = px(-88);
/// It opens when the leader is within this much, from this far to its right.
const AIM_WIDTH: Pixels = px(24);
const AIM_OFFSET: Pixels = px(8);
const OPENING_TICKS: u16 = 18;
const FLAP_TICKS: u16 = 36;
/// The contents have an animation for each level, from this one on.
const EMPTY_ANIMATION: u8 = 11;
const FULL_ANIMATION: u8 = 23;
const BROKEN_FRAME: u8 = 0x20;
const BROKEN_FUSE: i8 = 30;
/// The arm breaks into pieces of this length.
const ARM_FRAME: u8 = 0x21;
const ARM_PIECE: i16 = 24;
const ARM_BELOW: Pixels = px(8);

const ARM_IN_ANIMATION: u8 = 6;
const ARM_HALF_OUT_ANIMATION: u8 = 7;
const ARM_FAR_OUT_ANIMATION: u8 = 8;
const SHUT_ANIMATION: u8 = 9;
const OPENING_ANIMATION: u8 = 10;
const FLAP_ANIMATION: u8 = 11;

#[derive(Clone, Copy, PartialEq, Fields)]
enum Role {
    NewVat,
    Vat,
    Hatch,
    Contents,
    Flap,
    BreakingVat,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct BossVat {
    /// The ship for the vat, and the vat for the rest.
    pub(super) holder: Option<SlotId>,
    arm: Pixels,
    timer: u16,
}

impl BossVat {
    pub(super) fn add(ship: &Body, world: &mut World) {
        let vat = Self {
            holder: Some(ship.slot),
            arm: ARM_IN,
            timer: 0,
        };
        if let Some(vat) = add_part(world, ship, vat, Stage::Vat, MACHINERY) {
            vat.move_to(vat.position() + Vec2::new(ARM_IN, -ABOVE_SHIP));
            vat.animation.current = ARM_IN_ANIMATION;
        }
    }

    fn attach(
        vat: &Body,
        world: &mut World,
        (role, look, animation): (Role, Look, u8),
        timer: u16,
    ) {
        let part = Self {
            holder: Some(vat.slot),
            arm: px(0),
            timer,
        };
        if let Some(part) = add_part(world, vat, part, Stage::Vat, look) {
            part.enter_phase(role);
            part.animation.current = animation;
        }
    }

    fn make_ready(&self, body: &mut Body, world: &mut World) {
        if !signal(self.holder, world, |it| {
            core::mem::replace(&mut it.has_hatch, true)
        }) {
            Self::attach(body, world, (Role::Hatch, MACHINERY, SHUT_ANIMATION), 0);
        }
        Self::attach(body, world, (Role::Contents, LIQUID, 0), 0);
        body.enter_phase(Role::Vat);
    }

    fn ride(&mut self, body: &mut Body, world: &mut World) {
        let (ship, signals) = (
            body_of(self.holder, world),
            signal(self.holder, world, |it| *it),
        );
        body.move_to(ship.position() - Vec2::new(px(0), ABOVE_SHIP));
        if body.status.defeated {
            body.enter_phase(Role::BreakingVat);
        } else if signals.arm_moving {
            self.move_arm(signals.arm_returning, body, world);
            if !signals.gunk_released && !signals.arm_returning && self.is_over_leader(body, world)
            {
                signal(self.holder, world, |it| {
                    (it.hatch_opening, it.arm_moving) = (true, false)
                });
                self.timer = OPENING_TICKS;
                Self::attach(
                    body,
                    world,
                    (Role::Flap, MACHINERY.layer(5), FLAP_ANIMATION),
                    FLAP_TICKS,
                );
            }
        } else if signals.hatch_opening && self.timer.reaches_zero() {
            signal(self.holder, world, |it| {
                (it.hatch_opening, it.gunk_released, it.arm_returning) = (false, true, true)
            });
        }
        (body.status, body.render) = (ship.status, ship.render);
        body.x += self.arm.negated_if(body.render.mirror_x);
        show(body, world);
    }

    fn move_arm(&mut self, is_returning: bool, body: &mut Body, world: &mut World) {
        if is_returning && self.arm == ARM_IN {
            signal(self.holder, world, |it| {
                (it.arm_returning, it.arm_moving) = (false, false)
            });
            body.enter_phase(Role::NewVat);
            return BossPipe::add(body, self.holder, world);
        }
        body.animation.current = match self.arm {
            arm if arm >= ARM_HALF_OUT => ARM_IN_ANIMATION,
            arm if arm >= ARM_FAR_OUT => ARM_HALF_OUT_ANIMATION,
            _ => ARM_FAR_OUT_ANIMATION,
        };
        self.arm = if is_returning {
            self.arm + 1
        } else {
            (self.arm - 1).max(ARM_OUT)
        };
    }

    fn is_over_leader(&self, body: &Body, world: &World) -> bool {
        let from_ship = world.leader().body.x - AIM_OFFSET - body.x;
        let behind_vat = from_ship.negated_if(body.render.mirror_x) - self.arm;
        self.arm < ARM_FAR_OUT && behind_vat.within(AIM_WIDTH + 1)
    }

    fn break_up(&self, body: &mut Body, world: &mut World) {
        let mirrored = body.render.mirror_x;
        body.move_to(
            body_of(self.holder, world).position()
                + Vec2::new(self.arm.negated_if(mirrored), -ABOVE_SHIP),
        );
        body.frame = BROKEN_FRAME;
        BossWreckage::break_off(body, world, self.holder, self.timer, Some(BROKEN_FUSE));
        for along in [3, 2, 1].map(|place| px(place * ARM_PIECE)) {
            if along < -self.arm {
                let Some(piece) = BossWreckage::throw(world, body, ARM_FRAME) else {
                    return world
                        .not_modelled("a boss's arm that breaks with no room for its pieces");
                };
                piece.move_to(piece.position() + Vec2::new(along.negated_if(mirrored), ARM_BELOW));
            }
        }
        world.draw(body);
    }

    /// Tells whether there is anything to show.
    fn fill(&self, ship: SlotId, body: &mut Body, world: &mut World) -> bool {
        let (ship, level) = (Some(ship), &mut body.animation.current);
        if signal(ship, world, |it| core::mem::take(&mut it.gunk_released)) {
            BossGunk::release(body, self.holder, world);
            return true;
        }
        if signal(ship, world, |it| core::mem::take(&mut it.drop_arrived)) {
            *level = (*level).max(EMPTY_ANIMATION) + 1;
            if *level >= FULL_ANIMATION {
                signal(ship, world, |it| {
                    (it.pumping, it.arm_moving) = (false, true)
                });
            }
        }
        *level != 0
    }

    /// Tells whether a part of the vat has anything to show.
    fn work(&mut self, role: Role, body: &mut Body, world: &mut World) -> bool {
        match (role, holder_of(self.holder, world)) {
            (Role::Contents, Some(ship)) => return self.fill(ship, body, world),
            (Role::Hatch, ship) => {
                if signal(ship, world, |it| it.hatch_opening)
                    && body.animation.current == SHUT_ANIMATION
                {
                    body.animation.current = OPENING_ANIMATION;
                }
                return true;
            }
            (Role::Flap, _) if !self.timer.reaches_zero() => return true,
            _ => world.delete(body),
        }
        false
    }
}

impl Behaviour for BossVat {
    type Stage = Stage;

    fn tick(&mut self, _: Stage, body: &mut Body, world: &mut World) {
        match world.phase_of(body) {
            Role::NewVat => {
                self.make_ready(body, world);
                self.ride(body, world);
            }
            Role::Vat => self.ride(body, world),
            Role::BreakingVat => self.break_up(body, world),
            _ if body.status.defeated => world.delete(body),
            role => {
                if self.work(role, body, world) {
                    body.follow(&body_of(self.holder, world));
                    show(body, world);
                }
            }
        }
    }
}
