//! What a file is, by its first bytes.

use std::path::Path;

use crate::source::{HEAD, Source};
use crate::{Disc, Result, archive, movie};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Rom,
    Disc,
    Movie,
}

impl FileKind {
    /// The reader to give a file to. A file that is nothing else counts as a ROM, and that reader
    /// says what is wrong with it.
    pub fn of(path: &Path) -> Result<Self> {
        Self::of_source(&Source::open(path)?)
    }

    pub(crate) fn of_source(source: &Source) -> Result<Self> {
        let head = source.head()?;
        if archive::is_zip(&head) {
            let members = archive::members(source)?;
            let is_movie = movie::is_bk2(&members) || !movie::zipped_movies(&members).is_empty();
            return Ok(if is_movie { Self::Movie } else { Self::Rom });
        }
        Ok(if is_disc(&head) {
            Self::Disc
        } else if movie::starts_like_movie(&head) {
            Self::Movie
        } else {
            Self::Rom
        })
    }
}

pub(crate) fn is_disc(head: &[u8]) -> bool {
    Disc::recognises(&head[..head.len().min(HEAD as usize)])
}

/// Names a file that people are likely to offer by mistake.
pub(crate) fn foreign(head: &[u8]) -> Option<&'static str> {
    const KNOWN: [(&[u8], &str); 13] = [
        (b"7z\xBC\xAF", "a 7-Zip archive: unpack it first"),
        (b"Rar!", "a RAR archive: unpack it first"),
        (b"\xFD7zXZ", "an xz archive: unpack it first"),
        (b"NES\x1A", "a NES ROM"),
        (
            b"PATCH",
            "an IPS patch: give the game, and this with --patch",
        ),
        (b"BPS1", "a BPS patch: give the game, and this with --patch"),
        (b"GST", "a Gens savestate"),
        (b"GENPLUS-GX", "a Genesis Plus GX savestate"),
        (b"\x89PNG", "a PNG picture"),
        (b"%PDF", "a PDF document"),
        (b"\x7FELF", "an ELF program"),
        (b"\xD0\xCF\x11\xE0", "an Office document"),
        (
            b"version https://git-lfs",
            "a Git LFS pointer: run `git lfs pull`",
        ),
    ];
    KNOWN
        .iter()
        .find(|(magic, _)| head.starts_with(magic))
        .map(|&(_, what)| what)
}
