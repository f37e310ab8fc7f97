//! The results of a special stage: four parts, and a fifth for a continue. The ring bonus line counts
//! the score, and ends the screen.

use super::ResultsEmerald;
use super::results::{PAUSE_TICKS, PER_RING, counts_bonus, pause};
use super::slider::{ENTRY_SPEED, Slider, draw_sliding};
use crate::maze::ALL_EMERALDS;
use crate::objects::special_stage::RINGS_FOR_A_CONTINUE;
use crate::prelude::*;

const LOOK: Look = Look::new("special_results").art("title_card").in_front();
const BEFORE_CONTINUE_TICKS: u16 = 60;
const AFTER_CONTINUE_TICKS: u16 = 360;
/// The little Sonic beside "continue" moves his foot once in this many frames.
const TAP_FRAMES: u32 = 16;

#[derive(Clone, Copy, Fields)]
enum Frame {
    ChaosEmeralds,
    Score,
    RingBonus,
    Oval,
    ContinueFootDown,
    ContinueFootUp,
    Continue,
    SpecialStage,
    GotThemAll,
}

/// A part's path, height and frame.
type Part = (Slider, u16, Frame);

const HEADING_PATH: Slider = Slider::new(32, 288);
const LONG_HEADING_PATH: Slider = Slider::new(24, 280);
const HEADING_HEIGHT: u16 = 196;
const LINES: [Part; 3] = [
    (Slider::new(800, 288), 280, Frame::Score),
    (Slider::new(864, 288), 296, Frame::RingBonus),
    (Slider::new(492, 284), 196, Frame::Oval),
];
const CONTINUE_LINE: Part = (Slider::new(928, 288), 312, Frame::Continue);
const CONTINUE_SLOT: SlotId = SlotId::RESULTS.plus(1 + LINES.len());

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    WaitingForArt,
    Entering,
    BeforeCount,
    Counting,
    AfterCount,
    Ending,
    BeforeContinue,
    ShowingContinue,
    AfterContinue,
    EndingAfterContinue,
    /// The continue line's.
    Tapping,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct SpecialResults {
    rest_x: Pixels,
}

impl SpecialResults {
    /// It takes the place of all that was there.
    pub fn show(world: &mut World) {
        (0..world.rules.table.slots).for_each(|slot| world.objects.delete(SlotId::new(slot)));
        world.player = Default::default();
        world.objects.put(SlotId::RESULTS, Self::default());
        world.bonus.rings = world.tally.rings.wrapping_mul(PER_RING);
    }

    pub fn is_shown(world: &World) -> bool {
        world.objects.get::<Self>(SlotId::RESULTS).is_some()
    }

    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        let (path, frame) = match world.session.emeralds {
            0 => (HEADING_PATH, Frame::SpecialStage),
            ALL_EMERALDS => (LONG_HEADING_PATH, Frame::GotThemAll),
            _ => (HEADING_PATH, Frame::ChaosEmeralds),
        };
        self.rest_x = path.rest_x;
        place(body, (path, HEADING_HEIGHT, frame));
        let lines = LINES.into_iter();
        for (part, number) in lines
            .chain(has_continue(world).then_some(CONTINUE_LINE))
            .zip(1..)
        {
            let rest_x = part.0.rest_x;
            place(
                world.objects.put(body.slot.plus(number), Self { rest_x }),
                part,
            );
        }
    }

    fn enter(&self, body: &mut Body, world: &mut World) {
        if body.slides_to(self.rest_x, ENTRY_SPEED) && body.frame == Frame::RingBonus.ordinal() {
            body.next_stage();
            body.timer().set(PAUSE_TICKS);
            ResultsEmerald::show(world);
            pause(body, world);
        } else {
            draw_sliding(body, world);
        }
    }
}

fn place(body: &mut Body, (path, height, frame): Part) {
    body.enter(Stage::Entering);
    body.dress_on_screen(LOOK);
    body.place_on_screen(path.away_x, height);
    body.frame = frame.ordinal();
}

fn has_continue(world: &World) -> bool {
    world.tally.rings >= RINGS_FOR_A_CONTINUE
}

fn count(body: &mut Body, world: &mut World) {
    if counts_bonus(world) {
        return;
    }
    let (stage, ticks) = if has_continue(world) {
        (Stage::BeforeContinue, BEFORE_CONTINUE_TICKS)
    } else {
        (Stage::AfterCount, PAUSE_TICKS)
    };
    body.enter(stage);
    body.timer().set(ticks);
}

fn show_continue(body: &mut Body, world: &mut World) {
    let line = world.body_mut(CONTINUE_SLOT);
    line.frame = Frame::ContinueFootDown.ordinal();
    line.enter(Stage::Tapping);
    body.next_stage();
    body.timer().set(AFTER_CONTINUE_TICKS);
}

impl Behaviour for SpecialResults {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::WaitingForArt if world.inputs.art_loading => return,
            Stage::WaitingForArt => {
                self.set_up(body, world);
                return self.enter(body, world);
            }
            Stage::Entering => return self.enter(body, world),
            Stage::BeforeCount
            | Stage::AfterCount
            | Stage::BeforeContinue
            | Stage::AfterContinue => return pause(body, world),
            Stage::Counting => count(body, world),
            Stage::ShowingContinue => show_continue(body, world),
            Stage::Ending | Stage::EndingAfterContinue => world.session.restart = true,
            Stage::Tapping if world.inputs.vblanks.is_multiple_of(TAP_FRAMES) => body.frame ^= 1,
            Stage::Tapping => {}
        }
        world.draw(body);
    }
}
