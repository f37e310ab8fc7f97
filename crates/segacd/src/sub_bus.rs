//! The second CPU's memory map. It decodes 20 address bits.

use lockstep_m68k::Bus;

use crate::board::{Board, PROGRAM_RAM_SIZE};
use crate::gate_array::Write;

const CYCLES_PER_ACCESS: u64 = 4;
const PROGRAM_RAM_END: u32 = PROGRAM_RAM_SIZE as u32;

enum Area {
    ProgramRam,
    WordRam,
    BackupRam,
    Pcm,
    Registers,
}

/// The area, and the even address within the first megabyte.
#[inline]
fn decode(address: u32) -> (Area, u32) {
    let address = address & 0xF_FFFE;
    let area = match address {
        ..PROGRAM_RAM_END => Area::ProgramRam,
        PROGRAM_RAM_END..0xE_0000 => Area::WordRam,
        0xE_0000..0xF_0000 => Area::BackupRam,
        0xF_0000..0xF_8000 => Area::Pcm,
        _ => Area::Registers,
    };
    (area, address)
}

fn backup_index(address: u32) -> usize {
    address as usize / 2 % crate::backup::SIZE
}

impl Board {
    #[inline(always)]
    fn program_word(&self, address: u32) -> u16 {
        let at = address as usize & (PROGRAM_RAM_SIZE - 2);
        u16::from_be_bytes([self.program_ram[at], self.program_ram[at + 1]])
    }

    /// A word as the second CPU would read it, with no side effects.
    pub fn peek_word(&self, address: u32) -> u16 {
        match decode(address) {
            (Area::ProgramRam, address) => self.program_word(address),
            (Area::WordRam, address) => {
                u16::from_be_bytes([address, address + 1].map(|at| self.word_ram.read_as_sub(at)))
            }
            (Area::BackupRam, address) => self.backup_ram[backup_index(address)].into(),
            (Area::Pcm, address) => self.pcm.read(address >> 1).into(),
            (Area::Registers, address) => self.peek_sub_register(address & 0x1FF),
        }
    }

    pub fn peek(&self, address: u32) -> u8 {
        self.peek_word(address).to_be_bytes()[address as usize & 1]
    }

    /// `odd` says whether the word's low byte is among those read.
    #[inline(never)]
    fn read_elsewhere(&mut self, address: u32, odd: bool) -> u16 {
        match decode(address) {
            (Area::WordRam, _) if self.word_ram.main_has_all() => _ = self.await_word_ram(),
            (Area::WordRam, _) => self.run_word_ram_writers(),
            (Area::Pcm, _) => self.run_pcm(),
            (Area::Registers, register) => {
                let word = self.read_sub_register(register & 0x1FF, odd);
                if self.log.0.is_some() {
                    self.log_read(address, word);
                }
                return word;
            }
            _ => {}
        }
        self.limit_skip(0);
        self.peek_word(address)
    }

    #[inline(never)]
    pub fn write_anywhere(&mut self, address: u32, write: Write) {
        self.limit_skip(0);
        if self.log.0.is_some() {
            self.log_write(address, write);
        }
        match (decode(address), write.low()) {
            ((Area::ProgramRam, address), _) if address >= self.gate_array.protected_below => {
                let word = write.over(self.program_word(address)).to_be_bytes();
                self.program_ram[address as usize..][..2].copy_from_slice(&word);
            }
            ((Area::WordRam, address), _) if self.word_ram.main_has_all() => {
                self.await_word_ram().push((address, write));
            }
            ((Area::WordRam, address), _) => {
                self.run_word_ram_writers();
                self.write_word_ram(address, write);
            }
            ((Area::BackupRam, address), Some(byte)) => {
                self.backup_ram[backup_index(address)] = byte;
            }
            ((Area::Pcm, address), Some(byte)) => {
                self.run_pcm();
                self.pcm.write(address >> 1, byte);
            }
            ((Area::Registers, address), _) => self.write_sub_register(address & 0x1FF, write),
            _ => {}
        }
    }

    #[inline]
    fn run_word_ram_writers(&mut self) {
        self.run_asic();
        if self.cdc.bytes_left() != 0 {
            self.run_dma();
        }
    }

    pub fn write_word_ram(&mut self, address: u32, write: Write) {
        if let Some(byte) = write.high() {
            self.word_ram.write_as_sub(address, byte);
        }
        if let Some(byte) = write.low() {
            self.word_ram.write_as_sub(address + 1, byte);
        }
    }

    /// The real CPU freezes inside the access. Ours finishes its instruction first.
    fn await_word_ram(&mut self) -> &mut Vec<(u32, Write)> {
        self.yield_cpu();
        self.awaited_writes.get_or_insert_default()
    }

    #[inline(always)]
    fn is_writable_program_ram(&self, address: u32) -> bool {
        (self.gate_array.protected_below..self.quick_writes_below.0).contains(&address)
    }
}

impl Bus for Board {
    #[inline(always)]
    fn read_byte(&mut self, address: u32) -> u8 {
        self.clock += CYCLES_PER_ACCESS;
        if address < PROGRAM_RAM_END {
            return self.program_ram[address as usize];
        }
        let odd = address & 1 != 0;
        self.read_elsewhere(address, odd).to_be_bytes()[usize::from(odd)]
    }

    #[inline(always)]
    fn read_word(&mut self, address: u32) -> u16 {
        self.clock += CYCLES_PER_ACCESS;
        if address < PROGRAM_RAM_END {
            return self.program_word(address);
        }
        self.read_elsewhere(address, true)
    }

    #[inline(always)]
    fn write_byte(&mut self, address: u32, value: u8) {
        self.clock += CYCLES_PER_ACCESS;
        if self.is_writable_program_ram(address) {
            self.program_ram[address as usize] = value;
        } else {
            self.write_anywhere(address, Write::byte(address, value));
        }
    }

    #[inline(always)]
    fn write_word(&mut self, address: u32, value: u16) {
        self.clock += CYCLES_PER_ACCESS;
        if self.is_writable_program_ram(address) {
            let at = address as usize & (PROGRAM_RAM_SIZE - 2);
            [self.program_ram[at], self.program_ram[at + 1]] = value.to_be_bytes();
        } else {
            self.write_anywhere(address, Write::word(value));
        }
    }

    #[inline(always)]
    fn idle(&mut self, cycles: u32) {
        self.clock += u64::from(cycles);
    }

    #[inline(always)]
    fn interrupt_level(&self) -> u8 {
        self.gate_array.interrupts.level()
    }

    fn acknowledge_interrupt(&mut self, level: u8) {
        self.clock += CYCLES_PER_ACCESS;
        self.gate_array.interrupts.acknowledge(level);
    }
}
