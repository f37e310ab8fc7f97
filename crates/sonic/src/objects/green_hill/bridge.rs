//! A bridge of logs that sags under the player. The middle log does the work for all.

use crate::objects::common::sags;
use crate::prelude::*;

pub const LOG_WIDTH: i16 = 16;
pub const LOG_TOP: Pixels = px(8);
const LONGEST: usize = 16;
/// The log underfoot sinks this much for each log between it and the nearer end, itself included.
const SAG_PER_LOG: u32 = 2;
const LOOK: Look = Look::new("bridge").layer(3).half_width(128);

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Waiting,
    Ridden,
    Gone,
    AlsoGone,
    Log,
}

/// Its subtype is its number of logs.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Bridge {
    logs: [SlotId; LONGEST],
    rest_y: Pixels,
    sag: Angle,
    log_underfoot: u8,
}

/// The 256ths of the full sag that the log `place` from an end gets, out of `span` logs up to the
/// player: a quarter of a sine wave.
fn tension(place: usize, span: usize) -> u32 {
    let angle = Angle::from_raw(((place + 1) * (0x4000 / span) / 256) as u8);
    angle.sin().min(255) as u32 + 1
}

/// How far the log at `place` hangs down, in a bridge of `length` logs.
pub fn log_sag(place: usize, underfoot: usize, length: usize, sag: Angle) -> Pixels {
    let (left_span, right_span) = (underfoot + 1, length.saturating_sub(underfoot));
    let depth = SAG_PER_LOG * left_span.min(right_span) as u32 * sag.sin() as u32;
    let share = if place <= underfoot {
        tension(place, left_span)
    } else {
        tension(length - 1 - place, right_span)
    };
    px((share.wrapping_mul(depth) >> 16) as i16)
}

impl Bridge {
    fn build(&mut self, body: &mut Body, world: &mut World) {
        body.next_stage();
        body.dress(LOOK);
        let length = core::mem::take(&mut body.subtype);
        if usize::from(length) > LONGEST {
            return world.not_modelled("a bridge of more than 16 logs");
        }
        let mut x = body.x - i16::from(length / 2) * LOG_WIDTH;
        for _ in 1..length {
            let Some(log) = world.objects.spawn(Self {
                rest_y: body.y,
                ..Self::default()
            }) else {
                break;
            };
            if x == body.x {
                self.rest_y = body.y;
                self.add_log(body, body.slot);
                x += LOG_WIDTH;
            }
            self.add_log(body, log.slot);
            log.enter(Stage::Log);
            log.dress(LOOK.half_width(8));
            log.move_to(Vec2::new(x, body.y));
            x += LOG_WIDTH;
        }
    }

    fn add_log(&mut self, body: &mut Body, log: SlotId) {
        self.logs[usize::from(body.subtype)] = log;
        body.subtype += 1;
    }

    fn logs(&self, body: &Body) -> &[SlotId] {
        &self.logs[..usize::from(body.subtype).min(LONGEST)]
    }

    /// The middle of its top, and half its length. With an even number of logs, both are exact.
    fn span(body: &Body) -> (Pixels, Pixels) {
        (
            body.x - LOG_WIDTH / 2,
            px(i16::from(body.subtype) * LOG_WIDTH / 2),
        )
    }

    fn bend(&self, body: &mut Body, world: &mut World) {
        let (logs, underfoot) = (self.logs(body), usize::from(self.log_underfoot));
        for (place, &slot) in logs.iter().enumerate() {
            let rest_y = world
                .objects
                .get::<Self>(slot)
                .filter(|_| slot != body.slot)
                .unwrap_or(self)
                .rest_y;
            world.body_or(slot, body).y = rest_y + log_sag(place, underfoot, logs.len(), self.sag);
        }
    }

    fn wait(&mut self, body: &mut Body, world: &mut World) {
        let (middle, half_length) = Self::span(body);
        if (world.player.body.x - middle + half_length).within(half_length * 2) {
            world.catch_player(body, LOG_TOP);
        }
        if sags(&mut self.sag, false) {
            self.bend(body, world);
        }
    }

    fn bear_player(&mut self, body: &mut Body, world: &mut World) {
        let (middle, half_length) = Self::span(body);
        if !world.keep_rider_around(body, middle, half_length) {
            return;
        }
        self.log_underfoot = ((world.player.body.x - middle + half_length).raw() / LOG_WIDTH) as u8;
        sags(&mut self.sag, true);
        self.bend(body, world);
        let log = world.pick(&self.logs, self.log_underfoot);
        let top = world.body_or(log, body).y - LOG_TOP;
        world.stand_player_at(top);
    }
}

impl Behaviour for Bridge {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => {
                self.build(body, world);
                self.wait(body, world);
            }
            Stage::Waiting => self.wait(body, world),
            Stage::Ridden => self.bear_player(body, world),
            Stage::Gone | Stage::AlsoGone => return world.delete(body),
            Stage::Log => return world.draw(body),
        }
        world.draw(body);
        if world.is_out_of_range(body.x) {
            let logs = self.logs(body);
            world.delete_with_parts(body, logs);
        }
    }
}
