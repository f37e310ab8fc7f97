//! `explore` and `shrink`, on the demo cartridge.

use lockstep_demo::{CARTRIDGE, DEMO_BUG};
use serde_json::Value;

use crate::Sandbox;

fn identity(finding: &Value) -> [&Value; 3] {
    ["object", "field", "writer_pc"].map(|key| &finding[key])
}

#[test]
fn explore_finds_the_demo_bug_and_its_movie_shows_it() {
    let sandbox = Sandbox::new();
    let line = "explore demo --demo-bug --level lake --ticks 50k -o bug.csv --json";
    let found = sandbox.run(line).exits(1).json();
    let finding = &found["findings"][0];
    assert_eq!(found["verdict"], "divergence");
    assert_eq!(identity(finding)[..2], ["squirt", "y_speed"]);
    assert!(finding["movie"]["changes"].as_u64().unwrap() <= 6);

    let command = finding["movie"]["command"].as_str().unwrap();
    let command = command.strip_prefix("lockstep ").unwrap();
    let replayed = sandbox.run(&format!("{command} --json")).exits(1).json();
    assert_eq!(identity(&replayed["findings"][0]), identity(finding));
    assert_eq!(replayed["ticks"], finding["tick"]);
}

#[test]
fn against_finds_where_a_hack_differs_and_diff_shows_it() {
    let sandbox = Sandbox::new()
        .with("hack.bin", DEMO_BUG.altered_cartridge())
        .with("same.bin", CARTRIDGE);
    for options in ["-o bug.bk2", "--anywhere"] {
        let line =
            format!("explore demo --against hack.bin --level lake --ticks 50k --json {options}");
        let found = sandbox.run(&line).exits(1).json();
        let finding = &found["findings"][0];
        assert_eq!(identity(finding)[..2], ["squirt", "y_speed"]);
        assert_ne!(finding["base"], finding["hack"]);

        let command = finding["movie"]["command"].as_str().unwrap();
        let command = command
            .strip_prefix("lockstep diff demo hack.bin ")
            .unwrap();
        let typed = finding["movie"]["typed"].as_str().unwrap();
        let command = command
            .replace(typed, &typed.replace(' ', "~"))
            .replace(['\'', '"'], "");
        let shown = sandbox.run(&format!("diff demo hack.bin {command} --json"));
        assert_eq!(
            identity(&shown.exits(1).json()["findings"][0]),
            identity(finding)
        );
    }
    for hack in ["same.bin", "hack.bin --ignore squirt"] {
        let line = format!("explore demo --level lake --anywhere --ticks 3k --against {hack}");
        sandbox.run(&line).exits(0);
    }
    let line = "explore demo --level lake --against hack.bin -o hack.bin";
    sandbox.run(line).exits(2).says("never written over");
}

#[test]
fn a_seed_and_a_budget_repeat_a_search_on_any_threads() {
    let search = |options: &str| {
        let line = format!("explore demo --level lake --anywhere --ticks 5k --json {options}");
        Sandbox::new().run(&line).exits(0).json()
    };
    let (alone, other_seed) = (search("--seed 7 -j 1"), search("--seed 8"));
    assert_eq!(alone, search("--seed 7 -j 5"));
    assert_ne!(alone["ticks"], other_seed["ticks"]);

    let objects = alone["code"]["objects"].as_array().unwrap();
    let ring = objects.iter().find(|it| it["name"] == "ring").unwrap();
    assert!(ring["reached"].as_u64().unwrap() > 0);
    for object in objects {
        let number = |value: &Value| value.as_u64().unwrap();
        let stretches = object["unreached"].as_array().unwrap().iter();
        let unreached: u64 = stretches.map(|it| number(&it["instructions"])).sum();
        assert_eq!(
            number(&object["reached"]) + unreached,
            number(&object["instructions"])
        );
    }
}

#[test]
fn until_takes_speeds_in_pixels() {
    let sandbox = Sandbox::new();
    let line = "explore demo --level lake --until player.x_speed~<~-2.5 --ticks 30k -o m.bk2";
    sandbox.run(line).exits(0);
    let line = "watch demo m.bk2 --level lake --per tick --at player.x_speed --json";
    let watched = sandbox.run(line).exits(0).json();
    let last = watched["rows"].as_array().unwrap().last().unwrap();
    assert!(last[1].as_i64().unwrap() < -0x280);

    let line = "explore demo --level lake --until lives~>~50 --ticks 500 --json";
    let missed = sandbox.run(line).exits(3).json();
    assert_eq!(missed["verdict"], "not-reached");
    assert_eq!(missed["closest"], 47.0);
}

#[test]
fn shrink_keeps_the_finding_of_a_long_and_busy_movie() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut fidget = || ["00\n", "01\n", "02\n", "04\n", "20\n"][random.usize(..5)].repeat(7);
    let fidgeting: String = (0..200).map(|_| fidget()).collect();
    let hopping = ("08\n".repeat(30) + &"28\n".repeat(20)).repeat(30);
    let sandbox = Sandbox::new().with("long.csv", format!("pad1\n{fidgeting}{hopping}"));
    let replay = |movie: &str| {
        let line = format!("replay demo {movie} --level lake --demo-bug --json");
        sandbox.run(&line).exits(1).json()
    };
    let line = "shrink demo long.csv --level lake --demo-bug --ticks 8k -o short.csv --json";
    let shrunk = sandbox.run(line).exits(0).json();
    let (long, short) = (replay("long.csv"), replay("short.csv"));
    assert_eq!(
        identity(&long["findings"][0]),
        identity(&short["findings"][0])
    );
    assert!(long["ticks"].as_u64().unwrap() > 1400);
    assert!(short["ticks"].as_u64().unwrap() < 900);
    assert!(shrunk["after"]["changes"].as_u64().unwrap() <= 6);
}

#[test]
fn what_cannot_be_searched_is_refused() {
    let sandbox = Sandbox::new().with("fine.csv", "pad1\n08\n08\n08\n");
    for (line, code, words) in [
        ("explore demo", 2, "needs --level"),
        ("explore demo --level lake,moon", 2, "no such level"),
        ("explore demo --level lake --ticks 0", 2, "from 1 up"),
        ("explore demo --level lake --seconds nan", 2, "above 0"),
        (
            "explore demo --level lake --until player.z>1",
            2,
            "no value of that name",
        ),
        ("explore demo --level lake --until rings>", 2, "--until"),
        (
            "explore demo --level lake -o no/folder.csv",
            2,
            "folder.csv",
        ),
        ("explore s1 --level ghz1", 4, "ROM folder"),
        ("shrink demo -o out.csv", 2, "needs the movie"),
        ("shrink demo fine.csv -o fine.csv", 2, "never written over"),
        (
            "shrink demo fine.csv --level lake -o out.csv",
            3,
            "no finding",
        ),
    ] {
        sandbox.run(line).exits(code).says(words);
    }
    assert!(!sandbox.0.path().join("out.csv").exists());
}
