//! Nothing that an owner does to watch a run, or to speed it up, may change it.

use fastrand::Rng;
use lockstep_machine::{Access, Buttons, Cartridge, Config, Machine, PadKind, Region, Stop};
use lockstep_testkit::{Trial, slow, trial};

use crate::games;
use crate::program::*;

/// What an owner can vary.
#[derive(Clone, Copy, Debug)]
enum Variation {
    PictureAndSound,
    NoSkipping,
    /// Both machines have the same hooks, and must report and log the same.
    NoTranslating,
    Hooks,
    /// At stops too, in the middle of a frame.
    Restoring,
}

pub fn trials() -> Vec<Trial> {
    use Variation::*;
    let mut trials = Vec::new();
    for variation in [PictureAndSound, NoSkipping, NoTranslating, Hooks, Restoring] {
        trials.push(Trial::test(
            format!("sameness::{variation:?}::random_programs"),
            move || {
                for seed in 0..60 {
                    compare(random_machine(seed), variation, seed, 16);
                }
                Ok(())
            },
        ));
        trials.push(Trial::test(
            format!("sameness::{variation:?}::demo"),
            move || {
                let demo =
                    Machine::new(Cartridge::new(lockstep_demo::CARTRIDGE), Config::default());
                compare(demo, variation, 1, 300);
                Ok(())
            },
        ));
        for game in ["s1", "s2", "s3k"] {
            let name = format!("sameness::{variation:?}::{game}");
            trials.push(slow(trial(name, games::rom(game), move |rom| {
                compare(games::switch_on(&rom), variation, 1, 3000);
                Ok(())
            })));
        }
    }
    trials
}

/// Runs a plain machine beside a varied one, on random input, and compares them at every frame.
fn compare(mut plain: Machine, variation: Variation, seed: u64, frames: u64) {
    let mut random = Rng::with_seed(seed);
    if matches!(variation, Variation::NoTranslating) {
        plain.note_instructions(random.bool());
        plain.stop_on_poll(true);
        plain.log_writes(RAM + random.u32(..0x100)..);
        plain.log_reads(RAM + random.u32(..0x10000)..);
        (0..8).for_each(|_| plain.stop_at(plain.pc() + 2 * random.u32(..400)));
    }
    let mut varied = plain.clone();
    let mut samples = Vec::new();
    for frame in 0..frames {
        match variation {
            Variation::PictureAndSound => {
                varied.set_picture(random.u8(..8) != 0);
                varied.set_sound(random.u8(..8) != 0);
            }
            Variation::NoSkipping => varied.skip_wait_loops(false),
            Variation::NoTranslating => varied.translate_code(false),
            Variation::Hooks | Variation::Restoring => watch_something(&mut varied, &mut random),
        }
        if matches!(variation, Variation::Restoring) {
            for _ in 0..random.u8(..20) {
                if varied.clone().run() == Stop::Frame {
                    break;
                }
                varied.run();
            }
            let snapshot = varied.snapshot();
            varied.set_pad(0, Buttons(random.u16(..)));
            run_frames(&mut varied, 1);
            varied.restore(&snapshot);
        }
        if matches!(variation, Variation::NoTranslating) {
            assert_eq!(watch_frame(&mut plain), watch_frame(&mut varied));
        } else {
            run_frames(&mut plain, 1);
            run_frames(&mut varied, 1);
        }
        assert_eq!(
            plain.snapshot(),
            varied.snapshot(),
            "seed {seed}, frame {frame}"
        );

        let buttons = Buttons(random.u16(..));
        if frame % 8 == 0 {
            plain.set_pad(0, buttons);
            varied.set_pad(0, buttons);
        }
        varied.take_sound(&mut samples);
        samples.clear();
        varied.clear_accesses();
    }
}

/// Each stop with its time, the log, and the instructions that were new.
fn watch_frame(machine: &mut Machine) -> (Vec<(Stop, u64)>, Vec<Access>, Vec<u32>) {
    let mut stops = Vec::new();
    while stops.last().is_none_or(|(stop, _)| *stop != Stop::Frame) {
        stops.push((machine.run(), machine.cycles()));
    }
    let accesses = machine.accesses().to_vec();
    machine.clear_accesses();
    (stops, accesses, machine.new_instructions())
}

fn watch_something(machine: &mut Machine, random: &mut Rng) {
    machine.stop_on_poll(random.bool());
    machine.stop_logging();
    let start = RAM + random.u32(..0x10000);
    match random.u8(..4) {
        0 => machine.log_reads(start..),
        1 => machine.log_writes(start..),
        2 => machine.stop_at(machine.pc() + 2 * random.u32(..40)),
        _ => {
            (0..80).for_each(|word| machine.remove_stop((machine.pc() + 2 * word).wrapping_sub(80)))
        }
    }
}

/// A main loop that pokes at every device and then waits for an interrupt, beside a random Z80 program.
fn random_machine(seed: u64) -> Machine {
    const FLAG: u32 = RAM + 0x8000;
    let random = &mut Rng::with_seed(seed);
    let mut program = Program::new();
    program.vdp_registers(&[
        (1, 0x74),
        (15, 2),
        (10, random.u8(..)),
        (0, random.u8(..) & 0x14),
    ]);
    program
        .start_z80(&random_z80_program(random))
        .set_sr(0x2000);
    let top = program.here();
    for _ in 0..random.u8(1..40) {
        random_action(&mut program, random);
    }
    program.write_byte(FLAG, 0).wait_for(FLAG).jump(top);
    program
        .handler(VERTICAL_VECTOR)
        .write_byte(FLAG, 1)
        .handler(HORIZONTAL_VECTOR);
    program
        .count(RAM)
        .copy_word(VDP_COUNTERS, RAM + 2)
        .words(&[RTE]);
    program.rom.extend((0..0x1000).map(|_| random.u8(..)));
    program.machine_with(config(|config| {
        config.region = random.choice([Region::Usa, Region::Europe]);
        config.pads = [PadKind::SixButton; 2];
    }))
}

fn random_action(program: &mut Program, random: &mut Rng) {
    let somewhere = RAM + 2 * random.u32(..0x100);
    let write_command =
        [0x4000_0000, 0xC000_0000, 0x4000_0010][random.usize(..3)] | random.u32(..) & 0x3FFF_0003;
    match random.u8(..12) {
        0 => program.vdp_registers(&[(1, random.u8(..) | 0x34)]),
        1 => program.vdp_registers(&[(random.u8(2..19), random.u8(..))]),
        2 => program
            .write_long(VDP_CONTROL, write_command)
            .write_long(VDP_DATA, random.u32(..)),
        3 => {
            let kind = [0x00, 0x7F, 0x80, 0xC0][random.usize(..4)];
            let copy = if kind == 0xC0 { 0x40 } else { 0 };
            program.vdp_registers(&[
                (19, random.u8(1..)),
                (20, random.u8(..8)),
                (21, 0),
                (22, 1),
                (23, kind),
            ]);
            program
                .write_long(VDP_CONTROL, write_command | 0x80 | copy)
                .write_word(VDP_DATA, random.u16(..))
        }
        4 => program.copy_word(VDP_CONTROL, somewhere),
        5 => program.copy_word(VDP_COUNTERS, somewhere),
        6 => program.delay(random.u16(..2000)),
        7 => {
            program
                .write_word(Z80_BUS_REQUEST, 0x100)
                .write_byte(Z80_RAM + 0x1000, random.u8(..2));
            program
                .write_byte(0xA0_4000, random.u8(0x22..0x2C))
                .write_byte(0xA0_4001, random.u8(..));
            program
                .copy_byte(0xA0_4000, somewhere)
                .write_word(Z80_BUS_REQUEST, 0)
        }
        8 => program
            .write_byte(PAD_DIRECTION[0], 0x40)
            .write_byte(PAD_DATA[0], random.u8(..) & 0x40),
        9 => program.copy_byte(PAD_DATA[0], somewhere),
        10 => program.write_byte(0xC0_0011, random.u8(..)),
        _ => program.vdp_registers(&[(0, random.u8(..) & 0x16)]),
    };
}

fn random_z80_program(random: &mut Rng) -> Vec<u8> {
    let mut code = vec![0xED, 0x56, 0x31, 0x00, 0x20, 0x18, 0x35]; // im 1; ld sp,$2000; jr $3C
    code.resize(0x38, 0);
    code.extend([0x1C, 0xFB, 0xC9, 0x00]); // inc e; ei; ret
    for _ in 0..random.u8(1..8) {
        let byte = random.u8(..);
        code.extend_from_slice(&match random.u8(..13) {
            // Start timer A, and wait for it.
            8 => [[0x24, byte | 0xC0], [0x27, 0x15]]
                .into_iter()
                .flat_map(|[register, value]| {
                    [
                        0x3E, register, 0x32, 0x00, 0x40, 0x3E, value, 0x32, 0x01, 0x40,
                    ]
                })
                .chain([0x3A, 0x00, 0x40, 0x1F, 0x30, 0xFA])
                .collect(),
            10 => vec![0xFB, 0x1E, 0x00, 0xE5, 0xE1, 0x7B, 0xB7, 0x28, 0xFA], // push and pop until an interrupt
            11 | 12 => vec![0x3C, 0x32, 0x11, 0x7F], // count, and write that to the PSG
            9 => vec![0x3A, 0x00, 0x40, 0xB7, 0x28, 0xFA], // wait for any FM status
            0 => vec![0xFB, 0x76],                   // ei; halt
            1 => vec![0x06, byte, 0x10, 0xFE],       // ld b,n; djnz $
            2 => vec![0x3A, 0x00, 0x10, 0xB7, 0x28, 0xFA], // wait for ($1000)
            3 => vec![0x3A, byte, 0x82],             // read the 68000's bus
            4 => vec![0x32, byte & 3, 0x40],         // write to the FM chip
            5 => vec![0xED, 0x5F, 0x32, 0x01, 0x10], // store R
            6 => vec![0xFB, 0x1E, 0x00, 0x7B, 0xB7, 0x28, 0xFC], // wait for an interrupt
            _ => vec![0x3E, 0x01, 0x32, 0x00, 0x60], // move the window
        });
    }
    code.extend([0xC3, 0x3C, 0x00]);
    code
}
