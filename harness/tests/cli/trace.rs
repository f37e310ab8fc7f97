//! `lockstep record` and `lockstep check`.

use std::io::{Cursor, Read, Write};

use lockstep_demo::DEMO_BUG;
use lockstep_trace::{Entry, Header, Reader, Writer};
use serde_json::Value;

use crate::Sandbox;

const RUN: &str = "demo --level lake --set rings=7 --input right*60~right+jump*20~right*40";

fn recorded(run: &str, sandbox: Sandbox) -> (Sandbox, Vec<u8>) {
    sandbox.run(&format!("record {run} -o t.trace")).exits(0);
    let trace = sandbox.read("t.trace");
    (sandbox, trace)
}

/// The same passes under another header.
fn rewritten(trace: &[u8], change: impl Fn(&mut Header)) -> Vec<u8> {
    let mut reader = Reader::new(Cursor::new(trace.to_vec())).unwrap();
    let mut header = reader.header().clone();
    change(&mut header);
    let (mut writer, mut record) = (
        Writer::new(Vec::new(), &header).unwrap(),
        Default::default(),
    );
    loop {
        match reader.read(&mut record).unwrap() {
            Entry::Header => writer.header(reader.header()).unwrap(),
            Entry::Seed => writer.seed(reader.ram()).unwrap(),
            Entry::Pass { frame } => writer.pass(&record, reader.ram(), frame).unwrap(),
            Entry::End(footer) => return writer.finish(&footer).unwrap(),
        }
    }
}

#[test]
fn check_gives_what_replay_gives() {
    for run in [
        RUN,
        "demo-cd --level sunset --frames 60",
        "demo --level tiles --input right*30",
    ] {
        let (sandbox, _) = recorded(run, Sandbox::new());
        let replayed = sandbox.run(&format!("replay {run} --json")).exits(0).json();
        assert_eq!(
            sandbox.run("check t.trace --json").exits(0).json(),
            replayed
        );
    }
}

#[test]
fn check_gives_the_findings_that_replay_gives() {
    let (sandbox, trace) = recorded(
        "hack.bin",
        Sandbox::new().with("hack.bin", DEMO_BUG.altered_cartridge()),
    );
    let replayed = sandbox
        .run("replay hack.bin --keep-going --json")
        .exits(1)
        .json();
    assert_eq!(
        sandbox
            .run("check t.trace --game hack.bin --keep-going --json")
            .exits(1)
            .json(),
        replayed
    );

    let elsewhere = Sandbox::new().with("t.trace", &trace);
    let found = elsewhere
        .run("check t.trace --json")
        .exits(1)
        .says("not the ROM that was recorded")
        .json();
    assert_eq!(
        found["findings"][0]["writer_pc"],
        replayed["findings"][0]["writer_pc"]
    );

    let older = rewritten(&trace, |header| _ = header.stretches.pop());
    assert!(
        sandbox
            .with("t.trace", older)
            .run("check t.trace")
            .exits(3)
            .stdout
            .contains("record it again")
    );
}

#[test]
fn a_trace_from_a_smaller_model_still_matches_and_says_so() {
    let (sandbox, trace) = recorded(RUN, Sandbox::new());
    assert_eq!(rewritten(&trace, |_| {}), trace);
    let older = rewritten(&trace, |header| _ = header.stretches.pop());
    assert!(
        sandbox
            .with("t.trace", older)
            .run("check t.trace")
            .exits(0)
            .stdout
            .contains("older trace lacks")
    );
}

/// Never make these files again: they stand for the traces that users have stored.
#[test]
fn traces_of_earlier_versions_open_whole() {
    for trace in [
        &include_bytes!("version-1.trace")[..],
        include_bytes!("version-2.trace"),
    ] {
        let sandbox = Sandbox::new().with("t.trace", trace);
        let report = sandbox.run("check t.trace --strict --json").exits(0).json();
        assert_eq!(report["ticks"], 120);
    }
}

#[test]
fn levels_checked_at_once_give_what_replay_gives() {
    // Each reset starts the attract demo again. Only the long runs reach the altered badnik.
    let (short, long) = ("none*200", "none*700");
    let input = [short, long, short, long, short].join("~reset~");
    for (game, exit) in [("demo", 0), ("hack.bin", 1)] {
        let run = format!("{game} --input {input}");
        let hack = Sandbox::new().with("hack.bin", DEMO_BUG.altered_cartridge());
        let (sandbox, trace) = recorded(&run, hack);
        let mut reader = Reader::new(Cursor::new(trace)).unwrap();
        let is_seed = |entry: &Entry| matches!(entry, Entry::Seed);
        let seeds = std::iter::from_fn(|| reader.skip_passes().ok().filter(is_seed));
        assert!(seeds.count() >= 5);
        for flags in ["--json", "--json --keep-going"] {
            let replayed = sandbox.run(&format!("replay {run} {flags}"));
            let replayed = replayed.exits(exit).json();
            for threads in [1, 3] {
                let check = format!("check t.trace --game {game} -j {threads} {flags}");
                let checked = sandbox.run(&check).exits(exit).json();
                for key in ["frames", "ticks", "coverage", "findings"] {
                    assert_eq!(checked[key], replayed[key], "{check}");
                }
            }
        }
    }
}

#[test]
fn a_cut_or_damaged_trace_is_refused() {
    let (mut sandbox, trace) = recorded(RUN, Sandbox::new());
    let flipped = |place: usize| {
        let mut copy = trace.clone();
        copy[place] ^= 1 << (place % 8);
        copy
    };
    for place in 0..trace.len() {
        assert!(Reader::new(Cursor::new(flipped(place))).is_err(), "{place}");
        assert!(
            Reader::new(Cursor::new(trace[..place].to_vec())).is_err(),
            "{place}"
        );
    }
    for (bytes, cause) in [
        (Vec::new(), "t.trace: not a trace"),
        (trace[..trace.len() - 1].to_vec(), "t.trace: truncated"),
        (flipped(trace.len() / 2), "checksum is wrong"),
        (flipped(17), "this release reads up to 3"),
        (
            rewritten(&trace, |header| header.steps.clear()),
            "does not know",
        ),
    ] {
        sandbox = sandbox.with("t.trace", bytes);
        sandbox.run("check t.trace").exits(2).says(cause);
    }
    let of_sonic = rewritten(&trace, |header| header.game = "s1".into());
    sandbox
        .with("t.trace", of_sonic)
        .run("check t.trace")
        .exits(4);
}

#[test]
fn damage_under_a_right_checksum_is_no_panic() {
    let (_, trace) = recorded(RUN, Sandbox::new());
    let mut stream = Vec::new();
    flate2::read::DeflateDecoder::new(&trace[20..])
        .read_to_end(&mut stream)
        .unwrap();
    let (mut random, mut refused) = (fastrand::Rng::with_seed(9), 0);
    for _ in 0..100 {
        let mut stream = stream.clone();
        // The passes come last, after the seeds.
        let place = stream.len() - random.usize(1..4000);
        stream[place] = random.u8(..);
        let mut file =
            flate2::write::DeflateEncoder::new(trace[..20].to_vec(), flate2::Compression::fast());
        file.write_all(&stream).unwrap();
        let mut file = file.finish().unwrap();
        let (length, checksum) = (file.len() as u64, crc32fast::hash(&file));
        file.extend(
            length
                .to_le_bytes()
                .into_iter()
                .chain(checksum.to_le_bytes()),
        );
        let (mut reader, mut record) =
            (Reader::new(Cursor::new(file)).unwrap(), Default::default());
        let mut entries = std::iter::repeat_with(|| reader.read(&mut record));
        refused += usize::from(
            entries
                .find(|it| matches!(it, Ok(Entry::End(_)) | Err(_)))
                .unwrap()
                .is_err(),
        );
    }
    assert!(refused > 0);
}

#[test]
fn decoded_fields_are_the_games() {
    let sandbox = Sandbox::new();
    let watched = sandbox
        .run(&format!("watch {RUN} --per tick --at player.x"))
        .exits(0)
        .stdout;
    let x = watched.lines().nth(50).unwrap().split(',').nth(1).unwrap();
    let [csv, jsonl] = ["t.CSV", "t.jsonl"].map(|name| {
        sandbox.run(&format!("record {RUN} -o {name}")).exits(0);
        String::from_utf8(sandbox.read(name)).unwrap()
    });
    let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let column = rows[0].iter().position(|&name| name == "x").unwrap();
    assert_eq!(
        rows.iter()
            .find(|row| (row[1], row[3]) == ("50", "0"))
            .unwrap()[column],
        x
    );
    let line: Value = serde_json::from_str(jsonl.lines().nth(49).unwrap()).unwrap();
    assert_eq!(line["values"]["player.x"].to_string(), x);
    assert_eq!(line["objects"][0]["fields"]["x"].to_string(), x);
}

#[test]
fn a_run_without_a_tick_leaves_no_file() {
    let sandbox = Sandbox::new();
    sandbox.run("record demo --frames 2 -o t.trace").exits(3);
    assert_eq!(std::fs::read_dir(&sandbox.0).unwrap().count(), 0);
}
