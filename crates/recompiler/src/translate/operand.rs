//! Addressing modes, and the checks that keep an access within plain memory.

use super::prelude::*;
use crate::RAM_SIZE;
use crate::workspace::{RAM, watch_bit, watched_at};
use crate::x86::Size::Pointer;

pub const A0: usize = 8;
const SP: usize = 15;

const ADDRESS_MASK: u32 = 0xFF_FFFF;
/// Work RAM's other mirrors are left to the interpreter.
const RAM_BANK: u32 = 0xFF_0000;
const LAST_WORD: u32 = RAM_SIZE as u32 - 2;

#[derive(Clone, Copy)]
pub enum Address {
    Fixed(u32),
    InCx,
}

#[derive(Clone, Copy)]
pub enum Place {
    Register(Operand),
    /// At this offset, or else at the one in `BX`.
    Ram(Option<u16>),
}

fn in_ram(offset: Option<u16>) -> Operand {
    match offset {
        Some(offset) => Operand::Memory(RAM, None, offset.into()),
        None => Operand::Memory(RAM, Some((BX, 0)), 0),
    }
}

fn odd_bit(size: Size) -> u32 {
    u32::from(size != Byte)
}

impl Translator<'_> {
    pub(super) fn immediate(&mut self, size: Size) -> Operand {
        let mut value = u32::from(self.next_word());
        if size == Long {
            value = value << 16 | u32::from(self.next_word());
        }
        value.into()
    }

    /// The address of the operand that the low six bits of `field` name.
    pub(super) fn address(&mut self, field: u16, size: Size) -> Option<Address> {
        let (number, here) = (A0 + low_register(field), self.this.end);
        let stride = if size == Byte && number == SP {
            2
        } else {
            size as i32
        };
        let stepped = self.step_of(number);
        let offset = match of(field) {
            INDIRECT => 0,
            POSTINCREMENT => {
                self.this.steps.push((number, stride));
                0
            }
            PREDECREMENT => {
                self.this.steps.push((number, -stride));
                -stride
            }
            DISPLACED => (self.next_word() as i16).into(),
            INDEXED => return self.indexed(register(number), stepped),
            PC_INDEXED => return self.indexed(0.into(), here as i32),
            SHORT => return Some(Address::Fixed(self.next_word() as i16 as u32)),
            LONG => {
                let high = u32::from(self.next_word()) << 16;
                return Some(Address::Fixed(high | u32::from(self.next_word())));
            }
            PC_DISPLACED => {
                let offset = self.next_word() as i16;
                return Some(Address::Fixed(here.wrapping_add_signed(offset.into())));
            }
            _ => return None,
        };
        self.asm.copy(Long, CX, register(number));
        self.add_to_cx((stepped + offset).into());
        Some(Address::InCx)
    }

    fn indexed(&mut self, base: Operand, offset: i32) -> Option<Address> {
        let extension = self.next_word();
        let index = usize::from(extension >> 12);
        (self.step_of(index) == 0).then_some(())?;
        let size = if extension & 0x800 == 0 { Word } else { Long };
        self.asm.load_signed(size, CX, register(index));
        self.add_to_cx(base);
        self.add_to_cx((offset + i32::from(extension as i8)).into());
        self.this.cycles += 2;
        Some(Address::InCx)
    }

    fn add_to_cx(&mut self, more: Operand) {
        if more != Operand::Value(0) {
            self.asm.alu(Alu::Add, Long, CX, more);
        }
    }

    fn step_of(&self, number: usize) -> i32 {
        let steps = self.this.steps.iter();
        steps
            .filter(|step| step.0 == number)
            .map(|step| step.1)
            .sum()
    }

    /// The instruction cannot decline after this. It spoils the host's flags.
    pub(super) fn take_steps(&mut self) {
        for (number, step) in std::mem::take(&mut self.this.steps) {
            self.asm.alu(Alu::Add, Long, register(number), step);
        }
    }

    fn count_access(&mut self, size: Size) {
        self.this.cycles += if size == Long { 8 } else { 4 };
    }

    fn is_watched(&self, offset: u16, size: Size, is_write: bool) -> bool {
        u32::from(self.workspace.watched[usize::from(offset)]) & watch_bit(size, is_write) != 0
    }

    /// Sets the zero flag if `CX` is a fit address in RAM.
    fn test_for_ram(&mut self, size: Size) {
        self.asm.sum(BX, CX, RAM_SIZE as i32);
        self.asm.test(Long, BX, RAM_BANK | odd_bit(size));
    }

    /// `more` is added to the offset in `BX`.
    pub(super) fn decline_watched_read(&mut self, more: i32, size: Size) {
        if size == Long || self.terms.reads.is_some() {
            self.asm
                .test(Byte, watched_at(BX, more), watch_bit(size, false));
            self.decline_if(!Condition::ZERO);
        }
    }

    /// A place to write to, and to read first if `is_read`.
    pub(super) fn ram_at(&mut self, address: Address, size: Size, is_read: bool) -> Option<Place> {
        if let Address::Fixed(address) = address {
            let offset = address as u16;
            let is_plain = address & (RAM_BANK | odd_bit(size)) == RAM_BANK
                && usize::from(offset) + size as usize <= RAM_SIZE
                && !(is_read && self.is_watched(offset, size, false));
            return is_plain.then_some(Place::Ram(Some(offset)));
        }
        self.test_for_ram(size);
        self.decline_if(!Condition::ZERO);
        self.asm.load(Word, BX, CX);
        if is_read {
            self.decline_watched_read(0, size);
        } else if size == Long {
            self.asm.alu(Alu::Compare, Long, BX, LAST_WORD);
            self.decline_if(Condition::ZERO);
        }
        Some(Place::Ram(None))
    }

    /// An operand that is read and then written.
    pub(super) fn place(&mut self, field: u16, size: Size) -> Option<Place> {
        if of(field) == DATA {
            return Some(Place::Register(register(low_register(field))));
        }
        let address = self.address_to_read(field, size)?;
        self.ram_at(address, size, true)
    }

    fn address_to_read(&mut self, field: u16, size: Size) -> Option<Address> {
        self.this.cycles += if of(field) == PREDECREMENT { 2 } else { 0 };
        self.address(field, size)
    }

    /// What is in a place: the register itself, or a copy in `DX`.
    pub(super) fn fetch(&mut self, place: Place, size: Size) -> Operand {
        match place {
            Place::Register(register) => register,
            Place::Ram(offset) => {
                self.count_access(size);
                self.asm.load(size, DX, in_ram(offset));
                self.asm.reverse(size, DX);
                DX.into()
            }
        }
    }

    /// An operand in any mode: a value, a register, or a copy in `DX`.
    pub(super) fn read(&mut self, field: u16, size: Size) -> Option<Operand> {
        match of(field) {
            DATA | ADDRESS => return Some(register(usize::from(field & 15))),
            IMMEDIATE => return Some(self.immediate(size)),
            _ => {}
        }
        let last_in_rom = self.terms.code_end();
        let place = match self.address_to_read(field, size)? {
            Address::Fixed(address) if address <= last_in_rom && address & odd_bit(size) == 0 => {
                self.count_access(size);
                let bytes = &self.terms.rom[address as usize..][..size as usize];
                let value = bytes
                    .iter()
                    .fold(0, |value, &byte| value << 8 | u32::from(byte));
                return Some(value.into());
            }
            address @ Address::Fixed(_) => self.ram_at(address, size, true)?,
            Address::InCx => {
                let decline = self.decline_label();
                let point_into_rom = |asm: &mut crate::x86::Assembler| {
                    asm.alu(Alu::And, Long, CX, ADDRESS_MASK);
                    asm.alu(Alu::Compare, Long, CX, last_in_rom);
                    asm.jump_if(Condition::ABOVE, decline);
                    if size != Byte {
                        asm.test(Byte, CX, 1);
                        asm.jump_if(!Condition::ZERO, decline);
                    }
                    asm.copy(Pointer, BX, field!(rom_less_ram));
                    asm.alu(Alu::Add, Pointer, BX, CX);
                };
                if of(field) == PC_INDEXED {
                    point_into_rom(&mut self.asm);
                } else {
                    let found = self.asm.label();
                    let elsewhere = self.asm.cold(|asm| {
                        point_into_rom(asm);
                        asm.jump(found);
                    });
                    self.test_for_ram(size);
                    self.asm.jump_if(!Condition::ZERO, elsewhere);
                    self.asm.load(Word, BX, CX);
                    self.decline_watched_read(0, size);
                    self.asm.bind(found);
                }
                Place::Ram(None)
            }
        };
        Some(self.fetch(place, size))
    }

    /// It spoils `CX`, `DX` and the host's flags.
    pub(super) fn store(&mut self, place: Place, size: Size, value: Operand, order: Order) {
        let offset = match place {
            Place::Register(register) => return self.asm.copy(size, register, value),
            Place::Ram(offset) => offset,
        };
        self.count_access(size);
        self.asm.copy(Long, DX, value);
        let logged = self.asm.label();
        let may_be_watched = match offset {
            Some(offset) => self.is_watched(offset, size, true),
            None => self.terms.writes.is_some(),
        };
        if may_be_watched {
            match offset {
                Some(offset) => self.asm.copy(Long, BX, u32::from(offset)),
                None => {
                    self.asm
                        .test(Byte, watched_at(BX, 0), watch_bit(size, true));
                    self.asm.jump_if(Condition::ZERO, logged);
                }
            }
            self.asm.copy(Long, CX, self.this.pc);
            let log = self.asm.label_at(self.routines.log(size, order));
            self.asm.call(log);
        }
        self.asm.bind(logged);
        self.asm.reverse(size, DX);
        self.asm.copy(size, in_ram(offset), DX);
    }
}
