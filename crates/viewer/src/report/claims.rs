//! The page about claims that were tried.

use lockstep_lab::{Outcome, Verdict, report};

use super::{badge, data_url, document, escape, reproduction};
use crate::Canvas;

/// Of more results than this, only the contradicted ones are open at first.
const MOST_OPEN: usize = 4;
const ORDER: [Verdict; 4] = [
    Verdict::Contradicted,
    Verdict::Confirmed,
    Verdict::Measured,
    Verdict::NotObserved,
];

pub fn page(outcomes: &[Outcome], command: &str) -> String {
    let summary = report::summary(outcomes);
    let mut body = format!(
        "<h1>{summary}</h1><p>Each result is a claim tried on one game: click it for its experiment. \
         Speeds are in pixels a tick, and angles in 256ths of a turn. An object that is placed outside \
         its own level may be drawn with the wrong art.</p>"
    );
    for verdict in ORDER {
        for outcome in outcomes.iter().filter(|it| it.verdict == verdict) {
            let is_open = verdict == Verdict::Contradicted || outcomes.len() <= MOST_OPEN;
            let details = report::details(outcome);
            let (_, details) = details.split_once('\n').unwrap_or_default();
            body += &format!(
                "<details{}><summary>{} <b>{}</b> in {}: {}</summary><pre>{}</pre>{}</details>\n",
                if is_open { " open" } else { "" },
                badge(verdict.word()),
                escape(&outcome.id),
                escape(&outcome.game),
                escape(&gist(outcome)),
                escape(details),
                pictures(outcome),
            );
        }
    }
    body += &reproduction(command);
    document(&format!("Lockstep: {summary}"), &body)
}

fn gist(outcome: &Outcome) -> String {
    let figures = [
        ("published", &outcome.published),
        ("measured", &outcome.measured),
    ];
    let figures = figures
        .iter()
        .filter_map(|(name, figure)| Some(format!("{name} {}", figure.as_ref()?)));
    figures.collect::<Vec<_>>().join(", ")
}

/// The plot and the screenshot, where the outcome has them.
pub fn pictures(outcome: &Outcome) -> String {
    let plot = report::plot(outcome).map(|svg| {
        let url = data_url("svg+xml", svg.as_bytes());
        format!("<img alt=\"The value at each tick\" src=\"{url}\">")
    });
    let screen = outcome
        .screenshot
        .as_ref()
        .filter(|it| !it.pixels.is_empty());
    let screen = screen.map(|screen| {
        let opaque = |&[red, green, blue]: &[u8; 3]| [red, green, blue, 255];
        let canvas = Canvas {
            width: screen.width as i32,
            height: screen.height as i32,
            pixels: screen.pixels.iter().map(opaque).collect(),
        };
        let url = data_url("png", &canvas.png());
        format!("<img class=\"screen\" alt=\"The screen during the experiment\" src=\"{url}\">")
    });
    format!(
        "<div class=\"columns\">{}{}</div>",
        plot.unwrap_or_default(),
        screen.unwrap_or_default()
    )
}
