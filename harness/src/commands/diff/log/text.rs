//! The report as text.

use std::fmt::{self, Display, Formatter};

use lockstep_engines::each_tick::{Fault, Report};
use lockstep_engines::log::Kind;
use lockstep_engines::{Comparison, Difference, Finding, Pace, RuleSet, Verdict};

use super::{Against, Checked, Outcome};
use crate::summary::{GameSummary, count};

/// With no more than the 8 places that a 256th has.
fn decimal(number: f64, places: usize) -> String {
    let text = format!("{:.places$}", number + 0.0);
    match text.trim_end_matches('0').trim_end_matches('.') {
        _ if number.abs() >= 1e15 => format!("{number:e}"),
        "-0" => "0".into(),
        short => short.into(),
    }
}

fn with_hex(kind: Kind, number: f64) -> String {
    let (raw, text) = (kind.raw(number), decimal(number, 8));
    match kind {
        Kind::Flag => text,
        _ if !(-0x8000..=0xFFFF).contains(&raw) || number.is_nan() => text,
        Kind::Angle => format!(
            "{text} (${:02X}, {}°)",
            raw as u8,
            decimal((-number * 360.0 / 256.0).rem_euclid(360.0), 1)
        ),
        _ => format!("{text} (${:04X})", raw as u16),
    }
}

fn subject(difference: &Difference) -> String {
    match difference.name.split_once('.') {
        Some((owner, field)) => format!("the {owner}'s {field}"),
        None => difference.name.clone(),
    }
}

impl Display for Outcome<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.result {
            Checked::Whole(comparison) => self.whole(f, comparison)?,
            Checked::EachTick(report) => self.each_tick(f, report)?,
        }
        if let Some(hint) = self.hint() {
            writeln!(f, "  hint: {hint}")?;
        }
        self.summary(f)
    }
}

impl Outcome<'_> {
    fn place(&self, finding: &Finding) -> String {
        let level = self.level(finding).map(|it| format!("{}, ", it.1));
        let Finding {
            row, line, moment, ..
        } = finding;
        let (level, tick, frame) = (level.unwrap_or_default(), moment.tick, moment.frame);
        format!("row {row} (line {line}), {level}tick {tick} (frame {frame})")
    }

    fn values(f: &mut Formatter<'_>, difference: &Difference) -> fmt::Result {
        let show = |number| with_hex(difference.kind, number);
        let column = format!("column {}", difference.heading);
        let width = column.chars().count().min(60);
        writeln!(f, "  {column}   game   {}", show(difference.game))?;
        writeln!(f, "  {:width$}   log    {}", "", show(difference.log))?;
        match difference.before {
            Some(before) => writeln!(f, "  {:width$}   before {}", "", show(before)),
            None => Ok(()),
        }
    }

    fn whole(&self, f: &mut Formatter<'_>, comparison: &Comparison) -> fmt::Result {
        let rows = count(comparison.compared as u64, "row");
        let Some(finding) = &comparison.finding else {
            return match &comparison.doubt {
                Some(doubt) => writeln!(
                    f,
                    "inconclusive: {doubt}\n  {rows} compared, with no difference"
                ),
                None => writeln!(f, "match: {rows}"),
            };
        };
        writeln!(
            f,
            "divergence: {}, {}",
            subject(&finding.differences[0]),
            self.place(finding)
        )?;
        Self::values(f, &finding.differences[0])?;
        let others: Vec<&str> = finding.differences[1..]
            .iter()
            .map(|it| it.heading.as_str())
            .collect();
        if !others.is_empty() {
            writeln!(f, "  also in this row: {}", others.join(", "))?;
        }
        writeln!(
            f,
            "  {} of the {rows} compared differ",
            comparison.differing
        )
    }

    fn each_tick(&self, f: &mut Formatter<'_>, report: &Report) -> fmt::Result {
        let (doubt, ticks) = (
            report.doubt().unwrap_or_default(),
            count(report.ticks as u64, "tick"),
        );
        if report.verdict() == Verdict::Divergence {
            writeln!(
                f,
                "divergence: {} of {ticks} do not follow from the row before",
                report.wrong
            )?;
            report
                .faults
                .iter()
                .try_for_each(|fault| self.fault(f, fault))?;
            writeln!(f)?;
            report
                .failure
                .iter()
                .try_for_each(|it| writeln!(f, "  the rest was not tried: {it}"))?;
        } else {
            writeln!(f, "inconclusive: {doubt}")?;
        }
        if report.ticks == 0 {
            return Ok(());
        }
        if !self.fits.is_empty() {
            let best: Vec<&str> = self.best_fits().map(RuleSet::title).collect();
            let all: Vec<String> = self
                .fits
                .iter()
                .map(|it| format!("{} {}", it.0.id(), it.1))
                .collect();
            writeln!(
                f,
                "  best fit: {} (wrong ticks: {})",
                best.join(" or "),
                all.join(", ")
            )?;
        }
        if !report.untested.is_empty() {
            writeln!(f, "  never put to the test: {}", report.untested.join(", "))?;
        }
        let missing: Vec<&str> = report.missing.iter().map(|it| it.name()).collect();
        if !missing.is_empty() {
            let missing = missing.join(", ");
            writeln!(
                f,
                "  not in the log, so assumed: {missing}. An error there is put down to other rules"
            )?;
        }
        Ok(())
    }

    fn fault(&self, f: &mut Formatter<'_>, fault: &Fault) -> fmt::Result {
        let (rule, acted) = (fault.rule, count(fault.acted as u64, "tick"));
        writeln!(
            f,
            "\n{} ({}): wrong in {} of its {acted}",
            rule.name, rule.part, fault.wrong
        )?;
        if let Some(constant) = fault.constant {
            let [theirs, game] = [constant.theirs, constant.game].map(|it| decimal(it, 7));
            let theirs = if theirs.len() > 8 {
                decimal(constant.theirs, 4)
            } else {
                theirs
            };
            writeln!(
                f,
                "  yours looks like {theirs} {}, and the game's is {game}",
                rule.unit
            )?;
        }
        writeln!(f, "  first at {}", self.place(&fault.first))?;
        Self::values(f, &fault.first.differences[0])
    }

    /// What was compared with what.
    fn summary(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let placed = self.placed();
        let original = match self.against {
            Against::Game(game) => {
                GameSummary::of(game).map_or_else(|| "the game".into(), |it| it.to_string())
            }
            Against::Rules(rules) => format!("the rules of {}", rules.title()),
        };
        write!(f, "  against {original}")?;
        if placed.compared > 0 {
            let per = if placed.pace == Pace::Frame {
                "frame"
            } else {
                "tick"
            };
            match placed.offset {
                -1 => write!(
                    f,
                    ": a row for each {per}, and row 0 is the start, before any input"
                )?,
                offset => write!(f, ": a row for each {per}, and row 0 is frame {offset}")?,
            }
        }
        if placed.lag_rows > 0 {
            write!(f, "; {} skipped", count(placed.lag_rows as u64, "lag row"))?;
        }
        writeln!(f)?;
        let columns = self.log.columns.iter().map(|column| {
            let origin = placed.origins.iter().find(|it| it.0 == column.heading);
            let tolerance = self.options.tolerance(column);
            let remarks = [
                (!column.heading.to_lowercase().ends_with(column.field()))
                    .then(|| column.field().to_string()),
                origin.map(|it| format!("0 is at {}", it.1)),
                (tolerance > 0.0).then(|| format!("within {tolerance}")),
                (column.coarseness()).map(|it| format!("its digits allow {}", decimal(it, 3))),
            ];
            match remarks.into_iter().flatten().collect::<Vec<_>>().join(", ") {
                none if none.is_empty() => column.heading.clone(),
                remarks => format!("{} ({remarks})", column.heading),
            }
        });
        if !self.log.columns.is_empty() {
            writeln!(f, "  compared: {}", columns.collect::<Vec<_>>().join(", "))?;
        }
        if !self.log.unused.is_empty() {
            writeln!(f, "  not used: {}", self.log.unused.join(", "))?;
        }
        Ok(())
    }
}
