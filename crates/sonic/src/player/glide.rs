//! Knuckles' glide, the drop from it, and the slide that ends it.

use super::flight::CEILING_MARGIN;
use super::{Character, LOW_AIR, Player, Pose};
use crate::objects::retinue::raise_skid_dust;
use crate::prelude::*;

const RADIUS: u8 = 10;
const START_SPEED: Speed = Speed::px(4);
/// Starting a glide takes this off a rise.
const START_DROP: Speed = Speed::px(2);
/// Below the starting speed, and then from there to the top speed while he flies straight.
const RECOVERY: Speed = Speed::from_raw(0x08); // 0.03125 px/tick²
const ACCELERATION: Speed = Speed::from_raw(0x04); // 0.015625 px/tick²
const SUPER_ACCELERATION: Speed = Speed::from_raw(0x0C); // 0.046875 px/tick²
const TOP_SPEED: Speed = Speed::px(24);
const TURN: Angle = Angle::from_raw(2);
/// His fall is steered towards the first, by the second.
const SINK: Speed = Speed::from_raw(0x80); // 0.5 px/tick
const SINK_STEP: Speed = Speed::from_raw(0x20); // 0.125 px/tick²
/// By his heading. Straight to the left is the first one, mirrored.
const TURN_FRAMES: [u8; 8] = [0xC0, 0xC1, 0xC2, 0xC3, 0xC0, 0xC3, 0xC2, 0xC1];
const SLIDE_FRAME: u8 = 0xCC;
const SLIDE_FRICTION: Speed = Speed::from_raw(0x20); // 0.125 px/tick²
/// He slides off a step this deep.
const SLIDE_REACH: Pixels = px(14);
const GET_UP_TICKS: u16 = 15;
/// Timers that keep the animation script from replacing a frame.
pub const BRIEFLY: i8 = 32;
pub const FOR_LONG: i8 = i8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Fields)]
pub enum Glide {
    None,
    Gliding,
    Dropping,
    Sliding,
    Climbing,
    Clambering,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct GlideState {
    /// He has met no floor since the glide began.
    pub aloft: bool,
    pub hit_wall: bool,
    /// The level's walls give no hold.
    pub slippery: bool,
    /// Ticks for which the screen shakes after a hyper grab.
    pub quake: u16,
}

/// Turns a glider's heading, where 0 is right and a half turn is left. A turn that has begun goes on.
pub fn steer_glider(heading: Angle, held: Buttons) -> Angle {
    let is_past_half = heading.signed() < 0;
    if held.any(Buttons::LEFT) && heading != Angle::HALF {
        TURN + if is_past_half { -heading } else { heading }
    } else if held.any(Buttons::RIGHT) && heading != Angle::ZERO {
        TURN + if is_past_half { heading } else { -heading }
    } else if heading == Angle::ZERO || heading == Angle::HALF {
        heading
    } else {
        heading + TURN
    }
}

/// Gives a glider its speeds.
pub fn sail(body: &mut Body, heading: Angle) {
    body.speed.x = body.ground_speed.scaled(heading.cos());
    body.speed.y += SINK_STEP.negated_if(body.speed.y >= SINK);
}

impl Player {
    pub fn glide(&self) -> Glide {
        Glide::from_ordinal(self.ability.state)
            .filter(|_| self.character == Character::Knuckles)
            .unwrap_or(Glide::None)
    }

    pub(super) fn set_glide(&mut self, glide: Glide) {
        self.ability.state = glide.ordinal();
    }

    pub(super) fn heading(&self) -> Angle {
        Angle::from_raw(self.ability.detail)
    }

    pub(super) fn start_gliding(&mut self, world: &mut World) {
        (self.rolling, self.roll_jumping, self.tumble.angle) = (false, false, 0);
        self.body.set_radii(RADIUS, RADIUS);
        self.set_glide(Glide::Gliding);
        self.ability.detail = if self.facing_left {
            Angle::HALF
        } else {
            Angle::ZERO
        }
        .raw();
        self.body.speed = Vec2::new(
            START_SPEED.negated_if(self.facing_left),
            (self.body.speed.y + START_DROP).max(Speed::ZERO),
        );
        (self.body.ground_speed, self.body.angle) = (START_SPEED, Angle::ZERO);
        (world.glide.aloft, world.glide.hit_wall) = (true, false);
        self.show_glide();
    }

    fn show_glide(&mut self) {
        let eighth = usize::from(
            self.ability.detail.wrapping_add(Angle::EIGHTH.raw() / 2) / Angle::EIGHTH.raw(),
        );
        self.body.play(Pose::GLIDE);
        self.body.animation.shown = self.body.animation.current;
        self.hold_frame(TURN_FRAMES[eighth], BRIEFLY);
        (self.pushing, self.facing_left) = (false, eighth == TURN_FRAMES.len() / 2);
    }

    pub(super) fn hold_frame(&mut self, frame: u8, timer: i8) {
        (
            self.body.frame,
            self.body.animation.timer,
            self.body.animation.cue,
        ) = (frame, timer, 0);
    }

    pub(super) fn soar(&mut self, world: &mut World) {
        if self.glide() == Glide::Gliding {
            self.steer_glide(world);
        }
        self.gaze(world).recentre();
        self.keep_in_bounds(world);
        self.body.shift(world.felt_speed(&self.body));
        match self.glide() {
            Glide::None => {}
            Glide::Gliding => self.go_on_gliding(world),
            Glide::Dropping => self.plummet(world),
            Glide::Sliding => self.slide(world),
            Glide::Climbing => self.climb(world),
            Glide::Clambering => self.clamber(world),
        }
    }

    fn steer_glide(&mut self, world: &World) {
        let (speed, is_straight) = (
            self.body.ground_speed,
            matches!(self.heading(), Angle::ZERO | Angle::HALF),
        );
        if speed.unsigned_lt(START_SPEED) {
            self.body.ground_speed += RECOVERY;
        } else if speed.unsigned_lt(TOP_SPEED) && is_straight {
            self.body.ground_speed += if self.is_super(world) {
                SUPER_ACCELERATION
            } else {
                ACCELERATION
            };
        }
        let heading = steer_glider(self.heading(), world.control.pad.held);
        self.ability.detail = heading.raw();
        sail(&mut self.body, heading);
        if !world.camera.wraps() && self.body.y < world.camera.top + CEILING_MARGIN {
            (self.body.speed.x, self.body.ground_speed) =
                (self.body.speed.x >> 1, self.body.ground_speed >> 1);
        }
    }

    fn go_on_gliding(&mut self, world: &mut World) {
        self.collide_in_glide(world);
        if !world.glide.aloft {
            self.belly_land(world);
        } else if world.glide.hit_wall {
            self.grab_wall(world);
        } else if world.control.pad.holds(Buttons::JUMP) {
            self.show_glide();
        } else {
            self.drop_from_glide();
            self.facing_left = self.body.speed.x.is_negative();
            self.body.speed.x = self.body.speed.x >> 2;
        }
    }

    /// For something that he has broken through. He keeps his glider's size.
    pub fn tumble_out_of_glide(&mut self) {
        if self.glide() == Glide::Gliding {
            self.set_glide(Glide::Dropping);
            self.body.play(Pose::GLIDE_DROP);
            self.facing_left = self.body.speed.x.is_negative();
        }
    }

    pub(super) fn drop_from_glide(&mut self) {
        self.set_glide(Glide::Dropping);
        self.body.play(Pose::GLIDE_DROP);
        self.stand_tall();
    }

    fn belly_land(&mut self, world: &mut World) {
        self.facing_left = self.body.speed.x.is_negative();
        if !self.is_upright() {
            self.body.speed = Vec2::new(self.body.ground_speed, Speed::ZERO);
            return self.land(world);
        }
        self.set_glide(Glide::Sliding);
        self.hold_frame(SLIDE_FRAME, FOR_LONG);
        if self.air >= LOW_AIR {
            raise_skid_dust(self.dust(world));
        }
    }

    fn plummet(&mut self, world: &mut World) {
        self.steer_and_drag(world);
        self.body.speed.y += self.gravity();
        self.collide_in_glide(world);
        if world.glide.aloft {
            return;
        }
        self.get_up(world);
        if self.is_upright() {
            self.control_lock = GET_UP_TICKS;
            self.body.play(Pose::GLIDE_LANDING);
        }
    }

    fn get_up(&mut self, world: &mut World) {
        self.body.y +=
            world.downwards(self.body.height_radius() - px(self.character.standing().1.into()));
        self.come_to_rest(world);
    }

    pub(super) fn come_to_rest(&mut self, world: &mut World) {
        self.halt();
        self.body.speed.y = Speed::ZERO;
        self.land(world);
    }

    fn slide(&mut self, world: &mut World) {
        let leftwards = self.body.speed.x.is_negative();
        self.body.speed.x -= SLIDE_FRICTION.negated_if(leftwards);
        if !world.control.pad.holds(Buttons::JUMP) || self.body.speed.x.is_negative() != leftwards {
            self.get_up(world);
            self.control_lock = GET_UP_TICKS;
            return self.body.play(Pose::SLIDE_GET_UP);
        }
        self.collide_in_glide(world);
        let floor = self.sense_felt_side(world, Direction::Down).nearer;
        if floor.distance >= SLIDE_REACH {
            self.drop_from_glide();
            world.glide.aloft = true;
        } else {
            self.touch_down(world, floor);
        }
    }

    /// As in a jump, but he only notes what he has met.
    fn collide_in_glide(&mut self, world: &mut World) {
        let way = self.main_direction();
        for side in [Direction::Left, Direction::Right] {
            if way.is_vertical() || way == side {
                world.glide.hit_wall |= self.bump_wall(world, side);
            }
        }
        let meets_floor = match way {
            Direction::Down => true,
            Direction::Up => {
                if self.bump_ceiling(world).is_some() {
                    self.body.speed.y = Speed::ZERO;
                }
                false
            }
            side => match self.scrape_ceiling(world, side) {
                Some(hit_wall) => {
                    world.glide.hit_wall |= hit_wall;
                    false
                }
                None => !self.body.speed.y.is_negative(),
            },
        };
        if !meets_floor {
            return;
        }
        let floor = self.sense_felt_side(world, Direction::Down).nearer;
        if floor.distance.is_negative() {
            self.touch_down(world, floor);
            (self.body.speed.y, world.glide.aloft) = (Speed::ZERO, false);
        }
    }
}
