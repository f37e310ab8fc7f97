//! "Sonic has passed": seven parts, of which the ring bonus line counts the score and ends the act.

use super::slider::{ENTRY_SPEED, EXIT_SPEED, Slider, draw_sliding};
use crate::prelude::*;
use crate::score::Bonus;
use crate::session::Mode;

const LOOK: Look = Look::new("results").art("title_card").in_front();
pub(super) const PAUSE_TICKS: u16 = 180;
/// Like the score, bonuses count in tens.
pub(super) const PER_RING: u16 = 10;
const COUNTED_PER_TICK: u16 = 10;
/// Each bonus, for finishing in fewer seconds than this.
const TIME_BONUSES: [(u16, u16); 8] = [
    (30, 5000),
    (45, 1000),
    (60, 500),
    (90, 400),
    (120, 300),
    (180, 200),
    (240, 100),
    (300, 50),
];

/// Each part's path, height and frame.
const PARTS: [(Slider, u16, u8); 7] = [
    (Slider::new(4, 292), 188, 0),
    (Slider::new(-288, 288), 208, 1),
    (Slider::new(1036, 332), 214, FIRST_ACT_FRAME),
    (Slider::new(1312, 288), 236, 2),
    (Slider::new(1344, 288), 252, 3),
    (Slider::new(1376, 288), 268, RING_BONUS_FRAME),
    (Slider::new(524, 332), 204, 5),
];
const FIRST_ACT_FRAME: u8 = 6;
const RING_BONUS_FRAME: u8 = 4;
const RING_BONUS_PART: usize = 5;

/// After Scrap Brain 2 the level goes on: the camera's limit moves out to here.
const AMBUSH_LIMIT: Pixels = px(0x2100);
const LIMIT_SPEED: Pixels = px(2);

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    WaitingForArt,
    Entering,
    BeforeCount,
    Counting,
    AfterCount,
    EndingAct,
    BeforeLeaving,
    Leaving,
    OpeningLevel,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Results {
    #[fields(flatten)]
    path: Slider,
}

impl Results {
    pub fn show(world: &mut World) {
        if !world.objects.is_free(SlotId::RESULTS) {
            return;
        }
        world.objects.put(SlotId::RESULTS, Self::default());
        world.camera.left = world.camera.right;
        (world.power_ups.invincible, world.clock.running) = (false, false);
        world.bonus = earned_bonus(world);
    }

    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        self.path = PARTS[0].0;
        for (number, (path, height, frame)) in PARTS.into_iter().enumerate() {
            let part = world.objects.part_of(body, number, Self { path });
            part.enter(Stage::Entering);
            part.dress_on_screen(LOOK);
            part.place_on_screen(path.away_x, height);
            part.frame = if frame == FIRST_ACT_FRAME {
                frame.wrapping_add(world.session.act)
            } else {
                frame
            };
        }
    }

    fn enter(&self, body: &mut Body, world: &mut World) {
        if !body.slides_to(self.path.rest_x, ENTRY_SPEED) {
            draw_sliding(body, world);
        } else if world
            .body(SlotId::RESULTS.plus(RING_BONUS_PART))
            .is_in(Stage::Leaving)
        {
            body.enter(Stage::Leaving);
            self.leave(body, world);
        } else if body.frame == RING_BONUS_FRAME {
            body.next_stage();
            body.timer().set(PAUSE_TICKS);
            pause(body, world);
        } else {
            draw_sliding(body, world);
        }
    }

    fn leave(&self, body: &mut Body, world: &mut World) {
        if !body.slides_to(self.path.away_x, EXIT_SPEED) {
            draw_sliding(body, world);
        } else if body.frame == RING_BONUS_FRAME {
            body.next_stage();
            world.control.scripted = false;
        } else {
            world.delete(body);
        }
    }
}

pub(super) fn earned_bonus(world: &World) -> Bonus {
    let seconds = world.clock.time.in_seconds();
    Bonus {
        time: TIME_BONUSES
            .iter()
            .find(|(under, _)| seconds < *under)
            .map_or(0, |it| it.1),
        rings: world.tally.rings.wrapping_mul(PER_RING),
        ..Bonus::default()
    }
}

/// Moves a little of each bonus to the score, and tells whether there was any left.
pub(super) fn counts_bonus(world: &mut World) -> bool {
    let Bonus {
        time,
        rings,
        perfect,
        total,
    } = &mut world.bonus;
    let mut counted = 0;
    for bonus in [time, rings, perfect].into_iter().filter(|it| **it != 0) {
        *bonus = bonus.wrapping_sub(COUNTED_PER_TICK);
        counted += COUNTED_PER_TICK;
    }
    *total = total.wrapping_add(counted);
    if counted != 0 {
        world.add_points(u32::from(counted) * 10);
    }
    counted != 0
}

pub(super) fn pause(body: &mut Body, world: &mut World) {
    if body.timer().reaches_zero() {
        body.next_stage();
    }
    world.draw(body);
}

fn count(body: &mut Body, world: &mut World) {
    world.draw(body);
    if counts_bonus(world) {
        return;
    }
    body.enter(if world.session.is_in(Zone::ScrapBrain, 2) {
        Stage::BeforeLeaving
    } else {
        Stage::AfterCount
    });
    body.timer().set(PAUSE_TICKS);
}

fn next_level(zone: Zone, act: u8) -> Option<(Zone, u8)> {
    Some(match (zone, act) {
        (Zone::ScrapBrain, 2) => (Zone::Labyrinth, 4),
        (Zone::Labyrinth, 4) => (Zone::ScrapBrain, 3),
        (_, 1 | 2) => (zone, act + 1),
        (Zone::GreenHill, 3) => (Zone::Marble, 1),
        (Zone::Marble, 3) => (Zone::SpringYard, 1),
        (Zone::SpringYard, 3) => (Zone::Labyrinth, 1),
        (Zone::Labyrinth, 3) => (Zone::StarLight, 1),
        (Zone::StarLight, 3) => (Zone::ScrapBrain, 1),
        _ => return None,
    })
}

fn end_act(world: &mut World) {
    let session = &mut world.session;
    let Some((zone, act)) = next_level(session.zone, session.act % 4 + 1) else {
        session.go_to(Zone::GreenHill, 1);
        session.mode = Mode::Logo;
        return;
    };
    session.go_to(zone, act);
    world.checkpoint.forget();
    if session.special_stage_won {
        session.mode = Mode::SpecialStage
    } else {
        session.restart = true
    }
}

impl Behaviour for Results {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::WaitingForArt if world.inputs.art_loading => {}
            Stage::WaitingForArt => {
                self.set_up(body, world);
                self.enter(body, world);
            }
            Stage::Entering => self.enter(body, world),
            Stage::BeforeCount | Stage::AfterCount | Stage::BeforeLeaving => pause(body, world),
            Stage::Counting => count(body, world),
            Stage::EndingAct => {
                end_act(world);
                world.draw(body);
            }
            Stage::Leaving => self.leave(body, world),
            Stage::OpeningLevel => {
                world.camera.right += LIMIT_SPEED;
                if world.camera.right == AMBUSH_LIMIT {
                    world.delete(body);
                }
            }
        }
    }
}
