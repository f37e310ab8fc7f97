//! The four parts that announce a level: its name, "zone", the act and an oval.

use super::slider::{ENTRY_SPEED, EXIT_SPEED, Slider, draw_sliding};
use crate::prelude::*;

const LOOK: Look = Look::new("title_card").in_front().half_width(120);
const STAY_TICKS: u16 = 60;
const HEIGHTS: [u16; 4] = [208, 228, 234, 224];
const ACT_PART: usize = 2;
const ZONE_FRAME: u8 = 6;
const FIRST_ACT_FRAME: u8 = 7;
const OVAL_FRAME: u8 = 10;
const FINAL_ZONE_FRAME: u8 = 11;

/// The three lower parts rest further right under a longer name.
const fn paths(indent: i16) -> [Slider; 4] {
    [
        Slider::new(0, 288),
        Slider::new(indent - 288, indent + 288),
        Slider::new(indent + 1016, indent + 312),
        Slider::new(indent + 504, indent + 312),
    ]
}

/// It has no act, which stays off the screen.
const FINAL_ZONE: [Slider; 4] = [
    paths(4)[0],
    paths(4)[1],
    Slider::new(1004, 1004),
    Slider::new(492, 300),
];

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Entering,
    NameLeaving,
    Leaving,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct TitleCard {
    #[fields(flatten)]
    path: Slider,
}

impl TitleCard {
    pub fn has_arrived(world: &World) -> bool {
        let slot = SlotId::TITLE_CARD.plus(ACT_PART);
        world
            .objects
            .get::<Self>(slot)
            .map(|act| act.path.rest_x)
            .unwrap_or_default()
            == world.body(slot).x
    }

    pub fn dismiss(world: &mut World) {
        for (part, stages) in [1, 2, 2, 2].into_iter().enumerate() {
            let body = world.body_mut(SlotId::TITLE_CARD.plus(part));
            body.stage = body.stage.wrapping_add(stages);
        }
    }

    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        let session = world.session;
        let (zone, act) = if session.is_in(Zone::Labyrinth, 4) {
            (Zone::ScrapBrain, 2)
        } else {
            (session.zone, session.act)
        };
        let (name, paths) = match zone {
            _ if session.is_in(Zone::ScrapBrain, 3) => (FINAL_ZONE_FRAME, FINAL_ZONE),
            Zone::GreenHill | Zone::StarLight => (zone.ordinal(), paths(28)),
            Zone::Labyrinth => (zone.ordinal(), paths(20)),
            Zone::Marble => (zone.ordinal(), paths(0)),
            _ => (zone.ordinal(), paths(36)),
        };
        let frames = [name, ZONE_FRAME, FIRST_ACT_FRAME + act.min(2), OVAL_FRAME];
        self.path = paths[0];
        for (number, path) in paths.into_iter().enumerate() {
            let part = world.objects.part_of(body, number, Self { path });
            part.enter(Stage::Entering);
            part.dress_on_screen(LOOK);
            part.place_on_screen(path.away_x, HEIGHTS[number]);
            part.timer().set(STAY_TICKS);
            part.frame = frames[number];
        }
    }
}

impl Behaviour for TitleCard {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting | Stage::Entering => {
                if let Stage::Starting = stage {
                    self.set_up(body, world);
                }
                body.slides_to(self.path.rest_x, ENTRY_SPEED);
                draw_sliding(body, world);
            }
            _ if body.timer().is_waiting() => world.draw(body),
            _ if !body.render.on_screen || body.slides_to(self.path.away_x, EXIT_SPEED) => {
                world.delete(body)
            }
            _ => draw_sliding(body, world),
        }
    }
}
