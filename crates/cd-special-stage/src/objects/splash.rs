//! The water round Sonic's feet. It is this that takes his time away.

use crate::body::FOOTING;
use crate::floor::Ground;
use crate::prelude::*;

const LOOK: Look = Look::new("special_splash", "special_splash");
const LARGE: u8 = 0;
const SMALL: u8 = 1;
const LARGE_TICKS: u16 = 14;
/// The seconds that it costs to run into water, and to stay there for a round of the small splash.
const ENTRY_PENALTY: u8 = 10;
const WADING_PENALTY: u8 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
enum State {
    #[default]
    New,
    Large,
    Small,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Splash {
    state: State,
    timer: u16,
}

impl Behaviour for Splash {
    fn tick(&mut self, body: &mut Body, stage: &mut Stage) {
        if self.state == State::New {
            body.dress(LOOK);
            body.place_on_screen(FOOTING);
            body.play(LARGE, stage);
            (self.state, self.timer) = (State::Large, LARGE_TICKS);
            if !stage.is_time_attack {
                stage.clock.penalty_ticks = ENTRY_PENALTY;
            }
        }
        let is_wet = stage
            .sonic()
            .is_some_and(|it| Ground::numbered(it.ground) == Ground::Water);
        match self.state {
            State::Large if !self.timer.reaches_zero() => {}
            _ if !is_wet => body.is_done = true,
            State::Large => {
                body.play(SMALL, stage);
                self.state = State::Small;
            }
            _ if body.frame == 0 => stage.clock.penalty_ticks = WADING_PENALTY,
            _ => {}
        }
        body.draw(stage);
        body.is_done |= stage.clock.is_stopped;
    }
}
