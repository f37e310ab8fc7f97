//! Reading logs in every unit and form, placing them, and what is never a match.

use std::sync::LazyLock;

use lockstep_engines::log::{AngleUnit, Format};
use lockstep_engines::{Comparison, Options, Origin, RuleSet, Verdict, course, each_tick};
use lockstep_testkit::Trial;

use crate::{csv_of, diff, on_course, parse, plain};

/// Frame, x, y, x speed, y speed, ground speed, angle and whether he is in the air.
type Row = [f64; 8];
const HEADER: &str = "frame,x,y,x_speed,y_speed,ground_speed,angle,in_air";

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let csv = csv_of(on_course(RuleSet::Sonic2, &course::movie(), None));
    let row = |line: &str| {
        let cells: Vec<&str> = line.split(',').collect();
        [0, 2, 3, 4, 5, 6, 7, 8].map(|it| cells[it].parse().unwrap())
    };
    csv.lines().skip(1).take(1500).map(row).collect()
});

pub fn trials() -> Vec<Trial> {
    plain![
        every_unit_matches_and_finds_one_altered_row,
        saved_forms_give_the_clean_files_values,
        a_log_is_found_wherever_it_begins,
        lag_rows_are_skipped_only_on_the_logs_word,
        a_tolerance_allows_just_that_much,
        what_was_not_compared_is_no_match,
        bad_logs_are_refused_by_line_and_cause,
        a_missing_option_is_hinted_at,
        damaged_logs_never_panic,
    ]
}

fn log(header: &str, rows: &[Row], write: impl Fn(Row) -> String) -> String {
    rows.iter().fold(format!("{header}\n"), |text, &row| {
        text + &write(row) + "\n"
    })
}

fn plainly(row: Row) -> String {
    row.map(|it| it.to_string()).join(",")
}

fn usually(text: &str) -> Comparison {
    diff(text, &Format::default(), &Options::default())
}

fn format(change: impl FnOnce(&mut Format)) -> Format {
    let mut format = Format::default();
    change(&mut format);
    format
}

fn every_unit_matches_and_finds_one_altered_row() {
    type Form = (&'static str, Format, fn(Row) -> String);
    let forms: [Form; 8] = [
        (HEADER, Format::default(), plainly),
        ("X Pos;GSP", Format::default(), |r| {
            format!("{:.3};{:.3}", r[1], r[5]).replace('.', ",")
        }),
        ("player.x,player.y_speed", Format::default(), |r| {
            format!("{},{}", r[1].floor(), r[4] * 256.0)
        }),
        ("frame,x,x_sub,vy,angle", format(|it| it.hex = true), |r| {
            let x = (r[1] * 65536.0) as u32;
            format!(
                "{},{:X},{:04X},{:04X},{:02X}",
                r[0],
                x >> 16,
                x as u16,
                (r[4] * 256.0) as i16,
                r[6] as u8
            )
        }),
        ("x,xvel", format(|it| it.fixed = Some(16)), |r| {
            format!("{},{}", r[1] * 65536.0, r[3] * 65536.0)
        }),
        (
            "x,vy",
            format(|it| (it.fixed, it.hex) = (Some(16), true)),
            |r| {
                format!(
                    "{:X},{:X}",
                    (r[1] * 65536.0) as i32,
                    (r[4] * 65536.0) as i32
                )
            },
        ),
        (
            "x,position.y,velocity.y,angle (deg),is_on_floor",
            format(|it| {
                (it.y_up, it.per_second, it.unit, it.angle) =
                    (true, Some(60.0), 16.0, AngleUnit::Degrees)
            }),
            |r| {
                let (y, rise) = ((640.0 - r[2]) / 16.0, -r[4] * 60.0 / 16.0);
                format!(
                    "{},{y},{rise},{:.0},{}",
                    r[1] / 16.0,
                    -r[6] * 360.0 / 256.0,
                    r[7] == 0.0
                )
            },
        ),
        (
            "x,where,tilt",
            format(|it| {
                it.map = vec![
                    ("Where".into(), "x".into()),
                    ("tilt".into(), "angle".into()),
                ];
                (it.angle, it.clockwise) = (AngleUnit::Radians, true);
            }),
            |r| {
                format!(
                    "7,{},{:.3}",
                    r[1] as f32,
                    r[6] * std::f64::consts::TAU / 256.0
                )
            },
        ),
    ];
    for (header, format, write) in forms {
        let clean = diff(&log(header, &ROWS, write), &format, &Options::default());
        assert_eq!(
            (clean.verdict(), clean.compared, clean.offset),
            (Verdict::Match, ROWS.len(), 0),
            "{header}: {:?}",
            clean.finding
        );
        for row in [0, 1, 777, ROWS.len() - 1] {
            let mut rows = ROWS.clone();
            rows[row][1] += 1.0;
            let finding = diff(&log(header, &rows, write), &format, &Options::default())
                .finding
                .unwrap();
            assert_eq!(
                (finding.row, finding.line, finding.moment.frame),
                (row, row as u64 + 2, row as i64),
                "{header}"
            );
            assert_eq!(finding.differences[0].name, "player.x");
        }
    }
}

fn saved_forms_give_the_clean_files_values() {
    let values = |text: &str| {
        let log =
            parse(text, &Format::default()).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        let columns = log
            .columns
            .iter()
            .map(|it| it.cells.iter().flatten().map(|it| it.value).collect());
        columns.collect::<Vec<Vec<f64>>>()
    };
    for text in [
        "x,gsp\n1234.5,-0.25\n1235,0.5\n",
        "X;GSP\n1234,5;-0,25\n1235;0,5",
        "sep=;\nx;gsp\n1.234,5;\u{2212}0,25\n1.235;0,5\n",
        "My x, my engine\n\n\"x (px)\",\"gsp\",,\n\"1,234.5\",(0.25),,\n,,,\n\n\"1,235\",+.5,,\n",
        "# x\tgsp\n1.2345e3\t-2.5E-1\n# a pause\n 1 235 \t=\"0.5\"\n",
        "   x    gsp\n1234.5  -0.25\n1235     0.5\n",
    ] {
        assert_eq!(values(text), [[-0.25, 0.5], [1234.5, 1235.0]], "{text:?}");
    }
    let lines = parse("title\nx\n\n\n1\n\n2\n", &Format::default())
        .unwrap()
        .rows;
    assert_eq!([lines[0].line, lines[1].line], [5, 7]);
}

fn a_log_is_found_wherever_it_begins() {
    let unnumbered = |row: Row| format!("{},{}", row[1], row[5]);
    let late = usually(&log("x,gsp", &ROWS[613..900], unnumbered));
    assert_eq!((late.verdict(), late.offset), (Verdict::Match, 613));

    let with_start = [&ROWS[..1], &ROWS[..300]].concat();
    let early = usually(&log("x,gsp", &with_start, unnumbered));
    assert_eq!((early.verdict(), early.offset), (Verdict::Match, -1));

    let sparse: Vec<Row> = ROWS.iter().step_by(10).copied().collect();
    assert_eq!(
        usually(&log(HEADER, &sparse, plainly)).verdict(),
        Verdict::Match
    );

    let shifted = log("x,gsp", &ROWS, |row| {
        format!("{},{}", row[1] - 192.0, row[5])
    });
    assert_eq!(usually(&shifted).finding.unwrap().row, 0);
    let options = Options {
        origin: Some(Origin::Found),
        ..Options::default()
    };
    let found = diff(&shifted, &Format::default(), &options);
    assert_eq!(
        (found.verdict(), found.origins),
        (Verdict::Match, vec![("x".into(), 192.0)])
    );
}

fn lag_rows_are_skipped_only_on_the_logs_word() {
    let mut rows = ROWS[..200].to_vec();
    rows.insert(71, rows[70]);
    rows[71][0] = -1.0;
    let marked = usually(&log("x,lag", &rows, |row| {
        format!("{},{}", row[1], row[0] < 0.0)
    }));
    assert_eq!((marked.verdict(), marked.lag_rows), (Verdict::Match, 1));

    let unmarked = log("x", &rows, |row| row[1].to_string());
    assert_eq!(usually(&unmarked).finding.unwrap().row, 71);
    let options = Options {
        skip_repeats: true,
        ..Options::default()
    };
    assert_eq!(
        diff(&unmarked, &Format::default(), &options).verdict(),
        Verdict::Match
    );
}

fn a_tolerance_allows_just_that_much() {
    let mut rows = ROWS[..200].to_vec();
    (rows[60][1], rows[90][5], rows[120][7]) = (rows[60][1] + 0.4, rows[90][5] + 0.02, 1.0);
    let first = |tolerances: &[(Option<&str>, f64)]| {
        let options = Options {
            tolerances: tolerances
                .iter()
                .map(|it| (it.0.map(Into::into), it.1))
                .collect(),
            ..Options::default()
        };
        diff(&log(HEADER, &rows, plainly), &Format::default(), &options)
            .finding
            .unwrap()
            .row
    };
    assert_eq!(
        [
            first(&[(None, 0.3)]),
            first(&[(Some("x"), 0.5), (None, 0.01)]),
            first(&[(None, 5.0)])
        ],
        [60, 90, 120]
    );
}

fn what_was_not_compared_is_no_match() {
    let past_the_end = log(HEADER, &ROWS[..100], plainly) + "9000,1,1,0,0,0,0,0\n";
    for text in [
        "x,y\n",
        "frame,rings\n0,0\n1,0\n",
        "frame,x\n0,\n1,\n",
        "x,lag\n1,1\n2,1\n",
        "gsp\n0\n0\n0\n",
        &past_the_end,
    ] {
        assert_eq!(usually(text).verdict(), Verdict::Inconclusive, "{text:.60}");
    }
    let odd_flag = log(HEADER, &ROWS[..20], plainly) + "20,,,,,,,2\n";
    assert_eq!(usually(&odd_flag).finding.unwrap().row, 20);
    let lost = log(HEADER, &ROWS[..100], plainly) + "100,nan,,,,,,\n";
    assert_eq!(usually(&lost).finding.unwrap().row, 100);
}

fn bad_logs_are_refused_by_line_and_cause() {
    for (text, cause) in [
        ("", "the log is empty"),
        ("1,2\n3,4\n", "no row names a column"),
        ("x,y\n1,2\n3", "line 3 ends before the column \"y\""),
        (
            "x,y\n03B0,2\n",
            "line 2: \"03B0\" in the column \"x\" is not a number. For hexadecimal",
        ),
        ("x,y\n1,5,2,5\n", "With decimal commas"),
        (
            "x;y\n1,234;2\n",
            "line 2: \"1,234\" may have decimals or thousands",
        ),
        ("x,pos_x\n1,2\n", "mean the same"),
        (
            "frame,x\n5,1\n4,2\n",
            "line 3: the column \"frame\" must count up",
        ),
        ("x\n1\nx\n2\n", "one run"),
    ] {
        let error = parse(text, &Format::default()).unwrap_err();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}

fn a_missing_option_is_hinted_at() {
    type Form = (&'static str, fn(Row) -> f64, &'static str);
    let forms: [Form; 3] = [
        ("x,gsp", |row| row[5] * 60.0, "--per-second"),
        ("x,ysp", |row| -row[4], "--y-up"),
        (
            "x,angle",
            |row| (360.0 - row[6] * 360.0 / 256.0) % 360.0,
            "--degrees",
        ),
    ];
    for (header, value, option) in forms {
        let hint = usually(&log(header, &ROWS, |row| {
            format!("{},{}", row[1], value(row))
        }))
        .hint;
        assert!(
            hint.as_ref().is_some_and(|it| it.ends_with(option)),
            "{option}: {hint:?}"
        );
    }
}

fn damaged_logs_never_panic() {
    let pieces = [
        ",",
        ";",
        "\n",
        "\"",
        "-",
        ".",
        "e9",
        "e-400",
        "nan",
        "$",
        "0xFFFFFFFF",
        "99999",
        "é",
        "#",
        " ",
        "lag",
        "tick",
    ];
    let (clean, mut random) = (
        log(HEADER, &ROWS[40..52], plainly),
        fastrand::Rng::with_seed(1),
    );
    let original = on_course(
        RuleSet::Sonic2,
        &lockstep_media::Movie::typed("right*30").unwrap(),
        None,
    );
    let mut read = 0;
    for _ in 0..400 {
        let text = crate::damaged(&clean, &pieces, &mut random);
        let format = format(|it| (it.hex, it.y_up) = (random.u8(..8) == 0, random.bool()));
        if let Ok(log) = parse(&text, &format) {
            let report = each_tick::check(&mut original.clone(), &log, &Options::default());
            assert!(!report.is_ok_and(|it| it.verdict() == Verdict::Match));
            read += 1;
        }
    }
    assert!(read > 20);
}
