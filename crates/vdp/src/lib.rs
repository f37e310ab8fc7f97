//! The Mega Drive's video chip (VDP).
//!
//! [`Vdp`] is all that a program can observe, as plain data. [`Picture`] is kept apart from it and
//! only reads it, so drawing cannot change how a program runs.
//!
//! Times are master clock cycles since power-on. A line begins where the vertical counter steps and
//! the horizontal interrupt is raised, and a frame begins with its vertical blank.

mod beam;
mod dma;
mod fifo;
mod interrupts;
mod memory;
mod ports;
mod registers;
mod render;
mod sprite_flags;
#[cfg(test)]
mod tests;

pub use beam::{LINE_CYCLES, Standard};
pub use dma::DmaSource;
pub use ports::{Change, Written};
pub use render::Picture;

use beam::Beam;
use dma::Dma;
use fifo::Fifo;
use interrupts::Interrupts;
use memory::Memory;
use ports::Command;
use registers::Registers;
use sprite_flags::SpriteFlags;

#[derive(Clone, PartialEq, Eq)]
pub struct Vdp {
    registers: Registers,
    beam: Beam,
    interrupts: Interrupts,
    command: Command,
    fifo: Fifo,
    dma: Dma,
    sprite_flags: SpriteFlags,
    /// What the counters read while register 0 freezes them.
    frozen_counters: Option<u16>,
    memory: Memory,
}

impl Vdp {
    /// The chip at power-on: `now` is the start of its first frame.
    pub fn new(standard: Standard, now: u64) -> Self {
        Self {
            registers: Registers::default(),
            beam: Beam::new(standard, now),
            interrupts: Interrupts::default(),
            command: Command::default(),
            fifo: Fifo::default(),
            dma: Dma::default(),
            sprite_flags: SpriteFlags::default(),
            frozen_counters: None,
            memory: Memory::default(),
        }
    }

    /// Moves to the next line, and says whether that begins a frame.
    #[inline(always)]
    pub fn next_line(&mut self) -> bool {
        let begins_frame = self.beam.is_last_line_of_frame();
        if begins_frame {
            self.settle_sprite_flags();
            self.sprite_flags.begin_frame();
            self.fifo.drain();
            self.dma.begin_frame();
        }
        self.beam.next_line(&self.registers);
        self.interrupts.count_line(&self.beam, &self.registers);
        begins_frame
    }

    /// Video RAM, with each word's high byte first.
    pub fn vram(&self) -> &[u8; 0x10000] {
        &self.memory.vram
    }

    /// The 64 colours, as `0000 BBB0 GGG0 RRR0`.
    pub fn cram(&self) -> &[u16; 64] {
        &self.memory.cram
    }

    /// Whether the beam is fetching a picture, which leaves few slots for the ports and for DMA.
    fn is_fetching(&self) -> bool {
        !self.beam.in_vertical_blank() && self.registers.display_enabled()
    }
}
