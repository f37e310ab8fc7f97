use fastrand::Rng;
use lockstep_machine::{Machine, Stop};
use lockstep_segacd::{Sighting, Watch};
use lockstep_testkit::{Trial, outside, trial};

use crate::rig::{CDBIOS, Rig, SPIN, TestDisc, run_frames};

pub fn trials() -> Vec<Trial> {
    let mut trials = crate::trials![
        snapshots_and_sound_change_nothing_whatever_is_written,
        stops_and_skipped_loops_change_nothing,
        a_log_of_the_second_cpu_is_in_order_and_changes_nothing,
        any_arguments_to_any_call_are_survived,
    ];
    trials.push(trial(
        "mcd_verificator_passes_every_test",
        outside("mcd-verificator.bin"),
        |path| {
            let mut machine = TestDisc::new(SPIN, SPIN).machine(Some(&std::fs::read(path)?));
            while !screen(&machine).contains("Diagnostics complete") && machine.frame() < 5000 {
                assert_eq!(run_frames(&mut machine, 100), None);
            }
            let screen = screen(&machine);
            assert_eq!(screen.matches(" OK").count(), 18, "{screen}");
            Ok(())
        },
    ));
    trials
}

fn a_log_of_the_second_cpu_is_in_order_and_changes_nothing() {
    const MAIN_ROUTINE: u32 = 0x602C;
    // move.w $8010,$7000; addq.b #1,$7001; and again
    let program = [0x31F8, 0x8010, 0x7000, 0x5238, 0x7001, 0x60F4];
    let mut plain = TestDisc::new(SPIN, &program).machine(None);
    run_frames(&mut plain, 5);
    let mut logged = plain.clone();
    logged.sega_cd_mut().unwrap().watch(Some(Watch {
        marks: vec![MAIN_ROUTINE],
        copies_at: vec![MAIN_ROUTINE],
        windows: vec![0x7001..0x7002, 0x7004..0x7005],
        reads: vec![0xFF_8011..0xFF_8012, 0xFF_8020..0xFF_8022],
    }));
    for machine in [&mut plain, &mut logged] {
        run_frames(machine, 1);
    }
    assert!(plain.sega_cd() == logged.sega_cd());

    let log = logged.sega_cd_mut().unwrap().take_sightings();
    let is_mark = |it: &Sighting| matches!(it, Sighting::Reached { windows: Some(copy), .. } if *copy == [1, 0]);
    let wrote = |pc, old, new| Sighting::Wrote {
        pc,
        address: 0x7001,
        old,
        new,
    };
    let read = Sighting::Read {
        address: 0xFF_8011,
        byte: 0,
    };
    let lap = [
        read,
        wrote(MAIN_ROUTINE, 1, 0),
        wrote(MAIN_ROUTINE + 6, 0, 1),
    ];
    let laps: Vec<_> = log.split(is_mark).collect();
    assert!(laps.len() > 1000);
    assert!(laps[1..laps.len() - 1].iter().all(|it| *it == lap));
}

/// Plane A, for a program whose tile numbers are ASCII.
fn screen(machine: &Machine) -> String {
    let rows = machine.vdp().vram()[0xC000..].chunks(128).take(28);
    let letters = |row: &[u8]| {
        (0..40)
            .map(|n| char::from(row[2 * n + 1].max(b' ')))
            .collect()
    };
    rows.map(letters).collect::<Vec<String>>().join("\n")
}

/// Random writes to every chip, from both sides, between frames.
fn meddle(machine: &mut Machine, seed: u64, frames: u64) {
    let mut random = Rng::with_seed(seed);
    for _ in 0..frames {
        let now = machine.cycles();
        let cd = machine.sega_cd_mut().unwrap();
        for _ in 0..150 {
            let value = random.u16(..);
            match random.u8(..8) {
                0 => cd.write_word(0xA1_2000 + 2 * random.u32(..0x18), value | 1, now),
                1 => cd.write_byte(random.u32(0x20_0000..0x80_0000), value as u8, now),
                2 => _ = cd.read(0xA1_2000 + 2 * random.u32(..0x20), now),
                3 => cd.poke_sub(random.u32(0x8_0000..0xF_8000), value as u8),
                4 => cd.poke_sub(0xFF_0001 + 2 * random.u32(..9), value as u8),
                5 => cd.poke_sub(0xFF_8007, value as u8),
                _ => cd.poke_sub(0xFF_8002 + random.u32(..0x68), value as u8),
            }
        }
        while machine.run() != Stop::Frame {}
    }
}

fn snapshots_and_sound_change_nothing_whatever_is_written() {
    for seed in 0..12 {
        let mut machine = Rig::new().machine;
        meddle(&mut machine, seed, 10);
        let before = machine.snapshot();
        meddle(&mut machine, !seed, 20);
        let after = machine.snapshot();
        assert!(before != after);

        let mut other = Rig::new().machine;
        other.set_sound(true);
        other.restore(&before);
        meddle(&mut other, !seed, 20);
        assert!(other.snapshot() == after, "seed {seed}");
        other.sega_cd_mut().unwrap().word_ram_mut()[0] ^= 1;
        assert!(other.snapshot() != after);
    }
}

fn stops_and_skipped_loops_change_nothing() {
    let count_until_the_stopwatch_moves = [
        0x3039, 0x00A1, 0x200C, // move.w $A1200C,d0
        0xB079, 0x00A1, 0x200C, 0x67F8, // wait for it to change
        0x5279, 0x00A1, 0x2010, // addq.w #1,$A12010
        0x60EA,
    ];
    let echo = [0x31F8, 0x8010, 0x8020, 0x60F8];
    let new = || TestDisc::new(&count_until_the_stopwatch_moves, &echo).machine(None);
    let (mut plain, mut watched) = (new(), new());
    watched.skip_wait_loops(false);
    watched.stop_at(0xFF_0006);
    for machine in [&mut plain, &mut watched] {
        assert_eq!(run_frames(machine, 10), None);
    }
    assert!(plain.snapshot() == watched.snapshot());
    assert!(plain.sega_cd().unwrap().communication().statuses[0] > 2000);
}

fn any_arguments_to_any_call_are_survived() {
    let mut random = Rng::with_seed(4);
    let mut rig = Rig::new();
    let mut answered = 0;
    for _ in 0..400 {
        let before = rig.machine.snapshot();
        let (entry, function) = match random.u8(..3) {
            0 => (crate::rig::BURAM, random.u16(..10)),
            1 => (CDBIOS, random.u16(..0x22)),
            _ => (CDBIOS, random.u16(0x80..0x99)),
        };
        let extreme = |_| [0, 0, 1, 2, 0x7F, 0xFF, random.u8(..)][random.usize(..7)];
        let arguments: Vec<u8> = (0..14).map(extreme).collect();
        match rig.try_call(entry, function, random.u32(..), &arguments) {
            Ok(_) => answered += 1,
            Err(stall) => {
                assert!(stall.to_string().contains("lacks"), "{stall}");
                rig.machine.restore(&before);
            }
        }
    }
    assert!(answered > 200);
}
