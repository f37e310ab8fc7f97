//! The code that all translations share: entering, leaving and logging writes.

use std::mem::offset_of;

use crate::Access;
use crate::workspace::*;
use crate::x86::Size::{Byte, Long, Pointer, Word};
use crate::x86::*;

const SAVED_BY_CALLEE: [Register; 6] =
    [BX, RAM, Register(12), Register(13), Register(14), WORKSPACE];
const RAM_START: i32 = 0xFF_0000;

/// In which order the words of a long reach the bus.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    HighFirst,
    LowFirst,
}

/// Offsets in the code.
#[derive(Clone, Copy)]
pub struct Routines {
    /// A System V function of the workspace, RAM and the code to run.
    pub enter: u32,
    /// With the next instruction's address in `CX`.
    pub leave_before: u32,
    /// The same, with the last one's beats in `BX` and where to resume in `DX`.
    pub leave_after: u32,
    /// With the offset in RAM in `BX`, the value in `DX` and the instruction's address in `CX`.
    log: [u32; 4],
}

impl Routines {
    /// They lie at the start of the code.
    pub fn assemble() -> (Self, Vec<u8>) {
        let mut asm = Assembler::default();
        let mut routine = |assemble: &dyn Fn(&mut Assembler)| {
            let label = asm.label();
            asm.bind(label);
            assemble(&mut asm);
            asm.offset_of(label, 0)
        };
        let routines = Self {
            // It runs on into the next.
            leave_before: routine(&|asm| asm.copy(Long, BX, 0)),
            leave_after: routine(&leave),
            enter: routine(&enter),
            log: [
                routine(&|asm| log(asm, Byte, &[(0, 0)])),
                routine(&|asm| log(asm, Word, &[(0, 0)])),
                routine(&|asm| log(asm, Word, &[(0, 16), (2, 0)])),
                routine(&|asm| log(asm, Word, &[(2, 0), (0, 16)])),
            ],
        };
        (routines, asm.link(0))
    }

    pub fn log(&self, size: Size, order: Order) -> u32 {
        match (size, order) {
            (Byte, _) => self.log[0],
            (Word, _) => self.log[1],
            (_, Order::HighFirst) => self.log[2],
            (_, Order::LowFirst) => self.log[3],
        }
    }
}

fn enter(asm: &mut Assembler) {
    let [workspace, ram, code] = [Register(7), Register(6), DX];
    SAVED_BY_CALLEE.iter().for_each(|&saved| asm.push(saved));
    asm.copy(Pointer, WORKSPACE, workspace);
    asm.copy(Pointer, RAM, ram);
    asm.copy(Pointer, BX, code);
    asm.copy(Long, TIME, field!(time));
    asm.copy(Long, REFRESH, field!(refresh));
    for number in 0..HELD_REGISTERS {
        asm.copy(Long, register(number), stored_register(number));
    }
    asm.copy(Long, AX, field!(flags));
    asm.copy(Long, CX, field!(pc));
    asm.jump_through(BX);
}

fn leave(asm: &mut Assembler) {
    asm.copy(Long, field!(pc), CX);
    asm.copy(Pointer, field!(resume), DX);
    asm.copy(Long, field!(last_beats), BX);
    asm.copy(Long, field!(time), TIME);
    asm.copy(Long, field!(refresh), REFRESH);
    for number in 0..HELD_REGISTERS {
        asm.copy(Long, stored_register(number), register(number));
    }
    asm.copy(Long, field!(flags), AX);
    SAVED_BY_CALLEE
        .iter()
        .rev()
        .for_each(|&saved| asm.pop(saved));
    asm.ret();
}

/// Each part is an offset from the address, and how far up its bits are in the value.
fn log(asm: &mut Assembler, size: Size, parts: &[(i32, i32)]) {
    const ENTRY: Register = TIME;
    let in_entry = |offset: usize| Operand::Memory(ENTRY, None, offset as i32);
    asm.push(AX);
    asm.push(ENTRY);
    asm.copy(Pointer, ENTRY, field!(log));
    for &(offset, shift) in parts {
        let unwatched = asm.label();
        if parts.len() > 1 {
            asm.test(Byte, watched_at(BX, offset), watch_bit(size, true));
            asm.jump_if(Condition::ZERO, unwatched);
        }
        asm.copy(Long, in_entry(offset_of!(Access, pc)), CX);
        asm.sum(AX, BX, RAM_START + offset);
        asm.copy(Long, in_entry(offset_of!(Access, address)), AX);
        asm.load(size, AX, Operand::Memory(RAM, Some((BX, 0)), offset));
        asm.reverse(size, AX);
        asm.copy(Word, in_entry(offset_of!(Access, old)), AX);
        asm.load(if shift == 0 { size } else { Long }, AX, DX);
        if shift != 0 {
            asm.shift(Shift::Right, Long, AX, shift);
        }
        asm.copy(Word, in_entry(offset_of!(Access, new)), AX);
        asm.copy(Byte, in_entry(offset_of!(Access, size)), size as i32);
        asm.copy(Byte, in_entry(offset_of!(Access, is_write)), 1);
        asm.alu(Alu::Add, Pointer, ENTRY, size_of::<Access>() as i32);
        asm.bind(unwatched);
    }
    asm.copy(Pointer, field!(log), ENTRY);
    asm.pop(ENTRY);
    asm.pop(AX);
    asm.ret();
}

/// The 68000's negative and zero, carry and overflow bits, each with how far left of there it is in `AX`.
const FLAGS_IN_AX: [(i32, i32); 3] = [(0b1100, 12), (0b0001, 8), (0b0010, -1)];
const EXTEND_BIT: i32 = 4;

impl Workspace {
    #[inline(always)]
    pub fn set_status(&mut self, status: u16) {
        let status = u32::from(status);
        let place = |(bits, left): (i32, i32)| (status & bits as u32).rotate_left(left as u32);
        self.flags = FLAGS_IN_AX.into_iter().map(place).sum();
        (self.extend, self.system_byte) = (status >> EXTEND_BIT & 1, status & 0xFF00);
    }

    #[inline(always)]
    pub fn condition_codes(&self) -> u8 {
        let pick =
            |(bits, left): (i32, i32)| self.flags.rotate_right(left as u32) as u8 & bits as u8;
        FLAGS_IN_AX.into_iter().map(pick).sum::<u8>() | (self.extend as u8) << EXTEND_BIT
    }
}

fn shift_left(asm: &mut Assembler, register: Register, count: i32) {
    let shift = if count < 0 { Shift::Right } else { Shift::Left };
    asm.shift(shift, Long, register, count.abs());
}

/// Sets the flags from the low byte of `DX`.
pub fn unpack_flags(asm: &mut Assembler) {
    asm.copy(Long, AX, 0);
    for (bits, left) in FLAGS_IN_AX {
        asm.copy(Long, CX, DX);
        asm.alu(Alu::And, Long, CX, bits);
        shift_left(asm, CX, left);
        asm.alu(Alu::Or, Long, AX, CX);
    }
    asm.test(Byte, DX, 1 << EXTEND_BIT);
    asm.set_if(!Condition::ZERO, field!(extend));
}

/// Puts the status register in `DX`.
pub fn pack_status(asm: &mut Assembler) {
    asm.copy(Long, DX, field!(system_byte));
    for (bits, left) in FLAGS_IN_AX {
        asm.copy(Long, CX, AX);
        shift_left(asm, CX, -left);
        asm.alu(Alu::And, Long, CX, bits);
        asm.alu(Alu::Or, Long, DX, CX);
    }
    asm.load(Byte, CX, field!(extend));
    shift_left(asm, CX, EXTEND_BIT);
    asm.alu(Alu::Or, Long, DX, CX);
}
