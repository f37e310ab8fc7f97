//! Patches, symbol files, and the code of a rebuilt hack.

use lockstep_demo::CARTRIDGE;
use lockstep_media::{Labels, Patch, Rom, RomFolder};
use lockstep_replay::{Game, catalogue};

use crate::{Target, each, edit, joined, parts};

pub const PATCH: Target = Target {
    name: "patch",
    read: |input, _| {
        let source = &CARTRIDGE[..0x400];
        let mut image = source.to_vec();
        image[0x120] ^= 1;
        // A BPS patch gets the checksums of its source and of itself, so that its actions are reached.
        let mut patch = input.to_vec();
        if input.starts_with(b"BPS1") {
            patch.extend([crc32fast::hash(&image).to_le_bytes(); 2].concat());
            patch.extend(crc32fast::hash(&patch).to_le_bytes());
        }
        let rom = Rom::from_bytes("game", image, catalogue()).expect("a header and a program");
        Patch::from_bytes("patch", patch).is_ok_and(|it| it.apply(&rom, catalogue()).is_ok())
    },
    seeds: || {
        vec![
            b"PATCH\0\x03\0\0\x02hi\0\x10\x02\0\0\0\x04!EOF".into(),
            b"BPS1\0\x87\0\x87\x80\x7C\x9E".into(),
        ]
    },
};

pub const SYMBOLS: Target = Target {
    name: "symbols",
    read: |input, _| {
        Labels::from_bytes("symbols", input)
            .is_ok_and(|labels| labels.iter().all(|it| labels.describe(it.0).is_some()))
    },
    seeds: || {
        let elf: [u32; 38] = [
            0x7F45_4C46,
            0x0102_0100,
            0,
            0,
            0,
            0,
            0,
            0,
            52,
            0,
            0,
            40,
            2 << 16, // the header
            0,
            2,
            0,
            0,
            132,
            16,
            1,
            0,
            0,
            16, // the table's section
            0,
            3,
            0,
            0,
            148,
            4,
            0,
            0,
            0,
            0, // that of its names
            1,
            0x200,
            0,
            1,
            0x0047_6F00,
        ];
        let mut seeds = each(&[
            "(1)  9/  200 :                     Leap:\n 10/  200 : 4E75                \trts\n",
            "  Symbol Table (* = unused):\n fall :  12 - | *Leap :  200 C |\n",
            "00000000 =FFFFD000                  table:\tequ $FFFFD000\n00000200                            @next:\n",
            "Symbols in Segment CODE\nLEAP Int 200 -1\n00000206 t loc_206\nlockstep_level_loop = $3ADE\n",
            "MND\x01\0\0\0\0\0\x02\0\0\x02\x04Leap",
        ]);
        seeds.push(elf.map(u32::to_be_bytes).concat());
        seeds
    },
};

pub const REBUILT: Target = Target {
    name: "rebuilt",
    read: |input, scratch| {
        let [inserted, edits] = parts(input);
        let mut image = CARTRIDGE.to_vec();
        edit(&mut image, edits);
        if let [high, low, code @ ..] = inserted {
            let at = usize::from(u16::from_be_bytes([*high, *low]));
            image.splice(at..at, code.iter().copied());
        }
        let folder = RomFolder::locate(Some(&scratch.0.path().join("no games")));
        Game::open(&scratch.file("hack.bin", &image), &folder, None).is_ok_and(|game| {
            std::hint::black_box((game.notes(), game.differences(&folder)));
            game.is_rebuilt()
        })
    },
    seeds: || vec![joined(&[b"\x10\x00\x4E\x71\x4E\x71", b"\x40\x00\x55"])],
};
