//! Casino Night's triangular bumpers. They are a list of their own, not objects.

use super::{Player, Span};
use crate::level::Bumper;
use crate::prelude::*;

const POWER: Speed = Speed::px(10);
const WIDTH_RADIUS: Pixels = px(9);
/// A corner triangle's radius, and how far below its centre its slope is taken to be.
const CORNER: Pixels = px(32);
const SLOPE_DROP: Pixels = px(-22);
/// A flat one's radii along and across.
const LONG: Pixels = px(64);
const SHORT: Pixels = px(8);
/// Its two faces lean this far each way.
const LEAN: u8 = 8;
/// From further off its line than this, he leaves along the line and is not mirrored.
const GRAZING: u8 = 0x38;

#[derive(Clone, Copy, Fields)]
enum Shape {
    RightCorner,
    LeftCorner,
    PointingUp,
    PointingDown,
    PointingLeft,
    PointingRight,
}

enum Bounce {
    Straight(Direction),
    /// Off a face, given as the direction into it.
    Mirrored(u8),
}

impl Shape {
    fn radii(self) -> Vec2<Pixels> {
        match self {
            Self::RightCorner | Self::LeftCorner => Vec2::new(CORNER, CORNER),
            Self::PointingUp | Self::PointingDown => Vec2::new(LONG, SHORT),
            Self::PointingLeft | Self::PointingRight => Vec2::new(SHORT, LONG),
        }
    }

    /// For a player who is `at` this offset from its centre.
    fn bounce(self, at: Vec2<Pixels>) -> Option<Bounce> {
        use Bounce::{Mirrored, Straight};
        use Direction::{Down, Left, Right, Up};
        let slope =
            |along: Pixels, into| (at.y > along.min(CORNER) + SLOPE_DROP).then_some(Mirrored(into));
        let face = |into: u8, anticlockwise| {
            Mirrored(if anticlockwise {
                into.wrapping_sub(LEAN)
            } else {
                into + LEAN
            })
        };
        Some(match self {
            Self::RightCorner | Self::LeftCorner if at.y >= CORNER => Straight(Down),
            Self::RightCorner if at.x >= CORNER => Straight(Right),
            Self::RightCorner => slope(-at.x, 0x20)?,
            Self::LeftCorner if -at.x >= CORNER => Straight(Left),
            Self::LeftCorner => slope(at.x, 0x60)?,

            Self::PointingUp if at.y >= SHORT => Straight(Down),
            Self::PointingDown if -at.y >= SHORT => Straight(Up),
            Self::PointingUp | Self::PointingDown if -at.x >= LONG => Straight(Left),
            Self::PointingUp | Self::PointingDown if at.x >= LONG => Straight(Right),
            Self::PointingUp => face(0x40, at.x.is_negative()),
            Self::PointingDown => face(0xC0, !at.x.is_negative()),

            // Original bug: both throw him to the right off their backs and their lower tips.
            Self::PointingLeft if at.x >= SHORT => Straight(Right),
            Self::PointingRight if -at.x >= SHORT => Straight(Right),
            _ if -at.y >= LONG => Straight(Up),
            _ if at.y >= LONG => Straight(Right),
            Self::PointingLeft => face(0x00, !at.y.is_negative()),
            Self::PointingRight => face(0x80, at.y.is_negative()),
        })
    }
}

impl Player {
    pub(super) fn touch_bumpers(&mut self, world: &mut World) {
        if world.level.bumpers.is_empty() {
            return;
        }
        let own = Vec2::new(
            Span::around(self.body.x, WIDTH_RADIUS),
            self.touch_box(world).y,
        );
        let [start, end] = world.stretch_in_play();
        let shape_of = |bumper: &Bumper| Shape::ALL.get(usize::from(bumper.shape)).copied();
        let in_play = world
            .level
            .bumpers
            .iter()
            .filter(|it| (it.position.x - start).within(end - start));
        for bumper in in_play {
            let Some(shape) = shape_of(bumper) else {
                return world.not_modelled("a bumper of an unknown shape");
            };
            if Span::meet(own, bumper.position, shape.radii()) {
                return shape
                    .bounce(self.body.position() - bumper.position)
                    .into_iter()
                    .for_each(|it| self.bounce(it));
            }
        }
    }

    fn bounce(&mut self, bounce: Bounce) {
        let speed = &mut self.body.speed;
        match bounce {
            Bounce::Straight(way) if way.is_vertical() => {
                speed.y = POWER.negated_if(way.is_backwards())
            }
            Bounce::Straight(way) => speed.x = POWER.negated_if(way.is_backwards()),
            Bounce::Mirrored(into) => {
                let heading = Angle::of(speed.x.raw(), speed.y.raw());
                // Original bug: headings do not go round, so just above the right is a whole turn.
                let turned = if speed.y.is_negative() && heading == Angle::ZERO {
                    256
                } else {
                    i16::from(heading.raw())
                };
                let off_line = (turned - i16::from(into)).unsigned_abs() as u8;
                let into = Angle::from_raw(into);
                *speed = if off_line < GRAZING {
                    into + into - heading
                } else {
                    into
                }
                .resolve(-POWER);
            }
        }
        self.rebound();
    }

    /// What any bumper does, besides setting his speed.
    pub(crate) fn rebound(&mut self) {
        (self.airborne, self.roll_jumping, self.pushing, self.jumping) =
            (true, false, false, false);
    }
}
