//! What each kind of ground does to Sonic.

use super::{Sonic, State, poses};
use crate::floor::{Ground, arrow};
use crate::objects::dust::Dust;
use crate::objects::lost_ring;
use crate::objects::splash::Splash;
use crate::prelude::*;

/// He feels for bumpers this far from his middle, along both axes.
const REACH: i16 = 8;
const CORNERS: [(i16, i16); 4] = [(-1, -1), (1, -1), (1, 1), (-1, 1)];
/// A bumper throws him back this much faster than he runs.
const BUMP: Speed = Speed::px(2);
const BUMP_TICKS: u16 = 16;
/// On rough ground, and in time attack in water.
const SLOWED: Speed = Speed::px(5);
const DUSTY_SPEED: Speed = Speed::px(1);
const TRIP_TICKS: u8 = 46;

struct Booster {
    state: State,
    pixels_per_tick: i16,
    ticks: u16,
}

const BIG_BOOSTER: Booster = Booster {
    state: State::Boosted,
    pixels_per_tick: 24,
    ticks: 20,
};
const SMALL_BOOSTER: Booster = Booster {
    state: State::Pushed,
    pixels_per_tick: 16,
    ticks: 8,
};

impl Sonic {
    pub(super) fn meet_ground(&mut self, body: &mut Body, stage: &mut Stage) {
        (self.ground, self.ground_lie) = stage.feel(body.place());
        self.corners = CORNERS.map(|(x, y)| {
            stage
                .feel(body.place() + Vec2::new(px(x * REACH), px(y * REACH)))
                .0
        });
        self.meet_bumpers(body, stage);
        if stage.ufos_left == 0 {
            return;
        }
        match Ground::numbered(self.ground) {
            Ground::Road | Ground::Bumper => {}
            Ground::Fan => self.ride_fan(stage),
            Ground::Spring => self.spring(stage),
            Ground::Water if stage.clock.is_stopped => {}
            Ground::Water => {
                stage.table.spawn(slots::SPLASH, Splash::default());
                if stage.is_time_attack {
                    self.top_speed = SLOWED;
                }
            }
            Ground::Rough => {
                self.top_speed = SLOWED;
                if self.ground_speed >= DUSTY_SPEED {
                    stage.table.spawn_among(slots::DUST, Dust::default());
                }
            }
            Ground::Chopper if matches!(self.state, State::Pushed | State::Tripping) => {}
            Ground::Chopper => {
                (self.state, self.timer) = (State::Tripping, TRIP_TICKS);
                body.play(poses::TRIP, stage);
                lost_ring::lose_half(stage);
            }
            Ground::BigBooster => {
                body.play(poses::TUMBLE, stage);
                self.boost(&BIG_BOOSTER);
            }
            Ground::SmallBooster => self.boost(&SMALL_BOOSTER),
        }
    }

    /// He is thrown away from the corners that touch one, in one of eight directions.
    fn meet_bumpers(&mut self, body: &mut Body, stage: &mut Stage) {
        let speed = self.ground_speed + BUMP;
        stage.scatter.stray_pixels = speed.whole().raw();
        let touches = self
            .corners
            .map(|it| Ground::numbered(it) == Ground::Bumper);
        let touching = CORNERS.into_iter().zip(touches).filter(|it| it.1);
        let away = touching.fold((0, 0), |(x, y), (corner, _)| (x - corner.0, y - corner.1));
        let (x, y): (i16, i16) = match (away, touches) {
            (_, [false, false, false, false]) => return,
            (_, [true, false, true, false]) => (1, -1),
            ((0, 0), _) => (-1, -1),
            _ => away,
        };
        let along = |way: i16| Position::default() + speed * way.signum();
        self.push = Vec2::new(along(x), along(y));
        (self.state, self.push_ticks, self.was_bumped) = (State::Pushed, BUMP_TICKS, true);
        body.play(poses::RUN, stage);
    }

    /// The fractions of an earlier bump stay.
    fn boost(&mut self, booster: &Booster) {
        let way = arrow(self.ground_lie);
        self.push.x.pixel = px(way.x * booster.pixels_per_tick);
        self.push.y.pixel = px(way.y * booster.pixels_per_tick);
        (self.state, self.push_ticks) = (booster.state, booster.ticks);
    }
}
