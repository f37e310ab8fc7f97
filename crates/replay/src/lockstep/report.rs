//! What a comparison came to.

use std::collections::BTreeMap;

use lockstep_compare::{Coverage, Finding};
use lockstep_machine::Machine;

use crate::instruction::instruction_at;

/// More kinds of finding than this are only counted.
const MOST_GROUPS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Match,
    Divergence,
    Inconclusive,
}

/// A finding, and its repeats: the same field of the same kind of object, from the same instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    pub first: Finding,
    /// Of the first. Passes outside the main loop have the number of the tick before them.
    pub tick: u64,
    pub level: Option<String>,
    /// What wrote the value, disassembled, and its length in bytes.
    pub instruction: Option<(String, u32)>,
    pub count: u64,
    /// Whether its addresses are those of the Sega CD's second CPU.
    pub on_second_cpu: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    pub frames: u64,
    /// Passes of the main loop that were compared.
    pub ticks: u64,
    /// Those of other loops: title cards, a level's start, pauses and fades.
    pub other_passes: u64,
    pub coverage: Coverage,
    /// Passes over the objects that were not compared, by game mode.
    pub unchecked: BTreeMap<String, u64>,
    pub findings: Vec<Group>,
    /// How often the model took the game's state again after a finding.
    pub reseeds: u64,
    /// Why the run could not go on.
    pub stopped_by: Option<String>,
}

impl Report {
    /// For a run that could not begin.
    pub fn stopped_by(reason: String) -> Self {
        Self {
            stopped_by: Some(reason),
            ..Self::default()
        }
    }

    pub fn verdict(&self) -> Verdict {
        match (self.findings.is_empty(), self.doubt()) {
            (false, _) => Verdict::Divergence,
            (true, Some(_)) => Verdict::Inconclusive,
            (true, None) => Verdict::Match,
        }
    }

    /// Why a run without findings is no match.
    pub fn doubt(&self) -> Option<&str> {
        let is_empty = self.ticks == 0 && self.findings.is_empty();
        self.stopped_by
            .as_deref()
            .or(is_empty.then_some("nothing was compared: no tick of a level was played"))
    }

    pub(super) fn count_pass(&mut self, is_tick: bool) {
        *if is_tick {
            &mut self.ticks
        } else {
            &mut self.other_passes
        } += 1;
    }

    pub(crate) fn add(
        &mut self,
        finding: Finding,
        level: Option<String>,
        (machine, on_second_cpu): (&Machine, bool),
    ) {
        let kind_of = |it: &Finding| {
            (
                it.subject().and_then(|subject| subject.name.clone()),
                it.writer_pc,
            )
        };
        // An index into a list does not make another field.
        let field_of = |it: &Finding| {
            it.field
                .replace(|c: char| c.is_ascii_digit() && it.field.contains('['), "")
        };
        let is_repeat = |group: &&mut Group| {
            kind_of(&group.first) == kind_of(&finding)
                && field_of(&group.first) == field_of(&finding)
        };
        if let Some(group) = self.findings.iter_mut().find(is_repeat) {
            group.count += 1;
        } else if self.findings.len() < MOST_GROUPS {
            let instruction =
                finding
                    .writer_pc
                    .map(|pc| match machine.sega_cd().filter(|_| on_second_cpu) {
                        Some(sega_cd) => lockstep_m68k::disassemble(pc, |at| {
                            u16::from_be_bytes([at, at + 1].map(|it| sega_cd.peek_sub(it)))
                        }),
                        None => instruction_at(machine, pc),
                    });
            self.findings.push(Group {
                first: finding,
                tick: self.ticks,
                level,
                instruction,
                count: 1,
                on_second_cpu,
            });
        }
    }
}
