//! A solid block of Spring Yard or Star Light, or a door of Labyrinth. The subtype's upper half is its
//! size, and the lower its motion; for a door, the switch that opens it.

use crate::cycles::Swing;
use crate::objects::common::SQUARES;
use crate::prelude::*;

/// Half width and half height.
const SIZES: [(u8, u8); 8] = [
    (16, 16),
    (32, 32),
    (16, 32),
    (32, 26),
    (16, 39),
    (16, 16),
    (8, 32),
    (64, 16),
];
const IS_DOOR: u8 = 0x80;
const LONG_DOOR_FRAME: u8 = 7;
const LONG_DOOR_TRAVEL: Pixels = px(128);
const DOOR_SPEED: Pixels = px(2);
/// In Labyrinth 1, this switch's door holds back a current.
const CURRENT_SWITCH: u8 = 3;

/// Spring Yard 3 has a block that a switch sends a long way to the right.
const WANDERER: u8 = 0x37;
const WANDERER_START: Pixels = px(0x1BB8);
const WANDERER_TRAVEL: Pixels = px(896);
const WANDERER_SWITCH: usize = 15;

const LOOK: Look = Look::new("floating_block").art("level").layer(3);

#[derive(Clone, Copy, PartialEq, Fields)]
enum Motion {
    Still,
    ShortToAndFro,
    LongToAndFro,
    ShortUpAndDown,
    LongUpAndDown,
    ShutDoor,
    OpenDoor,
    Wandering,
    Square1,
    Square2,
    Square3,
    Square4,
    ShutLongDoor,
    OpenLongDoor,
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Moving,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct DriftingBlock {
    home: Vec2<Pixels>,
    /// How far a door is from being open, or how far the wanderer has come.
    travel: Pixels,
    switch: u8,
    is_moving: bool,
}

fn square_of(body: &Body) -> Option<(Swing, i16)> {
    SQUARES
        .get(usize::from(
            (body.subtype % 16).checked_sub(Motion::Square1.ordinal())?,
        ))
        .copied()
}

impl DriftingBlock {
    /// Tells whether it stays.
    fn set_up(&mut self, body: &mut Body, world: &mut World) -> bool {
        let in_labyrinth = world.session.zone == Zone::Labyrinth;
        body.next_stage();
        body.dress(if in_labyrinth {
            LOOK.art("labyrinth_door")
        } else {
            LOOK
        });
        body.frame = body.subtype / 16 % 8;
        (body.half_width, body.height_radius) = SIZES[usize::from(body.frame)];
        (self.home, self.travel) = (body.position(), body.height_radius() * 2);
        // The wanderer is placed at both ends of its way, and only the right one stays.
        if body.subtype == WANDERER && world.rules.revised.wandering_block {
            if (body.x == WANDERER_START) == world.events.block_has_wandered {
                return false;
            }
            if body.x != WANDERER_START {
                body.subtype = Motion::Still.ordinal();
            }
        }
        if let Some((swing, _)) = square_of(body).filter(|_| !in_labyrinth) {
            body.status.flip_x ^= world.oscillators.get(swing).speed.is_negative();
        }
        if body.subtype & IS_DOOR != 0 {
            (self.switch, body.subtype) = (body.subtype % 16, Motion::ShutDoor.ordinal());
            if body.frame == LONG_DOOR_FRAME {
                (body.subtype, self.travel) = (Motion::ShutLongDoor.ordinal(), LONG_DOOR_TRAVEL);
            }
            world.allow_return(body);
            if world.was_done(body) {
                (body.subtype, self.travel) = (body.subtype + 1, px(0));
            }
        }
        true
    }

    fn travel(&mut self, body: &mut Body, world: &mut World) {
        let (motion, flipped) = (
            world.pick(Motion::ALL, body.subtype % 16),
            body.status.flip_x,
        );
        match motion {
            Motion::Still => {}
            Motion::ShortToAndFro => body.x = self.home.x - world.swung(body, Swing::Span64, 64),
            Motion::LongToAndFro => body.x = self.home.x - world.swung(body, Swing::Span128, 128),
            Motion::ShortUpAndDown => body.y = self.home.y - world.swung(body, Swing::Span64, 64),
            Motion::LongUpAndDown => body.y = self.home.y - world.swung(body, Swing::Span128, 128),
            Motion::ShutDoor | Motion::OpenDoor => {
                if motion == Motion::ShutDoor {
                    self.hold_back_current(body, world);
                }
                self.slide(
                    motion == Motion::ShutDoor,
                    body.height_radius() * 2,
                    body,
                    world,
                );
                body.y = self.home.y + self.travel.negated_if(flipped);
            }
            Motion::ShutLongDoor | Motion::OpenLongDoor => {
                self.slide(
                    motion == Motion::ShutLongDoor,
                    LONG_DOOR_TRAVEL,
                    body,
                    world,
                );
                body.x = self.home.x
                    + if flipped {
                        LONG_DOOR_TRAVEL - self.travel
                    } else {
                        self.travel
                    };
            }
            Motion::Wandering => self.wander(body, world),
            Motion::Square1 | Motion::Square2 | Motion::Square3 | Motion::Square4 => {
                self.go_round(body, world)
            }
        }
    }

    fn hold_back_current(&self, body: &Body, world: &mut World) {
        if !self.is_moving
            && world.session.is_in(Zone::Labyrinth, 1)
            && self.switch == CURRENT_SWITCH
        {
            world.control.holding_on =
                world.player.body.x.unsigned_lt(body.x) && !world.is_pressed(self.switch);
        }
    }

    /// A switch's top bit shuts its door again.
    fn slide(&mut self, is_opening: bool, length: Pixels, body: &mut Body, world: &mut World) {
        let is_told_to_shut = world.events.switches[usize::from(self.switch % 16)] >= 0x80;
        self.is_moving |= if is_opening {
            world.is_pressed(self.switch)
        } else {
            is_told_to_shut
        };
        if !self.is_moving {
        } else if self.travel != if is_opening { px(0) } else { length } {
            self.travel += DOOR_SPEED.negated_if(is_opening);
        } else {
            self.is_moving = false;
            world.end_slide(body, is_opening);
        }
    }

    fn wander(&mut self, body: &mut Body, world: &mut World) {
        if !self.is_moving {
            if world.events.switches[WANDERER_SWITCH] == 0 {
                return;
            }
            (self.is_moving, self.travel) = (true, px(0));
        }
        (body.x, self.home.x, self.travel) = (body.x + 1, body.x + 1, self.travel + 1);
        if self.travel == WANDERER_TRAVEL {
            body.subtype = Motion::Still.ordinal();
            if world.rules.revised.wandering_block {
                (world.events.block_has_wandered, self.is_moving) = (true, false);
            }
        }
    }

    /// Its flips say which side it is on. Original bug: at a corner it forgets who stands on it or pushes it.
    fn go_round(&self, body: &mut Body, world: &World) {
        let Some(square) = square_of(body) else {
            return;
        };
        if world.oscillators.get(square.0).speed.is_zero() {
            let (flip_x, flip_y) = (
                !body.status.flip_x,
                body.status.flip_y != body.status.flip_x,
            );
            body.status = Default::default();
            (body.status.flip_x, body.status.flip_y) = (flip_x, flip_y);
        }
        body.move_to(self.home + world.on_square(square, body.quarters_by_flips()));
    }
}

impl Behaviour for DriftingBlock {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting && !self.set_up(body, world) {
            return world.delete(body);
        }
        let previous_x = body.x;
        self.travel(body, world);
        world.be_solid_in_view(body, previous_x);
        if body.subtype == WANDERER && self.is_moving && world.rules.revised.wandering_block {
            world.draw(body)
        } else {
            world.draw_or_expire(body, self.home.x)
        }
    }
}
