//! The names that an assembler or a linker gave to a ROM's addresses.

mod binary;
mod listing;
mod table;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::source::{Source, read_whole};
use crate::{Error, Result, Rom, text};

const MAX_SIZE: u64 = 128 << 20;
const ADDRESS_MASK: u32 = 0xFF_FFFF;
const RAM_START: u32 = 0xFF_0000;
const RTS: [u8; 2] = [0x4E, 0x75];
/// The most listings of other names that are tried beside a ROM.
const MOST_NEIGHBOURS: usize = 4;
/// An address that is further from the label before it has none.
const REACH: u32 = 0x2000;

#[derive(Debug, Clone)]
pub struct Labels {
    path: PathBuf,
    /// Sorted by address.
    places: Vec<(u32, String)>,
    /// By name in lower case, since asm68k keeps no other.
    addresses: HashMap<String, u32>,
    constants: HashMap<String, u32>,
    returns: Vec<u32>,
}

/// What a file defines, in its own order.
#[derive(Default)]
struct Found {
    labels: Vec<(u32, String)>,
    constants: HashMap<String, u32>,
    /// Where a listing shows `rts`, which tells whether it is a ROM's own.
    returns: Vec<u32>,
}

impl Found {
    fn label(&mut self, name: &str, value: u64) {
        self.labels.push((value as u32 & ADDRESS_MASK, name.into()));
    }

    /// A constant is a label if it can only be an address in RAM. Small negative numbers look so too,
    /// but lie past every variable of interest.
    fn constant(&mut self, name: &str, value: u64) {
        if matches!(value as u32 >> 16, 0xFF | 0xFFFF) {
            self.label(name, value);
        } else {
            self.constants.insert(name.to_lowercase(), value as u32);
        }
    }
}

impl Labels {
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (path, source) = (path.as_ref(), Source::open(path.as_ref())?);
        if source.len() > MAX_SIZE {
            return Err(crate::source::too_large(path, MAX_SIZE, "a symbol file"));
        }
        let bytes = read_whole(path, source.stream()?, MAX_SIZE, "a symbol file")?;
        Self::from_bytes(path, &bytes)
    }

    /// `name` stands for the file in messages.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self> {
        let found = if bytes.starts_with(binary::ELF) {
            binary::elf(bytes)
        } else if bytes.starts_with(binary::ASM68K) {
            binary::asm68k(bytes)
        } else {
            let text = text::decode(bytes);
            Some(listing::read(&text).unwrap_or_else(|| table::read(&text)))
        };
        let Found {
            mut labels,
            constants,
            returns,
        } = found.ok_or_else(|| Error::new(&name, "damaged or truncated, or not for a 68000"))?;
        if labels.is_empty() {
            return Err(Error::new(
                name,
                "it has no symbols: give a listing of AS or asm68k, asm68k's .sym, AS's .map, an ELF file or nm's output",
            ));
        }
        labels.sort_by_key(|it| it.0);
        let mut parent = String::new();
        for (_, name) in &mut labels {
            match name.strip_prefix(['@', '.']) {
                Some(local) => *name = format!("{parent}.{local}"),
                None => parent.clone_from(name),
            }
        }
        let by_name = |(address, name): &(u32, String)| (name.to_lowercase(), *address);
        Ok(Self {
            path: name.as_ref().into(),
            addresses: labels.iter().map(by_name).collect(),
            places: labels,
            constants,
            returns,
        })
    }

    /// The symbols that lie beside a ROM: those of its name, or else a listing that shows its code.
    pub fn beside(rom: &Rom) -> Option<Self> {
        let path = Some(rom.path()).filter(|path| path.is_file())?;
        let of_its_name = ["lst", "elf", "sym", "map"].map(|it| path.with_extension(it));
        let mut own = of_its_name.iter().filter(|it| it.is_file());
        let own = own.find_map(|it| Self::open(it).ok().filter(|it| it.fits(rom)));
        own.or_else(|| {
            let folder = fs::read_dir(path.canonicalize().ok()?.parent()?).ok()?;
            let is_listing = |it: &PathBuf| {
                it.extension()
                    .is_some_and(|it| it.eq_ignore_ascii_case("lst"))
                    && it.is_file()
            };
            let files = folder.flatten().map(|it| it.path());
            let mut listings: Vec<_> = files.filter(is_listing).collect();
            listings.sort_by_cached_key(|it| {
                std::cmp::Reverse(it.metadata().and_then(|it| it.modified()).ok())
            });
            let opened = listings.iter().take(MOST_NEIGHBOURS).flat_map(Self::open);
            opened
                .into_iter()
                .find(|it| !it.returns.is_empty() && it.fits(rom))
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// False for a listing of another build. Other files show no code to tell by.
    pub fn fits(&self, rom: &Rom) -> bool {
        let is_there = |&&at: &&u32| {
            let code = rom.bytes().get(at as usize..);
            code.is_some_and(|it| it.starts_with(&RTS))
        };
        // A few may have been edited in the ROM since.
        self.returns.iter().filter(is_there).count() * 200 >= self.returns.len() * 199
    }

    /// A label's address, by its name in any letter case.
    pub fn get(&self, name: &str) -> Option<u32> {
        self.addresses.get(&name.to_lowercase()).copied()
    }

    /// A number that is no label, such as a field's offset.
    pub fn constant(&self, name: &str) -> Option<u32> {
        self.constants.get(&name.to_lowercase()).copied()
    }

    /// Every label, in order of address.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &str)> {
        self.places.iter().map(|(at, name)| (*at, name.as_str()))
    }

    /// The label at or before an address, and how far before.
    pub fn before(&self, address: u32) -> Option<(&str, u32)> {
        let address = address & ADDRESS_MASK;
        let earlier = &self.places[..self.places.partition_point(|it| it.0 <= address)];
        let (start, last) = earlier.last()?;
        // One thing's end is often the next one's start.
        let here = earlier.iter().rev().take_while(|it| it.0 == *start);
        let mut names = here.map(|it| &it.1);
        let name = names.find(|it| !it.to_lowercase().ends_with("_end"));
        let is_near = address - start < REACH && (address >= RAM_START) == (*start >= RAM_START);
        is_near.then(|| (name.unwrap_or(last).as_str(), address - start))
    }

    /// An address as `Label` or `Label+$E`. A label that says nothing is followed by the last that
    /// does: `loc_1341C+$4 in Sonic_Jump`.
    pub fn describe(&self, address: u32) -> Option<String> {
        let (name, offset) = self.before(address)?;
        let mut text = match offset {
            0 => name.into(),
            _ => format!("{name}+${offset:X}"),
        };
        if let Some(routine) = self.routine(address).filter(|_| is_automatic(name)) {
            text += &format!(" in {routine}");
        }
        Some(text)
    }

    /// The last label at or before an address that a person named, without its local part.
    pub fn routine(&self, address: u32) -> Option<&str> {
        let address = address & ADDRESS_MASK;
        let earlier = &self.places[..self.places.partition_point(|it| it.0 <= address)];
        let mut near = earlier.iter().rev().take_while(|it| address - it.0 < REACH);
        near.find(|it| !is_automatic(&it.1))?.1.split('.').next()
    }
}

/// Whether a disassembler made this name from an address.
fn is_automatic(name: &str) -> bool {
    let (kind, address) = name.split_once('_').unwrap_or_default();
    let kinds = ["loc", "locret", "return", "off", "byte", "word", "dword"];
    kinds.contains(&kind) && hex(address.split('.').next().unwrap_or(address)).is_some()
}

fn hex(text: &str) -> Option<u64> {
    let digits = text.strip_prefix('$').or(text.strip_prefix("0x"));
    u64::from_str_radix(digits.unwrap_or(text), 16).ok()
}

fn is_name(text: &str) -> bool {
    let is_part = |it: char| it.is_ascii_alphanumeric() || matches!(it, '_' | '.' | '@');
    // AS numbers its nameless labels as `__forw1` and `__back1`.
    let is_nameless = text.starts_with("__forw") || text.starts_with("__back");
    text.starts_with(|it: char| !it.is_ascii_digit()) && text.chars().all(is_part) && !is_nameless
}
