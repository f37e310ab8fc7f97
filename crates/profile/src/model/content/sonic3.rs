//! Levels in Sonic 3's shapes. Its events unpack new chunks and rewrite the layout in the middle of
//! play, so those two are read from where the game keeps them in RAM. The rest comes from the ROM.

use std::ops::Range;

use lockstep_mechanics::inspect::Symbol;
use lockstep_mechanics::{Pixels, Vec2, px};
use lockstep_sonic::level::{Chunk, PlacedKind, Placement, Plane};
use lockstep_sonic::{Level, World};

use super::rom::Rom;
use super::sonic1::{read_list, read_shapes};
use super::sonic2::{cell, placement};
use crate::model::{Context, Layout, offset_of};

const ACTS_PER_ZONE: u32 = 2;
const CHUNKS: usize = 256;
const CHUNK_SIZE: usize = 128;
/// After a header, each row has a pointer into the foreground's chunk numbers and one into the background's.
const LAYOUT_HEADER: usize = 8;
const LAYOUT_SIZE: usize = 0x1000;
/// A path has a word for each block, of which the byte `shape_in_word` is the shape.
const SHAPE_STRIDE: usize = 2;
/// The zones whose objects are numbered by the second list.
const LATER_ZONES: [Range<u32>; 2] = [7..14, 22..256];
const RING_SIZE: usize = 4;
const MOST_RINGS: usize = 511;

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub rom: Rom<'a>,
    pub layout: &'a Layout,
    pub ram: &'a [u8],
}

impl Reader<'_> {
    /// What all levels share. The rest is [`follow`](Self::follow)'s.
    pub fn read(self) -> Result<Level, String> {
        let (mut level, symbols) = (Level::default(), &self.layout.symbols);
        level.shapes = read_shapes(self.rom, symbols)?;
        level.foreign_ids = symbols
            .with_prefix("foreign_")
            .map(|(name, id)| (Symbol::new(name), id))
            .collect();
        level.chunks = vec![Chunk::new(); CHUNKS];
        Ok(level)
    }

    /// Reads again whatever depends on the `changed` bytes, or else all.
    pub fn follow(
        self,
        world: &mut World,
        changed: Option<&[usize]>,
        context: &mut Context,
    ) -> Result<(), String> {
        let touches = |name: &str, size: usize| {
            let start = self.offset(name)?;
            Ok::<_, String>(changed.is_none_or(|it| {
                it.iter()
                    .any(|offset| (start..start + size).contains(offset))
            }))
        };
        if touches("zone", 2)? {
            self.read_act(world.level_mut(), context)?;
        }
        if touches("level_layout", LAYOUT_SIZE)? {
            let planes = vec![self.plane(0)?, self.plane(1)?];
            if world.level().planes != planes {
                world.level_mut().planes = planes;
            }
        }
        let (table, mut is_stale) = (self.offset("chunks")?, [touches("path_shapes", 8)?; CHUNKS]);
        for offset in changed.unwrap_or_default() {
            if let Some(flag) = is_stale.get_mut(offset.wrapping_sub(table) / CHUNK_SIZE) {
                *flag = true;
            }
        }
        for number in (0..CHUNKS).filter(|&number| is_stale[number]) {
            let chunk = self.chunk(table + number * CHUNK_SIZE)?;
            if world.level().chunks[number] != chunk {
                world.level_mut().chunks[number] = chunk;
            }
        }
        Ok(())
    }

    fn offset(self, name: &str) -> Result<usize, String> {
        self.layout.symbols.require(name).map(offset_of)
    }

    fn read_act(self, level: &mut Level, context: &mut Context) -> Result<(), String> {
        let (rom, symbols) = (self.rom, &self.layout.symbols);
        let [zone, act] = Rom(self.ram)
            .bytes(self.offset("zone")? as u32)?
            .map(u32::from);
        let of_act = |index| {
            rom.pointer(symbols.require(index)? + 4 * (zone * ACTS_PER_ZONE + act % ACTS_PER_ZONE))
        };
        (context.placements, context.rings) = (of_act("placement_index")?, of_act("ring_index")?);
        let is_later = LATER_ZONES.iter().any(|zones| zones.contains(&zone));
        let objects = symbols.require(if is_later {
            "later_objects"
        } else {
            "earlier_objects"
        })?;
        level.placements = read_list(rom, context.placements)?
            .map(|entry| self.placement(entry, objects))
            .collect::<Result<_, _>>()?;
        // The first ring is a blank.
        let rings = rom
            .from(context.rings)?
            .as_chunks::<RING_SIZE>()
            .0
            .iter()
            .skip(1);
        level.rings = rings
            .map(ring)
            .take_while(|it| !it.x.is_negative())
            .take(MOST_RINGS)
            .collect();
        Ok(())
    }

    fn placement(self, entry: &[u8; 6], objects: u32) -> Result<Placement, String> {
        let (slots, id) = (
            &self.layout.slots,
            self.rom.pointer(objects + 4 * u32::from(entry[4]))?,
        );
        let mut placement = placement(entry, slots);
        placement.kind = slots
            .modelled(id, None)
            .map_or(PlacedKind::Foreign(id), PlacedKind::Modelled);
        placement.any_height = std::mem::replace(&mut placement.remembered, true);
        Ok(placement)
    }

    /// A row has no end: past it lie the next ones. One that the level lacks points into the ROM.
    fn plane(self, which: usize) -> Result<Plane, String> {
        let (mut plane, rows): (Plane, _) =
            ([[0; _]; _], self.offset("level_layout")? + LAYOUT_HEADER);
        for (number, row) in plane.iter_mut().enumerate() {
            let pointer =
                i16::from_be_bytes(Rom(self.ram).bytes((rows + 4 * number + 2 * which) as u32)?);
            let memory = if pointer < 0 { Rom(self.ram) } else { self.rom };
            row.iter_mut()
                .zip(memory.from(pointer.cast_unsigned().into())?)
                .for_each(|(place, &it)| *place = it);
        }
        Ok(plane)
    }

    fn chunk(self, start: usize) -> Result<Chunk, String> {
        let pointers = self.offset("path_shapes")? as u32;
        let in_word = self.layout.symbols.require("shape_in_word")?;
        let shapes = |path: u32| {
            self.rom
                .from(Rom(self.ram).pointer(pointers + 4 * path)? + in_word)
        };
        let paths = [shapes(0)?, shapes(1)?];
        let words: [u8; CHUNK_SIZE] = Rom(self.ram).bytes(start as u32)?;
        let shape_of = |path: usize, block: usize| paths[path].get(block * SHAPE_STRIDE).copied();
        Ok(words
            .as_chunks()
            .0
            .iter()
            .map(|&word| cell(word, shape_of))
            .collect())
    }
}

fn ring(&[x_high, x_low, y_high, y_low]: &[u8; RING_SIZE]) -> Vec2<Pixels> {
    Vec2::new(
        px(i16::from_be_bytes([x_high, x_low])),
        px(i16::from_be_bytes([y_high, y_low])),
    )
}
