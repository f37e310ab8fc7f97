//! The solid pixels of a map's tiles.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use lockstep_media::text;
use serde_json::Value;

use super::super::picture::Picture;
use super::super::{MAX_FILE, check_size, slope};
use super::document::{as_number, list, number, parse_document, words};
use super::{Budget, outline};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const TRANSPOSE: u32 = 1 << 29;
const NUMBER: u32 = (1 << 28) - 1;
const MAX_TILESETS: usize = 64;
const WHITE_FROM: u8 = 0xF0;

/// A tile as it is placed, flips and all.
pub struct Stamp {
    pub width: usize,
    pub height: usize,
    pub solid: Vec<bool>,
    pub angle: Option<u8>,
}

struct Tileset {
    first: u32,
    folder: PathBuf,
    document: Value,
}

pub struct Tilesets {
    sets: Vec<Tileset>,
    /// Each with whether it has transparency.
    pictures: HashMap<PathBuf, (Picture, bool)>,
    stamps: HashMap<u32, Rc<Stamp>>,
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    text::read_bytes(path, MAX_FILE, "a tileset").map_err(|error| error.to_string())
}

/// Tiled on Windows may write either kind of slash.
fn beside(folder: &Path, name: &str) -> PathBuf {
    folder.join(name.replace('\\', "/"))
}

impl Tilesets {
    pub fn open(map: &Value, folder: &Path) -> Result<Self, String> {
        if list(map, "tilesets").len() > MAX_TILESETS {
            return Err(format!(
                "too large: the limit for a map is {MAX_TILESETS} tilesets"
            ));
        }
        let sets = list(map, "tilesets").iter().map(|set| Tileset {
            first: number(set, "firstgid") as u32,
            folder: folder.into(),
            document: set.clone(),
        });
        Ok(Self {
            sets: sets.collect(),
            pictures: HashMap::new(),
            stamps: HashMap::new(),
        })
    }

    pub fn stamp(&mut self, placed: u32, budget: &mut Budget) -> Result<Rc<Stamp>, String> {
        if let Some(stamp) = self.stamps.get(&placed) {
            return Ok(Rc::clone(stamp));
        }
        let stamp = Rc::new(self.upright(placed & NUMBER, budget)?.flipped(placed));
        self.stamps.insert(placed, Rc::clone(&stamp));
        Ok(stamp)
    }

    /// A tile's collision shapes if its tileset has any, and otherwise its picture.
    fn upright(&mut self, tile: u32, budget: &mut Budget) -> Result<Stamp, String> {
        let owners = self.sets.iter_mut().filter(|set| set.first <= tile);
        let set = owners.max_by_key(|set| set.first);
        let set = set.ok_or_else(|| format!("tile {tile} is in none of the map's tilesets"))?;
        // Only now, so that the tilesets of scenery need not be there.
        if let Some(source) = set.document["source"].as_str() {
            let path = beside(&set.folder, source);
            let document = parse_document(&read(&path)?);
            set.document = document.map_err(|cause| format!("{}: {cause}", path.display()))?;
            set.folder = path.parent().unwrap_or(&path).into();
        }
        let (id, tiles) = (tile - set.first, list(&set.document, "tiles"));
        budget.spend(tiles.len())?;
        let own = tiles.iter().find(|it| number(it, "id") == f64::from(id));
        let own = own.unwrap_or(&Value::Null);
        let degrees = (list(own, "properties").iter())
            .find(|it| words(it, "name").eq_ignore_ascii_case("angle"))
            .and_then(|it| as_number(&it["value"]));
        let [width, height] =
            ["tilewidth", "tileheight"].map(|key| number(&set.document, key) as usize);
        check_size(width.max(1), height.max(1))?;
        budget.spend(width * height)?;
        let mut stamp = Stamp {
            width,
            height,
            solid: vec![false; width * height],
            angle: degrees.map(|it| slope::from_turns(-it / 360.0)),
        };
        if tiles
            .iter()
            .any(|it| !list(&it["objectgroup"], "objects").is_empty())
        {
            for object in list(&own["objectgroup"], "objects") {
                let paint = |x, y| stamp.solid[y * width + x] = true;
                outline::fill(object, [0.0; 2], [width, height], budget, paint)?;
            }
            return Ok(stamp);
        }

        let is_alone = own["image"].is_string();
        let owner = if is_alone { own } else { &set.document };
        let Some(name) = owner["image"].as_str() else {
            return Err(format!(
                "tile {tile} has neither a picture nor a collision shape"
            ));
        };
        let path = beside(&set.folder, name);
        if !self.pictures.contains_key(&path) {
            let picture = Picture::decode(&read(&path)?);
            let picture = picture.map_err(|cause| format!("{}: {cause}", path.display()))?;
            budget.spend(picture.width * picture.height)?;
            let is_cut_out = picture.has_transparency();
            self.pictures.insert(path.clone(), (picture, is_cut_out));
        }
        let (picture, is_cut_out) = &self.pictures[&path];
        let [left, top] = if is_alone {
            budget.spend(picture.width * picture.height)?;
            (stamp.width, stamp.height) = (picture.width, picture.height);
            [0; 2]
        } else {
            let [margin, spacing] = ["margin", "spacing"].map(|key| number(owner, key) as usize);
            let columns =
                (picture.width + spacing).saturating_sub(margin) / (width + spacing).max(1);
            let (column, row) = (id as usize % columns.max(1), id as usize / columns.max(1));
            [
                margin + column * (width + spacing),
                margin + row * (height + spacing),
            ]
        };
        if top >= picture.height {
            return Err(format!("tile {tile} lies outside {}", path.display()));
        }
        let keyed =
            u32::from_str_radix(words(owner, "transparentcolor").trim_start_matches('#'), 16);
        let is_solid = |[red, green, blue]: [u8; 3]| match keyed {
            Ok(key) => key != u32::from_be_bytes([0, red, green, blue]),
            // A tileset of full blocks has no transparency either, and only white is then empty.
            Err(_) => *is_cut_out || red.min(green).min(blue) < WHITE_FROM,
        };
        stamp.solid = (0..stamp.width * stamp.height)
            .map(|place| picture.colour(left + place % stamp.width, top + place / stamp.width))
            .map(|colour| colour.is_some_and(is_solid))
            .collect();
        Ok(stamp)
    }
}

impl Stamp {
    fn flipped(self, flags: u32) -> Self {
        let has = |flag: u32| flags & flag != 0;
        let (width, height) = if has(TRANSPOSE) {
            (self.height, self.width)
        } else {
            (self.width, self.height)
        };
        let solid = (0..width * height).map(|place| {
            let (x, y) = (place % width, place / width);
            let x = if has(FLIP_X) { width - 1 - x } else { x };
            let y = if has(FLIP_Y) { height - 1 - y } else { y };
            let (x, y) = if has(TRANSPOSE) { (y, x) } else { (x, y) };
            self.solid[y * self.width + x]
        });
        // Each flip is a mirror, in which an angle becomes this one less itself.
        let mirrors = [(TRANSPOSE, 0xC0u8), (FLIP_X, 0x00), (FLIP_Y, 0x80)];
        let angle = self.angle.map(|angle| {
            let mirrors = mirrors.iter().filter(|it| has(it.0));
            mirrors.fold(angle, |angle, mirror| mirror.1.wrapping_sub(angle))
        });
        Self {
            width,
            height,
            solid: solid.collect(),
            angle,
        }
    }
}
