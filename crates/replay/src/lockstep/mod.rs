//! Runs a game and its model together.

mod alone;
mod modules;
mod pass;
mod recorder;
mod report;
mod second_cpu;
mod sight;
mod subject;
mod survey;
mod trace;

use std::sync::Arc;

use lockstep_compare::Coverage;
use lockstep_profile::Profile;
use lockstep_profile::model::{Mark, ModelProfile};

pub use alone::ModelAlone;
pub(crate) use modules::image_of;
pub use report::{Group, Report, Verdict};
pub use sight::{FieldPair, Sight};
pub use survey::{Placed, Survey};
pub use trace::{Moment, Recording, Trace};

use crate::{Error, Event, Game, Playback, Result};
use recorder::Recorder;
use second_cpu::SecondCpu;
use subject::Subject;

/// A pass that lasts longer has hung. The longest, which fades a level in, takes about 30 frames.
const MAX_FRAMES_IN_A_PASS: u64 = 120;

#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Borrow nothing: end as inconclusive at the first object or step without a model.
    pub strict: bool,
    /// After a finding, take the game's state again and go on.
    pub keep_going: bool,
    /// Compare after every step, so that a difference counts even if it is gone by the tick's end.
    pub every_step: bool,
    /// Follow the rules of the game's remake, to see where that differs from the original.
    pub remake: bool,
    /// With `keep_going`, let the model go its own way for so many passes first, to show where a
    /// finding leads. Those passes are counted, but not compared.
    pub drift: u32,
}

/// A playback with the model in step. A clone goes on independently.
pub struct Lockstep {
    game: Game,
    /// The number of the module that `subject` is for, in a game that has modules.
    module: Option<u16>,
    playback: Playback,
    profile: Arc<Profile>,
    model_profile: Arc<ModelProfile>,
    options: Options,
    subject: Box<dyn Subject>,
    recorder: Recorder,
    /// In the recorder's place, while the model follows the Sega CD's second CPU.
    second: Option<SecondCpu>,
    /// The level that was last seeded.
    level: Option<String>,
    /// Without the coverage since the last seeding.
    report: Report,
    has_ended: bool,
    /// While the model drifts: for how many more passes, and the game's memory after the last.
    drifting: Option<(u32, Arc<[u8]>)>,
    /// Of a [`Recording`].
    ear: Option<trace::Ear>,
}

impl Clone for Lockstep {
    fn clone(&self) -> Self {
        Self {
            game: self.game.clone(),
            module: self.module,
            playback: self.playback.clone(),
            profile: self.profile.clone(),
            model_profile: self.model_profile.clone(),
            options: self.options,
            subject: self.subject.boxed_clone(),
            recorder: self.recorder.clone(),
            second: self.second.clone(),
            level: self.level.clone(),
            report: self.report.clone(),
            has_ended: self.has_ended,
            drifting: self.drifting.clone(),
            ear: self.ear.clone(),
        }
    }
}

/// With the rules that the options ask for.
fn with_rules(
    model: ModelProfile,
    profile: &Profile,
    options: Options,
) -> Result<Arc<ModelProfile>> {
    let model = if options.remake {
        model.as_remake()
    } else {
        Some(model)
    };
    let lacks = || format!("--rules remake is for Sonic CD, not {}", profile.title);
    model.map(Arc::new).ok_or_else(|| Error::BadInput(lacks()))
}

impl Lockstep {
    /// `None` for a game that has no model.
    pub fn new(game: &Game, mut playback: Playback, options: Options) -> Result<Option<Self>> {
        let Some(profile) = game.profile() else {
            return Ok(None);
        };
        let in_profile = |cause| game.fault_in_profile(cause);
        let model_profile = ModelProfile::for_level(profile, playback.level());
        let Some(model_profile) = model_profile.map_err(in_profile)? else {
            return Ok(None);
        };
        let model_profile = with_rules(model_profile, profile, options)?;
        let subject = subject::for_game(
            game.rom().map_or(&[][..], |rom| rom.bytes()).into(),
            profile,
            &model_profile,
        )
        .map_err(in_profile)?;
        let recorder = Recorder::new(
            subject.marks().clone(),
            subject.layout(),
            playback.machine_mut(),
        );
        Ok(Some(Self {
            game: game.clone(),
            module: None,
            playback,
            profile: profile.clone(),
            model_profile,
            options,
            subject,
            recorder,
            second: None,
            level: None,
            report: Report::default(),
            has_ended: false,
            drifting: None,
            ear: None,
        }))
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// For the picture and the sound. What is done to the game's memory here, the model is not told.
    pub fn playback_mut(&mut self) -> &mut Playback {
        &mut self.playback
    }

    /// Changes [`Options::drift`] for the findings to come.
    pub fn set_drift(&mut self, passes: u32) {
        self.options.drift = passes;
    }

    /// A copy that takes its input from `movie` from here on, with a report of its own.
    pub fn branch(&self, movie: &lockstep_media::Movie) -> Result<Self> {
        let mut branch = Self {
            playback: self.playback.branch(movie)?,
            report: Report::default(),
            has_ended: false,
            ..self.clone()
        };
        branch.subject.take_coverage();
        Ok(branch)
    }

    /// Runs to the end of a frame, and tells whether there is more to run. Only bad input is an error.
    pub fn run_frame(&mut self) -> Result<bool> {
        while !self.has_ended {
            let frame = self.playback.frame();
            let event = self.playback.run();
            self.follow_second_cpu(frame);
            match event {
                _ if self.has_ended => {}
                Ok(Event::Address(address)) => {
                    self.follow_loader()?;
                    self.arrive(address);
                }
                Ok(Event::Poll) => {}
                Ok(Event::Frame) => {
                    self.count_unchecked_frame();
                    if self
                        .recorder
                        .began_at()
                        .is_some_and(|frame| self.playback.frame() > frame + MAX_FRAMES_IN_A_PASS)
                    {
                        let cause = format!(
                            "a pass of the game's loop has not ended in {MAX_FRAMES_IN_A_PASS} frames"
                        );
                        self.stall(self.playback.frame(), cause);
                    }
                    break;
                }
                Ok(Event::End) => self.has_ended = true,
                Err(Error::Stalled { frame, cause }) => self.stall(frame, cause),
                Err(error @ Error::LostSync(_)) => self.give_up(error.to_string()),
                Err(error) => return Err(error),
            }
        }
        Ok(!self.has_ended)
    }

    pub fn run_to_end(&mut self) -> Result<Report> {
        while self.run_frame()? {}
        Ok(self.report())
    }

    /// How things stand.
    pub fn report(&self) -> Report {
        let mut report = self.report.clone();
        report.coverage.add(&self.subject.coverage());
        report.frames = report.frames.max(self.playback.frame());
        report
    }

    /// The report without its coverage and frames, which costs nothing.
    pub fn report_so_far(&self) -> &Report {
        &self.report
    }

    /// The game and the model after the last pass. `None` where the model is not following.
    pub fn sight(&self) -> Option<Sight> {
        let on_second_cpu = self.second.as_ref().is_some_and(|it| it.is_in_pass);
        if self.has_ended || self.recorder.began_at().is_none() && !on_second_cpu {
            return None;
        }
        self.subject
            .sight(self.drifting.as_ref().map(|(_, ram)| &ram[..]))
    }

    fn stall(&mut self, frame: u64, mut cause: String) {
        let slots = &self.subject.layout().slots;
        let turn = self.recorder.turn();
        if let Some(name) = turn.and_then(|(id, slot)| slots.name_of(id, Some(slot))) {
            cause += &format!(", in the turn of {name}");
        }
        self.give_up(Error::Stalled { frame, cause }.to_string());
    }

    fn give_up(&mut self, reason: String) {
        self.report.stopped_by = Some(reason);
        self.has_ended = true;
    }

    fn arrive(&mut self, address: u32) {
        self.recorder.collect(&mut self.playback);
        if !self.knows_the_code() || self.second.is_some() {
            return;
        }
        let marks = self.subject.marks().clone();
        for mark in marks.at(address) {
            match mark {
                Mark::Loop { pass, seeds } => {
                    let was_following = self.end_pass(Some(pass));
                    if !self.has_ended && (was_following || seeds && self.seed()) {
                        self.recorder.begin_pass(pass, &mut self.playback);
                    }
                }
                Mark::Leave => _ = self.end_pass(None),
                Mark::Abandon => self.recorder.abandon(),
                Mark::Step(work) if self.recorder.began_at().is_none() => {
                    if marks.objects_step == Some(work) && self.playback.has_started() {
                        self.count_unchecked_pass();
                    }
                }
                _ => self.recorder.mark(mark, &self.playback),
            }
        }
    }

    fn count_unchecked_pass(&mut self) {
        let mode = self
            .profile
            .value("mode")
            .map(|mode| mode.read(self.playback.machine().ram()));
        let name = self
            .model_profile
            .unchecked_in(&self.profile, self.playback.machine().ram())
            .or_else(|| self.model_profile.mode_name(mode? as u32))
            .unwrap_or("other");
        *self.report.unchecked.entry(name.into()).or_default() += 1;
    }

    fn seed(&mut self) -> bool {
        let on_second_cpu = self.second.as_ref().map(|it| &*it.image);
        let ram = on_second_cpu.unwrap_or(self.playback.machine().ram());
        if self
            .model_profile
            .unchecked_in(&self.profile, ram)
            .is_some()
        {
            return false;
        }
        let in_ram = || self.profile.level_in(ram).map(|level| level.id.clone());
        self.level = self.level_of_module(ram).or_else(in_ram);
        let earlier: Coverage = self.subject.take_coverage();
        self.report.coverage.add(&earlier);
        self.drifting = None;
        let seeded = self.subject.seed(ram);
        if let Err(cause) = &seeded {
            self.give_up(format!(
                "the model cannot start {}: {cause}",
                self.level.as_deref().unwrap_or("this level")
            ));
        }
        seeded.is_ok()
    }

    /// Compares the pass that was being recorded, and tells whether there was one.
    fn end_pass(&mut self, next: Option<u8>) -> bool {
        let machine = self.playback.machine();
        let ended = match &mut self.second {
            Some(second) => second.end_pass(next),
            None => (self.recorder.end_pass(next, &self.playback))
                .map(|record| (record, machine.ram(), self.playback.frame())),
        };
        let Some(pass @ (record, ram, _)) = ended else {
            return false;
        };
        let (subject, report) = (&mut *self.subject, &mut self.report);
        if let Some((passes, _)) = self.drifting.take() {
            report.count_pass(pass::is_tick(subject, record));
            if passes > 1 {
                subject.drift(record);
                self.drifting = Some((passes - 1, ram[..].into()));
            } else {
                subject.seed_again(ram);
                report.reseeds += 1;
            }
            return true;
        }
        let mut options = self.options;
        let may_drift = options.keep_going && options.drift > 0;
        options.keep_going &= !may_drift;
        let goes_on = report.compare(subject, pass, &self.level, machine, options);
        if may_drift && !goes_on && report.stopped_by.is_none() {
            self.drifting = Some((options.drift, ram[..].into()));
        } else {
            self.has_ended |= !goes_on;
        }
        true
    }
}
