//! The memory map below work RAM: which device answers where.

use lockstep_segacd::SegaCd;

use super::{Bus, RAM_MIRRORS};
use crate::board::TMSS_KEY;

const FIRST_PAD_DATA: usize = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    Byte,
    Word,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Device {
    Cartridge,
    /// $A130xx, which is wired to the cartridge.
    CartridgeRegisters,
    Z80Bus,
    Io,
    Z80BusRequest,
    Z80Reset,
    Tmss,
    Vdp,
    /// The cycle ends, but nothing drives the data lines.
    Nothing,
    /// The cycle never ends.
    NoAnswer,
}

impl Bus {
    #[inline]
    pub(super) fn is_vdp_locked(&self) -> bool {
        self.board.tmss.is_some_and(|written| written != TMSS_KEY)
    }

    #[inline]
    fn device_at(&self, address: u32) -> Device {
        const VDP_LINES: u32 = 0xE7_00E0;
        if address & VDP_LINES == 0xC0_0000 {
            return if self.is_vdp_locked() {
                Device::NoAnswer
            } else {
                Device::Vdp
            };
        }
        match address {
            ..0x40_0000 => Device::Cartridge,
            0x40_0000..0x80_0000 => Device::Nothing,
            0xA0_0000..0xA1_0000 => Device::Z80Bus,
            0xA1_0000..0xA1_0020 => Device::Io,
            0xA1_1100..0xA1_1200 => Device::Z80BusRequest,
            0xA1_1200..0xA1_1300 => Device::Z80Reset,
            0xA1_3000..0xA1_3100 => Device::CartridgeRegisters,
            0xA1_4000..0xA1_4004 => Device::Tmss,
            0xA1_0020..0xA1_0100
            | 0xA1_1000..0xA1_1100
            | 0xA1_1300..0xA1_1400
            | 0xA1_2000..0xA1_2100
            | 0xA1_4004..0xA1_4200
            | 0xA1_4400..0xA1_4500
            | 0xA1_5000..0xA1_5100 => Device::Nothing,
            _ => Device::NoAnswer,
        }
    }

    pub fn peek(&self, address: u32) -> u8 {
        if address >= RAM_MIRRORS {
            return self.board.ram[address as usize & 0xFFFF];
        }
        if let Some(sega_cd) = &self.board.sega_cd
            && SegaCd::answers(address)
        {
            return sega_cd.peek_word(address).to_be_bytes()[address as usize & 1];
        }
        match self.device_at(address) {
            Device::Cartridge => self.board.slot.read(&self.cartridge, address),
            Device::Z80Bus => {
                let settled = self.with_z80_called_back();
                (settled.as_deref().unwrap_or(self).board.z80).peek(address as u16 & 0x7FFF)
            }
            _ => 0xFF,
        }
    }

    pub(super) fn peek_word(&self, address: u32) -> u16 {
        u16::from_be_bytes([self.peek(address & !1), self.peek(address | 1)])
    }

    /// All 16 data lines. For a byte, the address says which half counts.
    #[inline]
    pub(super) fn read_device(&mut self, address: u32) -> u16 {
        if let Some(word) = (self.board.sega_cd.as_ref()).and_then(|cd| cd.plain_word(address)) {
            return word;
        }
        let open_bus = self.board.open_bus;
        if self.refuses() {
            return open_bus;
        }
        if let Some(sega_cd) = &mut self.board.sega_cd
            && SegaCd::answers(address)
        {
            self.board.clock.hide_refresh_in_access();
            return sega_cd.read(address, self.board.clock.now);
        }
        match self.device_at(address) {
            Device::Vdp => self.read_vdp(address),
            Device::Cartridge => self.peek_word(address),
            Device::Z80Bus => self.read_z80_bus(address).map_or(open_bus, on_both_halves),
            Device::Io => {
                let now = self.board.clock.for_devices;
                on_both_halves(self.board.io.read(io_register(address), now))
            }
            Device::Z80BusRequest => {
                open_bus & !0x100 | u16::from(!self.board.z80.bus_granted()) << 8
            }
            Device::CartridgeRegisters | Device::Z80Reset | Device::Tmss | Device::Nothing => {
                open_bus
            }
            Device::NoAnswer => {
                self.lock_up(address);
                open_bus
            }
        }
    }

    pub(super) fn read_device_byte(&mut self, address: u32) -> u8 {
        self.read_device(address).to_be_bytes()[address as usize & 1]
    }

    /// The 68000 puts a byte on both halves of the bus, and some devices take both.
    pub(super) fn write_device_byte(&mut self, address: u32, byte: u8) {
        self.write_device(address, on_both_halves(byte), Width::Byte);
    }

    #[inline]
    pub(super) fn write_device(&mut self, address: u32, word: u16, width: Width) {
        let [high, low] = word.to_be_bytes();
        if let Some(sega_cd) = &mut self.board.sega_cd
            && SegaCd::answers(address)
        {
            return match width {
                Width::Byte => sega_cd.write_byte(address, low, self.board.clock.now),
                Width::Word => sega_cd.write_word(address, word, self.board.clock.now),
            };
        }
        let writes_high = address & 1 == 0;
        let writes_low = width == Width::Word || address & 1 == 1;
        let lanes = [
            (writes_high, address & !1, high),
            (writes_low, address | 1, low),
        ]
        .into_iter()
        .filter_map(|(written, address, byte)| written.then_some((address, byte)));
        match self.device_at(address) {
            Device::Vdp => self.write_vdp(address, word, writes_low),
            Device::Cartridge => {
                lanes.for_each(|(address, byte)| {
                    self.board.slot.write(&self.cartridge, address, byte)
                });
            }
            Device::CartridgeRegisters => {
                self.board
                    .slot
                    .write_register(&self.cartridge, address as u8, low);
                self.update_fast_paths();
            }
            Device::Z80Bus => self.write_z80_bus(address, high),
            Device::Io if writes_low => self.write_io(io_register(address), low),
            Device::Z80BusRequest if writes_high => self.request_z80_bus(high & 1 != 0),
            Device::Z80Reset if writes_high => self.set_z80_reset(high & 1 == 0),
            Device::Tmss => {
                self.call_z80_back();
                if let Some(written) = &mut self.board.tmss {
                    lanes.for_each(|(address, byte)| written[address as usize & 3] = byte);
                }
            }
            Device::Io | Device::Z80BusRequest | Device::Z80Reset | Device::Nothing => {}
            Device::NoAnswer => self.lock_up(address),
        }
    }

    fn write_io(&mut self, register: usize, byte: u8) {
        self.board
            .io
            .write(register, byte, self.board.clock.for_devices);
        if register == FIRST_PAD_DATA && byte == 0 && self.hooks.stop_on_poll {
            self.hooks.polled = true;
            self.attention_at = 0;
        }
    }

    /// Whether the Z80 can reach `address` through its window. It cannot reach its own bus or controls.
    pub(super) fn is_open_to_z80(&self, address: u32) -> bool {
        !matches!(
            self.device_at(address),
            Device::Z80Bus | Device::Z80BusRequest | Device::Z80Reset | Device::Nothing
        )
    }
}

fn io_register(address: u32) -> usize {
    address as usize >> 1 & 0xF
}

fn on_both_halves(byte: u8) -> u16 {
    u16::from_be_bytes([byte, byte])
}
