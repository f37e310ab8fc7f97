//! The options that make a hack of a game.

use std::path::{Path, PathBuf};

use lockstep_media::Movie;
use lockstep_replay::{Game, Hack};

use crate::exit::Result;
use crate::options::Global;

#[derive(clap::Args, Clone, Default)]
pub struct HackArgs {
    /// Apply an IPS or BPS patch to the game, in memory. May be repeated
    #[arg(long, value_name = "FILE")]
    patch: Vec<PathBuf>,
    /// The hack's listing, symbol file or ELF file [default: one that lies beside it]
    #[arg(long, value_name = "FILE")]
    symbols: Option<PathBuf>,
}

impl HackArgs {
    pub fn open(&self, game: &Path, global: &Global, movie: Option<&Movie>) -> Result<Game> {
        self.open_beside(game, None, global, movie)
    }

    /// `base` is what it may have been rebuilt from.
    pub fn open_beside(
        &self,
        game: &Path,
        base: Option<&Game>,
        global: &Global,
        movie: Option<&Movie>,
    ) -> Result<Game> {
        let mut hack = Hack::default();
        (hack.patches, hack.symbols) = (self.patch.clone(), self.symbols.clone());
        hack.base = base.cloned();
        Ok(hack.open(game, &global.rom_folder(), movie)?)
    }

    /// The first of these options that is given.
    pub fn given(&self) -> Option<&'static str> {
        let symbols = self.symbols.as_ref().map(|_| "--symbols");
        self.has_patch().then_some("--patch").or(symbols)
    }

    pub fn has_patch(&self) -> bool {
        !self.patch.is_empty()
    }

    pub fn file_options(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let symbols = self.symbols.iter().map(|it| ("--symbols", it.as_path()));
        let patches = self.patch.iter().map(|it| ("--patch", it.as_path()));
        patches.chain(symbols)
    }
}
