//! Addressing modes, and the accesses that reach an operand.

use crate::Bus;
use crate::alu::{Byte, Long, Size, Word};
use crate::cpu::{A0, ADDRESS_MASK, Cpu, SP};
use crate::exception::{Aborted, Access, Outcome};

/// Addressing modes. They are numbers, not an enum, so that they can be const parameters.
pub mod mode {
    pub const DATA: u8 = 0;
    pub const ADDRESS: u8 = 1;
    pub const INDIRECT: u8 = 2;
    pub const POSTINCREMENT: u8 = 3;
    pub const PREDECREMENT: u8 = 4;
    pub const DISPLACED: u8 = 5;
    pub const INDEXED: u8 = 6;
    pub const SHORT: u8 = 7;
    pub const LONG: u8 = 8;
    pub const PC_DISPLACED: u8 = 9;
    pub const PC_INDEXED: u8 = 10;
    pub const IMMEDIATE: u8 = 11;
    pub const INVALID: u8 = 12;
    /// As a parameter: the handler serves several modes, and looks at the opcode as it runs.
    pub const ANY: u8 = 13;

    /// The mode that the low six bits of `field` select.
    #[inline(always)]
    pub const fn of(field: u16) -> u8 {
        const MODES: [u8; 64] = {
            let mut modes = [INVALID; 64];
            let mut field = 0;
            while field <= 0o74 {
                modes[field as usize] = if field < 0o70 {
                    field >> 3
                } else {
                    SHORT + (field & 7)
                };
                field += 1;
            }
            modes
        };
        MODES[field as usize & 63]
    }

    #[inline(always)]
    pub const fn resolve<const M: u8>(field: u16) -> u8 {
        if M == ANY { of(field) } else { M }
    }

    #[inline(always)]
    pub const fn is_memory(mode: u8) -> bool {
        mode > ADDRESS && mode < IMMEDIATE
    }
}

use mode::*;

/// The register number in an opcode's bits 0 to 2.
#[inline(always)]
pub const fn low_register(opcode: u16) -> usize {
    opcode as usize & 7
}

/// The register number in an opcode's bits 9 to 11.
#[inline(always)]
pub const fn high_register(opcode: u16) -> usize {
    opcode as usize >> 9 & 7
}

/// A move's destination, in the layout of a source.
#[inline(always)]
pub const fn destination_field(opcode: u16) -> u16 {
    opcode >> 3 & 0o70 | opcode >> 9 & 7
}

/// The 1 to 8 of `ADDQ`, `SUBQ` and shifts.
#[inline(always)]
pub const fn quick_value(opcode: u16) -> u32 {
    ((high_register(opcode) as u32 + 7) & 7) + 1
}

/// How far an address register steps. The stack pointer stays even.
#[inline(always)]
pub(crate) fn stride<S: Size>(register: usize) -> u32 {
    if S::IS_BYTE && register == SP {
        2
    } else {
        S::BYTES
    }
}

#[inline(always)]
pub(crate) fn is_misaligned<S: Size>(address: u32) -> bool {
    !S::IS_BYTE && address & 1 != 0
}

#[inline(always)]
pub(crate) fn load<B: Bus, S: Size>(bus: &mut B, address: u32) -> u32 {
    if S::IS_BYTE {
        return bus.read_byte(address & ADDRESS_MASK).into();
    }
    let first = bus.read_word(address & ADDRESS_MASK).into();
    if S::IS_LONG {
        first << 16 | u32::from(bus.read_word(address.wrapping_add(2) & ADDRESS_MASK))
    } else {
        first
    }
}

#[inline(always)]
pub(crate) fn store<B: Bus, S: Size>(bus: &mut B, address: u32, value: u32) {
    if S::IS_BYTE {
        bus.write_byte(address & ADDRESS_MASK, value as u8);
    } else if S::IS_LONG {
        bus.write_word(address & ADDRESS_MASK, (value >> 16) as u16);
        bus.write_word(address.wrapping_add(2) & ADDRESS_MASK, value as u16);
    } else {
        bus.write_word(address & ADDRESS_MASK, value as u16);
    }
}

/// Stores a long's low word first, as all instructions do that read it before.
#[inline(always)]
pub(crate) fn store_descending<B: Bus, S: Size>(bus: &mut B, address: u32, value: u32) {
    if S::IS_LONG {
        store::<B, Word>(bus, address.wrapping_add(2), value);
        store::<B, Word>(bus, address, value >> 16);
    } else {
        store::<B, S>(bus, address, value);
    }
}

impl Cpu {
    /// Sets the low part of a register.
    #[inline(always)]
    pub(crate) fn merge<S: Size>(&mut self, register: usize, value: u32) {
        self.registers[register] = self.registers[register] & !S::MASK | value & S::MASK;
    }

    #[inline(always)]
    pub(crate) fn immediate<B: Bus, S: Size>(&mut self, bus: &mut B) -> u32 {
        if S::IS_LONG {
            self.next_long(bus)
        } else {
            u32::from(self.next_word(bus)) & S::MASK
        }
    }

    /// `base` plus the index register and the displacement that an extension word names.
    #[inline(always)]
    pub(crate) fn indexed(&self, base: u32, extension: u16) -> u32 {
        let index = self.registers[usize::from(extension >> 12)];
        let index = if extension & 0x800 == 0 {
            Word::sign_extend(index)
        } else {
            index
        };
        base.wrapping_add(index)
            .wrapping_add(Byte::sign_extend(extension.into()))
    }

    /// The address of an operand in a mode that leaves its register alone.
    #[inline(always)]
    pub(crate) fn address<B: Bus>(&mut self, bus: &mut B, mode: u8, field: u16) -> u32 {
        let base = match mode {
            SHORT => 0,
            PC_DISPLACED | PC_INDEXED => self.fetched_at,
            _ => self.registers[A0 + low_register(field)],
        };
        match mode {
            DISPLACED | SHORT | PC_DISPLACED => {
                base.wrapping_add(Word::sign_extend(self.next_word(bus).into()))
            }
            INDEXED | PC_INDEXED => {
                bus.idle(2);
                let extension = self.next_word(bus);
                self.indexed(base, extension)
            }
            LONG => self.next_long(bus),
            _ => base,
        }
    }

    /// Reads a memory operand, and returns its address and its value.
    #[inline(always)]
    pub(crate) fn read_memory<B: Bus, S: Size, const M: u8>(
        &mut self,
        bus: &mut B,
        field: u16,
    ) -> Outcome<(u32, u32)> {
        if M == ANY {
            self.read_any_memory::<B, S>(bus, field)
        } else {
            self.read_memory_in::<B, S>(bus, M, field)
        }
    }

    #[inline(never)]
    fn read_any_memory<B: Bus, S: Size>(&mut self, bus: &mut B, field: u16) -> Outcome<(u32, u32)> {
        self.read_memory_in::<B, S>(bus, mode::of(field), field)
    }

    #[inline(always)]
    fn read_memory_in<B: Bus, S: Size>(
        &mut self,
        bus: &mut B,
        mode: u8,
        field: u16,
    ) -> Outcome<(u32, u32)> {
        let register = A0 + low_register(field);
        if mode == PREDECREMENT {
            bus.idle(2);
            self.registers[register] = self.registers[register].wrapping_sub(stride::<S>(register));
        }
        let address = self.address(bus, mode, field);
        if is_misaligned::<S>(address) {
            return Err(self.operand_error(bus, address, field, S::IS_LONG));
        }
        if mode == POSTINCREMENT {
            self.registers[register] = address.wrapping_add(stride::<S>(register));
        }
        Ok((address, load::<B, S>(bus, address)))
    }

    /// How far the chip's own program counter and address register have got depends on the mode.
    #[cold]
    #[inline(never)]
    fn operand_error<B: Bus>(
        &mut self,
        bus: &mut B,
        address: u32,
        field: u16,
        is_long: bool,
    ) -> Aborted {
        let mode = mode::of(field);
        if mode == POSTINCREMENT && !is_long {
            self.registers[A0 + low_register(field)] = address.wrapping_add(2);
        }
        let lead = match mode {
            PREDECREMENT if !is_long => 2,
            DISPLACED | INDEXED | PC_DISPLACED | PC_INDEXED => -2,
            _ => 0,
        };
        let access = if mode >= PC_DISPLACED {
            Access::Fetch
        } else {
            Access::Read
        };
        self.address_error(bus, access, address, lead)
    }

    /// Reads an operand in any mode. A register's upper bits are left in the value.
    #[inline(always)]
    pub(crate) fn read<B: Bus, S: Size, const M: u8>(
        &mut self,
        bus: &mut B,
        field: u16,
    ) -> Outcome<u32> {
        match mode::resolve::<M>(field) {
            DATA | ADDRESS => Ok(self.registers[usize::from(field & 15)]),
            IMMEDIATE => Ok(self.immediate::<B, S>(bus)),
            _ => Ok(self.read_memory::<B, S, M>(bus, field)?.1),
        }
    }

    #[inline(always)]
    pub(crate) fn push<B: Bus>(&mut self, bus: &mut B, value: u32) -> Outcome {
        let address = self.registers[SP].wrapping_sub(4);
        self.registers[SP] = address;
        self.require_even(bus, Access::Write, address, 0)?;
        store::<B, Long>(bus, address, value);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn pop<B: Bus, S: Size>(&mut self, bus: &mut B) -> Outcome<u32> {
        let address = self.registers[SP];
        self.require_even(bus, Access::Read, address, 0)?;
        self.registers[SP] = address.wrapping_add(S::BYTES);
        Ok(load::<B, S>(bus, address))
    }
}
