//! A platform of Marble, Labyrinth or Scrap Brain. The subtype's upper half is its size, and the lower its motion.

use crate::cycles::Swing;
use crate::prelude::*;

const HALF_WIDTHS: [u8; 5] = [16, 32, 32, 64, 48];
const DRIFT: Pixels = px(1);
const GRAVITY: Speed = Speed::from_raw(0x18); // 0.09375 px/tick²
/// A sliding floor moves by its own length, stays there, and comes back.
const SLIDE_SPEED: Pixels = px(8);
const SLIDE_STAY_TICKS: u16 = 300;
const SECRET_SWITCH: usize = 2;

const LOOK: Look = Look::new("moving_block").art("marble_block").layer(4);
const LABYRINTH_LOOK: Look = Look::new("labyrinth_raft").layer(4);
const LABYRINTH_HEIGHT_RADIUS: u8 = 7;
const SHORT_FLOOR_LOOK: Look = LOOK.art("short_sliding_floor");
const LONG_FLOOR_LOOK: Look = LOOK.art("long_sliding_floor");
const SHORT_FLOOR_SUBTYPE: u8 = 0x28;

#[derive(Clone, Copy, PartialEq, Fields)]
enum Motion {
    Still,
    ToAndFro,
    WaitsToDrift,
    Drifting,
    WaitsToDriftAndFall,
    DriftingToFall,
    Falling,
    Secret,
    UpAndDown,
    WaitsToSlide,
    Sliding,
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Waiting,
    Ridden,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct MovingBlock {
    home: Vec2<Pixels>,
    stay_timer: u16,
    returning: bool,
}

impl MovingBlock {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        let look = match world.session.zone {
            Zone::Labyrinth => {
                body.height_radius = LABYRINTH_HEIGHT_RADIUS;
                LABYRINTH_LOOK
            }
            Zone::ScrapBrain if body.subtype == SHORT_FLOOR_SUBTYPE => SHORT_FLOOR_LOOK,
            Zone::ScrapBrain => LONG_FLOOR_LOOK,
            _ => LOOK,
        };
        body.next_stage();
        (body.frame, body.subtype, self.home) =
            (body.subtype / 16, body.subtype % 16, body.position());
        body.dress(look.half_width(world.pick(&HALF_WIDTHS, body.frame)));
    }

    /// Returns its motion from now on.
    fn travel(&mut self, motion: Motion, body: &mut Body, world: &mut World) -> Motion {
        match motion {
            Motion::ToAndFro => body.x = self.home.x - world.swung(body, Swing::Span96, 96),
            Motion::UpAndDown => body.y = self.home.y - world.swung(body, Swing::Span128, 128),
            Motion::WaitsToDrift if body.is_in(Stage::Ridden) => return Motion::Drifting,
            Motion::WaitsToDriftAndFall if body.is_in(Stage::Ridden) => {
                return Motion::DriftingToFall;
            }
            Motion::WaitsToSlide if body.is_in(Stage::Ridden) => return Motion::Sliding,
            Motion::Drifting | Motion::DriftingToFall
                if world.is_at_wall(body, body.half_width()) =>
            {
                return if motion == Motion::Drifting {
                    Motion::Still
                } else {
                    Motion::Falling
                };
            }
            Motion::Drifting | Motion::DriftingToFall => {
                body.x += DRIFT;
                self.home.x = body.x;
            }
            Motion::Falling if world.drops(body, GRAVITY).is_some() => return Motion::Still,
            Motion::Secret if world.events.switches[SECRET_SWITCH] != 0 => {
                return Motion::WaitsToDriftAndFall;
            }
            Motion::Sliding => return self.slide(body),
            _ => {}
        }
        motion
    }

    fn slide(&mut self, body: &mut Body) -> Motion {
        let (step, out) = (
            SLIDE_SPEED.negated_if(body.status.flip_x),
            (body.x - self.home.x).negated_if(body.status.flip_x),
        );
        if self.returning && out == 0 {
            self.returning = false;
            return Motion::WaitsToSlide;
        } else if self.returning {
            body.x -= step;
        } else if out == body.half_width() * 2 {
            self.returning = self.stay_timer.reaches_zero();
        } else {
            (body.x, self.stay_timer) = (body.x + step, SLIDE_STAY_TICKS);
        }
        Motion::Sliding
    }
}

impl Behaviour for MovingBlock {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => self.set_up(body, world),
            Stage::Waiting => {}
            Stage::Ridden => _ = world.keep_rider(body, body.half_width()),
        }
        let (motion, previous_x) = (world.pick(Motion::ALL, body.subtype), body.x);
        body.subtype = self.travel(motion, body, world).ordinal();
        if motion == Motion::Secret {
            if world.is_out_of_range(self.home.x) {
                world.delete(body);
            }
            return;
        }
        if stage == Stage::Ridden {
            world.carry_rider(body, previous_x)
        } else {
            world.be_platform(body, body.half_width())
        }
        world.draw_or_expire(body, self.home.x);
    }
}
