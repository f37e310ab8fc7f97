//! Names for addresses, from a game's `symbols.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::Moves;

#[derive(Debug, Clone, Default)]
pub struct Symbols {
    addresses: BTreeMap<String, u32>,
    /// In a rebuilt game: the original's addresses, and what else has moved.
    originals: BTreeMap<String, u32>,
    moves: Moves,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Entry {
    Everywhere(u32),
    ByRevision(BTreeMap<String, u32>),
}

impl Symbols {
    /// Reads the addresses of one revision. A symbol that lists only others is left out.
    pub fn parse(toml: &str, revision: Option<&str>) -> Result<Self, String> {
        let entries: BTreeMap<String, Entry> =
            toml::from_str(toml).map_err(|error| error.to_string())?;
        let revision = revision.unwrap_or_default().to_ascii_lowercase();
        let resolve = |(name, entry)| match entry {
            Entry::Everywhere(address) => Some((name, address)),
            Entry::ByRevision(addresses) => Some((name, *addresses.get(&revision)?)),
        };
        Ok(Self {
            addresses: entries.into_iter().filter_map(resolve).collect(),
            ..Self::default()
        })
    }

    pub(crate) fn rebuilt(&self, addresses: BTreeMap<String, u32>, moves: Moves) -> Self {
        Self {
            addresses,
            originals: self.addresses.clone(),
            moves,
        }
    }

    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// Where the byte is that lies so far past a symbol in the original.
    pub fn past(&self, name: &str, offset: u32) -> Result<u32, String> {
        let moved = |at: u32| self.moves.in_ram(at);
        let distance = match self.originals.get(name) {
            Some(&at) => moved(at.wrapping_add(offset)).wrapping_sub(moved(at)),
            None => offset,
        };
        Ok(self.require(name)?.wrapping_add(distance))
    }

    pub fn get(&self, name: &str) -> Option<u32> {
        self.addresses.get(name).copied()
    }

    /// [`get`](Self::get), with a message for a name that is missing.
    pub fn require(&self, name: &str) -> Result<u32, String> {
        self.get(name)
            .ok_or_else(|| format!("there is no symbol named {name}"))
    }

    /// Every name and address, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.addresses
            .iter()
            .map(|(name, &address)| (name.as_str(), address))
    }

    /// The symbols whose names start with `prefix`, each without it.
    pub fn with_prefix<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, u32)> {
        self.iter()
            .filter_map(move |(name, address)| Some((name.strip_prefix(prefix)?, address)))
    }
}
