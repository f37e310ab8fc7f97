//! Finds all the instructions that can follow some first ones, by reading them.

use std::collections::{BTreeMap, BTreeSet};

/// No jump table's entry leads further than this from the table.
const LONGEST_OFFSET: u16 = 0x2000;
/// A table whose first index is not 0 is named by an address up to this far before it.
const MOST_SKIPPED_BYTES: u32 = 8;
/// How far ahead of its call a compiler loads a function's address.
const LOOK_AHEAD: usize = 100;

const ABSOLUTE_SHORT: u16 = 0x38;
const ABSOLUTE_LONG: u16 = 0x39;
const PC_DISPLACED: u16 = 0x3A;
const PC_INDEXED: u16 = 0x3B;
const JSR: u16 = 0x4E80;
const JMP: u16 = 0x4EC0;
const LEA: u16 = 0x41C0;
const RETURNS: [u16; 3] = [0x4E73, 0x4E75, 0x4E77];
/// `move.w TABLE(pc,dN.w),dM`, less its registers.
const LOAD_OFFSET: u16 = 0x303B;
/// `move.l #CODE,(a0)`, by which an object whose id is a pointer changes state.
const STORE_OWN_POINTER: u16 = 0x20BC;

/// A program, at the addresses where it runs.
#[derive(Clone, Copy)]
pub struct Image<'a>(pub &'a [u8]);

impl Image<'_> {
    pub fn word(self, at: u32) -> u16 {
        let bytes = self.0.get(at as usize..).and_then(<[u8]>::first_chunk);
        bytes.map_or(0x4AFC, |bytes| u16::from_be_bytes(*bytes))
    }

    pub fn long(self, at: u32) -> u32 {
        u32::from(self.word(at)) << 16 | u32::from(self.word(at + 2))
    }

    /// Of the instruction here, if there is one.
    fn length(self, at: u32) -> Option<u32> {
        let (text, length) = lockstep_m68k::disassemble(at, |at| self.word(at));
        (at.is_multiple_of(2) && !text.starts_with("dc.w") && text != "illegal").then_some(length)
    }

    /// The address that the instruction here names as its first operand, before any index.
    pub fn operand(self, at: u32) -> Option<u32> {
        let extension = self.word(at + 2);
        let address = match self.word(at) & 0x3F {
            ABSOLUTE_SHORT => extension as i16 as u32,
            ABSOLUTE_LONG => self.long(at + 2),
            PC_DISPLACED => (at + 2).wrapping_add_signed((extension as i16).into()),
            PC_INDEXED => (at + 2).wrapping_add_signed((extension as i8).into()),
            _ => return None,
        };
        Some(address & 0xFF_FFFF)
    }

    /// The register that the instruction here loads an address into.
    pub fn loaded_register(self, at: u32) -> Option<u16> {
        let opcode = self.word(at);
        (opcode & 0xF1C0 == LEA).then_some(opcode >> 9 & 7)
    }

    /// Whether the address that is loaded here is called before the register is used for another.
    fn is_called_later(self, at: u32, register: u16) -> bool {
        std::iter::successors(Some(at), |&at| Some(at + self.length(at)?))
            .skip(1)
            .take(LOOK_AHEAD)
            .take_while(|&at| self.word(at) & 0xFFC0 != 0x2040 | register << 9)
            .take_while(|&at| self.loaded_register(at) != Some(register))
            .take_while(|&at| !RETURNS.contains(&self.word(at)))
            .any(|at| self.word(at) == JSR | 0x10 | register)
    }
}

pub struct Step {
    pub length: u32,
    pub next: Vec<u32>,
}

struct Table {
    jump: u32,
    start: u32,
    unread: u32,
    /// What its entries are offsets from. Without this, they are branches.
    base: Option<u32>,
}

struct Tracer<'a> {
    image: Image<'a>,
    steps: BTreeMap<u32, Step>,
    pending: Vec<u32>,
    tables: Vec<Table>,
    /// Where the code says that data begins.
    data: BTreeSet<u32>,
    ids_are_pointers: bool,
}

/// A jump table does not say how long it is. So all grow by an entry at a time, each until it runs
/// into code or data that has been found meanwhile.
pub fn trace(image: Image, entries: Vec<u32>, ids_are_pointers: bool) -> BTreeMap<u32, Step> {
    let mut tracer = Tracer {
        image,
        steps: BTreeMap::new(),
        pending: entries,
        tables: Vec::new(),
        data: BTreeSet::new(),
        ids_are_pointers,
    };
    while !tracer.pending.is_empty() {
        while let Some(at) = tracer.pending.pop() {
            tracer.read(at);
        }
        let mut tables = std::mem::take(&mut tracer.tables);
        tables.retain_mut(|table| tracer.grow(table).is_some());
        tracer.tables = tables;
    }
    tracer.steps
}

impl Tracer<'_> {
    fn read(&mut self, at: u32) {
        if self.steps.contains_key(&at) {
            return;
        }
        let (image, opcode) = (self.image, self.image.word(at));
        let Some(length) = image.length(at) else {
            return;
        };
        let is_jump = opcode & 0xFF80 == JSR;
        let displaced = |by: i16| (at + 2).wrapping_add_signed(by.into());
        let is_call = |register| image.is_called_later(at, register);
        let target = match opcode {
            0x6000..=0x6FFF if length == 2 => Some(displaced((opcode as i8).into())),
            _ if opcode >> 12 == 6 || opcode & 0xF0F8 == 0x50C8 => {
                Some(displaced(image.word(at + 2) as i16))
            }
            _ if is_jump && opcode & 0x3F == PC_INDEXED => {
                self.tables.extend(self.table_of(at));
                None
            }
            _ if is_jump || image.loaded_register(at).is_some_and(is_call) => image.operand(at),
            STORE_OWN_POINTER if self.ids_are_pointers => Some(image.long(at + 2) & 0xFF_FFFF),
            0x1000..=0x4FFF => {
                self.data.extend(image.operand(at));
                None
            }
            _ => None,
        };
        let ends = opcode >> 8 == 0x60 || opcode & 0xFFC0 == JMP || RETURNS.contains(&opcode);
        let next: Vec<_> = target
            .into_iter()
            .chain((!ends).then_some(at + length))
            .collect();
        self.pending.extend(&next);
        self.steps.insert(at, Step { length, next });
    }

    fn table_of(&self, jump: u32) -> Option<Table> {
        let (base, load) = (self.image.operand(jump)?, jump.checked_sub(4)?);
        let has_offsets = self.image.word(load) & 0xF1FF == LOAD_OFFSET;
        let start = if has_offsets {
            self.image.operand(load)?
        } else {
            base
        };
        Some(Table {
            jump,
            start,
            unread: start,
            base: has_offsets.then_some(base),
        })
    }

    fn grow(&mut self, table: &mut Table) -> Option<()> {
        let target = match table.base {
            Some(base) => self.next_offset(table, base)?,
            None => {
                let (at, opcode) = (table.unread, self.image.word(table.unread));
                table.unread += self.image.length(at)?;
                (opcode >> 8 == 0x60 || at == table.start).then_some(at)?
            }
        };
        self.steps.get_mut(&table.jump)?.next.push(target);
        self.pending.push(target);
        Some(())
    }

    fn next_offset(&self, table: &mut Table, base: u32) -> Option<u32> {
        if table.unread == table.start {
            let mut near = (table.start..=table.start + MOST_SKIPPED_BYTES).step_by(2);
            table.unread = near.find(|&at| self.holder_of(at).is_none())?;
        } else if self.holder_of(table.unread).is_some() || self.data.contains(&table.unread) {
            return None;
        }
        let offset = self.image.word(table.unread) as i16;
        table.unread += 2;
        let target = base.wrapping_add_signed(offset.into());
        let is_sound = offset.unsigned_abs() < LONGEST_OFFSET
            && !(table.start..table.unread).contains(&target)
            && self.holder_of(target).is_none_or(|start| start == target);
        self.image.length(target).filter(|_| is_sound)?;
        Some(target)
    }

    /// Where the instruction begins that this address lies in.
    fn holder_of(&self, at: u32) -> Option<u32> {
        let (&start, step) = self.steps.range(..=at).next_back()?;
        (at < start + step.length).then_some(start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn traced(words: &[u16]) -> Vec<u32> {
        let bytes: Vec<u8> = words.iter().flat_map(|it| it.to_be_bytes()).collect();
        trace(Image(&bytes), vec![0], false).into_keys().collect()
    }

    #[test]
    fn a_table_ends_where_its_first_routine_begins() {
        let program = [
            0x323B, 0x0006, // move.w 8(pc,d0.w),d1
            0x4EFB, 0x1002, // jmp 8(pc,d1.w)
            0x0004, 0x000C, // the table
            0x0000, 0x000A, // ori.b #10,d0, which would pass for entries
            0x4E75, 0x4E71, // rts, and a nop that nothing leads to
            0x6702, 0x4E71, 0x4E75, // beq.s over a nop, to rts
        ];
        assert_eq!(traced(&program), [0, 4, 12, 16, 20, 22, 24]);
    }

    #[test]
    fn any_bytes_can_be_traced() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut word = || [0x4EFB, 0x323B, random.u16(..), random.u16(..64)][random.usize(..4)];
            let words: Vec<_> = (0..64).map(|_| word()).collect();
            assert!(traced(&words).iter().all(|at| at % 2 == 0 && *at < 128));
        }
    }
}
