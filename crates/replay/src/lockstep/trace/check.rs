//! The model against a trace. No instruction of the game is run.

use std::fs::File;
use std::path::{Path, PathBuf};

use lockstep_compare::{Activity, PassRecord};
use lockstep_machine::{Config, Machine};
use lockstep_media::RomFolder;
use lockstep_trace::{Entry, Header, Reader};

use super::{counts, header_of, subject_for};
use crate::lockstep::modules;
use crate::lockstep::subject::Subject;
use crate::{Error, Game, Options, Report, Result, Tally, catalogue};

pub struct Trace {
    path: PathBuf,
    reader: Reader,
}

impl Trace {
    pub fn open(path: &Path) -> Result<Self> {
        let reader = File::open(path).and_then(Reader::new);
        let reader = reader.map_err(|error| lockstep_media::Error::io(path, &error))?;
        Ok(Self {
            path: path.into(),
            reader,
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

    /// `game` gives the levels' content. `progress` is told each pass's frame.
    pub fn check(
        mut self,
        game: &Game,
        options: Options,
        progress: impl Fn(u64),
    ) -> Result<(Report, Tally)> {
        let (profile, mut machine) = (game.profile_for("check")?, game.machine(Config::default()));
        let (mut subject, mut numbering, mut own_level) = self.follow(game, &mut machine)?;
        let mut is_older = numbering.is_older;

        let (mut report, mut record, mut level) = (Report::default(), PassRecord::default(), None);
        let mut goes_on = true;
        // The trace is read to its end whatever is found, for the tally and for any damage.
        let footer = loop {
            let entry = self.reader.read(&mut record);
            let ram = self.reader.ram();
            match entry.map_err(|error| lockstep_media::Error::io(&self.path, &error))? {
                Entry::End(footer) => break footer,
                _ if !goes_on => {}
                Entry::Header => {
                    report.coverage.add(&subject.take_coverage());
                    (subject, numbering, own_level) = self.follow(game, &mut machine)?;
                    is_older |= numbering.is_older;
                }
                Entry::Seed => {
                    let in_ram = || profile.level_in(ram).map(|level| level.id.clone());
                    level = own_level.clone().or_else(in_ram);
                    // For naming the instructions of a program that runs from there.
                    machine.ram_mut().copy_from_slice(ram);
                    report.coverage.add(&subject.take_coverage());
                    if let Err(cause) = subject.seed(ram) {
                        let level = level.as_deref().unwrap_or("this level");
                        report.stopped_by =
                            Some(format!("the model cannot start {level}: {cause}"));
                        goes_on = false;
                    }
                }
                Entry::Pass { frame } => {
                    progress(frame);
                    if numbering.apply(&mut record).is_none() {
                        return Err(self.refuse(
                            "it has a loop, step or slot that this release does not know".into(),
                        ));
                    }
                    goes_on = report.compare(
                        &mut *subject,
                        (&record, ram, frame),
                        &level,
                        &machine,
                        options,
                    );
                }
            }
        };

        let mut tally = Tally::default();
        for (name, count) in counts(&mut tally) {
            *count = footer.counts.get(name).copied().unwrap_or(0);
        }
        report.coverage.add(&subject.coverage());
        report.unchecked = footer.unchecked;
        if goes_on {
            (report.frames, report.stopped_by) = (tally.frames, footer.stopped_by);
        }
        if is_older {
            discount_for_age(&mut report);
        }
        Ok((report, tally))
    }

    /// What compares the passes under the present header, and the level of that header's module.
    /// The module's code goes into `machine`.
    fn follow(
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

    fn refuse(&self, cause: String) -> Error {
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

/// From a trace's numbers to this release's, by way of their names.
struct Numbering {
    loops: Vec<Option<u8>>,
    steps: Vec<Option<u8>>,
    /// Where the trace has each of our inputs.
    inputs: Vec<Option<u8>>,
    slots: usize,
    /// Whether the trace lacks something that is followed now.
    is_older: bool,
}

impl Numbering {
    fn between(then: &Header, now: &Header, slots: usize) -> Self {
        let places = |these: &[Option<String>], among: &[Option<String>]| {
            let place =
                |name: &Option<String>| among.iter().position(|it| it.is_some() && it == name);
            these
                .iter()
                .map(|name| place(name)?.try_into().ok())
                .collect()
        };
        let lists = [
            (&then.loops, &now.loops),
            (&then.steps, &now.steps),
            (&then.inputs, &now.inputs),
        ];
        Self {
            loops: places(&then.loops, &now.loops),
            steps: places(&then.steps, &now.steps),
            inputs: places(&now.inputs, &then.inputs),
            slots,
            is_older: lists
                .iter()
                .any(|(then, now)| now.iter().any(|it| it.is_some() && !then.contains(it))),
        }
    }

    fn apply(&self, record: &mut PassRecord) -> Option<()> {
        let renumber = |list: &[Option<u8>], number: &mut u8| {
            list.get(usize::from(*number))?.map(|new| *number = new)
        };
        renumber(&self.loops, &mut record.pass)?;
        record
            .next
            .iter_mut()
            .try_for_each(|next| renumber(&self.loops, next))?;
        let inputs_moved = (0..)
            .zip(&self.inputs)
            .any(|(ours, &theirs)| theirs != Some(ours));
        for segment in &mut record.segments {
            match &mut segment.activity {
                Activity::Step(_, Some(slot)) if *slot >= self.slots => return None,
                Activity::Step(step, _) | Activity::Interrupt(step) => renumber(&self.steps, step)?,
                Activity::Between | Activity::Poke => {}
            }
            if inputs_moved {
                let stored = segment.inputs;
                for (input, place) in segment.inputs.iter_mut().zip(&self.inputs) {
                    *input = place.map_or(0, |place| stored[usize::from(place)]);
                }
            }
        }
        Some(())
    }
}
