//! Which instruction an opcode is. The handler table and the disassembler both start here.

use crate::operand::{destination_field, mode};

#[derive(Clone, Copy)]
pub enum Width {
    Byte,
    Word,
    Long,
}

#[derive(Clone, Copy)]
pub enum Binary {
    Or,
    And,
    Sub,
    Add,
    Eor,
    Cmp,
}

#[derive(Clone, Copy)]
pub enum Unary {
    Negx,
    Clr,
    Neg,
    Not,
    Tst,
}

#[derive(Clone, Copy)]
pub enum Instruction {
    IntoRegister(Binary, Width),
    FromRegister(Binary, Width),
    IntoAddress(Binary, Width),
    Immediate(Binary, Width),
    ImmediateToStatus(Binary),
    Quick(Binary, Width),
    /// `addx` and `subx`.
    Extended(Binary, Width),
    /// `abcd` and `sbcd`.
    Decimal(Binary),
    NegateDecimal,
    CompareMemory(Width),
    Unary(Unary, Width),
    Multiply {
        signed: bool,
    },
    Divide {
        signed: bool,
    },
    /// The kind counts through `asr`, `asl`, `lsr`, `lsl`, `roxr`, `roxl`, `ror`, `rol`.
    ShiftRegister(u8, Width),
    ShiftMemory(u8),
    /// The kind counts through `btst`, `bchg`, `bclr`, `bset`.
    SingleBit(u8),
    SetOnCondition,
    TestAndSet,
    Move(Width),
    MoveQuick,
    MovePeripheral(Width),
    SaveRegisters(Width),
    LoadRegisters(Width),
    LoadAddress,
    PushAddress,
    Link,
    Unlink,
    Exchange,
    Swap,
    SignExtend(Width),
    Branch,
    BranchToSubroutine,
    DecrementAndBranch,
    Jump,
    JumpToSubroutine,
    MoveToStatus,
    MoveFromStatus,
    MoveUserStackPointer,
    Trap,
    CheckBounds,
    WithoutOperands,
    Illegal,
}

// Sets of addressing modes, a bit for each.
const UNRESTRICTED: u16 = u16::MAX;
const ALL: u16 = (1 << mode::INVALID) - 1;
const DATA: u16 = ALL & !(1 << mode::ADDRESS);
const ALTERABLE: u16 = (1 << mode::PC_DISPLACED) - 1;
const DATA_ALTERABLE: u16 = DATA & ALTERABLE;
const MEMORY_ALTERABLE: u16 = DATA_ALTERABLE & !(1 << mode::DATA);
const CONTROL: u16 = 1 << mode::INDIRECT | ((1 << mode::IMMEDIATE) - (1 << mode::DISPLACED));

/// An instruction, and the modes that it allows in its low six bits.
type Form = (Instruction, u16);

const ILLEGAL: Form = (Instruction::Illegal, UNRESTRICTED);

pub const fn decode(opcode: u16) -> Instruction {
    let (instruction, allowed) = match opcode >> 12 {
        0x0 => immediates_and_bits(opcode),
        0x1 => moves(opcode, Width::Byte),
        0x2 => moves(opcode, Width::Long),
        0x3 => moves(opcode, Width::Word),
        0x4 => miscellaneous(opcode),
        0x5 => quick_and_conditional(opcode),
        0x6 if opcode >> 8 == 0x61 => (Instruction::BranchToSubroutine, UNRESTRICTED),
        0x6 => (Instruction::Branch, UNRESTRICTED),
        0x7 if opcode & 0x100 == 0 => (Instruction::MoveQuick, UNRESTRICTED),
        0x8 => two_operands(opcode, Binary::Or),
        0x9 => two_operands(opcode, Binary::Sub),
        0xB => two_operands(opcode, Binary::Cmp),
        0xC => two_operands(opcode, Binary::And),
        0xD => two_operands(opcode, Binary::Add),
        0xE => shifts(opcode),
        _ => ILLEGAL,
    };
    if allowed >> mode::of(opcode) & 1 != 0 {
        instruction
    } else {
        Instruction::Illegal
    }
}

/// The size in bits 6 and 7. The fourth value always means another instruction.
const fn width(opcode: u16) -> Option<Width> {
    match opcode >> 6 & 3 {
        0 => Some(Width::Byte),
        1 => Some(Width::Word),
        2 => Some(Width::Long),
        _ => None,
    }
}

const fn long_if_set(opcode: u16, bit: u16) -> Width {
    if opcode >> bit & 1 == 0 {
        Width::Word
    } else {
        Width::Long
    }
}

/// An address register has no byte.
const fn sized(allowed: u16, width: Width) -> u16 {
    if matches!(width, Width::Byte) {
        allowed & DATA
    } else {
        allowed
    }
}

const fn immediates_and_bits(opcode: u16) -> Form {
    let mode = mode::of(opcode);
    let number_in_register = opcode & 0x100 != 0;
    if number_in_register && mode == mode::ADDRESS {
        return (
            Instruction::MovePeripheral(long_if_set(opcode, 6)),
            UNRESTRICTED,
        );
    }
    if number_in_register || opcode >> 8 == 8 {
        let kind = (opcode >> 6 & 3) as u8;
        let allowed = match (kind, number_in_register) {
            (0, true) => DATA,
            (0, false) => DATA & !(1 << mode::IMMEDIATE),
            _ => DATA_ALTERABLE,
        };
        return (Instruction::SingleBit(kind), allowed);
    }
    let operation = match opcode >> 9 {
        0 => Binary::Or,
        1 => Binary::And,
        2 => Binary::Sub,
        3 => Binary::Add,
        5 => Binary::Eor,
        6 => Binary::Cmp,
        _ => return ILLEGAL,
    };
    match (width(opcode), operation, mode) {
        (
            Some(Width::Byte | Width::Word),
            Binary::Or | Binary::And | Binary::Eor,
            mode::IMMEDIATE,
        ) => (Instruction::ImmediateToStatus(operation), UNRESTRICTED),
        (Some(width), ..) => (Instruction::Immediate(operation, width), DATA_ALTERABLE),
        (None, ..) => ILLEGAL,
    }
}

const fn moves(opcode: u16, width: Width) -> Form {
    if sized(ALTERABLE, width) >> mode::of(destination_field(opcode)) & 1 == 0 {
        return ILLEGAL;
    }
    (Instruction::Move(width), sized(ALL, width))
}

const fn miscellaneous(opcode: u16) -> Form {
    use Instruction as I;
    let mode = mode::of(opcode);
    match (opcode >> 8 & 15, opcode >> 6 & 3, width(opcode)) {
        (row, 2, _) if row & 1 != 0 => (I::CheckBounds, DATA),
        (row, 3, _) if row & 1 != 0 => (I::LoadAddress, CONTROL),
        (0x0, _, Some(width)) => (I::Unary(Unary::Negx, width), DATA_ALTERABLE),
        (0x2, _, Some(width)) => (I::Unary(Unary::Clr, width), DATA_ALTERABLE),
        (0x4, _, Some(width)) => (I::Unary(Unary::Neg, width), DATA_ALTERABLE),
        (0x6, _, Some(width)) => (I::Unary(Unary::Not, width), DATA_ALTERABLE),
        (0xA, _, Some(width)) => (I::Unary(Unary::Tst, width), DATA_ALTERABLE),
        (0x0, ..) => (I::MoveFromStatus, DATA_ALTERABLE),
        (0x4 | 0x6, ..) => (I::MoveToStatus, DATA),
        (0xA, ..) => (I::TestAndSet, DATA_ALTERABLE),
        (0x8, 0, _) => (I::NegateDecimal, DATA_ALTERABLE),
        (0x8, 1, _) if mode == mode::DATA => (I::Swap, UNRESTRICTED),
        (0x8, 1, _) => (I::PushAddress, CONTROL),
        (0x8, ..) if mode == mode::DATA => (I::SignExtend(long_if_set(opcode, 6)), UNRESTRICTED),
        (0x8, ..) => (
            I::SaveRegisters(long_if_set(opcode, 6)),
            CONTROL & ALTERABLE | 1 << mode::PREDECREMENT,
        ),
        (0xC, 2 | 3, _) => (
            I::LoadRegisters(long_if_set(opcode, 6)),
            CONTROL | 1 << mode::POSTINCREMENT,
        ),
        (0xE, 1, _) => match opcode >> 3 & 7 {
            0 | 1 => (I::Trap, UNRESTRICTED),
            2 => (I::Link, UNRESTRICTED),
            3 => (I::Unlink, UNRESTRICTED),
            4 | 5 => (I::MoveUserStackPointer, UNRESTRICTED),
            6 if opcode & 7 != 4 => (I::WithoutOperands, UNRESTRICTED),
            _ => ILLEGAL,
        },
        (0xE, 2, _) => (I::JumpToSubroutine, CONTROL),
        (0xE, 3, _) => (I::Jump, CONTROL),
        _ => ILLEGAL,
    }
}

const fn quick_and_conditional(opcode: u16) -> Form {
    let operation = if opcode & 0x100 == 0 {
        Binary::Add
    } else {
        Binary::Sub
    };
    match width(opcode) {
        Some(width) => (
            Instruction::Quick(operation, width),
            sized(ALTERABLE, width),
        ),
        None if mode::of(opcode) == mode::ADDRESS => {
            (Instruction::DecrementAndBranch, UNRESTRICTED)
        }
        None => (Instruction::SetOnCondition, DATA_ALTERABLE),
    }
}

/// The five lines with a register and an operand. Other instructions fill their gaps.
const fn two_operands(opcode: u16, operation: Binary) -> Form {
    use Instruction as I;
    let reversed = opcode & 0x100 != 0;
    let Some(width) = width(opcode) else {
        return match operation {
            Binary::Or => (I::Divide { signed: reversed }, DATA),
            Binary::And => (I::Multiply { signed: reversed }, DATA),
            _ => (I::IntoAddress(operation, long_if_set(opcode, 8)), ALL),
        };
    };
    if !reversed {
        let allowed = if matches!(operation, Binary::Or | Binary::And) {
            DATA
        } else {
            sized(ALL, width)
        };
        return (I::IntoRegister(operation, width), allowed);
    }
    const REGISTERS: u16 = 1 << mode::DATA | 1 << mode::ADDRESS;
    match (operation, width, mode::of(opcode)) {
        (Binary::Cmp, _, mode::ADDRESS) => (I::CompareMemory(width), UNRESTRICTED),
        (Binary::Cmp, ..) => (I::FromRegister(Binary::Eor, width), DATA_ALTERABLE),
        (_, _, mode::INDIRECT..) => (I::FromRegister(operation, width), MEMORY_ALTERABLE),
        (Binary::Add | Binary::Sub, ..) => (I::Extended(operation, width), REGISTERS),
        (Binary::Or, Width::Byte, _) => (I::Decimal(Binary::Sub), REGISTERS),
        (Binary::And, Width::Byte, _) => (I::Decimal(Binary::Add), REGISTERS),
        (Binary::And, Width::Word, _) | (Binary::And, _, mode::ADDRESS) => (I::Exchange, REGISTERS),
        _ => ILLEGAL,
    }
}

const fn shifts(opcode: u16) -> Form {
    let leftwards = (opcode >> 8 & 1) as u8;
    match width(opcode) {
        Some(width) => (
            Instruction::ShiftRegister((opcode >> 2 & 6) as u8 | leftwards, width),
            UNRESTRICTED,
        ),
        None if opcode & 0x800 == 0 => (
            Instruction::ShiftMemory((opcode >> 8 & 7) as u8),
            MEMORY_ALTERABLE,
        ),
        None => ILLEGAL,
    }
}
