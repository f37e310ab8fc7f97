use lockstep_machine::Stall;
use lockstep_testkit::Trial;

use crate::rig::{SPIN, TestDisc, run_frames};

const FRAMES: u64 = 700;
const WAIT_FOR_STATUS: &[u16] = &[
    0x33FC, 0x1234, 0x00A1, 0x2010, // move.w #$1234,$A12010
    0x4A79, 0x00A1, 0x2020, 0x67F8, // wait for the first status
];

pub fn trials() -> Vec<Trial> {
    crate::trials![
        two_cpus_that_wait_on_each_other_are_shown,
        a_long_calculation_is_no_stall,
        a_wait_with_another_way_out_is_no_stall,
    ]
}

fn stall(initial_program: &[u16], system_program: &[u16]) -> Option<Stall> {
    run_frames(
        &mut TestDisc::new(initial_program, system_program).machine(None),
        FRAMES,
    )
}

fn two_cpus_that_wait_on_each_other_are_shown() {
    let wait_for_flags = [0x4A38, 0x800E, 0x67FA];
    let stall = stall(WAIT_FOR_STATUS, &wait_for_flags).unwrap();
    let Stall::Deadlock {
        main_pc, sub_pc, ..
    } = stall
    else {
        panic!("{stall}");
    };
    assert!(matches!(
        (main_pc, sub_pc),
        (0xFF_0008 | 0xFF_000E, 0x602C | 0x6030)
    ));
    let text = stall.to_string();
    for part in [
        format!("${main_pc:06X}"),
        format!("${sub_pc:06X}"),
        "1234 0000".into(),
    ] {
        assert!(text.contains(&part), "{text}");
    }
}

fn a_long_calculation_is_no_stall() {
    assert_eq!(stall(WAIT_FOR_STATUS, &[0x5280, 0x60FC]), None); // addq.l #1,d0 for ever
}

fn a_wait_with_another_way_out_is_no_stall() {
    let or_a_flag_in_ram = [0x3039, 0x00A1, 0x2020, 0x8078, 0x9000, 0x67F4];
    assert_eq!(stall(&or_a_flag_in_ram, SPIN), None);
    let or_a_time_out = [0x5281, 0x4A79, 0x00A1, 0x2020, 0x67F6];
    assert_eq!(stall(&or_a_time_out, SPIN), None);
    // As Sonic CD waits for a button when backup RAM is full.
    let for_its_own_command = [0x4A39, 0x00A1, 0x201F, 0x67F8];
    assert_eq!(stall(&for_its_own_command, SPIN), None);
}
