//! What the instructions that face each other say of where things have gone.

use std::collections::{BTreeMap, BTreeSet};

use lockstep_profile::is_in_ram;

use crate::align::Alignment;
use crate::program::{Operand, Program};

/// Objects are reached through the address registers below this.
const SLOT_REGISTERS: u8 = 2;
/// `movea.l #`, for any register.
const LOAD_ADDRESS: u16 = 0x207C;

/// How often each number of the base faces each of the hack.
#[derive(Default)]
pub struct Votes(BTreeMap<u32, BTreeMap<u32, u32>>);

/// The number that most of the votes are for.
#[derive(Clone, Copy)]
pub struct Winner {
    pub number: u32,
    pub votes: u32,
}

impl Votes {
    fn add(&mut self, ours: u32, theirs: u32) {
        *self.0.entry(ours).or_default().entry(theirs).or_default() += 1;
    }

    pub fn winner(&self, ours: u32) -> Option<Winner> {
        let all = self.0.get(&ours)?;
        let (&number, &votes) = all.iter().max_by_key(|it| it.1)?;
        (2 * votes > all.values().sum()).then_some(Winner { number, votes })
    }
}

#[derive(Default)]
pub struct References {
    pub rom: Votes,
    pub fields: Votes,
    /// As in [`lockstep_profile::Moves`].
    pub ram: BTreeMap<u32, i32>,
}

impl References {
    pub fn new(base: &Program, hack: &Program, alignment: &Alignment) -> Self {
        let (mut found, mut ram) = (Self::default(), Votes::default());
        for ours in base.instructions() {
            let is_alike =
                |&it: &usize| hack.length(it).is_some() && hack.outline[it] == base.outline[ours];
            let Some(theirs) = alignment.forth(ours).filter(is_alike) else {
                continue;
            };
            let loads_address = base.words[ours] & 0xF1FF == LOAD_ADDRESS;
            for pair in base.operands(ours).zip(hack.operands(theirs)) {
                match pair {
                    (Operand::Long(a), Operand::Long(_)) if is_in_ram(a) && !loads_address => {}
                    (Operand::Address(a), Operand::Address(b))
                    | (Operand::Long(a), Operand::Long(b)) => {
                        let (a, b) = (a & 0xFF_FFFF, b & 0xFF_FFFF);
                        match (is_in_ram(a), is_in_ram(b)) {
                            (true, true) => ram.add(a, b),
                            (false, false) => found.rom.add(a, b),
                            _ => {}
                        }
                    }
                    (Operand::Field(..SLOT_REGISTERS, a @ 0..), Operand::Field(_, b @ 0..)) => {
                        found.fields.add(a as u32, b as u32);
                    }
                    _ => {}
                }
            }
        }
        found.ram = shifts(&ram);
        found
    }
}

/// A variable that seems to have moved alone may be a wrong operand, which must not be explained away.
fn shifts(ram: &Votes) -> BTreeMap<u32, i32> {
    let winners = ram.0.keys().filter_map(|&it| Some((it, ram.winner(it)?)));
    let winners: Vec<(u32, Winner)> = winners.collect();
    let shift = |(ours, theirs): &(u32, Winner)| theirs.number as i32 - *ours as i32;
    let stretches = || winners.chunk_by(|a, b| shift(a) == shift(b));
    let in_company = stretches().filter(|it| it.len() > 1).flatten();
    let taken: BTreeSet<u32> = in_company.map(|it| it.1.number).collect();
    let (mut shifts, mut last) = (BTreeMap::new(), 0);
    for stretch in stretches() {
        let is_believed = match stretch {
            [(_, alone)] => alone.votes > 1 && !taken.contains(&alone.number),
            _ => true,
        };
        if is_believed && shift(&stretch[0]) != last {
            last = shift(&stretch[0]);
            shifts.insert(stretch[0].0, last);
        }
    }
    shifts
}
