//! Skips the second CPU's wait loops, leaving exactly the state that running them would.
//!
//! One lap is run and watched. If it writes nothing, reads only what will stay the same for a while,
//! and brings the CPU back to the state that it found, then the laps in that while are only time.

use lockstep_m68k::Cpu;

use crate::board::Board;
use crate::step;

const MOST_INSTRUCTIONS: usize = 8;
/// A look costs about as much as running for a tenth of this.
pub const CYCLES_BETWEEN_LOOKS: u64 = 512;

impl Board {
    /// What has just been read or done holds no longer than this.
    #[inline]
    pub fn limit_skip(&mut self, until: u64) {
        self.steady_until.0 = self.steady_until.0.min(until);
    }

    fn sightings(&self) -> usize {
        self.log.0.as_ref().map_or(0, |log| log.sightings.len())
    }
}

/// Runs a few instructions, and says whether they were a wait loop.
#[inline(never)]
pub fn look(cpu: &mut Cpu, board: &mut Board) -> bool {
    let (start, began, sightings) = (cpu.clone(), board.clock, board.sightings());
    let quick_writes_below = std::mem::take(&mut board.quick_writes_below.0);
    board.steady_until.0 = board.deadline;
    let mut has_come_round = false;
    for _ in 0..MOST_INSTRUCTIONS {
        if has_come_round || board.clock >= board.steady_until.0.min(board.deadline) {
            break;
        }
        step::<true>(cpu, board);
        has_come_round = cpu.pc() == start.pc() && *cpu == start;
    }
    board.quick_writes_below.0 = quick_writes_below;
    if !has_come_round || board.sightings() != sightings {
        return false;
    }
    let lap = board.clock - began;
    // The last lap is run, since a read also brings its chip up to date.
    let laps = (board.steady_until.0.saturating_sub(board.clock) / lap).saturating_sub(1);
    board.clock += laps * lap;
    laps > 0
}
