//! The VDP's ports at $C00000, and the hold that its DMA and its queue have on the 68000.

use lockstep_segacd::SegaCd;
use lockstep_vdp::{Change, DmaSource};

use super::{Bus, RAM_MIRRORS, word_at};
use crate::Cartridge;
use crate::cartridge::{Slot, WINDOW};
use crate::clock::{BUS_CYCLE, M68K_CYCLE};

const STATUS_BITS: u16 = 0x03FF;

impl Bus {
    pub(super) fn read_vdp(&mut self, address: u32) -> u16 {
        let board = &mut self.board;
        let word = match address & 0x1C {
            0x00 => {
                board.clock.wait_until(board.vdp.readable_at());
                board.vdp.read_data()
            }
            0x04 => {
                // As the instruction ends, so that a program can win a race with the interrupt.
                let end = board.clock.now + BUS_CYCLE;
                let status = board
                    .vdp
                    .read_status(end, board.clock.now.saturating_sub(board.clock.queue_lead));
                Some(status | board.open_bus & !STATUS_BITS)
            }
            0x08 | 0x0C => Some(board.vdp.read_counters(board.clock.for_devices)),
            0x18 | 0x1C => Some(board.open_bus),
            _ => None,
        };
        word.unwrap_or_else(|| {
            self.lock_up(address);
            self.board.open_bus
        })
    }

    pub(super) fn write_vdp(&mut self, address: u32, word: u16, writes_low: bool) {
        let board = &mut self.board;
        let now = board.clock.for_devices;
        match address & 0x1C {
            0x00 => {
                board.clock.note_queued_write();
                let written = board.vdp.write_data(word, now);
                if written.at > now {
                    board
                        .clock
                        .wait_until(board.next_tick(written.at, M68K_CYCLE));
                }
                self.show(written.change);
            }
            0x04 => {
                let change = board.vdp.write_control(word, now);
                if change.is_some() {
                    self.follow_interrupt_enables();
                    self.show(change);
                }
            }
            0x08 | 0x0C => self.lock_up(address),
            0x10 | 0x14 if writes_low => {
                board
                    .sound
                    .write_psg(now, word as u8, self.mixer.as_deref_mut());
            }
            _ => {}
        }
        if self.board.vdp.dma_wants_to_run()
            && let Some(end) = self.run_dma(self.board.clock.for_devices)
        {
            self.board.clock.note_queued_write();
            self.board.clock.wait_until(end);
        }
    }

    /// An interrupt that is switched off goes at once. One switched on takes a while to be seen.
    fn follow_interrupt_enables(&mut self) {
        let level = self.board.vdp.interrupt_level();
        if level > self.board.interrupt_level {
            self.attention_at = 0;
        } else {
            self.board.interrupt_level = level;
        }
    }

    fn show(&mut self, change: Option<Change>) {
        if let (Some(picture), Some(change)) = (&mut self.picture, change) {
            picture.retouch(&self.board.vdp, change, self.board.clock.for_devices);
        }
    }

    /// Runs a stretch of DMA. Returns until when the 68000 is without its bus, if it is.
    pub fn run_dma(&mut self, now: u64) -> Option<u64> {
        self.call_z80_back();
        let board = &mut self.board;
        let mut source = Memory {
            ram: &board.ram,
            cartridge: &self.cartridge,
            slot: &board.slot,
            plain_rom_end: self.plain_rom_end,
            sega_cd: board.sega_cd.as_deref_mut(),
            now,
        };
        let change = board.vdp.run_dma(now, &mut source);
        if let (Some(picture), Some(change)) = (&mut self.picture, change) {
            picture.retouch(&board.vdp, change, now);
        }
        let end = board.vdp.bus_taken_until()?;
        board.z80.wait_for_dma(end, board.vdp.dma_holds_bus());
        Some(end)
    }
}

/// What a transfer can read.
struct Memory<'a> {
    ram: &'a [u8; 0x10000],
    cartridge: &'a Cartridge,
    slot: &'a Slot,
    plain_rom_end: u32,
    sega_cd: Option<&'a mut SegaCd>,
    now: u64,
}

impl DmaSource for Memory<'_> {
    fn word(&mut self, address: u32) -> u16 {
        if address < self.plain_rom_end {
            word_at(&self.cartridge.window[..], address as usize)
        } else if address < WINDOW as u32 {
            if let Some(sega_cd) = &mut self.sega_cd {
                return sega_cd.read_for_dma(address, self.now);
            }
            u16::from_be_bytes([address, address | 1].map(|at| self.slot.read(self.cartridge, at)))
        } else {
            // Where nothing else answers, work RAM does.
            word_at(self.ram, address as usize & 0xFFFE)
        }
    }

    fn bytes(&self, address: u32, length: usize) -> Option<&[u8]> {
        let rest = if address >= RAM_MIRRORS {
            &self.ram[address as usize & 0xFFFF..]
        } else {
            self.cartridge.window[..self.plain_rom_end as usize].get(address as usize..)?
        };
        rest.get(..length)
    }
}
