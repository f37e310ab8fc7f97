//! What makes one moment of play different from another, as far as a search cares.

use std::ops::Range;

use lockstep_profile::model::offset_of;
use lockstep_profile::{Profile, Ram};
use lockstep_replay::Survey;

use crate::player::{Gauge, Pose};

/// In pixels.
const PLACE: i64 = 64;
const REGION: i64 = 256;
/// A pushed block gets nowhere unless each small step counts.
const PUSHED_PLACE: i64 = 8;
const NEAR: i64 = 72;
const NEAR_STEP: i64 = 24;
/// In 256ths of a pixel per tick.
const SPEED_STEP: i64 = 0x300;
/// No boss takes more, so an object with more uses that byte for something else.
const MOST_HITS: u8 = 16;

/// An object's fields that say what it is doing, the most telling first.
const STATE_FIELDS: [&str; 6] = ["id", "code", "routine", "subtype", "status", "animation"];
/// How many of those tell one meeting from another.
const MEETING_FIELDS: usize = 3;
/// Values that change slowly, and by how much one must to count.
const GAUGES: [(&str, i64); 8] = [
    ("rings", 25),
    ("lives", 1),
    ("checkpoint", 1),
    ("player.air", 1),
    ("player.shield", 1),
    ("player.super", 1),
    ("player.invincible_ticks", 60),
    ("player.speed_shoes_ticks", 60),
];

/// What it is worth to be the first to come by one.
#[derive(Clone, Copy)]
pub enum Kind {
    Meeting = 1,
    Place = 3,
    State = 6,
    Approach = 8,
    Instruction = 16,
}

#[derive(Clone, Copy)]
pub struct Feature {
    pub key: u64,
    pub kind: Kind,
}

impl Feature {
    fn new(kind: Kind, parts: &[i64]) -> Self {
        let key = parts.iter().fold(kind as u64, |key, &it| mix(key, it));
        Self { key, kind }
    }
}

fn mix(key: u64, part: i64) -> u64 {
    (key.rotate_left(23) ^ part as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// A part of a level, at one point of a boss fight. So each hit opens new ground to a search.
pub type Region = [i64; 4];

/// Being closer to a wanted state than ever before in this region, by a twentieth or so.
pub fn approach([level, x, y, hits]: Region, distance: f64) -> Feature {
    let step = (distance as f32).to_bits() >> 19;
    Feature::new(Kind::Approach, &[level, x, y, hits, step.into()])
}

pub struct Senses {
    table: Range<usize>,
    slot_size: usize,
    /// Offsets into a slot: of the bytes of its state, the first few of which count for a meeting.
    state: Vec<usize>,
    meeting: usize,
    position: Option<[usize; 2]>,
    hits: Option<usize>,
    gauges: [(Gauge, i64); GAUGES.len()],
    checkpoint: Gauge,
}

impl Senses {
    pub fn new(profile: &Profile, survey: Option<&Survey>) -> Self {
        let objects = &profile.objects;
        let bytes = |name: &&str| {
            let field = profile.value(&format!("slot0.{name}"))?;
            let start = (field.address() - objects.address) as usize;
            Some(start..start + usize::from(field.size()))
        };
        let offsets = |names: &[&str]| names.iter().filter_map(bytes).flatten().collect::<Vec<_>>();
        let mut state = offsets(&STATE_FIELDS);
        state.extend(survey.iter().flat_map(|it| &it.progress_bytes));
        let (start, slot_size) = (offset_of(objects.address), objects.slot_size as usize);
        Self {
            table: start..start + objects.slots as usize * slot_size,
            slot_size,
            state,
            meeting: offsets(&STATE_FIELDS[..MEETING_FIELDS]).len(),
            position: (bytes(&"x").zip(bytes(&"y"))).map(|(x, y)| [x.start, y.start]),
            hits: survey.and_then(|it| it.hits_byte),
            gauges: GAUGES.map(|(name, step)| (Gauge::new(profile, name), step)),
            checkpoint: Gauge::new(profile, "checkpoint"),
        }
    }

    pub fn region(&self, ram: &Ram, pose: &Pose) -> Region {
        let slots = ram[self.table.clone()].chunks(self.slot_size);
        let hits = slots.filter_map(|slot| Some(slot[self.hits?]));
        let hits = hits.filter(|it| *it <= MOST_HITS).max().unwrap_or(0);
        [pose.level, pose.x / REGION, pose.y / REGION, hits.into()]
    }

    pub fn sense(&self, ram: &Ram, pose: &Pose, has_died: bool, mut note: impl FnMut(Feature)) {
        let (level, stance) = (
            pose.level,
            i64::from(pose.in_air) + 2 * i64::from(pose.rolling),
        );
        if !pose.dead {
            let size = if pose.pushing { PUSHED_PLACE } else { PLACE };
            let (x, y, in_air) = (pose.x / size, pose.y / PLACE, pose.in_air.into());
            let [_, across, down, hits] = self.region(ram, pose);
            note(Feature::new(
                Kind::Place,
                &[level, size, x, y, in_air, hits],
            ));
            let speed = pose.x_speed / SPEED_STEP;
            note(Feature::new(
                Kind::Meeting,
                &[level, across, down, speed, hits],
            ));
        }
        let restarts_at = self.checkpoint.read(ram) * i64::from(has_died);
        note(Feature::new(
            Kind::State,
            &[level, restarts_at, pose.dead.into()],
        ));
        for (number, (gauge, step)) in (0..).zip(self.gauges) {
            note(Feature::new(Kind::State, &[number, gauge.read(ram) / step]));
        }
        for slot in ram[self.table.clone()].chunks(self.slot_size) {
            if self.state[..self.meeting].iter().all(|&at| slot[at] == 0) {
                continue;
            }
            let digest = |bytes: &[usize]| {
                let key = bytes.iter().fold(0, |key, &at| mix(key, slot[at].into()));
                key as i64
            };
            note(Feature::new(Kind::State, &[digest(&self.state)]));
            let Some(position) = self.position.filter(|_| !pose.dead) else {
                continue;
            };
            let [x, y] = position.map(|at| i64::from(u16::from_be_bytes([slot[at], slot[at + 1]])));
            let apart = [x - pose.x, y - pose.y];
            if apart.iter().all(|it| it.abs() < NEAR) {
                let [x, y] = apart.map(|it| it.div_euclid(NEAR_STEP));
                let object = digest(&self.state[..self.meeting]);
                note(Feature::new(Kind::Meeting, &[object, x, y, stance, level]));
            }
        }
    }
}
