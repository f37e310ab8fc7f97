//! Cartridge images in every layout and wrapping.

use lockstep_media::{FileKind, Rom};
use lockstep_replay::catalogue;

use crate::{Target, edit, gzip, joined, parts, zip};

pub const ROM: Target = Target {
    name: "rom",
    read: |input, scratch| {
        // Without a file, the edits are to the demo: no fuzzer could come upon a known dump.
        let [file, edits] = parts(input);
        let mut bytes = file.to_vec();
        if file.is_empty() {
            bytes = lockstep_demo::CARTRIDGE.to_vec();
            edit(&mut bytes, edits);
        }
        let path = scratch.file("game.bin", &bytes);
        let _ = FileKind::of(&path);
        Rom::open(&path, catalogue()).is_ok_and(|rom| {
            std::hint::black_box((rom.header(), rom.runnable(), rom.differences(None)));
            true
        })
    },
    seeds: || {
        let mut plain = vec![0; 0x4000];
        plain[4..8].copy_from_slice(&0x200u32.to_be_bytes());
        plain[0x100..0x110].copy_from_slice(b"SEGA MEGA DRIVE ");
        let half = |first| plain.iter().skip(first).step_by(2).copied();
        let interleaved = [0; 512].into_iter().chain(half(1)).chain(half(0));
        let small = &plain[..0x400];
        vec![
            small.into(),
            small.chunks(2).flat_map(|it| [it[1], it[0]]).collect(),
            interleaved.collect(),
            gzip(small),
            zip(&[("readme.txt", b"A game"), ("game.bin", small)]),
            joined(&[b"", b"\x40\x00\x55"]),
        ]
    },
};
