//! A Motorola 68000, exact to the bus cycle: prefetch, exceptions, trace and address errors.
//!
//! The owner runs it one instruction at a time, and may stop between any two calls:
//!
//! ```text
//! cpu.reset(bus);
//! while bus.clock < deadline {
//!     match cpu.prepare(bus) {
//!         Next::Instruction => cpu.execute(bus), // `cpu.pc()` is its address
//!         Next::Exception => {}
//!         Next::Asleep => bus.clock = deadline,
//!     }
//! }
//! ```
#![no_std]

extern crate alloc;

mod alu;
mod bus;
mod cpu;
mod decode;
mod disassemble;
mod exception;
mod instructions;
mod operand;
mod table;

pub use bus::Bus;
pub use cpu::{Cpu, Next};
pub use disassemble::disassemble;

/// What an opcode means, for those who run or follow code in their own way.
pub mod decoding {
    pub use crate::decode::{Binary, Instruction, Unary, Width, decode};
    pub use crate::instructions::transfer::exchanged;
    pub use crate::operand::{destination_field, high_register, low_register, mode, quick_value};
}
