//! Sonic. He runs by himself; the pad turns him, slows him and makes him jump. The camera goes with him.

mod air;
mod ground;
mod poses;
mod terrain;

use crate::body::FOOTING;
use crate::maths::QUARTER_TURN;
use crate::prelude::*;

const LOOK: Look = Look::new("special_sonic", "special_sonic");
const TOP_SPEED: Speed = Speed::px(10);
/// Of the camera, while he is on the ground.
const HEIGHT: Pixels = px(0x160);
/// He is kept between these, along both axes.
const BOUNDS: [Pixels; 2] = [px(0x340), px(0xCC0)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub enum State {
    #[default]
    New,
    Waiting,
    BeginningToPose,
    Posing,
    Ready,
    Running,
    Jumping,
    Floating,
    /// By a bumper or a small booster.
    Pushed,
    Boosted,
    Tripping,
    Winning,
    Resting,
    /// The camera goes round to his face, and he has a picture for each part of the way.
    Turning0,
    Turning1,
    Turning2,
    Turning3,
    Turning4,
    Turning5,
    Turning6,
    LookingUp,
    HoldingStone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub enum Struck {
    #[default]
    Nothing,
    Ufo,
    TimeUfo,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Sonic {
    pub state: State,
    ground_speed: Speed,
    top_speed: Speed,
    /// Anticlockwise from the map's north.
    yaw: u16,
    pitch: u16,
    /// Of his picture on the screen.
    y_speed: Position,
    push: Vec2<Position>,
    push_ticks: u16,
    timer: u8,
    pub shoes_ticks: u16,
    /// From 0 for the left to 9 for the right.
    lean: u8,
    /// The numbers of the ground under his middle and his corners, when he was last on it.
    pub ground: u8,
    corners: [u8; 4],
    /// How the stamp under his middle lies.
    ground_lie: u8,
    /// He can strike only one in a tick.
    pub struck: Struck,
    is_jumping: bool,
    is_floating: bool,
    /// In this tick, so that he does not run as well.
    was_bumped: bool,
    /// He is in one of the animations that share their frame.
    is_in_stride: bool,
}

impl Behaviour for Sonic {
    fn tick(&mut self, body: &mut Body, stage: &mut Stage) {
        (stage.held, stage.pressed) = (stage.inputs.held, stage.inputs.pressed);
        self.change_speed(stage);
        (self.was_bumped, body.is_hidden, self.top_speed) = (false, false, TOP_SPEED);
        self.act(body, stage);
        if !self.is_jumping && !self.is_floating && !stage.is_idle {
            self.meet_ground(body, stage);
        }
        if !self.was_bumped {
            self.run(body);
        }
        for pixel in [&mut body.x.pixel, &mut body.y.pixel] {
            *pixel = px(
                (pixel.raw() as u16).clamp(BOUNDS[0].raw() as u16, BOUNDS[1].raw() as u16) as i16,
            );
        }

        let camera = &mut stage.camera;
        (camera.place, camera.height) = (body.place(), body.z);
        (camera.pitch.angle, camera.yaw.angle) = (self.pitch, self.yaw);
        if !matches!(self.state, State::Tripping | State::Boosted) {
            self.animate(body, stage);
        }
        body.draw(stage);
        self.struck = Struck::Nothing;
    }
}

impl Sonic {
    fn act(&mut self, body: &mut Body, stage: &mut Stage) {
        match self.state {
            State::New => {
                body.dress(LOOK);
                body.place_on_screen(FOOTING);
                body.set_place(stage.course.start);
                body.z = HEIGHT;
                (self.yaw, self.pitch) = (stage.course.start_yaw, QUARTER_TURN);
                self.ground_speed = Speed::ZERO;
                self.pose(body, stage);
            }
            State::Running => {
                self.obey_pad(stage);
                self.check_for_win(stage);
            }
            State::Pushed => {
                self.be_pushed(body);
                self.obey_pad(stage);
                self.check_for_win(stage);
            }
            State::Boosted => {
                if !self.be_pushed(body) {
                    body.play(poses::RUN, stage);
                }
                self.obey_pad(stage);
            }
            State::Tripping => {
                if self.timer.reaches_zero() {
                    self.state = State::Running;
                    body.play(poses::RUN, stage);
                }
            }
            State::Jumping => self.fly(body, stage),
            State::Floating => self.float(body, stage),
            State::Winning if body.screen.y.pixel.unsigned_lt(FOOTING.y) => self.obey_pad(stage),
            _ => self.pose(body, stage),
        }
    }

    fn check_for_win(&mut self, stage: &mut Stage) {
        if stage.ufos_left == 0 {
            self.state = State::Winning;
            stage.table.dismiss(slots::TIME_UFO);
            stage.table.dismiss(slots::shadow_of(slots::TIME_UFO));
        }
    }
}

impl Stage {
    /// For other objects' turns.
    pub(crate) fn sonic(&mut self) -> Option<&mut Sonic> {
        match &mut self.table[slots::SONIC].kind {
            Kind::Sonic(sonic) => Some(sonic),
            _ => None,
        }
    }

    pub(crate) fn order_sonic(&mut self, state: State) {
        if let Some(sonic) = self.sonic() {
            sonic.state = state;
        }
    }

    pub(crate) fn holds(&self, button: Controls) -> bool {
        Controls::from_pad(self.held).holds(button)
    }
}
