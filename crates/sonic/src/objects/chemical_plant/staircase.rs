//! Four blocks in a row that spread into a staircase, a while after they are stood on or struck from below.

use super::shifting_block::STAIR_BLOCK;
use crate::objects::common::is_triggered;
use crate::prelude::*;
use crate::solids::{Contact, Hit, Solid};

const SOLID: Solid = Solid::new(16, 16);
const STAR_LIGHT_BLOCK: Look = Look::new("staircase").art("level").layer(3).half_width(16);
const BLOCK_WIDTH: i16 = 32;
/// The furthest block moves this far, at a pixel a tick, and the others by quarters of that.
const TRAVEL: Pixels = px(128);
const STOOD_ON_TICKS: u16 = 30;
const STRUCK_TICKS: u16 = 60;
const SHAKE_TICKS: u16 = 4;

/// The subtype. Each that waits moves on to the next.
#[derive(Clone, Copy, Fields)]
enum Motion {
    SinksWhenStoodOn,
    Sinking,
    SinksWhenStruck,
    SinkingAfterStrike,
    RisesWhenStoodOn,
    Rising,
    RisesWhenStruck,
    RisingAfterStrike,
}

/// Which block of the staircase this is, by how far it moves.
#[derive(Clone, Copy, Debug, Default, Fields)]
enum Step {
    #[default]
    Unset,
    Furthest,
    Second,
    Third,
    Least,
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Leading,
    Following,
}

/// Whether each player has ever met any of the blocks there.
#[derive(Clone, Copy, Debug, Default, Fields)]
struct Touches {
    side: [bool; 2],
    bottom: [bool; 2],
    top: [bool; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Fields)]
enum Touched {
    #[default]
    Not,
    StoodOn,
    Struck,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Staircase {
    home: Vec2<Pixels>,
    step: Step,
    leader: Option<SlotId>,
    /// The leader keeps these for all four.
    timer: u16,
    touches: Touches,
    /// Star Light keeps only the latest.
    last_touch: Touched,
    offsets: [Pixels; 4],
}

impl Staircase {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        let mut steps = [Step::Furthest, Step::Second, Step::Third, Step::Least];
        if body.status.flip_x {
            steps.reverse();
        }
        body.next_stage();
        let look = if world.session.zone == Zone::StarLight {
            STAR_LIGHT_BLOCK
        } else {
            STAIR_BLOCK
        };
        body.dress(look);
        (self.home, self.step, self.leader) = (body.position(), steps[0], Some(body.slot));
        for (place, step) in (0..).zip(steps).skip(1) {
            if let Some(block) = world.objects.spawn_after(body, Self { step, ..*self }) {
                block.enter(Stage::Following);
                block.dress(look);
                block.move_to(self.home + Vec2::new(px(place * BLOCK_WIDTH), px(0)));
                block.subtype = body.subtype;
            }
        }
    }

    fn lead(&mut self, body: &mut Body) {
        match Motion::ALL[usize::from(body.subtype % 8)] {
            Motion::SinksWhenStoodOn | Motion::RisesWhenStoodOn => {
                _ = self.waits(
                    body,
                    self.touches.top.contains(&true) || self.last_touch == Touched::StoodOn,
                    STOOD_ON_TICKS,
                )
            }
            Motion::SinksWhenStruck | Motion::RisesWhenStruck => {
                if self.waits(
                    body,
                    self.touches.bottom.contains(&true) || self.last_touch == Touched::Struck,
                    STRUCK_TICKS,
                ) {
                    let even = (self.timer / SHAKE_TICKS % 2) as i16;
                    self.offsets = [even, 1 - even, even, 1 - even].map(px);
                }
            }
            Motion::Sinking | Motion::SinkingAfterStrike => self.spread(1),
            Motion::Rising | Motion::RisingAfterStrike => self.spread(-1),
        }
    }

    /// Tells whether it is counting down.
    fn waits(&mut self, body: &mut Body, is_touched: bool, ticks: u16) -> bool {
        let was_counting = self.timer != 0;
        if is_triggered(&mut self.timer, is_touched, ticks) {
            body.subtype = body.subtype.wrapping_add(1);
        }
        was_counting && self.timer != 0
    }

    fn spread(&mut self, way: i16) {
        if self.offsets[0] != TRAVEL * way {
            let furthest = self.offsets[0] + way;
            self.offsets = [4, 3, 2, 1].map(|quarters| (furthest * quarters) >> 2);
        }
    }

    /// Original bug: as he steps onto it from another object, it tells that one and not its leader.
    fn bear_in_star_light(&mut self, body: &mut Body, world: &mut World) {
        let came_from = Some(world.player.platform).filter(|_| world.player.on_object);
        let is_met = world.be_solid(body, SOLID) == Contact::TopOrBottom;
        let (touched, told) = match (body.status.ridden, is_met) {
            (true, true) => (Touched::StoodOn, came_from.or(self.leader)),
            (true, false) => (Touched::StoodOn, self.leader),
            (false, true) => (Touched::Struck, self.leader),
            (false, false) => return,
        };
        match told.filter(|&slot| slot != body.slot) {
            Some(slot) => (world.objects).tell(slot, |it: &mut Self| it.last_touch = touched),
            None => self.last_touch = touched,
        }
    }

    fn note(&mut self, hits: [Hit; 2]) {
        for (player, hit) in hits.into_iter().enumerate() {
            self.touches.side[player] |= hit == Hit::Side;
            self.touches.bottom[player] |= hit == Hit::Bottom;
            self.touches.top[player] |= hit == Hit::Top;
        }
    }
}

impl Behaviour for Staircase {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            self.set_up(body, world);
        }
        if stage != Stage::Following {
            self.lead(body);
        }
        // A block that has been knocked into the leading stage still goes by its leader.
        let leader = self.leader.filter(|&it| it != body.slot);
        let offsets = match leader {
            Some(leader) => world.objects.last_known::<Self>(leader).offsets,
            None => self.offsets,
        };
        body.y = self.home.y + world.pick(&offsets, self.step.ordinal().wrapping_sub(1));
        if world.session.zone == Zone::StarLight {
            self.bear_in_star_light(body, world);
            return world.draw_or_expire(body, self.home.x);
        }
        let hits = world.block_players(body, SOLID, body.x);
        match leader {
            Some(leader) => world
                .objects
                .get_mut::<Self>(leader)
                .into_iter()
                .for_each(|it| it.note(hits)),
            None => self.note(hits),
        }
        world.draw_or_put_away_by(body, self.home.x);
    }
}
