//! A game on the machine, as the original.

use std::rc::Rc;
use std::sync::Arc;

use lockstep_media::movie::Pad;
use lockstep_profile::{Profile, Value};
use lockstep_replay::{self as replay, Playback};

use crate::log::Kind;
use crate::original::{Event, Moment, Original};
use crate::{Field, State};

/// In the status byte: he jumped out of a roll.
const ROLL_JUMPING: i64 = 0x10;
const USUAL_ACCELERATION: i64 = 12;
/// Width and height radii, and the animation that goes with them.
const CURLED: [i64; 3] = [7, 14, 2];
const SIZE_FIELDS: [&str; 3] = ["width_radius", "height_radius", "animation"];

type OnFrame = Rc<dyn Fn(&Playback)>;

#[derive(Clone)]
pub struct GameRun {
    playback: Playback,
    profile: Arc<Profile>,
    begins_in_level: bool,
    moment: Moment,
    has_ticked: bool,
    /// Tails is shorter, so this is as the game last had it.
    standing: [i64; 3],
    on_frame: Option<OnFrame>,
}

impl GameRun {
    pub fn new(playback: Playback, profile: Arc<Profile>) -> Self {
        Self {
            begins_in_level: !playback.has_started(),
            playback,
            profile,
            moment: Moment::default(),
            has_ticked: false,
            standing: [9, 19, 0],
            on_frame: None,
        }
    }

    /// For showing progress.
    pub fn on_frame(&mut self, act: Option<OnFrame>) {
        self.on_frame = act;
    }

    pub fn playback_mut(&mut self) -> &mut Playback {
        &mut self.playback
    }

    fn get(&self, field: &str) -> Option<i64> {
        Some(self.read(self.place_of(&format!("player.{field}"))?))
    }

    fn put(&mut self, field: &str, number: i64) {
        if let Some(value) = self.place_of(&format!("player.{field}")) {
            value.write(self.playback.machine_mut().ram_mut(), number);
        }
    }
}

impl Original for GameRun {
    type Place = Value;

    fn place_of(&self, name: &str) -> Option<Value> {
        self.profile.value(name).filter(Value::is_in_ram)
    }

    fn read(&self, place: Value) -> i64 {
        place.read(self.playback.machine().ram())
    }

    fn run(&mut self) -> Result<Event, String> {
        loop {
            let event = self.playback.run().map_err(|error| error.to_string())?;
            let (frame, has_started) = (self.playback.frame() as i64, self.playback.has_started());
            return Ok(match event {
                replay::Event::Frame => {
                    self.on_frame.iter().for_each(|act| act(&self.playback));
                    self.moment.frame = frame - 1;
                    Event::Frame
                }
                replay::Event::Address(at) if self.playback.is_loop(at) => {
                    let levels = &self.profile.levels;
                    let level = self.profile.level_in(self.playback.machine().ram());
                    let level = level.and_then(|it| levels.iter().position(|own| own.id == it.id));
                    self.moment = Moment {
                        frame: if has_started { frame } else { -1 },
                        tick: self.moment.tick + i64::from(self.has_ticked && has_started),
                        level: level.map(|it| it as u16),
                    };
                    self.has_ticked = true;
                    Event::Tick
                }
                replay::Event::Address(_) => continue,
                replay::Event::Poll => Event::Poll,
                replay::Event::End => Event::End,
            });
        }
    }

    fn moment(&self) -> Moment {
        self.moment
    }

    fn begins_in_level(&self) -> bool {
        self.begins_in_level
    }

    fn state(&self) -> State {
        let get = |field: &str| self.get(field).unwrap_or(0);
        let mut state = State::default();
        for field in Field::ALL {
            let own = get(field.name());
            state[field] = match field.kind() {
                Kind::Position(_) => {
                    let subpixel = get(&format!("{}_subpixel", field.name()));
                    f64::from(own as i16) + subpixel as f64 / Kind::Subpixel.scale()
                }
                Kind::Flag => u8::from(own != 0).into(),
                kind => own as f64 / kind.scale(),
            };
        }
        state.roll_jumping = get("status") & ROLL_JUMPING != 0;
        state.charging = get("spin_dash") != 0 || get("charge") != 0;
        state.is_unusual = ["underwater", "hurt", "dead"]
            .into_iter()
            .any(|it| get(it) != 0)
            || self
                .get("acceleration")
                .is_some_and(|it| ![0, USUAL_ACCELERATION].contains(&it));
        state
    }

    fn set_state(&mut self, state: &State) {
        let old = self.state();
        if let Some(height) = self.get("height_radius").filter(|&it| it > CURLED[1]) {
            self.standing[1] = height;
        }
        if old.is(Field::Rolling) != state.is(Field::Rolling) {
            let size = if state.is(Field::Rolling) {
                CURLED
            } else {
                self.standing
            };
            SIZE_FIELDS
                .iter()
                .zip(size)
                .for_each(|(field, it)| self.put(field, it));
        }
        let status = self.get("status").unwrap_or(0) & !ROLL_JUMPING;
        self.put(
            "status",
            status | if state.roll_jumping { ROLL_JUMPING } else { 0 },
        );
        for field in Field::ALL.into_iter().filter(|&it| old[it] != state[it]) {
            self.put(field.name(), state.raw(field));
        }
        self.put("x_subpixel", state.subpixel(Field::X));
        self.put("y_subpixel", state.subpixel(Field::Y));
    }

    fn held(&self) -> Pad {
        Pad(self
            .place_of("pad.held")
            .map_or(0, |it| self.read(it) as u16))
    }
}
