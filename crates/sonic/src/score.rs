//! Rings, score and lives.

use crate::prelude::*;
use crate::rules::Milestone;

/// The score counts in tens: the last 0 on screen is painted on.
const TOP_SCORE: u32 = 999_999;
const EXTRA_LIFE_EVERY: u32 = 5000;
const RINGS_FOR_A_LIFE: [u16; 2] = [100, 200];

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Tally {
    pub rings: u16,
    /// Whether 100 and 200 rings have paid their lives.
    pub ring_lives: [bool; 2],
    /// Whether 50 rings in a special stage have paid their continue.
    pub ring_continue: bool,
    pub lives: u8,
    pub score: u32,
    pub score_milestone: u32,
    /// Badniks and blocks destroyed since the player last landed.
    pub chain: u16,
}

/// What the results screen has yet to count.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Bonus {
    pub time: u16,
    pub rings: u16,
    /// For taking every ring of the act.
    pub perfect: u16,
    /// What it has counted so far.
    pub total: u16,
}

impl Tally {
    pub fn add_life(&mut self) {
        self.lives = self.lives.wrapping_add(1);
    }

    /// At most one life is paid at a time.
    pub fn add_rings(&mut self, rings: u16) {
        self.rings = self.rings.wrapping_add(rings);
        let is_due = |&mark: &usize| self.rings >= RINGS_FOR_A_LIFE[mark] && !self.ring_lives[mark];
        if let Some(mark) = (0..RINGS_FOR_A_LIFE.len()).find(is_due) {
            self.ring_lives[mark] = true;
            self.add_life();
        }
    }

    pub fn lose_rings(&mut self) {
        (self.rings, self.ring_lives, self.ring_continue) = (0, [false; 2], false);
    }
}

impl World {
    pub(crate) fn collect_ring(&mut self) {
        let is_full = self
            .rules
            .most_rings
            .is_some_and(|most| self.tally.rings >= most);
        self.tally.add_rings((!is_full).into());
    }

    /// `points` as the screen shows them.
    pub(crate) fn add_points(&mut self, points: u32) {
        let tally = &mut self.tally;
        tally.score = tally.score.wrapping_add(points / 10).min(TOP_SCORE);
        if tally.score < tally.score_milestone {
            return;
        }
        match self.rules.milestone {
            Milestone::BestScore => tally.score_milestone = tally.score,
            Milestone::ExtraLife => {
                tally.score_milestone += EXTRA_LIFE_EVERY;
                if !self.session.overseas {
                    tally.add_life();
                }
            }
            Milestone::ExtraLifeEverywhere => {
                tally.score_milestone += EXTRA_LIFE_EVERY;
                tally.add_life();
            }
        }
    }
}
