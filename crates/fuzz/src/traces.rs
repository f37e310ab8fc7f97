//! Traces, from within their checksum and compression to the model that is checked against them.

use std::io::{Read, Write};
use std::sync::LazyLock;

use flate2::Compression;
use lockstep_replay::{Game, Options, Trace, Verdict};

use crate::{Target, edit, joined, parts};

const FILE: &[u8] = include_bytes!("../../../harness/tests/cli/version-1.trace");
const HEAD: usize = 20;
const RAM: usize = 0x1_0000;

static DEMO: LazyLock<Game> = LazyLock::new(Game::demo);
/// The header, the RAM of the first seeding, and all after that.
static SAMPLE: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let mut stream = Vec::new();
    let unpacked = flate2::read::DeflateDecoder::new(&FILE[HEAD..]).read_to_end(&mut stream);
    unpacked.expect("a sound trace");
    let length = usize::from(stream[0] & 0x7F) | usize::from(stream[1]) << 7;
    let (header, rest) = stream[2..].split_at(length);
    let (ram, passes) = rest[1..].split_at(RAM);
    [header.into(), ram.into(), passes.into()]
});

/// A header, edits to the first RAM, and the passes. With no header, a whole file.
pub const TRACE: Target = Target {
    name: "trace",
    read: |input, scratch| {
        let file = match parts(input) {
            [b"", file, _] => file.into(),
            [header, edits, passes] => sealed(header, edits, passes),
        };
        let mut options = Options::default();
        (options.keep_going, options.every_step) = (input.len() & 1 == 1, input.len() & 2 == 2);
        Trace::open(&scratch.file("run.trace", &file))
            .and_then(|trace| trace.check(&DEMO, options, |_| {}))
            .is_ok_and(|(report, _)| report.verdict() == Verdict::Match)
    },
    seeds: || {
        let [header, _, passes] = &*SAMPLE;
        vec![
            joined(&[header, b"\x80\0\x01", passes]),
            joined(&[b"", FILE]),
        ]
    },
};

fn sealed(header: &[u8], edits: &[u8], passes: &[u8]) -> Vec<u8> {
    let mut ram = SAMPLE[1].clone();
    edit(&mut ram, edits);
    let length = [header.len() as u8 | 0x80, (header.len() >> 7) as u8];
    let stream = [&length, header, &[1], &ram, passes].concat();
    let mut packer = flate2::write::DeflateEncoder::new(FILE[..HEAD].to_vec(), Compression::none());
    packer.write_all(&stream).expect("memory");
    let mut file = packer.finish().expect("memory");
    let (length, checksum) = (file.len() as u64, crc32fast::hash(&file));
    file.extend(length.to_le_bytes());
    file.extend(checksum.to_le_bytes());
    file
}
