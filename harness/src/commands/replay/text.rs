//! A comparison's report as text. A finding reads like a compiler's error.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use lockstep_mechanics::inspect::Unit;
use lockstep_media::rom::Difference;
use lockstep_profile::Profile;
use lockstep_replay::{Actor, Finding, Game, Group, Reading, Report, Tally, Verdict};

use super::json::ranked;
use crate::summary::{GameSummary, PlaySummary, count};

const MOST_FINDINGS: usize = 20;
const MOST_RANKED: usize = 8;
const MOST_DIFFERENCES: usize = 4;

pub struct Page<'a> {
    pub game: &'a Game,
    pub profile: &'a Profile,
    pub report: &'a Report,
    pub tally: Tally,
    /// Between a modified ROM and its original.
    pub differences: Vec<Difference>,
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let report = self.report;
        self.findings().fmt(f)?;
        if let Some(more) = report
            .findings
            .len()
            .checked_sub(MOST_FINDINGS)
            .filter(|&more| more > 0)
        {
            writeln!(f, "and {} more, which --json lists\n", more)?;
        }
        let game = GameSummary::of(self.game)
            .map_or_else(|| self.profile.title.clone(), |it| it.to_string());
        let extent = format!(
            "{} in {}",
            count(report.ticks, "tick"),
            count(report.frames, "frame")
        );
        match (report.verdict(), report.doubt()) {
            (Verdict::Match, _) => writeln!(f, "match: {game}, {extent}")?,
            (Verdict::Inconclusive, Some(reason)) => {
                writeln!(f, "inconclusive: {reason}\n  ran        {game}, {extent}")?
            }
            (_, reason) => {
                writeln!(f, "no match: {game}, {extent}")?;
                reason.map_or(Ok(()), |reason| writeln!(f, "  stopped    {reason}"))?;
            }
        }
        if report.reseeds > 0 {
            writeln!(
                f,
                "  reseeded   the model took the game's state again {}",
                count(report.reseeds, "time")
            )?;
        }
        self.coverage(f)?;
        writeln!(f, "  played     {}", PlaySummary::from(self.tally))
    }
}

/// A page's findings, without its summary.
pub struct Findings<'a>(&'a Page<'a>);

impl Display for Findings<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut groups = self.0.report.findings.iter().take(MOST_FINDINGS);
        groups.try_for_each(|group| self.0.finding(f, group))
    }
}

impl Page<'_> {
    pub fn findings(&self) -> Findings<'_> {
        Findings(self)
    }

    fn coverage(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let coverage = &self.report.coverage;
        let (verified, all) = (
            coverage.verified_turns(),
            coverage.verified_turns() + coverage.borrowed_turns(),
        );
        // Rounded down, so that 100% means all.
        let share = (verified * 1000).checked_div(all).unwrap_or(0);
        write!(
            f,
            "  coverage   {}.{}%: {verified} of {all} object-ticks verified",
            share / 10,
            share % 10
        )?;
        if coverage.borrowed.is_empty() && coverage.borrowed_steps.is_empty() {
            writeln!(f, ", nothing borrowed")?;
        } else {
            writeln!(f, ", {} borrowed", count(coverage.borrowed_writes, "write"))?;
        }
        ranking(f, "borrowed   objects", &coverage.borrowed)?;
        ranking(f, "borrowed   steps", &coverage.borrowed_steps)?;
        ranking(f, "unchecked  object passes", &self.report.unchecked)
    }

    fn finding(&self, f: &mut Formatter<'_>, group: &Group) -> fmt::Result {
        let finding = &group.first;
        heading(f, group, Some(self.profile), ["game", "model"])?;
        if let Some((pc, (instruction, _))) = finding.writer_pc.zip(group.instruction.as_ref()) {
            let earlier = if finding.written_in_step {
                ""
            } else {
                "   (earlier: in this step only the model changed it)"
            };
            let label = self
                .game
                .label(pc)
                .map(|it| format!("   ; {it}"))
                .unwrap_or_default();
            writeln!(f, "  written by ${pc:06X}   {instruction}{label}{earlier}")?;
        } else if finding.address.is_some() {
            writeln!(f, "  the game has not written it since the level began")?;
        }
        match &finding.actor {
            Some(_) if finding.actor == finding.owner => {}
            Some(actor) => writeln!(f, "  in the turn of {}, slot {}", title(actor), actor.slot)?,
            None => writeln!(f, "  in the step: {}", finding.step.replace('_', " "))?,
        }
        if group.on_second_cpu {
            writeln!(
                f,
                "  on the second CPU, whose addresses --at takes after sub:"
            )?;
        }
        if group.count > 1 {
            writeln!(f, "  seen {}", count(group.count, "time"))?;
        }
        self.modifications(f, finding)?;
        writeln!(f)
    }

    fn modifications(&self, f: &mut Formatter<'_>, finding: &Finding) -> fmt::Result {
        let places = self
            .differences
            .iter()
            .map(|it| (it.range.start, it.to_string()));
        let dump = self.game.rom().and_then(|rom| rom.dump());
        match dump.zip(nearest(places, finding, self.game)) {
            Some((dump, places)) => writeln!(f, "  note: this ROM differs from {dump} at {places}"),
            None => Ok(()),
        }
    }
}

/// What differs, where, and the value on each of the two `sides`.
pub fn heading(
    f: &mut Formatter<'_>,
    group: &Group,
    profile: Option<&Profile>,
    sides: [&str; 2],
) -> fmt::Result {
    let finding = &group.first;
    let level = group
        .level
        .as_deref()
        .and_then(|id| profile?.level(id))
        .map_or("unknown level", |level| &level.name);
    let owner = finding
        .owner
        .as_ref()
        .map(|owner| format!("{}'s ", title(owner)))
        .unwrap_or_default();
    writeln!(
        f,
        "divergence: {owner}{}, {level}, tick {} (frame {})",
        finding.field, group.tick, finding.frame
    )?;

    let slot = finding
        .owner
        .as_ref()
        .map(|owner| format!("slot {}, ", owner.slot))
        .unwrap_or_default();
    let place = finding
        .address
        .map(|address| format!("{slot}${address:06X}"))
        .unwrap_or_default();
    let width = sides[0].len().max(sides[1].len());
    writeln!(
        f,
        "  {place:<20} {:<width$} {}",
        sides[0],
        value(finding, &finding.game)
    )?;
    writeln!(
        f,
        "  {:<20} {:<width$} {}",
        "",
        sides[1],
        value(finding, &finding.model)
    )
}

/// A list of places in the ROM, each an address and its text. Those nearest to the instruction come first.
pub fn nearest(
    places: impl Iterator<Item = (u32, String)>,
    finding: &Finding,
    game: &Game,
) -> Option<String> {
    let mut places: Vec<_> = places.collect();
    places.first()?;
    places.sort_by_key(|it| it.0.abs_diff(finding.writer_pc.unwrap_or(0)));
    let labelled = |(address, text): &(u32, String)| match game.label(*address) {
        Some(label) => format!("{text} ({label})"),
        None => text.clone(),
    };
    let shown: Vec<_> = places.iter().take(MOST_DIFFERENCES).map(labelled).collect();
    Some(match places.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    })
}

fn ranking(f: &mut Formatter<'_>, heading: &str, counts: &BTreeMap<String, u64>) -> fmt::Result {
    if counts.is_empty() {
        return Ok(());
    }
    let mut list: Vec<_> = ranked(counts)
        .iter()
        .take(MOST_RANKED)
        .map(|it| format!("{} {}", it.name, it.count))
        .collect();
    if counts.len() > MOST_RANKED {
        list.push(format!("and {} more", counts.len() - MOST_RANKED));
    }
    writeln!(f, "  {heading}: {}", list.join(", "))
}

/// `buzz_bomber` is Buzz Bomber.
pub fn title(actor: &Actor) -> String {
    let capitalised = |word: &str| {
        word.char_indices()
            .map(|(place, c)| {
                if place == 0 {
                    c.to_ascii_uppercase()
                } else {
                    c
                }
            })
            .collect::<String>()
    };
    actor.name.as_deref().map_or("a free slot".into(), |name| {
        name.split('_')
            .map(capitalised)
            .collect::<Vec<_>>()
            .join(" ")
    })
}

fn value(finding: &Finding, reading: &Reading) -> String {
    let (number, digits) = (reading.number, usize::from(finding.size) * 2);
    let hex = format!(
        "${:0digits$X}",
        number as u64 & u64::MAX >> (64 - 4 * digits)
    );
    match (&reading.name, finding.unit) {
        (Some(name), _) if finding.address.is_none() => name.clone(),
        (Some(name), _) => format!("{name} ({hex})"),
        (_, Unit::Speed) => format!("{:.5} ({hex})", number as f64 / 256.0),
        (_, Unit::Angle) => format!(
            "{:.1}° ({hex})",
            (256 - number) as f64 % 256.0 * 360.0 / 256.0
        ),
        (_, Unit::Flag) if number <= 1 => if number == 0 { "no" } else { "yes" }.into(),
        (_, Unit::Sprites | Unit::Art) => hex,
        _ => format!("{number} ({hex})"),
    }
}
