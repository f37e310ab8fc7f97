//! A stretch of a level for the model to play with no machine beside it, as a benchmark needs.

use lockstep_mechanics::inspect::Scalar;
use lockstep_sonic::{Buttons, World};

use super::Lockstep;
use crate::Result;

#[doc(hidden)]
pub struct ModelAlone {
    pub level: String,
    start: World,
    pads: Vec<Buttons>,
}

impl ModelAlone {
    /// From the next tick of a level until the game leaves it. `None` if anything in it is borrowed,
    /// since the model alone would skip that work.
    pub fn of(mut lockstep: Lockstep) -> Result<Option<Self>> {
        while lockstep.report.ticks == 0 && lockstep.run_frame()? {}
        let (Some(start), Some(level)) = (lockstep.subject.program().1, &lockstep.level) else {
            return Ok(None);
        };
        let mut alone = Self {
            level: level.clone(),
            start: start.clone(),
            pads: Vec::new(),
        };
        let mut ticks = lockstep.report.ticks;
        while lockstep.run_frame()? && lockstep.recorder.began_at().is_some() {
            if std::mem::replace(&mut ticks, lockstep.report.ticks) != ticks {
                let held = lockstep.playback.pads()[0];
                alone.pads.push(Buttons::from_raw(held.0.into()));
            }
        }
        let is_whole = lockstep.report().coverage.borrowed_writes == 0 && !alone.pads.is_empty();
        Ok(is_whole.then_some(alone))
    }

    /// Returns how many ticks it played.
    pub fn play(&self) -> u64 {
        let mut world = self.start.clone();
        self.pads
            .iter()
            .take_while(|&&held| world.play(held))
            .count() as u64
    }
}
