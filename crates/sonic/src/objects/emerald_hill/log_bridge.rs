//! A bridge that sags as Green Hill's does. It is not drawn itself: its logs are, eight to a group.

use crate::group::Part;
use crate::objects::common::sags;
use crate::objects::green_hill::{LOG_TOP, LOG_WIDTH, log_sag};
use crate::prelude::*;

const LOGS_PER_GROUP: usize = 8;
const LAYER: u8 = 3;
const LOOK: Look = Look::new("bridge").layer(LAYER).half_width(128);

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Hanging,
}

/// Its subtype is its number of logs.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct LogBridge {
    pub groups: [Option<SlotId>; 2],
    rest_y: Pixels,
    sag: Angle,
    /// Where it sags most. With the sidekick on it, this creeps towards him.
    pub log_underfoot: u8,
    pub log_under_sidekick: u8,
}

impl LogBridge {
    /// `dress` gets each group, and its number of logs.
    pub fn hang_logs(&mut self, body: &Body, world: &mut World, dress: impl Fn(&mut Body, u8)) {
        self.rest_y = body.y;
        let length = usize::from(body.subtype);
        if !matches!(length, 8 | 10 | 12 | 14 | 16) || world.session.zone == Zone::HiddenPalace {
            return world.not_modelled("a bridge of an unusual length, or of Hidden Palace");
        }
        let left = body.x - Self::half_length(body);
        for (number, first) in (0..length).step_by(LOGS_PER_GROUP).enumerate() {
            let count = LOGS_PER_GROUP.min(length - first);
            let mut logs = BridgeLogs::default();
            for (log, place) in logs.logs[..count].iter_mut().zip(first as i16..) {
                log.position = Vec2::new(left + place * LOG_WIDTH, body.y);
            }
            let Some(group) = world.objects.spawn_after(body, logs) else {
                return world.not_modelled("a bridge with no room for its logs");
            };
            dress(group, count as u8);
            group.move_to(Vec2::new(
                logs.logs[count / 2].position.x - LOG_WIDTH / 2,
                body.y,
            ));
            self.groups[number] = Some(group.slot);
        }
    }

    /// The log that the player in question is over.
    pub fn log_at_player(body: &Body, world: &World) -> Option<u8> {
        let half_length = Self::half_length(body);
        let along = world.player_along(body, half_length + LOG_WIDTH / 2);
        along
            .within(half_length * 2)
            .then_some((along.raw() / LOG_WIDTH) as u8)
    }

    pub fn note_log(&mut self, who: SlotId, place: u8) {
        *(if who == SlotId::PLAYER {
            &mut self.log_underfoot
        } else {
            &mut self.log_under_sidekick
        }) = place;
    }

    fn half_length(body: &Body) -> Pixels {
        px(i16::from(body.subtype) * LOG_WIDTH / 2)
    }

    pub fn log<'a>(&self, world: &'a mut World, place: usize) -> Option<&'a mut Part> {
        let group = (*self.groups.get(place / LOGS_PER_GROUP)?)?;
        Some(&mut world.objects.get_mut::<BridgeLogs>(group)?.logs[place % LOGS_PER_GROUP])
    }

    /// Each log hangs `slope` lower than the one before it.
    pub fn bend(&mut self, body: &Body, world: &mut World, slope: Pixels) {
        if !body.status.has_rider() && self.sag == Angle::ZERO {
            return;
        }
        if body.status.sidekick_rides {
            let towards = self.log_under_sidekick.cmp(&self.log_underfoot);
            self.log_underfoot = self.log_underfoot.wrapping_add_signed(towards as i8);
        }
        sags(&mut self.sag, body.status.has_rider());
        self.shape(body, world, slope);
    }

    pub fn shape(&self, body: &Body, world: &mut World, slope: Pixels) {
        let length = usize::from(body.subtype);
        for place in 0..length {
            match self.log(world, place) {
                Some(log) => {
                    log.position.y = self.rest_y
                        + slope * place as i16
                        + log_sag(place, self.log_underfoot.into(), length, self.sag)
                }
                None => world.not_modelled("a bridge that has lost its logs"),
            }
        }
    }

    /// One that slopes finds out for itself which logs they are on.
    pub fn bear_players(&mut self, body: &mut Body, world: &mut World, slope: Pixels) {
        for who in [SlotId::SIDEKICK, SlotId::PLAYER] {
            world.as_player(who, |world| self.bear_player(body, world, slope));
        }
    }

    fn bear_player(&mut self, body: &mut Body, world: &mut World, slope: Pixels) {
        let (who, place) = (world.who(), Self::log_at_player(body, world));
        match (*body.status.rider(who), place) {
            (false, None) => {}
            (false, Some(place)) => world.catch_rider(body, LOG_TOP - slope * place.into()),
            (true, Some(place)) if !world.player.airborne => {
                if let Some(&mut log) = self.log(world, place.into()) {
                    world.stand_player_at(log.position.y - LOG_TOP);
                }
            }
            (true, _) => (world.player.on_object, *body.status.rider(who)) = (false, false),
        }
        if let Some(place) = place.filter(|_| *body.status.rider(who) && slope.is_zero()) {
            self.note_log(who, place);
        }
    }

    pub fn take_down(&self, body: &mut Body, world: &mut World) {
        self.groups
            .into_iter()
            .flatten()
            .for_each(|group| world.objects.delete(group));
        world.delete(body);
    }
}

impl Behaviour for LogBridge {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress(LOOK);
            self.hang_logs(body, world, |group, logs| {
                group.dress_as_group(LOOK.half_width(64), logs)
            });
        }
        self.bend(body, world, px(0));
        self.bear_players(body, world, px(0));
        if world.is_out_of_range(body.x) {
            self.take_down(body, world);
        }
    }
}

#[derive(Clone, Copy, Fields)]
pub enum LogsStage {
    Hanging,
}

/// Up to eight logs of a bridge.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct BridgeLogs {
    pub logs: [Part; LOGS_PER_GROUP],
}

impl Behaviour for BridgeLogs {
    type Stage = LogsStage;

    fn stage_of(_: &Body) -> u8 {
        LogsStage::Hanging.ordinal()
    }

    fn tick(&mut self, _: LogsStage, body: &mut Body, world: &mut World) {
        if world.rules.later.later_fixtures {
            return world.draw(body);
        }
        body.note_second_part(self.logs[1]);
        world.draw_in_layer(body, LAYER);
    }
}
