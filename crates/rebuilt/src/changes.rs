//! Where a hack differs from its base in more than moved addresses. These are hints for a person:
//! no verdict rests on them.

use std::collections::BTreeMap;
use std::ops::Range;

use lockstep_profile::is_in_ram;

use crate::program::Operand;
use crate::relocation::Relocation;

const HEADER_WORDS: usize = 0x100;
/// The most words from a table's start to one of its entries.
const LONGEST_TABLE: usize = 0x200;
/// Data that differs within so many bytes is one change.
const NEAR: u32 = 16;
const NOP: u16 = 0x4E71;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// In the hack.
    pub bytes: Range<u32>,
    pub is_code: bool,
    /// The instruction itself, or those that lead to the data.
    pub users: Vec<u32>,
}

impl Relocation {
    /// In the hack's order.
    pub fn changes(&self) -> Vec<Change> {
        let mut changes: Vec<Change> = Vec::new();
        for word in HEADER_WORDS..self.hack.words.len() {
            let (is_code, ours) = (self.hack.is_code(word), self.alignment.back(word));
            let length = match (self.hack.length(word), ours) {
                (Some(length), _) if self.is_other_instruction(ours, word) => length,
                (None, Some(ours)) if !is_code && self.is_other_data(ours, word) => 1,
                _ => continue,
            };
            let bytes = 2 * word as u32..2 * (word + length) as u32;
            let reach = if is_code { 0 } else { NEAR };
            match changes.last_mut() {
                Some(last) if last.is_code == is_code && last.bytes.end + reach >= bytes.start => {
                    last.bytes.end = bytes.end;
                }
                _ => changes.push(Change {
                    users: Vec::from_iter(is_code.then_some(bytes.start)),
                    bytes,
                    is_code,
                }),
            }
        }
        self.find_users(&mut changes);
        changes
    }

    fn find_users(&self, changes: &mut [Change]) {
        let mut users: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
        for at in self.hack.instructions() {
            for operand in self.hack.operands(at) {
                if let Operand::Address(address) | Operand::Long(address) = operand {
                    users.entry(address).or_default().push(2 * at as u32);
                }
            }
        }
        for change in changes.iter_mut().filter(|it| !it.is_code) {
            let start = change.bytes.start;
            let mut before =
                users.range(start.saturating_sub(2 * LONGEST_TABLE as u32)..=start + 1);
            change.users = before
                .next_back()
                .map(|it| it.1.clone())
                .unwrap_or_default();
        }
    }

    fn is_other_instruction(&self, ours: Option<usize>, theirs: usize) -> bool {
        let Some(ours) = ours else {
            return self.hack.words[theirs] != NOP;
        };
        if self.base.length(ours).is_none() {
            let words = 0..self.hack.length(theirs).unwrap_or(1);
            return words
                .into_iter()
                .any(|it| self.is_other_data(ours + it, theirs + it));
        }
        let is_same = |pair: (Operand, Operand)| match pair {
            (Operand::Address(a), Operand::Address(b)) | (Operand::Long(a), Operand::Long(b)) => {
                a == b || self.is_moved(a, b)
            }
            (a, b) => a == b || self.expected(a) == b,
        };
        let mut pairs = self.base.operands(ours).zip(self.hack.operands(theirs));
        self.base.outline[ours] != self.hack.outline[theirs] || !pairs.all(is_same)
    }

    fn is_moved(&self, ours: u32, theirs: u32) -> bool {
        match is_in_ram(ours) {
            true => self.in_ram(ours) == theirs,
            false => {
                ours >> 24 == theirs >> 24
                    && self.is_same_place(ours & 0xFF_FFFF, theirs & 0xFF_FFFF)
            }
        }
    }

    fn is_other_data(&self, ours: usize, theirs: usize) -> bool {
        let (Some(&old), new) = (self.base.words.get(ours), self.hack.words[theirs]) else {
            return true;
        };
        let is_pointer = |back: usize| {
            let longs = (
                self.base.long(ours.wrapping_sub(back)),
                self.hack.long(theirs - back),
            );
            matches!(longs, (Some(a), Some(b)) if self.is_moved(a, b))
        };
        // A table of offsets counts from its own start, which some instruction refers to.
        let is_offset_from = |back: usize| {
            let [from, to] = [ours, theirs].map(|it| 2 * (it - back) as u32);
            let target =
                |start: u32, offset: u16| start.wrapping_add_signed((offset as i16).into());
            self.references.rom.winner(from).is_some()
                && self.forth(target(from, old)) == Some(target(to, new))
        };
        old != new
            && !(0..2).any(is_pointer)
            && !(0..LONGEST_TABLE.min(ours).min(theirs)).any(is_offset_from)
    }
}
