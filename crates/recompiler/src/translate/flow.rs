//! Branches, jumps, calls and returns.

use super::prelude::*;
use crate::workspace::entry_of;
use crate::x86::Size::Pointer;

const ALWAYS: u16 = 0;
const NEVER: u16 = 1;
/// `-(sp)` and `(sp)+`, as an opcode names them.
const PUSH: u16 = 0o47;
const POP: u16 = 0o37;

impl Translator<'_> {
    fn condition(&self) -> u16 {
        self.this.opcode >> 8 & 15
    }

    /// Tests the opcode's condition, and gives the host's that then holds if it does.
    pub(super) fn test_condition(&mut self) -> Condition {
        let pair = usize::from(self.condition() / 2);
        let even = if pair < 6 {
            // The flags in `AX` that must be clear: for true, hi, cc, ne, vc and pl.
            let flags = [0, 0x4100, 0x0100, 0x4000, 0x0001, 0x8000][pair];
            match flags >> 8 {
                0 => self.asm.test(Byte, AX, flags),
                high => self.asm.test(Byte, AH, high),
            }
            Condition::ZERO
        } else {
            // This overflows if the kept overflow is 1.
            self.asm.alu(Alu::Compare, Byte, AX, -127);
            self.asm.ah_to_flags();
            ![Condition::LESS, Condition::LESS_OR_EQUAL][pair - 6]
        };
        if self.condition().is_multiple_of(2) {
            even
        } else {
            !even
        }
    }

    fn go_to(&mut self, target: u32, cycles: u32) {
        let label = self.want(target);
        self.spend(cycles, target.into(), label);
        self.asm.jump(label);
    }

    fn decline_unless_code_in_cx(&mut self) {
        self.asm.test(Byte, CX, 1);
        self.decline_if(!Condition::ZERO);
        self.asm.alu(Alu::Compare, Long, CX, self.terms.code_end());
        self.decline_if(!Condition::CARRY);
    }

    fn go_to_cx(&mut self, cycles: u32) {
        let look_up = self.asm.label();
        self.spend(cycles, CX.into(), look_up);
        self.asm.bind(look_up);
        self.asm.copy(Long, BX, entry_of(CX));
        self.asm.alu(Alu::Add, Pointer, BX, field!(code));
        self.asm.jump_through(BX);
    }

    fn branch_target(&mut self, is_word: bool) -> Option<u32> {
        let from = self.this.end;
        let distance = match is_word {
            true => i32::from(self.next_word() as i16),
            false => (self.this.opcode as i8).into(),
        };
        Some(from.wrapping_add_signed(distance)).filter(|&target| self.is_code(target))
    }

    pub(super) fn branch(&mut self) -> Option<()> {
        let target = self.branch_target(self.this.opcode as u8 == 0)?;
        let not_taken = self.asm.label();
        self.this.has_jumped = self.condition() == ALWAYS;
        if !self.this.has_jumped {
            let holds = self.test_condition();
            self.asm.jump_if(!holds, not_taken);
        }
        self.go_to(target, 10);
        self.asm.bind(not_taken);
        self.this.cycles += 4;
        Some(())
    }

    pub(super) fn decrement_and_branch(&mut self) -> Option<()> {
        let target = self.branch_target(true)?;
        let [counts, has_run_out] = [(); 2].map(|()| self.asm.label());
        if self.condition() != NEVER {
            let holds = self.test_condition();
            self.asm.jump_if(!holds, counts);
            self.go_to(self.this.end, 12);
        }
        self.asm.bind(counts);
        self.asm
            .alu(Alu::Sub, Word, register(low_register(self.this.opcode)), 1);
        self.asm.jump_if(Condition::CARRY, has_run_out);
        self.go_to(target, 10);
        self.asm.bind(has_run_out);
        self.this.cycles = 14;
        Some(())
    }

    fn push_return_address(&mut self) -> Option<()> {
        let address = self.address(PUSH, Long)?;
        let place = self.ram_at(address, Long, false)?;
        self.store(place, Long, self.this.end.into(), Order::HighFirst);
        self.take_steps();
        self.want(self.this.end);
        Some(())
    }

    pub(super) fn branch_to_subroutine(&mut self) -> Option<()> {
        let target = self.branch_target(self.this.opcode as u8 == 0)?;
        self.push_return_address()?;
        self.go_to(target, 18);
        self.this.has_jumped = true;
        Some(())
    }

    pub(super) fn jump(&mut self, is_call: bool) -> Option<()> {
        let cycles = u32::from(is_call) * 8
            + match of(self.this.opcode) {
                INDIRECT => 8,
                LONG => 12,
                INDEXED | PC_INDEXED => 14,
                _ => 10,
            };
        match self.address(self.this.opcode, Long)? {
            Address::Fixed(target) => {
                self.is_code(target).then_some(())?;
                if is_call {
                    self.push_return_address()?;
                }
                self.go_to(target, cycles);
            }
            Address::InCx => {
                self.decline_unless_code_in_cx();
                if is_call {
                    self.asm.copy(Long, field!(target), CX);
                    self.push_return_address()?;
                    self.asm.copy(Long, CX, field!(target));
                }
                self.go_to_cx(cycles);
            }
        }
        self.this.has_jumped = true;
        Some(())
    }

    pub(super) fn without_operands(&mut self) -> Option<()> {
        const NOP: u16 = 0x4E71;
        const RTS: u16 = 0x4E75;
        if self.this.opcode != RTS {
            return (self.this.opcode == NOP).then_some(());
        }
        let place = self.place(POP, Long)?;
        let target = self.fetch(place, Long);
        self.asm.copy(Long, CX, target);
        self.decline_unless_code_in_cx();
        self.take_steps();
        self.go_to_cx(16);
        self.this.has_jumped = true;
        Some(())
    }
}
