//! The Mega Drive's sound chips: the YM2612 and the PSG.
//!
//! Times are in master clocks since power-on. The chips catch up only when touched, and make sound
//! only when given a [`Mixer`]. What a program can read never depends on that.

#![forbid(unsafe_code)]

mod fm;
mod mixer;
mod psg;
mod status;
mod steps;

pub use fm::{Detail, Fm};
pub use mixer::{FmEvent, Mixer, SAMPLE_RATE};

use psg::Psg;
use status::Status;

/// Master clocks in one sample of the YM2612.
pub const FM_SAMPLE_CLOCKS: u64 = 7 * 6 * 24;

/// Both chips, as plain data.
///
/// Two are equal when their registers, timers and flags are. Oscillators and envelopes, which stand
/// still while sound is off, do not count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sound {
    /// The selected FM register, with the bank in bit 8.
    selected: u16,
    status: Status,
    fm: Fm,
    psg: Psg,
}

impl Sound {
    /// The state at power-on.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads one of the YM2612's four ports. The discrete chip answers only on the first.
    #[inline]
    pub fn read_fm(&self, now: u64, port: u8) -> u8 {
        match port & 3 {
            0 => self.status.read(now),
            _ => 0,
        }
    }

    /// The first time after `now` at which the status could read differently without a write.
    #[inline]
    pub fn fm_status_steady_until(&self, now: u64) -> u64 {
        self.status.steady_until(now)
    }

    /// Writes to one of the YM2612's four ports. The bank goes with the address, not with the data.
    #[inline]
    pub fn write_fm(&mut self, now: u64, port: u8, value: u8, mixer: Option<&mut Mixer>) {
        if port & 1 == 0 {
            self.selected = u16::from(port & 2) << 7 | u16::from(value);
            return;
        }
        if let Some(mixer) = mixer {
            self.run_fm(now, mixer);
            let register = self.selected;
            mixer.note(FmEvent::Write { register, value });
        }
        self.status.write(now, self.selected, value);
        self.fm.write(self.selected, value);
    }

    /// The YM2612's reset line, which it shares with the Z80.
    pub fn reset_fm(&mut self, now: u64, mixer: Option<&mut Mixer>) {
        if let Some(mixer) = mixer {
            self.run_fm(now, mixer);
            mixer.note(FmEvent::Reset);
        }
        self.status.reset();
        self.fm = Fm::default();
    }

    /// Puts the YM2612 back as it was, and leaves the PSG.
    pub fn restore_fm(&mut self, earlier: &Self) {
        self.selected = earlier.selected;
        self.status.clone_from(&earlier.status);
        self.fm.clone_from(&earlier.fm);
    }

    /// Makes `now` a tick of the clock that times the busy flag. Genesis Plus GX restarts that clock
    /// with each frame, and the lag in movies made on it follows from that.
    pub fn align_busy_clock(&mut self, now: u64) {
        self.status.align_busy_clock(now);
    }

    #[inline]
    pub fn write_psg(&mut self, now: u64, value: u8, mixer: Option<&mut Mixer>) {
        if let Some(mixer) = mixer {
            self.psg.run(now, mixer);
        }
        self.psg.write(value);
    }

    /// Appends the sound up to `now`, as left and right samples at [`SAMPLE_RATE`].
    pub fn take_samples(&mut self, now: u64, mixer: &mut Mixer, samples: &mut Vec<[i16; 2]>) {
        self.run_fm(now, mixer);
        self.psg.run(now, mixer);
        mixer.take(now, samples);
    }

    fn run_fm(&mut self, now: u64, mixer: &mut Mixer) {
        for sample in mixer.claim_fm_samples(now) {
            if self.fm.is_keyed_by_timer() && self.status.timer_a_overflows_at(sample) {
                self.fm.key_by_timer();
            }
            mixer.set_fm(sample * FM_SAMPLE_CLOCKS, self.fm.sample(Detail::Full));
        }
    }
}

/// State that only the ear can observe, and so is left out of comparisons.
#[derive(Clone, Debug, Default)]
struct Unobservable<T>(T);

impl<T> PartialEq for Unobservable<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Unobservable<T> {}
