//! Follows the code from a few addresses, and translates each instruction that it can.
//!
//! An instruction first makes all of its checks, and only then changes anything, so that it can
//! still decline. It ends by spending its time. Any instruction is thus a place to enter or leave.

mod arithmetic;
mod bits;
mod flow;
mod operand;
mod transfer;

use std::collections::{BTreeSet, HashMap};

use lockstep_m68k::decoding::{Instruction, Width, decode};

use crate::Terms;
use crate::routines::Routines;
use crate::workspace::{REFRESH, TIME, Workspace, field};
use crate::x86::Size::{Byte, Long, Pointer};
use crate::x86::*;

/// What a batch has not reached by then waits for a later one.
const MOST_INSTRUCTIONS: usize = 20_000;

pub struct Translator<'a> {
    terms: &'a Terms,
    workspace: &'a Workspace,
    routines: Routines,
    asm: Assembler,
    labels: HashMap<u32, Label>,
    /// Addresses that are jumped to, and may still be to do.
    wanted: BTreeSet<u32>,
    this: Current,
}

/// The instruction in hand.
#[derive(Default)]
struct Current {
    pc: u32,
    opcode: u16,
    /// Past the words taken so far.
    end: u32,
    cycles: u32,
    /// More beats are in `BX`.
    takes_longer: bool,
    /// Address registers that are to move, once nothing can make it decline.
    steps: Vec<(usize, i32)>,
    decline: Option<Label>,
    /// It does not run on into the next.
    has_jumped: bool,
}

impl<'a> Translator<'a> {
    pub fn new(terms: &'a Terms, workspace: &'a Workspace, routines: Routines) -> Self {
        Self {
            terms,
            workspace,
            routines,
            asm: Assembler::default(),
            labels: HashMap::new(),
            wanted: BTreeSet::new(),
            this: Current::default(),
        }
    }

    /// The code, to lie at `start`, and the offset of each instruction in it.
    pub fn translate(mut self, addresses: &[u32], start: u32) -> (Vec<u8>, Vec<(u32, u32)>) {
        let mut done = Vec::new();
        addresses.iter().for_each(|&pc| _ = self.want(pc));
        let most = MOST_INSTRUCTIONS + addresses.len();
        while let Some(mut pc) = self.wanted.pop_first() {
            let mut label = self.label_of(pc);
            while !self.asm.is_bound(label) {
                self.asm.bind(label);
                if done.len() >= most || !self.try_instruction(pc) {
                    leave_before(&mut self.asm, self.routines, pc);
                    break;
                }
                done.push((pc, label));
                if self.this.has_jumped {
                    break;
                }
                pc = self.this.end;
                label = self.label_of(pc);
                if self.asm.is_bound(label) {
                    self.asm.jump(label);
                }
            }
        }
        let entry = |&(pc, label)| (pc, self.asm.offset_of(label, start));
        (self.asm.link(start), done.iter().map(entry).collect())
    }

    fn label_of(&mut self, pc: u32) -> Label {
        let entry = self.workspace.entries.get(pc as usize / 2);
        *self.labels.entry(pc).or_insert_with(|| match entry {
            None | Some(0) => self.asm.label(),
            Some(&offset) => self.asm.label_at(offset),
        })
    }

    fn want(&mut self, pc: u32) -> Label {
        self.wanted.insert(pc);
        self.label_of(pc)
    }

    fn is_code(&self, address: u32) -> bool {
        address.is_multiple_of(2) && address < self.terms.code_end()
    }

    fn try_instruction(&mut self, pc: u32) -> bool {
        if !self.is_code(pc) || self.terms.stops.binary_search(&pc).is_ok() {
            return false;
        }
        self.this = Current {
            pc,
            end: pc,
            ..Current::default()
        };
        self.this.opcode = self.next_word();
        let before = self.asm.progress();
        if self.terms.heeds_seen {
            self.decline_unless_seen();
        }
        if self.instruction().is_none() {
            self.asm.go_back(before);
            return false;
        }
        if !self.this.has_jumped {
            self.take_steps();
            let next = self.label_of(self.this.end);
            self.spend(self.this.cycles, self.this.end.into(), next);
        }
        true
    }

    /// `None` for what is always left to the interpreter.
    fn instruction(&mut self) -> Option<()> {
        use Instruction as I;
        match decode(self.this.opcode) {
            I::IntoRegister(operation, width) => {
                self.combine_into_register(operation, size_of(width))
            }
            I::FromRegister(operation, width) => {
                self.combine_from_register(operation, size_of(width))
            }
            I::IntoAddress(operation, width) => {
                self.combine_into_address(operation, size_of(width))
            }
            I::Immediate(operation, width) => self.combine_immediate(operation, size_of(width)),
            I::Quick(operation, width) => self.combine_quick(operation, size_of(width)),
            I::Extended(operation, width) => self.combine_extended(operation, size_of(width)),
            I::Unary(operation, width) => self.unary(operation, size_of(width)),
            I::Multiply { signed } => self.multiply(signed),
            I::ShiftRegister(kind, width) => self.shift_register(kind, size_of(width)),
            I::SingleBit(kind) => self.single_bit(kind),
            I::SetOnCondition => self.set_on_condition(),
            I::Move(width) => self.move_data(size_of(width)),
            I::MoveQuick => self.move_quick(),
            I::SaveRegisters(width) => self.save_registers(size_of(width)),
            I::LoadRegisters(width) => self.load_registers(size_of(width)),
            I::LoadAddress => self.load_address(),
            I::Exchange => self.exchange(),
            I::Swap => self.swap(),
            I::SignExtend(width) => self.sign_extend(size_of(width)),
            I::ImmediateToStatus(operation) => self.immediate_to_flags(operation),
            I::MoveToStatus => self.move_to_flags(),
            I::MoveFromStatus => self.move_from_status(),
            I::Branch => self.branch(),
            I::BranchToSubroutine => self.branch_to_subroutine(),
            I::DecrementAndBranch => self.decrement_and_branch(),
            I::Jump => self.jump(false),
            I::JumpToSubroutine => self.jump(true),
            I::WithoutOperands => self.without_operands(),
            _ => None,
        }
    }

    fn next_word(&mut self) -> u16 {
        self.this.end += 2;
        self.this.cycles += 4;
        self.terms.word(self.this.end - 2)
    }

    fn decline_label(&mut self) -> Label {
        let (pc, routines) = (self.this.pc, self.routines);
        let leave = |asm: &mut Assembler| leave_before(asm, routines, pc);
        *(self.this.decline).get_or_insert_with(|| self.asm.cold(leave))
    }

    fn decline_if(&mut self, condition: Condition) {
        let decline = self.decline_label();
        self.asm.jump_if(condition, decline);
    }

    fn decline_unless_seen(&mut self) {
        let (place, bit) = (self.this.pc / 16, self.this.pc / 2 % 8);
        self.asm.alu(Alu::Compare, Long, field!(seen_length), place);
        self.decline_if(!Condition::ABOVE);
        self.asm.copy(Pointer, BX, field!(seen));
        let bits = Operand::Memory(BX, None, place as i32);
        self.asm.test(Byte, bits, 1 << bit);
        self.decline_if(Condition::ZERO);
    }

    /// A refresh that falls due within so many beats of a long instruction is timed otherwise.
    fn decline_if_refresh_within(&mut self, beats: Operand) {
        self.asm.alu(Alu::Compare, Long, REFRESH, beats);
        self.decline_if(Condition::CARRY);
    }

    /// Lets the instruction's time pass, and then a refresh if one is due. That comes every dozen
    /// instructions, too unevenly for a branch. The next instruction is at `next`, a value or
    /// `CX`, and its code at `resume`.
    fn spend(&mut self, cycles: u32, next: Operand, resume: Label) {
        let mut beats = Operand::from(cycles / 2);
        if self.this.takes_longer {
            self.asm.alu(Alu::Add, Long, BX, beats);
            beats = BX.into();
        }
        let leave = self.asm.label_at(self.routines.leave_after);
        let pc = self.this.pc;
        let out_of_time = self.asm.cold(|asm| {
            asm.copy(Long, BX, beats);
            asm.copy(Long, CX, next);
            asm.copy(Long, field!(last_pc), pc);
            asm.address_of(DX, resume);
            asm.jump(leave);
        });
        let asm = &mut self.asm;
        asm.alu(Alu::Sub, Long, TIME, beats);
        asm.jump_if(Condition::LESS_OR_EQUAL, out_of_time);
        asm.alu(Alu::Sub, Long, REFRESH, beats);
        asm.copy_if(Condition::CARRY, REFRESH, field!(refresh_period));
        asm.alu(Alu::SubWithBorrow, Long, TIME, 0);
    }

    /// Takes the host's flags as the 68000's, but for extend.
    fn keep_flags(&mut self) {
        self.asm.flags_to_ah();
        self.asm.set_if(Condition::OVERFLOW, AX);
    }

    fn keep_extend(&mut self) {
        self.asm.set_if(Condition::CARRY, field!(extend));
    }

    /// The flags of a move.
    fn flags_by(&mut self, size: Size, value: impl Into<Operand>) {
        match value.into() {
            Operand::Value(value) => {
                let value = value << (32 - 8 * size as u32);
                let flags = u32::from(value < 0) << 15 | u32::from(value == 0) << 14;
                self.asm.copy(Long, AX, flags);
            }
            place => {
                // This clears overflow, and breaks the dependence on the last flags.
                self.asm.alu(Alu::Xor, Long, AX, AX);
                self.asm.examine(size, place);
                self.asm.flags_to_ah();
            }
        }
    }
}

fn leave_before(asm: &mut Assembler, routines: Routines, pc: u32) {
    asm.copy(Long, CX, pc);
    let leave = asm.label_at(routines.leave_before);
    asm.jump(leave);
}

fn size_of(width: Width) -> Size {
    match width {
        Width::Byte => Size::Byte,
        Width::Word => Size::Word,
        Width::Long => Size::Long,
    }
}

mod prelude {
    pub(super) use lockstep_m68k::decoding::{mode::*, *};

    pub(super) use super::Translator;
    pub(super) use super::operand::{A0, Address, Place};
    pub(super) use crate::routines::Order;
    pub(super) use crate::workspace::{field, register};
    pub(super) use crate::x86::Size::{Byte, Long, Word};
    pub(super) use crate::x86::{AH, AX, Alu, BX, CX, Condition, DH, DX, Operand, Shift, Size};
}
