//! Instructions that move data, addresses or the flags.

use super::arithmetic::alu_of;
use super::prelude::*;
use crate::RAM_SIZE;
use crate::routines::{pack_status, unpack_flags};

impl Translator<'_> {
    pub(super) fn move_data(&mut self, size: Size) -> Option<()> {
        let (opcode, field) = (self.this.opcode, destination_field(self.this.opcode));
        let value = self.read(opcode, size)?;
        let place = match of(field) {
            DATA => Place::Register(register(low_register(field))),
            ADDRESS => {
                self.asm.load_signed(size, DX, value);
                self.take_steps();
                self.asm.copy(Long, register(A0 + low_register(field)), DX);
                return Some(());
            }
            _ => {
                let address = self.address(field, size)?;
                self.ram_at(address, size, false)?
            }
        };
        self.flags_by(size, value);
        let order = match of(field) {
            PREDECREMENT => Order::LowFirst,
            _ => Order::HighFirst,
        };
        self.store(place, size, value, order);
        Some(())
    }

    pub(super) fn move_quick(&mut self) -> Option<()> {
        let value = i32::from(self.this.opcode as i8);
        self.asm
            .copy(Long, register(high_register(self.this.opcode)), value);
        self.flags_by(Long, value);
        Some(())
    }

    /// For a `movem` of these registers, which goes on for `extra` bytes more: checks that it is all
    /// within RAM, and leaves its lowest offset in `BX`. Only those that step their register are
    /// translated, which is how registers are saved on the stack.
    fn begin_multiple(&mut self, size: Size, mask: u16, extra: i32) -> Option<()> {
        let (opcode, count) = (self.this.opcode, mask.count_ones() as i32);
        let (number, length) = (A0 + low_register(opcode), count * size as i32);
        (count != 0).then_some(())?;
        if size == Long {
            self.decline_if_refresh_within((4 * count).into());
        }
        self.asm.copy(Long, CX, register(number));
        if of(opcode) == PREDECREMENT {
            self.asm.alu(Alu::Sub, Long, CX, length);
            self.this.steps.push((number, -length));
        } else {
            self.this.steps.push((number, length));
        }
        self.ram_at(Address::InCx, Word, false)?;
        self.asm
            .alu(Alu::Compare, Long, BX, RAM_SIZE as i32 - length - extra);
        self.decline_if(Condition::ABOVE);
        Some(())
    }

    pub(super) fn save_registers(&mut self, size: Size) -> Option<()> {
        (of(self.this.opcode) == PREDECREMENT).then_some(())?;
        let mask = self.next_word();
        self.begin_multiple(size, mask, 0)?;
        self.asm
            .alu(Alu::Add, Long, BX, mask.count_ones() * size as u32);
        for bit in (0..16).filter(|bit| mask >> bit & 1 != 0) {
            self.asm.alu(Alu::Sub, Long, BX, size as i32);
            self.store(Place::Ram(None), size, register(15 - bit), Order::LowFirst);
        }
        Some(())
    }

    pub(super) fn load_registers(&mut self, size: Size) -> Option<()> {
        let (opcode, mask) = (self.this.opcode, self.next_word());
        let loads_its_own_pointer = mask >> (A0 + low_register(opcode)) & 1 != 0;
        (of(opcode) == POSTINCREMENT && !loads_its_own_pointer).then_some(())?;
        // The chip reads one word too many.
        self.begin_multiple(size, mask, 2)?;
        self.this.cycles += 4;
        for word in 0..=mask.count_ones() as i32 * size as i32 / 2 {
            self.decline_watched_read(2 * word, Word);
        }
        for number in (0..16).filter(|number| mask >> number & 1 != 0) {
            self.fetch(Place::Ram(None), size);
            self.asm.load_signed(size, DX, DX);
            self.asm.copy(Long, register(number), DX);
            self.asm.alu(Alu::Add, Long, BX, size as i32);
        }
        Some(())
    }

    pub(super) fn load_address(&mut self) -> Option<()> {
        let opcode = self.this.opcode;
        let address = match self.address(opcode, Long)? {
            Address::Fixed(address) => Operand::from(address),
            Address::InCx => CX.into(),
        };
        self.asm
            .copy(Long, register(A0 + high_register(opcode)), address);
        self.this.cycles += if matches!(of(opcode), INDEXED | PC_INDEXED) {
            2
        } else {
            0
        };
        Some(())
    }

    pub(super) fn exchange(&mut self) -> Option<()> {
        let (first, second) = exchanged(self.this.opcode);
        self.asm.copy(Long, DX, register(first));
        self.asm.copy(Long, register(first), register(second));
        self.asm.copy(Long, register(second), DX);
        self.this.cycles += 2;
        Some(())
    }

    pub(super) fn swap(&mut self) -> Option<()> {
        let target = register(low_register(self.this.opcode));
        self.asm.shift(Shift::RotateLeft, Long, target, 16);
        self.flags_by(Long, target);
        Some(())
    }

    pub(super) fn sign_extend(&mut self, size: Size) -> Option<()> {
        let target = register(low_register(self.this.opcode));
        self.asm
            .load_signed(if size == Long { Word } else { Byte }, DX, target);
        self.asm.copy(size, target, DX);
        self.flags_by(size, DX);
        Some(())
    }

    /// A change to the whole status register may let an interrupt in, and is the interpreter's.
    pub(super) fn immediate_to_flags(&mut self, operation: Binary) -> Option<()> {
        (self.this.opcode & 0x40 == 0).then_some(())?;
        let source = self.immediate(Word);
        pack_status(&mut self.asm);
        self.asm.alu(alu_of(operation), Long, DX, source);
        unpack_flags(&mut self.asm);
        self.this.cycles += 12;
        Some(())
    }

    pub(super) fn move_to_flags(&mut self) -> Option<()> {
        (self.this.opcode & 0x200 == 0).then_some(())?;
        let value = self.read(self.this.opcode, Word)?;
        self.asm.load(Word, DX, value);
        unpack_flags(&mut self.asm);
        self.this.cycles += 8;
        Some(())
    }

    pub(super) fn move_from_status(&mut self) -> Option<()> {
        let place = self.place(self.this.opcode, Word)?;
        self.fetch(place, Word);
        pack_status(&mut self.asm);
        self.store(place, Word, DX.into(), Order::LowFirst);
        self.this.cycles += if matches!(place, Place::Register(_)) {
            2
        } else {
            0
        };
        Some(())
    }
}
