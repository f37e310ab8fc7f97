//! Sizes, condition codes, and the operations that set them.

pub(crate) trait Size {
    const BYTES: u32;
    const BITS: u32 = Self::BYTES * 8;
    const MASK: u32 = u32::MAX >> (32 - Self::BITS);
    const IS_BYTE: bool = Self::BYTES == 1;
    const IS_LONG: bool = Self::BYTES == 4;

    #[inline(always)]
    fn is_negative(value: u32) -> bool {
        value >> (Self::BITS - 1) & 1 != 0
    }

    #[inline(always)]
    fn sign_extend(value: u32) -> u32 {
        ((value << (32 - Self::BITS)) as i32 >> (32 - Self::BITS)) as u32
    }
}

pub(crate) struct Byte;
pub(crate) struct Word;
pub(crate) struct Long;

impl Size for Byte {
    const BYTES: u32 = 1;
}
impl Size for Word {
    const BYTES: u32 = 2;
}
impl Size for Long {
    const BYTES: u32 = 4;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Flags {
    pub carry: bool,
    pub overflow: bool,
    pub zero: bool,
    pub negative: bool,
    pub extend: bool,
}

impl Flags {
    #[inline]
    pub fn bits(self) -> u16 {
        u16::from(self.carry)
            | u16::from(self.overflow) << 1
            | u16::from(self.zero) << 2
            | u16::from(self.negative) << 3
            | u16::from(self.extend) << 4
    }

    #[inline]
    pub fn from_bits(bits: u16) -> Self {
        Self {
            carry: bits & 1 != 0,
            overflow: bits & 2 != 0,
            zero: bits & 4 != 0,
            negative: bits & 8 != 0,
            extend: bits & 16 != 0,
        }
    }

    /// The flags of a move or a logical operation. Returns the value cut to its size.
    #[inline(always)]
    pub fn test<S: Size>(&mut self, value: u32) -> u32 {
        self.carry = false;
        self.overflow = false;
        self.zero = value & S::MASK == 0;
        self.negative = S::is_negative(value);
        value & S::MASK
    }

    /// Conditions come in pairs, and the odd one is the even one's opposite.
    #[inline(always)]
    pub fn satisfy(&self, condition: u8) -> bool {
        let even = match condition >> 1 & 7 {
            0 => true,
            1 => !self.carry & !self.zero,
            2 => !self.carry,
            3 => !self.zero,
            4 => !self.overflow,
            5 => !self.negative,
            6 => self.negative == self.overflow,
            _ => (self.negative == self.overflow) & !self.zero,
        };
        even != (condition & 1 != 0)
    }

    #[inline(always)]
    fn add<S: Size>(&mut self, a: u32, b: u32, carry: bool) -> u32 {
        let wide = u64::from(a & S::MASK) + u64::from(b & S::MASK) + u64::from(carry);
        let sum = self.test::<S>(wide as u32);
        self.carry = wide >> S::BITS != 0;
        self.overflow = S::is_negative((a ^ sum) & (b ^ sum));
        sum
    }

    #[inline(always)]
    fn subtract<S: Size>(&mut self, a: u32, b: u32, borrow: bool) -> u32 {
        let taken = u64::from(b & S::MASK) + u64::from(borrow);
        let difference = self.test::<S>(a.wrapping_sub(taken as u32));
        self.carry = taken > u64::from(a & S::MASK);
        self.overflow = S::is_negative((a ^ b) & (a ^ difference));
        difference
    }

    /// Ends one step of a multi-precision operation, in which zero can only be cleared.
    #[inline(always)]
    fn chain(&mut self, was_zero: bool) {
        self.zero &= was_zero;
        self.extend = self.carry;
    }
}

/// An operation that combines a source into a destination.
pub(crate) trait Operation {
    const STORES: bool = true;
    const IS_DECIMAL: bool = false;

    fn apply<S: Size>(flags: &mut Flags, destination: u32, source: u32) -> u32;
}

macro_rules! operations {
    ($($name:ident $(($constant:ident = $value:expr))? |$flags:ident, $a:pat_param, $b:pat_param| $body:block)*) => {$(
        pub(crate) struct $name;

        impl Operation for $name {
            $(const $constant: bool = $value;)?

            #[inline(always)]
            fn apply<S: Size>($flags: &mut Flags, $a: u32, $b: u32) -> u32 $body
        }
    )*};
}

operations! {
    And |flags, a, b| { flags.test::<S>(a & b) }
    Or |flags, a, b| { flags.test::<S>(a | b) }
    Eor |flags, a, b| { flags.test::<S>(a ^ b) }
    Cmp(STORES = false) |flags, a, b| { flags.subtract::<S>(a, b, false) }
    Add |flags, a, b| {
        let sum = flags.add::<S>(a, b, false);
        flags.extend = flags.carry;
        sum
    }
    Sub |flags, a, b| {
        let difference = flags.subtract::<S>(a, b, false);
        flags.extend = flags.carry;
        difference
    }
    Addx |flags, a, b| {
        let was_zero = flags.zero;
        let sum = flags.add::<S>(a, b, flags.extend);
        flags.chain(was_zero);
        sum
    }
    Subx |flags, a, b| {
        let was_zero = flags.zero;
        let difference = flags.subtract::<S>(a, b, flags.extend);
        flags.chain(was_zero);
        difference
    }
    // The chip adds in binary, then corrects each digit; overflow comes from the correction.
    Abcd(IS_DECIMAL = true) |flags, a, b| {
        let (was_zero, extend) = (flags.zero, u32::from(flags.extend));
        let binary = (a & 0xFF) + (b & 0xFF) + extend;
        let low_carry = (a & 15) + (b & 15) + extend > 9;
        let carry = binary > 0x99;
        let sum = flags.test::<S>(binary + u32::from(low_carry) * 6 + u32::from(carry) * 0x60);
        flags.carry = carry;
        flags.overflow = S::is_negative(!binary & sum);
        flags.chain(was_zero);
        sum
    }
    Sbcd(IS_DECIMAL = true) |flags, a, b| {
        let (was_zero, extend) = (flags.zero, i32::from(flags.extend));
        let (a, b) = (a as i32 & 0xFF, b as i32 & 0xFF);
        let binary = a - b - extend;
        let low_corrected = binary - i32::from((a & 15) < (b & 15) + extend) * 6;
        let difference = flags.test::<S>((low_corrected - i32::from(binary < 0) * 0x60) as u32);
        flags.carry = low_corrected < 0;
        flags.overflow = S::is_negative(binary as u32 & !difference);
        flags.chain(was_zero);
        difference
    }

    // Operations on one operand ignore the source.
    Clr |flags, _, _| { flags.test::<S>(0) }
    Not |flags, a, _| { flags.test::<S>(!a) }
    Neg |flags, a, _| { Sub::apply::<S>(flags, 0, a) }
    Negx |flags, a, _| { Subx::apply::<S>(flags, 0, a) }
    Nbcd(IS_DECIMAL = true) |flags, a, _| { Sbcd::apply::<S>(flags, 0, a) }

    // The source of a shift is its count, 0 to 63.
    Lsl |flags, a, count| {
        let wide = u64::from(a & S::MASK) << count;
        shifted::<S>(flags, wide as u32, wide >> S::BITS & 1 != 0, count)
    }
    Asl |flags, a, count| {
        let result = Lsl::apply::<S>(flags, a, count);
        let restored = i64::from(S::sign_extend(result) as i32) >> count;
        flags.overflow = restored as u32 != S::sign_extend(a);
        result
    }
    Lsr |flags, a, count| {
        let with_carry = u64::from(a & S::MASK) << 1 >> count;
        shifted::<S>(flags, (with_carry >> 1) as u32, with_carry & 1 != 0, count)
    }
    Asr |flags, a, count| {
        let with_carry = i64::from(S::sign_extend(a) as i32) << 1 >> count;
        shifted::<S>(flags, (with_carry >> 1) as u32, with_carry & 1 != 0, count)
    }
    Rol |flags, a, count| {
        let result = flags.test::<S>(rotate(u64::from(a & S::MASK), S::BITS, count) as u32);
        flags.carry = count != 0 && result & 1 != 0;
        result
    }
    Ror |flags, a, count| {
        let result = flags.test::<S>(rotate(u64::from(a & S::MASK), S::BITS, 64 - count) as u32);
        flags.carry = count != 0 && S::is_negative(result);
        result
    }
    Roxl |flags, a, count| {
        let with_extend = u64::from(flags.extend) << S::BITS | u64::from(a & S::MASK);
        let wide = rotate(with_extend, S::BITS + 1, count);
        let result = flags.test::<S>(wide as u32);
        flags.carry = wide >> S::BITS & 1 != 0;
        flags.extend = flags.carry;
        result
    }
    Roxr |flags, a, count| { Roxl::apply::<S>(flags, a, S::BITS + 1 - count % (S::BITS + 1)) }

    // The source of a bit operation is the bit's number.
    Btst(STORES = false) |flags, a, bit| {
        flags.zero = a >> bit & 1 == 0;
        a
    }
    Bchg |flags, a, bit| { Btst::apply::<S>(flags, a, bit) ^ 1 << bit }
    Bclr |flags, a, bit| { Btst::apply::<S>(flags, a, bit) & !(1 << bit) }
    Bset |flags, a, bit| { Btst::apply::<S>(flags, a, bit) | 1 << bit }
}

#[inline(always)]
fn shifted<S: Size>(flags: &mut Flags, result: u32, carry: bool, count: u32) -> u32 {
    let result = flags.test::<S>(result);
    if count != 0 {
        flags.carry = carry;
        flags.extend = carry;
    }
    result
}

/// Rotates the low `width` bits left. Bits above them are left undefined.
#[inline(always)]
fn rotate(value: u64, width: u32, count: u32) -> u64 {
    let count = count % width;
    value << count | value >> (width - count)
}
