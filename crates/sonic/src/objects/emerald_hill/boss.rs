//! Emerald Hill's boss. Eggman's helicopter settles into a drill car, which drives to and fro.
//! Every part is an object of this kind; those of the car are in [`drill_car`](super::drill_car).

use super::drill_car;
use crate::events::BossFight;
use crate::objects::common::{Blast, Ship};
use crate::player::PlayerStage;
use crate::prelude::*;

pub(super) const ENTRY_X: Pixels = px(0x2AF0);
const ENTRY_Y: Pixels = px(0x2F8);
/// Where the car waits for him.
pub(super) const MEETING: Vec2<Pixels> = Vec2::new(px(0x29D0), px(0x426));
/// He sits this far above the car's middle, and this far above its near wheels.
pub(super) const SEAT: Pixels = px(8);
const ABOVE_WHEELS: Pixels = px(20);
const BOARDING_TICKS: i16 = 60;
pub(super) const DRIVING_SPEED: Speed = Speed::px(-2);
const TURNS_AT: [Pixels; 2] = [px(0x28A0), px(0x2B08)];
const FLASH_TICKS: u8 = 32;

const EJECTION: Speed = Speed::from_raw(-0x180); // -1.5 px/tick
const EXPLODING_TICKS: i16 = 179;
/// What it leaves in that timer, for no purpose.
const SPENT_TIMER: i16 = -38;
const STUNNED_TICKS: i16 = 12;
const SPIN_UP_TICKS: i16 = 50;
const LIFT_OFF_TICKS: i16 = 96;
const ESCAPE_SPEED: Pixels = px(6);
/// The camera's limit moves on to here, for the capsule.
const LEVEL_END: Pixels = px(0x2AB0);

/// The rotor slows down, and then sinks into the ship. Later it comes up again from this depth.
const SLOWING_TICKS: i16 = 24;
const SINKING_TICKS: i16 = 16;
const ROTOR_DEPTH: Pixels = px(12);
/// Set when it is first made, and never counted.
const FIRST_ROTOR_TIMER: i16 = 30;

const SHIP: Look = Look::new("emerald_hill_eggman")
    .art("emerald_hill_ship")
    .layer(4)
    .half_width(32);
const EGGMAN: Look = SHIP.art("emerald_hill_eggman");
const ROTOR: Look = Look::new("rotor").layer(3).half_width(64);
const EGGMAN_ANIMATIONS: Animations = Animations::named("emerald_hill_eggman");
const ROTOR_ANIMATIONS: Animations = Animations::named("rotor");
const SHIP_SUBTYPE: u8 = 0x81;
const DEFEATED_FRAME: u8 = 6;

#[derive(Clone, Copy, Fields)]
enum Face {
    Hidden,
    Driving,
    Hit,
    Laughing,
    Defeated,
}

#[derive(Clone, Copy, Fields)]
enum RotorPose {
    Spinning,
    Slowing,
    SpinningUp,
}

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Ship,
    Rotor,
    Chassis,
    Wheel,
    Drill,
    RisingRotor,
    Eggman,
}

#[derive(Clone, Copy, Fields)]
enum Phase {
    Approaching,
    Boarding,
    Driving,
    Exploding,
    Stunned,
    Escaping,
}

#[derive(Clone, Copy, Fields)]
enum Escape {
    RaisingRotor,
    SpinningUp,
    Flying,
}

#[derive(Clone, Copy, Fields)]
enum RotorPhase {
    Flying,
    Stowing,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct EmeraldHillBoss {
    #[fields(flatten)]
    ship: Ship,
    /// The ship, or for the ship, Eggman.
    pub(super) link: Option<SlotId>,
    pub(super) wait: i16,
    /// How far it is with boarding or escaping.
    progress: u8,
    /// What the ship tells its parts.
    landed: bool,
    pub(super) driving: bool,
    pub(super) left_car: bool,
    pub(super) drill_loose: bool,
    /// The two near wheels add their heights here, and the ship rides on the mean.
    pub(super) wheel_heights: Pixels,
}

/// At either end of the arena. The ship and each wheel do so by themselves.
pub(super) fn turn_at_ends(body: &mut Body) {
    if body.x <= TURNS_AT[0] || body.x >= TURNS_AT[1] {
        body.turn_back();
    }
}

impl EmeraldHillBoss {
    pub fn summon(world: &mut World) {
        if let Some(ship) = world.objects.spawn_at(MEETING, Self::default()) {
            ship.subtype = SHIP_SUBTYPE;
        }
    }

    /// Makes a part where the ship is.
    pub(super) fn add_part<'a>(
        ship: &Body,
        world: &'a mut World,
        stage: Stage,
        look: Look,
        wait: i16,
    ) -> Option<&'a mut Body> {
        let part = Self {
            link: Some(ship.slot),
            wait,
            ..Self::default()
        };
        let part = world.objects.spawn_after(ship, part)?;
        part.enter(stage);
        part.dress(look);
        part.take_place_of(ship);
        Some(part)
    }

    /// A part's ship, unless that is gone.
    pub(super) fn find_ship(&self, world: &World) -> Option<(Self, Body)> {
        let slot = self.link?;
        Some((*world.objects.get(slot)?, *world.body(slot)))
    }

    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        body.next_stage();
        body.dress_as_placed(SHIP);
        (body.subtype, body.height_radius) = (SHIP_SUBTYPE, 20);
        body.move_to(MEETING - Vec2::new(px(0), SEAT));
        self.ship.launch(body);
        body.move_to(MEETING);
        if let Some(eggman) = Self::add_part(body, world, Stage::Eggman, EGGMAN, 0) {
            eggman.play(Face::Driving);
            self.link = Some(eggman.slot);
        }
        drill_car::build(body, world);
        body.move_to(Vec2::new(ENTRY_X, ENTRY_Y));
        Self::add_part(body, world, Stage::Rotor, ROTOR, FIRST_ROTOR_TIMER);
    }

    fn steer(&mut self, body: &mut Body, world: &mut World) {
        match world.phase_of(body) {
            Phase::Approaching => {
                body.make_untouchable();
                if body.x > MEETING.x {
                    body.move_to(body.position() + Vec2::new(px(-1), px(1)));
                } else {
                    body.x = MEETING.x;
                    body.enter_phase(Phase::Boarding);
                }
            }
            Phase::Boarding => self.board(body),
            Phase::Driving => self.drive(body, world),
            Phase::Exploding if self.ship.timer.runs_out() => {
                (body.speed.x, self.ship.timer, self.wait) =
                    (Speed::ZERO, SPENT_TIMER, STUNNED_TICKS);
                body.enter_phase(Phase::Stunned);
            }
            Phase::Exploding => {
                Blast::scatter(world, body.position());
                world.drops(body, GRAVITY);
            }
            Phase::Stunned if self.wait.runs_out() => {
                body.enter_phase(Phase::Escaping);
                self.progress = Escape::RaisingRotor.ordinal();
            }
            Phase::Stunned => {}
            Phase::Escaping if self.has_escaped(body, world) => {
                return world.delete_with_parts(body, self.link.as_slice());
            }
            Phase::Escaping => {}
        }
        world.draw(body);
    }

    fn board(&mut self, body: &mut Body) {
        if self.landed {
            if self.wait.runs_out() {
                (self.driving, body.speed.x) = (true, DRIVING_SPEED);
                body.set_touch(Touch::Enemy, Ship::HITBOX);
                body.enter_phase(Phase::Driving);
            }
        } else if body.y < MEETING.y - SEAT {
            body.y += 1;
        } else {
            (self.landed, self.progress, self.wait) = (true, 1, BOARDING_TICKS);
        }
    }

    fn drive(&mut self, body: &mut Body, world: &mut World) {
        if self.ship.takes_last_hit(body, world, FLASH_TICKS) {
            body.enter_phase(Phase::Exploding);
            body.speed = Vec2::new(Speed::ZERO, EJECTION);
            (self.ship.timer, self.drill_loose) = (EXPLODING_TICKS, true);
            if let Some(eggman) = self.link.map(|it| world.body_mut(it)) {
                eggman.play(Face::Defeated);
                eggman.frame = DEFEATED_FRAME;
            }
        }
        turn_at_ends(body);
        body.y = (core::mem::take(&mut self.wheel_heights) >> 1) - ABOVE_WHEELS;
        body.shift(Vec2::new(body.speed.x, Speed::ZERO));
    }

    fn has_escaped(&mut self, body: &mut Body, world: &mut World) -> bool {
        match world.pick(Escape::ALL, self.progress) {
            Escape::RaisingRotor => {
                self.landed = false;
                let look = ROTOR.half_width(32);
                if let Some(rotor) =
                    Self::add_part(body, world, Stage::RisingRotor, look, SINKING_TICKS)
                {
                    rotor.follow(body);
                    rotor.y += ROTOR_DEPTH;
                    rotor.play(RotorPose::SpinningUp);
                    (self.progress, self.wait) = (Escape::SpinningUp.ordinal(), SPIN_UP_TICKS);
                    world.events.boss = BossFight::Won;
                }
            }
            Escape::SpinningUp if self.wait.runs_out() => {
                (self.left_car, self.progress, self.wait) =
                    (true, Escape::Flying.ordinal(), LIFT_OFF_TICKS);
            }
            Escape::SpinningUp => {}
            Escape::Flying => {
                if self.wait.runs_out() {
                    (body.status.flip_x, body.render.mirror_x) = (true, true);
                    body.x += ESCAPE_SPEED;
                } else {
                    body.y -= 1;
                }
                return world.opens_way_to(LEVEL_END) && !body.render.on_screen;
            }
        }
        false
    }

    fn spin_rotor(&mut self, body: &mut Body, world: &mut World) {
        match world.phase_of(body) {
            RotorPhase::Flying => {
                let Some((boss, ship)) = self.find_ship(world) else {
                    return world.delete(body);
                };
                if boss.landed {
                    body.play(RotorPose::Slowing);
                    body.enter_phase(RotorPhase::Stowing);
                    self.wait = SLOWING_TICKS;
                }
                body.follow(&ship);
                world.animate(body, ROTOR_ANIMATIONS);
            }
            RotorPhase::Stowing if !self.wait.runs_out() => world.animate(body, ROTOR_ANIMATIONS),
            RotorPhase::Stowing if self.wait <= -SINKING_TICKS => return world.delete(body),
            RotorPhase::Stowing => (body.layer, body.y) = (SHIP.layer, body.y + 1),
        }
        world.draw(body);
    }

    fn raise_rotor(&mut self, body: &mut Body, world: &mut World) {
        body.y -= 1;
        if self.wait.runs_out() {
            body.enter(Stage::Rotor);
            world.animate(body, ROTOR_ANIMATIONS);
        }
        world.draw(body);
    }

    fn show_eggman(&self, body: &mut Body, world: &mut World) {
        let Some((boss, ship)) = self.find_ship(world) else {
            return world.not_modelled("Eggman without his ship");
        };
        body.follow(&ship);
        body.take_place_of(&ship);
        let is_hurt = |player| world.body(player).is_in(PlayerStage::Hurt);
        if boss.ship.flash == FLASH_TICKS - 1 {
            body.play(Face::Hit);
        } else if (is_hurt(SlotId::PLAYER) || is_hurt(SlotId::SIDEKICK))
            && !body.is_playing(Face::Hit)
        {
            body.play(Face::Laughing);
        }
        world.animate(body, EGGMAN_ANIMATIONS);
        world.draw(body);
    }
}

impl Behaviour for EmeraldHillBoss {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => self.set_up(body, world),
            Stage::Ship => self.steer(body, world),
            Stage::Rotor => self.spin_rotor(body, world),
            Stage::Chassis => self.carry_ship(body, world),
            Stage::Wheel => self.roll_wheel(body, world),
            Stage::Drill => self.turn_drill(body, world),
            Stage::RisingRotor => self.raise_rotor(body, world),
            Stage::Eggman => self.show_eggman(body, world),
        }
    }
}
