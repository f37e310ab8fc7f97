//! Every opcode, translated and interpreted from the same random states.

use std::sync::Arc;

use fastrand::Rng;
use lockstep_m68k::{Bus, Cpu, disassemble};
use lockstep_recompiler::*;
use lockstep_testkit::trial;

/// Each opcode lies at the start of so many random bytes.
const SPACING: u32 = 16;
const ROM_END: u32 = 0x20_0000;
const STATES_PER_OPCODE: usize = 12;
const RAM_START: u32 = 0xFF_0000;

fn main() -> std::process::ExitCode {
    let runs_here = cfg!(target_arch = "x86_64").then_some(());
    let seeded = |seed: u64| {
        trial(format!("every_opcode::{seed}"), runs_here, move |()| {
            every_opcode(seed);
            Ok(())
        })
    };
    lockstep_testkit::run((0..3).map(seeded).collect())
}

/// Plain memory. Any other access is one that translated code must have declined.
struct Plain<'a> {
    terms: &'a Terms,
    ram: Box<[u8; RAM_SIZE]>,
    pc: u32,
    cycles: u64,
    log: Vec<Access>,
    written: Vec<usize>,
}

fn overlaps(bits: &Option<RamBits>, address: u32, size: u32) -> bool {
    let mut offsets = (address..address + size).map(|at| at as usize % RAM_SIZE);
    (bits.as_ref()).is_some_and(|bits| offsets.any(|at| bits[at / 8] >> (at % 8) & 1 != 0))
}

impl Plain<'_> {
    fn peek(&self, address: u32, size: u32) -> u16 {
        let byte = |at: u32| match at {
            ..ROM_END => self.terms.rom[at as usize],
            RAM_START.. => self.ram[at as usize % RAM_SIZE],
            _ => panic!("a device at {at:06X} was reached from {:06X}", self.pc),
        };
        (address..address + size).fold(0, |value, at| value << 8 | u16::from(byte(at)))
    }

    fn read(&mut self, address: u32, size: u32) -> u16 {
        assert!(address < RAM_START || !overlaps(&self.terms.reads, address, size));
        self.cycles += 4;
        self.peek(address, size)
    }

    fn write(&mut self, address: u32, size: u32, new: u16) {
        assert!(address >= RAM_START);
        self.cycles += 4;
        if overlaps(&self.terms.writes, address, size) {
            self.log.push(Access {
                pc: self.pc,
                address,
                old: self.peek(address, size),
                new,
                size: size as u8,
                is_write: true,
            });
        }
        for (at, &byte) in
            (address as usize % RAM_SIZE..).zip(&new.to_be_bytes()[2 - size as usize..])
        {
            self.ram[at] = byte;
            self.written.push(at);
        }
    }
}

impl Bus for Plain<'_> {
    #[inline(never)]
    fn fetch(&mut self, address: u32) -> u16 {
        self.read(address, 2)
    }

    #[inline(never)]
    fn read_byte(&mut self, address: u32) -> u8 {
        self.read(address, 1) as u8
    }

    #[inline(never)]
    fn read_word(&mut self, address: u32) -> u16 {
        self.read(address, 2)
    }

    #[inline(never)]
    fn write_byte(&mut self, address: u32, value: u8) {
        self.write(address, 1, value.into());
    }

    #[inline(never)]
    fn write_word(&mut self, address: u32, value: u16) {
        self.write(address, 2, value);
    }

    fn idle(&mut self, cycles: u32) {
        self.cycles += u64::from(cycles);
    }

    fn interrupt_level(&self) -> u8 {
        0
    }

    fn acknowledge_interrupt(&mut self, _level: u8) {}
}

struct OneInstruction<'a> {
    ram: &'a mut [u8; RAM_SIZE],
    now: u64,
    refresh_at: u64,
    log: Vec<Access>,
}

impl Surroundings for OneInstruction<'_> {
    fn times(&mut self) -> Times<'_> {
        Times {
            now: &mut self.now,
            refresh_at: &mut self.refresh_at,
            deadline: 1,
        }
    }

    fn memory(&mut self) -> Memory<'_> {
        Memory {
            ram: self.ram,
            log: &mut self.log,
            seen: &[],
        }
    }

    fn go_on(&mut self, _next_pc: u32, _registers: &[u32; 16]) -> bool {
        false
    }
}

/// Mostly a fit address, and often one at an edge.
fn likely_long(random: &mut Rng) -> u32 {
    let near = random.u32(..8).wrapping_sub(4);
    match random.u8(..12) {
        0 => random.u32(..),
        1 => near,
        2 => near.wrapping_add([ROM_END, RAM_START, 0x80, 0x8000, 1 << 31][random.usize(..5)]),
        3 | 4 => random.u32(..40),
        5 | 6 => random.u32(..ROM_END) & !1,
        _ => (random.u32(..) | RAM_START) & !1,
    }
}

fn random_terms(random: &mut Rng, seed: u64) -> Terms {
    let mut rom = vec![0; ROM_SIZE];
    for (opcode, bytes) in (0..=u16::MAX).zip(rom.chunks_mut(SPACING as usize)) {
        for long in bytes[2..].chunks_exact_mut(4) {
            long.copy_from_slice(
                &likely_long(random)
                    .rotate_left(16 * random.u32(..2))
                    .to_be_bytes(),
            );
        }
        bytes[..2].copy_from_slice(&opcode.to_be_bytes());
    }
    let mut some_bytes = |one_in: u8| {
        let bits = |_| {
            if random.u8(..one_in) == 0 {
                random.u8(..)
            } else {
                0
            }
        };
        (seed != 0).then(|| Box::new(std::array::from_fn(bits)))
    };
    Terms {
        rom_end: ROM_END,
        stops: Vec::new(),
        reads: some_bytes(8),
        writes: some_bytes(1),
        heeds_seen: false,
        rom: Arc::<[u8]>::from(rom).try_into().unwrap(),
    }
}

fn every_opcode(seed: u64) {
    let random = &mut Rng::with_seed(seed);
    let terms = Arc::new(random_terms(random, seed));
    let addresses: Vec<u32> = (0..0x1_0000).map(|opcode| opcode * SPACING).collect();
    let mut translation = Translation::new(terms.clone()).unwrap();
    translation.translate(&addresses);

    let mut ram = Box::new([0; RAM_SIZE]);
    for long in ram.as_chunks_mut().0 {
        *long = likely_long(random).to_be_bytes();
    }
    let mut bus = Plain {
        terms: &terms,
        ram: ram.clone(),
        pc: 0,
        cycles: 0,
        log: Vec::new(),
        written: Vec::new(),
    };
    let mut opcodes_run = 0;
    for pc in addresses {
        let mut run = || agrees(random, pc, &mut translation, &mut ram, &mut bus);
        opcodes_run += usize::from((0..STATES_PER_OPCODE).filter(|_| run()).count() > 0);
        assert!(
            pc % 0x1000 != 0 || ram == bus.ram,
            "a stray write before {pc:06X}"
        );
    }
    assert!(opcodes_run > 25_000, "only {opcodes_run} opcodes ran");
}

/// Tells whether the instruction at `pc` ran, and was not declined.
fn agrees(
    random: &mut Rng,
    pc: u32,
    translation: &mut Translation,
    ram: &mut [u8; RAM_SIZE],
    bus: &mut Plain,
) -> bool {
    let mut expected = Cpu::new();
    expected.set_sr(random.u16(..0x8000));
    *expected.registers_mut() = std::array::from_fn(|_| likely_long(random));
    expected.jump(pc, [bus.peek(pc, 2), bus.peek(pc + 2, 2)]);
    let mut cpu = expected.clone();
    let mut around = OneInstruction {
        ram,
        now: 0,
        refresh_at: 63 * BEAT,
        log: Vec::new(),
    };
    let exit = translation.run(&mut cpu, &mut around);
    let OneInstruction {
        now,
        refresh_at,
        log,
        ..
    } = around;
    let has_run = exit == Some(Exit::After(pc));

    (bus.pc, bus.cycles) = (pc, 0);
    if has_run {
        expected.execute(bus);
    }
    let (written, expected_log) = (
        std::mem::take(&mut bus.written),
        std::mem::take(&mut bus.log),
    );
    let name = || disassemble(pc, |at| bus.peek(at, 2)).0;
    assert_eq!(cpu, expected, "{}", name());
    assert_eq!(
        (now, refresh_at),
        (bus.cycles * BEAT / 2, 63 * BEAT),
        "{}",
        name()
    );
    assert_eq!(log, expected_log, "{}", name());
    assert!(
        written.iter().all(|&at| ram[at] == bus.ram[at]),
        "{}",
        name()
    );
    has_run
}
