//! One self-contained HTML page about a comparison, to attach to a bug.

mod charts;
pub mod claims;
mod frames;
mod lead_up;

use std::collections::BTreeMap;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use lockstep_media::text::printable;
use lockstep_replay::{Game, Group, Options, Report, Result, Setup, Verdict};

use crate::engine::{Engine, Shot};
use crate::words;

/// The frames that are shown before a finding, and after it.
const BEFORE: u64 = 40;
const AFTER: u64 = 80;

pub struct Subject<'a> {
    pub game: &'a Game,
    pub setup: &'a Setup,
    pub options: Options,
    pub report: &'a Report,
    /// The report as the command prints it.
    pub text: &'a str,
    /// What repeats the run.
    pub command: &'a str,
}

/// Makes any text safe as HTML.
pub fn escape(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(printable).collect();
    let entities = [
        ('&', "&amp;"),
        ('<', "&lt;"),
        ('>', "&gt;"),
        ('"', "&quot;"),
        ('\'', "&#39;"),
    ];
    entities
        .iter()
        .fold(lines.join("\n"), |text, (sign, entity)| {
            text.replace(*sign, entity)
        })
}

/// A whole page around `body`, which is HTML. Its policy lets it load nothing.
pub fn document(title: &str, body: &str) -> String {
    let (title, style) = (escape(title), include_str!("page.css"));
    format!(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; \
         style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <link rel=\"icon\" href=\"data:,\"><title>{title}</title><style>{style}</style></head>\n\
         <body>{body}</body></html>\n"
    )
}

/// What a page's frames are about.
#[derive(Clone, Copy)]
pub enum Focus<'a> {
    Finding(&'a Group),
    /// The frames before this one.
    End(u64),
}

/// Plays the run again, up to a little past its first finding or else to its end.
pub fn page(subject: &Subject) -> Result<String> {
    let report = subject.report;
    let first = report.findings.first();
    let (verdict, headline) = match (report.verdict(), first) {
        (Verdict::Match, _) => (
            "match",
            "the game and the model agreed on every tick compared".into(),
        ),
        (_, Some(group)) => ("divergence", headline(group)),
        _ => ("inconclusive", report.doubt().unwrap_or_default().into()),
    };
    let focus = first.map_or(Focus::End(report.frames), Focus::Finding);
    let body = opening(verdict, &headline, subject.text)
        + &reproduction(subject.command)
        + &evidence(subject, focus, true)?;
    Ok(document(&format!("Lockstep, {verdict}: {headline}"), &body))
}

/// A page's heading, and the text that a terminal would show.
pub fn opening(verdict: &str, headline: &str, text: &str) -> String {
    let [headline, text] = [headline, text].map(escape);
    format!("<h1>{} {headline}</h1><pre>{text}</pre>", badge(verdict))
}

pub fn badge(verdict: &str) -> String {
    format!("<span class=\"verdict {0}\">{0}</span>", escape(verdict))
}

pub fn reproduction(command: &str) -> String {
    format!("<p>To reproduce it:</p><pre>{}</pre>", escape(command))
}

/// The frames, the charts, the instructions and the coverage. Unless it `shows_game`, it leaves out
/// what is the game's own: its pictures, its terrain and its code.
pub fn evidence(subject: &Subject, focus: Focus, shows_game: bool) -> Result<String> {
    let (group, start, end) = match focus {
        Focus::Finding(group) => {
            let frame = group.first.frame;
            (Some(group), frame.saturating_sub(BEFORE), frame + AFTER)
        }
        Focus::End(frame) => (None, frame.saturating_sub(BEFORE + AFTER), frame),
    };
    let mut engine = Engine::new(subject.game, subject.setup, subject.options)?;
    // Drifting on from an earlier finding could pass over this one.
    engine.set_drifting(false);
    while engine.frame() < start && engine.skip(None) {
        engine.playback_mut().take_polls();
    }
    let lead_up = group.filter(|_| shows_game);
    let lead_up = lead_up.map(|group| lead_up::section(subject.game, engine.dormant(), group));
    let shoot = |frame| {
        engine.set_drifting(group.is_some_and(|group| frame >= group.first.frame));
        engine.shoot(None)
    };
    let shots: Vec<Shot> = (start..end).map_while(shoot).collect();

    let mut html = String::new();
    if !shots.is_empty() {
        let found_at = shots.iter().position(|shot| shot.finding.is_some());
        let finding = group.map(|group| &group.first);
        let plot = finding.map(|finding| charts::plot(&shots, finding, found_at));
        html += &format!(
            "<div class=\"columns\"><section>{}</section><section>{}{}</section></div><script>{}</script>",
            frames::section(&shots, finding, found_at, shows_game),
            plot.unwrap_or_default(),
            charts::pads(&shots, found_at),
            include_str!("scrubber.js"),
        );
    }
    html += &lead_up.unwrap_or_default();
    if subject.report.ticks > 0 {
        html += &coverage(subject.report);
    }
    Ok(html)
}

fn data_url(kind: &str, bytes: &[u8]) -> String {
    format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes))
}

fn headline(group: &Group) -> String {
    format!(
        "{} differs at tick {}",
        words::subject(&group.first),
        group.tick
    )
}

fn coverage(report: &Report) -> String {
    let table = |heading: &str, counts: &BTreeMap<String, u64>| {
        let mut ranked: Vec<_> = counts.iter().collect();
        ranked.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let row = |&(name, count): &(&String, &u64)| {
            format!("<tr><td>{}<td>{count}", escape(&words::title(name)))
        };
        let rows: String = ranked.iter().map(row).collect();
        let rows = if rows.is_empty() {
            "<tr><td>None<td>"
        } else {
            &rows
        };
        format!("<table class=\"counts\"><tr><th>{heading}<th>Ticks{rows}</table>")
    };
    let coverage = &report.coverage;
    format!(
        "<h2>Coverage</h2><p>A verified object was run by the model, and agreed with the game. What is borrowed has no model and was \
         copied from the game, so a change inside it is not found.</p><div class=\"columns\">{}{}{}</div>",
        table("Verified objects", &coverage.verified),
        table("Borrowed objects", &coverage.borrowed),
        table("Borrowed steps", &coverage.borrowed_steps),
    )
}
