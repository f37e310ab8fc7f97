//! A solid block of Chemical Plant or Metropolis. The subtype's upper half is its size, and the lower its motion.

use crate::camera::wrapped;
use crate::cycles::Swing;
use crate::objects::common::SQUARES;
use crate::prelude::*;
use crate::solids::Solid;

/// Half width, half height and frame.
const SIZES: [(u8, u8, u8); 2] = [(32, 12, 1), (16, 16, 0)];
const FALL_GRAVITY: Speed = Speed::from_raw(8); // 0.03125 px/tick²
/// One that descends speeds up by this many 256ths until its top speed, and then slows down.
const DESCENT_PULL: i8 = 8;
const DESCENT_TOP_SPEED: Speed = Speed::from_raw(0x2A8); // 2.65625 px/tick
const LOOK: Look = Look::new("metropolis_platform").layer(3);
pub(super) const STAIR_BLOCK: Look = Look::new("stair_block").layer(3).half_width(16);

#[derive(Clone, Copy, Fields)]
enum Motion {
    Still,
    ShortToAndFro,
    LongToAndFro,
    ShortUpAndDown,
    LongUpAndDown,
    BobsUntilRidden,
    Falling,
    DescendsWhenRidden,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
enum Side {
    #[default]
    Top,
    Right,
    Bottom,
    Left,
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Moving,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct ShiftingBlock {
    home: Vec2<Pixels>,
    side: Side,
    pull: i8,
}

fn square_of(body: &Body, world: &mut World) -> Option<(Swing, i16)> {
    let number = usize::from(body.subtype % 16).checked_sub(Motion::ALL.len())?;
    Some(world.pick(&SQUARES, number))
}

impl ShiftingBlock {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        let look = if world.session.zone == Zone::ChemicalPlant {
            STAIR_BLOCK
        } else {
            LOOK
        };
        body.next_stage();
        body.dress(look);
        (body.half_width, body.height_radius, body.frame) =
            world.pick(&SIZES, body.subtype / 16 % 8);
        let is_on_way_back = square_of(body, world)
            .is_some_and(|(swing, _)| world.oscillators.get(swing).speed.is_negative());
        self.side = Side::ALL[usize::from(body.status.flip_x != is_on_way_back)
            + 2 * usize::from(body.status.flip_y)];
        self.home = body.position();
    }

    fn travel(&mut self, motion: Motion, body: &mut Body, world: &World) {
        match motion {
            Motion::Still => {}
            Motion::ShortToAndFro => body.x = self.home.x - world.swung(body, Swing::Span64, 64),
            Motion::LongToAndFro => body.x = self.home.x - world.swung(body, Swing::Span128, 128),
            Motion::ShortUpAndDown => body.y = self.home.y - world.swung(body, Swing::Span64, 64),
            Motion::LongUpAndDown => body.y = self.home.y - world.swung(body, Swing::Span128, 128),
            Motion::BobsUntilRidden => {
                body.y = self.home.y + (world.oscillators.get(Swing::Span32).offset() >> 1);
                body.subtype += u8::from(body.status.has_rider());
            }
            Motion::Falling => {
                body.fall(FALL_GRAVITY);
                if world.is_below_level(body.y) {
                    body.subtype = Motion::Still.ordinal();
                }
            }
            Motion::DescendsWhenRidden if self.pull != 0 || body.status.has_rider() => {
                self.descend(body)
            }
            Motion::DescendsWhenRidden => {}
        }
    }

    fn descend(&mut self, body: &mut Body) {
        if self.pull == 0 {
            self.pull = DESCENT_PULL;
        }
        body.advance();
        body.y = wrapped(body.y);
        if body.speed.y == DESCENT_TOP_SPEED {
            self.pull = self.pull.wrapping_neg();
        }
        body.speed.y += Speed::from_raw(self.pull.into());
        if body.speed.y.is_zero() {
            body.subtype = Motion::Still.ordinal();
        }
    }

    fn go_round(&mut self, square: (Swing, i16), body: &mut Body, world: &World) {
        if world.oscillators.get(square.0).speed.is_zero() {
            self.side = Side::ALL[usize::from(self.side.ordinal() + 1) % Side::ALL.len()];
        }
        body.move_to(self.home + world.on_square(square, self.side.ordinal()));
    }
}

impl Behaviour for ShiftingBlock {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            self.set_up(body, world);
        }
        let previous_x = body.x;
        match square_of(body, world) {
            Some(square) => self.go_round(square, body, world),
            None => self.travel(Motion::ALL[usize::from(body.subtype % 16)], body, world),
        }
        if body.render.on_screen {
            let solid = Solid::new(body.half_width.into(), body.height_radius.into());
            world.block_players(body, solid, previous_x);
        }
        world.draw_or_put_away_by(body, self.home.x);
    }
}
