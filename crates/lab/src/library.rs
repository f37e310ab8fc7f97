//! The claims and rigs that are built in, and those that a user adds.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::language::Mistake;
use crate::rig::Rig;
use crate::{Claim, Trial};

const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/data.rs"));
const MOST_FILE_BYTES: u64 = 64 << 10;
/// The part of every rig that the games share.
const COMMON_RIG: &str = "common";

pub struct Library {
    claims: BTreeMap<String, Arc<Claim>>,
    rigs: BTreeMap<String, Arc<Rig>>,
}

impl Library {
    pub fn built_in() -> Result<Self, Mistake> {
        let rig_files = rig_files();
        let mut library = Self {
            claims: BTreeMap::new(),
            rigs: BTreeMap::new(),
        };
        for &game in rig_files.keys().filter(|&&name| name != COMMON_RIG) {
            library
                .rigs
                .insert(game.into(), Rig::load(game, &rig_files)?.into());
        }
        for (name, text) in in_folder("claims/") {
            let mut claim = Claim::parse(name, text, &library.games())?;
            claim.is_built_in = true;
            library.claims.insert(claim.id.clone(), claim.into());
        }
        Ok(library)
    }

    /// The ids of the games that experiments can run on.
    pub fn games(&self) -> Vec<&str> {
        self.rigs.keys().map(String::as_str).collect()
    }

    pub fn claims(&self) -> impl Iterator<Item = &Arc<Claim>> {
        self.claims.values()
    }

    /// Adds a claim, in place of any with the same id.
    pub fn add_text(&mut self, name: &str, text: &str) -> Result<Arc<Claim>, Mistake> {
        let claim = Arc::new(Claim::parse(name, text, &self.games())?);
        self.claims.insert(claim.id.clone(), claim.clone());
        Ok(claim)
    }

    /// Adds a claim file, or each `.toml` file in a folder.
    pub fn add_path(&mut self, path: &Path) -> Result<Vec<Arc<Claim>>, Mistake> {
        let files = if path.is_dir() {
            claim_files(path)?
        } else {
            vec![path.into()]
        };
        let mut added: Vec<Arc<Claim>> = Vec::new();
        for file in files {
            let text = lockstep_media::text::read(&file, MOST_FILE_BYTES, "a claim")
                .map_err(|error| Mistake(error.to_string()))?;
            let claim = self.add_text(&file.to_string_lossy(), &text)?;
            if let Some(twin) = added.iter().find(|other| other.id == claim.id) {
                return Err(claim.file.mistake(format!(
                    "{} has the id `{}` too",
                    twin.file.file_name(),
                    claim.id
                )));
            }
            added.push(claim);
        }
        Ok(added)
    }

    /// The claim with this id, or else the group that it begins: whole parts of an id first, then
    /// any letters.
    pub fn select(&self, wanted: &str) -> Result<Vec<Arc<Claim>>, Mistake> {
        let lower = wanted.to_lowercase();
        let prefix = lower.trim_end_matches('*');
        let tests: [fn(&str) -> bool; 3] = [str::is_empty, |rest| rest.starts_with('.'), |_| true];
        // `player.slope` is one claim, and `player.slope*` all that begin so.
        let skipped = if lower.ends_with('*') { 2 } else { 0 };
        let group = |test: fn(&str) -> bool| -> Vec<_> {
            let is_wanted = |claim: &&Arc<Claim>| {
                claim
                    .id
                    .to_lowercase()
                    .strip_prefix(prefix)
                    .is_some_and(test)
            };
            self.claims().filter(is_wanted).cloned().collect()
        };
        tests
            .into_iter()
            .skip(skipped)
            .map(group)
            .find(|claims| !claims.is_empty())
            .ok_or_else(|| {
                let groups = self.claims.keys().filter_map(|id| id.split('.').next());
                let ids = self.claims.keys().map(String::as_str);
                Mistake::unknown(
                    wanted,
                    "a claim, a group of claims or a file",
                    ids.chain(groups),
                )
            })
    }

    /// Checks every name in a claim against one of its games. This needs no ROM.
    pub fn trial(&self, claim: &Arc<Claim>, game: &str) -> Result<Trial, Mistake> {
        let rig = self.rig(game)?;
        let mut lineage = vec![&**claim];
        while let Some(like) = &lineage[lineage.len() - 1].like {
            let parent = self
                .claims
                .get(like.text())
                .ok_or_else(|| like.unknown("a claim", self.claims.keys()))?;
            if lineage.iter().any(|other| other.id == parent.id) {
                return Err(like.mistake("these claims are `like` each other in a circle"));
            }
            lineage.push(parent);
        }
        Trial::new(claim.clone(), &lineage, rig)
    }

    pub(crate) fn rig(&self, game: &str) -> Result<&Arc<Rig>, Mistake> {
        self.rigs
            .get(game)
            .ok_or_else(|| Mistake::unknown(game, "a game that the lab can run", self.games()))
    }
}

fn in_folder(folder: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    BUILT_IN
        .iter()
        .filter_map(move |(path, text)| Some((path.strip_prefix(folder)?, *text)))
}

pub(crate) fn rig_files() -> BTreeMap<&'static str, &'static str> {
    in_folder("games/")
        .map(|(name, text)| (name.trim_end_matches(".toml"), text))
        .collect()
}

fn claim_files(folder: &Path) -> Result<Vec<PathBuf>, Mistake> {
    let entries =
        fs::read_dir(folder).map_err(|error| Mistake(format!("{}: {error}", folder.display())))?;
    let is_claim = |path: &PathBuf| {
        let is_hidden = path
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden
            && path
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    };
    let mut files: Vec<PathBuf> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(is_claim)
        .collect();
    files.sort();
    match files.is_empty() {
        true => Err(Mistake(format!(
            "{}: there is no .toml file in this folder",
            folder.display()
        ))),
        false => Ok(files),
    }
}
