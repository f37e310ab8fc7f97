//! The shapes that are drawn in Tiled: rectangles, ellipses and polygons.

use std::f64::consts::TAU;

use serde_json::Value;

use super::Budget;
use super::document::{list, number};

const ELLIPSE_SIDES: u32 = 256;

/// The corners of an object, which is turned about its position.
fn corners(object: &Value, offset: [f64; 2]) -> Vec<[f64; 2]> {
    let [width, height] = ["width", "height"].map(|key| number(object, key));
    let points = [list(object, "polygon"), list(object, "polyline")].concat();
    let own: Vec<[f64; 2]> = if !points.is_empty() {
        points
            .iter()
            .map(|it| [number(it, "x"), number(it, "y")])
            .collect()
    } else if object["ellipse"] == true {
        let turn =
            (0..ELLIPSE_SIDES).map(|it| (f64::from(it) * TAU / f64::from(ELLIPSE_SIDES)).sin_cos());
        turn.map(|(sin, cos)| [width / 2.0 * (1.0 + cos), height / 2.0 * (1.0 + sin)])
            .collect()
    } else {
        vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]
    };
    let (sin, cos) = number(object, "rotation").to_radians().sin_cos();
    let [left, top] = [
        offset[0] + number(object, "x"),
        offset[1] + number(object, "y"),
    ];
    own.iter()
        .map(|[x, y]| [left + x * cos - y * sin, top + x * sin + y * cos])
        .collect()
}

/// Paints the pixels within `size` whose centres are inside the object.
pub fn fill(
    object: &Value,
    offset: [f64; 2],
    size: [usize; 2],
    budget: &mut Budget,
    mut paint: impl FnMut(usize, usize),
) -> Result<(), String> {
    let corners = corners(object, offset);
    let pixel = |at: f64, axis: usize| ((at - 0.5).ceil() as usize).min(size[axis]);
    let heights = || corners.iter().map(|it| it[1]);
    let (top, bottom) = (
        heights().fold(f64::MAX, f64::min),
        heights().fold(f64::MIN, f64::max),
    );
    for y in pixel(top, 1)..pixel(bottom, 1) {
        budget.spend(corners.len())?;
        let line = y as f64 + 0.5;
        let mut crossings: Vec<f64> = (corners.iter().zip(corners.iter().cycle().skip(1)))
            .filter(|(from, to)| (from[1] <= line) != (to[1] <= line))
            .map(|(from, to)| from[0] + (line - from[1]) * (to[0] - from[0]) / (to[1] - from[1]))
            .collect();
        crossings.sort_by(f64::total_cmp);
        for inside in crossings.chunks_exact(2) {
            let span = pixel(inside[0], 0)..pixel(inside[1], 0);
            budget.spend(span.len())?;
            span.for_each(|x| paint(x, y));
        }
    }
    Ok(())
}
