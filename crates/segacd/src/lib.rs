//! The Sega CD add-on: a second 68000 and its chips, run as far as the console's clock whenever the
//! console's own CPU could tell the difference.

pub mod asic;
mod audio;
pub mod backup;
mod bios;
mod board;
mod cdc;
mod disc;
mod drive;
mod error;
mod gate_array;
mod main_bus;
mod pcm;
mod stall;
mod sub_bus;
mod sub_registers;
mod transfer;
mod wait_loop;
mod watch;
pub mod word_ram;

use std::sync::Arc;

use lockstep_m68k::{Cpu, Next};

pub use disc::{Disc, Sector, Track};
pub use error::{BiosCall, BootError, Fault};
pub use gate_array::Communication;
pub use watch::{Sighting, Watch};

use bios::BuiltIn;
use board::Board;
use disc::Contents;
use gate_array::Write;
use stall::StallWatch;

const CLOCK_HZ: u64 = 12_500_000;

type Rom = [u8; 0x2_0000];

/// A disc and the BIOS that will boot it. Machines share it.
#[derive(Clone)]
pub struct Media {
    contents: Contents,
    rom: Arc<Rom>,
    built_in: Option<BuiltIn>,
}

impl Media {
    /// With no `bios`, the built-in one boots the disc.
    pub fn new(disc: Arc<dyn Disc>, bios: Option<&[u8]>) -> Result<Self, BootError> {
        let contents = Contents::new(disc);
        let (built_in, rom) = match bios {
            Some(image) => (None, real_bios(image)?),
            None => BuiltIn::new(&contents).map(|(bios, rom)| (Some(bios), rom))?,
        };
        Ok(Self {
            contents,
            rom: rom.into(),
            built_in,
        })
    }
}

fn real_bios(image: &[u8]) -> Result<Box<Rom>, BootError> {
    if !(0x200..=size_of::<Rom>()).contains(&image.len()) {
        return Err(BootError::BiosSize);
    }
    let mut rom: Box<Rom> = zeroed();
    rom[..image.len()].copy_from_slice(image);
    // Some dumps have the bytes of each word the other way round.
    if rom[0x100..].starts_with(b"ESAG") {
        rom.chunks_mut(2).for_each(<[u8]>::reverse);
    }
    if !rom[0x100..].starts_with(b"SEGA") {
        return Err(BootError::NotABios);
    }
    Ok(rom)
}

/// The add-on's whole state. A snapshot is a clone.
#[derive(Clone, PartialEq, Eq)]
pub struct SegaCd {
    cpu: Cpu,
    board: Board,
    rom: Arc<Rom>,
    /// Cycles of the second CPU in 2³² master clocks.
    clock_ratio: u64,
    stall_watch: StallWatch,
}

impl SegaCd {
    /// At power-on, with backup RAM formatted and empty.
    pub fn new(media: &Media, master_clock_hz: u32) -> Self {
        Self {
            cpu: Cpu::new(),
            board: Board::new(media.contents.clone(), media.built_in.clone()),
            rom: media.rom.clone(),
            clock_ratio: (CLOCK_HZ << 32) / u64::from(master_clock_hz),
            stall_watch: StallWatch::default(),
        }
    }

    /// The console's reset button.
    pub fn reset(&mut self, now: u64) {
        self.run_until(now);
        self.control_sub_cpu(true, true);
        self.board.change(|board| {
            board.reset_peripherals();
            board.gate_array = gate_array::GateArray::new();
            board.word_ram.set_mode_from_sub(1);
        });
        self.board.fault = None;
    }

    /// Catches up with an access by the first CPU, at `now` on the console's master clock. It leaves
    /// out an instruction that has begun by then, but whose own access would come later.
    #[inline]
    fn run_until(&mut self, now: u64) {
        const CYCLES_TO_ACCESS: u64 = 12;
        self.run_to_cycle(self.cycle_at(now).saturating_sub(CYCLES_TO_ACCESS));
    }

    #[inline]
    fn cycle_at(&self, now: u64) -> u64 {
        ((u128::from(now) * u128::from(self.clock_ratio)) >> 32) as u64
    }

    #[inline]
    fn run_to_cycle(&mut self, target: u64) {
        if self.board.clock < target {
            self.run_cpu(target);
        }
    }

    #[inline(never)]
    fn run_cpu(&mut self, target: u64) {
        let Self { cpu, board, .. } = self;
        while board.clock < target {
            board.deadline = target.min(board.next_event);
            if !board.cpu_can_run() {
                board.clock = board.clock.max(board.deadline);
            }
            if board.log.0.is_some() {
                run_to_deadline::<true>(cpu, board);
            } else {
                run_to_deadline::<false>(cpu, board);
            }
            if let Some(request) = board.bios_request.take() {
                bios::serve(request, cpu, board);
            }
            if board.clock >= board.next_event {
                board.run_events();
            }
        }
    }

    /// Brings every chip up to date. True if the first CPU has long been polling a second CPU that
    /// is getting nowhere; whether the first has another way out of its loop is for the caller to see.
    pub fn end_frame(&mut self, now: u64) -> bool {
        self.run_until(now);
        self.board.change(Board::run_pcm);
        self.stall_watch.end_frame(&self.cpu, &self.board)
    }

    /// What has stopped the second CPU for good.
    pub fn fault(&self) -> Option<Fault> {
        self.board.fault
    }

    /// A byte in the second CPU's address space, with no side effects.
    pub fn peek_sub(&self, address: u32) -> u8 {
        self.board.peek(address)
    }

    /// Writes a byte as the second CPU would.
    pub fn poke_sub(&mut self, address: u32, value: u8) {
        (self.board).write_anywhere(address, Write::byte(address, value));
    }

    /// Starts a log of the second CPU, or ends it. That never changes timing.
    pub fn watch(&mut self, watch: Option<Watch>) {
        self.board.set_log(watch.map(watch::Log::new));
    }

    /// What the log has gained since the last call, in order.
    pub fn take_sightings(&mut self) -> Vec<Sighting> {
        let log = self.board.log.0.as_mut();
        log.map_or_else(Vec::new, |log| std::mem::take(&mut log.sightings))
    }

    pub fn sub_cpu(&self) -> &Cpu {
        &self.cpu
    }

    pub fn communication(&self) -> Communication {
        self.board.gate_array.communication
    }

    pub fn program_ram(&self) -> &[u8] {
        &self.board.program_ram[..]
    }

    /// All of it, laid out as in 2M mode, whoever has it.
    pub fn word_ram(&self) -> &word_ram::Bytes {
        &self.board.word_ram.bytes
    }

    pub fn word_ram_mut(&mut self) -> &mut word_ram::Bytes {
        &mut self.board.word_ram.bytes
    }

    /// The bytes of a `.brm` file.
    pub fn backup_ram(&self) -> &[u8; backup::SIZE] {
        &self.board.backup_ram
    }

    pub fn backup_ram_mut(&mut self) -> &mut [u8; backup::SIZE] {
        &mut self.board.backup_ram
    }

    pub fn asic(&self) -> &asic::Asic {
        &self.board.asic
    }

    pub fn asic_mut(&mut self) -> &mut asic::Asic {
        &mut self.board.asic
    }

    /// The second CPU's wait loops are skipped unless this is turned off, which changes only the speed.
    pub fn skip_wait_loops(&mut self, on: bool) {
        self.board.skips_wait_loops.0 = on;
    }

    /// Turns sound on or off, which never changes timing.
    pub fn set_sound(&mut self, on: bool) {
        let output = self.board.output.0.take();
        self.board.output.0 = on.then(|| output.unwrap_or_default());
    }

    /// Adds PCM and CD music to the console's latest samples, which are at `rate` Hz.
    pub fn mix_sound(&mut self, samples: &mut [[i16; 2]], rate: u32) {
        if let Some(output) = &mut self.board.output.0 {
            output.mix_into(samples, rate);
        }
    }
}

#[inline(always)]
fn run_to_deadline<const LOGGED: bool>(cpu: &mut Cpu, board: &mut Board) {
    while board.clock < board.deadline {
        let next_look = board.clock + wait_loop::CYCLES_BETWEEN_LOOKS;
        if next_look < board.deadline && board.skips_wait_loops.0 && wait_loop::look(cpu, board) {
            continue;
        }
        while board.clock < board.deadline.min(next_look) {
            step::<LOGGED>(cpu, board);
        }
    }
}

#[inline(always)]
fn step<const LOGGED: bool>(cpu: &mut Cpu, board: &mut Board) {
    match cpu.prepare(board) {
        Next::Instruction => {
            if LOGGED {
                board.log_instruction(cpu);
            }
            cpu.execute(board);
        }
        Next::Exception => {}
        Next::Asleep => board.clock = board.deadline,
    }
}

/// Built on the heap, as the larger memories would crowd a thread's stack.
fn zeroed<const N: usize>() -> Box<[u8; N]> {
    let bytes = vec![0; N].into_boxed_slice();
    bytes.try_into().expect("the length is N")
}

#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1993),
        failure_persistence: None,
        ..Default::default()
    }
}
