//! Traces, from within their checksum and compression to the model that is checked against them.

use std::io::{Cursor, Read, Write};
use std::sync::LazyLock;

use flate2::Compression;
use lockstep_replay::{Game, Options, Trace, Verdict};
use lockstep_trace::{Entry, Reader, Writer};

use crate::{Target, edit, joined, parts};

const FILE: &[u8] = include_bytes!("../../../harness/tests/cli/version-1.trace");
const HEAD: usize = 20;
const RAM: usize = 0x1_0000;

static DEMO: LazyLock<Game> = LazyLock::new(Game::demo);
/// In the first version, and in the present one.
static SAMPLES: LazyLock<[Sample; 2]> =
    LazyLock::new(|| [FILE, &rewritten().expect("a sound trace")].map(Sample::of));

struct Sample {
    head: Vec<u8>,
    header: Vec<u8>,
    /// Of the first seeding.
    ram: Vec<u8>,
    passes: Vec<u8>,
}

impl Sample {
    fn of(file: &[u8]) -> Self {
        let mut stream = Vec::new();
        let unpacked = flate2::read::DeflateDecoder::new(&file[HEAD..]).read_to_end(&mut stream);
        unpacked.expect("a sound trace");
        let length = usize::from(stream[0] & 0x7F) | usize::from(stream[1]) << 7;
        let (header, rest) = stream[2..].split_at(length);
        let (ram, passes) = rest[1..].split_at(RAM);
        Self {
            head: file[..HEAD].into(),
            header: header.into(),
            ram: ram.into(),
            passes: passes.into(),
        }
    }
}

fn rewritten() -> std::io::Result<Vec<u8>> {
    let (mut reader, mut record) = (Reader::new(Cursor::new(FILE))?, Default::default());
    let mut writer = Writer::new(Vec::new(), reader.header())?;
    loop {
        match reader.read(&mut record)? {
            Entry::Header => writer.header(reader.header())?,
            Entry::Seed => writer.seed(reader.ram())?,
            Entry::Pass { frame } => writer.pass(&record, reader.ram(), frame)?,
            Entry::End(footer) => return writer.finish(&footer),
        }
    }
}

/// A header, edits to the first RAM, the passes, and anything at all to ask for the present version.
/// With no header, a whole file.
pub const TRACE: Target = Target {
    name: "trace",
    read: |input, scratch| {
        let file = match parts::<4>(input) {
            [b"", file, ..] => file.into(),
            [header, edits, passes, version] => sealed(
                &SAMPLES[usize::from(!version.is_empty())],
                header,
                edits,
                passes,
            ),
        };
        let mut options = Options::default();
        (options.keep_going, options.every_step) = (input.len() & 1 == 1, input.len() & 2 == 2);
        Trace::open(&scratch.file("run.trace", &file))
            .and_then(|trace| trace.check(&DEMO, options, |_| {}))
            .is_ok_and(|(report, _)| report.verdict() == Verdict::Match)
    },
    seeds: || {
        let [first, present] = &*SAMPLES;
        vec![
            joined(&[&present.header, b"\x80\0\x01", &present.passes, b"+"]),
            joined(&[&first.header, b"\x80\0\x01", &first.passes]),
            joined(&[b"", FILE]),
        ]
    },
};

fn sealed(sample: &Sample, header: &[u8], edits: &[u8], passes: &[u8]) -> Vec<u8> {
    let mut ram = sample.ram.clone();
    edit(&mut ram, edits);
    let length = [header.len() as u8 | 0x80, (header.len() >> 7) as u8];
    let stream = [&length, header, &[1], &ram, passes].concat();
    let mut packer = flate2::write::DeflateEncoder::new(sample.head.clone(), Compression::none());
    packer.write_all(&stream).expect("memory");
    let mut file = packer.finish().expect("memory");
    let (length, checksum) = (file.len() as u64, crc32fast::hash(&file));
    file.extend(length.to_le_bytes());
    file.extend(checksum.to_le_bytes());
    file
}
