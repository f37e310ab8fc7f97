//! Starts beside an object that the level places, as `--set` can.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use lockstep_profile::Profile;
use lockstep_replay::{Placed, Result, Survey};

use crate::player::Gauge;
use crate::run::Frozen;
use crate::{Run, Start};

/// From the screen's corner to the player, when the camera is at rest.
const FOCUS: (i64, i64) = (160, 96);

/// What takes long to come by in play, and in one start of how many it is given.
const CIRCUMSTANCES: [(u8, &[(&str, i64)]); 10] = [
    (2, &[("rings", 3)]),
    (4, &[("player.invulnerable_ticks", 6000)]),
    (4, &[("rings", 60)]),
    (12, &[("rings", 99)]),
    (12, &[("rings", 199)]),
    (10, &[("lives", 1)]),
    (10, &[("score", 4999)]),
    (20, &[("emeralds", 5)]),
    (20, &[("emeralds", 6)]),
    (40, &[("time.minutes", 9), ("time.seconds", 57)]),
];

pub struct Drops {
    /// In the last frame in which values can still be set.
    pub loading: Frozen,
    profile: Arc<Profile>,
    /// Grouped by kind and subtype, so that a rare object gets as many starts as a common one.
    targets: Vec<Vec<Placed>>,
    camera_bottom: i64,
}

impl Drops {
    /// `None` if there is no frame in which to set values. `begun` is in its first frame.
    pub fn new(start: &Start, survey: &Survey, begun: &Run) -> Result<Option<Self>> {
        let mut groups = BTreeMap::<_, Vec<Placed>>::new();
        for placed in &survey.placed {
            let group = groups.entry((placed.id, placed.subtype));
            group.or_default().push(*placed);
        }
        let profile = start.profile()?;
        let level = start
            .setup
            .level
            .as_deref()
            .and_then(|id| profile.level(id));
        // A special stage still has the list of the level before it.
        if level.is_some_and(|it| !it.known_by.is_empty()) {
            groups.clear();
        }
        let Some(loading) = start.loading()? else {
            return Ok(None);
        };
        Ok(Some(Self {
            loading: Frozen::new(loading),
            camera_bottom: Gauge::new(profile, "camera.bottom").read(begun.ram()),
            profile: profile.clone(),
            targets: groups.into_values().collect(),
        }))
    }

    /// Empty in a level that places nothing.
    fn choose_place(&self, random: &mut Rng) -> Vec<(&'static str, i64)> {
        if self.targets.is_empty() {
            return Vec::new();
        }
        let group = &self.targets[random.usize(..self.targets.len())];
        let target = group[random.usize(..group.len())];
        let spread = [24, 96, 200][random.usize(..3)];
        let x = i64::from(target.x) + random.i64(-spread..=spread / 2);
        let y = i64::from(target.y) - random.i64(0..=96);
        // Objects are placed as the camera moves, so some starts leave it a way to go.
        let behind = [0, 0, 128, 384][random.usize(..4)];
        let mut values = vec![
            ("player.x", x),
            ("player.y", y),
            ("camera.x", x - FOCUS.0 - behind),
            ("camera.y", y - FOCUS.1),
        ];
        // Otherwise the placer makes all that lies on the way, and may fill the table before it arrives.
        if random.u8(..8) > 0 {
            values.push(("placement.started", 0));
        }
        if y > self.camera_bottom + FOCUS.1 {
            values.push(("camera.bottom", y));
        }
        values
    }

    /// Assignments, as `--set` takes them.
    pub fn choose(&self, random: &mut Rng) -> Vec<String> {
        let mut values = self.choose_place(random);
        for (odds, more) in CIRCUMSTANCES {
            if random.u8(..odds) == 0 {
                values.retain(|(name, _)| *name != more[0].0);
                values.extend(more);
            }
        }
        let assignment = |(name, number): (&str, i64)| {
            let range = self.profile.value(name)?.range()?;
            Some(format!("{name}={}", number.clamp(0, *range.end())))
        };
        values.into_iter().filter_map(assignment).collect()
    }
}
