//! Opening a game that its author has patched or rebuilt.

use std::path::{Path, PathBuf};

use lockstep_media::{Movie, Patch, RomFolder};

use crate::{Error, Game, Result, catalogue};

/// What goes with a game's file.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Hack {
    /// Applied in this order.
    pub patches: Vec<PathBuf>,
}

impl Hack {
    /// Like [`Game::open`]. Of a game's revisions, the one that a BPS patch is for is taken.
    pub fn open(&self, name: &Path, folder: &RomFolder, movie: Option<&Movie>) -> Result<Game> {
        let patches = self.patches.iter().map(Patch::open);
        let patches = patches.collect::<Result<Vec<_>, _>>()?;
        let game = Game::open(name, folder, movie)?;
        let Some(first) = patches.first() else {
            return Ok(game);
        };
        let rom = game.rom().ok_or_else(|| {
            let path = game.path().display();
            Error::BadInput(format!("--patch is for cartridges, and {path} is a disc"))
        })?;
        let meant = first
            .source_crc32()
            .filter(|_| !name.exists())
            .and_then(|crc| catalogue().by_hash(&format!("{crc:08x}")))
            .filter(|dump| rom.dump().is_some_and(|own| own.game() == dump.game()))
            .and_then(|dump| folder.find_dump(dump, catalogue()));
        let mut rom = meant.unwrap_or_else(|| rom.clone());
        for patch in &patches {
            rom = patch.apply(&rom, catalogue())?;
        }
        Game::from_rom(rom)
    }
}
