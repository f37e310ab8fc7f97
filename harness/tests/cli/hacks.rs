//! `diff` and `smoke` on hacks of the demo cartridge. `rebuilt.bin` is the same game, linked with
//! its code in another order and its RAM $20 higher.

use lockstep_demo::{CARTRIDGE, DEMO_BUG};
use serde_json::{Value, json};

use crate::Sandbox;

const REBUILT: &[u8] = include_bytes!("../../../crates/demo/images/rebuilt.bin");
const SYMBOLS: &str = include_str!("../../../crates/demo/images/rebuilt.sym");
const RAM_SHIFT: i16 = 0x20;
const LAKE: &str = "--level lake --input right*40~right+jump*20~right*140";
/// `move.w d1,$12(a2)`, by which Squirt stores its speed.
const STORE_SPEED: [u8; 4] = [0x35, 0x41, 0, 0x12];

fn address(label: &str) -> usize {
    let line = SYMBOLS
        .lines()
        .find(|it| it.split(' ').nth(2) == Some(label));
    usize::from_str_radix(&line.unwrap()[..8], 16).unwrap()
}

fn with_word(label: &str, change: i16) -> Vec<u8> {
    let mut image = REBUILT.to_vec();
    let word = image[address(label)..].first_chunk_mut().unwrap();
    *word = (i16::from_be_bytes(*word) + change).to_be_bytes();
    image
}

fn with_squirt_code(code: [u8; 4]) -> Vec<u8> {
    let mut image = REBUILT.to_vec();
    let routine = &mut image[address("run_squirt")..];
    let at = routine.windows(4).position(|it| it == STORE_SPEED).unwrap();
    routine[at..at + 4].copy_from_slice(&code);
    image
}

fn hack(image: impl AsRef<[u8]>) -> Sandbox {
    Sandbox::new()
        .with("hack.bin", image)
        .with("hack.sym", SYMBOLS)
}

fn finding(sandbox: &Sandbox, line: &str) -> Value {
    let json = sandbox.run(&format!("{line} --json")).exits(1).json();
    assert_eq!(json["verdict"], "divergence");
    json["findings"][0].clone()
}

fn label(found: &Value) -> &str {
    found["label"].as_str().unwrap().split('+').next().unwrap()
}

#[test]
fn diff_finds_what_replay_finds_and_a_patch_gives_the_same() {
    let (altered, at) = (DEMO_BUG.altered_cartridge(), DEMO_BUG.address() as usize);
    let patch = [
        b"PATCH",
        &(at as u32).to_be_bytes()[1..],
        &[0, 2],
        &altered[at..at + 2],
        b"EOF",
    ]
    .concat();
    let sandbox = Sandbox::new()
        .with("hack.bin", altered)
        .with("hack.ips", patch);
    let (by_model, found) = (
        finding(&sandbox, "replay hack.bin"),
        finding(&sandbox, "diff demo hack.bin"),
    );
    for key in [
        "tick",
        "slot",
        "object",
        "field",
        "address",
        "writer_pc",
        "instruction",
    ] {
        assert_eq!(found[key], by_model[key], "{key}");
    }
    assert_eq!(
        [&found["base"], &found["hack"]],
        [&by_model["model"], &by_model["game"]]
    );
    assert_eq!(found["change"]["address"], format!("{at:06X}"));
    assert_eq!(finding(&sandbox, "diff demo --patch hack.ips"), found);
    assert_eq!(finding(&sandbox, "replay demo --patch hack.ips"), by_model);
}

#[test]
fn a_rebuilt_game_matches_with_or_without_its_symbols() {
    for sandbox in [hack(REBUILT), Sandbox::new().with("hack.bin", REBUILT)] {
        let json = sandbox
            .run("diff demo hack.bin --json")
            .exits(0)
            .says("rebuilt")
            .json();
        assert!(json["ticks"].as_u64() > Some(1000) && json["moved_addresses"].as_u64() > Some(5));
        let json = sandbox
            .run("replay hack.bin --strict --json")
            .exits(0)
            .json();
        assert_eq!(json["game"]["modified"], true);
    }
}

#[test]
fn levels_poll_movies_and_claims_follow_moved_ram() {
    let rows: String = (0..90).map(|poll| format!("08,{:X}\n", 7 * poll)).collect();
    let sandbox = hack(REBUILT).with("run.csv", format!("pad1,vblank_counter\n{rows}"));
    let watch = |game| {
        sandbox.run(&format!(
            "watch {game} run.csv --level lake --at player.x vblank_counter"
        ))
    };
    assert_eq!(
        watch("hack.bin").exits(0).stdout,
        watch("demo").exits(0).stdout
    );
    let json = sandbox
        .run("diff demo hack.bin run.csv --level lake --json")
        .exits(0)
        .json();
    assert_eq!(json["ticks"], 90);
    let measure = |game| {
        sandbox.run(&format!(
            "measure {game} min(it.y_speed) --object 0x2B --json"
        ))
    };
    let measured = |game| measure(game).exits(0).json()["claims"][0]["measured"].clone();
    assert!(measured("demo").is_string());
    assert_eq!(measured("hack.bin"), measured("demo"));
}

#[test]
fn a_speed_that_is_altered_by_just_the_shift_is_no_moved_address() {
    let sandbox = hack(with_word("tune_squirt_leap_speed", -RAM_SHIFT));
    let found = finding(&sandbox, "diff demo hack.bin");
    assert_eq!(
        found["hack"].as_i64().unwrap() - found["base"].as_i64().unwrap(),
        i64::from(RAM_SHIFT)
    );
    assert_eq!(
        (&found["field"], label(&found)),
        (&json!("y_speed"), "run_squirt")
    );
    assert_eq!(label(&finding(&sandbox, "replay hack.bin")), "run_squirt");
    let text = sandbox.run("diff demo hack.bin").exits(1).stdout;
    assert!(
        text.contains("tune_squirt_") && text.contains("--ignore "),
        "{text}"
    );
}

#[test]
fn a_pointer_to_something_else_is_a_finding() {
    let mut image = REBUILT.to_vec();
    let [old, new] =
        ["sprites_squirt", "sprites_trundle"].map(|it| (address(it) as u32).to_be_bytes());
    let at = image.windows(4).position(|it| it == old).unwrap();
    image[at..at + 4].copy_from_slice(&new);
    let sandbox = hack(image);
    for command in ["diff demo", "replay"] {
        assert_eq!(
            finding(&sandbox, &format!("{command} hack.bin"))["field"],
            "sprites"
        );
    }
}

#[test]
fn what_is_ignored_hides_no_other_change() {
    let mut image = with_word("tune_squirt_gravity", 1);
    let object = finding(&hack(&image), "diff demo hack.bin")["object"].clone();
    let object = object.as_str().unwrap();
    for what in [object, &format!("{object}.y_speed"), "run_squirt"] {
        let json = hack(&image)
            .run(&format!("diff demo hack.bin --ignore {what} --json"))
            .exits(0)
            .json();
        assert!(json["ignored"][0]["count"].as_u64() > Some(0));
    }
    image[address("tune_badnik_score") + 1] += 1;
    let sandbox = hack(image);
    assert_ne!(
        finding(&sandbox, &format!("diff demo hack.bin --ignore {object}"))["field"],
        "y_speed"
    );
    sandbox
        .run("diff demo hack.bin --ignore y_sped")
        .exits(2)
        .says("is it y_speed?");
}

#[test]
fn a_loop_that_is_not_found_is_named_and_can_be_marked() {
    let mut image = REBUILT.to_vec();
    image[address("mode_dispatch")..address("run_objects")].fill(0xFF);
    let sandbox = Sandbox::new().with("hack.bin", image);
    for command in ["replay", "diff demo", "smoke", "verify --game"] {
        let ran = sandbox.run(&format!("{command} hack.bin"));
        ran.exits(3).says("cannot be resolved").says("level_loop");
    }
    let marked = format!("lockstep_count_tick = ${:X}\n", address("crash"));
    let sandbox = Sandbox::new()
        .with("hack.bin", REBUILT)
        .with("marks.txt", marked);
    assert_ne!(
        sandbox
            .run(&format!("replay hack.bin --symbols marks.txt {LAKE}"))
            .code,
        0
    );
}

#[test]
fn symbols_of_another_build_are_refused() {
    let sandbox = Sandbox::new()
        .with("hack.bin", DEMO_BUG.altered_cartridge())
        .with("old.sym", SYMBOLS);
    sandbox
        .run("replay hack.bin --symbols old.sym")
        .exits(2)
        .says("another build");
}

#[test]
fn a_diff_of_nothing_is_no_match() {
    let sandbox = Sandbox::new().with("same.bin", CARTRIDGE);
    sandbox.run("diff demo same.bin --frames 5").exits(3);
    sandbox.run("diff demo same.bin --level tiles").exits(3);
    sandbox.run("diff demo").exits(2);
}

#[test]
fn two_movies_part_where_their_buttons_first_matter() {
    let movie = |jump: usize| {
        let pad = |poll| if poll >= jump { "28\n" } else { "08\n" };
        format!("pad1\n{}", (0..60).map(pad).collect::<String>())
    };
    let sandbox = Sandbox::new()
        .with("a.csv", movie(30))
        .with("b.csv", movie(40))
        .with("short.csv", "pad1\n08\n08\n");
    let json = sandbox
        .run("diff demo a.csv b.csv --level lake --json")
        .exits(1)
        .json();
    assert_eq!(
        [&json["inputs_part"]["tick"], &json["findings"][0]["tick"]],
        [31, 31]
    );
    assert_eq!(json["findings"][0]["slot"], 0);
    sandbox.run("diff demo a.csv a.csv --level lake").exits(0);
    assert_eq!(
        finding(&sandbox, "diff demo a.csv short.csv --level lake")["field"],
        "movie"
    );
}

#[test]
fn smoke_names_each_fault_and_its_movie_repeats_it() {
    let faults = [
        ("address error", [0x35, 0x41, 0, 0x13]),
        ("illegal instruction", [0x4A, 0xFC, 0x4E, 0x71]),
        ("division by zero", [0x82, 0xFC, 0, 0]),
        ("hang", [0x60, 0xFE, 0x4E, 0x71]),
    ];
    for (kind, code) in faults {
        let sandbox = hack(with_squirt_code(code));
        let json = sandbox
            .run("smoke hack.bin --level lake --frames 1 --visits 1 --json")
            .exits(1)
            .json();
        let fault = &json["faults"][0];
        assert_eq!((&fault["kind"], label(fault)), (&json!(kind), "run_squirt"));
        let command = fault["command"].as_str().unwrap().replace('\'', "");
        let again = sandbox
            .run(&format!("{} --json", &command["lockstep ".len()..]))
            .exits(1)
            .json();
        for key in ["kind", "pc", "frame"] {
            assert_eq!(again["faults"][0][key], fault[key], "{key}");
        }
    }
    let clean = hack(REBUILT)
        .run("smoke hack.bin --frames 100 --visits 1 --json")
        .exits(0)
        .json();
    assert!(clean["levels"] == 4 && clean["visits"].as_u64() > Some(3));
}

#[test]
fn a_hang_that_a_search_meets_comes_again_from_its_movie() {
    let sandbox = hack(with_squirt_code([0x60, 0xFE, 0x4E, 0x71]));
    let line = "explore hack.bin --level lake --anywhere --ticks 3000 --json";
    let json = sandbox.run(line).exits(3).json();
    let command = json["stops"][0]["movie"]["command"].as_str().unwrap();
    let (before, rest) = command.split_once(" '").unwrap();
    let (input, after) = rest.split_once('\'').unwrap();
    let again = format!("{before} {}{after}", input.replace(' ', "~"));
    let ran = sandbox.run(&again["lockstep ".len()..]);
    let said = ran.exits(3).stdout;
    assert!(said.contains("the machine stalled") && said.contains("in the turn of squirt"));
}
