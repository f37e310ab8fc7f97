//! The Z80's bus, and how the two processors borrow each other's.

mod ahead;
mod run;

use lockstep_z80::Z80;

use super::{Bus, RAM_MIRRORS};
use crate::clock::{M68K_CYCLE, Z80_CYCLE};
pub(crate) use ahead::Ahead;
use ahead::Debt;
pub(crate) use run::Parked;

const RAM_SIZE: usize = 0x2000;
const FM_START: u16 = 0x4000;
const BANK_REGISTER: u16 = 0x6000;
const VDP_START: u16 = 0x7F00;
const PSG: u16 = 0x7F11;
const WINDOW_START: u16 = 0x8000;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Z80Side {
    cpu: Z80,
    /// It runs behind the 68000, and catches up at the end of each slice or when its bus is asked for.
    now: u64,
    in_reset: bool,
    bus_requested: bool,
    /// It wants the 68000's bus, which a DMA has.
    waits_for_dma: bool,
    pub interrupt: bool,
    /// Where on the 68000's bus its upper 32 KiB lie.
    window: u32,
    ram: [u8; RAM_SIZE],
}

impl Default for Z80Side {
    fn default() -> Self {
        Self {
            cpu: Z80::new(),
            now: 0,
            in_reset: true,
            bus_requested: false,
            waits_for_dma: false,
            interrupt: false,
            window: 0,
            ram: [0; RAM_SIZE],
        }
    }
}

impl Z80Side {
    fn is_running(&self) -> bool {
        !(self.in_reset || self.bus_requested || self.waits_for_dma)
    }

    pub fn bus_granted(&self) -> bool {
        self.bus_requested && !self.in_reset
    }

    pub fn peek(&self, address: u16) -> u8 {
        if address < FM_START {
            self.ram[usize::from(address) % RAM_SIZE]
        } else {
            0xFF
        }
    }

    pub fn wait_for_dma(&mut self, until: u64, continues: bool) {
        if self.waits_for_dma {
            self.now = until;
            self.waits_for_dma = continues;
        }
    }
}

impl Bus {
    /// Changes the Z80's control lines at the 68000's present time.
    fn control_z80(&mut self, change: impl FnOnce(&mut Z80Side)) {
        let now = self.board.clock.for_devices;
        let was_running = self.board.z80.is_running();
        self.run_z80(now);
        self.settle_z80();
        change(&mut self.board.z80);
        if !was_running && self.board.z80.is_running() {
            self.board.z80.now = self.board.next_tick(now, Z80_CYCLE);
        }
    }

    pub(super) fn request_z80_bus(&mut self, requested: bool) {
        if requested != self.board.z80.bus_requested {
            self.control_z80(|z80| z80.bus_requested = requested);
        }
    }

    /// The FM chip is on the same reset line.
    pub(super) fn set_z80_reset(&mut self, asserted: bool) {
        if asserted || self.board.z80.in_reset {
            let now = self.board.clock.for_devices;
            self.control_z80(|z80| z80.in_reset = asserted);
            self.board.z80.cpu.reset();
            self.board.sound.reset_fm(now, self.mixer.as_deref_mut());
        }
    }

    pub(super) fn hold_z80_in_reset(&mut self) {
        self.set_z80_reset(true);
        self.board.z80.bus_requested = false;
        self.board.z80.window = 0;
    }

    /// The 68000 crosses to the Z80's bus, if it has been granted. Returns the address there.
    fn cross_to_z80_bus(&mut self, address: u32) -> Option<u16> {
        if !self.board.z80.bus_granted() {
            return None;
        }
        self.board.clock.wait(M68K_CYCLE);
        let local = address as u16 % WINDOW_START;
        if local >= VDP_START {
            // That would need the bus that the 68000 is itself holding.
            self.lock_up(address);
            return None;
        }
        Some(local)
    }

    pub(super) fn read_z80_bus(&mut self, address: u32) -> Option<u8> {
        let local = self.cross_to_z80_bus(address)?;
        Some(self.read_beside_z80(local, self.board.clock.for_devices))
    }

    pub(super) fn write_z80_bus(&mut self, address: u32, byte: u8) {
        if let Some(local) = self.cross_to_z80_bus(address) {
            self.write_beside_z80(local, byte, self.board.clock.for_devices);
        }
    }

    fn read_beside_z80(&mut self, address: u16, now: u64) -> u8 {
        match address {
            FM_START..BANK_REGISTER => self.board.sound.read_fm(now, address as u8 & 3),
            _ => self.board.z80.peek(address),
        }
    }

    #[inline]
    fn write_beside_z80(&mut self, address: u16, byte: u8, now: u64) {
        let board = &mut self.board;
        match address {
            ..FM_START => board.z80.ram[usize::from(address) % RAM_SIZE] = byte,
            FM_START..BANK_REGISTER => {
                board
                    .sound
                    .write_fm(now, address as u8 & 3, byte, self.mixer.as_deref_mut());
            }
            // Nine bits, shifted in from the top, one to a write.
            BANK_REGISTER..0x6100 => {
                board.z80.window = (board.z80.window >> 1 | u32::from(byte & 1) << 23) & 0xFF_8000;
            }
            _ => {}
        }
    }

    /// The Z80 takes the 68000's bus at `now`, which delays both. Returns when it has it.
    /// Its instruction `began` earlier.
    fn cross_to_main_bus(&mut self, began: u64, mut now: u64) -> u64 {
        let board = &mut self.board;
        if let Some(end) = board.vdp.bus_taken_until().filter(|&end| now < end) {
            now = end;
            board.z80.waits_for_dma = board.vdp.dma_holds_bus();
        }
        let just_missed_a_cycle = board.time_in_frame(now) % M68K_CYCLE >= 5;
        let delay = (10 + u64::from(just_missed_a_cycle)) * M68K_CYCLE;
        match &mut self.z80_ahead {
            Some(ahead) => ahead.owe(began, Debt::Delay(delay as u8)),
            None => board.clock.wait(delay),
        }
        now + 3 * Z80_CYCLE
    }

    fn main_bus_address(&self, address: u16) -> u32 {
        match address.checked_sub(WINDOW_START) {
            Some(offset) => self.board.z80.window | u32::from(offset),
            None => 0xC0_0000 | u32::from(address & 0xFF),
        }
    }

    /// Makes an access to a device of the 68000's at the Z80's time, without disturbing the 68000.
    fn as_z80<T>(&mut self, now: u64, access: impl FnOnce(&mut Self) -> T) -> T {
        let board = &mut self.board;
        let saved = (board.clock.clone(), board.open_bus, self.hooks.polled);
        (board.clock.now, board.clock.for_devices, board.open_bus) = (now, now, 0xFFFF);
        let result = access(self);
        (self.board.clock, self.board.open_bus, self.hooks.polled) = saved;
        result
    }

    #[inline]
    fn z80_read(&mut self, address: u16, now: u64) -> u8 {
        if address < VDP_START {
            return self.read_beside_z80(address, now);
        }
        let address = self.main_bus_address(address);
        if address < self.plain_rom_end {
            self.cartridge.window[address as usize]
        } else if let Some(ahead) = &mut self.z80_ahead {
            ahead.is_spoilt = true;
            0xFF
        } else if address < RAM_MIRRORS && self.is_open_to_z80(address) {
            self.as_z80(now, |bus| bus.read_device_byte(address))
        } else {
            // Work RAM can be written from here, but not read.
            0xFF
        }
    }

    #[inline(never)]
    fn z80_write(&mut self, address: u16, byte: u8, began: u64, now: u64) {
        if address < VDP_START {
            return self.write_beside_z80(address, byte, now);
        }
        let has_psg = address == PSG && !self.is_vdp_locked();
        if let Some(ahead) = &mut self.z80_ahead {
            ahead.is_spoilt |= !has_psg;
            return ahead.owe(began, Debt::PsgWrite(byte));
        }
        let address = self.main_bus_address(address);
        self.written_by_z80 = true;
        if address >= RAM_MIRRORS {
            self.board.ram[address as usize & 0xFFFF] = byte;
        } else if self.is_open_to_z80(address) {
            self.as_z80(now, |bus| bus.write_device_byte(address, byte));
        }
    }
}
