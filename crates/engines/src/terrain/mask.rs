//! Terrain pixel by pixel, before it is cut into blocks.

use std::collections::HashMap;

/// What a pixel is, as a set of the bits below.
pub type Ink = u8;

/// Solid on the first path, and on the second.
pub const ON_PATH: [Ink; 2] = [0x01, 0x02];
/// Solid only from above.
pub const TOP_ON_PATH: [Ink; 2] = [0x04, 0x08];
/// Not solid: it puts the player on that path.
pub const TO_PATH: [Ink; 2] = [0x10, 0x20];
pub const SOLID: Ink = ON_PATH[0] | ON_PATH[1];
pub const JUMP_THROUGH: Ink = TOP_ON_PATH[0] | TOP_ON_PATH[1];

pub struct Mask {
    pub width: usize,
    pub height: usize,
    pub ink: Vec<Ink>,
    pub mark: Option<[u16; 2]>,
    /// Angles that the file gives, by a block's column and row, and path.
    pub angles: HashMap<[usize; 3], u8>,
    pub notes: Vec<String>,
}

impl Mask {
    pub fn new(width: usize, height: usize) -> Result<Self, String> {
        super::check_room(width, height)?;
        Ok(Self {
            width,
            height,
            ink: vec![0; width * height],
            mark: None,
            angles: HashMap::new(),
            notes: Vec::new(),
        })
    }

    /// The edges go on for ever, so that they are no surfaces.
    pub fn at(&self, x: i32, y: i32) -> Ink {
        let within = |place: i32, size: usize| (place.max(0) as usize).min(size - 1);
        self.ink[within(y, self.height) * self.width + within(x, self.width)]
    }

    pub fn is_solid(&self, x: i32, y: i32, path: usize) -> bool {
        self.at(x, y) & (ON_PATH[path] | TOP_ON_PATH[path]) != 0
    }

    pub fn paint(&mut self, x: i64, y: i64, ink: Ink) {
        if (0..self.width as i64).contains(&x) && (0..self.height as i64).contains(&y) {
            self.ink[y as usize * self.width + x as usize] |= ink;
        }
    }
}
