//! A game as a comparison sees it: its loops and steps, where the model's fields lie, and its
//! level content. All of it comes from the files in `data/<game>/model/`.

mod aliases;
mod content;
mod file;
mod layout;
mod marks;
mod place;
mod space;

use lockstep_mechanics::inspect::Model;

pub use aliases::Aliases;
pub use content::{Seeded, demo_world};
pub use layout::{KindLayout, Layout, SlotLayout};
pub use marks::{Input, Mark, Marks};
pub use place::{Context, Place};
pub use space::Space;

use crate::Profile;
use file::ModelFile;

/// Fields lie in work RAM, which a comparison holds as an image of this many bytes.
pub const IMAGE_SIZE: usize = 0x1_0000;
const IMAGE_BASE: u32 = 0xFF_0000;

#[inline]
pub fn offset_of(address: u32) -> usize {
    address as usize % IMAGE_SIZE
}

pub fn address_of(offset: usize) -> u32 {
    IMAGE_BASE + offset as u32
}

/// A game's model files, read but not yet tied to a model.
#[derive(Debug)]
pub struct ModelProfile {
    file: ModelFile,
}

impl ModelProfile {
    /// `None` for a game that has no model yet.
    pub fn load(profile: &Profile) -> Result<Option<Self>, String> {
        Self::for_level(profile, None)
    }

    /// For a run that starts in the level with this id, which may have a model of its own.
    pub fn for_level(profile: &Profile, level: Option<&str>) -> Result<Option<Self>, String> {
        let folder = level.and_then(|id| profile.level(id)?.model.as_deref());
        Self::in_folder(profile, folder)
    }

    /// From the game's folder of this name, or else from `model`.
    pub fn in_folder(profile: &Profile, folder: Option<&str>) -> Result<Option<Self>, String> {
        Ok(ModelFile::load(&profile.id, folder.unwrap_or("model"))?.map(|file| Self { file }))
    }

    /// The same with the rules of the game's remake, if the model has those.
    pub fn as_remake(mut self) -> Option<Self> {
        self.file.rules = Some(self.file.remake_rules.take()?);
        Some(self)
    }

    /// Which model follows this game, such as `sonic`.
    pub fn model(&self) -> &str {
        &self.file.model
    }

    pub fn layout<M: Model>(&self, profile: &Profile) -> Result<Layout, String> {
        Layout::new::<M>(&self.file, profile)
    }

    pub fn marks<M: Model>(&self, profile: &Profile) -> Result<Marks, String> {
        Marks::new::<M>(&self.file, profile)
    }

    /// Which of a module's levels is being played, if it has several.
    pub fn level_number(&self, layout: &Layout, image: &[u8]) -> Option<u8> {
        let address = self.file.level_number.as_ref()?.resolve(&layout.symbols);
        image.get(layout.space.offset_of(address.ok()?)).copied()
    }

    /// The name of the way of playing that the game is in, if the model does not follow it.
    pub fn unchecked_in(&self, profile: &Profile, ram: &[u8]) -> Option<&str> {
        let is_set = |flag: &file::Condition| {
            let start = flag.at.resolve(&profile.symbols).map(offset_of);
            start.is_ok_and(|start| {
                let bytes = ram.iter().skip(start).take(flag.size as usize);
                let [low, high] = flag.between.unwrap_or([1, u32::MAX]);
                (low..=high).contains(&bytes.fold(0, |number, &byte| number << 8 | u32::from(byte)))
            })
        };
        self.file
            .unchecked_while
            .iter()
            .find(|(_, flag)| is_set(flag))
            .map(|(name, _)| name.as_str())
    }

    /// What reports call a game mode whose object passes go unchecked.
    pub fn mode_name(&self, mode: u32) -> Option<&str> {
        file::by_number(&self.file.modes)
            .find(|(number, _)| *number == mode)
            .map(|(_, name)| name)
    }
}
