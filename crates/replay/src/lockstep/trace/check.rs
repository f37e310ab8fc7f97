//! The model against a trace. No instruction of the game is run.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use lockstep_machine::Machine;
use lockstep_media::RomFolder;
use lockstep_trace::{Header, Reader};

use super::levels::{Levels, Reached};
use super::numbering::Numbering;
use super::{counts, header_of, subject_for};
use crate::lockstep::modules;
use crate::lockstep::subject::Subject;
use crate::{Error, Game, Options, Report, Result, Tally, catalogue};

/// Each thread inflates the whole trace, so more would gain nothing.
const MOST_THREADS: usize = 16;
const STACK_BYTES: usize = 16 << 20;

pub struct Trace {
    pub(super) path: PathBuf,
    pub(super) reader: Reader,
    threads: usize,
}

impl Trace {
    pub fn open(path: &Path) -> Result<Self> {
        let reader = File::open(path).and_then(Reader::new);
        let reader = reader.map_err(|error| lockstep_media::Error::io(path, &error))?;
        Ok(Self {
            path: path.into(),
            reader,
            threads: 1,
        })
    }

    /// The revision that it was recorded on, or failing that any, which `check` then refuses.
    pub fn find_game(&self, folder: &RomFolder) -> Result<Game> {
        let Header { game, revision, .. } = self.reader.header();
        if !crate::game_ids().contains(&game.as_str()) {
            return Err(self.refuse(format!(
                "a trace of \"{game}\", which this release does not know"
            )));
        }
        let dump = catalogue()
            .revisions(game)
            .find(|dump| dump.revision() == revision.as_deref());
        match dump.and_then(|dump| folder.find_dump(dump, catalogue())) {
            Some(rom) => Game::from_rom(rom),
            None => Game::open(game.as_ref(), folder, None),
        }
    }

    pub fn is_of(&self, game: &Game) -> bool {
        self.reader.header().sha1 == game.rom().map(|rom| rom.sha1())
    }

    /// Lets so many levels be checked at once. The result is the same.
    pub fn on_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// `game` gives the levels' content. `progress` is told passes' frames.
    pub fn check(
        self,
        game: &Game,
        options: Options,
        progress: impl Fn(u64),
    ) -> Result<(Report, Tally)> {
        let mut matched = self.matching_levels(game, options, &progress);
        let mut levels = Levels::new(self, game)?;
        let (mut report, mut goes_on) = (Report::default(), true);
        // The trace is read to its end whatever is found, for the tally.
        let footer = loop {
            match levels.advance(goes_on)? {
                Reached::End(footer) => break footer,
                Reached::Level(_) if !goes_on => {}
                Reached::Level(number) => match matched.remove(&number) {
                    Some(level) => {
                        report.ticks += level.ticks;
                        report.other_passes += level.other_passes;
                        report.coverage.add(&level.coverage);
                    }
                    None => goes_on = levels.compare(&mut report, options, &progress)?,
                },
            }
        };

        let mut tally = Tally::default();
        for (name, count) in counts(&mut tally) {
            *count = footer.counts.get(name).copied().unwrap_or(0);
        }
        report.unchecked = footer.unchecked;
        if goes_on {
            (report.frames, report.stopped_by) = (tally.frames, footer.stopped_by);
        }
        if levels.is_older {
            discount_for_age(&mut report);
        }
        Ok((report, tally))
    }

    /// The reports of levels in which all agreed, by their numbers, found on several threads. Any
    /// other level is left to be gone through in its turn, since its report depends on those before.
    fn matching_levels(
        &self,
        game: &Game,
        mut options: Options,
        progress: &dyn Fn(u64),
    ) -> BTreeMap<usize, Report> {
        if self.threads < 2 || !self.reader.has_separate_levels() {
            return BTreeMap::new();
        }
        let is_one_finding_all = !std::mem::take(&mut options.keep_going);
        let (path, checksum) = (&self.path, self.reader.checksum());
        let (next, is_over) = (AtomicUsize::new(0), AtomicBool::new(false));
        let matched = Mutex::new(BTreeMap::new());
        let work = |progress: &dyn Fn(u64)| -> Option<()> {
            let again = Self::open(path).ok();
            let again = again.filter(|it| it.reader.checksum() == checksum)?;
            let mut levels = Levels::new(again, game).ok()?;
            while !is_over.load(Ordering::Relaxed) {
                let wanted = next.fetch_add(1, Ordering::Relaxed);
                levels.skip_to(wanted)?;
                let mut report = Report::default();
                if levels.compare(&mut report, options, progress).ok()? {
                    matched.lock().ok()?.insert(wanted, report);
                } else if is_one_finding_all {
                    is_over.store(true, Ordering::Relaxed);
                }
            }
            Some(())
        };
        thread::scope(|scope| {
            for _ in 1..self.threads.min(MOST_THREADS) {
                // A thread that cannot be started leaves its share to the others.
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                let _ = builder.spawn_scoped(scope, || work(&|_| {}));
            }
            work(progress);
        });
        matched.into_inner().unwrap_or_default()
    }

    /// What compares the passes under the present header, and the level of that header's module.
    /// The module's code goes into `machine`.
    pub(super) fn follow(
        &self,
        game: &Game,
        machine: &mut Machine,
    ) -> Result<(Box<dyn Subject>, Numbering, Option<String>)> {
        let (then, profile) = (self.reader.header(), game.profile_for("check")?);
        let path = game.path().display();
        if (&then.game, &then.revision) != (&profile.id, &profile.revision) {
            let [then, now] = [
                (&then.game, &then.revision),
                (&profile.id, &profile.revision),
            ]
            .map(|(id, revision)| format!("{id} {}", revision.as_deref().unwrap_or("")));
            let (then, now) = (then.trim(), now.trim());
            return Err(self.refuse(format!("a trace of {then}, and {path} is {now}")));
        }
        let mut module = None;
        if let Some((id, checksum)) = &then.module {
            let mut known = profile.modules.iter().flat_map(|it| &it.known);
            let found = known.find(|it| it.id == *id).ok_or_else(|| {
                self.refuse(format!(
                    "it has the module {id}, which this release does not know"
                ))
            })?;
            let code = modules::file_of(game, found)?;
            if crc32fast::hash(&code) != *checksum {
                return Err(self.refuse(format!(
                    "{} is not the same on {path}: give the disc that was recorded with --game",
                    found.name
                )));
            }
            if let Some(sega_cd) = machine.sega_cd_mut() {
                let word_ram = sega_cd.word_ram_mut().iter_mut();
                word_ram.zip(code).for_each(|(to, byte)| *to = byte);
            }
            module = Some(found);
        }
        let mut subject = subject_for(game, then.level.as_deref(), module)?;
        let now = header_of(game, &*subject);
        subject.compare_only(&then.stretches);
        let mut numbering = Numbering::between(then, &now, subject.layout().slots.count);
        numbering.is_older |= subject.layout().compared != now.stretches;
        let level = module.and_then(|module| modules::level_of(profile, module, 0));
        Ok((subject, numbering, level))
    }

    pub(super) fn refuse(&self, cause: String) -> Error {
        lockstep_media::Error::new(&self.path, cause).into()
    }
}

/// The model has grown since the trace was made. What was stored is still compared, but a difference
/// may come from what was not.
fn discount_for_age(report: &mut Report) {
    let passes = report.ticks + report.other_passes;
    report
        .unchecked
        .insert("state that this older trace lacks".into(), passes);
    if let Some(group) = std::mem::take(&mut report.findings).first() {
        report.stopped_by = Some(format!(
            "{} differs at frame {}, but the model now follows more than this trace holds: record it again",
            group.first.field, group.first.frame
        ));
    }
}
