//! The folder where a user keeps the games, under any names.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Catalogue, Dump, Rom};
use crate::source::Source;
use crate::{Disc, FileKind, Result};

/// How many levels of folders below the ROM folder are searched.
const MAX_DEPTH: usize = 3;

#[derive(Debug, Clone)]
pub struct RomFolder {
    path: PathBuf,
}

impl RomFolder {
    /// The `chosen` folder, else `$LOCKSTEP_ROMS`, else `lockstep/roms` in the platform's data folder.
    pub fn locate(chosen: Option<&Path>) -> Self {
        let from_environment = || std::env::var_os("LOCKSTEP_ROMS").filter(|path| !path.is_empty());
        let default = || {
            dirs::data_dir()
                .unwrap_or_default()
                .join("lockstep")
                .join("roms")
        };
        let path = chosen
            .map(PathBuf::from)
            .or_else(|| from_environment().map(PathBuf::from));
        Self {
            path: path.unwrap_or_else(default),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A game by its id: an unmodified dump, in the catalogue's order, or else a modified copy.
    pub fn find(&self, game: &str, catalogue: &Catalogue) -> Option<Rom> {
        let dumps: Vec<&Dump> = catalogue.revisions(game).collect();
        self.search(&dumps, catalogue)
    }

    /// Exactly this dump, unmodified.
    pub fn find_dump(&self, dump: &Dump, catalogue: &Catalogue) -> Option<Rom> {
        self.search(&[dump], catalogue)
            .filter(|rom| !rom.is_modified())
    }

    /// Each known dump that is here unmodified, found in one pass.
    pub fn originals(&self, catalogue: &Catalogue) -> Vec<Rom> {
        let mut found: Vec<Rom> = Vec::new();
        let mut add = |rom: Rom| {
            if !rom.is_modified() && found.iter().all(|it| it.dump() != rom.dump()) {
                found.push(rom);
            }
        };
        for file in self.files() {
            let roms = Source::open(&file).and_then(|source| Rom::all_in(&source, catalogue));
            let roms = roms.into_iter().flatten().filter_map(|(_, rom)| rom.ok());
            for rom in roms.filter(|rom| rom.dump().is_some()) {
                let dumps = catalogue.dumps().iter();
                (dumps.filter_map(|it| cartridge_within(&rom, it, catalogue))).for_each(&mut add);
                add(rom);
            }
        }
        for dump in catalogue.dumps() {
            let of = |game: &str| {
                found
                    .iter()
                    .find(|it| it.dump().is_some_and(|it| it.game() == game))
            };
            let parts = dump.cartridges().filter(|_| of(dump.game()).is_none());
            let parts = parts.and_then(|[below, on_top]| of(below).zip(of(on_top)));
            let whole = parts.and_then(|(below, on_top)| locked_on(below, on_top, catalogue));
            found.extend(whole);
        }
        found
    }

    /// Every file that means to be a disc, opened.
    pub fn discs(&self) -> impl Iterator<Item = Result<Disc>> {
        let is_disc = |file: &PathBuf| FileKind::of(file).is_ok_and(|kind| kind == FileKind::Disc);
        self.files().into_iter().filter(is_disc).map(Disc::open)
    }

    /// Every file in the folder and below it. Likely names and small files come first, so a search of a large
    /// collection ends early.
    fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        list(&self.path, MAX_DEPTH, &mut files);
        files.sort_by_cached_key(|path| {
            let name = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase();
            let size = path.metadata().map_or(0, |file| file.len());
            (!name.contains("sonic"), size, path.clone())
        });
        files
    }

    fn search(&self, wanted: &[&Dump], catalogue: &Catalogue) -> Option<Rom> {
        let first = wanted.first()?;
        let rank = |rom: &Rom| {
            let place = wanted.iter().position(|&dump| Some(dump) == rom.dump())?;
            Some((rom.is_modified(), place))
        };
        let mut best: Option<((bool, usize), Rom)> = None;
        let consider = |rom: Rom, best: &mut Option<_>| {
            if let Some(rank) = rank(&rom)
                && best.as_ref().is_none_or(|(best, _)| rank < *best)
            {
                *best = Some((rank, rom));
            }
        };
        for file in self.files() {
            let found = Source::open(&file).and_then(|source| Rom::all_in(&source, catalogue));
            for rom in found.into_iter().flatten().filter_map(|(_, rom)| rom.ok()) {
                consider(
                    cartridge_within(&rom, first, catalogue).unwrap_or(rom),
                    &mut best,
                );
            }
            if matches!(best, Some(((false, 0), _))) {
                return best.map(|(_, rom)| rom);
            }
        }
        if let Some(rom) = self.lock_on(first, catalogue) {
            consider(rom, &mut best);
        }
        best.map(|(_, rom)| rom)
    }

    fn lock_on(&self, dump: &Dump, catalogue: &Catalogue) -> Option<Rom> {
        let [below, on_top] = dump.cartridges()?;
        let (below, on_top) = (self.find(below, catalogue)?, self.find(on_top, catalogue)?);
        locked_on(&below, &on_top, catalogue)
    }
}

fn locked_on(below: &Rom, on_top: &Rom, catalogue: &Catalogue) -> Option<Rom> {
    let both = [below.bytes(), on_top.bytes()].concat();
    Rom::from_bytes(below.path(), both, catalogue).ok()
}

/// One of the two cartridges of a lock-on image.
fn cartridge_within(rom: &Rom, wanted: &Dump, catalogue: &Catalogue) -> Option<Rom> {
    let whole = rom.dump()?;
    let start = match whole
        .cartridges()?
        .iter()
        .position(|game| game == wanted.game())?
    {
        0 => 0,
        _ => whole.size() - wanted.size(),
    };
    Rom::from_bytes(
        rom.path(),
        rom.bytes()[start..][..wanted.size()].to_vec(),
        catalogue,
    )
    .ok()
}

fn list(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
    {
        if path.is_file() {
            files.push(path);
        } else if depth > 0 && path.is_dir() {
            list(&path, depth - 1, files);
        }
    }
}
