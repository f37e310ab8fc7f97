//! `simulate` and `diff --trace`, on the test course and on the demo cartridge.

use serde_json::json;

use crate::Sandbox;

const EXPECTED: &str = include_str!("../../../crates/engines/course/expected-s2.csv");
const ON_COURSE: &str = "diff --rules s2 --terrain course --trace log.csv";

fn log(text: &str) -> Sandbox {
    Sandbox::new().with("log.csv", text)
}

/// Ground speed from a standstill, for an engine with this acceleration.
fn speeding_up(acceleration: f64) -> Sandbox {
    let row = |tick| format!("1;{}\n", f64::from(tick) * acceleration).replace('.', ",");
    log(&format!(
        "Right;Tempo\n{}",
        (1..=40).map(row).collect::<String>()
    ))
}

#[test]
fn the_exported_course_gives_its_expected_rows_in_every_format() {
    let sandbox = Sandbox::new();
    sandbox.run("export course -o .").exits(0);
    for terrain in ["course.png", "course.tmx inputs.csv", "course.json"] {
        let ran = sandbox.run(&format!("simulate --rules s2 --terrain {terrain}"));
        assert!(
            ran.exits(0).stdout.lines().eq(EXPECTED.lines()),
            "{terrain}"
        );
    }
    sandbox
        .run("simulate --rules s2 --terrain course.png -o course.png")
        .exits(2)
        .says("never written over");
}

#[test]
fn a_log_matches_its_own_rules_alone() {
    let json = log(EXPECTED)
        .run(&format!("{ON_COURSE} --json"))
        .exits(0)
        .json();
    assert_eq!(json["ticks"], EXPECTED.lines().count() - 1);
    log(EXPECTED).run(&ON_COURSE.replace("s2", "s1")).exits(1);

    let each_tick = "diff --terrain course --trace log.csv --each-tick --json";
    let json = log(EXPECTED).run(each_tick).exits(3).json();
    assert_eq!(json["each_tick"]["best_fit"], json!(["s2"]));
}

#[test]
fn each_tick_gives_the_rule_and_its_constant() {
    let line = format!("{ON_COURSE} --map Tempo=ground_speed");
    speeding_up(0.046875).run(&line).exits(0);
    let ran = speeding_up(0.0625).run(&format!("{line} --each-tick --json"));
    let fault = &ran.exits(1).json()["findings"][0];
    assert_eq!(fault["rule"], "acceleration");
    assert_eq!(fault["constant"]["log"], 0.0625);
    assert_eq!(fault["constant"]["game"], 0.046875);
}

#[test]
fn a_report_says_what_it_left_out_or_let_pass() {
    let sandbox = log("right,gsp,mood\n1,0.0,a\n1,0.1,b\n1,0.1,c\n1,0.2,d\n");
    let text = sandbox.run(ON_COURSE).exits(0).stdout;
    assert!(text.contains("its digits allow 0.05"), "{text}");
    assert!(text.contains("not used: mood"), "{text}");
}

#[test]
fn what_watch_prints_is_a_log_of_the_game() {
    let run = "demo --level lake --input right*40~right+jump*20~right*60";
    let watch = format!("watch {run} --at player.x player.y player.y_speed rings");
    let rows = Sandbox::new().run(&watch).exits(0).stdout;
    let diff = format!("diff {run} --trace log.csv --json");
    assert_eq!(log(&rows).run(&diff).exits(0).json()["ticks"], 120);

    let altered = rows.replace("\n70,", "\n70,1");
    let found = &log(&altered).run(&diff).exits(1).json()["findings"][0];
    assert_eq!((&found["row"], &found["field"]), (&json!(70), &json!("x")));
}

#[test]
fn options_that_would_do_nothing_are_refused() {
    for line in [
        "diff --trace log.csv",
        "diff demo --hex",
        "diff demo --trace log.csv --ignore rings",
        "diff demo --trace log.csv --rules s1",
        "diff --trace log.csv --terrain course",
        "simulate --rules s1 --terrain course --character tails",
    ] {
        log(EXPECTED).run(line).exits(2);
    }
}
