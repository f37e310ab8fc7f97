//! Level content, unpacked from the user's ROM without running it.

mod demo;
mod kosinski;
mod rom;
mod rooms;
mod scripts;
mod sonic1;
mod sonic2;
mod sonic3;
mod sonic_cd;
mod special_stage;

use std::sync::Arc;

use lockstep_mechanics::inspect::Model;
use lockstep_sonic::{Rules, World};

use super::file::ByRevision;
use super::{Context, Layout, ModelProfile};
use crate::Profile;
pub use demo::demo_world;
use rom::Rom;

/// A model that can be set up for whatever a game has just loaded.
pub trait Seeded: Model {
    /// A model with the level's content and no state yet. Sets what `context` says of the level.
    fn for_level(
        game: (&Profile, &ModelProfile, &Layout),
        ram: &[u8; super::IMAGE_SIZE],
        context: &mut Context,
    ) -> Result<Self, String>;

    /// Takes in the content that the game keeps in RAM: the bytes at the `changed` offsets, which a
    /// borrowed step has written, or else all of it.
    fn follow_content(
        &mut self,
        _layout: &Layout,
        _ram: &[u8],
        _changed: Option<&[usize]>,
        _context: &mut Context,
    ) {
    }
}

/// Its loader copies the whole course to work RAM, so that is seeded and compared with the rest.
impl Seeded for lockstep_lantern_run::Stage {
    fn for_level(
        _: (&Profile, &ModelProfile, &Layout),
        _: &[u8; super::IMAGE_SIZE],
        _: &mut Context,
    ) -> Result<Self, String> {
        Ok(Self::default())
    }
}

impl Seeded for World {
    fn for_level(
        (profile, model, layout): (&Profile, &ModelProfile, &Layout),
        ram: &[u8; super::IMAGE_SIZE],
        context: &mut Context,
    ) -> Result<Self, String> {
        let rules = match &model.file.rules {
            Some(ByRevision::Everywhere(name)) => Some(name),
            Some(ByRevision::Each(names)) => profile
                .revision
                .as_ref()
                .and_then(|it| names.get(&it.to_ascii_lowercase())),
            None => None,
        };
        let rules = rules
            .and_then(|name| Rules::named(name))
            .ok_or("the profile names no known rules")?;
        let (rom, symbols) = (Rom(&context.rom), &profile.symbols);
        let in_sonic1_shapes = |sources: sonic1::Sources| {
            sources
                .unpack(rom, symbols, &layout.slots)
                .map(|level| (level, sources.placements))
        };
        let (mut level, placements) = match model.file.content.as_str() {
            "sonic1" => in_sonic1_shapes(sonic1::Sources::of_level(rom, symbols, ram)?)?,
            "demo" => in_sonic1_shapes(demo::sources(rom, symbols, ram)?)?,
            "sonic2" => sonic2::read(rom, symbols, &layout.slots, ram)?,
            "sonic_cd" => sonic_cd::read(rom, symbols, &layout.slots)?,
            "sonic3" => (sonic3::Reader { rom, layout, ram }.read()?, 0),
            other => return Err(format!("there is no reader for {other} content")),
        };
        level.animations = scripts::read_all(
            rom,
            symbols,
            if layout.has_content() {
                scripts::later_cue
            } else {
                scripts::cue
            },
        )?;
        level.groups = scripts::read_groups(rom, symbols)?;
        level.routes = scripts::read_routes(rom, symbols)?;
        level.bytes = scripts::read_bytes(rom, symbols)?;
        level.ids = layout
            .slots
            .kinds
            .iter()
            .map(|kind| kind.id.unwrap_or(0))
            .collect();
        context.placements = placements;
        let mut world = Self::new(rules, Arc::new(level));
        follow(&mut world, layout, ram, None, context)?;
        Ok(world)
    }

    fn follow_content(
        &mut self,
        layout: &Layout,
        ram: &[u8],
        changed: Option<&[usize]>,
        context: &mut Context,
    ) {
        // Content that cannot be read stays as it was, so whatever depends on it is a finding.
        _ = follow(self, layout, ram, changed, context);
    }
}

fn follow(
    world: &mut World,
    layout: &Layout,
    ram: &[u8],
    changed: Option<&[usize]>,
    context: &mut Context,
) -> Result<(), String> {
    if !layout.has_content() {
        return Ok(());
    }
    let rom = context.rom.clone();
    sonic3::Reader {
        rom: Rom(&rom),
        layout,
        ram,
    }
    .follow(world, changed, context)
}
