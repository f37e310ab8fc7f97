//! The instructions that are worth running again: branches that have not yet gone every way, and
//! those that a hack has changed.

use std::ops::Range;

use crate::{Addresses, CodeMap};

/// How many times more a changed instruction is tried than a branch.
const CHANGE_WORTH: f64 = 100.0;

struct Fork {
    at: u32,
    ways: Vec<u32>,
    is_changed: bool,
    tries: u32,
}

#[derive(Default)]
pub struct Forks {
    /// By address.
    list: Vec<Fork>,
    open: Addresses,
    /// What has run and is no open fork, and so need not be noted again.
    pub settled: Addresses,
}

impl Forks {
    pub fn new(code: &CodeMap, changed: &[Range<u32>]) -> Self {
        let mut forks = Self::default();
        for (&at, instruction) in &code.instructions {
            let end = at + instruction.length;
            let is_changed = changed.iter().any(|it| it.start < end && at < it.end);
            if is_changed || instruction.next.len() > 1 {
                forks.list.push(Fork {
                    at,
                    ways: instruction.next.clone(),
                    is_changed,
                    tries: 0,
                });
            }
        }
        forks.close(&Addresses::default());
        forks
    }

    pub fn close(&mut self, ran: &Addresses) {
        self.open = Addresses::default();
        for fork in &self.list {
            if fork.is_changed || fork.ways.iter().any(|&way| !ran.contains(way)) {
                self.open.insert(fork.at);
            }
        }
        self.settled = ran.without(&self.open);
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// The number of the fork here, if it is still open.
    pub fn open_at(&self, at: u32) -> Option<usize> {
        let number = || self.list.binary_search_by_key(&at, |it| it.at).ok();
        self.open.contains(at).then(number)?
    }

    pub fn is_open(&self, number: usize) -> bool {
        self.open.contains(self.list[number].at)
    }

    /// It falls with each try, since many a branch can never go the other way.
    pub fn worth(&self, number: usize) -> f64 {
        let fork = &self.list[number];
        let worth = if fork.is_changed { CHANGE_WORTH } else { 1.0 };
        worth / f64::from(1 + fork.tries)
    }

    pub fn note_try(&mut self, number: usize) {
        self.list[number].tries += 1;
    }
}
