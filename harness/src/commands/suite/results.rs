//! A suite's results. They hold no times, so the same suite always gives the same bytes.

use std::fmt::{self, Display, Formatter};

use lockstep_media::text::printable;
use lockstep_replay::Report;
use serde::{Deserialize, Serialize};

use super::answer::Answer;
use crate::exit::{Exit, Failure};
use crate::summary::count;

/// The summary quotes this many of a case's messages, and its report has them all.
const MOST_MESSAGES: usize = 5;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    Failed,
    Inconclusive,
    #[default]
    Error,
    Skipped,
}

/// What running a case gave, before any baseline is looked at.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ran {
    pub skipped: Option<String>,
    pub error: Option<String>,
    pub answer: Option<Answer>,
    /// Why the answer is what it is, where no finding says so.
    pub reason: Option<String>,
    pub assertions_held: usize,
    pub assertions_failed: Vec<String>,
    pub notes: Vec<String>,
    /// As `replay` or `verify` prints it.
    pub report: String,
    /// These two are for the page, which only the job that ran the case can make.
    #[serde(skip)]
    pub comparison: Option<Report>,
    /// The frame in which an assertion was first seen to fail.
    #[serde(skip)]
    pub failed_at: Option<u64>,
}

impl From<Failure> for Ran {
    fn from(failure: Failure) -> Self {
        let mut ran = Self::default();
        match failure.exit {
            Exit::MissingGame => ran.skipped = Some(failure.message),
            _ => ran.error = Some(failure.message),
        }
        ran
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub status: Status,
    /// Why it did not pass.
    pub messages: Vec<String>,
    /// Within the output folder.
    pub report_file: Option<String>,
    pub page_file: Option<String>,
    #[serde(flatten)]
    pub ran: Ran,
}

impl CaseResult {
    pub fn new(name: &str, ran: Ran) -> Self {
        Self {
            name: name.into(),
            status: Status::Error,
            messages: Vec::new(),
            report_file: None,
            page_file: None,
            ran,
        }
    }

    pub fn judge(&mut self, known: Option<&Answer>) {
        let ran = &self.ran;
        let (mut status, mut messages) = match (&ran.skipped, &ran.error, &ran.answer) {
            (_, Some(error), _) => (Status::Error, vec![error.clone()]),
            (Some(reason), ..) => (Status::Skipped, vec![reason.clone()]),
            (.., Some(answer)) => judge_answer(answer, known, ran.reason.as_ref()),
            _ if known.is_some() => (
                Status::Failed,
                vec!["the baseline has a comparison, and none was made".into()],
            ),
            _ if ran.assertions_held > 0 => (Status::Passed, Vec::new()),
            _ => (Status::Inconclusive, Vec::from_iter(ran.reason.clone())),
        };
        if !ran.assertions_failed.is_empty() {
            status = Status::Failed;
            messages.extend(ran.assertions_failed.iter().cloned());
        }
        (self.status, self.messages) = (status, messages);
        let needs_report = !matches!(status, Status::Passed | Status::Skipped);
        [self.report_file, self.page_file] =
            ["txt", "html"].map(|kind| needs_report.then(|| self.file(kind)));
    }

    /// Within the output folder.
    pub fn file(&self, extension: &str) -> String {
        format!("reports/{}.{extension}", file_name(&self.name))
    }

    /// All that is known of why it did not pass.
    pub fn details(&self) -> String {
        let notes = self.ran.notes.iter().map(|note| format!("note: {note}"));
        let lines = self
            .messages
            .iter()
            .cloned()
            .chain(notes)
            .chain([String::new()]);
        let lines = lines.chain(self.ran.report.lines().map(Into::into));
        lines.map(|line| printable(&line) + "\n").collect()
    }

    /// What a pass amounts to.
    fn gist(&self) -> String {
        let mut parts = Vec::new();
        if let Some(answer) = &self.ran.answer {
            let known = if answer.is_clean() { "" } else { "known " };
            parts.push(format!("{known}{}", answer.verdict));
            parts.extend(answer.measured.clone());
            parts.extend(answer.run.map(|run| {
                let (ticks, all) = (
                    count(run.ticks, "tick"),
                    run.verified.saturating_add(run.borrowed),
                );
                format!("{ticks}, {} of {all} object-ticks verified", run.verified)
            }));
        }
        if self.ran.assertions_held > 0 {
            parts.push(count(self.ran.assertions_held as u64, "assertion") + " held");
        }
        parts.join(", ")
    }
}

fn judge_answer(
    answer: &Answer,
    known: Option<&Answer>,
    reason: Option<&String>,
) -> (Status, Vec<String>) {
    let mut messages = match known {
        Some(known) => answer.changes_from(known),
        None => answer.findings.iter().map(ToString::to_string).collect(),
    };
    let is_accepted = answer.is_clean() || known.is_some() && !answer.compared_nothing();
    if messages.is_empty() && is_accepted {
        return (Status::Passed, messages);
    }
    let is_doubt = messages.is_empty() && answer.is_inconclusive();
    messages.extend(reason.cloned());
    (
        if is_doubt {
            Status::Inconclusive
        } else {
            Status::Failed
        },
        messages,
    )
}

/// Safe on every platform. The checksum keeps apart names that differ only in what is dropped.
fn file_name(case: &str) -> String {
    let plain = |letter: char| {
        if letter.is_ascii_alphanumeric() {
            letter
        } else {
            '-'
        }
    };
    let start: String = case.chars().take(60).map(plain).collect();
    format!(
        "{}-{:08x}",
        start.trim_start_matches('-'),
        crc32fast::hash(case.as_bytes())
    )
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Counts {
    pub passed: usize,
    pub failed: usize,
    pub inconclusive: usize,
    pub errors: usize,
    pub skipped: usize,
}

impl Counts {
    pub fn of(cases: &[CaseResult]) -> Self {
        let with = |status| cases.iter().filter(|case| case.status == status).count();
        Self {
            passed: with(Status::Passed),
            failed: with(Status::Failed),
            inconclusive: with(Status::Inconclusive),
            errors: with(Status::Error),
            skipped: with(Status::Skipped),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Results {
    pub schema: u32,
    pub suite: String,
    pub fingerprint: String,
    pub shard: Option<String>,
    pub counts: Counts,
    pub cases: Vec<CaseResult>,
}

impl Results {
    pub fn exit(&self, require_roms: bool) -> Exit {
        match self.counts {
            Counts { skipped: 1.., .. } if require_roms => Exit::MissingGame,
            Counts { failed: 1.., .. } => Exit::Divergence,
            Counts { errors: 1.., .. } => Exit::BadInput,
            Counts {
                inconclusive: 1.., ..
            } => Exit::Inconclusive,
            _ => Exit::Success,
        }
    }
}

impl Display for Results {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for case in &self.cases {
            let name = printable(&case.name);
            let word = match case.status {
                Status::Passed => {
                    writeln!(f, "passed        {name}: {}", printable(&case.gist()))?;
                    continue;
                }
                Status::Failed => "FAILED",
                Status::Inconclusive => "INCONCLUSIVE",
                Status::Error => "ERROR",
                Status::Skipped => "skipped",
            };
            writeln!(f, "{word:<13} {name}")?;
            for message in case.messages.iter().take(MOST_MESSAGES) {
                writeln!(f, "{:16}{}", "", printable(message))?;
            }
            if case.messages.len() > MOST_MESSAGES {
                writeln!(
                    f,
                    "{:16}and {} more",
                    "",
                    case.messages.len() - MOST_MESSAGES
                )?;
            }
        }
        let Counts {
            passed,
            failed,
            inconclusive,
            errors,
            skipped,
        } = self.counts;
        let errors = count(errors as u64, "error");
        let shard = self.shard.as_ref().map(|shard| format!("shard {shard}: "));
        let shard = shard.unwrap_or_default();
        writeln!(
            f,
            "\n{shard}{passed} passed, {failed} failed, {inconclusive} inconclusive, {errors}, {skipped} skipped"
        )?;
        if skipped == self.cases.len() {
            writeln!(f, "no case ran, so nothing was compared")?;
        }
        Ok(())
    }
}
