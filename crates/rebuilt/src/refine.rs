//! Lines up the instructions around each edit again, now by their operands too. By outline alone,
//! a call that was added to a row of calls could be any of them.

use std::ops::Range;

use crate::align::Run;
use crate::program::{Operand, Program};
use crate::relocation::Relocation;

/// A run of so many words is beyond doubt, but for a margin at each end.
const SOLID: usize = 80;
const MARGIN: usize = 32;
const WIDEST_WINDOW: usize = 0x2_0000;
/// The most pairs of instructions that are weighed around one edit, and in all.
const MOST_PAIRS: usize = 4_000_000;
const BUDGET: usize = 60_000_000;

struct Instruction {
    at: usize,
    length: usize,
    outline: u16,
    operands: Vec<Operand>,
}

impl Relocation {
    pub(crate) fn refine(&mut self) {
        let (runs, mut budget) = (self.alignment.runs(), BUDGET);
        let solid: Vec<Run> = runs.into_iter().filter(|it| it.length >= SOLID).collect();
        for (before, after) in solid.iter().zip(solid.iter().skip(1)) {
            let ours = before.base_end() - MARGIN..after.base + MARGIN;
            let theirs = before.hack_end() - MARGIN..after.hack + MARGIN;
            if theirs.is_empty() || theirs.len() > WIDEST_WINDOW {
                continue;
            }
            // What faces something outside the window has been moved whole.
            let stays = |facing: Option<usize>, window: &Range<usize>| {
                facing.is_none_or(|it| window.contains(&it))
            };
            let mut left = instructions(&self.base, ours.clone());
            let mut right = instructions(&self.hack, theirs.clone());
            left.retain(|it| stays(self.alignment.forth(it.at), &theirs));
            right.retain(|it| stays(self.alignment.back(it.at), &ours));
            let cost = left.len() * right.len();
            if cost == 0 || cost > budget.min(MOST_PAIRS) {
                continue;
            }
            budget -= cost;
            for operand in left.iter_mut().flat_map(|it| &mut it.operands) {
                *operand = self.expected(*operand);
            }
            right
                .iter()
                .for_each(|it| self.alignment.part(it.at..it.at + it.length));
            for (from, to) in best_pairs(&left, &right) {
                let (from, to) = (&left[from], &right[to]);
                for word in 0..from.length.min(to.length) {
                    self.alignment.join_if_free(from.at + word, to.at + word);
                }
            }
        }
    }
}

fn instructions(program: &Program, words: Range<usize>) -> Vec<Instruction> {
    let instruction = |at| {
        Some(Instruction {
            at,
            length: program.length(at)?,
            outline: program.outline[at],
            operands: program.operands(at).collect(),
        })
    };
    words.filter_map(instruction).collect()
}

fn likeness(ours: &Instruction, theirs: &Instruction) -> u32 {
    let is_same_kind = ours.outline == theirs.outline;
    match (is_same_kind, ours.operands == theirs.operands) {
        (true, true) => 4,
        // Such as a `bsr` that had to become a `jsr`.
        (false, true) if matches!(ours.operands[..], [Operand::Address(_)]) => 3,
        (true, false) => 2,
        _ => 0,
    }
}

/// The likest pairs that keep their order, without those that stand alone.
fn best_pairs(left: &[Instruction], right: &[Instruction]) -> Vec<(usize, usize)> {
    let width = right.len() + 1;
    let mut best = vec![0u32; (left.len() + 1) * width];
    for (row, ours) in left.iter().enumerate().rev() {
        for (column, theirs) in right.iter().enumerate().rev() {
            let here = row * width + column;
            let paired = best[here + width + 1] + likeness(ours, theirs);
            best[here] = paired.max(best[here + 1]).max(best[here + width]);
        }
    }
    let (mut pairs, mut row, mut column) = (Vec::new(), 0, 0);
    while row < left.len() && column < right.len() {
        let (here, gain) = (row * width + column, likeness(&left[row], &right[column]));
        if gain > 0 && best[here] == best[here + width + 1] + gain {
            pairs.push((row, column));
            (row, column) = (row + 1, column + 1);
        } else if best[here] == best[here + 1] {
            column += 1;
        } else {
            row += 1;
        }
    }
    let are_neighbours = |a: &(usize, usize), b: &(usize, usize)| b.0 - a.0 <= 2 && b.1 - a.1 <= 4;
    let groups = pairs.chunk_by(are_neighbours).filter(|it| it.len() > 1);
    groups.flatten().copied().collect()
}
