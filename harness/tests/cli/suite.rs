//! `lockstep suite`.

use lockstep_demo::{CARTRIDGE, DEMO_BUG};
use serde_json::Value;

use crate::{Sandbox, unknown_rom};

const RUNS: &str = r#"
[defaults]
game = "demo"
level = "lake"

[[case]]
name = "runs"
input = "right*60"
reaches = ["lake", "player.x_speed > 0x100 and lives == 3"]
never = "player.dead"

[[case]]
name = "jumps"
input = "none*20 jump*5"
ends = "player.y_speed < 0"

[[case]]
name = "stands still"
input = "none*20"
compare = false
reaches = "player.x_speed"
"#;

fn statuses(results: &Value) -> Vec<&str> {
    let cases = results["cases"].as_array().unwrap().iter();
    cases.map(|case| case["status"].as_str().unwrap()).collect()
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

#[test]
fn an_altered_constant_fails_until_it_is_blessed() {
    let sandbox = Sandbox::new()
        .with("s.toml", "[[case]]\nname = 'attract'\ngame = 'hack.bin'")
        .with("hack.bin", CARTRIDGE);
    sandbox.run("suite s.toml --bless").exits(0);

    let sandbox = sandbox.with("hack.bin", DEMO_BUG.altered_cartridge());
    let results = sandbox.run("suite s.toml --json").exits(1).json();
    assert!(
        text(&sandbox, "lockstep-results/junit.xml")
            .contains("message=\"new finding: squirt's y_speed")
    );
    let report = format!(
        "lockstep-results/{}",
        results["cases"][0]["report_file"].as_str().unwrap()
    );
    assert!(text(&sandbox, &report).contains("written by $"));
    let page = report.replace(".txt", ".html");
    let private = text(&sandbox, &page);
    assert_eq!(private.matches("<figure").count(), 120);
    assert!(
        private.contains("Game minus model")
            && private.contains("lockstep replay hack.bin --keep-going")
    );
    assert!(!private.contains("<image") && !private.contains("Terrain"));
    sandbox.run("suite s.toml --pictures").exits(1);
    assert_eq!(text(&sandbox, &page).matches("<image").count(), 120);

    sandbox.run("suite s.toml --bless").exits(0);
    assert!(
        sandbox
            .run("suite s.toml")
            .exits(0)
            .stdout
            .contains("known divergence")
    );
    assert!(
        [report, page]
            .iter()
            .all(|it| !sandbox.0.path().join(it).exists())
    );

    let mended = sandbox
        .with("hack.bin", CARTRIDGE)
        .run("suite s.toml")
        .exits(1);
    assert!(mended.stdout.contains("a known finding is gone"));
}

#[test]
fn lost_coverage_fails_and_grown_coverage_passes() {
    let sandbox = Sandbox::new().with("s.toml", RUNS);
    sandbox.run("suite s.toml --only jumps --bless").exits(0);
    let mut baseline: Value = serde_json::from_slice(&sandbox.read("s.baseline.json")).unwrap();
    baseline["cases"]["jumps"]["run"]["verified"] = 1.into();
    let sandbox = sandbox.with("s.baseline.json", baseline.to_string());
    sandbox
        .run("suite s.toml --only jumps")
        .exits(0)
        .says("coverage has grown");
    baseline["cases"]["jumps"]["run"]["verified"] = 1_000_000.into();
    let sandbox = sandbox.with("s.baseline.json", baseline.to_string());
    sandbox.run("suite s.toml --only jumps").exits(1);
    baseline["version"] = 2.into();
    let sandbox = sandbox.with("s.baseline.json", baseline.to_string());
    sandbox
        .run("suite s.toml --bless")
        .exits(2)
        .says("its version is 2");
}

#[test]
fn threads_and_shards_give_the_same_bytes() {
    let sandbox = Sandbox::new().with("s.toml", RUNS);
    let results = sandbox
        .run("suite s.toml -j 1 -o one --json")
        .exits(1)
        .json();
    assert_eq!(statuses(&results), ["passed", "passed", "failed"]);
    sandbox.run("suite s.toml -j 2 -o two").exits(1);
    for shard in 1..=8 {
        if shard == 3 {
            sandbox
                .run("suite s.toml --merge parts")
                .exits(2)
                .says("a shard is missing");
        }
        sandbox
            .run(&format!("suite s.toml --shard {shard}/8 -o parts"))
            .exits((shard == 3).into());
    }
    sandbox.run("suite s.toml -o merged --merge parts").exits(1);
    let page = results["cases"][2]["page_file"].as_str().unwrap();
    assert!(text(&sandbox, &format!("one/{page}")).contains("<figure"));
    for file in ["results.json", "junit.xml", page] {
        let [one, two, merged] =
            ["one", "two", "merged"].map(|it| text(&sandbox, &format!("{it}/{file}")));
        assert_eq!((&one, &one), (&two, &merged));
    }
    sandbox
        .run("suite s.toml --merge parts one/results.json")
        .exits(2)
        .says("in other results too");
    let changed = sandbox.with("s.toml", RUNS.replace("*60", "*61"));
    changed
        .run("suite s.toml --merge parts")
        .exits(2)
        .says("before it changed");
}

#[test]
fn bad_and_absent_cases_stop_no_other() {
    let suite = r#"case = [
        { name = "<a>&\u001b", game = "demo", frmes = 3 },
        { game = "demo", movie = "absent.bk2" },
        { game = "demo", level = "lake", never = "player.ded" },
        { game = "s1" },
        { game = "absent.bin" },
        { game = "other.bin", frames = 9, reaches = "FF0000.w >= 5" },
    ]"#;
    let sandbox = Sandbox::new()
        .with("s.toml", suite)
        .with("other.bin", unknown_rom());
    let results = sandbox.run("suite s.toml --json").exits(2).json();
    assert_eq!(
        statuses(&results),
        ["error", "error", "error", "skipped", "skipped", "passed"]
    );
    assert!(
        text(&sandbox, "lockstep-results/junit.xml").contains(r#"name="&lt;a&gt;&amp;\u{1b}""#)
    );
    sandbox.run("suite s.toml --only s1").exits(0);
    sandbox
        .run("suite s.toml --only s1 --require-roms")
        .exits(4);
}

#[test]
fn blessing_cannot_pass_an_empty_run_or_a_broken_assertion() {
    let suite = r#"case = [
        { name = "empty", game = "demo", frames = 2 },
        { name = "unseen", game = "demo", frames = 2, compare = false, never = "player.dead" },
        { name = "moves", game = "demo", level = "lake", input = "right*30", never = "player.x_speed" },
    ]"#;
    let results = Sandbox::new()
        .with("s.toml", suite)
        .run("suite s.toml --bless --json")
        .exits(1)
        .json();
    assert_eq!(statuses(&results), ["inconclusive", "failed", "failed"]);
}

#[test]
fn a_suite_saved_on_windows_gives_the_same_results() {
    let saved = RUNS
        .replace('\n', "\r\n")
        .replace("[[case]]", "[[Case]]")
        .replace("input", "INPUT");
    let utf16: Vec<u8> = format!("\u{FEFF}{saved}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let [clean, saved] = [RUNS.into(), utf16].map(|bytes| {
        Sandbox::new()
            .with("s.toml", bytes)
            .run("suite s.toml --json")
            .exits(1)
            .json()["cases"]
            .take()
    });
    assert_eq!(clean, saved);
}

#[test]
fn a_broken_suite_is_named_with_its_cause() {
    for (suite, cause) in [
        ("version = 1", "it has no [[case]]"),
        ("\n[[case]\n", "s.toml: line 2"),
        ("version = 2", "reads suites of version 1"),
        ("[[cases]]", "unknown key `cases`"),
        (
            "case = [{ name = 'a' }, { name = 'a' }]",
            "two cases have the name",
        ),
    ] {
        Sandbox::new()
            .with("s.toml", suite)
            .run("suite s.toml")
            .exits(2)
            .says(cause);
    }
}

#[test]
fn a_claim_is_a_case_for_each_game() {
    let suite = r#"case = [
        { claims = "demo.squirt.gravity" },
        { name = "hack", claims = "demo.squirt.gravity", game = "hack.bin", claims_of = "demo" },
        { claims = "chopper.gravity", game = "s1" },
        { claims = "chopper.gravity", game = "hack.bin" },
    ]"#;
    let sandbox = Sandbox::new()
        .with("s.toml", suite)
        .with("hack.bin", DEMO_BUG.altered_cartridge());
    let results = sandbox.run("suite s.toml --json").exits(1).json();
    assert_eq!(statuses(&results), ["passed", "failed", "skipped", "error"]);
    assert_eq!(
        results["cases"][1]["name"],
        "hack: demo.squirt.gravity demo"
    );
    sandbox.run("suite s.toml --only hack: --bless").exits(0);
    let mended = sandbox
        .with("hack.bin", CARTRIDGE)
        .run("suite s.toml --only hack:");
    assert!(mended.exits(1).stdout.contains("the measurement was"));
}
