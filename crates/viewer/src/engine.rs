//! A game that runs a frame at a time, with its model if it has one.

use std::sync::Arc;

use lockstep_machine::Machine;
use lockstep_machine::segacd::asic::Recording;
use lockstep_media::movie::Pad;
use lockstep_replay::{
    Error, Event, Game, Group, Lockstep, Options, Playback, Result, Setup, Sight,
};

use crate::canvas::{BLACK, Canvas};

/// For how many passes the model goes its own way after a finding, so that its ghost can be seen.
pub const DRIFT: u32 = 90;
/// An operation of the ASIC that is older than this is not part of what is on screen.
const ASIC_FRAMES: u64 = 30;

#[derive(Clone)]
enum Run {
    Compared(Box<Lockstep>),
    Alone(Box<Playback>),
}

#[derive(Clone)]
pub struct Engine {
    run: Run,
    /// Why the comparison, or the machine itself, has stopped.
    trouble: Option<String>,
    /// The last operation, and the frame in which it ended.
    asic: Option<(Arc<Recording>, u64)>,
}

/// One frame's picture, and the state that it shows.
#[derive(Clone)]
pub struct Shot {
    pub frame: u64,
    pub tick: u64,
    pub picture: Canvas,
    pub pad: Pad,
    pub sight: Option<Sight>,
    pub is_player_dead: bool,
    /// The latest new kind of finding, while the model drifts on from it.
    pub finding: Option<Group>,
    pub asic: Option<Arc<Recording>>,
}

impl Engine {
    /// It goes on past the end of its movie.
    pub fn new(game: &Game, setup: &Setup, mut options: Options) -> Result<Self> {
        let mut setup = setup.clone();
        setup.frames = Some(u64::MAX);
        let mut playback = Playback::new(game, &setup)?;
        playback.log_polls();
        if let Some(add_on) = playback.machine_mut().sega_cd_mut() {
            add_on.asic_mut().record_after(0);
        }
        (options.keep_going, options.drift, options.strict) = (true, DRIFT, false);
        let run = match Lockstep::new(game, playback.clone(), options)? {
            Some(lockstep) => Run::Compared(Box::new(lockstep)),
            None => Run::Alone(Box::new(playback)),
        };
        Ok(Self {
            run,
            trouble: None,
            asic: None,
        })
    }

    pub fn playback(&self) -> &Playback {
        match &self.run {
            Run::Compared(lockstep) => lockstep.playback(),
            Run::Alone(playback) => playback,
        }
    }

    pub fn playback_mut(&mut self) -> &mut Playback {
        match &mut self.run {
            Run::Compared(lockstep) => lockstep.playback_mut(),
            Run::Alone(playback) => playback,
        }
    }

    fn lockstep(&self) -> Option<&Lockstep> {
        match &self.run {
            Run::Compared(lockstep) => Some(lockstep),
            Run::Alone(_) => None,
        }
    }

    /// Whether the model goes its own way after a finding, or takes the game's state at once.
    pub fn set_drifting(&mut self, on: bool) {
        if let Run::Compared(lockstep) = &mut self.run {
            lockstep.set_drift(if on { DRIFT } else { 0 });
        }
    }

    pub fn has_model(&self) -> bool {
        self.lockstep().is_some()
    }

    /// How many frames have been run.
    pub fn frame(&self) -> u64 {
        self.playback().frame()
    }

    /// As `lockstep replay` counts them.
    pub fn tick(&self) -> u64 {
        self.lockstep()
            .map_or(self.playback().tally().ticks, |it| it.report_so_far().ticks)
    }

    pub fn findings(&self) -> &[Group] {
        self.lockstep()
            .map_or(&[], |it| &it.report_so_far().findings)
    }

    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    /// A copy to keep, without the memory of a picture or sound.
    pub fn dormant(&self) -> Self {
        let mut copy = self.clone();
        let machine = copy.playback_mut().machine_mut();
        machine.set_picture(false);
        machine.set_sound(false);
        copy
    }

    /// Runs a frame unseen, and tells whether there was one.
    pub fn skip(&mut self, pad: Option<Pad>) -> bool {
        self.playback_mut().machine_mut().set_picture(false);
        self.run_frame(pad)
    }

    /// Runs a frame and shows it. A game draws each tick in the frame after it, so the picture goes
    /// with the state from before the frame.
    pub fn shoot(&mut self, pad: Option<Pad>) -> Option<Shot> {
        let (frame, tick) = (self.frame(), self.tick());
        let sight = self.lockstep().and_then(Lockstep::sight);
        let is_current = |group: &&Group| {
            sight.as_ref().is_some_and(Sight::is_drifting) && tick < group.tick + u64::from(DRIFT)
        };
        let finding = self.findings().last().filter(is_current).cloned();
        let is_player_dead = self.playback().is_player_dead();
        self.playback_mut().machine_mut().set_picture(true);
        self.run_frame(pad).then(|| Shot {
            frame,
            tick,
            picture: picture_of(self.playback().machine()),
            pad: self.playback().pads()[0],
            sight,
            is_player_dead,
            finding,
            asic: self
                .asic
                .clone()
                .filter(|(_, at)| frame < at + ASIC_FRAMES)
                .map(|(it, _)| it),
        })
    }

    /// With a `pad`, any movie is dropped.
    fn run_frame(&mut self, pad: Option<Pad>) -> bool {
        let frame = self.frame();
        if let Some(pad) = pad {
            self.playback_mut().steer([pad, Pad::NONE]);
        }
        if let Run::Compared(lockstep) = &mut self.run {
            let stopped_by = match lockstep.run_frame() {
                Ok(true) => None,
                Ok(false) => lockstep.report_so_far().stopped_by.clone(),
                Err(error) => Some(error.to_string()),
            };
            if let Some(cause) = stopped_by {
                self.trouble = Some(format!("The comparison has stopped: {cause}"));
                self.run = Run::Alone(Box::new(lockstep.playback().clone()));
            }
        }
        if let Run::Alone(playback) = &mut self.run {
            while playback.frame() == frame {
                match playback.run() {
                    Ok(Event::End) => break,
                    Ok(_) => {}
                    Err(error @ Error::LostSync(_)) => self.trouble = Some(error.to_string()),
                    Err(error) => {
                        self.trouble = Some(error.to_string());
                        break;
                    }
                }
            }
            playback.machine_mut().clear_accesses();
        }
        if let Some(add_on) = self.playback_mut().machine_mut().sega_cd_mut()
            && let Some(recording) = add_on.asic_mut().recording().cloned()
        {
            add_on.asic_mut().record_after(0);
            self.asic = Some((Arc::new(recording), frame));
        }
        self.frame() > frame
    }
}

/// Of an interlaced picture, the field that was drawn last.
fn picture_of(machine: &Machine) -> Canvas {
    let Some(picture) = machine.picture().filter(|it| !it.pixels().is_empty()) else {
        return Canvas::new(320, 224, BLACK);
    };
    let fields = if picture.height() > 240 { 2 } else { 1 };
    let rows = picture.pixels().chunks(picture.width());
    let rows = rows.skip(picture.field() % fields).step_by(fields);
    Canvas {
        width: picture.width() as i32,
        height: (picture.height() / fields) as i32,
        pixels: rows.collect::<Vec<_>>().concat(),
    }
}
