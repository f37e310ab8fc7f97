//! Paints a Tiled map's collision layers into a mask.

mod document;
mod outline;
mod tileset;

use std::path::Path;

use lockstep_media::text::quote;
use serde_json::Value;

pub use document::parse_document;

use super::mask::{Ink, JUMP_THROUGH, Mask, ON_PATH, SOLID, TO_PATH, TOP_ON_PATH};
use super::{BLOCK, MAX_PIXELS};
use document::{list, number, tile_numbers, words};
use tileset::Tilesets;

/// Of a layer or chunk: those of the largest terrain, at 4 pixels a side.
const MAX_TILES: usize = MAX_PIXELS / 16;
const START_NAMES: [&str; 5] = ["start", "player", "spawn", "sonic", "playerstart"];

/// The pixels that may still be painted, since a small file can ask for any number.
pub struct Budget(usize);

impl Budget {
    fn spend(&mut self, pixels: usize) -> Result<(), String> {
        let left = self.0.checked_sub(pixels);
        self.0 =
            left.ok_or("too large: its layers paint the largest terrain several times over")?;
        Ok(())
    }
}

struct Layer<'a> {
    document: &'a Value,
    offset: [f64; 2],
    is_visible: bool,
    /// What its name, or its group's, says that it is.
    ink: Option<Ink>,
}

fn letters(name: &str) -> String {
    let kept = name.chars().filter(char::is_ascii_alphanumeric);
    kept.collect::<String>().to_ascii_lowercase()
}

fn ink_named(name: &str) -> Option<Ink> {
    let name = letters(name);
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let path = [["path1", "patha"], ["path2", "pathb"]]
        .iter()
        .position(|it| has(it));
    let is_top_only = has(&["jumpthrough", "oneway", "toponly", "semisolid"]);
    match path {
        _ if has(&["background", "foreground"]) && !has(&["collision"]) => None,
        Some(path) if name.starts_with("topath") => Some(TO_PATH[path]),
        Some(path) if is_top_only => Some(TOP_ON_PATH[path]),
        Some(path) => Some(ON_PATH[path]),
        None if is_top_only => Some(JUMP_THROUGH),
        None => has(&["collision", "solid", "terrain", "ground"]).then_some(SOLID),
    }
}

fn gather<'a>(group: &Layer<'a>, layers: &mut Vec<Layer<'a>>) {
    for document in list(group.document, "layers") {
        let visible = &document["visible"];
        let layer = Layer {
            document,
            offset: [(0, "offsetx"), (1, "offsety")]
                .map(|(axis, key)| group.offset[axis] + number(document, key)),
            is_visible: group.is_visible && *visible != false && *visible != "0",
            ink: ink_named(words(document, "name")).or(group.ink),
        };
        if document.get("layers").is_some() {
            gather(&layer, layers);
        } else {
            layers.push(layer);
        }
    }
}

impl Layer<'_> {
    /// The whole layer, or the chunks of an infinite map.
    fn pieces(&self) -> &[Value] {
        match self.document.get("data") {
            Some(_) => std::slice::from_ref(self.document),
            None => list(self.document, "chunks"),
        }
    }

    fn name(&self) -> String {
        quote(words(self.document, "name").as_bytes())
    }
}

fn is_start(object: &Value) -> bool {
    let names = ["name", "type", "class"].map(|key| letters(words(object, key)));
    names
        .iter()
        .any(|name| START_NAMES.contains(&name.as_str()))
}

pub fn read_mask(path: &Path, map: &Value) -> Result<Mask, String> {
    match words(map, "orientation") {
        "orthogonal" => {}
        "" => return Err("not a terrain: this is no Tiled map, and no table of blocks".into()),
        other => {
            return Err(format!(
                "the map is {}, not orthogonal",
                quote(other.as_bytes())
            ));
        }
    }
    let whole = Layer {
        document: map,
        offset: [0.0; 2],
        is_visible: true,
        ink: None,
    };
    let mut layers = Vec::new();
    gather(&whole, &mut layers);

    let tile = ["tilewidth", "tileheight"].map(|key| number(map, key));
    let [width, height] = [(0, "x", "width"), (1, "y", "height")].map(|(axis, from, size)| {
        let pieces = layers.iter().flat_map(Layer::pieces);
        let ends = pieces.map(|piece| number(piece, from) + number(piece, size));
        (ends.fold(number(map, size), f64::max) * tile[axis]) as usize
    });
    let mut painter = Painter {
        mask: Mask::new(width, height)?,
        tilesets: Tilesets::open(map, path.parent().unwrap_or(path))?,
        tile,
        budget: Budget(4 * MAX_PIXELS),
    };

    // Where no layer is named as plain ground, the visible tiles are it, or else the visible shapes.
    let is_named = |layer: &Layer| layer.ink.is_some_and(|ink| ink & SOLID != 0);
    let has_named = layers.iter().any(is_named);
    let has_tiles = layers
        .iter()
        .any(|it| it.is_visible && it.ink.is_none() && !it.pieces().is_empty());
    let mut unused = Vec::new();
    for layer in &layers {
        let objects = list(layer.document, "objects");
        if let Some(start) = objects.iter().find(|it| is_start(it)) {
            let x = layer.offset[0] + number(start, "x") + number(start, "width") / 2.0;
            painter.mask.mark = Some([x as u16, (layer.offset[1] + number(start, "y")) as u16]);
        }
        let is_ground = !has_named && layer.is_visible && layer.pieces().is_empty() != has_tiles;
        match layer.ink.or(is_ground.then_some(SOLID)) {
            Some(ink) => (painter.paint(layer, ink))
                .map_err(|cause| format!("the layer {}: {cause}", layer.name()))?,
            None if !objects.is_empty() && objects.iter().all(is_start) => {}
            None => unused.push(layer.name()),
        }
    }
    if !unused.is_empty() {
        let note = format!(
            "these layers are not taken as ground: {}",
            unused.join(", ")
        );
        painter.mask.notes.push(note);
    }
    Ok(painter.mask)
}

struct Painter {
    mask: Mask,
    tilesets: Tilesets,
    tile: [f64; 2],
    budget: Budget,
}

impl Painter {
    fn paint(&mut self, layer: &Layer, ink: Ink) -> Result<(), String> {
        for piece in layer.pieces() {
            let [columns, rows] = ["width", "height"].map(|key| number(piece, key) as usize);
            if columns.saturating_mul(rows) > MAX_TILES {
                return Err(format!(
                    "too large: the limit for a layer is {MAX_TILES} tiles"
                ));
            }
            self.budget.spend(columns * rows)?;
            let tiles = tile_numbers(layer.document, &piece["data"], columns * rows)?;
            for (place, &tile) in tiles.iter().enumerate().filter(|it| *it.1 != 0) {
                let column = number(piece, "x") + (place % columns) as f64;
                let row = number(piece, "y") + (place / columns) as f64;
                if column.min(row) < 0.0 {
                    return Err(
                        "it has tiles above or left of 0,0: move them, or make the map finite"
                            .into(),
                    );
                }
                let left = layer.offset[0] + column * self.tile[0];
                self.stamp(
                    tile,
                    [left, layer.offset[1] + (row + 1.0) * self.tile[1]],
                    ink,
                )?;
            }
        }
        let size = [self.mask.width, self.mask.height];
        for object in list(layer.document, "objects")
            .iter()
            .filter(|it| !is_start(it))
        {
            if object.get("template").is_some() {
                return Err("it has an object from a template: detach it".into());
            } else if object.get("gid").is_some() {
                let corner = [(0, "x"), (1, "y")]
                    .map(|(axis, key)| layer.offset[axis] + number(object, key));
                self.stamp(number(object, "gid") as u32, corner, ink)?;
            } else if object.get("text").is_none() {
                let paint = |x, y| self.mask.paint(x as i64, y as i64, ink);
                outline::fill(object, layer.offset, size, &mut self.budget, paint)?;
            }
        }
        Ok(())
    }

    /// Tiled places a tile by its bottom left corner.
    fn stamp(&mut self, tile: u32, corner: [f64; 2], ink: Ink) -> Result<(), String> {
        let stamp = self.tilesets.stamp(tile, &mut self.budget)?;
        self.budget.spend(stamp.solid.len())?;
        let [left, top] =
            [corner[0], corner[1] - stamp.height as f64].map(|it| i64::from(it.round() as i32));
        for (place, _) in stamp.solid.iter().enumerate().filter(|it| *it.1) {
            let [x, y] = [place % stamp.width, place / stamp.width].map(|it| it as i64);
            self.mask.paint(left + x, top + y, ink);
            let Some(angle) = stamp.angle.filter(|_| (left + x).min(top + y) >= 0) else {
                continue;
            };
            let [column, row] = [left + x, top + y].map(|it| it as usize / BLOCK);
            for path in (0..2).filter(|&path| ink & (ON_PATH[path] | TOP_ON_PATH[path]) != 0) {
                self.mask.angles.insert([column, row, path], angle);
            }
        }
        Ok(())
    }
}
