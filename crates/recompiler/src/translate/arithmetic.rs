//! Addition, subtraction, comparison, logic and multiplication.

use super::prelude::*;

/// The zero flag, in `AH`.
pub const ZERO_FLAG: i32 = 0x40;

pub fn alu_of(operation: Binary) -> Alu {
    match operation {
        Binary::Or => Alu::Or,
        Binary::And => Alu::And,
        Binary::Sub => Alu::Sub,
        Binary::Add => Alu::Add,
        Binary::Eor => Alu::Xor,
        Binary::Cmp => Alu::Compare,
    }
}

impl Translator<'_> {
    /// A long in a register takes `long_delay` more cycles, unless it is only compared.
    fn combine(&mut self, alu: Alu, size: Size, place: Place, source: Operand, long_delay: u32) {
        let target = self.fetch(place, size);
        self.asm.alu(alu, size, target, source);
        self.keep_flags();
        if matches!(alu, Alu::Add | Alu::Sub) {
            self.keep_extend();
        }
        if alu != Alu::Compare {
            self.store(place, size, target, Order::LowFirst);
        }
        if size == Long && matches!(place, Place::Register(_)) {
            self.this.cycles += if alu == Alu::Compare { 2 } else { long_delay };
        }
    }

    fn combine_into_operand(
        &mut self,
        operation: Binary,
        size: Size,
        source: Operand,
    ) -> Option<()> {
        let place = self.place(self.this.opcode, size)?;
        self.combine(alu_of(operation), size, place, source, 4);
        Some(())
    }

    pub(super) fn combine_into_register(&mut self, operation: Binary, size: Size) -> Option<()> {
        let opcode = self.this.opcode;
        let source = self.read(opcode, size)?;
        let place = Place::Register(register(high_register(opcode)));
        let long_delay = if is_memory(of(opcode)) { 2 } else { 4 };
        self.combine(alu_of(operation), size, place, source, long_delay);
        Some(())
    }

    pub(super) fn combine_from_register(&mut self, operation: Binary, size: Size) -> Option<()> {
        self.combine_into_operand(operation, size, register(high_register(self.this.opcode)))
    }

    pub(super) fn combine_immediate(&mut self, operation: Binary, size: Size) -> Option<()> {
        let source = self.immediate(size);
        self.combine_into_operand(operation, size, source)
    }

    pub(super) fn combine_quick(&mut self, operation: Binary, size: Size) -> Option<()> {
        let opcode = self.this.opcode;
        if of(opcode) != ADDRESS {
            return self.combine_into_operand(operation, size, quick_value(opcode).into());
        }
        let target = register(A0 + low_register(opcode));
        self.asm
            .alu(alu_of(operation), Long, target, quick_value(opcode));
        self.this.cycles += 4;
        Some(())
    }

    pub(super) fn combine_into_address(&mut self, operation: Binary, size: Size) -> Option<()> {
        let (opcode, alu) = (self.this.opcode, alu_of(operation));
        let source = self.read(opcode, size)?;
        self.asm.load_signed(size, DX, source);
        self.take_steps();
        self.asm
            .alu(alu, Long, register(A0 + high_register(opcode)), DX);
        if alu == Alu::Compare {
            self.keep_flags();
        }
        let is_quicker = alu == Alu::Compare || size == Long && is_memory(of(opcode));
        self.this.cycles += if is_quicker { 2 } else { 4 };
        Some(())
    }

    pub(super) fn extend_to_carry(&mut self) {
        self.asm.alu(Alu::Compare, Byte, field!(extend), 1);
        self.asm.flip_carry();
    }

    /// `addx` and `subx` between registers. They can only clear the zero flag.
    pub(super) fn combine_extended(&mut self, operation: Binary, size: Size) -> Option<()> {
        let opcode = self.this.opcode;
        (of(opcode) == DATA).then_some(())?;
        let alu = match operation {
            Binary::Add => Alu::AddWithCarry,
            _ => Alu::SubWithBorrow,
        };
        self.asm.copy(Long, DX, AX);
        self.extend_to_carry();
        let [target, source] = [high_register(opcode), low_register(opcode)].map(register);
        self.asm.alu(alu, size, target, source);
        self.keep_flags();
        self.keep_extend();
        self.asm.alu(Alu::Or, Byte, DH, !ZERO_FLAG);
        self.asm.alu(Alu::And, Byte, AH, DH);
        self.this.cycles += if size == Long { 4 } else { 0 };
        Some(())
    }

    pub(super) fn unary(&mut self, operation: Unary, size: Size) -> Option<()> {
        if matches!(operation, Unary::Tst) {
            let value = self.read(self.this.opcode, size)?;
            self.flags_by(size, value);
            return Some(());
        }
        let place = self.place(self.this.opcode, size)?;
        match operation {
            Unary::Clr => self.combine(Alu::And, size, place, 0.into(), 2),
            Unary::Not => self.combine(Alu::Xor, size, place, (-1).into(), 2),
            Unary::Neg => {
                let target = self.fetch(place, size);
                self.asm.negate(size, target);
                self.keep_flags();
                self.keep_extend();
                self.store(place, size, target, Order::LowFirst);
                let is_slower = size == Long && matches!(place, Place::Register(_));
                self.this.cycles += if is_slower { 2 } else { 0 };
            }
            Unary::Negx | Unary::Tst => return None,
        }
        Some(())
    }

    /// It takes a beat for each set bit of the source, or if signed for each change between bits.
    pub(super) fn multiply(&mut self, signed: bool) -> Option<()> {
        let source = self.read(self.this.opcode, Word)?;
        let target = register(high_register(self.this.opcode));
        self.take_steps();
        let asm = &mut self.asm;
        asm.load(Word, DX, source);
        asm.copy(Long, BX, DX);
        if signed {
            asm.alu(Alu::Add, Word, BX, BX);
            asm.alu(Alu::Xor, Long, BX, DX);
            asm.load_signed(Word, DX, DX);
            asm.load_signed(Word, CX, target);
        } else {
            asm.load(Word, CX, target);
        }
        asm.count_ones(BX);
        asm.multiply(CX, DX);
        asm.copy(Long, target, CX);
        self.flags_by(Long, CX);
        self.this.cycles += 34;
        self.this.takes_longer = true;
        Some(())
    }
}
