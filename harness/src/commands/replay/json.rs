//! A comparison's report as JSON.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use lockstep_replay::{Game, Group, Report, Tally, Verdict};
use serde::Serialize;

use crate::output::SCHEMA;
use crate::summary::{GameSummary, PlaySummary};

#[derive(Serialize)]
pub struct Document<'a> {
    schema: u32,
    verdict: &'static str,
    /// Why the run could not go on, or compared nothing.
    reason: Option<&'a str>,
    game: Option<GameSummary>,
    frames: u64,
    ticks: u64,
    other_passes: u64,
    #[serde(flatten)]
    played: PlaySummary,
    coverage: Coverage<'a>,
    unchecked: Vec<Ranked<'a>>,
    reseeds: u64,
    findings: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct Coverage<'a> {
    verified: u64,
    borrowed: u64,
    borrowed_writes: u64,
    verified_objects: Vec<Ranked<'a>>,
    borrowed_objects: Vec<Ranked<'a>>,
    borrowed_steps: Vec<Ranked<'a>>,
}

#[derive(Serialize)]
pub struct Ranked<'a> {
    pub name: &'a str,
    pub count: u64,
}

/// The most frequent first.
pub fn ranked(counts: &BTreeMap<String, u64>) -> Vec<Ranked<'_>> {
    let mut list: Vec<_> = counts
        .iter()
        .map(|(name, &count)| Ranked { name, count })
        .collect();
    list.sort_by_key(|it| Reverse(it.count));
    list
}

#[derive(Serialize)]
struct Finding<'a> {
    frame: u64,
    tick: u64,
    level: Option<&'a str>,
    slot: Option<usize>,
    object: Option<&'a str>,
    field: &'a str,
    address: Option<String>,
    game: i64,
    model: i64,
    writer_pc: Option<String>,
    /// Of the writer, if the game has symbols.
    label: Option<String>,
    instruction: Option<&'a str>,
    step: &'a str,
    /// Whose turn it was, which need not be the field's owner.
    acting_slot: Option<usize>,
    acting_object: Option<&'a str>,
    count: u64,
    /// Whether `address` and `writer_pc` are those of the Sega CD's second CPU.
    on_second_cpu: bool,
}

impl<'a> Finding<'a> {
    fn new(group: &'a Group, game: &Game) -> Self {
        let (finding, hex) = (&group.first, |address: u32| format!("{address:06X}"));
        Self {
            frame: finding.frame,
            tick: group.tick,
            level: group.level.as_deref(),
            slot: finding.subject().map(|it| it.slot),
            object: finding.subject().and_then(|it| it.name.as_deref()),
            field: &finding.field,
            address: finding.address.map(hex),
            game: finding.game.number,
            model: finding.model.number,
            writer_pc: finding.writer_pc.map(hex),
            label: finding.writer_pc.and_then(|pc| game.label(pc)),
            instruction: group.instruction.as_ref().map(|(text, _)| text.as_str()),
            step: finding.step,
            acting_slot: finding.actor.as_ref().map(|it| it.slot),
            acting_object: finding.actor.as_ref().and_then(|it| it.name.as_deref()),
            count: group.count,
            on_second_cpu: group.on_second_cpu,
        }
    }
}

impl<'a> Document<'a> {
    pub fn new(game: &Game, report: &'a Report, tally: Tally) -> Self {
        let coverage = &report.coverage;
        Self {
            schema: SCHEMA,
            verdict: match report.verdict() {
                Verdict::Match => "match",
                Verdict::Divergence => "divergence",
                Verdict::Inconclusive => "inconclusive",
            },
            reason: report.doubt(),
            game: GameSummary::of(game),
            frames: report.frames,
            ticks: report.ticks,
            other_passes: report.other_passes,
            played: tally.into(),
            coverage: Coverage {
                verified: coverage.verified_turns(),
                borrowed: coverage.borrowed_turns(),
                borrowed_writes: coverage.borrowed_writes,
                verified_objects: ranked(&coverage.verified),
                borrowed_objects: ranked(&coverage.borrowed),
                borrowed_steps: ranked(&coverage.borrowed_steps),
            },
            unchecked: ranked(&report.unchecked),
            reseeds: report.reseeds,
            findings: report
                .findings
                .iter()
                .map(|it| Finding::new(it, game))
                .collect(),
        }
    }
}
