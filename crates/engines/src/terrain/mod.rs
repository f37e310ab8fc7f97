//! A user's own ground, from a PNG mask, a Tiled map or a table of blocks.

mod blocks;
mod mask;
mod picture;
mod slope;
mod table;
mod tiled;

use std::path::Path;

use lockstep_media::{Error, Result, text};
use lockstep_sonic::Ground;

/// The side of a block, in pixels.
const BLOCK: usize = lockstep_mechanics::probe::TILE_SIZE as usize;
const MAX_FILE: u64 = 64 << 20;
/// Positions are 16-bit, and sensors look a little past the edges.
const MAX_SIDE: usize = 32_000;
const MAX_PIXELS: usize = 64 << 20;
const MIN_SIDE: usize = 48;
/// Without a mark, the player starts on the first floor from this far in.
const USUAL_START_X: usize = 64;
/// The room that he needs to stand in.
const HEADROOM: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    pub ground: Ground,
    /// The player starts on the floor below this point.
    pub mark: Option<[u16; 2]>,
    /// What the user should know about how the file was understood.
    pub notes: Vec<String>,
}

impl Terrain {
    pub fn open(path: &Path) -> Result<Self> {
        Self::from_bytes(path, &text::read_bytes(path, MAX_FILE, "a terrain")?)
    }

    /// A Tiled map's tilesets are looked for beside `path`.
    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::parse(path, bytes).map_err(|cause| Error::new(path, cause))
    }

    fn parse(path: &Path, bytes: &[u8]) -> Result<Self, String> {
        let terrain = if bytes.starts_with(picture::SIGNATURE) {
            blocks::cut(picture::read_mask(bytes)?)
        } else {
            let document = tiled::parse_document(bytes)?;
            if document.get("shapes").is_some() {
                table::read(document)?
            } else {
                blocks::cut(tiled::read_mask(path, &document)?)
            }
        };
        if terrain.ground.shapes.is_empty() {
            return Err("nothing in this terrain is solid".into());
        }
        Ok(terrain)
    }

    /// The blocks as a table, with the heights, widths and angles that the model uses.
    pub fn to_json(&self) -> String {
        table::write(self)
    }

    /// The blocks as a mask.
    pub fn to_png(&self) -> Vec<u8> {
        picture::write(self)
    }

    pub fn size(&self) -> [usize; 2] {
        let size = self.ground.size();
        [size.x, size.y].map(|it| it.raw() as usize)
    }

    /// Where the player's feet go: on the floor below `from`, the mark, or near the left edge.
    pub(crate) fn footing(&self, from: Option<[u16; 2]>) -> Option<[usize; 2]> {
        let [width, height] = self.size();
        let floor_below = |x: usize, top: usize, room: usize| {
            let mut free = 0;
            (top..height).find_map(|y| {
                // He has a sensor at each side, and the higher one carries him.
                let is_solid = [x.saturating_sub(9), x + 9]
                    .iter()
                    .any(|&x| self.is_solid(x, y, 0));
                let found = (is_solid && free >= room).then_some([x, y]);
                free = if is_solid { 0 } else { free + 1 };
                found
            })
        };
        match from.or(self.mark) {
            Some([x, y]) => floor_below(x.into(), usize::from(y).saturating_sub(BLOCK), 1),
            None => (USUAL_START_X.min(width / 2)..width)
                .step_by(BLOCK)
                .find_map(|x| floor_below(x, 0, HEADROOM)),
        }
    }

    fn block(&self, x: usize, y: usize) -> Option<&lockstep_sonic::Block> {
        let column = Some(x / BLOCK).filter(|&it| it < self.ground.columns)?;
        (self.ground.blocks).get(y / BLOCK * self.ground.columns + column)
    }

    fn is_solid(&self, x: usize, y: usize, path: usize) -> bool {
        let shape = self.block(x, y).and_then(|block| block.shapes[path]);
        shape.is_some_and(|shape| {
            let height = self.ground.shapes[shape as usize].heights[x % BLOCK];
            let row = (y % BLOCK) as i8;
            row >= BLOCK as i8 - height || row < -height
        })
    }
}

fn check_size(width: usize, height: usize) -> Result<(), String> {
    if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
        Err(format!(
            "too large at {width} by {height} pixels: the limit for a terrain is {MAX_SIDE} a side, \
             and {MAX_PIXELS} in all"
        ))
    } else {
        Ok(())
    }
}

fn check_room(width: usize, height: usize) -> Result<(), String> {
    if width.min(height) < MIN_SIDE {
        return Err(format!(
            "at {width} by {height} pixels there is no room for the player: a terrain is at full \
             scale, and at least {MIN_SIDE} a side"
        ));
    }
    check_size(width, height)
}
