//! A platform of Chemical Plant, Oil Ocean or Wing Fortress. The subtype's upper half is its size,
//! and the lower its motion.

use crate::cycles::Swing;
use crate::prelude::*;

const HALF_WIDTHS: [u8; 4] = [32, 24, 64, 32];
const TOP: Pixels = px(17);
/// A lift is pulled towards the middle of its shaft, and so comes to rest at the other end.
const SHAFT_HEIGHT: Pixels = px(192);
const PULL: Speed = Speed::from_raw(8); // 0.03125 px/tick²
const CIRCLE_RADIUS: i16 = 64;
/// From here on, each motion is one of four places on a circle, one way round or the other.
const FIRST_CIRCLE: u8 = 8;
const LOOK: Look = Look::new("lift").layer(4);

#[derive(Clone, Copy, PartialEq, Fields)]
enum Motion {
    ShortToAndFro,
    LongToAndFro,
    UpAndDown,
    WaitsForRider,
    Travelling,
    Arrived,
    ShuttlesFromBottom,
    ShuttlesFromTop,
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Moving,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Lift {
    home: Vec2<Pixels>,
}

impl Lift {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        let look = match world.session.zone {
            Zone::OilOcean => LOOK.art("oil_ocean_lift"),
            Zone::WingFortress => LOOK.art("wing_fortress_lift").in_front(),
            _ => LOOK,
        };
        body.next_stage();
        (body.frame, body.subtype, self.home) =
            (body.subtype / 16, body.subtype % 16, body.position());
        body.dress(look.half_width(world.pick(&HALF_WIDTHS, body.frame)));
        match Motion::from_ordinal(body.subtype) {
            Some(Motion::ShuttlesFromTop) => body.y -= SHAFT_HEIGHT,
            Some(Motion::WaitsForRider) if body.status.flip_x => body.y -= SHAFT_HEIGHT,
            _ => {}
        }
    }

    fn travel(&self, motion: Motion, body: &mut Body, world: &World) {
        match motion {
            Motion::ShortToAndFro => body.x = self.home.x - world.swung(body, Swing::Span64, 64),
            Motion::LongToAndFro => body.x = self.home.x - world.swung(body, Swing::Span96, 96),
            Motion::UpAndDown => body.y = self.home.y - world.swung(body, Swing::Span128, 128),
            Motion::WaitsForRider if body.status.has_rider() => {
                body.subtype = Motion::Travelling.ordinal()
            }
            Motion::WaitsForRider | Motion::Arrived => {}
            Motion::Travelling | Motion::ShuttlesFromBottom | Motion::ShuttlesFromTop => {
                body.advance();
                body.speed.y +=
                    PULL.negated_if((self.home.y - (SHAFT_HEIGHT >> 1)).unsigned_lt(body.y));
                if motion == Motion::Travelling && body.speed.y.is_zero() {
                    body.subtype = Motion::Arrived.ordinal();
                }
            }
        }
    }

    fn circle(&self, place: u8, body: &mut Body, world: &World) {
        let place = [1, 2, 4].map(|bit| place & bit != 0);
        body.move_to(
            self.home + world.on_swung_circle([Swing::Spare1, Swing::Spare2], CIRCLE_RADIUS, place),
        );
    }
}

impl Behaviour for Lift {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            self.set_up(body, world);
        }
        let previous_x = body.x;
        match Motion::from_ordinal(body.subtype) {
            Some(motion) => self.travel(motion, body, world),
            None => self.circle(body.subtype - FIRST_CIRCLE, body, world),
        }
        world.support_players(body, body.half_width(), TOP, previous_x);
        world.draw_or_expire(body, self.home.x);
    }
}
