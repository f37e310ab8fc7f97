//! The sound card, through cpal.

use std::error::Error;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};

use crate::speaker::{Pacer, Speaker};

pub struct Sound {
    speaker: Arc<Mutex<Speaker>>,
    _stream: Stream,
}

impl Sound {
    pub fn open() -> Result<Self, Box<dyn Error>> {
        let device = cpal::default_host()
            .default_output_device()
            .ok_or("there is none")?;
        let config = device.default_output_config()?;
        match config.sample_format() {
            SampleFormat::I16 => Self::start::<i16>(&device, config.into()),
            SampleFormat::I32 => Self::start::<i32>(&device, config.into()),
            _ => Self::start::<f32>(&device, config.into()),
        }
    }

    fn start<T: SizedSample + FromSample<f32>>(
        device: &Device,
        config: StreamConfig,
    ) -> Result<Self, Box<dyn Error>> {
        let speaker = Arc::new(Mutex::new(Speaker::new(config.sample_rate)));
        let (source, channels) = (speaker.clone(), usize::from(config.channels));
        let (mut pacer, mut start, rate) = (Pacer::default(), None, f64::from(config.sample_rate));
        let fill = move |out: &mut [T], _: &cpal::OutputCallbackInfo| {
            let elapsed = start.get_or_insert_with(Instant::now).elapsed();
            std::thread::sleep(pacer.delay((out.len() / channels) as f64 / rate, elapsed));
            let mut speaker = source.lock().unwrap_or_else(PoisonError::into_inner);
            for frame in out.chunks_mut(channels) {
                let [left, right] = speaker.pull();
                let sides = if channels == 1 {
                    [(left + right) / 2.0, 0.0]
                } else {
                    [left, right]
                };
                for (channel, sample) in frame.iter_mut().enumerate() {
                    *sample = T::from_sample(sides.get(channel).copied().unwrap_or(0.0));
                }
            }
        };
        // The game plays on if the card goes away.
        let stream = device.build_output_stream(config, fill, |_| {}, None)?;
        stream.play()?;
        Ok(Self {
            speaker,
            _stream: stream,
        })
    }

    pub fn speaker(&self) -> MutexGuard<'_, Speaker> {
        self.speaker.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
