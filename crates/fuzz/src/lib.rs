//! A fuzz target for each parser of users' files. `docs/fuzzing.md` says how to run them.

mod discs;
mod engines;
mod hacks;
mod levels;
mod movies;
mod roms;
mod texts;
mod traces;

use std::io::{Cursor, Write};
use std::path::PathBuf;

pub struct Target {
    pub name: &'static str,
    /// Tells whether the input was accepted. It must never panic, hang or take much memory.
    pub read: fn(&[u8], &Scratch) -> bool,
    /// Inputs that are accepted, to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: &[Target] = &[
    roms::ROM,
    hacks::PATCH,
    hacks::SYMBOLS,
    hacks::REBUILT,
    levels::LEVEL,
    movies::MOVIE,
    movies::BK2,
    discs::CUE,
    discs::IMAGE,
    discs::CHD,
    traces::TRACE,
    engines::LOG,
    engines::TERRAIN,
    texts::SUITE,
    texts::RESULTS,
    texts::CLAIM,
    texts::SCENE,
    texts::KEYS,
    texts::VALUES,
    texts::ARGUMENTS,
];

/// A folder for the parsers that take a path.
pub struct Scratch(tempfile::TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self(tempfile::tempdir().expect("a temporary folder"))
    }
}

impl Scratch {
    fn file(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let path = self.0.path().join(name);
        // Some file systems flush a file that is written over.
        let _ = std::fs::remove_file(&path);
        std::fs::write(&path, bytes).expect("room in the temporary folder");
        path
    }
}

/// Separates the parts of an input that stands for several files.
const BETWEEN: &[u8] = b"\n~~~~\n";

/// Parts that are missing are empty.
fn parts<const N: usize>(mut input: &[u8]) -> [&[u8]; N] {
    std::array::from_fn(|_| {
        let end = input.windows(BETWEEN.len()).position(|it| it == BETWEEN);
        let (part, rest) = input.split_at(end.unwrap_or(input.len()));
        input = rest.get(BETWEEN.len()..).unwrap_or_default();
        part
    })
}

fn joined(parts: &[&[u8]]) -> Vec<u8> {
    parts.join(BETWEEN)
}

fn each(seeds: &[&str]) -> Vec<Vec<u8>> {
    seeds.iter().map(|it| it.as_bytes().into()).collect()
}

/// For a file that names other files, so that a fuzzer never reads outside its own folder.
fn without_paths(text: &[u8]) -> Vec<u8> {
    let mut after_digit = false;
    let harmless = |&byte: &u8| {
        // `MODE1/2048` needs its slash, and after a digit none leads upwards.
        let is_kept = after_digit || !b"/\\".contains(&byte);
        after_digit = byte.is_ascii_digit() || after_digit && byte == 0;
        if is_kept { byte } else { b'_' }
    };
    text.iter().map(harmless).collect()
}

/// Writes over `bytes` as `edits` says: an offset of two bytes and a value, again and again.
fn edit(bytes: &mut [u8], edits: &[u8]) {
    for edit in edits.chunks_exact(3) {
        let offset = usize::from(u16::from_be_bytes([edit[0], edit[1]]));
        bytes[offset % bytes.len()] = edit[2];
    }
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, stored).expect("a new name");
        zip.write_all(bytes).expect("memory");
    }
    zip.finish().expect("memory").into_inner()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut out = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    out.write_all(bytes).expect("memory");
    out.finish().expect("memory")
}

fn utf16(text: &str) -> Vec<u8> {
    let units = [0xFEFF].into_iter().chain(text.encode_utf16());
    units.flat_map(u16::to_le_bytes).collect()
}

/// A target whose seeds were all refused would fuzz only its parser's first check.
#[test]
fn every_target_accepts_its_seeds_and_survives_half_of_one() {
    let mut refused = Vec::new();
    for target in TARGETS {
        let (scratch, seeds) = (Scratch::default(), (target.seeds)());
        for (number, seed) in seeds.iter().enumerate() {
            refused.extend((!(target.read)(seed, &scratch)).then_some((target.name, number)));
        }
        (target.read)(&seeds[0][..seeds[0].len() / 2], &scratch);
    }
    assert_eq!(refused, []);
}
