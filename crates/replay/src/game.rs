//! A game that is ready to run: its ROM or disc, and its profile if it has one.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use lockstep_machine::{Cartridge, Config, Machine};
use lockstep_media::rom::Difference;
use lockstep_media::{Catalogue, Disc, Dump, FileKind, Labels, Movie, Rom, RomFolder};
use lockstep_profile::Profile;

use crate::disc::{self, DEMO_CD, DiscGame, KnownDisc, SONIC_CD};
use crate::hack::Rebuilt;
use crate::{Error, Hack, Result};

const DEMO: &str = "demo";

/// Cloning one is cheap.
#[derive(Clone)]
pub struct Game {
    medium: Medium,
    cartridge: Cartridge,
    profile: Option<Arc<Profile>>,
    patches: Vec<PathBuf>,
    labels: Option<Arc<Labels>>,
    rebuilt: Option<Arc<Rebuilt>>,
    /// Why a hack has no profile, or may have the wrong one.
    obstacle: Option<Error>,
}

#[derive(Clone)]
enum Medium {
    Rom(Arc<Rom>),
    Disc(DiscGame),
}

/// The ids that can stand for a file.
pub fn game_ids() -> Vec<&'static str> {
    let mut ids: Vec<&str> = catalogue().dumps().iter().map(Dump::game).collect();
    ids.dedup();
    ids.extend([SONIC_CD, DEMO_CD]);
    ids
}

/// Every dump that has a profile.
pub fn catalogue() -> &'static Catalogue {
    static WITH_DEMO: LazyLock<Catalogue> = LazyLock::new(|| {
        Catalogue::known().clone().with(Dump::of(
            DEMO,
            "Tock at Lantern Lake",
            lockstep_demo::CARTRIDGE,
        ))
    });
    &WITH_DEMO
}

/// Whether `GAME` is an id, with or without a revision, and so no path.
pub fn is_game_id(name: &Path) -> bool {
    let id = name.to_string_lossy().to_ascii_lowercase();
    game_ids().contains(&id.as_str()) || revision_named(&id).is_some()
}

/// The dump that an id such as `s1-rev00` asks for.
fn revision_named(id: &str) -> Option<&Dump> {
    let (game, revision) = id.rsplit_once('-')?;
    let is_it = |dump: &&Dump| {
        dump.revision()
            .is_some_and(|it| it.eq_ignore_ascii_case(revision))
    };
    catalogue().revisions(game).find(is_it)
}

impl Game {
    /// Opens the command line's `GAME`: a file, or an id to look up in the ROM folder. Of a game's
    /// revisions, the one that the `movie` names is taken if it is there.
    pub fn open(name: &Path, folder: &RomFolder, movie: Option<&Movie>) -> Result<Self> {
        Hack::default().open(name, folder, movie)
    }

    /// The same, without asking whether it is a rebuilt hack.
    pub(crate) fn open_as_it_is(
        name: &Path,
        folder: &RomFolder,
        movie: Option<&Movie>,
    ) -> Result<Self> {
        let id = name.to_string_lossy().to_ascii_lowercase();
        if name.is_file() && FileKind::of(name)? == FileKind::Disc {
            return Self::from_disc(Disc::open(name)?);
        } else if id == SONIC_CD && !name.is_file() {
            return Self::from_disc(disc::find_sonic_cd(folder)?);
        } else if id == DEMO_CD && !name.is_file() {
            return Self::from_disc(lockstep_demo::disc::disc());
        }
        if let Some(dump) = revision_named(&id).filter(|_| !name.is_file()) {
            let rom = folder.find_dump(dump, catalogue());
            return Self::from_rom(rom.ok_or_else(|| missing(dump.title(), &id, folder))?);
        }
        let Some(preferred) = catalogue()
            .revisions(&id)
            .next()
            .filter(|_| !name.is_file())
        else {
            if !name.exists() && name.extension().is_none() && name.components().count() == 1 {
                let (name, ids) = (name.display(), game_ids().join(", "));
                return Err(Error::BadInput(format!(
                    "{name}: no such file, and not a game's id ({ids})"
                )));
            }
            return Self::from_rom(Rom::open(name, catalogue())?);
        };
        if id == DEMO {
            return Ok(Self::demo());
        }
        let recorded_on = movie
            .and_then(|movie| movie.dump(catalogue()))
            .filter(|dump| dump.game() == id);
        let rom = recorded_on.and_then(|dump| folder.find_dump(dump, catalogue()));
        match rom.or_else(|| folder.find(&id, catalogue())) {
            Some(rom) => Self::from_rom(rom),
            None => Err(missing(preferred.title(), &id, folder)),
        }
    }

    /// The built-in cartridge.
    pub fn demo() -> Self {
        Self::from_bytes(DEMO, lockstep_demo::CARTRIDGE.to_vec()).expect("the demo has a profile")
    }

    /// The demo cartridge with one constant altered.
    pub fn demo_with_bug() -> Self {
        let image = lockstep_demo::DEMO_BUG.altered_cartridge();
        Self::from_bytes(DEMO, image).expect("the demo has a profile")
    }

    /// A game by its id from the default ROM folder, if it is there. For tests.
    pub fn find(id: &str) -> Option<Self> {
        Self::open(id.as_ref(), &RomFolder::locate(None), None).ok()
    }

    /// `name` stands for the image in messages.
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Result<Self> {
        Self::from_rom(Rom::from_bytes(name, bytes, catalogue())?)
    }

    pub fn from_rom(rom: Rom) -> Result<Self> {
        let profile = rom
            .dump()
            .map(|dump| Profile::load(dump.game(), dump.revision()));
        let profile = profile.transpose().map_err(Error::BadInput)?.map(Arc::new);
        Ok(Self {
            cartridge: Cartridge::new(rom.runnable()),
            medium: Medium::Rom(Arc::new(rom)),
            profile,
            patches: Vec::new(),
            labels: None,
            rebuilt: None,
            obstacle: None,
        })
    }

    /// A disc, on the built-in BIOS.
    pub fn from_disc(disc: Disc) -> Result<Self> {
        let profile = KnownDisc::of(&disc)
            .filter(KnownDisc::has_profile)
            .map(|known| Profile::load(known.id, known.revision));
        let disc = DiscGame { disc, bios: None };
        Ok(Self {
            cartridge: disc.cartridge()?,
            medium: Medium::Disc(disc),
            profile: profile.transpose().map_err(Error::BadInput)?.map(Arc::new),
            patches: Vec::new(),
            labels: None,
            rebuilt: None,
            obstacle: None,
        })
    }

    /// The same disc, booted by the BIOS in this file.
    pub fn with_bios(mut self, bios: &Path) -> Result<Self> {
        let Medium::Disc(disc) = &mut self.medium else {
            let path = self.path().display();
            return Err(Error::BadInput(format!(
                "--bios is for discs, and {path} is a cartridge"
            )));
        };
        disc.bios = Some(bios.into());
        self.cartridge = disc.cartridge()?;
        Ok(self)
    }

    pub(crate) fn with_patches(self, patches: Vec<PathBuf>) -> Self {
        Self { patches, ..self }
    }

    pub fn patches(&self) -> &[PathBuf] {
        &self.patches
    }

    pub(crate) fn with_labels(self, labels: Option<Labels>) -> Self {
        let labels = labels.map(Arc::new);
        Self { labels, ..self }
    }

    pub(crate) fn with_obstacle(self, obstacle: Option<Error>) -> Self {
        Self { obstacle, ..self }
    }

    pub(crate) fn into_rebuilt(
        mut self,
        rebuilt: Rebuilt,
        profile: Result<Profile, String>,
    ) -> Self {
        self.rebuilt = Some(rebuilt.into());
        let profile = profile.map_err(|cause| self.fault_in_profile(cause));
        (self.obstacle, self.profile) =
            (profile.as_ref().err().cloned(), profile.ok().map(Arc::new));
        self
    }

    pub(crate) fn rebuilt(&self) -> Option<&Rebuilt> {
        self.rebuilt.as_deref()
    }

    pub fn is_rebuilt(&self) -> bool {
        self.rebuilt.is_some()
    }

    /// In a rebuilt hack, that is for something that was not found.
    pub(crate) fn fault_in_profile(&self, cause: String) -> Error {
        let path = self.path().display();
        match self.rebuilt() {
            Some(Rebuilt { advice, .. }) => Error::Unresolved(format!(
                "{path}: its layout cannot be resolved: {cause}{advice}"
            )),
            None => Error::BadInput(format!("the profile of {path}: {cause}")),
        }
    }

    /// The symbols that came with it.
    pub fn labels(&self) -> Option<&Arc<Labels>> {
        self.labels.as_ref()
    }

    /// An address as its symbols name it.
    pub fn label(&self, address: u32) -> Option<String> {
        self.labels()?.describe(address)
    }

    /// `None` for a disc.
    pub fn rom(&self) -> Option<&Rom> {
        match &self.medium {
            Medium::Rom(rom) => Some(rom),
            Medium::Disc(_) => None,
        }
    }

    pub fn disc(&self) -> Option<&Disc> {
        match &self.medium {
            Medium::Rom(_) => None,
            Medium::Disc(game) => Some(&game.disc),
        }
    }

    /// The file of a disc's BIOS, unless that is the built-in one.
    pub fn bios(&self) -> Option<&Path> {
        match &self.medium {
            Medium::Rom(_) => None,
            Medium::Disc(game) => game.bios.as_deref(),
        }
    }

    pub fn path(&self) -> &Path {
        match &self.medium {
            Medium::Rom(rom) => rom.path(),
            Medium::Disc(game) => game.disc.path(),
        }
    }

    /// The file that a patch was applied to.
    pub fn unpatched(&self) -> Option<&Path> {
        self.rom()?.unpatched()
    }

    /// Whether it is known to differ from the dump that it is a copy of.
    pub fn is_modified(&self) -> bool {
        self.rom().is_some_and(Rom::is_modified)
    }

    pub fn profile(&self) -> Option<&Arc<Profile>> {
        self.profile.as_ref()
    }

    /// Refuses a hack whose layout could not be resolved.
    pub fn require_resolved(&self) -> Result<()> {
        self.obstacle
            .clone()
            .filter(|_| self.profile.is_none())
            .map_or(Ok(()), Err)
    }

    /// The profile, or a message that `feature` needs one.
    pub fn profile_for(&self, feature: &str) -> Result<&Arc<Profile>> {
        self.require_resolved()?;
        self.profile().ok_or_else(|| {
            let path = self.path().display();
            Error::BadInput(format!(
                "{path}: not a game that Lockstep has a profile for, which {feature} needs"
            ))
        })
    }

    /// A console with this game in it, just switched on.
    pub fn machine(&self, config: Config) -> Machine {
        Machine::new(self.cartridge.clone(), config)
    }

    /// Where a modified ROM differs from its original, which is looked for in the ROM folder only
    /// if the catalogue's checksums cannot tell to the byte.
    pub fn differences(&self, folder: &RomFolder) -> Vec<Difference> {
        let Some(rom) = self.rom() else {
            return Vec::new();
        };
        if let Some(rebuilt) = self.rebuilt() {
            return rebuilt.differences();
        }
        let by_checksums = rom.differences(None);
        if by_checksums.iter().all(|difference| difference.exact) {
            return by_checksums;
        }
        let original = rom.dump().and_then(|dump| match dump.game() {
            DEMO => Self::demo().rom().cloned(),
            _ => folder.find_dump(dump, catalogue()),
        });
        rom.differences(original.as_ref())
    }

    /// What a user should know about how this ROM is run.
    pub fn notes(&self) -> Vec<String> {
        let Some(rom) = self.rom() else {
            return Vec::new();
        };
        let (path, header) = (rom.path().display(), rom.header());
        let size = rom.bytes().len() as u64;
        let mut notes: Vec<_> = self.obstacle.iter().map(ToString::to_string).collect();
        if let Some((rebuilt, dump)) = self.rebuilt().zip(rom.dump()).filter(|_| notes.is_empty()) {
            let symbols = match self.labels() {
                Some(labels) => format!("the symbols in {}", labels.path().display()),
                None => "no symbols that fit it (see --symbols)".into(),
            };
            notes.push(format!(
                "{path} is a rebuilt {dump}, with {symbols}{}",
                rebuilt.advice
            ));
        }
        if let Some(checksum) = rom.corrected_checksum() {
            let wrong = header.checksum;
            notes.push(format!("{path}: the header's checksum is corrected in memory, from ${wrong:04X} to ${checksum:04X}"));
        }
        // Home-made ROMs often claim more than they have, but are padded to a round size.
        let is_short = header.size > size && !size.is_multiple_of(64 << 10);
        if self.profile.is_none() && is_short && header.checksum != header.actual_checksum {
            notes.push(format!(
                "{path} may be truncated: it has {size} bytes, and its header claims {}",
                header.size
            ));
        }
        notes
    }
}

pub(crate) fn missing(title: &str, id: &str, folder: &RomFolder) -> Error {
    let state = if folder.path().is_dir() {
        ""
    } else {
        ", which does not exist"
    };
    Error::MissingGame(format!(
        "{title} ({id}) is not in the ROM folder {}{state}: put your dump there under any name, or give \
         its file in place of the id (see roms-README.md)",
        folder.path().display()
    ))
}
