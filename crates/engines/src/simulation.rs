//! The model on a user's terrain, as the original.

use std::io::{self, Write};
use std::sync::Arc;

use lockstep_mechanics::inspect::Scalar;
use lockstep_mechanics::{Angle, Position, Speed, Vec2, px};
use lockstep_media::movie::Pad;
use lockstep_sonic::{Buttons, Hero, Rules, Runner};

use crate::Field::{self, *};
use crate::original::{Event, Moment, Original};
use crate::{State, Terrain};

/// Whose physics the model follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSet {
    Sonic1,
    Sonic2,
    Sonic3,
    SonicCd,
}

impl RuleSet {
    pub const ALL: [Self; 4] = [Self::Sonic1, Self::Sonic2, Self::Sonic3, Self::SonicCd];

    pub fn id(self) -> &'static str {
        ["s1", "s2", "s3k", "cd"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Sonic 1", "Sonic 2", "Sonic 3 & Knuckles", "Sonic CD"][self as usize]
    }

    pub fn has(self, hero: Hero) -> bool {
        hero == Hero::Sonic || self == Self::Sonic3 || hero == Hero::Tails && self == Self::Sonic2
    }

    fn rules(self) -> Rules {
        match self {
            Self::Sonic1 => Rules::SONIC_1,
            Self::Sonic2 => Rules::SONIC_2,
            Self::Sonic3 => Rules::SONIC_AND_KNUCKLES,
            Self::SonicCd => Rules::SONIC_CD,
        }
    }
}

#[derive(Clone)]
pub struct Simulation {
    runner: Runner,
    /// One for each tick.
    pads: Arc<[Pad]>,
    ticks: Option<usize>,
}

impl Simulation {
    /// The player stands on the floor below `start`, or else where the terrain says.
    pub fn new(
        rules: RuleSet,
        hero: Hero,
        terrain: &Terrain,
        start: Option<[u16; 2]>,
        pads: Arc<[Pad]>,
    ) -> Result<Self, String> {
        let [x, y] = terrain
            .footing(start)
            .ok_or_else(|| match start.or(terrain.mark) {
                Some([x, y]) => format!("there is no floor below {x},{y} to start on"),
                None => {
                    "there is no floor to start on, with room above it: give --start X,Y".into()
                }
            })?;
        let feet = Vec2::new(px(x as i16), px(y as i16));
        Ok(Self {
            runner: Runner::new(rules.rules(), hero, terrain.ground.clone(), feet),
            pads,
            ticks: None,
        })
    }

    /// Sets a value such as `player.x` to one of the game's own integers, before the first tick.
    pub fn set(&mut self, name: &str, number: i16) -> Option<()> {
        let (field, is_subpixel) = self.place_of(name)?;
        let mut state = self.state();
        state[field] = match is_subpixel {
            true => state[field].floor() + f64::from(number as u16) / 65536.0,
            false => f64::from(number) / field.kind().scale(),
        };
        self.set_state(&state);
        Some(())
    }

    pub fn place_named(name: &str) -> Option<(Field, bool)> {
        match name.strip_suffix("_subpixel") {
            Some(name) => Field::named(name)
                .filter(|it| matches!(it, X | Y))
                .map(|it| (it, true)),
            None => Field::named(name).map(|it| (it, false)),
        }
    }

    /// Plays to the end, with a row of exact decimals for each tick. Tells why it stopped early.
    pub fn write_csv(&mut self, out: &mut dyn Write) -> io::Result<Option<String>> {
        writeln!(out, "frame,pad1,{}", Field::ALL.map(Field::name).join(","))?;
        self.for_each_tick(|it| {
            write!(out, "{},{:02X}", it.moment().frame, it.held().0 & 0xFF)?;
            let state = it.state();
            Field::ALL
                .iter()
                .try_for_each(|&field| write!(out, ",{}", state[field]))?;
            writeln!(out)
        })
    }

    pub fn for_each_tick(
        &mut self,
        mut act: impl FnMut(&Self) -> io::Result<()>,
    ) -> io::Result<Option<String>> {
        self.ticks.get_or_insert(0);
        loop {
            match self.run_tick() {
                Ok(true) => act(self)?,
                Ok(false) => return Ok(None),
                Err(cause) => return Ok(Some(cause)),
            }
        }
    }
}

impl Original for Simulation {
    /// A field, and whether its subpixel is meant.
    type Place = (Field, bool);

    fn place_of(&self, name: &str) -> Option<Self::Place> {
        Self::place_named(name)
    }

    fn read(&self, (field, is_subpixel): Self::Place) -> i64 {
        let state = self.state();
        if is_subpixel {
            state.subpixel(field)
        } else {
            state.raw(field)
        }
    }

    fn run(&mut self) -> Result<Event, String> {
        if let Some(frame) = self.ticks {
            let Some(pad) = self.pads.get(frame) else {
                return Ok(Event::End);
            };
            let held = Buttons::from_raw((pad.0 & 0xFF).into());
            self.runner
                .tick(held)
                .map_err(|cause| format!("{cause}, in frame {frame}"))?;
        }
        self.ticks = Some(self.ticks.map_or(0, |it| it + 1));
        Ok(Event::Tick)
    }

    fn moment(&self) -> Moment {
        let tick = self.ticks.unwrap_or(0) as i64;
        Moment {
            frame: tick - 1,
            tick,
            level: None,
        }
    }

    fn begins_in_level(&self) -> bool {
        true
    }

    fn state(&self) -> State {
        let (motion, mut state) = (self.runner.motion(), State::default());
        let position = |it: Position| f64::from(it.raw()) / 65536.0;
        let speed = |it: Speed| f64::from(it.raw()) / 256.0;
        (state[X], state[Y]) = (position(motion.position.x), position(motion.position.y));
        (state[XSpeed], state[YSpeed]) = (speed(motion.speed.x), speed(motion.speed.y));
        state[GroundSpeed] = speed(motion.ground_speed);
        state[Field::Angle] = motion.angle.raw().into();
        state[ControlLock] = motion.control_lock.into();
        state.set(InAir, motion.airborne);
        state.set(Rolling, motion.rolling);
        state.set(Jumping, motion.jumping);
        state.set(FacingLeft, motion.facing_left);
        (state.roll_jumping, state.charging) = (motion.roll_jumping, motion.charging);
        state.is_unusual = motion.flying;
        state
    }

    fn set_state(&mut self, state: &State) {
        let position = |field| Position::from_raw((state[field] * 65536.0).floor() as i32);
        let speed = |field| Speed::from_raw(state.raw(field).clamp(-0x7FFF, 0x7FFF) as i16);
        let mut motion = self.runner.motion();
        motion.position = Vec2::new(position(X), position(Y));
        (motion.speed, motion.ground_speed) =
            (Vec2::new(speed(XSpeed), speed(YSpeed)), speed(GroundSpeed));
        motion.angle = Angle::from_raw(state.raw(Field::Angle) as u8);
        motion.control_lock = state[ControlLock] as u16;
        (motion.airborne, motion.rolling) = (state.is(InAir), state.is(Rolling));
        (motion.jumping, motion.facing_left) = (state.is(Jumping), state.is(FacingLeft));
        motion.roll_jumping = state.roll_jumping;
        self.runner.set_motion(motion);
    }

    fn held(&self) -> Pad {
        let last = self.ticks.and_then(|it| it.checked_sub(1));
        last.map_or(Pad::NONE, |it| self.pads[it])
    }
}
