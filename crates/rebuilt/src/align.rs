//! Lines two programs up, word by word. Pieces may have changed places.

use std::collections::HashMap;
use std::ops::Range;

use crate::program::{Program, WINDOW, hash};

/// Data is looked up at every so many words, and code at each.
const DATA_STRIDE: usize = 8;
/// Runs that have moved by the same amount vouch for each other across so many words.
const KINSHIP: usize = 256;
/// How far back a run is followed from where it was found.
const HINDSIGHT: usize = 4096;
/// More words of code than this that differ have been rewritten, not edited.
const LONGEST_EDIT: usize = 32;
const NOWHERE: u32 = u32::MAX;

/// Words that face each other.
#[derive(Clone, Copy, Debug, Default)]
pub struct Run {
    pub base: usize,
    pub hack: usize,
    pub length: usize,
}

impl Run {
    pub fn shift(self) -> isize {
        self.hack as isize - self.base as isize
    }

    pub fn base_end(self) -> usize {
        self.base + self.length
    }

    pub fn hack_end(self) -> usize {
        self.hack + self.length
    }
}

pub struct Alignment {
    forth: Vec<u32>,
    back: Vec<u32>,
}

impl Alignment {
    pub fn new(base: &Program, hack: &Program) -> Self {
        let mut alignment = Self {
            forth: vec![NOWHERE; base.words.len()],
            back: vec![NOWHERE; hack.words.len()],
        };
        for run in strongest_first(equal_runs(base, hack), base) {
            let pairs = (run.base..run.base_end()).zip(run.hack..);
            let free = pairs
                .clone()
                .filter(|&(from, to)| alignment.are_free(from, to));
            if free.count() >= WINDOW / 2 {
                pairs.for_each(|(from, to)| _ = alignment.join_if_free(from, to));
            }
        }
        alignment.fill_gaps(base, hack);
        alignment
    }

    /// The hack's word that faces this one of the base.
    pub fn forth(&self, word: usize) -> Option<usize> {
        known(self.forth.get(word))
    }

    pub fn back(&self, word: usize) -> Option<usize> {
        known(self.back.get(word))
    }

    fn are_free(&self, from: usize, to: usize) -> bool {
        self.forth.get(from) == Some(&NOWHERE) && self.back.get(to) == Some(&NOWHERE)
    }

    pub fn join_if_free(&mut self, from: usize, to: usize) -> bool {
        let are_free = self.are_free(from, to);
        if are_free {
            (self.forth[from], self.back[to]) = (to as u32, from as u32);
        }
        are_free
    }

    /// Frees these words of the hack.
    pub fn part(&mut self, words: Range<usize>) {
        for to in words {
            if let Some(from) = self.back(to) {
                (self.forth[from], self.back[to]) = (NOWHERE, NOWHERE);
            }
        }
    }

    /// In the base's order.
    pub fn runs(&self) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for (base, hack) in (0..self.forth.len()).filter_map(|it| Some((it, self.forth(it)?))) {
            match runs.last_mut() {
                Some(run) if (run.base_end(), run.hack_end()) == (base, hack) => run.length += 1,
                _ => runs.push(Run {
                    base,
                    hack,
                    length: 1,
                }),
            }
        }
        runs
    }

    fn fill_gaps(&mut self, base: &Program, hack: &Program) {
        let mut before = Run::default();
        for after in self.runs() {
            let gap = before.base_end()..after.base;
            let is_edit = gap.len() <= LONGEST_EDIT || !gap.clone().any(|it| base.is_code(it));
            let is_bridged = is_edit && before.shift() == after.shift();
            let forwards = gap.clone().zip(before.hack_end()..);
            let backwards = gap.rev().zip((0..after.hack).rev());
            let mut join = |&(from, to): &(usize, usize)| {
                (is_bridged || hack.outline.get(to) == Some(&base.outline[from]))
                    && self.join_if_free(from, to)
            };
            forwards.take_while(&mut join).for_each(drop);
            backwards.take_while(&mut join).for_each(drop);
            before = after;
        }
    }
}

fn known(word: Option<&u32>) -> Option<usize> {
    word.filter(|&&it| it != NOWHERE).map(|&it| it as usize)
}

/// Where each window of the base lies, if in one place only.
fn landmarks(base: &Program) -> HashMap<u64, Option<usize>> {
    let mut landmarks = HashMap::new();
    for (at, window) in base.outline.windows(WINDOW).enumerate() {
        if at % DATA_STRIDE == 0 || base.length(at).is_some() {
            let place = landmarks.entry(hash(window)).or_insert(Some(at));
            // A cartridge that is locked on repeats much of the one below.
            if *place != Some(at) && at < base.own_words {
                *place = None;
            }
        }
    }
    landmarks
}

/// Stretches of equal outline, in the hack's order. Some are chance.
fn equal_runs(base: &Program, hack: &Program) -> Vec<Run> {
    let (landmarks, ours, theirs) = (landmarks(base), &base.outline, &hack.outline);
    let (mut runs, mut at) = (Vec::<Run>::new(), 0);
    while let Some(window) = theirs.get(at..at + WINDOW) {
        let is_there = |from: &usize| ours.get(*from..*from + WINDOW) == Some(window);
        let as_before = at.checked_add_signed(runs.last().map_or(0, |it| -it.shift()));
        let landmark = || {
            landmarks
                .get(&hash(window))
                .copied()
                .flatten()
                .filter(is_there)
        };
        let found = as_before.filter(is_there).or_else(landmark);
        let Some(from) = found.or(Some(at).filter(is_there)) else {
            at += 1;
            continue;
        };
        let is_equal = |(a, b): &(&u16, &u16)| a == b;
        let earlier = ours[..from].iter().rev().zip(theirs[..at].iter().rev());
        let behind = earlier.take(HINDSIGHT).take_while(is_equal).count();
        let ahead = ours[from..]
            .iter()
            .zip(&theirs[at..])
            .take_while(is_equal)
            .count();
        runs.push(Run {
            base: from - behind,
            hack: at - behind,
            length: behind + ahead,
        });
        at += ahead;
    }
    runs
}

/// A run is as strong as all its kin together. Padding counts for nothing.
fn strongest_first(runs: Vec<Run>, base: &Program) -> impl Iterator<Item = Run> {
    let mut families: Vec<(usize, Vec<Run>)> = Vec::new();
    let mut latest: HashMap<isize, (usize, usize)> = HashMap::new();
    for run in runs {
        let near = latest
            .get(&run.shift())
            .filter(|(_, end)| run.hack <= end + KINSHIP);
        let family = near.map_or(families.len(), |it| it.0);
        families.resize_with(families.len().max(family + 1), Default::default);
        let pairs = base.outline[run.base..run.base_end()].windows(2);
        families[family].0 += pairs.filter(|it| it[0] != it[1]).count();
        families[family].1.push(run);
        latest.insert(run.shift(), (family, run.hack_end()));
    }
    families.sort_by_key(|it| std::cmp::Reverse(it.0));
    families.into_iter().flat_map(|it| it.1)
}
