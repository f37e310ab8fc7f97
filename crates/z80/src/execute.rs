//! The main opcode page, which the DD and FD prefixes reuse with IX or IY in place of HL.

use core::mem;

use crate::cycles::{input, output, read, write};
use crate::registers::{A, B, BC, CARRY, COPIES, DE, F, HALF, HL, IX, IY, MEMORY, SUBTRACT};
use crate::{Bus, Carried, Z80};

const DJNZ_TAKEN_T_STATES: u32 = 13;

impl Z80 {
    #[inline(never)]
    pub(crate) fn execute_indexed(&mut self, bus: &mut impl Bus, prefix: u8) {
        let opcode = self.fetch_opcode(bus);
        self.execute::<true>(bus, opcode, if prefix == 0xDD { IX } else { IY });
    }

    /// `hl` is the pair that stands for HL, which differs from it just when `INDEXED`.
    #[inline(always)]
    pub(crate) fn execute<const INDEXED: bool>(
        &mut self,
        bus: &mut impl Bus,
        opcode: u8,
        hl: usize,
    ) {
        let last_q = mem::take(&mut self.state.q);
        let field = opcode >> 3 & 7;
        let (target, source) = (usize::from(field), usize::from(opcode & 7));
        // A prefix turns H and L into halves of the index register, unless memory is an operand too.
        let halved = |number: usize| match INDEXED && number & 6 == HL {
            true => hl | number & 1,
            false => number,
        };
        match opcode {
            0x00 => {}
            0x76 => self.state.carried = Carried::Halt,
            0xF3 => (self.state.iff1, self.state.iff2) = (false, false),
            0xFB => {
                (self.state.iff1, self.state.iff2) = (true, true);
                self.state.carried = Carried::InterruptDelay;
            }

            // Prefixes.
            0xCB if INDEXED => self.execute_indexed_bits(bus, hl),
            0xCB => self.execute_bits(bus),
            0xED => self.execute_extended(bus),
            0xDD | 0xFD => {
                self.state.q = last_q;
                match INDEXED {
                    true => self.state.carried = Carried::Prefix(opcode),
                    false => {
                        let pc = self.state.pc.wrapping_sub(1);
                        self.execute_indexed(bus, opcode);
                        bus.after_indexed(pc, self.state.pc);
                    }
                }
            }

            // Byte loads.
            0x46 | 0x4E | 0x56 | 0x5E | 0x66 | 0x6E | 0x7E => {
                let address = self.operand_address::<INDEXED>(bus, hl);
                self.set_byte(target, read(bus, address));
            }
            0x70 | 0x71 | 0x72 | 0x73 | 0x74 | 0x75 | 0x77 => {
                let address = self.operand_address::<INDEXED>(bus, hl);
                write(bus, address, self.byte(source));
            }
            0x06 | 0x0E | 0x16 | 0x1E | 0x26 | 0x2E | 0x3E => {
                let value = self.fetch(bus);
                self.set_byte(halved(target), value);
            }
            0x36 if INDEXED => {
                let address = self.fetch_indexed_address(bus, hl);
                let value = self.fetch(bus);
                bus.tick(2);
                write(bus, address, value);
            }
            0x36 => {
                let value = self.fetch(bus);
                write(bus, self.pair(HL), value);
            }
            0x02 => self.store_accumulator(bus, self.pair(BC)),
            0x12 => self.store_accumulator(bus, self.pair(DE)),
            0x32 => {
                let address = self.fetch_word(bus);
                self.store_accumulator(bus, address);
            }
            0x0A => self.load_accumulator(bus, self.pair(BC)),
            0x1A => self.load_accumulator(bus, self.pair(DE)),
            0x3A => {
                let address = self.fetch_word(bus);
                self.load_accumulator(bus, address);
            }

            // Word loads and the stack.
            0x01 | 0x11 | 0x21 | 0x31 => {
                let value = self.fetch_word(bus);
                self.set_named_pair(opcode, hl, value);
            }
            0x22 => {
                let address = self.fetch_word(bus);
                self.write_word(bus, address, self.pair(hl));
            }
            0x2A => {
                let address = self.fetch_word(bus);
                let value = self.read_word(bus, address);
                self.set_pair(hl, value);
            }
            0xF9 => {
                bus.tick(2);
                self.state.sp = self.pair(hl);
            }
            0xC5 | 0xD5 | 0xE5 => self.push(bus, self.named_pair(opcode, hl)),
            0xF5 => self.push(bus, self.af()),
            0xC1 | 0xD1 | 0xE1 => {
                let value = self.pop(bus);
                self.set_named_pair(opcode, hl, value);
            }
            0xF1 => {
                let value = self.pop(bus);
                self.set_af(value);
            }

            // Exchanges.
            0x08 => self.swap_with_shadow(F..A + 1),
            0xD9 => self.swap_with_shadow(BC..HL + 2),
            0xEB => {
                let de = self.pair(DE);
                self.set_pair(DE, self.pair(HL));
                self.set_pair(HL, de);
            }
            0xE3 => {
                self.state.wz = self.pop(bus);
                self.push(bus, self.pair(hl));
                bus.tick(2);
                self.set_pair(hl, self.state.wz);
            }

            // Byte arithmetic.
            0xC6 | 0xCE | 0xD6 | 0xDE | 0xE6 | 0xEE | 0xF6 | 0xFE => {
                let operand = self.fetch(bus);
                self.accumulate(field, operand);
            }
            0x04 | 0x0C | 0x14 | 0x1C | 0x24 | 0x2C | 0x3C => {
                let value = self.count(0, self.byte(halved(target)));
                self.set_byte(halved(target), value);
            }
            0x05 | 0x0D | 0x15 | 0x1D | 0x25 | 0x2D | 0x3D => {
                let value = self.count(1, self.byte(halved(target)));
                self.set_byte(halved(target), value);
            }
            0x34 | 0x35 => {
                let address = self.operand_address::<INDEXED>(bus, hl);
                let value = self.count(opcode, read(bus, address));
                bus.tick(1);
                write(bus, address, value);
            }
            0x07 | 0x0F | 0x17 | 0x1F => self.rotate_accumulator(field),
            0x27 => self.decimal_adjust(),
            0x2F => {
                let value = !self.byte(A);
                self.set_byte(A, value);
                self.set_minor_flags(value & COPIES | HALF | SUBTRACT | self.flags() & CARRY);
            }
            0x37 | 0x3F => {
                let copies = (last_q ^ self.flags() | self.byte(A)) & COPIES;
                let clears_carry = opcode == 0x3F && self.flags() & CARRY != 0;
                self.set_minor_flags(copies | if clears_carry { HALF } else { CARRY });
            }

            // Word arithmetic.
            0x03 | 0x13 | 0x23 | 0x33 => {
                bus.tick(2);
                self.set_named_pair(opcode, hl, self.named_pair(opcode, hl).wrapping_add(1));
            }
            0x0B | 0x1B | 0x2B | 0x3B => {
                bus.tick(2);
                self.set_named_pair(opcode, hl, self.named_pair(opcode, hl).wrapping_sub(1));
            }
            0x09 | 0x19 | 0x29 | 0x39 => {
                bus.tick(7);
                self.add_to_pair(hl, self.named_pair(opcode, hl));
            }

            // Jumps, calls and returns.
            0x10 => self.count_down_and_jump(bus),
            0x18 => _ = self.jump_relative(bus, true),
            0x20 | 0x28 | 0x30 | 0x38 => _ = self.jump_relative(bus, self.condition(field & 3)),
            0xC3 => {
                let address = self.fetch_word(bus);
                self.jump(address);
            }
            0xC2 | 0xCA | 0xD2 | 0xDA | 0xE2 | 0xEA | 0xF2 | 0xFA => {
                self.state.wz = self.fetch_word(bus);
                if self.condition(field) {
                    self.state.pc = self.state.wz;
                }
            }
            0xE9 => self.state.pc = self.pair(hl),
            0xCD | 0xC4 | 0xCC | 0xD4 | 0xDC | 0xE4 | 0xEC | 0xF4 | 0xFC => {
                self.state.wz = self.fetch_word(bus);
                if opcode == 0xCD || self.condition(field) {
                    self.call(bus, self.state.wz);
                }
            }
            0xC7 | 0xCF | 0xD7 | 0xDF | 0xE7 | 0xEF | 0xF7 | 0xFF => {
                self.call(bus, u16::from(opcode & 0x38));
            }
            0xC9 => self.ret(bus),
            0xC0 | 0xC8 | 0xD0 | 0xD8 | 0xE0 | 0xE8 | 0xF0 | 0xF8 => {
                bus.tick(1);
                if self.condition(field) {
                    self.ret(bus);
                }
            }

            // Ports.
            0xD3 => {
                let (a, port) = (self.byte(A), self.fetch(bus));
                output(bus, u16::from_be_bytes([a, port]), a);
                self.state.wz = u16::from_be_bytes([a, port.wrapping_add(1)]);
            }
            0xDB => {
                let port = u16::from_be_bytes([self.byte(A), self.fetch(bus)]);
                self.set_byte(A, input(bus, port));
                self.state.wz = port.wrapping_add(1);
            }

            // The two regular quarters of the page.
            0x40..=0x7F => self.set_byte(halved(target), self.byte(halved(source))),
            0x80..=0xBF => {
                let operand = if source == MEMORY {
                    let address = self.operand_address::<INDEXED>(bus, hl);
                    read(bus, address)
                } else {
                    self.byte(halved(source))
                };
                self.accumulate(field, operand);
            }
        }
    }

    /// The address that `(hl)` stands for.
    #[inline(always)]
    fn operand_address<const INDEXED: bool>(&mut self, bus: &mut impl Bus, hl: usize) -> u16 {
        if !INDEXED {
            return self.pair(HL);
        }
        let address = self.fetch_indexed_address(bus, hl);
        bus.tick(5);
        address
    }

    #[inline(always)]
    fn load_accumulator(&mut self, bus: &mut impl Bus, address: u16) {
        self.set_byte(A, read(bus, address));
        self.state.wz = address.wrapping_add(1);
    }

    #[inline(always)]
    fn store_accumulator(&mut self, bus: &mut impl Bus, address: u16) {
        write(bus, address, self.byte(A));
        self.state.wz = u16::from_be_bytes([self.byte(A), address.wrapping_add(1) as u8]);
    }

    /// Returns the offset.
    #[inline(always)]
    fn jump_relative(&mut self, bus: &mut impl Bus, taken: bool) -> i8 {
        let offset = self.fetch(bus) as i8;
        if taken {
            bus.tick(5);
            self.jump(self.state.pc.wrapping_add_signed(offset.into()));
        }
        offset
    }

    #[inline(always)]
    fn count_down_and_jump(&mut self, bus: &mut impl Bus) {
        bus.tick(1);
        let mut left = self.byte(B).wrapping_sub(1);
        let to_itself = self.jump_relative(bus, left != 0) == -2;
        if to_itself && left > 1 {
            let skipped = bus.skip_repeats(self.state.pc, DJNZ_TAKEN_T_STATES, u32::from(left - 1));
            left -= skipped as u8;
            self.count_refreshes(skipped as u8);
        }
        self.set_byte(B, left);
    }
}
