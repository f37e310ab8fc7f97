//! MAME's compressed images, read a hunk of a few sectors at a time.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use chd::Chd;
use chd::header::Header;
use chd::map::{CompressionTypeLegacy, CompressionTypeV5, MapEntry};

use super::guard::without_panic;
use super::layout::{Extent, Layout};
use super::sector::Encoding;
use super::source::{ReadAt, Source};
use super::{MAX_SECTORS, MAX_TRACKS, TrackKind};
use crate::Error;

/// A sector and its subcode.
const FRAME_BYTES: u64 = 2448;
/// Each track is padded to a multiple of this many frames.
const TRACK_ALIGNMENT: u64 = 4;
const MAX_HUNK_BYTES: u64 = 1 << 22;
const MAX_METADATA_ENTRIES: usize = 1024;
const TRACK_TAGS: [&[u8; 4]; 2] = [b"CHT2", b"CHTR"];

pub(super) fn layout(path: &Path) -> Result<Layout, Error> {
    let file = File::open(path).map_err(|error| Error::io(path, &error))?;
    read_layout(path, file).map_err(|cause| Error::new(path, cause))
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("the CHD is damaged or cut short ({error})")
}

fn read_part<T>(part: &str, read: impl FnOnce() -> chd::Result<T>) -> Result<T, String> {
    let read = without_panic(read).ok_or_else(|| damaged(format!("{part} is malformed")))?;
    read.map_err(damaged)
}

fn read_layout(path: &Path, mut file: File) -> Result<Layout, String> {
    check_header(&read_part("its header", || {
        Header::try_read_header(&mut file)
    })?)?;
    file.rewind().map_err(damaged)?;
    let mut chd = read_part("its map", || Chd::open(file, None))?;
    let descriptions = track_descriptions(&mut chd)?;
    let reader = Reader::new(chd);
    let source = Source::new(path, reader.len(), reader);

    let mut layout = Layout::default();
    let mut first_frame = 0;
    for description in descriptions {
        let track = TrackEntry::parse(&description, layout.tracks().len() + 1)?;
        let stored = |frames: std::ops::Range<u64>| Extent {
            source: source.clone(),
            bytes: (first_frame + frames.start) * FRAME_BYTES
                ..(first_frame + frames.end) * FRAME_BYTES,
            stride: FRAME_BYTES,
            encoding: track.encoding,
        };
        if (first_frame + track.frames) * FRAME_BYTES > source.len {
            return Err(damaged("its tracks are longer than its data"));
        }
        layout.begin_track(track.kind)?;
        layout.add_blank(track.blank_pregap)?;
        layout.add(stored(0..track.stored_pregap))?;
        layout.end_pregap();
        layout.add(stored(track.stored_pregap..track.frames))?;
        layout.add_blank(track.postgap)?;
        first_frame += track.frames.next_multiple_of(TRACK_ALIGNMENT);
    }
    Ok(layout)
}

/// Sizes are checked before anything is allocated by them.
fn check_header(header: &Header) -> Result<(), String> {
    let hunk_bytes = u64::from(header.hunk_size());
    let most_frames = u64::from(MAX_SECTORS) + MAX_TRACKS as u64 * TRACK_ALIGNMENT;
    if header.has_parent() {
        Err("this CHD needs a parent; join them with `chdman copy`".into())
    } else if hunk_bytes == 0 || hunk_bytes % FRAME_BYTES != 0 {
        Err("this CHD is not of a CD; make it with `chdman createcd`".into())
    } else if hunk_bytes > MAX_HUNK_BYTES {
        Err("a CHD's hunks may be at most 4 MiB".into())
    } else if u64::from(header.hunk_count()) * hunk_bytes > most_frames * FRAME_BYTES + hunk_bytes {
        Err("the disc is longer than the 100 minutes that a CD can address".into())
    } else {
        Ok(())
    }
}

fn track_descriptions(chd: &mut Chd<File>) -> Result<Vec<String>, String> {
    use chd::metadata::MetadataTag;

    let list = || chd.metadata_refs().take(MAX_METADATA_ENTRIES).collect();
    let mut entries: Vec<_> = read_part("its track list", list)?;
    entries.retain(|entry| TRACK_TAGS.contains(&&entry.metatag().to_be_bytes()));
    if entries.is_empty() {
        return Err("this CHD lists no CD tracks; make it with `chdman createcd`".into());
    }
    let descriptions = entries.iter().take(MAX_TRACKS + 1).map(|entry| {
        let text = read_part("its track list", || entry.read(chd.inner()))?.value;
        Ok(String::from_utf8_lossy(&text[..text.len().min(256)]).into_owned())
    });
    descriptions.collect()
}

struct TrackEntry {
    kind: TrackKind,
    encoding: Encoding,
    /// The stored pregap included.
    frames: u64,
    stored_pregap: u64,
    blank_pregap: u64,
    postgap: u64,
}

impl TrackEntry {
    /// From `TRACK:2 TYPE:AUDIO SUBTYPE:NONE FRAMES:900 PREGAP:150 PGTYPE:VAUDIO ...`.
    fn parse(description: &str, number: usize) -> Result<Self, String> {
        let field = |name: &str| {
            let mut fields = description.split([' ', '\0']);
            fields.find_map(|field| field.strip_prefix(name)?.strip_prefix(':'))
        };
        let unreadable = || damaged(format!("track {number} is not described properly"));
        let count = |name: &str| {
            let count = field(name).unwrap_or("0").parse::<u32>();
            count.map(u64::from).map_err(|_| unreadable())
        };
        let (kind, encoding) = match field("TYPE").ok_or_else(unreadable)? {
            "AUDIO" => (TrackKind::Audio, Encoding::BigEndianAudio),
            "MODE1" | "MODE1/2048" => (TrackKind::Data, Encoding::BareData),
            "MODE1_RAW" | "MODE1/2352" => (TrackKind::Data, Encoding::RawData),
            other => return Err(format!("not a Sega CD disc: track {number} is {other:?}")),
        };
        let (frames, pregap) = (count("FRAMES")?, count("PREGAP")?);
        let is_stored = field("PGTYPE").is_some_and(|kind| kind.starts_with('V'));
        let stored_pregap = if is_stored { pregap } else { 0 };
        if count("TRACK")? != number as u64 || stored_pregap >= frames {
            return Err(unreadable());
        }
        Ok(Self {
            kind,
            encoding,
            frames,
            stored_pregap,
            blank_pregap: pregap - stored_pregap,
            postgap: count("POSTGAP")?,
        })
    }
}

/// Keeps the latest hunk, since sectors are mostly read in order.
struct Reader {
    chd: Chd<File>,
    packed: Vec<u8>,
    hunk: Vec<u8>,
    hunk_number: Option<u32>,
}

impl Reader {
    fn new(chd: Chd<File>) -> Self {
        Self {
            hunk: chd.get_hunksized_buffer(),
            chd,
            packed: Vec::new(),
            hunk_number: None,
        }
    }

    fn len(&self) -> u64 {
        u64::from(self.chd.header().hunk_count()) * self.hunk.len() as u64
    }

    /// Reads within one frame.
    fn read_frame(&mut self, offset: u64, into: &mut [u8]) -> Result<(), String> {
        let hunk_bytes = self.hunk.len() as u64;
        let number = self.original((offset / hunk_bytes) as u32)?;
        if self.hunk_number != Some(number) {
            self.hunk_number = None;
            let mut hunk = self.chd.hunk(number).map_err(damaged)?;
            let unpack = || hunk.read_hunk_in(&mut self.packed, &mut self.hunk);
            if read_part("a hunk", unpack)? != self.hunk.len() {
                return Err(damaged("a hunk is incomplete"));
            }
            self.hunk_number = Some(number);
        }
        into.copy_from_slice(&self.hunk[(offset % hunk_bytes) as usize..][..into.len()]);
        Ok(())
    }

    /// A hunk may be a copy of an earlier one. Followed here, a loop of copies is an error and not
    /// a stack overflow.
    fn original(&self, mut number: u32) -> Result<u32, String> {
        loop {
            let copied = match self.chd.map().get_entry(number as usize) {
                Some(MapEntry::V5Compressed(entry))
                    if matches!(entry.hunk_type(), Ok(CompressionTypeV5::CompressionSelf)) =>
                {
                    entry.block_offset()
                }
                Some(MapEntry::LegacyEntry(entry))
                    if matches!(entry.hunk_type(), Ok(CompressionTypeLegacy::SelfHunk)) =>
                {
                    entry.block_offset()
                }
                _ => return Ok(number),
            };
            if copied >= number.into() {
                return Err(damaged("a hunk is a copy of a later one"));
            }
            number = copied as u32;
        }
    }
}

impl ReadAt for Reader {
    fn read_at(&mut self, offset: u64, into: &mut [u8]) -> io::Result<()> {
        self.read_frame(offset, into).map_err(io::Error::other)
    }
}
