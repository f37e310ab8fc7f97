//! Cue sheets, images with their WAV tracks and directories, and CHD.

use lockstep_media::Disc;
use lockstep_media::disc::{DATA_BYTES, SECTOR_BYTES};

use crate::{Target, edit, joined, parts, utf16, without_paths};

const SHEET: &str = "REM A disc\r\nFILE \"game.iso\" BINARY\r\n  TRACK 01 MODE1/2048\r\n\
    INDEX 01 00:00:00\r\n  POSTGAP 00:02:00\r\nFILE \"game 02.wav\" WAVE\r\n  TRACK 02 AUDIO\r\n\
    PREGAP 00:02:00\r\n  INDEX 00 00:00:00\r\n  INDEX 01 00:00:01\r\n";
const WAV_HEAD: &[u8] = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x02\0\x44\xAC\0\0\x10\xB1\x02\0\
    \x04\0\x10\0data\x60\x12\0\0";

pub const CUE: Target = Target {
    name: "cue",
    read: |input, scratch| {
        thread_local!(static HAS_TRACKS: std::cell::Cell<bool> = false.into());
        if !HAS_TRACKS.replace(true) {
            scratch.file("game.iso", &iso());
            scratch.file("game 02.wav", &wav(WAV_HEAD));
        }
        Disc::open(scratch.file("game.cue", &without_paths(input))).is_ok_and(reads)
    },
    seeds: || vec![SHEET.into(), utf16(SHEET)],
};

/// A WAV track's head, and edits to the first sector, the volume's descriptor and its directory.
pub const IMAGE: Target = Target {
    name: "image",
    read: |input, scratch| {
        let [head, first, volume, directory] = parts(input);
        let mut iso = iso();
        edit(&mut iso[..0x210], first);
        edit(&mut iso[16 * DATA_BYTES..][..200], volume);
        edit(&mut iso[17 * DATA_BYTES..][..100], directory);
        scratch.file("game 02.wav", &wav(head));
        // Without its signature it would be read as a cue sheet.
        iso[..4].copy_from_slice(b"SEGA");
        Disc::open(scratch.file("game.iso", &iso))
            .is_ok_and(|disc| matches!(disc.file("GAME.PRG"), Ok(Some(_))) & reads(disc))
    },
    seeds: || vec![joined(&[WAV_HEAD, b"\x01\xF0U", b"\0\x08A", b"\0\x12A"])],
};

pub const CHD: Target = Target {
    name: "chd",
    read: |input, scratch| {
        input.starts_with(b"MComprHD")
            && Disc::open(scratch.file("game.chd", input)).is_ok_and(reads)
    },
    seeds: || {
        vec![
            include_bytes!("../../media/src/disc/tests/iso-and-wavs.chd").into(),
            include_bytes!("../../media/src/disc/tests/lzma-flac.chd").into(),
            include_bytes!("../../media/src/disc/tests/zlib.chd").into(),
        ]
    },
};

fn reads(disc: Disc) -> bool {
    let edges = disc.tracks().iter().take(4);
    let edges = edges.flat_map(|it| [it.pregap_start, it.start, it.end.saturating_sub(1), it.end]);
    let mut sector = [0; SECTOR_BYTES];
    edges.fold(true, |all, lba| all & disc.read(lba, &mut sector).is_ok())
}

/// It has one file, in sector 18.
fn iso() -> Vec<u8> {
    let mut iso = vec![0; 19 * DATA_BYTES];
    let mut put = |at: usize, bytes: &[u8]| iso[at..][..bytes.len()].copy_from_slice(bytes);
    put(0, b"SEGADISCSYSTEM");
    put(16 * DATA_BYTES, b"\x01CD001");
    put(
        16 * DATA_BYTES + 156,
        &[34, 0, 17, 0, 0, 0, 0, 0, 0, 0, 0, 8],
    );
    put(17 * DATA_BYTES, &[44, 0, 18, 0, 0, 0, 0, 0, 0, 0, 9]);
    put(17 * DATA_BYTES + 32, b"\x0AGAME.PRG;1");
    iso
}

fn wav(head: &[u8]) -> Vec<u8> {
    [head, &[0; 2 * SECTOR_BYTES]].concat()
}
