//! The 68000's bus. ROM and work RAM are reached here directly, and all else through [`map`].

mod map;
mod video;
mod z80;

use lockstep_sound::Mixer;
use lockstep_vdp::Picture;

use crate::board::Board;
use crate::cartridge::WINDOW;
use crate::clock::{BUS_CYCLE, M68K_CYCLE};
use crate::hooks::Hooks;
use crate::scheduler::{Progress, TermsInForce};
use crate::{Cartridge, Config, Region, Stall};
use map::Width;
pub(crate) use z80::Z80Side;
use z80::{Ahead, Parked};

pub(crate) const ADDRESS_MASK: u32 = 0xFF_FFFF;
/// Work RAM repeats from here to the end of the address space.
const RAM_MIRRORS: u32 = 0xE0_0000;
const NEVER: u32 = u32::MAX;

/// Instructions can be tried out: the bus then refuses any access that would leave a trace.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rehearsal {
    Off,
    Clean,
    Spoilt,
}

#[derive(Clone)]
pub(crate) struct Bus {
    pub board: Board,
    pub cartridge: Cartridge,
    config: Config,
    pub region: Region,
    pub hooks: Hooks,
    pub picture: Option<Box<Picture>>,
    pub mixer: Option<Box<Mixer>>,
    /// The scheduler's inner loop ends once the clock is here. A device that needs it sets 0.
    pub attention_at: u64,
    pub skips_wait_loops: bool,
    pub terms: TermsInForce,
    pub parked_z80: Option<Parked>,
    z80_ahead: Option<Box<Ahead>>,
    z80_may_run_ahead_at: u64,
    z80_was_quiet: bool,
    /// The Z80 has written to the 68000's bus, which may end a wait there.
    pub written_by_z80: bool,
    rehearsal: Rehearsal,
    /// The bounds of the fast paths. Hooks and mappers move them, and so cost nothing otherwise.
    pub plain_rom_end: u32,
    plain_reads_from: u32,
    plain_writes_from: u32,
}

impl Bus {
    pub fn new(cartridge: Cartridge, config: Config) -> Self {
        let region = config.region.unwrap_or_else(|| cartridge.region());
        let mut bus = Self {
            board: Board::at_power_on(&cartridge, &config, region),
            cartridge,
            config,
            region,
            hooks: Hooks::default(),
            picture: None,
            mixer: None,
            attention_at: 0,
            skips_wait_loops: true,
            terms: TermsInForce::default(),
            parked_z80: None,
            z80_ahead: None,
            z80_may_run_ahead_at: 0,
            z80_was_quiet: false,
            written_by_z80: false,
            rehearsal: Rehearsal::Off,
            plain_rom_end: 0,
            plain_reads_from: NEVER,
            plain_writes_from: NEVER,
        };
        bus.update_fast_paths();
        bus
    }

    pub fn update_fast_paths(&mut self) {
        let unless_logged = |unlogged| if unlogged { RAM_MIRRORS } else { NEVER };
        self.call_z80_back();
        self.terms.doubt();
        self.plain_rom_end = self.board.slot.plain_rom_end(&self.cartridge);
        self.plain_reads_from = unless_logged(self.hooks.reads.is_empty());
        self.plain_writes_from = unless_logged(self.hooks.writes.is_empty());
    }

    /// Brings all that is kept outside the board into line with it.
    pub fn board_replaced(&mut self) {
        (self.parked_z80, self.z80_ahead, self.z80_may_run_ahead_at) = (None, None, 0);
        self.update_fast_paths();
        if let Some(mixer) = &mut self.mixer {
            mixer.jump_to(self.board.vdp.line_start());
        }
        if let Some(sega_cd) = &mut self.board.sega_cd {
            sega_cd.skip_wait_loops(self.skips_wait_loops);
            sega_cd.set_sound(false);
            sega_cd.set_sound(self.mixer.is_some());
        }
    }

    pub fn reset(&mut self) {
        self.board.clock.begin_instruction();
        self.hold_z80_in_reset();
        let board = &mut self.board;
        board.stall = None;
        board.progress = Progress::new(board.progress.slice_end);
        board.slot.reset(&self.cartridge);
        if let Some(sega_cd) = &mut board.sega_cd {
            sega_cd.reset(board.clock.now);
        }
        self.update_fast_paths();
    }

    pub fn power_cycle(&mut self) {
        let fresh = Board::at_power_on(&self.cartridge, &self.config, self.region);
        let old = std::mem::replace(&mut self.board, fresh);
        self.board.frame = old.frame;
        self.board.io.hold_buttons_of(&old.io);
        self.board.slot.save_mut().copy_from_slice(old.slot.save());
        if let (Some(new), Some(old)) = (&mut self.board.sega_cd, &old.sega_cd) {
            *new.backup_ram_mut() = *old.backup_ram();
        }
        self.board_replaced();
    }

    /// Lets `trial` run instructions, and leaves the bus as it was.
    pub fn rehearse<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        let saved = (
            self.board.clock.now,
            self.board.open_bus,
            self.plain_writes_from,
        );
        (self.rehearsal, self.plain_writes_from) = (Rehearsal::Clean, NEVER);
        let result = trial(self);
        self.rehearsal = Rehearsal::Off;
        (
            self.board.clock.now,
            self.board.open_bus,
            self.plain_writes_from,
        ) = saved;
        result
    }

    pub fn rehearsal_spoilt(&self) -> bool {
        self.rehearsal == Rehearsal::Spoilt
    }

    /// Asked before any access that leaves a trace.
    #[inline]
    fn refuses(&mut self) -> bool {
        let rehearsing = self.rehearsal != Rehearsal::Off;
        if rehearsing {
            self.rehearsal = Rehearsal::Spoilt;
        }
        rehearsing
    }

    /// Nothing ends the bus cycle, so the 68000 waits for ever.
    fn lock_up(&mut self, address: u32) {
        self.board.stall.get_or_insert(Stall::LockUp(address));
        self.attention_at = 0;
    }

    #[inline(always)]
    fn rom_word(&self, address: u32) -> u16 {
        word_at(&self.cartridge.window[..], address as usize & (WINDOW - 2))
    }

    #[inline(always)]
    fn ram_word(&self, address: u32) -> u16 {
        word_at(&self.board.ram, address as usize & 0xFFFE)
    }

    #[inline(always)]
    fn set_ram_word(&mut self, address: u32, word: u16) {
        self.board.ram[address as usize & 0xFFFE..][..2].copy_from_slice(&word.to_be_bytes());
    }

    #[inline(never)]
    fn fetch_outside_rom(&mut self, address: u32) -> u16 {
        if address >= RAM_MIRRORS {
            self.ram_word(address)
        } else {
            self.read_device(address)
        }
    }

    #[inline(never)]
    fn read_word_slowly(&mut self, address: u32) -> u16 {
        if address < RAM_MIRRORS {
            return self.read_device(address);
        }
        let word = self.ram_word(address);
        self.log_read(address, 2, word);
        word
    }

    #[inline(never)]
    fn read_byte_slowly(&mut self, address: u32) -> u8 {
        if address < RAM_MIRRORS {
            return self.read_device_byte(address);
        }
        let byte = self.board.ram[address as usize & 0xFFFF];
        self.log_read(address, 1, byte.into());
        byte
    }

    #[inline]
    fn log_read(&mut self, address: u32, size: u8, value: u16) {
        if self.hooks.reads.overlaps(address as u16, size) && !self.refuses() {
            self.hooks.log(address as u16, size, value, None);
        }
    }

    #[inline]
    fn log_write(&mut self, address: u32, size: u8, old: u16, new: u16) {
        if self.hooks.writes.overlaps(address as u16, size) {
            self.hooks.log(address as u16, size, old, Some(new));
        }
    }

    #[inline(never)]
    fn write_word_slowly(&mut self, address: u32, word: u16) {
        if self.refuses() {
            return;
        }
        if address < RAM_MIRRORS {
            return self.write_device(address, word, Width::Word);
        }
        self.log_write(address, 2, self.ram_word(address), word);
        self.set_ram_word(address, word);
    }

    #[inline(never)]
    fn write_byte_slowly(&mut self, address: u32, byte: u8) {
        if self.refuses() {
            return;
        }
        if address < RAM_MIRRORS {
            return self.write_device_byte(address, byte);
        }
        let old = std::mem::replace(&mut self.board.ram[address as usize & 0xFFFF], byte);
        self.log_write(address, 1, old.into(), byte.into());
    }
}

#[inline(always)]
fn word_at(bytes: &[u8], offset: usize) -> u16 {
    u16::from_be_bytes([bytes[offset], bytes[offset + 1]])
}

impl lockstep_m68k::Bus for Bus {
    #[inline(always)]
    fn fetch(&mut self, address: u32) -> u16 {
        self.board.clock.now += BUS_CYCLE;
        self.board.open_bus = if address < self.plain_rom_end {
            self.rom_word(address)
        } else {
            self.fetch_outside_rom(address)
        };
        self.board.open_bus
    }

    #[inline(always)]
    fn read_byte(&mut self, address: u32) -> u8 {
        self.board.clock.now += BUS_CYCLE;
        if address >= self.plain_reads_from {
            self.board.ram[address as usize & 0xFFFF]
        } else if address < self.plain_rom_end {
            self.cartridge.window[address as usize % WINDOW]
        } else {
            self.read_byte_slowly(address)
        }
    }

    #[inline(always)]
    fn read_word(&mut self, address: u32) -> u16 {
        self.board.clock.now += BUS_CYCLE;
        if address >= self.plain_reads_from {
            self.ram_word(address)
        } else if address < self.plain_rom_end {
            self.rom_word(address)
        } else {
            self.read_word_slowly(address)
        }
    }

    #[inline(always)]
    fn write_byte(&mut self, address: u32, byte: u8) {
        self.board.clock.now += BUS_CYCLE;
        if address >= self.plain_writes_from {
            self.board.ram[address as usize & 0xFFFF] = byte;
        } else {
            self.write_byte_slowly(address, byte);
        }
    }

    #[inline(always)]
    fn write_word(&mut self, address: u32, word: u16) {
        self.board.clock.now += BUS_CYCLE;
        if address >= self.plain_writes_from {
            self.set_ram_word(address, word);
        } else {
            self.write_word_slowly(address, word);
        }
    }

    /// The bus arbiter does not understand the cycle that ends `TAS`, and its write is lost.
    fn write_locked(&mut self, _address: u32, _byte: u8) {
        self.board.clock.now += BUS_CYCLE;
    }

    #[inline(always)]
    fn idle(&mut self, cycles: u32) {
        self.board.clock.now += u64::from(cycles) * M68K_CYCLE;
    }

    #[inline(always)]
    fn interrupt_level(&self) -> u8 {
        self.board.interrupt_level
    }

    /// An autovectored acknowledge waits for the E clock, which ticks every ten cycles.
    fn acknowledge_interrupt(&mut self, _level: u8) {
        let board = &mut self.board;
        let phase = board.time_in_frame(board.clock.for_devices) / M68K_CYCLE % 10;
        board.clock.now += BUS_CYCLE + (6 + (10 - phase) % 10) * M68K_CYCLE;
        board.vdp.acknowledge_interrupt();
        board.interrupt_level = board.vdp.interrupt_level();
    }
}
