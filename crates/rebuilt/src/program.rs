//! A ROM as words, with its instructions told from its data.

use std::sync::OnceLock;

const ADDRESS_MASK: u32 = 0xFF_FFFF;
/// In `lengths`: a word of an instruction other than its first.
const WITHIN: u8 = u8::MAX;
/// Fewer valid instructions in a row are taken for data.
const SHORTEST_CODE: usize = 4;
/// Where the header of a cartridge that is locked on would be.
const LOCK_ON: usize = 0x20_0000;

pub struct Program {
    pub words: Vec<u16>,
    /// The same words, without whatever in an instruction could change when something moves.
    pub outline: Vec<u16>,
    /// The words before any cartridge that is locked on, whose own program never runs.
    pub own_words: usize,
    /// Of the instruction that begins at each word. Data has 0.
    lengths: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Address(u32),
    /// A displacement from this address register.
    Field(u8, i16),
    Word(u16),
    Long(u32),
}

/// What an instruction's further words hold.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Nothing,
    Word,
    Long,
    ShortAddress,
    LongAddress,
    Relative,
    RelativeIndexed,
    Displaced(u8),
    Indexed,
}

impl Part {
    fn of_mode(mode: u16, register: u16) -> Self {
        match (mode & 7, register & 7) {
            (5, register) => Self::Displaced(register as u8),
            (6, _) => Self::Indexed,
            (7, 0) => Self::ShortAddress,
            (7, 1) => Self::LongAddress,
            (7, 2) => Self::Relative,
            (7, 3) => Self::RelativeIndexed,
            _ => Self::Nothing,
        }
    }

    fn words(self) -> usize {
        match self {
            Self::Nothing => 0,
            Self::Long | Self::LongAddress => 2,
            _ => 1,
        }
    }
}

/// In the order of the words: a number, the source, and a move's destination. `None` if illegal.
fn parts(opcode: u16) -> Option<[Part; 3]> {
    const STOP: u16 = 0x4E72;
    static KNOWN: [OnceLock<Option<[Part; 3]>>; 0x1_0000] = [const { OnceLock::new() }; 0x1_0000];
    *KNOWN[usize::from(opcode)].get_or_init(|| {
        let (text, bytes) = lockstep_m68k::disassemble(0, |at| if at == 0 { opcode } else { 0 });
        let further = bytes as usize / 2 - 1;
        let source = match opcode {
            _ if further == 0 || opcode == STOP => Part::Nothing,
            _ if is_branch(opcode) || opcode & 0xF0F8 == 0x50C8 => Part::Relative,
            _ => Part::of_mode(opcode >> 3, opcode),
        };
        let destination = match opcode >> 12 {
            1..=3 => Part::of_mode(opcode >> 6, opcode >> 9),
            _ => Part::Nothing,
        };
        let number = further.checked_sub(source.words() + destination.words())?;
        let number = *[Part::Nothing, Part::Word, Part::Long].get(number)?;
        (!text.starts_with("dc.w")).then_some([number, source, destination])
    })
}

fn is_branch(opcode: u16) -> bool {
    opcode >> 12 == 6
}

/// `jsr` or `bsr.w`.
pub fn is_call(opcode: u16) -> bool {
    matches!(opcode, 0x4E80..=0x4EBF | 0x6100)
}

impl Program {
    pub fn new(rom: &[u8]) -> Self {
        let words: Vec<u16> = rom
            .as_chunks()
            .0
            .iter()
            .map(|&it| u16::from_be_bytes(it))
            .collect();
        let has_lock_on = rom
            .get(LOCK_ON + 0x100..)
            .is_some_and(|it| it.starts_with(b"SEGA"));
        let mut program = Self {
            outline: words.clone(),
            own_words: if has_lock_on {
                LOCK_ON / 2
            } else {
                words.len()
            },
            lengths: vec![0; words.len()],
            words,
        };
        let (mut at, mut stretch) = (0x100, Vec::new());
        while at <= program.words.len() {
            if let Some(length) = program.plausible_length(at) {
                stretch.push((at, length));
                at += length;
                continue;
            }
            // Data can pass for instructions, but seldom for calls, jumps and returns.
            let leaves = |&(at, _): &(usize, usize)| {
                matches!(
                    program.words[at],
                    0x4E73 | 0x4E75 | 0x4E80..=0x4EFF | 0x6100
                )
            };
            if stretch.len() >= SHORTEST_CODE && stretch.iter().any(leaves) {
                stretch
                    .iter()
                    .for_each(|&(at, length)| program.mark(at, length));
            }
            stretch.clear();
            at += 1;
        }
        program
    }

    /// Each part that is there, with the word at which it begins.
    fn parts_at(&self, at: usize) -> impl Iterator<Item = (usize, Part)> {
        let mut next = at + 1;
        let all = parts(self.words[at]).unwrap_or([Part::Nothing; 3]);
        let present = all.into_iter().filter(|&it| it != Part::Nothing);
        present.map(move |part| {
            next += part.words();
            (next - part.words(), part)
        })
    }

    /// `None` for what an assembler would not write.
    fn plausible_length(&self, at: usize) -> Option<usize> {
        let opcode = *self.words.get(at).filter(|&&it| it != 0)?;
        let length = 1 + parts(opcode)?.map(Part::words).iter().sum::<usize>();
        self.words.get(at + length - 1)?;
        let is_sound = |(at, part): (usize, Part)| match part {
            Part::Word if opcode & 0xF0C0 == 0 => matches!(self.words[at] >> 8, 0 | 0xFF),
            Part::LongAddress => matches!(self.words[at] >> 8, 0 | 0xFF),
            Part::Indexed | Part::RelativeIndexed => self.words[at] & 0x700 == 0,
            _ => true,
        };
        let is_odd_branch = is_branch(opcode) && opcode & 1 != 0;
        (!is_odd_branch && self.parts_at(at).all(is_sound)).then_some(length)
    }

    fn mark(&mut self, at: usize, length: usize) {
        self.lengths[at..at + length].fill(WITHIN);
        self.lengths[at] = length as u8;
        let has_number = self
            .parts_at(at)
            .next()
            .is_some_and(|it| it.1 == Part::Word);
        self.outline[at + 1 + usize::from(has_number)..at + length].fill(0);
        if is_branch(self.words[at]) {
            self.outline[at] &= 0xFF00;
        }
    }

    pub fn is_code(&self, word: usize) -> bool {
        self.lengths.get(word).is_some_and(|&it| it != 0)
    }

    /// Of the instruction that begins at this word, if one does.
    pub fn length(&self, word: usize) -> Option<usize> {
        let length = self
            .lengths
            .get(word)
            .filter(|&&it| it != 0 && it != WITHIN);
        length.map(|&it| it.into())
    }

    pub fn long(&self, word: usize) -> Option<u32> {
        let [high, low] = *self.words.get(word..)?.first_chunk()?;
        Some(u32::from(high) << 16 | u32::from(low))
    }

    /// Those of the instruction that begins at this word.
    pub fn operands(&self, at: usize) -> impl Iterator<Item = Operand> {
        let from = |word: usize, distance: i32| {
            Operand::Address((2 * word as u32).wrapping_add_signed(distance) & ADDRESS_MASK)
        };
        let opcode = self.words[at];
        let is_short_branch = is_branch(opcode) && opcode as u8 != 0;
        let target = is_short_branch.then(|| from(at + 1, (opcode as i8).into()));
        let operand = move |(at, part): (usize, Part)| {
            let (word, long) = (self.words[at], self.long(at).unwrap_or(0));
            match part {
                Part::Long => Operand::Long(long),
                Part::LongAddress => Operand::Address(long & ADDRESS_MASK),
                Part::ShortAddress => from(0, (word as i16).into()),
                Part::Relative => from(at, (word as i16).into()),
                Part::RelativeIndexed => from(at, (word as i8).into()),
                Part::Displaced(register) => Operand::Field(register, word as i16),
                Part::Word | Part::Indexed | Part::Nothing => Operand::Word(word),
            }
        };
        target.into_iter().chain(self.parts_at(at).map(operand))
    }

    /// The first word of each instruction that can run.
    pub fn instructions(&self) -> impl Iterator<Item = usize> {
        (0..self.own_words).filter(|&word| self.length(word).is_some())
    }
}

/// So many words of outline are looked up at a time.
pub const WINDOW: usize = 10;

pub fn hash(window: &[u16]) -> u64 {
    let mix = |hash: u64, &word: &u16| {
        (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    window.iter().fold(0, mix)
}
