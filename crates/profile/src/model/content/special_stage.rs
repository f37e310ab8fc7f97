//! The content of Sonic CD's special stages, from the program that the second CPU has loaded.

use lockstep_cd_special_stage::course::{AnimatedCell, Course, Script};
use lockstep_cd_special_stage::{Rules, Stage};
use lockstep_mechanics::inspect::Sprites;
use lockstep_mechanics::{Vec2, px};

use super::Seeded;
use crate::model::file::ByRevision;
use crate::model::{Context, IMAGE_SIZE, Layout, ModelProfile};
use crate::{Profile, Symbols};

const STAMPS: u32 = 512;
/// A set of sprites does not say how many animations it has, so this many are read from each.
const MOST_ANIMATIONS: u32 = 48;
const MOST_FRAMES: u32 = 256;
const MOST_ROUTE_WORDS: u32 = 0x2000;
const MOST_UFOS: u16 = 16;
const MOST_ANIMATED_CELLS: u16 = 1024;
const CHOPPER_FRAMES: u32 = 4;
const FAN_FRAMES: u32 = 3;

impl Seeded for Stage {
    fn for_level(
        (profile, model, layout): (&Profile, &ModelProfile, &Layout),
        image: &[u8; IMAGE_SIZE],
        context: &mut Context,
    ) -> Result<Self, String> {
        let rules = match &model.file.rules {
            Some(ByRevision::Everywhere(name)) if name == "remake" => Rules::Remake,
            _ => Rules::Original,
        };
        let number = model.level_number(layout, image).unwrap_or(0);
        let course = Memory(&context.rom).course(&profile.symbols, number.into())?;
        Ok(Self::new(course, rules))
    }
}

/// All that the second CPU can address, which goes round.
#[derive(Clone, Copy)]
struct Memory<'a>(&'a [u8]);

impl Memory<'_> {
    fn byte(self, address: u32) -> u8 {
        let place = (address as usize).checked_rem(self.0.len());
        place.map_or(0, |place| self.0[place])
    }

    fn word(self, address: u32) -> u16 {
        u16::from_be_bytes([0, 1].map(|it| self.byte(address.wrapping_add(it))))
    }

    fn pointer(self, address: u32) -> u32 {
        let high = self.word(address) & 0xFF;
        u32::from(high) << 16 | u32::from(self.word(address + 2))
    }

    fn course(self, symbols: &Symbols, stage: u32) -> Result<Course, String> {
        let entry = |table, size: u32| symbols.require(table).map(|at| at + stage * size);
        let mut course = Course::default();

        let start = entry("special_starts", 6)?;
        let [x, y] = [start, start + 2].map(|at| px(self.word(at) as i16));
        (course.start, course.start_yaw) = (Vec2::new(x, y), self.word(start + 4));

        let grounds = self.pointer(entry("special_grounds", 4)?);
        course.grounds = (0..STAMPS).map(|it| self.byte(grounds + it)).collect();
        let animations = entry("special_stamp_animations", 12)?;
        course.choppers = self.animated_cells(animations, CHOPPER_FRAMES)?;
        course.fans = self.animated_cells(animations + 6, FAN_FRAMES)?;

        // The time UFO's route is the first.
        let routes = symbols.require("special_routes")?;
        let words = (0..MOST_ROUTE_WORDS).map(|it| self.word(routes + 2 * it) as i16);
        course.routes = words.collect();
        let fleet = self.pointer(entry("special_fleets", 4)?);
        for ufo in 0..self.word(fleet).min(MOST_UFOS).into() {
            let route = self.pointer(fleet + 2 + 4 * ufo).wrapping_sub(routes) / 2;
            if route >= MOST_ROUTE_WORDS {
                return Err("a UFO's route is not among the others".into());
            }
            course.ufos.push(route as u16);
        }

        // The game also draws blank slots, whose sprites are at address 0.
        let sets = symbols.with_prefix("sprites_");
        let sets = sets.map(|(name, at)| (Sprites::named(name), at));
        for (sprites, table) in sets.chain([(Sprites::default(), 0)]) {
            let script = |number| self.script(self.pointer(table + 4 * number));
            let scripts = (0..MOST_ANIMATIONS).map(script).collect();
            course.scripts.push((sprites, scripts));
        }
        Ok(course)
    }

    fn animated_cells(self, entry: u32, frames: u32) -> Result<Vec<AnimatedCell>, String> {
        let (list, last) = (self.pointer(entry), self.word(entry + 4));
        if last >= MOST_ANIMATED_CELLS {
            return Err("it has too many animated stamps".into());
        }
        let cell = |number: u32| {
            let at = list + number * 2 * (frames + 1);
            AnimatedCell {
                cell: usize::from(self.word(at) / 2),
                frames: (1..=frames).map(|it| self.word(at + 2 * it)).collect(),
            }
        };
        Ok((0..=last.into()).map(cell).collect())
    }

    fn script(self, at: u32) -> Script {
        let tiles = |number| {
            let frame = self.pointer(at + 2 + 4 * number);
            let has_pieces = self.byte(frame) as i8 >= 0;
            has_pieces.then(|| self.byte(frame + 1))
        };
        Script {
            length: self.byte(at),
            frame_ticks: self.byte(at + 1),
            tiles: (0..MOST_FRAMES).map(tiles).collect(),
        }
    }
}
