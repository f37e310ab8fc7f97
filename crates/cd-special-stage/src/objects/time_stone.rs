//! The prize for the last UFO, which sinks into Sonic's hands with two sparkles above it.

use super::Newness;
use crate::prelude::*;

const LOOK: Look = Look::new("special_time_stone", "special_time_stone");
const FROM: Vec2<Pixels> = Vec2::new(on_screen(129), on_screen(-16));
const HANDS: Pixels = on_screen(208);
const WAIT_TICKS: u16 = 30;
const SINKING: Pixels = px(4);
const HOLD_TICKS: u16 = 60;
const SPARKLE_SPACING: Pixels = px(16);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
enum State {
    #[default]
    New,
    Waiting,
    Sinking,
    Held,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct TimeStone {
    state: State,
    timer: u16,
}

pub fn spawn(stage: &mut Stage) {
    let [near, far] = slots::SPARKLES;
    stage.table.spawn(slots::TIME_STONE, TimeStone::default());
    stage.table.spawn(near, NearSparkle::default());
    stage.table.spawn(far, FarSparkle::default());
}

impl Behaviour for TimeStone {
    fn tick(&mut self, body: &mut Body, stage: &mut Stage) {
        if self.state == State::New {
            body.dress(LOOK);
            body.place_on_screen(FROM);
            body.play(0, stage);
            (self.state, self.timer) = (State::Waiting, WAIT_TICKS);
        }
        match self.state {
            State::Waiting if self.timer.reaches_zero() => self.state = State::Sinking,
            State::Sinking => {
                body.screen.y.pixel += SINKING;
                if body.screen.y.pixel >= HANDS {
                    (self.state, self.timer) = (State::Held, HOLD_TICKS);
                    slots::SPARKLES
                        .into_iter()
                        .for_each(|slot| stage.table.dismiss(slot));
                    stage.order_sonic(crate::sonic::State::HoldingStone);
                }
            }
            State::Held => stage.has_time_stone |= self.timer.reaches_zero(),
            _ => {}
        }
        body.draw(stage);
    }
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct NearSparkle {
    #[fields(flatten)]
    newness: Newness,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct FarSparkle {
    #[fields(flatten)]
    newness: Newness,
}

impl Behaviour for NearSparkle {
    fn tick(&mut self, body: &mut Body, stage: &mut Stage) {
        sparkle(1, &mut self.newness, body, stage);
    }
}

impl Behaviour for FarSparkle {
    fn tick(&mut self, body: &mut Body, stage: &mut Stage) {
        sparkle(2, &mut self.newness, body, stage);
    }
}

fn sparkle(number: u8, newness: &mut Newness, body: &mut Body, stage: &mut Stage) {
    if newness.begins() {
        body.dress(LOOK);
        body.play(number, stage);
    }
    body.place_on_screen(stage.table[slots::TIME_STONE].body.screen_place());
    body.screen.y.pixel -= SPARKLE_SPACING * number.into();
    body.draw(stage);
}
