//! Runs each game to its next comparison. One plays the movie. The other is given its polls and its
//! readings of the vertical-blank counter, so that it does not matter where lag frames fall.

use std::collections::VecDeque;

use lockstep_machine::Access;
use lockstep_media::movie::{Input, Switch};

use super::side::{Side, bytes};
use super::{BASE, Diff, HACK};
use crate::{Error, Event, Result};

/// How many more polls than the other a game is given to reach a level.
const MOST_EXTRA_POLLS: u64 = 3600;

impl Diff {
    /// False if its movie has ended.
    pub(super) fn lead(&mut self, side: usize) -> Result<bool> {
        loop {
            match self.run_side(side)? {
                Event::Poll if self.sides[side].is_due() => return Ok(true),
                Event::End => return Ok(false),
                _ => {}
            }
        }
    }

    pub(super) fn follow(&mut self, leader: usize) -> Result<()> {
        let side = BASE + HACK - leader;
        let mut polls = VecDeque::from(self.sides[leader].playback.take_polls());
        // The poll at which the two are compared is the same one, however many came before.
        let (mut last, mut extra_polls) = (polls.pop_back(), 0);
        let mut reads = self.reads_for(side);
        loop {
            let event = self.run_side(side)?;
            let follower = &mut self.sides[side];
            match event {
                Event::Poll if follower.is_due() => {
                    last.iter().for_each(|it| give(follower, it));
                    return Ok(());
                }
                Event::Poll => match polls.pop_front() {
                    Some(poll) => give(follower, &poll),
                    None if extra_polls < MOST_EXTRA_POLLS => extra_polls += 1,
                    None => {
                        return Err(Error::Stalled {
                            frame: follower.playback.frame(),
                            cause: "these inputs have not led it into a level, as they did the other game. Try --level".into(),
                        });
                    }
                },
                Event::Frame => match polls
                    .front_mut()
                    .or(last.as_mut())
                    .and_then(|it| it.switch.take())
                {
                    Some(Switch::Reset) => follower.playback.machine_mut().reset(),
                    Some(Switch::Power) => follower.playback.machine_mut().power_cycle(),
                    None => {}
                },
                Event::Address(address) => {
                    if let Some(place) = reads.iter().position(|it| it.0 == address) {
                        for (offset, byte) in reads.remove(place).1 {
                            follower.playback.machine_mut().ram_mut()[offset] = byte;
                        }
                    }
                }
                Event::End => return Ok(()),
            }
        }
    }

    fn run_side(&mut self, side: usize) -> Result<Event> {
        self.running = side;
        let event = self.sides[side].run()?;
        if let (HACK, Event::Address(address)) = (side, event) {
            let hack = &mut self.sides[HACK];
            if self.users.contains(&address) {
                hack.ran.push((address, hack.writes.len()));
            }
        }
        Ok(event)
    }

    /// What the leader read of the counter in this tick: the follower's instruction, and the bytes to
    /// put in place for it.
    fn reads_for(&mut self, side: usize) -> Vec<(u32, Vec<(usize, u8)>)> {
        let [base, hack] = &mut self.sides;
        let (leader, follower) = if side == HACK {
            (base, hack)
        } else {
            (hack, base)
        };
        let [from, to] = [&*leader, &*follower].map(|it| it.counter().address() as u16);
        let is_rest_of_long = |a: &Access, b: &Access| a.pc == b.pc && a.address + 2 == b.address;
        let mut reads = Vec::new();
        for read in leader.reads.chunk_by(is_rest_of_long) {
            let is_count = leader.word_at(read[0].pc) >> 12 == 5;
            let pc = match &self.chart.relocation {
                Some(relocation) if side == HACK => relocation.forth(read[0].pc),
                Some(relocation) => relocation.back(read[0].pc),
                None => Some(read[0].pc),
            };
            if let Some(pc) = pc.filter(|_| !is_count) {
                follower.playback.machine_mut().stop_at(pc);
                let moved = |(offset, byte, _)| {
                    (
                        (offset as u16).wrapping_sub(from).wrapping_add(to).into(),
                        byte,
                    )
                };
                reads.push((pc, read.iter().flat_map(bytes).map(moved).collect()));
            }
        }
        reads
    }
}

fn give(follower: &mut Side, poll: &Input) {
    follower.playback.steer(poll.pads);
    if let Some(count) = poll.vblank_counter {
        let counter = follower.counter();
        counter.write(follower.playback.machine_mut().ram_mut(), count.into());
    }
}
