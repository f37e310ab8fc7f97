//! Runs a game as a comparison would, with a listener in the model's place.

use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use lockstep_compare::{Activity, Coverage, Outcome, PassRecord};
use lockstep_profile::model::{Layout, Marks};
use lockstep_profile::{Module, Ram};
use lockstep_trace::{Footer, Header};

use super::{counts, header_of, subject_for};
use crate::lockstep::modules;
use crate::lockstep::subject::Subject;
use crate::{Error, Game, Lockstep, Options, Playback, Report, Result};

/// A point at which a model would be seeded or compared.
pub struct Moment {
    pub ram: Box<Ram>,
    /// The pass that has just ended. `None` as a level begins.
    pub pass: Option<PassRecord>,
    pub is_tick: bool,
    /// As a level begins in a module, what is followed from here on.
    pub header: Option<Header>,
}

pub struct Recording {
    lockstep: Lockstep,
    header: Header,
    moments: Receiver<Moment>,
}

impl Recording {
    pub fn new(game: &Game, playback: Playback) -> Result<Self> {
        let level = playback.level().and_then(|id| game.profile()?.level(id));
        let level = level
            .filter(|it| it.model.is_some())
            .map(|it| it.id.clone());
        let unused = subject_for(game, level.as_deref(), None)?;
        let header = Header {
            level: level.clone(),
            ..header_of(game, &*unused)
        };
        let lockstep = Lockstep::new(game, playback, Options::default())?;
        let mut lockstep = lockstep.ok_or(Error::BadInput("this game has no model".into()))?;
        let (sender, moments) = channel();
        let ear = Ear { sender, level };
        lockstep.subject = ear.listen_to(unused, game, None)?;
        lockstep.ear = Some(ear);
        Ok(Self {
            lockstep,
            header,
            moments,
        })
    }

    /// Runs to the end of a frame, and tells whether there is more to run.
    pub fn run_frame(&mut self) -> Result<bool> {
        self.lockstep.run_frame()
    }

    /// Those since the last call.
    pub fn moments(&self) -> impl Iterator<Item = Moment> {
        self.moments.try_iter()
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn footer(&self) -> Footer {
        let Report {
            stopped_by,
            unchecked,
            ..
        } = self.lockstep.report();
        let counts = counts(&mut self.playback().tally())
            .map(|(name, count)| (name.into(), *count))
            .into();
        Footer {
            stopped_by,
            counts,
            unchecked,
        }
    }

    /// The id of the level that began last.
    pub fn level(&self) -> Option<&str> {
        self.lockstep.level.as_deref()
    }

    pub fn layout(&self) -> &Layout {
        self.lockstep.subject.layout()
    }

    pub fn playback(&self) -> &Playback {
        self.lockstep.playback()
    }

    pub fn playback_mut(&mut self) -> &mut Playback {
        self.lockstep.playback_mut()
    }
}

/// Puts a [`Listener`] in the place of each of a run's subjects.
#[derive(Clone)]
pub struct Ear {
    sender: Sender<Moment>,
    level: Option<String>,
}

impl Ear {
    pub(in crate::lockstep) fn listen_to(
        &self,
        unused: Box<dyn Subject>,
        game: &Game,
        module: Option<&Module>,
    ) -> Result<Box<dyn Subject>> {
        let header = |module: &Module| -> Result<_> {
            let checksum = crc32fast::hash(&modules::file_of(game, module)?);
            Ok(Header {
                level: self.level.clone(),
                module: Some((module.id.clone(), checksum)),
                ..header_of(game, &*unused)
            })
        };
        Ok(Box::new(Listener {
            header: module.map(header).transpose()?,
            unused,
            sender: self.sender.clone(),
        }))
    }
}

/// It finds no difference, so a [`Recording`] never hands out its comparison's report.
struct Listener {
    /// Only says what to follow.
    unused: Box<dyn Subject>,
    header: Option<Header>,
    sender: Sender<Moment>,
}

impl Listener {
    fn hear(&self, ram: &Ram, pass: Option<&PassRecord>) {
        let tick_step = Activity::Step(self.marks().tick_step, None);
        let is_tick =
            pass.is_some_and(|pass| pass.segments.iter().any(|it| it.activity == tick_step));
        let _ = self.sender.send(Moment {
            ram: Box::new(*ram),
            pass: pass.cloned(),
            is_tick,
            header: pass.map_or_else(|| self.header.clone(), |_| None),
        });
    }
}

impl Subject for Listener {
    fn marks(&self) -> &Arc<Marks> {
        self.unused.marks()
    }

    fn layout(&self) -> &Layout {
        self.unused.layout()
    }

    fn names(&self) -> [Vec<String>; 3] {
        self.unused.names()
    }

    fn compare_only(&mut self, _: &[Range<usize>]) {}

    fn seed(&mut self, ram: &Ram) -> Result<(), String> {
        self.hear(ram, None);
        Ok(())
    }

    fn seed_again(&mut self, _: &Ram) {}

    fn check(&mut self, record: &PassRecord, ram: &Ram, _: bool) -> Outcome {
        self.hear(ram, Some(record));
        Outcome::Same
    }

    fn drift(&mut self, _: &PassRecord) {}

    fn sight(&self, _: Option<&[u8]>) -> Option<crate::Sight> {
        None
    }

    fn program(&self) -> (&Arc<[u8]>, Option<&lockstep_sonic::World>) {
        self.unused.program()
    }

    fn first_borrowed(&self) -> Option<String> {
        None
    }

    fn coverage(&self) -> Coverage {
        Coverage::default()
    }

    fn take_coverage(&mut self) -> Coverage {
        Coverage::default()
    }

    fn boxed_clone(&self) -> Box<dyn Subject> {
        Box::new(Self {
            unused: self.unused.boxed_clone(),
            header: self.header.clone(),
            sender: self.sender.clone(),
        })
    }
}
