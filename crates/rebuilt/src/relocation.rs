//! Where each address of one ROM has gone in another.

use lockstep_profile::{Moves, is_in_ram};

use crate::align::Alignment;
use crate::program::{Operand, Program};
use crate::references::References;

/// Within so many words of an edit, it is not certain on which side of it something lies.
const BLUR: usize = 16;
/// The longest code that can have been put before a routine's first instruction, in words.
const LONGEST_PREFIX: usize = 0x800;

pub struct Relocation {
    pub(crate) base: Program,
    pub(crate) hack: Program,
    pub(crate) alignment: Alignment,
    pub(crate) references: References,
    /// Only RAM's.
    pub(crate) moves: Moves,
}

impl Relocation {
    pub fn between(base: &[u8], hack: &[u8]) -> Self {
        let (base, hack) = (Program::new(base), Program::new(hack));
        let mut relocation = Self {
            alignment: Alignment::new(&base, &hack),
            references: References::default(),
            moves: Moves::default(),
            base,
            hack,
        };
        relocation.count_references();
        relocation.refine();
        relocation.count_references();
        relocation
    }

    fn count_references(&mut self) {
        self.references = References::new(&self.base, &self.hack, &self.alignment);
        self.moves.ram = std::mem::take(&mut self.references.ram);
    }

    /// The hack's byte that faces this one of the base.
    pub fn forth(&self, address: u32) -> Option<u32> {
        Some(2 * self.alignment.forth(address as usize / 2)? as u32 + address % 2)
    }

    pub fn back(&self, address: u32) -> Option<u32> {
        Some(2 * self.alignment.back(address as usize / 2)? as u32 + address % 2)
    }

    /// Where a label of the base would be in the hack: before any code that was added at its start.
    /// The top byte is kept.
    pub fn label(&self, address: u32) -> Option<u32> {
        if is_in_ram(address) {
            return Some(self.moves.in_ram(address));
        }
        let (flags, address) = (address & !0xFF_FFFF, address & 0xFF_FFFF);
        let found = self.referred_to(address).or_else(|| self.forth(address));
        let after_previous = || Some(self.forth(address.checked_sub(2)?)? + 2);
        Some(
            flags
                | found
                    .or_else(|| self.in_a_table(address))
                    .or_else(after_previous)?,
        )
    }

    fn referred_to(&self, address: u32) -> Option<u32> {
        let winner = self.references.rom.winner(address)?;
        Some(winner.number).filter(|&it| self.is_same_place(address, it))
    }

    /// What stands in the hack where a table of the base has this address.
    fn in_a_table(&self, address: u32) -> Option<u32> {
        let entries = (0..self.base.words.len()).filter(|&it| self.base.long(it) == Some(address));
        let mut theirs = entries.filter_map(|it| self.hack.long(self.alignment.forth(it)?));
        theirs.find(|&it| self.is_same_place(address, it))
    }

    /// Whether an address in the base's ROM and one in the hack's can stand for the same thing.
    pub fn is_same_place(&self, ours: u32, theirs: u32) -> bool {
        let (from, to) = (ours as usize / 2, theirs as usize / 2);
        if from >= self.base.words.len() || to >= self.hack.words.len() {
            return false;
        }
        let moved_as = |word: usize| {
            let facing = self.alignment.forth(word);
            facing.is_some_and(|it| it + from == word + to && ours % 2 == theirs % 2)
        };
        let is_new = |word: usize| self.alignment.back(word).is_none();
        moved_as(from)
            || (from.saturating_sub(BLUR)..from + BLUR).any(moved_as)
            || match self.alignment.forth(from) {
                Some(first) => {
                    to < first && first - to <= LONGEST_PREFIX && (to..first).all(is_new)
                }
                None => {
                    is_new(to)
                        || (from..from + BLUR).find_map(|it| self.alignment.forth(it)) == Some(to)
                }
            }
    }

    pub fn in_ram(&self, address: u32) -> u32 {
        self.moves.in_ram(address)
    }

    /// What an operand of the base should be in the hack, if it is an address.
    pub(crate) fn expected(&self, operand: Operand) -> Operand {
        let moved = |address: u32| match is_in_ram(address) {
            true => self.in_ram(address),
            false => (self.referred_to(address).or_else(|| self.forth(address))).unwrap_or(address),
        };
        match operand {
            Operand::Address(address) => Operand::Address(moved(address)),
            Operand::Long(number) => Operand::Long(moved(number)),
            Operand::Field(register, offset) => {
                let winner = self.references.fields.winner(offset as u32);
                Operand::Field(register, winner.map_or(offset, |it| it.number as i16))
            }
            Operand::Word(_) => operand,
        }
    }
}
