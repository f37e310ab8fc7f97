//! The UFOs. Each flies round a route of straight legs, and gives its prize when Sonic jumps into it.

use super::{explosion, item, shadow};
use crate::Rules;
use crate::maths::quotient;
use crate::prelude::*;
use crate::sonic::Struck;

const RING_UFO: Look = Look::new("special_ring_ufo", "special_ufo");
const SHOES_UFO: Look = Look::new("special_shoes_ufo", "special_ufo");
const TIME_UFO: Look = Look::new("special_ring_ufo", "special_time_ufo");
/// Above the floor, in eighths of a pixel.
const ALTITUDE: Pixels = px(0x140);
/// Sonic strikes one from this far along each axis, while the camera is this high.
const REACH: Vec2<Pixels> = Vec2::new(px(32), px(28));
const STRIKING_HEIGHTS: core::ops::Range<Pixels> = px(0x210)..px(0x270);
/// It is hidden until its shadow has found out whether it is in view.
const UNSEEN_TICKS: u8 = 2;
const CRASH_TICKS: u16 = 60;
const CRASH_SPEED: Vec2<Pixels> = Vec2::new(px(4), px(1));

const RINGS: u8 = 0;
const SHOES: u8 = 1;
const TIME: u8 = 3;
/// The first ring UFO's worth. Each further one in a row gives twice what the last did.
const FIRST_BONUS: u16 = 20;
const MOST_RINGS: u16 = 999;
const SHOES_TICKS: u16 = 200;
const EXTRA_SECONDS: u32 = 30;

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Loot {
    pub rings: u16,
    ring_bonus: u16,
}

impl Loot {
    fn add_bonus(&mut self, rules: Rules) {
        let is_in_a_row = self.ring_bonus != FIRST_BONUS;
        let gain = match rules {
            Rules::Remake if is_in_a_row => self.rings,
            _ => self.ring_bonus,
        };
        self.rings = self.rings.wrapping_add(gain).min(MOST_RINGS);
        self.ring_bonus = self.ring_bonus.wrapping_mul(2);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
enum State {
    #[default]
    New,
    Flying,
    Crashing,
}

/// What both kinds of UFO are and do.
#[derive(Clone, Copy, Debug, Default, Fields)]
struct Craft {
    state: State,
    speed: Vec2<Position>,
    prize: u8,
    /// It comes with the prize, and nothing uses it.
    spare: u8,
    /// Places in the course's routes.
    first_leg: Option<u16>,
    next_leg: Option<u16>,
    leg_ticks: i16,
    size: u8,
    shadow: Option<u8>,
    unseen_ticks: u8,
    is_struck: bool,
    crash_ticks: u16,
    crashes_left: bool,
}

impl Craft {
    fn launch(slot: usize, route: u16, stage: &mut Stage) -> Self {
        let heading = stage.course.routes.get(usize::from(route));
        let [prize, spare] = heading.map_or([0; 2], |it| it.to_be_bytes());
        let first_leg = route.checked_add(1);
        Self {
            prize,
            spare,
            first_leg,
            next_leg: first_leg,
            shadow: shadow::spawn_under(slot, stage),
            ..Self::default()
        }
    }

    fn appear(&mut self, look: Look, body: &mut Body, stage: &mut Stage) {
        body.dress(look);
        self.begin_leg(body, stage);
        hover(body, stage);
        (self.state, self.unseen_ticks) = (State::Flying, UNSEEN_TICKS);
    }

    /// Its speed is cut to sixteenths of a pixel, so it jumps a little at each corner.
    fn begin_leg(&mut self, body: &mut Body, stage: &mut Stage) {
        let leg = |at: Option<u16>| stage.course.leg(at?);
        let Some(leg) = leg(self.next_leg)
            .or(leg(self.first_leg))
            .filter(|it| it.ticks > 0)
        else {
            return stage.not_modelled("a UFO's route without a leg to fly");
        };
        let pace = |length: Pixels| {
            let sixteenths = quotient(i32::from(length.raw()) * 16, leg.ticks);
            Position::from_raw(i32::from(sixteenths) << 12)
        };
        body.set_place(leg.from);
        self.speed = Vec2::new(pace(leg.to.x - leg.from.x), pace(leg.to.y - leg.from.y));
        (self.leg_ticks, self.next_leg) = (leg.ticks, Some(leg.next));
    }

    /// Tells whether Sonic has struck it.
    fn fly(&mut self, kind: Struck, body: &mut Body, stage: &mut Stage) -> bool {
        body.slide(self.speed);
        if self.leg_ticks.reaches_zero() {
            self.begin_leg(body, stage);
        }
        stage.show_at_distance(body, &mut self.size);
        let target = stage.table[slots::SONIC].body;
        let offset = target.place() - body.place();
        let is_near = offset.x.abs() <= REACH.x && offset.y.abs() <= REACH.y;
        if let Some(sonic) = stage.sonic()
            && sonic.struck == Struck::Nothing
            && is_near
            && STRIKING_HEIGHTS.contains(&target.z)
        {
            (sonic.struck, self.is_struck) = (kind, true);
        }
        self.is_struck
    }

    fn begin_crash(&mut self, prize: u8, body: &mut Body, stage: &mut Stage) {
        (self.state, self.crash_ticks) = (State::Crashing, CRASH_TICKS);
        if let Some(shadow) = stage.table.linked(self.shadow) {
            shadow.is_done = true;
        }
        self.crashes_left = stage.random.next() & 1 != 0;
        body.play(0, stage);
        item::show(prize, body.screen_place(), stage);
    }

    /// Only its explosions are seen.
    fn crash(&mut self, body: &mut Body, stage: &mut Stage) {
        body.screen.x.pixel += CRASH_SPEED.x.negated_if(self.crashes_left);
        body.screen.y.pixel += CRASH_SPEED.y;
        body.is_hidden = false;
        body.is_done |= self.crash_ticks.reaches_zero();
        if self.crash_ticks.is_multiple_of(2) {
            explosion::spawn_near(body.screen_place(), stage);
        }
    }

    fn end_turn(&mut self, body: &mut Body, stage: &Stage) {
        hover(body, stage);
        body.is_hidden |= self.unseen_ticks.is_waiting();
    }
}

fn hover(body: &mut Body, stage: &Stage) {
    body.z = stage.table[slots::SONIC].body.z - ALTITUDE;
}

/// One of those that must all be destroyed. It carries rings or speed shoes.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Ufo {
    #[fields(flatten)]
    craft: Craft,
}

pub fn spawn_fleet(stage: &mut Stage) {
    let course = stage.course.clone();
    if !(1..=slots::UFOS.len()).contains(&course.ufos.len()) {
        stage.not_modelled("a number of UFOs that their slots do not fit");
    }
    for (slot, &route) in slots::UFOS.zip(&course.ufos) {
        let craft = Craft::launch(slot, route, stage);
        stage.table.spawn(slot, Ufo { craft });
    }
    stage.ufos_left = course.ufos.len() as u8;
    stage.loot.ring_bonus = FIRST_BONUS;
}

impl Behaviour for Ufo {
    fn tick(&mut self, body: &mut Body, stage: &mut Stage) {
        let craft = &mut self.craft;
        if craft.state == State::New {
            let look = if craft.prize == RINGS {
                RING_UFO
            } else {
                SHOES_UFO
            };
            craft.appear(look, body, stage);
            body.play(0, stage);
        }
        if craft.state == State::Crashing {
            craft.crash(body, stage);
        } else if craft.fly(Struck::Ufo, body, stage) {
            stage.clock.is_stopped |= stage.ufos_left <= 1;
            stage.ufos_left = stage.ufos_left.wrapping_sub(1);
            craft.begin_crash(craft.prize, body, stage);
            award(craft.prize, stage);
        }
        craft.end_turn(body, stage);
    }
}

fn award(prize: u8, stage: &mut Stage) {
    match prize {
        SHOES => {
            stage.loot.ring_bonus = FIRST_BONUS;
            if let Some(sonic) = stage.sonic() {
                sonic.shoes_ticks = SHOES_TICKS;
            }
        }
        RINGS..=TIME => stage.loot.add_bonus(stage.rules),
        _ => stage.not_modelled("a UFO with an unknown prize"),
    }
}

/// It comes whenever time is short, and gives more. It does not count towards the win.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct TimeUfo {
    #[fields(flatten)]
    craft: Craft,
}

pub fn spawn_time_ufo(stage: &mut Stage) {
    if stage.table.is_free(slots::TIME_UFO) {
        let craft = Craft::launch(slots::TIME_UFO, stage.course.time_ufo, stage);
        stage.table.spawn(slots::TIME_UFO, TimeUfo { craft });
    }
}

impl Behaviour for TimeUfo {
    fn tick(&mut self, body: &mut Body, stage: &mut Stage) {
        let craft = &mut self.craft;
        if craft.state == State::New {
            craft.appear(TIME_UFO, body, stage);
        }
        if craft.state == State::Crashing {
            craft.crash(body, stage);
        } else if craft.fly(Struck::TimeUfo, body, stage) && !stage.clock.is_stopped {
            craft.begin_crash(TIME, body, stage);
            stage.clock.time = stage.clock.time.wrapping_add(EXTRA_SECONDS);
        }
        craft.end_turn(body, stage);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ring_ufos_in_a_row_double_the_bonus_and_in_the_remake_the_rings() {
        let totals = |rules| {
            let mut loot = Loot {
                rings: 0,
                ring_bonus: FIRST_BONUS,
            };
            [(); 6].map(|()| {
                loot.add_bonus(rules);
                loot.rings
            })
        };
        assert_eq!(totals(Rules::Original), [20, 60, 140, 300, 620, 999]);
        assert_eq!(totals(Rules::Remake), [20, 40, 80, 160, 320, 640]);
    }
}
