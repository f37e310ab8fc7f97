//! The title card: words that slide in from the right, and a bar from above that starts the race.

use crate::prelude::*;
use crate::sonic;

const TEXT: Look = Look::new("special_title_text", "special_title_card");
const BAR: Look = Look::new("special_title_bar", "special_title_card");
const SLIDE: Pixels = px(32);
const STAY_TICKS: u16 = 80;
const TEXT_FROM: Vec2<Pixels> = Vec2::new(on_screen(328), on_screen(112));
const TEXT_STOP: Pixels = on_screen(184);
const TEXT_GONE: Pixels = on_screen(336);
const BAR_FROM: Vec2<Pixels> = Vec2::new(on_screen(116), on_screen(-96));
const BAR_STOP: Pixels = on_screen(112);
/// With so many of the bar's ticks left, Sonic turns to the track.
const POSE_AT: u16 = 50;
const LAST_TICKS: u16 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
enum State {
    #[default]
    New,
    Coming,
    Staying,
    Leaving,
    Gone,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
struct Slider {
    state: State,
    timer: u16,
}

impl Slider {
    fn begin(&mut self, (look, from): (Look, Vec2<Pixels>), body: &mut Body, stage: &mut Stage) {
        if self.state == State::New {
            body.dress(look);
            body.place_on_screen(from);
            body.play(0, stage);
            self.state = State::Coming;
        }
    }

    fn come(&mut self, pixel: &mut Pixels, stop: Pixels) {
        *pixel += (stop - *pixel).clamp(-SLIDE, SLIDE);
        if *pixel == stop {
            (self.state, self.timer) = (State::Staying, STAY_TICKS);
        }
    }

    fn stay(&mut self) {
        if self.timer.reaches_zero() {
            self.state = State::Leaving;
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct TitleText {
    #[fields(flatten)]
    slider: Slider,
}

impl Behaviour for TitleText {
    fn tick(&mut self, body: &mut Body, stage: &mut Stage) {
        self.slider.begin((TEXT, TEXT_FROM), body, stage);
        match self.slider.state {
            State::Coming => self.slider.come(&mut body.screen.x.pixel, TEXT_STOP),
            State::Staying => self.slider.stay(),
            _ => {
                body.screen.x.pixel += SLIDE;
                body.is_done |= body.screen.x.pixel > TEXT_GONE;
            }
        }
        body.draw(stage);
    }
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct TitleBar {
    #[fields(flatten)]
    slider: Slider,
}

impl Behaviour for TitleBar {
    fn tick(&mut self, body: &mut Body, stage: &mut Stage) {
        let slider = &mut self.slider;
        slider.begin((BAR, BAR_FROM), body, stage);
        match slider.state {
            State::Coming => slider.come(&mut body.screen.y.pixel, BAR_STOP),
            State::Staying => {
                slider.stay();
                if slider.timer == POSE_AT {
                    stage.order_sonic(sonic::State::BeginningToPose);
                }
            }
            State::Leaving => {
                body.screen.y.pixel -= SLIDE;
                if body.screen.y.pixel.is_negative() {
                    (slider.state, slider.timer, body.is_hidden) = (State::Gone, LAST_TICKS, true);
                    stage.order_sonic(sonic::State::Running);
                }
            }
            _ if slider.timer.reaches_zero() => (body.is_done, stage.is_idle) = (true, false),
            _ => {}
        }
        body.draw(stage);
    }
}
