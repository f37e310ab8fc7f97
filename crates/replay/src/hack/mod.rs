//! Opening a game that its author has patched or rebuilt.

mod rebuilt;

use std::path::{Path, PathBuf};

use lockstep_media::{Labels, Movie, Patch, Rom, RomFolder};
use lockstep_rebuilt::{has_sonic_engine, labels_fit};

pub(crate) use rebuilt::Rebuilt;

use crate::{Error, Game, Result, catalogue};

/// What goes with a game's file.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Hack {
    /// Applied in this order.
    pub patches: Vec<PathBuf>,
    /// By default, whatever lies beside the ROM and fits it.
    pub symbols: Option<PathBuf>,
    /// What it may have been rebuilt from, which saves a search of the ROM folder.
    pub base: Option<Game>,
}

impl Hack {
    /// Like [`Game::open`]. Of a game's revisions, the one that a BPS patch is for is taken.
    pub fn open(&self, name: &Path, folder: &RomFolder, movie: Option<&Movie>) -> Result<Game> {
        let patches = self.patches.iter().map(Patch::open);
        let patches = patches.collect::<Result<Vec<_>, _>>()?;
        let game = Game::open_as_it_is(name, folder, movie)?;
        let is_plain = patches.is_empty() && self.symbols.is_none();
        let rom = match game.rom() {
            Some(rom) if !is_plain || may_be_hack(rom) => rom,
            None if !is_plain => {
                return Err(Error::BadInput(format!(
                    "--patch and --symbols are for cartridges, and {} is a disc",
                    game.path().display()
                )));
            }
            _ => return Ok(game),
        };
        let meant = (patches.first().filter(|_| !name.exists()))
            .and_then(|it| catalogue().by_hash(&format!("{:08x}", it.source_crc32()?)))
            .filter(|dump| rom.dump().is_some_and(|own| own.game() == dump.game()))
            .and_then(|dump| folder.find_dump(dump, catalogue()));
        let mut rom = meant.unwrap_or_else(|| rom.clone());
        for patch in &patches {
            rom = patch.apply(&rom, catalogue())?;
        }
        let labels = self.labels(&rom)?;
        let game = rebuilt::recognise(rom, labels, self.base.as_ref(), folder)?;
        Ok(game.with_patches(self.patches.clone()))
    }

    fn labels(&self, rom: &Rom) -> Result<Option<Labels>> {
        let fits = |labels: &Labels| labels.fits(rom) && labels_fit(labels, rom.bytes());
        match self.symbols.as_ref().map(Labels::open).transpose()? {
            None => Ok(Labels::beside(rom).filter(fits)),
            Some(labels) if fits(&labels) => Ok(Some(labels)),
            Some(labels) => Err(Error::BadInput(format!(
                "{}: these symbols are from another build than {}",
                labels.path().display(),
                rom.path().display()
            ))),
        }
    }
}

fn may_be_hack(rom: &Rom) -> bool {
    match rom.dump() {
        Some(_) => rom.is_modified(),
        None => has_sonic_engine(rom.bytes()) || rebuilt::is_like_demo(rom),
    }
}
