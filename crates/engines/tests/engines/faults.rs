//! `--each-tick` on the example engine, with faults planted in it.

use std::process::Command;

use lockstep_engines::each_tick::{Report, check};
use lockstep_engines::log::{AngleUnit, Format};
use lockstep_engines::{Options, RuleSet, Verdict, course};
use lockstep_testkit::{Trial, trial};

use crate::{csv_of, on_course, parse, plain};

/// The engine's option, the rule that is then wrong, and the constant that was planted.
const FAULTS: [(&str, &str, f64); 17] = [
    ("--fault=acceleration", "acceleration", 0.05),
    ("--fault=deceleration", "deceleration", 0.25),
    ("--fault=friction", "friction", 0.0625),
    ("--fault=slope-factor", "slope factor", 0.15),
    ("--fault=slipping", "slipping", 1.5),
    ("--fault=jump-force", "jumping", 6.0),
    ("--fault=jump-release", "jumping", 3.0),
    ("--fault=gravity", "gravity", 0.2),
    ("--fault=air-drag", "air drag", 0.0),
    ("--fault=landing", "landing", 1.0),
    ("--set=top_speed=5", "top speed", 5.0),
    ("--set=roll_friction=0.046875", "friction", 0.046875),
    ("--set=roll_deceleration=0.5", "deceleration", 0.5),
    ("--set=slope_rolling_up=0.125", "slope factor", 0.125),
    ("--set=slope_rolling_down=0.25", "slope factor", 0.25),
    (
        "--set=air_acceleration=0.046875",
        "air acceleration",
        0.046875,
    ),
    ("--set=slip_speed=3.5", "slipping", 3.5),
];

pub fn trials() -> Vec<Trial> {
    let runs = |name: &&str| {
        Command::new(name)
            .arg("--version")
            .output()
            .is_ok_and(|it| it.status.success())
    };
    let python = ["python3", "python"].into_iter().find(runs);
    let mut trials = plain![each_games_own_rows_fit_its_rules_alone];
    trials.push(trial(
        "faults::the_sound_engine_has_none_but_is_no_match",
        python,
        |python| {
            let report = engine(python, &[]);
            assert_eq!(
                (&report.faults[..], report.verdict()),
                (&[][..], Verdict::Inconclusive)
            );
            assert_eq!(
                (report.ticks as u64 + 1, report.untested),
                (course::movie().info().length, vec![])
            );
            Ok(())
        },
    ));
    trials.push(trial(
        "faults::two_at_once_are_told_apart",
        python,
        |python| {
            let report = engine(python, &["--fault=acceleration", "--fault=slope-factor"]);
            let mut rules = [0, 1].map(|it| report.faults[it].rule.name);
            rules.sort();
            assert_eq!(rules, ["acceleration", "slope factor"]);
            Ok(())
        },
    ));
    trials.extend(FAULTS.map(|(option, rule, planted)| {
        trial(
            format!("faults::{}", option.trim_start_matches('-')),
            python,
            move |python| {
                let report = engine(python, &[option]);
                let worst = report.faults.first().ok_or("no fault was found")?;
                assert_eq!(worst.rule.name, rule, "{:#?}", report.faults);
                let constant = worst.constant.ok_or("no constant was found")?;
                let error = (constant.theirs - planted) / (constant.game - planted);
                assert!(error.abs() < 0.15, "{constant:?}");
                Ok(())
            },
        )
    }));
    trials
}

fn engine(python: &str, options: &[&str]) -> Report {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/course/engine.py");
    let output = Command::new(python)
        .arg(script)
        .args(options)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let format = Format {
        angle: AngleUnit::Degrees,
        ..Format::default()
    };
    each_tick(
        &String::from_utf8(output.stdout).unwrap(),
        &format,
        RuleSet::Sonic2,
    )
}

fn each_tick(text: &str, format: &Format, rules: RuleSet) -> Report {
    let mut original = on_course(rules, &course::movie(), None);
    check(
        &mut original,
        &parse(text, format).unwrap(),
        &Options::default(),
    )
    .unwrap()
}

fn each_games_own_rows_fit_its_rules_alone() {
    for own in RuleSet::ALL {
        let rows = csv_of(on_course(own, &course::movie(), None));
        for rules in RuleSet::ALL {
            let report = each_tick(&rows, &Format::default(), rules);
            assert_eq!(
                report.wrong == 0,
                rules == own,
                "{own:?} by {rules:?}: {:?}",
                report.faults
            );
        }
    }
}
