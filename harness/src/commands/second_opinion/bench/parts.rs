//! What `bench` measures of Lockstep alone: the model without the machine, and snapshots.

use std::fmt::{self, Display, Formatter};

use lockstep_replay::{Event, ModelAlone, Playback};
use serde::Serialize;

use super::{following, median, per_second};
use crate::exit::Result;
use crate::options::Opened;

const MODEL_TICKS: u64 = 100_000;
const RESTORES: u64 = 1000;

#[derive(Serialize)]
pub struct Parts {
    model_alone: Option<Model>,
    snapshot: Snapshots,
}

#[derive(Serialize)]
struct Model {
    level: String,
    /// Of one play.
    ticks: u64,
    ticks_per_second: f64,
}

#[derive(Serialize)]
struct Snapshots {
    /// Not known for a disc.
    bytes: Option<usize>,
    restore_microseconds: f64,
}

impl Parts {
    pub fn measure(opened: &Opened, rounds: u32) -> Result<Self> {
        let over_rounds = |work: &mut dyn FnMut() -> u64| {
            let speeds = (0..rounds).map(|_| per_second(|| Ok(work())));
            speeds.collect::<Result<_>>().map(median)
        };

        let alone = following(opened)?.map(ModelAlone::of).transpose()?;
        let played = alone.flatten().map(|alone| (alone.play(), alone));
        let mut model_alone = None;
        if let Some((ticks @ 1.., alone)) = played {
            let mut play = || (0..MODEL_TICKS.div_ceil(ticks)).map(|_| alone.play()).sum();
            model_alone = Some(Model {
                ticks_per_second: over_rounds(&mut play)?,
                level: alone.level,
                ticks,
            });
        }

        let mut playback = Playback::new(&opened.game, &opened.setup)?;
        let first = playback.machine().snapshot();
        while !matches!(playback.run(), Ok(Event::Frame | Event::End) | Err(_)) {}
        let snapshots = [first, playback.machine().snapshot()];
        let mut restore = || {
            let in_turn = snapshots.iter().cycle().take(RESTORES as usize);
            in_turn.for_each(|it| std::hint::black_box(playback.machine_mut()).restore(it));
            RESTORES
        };
        let snapshot = Snapshots {
            restore_microseconds: 1e6 / over_rounds(&mut restore)?,
            bytes: snapshots[1].bytes(),
        };
        Ok(Self {
            model_alone,
            snapshot,
        })
    }
}

impl Display for Parts {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if let Some(model) = &self.model_alone {
            let (level, ticks, speed) = (&model.level, model.ticks, model.ticks_per_second);
            writeln!(
                f,
                "The model alone plays {speed:.0} ticks per second, over {ticks} ticks of {level}."
            )?;
        }
        f.write_str("A snapshot ")?;
        if let Some(bytes) = self.snapshot.bytes {
            write!(f, "is {} kB, and ", bytes.div_ceil(1000))?;
        }
        write!(
            f,
            "restores in {:.1} µs.",
            self.snapshot.restore_microseconds
        )
    }
}
