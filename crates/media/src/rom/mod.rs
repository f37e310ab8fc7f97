//! Cartridge images: reading them, and knowing which game they are.

mod blocks;
mod catalogue;
mod folder;
mod header;
mod layout;
mod patch;

use std::ops::Range;
use std::path::{Path, PathBuf};

pub use catalogue::{Catalogue, Dump};
pub use folder::RomFolder;
pub use header::Header;
pub use layout::Layout;
pub use patch::Patch;

use crate::source::{Source, read_whole, too_large};
use crate::{Error, FileKind, Result, archive, kind};

/// The largest image that is read. The largest game sold has 5 MiB.
pub const MAX_SIZE: u64 = 16 << 20;
/// The most that is unpacked from one zip in search of ROMs.
const MAX_UNPACKED: u64 = 64 << 20;

/// A cartridge image in the 68000's byte order.
#[derive(Clone)]
pub struct Rom {
    path: PathBuf,
    unpatched: Option<PathBuf>,
    bytes: Vec<u8>,
    layout: Layout,
    dump: Option<Dump>,
    modified: bool,
}

/// A place where a modified ROM differs from its original.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Difference {
    pub range: Range<u32>,
    /// Whether the range is exact to the byte. If not, it is a run of blocks that hold changes.
    pub exact: bool,
}

impl Rom {
    pub fn open(path: impl AsRef<Path>, catalogue: &Catalogue) -> Result<Self> {
        let source = Source::open(path.as_ref())?;
        let mut found = Self::all_in(&source, catalogue)?;
        if let [(first, _), (second, _), ..] = &found[..] {
            let count = found.len();
            let cause =
                format!("the zip holds {count} ROMs ({first}, {second}): unpack the one you want");
            return Err(source.error(cause));
        }
        match found.pop() {
            Some((_, rom)) => rom,
            None if FileKind::of_source(&source)? == FileKind::Movie => Err(source.error(A_MOVIE)),
            None => Err(source.error("the zip holds no Mega Drive ROM")),
        }
    }

    /// Every ROM in a file, each with its name inside the zip.
    fn all_in(source: &Source, catalogue: &Catalogue) -> Result<Vec<(String, Result<Self>)>> {
        let (path, head) = (source.path(), source.head()?);
        if !archive::is_zip(&head) {
            if source.len() > MAX_SIZE && !kind::is_disc(&head) {
                return Err(too_large(path, MAX_SIZE, "a ROM"));
            } else if source.len() > MAX_SIZE {
                return Err(source.error(A_DISC));
            }
            let bytes = read_whole(path, source.stream()?, MAX_SIZE, "a ROM")?;
            return Ok(vec![(
                String::new(),
                Self::from_bytes(path, bytes, catalogue),
            )]);
        }
        let members = archive::members(source)?;
        if members
            .iter()
            .fold(0, |sum: u64, member| sum.saturating_add(member.size))
            > MAX_UNPACKED
        {
            return Err(too_large(path, MAX_UNPACKED, "the contents of a ROM's zip"));
        }
        let mut found = Vec::new();
        for member in members {
            let bytes = member.read(MAX_SIZE, "a ROM")?;
            if Layout::detect(&bytes).is_some() {
                found.push((member.name, Self::from_bytes(path, bytes, catalogue)));
            }
        }
        Ok(found)
    }

    /// Reads an image in any [`Layout`]. `name` stands for it in messages.
    pub fn from_bytes(
        name: impl AsRef<Path>,
        bytes: Vec<u8>,
        catalogue: &Catalogue,
    ) -> Result<Self> {
        let refuse = |cause: String| Error::new(&name, cause);
        let layout = Layout::detect(&bytes).filter(|_| !kind::is_disc(&bytes));
        let layout = layout.ok_or_else(|| refuse(why_not_a_rom(&bytes)))?;
        let mut bytes = layout.to_plain(bytes).map_err(refuse)?;
        let dump = catalogue.recognise(&bytes).map_err(refuse)?;
        match &dump {
            Some(dump) if layout::is_overdump(&bytes, dump.size()) => bytes.truncate(dump.size()),
            Some(_) => {}
            None => header::check_runnable(&bytes).map_err(refuse)?,
        }
        let modified = dump.as_ref().is_some_and(|dump| !dump.is(&bytes));
        Ok(Self {
            path: name.as_ref().to_owned(),
            unpatched: None,
            bytes,
            layout,
            dump,
            modified,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file that a [`Patch`] was applied to.
    pub fn unpatched(&self) -> Option<&Path> {
        self.unpatched.as_deref()
    }

    /// The image as the user has it. The machine gets [`runnable`](Self::runnable).
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The known dump that this is, or is a modified copy of.
    pub fn dump(&self) -> Option<&Dump> {
        self.dump.as_ref()
    }

    /// The same image, known now to be a rebuilt copy of this dump.
    pub fn rebuilt_from(mut self, dump: &Dump) -> Self {
        (self.dump, self.modified) = (Some(dump.clone()), true);
        self
    }

    pub fn is_modified(&self) -> bool {
        self.modified
    }

    pub fn header(&self) -> Header {
        Header::read(&self.bytes)
    }

    pub fn crc32(&self) -> u32 {
        crc32fast::hash(&self.bytes)
    }

    pub fn sha1(&self) -> String {
        sha1(&self.bytes)
    }

    pub fn md5(&self) -> String {
        md5(&self.bytes)
    }

    /// The checksum that the header needs, if an edit has left one that the game would halt on.
    pub fn corrected_checksum(&self) -> Option<u16> {
        self.dump
            .as_ref()
            .filter(|dump| self.modified && dump.tests_checksum())?;
        let header = self.header();
        (header.checksum != header.actual_checksum).then_some(header.actual_checksum)
    }

    /// The image to put in the machine: with [`corrected_checksum`](Self::corrected_checksum).
    pub fn runnable(&self) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        if let Some(checksum) = self.corrected_checksum() {
            bytes[header::CHECKSUM].copy_from_slice(&checksum.to_be_bytes());
        }
        bytes
    }

    /// Where this differs from its dump, in order. With the `original` every range is exact;
    /// without it, so is a change of up to four adjacent bytes that is alone in its block.
    pub fn differences(&self, original: Option<&Rom>) -> Vec<Difference> {
        let is_comparable = |dump: &&Dump| self.modified && self.bytes.len() >= dump.size();
        let Some(dump) = self.dump.as_ref().filter(is_comparable) else {
            return Vec::new();
        };
        let mut found = match original.filter(|original| dump.is(&original.bytes)) {
            Some(original) => blocks::differing_bytes(&self.bytes, &original.bytes, 0),
            None => blocks::differences(&self.bytes[..dump.size()], dump.blocks()),
        };
        if self.bytes.len() > dump.size() {
            let added = dump.size() as u32..self.bytes.len() as u32;
            found.push(Difference {
                range: added,
                exact: true,
            });
        }
        found
    }
}

impl std::fmt::Debug for Rom {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "Rom({:?}, {:?}, modified: {})",
            self.path, self.dump, self.modified
        )
    }
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (first, last) = (self.range.start, self.range.end - 1);
        match self.exact {
            true if first == last => write!(f, "${first:06X}"),
            true => write!(f, "${first:06X}-${last:06X}"),
            false => write!(f, "somewhere in ${first:06X}-${last:06X}"),
        }
    }
}

const A_MOVIE: &str = "this is a movie, not a ROM: the game comes first, then the movie";
const A_DISC: &str = "this is a disc image, not a cartridge ROM";

fn why_not_a_rom(bytes: &[u8]) -> String {
    if kind::is_disc(bytes) {
        A_DISC.into()
    } else if crate::movie::starts_like_movie(bytes) {
        A_MOVIE.into()
    } else if let Some(what) = kind::foreign(bytes) {
        format!("not a Mega Drive ROM, but {what}")
    } else if bytes.len() < header::SIZE {
        format!(
            "truncated, or not a Mega Drive ROM: {} bytes are too few for a header",
            bytes.len()
        )
    } else {
        "not a Mega Drive ROM: it has neither a SEGA header nor a 68000 vector table".into()
    }
}

fn sha1(bytes: &[u8]) -> String {
    sha1_smol::Sha1::from(bytes).digest().to_string()
}

fn md5(bytes: &[u8]) -> String {
    format!("{:x}", md5::compute(bytes))
}
