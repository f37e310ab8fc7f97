use super::*;

/// The test disc as MAME's `chdman` packs it: a name, the sheet and the codecs.
const PACKED: [(&str, &str, &str); 3] = [
    ("lzma-flac.chd", ONE_BIN, "cdlz,cdzl,cdfl"),
    ("zlib.chd", ONE_BIN, "cdzl"),
    ("iso-and-wavs.chd", ISO_AND_WAVS, "cdlz,cdzl,cdfl"),
];

fn packed(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("src/disc/tests")
        .join(name)
}

/// `chdman` drops a sector's parity only where it is right, and the reader computes it afresh. So
/// the size of these files vouches for [`data_sector`].
#[test]
fn every_codec_reads_as_the_disc() {
    for (name, ..) in PACKED {
        assert_is_the_disc(Disc::open(packed(name)));
    }
    let parity_bytes = u64::from(DATA_SECTORS) * 276;
    assert!(packed("lzma-flac.chd").metadata().unwrap().len() < parity_bytes);
}

#[test]
#[ignore = "needs chdman; with LOCKSTEP_REMAKE set, it replaces the committed files"]
fn the_installed_chdman_makes_files_that_read_as_the_disc() {
    let folder = Folder::with(&[("t.iso", &iso())]);
    folder.write("Test Disc.bin", whole_bin());
    for track in [2, 3] {
        // chdman loses its place after a chunk of odd length, so that one is made even.
        let mut even = wav(&audio(track));
        even[40] += 1;
        folder.write(&format!("{track}.wav"), even);
    }
    let too_large_to_commit = [
        ("plain.chd", ONE_BIN, "none"),
        ("flac.chd", ONE_BIN, "cdfl"),
    ];
    for (name, sheet, codecs) in PACKED.into_iter().chain(too_large_to_commit) {
        let output = match std::env::var_os("LOCKSTEP_REMAKE") {
            Some(_) if PACKED.contains(&(name, sheet, codecs)) => packed(name),
            _ => folder.0.path().join(name),
        };
        let mut chdman = std::process::Command::new("chdman");
        // Of a disc with only a handful of hunks, chdman writes a map that it cannot read itself.
        let hunk_bytes = if sheet == ONE_BIN { "19584" } else { "2448" };
        chdman.args(["createcd", "-f", "-hs", hunk_bytes, "-c", codecs, "-i"]);
        chdman
            .arg(folder.write("sheet.cue", sheet))
            .arg("-o")
            .arg(&output);
        let ran = chdman.output().unwrap();
        assert!(ran.status.success(), "{ran:?}");
        assert_is_the_disc(Disc::open(output));
    }
}

#[test]
fn a_chd_of_something_else_says_so() {
    let altered = |at: usize, bytes: &[u8]| {
        let mut file = std::fs::read(packed("zlib.chd")).unwrap();
        file[at..][..bytes.len()].copy_from_slice(bytes);
        Folder::with(&[("t.chd", &file)]).open("t.chd")
    };
    assert_refused(
        altered(104, b"a parent's SHA-1"),
        &["t.chd", "needs a parent"],
    );
    assert_refused(altered(56, &[0, 0, 16, 0, 0, 0, 2, 0]), &["not of a CD"]);
    assert_refused(altered(35, &[1]), &["100 minutes"]);
    assert_refused(altered(32, &[0xFF; 8]), &["t.chd"]);
}

/// The fuzzer made this of one of the others.
#[test]
fn a_map_with_an_impossible_code_is_refused() {
    let opened = Disc::open(packed("bad-map.chd"));
    assert_refused(opened.map(drop), &["bad-map.chd", "its map is malformed"]);
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn damage_is_an_error_and_never_other_sectors(
        which in 0..PACKED.len(),
        at: prop::sample::Index,
        change in prop::option::weighted(0.9, 1..=255u8),
    ) {
        let mut file = std::fs::read(packed(PACKED[which].0)).unwrap();
        let at = at.index(file.len());
        match change {
            Some(bits) => file[at] ^= bits,
            None => file.truncate(at),
        }
        // The track list is plain text with no check of its own, so damage there can be valid.
        let in_track_list = (124..480).contains(&at);
        let folder = Folder::with(&[("t.chd", &file)]);
        match folder.open("t.chd").and_then(|disc| read_all(&disc)) {
            Ok(sectors) => prop_assert!(in_track_list || at < 124 || sectors == whole_bin()),
            refused => assert_refused(refused.map(drop), &["t.chd"]),
        }
    }
}
