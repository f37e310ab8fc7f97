//! Shifts, rotations, and the instructions on single bits.

use super::arithmetic::ZERO_FLAG;
use super::prelude::*;

impl Translator<'_> {
    /// The two processors agree on counts from 1 to one less than the operand's bits.
    pub(super) fn shift_register(&mut self, kind: u8, size: Size) -> Option<()> {
        const ARITHMETIC_LEFT: u8 = 1;
        const SHIFTS: [Shift; 8] = [
            Shift::SignedRight,
            Shift::Left,
            Shift::Right,
            Shift::Left,
            Shift::RotateRightWithCarry,
            Shift::RotateLeftWithCarry,
            Shift::RotateRight,
            Shift::RotateLeft,
        ];
        let (opcode, shift) = (self.this.opcode, SHIFTS[usize::from(kind)]);
        let (target, bits) = (register(low_register(opcode)), 8 * size as u32);
        let count = if opcode & 0x20 == 0 {
            let count = Some(quick_value(opcode)).filter(|&count| count < bits)?;
            self.this.cycles += 2 * count;
            Operand::from(count)
        } else {
            self.asm.load(Byte, CX, register(high_register(opcode)));
            self.asm.alu(Alu::And, Long, CX, 63);
            self.asm.sum(BX, CX, -1);
            self.asm.alu(Alu::Compare, Long, BX, bits - 2);
            self.decline_if(Condition::ABOVE);
            self.decline_if_refresh_within(CX.into());
            self.this.takes_longer = true;
            CX.into()
        };
        self.this.cycles += if size == Long { 4 } else { 2 };

        let through_extend = matches!(
            shift,
            Shift::RotateLeftWithCarry | Shift::RotateRightWithCarry
        );
        if through_extend {
            self.extend_to_carry();
        } else if kind == ARITHMETIC_LEFT {
            self.asm.load(size, DX, target);
        }
        self.asm.shift(shift, size, target, count);
        if !matches!(shift, Shift::RotateLeft | Shift::RotateRight) {
            self.keep_extend();
        }
        if matches!(shift, Shift::Left | Shift::Right | Shift::SignedRight) {
            self.asm.copy(Long, AX, 0);
            self.asm.flags_to_ah();
        } else {
            // The host's rotations set only the carry.
            self.asm.set_if(Condition::CARRY, DX);
            self.flags_by(size, target);
            self.asm.alu(Alu::Or, Byte, AH, DX);
        }
        if kind == ARITHMETIC_LEFT {
            // It has overflowed if shifting back does not give what there was.
            self.asm.load(size, BX, target);
            self.asm.shift(Shift::SignedRight, size, BX, count);
            self.asm.alu(Alu::Compare, size, BX, DX);
            self.asm.set_if(!Condition::ZERO, AX);
        }
        if self.this.takes_longer {
            self.asm.copy(Long, BX, CX);
        }
        Some(())
    }

    /// `kind` counts through `btst`, `bchg`, `bclr` and `bset`.
    pub(super) fn single_bit(&mut self, kind: u8) -> Option<()> {
        const TEST: u8 = 0;
        const CLEAR: u8 = 2;
        let opcode = self.this.opcode;
        let number = match opcode & 0x100 {
            0 => self.immediate(Word),
            _ => register(high_register(opcode)),
        };
        let size = if of(opcode) == DATA { Long } else { Byte };
        let place = self.place(opcode, size)?;
        let value = self.fetch(place, size);
        let asm = &mut self.asm;
        asm.copy(Long, DX, value);
        asm.load(Byte, CX, number);
        asm.alu(Alu::And, Long, CX, 8 * size as u32 - 1);
        if size == Long {
            self.this.cycles += if kind == CLEAR { 4 } else { 2 };
            if kind != TEST {
                // A bit in the high word takes a beat more.
                asm.copy(Long, BX, CX);
                asm.shift(Shift::Right, Long, BX, 4);
                self.this.takes_longer = true;
            }
        }
        asm.bit([0, 3, 2, 1][usize::from(kind)], DX, CX);
        asm.alu(Alu::SubWithBorrow, Long, CX, CX);
        asm.alu(Alu::And, Long, CX, ZERO_FLAG << 8);
        asm.alu(Alu::Or, Long, AX, ZERO_FLAG << 8);
        asm.alu(Alu::Xor, Long, AX, CX);
        if kind != TEST {
            self.store(place, size, DX.into(), Order::LowFirst);
        }
        Some(())
    }

    pub(super) fn set_on_condition(&mut self) -> Option<()> {
        let place = self.place(self.this.opcode, Byte)?;
        self.fetch(place, Byte);
        let holds = self.test_condition();
        self.asm.set_if(holds, DX);
        if matches!(place, Place::Register(_)) {
            self.asm.load(Byte, BX, DX);
            self.this.takes_longer = true;
        }
        self.asm.negate(Byte, DX);
        self.store(place, Byte, DX.into(), Order::LowFirst);
        Some(())
    }
}
