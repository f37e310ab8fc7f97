//! Another emulator's logs of real play-throughs.

use std::path::{Path, PathBuf};

use lockstep_engines::log::Format;
use lockstep_engines::{GameRun, Log, Options, Original, Verdict, compare, each_tick};
use lockstep_media::{Movie, text};
use lockstep_replay::{Game, Playback, Setup};
use lockstep_testkit::{Failed, Trial, shared, trial};

pub fn trials() -> Vec<Trial> {
    let recordings = [
        ("s1", "s1-ghz1", 840, "y_speed"),
        ("s2", "s2-ehz1", 899, "tails_x"),
    ];
    let trials = recordings.map(|(game, name, offset, column)| {
        let files = shared(&format!("recordings/{name}.bk2"))
            .zip(shared(&format!("recordings/physics/{name}.csv.gz")));
        let needed: Option<(Game, (PathBuf, PathBuf))> = Game::find(game).zip(files);
        trial(
            format!("recordings::{name}_matches_until_a_cell_is_altered"),
            needed,
            move |(game, files)| check(&game, &files.0, &files.1, offset, column),
        )
    });
    trials.into()
}

fn check(game: &Game, movie: &Path, log: &Path, offset: i64, column: &str) -> Result<(), Failed> {
    const ROW: usize = 1234;
    let mut setup = Setup::default();
    setup.movie = Some(Movie::open(movie)?);
    let run = GameRun::new(
        Playback::new(game, &setup)?,
        game.profile_for("the test")?.clone(),
    );
    let format = Format {
        hex: true,
        ..Format::default()
    };
    let parse =
        |lines: &[String]| Log::parse(&lines.join("\n"), &format, &|it| run.place_of(it).is_some());
    let mut lines: Vec<String> = text::read_unpacked(log, 1 << 24, "a log")?
        .lines()
        .map(Into::into)
        .collect();

    let clean = compare(&mut run.clone(), &parse(&lines)?, &Options::default());
    assert_eq!(
        (clean.verdict(), clean.offset),
        (Verdict::Match, offset),
        "{:?}",
        clean.finding
    );
    assert_eq!(clean.compared + clean.lag_rows, lines.len() - 1);

    lines.truncate(ROW + 50);
    let place = lines[0].split(',').position(|it| it == column).unwrap();
    let mut cells: Vec<String> = lines[ROW + 1].split(',').map(Into::into).collect();
    cells[place] = format!("{:04X}", u16::from_str_radix(&cells[place], 16)? ^ 0x10);
    lines[ROW + 1] = cells.join(",");
    let altered = parse(&lines)?;
    let finding = compare(&mut run.clone(), &altered, &Options::default())
        .finding
        .ok_or("no finding")?;
    assert_eq!(
        (finding.row, finding.moment.frame),
        (ROW, offset + ROW as i64)
    );
    assert_eq!(finding.differences[0].heading, column);

    if column == "y_speed" {
        let report = each_tick::check(&mut run.clone(), &altered, &Options::default())?;
        assert_eq!(report.faults.iter().map(|it| it.first.row).min(), Some(ROW));
    }
    Ok(())
}
