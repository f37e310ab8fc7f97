//! The field and the pad over the frames that are shown. Both charts have the same time axis.

use lockstep_mechanics::inspect::Unit;
use lockstep_media::movie::Pad;
use lockstep_replay::{Finding, Reading};

use super::escape;
use crate::engine::Shot;
use crate::words;

const LEFT: f64 = 70.0;
const WIDTH: f64 = 440.0;
const TOP: f64 = 16.0;
const ROW: f64 = 13.0;
const BUTTONS: [(&str, Pad); 8] = [
    ("Up", Pad::UP),
    ("Down", Pad::DOWN),
    ("Left", Pad::LEFT),
    ("Right", Pad::RIGHT),
    ("A", Pad::A),
    ("B", Pad::B),
    ("C", Pad::C),
    ("Start", Pad::START),
];

/// The game's and the model's value of the finding's field, while the slot holds the same object.
pub fn field_in(shot: &Shot, finding: &Finding) -> Option<(Unit, [Reading; 2])> {
    let (sight, owner) = (shot.sight.as_ref()?, finding.owner.as_ref());
    let is_another = owner.is_some_and(|owner| sight.name(owner.slot) != owner.name);
    let fields = if is_another {
        Vec::new()
    } else {
        sight.fields(owner.map(|it| it.slot))
    };
    if let Some(field) = fields.into_iter().find(|field| field.name == finding.field) {
        return Some((field.unit, [field.game, field.model]));
    }
    let bytes = sight.bytes_at(
        finding
            .address
            .filter(|_| finding.size == 1 && !is_another)?,
    );
    Some((
        Unit::Unsigned,
        bytes.map(|byte| Reading {
            number: byte.into(),
            name: None,
        }),
    ))
}

fn x_of(place: usize, shots: &[Shot]) -> f64 {
    LEFT + WIDTH * place as f64 / (shots.len() - 1).max(1) as f64
}

fn axis_label(y: f64, text: &str) -> String {
    format!(
        "<text x=\"{}\" y=\"{y}\" text-anchor=\"end\">{text}</text>",
        LEFT - 6.0
    )
}

/// The axes around `content`, the finding's line, and the line that follows the scrubber.
fn chart(shots: &[Shot], found_at: Option<usize>, height: f64, content: &str) -> String {
    let line = |class: &str, place: usize| {
        let x = 100.0 * place as f64 / (shots.len() - 1).max(1) as f64;
        format!("<line class=\"{class}\" x1=\"{x}%\" x2=\"{x}%\" y2=\"100%\"/>")
    };
    let (last, below) = (shots.len() - 1, TOP + height + 14.0);
    let finding = found_at.map(|place| {
        format!(
            "<text class=\"found\" x=\"{}\" y=\"11\" text-anchor=\"middle\">finding</text>",
            x_of(place, shots)
        )
    });
    format!(
        "<svg class=\"chart\" viewBox=\"0 0 520 {}\"><rect class=\"area\" x=\"{LEFT}\" y=\"{TOP}\" width=\"{WIDTH}\" height=\"{height}\"/>\
         {content}{}<svg x=\"{LEFT}\" y=\"{TOP}\" width=\"{WIDTH}\" height=\"{height}\" overflow=\"visible\">{}{}</svg>\
         <text x=\"{LEFT}\" y=\"{below}\">tick {}</text><text x=\"{}\" y=\"{below}\" text-anchor=\"end\">tick {}</text></svg>",
        below + 4.0,
        finding.unwrap_or_default(),
        found_at
            .map(|place| line("found", place))
            .unwrap_or_default(),
        line("cursor", found_at.unwrap_or(last)),
        shots[0].tick,
        LEFT + WIDTH,
        shots[last].tick,
    )
}

pub fn plot(shots: &[Shot], finding: &Finding, found_at: Option<usize>) -> String {
    let amounts = |shot| {
        field_in(shot, finding).map(|(unit, sides)| sides.map(|it| words::amount(it.number, unit)))
    };
    let values: Vec<_> = shots.iter().map(amounts).collect();
    if values.iter().all(Option::is_none) {
        return String::new();
    }
    let side =
        |class, of: fn([f64; 2]) -> f64| (class, values.iter().map(|it| it.map(of)).collect());
    let unit = match finding.unit {
        Unit::Speed => ", in pixels a tick",
        Unit::Pixels => ", in pixels",
        Unit::Angle => ", in degrees",
        _ => "",
    };
    format!(
        "<h2>{}{unit}</h2><p><b class=\"game\">Game</b> and <b class=\"model\">model</b> (dashed). The dotted line follows the slider.</p>{}<p>Game minus model</p>{}",
        escape(&words::subject(finding)),
        lines(
            shots,
            found_at,
            130.0,
            &[side("game", |it| it[0]), side("model", |it| it[1])]
        ),
        lines(shots, found_at, 60.0, &[side("gap", |it| it[0] - it[1])]),
    )
}

fn lines(
    shots: &[Shot],
    found_at: Option<usize>,
    height: f64,
    series: &[(&str, Vec<Option<f64>>)],
) -> String {
    let all = || {
        series
            .iter()
            .flat_map(|(_, values)| values.iter().flatten().copied())
    };
    let (least, most) = (
        all().fold(f64::MAX, f64::min),
        all().fold(f64::MIN, f64::max),
    );
    let y_of = |value: f64| {
        TOP + 5.0 + (height - 10.0) * (most - value) / (most - least).max(f64::EPSILON)
    };
    let mut content = String::new();
    for value in [least, most] {
        content += &axis_label(
            y_of(value) + 4.0,
            &((value * 1000.0).round() / 1000.0).to_string(),
        );
    }
    for (class, values) in series {
        let point = |(place, value): (usize, &Option<f64>)| {
            let verb = if place > 0 && values[place - 1].is_some() {
                'L'
            } else {
                'M'
            };
            Some(format!(
                "{verb}{:.1} {:.1}",
                x_of(place, shots),
                y_of((*value)?)
            ))
        };
        let path: String = values.iter().enumerate().filter_map(point).collect();
        content += &format!("<path class=\"{class}\" d=\"{path}\"/>");
    }
    chart(shots, found_at, height, &content)
}

pub fn pads(shots: &[Shot], found_at: Option<usize>) -> String {
    let mut content = String::new();
    for (row, (name, button)) in BUTTONS.into_iter().enumerate() {
        let y = TOP + ROW * row as f64;
        content += &axis_label(y + 10.0, name);
        // A frame's pad drives the tick that the next frame shows.
        let held = (1..shots.len()).filter(|place| shots[place - 1].pad.0 & button.0 != 0);
        let bar = |place| {
            format!(
                "M{:.1} {}H{:.1}",
                x_of(place - 1, shots),
                y + ROW / 2.0,
                x_of(place, shots)
            )
        };
        content += &format!(
            "<path class=\"held\" d=\"{}\"/>",
            held.map(bar).collect::<String>()
        );
    }
    let is_idle = shots.iter().all(|shot| shot.pad == Pad::NONE);
    let note = if is_idle {
        "<p>Nothing was held. An attract demo follows its own script, not the pad.</p>"
    } else {
        ""
    };
    format!(
        "<h2>The pad</h2>{note}{}",
        chart(shots, found_at, ROW * BUTTONS.len() as f64, &content)
    )
}
