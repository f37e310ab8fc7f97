//! The picture, drawn a line at a time. It only reads the chip, and is no part of a snapshot.

mod crossings;
mod lookup;
mod mix;
mod palette;
mod pattern;
mod planes;
mod sprites;
mod strip;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, dispatch};

use crate::registers::Interlace;
use crate::{Change, Vdp};
use palette::Palette;
use pattern::Layer;
use sprites::Sprites;

const MOST_COLUMNS: usize = 320;
const MOST_ROWS: usize = 480;
/// Master clock cycles from the start of a line to its first pixel, and to the end of its last.
const FIRST_PIXEL: u64 = 860;
const PICTURE_CYCLES: u64 = 2560;

#[derive(Clone)]
pub struct Picture {
    width: usize,
    height: usize,
    field: usize,
    indices: Vec<u8>,
    pixels: Vec<[u8; 4]>,
    palette: Palette,
    sprites: Sprites,
    /// Whether the display has been on in this line's blank.
    shown_in_blank: bool,
    /// The current line of plane A with the window, of plane B, and of the sprites.
    layers: Box<[Layer; 3]>,
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            width: MOST_COLUMNS,
            height: 224,
            field: 0,
            indices: vec![0; MOST_COLUMNS * MOST_ROWS],
            pixels: vec![palette::BLACK; MOST_COLUMNS * MOST_ROWS],
            palette: Palette::default(),
            sprites: Sprites::default(),
            shown_in_blank: false,
            layers: Box::default(),
        }
    }
}

impl Picture {
    /// Marks a shadowed pixel in [`indices`](Self::indices).
    pub const SHADOW: u8 = 0x40;
    /// Marks a highlighted pixel in [`indices`](Self::indices).
    pub const HIGHLIGHT: u8 = 0x80;

    /// As it was when the first line was drawn.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Doubled in interlace mode 2, where each frame replaces every other row.
    pub fn height(&self) -> usize {
        self.height
    }

    /// 1 if the last frame drew the odd rows of an interlaced picture, and otherwise 0.
    pub fn field(&self) -> usize {
        self.field
    }

    /// Red, green, blue and alpha, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels[..self.width * self.height]
    }

    /// Each pixel's entry in colour RAM in the low six bits, with its shade above them.
    pub fn indices(&self) -> &[u8] {
        &self.indices[..self.width * self.height]
    }

    /// Called as each line begins, in the blank too.
    pub fn begin_line(&mut self, vdp: &Vdp) {
        let beam = &vdp.beam;
        if beam.in_picture() {
            self.shown_in_blank = is_showing(vdp);
            self.sprites.draw(vdp, &mut self.layers[2]);
            self.draw_from(vdp, 0);
            self.sprites.scan(vdp, beam.line + 1, 0);
        } else if !beam.in_vertical_blank() {
            self.sprites.scan(vdp, 0, 0);
        }
    }

    /// Called after a write at `now` that can show within the current line.
    pub fn retouch(&mut self, vdp: &Vdp, change: Change, now: u64) {
        if !vdp.beam.in_picture() {
            // Games turn the display back on as late as the line on which sprites are first scanned.
            if matches!(change, Change::Register(1 | 5 | 12)) {
                self.begin_line(vdp);
            }
            return;
        }
        let elapsed = vdp.beam.cycle_in_line(now).saturating_sub(FIRST_PIXEL);
        let column = (elapsed.min(PICTURE_CYCLES) * self.width as u64 / PICTURE_CYCLES) as usize;
        match change {
            Change::Colour => self.colour_from(vdp, column),
            // Whole-screen scroll values are latched before a program can react to the line.
            Change::VerticalScroll if !planes::scrolls_by_column(vdp) => {}
            // Sonic 2's split screen comes back on in the blank, too late to scan every sprite.
            Change::Register(1) if elapsed == 0 && !self.shown_in_blank => {
                self.draw_from(vdp, 0);
                self.shown_in_blank = is_showing(vdp);
                self.sprites
                    .scan(vdp, vdp.beam.line + 1, vdp.beam.cycle_in_line(now));
            }
            Change::VerticalScroll | Change::Register(0..=4 | 7 | 12) => {
                self.draw_from(vdp, column)
            }
            Change::Register(_) => {}
        }
    }

    /// The current line's pixels from `column` on, as a range of the whole picture.
    fn span(&self, vdp: &Vdp, column: usize) -> std::ops::Range<usize> {
        let start = row(vdp, vdp.beam.line) * self.width;
        start + column..start + self.width
    }

    fn draw_from(&mut self, vdp: &Vdp, column: usize) {
        if vdp.beam.line == 0 && column == 0 {
            self.width = vdp.registers.width().into();
            self.height = usize::from(vdp.beam.height) << doubling(vdp);
            self.field = row(vdp, 0);
        }
        let registers = &vdp.registers.0;
        let backdrop = registers[7] & 0x3F;
        let mut line = [backdrop; MOST_COLUMNS];
        if is_showing(vdp) {
            let [a, b, sprites] = &mut *self.layers;
            planes::draw(vdp, a, b);
            let layers = [a.visible(), b.visible(), sprites.visible()];
            if registers[12] & 0x08 == 0 {
                dispatch!(Level::new(), _ => mix::plain(layers, backdrop, &mut line));
            } else {
                mix::shaded(layers, backdrop, &mut line);
            }
            line[vdp.registers.width().into()..].fill(backdrop);
            if registers[0] & 0x20 != 0 {
                line[..8].fill(backdrop);
            }
        }
        let span = self.span(vdp, column);
        self.indices[span].copy_from_slice(&line[column..self.width]);
        self.colour_from(vdp, column);
    }

    fn colour_from(&mut self, vdp: &Vdp, column: usize) {
        let span = self.span(vdp, column);
        let colours = self.palette.colours(vdp);
        for (pixel, &index) in self.pixels[span.clone()]
            .iter_mut()
            .zip(&self.indices[span])
        {
            *pixel = colours[usize::from(index)];
        }
    }
}

/// The Master System's mode 4 is not drawn.
fn is_showing(vdp: &Vdp) -> bool {
    vdp.registers.display_enabled() && vdp.registers.mode5()
}

/// 1 in interlace mode 2, where rows and cell heights are shifted left by that much.
fn doubling(vdp: &Vdp) -> usize {
    usize::from(vdp.beam.interlace == Interlace::Double)
}

/// The row of the picture that a line of this field shows.
fn row(vdp: &Vdp, line: u16) -> usize {
    usize::from(line) << doubling(vdp) | doubling(vdp) & usize::from(vdp.beam.odd_field)
}
