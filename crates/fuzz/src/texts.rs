//! What people type: suites, claims, scenes, keys and the command line.

use std::convert::Infallible;
use std::sync::{LazyLock, Mutex};

use lockstep::fuzzing::{read_arguments, read_results, read_suite};
use lockstep_lab::{Library, Question};
use lockstep_media::Movie;
use lockstep_media::text::decode;
use lockstep_replay::{Game, Watched};
use lockstep_scene::Scene;
use lockstep_viewer::app::Keys;

use crate::{Target, each, joined, parts, utf16, without_paths};

static DEMO: LazyLock<Game> = LazyLock::new(Game::demo);
static DISC: LazyLock<Game> = LazyLock::new(|| Game::find("demo-cd").expect("it is built in"));
static LIBRARY: LazyLock<Mutex<Library>> =
    LazyLock::new(|| Library::built_in().expect("sound claims").into());

pub const SUITE: Target = Target {
    name: "suite",
    read: |input, scratch| read_suite(&scratch.file("suite.toml", &without_paths(input)), &DEMO),
    seeds: || {
        let suite = "version = 1\nbaseline = 'b.json'\n[defaults]\ngame = 'demo'\nKeep-Going = true\n\
            [[case]]\nname = 'a'\nmovie = 'a.bk2'\nreaches = 'player.x >= $100 and rings'\n\
            never = ['player.dead', 'FFD008.w == -1']\nacts_finished = 1\n\
            [[case]]\ninput = 'right*60'\nset = 'player.x=9'\nends = 'slot3.y < 0x10'\n";
        vec![suite.into(), utf16(suite)]
    },
};

/// A shard's results, and the baseline that they are judged by.
pub const RESULTS: Target = Target {
    name: "results",
    read: |input, scratch| {
        let [results, baseline] = parts(input);
        read_results(
            &scratch.file("results.json", results),
            &scratch.file("baseline.json", baseline),
        )
    },
    seeds: || {
        let answer = r#"{"verdict":"divergence","run":{"frames":9,"ticks":8,"verified":7,"borrowed":6,
            "acts_finished":0,"deaths":0},"findings":[{"object":"cog","field":"x","level":"a",
            "frame":1,"game":2,"model":3,"count":1}]}"#;
        let results = format!(
            r#"{{"schema":1,"suite":"s","fingerprint":"0","shard":"1/2","counts":{{"passed":1,"failed":0,
            "inconclusive":0,"errors":0,"skipped":0}},"cases":[{{"name":"a","status":"passed",
            "messages":[],"answer":{answer},"assertions_held":1,"assertions_failed":[],"notes":["n"],
            "report":"r"}}]}}"#
        );
        let baseline = format!(r#"{{"version":1,"cases":{{"a":{answer}}}}}"#);
        vec![joined(&[results.as_bytes(), baseline.as_bytes()])]
    },
};

macro_rules! claims {
    ($($id:literal),*) => { each(&[$(include_str!(concat!("../../lab/data/claims/", $id, ".toml"))),*]) };
}

pub const CLAIM: Target = Target {
    name: "claim",
    read: |input, _| {
        let mut library = LIBRARY.lock().expect("no panic so far");
        library
            .add_text("own.toml", &decode(input))
            .is_ok_and(|claim| {
                let trials: Vec<_> = claim.games().map(|it| library.trial(&claim, it)).collect();
                trials.iter().all(Result::is_ok)
            })
    },
    seeds: || {
        claims![
            "bridge.easing",
            "bumper.speed",
            "capsule1.explosion-x",
            "caterkiller.scatter-speeds",
            "cd.special.row-per-entry",
            "demo.player.gravity",
            "monitor.solid-box",
            "ramp.modifiers"
        ]
    },
};

pub const SCENE: Target = Target {
    name: "scene",
    read: |input, _| {
        Scene::parse("scene".as_ref(), &decode(input)).is_ok_and(|scene| {
            scene
                .trace(&[0x08, 0x28, 0x04], |_| Ok::<_, Infallible>(()))
                .is_ok()
        })
    },
    seeds: || {
        each(&[
            include_str!("../../../scenes/tiles.toml"),
            include_str!("../../../scenes/classes.toml"),
            include_str!("../../../scenes/polygons.toml"),
        ])
    },
};

pub const KEYS: Target = Target {
    name: "keys",
    read: |input, scratch| Keys::open(&scratch.file("keys.toml", input)).is_ok(),
    seeds: || each(&["b = [\"Space\", \"PadSouth\"]\npause = \"F2\"\n"]),
};

/// The texts of `--input`, `--at`, `--set` and `measure`.
pub const VALUES: Target = Target {
    name: "values",
    read: |input, _| {
        let text = decode(input);
        let mut question = Question::default();
        (question.game, question.ask) = ("demo".into(), text.clone());
        let readings = [
            Movie::typed(&text).is_ok(),
            Watched::parse(&DEMO, &text).is_ok(),
            Watched::parse(&DISC, &text).is_ok(),
            lockstep_profile::parse_number(&text).is_some(),
            (question.claim(&LIBRARY.lock().expect("no panic so far"))).is_ok(),
        ];
        readings.contains(&true)
    },
    seeds: || {
        each(&[
            "right*60 right+jump*10 p2.left*5 reset",
            "slot50.y_speed",
            "$FFFFD008.w",
            "sub:3C000.l",
            "word:0x1C800.b",
            "-0x7F",
            "max(abs(it.x_speed) where it.y > 2)",
        ])
    },
};

/// An argument on each line.
pub const ARGUMENTS: Target = Target {
    name: "arguments",
    read: |input, _| read_arguments(decode(input).lines()),
    seeds: || {
        each(&[
            "suite\ns.toml\n--shard\n2/8\n-j\n2",
            "replay\ns1\n--level\nghz1\n--set\nplayer.x=1\n--region\npal",
            "crosscheck\ns1\n--core\nc.so\n--memory\nFFD000-FFEFFF",
        ])
    },
};
