//! The gate array as the second CPU sees it, from $FF8000.

use crate::board::Board;
use crate::gate_array::Write;
use crate::transfer::Destination;

const RESET: u32 = 0x00;
const MEMORY_MODE: u32 = 0x02;
const CDC_MODE: u32 = 0x04;
const CDC_DATA: u32 = 0x06;
const HOST_DATA: u32 = 0x08;
const DMA_ADDRESS: u32 = 0x0A;
const STOPWATCH: u32 = 0x0C;
const FLAGS: u32 = 0x0E;
const STATUSES: u32 = 0x20;
const TIMER: u32 = 0x30;
const INTERRUPT_MASK: u32 = 0x32;
const FADER: u32 = 0x34;
const DRIVE_CONTROL: u32 = 0x36;
const DRIVE_STATUS: u32 = 0x38;
const DRIVE_COMMAND: u32 = 0x42;
const FONT_COLOURS: u32 = 0x4C;
const FONT_BITS: u32 = 0x4E;
const FONT_DATA: u32 = 0x50;
const ASIC: u32 = 0x58;
const ASIC_END: u32 = 0x68;
/// Read-only on the real chip. The built-in BIOS asks for its services here.
const BIOS_PORT: u32 = 0x1FE;

const HOST_CLOCK: u8 = 0x04;

impl Board {
    #[inline]
    pub fn peek_sub_register(&self, offset: u32) -> u16 {
        let array = &self.gate_array;
        let pair = |high: u8, low: u8| u16::from_be_bytes([high, low]);
        let nibbles = |packet: &[u8], at: u32| pair(packet[at as usize], packet[at as usize + 1]);
        match offset {
            RESET => pair(array.leds, 1),
            MEMORY_MODE => pair(array.write_protection(), self.word_ram.mode_for_sub()),
            CDC_MODE => pair(self.transfer.mode(), self.cdc.register),
            HOST_DATA => self.transfer.word,
            DMA_ADDRESS => (self.transfer.address >> 3) as u16,
            STOPWATCH => array.stopwatch.read(self.clock),
            FLAGS..TIMER => array.communication.read(offset),
            TIMER => array.timer.setting().into(),
            INTERRUPT_MASK => array.interrupts.enabled().into(),
            DRIVE_CONTROL => pair(
                self.drive.is_mute().into(),
                u8::from(self.link.enabled) * HOST_CLOCK,
            ),
            DRIVE_STATUS..DRIVE_COMMAND => nibbles(&self.link.status, offset - DRIVE_STATUS),
            DRIVE_COMMAND..FONT_COLOURS => nibbles(&self.link.command, offset - DRIVE_COMMAND),
            FONT_COLOURS => array.font.colours.into(),
            FONT_BITS => array.font.bits,
            FONT_DATA..ASIC => array.font.word((offset - FONT_DATA) / 2),
            ASIC..ASIC_END => self.asic.read(offset),
            _ => 0,
        }
    }

    #[inline]
    pub fn read_sub_register(&mut self, offset: u32, odd: bool) -> u16 {
        if !matches!(offset, RESET | MEMORY_MODE | FLAGS..TIMER | ASIC..ASIC_END) {
            self.limit_skip(0);
        }
        match offset {
            CDC_MODE | DMA_ADDRESS => self.run_dma(),
            CDC_DATA if odd => return self.change(|board| board.cdc.read()).into(),
            HOST_DATA => return self.take_word(Destination::SubCpu),
            ASIC..ASIC_END => {
                self.run_asic();
                self.limit_skip(self.asic.row_ends_at().unwrap_or(u64::MAX));
            }
            _ => {}
        }
        self.peek_sub_register(offset)
    }

    pub fn write_sub_register(&mut self, offset: u32, write: Write) {
        let array = &mut self.gate_array;
        let either_byte = write.value as u8;
        match offset {
            HOST_DATA => _ = self.take_word(Destination::SubCpu),
            STOPWATCH => array.stopwatch.clear(self.clock),
            FLAGS => array.communication.sub_flags = either_byte,
            STATUSES..TIMER => {
                let status = &mut array.communication.statuses[offset as usize / 2 % 8];
                *status = write.over(*status);
            }
            INTERRUPT_MASK => {
                let enabled = write.over(array.interrupts.enabled().into());
                array.interrupts.enable(enabled as u8);
            }
            FADER => self.fader.set(write.value >> 4 & 0x7FF),
            DRIVE_CONTROL => {
                if let Some(control) = write.low() {
                    self.link.enabled = control & HOST_CLOCK != 0;
                }
            }
            DRIVE_COMMAND..FONT_COLOURS => {
                for (at, nibble) in write.bytes(offset - DRIVE_COMMAND) {
                    (self.link).write_command(at as usize, nibble, &mut self.drive);
                }
            }
            FONT_COLOURS => array.font.colours = either_byte,
            FONT_BITS => array.font.bits = write.over(array.font.bits),
            BIOS_PORT if self.bios.is_some() => {
                self.bios_request = Some(write.value);
                self.yield_cpu();
            }
            _ => self.change(|board| board.write_timed_register(offset, write)),
        }
    }

    /// The registers that start, stop or redirect something that takes time.
    fn write_timed_register(&mut self, offset: u32, write: Write) {
        let either_byte = write.value as u8;
        match offset {
            RESET => {
                if let Some(leds) = write.high() {
                    self.gate_array.leds = leds & 3;
                }
                if write.low().is_some_and(|reset| reset & 1 == 0) {
                    self.reset_peripherals();
                }
            }
            MEMORY_MODE => self.word_ram.set_mode_from_sub(either_byte),
            CDC_MODE => {
                if let Some(destination) = write.high() {
                    self.set_destination(destination);
                }
                if let Some(register) = write.low() {
                    self.cdc.register = register & 0x1F;
                }
            }
            CDC_DATA if write.low().is_some_and(|byte| self.cdc.write(byte)) => {
                self.start_transfer();
            }
            DMA_ADDRESS => self.transfer.address = u32::from(write.value) << 3,
            TIMER => self.gate_array.timer.set(either_byte, self.clock),
            ASIC..ASIC_END => {
                let word = write.over(self.asic.read(offset));
                self.asic.write(offset, word, self.clock);
            }
            _ => {}
        }
    }
}
