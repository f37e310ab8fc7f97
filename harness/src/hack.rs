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
}

impl HackArgs {
    pub fn open(&self, game: &Path, global: &Global, movie: Option<&Movie>) -> Result<Game> {
        let mut hack = Hack::default();
        hack.patches.clone_from(&self.patch);
        Ok(hack.open(game, &global.rom_folder(), movie)?)
    }

    /// The first of these options that is given.
    pub fn given(&self) -> Option<&'static str> {
        self.has_patch().then_some("--patch")
    }

    pub fn has_patch(&self) -> bool {
        !self.patch.is_empty()
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.patch.iter().map(PathBuf::as_path)
    }
}
