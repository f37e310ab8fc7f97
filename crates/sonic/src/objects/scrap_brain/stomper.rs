//! A crusher, a platform that a switch slides out for a while, or the great door of Scrap Brain 3.
//! The subtype's upper half is its build, and the lower its motion or, with the top bit, its switch.

use crate::prelude::*;

const HAS_SWITCH: u8 = 0x80;
const SLIDE_SPEED: Pixels = px(2);
const SLIDE_SPAN: Pixels = px(128);
const STAYS_OUT_TICKS: u16 = 180;
const STOMP_SPEED: Pixels = px(8);
const RISE_SPEED: Pixels = px(1);
const STOMP_SPAN: Pixels = px(56);
const REST_TICKS: u16 = 60;
/// The great door is placed at both ends of its way.
const DOOR_SHUT_X: Pixels = px(0xA80);
const DOOR_OPEN_X: Pixels = px(0x980);
const DOOR_SPEED: Vec2<Speed> = Vec2::new(Speed::px(-1), Speed::from_raw(0x80));
const LOOK: Look = Look::new("stomper").layer(4);

/// Half width, half height, how far it moves, and its motion if it has a switch.
const BUILDS: [(u8, u8, i16, Motion); 5] = [
    (64, 12, 128, Motion::SlidingOut),
    (28, 32, 56, Motion::Stomping),
    (28, 32, 64, Motion::Pounding),
    (28, 32, 96, Motion::Pounding),
    (128, 64, 0, Motion::GreatDoor),
];

#[derive(Clone, Copy, PartialEq, Fields)]
enum Motion {
    Still,
    SlidingOut,
    SlidingIn,
    /// Down fast and up slowly.
    Stomping,
    /// Fast both ways, with a rest at each end.
    Pounding,
    GreatDoor,
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Working,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Stomper {
    home: Vec2<Pixels>,
    timer: u16,
    is_moving: bool,
    out: Pixels,
    length: Pixels,
    switch: u8,
}

impl Stomper {
    /// Tells whether it stays. There is only ever one great door.
    fn set_up(&mut self, body: &mut Body, world: &mut World) -> bool {
        let mut look = LOOK;
        if world.session.zone == Zone::Labyrinth {
            if world.events.has_great_door || body.x == DOOR_SHUT_X && world.was_done(body) {
                return false;
            }
            (world.events.has_great_door, look) = (true, LOOK.art("great_door"));
        }
        body.next_stage();
        body.dress_as_placed(look);
        body.frame = body.subtype / 16 % 8;
        let (half_width, half_height, length, motion) = world.pick(&BUILDS, body.frame);
        (body.half_width, body.height_radius, self.length, self.home) =
            (half_width, half_height, px(length), body.position());
        if body.subtype & HAS_SWITCH != 0 {
            (self.switch, body.subtype, body.render.tall) = (
                body.subtype % 16,
                motion.ordinal(),
                motion == Motion::GreatDoor,
            );
            world.allow_return(body);
        }
        true
    }

    fn slide(&mut self, outwards: bool, body: &mut Body, world: &mut World) {
        self.is_moving = self.is_moving
            || if outwards {
                world.is_pressed(self.switch)
            } else {
                self.timer.reaches_zero()
            };
        if !self.is_moving {
        } else if self.out != if outwards { self.length } else { px(0) } {
            self.out += SLIDE_SPEED.negated_if(!outwards);
        } else {
            self.is_moving = false;
            if outwards {
                self.timer = STAYS_OUT_TICKS;
            }
            world.end_slide(body, outwards);
        }
        body.x = self.home.x
            - if body.status.flip_x {
                SLIDE_SPAN - self.out
            } else {
                self.out
            };
    }

    fn has_rested(&mut self) -> bool {
        let has_rested = self.timer.runs_out();
        if has_rested {
            self.timer = REST_TICKS;
        }
        has_rested
    }

    fn stomp(&mut self, rests_at_bottom: bool, body: &mut Body) {
        if !self.is_moving && !self.out.is_zero() {
            self.out -= if rests_at_bottom {
                STOMP_SPEED
            } else {
                RISE_SPEED
            };
        } else if !self.is_moving && !self.has_rested() {
        } else if rests_at_bottom && self.out == self.length {
            self.is_moving = !self.has_rested();
        } else {
            self.out += STOMP_SPEED;
            self.is_moving = rests_at_bottom || self.out != self.length;
        }
        body.y = self.home.y
            + if body.status.flip_x {
                STOMP_SPAN - self.out
            } else {
                self.out
            };
    }

    fn open(&mut self, body: &mut Body, world: &mut World) {
        if !self.is_moving && world.is_pressed(self.switch) {
            self.is_moving = true;
            world.note_done(body, true);
        }
        if self.is_moving {
            body.shift(DOOR_SPEED);
            self.home.x = body.x;
            if body.x == DOOR_OPEN_X {
                (body.subtype, self.is_moving) = (Motion::Still.ordinal(), false);
            }
        }
    }
}

impl Behaviour for Stomper {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting && !self.set_up(body, world) {
            return world.put_away(body);
        }
        let previous_x = body.x;
        match world.pick(Motion::ALL, body.subtype % 16) {
            Motion::Still => {}
            motion @ (Motion::SlidingOut | Motion::SlidingIn) => {
                self.slide(motion == Motion::SlidingOut, body, world)
            }
            motion @ (Motion::Stomping | Motion::Pounding) => {
                self.stomp(motion == Motion::Pounding, body)
            }
            Motion::GreatDoor => self.open(body, world),
        }
        world.be_solid_in_view(body, previous_x);
        if world.is_out_of_range(self.home.x) && world.session.zone == Zone::Labyrinth {
            world.events.has_great_door = false;
            world.allow_return(body);
        }
        world.draw_or_expire(body, self.home.x);
    }
}
