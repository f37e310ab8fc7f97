//! The scenes in which the computer flies Tails: dropping Sonic into a zone, and Marble Garden's fight.

use super::flight::STAMINA;
use super::follower::{FAR_LIMBO, Plan};
use super::{Ability, Player};
use crate::pad::Pad;
use crate::prelude::*;
use crate::session::Team;

const CARNIVAL_NIGHT_START: Vec2<Pixels> = Vec2::new(px(0x18), px(0x600));
const MUSHROOM_HILL_START: Vec2<Pixels> = Vec2::new(px(0xD8), px(0x500));
const ARRIVAL_SPEED: Speed = Speed::px(1);
/// He presses right, or flaps, once in this many ticks.
const ARRIVAL_PACE: u16 = 32;
const LEAVING_PACE: u16 = 16;
const CLIMBING_PACE: u16 = 8;
/// He climbs until he is this high on screen.
const CRUISING_HEIGHT: Pixels = px(144);
/// Ticks between his flaps as he ferries Sonic, by what Sonic holds.
const SINKING_PACE: u8 = 192;
const RISING_PACE: u8 = 32;
const LEVEL_PACE: u8 = 88;
/// He flaps at once from this fall on, and dives after a Sonic who falls at the second.
const TOO_FAST: Speed = Speed::px(2);
const DIVE_FROM: Speed = Speed::px(3);
/// He stops speeding up his dive once he is this far below Sonic.
const DIVE_OVERSHOOT: Pixels = px(16);

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Escort {
    /// The level began at a checkpoint, so there is no opening scene.
    pub checkpoint: u8,
    flap_timer: u8,
    /// Other scenes keep figures of their own in these.
    diving: u8,
    dive: Vec2<Speed>,
}

impl Player {
    pub(super) fn enter_level(&mut self, world: &mut World) {
        let is_opening = world.escort.checkpoint == 0;
        let zone = Some(world.session.zone)
            .filter(|&zone| is_opening && (world.session.act == 0 || zone == Zone::FinalArena));
        match zone {
            Some(Zone::AngelIsland | Zone::IceCap | Zone::SkySanctuary) => {
                self.vanish(world);
                (world.follower.plan, world.control.hold.posed) = (Plan::Waiting, true);
                return;
            }
            Some(Zone::CarnivalNight) => return self.prepare_arrival(world, CARNIVAL_NIGHT_START),
            Some(Zone::MushroomHill) if !world.session.without_sonic_3 => {
                return self.prepare_arrival(world, MUSHROOM_HILL_START);
            }
            Some(
                Zone::Hydrocity
                | Zone::MarbleGarden
                | Zone::LaunchBase
                | Zone::LavaReef
                | Zone::LavaReefDepths,
            ) => world.control.release(),
            Some(Zone::Sandopolis | Zone::FinalArena) => {}
            _ => self.take_over(world, false),
        }
        (world.follower.plan, world.follower.lost_timer) = (Plan::Following, 0);
    }

    fn prepare_arrival(&mut self, world: &mut World, start: Vec2<Pixels>) {
        world.follower.reset();
        world.follower.plan = Plan::Arriving;
        self.body.move_to(start);
        self.forget_stance(true);
    }

    pub(super) fn escort(&mut self, world: &mut World) {
        match world.follower.plan {
            Plan::Arriving => self.take_wing(world, Plan::Delivering, ARRIVAL_SPEED),
            Plan::Rescuing => self.take_wing(world, Plan::Lifting, Speed::ZERO),
            Plan::ArrivingAlone => self.take_wing(world, Plan::Descending, ARRIVAL_SPEED),
            Plan::TakingOff => self.take_wing(world, Plan::Climbing, Speed::ZERO),
            _ => {}
        }
        match world.follower.plan {
            Plan::Delivering => self.deliver(world),
            Plan::Descending => {
                press_every(world, ARRIVAL_PACE, Buttons::RIGHT);
                if !self.airborne {
                    self.take_over(world, true);
                    (self.control_lock, self.body.in_front) = (0, false);
                }
            }
            Plan::Leaving => self.leave(world),
            Plan::Idle => world.control.pad = Pad::default(),
            Plan::Lifting => {
                self.climb_to_cruise(world, Plan::Ferrying);
                self.carry(world);
            }
            Plan::Climbing => self.climb_to_cruise(world, Plan::Hovering),
            Plan::Ferrying => self.ferry(world),
            Plan::Hovering => self.ability.detail = STAMINA,
            _ => {}
        }
    }

    fn take_wing(&mut self, world: &mut World, plan: Plan, speed: Speed) {
        self.ability = Ability {
            state: Ability::IN_USE,
            detail: STAMINA,
        };
        self.forget_stance(true);
        (self.body.speed, self.body.ground_speed) = (Vec2::new(speed, Speed::ZERO), Speed::ZERO);
        world.follower.plan = plan;
        if matches!(plan, Plan::Delivering | Plan::Lifting) {
            world.with_leader(|leader, world| leader.take_hands(world, self));
        }
    }

    fn deliver(&mut self, world: &mut World) {
        press_every(world, ARRIVAL_PACE, Buttons::RIGHT);
        if !world.leader().airborne {
            self.join_leader(world);
            if world.session.team == Team::Sonic {
                world.follower.plan = Plan::Leaving;
            }
        }
        self.carry(world);
    }

    fn leave(&mut self, world: &mut World) {
        self.ability.detail = STAMINA;
        press_every(world, LEAVING_PACE, Buttons::JUMP | Buttons::RIGHT);
        if !self.body.render.on_screen {
            self.body.move_to(FAR_LIMBO);
            if world.rules.later.joins_anywhere {
                world.objects.slot_mut(self.body.slot).kind = crate::objects::Kind::Free;
                self.body.move_to(Vec2::default());
            }
            world.follower.plan = Plan::Waiting;
        }
    }

    fn climb_to_cruise(&mut self, world: &mut World, then: Plan) {
        self.ability.detail = STAMINA;
        press_every(world, CLIMBING_PACE, Buttons::JUMP);
        if !(world.camera.y + CRUISING_HEIGHT).unsigned_lt(self.body.y) {
            world.follower.plan = then;
        }
    }

    fn ferry(&mut self, world: &mut World) {
        self.ability.detail = STAMINA;
        if !world.follower.is_manual() {
            world.control.pad = Pad::default();
        }
        if !world.airlift.holding {
            self.chase(world);
        } else if !world.follower.is_manual() {
            let wish = world.partner.pad;
            world.escort.diving = 0;
            let paces = [(Buttons::DOWN, SINKING_PACE), (Buttons::UP, RISING_PACE)];
            flap_every(
                world,
                paces
                    .iter()
                    .find(|it| wish.holds(it.0))
                    .map_or(LEVEL_PACE, |it| it.1),
            );
            world.control.pad.held =
                world.control.pad.held | wish.held.only(Buttons::LEFT | Buttons::RIGHT);
        }
        self.carry(world);
    }

    /// Sonic has jumped off.
    fn chase(&mut self, world: &mut World) {
        let (sonic, is_manual) = (world.leader().body, world.follower.is_manual());
        if world.escort.diving != 0 {
            world.control.pad = Pad::default();
            self.facing_left = !self.body.x.unsigned_lt(sonic.x);
            self.body.speed.x += world.escort.dive.x.negated_if(self.facing_left);
            if (self.body.y - DIVE_OVERSHOOT).unsigned_lt(sonic.y) {
                self.body.speed.y += world.escort.dive.y;
            }
        } else if !sonic.render.on_screen || !is_manual && sonic.speed.y >= DIVE_FROM {
            // The further off he is, the harder the dive.
            let gap = sonic.position() - self.body.position();
            let [across, down] = [gap.x, gap.y].map(|it| Speed::from_raw((it.abs() >> 2).raw()));
            (world.escort.diving, world.escort.dive) =
                (u8::MAX, Vec2::new(across, down + (down >> 1)));
        } else if !is_manual {
            self.body.speed.x = Speed::ZERO;
            if self.body.speed.y >= TOO_FAST {
                world.control.pad.press(Buttons::JUMP);
            } else {
                flap_every(world, LEVEL_PACE);
            }
        }
    }
}

/// The second pad has no say meanwhile.
fn press_every(world: &mut World, ticks: u16, buttons: Buttons) {
    (world.follower.manual_timer, world.control.pad) = (0, Pad::default());
    if world.session.ticks.is_multiple_of(ticks) {
        world.control.pad.press(buttons);
    }
}

fn flap_every(world: &mut World, ticks: u8) {
    let timer = &mut world.escort.flap_timer;
    *timer = timer.wrapping_add(1);
    if *timer >= ticks {
        *timer = 0;
        world.control.pad.press(Buttons::JUMP);
    }
}
