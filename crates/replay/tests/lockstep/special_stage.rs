//! Sonic CD's special stages, which run on the second CPU.

use std::f64::consts::TAU;

use lockstep_machine::segacd::SegaCd;
use lockstep_media::movie::Pad;
use lockstep_replay::{Coverage, Game, Lockstep, Report};
use lockstep_testkit::{Failed, Trial, slow, trial};

use crate::sonic_cd::{finding_if_altered, on_altered_disc, with_trace};
use crate::{expect_match, in_level, replay, start, strict};

type Outcome = Result<(), Failed>;

const MODULE: u16 = 0x75;
const PROGRAM: &str = "SPSS__.BIN";
const LOADED_AT: usize = 0x1_0000;

/// The address of a constant and its value; then whose turn or which step the finding is in, and its field.
type Alteration = (usize, u16, &'static str, &'static str);
const ALTERATIONS: &[Alteration] = &[
    (0x1_00A0, 20, "set_up", "ring_bonus"),
    (0x1_2D62, 0xFF80, "trace_table", "traces[3].x"),
    (0x1_3982, 0x20, "sonic", "ground_speed"),
    (0x1_2408, 0x7005, "sonic_shadow", "size"),
    (0x1_18CA, 60, "ufo", "crash_ticks"),
    (0x1_1778, 30, "time_ufo", "clock.time"),
    (0x1_19FC, 0x200, "ufo_shadow", "is_hidden"),
    (0x1_15F6, 0xFFF0, "item", "y_speed"),
    (0x1_1546, 45, "lost_ring", "timer"),
    (0x1_2724, 12, "explosion", "timer"),
    (0x1_3C64, 6, "dust", "timer"),
    (0x1_3BB6, 14, "splash", "timer"),
    (0x1_2572, 80, "title_text", "timer"),
    (0x1_2652, 80, "title_bar", "timer"),
    (0x1_3D32, 30, "time_stone", "timer"),
    (0x1_3DD2, 16, "near_sparkle", "screen.y"),
    (0x1_3E1C, 32, "far_sparkle", "screen.y"),
];

pub fn trials() -> Vec<Trial> {
    let game = Game::find("cd").filter(|game| game.profile().is_some());
    let of_alteration = |(number, &alteration): (usize, &Alteration)| {
        let name = format!("special_stage::altered_{}", alteration.2);
        let trial = trial(name, game.clone(), move |game| altered(&game, alteration));
        if number < 3 { trial } else { slow(trial) }
    };
    let mut trials: Vec<_> = ALTERATIONS.iter().enumerate().map(of_alteration).collect();
    trials.extend([
        trial("special_stage::won", game.clone(), won),
        trial("special_stage::paused", game.clone(), paused),
        slow(trial(
            "special_stage::time_attack",
            game.clone(),
            time_attack,
        )),
        slow(trial("special_stage::hunts", game, hunts)),
    ]);
    trials
}

fn won(game: Game) -> Outcome {
    let report = replay(&game, &with_trace("ss1", "special-stage")?, strict())?;
    expect_match(&report)?;
    assert_eq!(report.coverage.verified.len(), 15, "{:?}", report.coverage);
    assert!(report.unchecked.is_empty());
    Ok(())
}

fn paused(game: Game) -> Outcome {
    let input = "none*100 left+a*9 start*1 none*200 start*1 right*20";
    let mut options = strict();
    options.every_step = true;
    let report = replay(&game, &in_level("ss2", &[], input)?, options)?;
    assert!((125..140).contains(&report.ticks), "{}", report.ticks);
    expect_match(&report)
}

fn altered(game: &Game, (address, old, whose, field): Alteration) -> Outcome {
    let setup = with_trace("ss1", "special-stage")?;
    let group = finding_if_altered(game, (PROGRAM, address - LOADED_AT), old, &setup)?;
    let finding = &group.first;
    let actor = finding.actor.as_ref().and_then(|it| it.name.as_deref());
    assert_eq!(
        (actor.unwrap_or(finding.step), &*finding.field),
        (whose, field)
    );
    assert!(group.on_second_cpu && group.instruction.is_some());
    assert_eq!(group.level.as_deref(), Some("ss1"));
    Ok(())
}

/// The disassembly lacks time attack's menu, so the game is made to ask for it at every stage.
fn time_attack(game: Game) -> Outcome {
    let [clear_demo, set_time_attack] = [[0x08B9, 0], [0x08F9, 1]];
    on_altered_disc(
        &game,
        ("IPX___.MMD", 0x68A),
        [&clear_demo, &set_time_attack],
        |hack| {
            let report = hunt(&mut ready(hack, "ss1")?, 0)?;
            assert!(!report.coverage.verified.contains_key("time_stone"));
            expect_match(&report)
        },
    )
}

/// Three runs through each stage, to its end.
fn hunts(game: Game) -> Outcome {
    let (mut ticks, mut coverage) = (0, Coverage::default());
    for stage in 1..=8 {
        let ready = ready(&game, &format!("ss{stage}"))?;
        for seed in stage * 10..stage * 10 + 3 {
            let report = hunt(&mut ready.clone(), seed)?;
            expect_match(&report)
                .map_err(|it| format!("seed {seed}: {}", it.message().unwrap_or_default()))?;
            ticks += report.ticks;
            coverage.add(&report.coverage);
        }
    }
    println!("{ticks} ticks: {:?}", coverage.verified);
    Ok(())
}

fn ready(game: &Game, level: &str) -> Result<Lockstep, Failed> {
    let mut setup = in_level(level, &[], "none")?;
    setup.frames = Some(12_000);
    let mut lockstep = start(game, &setup, strict())?;
    lockstep.run_frame()?;
    Ok(lockstep)
}

/// Chases the UFOs, with spells of random input, until the stage ends.
fn hunt(lockstep: &mut Lockstep, seed: u64) -> Result<Report, Failed> {
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut spell, mut pad) = (0, Pad::NONE);
    while lockstep.run_frame()? && lockstep.playback().module() == Some(MODULE) {
        let playback = lockstep.playback();
        let cd = playback.machine().sega_cd().ok_or("no Sega CD")?;
        let is_over = cd.peek_sub(0xFF_800F) & 1 != 0;
        if is_over {
            break;
        } else if spell > 0 {
            spell -= 1;
        } else if random.u64(..400) < seed % 5 {
            (spell, pad) = (random.u8(..90), Pad(random.u16(..Pad::START.0)));
        } else {
            pad = chase(cd, playback.frame());
        }
        lockstep.playback_mut().steer([pad, Pad::NONE]);
    }
    Ok(lockstep.report())
}

/// Turns to where the nearest UFO will be, and jumps in time to meet it.
fn chase(cd: &SegaCd, frame: u64) -> Pad {
    let byte = |slot: u32, offset: u32| cd.peek_sub(0x3_C000 + 0x80 * slot + offset);
    let word = |slot, at| f64::from(i16::from_be_bytes([byte(slot, at), byte(slot, at + 1)]));
    let speed = (word(0, 0x14) / 256.0).max(4.0);
    let offset_in = |ticks: f64, slot| {
        [0x1C, 0x20].map(|at| {
            let pace = word(slot, at + 0x14) + f64::from(byte(slot, at + 0x16)) / 256.0;
            word(slot, at) + ticks * pace - word(0, at)
        })
    };
    let length = |[x, y]: [f64; 2]| x.hypot(y);
    let ahead = |slot| offset_in((length(offset_in(0.0, slot)) / speed).min(30.0), slot);
    let flying = (32..40).filter(|&slot| byte(slot, 0) != 0 && byte(slot, 3) == 1);
    let has_time = |slot| byte(slot, 0) == 3;
    let best = flying.min_by_key(|&slot| (!has_time(slot), length(ahead(slot)) as u32));
    let Some([x, y]) = best.map(ahead) else {
        return Pad::NONE;
    };
    let turn = (y.atan2(x) / TAU * 512.0 + 128.0 - word(0, 0x54) + 256.0).rem_euclid(512.0) - 256.0;
    let way = match turn {
        4.0.. => Pad::LEFT,
        ..-4.0 => Pad::RIGHT,
        _ => Pad::NONE,
    };
    let is_due = turn.abs() < 30.0 && (8.0..17.0).contains(&(x.hypot(y) / speed));
    let is_jumping = byte(0, 3) == 2;
    let jumps = is_jumping || is_due && frame % 6 < 3;
    Pad(way.0 | if jumps { Pad::A.0 } else { 0 })
}
