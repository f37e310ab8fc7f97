//! Reading the game's code.

use lockstep_machine::Machine;

pub fn word_at(machine: &Machine, address: u32) -> u16 {
    u16::from_be_bytes([address, address.wrapping_add(1)].map(|it| machine.peek(it)))
}

pub fn long_at(machine: &Machine, address: u32) -> u32 {
    u32::from(word_at(machine, address)) << 16
        | u32::from(word_at(machine, address.wrapping_add(2)))
}

/// The instruction at `pc` as text, and its length in bytes.
pub fn instruction_at(machine: &Machine, pc: u32) -> (String, u32) {
    lockstep_m68k::disassemble(pc, |address| word_at(machine, address))
}
