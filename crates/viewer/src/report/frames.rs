//! The frames with their overlays, and the scrubber.

use lockstep_replay::Finding;

use super::{charts, data_url, escape};
use crate::canvas::{Colour, Rect};
use crate::engine::Shot;
use crate::overlay::{self, Layer, Shape, Style};
use crate::words;

fn css([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// `found_at` is the first shot that shows the finding.
pub fn section(
    shots: &[Shot],
    finding: Option<&Finding>,
    found_at: Option<usize>,
    shows_game: bool,
) -> String {
    let last = shots.len() - 1;
    let shown = found_at.unwrap_or(last);
    let mut html = format!(
        "<h2>{}</h2>",
        if finding.is_some() {
            "Around the finding"
        } else {
            "The last frames"
        }
    );
    for (place, shot) in shots.iter().enumerate() {
        let values = finding.and_then(|finding| charts::field_in(shot, finding));
        let values = values.map(|(unit, [game, model])| {
            let [game, model] = [game, model].map(|it| escape(&words::value(&it, unit)));
            format!(": <b class=\"game\">game {game}</b>, <b class=\"model\">model {model}</b>")
        });
        html += &format!(
            "<figure{}>{}<figcaption>Tick {}, drawn in frame {}{}</figcaption></figure>\n",
            if place == shown { "" } else { " hidden" },
            picture(shot, shows_game),
            shot.tick,
            shot.frame,
            values.unwrap_or_default(),
        );
    }
    html += &format!(
        "<input id=\"scrubber\" type=\"range\" max=\"{last}\" value=\"{shown}\" aria-label=\"Frame\" autocomplete=\"off\">"
    );
    if finding.is_some() {
        html += "<p>The object is marked in red. Past the finding the model goes its own way, and its ghost \
                 appears once the two are a pixel apart: drag the slider to the right.</p>";
    }
    for layer in Layer::ALL
        .into_iter()
        .filter(|&it| shows_game || it != Layer::Terrain)
    {
        html += &format!(
            "<style>body:has(#{layer:?}:not(:checked)) .{layer:?} {{ display: none }}</style>\
             <label><input id=\"{layer:?}\" type=\"checkbox\"{}><i style=\"background:{}\"></i>{} <small>{}</small></label>",
            if layer.is_on_at_first() || !shows_game {
                " checked"
            } else {
                ""
            },
            css(layer.colour()),
            escape(layer.label()),
            escape(layer.meaning()),
        );
    }
    html
}

fn picture(shot: &Shot, shows_game: bool) -> String {
    let (width, height) = (shot.picture.width, shot.picture.height);
    let mut svg = format!("<svg viewBox=\"0 0 {width} {height}\">");
    let mut shapes = overlay::shapes(shot);
    if shows_game {
        let url = data_url("png", &shot.picture.png());
        svg += &format!("<image width=\"{width}\" height=\"{height}\" href=\"{url}\"/>");
    } else {
        shapes.retain(|shape| shape.layer != Some(Layer::Terrain));
    }
    let alike = |a: &Shape, b: &Shape| {
        (a.layer, a.colour, &a.style) == (b.layer, b.colour, &b.style)
            && !matches!(a.style, Style::Label(_))
    };
    for run in shapes.chunk_by(alike) {
        let Shape {
            layer,
            area,
            colour,
            style,
            ..
        } = &run[0];
        let (class, colour) = (
            layer.map(|it| format!("{it:?}")).unwrap_or_default(),
            css(*colour),
        );
        // A border runs through the middles of the outermost pixels.
        let path = |inset: i32| -> String {
            let outline = |shape: &Shape| {
                let Rect {
                    x,
                    y,
                    width,
                    height,
                } = shape.area;
                format!("M{x} {y}h{0}v{1}h-{0}z", width - inset, height - inset)
            };
            run.iter().map(outline).collect()
        };
        svg += &match style {
            Style::Wash => format!(
                "<path class=\"wash {class}\" fill=\"{colour}\" d=\"{}\"/>",
                path(0)
            ),
            Style::Border => format!(
                "<path class=\"border {class}\" stroke=\"{colour}\" d=\"{}\"/>",
                path(1)
            ),
            Style::Label(text) => format!(
                "<text class=\"{class}\" fill=\"{colour}\" x=\"{}\" y=\"{}\">{}</text>",
                area.x,
                area.y + 5,
                escape(text)
            ),
        };
    }
    svg + "</svg>"
}
