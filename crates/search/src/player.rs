//! Where the player is and how he is doing, in any game.

use lockstep_profile::{Profile, Ram, Value};

/// A value that a game may lack, which then reads as 0.
#[derive(Clone, Copy)]
pub struct Gauge(Option<Value>);

impl Gauge {
    pub fn new(profile: &Profile, name: &str) -> Self {
        Self(profile.value(name))
    }

    pub fn read(self, ram: &Ram) -> i64 {
        self.0.map_or(0, |value| value.read(ram))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub level: i64,
    pub mode: i64,
    pub x: i64,
    pub y: i64,
    pub x_speed: i64,
    pub y_speed: i64,
    pub in_air: bool,
    pub rolling: bool,
    pub pushing: bool,
    pub dead: bool,
    pub paused: bool,
}

#[derive(Clone)]
pub struct Player([Gauge; 11]);

impl Player {
    pub fn new(profile: &Profile) -> Self {
        let names = [
            "level",
            "mode",
            "player.x",
            "player.y",
            "player.x_speed",
            "player.y_speed",
            "player.in_air",
            "player.rolling",
            "player.pushing",
            "player.dead",
            "paused",
        ];
        Self(names.map(|name| Gauge::new(profile, name)))
    }

    pub fn pose(&self, ram: &Ram) -> Pose {
        let [level, mode, x, y, x_speed, y_speed, flags @ ..] = self.0.map(|it| it.read(ram));
        let [in_air, rolling, pushing, dead, paused] = flags.map(|it| it != 0);
        Pose {
            level,
            mode,
            x,
            y,
            x_speed,
            y_speed,
            in_air,
            rolling,
            pushing,
            dead,
            paused,
        }
    }
}
