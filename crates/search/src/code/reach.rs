//! How much of the objects' code has run.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::CodeMap;

/// A set of the addresses of instructions.
#[derive(Clone, Default)]
pub struct Addresses(Vec<u8>);

impl Addresses {
    pub fn contains(&self, address: u32) -> bool {
        let bits = self.0.get(address as usize / 16);
        bits.is_some_and(|bits| bits >> (address / 2 % 8) & 1 != 0)
    }

    /// Tells whether it is new.
    pub fn insert(&mut self, address: u32) -> bool {
        let (is_new, place) = (!self.contains(address), address as usize / 16);
        if is_new {
            self.0.resize(self.0.len().max(place + 1), 0);
            self.0[place] |= 1 << (address / 2 % 8);
        }
        is_new
    }

    pub(crate) fn without(&self, other: &Self) -> Self {
        let mut rest = self.clone();
        std::iter::zip(&mut rest.0, &other.0).for_each(|(own, less)| *own &= !less);
        rest
    }

    /// As the machine takes them.
    pub(crate) fn bits(&self) -> &[u8] {
        &self.0
    }

    fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        std::iter::zip(&mut self.0, &other.0).for_each(|(own, more)| *own |= more);
    }
}

/// One object's own instructions, or else those that several objects can run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ObjectReach {
    pub name: Option<String>,
    pub instructions: u64,
    pub reached: u64,
    /// Each stretch that never ran: its address, how many instructions it has, and the first of them.
    pub unreached: Vec<(u32, u64, String)>,
}

/// By module, in a game that has them.
#[derive(Clone, Default)]
pub struct Reach(BTreeMap<Option<u16>, (Arc<CodeMap>, Addresses)>);

impl Reach {
    pub(crate) fn new(module: Option<u16>, code: Arc<CodeMap>, ran: Addresses) -> Self {
        Self(BTreeMap::from([(module, (code, ran))]))
    }

    /// Takes in another search of the same game.
    pub fn add(&mut self, other: &Self) {
        for (module, (code, ran)) in &other.0 {
            let own = self.0.entry(*module).or_default();
            if own.0.instructions.is_empty() {
                own.0 = code.clone();
            }
            own.1.add(ran);
        }
    }

    /// By name, after the shared code. That counts only if an object that can run it was met,
    /// unless `all` is set.
    pub fn objects(&self, all: bool) -> Vec<ObjectReach> {
        let mut rows = BTreeMap::<Option<&String>, ObjectReach>::new();
        for (code, ran) in self.0.values() {
            let counts = |&owner: &usize| all || ran.contains(code.objects[owner].1);
            let mut gap_end = None;
            for (&at, instruction) in &code.instructions {
                if !instruction.owners.iter().any(counts) {
                    continue;
                }
                let name = match instruction.owners[..] {
                    [only] => Some(&code.objects[only].0),
                    _ => None,
                };
                let row = rows.entry(name).or_default();
                row.instructions += 1;
                if ran.contains(at) {
                    row.reached += 1;
                    continue;
                }
                match row.unreached.last_mut() {
                    Some(gap) if gap_end == Some((name, at)) => gap.1 += 1,
                    _ => row.unreached.push((at, 1, code.disassemble(at))),
                }
                gap_end = Some((name, at + instruction.length));
            }
        }
        let named = |(name, row): (Option<&String>, _)| ObjectReach {
            name: name.cloned(),
            ..row
        };
        rows.into_iter().map(named).collect()
    }
}
