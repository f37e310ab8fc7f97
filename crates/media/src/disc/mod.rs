//! Sega CD discs: CUE with one or many files, ISO with or without WAV tracks, and CHD.
//!
//! Whatever the file, a disc reads as raw 2,352-byte sectors, numbered from the start of track 1.

#[cfg(feature = "chd")]
mod chd;
mod cue;
mod directory;
mod folder;
mod guard;
mod header;
mod layout;
mod loose;
mod sector;
mod source;
#[cfg(test)]
mod tests;
mod wav;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use header::{DiscHeader, DiscRegion};
pub use sector::{DATA_BYTES, SECTOR_BYTES, Sector, data_sector};

use crate::Error;
use layout::Layout;
use source::Source;

/// Sector addresses end at 99:59:74, and track 1 starts two seconds in.
const MAX_SECTORS: u32 = 100 * 60 * 75 - sector::LEAD_IN;
const MAX_TRACKS: usize = 99;
const CHD_SIGNATURE: &[u8] = b"MComprHD";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrackKind {
    Data,
    Audio,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Track {
    /// From 1.
    pub number: u8,
    pub kind: TrackKind,
    /// The first sector of the pause before the track, or `start` if there is none.
    pub pregap_start: u32,
    /// The sector that the table of contents gives.
    pub start: u32,
    /// The first sector that is not this track's.
    pub end: u32,
}

/// A disc, read from its files as sectors are asked for. Clones share the open files.
#[derive(Clone)]
pub struct Disc(Arc<Shared>);

struct Shared {
    path: PathBuf,
    layout: Layout,
    header: DiscHeader,
}

impl Disc {
    /// Opens a cue sheet, an image of the data track or a CHD. Its content decides which it is.
    /// An image is joined by the cue sheet or the numbered WAV files that lie beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let source = Source::open(path)?;
        let start = source.start()?;
        let layout = if start.starts_with(CHD_SIGNATURE) {
            #[cfg(not(feature = "chd"))]
            return Err(Error::new(path, "this build lacks the `chd` feature"));
            #[cfg(feature = "chd")]
            chd::layout(path)?
        } else if sector::data_encoding(&start).is_some() {
            loose::layout(source)?
        } else {
            let sheet = cue::Sheet::read(&source)?;
            sheet.layout(path, |name| folder::open_track_file(path, name))?
        };
        Self::new(path, layout)
    }

    /// A disc from a cue sheet's text and the one file that it names, both in memory.
    pub fn from_cue_and_bin(name: &str, cue: &str, bin: Vec<u8>) -> Result<Self, Error> {
        let path = Path::new(name);
        let bin = Source::new(path, bin.len() as u64, std::io::Cursor::new(bin));
        let sheet = cue::Sheet::parse(cue.as_bytes()).map_err(|cause| Error::new(path, cause))?;
        Self::new(path, sheet.layout(path, |_| Ok(bin.clone()))?)
    }

    /// Whether a file that starts with these bytes is a disc, or means to be. A few KiB are enough.
    pub(crate) fn recognises(start: &[u8]) -> bool {
        start.starts_with(CHD_SIGNATURE)
            || sector::data_encoding(start).is_some()
            || cue::looks_like_one(start)
    }

    fn new(path: &Path, layout: Layout) -> Result<Self, Error> {
        if layout.tracks().first().map(|track| track.kind) != Some(TrackKind::Data) {
            return Err(Error::new(path, "not a Sega CD disc: track 1 is not data"));
        }
        let mut first = [0; SECTOR_BYTES];
        layout.read(0, &mut first)?;
        let header = DiscHeader::parse(sector::data(&first)).ok_or_else(|| {
            Error::new(
                path,
                "not a Sega CD disc: track 1 does not start with SEGADISCSYSTEM",
            )
        })?;
        Ok(Self(Arc::new(Shared {
            path: path.into(),
            layout,
            header,
        })))
    }

    pub fn path(&self) -> &Path {
        &self.0.path
    }

    pub fn header(&self) -> &DiscHeader {
        &self.0.header
    }

    /// At least one, in order, with no sector between them.
    pub fn tracks(&self) -> &[Track] {
        self.0.layout.tracks()
    }

    /// The first sector of the lead-out, which is also the number of sectors.
    pub fn end(&self) -> u32 {
        self.0.layout.end()
    }

    /// Reads one raw sector. Audio is 588 stereo pairs, little-endian. Data has its header and
    /// error codes, which are computed where the file lacks them. Past the end is silence.
    pub fn read(&self, lba: u32, sector: &mut Sector) -> Result<(), Error> {
        self.0.layout.read(lba, sector)
    }

    /// The 2,048 bytes that a data sector holds.
    pub fn read_data(&self, lba: u32) -> Result<[u8; DATA_BYTES], Error> {
        let track = self.tracks().iter().find(|track| lba < track.end);
        if track.map(|track| track.kind) != Some(TrackKind::Data) {
            let cause = format!("sector {lba} is not in a data track");
            return Err(Error::new(self.path(), cause));
        }
        let mut raw = [0; SECTOR_BYTES];
        self.read(lba, &mut raw)?;
        Ok(*sector::data(&raw))
    }
}

impl fmt::Debug for Disc {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Disc").field(&self.0.path).finish()
    }
}
