//! Movies. One that opens must then play to its end.

use lockstep_media::Movie;

use crate::{Target, gzip, joined, parts, utf16, zip};

const POLLS: &str = "frame,pad1,pad2,vblank_counter,x,y,objects_crc,switch,version\n\
    62,00,00,0,0000,0000,D8F49994,,1\n63,$88,0x01,1,0050,03B0,00000001,reset,1\n";
const FROM_A_SPREADSHEET: &str =
    "My run\r\n\r\nFrame;Pad1\r\n\"1,000\";8\r\n# rest\r\n1001.0; 0\r\n";
const HEADER: &[u8] =
    b"MovieVersion BizHawk v2.0.0\r\nPlatform GEN\r\nAuthor A\r\nCRC32 AFE05EEE\r\n";
const SETTINGS: &[u8] =
    br#"{"o":{"UseSixButton":false,"ControlTypeLeft":1,"ControlTypeRight":0,"Region":2}}"#;
const LOG: &[u8] = b"[Input]\r\n\
    LogKey:#Power|Reset|#P1 Up|P1 Down|P1 Left|P1 Right|P1 A|P1 B|P1 C|P1 Start|\r\n\
    |..|...R....|\r\n|.r|....A...|\r\n[/Input]\r\n";

/// A whole file: a poll movie, a `.gmv`, or a zip.
pub const MOVIE: Target = Target {
    name: "movie",
    read: |input, _| plays(input.into()),
    seeds: || {
        let mut gmv = b"Gens Movie TESTA\0\0\0\x0063\0".to_vec();
        gmv.resize(64, 0);
        gmv.extend([0xF7, 0xFF, 0xFE, 0xFF, 0x7F, 0xFF]);
        vec![
            POLLS.into(),
            FROM_A_SPREADSHEET.into(),
            utf16(POLLS),
            gzip(POLLS.as_bytes()),
            zip(&[("run.gmv", &gmv)]),
            gmv,
            bk2([HEADER, SETTINGS, LOG]),
        ]
    },
};

/// The files inside a `.bk2`, which its checksums would otherwise keep from the fuzzer.
pub const BK2: Target = Target {
    name: "bk2",
    read: |input, _| plays(bk2(parts(input))),
    seeds: || vec![joined(&[HEADER, SETTINGS, LOG])],
};

fn bk2([header, settings, log]: [&[u8]; 3]) -> Vec<u8> {
    zip(&[
        ("Header.txt", header),
        ("SyncSettings.json", settings),
        ("Input Log.txt", log),
    ])
}

fn plays(bytes: Vec<u8>) -> bool {
    Movie::from_bytes("movie", bytes).is_ok_and(|movie| {
        let inputs = movie.inputs().expect("it opened once");
        assert_eq!(inputs.flatten().count() as u64, movie.info().length);
        let _ = movie.dump(lockstep_replay::catalogue());
        true
    })
}
