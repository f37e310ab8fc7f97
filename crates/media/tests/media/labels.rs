use fastrand::Rng;
use lockstep_media::{Catalogue, Labels, Rom};

use crate::build::{self, assert_refused, cases, mangle};

const AS_BODY: &str = "\
 AS V1.42 Beta [Bld 212] - Source File game.asm - Page 1
(1)    3/       0 : =$12                 fall:\tequ $12
(1)    4/FFFFFFFFFFFFD000 :                     table:\tds.b $2000
       9/     200 :                     Leap:
      10/     200 : 0668 0018 0012      \t\taddi.w\t#$18,fall(a0)
      11/     206 :                     loc_206:
      12/     206 : 4E75                \t\trts
";
const AS_TABLE: &str = "
  Symbol Table (* = unused):
  --------------------------

 fall :                          12 - | *Leap :                         200 C |
 loc_206 :                      206 C |  table :           FFFFFFFFFFFFD000 C |
";
const ASM68K: &str = "\
00000000 =00000012                  fall:\tequ $12
00000000 =FFFFD000                  table:\tequ $FFFFD000
00000200                            Leap:
00000200 0668 0018 0012             \t\taddi.w\t#$18,fall(a0)
00000206                            loc_206:
00000206 4E75                       \t\trts
";
const AS_MAP: &str = "\
Symbols in Segment NOTHING
FALL                                  Int    12                       -1  1  0

Symbols in Segment CODE
LEAP                                  Int    200                      -1  1  0
loc_206                               Int    206                      -1  1  0
TABLE                                 Int    FFFFFFFFFFFFD000         -1  1  0
";
const NM: &str = "00000012 A fall\n00000200 T Leap\n00000206 t loc_206\nffffd000 B table\n";
/// Each with whether it is a constant.
const SYMBOLS: [(&str, u32, bool); 4] = [
    ("fall", 0x12, true),
    ("table", 0xFFFF_D000, true),
    ("Leap", 0x200, false),
    ("loc_206", 0x206, false),
];

fn sym() -> Vec<u8> {
    let mut file = b"MND\x01\0\0\0\0".to_vec();
    for (name, value, is_constant) in SYMBOLS {
        file.extend(value.to_le_bytes());
        file.extend([2 - u8::from(is_constant), name.len() as u8]);
        file.extend(name.bytes());
    }
    file
}

fn elf() -> Vec<u8> {
    let longs = |all: &[usize]| -> Vec<u8> {
        all.iter()
            .flat_map(|&it| (it as u32).to_be_bytes())
            .collect()
    };
    let (mut table, mut names) = (Vec::new(), vec![0]);
    for (name, value, is_constant) in SYMBOLS {
        let section = if is_constant { 0xFFF1 } else { 1 };
        table.extend(longs(&[names.len(), value as usize, 0, section]));
        names.extend(name.bytes().chain([0]));
    }
    let header = longs(&[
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
        2 << 16,
    ]);
    let of_table = longs(&[0, 2, 0, 0, 132, table.len(), 1, 0, 0, 16]);
    let of_names = longs(&[0, 3, 0, 0, 132 + table.len(), names.len(), 0, 0, 0, 0]);
    [header, of_table, of_names, table, names].concat()
}

fn every_format() -> Vec<Vec<u8>> {
    let with_table = format!("{AS_BODY}{AS_TABLE}");
    let from_windows = ASM68K.replace('\n', "\r\n");
    let texts = [AS_BODY, &with_table, ASM68K, &from_windows, AS_MAP, NM].map(Vec::from);
    let gzipped = build::gzip(with_table.as_bytes());
    texts.into_iter().chain([sym(), elf(), gzipped]).collect()
}

#[test]
fn every_format_gives_the_same_names() {
    let folder = tempfile::tempdir().unwrap();
    for (number, file) in every_format().iter().enumerate() {
        let path = folder.path().join(number.to_string());
        std::fs::write(&path, file).unwrap();
        let labels = Labels::open(path).unwrap();
        let described = [0x202, 0x208, 0xFFFF_D008, 0x12, 0x8000]
            .map(|it| labels.describe(it).unwrap_or_default().to_lowercase());
        let expected = ["leap+$2", "loc_206+$2 in leap", "table+$8", "", ""];
        assert_eq!(described, expected, "format {number}");
        assert_eq!(labels.get("LEAP"), Some(0x200), "format {number}");
        assert_eq!(labels.constant("fall"), Some(0x12), "format {number}");
    }
}

#[test]
fn a_listing_of_another_build_does_not_fit() {
    let labels = Labels::from_bytes("game.lst", ASM68K.as_bytes()).unwrap();
    let fits = |at: usize| {
        let mut image = build::rom(1, 0x400);
        image[at..at + 2].copy_from_slice(&[0x4E, 0x75]);
        labels.fits(&Rom::from_bytes("game", image, Catalogue::known()).unwrap())
    };
    assert!(fits(0x206) && !fits(0x208));
}

#[test]
fn other_files_are_refused() {
    assert_refused(Labels::from_bytes("it", b"Dear diary"), "it has no symbols");
    assert_refused(Labels::from_bytes("it", &elf()[..100]), "truncated");
    assert_refused(Labels::from_bytes("it", &sym()[..15]), "truncated");
}

#[test]
fn mangled_files_never_panic_and_labels_stay_in_order() {
    let (mut rng, files) = (Rng::with_seed(3), every_format());
    for file in files.iter().cycle().take(cases() as usize) {
        if let Ok(labels) = Labels::from_bytes("it", &mangle(&mut rng, file)) {
            assert!(labels.iter().is_sorted_by_key(|it| it.0));
            assert!(labels.iter().all(|it| labels.describe(it.0).is_some()));
        }
    }
}
