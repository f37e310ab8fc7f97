//! `crosscheck`, `convert` and `bench`, run as a user runs them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output};

use lockstep_media::Movie;
use lockstep_replay::Game;
use lockstep_testkit::{Failed, Trial, outside, run, shared, slow, trial};
use serde_json::Value;

const GENESIS_PLUS_GX: &str = "genesis_plus_gx";

fn main() -> ExitCode {
    let mut trials = vec![
        Trial::test("a_missing_or_broken_core_is_bad_input", broken_cores),
        trial(
            "a_game_without_a_profile_is_compared_where_told",
            core(GENESIS_PLUS_GX),
            unknown_game,
        ),
        trial(
            "a_converted_movie_is_the_recording",
            recording(GENESIS_PLUS_GX, "s1-ghz1.bk2"),
            conversion,
        ),
        trial(
            "bench_prints_json_though_a_core_chatters",
            core("picodrive"),
            bench,
        ),
    ];
    for core in [GENESIS_PLUS_GX, "clownmdemu"] {
        for (movie, polls) in [("s1-ghz1", 4445), ("s2-ehz1", 6434)] {
            let needed = recording(core, &format!("{movie}.polls.csv.gz"));
            trials.push(slow(trial(
                format!("crosscheck_{movie}_{core}"),
                needed,
                move |(core, path)| {
                    let report = json(
                        lockstep(&["crosscheck", &movie[..2], "--json"], &core, &[&path])?,
                        0,
                    )?;
                    assert_eq!(
                        (&report["verdict"], &report["polls"]),
                        (&"match".into(), &polls.into())
                    );
                    Ok(())
                },
            )));
        }
    }
    run(trials)
}

fn core(name: &str) -> Option<PathBuf> {
    outside(&format!(
        "cores/{name}_libretro{}",
        std::env::consts::DLL_SUFFIX
    ))
}

fn recording(core_name: &str, file: &str) -> Option<(PathBuf, PathBuf)> {
    Game::find(&file[..2])?;
    core(core_name).zip(shared(&format!("recordings/{file}")))
}

fn lockstep(words: &[&str], core: &Path, rest: &[&dyn AsRef<OsStr>]) -> std::io::Result<Output> {
    Command::new(env!("CARGO_BIN_EXE_lockstep"))
        .args(words)
        .args(rest)
        .arg("--core")
        .arg(core)
        .output()
}

fn json(output: Output, code: i32) -> Result<Value, Failed> {
    assert_eq!(
        output.status.code(),
        Some(code),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn refused(output: Output, words: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(2) && message.contains(words),
        "{words:?} is not in {message:?}"
    );
}

/// Each frame it polls, and copies the pad to `$FF0002`.
fn write_rom(folder: &Path) -> std::io::Result<PathBuf> {
    #[rustfmt::skip]
    const PROGRAM: [u16; 22] = [
        0x13FC, 0x0040, 0x00A1, 0x0009,         // move.b #$40,$A10009
        0x33FC, 0x8164, 0x00C0, 0x0004,         // move.w #$8164,$C00004
        0x46FC, 0x2000,                         // move #$2000,sr
        0x60FE,                                 // bra.s *
        0x13FC, 0x0000, 0x00A1, 0x0003, 0x4E71, // move.b #0,$A10003
        0x13F9, 0x00A1, 0x0003, 0x00FF, 0x0002, // move.b $A10003,$FF0002
        0x4E73,                                 // rte
    ];
    let mut rom = vec![0; 0x2_0000];
    rom[..8].copy_from_slice(&[0, 0xFF, 0xFE, 0, 0, 0, 2, 0]);
    rom[0x78..0x7C].copy_from_slice(&0x216_u32.to_be_bytes());
    rom[0x100..0x10F].copy_from_slice(b"SEGA MEGA DRIVE");
    rom[0x200..0x22C].copy_from_slice(PROGRAM.map(u16::to_be_bytes).as_flattened());
    let path = folder.join("game.bin");
    std::fs::write(&path, rom).map(|()| path)
}

fn broken_cores() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let (rom, core, out) = (
        write_rom(folder.path())?,
        folder.path().join("core"),
        folder.path().join("out.csv"),
    );
    let program = std::fs::read(std::env::current_exe()?)?;
    let cut_short = if cfg!(target_os = "linux") {
        "truncated"
    } else {
        "not a library"
    };
    let cores: [(Option<&[u8]>, &str); 5] = [
        (None, "no such file"),
        (Some(b""), "not a library"),
        (Some(b"<html>Not found</html>"), "not a library"),
        (Some(b"PK\x03\x04"), "zip"),
        (Some(&program[..20_000]), cut_short),
    ];
    for (bytes, words) in cores {
        bytes
            .map(|bytes| std::fs::write(&core, bytes))
            .transpose()?;
        refused(
            lockstep(&["crosscheck", "--input", "none*9"], &core, &[&rom])?,
            words,
        );
        refused(
            lockstep(&["bench", "--input", "none*9"], &core, &[&rom])?,
            words,
        );
        refused(
            lockstep(
                &["convert", "--input", "none*9"],
                &core,
                &[&rom, &"-o", &out],
            )?,
            words,
        );
    }
    assert!(!out.exists());
    Ok(())
}

fn unknown_game(core: PathBuf) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let rom = write_rom(folder.path())?;
    let crosscheck = |rest: &[&str]| {
        let words = [
            &["crosscheck", "--json", "--input", "none*5 a*3 up+start*4"],
            rest,
        ]
        .concat();
        lockstep(&words, &core, &[&rom])
    };
    refused(crosscheck(&[])?, "--memory");
    assert_eq!(
        json(crosscheck(&["--memory", "FF0002-FF0002"])?, 0)?["polls"],
        11
    );
    assert_eq!(
        json(crosscheck(&["--memory", "0-F", "--frames", "0"])?, 3)?["verdict"],
        "inconclusive"
    );
    Ok(())
}

fn conversion((core, movie): (PathBuf, PathBuf)) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let out = folder.path().join("out.csv.gz");
    let report = json(
        lockstep(
            &["convert", "s1", "--json", "--frames", "1000"],
            &core,
            &[&movie, &"-o", &out],
        )?,
        0,
    )?;
    assert_eq!(report["lost_sync_at_poll"], Value::Null);
    let rows = |path| Movie::open(path)?.inputs()?.collect::<Result<Vec<_>, _>>();
    let mut recorded = rows(movie.with_extension("polls.csv.gz"))?;
    recorded.retain(|row| row.frame < Some(1000));
    assert!(rows(out)? == recorded);
    let copy = folder.path().join("movie.bk2");
    std::fs::copy(movie, &copy)?;
    refused(
        lockstep(&["convert", "s1"], &core, &[&copy, &"-o", &copy])?,
        "never written over",
    );
    Ok(())
}

fn bench(core: PathBuf) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let words = ["bench", "--json", "--input", "none*20", "--rounds", "3"];
    let report = json(lockstep(&words, &core, &[&write_rom(folder.path())?])?, 0)?;
    let own_row = report["rows"]
        .as_array()
        .and_then(|rows| rows.last())
        .ok_or("no rows")?;
    assert!(
        own_row["name"]
            .as_str()
            .is_some_and(|name| name.starts_with("PicoDrive"))
    );
    assert_eq!(own_row["ratios"][0], 1.0);
    // Work RAM and video RAM alone are 128 KiB.
    let bytes = report["snapshot"]["bytes"].as_u64();
    assert!(bytes.is_some_and(|it| (0x2_0000..200_000).contains(&it)));
    Ok(())
}
