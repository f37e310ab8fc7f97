//! A floating platform of Green Hill, Spring Yard or Star Light. It dips under the player.

use super::{dip_of, is_triggered, sags};
use crate::cycles::Swing;
use crate::prelude::*;

const LOOK: Look = Look::new("green_hill_platform")
    .art("level")
    .layer(4)
    .half_width(32);
const FALL_DELAY: u16 = 30;
/// It lets go of the player after falling for this long.
const RIDE_DOWN_TICKS: u16 = 32;
const BUTTON_DELAY: u16 = 60;
const RISE_SPEED: Pixels = px(2);
const RISE_HEIGHT: Pixels = px(512);

/// The subtype's lower half. The upper half is the button that it waits for.
#[derive(Clone, Copy, PartialEq, Fields)]
pub(super) enum Motion {
    Still,
    Right,
    Down,
    WaitsForRider,
    Falling,
    Left,
    Up,
    WaitsForButton,
    Rising,
    AlsoStill,
    HalfDown,
    ShortDown,
    ShortUp,
    /// Not in Sonic 1.
    HalfUp,
}

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Waiting,
    Ridden,
    Gone,
    Abandoned,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Platform {
    pub(super) home: Vec2<Pixels>,
    /// Without the dip.
    pub(super) level: Position,
    dip: Angle,
    timer: u16,
    /// Set up once and never read.
    angle_sub: u8,
}

impl Platform {
    fn set_up(&mut self, body: &mut Body, world: &World) {
        body.next_stage();
        body.dress(LOOK);
        match world.session.zone {
            Zone::SpringYard => body.sprites = Sprites::named("spring_yard_platform"),
            Zone::StarLight => {
                body.sprites = Sprites::named("star_light_platform");
                body.subtype = Motion::WaitsForRider.ordinal();
            }
            _ => {}
        }
        self.moor(body);
        body.frame = (body.subtype == Motion::HalfDown.ordinal()).into();
    }

    pub(super) fn moor(&mut self, body: &mut Body) {
        (self.home, self.level.pixel) = (body.position(), body.y);
        (body.angle, self.angle_sub) = (Angle::ZERO, 0x80);
    }

    pub(super) fn dip(&mut self, is_laden: bool) {
        sags(&mut self.dip, is_laden);
    }

    fn go_on(&mut self, body: &mut Body, world: &mut World) {
        let motion = world.pick(&Motion::ALL[..Motion::HalfUp as usize], body.subtype % 16);
        self.travel(motion, body, world, |body, world| {
            if body.status.ridden {
                world.launch_player_from(body, body.speed.y);
            }
            body.enter(Stage::Abandoned);
        });
        if motion == Motion::Falling && world.is_below_level(self.level.pixel) {
            body.enter(Stage::Gone);
        }
    }

    /// It calls `let_go` once it has fallen for a while.
    pub(super) fn travel(
        &mut self,
        motion: Motion,
        body: &mut Body,
        world: &mut World,
        let_go: fn(&mut Body, &mut World),
    ) {
        match motion {
            Motion::Still | Motion::AlsoStill => {}
            Motion::WaitsForRider => {
                if is_triggered(&mut self.timer, body.status.has_rider(), FALL_DELAY) {
                    self.timer = RIDE_DOWN_TICKS;
                    body.subtype += 1;
                }
            }
            Motion::WaitsForButton => {
                if is_triggered(
                    &mut self.timer,
                    world.events.switches[usize::from(body.subtype / 16)] != 0,
                    BUTTON_DELAY,
                ) {
                    body.subtype += 1;
                }
            }
            Motion::Falling => {
                if self.timer.is_waiting() && self.timer == 0 {
                    let_go(body, world);
                }
                self.level += body.speed.y;
                body.speed.y += GRAVITY;
            }
            Motion::Rising => {
                self.level.pixel -= RISE_SPEED;
                if self.level.pixel == self.home.y - RISE_HEIGHT {
                    body.subtype = Motion::Still.ordinal();
                }
            }
            swinging => self.swing(swinging, body, world),
        }
        body.y = self.level.pixel + dip_of(self.dip);
    }

    /// The long swings run a tick late: the platform keeps the oscillator's last value as its angle.
    fn swing(&mut self, motion: Motion, body: &mut Body, world: &World) {
        let long = px((body.angle - Angle::QUARTER).signed().into());
        let short = world.oscillators.get(Swing::Span96).offset() - 48;
        match motion {
            Motion::Right | Motion::Left => {
                body.x = self.home.x + long.negated_if(motion == Motion::Left)
            }
            Motion::Down | Motion::Up => {
                self.level.pixel = self.home.y + long.negated_if(motion == Motion::Up)
            }
            Motion::HalfDown | Motion::HalfUp => {
                self.level.pixel = self.home.y + (long.negated_if(motion == Motion::HalfUp) >> 1)
            }
            _ => self.level.pixel = self.home.y + short.negated_if(motion == Motion::ShortUp),
        }
        body.angle =
            Angle::from_raw(world.oscillators.get(Swing::QuickSpan128).offset().raw() as u8);
    }
}

impl Behaviour for Platform {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting | Stage::Waiting => {
                if let Stage::Starting = stage {
                    self.set_up(body, world);
                }
                self.dip(false);
                world.be_platform(body, body.half_width());
                self.go_on(body, world);
            }
            Stage::Ridden => {
                self.dip(true);
                world.keep_rider(body, body.half_width());
                let previous_x = body.x;
                self.go_on(body, world);
                world.carry_rider(body, previous_x);
            }
            Stage::Abandoned => self.go_on(body, world),
            Stage::Gone => return world.delete(body),
        }
        world.draw_and_expire(body, self.home.x);
    }
}
