//! What a comparison of two ROMs or two movies came to, as text and as JSON.

use std::fmt::{self, Display, Formatter};

use lockstep_replay::{Diff, Game, Group, Report, Verdict};
use serde_json::{Value, json};

use crate::commands::replay::{exit_for, json, text};
use crate::exit::{Exit, Failure, Result};
use crate::progress::Progress;
use crate::summary::{PlaySummary, count};

pub fn run_to_end(diff: &mut Diff) -> Result<()> {
    let progress = Progress::new(diff.playback());
    while diff.run_tick()? {
        progress.update(diff.playback());
    }
    Ok(())
}

pub struct Compared<'a> {
    diff: &'a Diff,
    report: Report,
    games: [&'a Game; 2],
    /// What the two sides are called.
    sides: [&'a str; 2],
}

impl<'a> Compared<'a> {
    pub fn new(diff: &'a Diff, games: [&'a Game; 2], sides: [&'a str; 2]) -> Self {
        let report = diff.report();
        Self {
            diff,
            report,
            games,
            sides,
        }
    }

    pub fn exit(&self) -> Exit {
        exit_for(self.report.verdict())
    }

    /// `replay`'s document, with more keys.
    pub fn json(&self) -> Result<Value> {
        let ([base, hack], blame) = (self.games, self.diff.blame());
        let document = json::Document::new(hack, &self.report, self.diff.playback().tally());
        let mut document = serde_json::to_value(document).map_err(Failure::bad_input)?;
        document["game"] = json!(crate::summary::GameSummary::of(base));
        document["moved_addresses"] = self.diff.moved_addresses().into();
        let ignored = self
            .diff
            .ignored()
            .map(|(name, count)| json!({ "name": name, "count": count }));
        document["ignored"] = ignored.collect();
        if let Some(finding) = document["findings"].get_mut(0) {
            finding[self.sides[0]] = finding["game"].clone();
            finding[self.sides[1]] = finding["model"].clone();
            let (pc, instruction) = blame.base_writer.clone().unzip();
            finding["base_writer_pc"] = json!(pc.map(|it| format!("{it:06X}")));
            finding["base_instruction"] = json!(instruction);
            let change = blame.change.as_ref().map(|(address, instruction)| {
                json!({ "address": format!("{address:06X}"), "label": hack.label(*address), "instruction": instruction })
            });
            finding["change"] = json!(change);
        }
        Ok(document)
    }

    /// `subject` says what was compared with what.
    pub fn text(&'a self, subject: &'a str) -> impl Display + 'a {
        Page {
            compared: self,
            subject,
        }
    }

    pub fn findings(&self) -> impl Display {
        Findings(self)
    }

    fn finding(&self, f: &mut Formatter<'_>, group: &Group) -> fmt::Result {
        let ([base, hack], finding, blame) = (self.games, &group.first, self.diff.blame());
        text::heading(f, group, base.profile().map(|it| &**it), self.sides)?;
        let is_hack = !std::ptr::eq(base, hack);
        let label = |game: &Game, address| {
            game.label(address)
                .map(|it| format!("   ; {it}"))
                .unwrap_or_default()
        };
        let own = finding
            .writer_pc
            .zip(group.instruction.as_ref())
            .filter(|_| finding.written_in_step);
        if let Some((pc, (instruction, _))) = own {
            writeln!(
                f,
                "  written by ${pc:06X}   {instruction}{}",
                label(hack, pc)
            )?;
        }
        match (&blame.base_writer, own) {
            (Some((pc, _)), Some((own, _))) if !is_hack && *pc == own => {}
            (Some((pc, instruction)), Some(_)) => {
                writeln!(
                    f,
                    "  {:<10} ${pc:06X}   {instruction}{}",
                    format!("in {}", self.sides[0]),
                    label(base, *pc)
                )?;
            }
            (Some((pc, instruction)), None) => {
                let label = finding
                    .writer_pc
                    .map_or_else(|| label(base, *pc), |pc| label(hack, pc));
                writeln!(
                    f,
                    "  written only in {}, by ${pc:06X}   {instruction}{label}",
                    self.sides[0]
                )?;
            }
            (None, Some(_)) => writeln!(f, "  not written so in {}", self.sides[0])?,
            (None, None) => {}
        }
        match &blame.change {
            Some((address, _)) if own.is_some_and(|it| it.0 == *address) => {}
            Some((address, Some(instruction))) => {
                writeln!(
                    f,
                    "  after the changed code at ${address:06X}   {instruction}{}",
                    label(hack, *address)
                )?;
            }
            Some((address, None)) => writeln!(
                f,
                "  after a use of the changed data at ${address:06X}{}",
                label(hack, *address)
            )?,
            None if is_hack => {
                let places = text::nearest(
                    self.diff.changes().map(|it| (it, format!("${it:06X}"))),
                    finding,
                    hack,
                );
                places.map_or(Ok(()), |it| {
                    writeln!(f, "  note: the hack differs from the base at {it}")
                })?;
            }
            None => {}
        }
        if blame.lag_differs {
            writeln!(
                f,
                "  note: one has lagged more than the other in this level, which matters to what waits for art"
            )?;
        }
        if finding.address.is_some() && is_hack {
            let object = finding.owner.as_ref().and_then(|it| it.name.as_deref());
            let field = &finding.field;
            let what = object.map_or(field.clone(), |it| format!("{it}.{field}"));
            writeln!(f, "  if that was meant: --ignore {what}")?;
        }
        writeln!(f)
    }
}

struct Findings<'a>(&'a Compared<'a>);

impl Display for Findings<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut findings = self.0.report.findings.iter();
        findings.try_for_each(|it| self.0.finding(f, it))
    }
}

struct Page<'a> {
    compared: &'a Compared<'a>,
    subject: &'a str,
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Compared { diff, report, .. }, subject) = (self.compared, self.subject);
        self.compared.findings().fmt(f)?;
        let extent = format!(
            "{} in {}",
            count(report.ticks, "tick"),
            count(report.frames, "frame")
        );
        match report.verdict() {
            Verdict::Match => writeln!(f, "match: {subject}, {extent}")?,
            Verdict::Divergence => writeln!(f, "no match: {subject}, {extent}")?,
            Verdict::Inconclusive => {
                writeln!(f, "inconclusive: {}", report.doubt().unwrap_or_default())?;
                writeln!(f, "  ran        {subject}, {extent}")?;
            }
        }
        write!(
            f,
            "  compared   {}",
            count(report.coverage.verified_turns(), "object-tick")
        )?;
        match diff.moved_addresses() {
            0 => writeln!(f)?,
            moved => writeln!(
                f,
                "; {} taken for addresses that have moved",
                count(moved as u64, "value")
            )?,
        }
        for (name, bytes) in diff.ignored() {
            match bytes {
                0 => writeln!(f, "  ignored    {name}, which never differed")?,
                _ => writeln!(f, "  ignored    {name}: {} put back", count(bytes, "byte"))?,
            }
        }
        writeln!(
            f,
            "  played     {}",
            PlaySummary::from(diff.playback().tally())
        )
    }
}
