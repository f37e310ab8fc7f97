//! The dumps that Lockstep knows, from `data/catalogue.toml`.

use std::fmt::{self, Write};
use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::blocks::{self, Sums};
use super::{header, layout};

/// A known image of a game. Cloning one is cheap.
#[derive(Clone)]
pub struct Dump(Arc<Entry>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    game: String,
    title: String,
    revision: Option<String>,
    size: usize,
    crc32: u32,
    sha1: String,
    md5: String,
    header_crc32: u32,
    #[serde(default)]
    tests_checksum: bool,
    retro_name: Option<String>,
    /// For a lock-on image: the game below, and the game on top.
    cartridges: Option<[String; 2]>,
    #[serde(default, deserialize_with = "parse_blocks")]
    blocks: Vec<Sums>,
}

#[derive(Debug, Clone)]
pub struct Catalogue {
    dumps: Vec<Dump>,
}

impl Dump {
    /// Describes an image that is at hand, such as the demo cartridge.
    pub fn of(game: &str, title: &str, image: &[u8]) -> Self {
        Self(Arc::new(Entry {
            game: game.into(),
            title: title.into(),
            revision: None,
            size: image.len(),
            crc32: crc32fast::hash(image),
            sha1: super::sha1(image),
            md5: super::md5(image),
            header_crc32: header_crc32(image),
            tests_checksum: true,
            retro_name: None,
            cartridges: None,
            blocks: image.chunks(blocks::SIZE).map(Sums::of).collect(),
        }))
    }

    /// The profile's id, such as `s1`.
    pub fn game(&self) -> &str {
        &self.0.game
    }

    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// `REV00` or `REV01`, for a game that has more than one.
    pub fn revision(&self) -> Option<&str> {
        self.0.revision.as_deref()
    }

    pub fn size(&self) -> usize {
        self.0.size
    }

    pub fn crc32(&self) -> u32 {
        self.0.crc32
    }

    pub fn sha1(&self) -> &str {
        &self.0.sha1
    }

    /// The lines of `catalogue.toml` that are computed from the image.
    pub fn checksums_as_toml(&self) -> String {
        let Entry {
            size,
            crc32,
            sha1,
            md5,
            header_crc32,
            blocks,
            ..
        } = &*self.0;
        let mut toml = format!(
            "size = {size:#X}\ncrc32 = {crc32:#010X}\nsha1 = \"{sha1}\"\nmd5 = \"{md5}\"\n\
             header_crc32 = {header_crc32:#010X}\nblocks = \"\"\""
        );
        for (index, Sums { crc, weighted }) in blocks.iter().enumerate() {
            let gap = if index % 8 == 0 { '\n' } else { ' ' };
            let _ = write!(toml, "{gap}{crc:08x}{weighted:08x}");
        }
        toml + "\n\"\"\"\n"
    }

    pub(super) fn is(&self, image: &[u8]) -> bool {
        image.len() == self.size()
            && crc32fast::hash(image) == self.crc32()
            && super::sha1(image) == self.sha1()
    }

    pub(super) fn tests_checksum(&self) -> bool {
        self.0.tests_checksum
    }

    pub(super) fn cartridges(&self) -> Option<&[String; 2]> {
        self.0.cartridges.as_ref()
    }

    pub(super) fn blocks(&self) -> &[Sums] {
        &self.0.blocks
    }

    /// How many of an image's blocks are this dump's, if that is at least three in four.
    fn likeness(&self, block_crcs: &[u32]) -> Option<usize> {
        // Padding is alike in all games.
        let padding = [0x00, 0xFF].map(|filler| crc32fast::hash(&[filler; blocks::SIZE]));
        let pairs = block_crcs
            .iter()
            .zip(self.blocks())
            .filter(|(_, sums)| !padding.contains(&sums.crc));
        let compared = pairs.clone().count();
        let equal = pairs.filter(|&(&crc, sums)| crc == sums.crc).count();
        (equal > 0 && equal * 4 >= compared * 3).then_some(equal)
    }
}

impl PartialEq for Dump {
    fn eq(&self, other: &Self) -> bool {
        self.sha1() == other.sha1()
    }
}

impl fmt::Display for Dump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.title())?;
        self.revision()
            .map_or(Ok(()), |revision| write!(f, " {revision}"))
    }
}

impl fmt::Debug for Dump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Catalogue {
    /// The dumps of `roms-README.md`.
    pub fn known() -> &'static Self {
        static KNOWN: LazyLock<Catalogue> = LazyLock::new(|| {
            Catalogue::parse(include_str!("../../data/catalogue.toml"))
                .expect("the catalogue is valid")
        });
        &KNOWN
    }

    /// Reads the format of `data/catalogue.toml`.
    pub fn parse(toml: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct File {
            dump: Vec<Entry>,
        }
        let file: File = toml::from_str(toml).map_err(|error| error.to_string())?;
        let mut catalogue = Self { dumps: Vec::new() };
        for mut entry in file.dump {
            for game in entry.cartridges.iter().flatten() {
                let part = catalogue
                    .revisions(game)
                    .next()
                    .ok_or(format!("{game} is not listed yet"))?;
                entry.blocks.extend(part.blocks());
            }
            catalogue.dumps.push(Dump(Arc::new(entry)));
        }
        Ok(catalogue)
    }

    pub fn with(mut self, dump: Dump) -> Self {
        self.dumps.push(dump);
        self
    }

    pub fn dumps(&self) -> &[Dump] {
        &self.dumps
    }

    /// A game's dumps, the preferred one first.
    pub fn revisions<'a>(&'a self, game: &'a str) -> impl Iterator<Item = &'a Dump> {
        self.dumps.iter().filter(move |dump| dump.game() == game)
    }

    /// Finds a dump by its SHA-1, MD5 or CRC-32, in hexadecimal.
    pub fn by_hash(&self, hash: &str) -> Option<&Dump> {
        self.dumps.iter().find(|dump| {
            let hashes = [dump.sha1(), &dump.0.md5, &format!("{:08x}", dump.crc32())];
            hashes.iter().any(|own| own.eq_ignore_ascii_case(hash))
        })
    }

    pub(crate) fn by_retro_name(&self, name: &str) -> Option<&Dump> {
        let name = name.strip_suffix("-v0").unwrap_or(name);
        self.dumps
            .iter()
            .find(|dump| dump.0.retro_name.as_deref() == Some(name))
    }

    /// The dump that an image is a copy of, edited or not. A part of one is an error.
    pub(super) fn recognise(&self, image: &[u8]) -> Result<Option<Dump>, String> {
        let dump = self.closest(image);
        match dump.filter(|dump| image.len() < dump.size()) {
            // A rebuilt hack can be shorter than its original, and then its header says so.
            Some(_) if header::claims_its_size(image) => Ok(None),
            Some(dump) => {
                let (has, needs) = (image.len(), dump.size());
                Err(format!(
                    "truncated: this is the first {has} bytes of {dump}, which has {needs}"
                ))
            }
            None => Ok(dump.cloned()),
        }
    }

    fn closest(&self, image: &[u8]) -> Option<&Dump> {
        let below = self.closest_cartridge(image)?;
        if image.len() <= below.size() || layout::is_overdump(image, below.size()) {
            return Some(below);
        }
        let rest = &image[below.size()..];
        let Some(on_top) = self.closest_cartridge(rest) else {
            // An unknown cartridge on top makes another game; anything else was added by a hack.
            return (!header::has_signature(rest)).then_some(below);
        };
        let pair = [below.game(), on_top.game()];
        self.dumps
            .iter()
            .find(|dump| dump.cartridges().is_some_and(|games| *games == pair))
    }

    fn closest_cartridge(&self, image: &[u8]) -> Option<&Dump> {
        let crcs: Vec<u32> = image.chunks(blocks::SIZE).map(crc32fast::hash).collect();
        let singles = || self.dumps.iter().filter(|dump| dump.cartridges().is_none());
        let alike = singles().filter_map(|dump| Some((dump.likeness(&crcs)?, dump)));
        let best = alike
            .rev()
            .max_by_key(|&(equal, _)| equal)
            .map(|(_, dump)| dump);
        // A short stump has too few whole blocks to judge by.
        let is_stump_of =
            |dump: &&Dump| image.len() < dump.size() && header_crc32(image) == dump.0.header_crc32;
        best.or_else(|| singles().find(is_stump_of))
    }
}

fn header_crc32(image: &[u8]) -> u32 {
    crc32fast::hash(&image[..image.len().min(header::SIZE)])
}

fn parse_blocks<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<Sums>, D::Error> {
    let parse = |word| {
        let both = u64::from_str_radix(word, 16).map_err(serde::de::Error::custom)?;
        Ok(Sums {
            crc: (both >> 32) as u32,
            weighted: both as u32,
        })
    };
    String::deserialize(from)?
        .split_whitespace()
        .map(parse)
        .collect()
}
