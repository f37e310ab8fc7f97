//! Knuckles on a wall.

use super::flight::CEILING_MARGIN;
use super::glide::{BRIEFLY, FOR_LONG, Glide};
use super::{Player, Pose};
use crate::prelude::*;
use crate::terrain::Solidity;

/// He feels for the wall this far above or below his centre.
const HAND: Pixels = px(11);
/// For ceilings and floors, this far beyond his radius.
const HEAD: Pixels = px(8);
const FOOT: Pixels = px(9);
/// He catches the top of a wall that is less than this far below his hands.
const LEDGE_CATCH: Pixels = px(12);
/// A wall that falls back by this much is a ledge.
const LEDGE_DEPTH: Pixels = px(4);
const FRAMES: core::ops::RangeInclusive<u8> = 0xB7..=0xBC;
const FRAME_DELAY: u8 = 3;
const LETTING_GO_FRAME: u8 = 0xCB;
const LETTING_GO_DELAY: i8 = 7;
const WALL_JUMP: Vec2<Speed> = Vec2::new(Speed::px(4), Speed::from_raw(-0x380));
/// A hyper grab from this speed on shakes the screen, and strikes all that is on it.
const QUAKE_FROM: Speed = Speed::from_raw(0x480); // 4.5 px/tick
const QUAKE_TICKS: u16 = 20;
/// Over a ledge: each frame, and how far forwards and down it takes him.
const CLAMBER: [(u8, i16, i16); 4] = [
    (0xBD, 3, -3),
    (0xBE, 8, -10),
    (0xBF, -8, -12),
    (0xD2, 8, -5),
];
const CLAMBER_DELAY: i8 = 6;
/// His place in that list counts in these.
const CLAMBER_STEP: u8 = 4;

impl Player {
    fn facing(&self) -> Direction {
        if self.facing_left {
            Direction::Left
        } else {
            Direction::Right
        }
    }

    pub(super) fn grab_wall(&mut self, world: &mut World) {
        if world.glide.slippery || !self.finds_hold(world) {
            world.glide.aloft = true;
            return self.drop_from_glide();
        }
        if world.super_form.hyper && !self.body.ground_speed.unsigned_lt(QUAKE_FROM) {
            world.glide.quake = QUAKE_TICKS;
            self.flash_attack(world);
        }
        (self.body.speed, self.body.ground_speed) = Default::default();
        self.set_glide(Glide::Climbing);
        self.hold_frame(*FRAMES.start(), FOR_LONG);
        // He keeps the wall's place where his subpixels were.
        (self.ability.detail, self.body.x_sub) = (FRAME_DELAY, self.body.x.raw() as u16);
    }

    /// The wall must be flat from his head to his feet, or else end just by his hands.
    fn finds_hold(&mut self, world: &mut World) -> bool {
        self.facing_left = (self.heading() + Angle::QUARTER).signed() < 0;
        let wall = self.sense_side(world, self.facing());
        if wall.nearer.distance.is_zero() && wall.farther.distance.is_zero() {
            self.body.x += i16::from(self.facing_left);
            return true;
        }
        let hands = self.body.position()
            + self.facing().offset(self.body.height_radius() + 1)
            + world.as_felt(Direction::Up).offset(HAND);
        let top = self.floor_from(world, hands).distance;
        if top.within(LEDGE_CATCH) {
            self.body.y += world.downwards(top);
        }
        top.within(LEDGE_CATCH)
    }

    pub(super) fn climb(&mut self, world: &mut World) {
        if world.glide.slippery || self.on_object || self.body.x.raw() as u16 != self.body.x_sub {
            return self.let_go();
        }
        (self.body.speed, self.body.ground_speed) = Default::default();
        world.terrain.path = self.path;
        let pad = world.control.pad;
        let frames = if pad.holds(Buttons::UP) {
            self.climb_up(world)
        } else if pad.holds(Buttons::DOWN) {
            self.climb_down(world)
        } else {
            // Original bug: at rest, his height above the floor is taken for a number of frames.
            // He looks down the screen for it, even when that is up to him.
            self.room_to_floor(world, Direction::Down)
        };
        let Some(frames) = frames else { return };
        if !frames.is_zero() && self.ability.detail.runs_out() {
            self.ability.detail = FRAME_DELAY;
            self.body.frame = match self.body.frame.wrapping_add(frames.raw() as u8) {
                frame if frame < *FRAMES.start() => *FRAMES.end(),
                frame if frame > *FRAMES.end() => *FRAMES.start(),
                frame => frame,
            };
        }
        self.hold_frame(self.body.frame, BRIEFLY);
        if pad.pressed.any(Buttons::JUMP) {
            self.facing_left ^= true;
            self.body.speed = Vec2::new(WALL_JUMP.x.negated_if(self.facing_left), WALL_JUMP.y);
            (self.airborne, self.jumping) = (true, true);
            self.curl_in_place();
            self.set_glide(Glide::None);
        }
    }

    fn climbing_speed(&self, world: &World) -> Pixels {
        px(1 + i16::from(self.is_super(world)))
    }

    fn feel(
        &self,
        world: &mut World,
        offset: Vec2<Pixels>,
        direction: Direction,
        solidity: Solidity,
    ) -> Pixels {
        let point = self.body.position() + offset + direction.offset(self.body.width_radius());
        world
            .sense(&self.body, 0, point, direction, solidity)
            .distance
    }

    fn room_to_wall(&self, world: &mut World, down: Pixels) -> Pixels {
        self.feel(
            world,
            Vec2::new(-px(self.facing_left.into()), world.downwards(down)),
            self.facing(),
            Solidity::Sides,
        )
    }

    /// These three give how many frames he moves on by, or `None` once he is off the wall.
    fn climb_up(&mut self, world: &mut World) -> Option<Pixels> {
        let gap = self.room_to_wall(world, -HAND);
        if gap >= LEDGE_DEPTH {
            self.set_glide(Glide::Clambering);
            if self.body.frame != CLAMBER[0].0 {
                self.ability.detail = 0;
                self.pull_up(world);
            }
            return None;
        } else if !gap.is_zero() {
            return Some(px(0));
        }
        let up = world.as_felt(Direction::Up);
        let headroom = self.feel(world, up.offset(HEAD), up, Solidity::Sides);
        if headroom.is_negative() {
            self.body.y -= world.downwards(headroom);
        } else {
            self.body.y -= world.downwards(self.climbing_speed(world));
            if world.camera.wraps() {
            } else if up == Direction::Up {
                self.body.y = self.body.y.max(world.camera.top + CEILING_MARGIN);
            } else {
                self.body.y = self.body.y.min(world.camera.level_floor() - CEILING_MARGIN);
            }
        }
        Some(px(1))
    }

    fn climb_down(&mut self, world: &mut World) -> Option<Pixels> {
        let (frame, forwards, down) = CLAMBER[0];
        if self.body.frame == frame {
            self.body.frame = *FRAMES.start();
            self.body.move_to(
                self.body.position()
                    - self.facing().offset(px(forwards))
                    - world.as_felt(Direction::Down).offset(px(down)),
            );
        }
        if !self.room_to_wall(world, HAND).is_zero() {
            self.let_go();
            return None;
        }
        self.room_to_floor(world, world.as_felt(Direction::Down))?;
        self.body.y += world.downwards(self.climbing_speed(world));
        Some(px(-1))
    }

    fn room_to_floor(&mut self, world: &mut World, down: Direction) -> Option<Pixels> {
        let room = self.feel(world, down.offset(FOOT), down, Solidity::Top);
        if room.is_negative() {
            let slope = world.terrain.angles[0];
            self.body.y += down.offset(room).y;
            self.body.angle = if down == Direction::Up {
                world.felt_angle(slope)
            } else {
                slope
            };
            self.come_to_rest(world);
            self.body.play(Pose::Wait);
        }
        Some(room).filter(|it| !it.is_negative())
    }

    fn let_go(&mut self) {
        self.drop_from_glide();
        let animation = &mut self.body.animation;
        (animation.shown, animation.timer, animation.cue) =
            (animation.current, LETTING_GO_DELAY, 1);
        self.body.frame = LETTING_GO_FRAME;
    }

    pub(super) fn clamber(&mut self, world: &mut World) {
        if self.body.animation.timer != 0 {
            return;
        }
        self.pull_up(world);
        if usize::from(self.ability.detail / CLAMBER_STEP) == CLAMBER.len() {
            self.body.x -= i16::from(self.facing_left);
            self.come_to_rest(world);
            self.body.play(Pose::Wait);
        }
    }

    fn pull_up(&mut self, world: &mut World) {
        let (frame, forwards, down) = world.pick(&CLAMBER, self.ability.detail / CLAMBER_STEP);
        self.body.move_to(
            self.body.position()
                + self.facing().offset(px(forwards))
                + world.as_felt(Direction::Down).offset(px(down)),
        );
        self.ability.detail = self.ability.detail.wrapping_add(CLAMBER_STEP);
        self.hold_frame(frame, CLAMBER_DELAY);
    }
}
