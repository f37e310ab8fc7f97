//! The queue between the console's sound and a sound card, whose clocks never quite agree.
//!
//! The console keeps its own pace. Its sound is stretched by up to half a percent, too little to
//! hear, so that the queue stays as full as it should be.

use std::collections::VecDeque;
use std::time::Duration;

use lockstep_machine::SAMPLE_RATE;

/// How much sound is kept queued, in seconds.
const LEAD: f64 = 0.1;
const MOST_STRETCH: f64 = 0.005;
/// Past this many times the lead, the card has stopped taking sound.
const MOST_LEADS: f64 = 4.0;
/// After the queue has run dry, the last sample fades by this factor, so that there is no click.
const FADE: f32 = 0.995;

pub struct Speaker {
    rate: f64,
    queue: VecDeque<[f32; 2]>,
    /// The last sample taken in, and how far past it the next one to be queued lies.
    last_in: [f32; 2],
    phase: f64,
    last_out: [f32; 2],
    is_playing: bool,
    /// Whether more sound is on its way.
    is_fed: bool,
    underruns: u64,
}

impl Speaker {
    /// For a card that takes `rate` samples a second.
    pub fn new(rate: u32) -> Self {
        Self {
            rate: rate.into(),
            queue: VecDeque::new(),
            last_in: [0.0; 2],
            phase: 0.0,
            last_out: [0.0; 2],
            is_playing: false,
            is_fed: false,
            underruns: 0,
        }
    }

    pub fn push(&mut self, samples: &[[i16; 2]]) {
        self.is_fed = true;
        let fullness = self.queue.len() as f64 / (LEAD * self.rate);
        if fullness > MOST_LEADS {
            return;
        }
        let excess = if self.is_playing {
            (4.0 * (fullness - 1.0)).clamp(-1.0, 1.0)
        } else {
            0.0
        };
        let step = f64::from(SAMPLE_RATE) / self.rate * (1.0 + MOST_STRETCH * excess);
        for sample in samples {
            let (from, to) = (self.last_in, sample.map(|level| f32::from(level) / 32768.0));
            while self.phase < 1.0 {
                let part = self.phase as f32;
                self.queue
                    .push_back([0, 1].map(|side| from[side] + (to[side] - from[side]) * part));
                self.phase += step;
            }
            (self.last_in, self.phase) = (to, self.phase - 1.0);
        }
    }

    /// Says that the game is paused, so that running dry is no underrun.
    pub fn rest(&mut self) {
        self.is_fed = false;
    }

    pub fn pull(&mut self) -> [f32; 2] {
        self.is_playing |= self.queue.len() as f64 >= LEAD * self.rate;
        let next = self.is_playing.then(|| self.queue.pop_front()).flatten();
        if next.is_none() && std::mem::take(&mut self.is_playing) && self.is_fed {
            self.underruns += 1;
        }
        self.last_out = next.unwrap_or(self.last_out.map(|level| level * FADE));
        self.last_out
    }

    pub fn underruns(&self) -> u64 {
        self.underruns
    }
}

/// A clock for a device that has none and takes all that it is given at once, as a file does.
#[derive(Default)]
pub struct Pacer {
    /// Seconds of sound that the device has taken.
    taken: f64,
    /// How far ahead it was when it proved to have no clock.
    lead: Option<f64>,
}

impl Pacer {
    /// No card's buffer holds more seconds, and no card's clock is faster.
    const MOST_AHEAD: f64 = 3.0;
    const MOST_SPEED: f64 = 1.02;
    /// Such a device may take a few samples at a time, and a sleep for each would fill a core.
    const LEAST_DELAY: f64 = 0.01;

    /// How long a device must wait that has taken `seconds` more, `elapsed` after it began.
    pub fn delay(&mut self, seconds: f64, elapsed: Duration) -> Duration {
        self.taken += seconds;
        let ahead = self.taken - elapsed.as_secs_f64();
        if self.taken > Self::MOST_AHEAD + Self::MOST_SPEED * elapsed.as_secs_f64() {
            self.lead.get_or_insert(ahead);
        }
        let delay = self.lead.map(|lead| ahead - lead);
        Duration::from_secs_f64(delay.filter(|&it| it >= Self::LEAST_DELAY).unwrap_or(0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Feeds a 440 Hz square wave in frames, every hundredth of them 50 ms late, to a card whose
    /// clock is off by `skew`. Returns the pitch by the card's clock, and the underruns.
    fn play(seconds: u32, skew: f64) -> (f64, u64) {
        const RATE: u32 = 8000;
        let (mut speaker, frame) = (Speaker::new(RATE), SAMPLE_RATE as usize / 60);
        let level = |at: usize| {
            [if (at * 880 / SAMPLE_RATE as usize).is_multiple_of(2) {
                8000
            } else {
                -8000
            }; 2]
        };
        let second: Vec<_> = (0..SAMPLE_RATE as usize).map(level).collect();
        let (mut fed, mut pulled, mut rises, mut last) = (0, 0, 0, 0.0);
        for now in 0..seconds as usize * 60 {
            while fed <= now && now % 100 < 97 {
                speaker.push(&second[fed % 60 * frame..][..frame]);
                fed += 1;
            }
            while f64::from(pulled) < now as f64 / 60.0 * f64::from(RATE) * (1.0 + skew) {
                let [level, _] = speaker.pull();
                rises += u32::from(last < 0.0 && level >= 0.0);
                (last, pulled) = (level, pulled + 1);
            }
        }
        (
            f64::from(rises * RATE) / f64::from(pulled),
            speaker.underruns(),
        )
    }

    #[test]
    fn ten_minutes_keep_their_pitch_on_a_card_that_is_fast_or_slow() {
        for skew in [-0.002, 0.002] {
            let (pitch, underruns) = play(600, skew);
            assert!((pitch * (1.0 + skew) - 440.0).abs() < 0.2, "{pitch} Hz");
            assert_eq!(underruns, 0);
        }
    }

    #[test]
    fn only_a_device_without_a_clock_is_made_to_wait() {
        let (mut card, mut file) = (Pacer::default(), Pacer::default());
        let mut waited = Duration::ZERO;
        for period in 0..60_000 {
            assert!(
                card.delay(0.01, Duration::from_micros(9_950 * period))
                    .is_zero()
            );
            waited += file.delay(0.01, waited);
        }
        assert_eq!(waited.as_secs_f64().round(), 600.0 - Pacer::MOST_AHEAD);
    }

    #[test]
    fn a_card_that_is_far_too_fast_underruns() {
        assert!(play(20, 0.05).1 > 0);
    }
}
