//! Sonic CD's Palmtree Panic 1, in all of its time zones.

use std::path::Path;

use lockstep_media::{Disc, Movie};
use lockstep_replay::{Coverage, Game, Group, Options, Playback, Recording, Setup, Trace, Verdict};
use lockstep_testkit::{Failed, Trial, slow, trial};

use crate::altered::first_finding;
use crate::{expect_match, in_level, random, replay, start, strict};

type Outcome = Result<(), Failed>;

const LEVELS: [&str; 4] = ["ppz1", "ppz1-past", "ppz1-good", "ppz1-bad"];
/// A new game, past a Future post and through a tunnel.
const TO_THE_FUTURE: &str = "none*700 start*8 none*60 start*8 none*824 right+a*20 right*780 \
    right+a*40 left*50 right*80 none*120 right+a*10 none*1200";
/// The stage select's cheat, and its entry for Wacky Workbench 1.
const TO_ANOTHER_ZONE: &str = "none*700 up*8 none*8 down*8 none*8 down*8 none*8 left*8 none*8 \
    right*8 none*8 b*8 none*412 down*344 none*16 start*8 none*200";
/// Places along the act, to start random play from.
#[rustfmt::skip]
const PLACES: [(i16, i16); 10] = [
    (0x900, 0x300), (0xC00, 0x200), (0xF00, 0x100), (0x1300, 0x80), (0x1700, 0x100),
    (0x1A00, 0x100), (0x1E00, 0x100), (0x2200, 0x100), (0x2400, 0x100), (0x2600, 0x100),
];

pub fn trials() -> Vec<Trial> {
    let game = Game::find("cd").filter(|game| game.profile().is_some());
    let of_alteration = |&alteration: &Alteration| {
        let name = format!("sonic_cd::altered_{}_{:x}", alteration.0, alteration.1);
        slow(trial(name, game.clone(), move |game| {
            altered(&game, alteration)
        }))
    };
    let mut trials: Vec<_> = ALTERATIONS.iter().map(of_alteration).collect();
    trials.extend([
        trial("sonic_cd::charges", game.clone(), charges),
        trial("sonic_cd::census", game.clone(), census),
        trial("sonic_cd::remake", game.clone(), remake),
        trial("sonic_cd::traced", game.clone(), traced),
        trial("sonic_cd::unknown_module", game.clone(), unknown_module),
        trial("sonic_cd::stray_checkpoint", game.clone(), stray_checkpoint),
        slow(trial("sonic_cd::time_warp", game.clone(), time_warp)),
        slow(trial("sonic_cd::attract_mode", game.clone(), attract_mode)),
        slow(trial(
            "sonic_cd::altered_time_travel",
            game.clone(),
            altered_time_travel,
        )),
        slow(trial("sonic_cd::random_play", game, random_play)),
    ]);
    trials
}

fn charges(game: Game) -> Outcome {
    let input = "none*170 up*3 up+a*35 none*60 left*40 none*60 down*3 down+a*50 none*60 start*1 none*9 start*1 right*60";
    for level in LEVELS {
        let mut options = strict();
        options.every_step = level == "ppz1";
        expect_match(&replay(&game, &in_level(level, &[], input)?, options)?)?;
    }
    Ok(())
}

fn census(game: Game) -> Outcome {
    let zones = lockstep_replay::census(&game);
    let has = |name: &str| Vec::from_iter(zones.iter().map(|it| it.modelled.contains(name)));
    assert_eq!(has("checkpoint"), [true, false, false, false, false]);
    assert_eq!(has("ufo"), [false, false, false, false, true]);
    assert!(zones.iter().all(|it| it.borrowed.is_empty()), "{zones:?}");
    Ok(())
}

fn unknown_module(game: Game) -> Outcome {
    let mut setup = Setup::default();
    setup.movie = Some(Movie::typed(TO_ANOTHER_ZONE)?);
    let report = replay(&game, &setup, strict())?;
    assert_eq!((report.ticks, report.verdict()), (0, Verdict::Inconclusive));
    assert!(report.unchecked["unknown module $48 (frames)"] > 100);
    Ok(())
}

/// The past gives checkpoints another id, which no level places. Their balls keep the present's.
fn stray_checkpoint(game: Game) -> Outcome {
    let set = ["slot100.id=0x2B", "slot100.x=200", "slot100.y=400"];
    let setup = in_level("ppz1-past", &set, "none*10")?;
    let report = replay(&game, &setup, Options::default())?;
    assert_eq!(report.verdict(), Verdict::Inconclusive, "{report:?}");
    assert!(report.doubt().is_some_and(|it| it.contains("checkpoint")));
    Ok(())
}

fn traced(game: Game) -> Outcome {
    let setup = in_level("ppz1-past", &[], "none*170 right*100")?;
    let mut recording = Recording::new(&game, Playback::new(&game, &setup)?)?;
    let file = tempfile::NamedTempFile::new()?;
    let mut writer = lockstep_trace::Writer::new(file.as_file(), recording.header())?;
    let mut goes_on = true;
    while goes_on {
        let frame = recording.playback().frame();
        goes_on = recording.run_frame()?;
        for moment in recording.moments() {
            moment.header.iter().try_for_each(|it| writer.header(it))?;
            match moment.pass {
                Some(pass) => writer.pass(&pass, &moment.ram, frame)?,
                None => writer.seed(&moment.ram)?,
            }
        }
    }
    writer.finish(&recording.footer())?;
    let (checked, _) = Trace::open(file.path())?.check(&game, strict(), |_| {})?;
    assert_eq!(checked, replay(&game, &setup, strict())?);
    expect_match(&checked)
}

/// One of `traces/cd`.
pub fn with_trace(level: &str, name: &str) -> Result<Setup, Failed> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../traces/cd");
    let mut setup = in_level(level, &[], "none")?;
    setup.movie = Some(Movie::open(folder.join(format!("{name}.polls.csv")))?);
    Ok(setup)
}

fn remake(game: Game) -> Outcome {
    for (name, level, field) in [
        ("remake-flips", "ppz1", "mirror_x"),
        ("remake-chain", "ppz1", "award"),
        ("remake-ufos", "ss1", "rings"),
    ] {
        let (setup, mut options) = (with_trace(level, name)?, strict());
        expect_match(&replay(&game, &setup, options)?)?;
        options.remake = true;
        assert_eq!(
            first_finding(&replay(&game, &setup, options)?)?.first.field,
            field
        );
    }
    Ok(())
}

fn time_warp(game: Game) -> Outcome {
    let mut setup = Setup::default();
    setup.movie = Some(Movie::typed(TO_THE_FUTURE)?);
    let mut lockstep = start(&game, &setup, strict())?;
    let report = lockstep.run_to_end()?;
    expect_match(&report)?;
    assert_eq!(lockstep.playback().module(), Some(0x04));
    assert!(lockstep.playback().tally().ticks - report.ticks <= 1);
    Ok(())
}

fn attract_mode(game: Game) -> Outcome {
    let report = replay(&game, &Setup::default(), strict())?;
    expect_match(&report)?;
    assert!(report.ticks > 2000 && report.unchecked.is_empty());
    assert!(report.coverage.verified.contains_key("ufo"));
    Ok(())
}

/// Runs `test` on a copy of the disc, in whose `file` the words at `offset` are `new` in place of `old`.
pub fn on_altered_disc<R>(
    game: &Game,
    (file, offset): (&str, usize),
    [old, new]: [&[u16]; 2],
    test: impl FnOnce(&Game) -> Result<R, Failed>,
) -> Result<R, Failed> {
    let [old, new] = [old, new].map(|words| words.iter().flat_map(|it| it.to_be_bytes()));
    let (old, new): (Vec<_>, Vec<_>) = (old.collect(), new.collect());
    let bytes = game
        .disc()
        .ok_or("no disc")?
        .file(file)?
        .ok_or("no such file")?;
    assert_eq!(bytes[offset..][..old.len()], old, "at {offset:X}");
    let mut image = std::fs::read(game.path())?;
    let start = (0..image.len())
        .step_by(2048)
        .find(|&at| image[at..].starts_with(&bytes));
    image[start.ok_or("not a plain image")? + offset..][..new.len()].copy_from_slice(&new);
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{file}-{offset:X}.iso"));
    std::fs::write(&copy, image)?;
    let result = test(&Game::from_disc(Disc::open(&copy)?)?);
    std::fs::remove_file(copy)?;
    result
}

/// The first finding, once the word at `offset` in `file`, which must be `old`, is one more.
pub fn finding_if_altered(
    game: &Game,
    place: (&str, usize),
    old: u16,
    setup: &Setup,
) -> Result<Group, Failed> {
    on_altered_disc(game, place, [&[old], &[old + 1]], |hack| {
        first_finding(&replay(hack, setup, strict())?).cloned()
    })
}

/// An object, where one of its constants is and its value, where to start, and the input.
type Alteration = (&'static str, usize, u16, Option<(i16, i16)>, &'static str);
const FIRST_KILL: &str = "none*170 right*170 right+a*60 none*60";
#[rustfmt::skip]
const ALTERATIONS: &[Alteration] = &[
    ("sonic", 0x489A, 0x7064, None, "none*170 up*3 up+a*9"),
    ("sonic", 0x4BF8, 0x004B, None, "none*170 down*3 down+a*9"),
    ("time_post", 0xA4EA, 0x0020, None, "none*170 right+a*20 right*780"),
    ("ramp_booster", 0xE012, 0xF400, Some((0x500, 0x760)), "none*170 right*200"),
    ("tamabboh", 0xB7E6, 0x6000, Some((0x11D0, 0x200)), "none*10"),
    ("tamabboh_missile", 0xB9F4, 0x2000, Some((0x11D0, 0x200)), "none*200"),
    ("checkpoint", 0x5F0E, 0x0020, Some((0xA80, 0x2E0)), "none*10"),
    ("explosion", 0x6086, 0x0001, None, FIRST_KILL),
    ("points", 0xAC4E, 0x0018, None, FIRST_KILL),
    ("flower", 0x61B2, 0x0030, None, FIRST_KILL),
    ("ring", 0x9E14, 0x0008, Some((0xA80, 0x2E0)), "none*10"),
    ("lost_ring", 0xA082, 0x0018, Some((0xF50, 0x118)), "none*60"),
    ("breakable_wall", 0xF8C8, 0x0018, Some((0x21B6, 0x2B8)), "none*10"),
    ("spring", 0x98E8, 0xF000, Some((0xA80, 0x2E0)), "none*10"),
    ("monitor", 0xA69E, 0x000E, Some((0xA80, 0x2E0)), "none*10"),
    ("spikes", 0xC152, 0x0008, Some((0xA80, 0x2E0)), "none*10"),
    ("signpost", 0xD848, 0x0078, Some((0x2940, 0x1E0)), "none*10"),
];

fn altered(game: &Game, (object, offset, old, place, input): Alteration) -> Outcome {
    let setup = place.map_or_else(
        || in_level("ppz1", &[], input),
        |it| at_place("ppz1", it, input),
    )?;
    let group = finding_if_altered(game, ("R11A__.MMD", offset), old, &setup)?;
    assert_eq!(
        group.first.actor.and_then(|it| it.name).as_deref(),
        Some(object)
    );
    Ok(())
}

/// The speed that a warp needs is made far higher.
fn altered_time_travel(game: Game) -> Outcome {
    let mut setup = Setup::default();
    setup.movie = Some(Movie::typed(TO_THE_FUTURE)?);
    on_altered_disc(
        &game,
        ("R11A__.MMD", 0x44EC),
        [&[0x600], &[0x6000]],
        |hack| {
            let report = replay(hack, &setup, strict())?;
            let finding = &first_finding(&report)?.first;
            assert_eq!(
                finding.actor.as_ref().and_then(|it| it.name.as_deref()),
                Some("sonic")
            );
            assert!(finding.field.contains("time"), "{finding:?}");
            Ok(())
        },
    )
}

fn at_place(level: &str, (x, y): (i16, i16), input: &str) -> Result<Setup, Failed> {
    let values = [
        ("player.x", x),
        ("player.y", y),
        ("camera.x", (x - 160).max(0)),
        ("camera.y", (y - 96).max(0)),
        ("rings", 50),
    ];
    let set = values.map(|(name, number)| format!("{name}={number}"));
    in_level(level, &set.each_ref().map(String::as_str), input)
}

/// In each time zone, ten runs from the start and ten from places along the act. A run that finishes
/// the act ends there.
fn random_play(game: Game) -> Outcome {
    for (number, level) in (0..).zip(LEVELS) {
        let (mut ticks, mut coverage) = (0, Coverage::default());
        for (count, place) in (0..).zip(PLACES.into_iter().flat_map(|it| [None, Some(it)])) {
            let seed = number * 100 + count;
            let mut setup = place.map_or_else(
                || in_level(level, &[], "none"),
                |it| at_place(level, it, "none"),
            )?;
            setup.movie = Some(random::movie(seed)?);
            let mut lockstep = start(&game, &setup, strict())?;
            while lockstep.run_frame()? {
                let playback = lockstep.playback();
                let is_in_act = matches!(playback.module(), Some(1..=4 | 0x0C));
                if playback.tally().ticks > random::TICKS || !is_in_act {
                    break;
                }
            }
            let mut report = lockstep.report();
            // Set down elsewhere, he can scroll the background past the end of its table.
            (report.stopped_by).take_if(|cause| place.is_some() && cause.contains("locked up"));
            expect_match(&report).map_err(|failed| {
                format!(
                    "{level}, seed {seed}: {}",
                    failed.message().unwrap_or_default()
                )
            })?;
            ticks += report.ticks;
            coverage.add(&report.coverage);
        }
        let kinds: Vec<_> = coverage.verified.keys().map(String::as_str).collect();
        println!(
            "{level}: {ticks} ticks, {} kinds: {}",
            kinds.len(),
            kinds.join(" ")
        );
    }
    Ok(())
}
