//! The add-on as the first CPU sees it: 8 MiB from address 0, and the gate array at $A12000.
//!
//! Times are master clocks of the console. The second CPU catches up before any access whose result
//! it could change, or that it could notice.

use crate::board::Board;
use crate::gate_array::{Interrupt, Write};
use crate::transfer::Destination;
use crate::{SegaCd, bios, word_ram};

const WORD_RAM: u32 = 0x20_0000;
const WORD_RAM_END: u32 = 0x40_0000;
const CARTRIDGE_SLOT_END: u32 = 0x80_0000;
/// Below Word RAM, the BIOS and the window on Program RAM take turns.
const WINDOW_SIZE: u32 = 0x2_0000;
const LINE_VECTOR_IN_ROM: u32 = 0x70;

const CONTROL: u32 = 0x00;
const MEMORY_MODE: u32 = 0x02;
const CDC_MODE: u32 = 0x04;
const LINE_VECTOR: u32 = 0x06;
const HOST_DATA: u32 = 0x08;
const STOPWATCH: u32 = 0x0C;
const FLAGS: u32 = 0x0E;
const COMMANDS: u32 = 0x10;
const STATUSES: u32 = 0x20;
const STATUSES_END: u32 = 0x30;
/// Unused on the real chip. The built-in BIOS reports a call that it lacks here.
const BIOS_PORT: u32 = 0x3E;

enum Place {
    Bios(u32),
    ProgramRam(u32),
    WordRam(u32),
    /// Where a RAM cartridge would be.
    EmptySlot,
    Register(u32),
}

#[inline]
fn decode(address: u32) -> Place {
    let address = address & !1;
    match address {
        ..WORD_RAM if address & WINDOW_SIZE == 0 => Place::Bios(address % WINDOW_SIZE),
        ..WORD_RAM => Place::ProgramRam(address % WINDOW_SIZE),
        WORD_RAM..WORD_RAM_END => Place::WordRam(address),
        WORD_RAM_END..CARTRIDGE_SLOT_END => Place::EmptySlot,
        _ => Place::Register(address & 0x3F),
    }
}

#[inline(always)]
fn word_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_be_bytes([bytes[at], bytes[at + 1]])
}

impl SegaCd {
    /// Whether the add-on answers at an address of the first CPU.
    #[inline]
    pub fn answers(address: u32) -> bool {
        address < CARTRIDGE_SLOT_END || address >> 8 == 0xA120
    }

    /// The word around `address`, if it is in memory that only the first CPU can change. Sonic CD
    /// runs its levels from Word RAM, so this is the path that has to be quick.
    #[inline]
    pub fn plain_word(&self, address: u32) -> Option<u16> {
        let word_ram = &self.board.word_ram;
        match decode(address) {
            Place::WordRam(_) if word_ram.main_has_all() => {
                let at = address as usize & (word_ram::SIZE - 2);
                Some(word_at(&word_ram.bytes[..], at))
            }
            Place::Bios(_) => Some(self.peek_word(address)),
            _ => None,
        }
    }

    /// The word around `address`.
    pub fn read(&mut self, address: u32, now: u64) -> u16 {
        if let Some(word) = self.plain_word(address) {
            return word;
        }
        match decode(address) {
            Place::Register(offset) => {
                self.run_until(now);
                (self.stall_watch).note_poll((COMMANDS..STATUSES).contains(&offset));
                match offset {
                    CDC_MODE => self.board.run_dma(),
                    HOST_DATA => return self.board.take_word(Destination::MainCpu),
                    _ => return self.board.main_register(offset),
                }
            }
            _ => self.run_until(now),
        }
        self.peek_word(address)
    }

    /// Word RAM answers the VDP's DMA one word late, so programs start it two bytes further on.
    pub fn read_for_dma(&mut self, address: u32, now: u64) -> u16 {
        match decode(address) {
            Place::WordRam(_) => self.read(WORD_RAM | (address - 2), now),
            _ => self.read(address, now),
        }
    }

    /// The word around `address`, with no side effects.
    pub fn peek_word(&self, address: u32) -> u16 {
        let board = &self.board;
        match decode(address) {
            Place::Bios(LINE_VECTOR_IN_ROM) => 0xFFFF,
            Place::Bios(at) if at == LINE_VECTOR_IN_ROM + 2 => board.gate_array.line_vector,
            Place::Bios(at) => word_at(&self.rom[..], at as usize),
            Place::ProgramRam(offset) => {
                (board.window_index(offset)).map_or(0, |at| word_at(&board.program_ram[..], at))
            }
            Place::WordRam(offset) => (board.word_ram.main_index(offset))
                .map_or(0, |at| word_at(&board.word_ram.bytes[..], at)),
            Place::EmptySlot => 0xFFFF,
            Place::Register(offset) => board.main_register(offset),
        }
    }

    pub fn write_byte(&mut self, address: u32, value: u8, now: u64) {
        self.write(address, Write::byte(address, value), now);
    }

    pub fn write_word(&mut self, address: u32, value: u16, now: u64) {
        self.write(address, Write::word(value), now);
    }

    fn write(&mut self, address: u32, write: Write, now: u64) {
        let place = decode(address);
        if !(matches!(place, Place::WordRam(_)) && self.board.word_ram.main_has_all()) {
            self.run_until(now);
        }
        let board = &mut self.board;
        let (at, bytes) = match place {
            Place::Bios(_) | Place::EmptySlot => return,
            Place::ProgramRam(offset) => (board.window_index(offset), &mut board.program_ram[..]),
            Place::WordRam(offset) => (
                board.word_ram.main_index(offset),
                &mut board.word_ram.bytes[..],
            ),
            Place::Register(offset) => return self.write_register(offset, write, now),
        };
        if let Some(at) = at {
            let word = write.over(word_at(bytes, at));
            bytes[at..at + 2].copy_from_slice(&word.to_be_bytes());
        }
    }

    fn write_register(&mut self, offset: u32, write: Write, now: u64) {
        if offset == CONTROL {
            // An instruction that has begun cannot be interrupted or stopped.
            self.run_to_cycle(self.cycle_at(now));
        }
        let board = &mut self.board;
        let array = &mut board.gate_array;
        match offset {
            CONTROL => {
                if write.high().is_some_and(|request| request & 1 != 0) {
                    array.interrupts.raise(Interrupt::MainCpu);
                }
                if let Some(control) = write.low() {
                    self.control_sub_cpu(control & 1 == 0, control & 2 != 0);
                }
            }
            MEMORY_MODE => {
                if let Some(blocks) = write.high() {
                    array.set_write_protection(blocks);
                }
                if let Some(mode) = write.low() {
                    array.program_bank = mode >> 6;
                    board.change(|board| board.word_ram.set_mode_from_main(mode));
                }
            }
            LINE_VECTOR => array.line_vector = write.over(array.line_vector),
            HOST_DATA => _ = board.take_word(Destination::MainCpu),
            FLAGS => array.communication.main_flags = write.value as u8,
            COMMANDS..STATUSES => {
                let command = &mut array.communication.commands[offset as usize / 2 % 8];
                *command = write.over(*command);
            }
            BIOS_PORT if board.bios.is_some() => board.fail(bios::lacking_in_library(write.value)),
            _ => {}
        }
    }

    pub(crate) fn control_sub_cpu(&mut self, reset: bool, request_bus: bool) {
        let starts = self.board.gate_array.sub_in_reset && !reset;
        self.board.change(|board| {
            board.gate_array.sub_in_reset = reset;
            board.gate_array.bus_requested = request_bus;
        });
        if starts {
            self.board.awaited_writes = None;
            self.cpu.reset(&mut self.board);
        }
    }
}

impl Board {
    /// The first CPU reaches Program RAM only while it holds the second.
    fn window_index(&self, offset: u32) -> Option<usize> {
        let start = u32::from(self.gate_array.program_bank) * WINDOW_SIZE;
        (self.gate_array.holds_sub_cpu()).then_some((start + offset) as usize)
    }

    #[inline]
    fn main_register(&self, offset: u32) -> u16 {
        let array = &self.gate_array;
        let pair = |high: u8, low: u8| u16::from_be_bytes([high, low]);
        match offset {
            CONTROL => pair(
                u8::from(array.interrupts.is_enabled(Interrupt::MainCpu)) << 7
                    | u8::from(array.interrupts.is_pending(Interrupt::MainCpu)),
                u8::from(array.bus_requested) << 1 | u8::from(!array.sub_in_reset),
            ),
            MEMORY_MODE => pair(
                array.write_protection(),
                array.program_bank << 6 | self.word_ram.mode(),
            ),
            CDC_MODE => pair(self.transfer.mode(), 0),
            LINE_VECTOR => array.line_vector,
            HOST_DATA => self.transfer.word,
            STOPWATCH => array.stopwatch.read(self.clock),
            FLAGS..STATUSES_END => array.communication.read(offset),
            _ => 0,
        }
    }
}
