//! Terrain as a PNG file.

use std::io::Cursor;

use super::Terrain;
use super::mask::{Ink, JUMP_THROUGH, Mask, ON_PATH, SOLID, TO_PATH, TOP_ON_PATH};

pub const SIGNATURE: &[u8] = b"\x89PNG";

type Colour = [u8; 3];

/// The colours that mean something. Any other ink is solid.
const LEGEND: [(Colour, Ink); 5] = [
    ([255, 0, 0], ON_PATH[0]),
    ([0, 0, 255], ON_PATH[1]),
    ([0, 255, 0], JUMP_THROUGH),
    ([255, 255, 0], TO_PATH[0]),
    ([0, 255, 255], TO_PATH[1]),
];
const MARK: Colour = [255, 0, 255];
const PAPER: Colour = [255; 3];
const BLACK: Colour = [0; 3];

pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Grey or red, green and blue, and then alpha.
    channels: usize,
    bytes: Vec<u8>,
}

impl Picture {
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |error| format!("a damaged or truncated PNG file: {error}");
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let header = decoder.read_header_info().map_err(damaged)?;
        let [width, height] = [header.width, header.height].map(|it| it as usize);
        super::check_size(width, height)?;
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
        Ok(Self {
            width: frame.width as usize,
            height: frame.height as usize,
            channels: frame.color_type.samples(),
            bytes,
        })
    }

    /// `None` where it is transparent, and outside it.
    pub fn colour(&self, x: usize, y: usize) -> Option<Colour> {
        if x >= self.width || y >= self.height {
            return None;
        }
        match self.bytes[(y * self.width + x) * self.channels..][..self.channels] {
            [grey, 128..=255] => Some([grey; 3]),
            [red, green, blue, 128..=255] => Some([red, green, blue]),
            _ => None,
        }
    }

    pub fn has_transparency(&self) -> bool {
        (self.bytes.chunks_exact(self.channels)).any(|pixel| pixel[self.channels - 1] < 128)
    }

    fn is_row_light(&self, y: usize) -> bool {
        let light = (0..self.width).filter(|&x| self.colour(x, y).is_some_and(is_light));
        light.count() * 2 > self.width
    }
}

fn is_light(colour: Colour) -> bool {
    colour.iter().map(|&it| u32::from(it)).sum::<u32>() >= 3 * 128
}

pub fn read_mask(bytes: &[u8]) -> Result<Mask, String> {
    let picture = Picture::decode(bytes)?;
    let mut mask = Mask::new(picture.width, picture.height)?;
    let is_cut_out = picture.has_transparency();
    let is_negative =
        !is_cut_out && !picture.is_row_light(0) && picture.is_row_light(picture.height - 1);
    if is_negative {
        let note =
            "the picture is dark at the top and light at the bottom, so light is taken as solid";
        mask.notes.push(note.into());
    }
    for (place, ink) in mask.ink.iter_mut().enumerate() {
        let (x, y) = (place % picture.width, place / picture.width);
        let Some(colour) = picture.colour(x, y) else {
            continue;
        };
        if colour == MARK {
            mask.mark.get_or_insert([x as u16, y as u16]);
        } else if let Some((_, meant)) = LEGEND.iter().find(|it| it.0 == colour) {
            *ink = *meant;
        } else if is_cut_out || is_light(colour) == is_negative {
            *ink = SOLID;
        }
    }
    Ok(mask)
}

pub fn write(terrain: &Terrain) -> Vec<u8> {
    let [width, height] = terrain.size();
    let palette: Vec<Colour> = [PAPER, BLACK, MARK]
        .into_iter()
        .chain(LEGEND.map(|it| it.0))
        .collect();
    let colour_at = |x: usize, y: usize| {
        let block = terrain.block(x, y).copied().unwrap_or_default();
        let on_path = |path: usize| match (terrain.is_solid(x, y, path), block.top_only[path]) {
            (false, _) => 0,
            (true, false) => ON_PATH[path],
            (true, true) => TOP_ON_PATH[path],
        };
        let ink = match on_path(0) | on_path(1) {
            0 if terrain.mark == Some([x as u16, y as u16]) => return MARK,
            0 => block.leads_to.map_or(0, |path| TO_PATH[usize::from(path)]),
            ink if ink & SOLID == 0 => JUMP_THROUGH,
            ink => ink,
        };
        let listed = LEGEND.iter().find(|it| it.1 == ink);
        listed.map_or(if ink == 0 { PAPER } else { BLACK }, |it| it.0)
    };
    let pixels: Vec<u8> = (0..width * height)
        .map(|place| colour_at(place % width, place / width))
        .map(|colour| palette.iter().position(|&it| it == colour).unwrap_or(0) as u8)
        .collect();

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.concat());
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&pixels));
    written.expect("a picture of a checked size can be written to memory");
    file
}
