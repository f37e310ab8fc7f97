//! The few x86-64 encodings that translation needs. Operand sizes and kinds are only known as it
//! runs, which assembler macros such as `dynasm` do not allow.

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Register(pub u8);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    Register(Register),
    /// At a base, plus an index that is shifted left, plus an offset.
    Memory(Register, Option<(Register, u8)>, i32),
    Value(i32),
}

impl From<Register> for Operand {
    fn from(register: Register) -> Self {
        Self::Register(register)
    }
}

impl From<i32> for Operand {
    fn from(value: i32) -> Self {
        Self::Value(value)
    }
}

impl From<u32> for Operand {
    fn from(value: u32) -> Self {
        Self::Value(value as i32)
    }
}

pub const AX: Register = Register(0);
pub const CX: Register = Register(1);
pub const DX: Register = Register(2);
pub const BX: Register = Register(3);
/// Only as a byte, and only beside the four above.
pub const AH: Register = Register(4);
pub const DH: Register = Register(6);

/// The value is the number of bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Byte = 1,
    Word = 2,
    Long = 4,
    Pointer = 8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alu {
    Add,
    Or,
    AddWithCarry,
    SubWithBorrow,
    And,
    Sub,
    Xor,
    Compare,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shift {
    RotateLeft,
    RotateRight,
    RotateLeftWithCarry,
    RotateRightWithCarry,
    Left,
    Right,
    SignedRight = 7,
}

#[derive(Clone, Copy)]
pub struct Condition(u8);

impl Condition {
    pub const OVERFLOW: Self = Self(0);
    pub const CARRY: Self = Self(2);
    pub const ZERO: Self = Self(4);
    pub const ABOVE: Self = Self(7);
    pub const LESS: Self = Self(12);
    pub const LESS_OR_EQUAL: Self = Self(14);
}

impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy)]
pub struct Label(usize);

/// Code that seldom runs is kept apart, so that it does not crowd the caches.
#[derive(Clone, Copy)]
enum Spot {
    Hot(usize),
    Cold(usize),
    /// In code that is already in place.
    Earlier(u32),
}

#[derive(Default)]
pub struct Assembler {
    /// Hot, then cold.
    sections: [Vec<u8>; 2],
    is_cold: bool,
    labels: Vec<Option<Spot>>,
    /// The ends of jumps, and where they lead.
    jumps: Vec<(Spot, Label)>,
}

/// How much had been assembled.
pub struct Progress([usize; 2], usize);

impl Assembler {
    fn put(&mut self, bytes: &[u8]) {
        self.sections[usize::from(self.is_cold)].extend_from_slice(bytes);
    }

    fn here(&self) -> Spot {
        match self.is_cold {
            false => Spot::Hot(self.sections[0].len()),
            true => Spot::Cold(self.sections[1].len()),
        }
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(None);
        Label(self.labels.len() - 1)
    }

    pub fn label_at(&mut self, offset: u32) -> Label {
        self.labels.push(Some(Spot::Earlier(offset)));
        Label(self.labels.len() - 1)
    }

    pub fn bind(&mut self, label: Label) {
        self.labels[label.0] = Some(self.here());
    }

    pub fn is_bound(&self, label: Label) -> bool {
        self.labels[label.0].is_some()
    }

    /// Assembles code out of the way, and gives its label.
    pub fn cold(&mut self, assemble: impl FnOnce(&mut Self)) -> Label {
        let label = self.label();
        self.is_cold = true;
        self.bind(label);
        assemble(self);
        self.is_cold = false;
        label
    }

    pub fn progress(&self) -> Progress {
        Progress(self.sections.each_ref().map(Vec::len), self.jumps.len())
    }

    pub fn go_back(&mut self, Progress(lengths, jumps): Progress) {
        for (section, length) in self.sections.iter_mut().zip(lengths) {
            section.truncate(length);
        }
        self.jumps.truncate(jumps);
    }

    /// Where a label is, once the code lies at `start`.
    pub fn offset_of(&self, label: Label, start: u32) -> u32 {
        self.offset_of_spot(self.labels[label.0].expect("every label is bound"), start)
    }

    fn offset_of_spot(&self, spot: Spot, start: u32) -> u32 {
        match spot {
            Spot::Hot(at) => start + at as u32,
            Spot::Cold(at) => start + (self.sections[0].len() + at) as u32,
            Spot::Earlier(offset) => offset,
        }
    }

    pub fn link(&self, start: u32) -> Vec<u8> {
        let mut code = self.sections.concat();
        for &(end, label) in &self.jumps {
            let end = self.offset_of_spot(end, start);
            let distance = self.offset_of(label, start).wrapping_sub(end);
            code[(end - start) as usize - 4..][..4].copy_from_slice(&distance.to_le_bytes());
        }
        code
    }

    /// Prefixes, the opcode, and the bytes that name `field` and `place`.
    fn encode(&mut self, size: Size, opcode: &[u8], field: u8, place: Operand) {
        let (base, index, offset) = match place {
            Operand::Register(register) => (register, None, None),
            Operand::Memory(base, index, offset) => (base, index, Some(offset)),
            Operand::Value(_) => unreachable!("a value is no place"),
        };
        if size == Size::Word {
            self.put(&[0x66]);
        }
        let extension = u8::from(size == Size::Pointer) << 3
            | field >> 3 << 2
            | index.map_or(0, |(index, _)| index.0 >> 3 << 1)
            | base.0 >> 3;
        if extension != 0 {
            self.put(&[0x40 | extension]);
        }
        self.put(opcode);
        let (field, base) = ((field & 7) << 3, base.0 & 7);
        let Some(offset) = offset else {
            return self.put(&[0xC0 | field | base]);
        };
        let is_short = i8::try_from(offset).is_ok();
        let form = if is_short { 0x40 } else { 0x80 } | field;
        match index {
            Some((index, shift)) => self.put(&[form | 4, shift << 6 | (index.0 & 7) << 3 | base]),
            None if base == 4 => self.put(&[form | 4, 0x24]),
            None => self.put(&[form | base]),
        }
        self.put(&offset.to_le_bytes()[..if is_short { 1 } else { 4 }]);
    }

    /// For an opcode whose lowest bit is clear in its byte form.
    fn sized(&mut self, size: Size, opcode: u8, field: u8, place: Operand) {
        self.encode(size, &[opcode | u8::from(size != Size::Byte)], field, place);
    }

    fn value(&mut self, size: Size, value: i32) {
        self.put(&value.to_le_bytes()[..(size as usize).min(4)]);
    }

    /// Between two places. From memory to memory it goes through `CX`.
    fn between(&mut self, size: Size, opcode: u8, to: Operand, from: Operand) {
        match (to, from) {
            (_, Operand::Register(from)) => self.sized(size, opcode, from.0, to),
            (Operand::Register(to), _) => self.sized(size, opcode | 2, to.0, from),
            _ => {
                self.load(size, CX, from);
                self.sized(size, opcode, CX.0, to);
            }
        }
    }

    pub fn copy(&mut self, size: Size, to: impl Into<Operand>, from: impl Into<Operand>) {
        match (to.into(), from.into()) {
            (Operand::Register(to), Operand::Value(value)) if size == Size::Long => {
                self.short_form(0xB8, to);
                self.value(size, value);
            }
            (to, Operand::Value(value)) => {
                self.sized(size, 0xC6, 0, to);
                self.value(size, value);
            }
            (to, from) if to == from => {}
            (to, from) => self.between(size, 0x88, to, from),
        }
    }

    /// Fills the register's 32 bits, with zeros above `size`.
    pub fn load(&mut self, size: Size, to: Register, from: impl Into<Operand>) {
        self.extend(size, to, from.into(), false);
    }

    pub fn load_signed(&mut self, size: Size, to: Register, from: impl Into<Operand>) {
        self.extend(size, to, from.into(), true);
    }

    fn extend(&mut self, size: Size, to: Register, from: Operand, signed: bool) {
        match (size, from) {
            (Size::Long | Size::Pointer, _) => self.copy(size, to, from),
            (_, Operand::Value(value)) if signed => {
                self.copy(Size::Long, to, signed_in(size, value))
            }
            (_, Operand::Value(value)) => {
                self.copy(Size::Long, to, value & ((1 << (8 * size as u32)) - 1))
            }
            _ => {
                let opcode = 0xB6 | u8::from(signed) << 3 | u8::from(size == Size::Word);
                self.encode(Size::Long, &[0x0F, opcode], to.0, from);
            }
        }
    }

    /// It may go through `CX`.
    pub fn alu(&mut self, alu: Alu, size: Size, to: impl Into<Operand>, from: impl Into<Operand>) {
        let (to, from) = (to.into(), from.into());
        let Operand::Value(value) = from else {
            return self.between(size, (alu as u8) << 3, to, from);
        };
        let value = signed_in(size, value);
        if size != Size::Byte && i8::try_from(value).is_ok() {
            self.encode(size, &[0x83], alu as u8, to);
            self.value(Size::Byte, value);
        } else if size == Size::Word {
            // A 16-bit value stalls Intel's decoders.
            self.copy(Size::Long, CX, value);
            self.alu(alu, size, to, CX);
        } else {
            self.sized(size, 0x80, alu as u8, to);
            self.value(size, value);
        }
    }

    pub fn test(&mut self, size: Size, place: impl Into<Operand>, bits: u32) {
        self.sized(size, 0xF6, 0, place.into());
        self.value(size, bits as i32);
    }

    /// Sets the sign and zero flags by what is there, and clears carry and overflow.
    pub fn examine(&mut self, size: Size, place: impl Into<Operand>) {
        match place.into() {
            Operand::Register(register) => self.sized(size, 0x84, register.0, register.into()),
            place => self.alu(Alu::Compare, size, place, 0),
        }
    }

    pub fn negate(&mut self, size: Size, place: impl Into<Operand>) {
        self.sized(size, 0xF6, 3, place.into());
    }

    /// By a value, or else by `CX`.
    pub fn shift(
        &mut self,
        shift: Shift,
        size: Size,
        place: impl Into<Operand>,
        count: impl Into<Operand>,
    ) {
        let Operand::Value(count) = count.into() else {
            return self.sized(size, 0xD2, shift as u8, place.into());
        };
        self.sized(size, 0xC0, shift as u8, place.into());
        self.value(Size::Byte, count);
    }

    /// Copies a bit to the carry, and then leaves, sets, clears or flips it: `change` is 0 to 3.
    pub fn bit(&mut self, change: u8, register: Register, number: Register) {
        let opcode = [0x0F, 0xA3 | change << 3];
        self.encode(Size::Long, &opcode, number.0, register.into());
    }

    pub fn multiply(&mut self, to: Register, by: Register) {
        self.encode(Size::Long, &[0x0F, 0xAF], to.0, by.into());
    }

    pub fn count_ones(&mut self, register: Register) {
        self.put(&[0xF3]);
        self.encode(Size::Long, &[0x0F, 0xB8], register.0, register.into());
    }

    pub fn sum(&mut self, to: Register, base: Register, offset: i32) {
        self.encode(
            Size::Long,
            &[0x8D],
            to.0,
            Operand::Memory(base, None, offset),
        );
    }

    /// Between the 68000's byte order and ours.
    pub fn reverse(&mut self, size: Size, register: Register) {
        match size {
            Size::Byte => {}
            Size::Word => self.shift(Shift::RotateLeft, size, register, 8),
            _ => self.put(&[0x0F, 0xC8 | register.0]),
        }
    }

    pub fn set_if(&mut self, condition: Condition, place: impl Into<Operand>) {
        self.encode(Size::Byte, &[0x0F, 0x90 | condition.0], 0, place.into());
    }

    pub fn copy_if(&mut self, condition: Condition, to: Register, from: Operand) {
        self.encode(Size::Long, &[0x0F, 0x40 | condition.0], to.0, from);
    }

    pub fn flags_to_ah(&mut self) {
        self.put(&[0x9F]);
    }

    pub fn ah_to_flags(&mut self) {
        self.put(&[0x9E]);
    }

    pub fn flip_carry(&mut self) {
        self.put(&[0xF5]);
    }

    fn short_form(&mut self, opcode: u8, register: Register) {
        if register.0 >= 8 {
            self.put(&[0x41]);
        }
        self.put(&[opcode | register.0 & 7]);
    }

    pub fn push(&mut self, register: Register) {
        self.short_form(0x50, register);
    }

    pub fn pop(&mut self, register: Register) {
        self.short_form(0x58, register);
    }

    fn transfer(&mut self, opcode: &[u8], label: Label) {
        self.put(opcode);
        self.put(&[0; 4]);
        self.jumps.push((self.here(), label));
    }

    pub fn jump(&mut self, label: Label) {
        self.transfer(&[0xE9], label);
    }

    pub fn jump_if(&mut self, condition: Condition, label: Label) {
        self.transfer(&[0x0F, 0x80 | condition.0], label);
    }

    pub fn jump_through(&mut self, register: Register) {
        self.encode(Size::Long, &[0xFF], 4, register.into());
    }

    pub fn address_of(&mut self, register: Register, label: Label) {
        self.transfer(&[0x48, 0x8D, register.0 << 3 | 5], label);
    }

    pub fn call(&mut self, label: Label) {
        self.transfer(&[0xE8], label);
    }

    pub fn ret(&mut self) {
        self.put(&[0xC3]);
    }
}

fn signed_in(size: Size, value: i32) -> i32 {
    match size {
        Size::Byte => (value as i8).into(),
        Size::Word => (value as i16).into(),
        _ => value,
    }
}
