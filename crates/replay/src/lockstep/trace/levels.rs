//! A trace, level by level. Each level has its own seed, so any of them can be left out.

use std::io;

use lockstep_compare::PassRecord;
use lockstep_machine::{Config, Machine};
use lockstep_trace::{Entry, Footer};

use super::Trace;
use super::numbering::Numbering;
use crate::lockstep::subject::Subject;
use crate::{Error, Game, Options, Report, Result};

pub enum Reached {
    /// Counted from 0.
    Level(usize),
    End(Footer),
}

pub struct Levels<'a> {
    trace: Trace,
    game: &'a Game,
    /// Only for naming instructions.
    machine: Machine,
    subject: Box<dyn Subject>,
    numbering: Numbering,
    /// Of the present header's module.
    own_level: Option<String>,
    begun: usize,
    /// What ended the level that was last compared.
    ahead: Option<Entry>,
    /// Whether any header so far lacks something that is followed now.
    pub is_older: bool,
}

impl<'a> Levels<'a> {
    pub fn new(trace: Trace, game: &'a Game) -> Result<Self> {
        let mut machine = game.machine(Config::default());
        let (subject, numbering, own_level) = trace.follow(game, &mut machine)?;
        Ok(Self {
            is_older: numbering.is_older,
            trace,
            game,
            machine,
            subject,
            numbering,
            own_level,
            begun: 0,
            ahead: None,
        })
    }

    /// Goes to the next level's start. Unless it `may_compare` that or a later one, it needs no modules.
    pub fn advance(&mut self, may_compare: bool) -> Result<Reached> {
        loop {
            let entry = (self.ahead.take()).map_or_else(|| self.trace.reader.skip_passes(), Ok);
            match entry.map_err(|error| self.unreadable(&error))? {
                Entry::End(footer) => return Ok(Reached::End(footer)),
                Entry::Seed => {
                    self.begun += 1;
                    return Ok(Reached::Level(self.begun - 1));
                }
                Entry::Header if may_compare => {
                    (self.subject, self.numbering, self.own_level) =
                        self.trace.follow(self.game, &mut self.machine)?;
                    self.is_older |= self.numbering.is_older;
                }
                Entry::Header | Entry::Pass { .. } => {}
            }
        }
    }

    /// `None` if that level cannot be reached.
    pub fn skip_to(&mut self, wanted: usize) -> Option<()> {
        loop {
            match self.advance(true).ok()? {
                Reached::Level(number) if number == wanted => return Some(()),
                Reached::Level(_) => {}
                Reached::End(_) => return None,
            }
        }
    }

    /// Adds the level that has been reached to `report`, and tells whether the run goes on.
    pub fn compare(
        &mut self,
        report: &mut Report,
        options: Options,
        progress: &dyn Fn(u64),
    ) -> Result<bool> {
        let (profile, ram) = (self.game.profile_for("check")?, self.trace.reader.ram());
        let in_ram = || profile.level_in(ram).map(|level| level.id.clone());
        let level = self.own_level.clone().or_else(in_ram);
        // A program may run from there.
        self.machine.ram_mut().copy_from_slice(ram);
        if let Err(cause) = self.subject.seed(ram) {
            let level = level.as_deref().unwrap_or("this level");
            report.stopped_by = Some(format!("the model cannot start {level}: {cause}"));
            return Ok(false);
        }
        let (mut record, mut goes_on) = (PassRecord::default(), true);
        while goes_on {
            let entry = self.trace.reader.read(&mut record);
            let entry = entry.map_err(|error| self.unreadable(&error))?;
            let Entry::Pass { frame } = entry else {
                self.ahead = Some(entry);
                break;
            };
            progress(frame);
            self.numbering.apply(&mut record).ok_or_else(|| {
                let cause = "it has a loop, step or slot that this release does not know";
                self.trace.refuse(cause.into())
            })?;
            let pass = (&record, self.trace.reader.ram(), frame);
            goes_on = report.compare(&mut *self.subject, pass, &level, &self.machine, options);
        }
        report.coverage.add(&self.subject.take_coverage());
        Ok(goes_on)
    }

    fn unreadable(&self, error: &io::Error) -> Error {
        lockstep_media::Error::io(&self.trace.path, error).into()
    }
}
