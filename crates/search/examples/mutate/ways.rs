//! Where in the unaltered game some instructions run.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use lockstep_media::movie::Input;
use lockstep_replay::{Event, Playback, Result, Setup};
use lockstep_search::{Search, Settings, Start};

/// A movie goes on for so many polls after the instruction's first run.
const AFTERMATH: usize = 600;

#[derive(Clone)]
pub struct Way {
    pub setup: Setup,
    pub inputs: Vec<Input>,
    /// Of the search of its level, how many ran the instruction. None for a movie.
    episodes: u32,
}

/// Where a movie from power-on enters each level, by poll. Most levels play the same from `--level`,
/// which saves playing all that comes before.
pub fn levels_of(start: &Start) -> Result<Vec<(String, usize)>> {
    let profile = start.game.profile_for("cutting a movie")?;
    let mut playback = Playback::new(&start.game, &start.setup)?;
    let mut levels = Vec::<(String, usize)>::new();
    loop {
        match playback.run()? {
            Event::Address(at) if playback.is_loop(at) => {
                let level = profile.level_in(playback.machine().ram());
                let is_new = |id: &String| levels.last().is_none_or(|it| it.0 != *id);
                let entered = level.map(|it| it.id.clone()).filter(is_new);
                levels.extend(entered.map(|id| (id, playback.tally().polls as usize)));
            }
            Event::End => return Ok(levels),
            _ => {}
        }
    }
}

/// By instruction: the shortest in each level, and each movie that runs it.
pub struct Ways(BTreeMap<u32, Vec<Way>>);

impl Ways {
    pub fn to(instructions: impl Iterator<Item = u32>) -> Self {
        Self(instructions.map(|it| (it, Vec::new())).collect())
    }

    pub fn search(&mut self, start: &Start, settings: Settings, ticks: u64) -> Result<()> {
        let mut search = Search::new(start, settings)?;
        let mut best = BTreeMap::<u32, Way>::new();
        while search.ticks() < ticks && !search.is_stuck() {
            for episode in search.round()? {
                let (start, inputs) = search.way_through(&episode);
                let way = || Way {
                    setup: start.setup.clone(),
                    inputs: inputs.clone(),
                    episodes: 0,
                };
                for &at in self.0.keys().filter(|&&at| episode.ran.contains(at)) {
                    let best = best.entry(at).or_insert_with(way);
                    let episodes = best.episodes + 1;
                    if inputs.len() < best.inputs.len() {
                        *best = way();
                    }
                    best.episodes = episodes;
                }
            }
        }
        best.into_iter().for_each(|(at, way)| self.add(at, way));
        Ok(())
    }

    pub fn play(&mut self, start: &Start, inputs: &[Input]) -> Result<()> {
        let mut run = start.run()?;
        run.follow(inputs)?;
        run.playback_mut().machine_mut().note_instructions(true);
        while run.run_poll()? {
            let mut new = run.playback_mut().machine_mut().new_instructions();
            new.retain(|at| self.0.contains_key(at));
            for at in new {
                let way = Way {
                    setup: start.setup.clone(),
                    inputs: inputs[..inputs.len().min(run.polls() + AFTERMATH)].into(),
                    episodes: 0,
                };
                self.add(at, way);
            }
        }
        Ok(())
    }

    fn add(&mut self, instruction: u32, way: Way) {
        self.0.entry(instruction).or_default().push(way);
    }

    /// Those of the levels where it runs most come first, and then the movies from the shortest.
    pub fn of(&self, instruction: u32) -> Vec<&Way> {
        let mut ways: Vec<_> = self.0.get(&instruction).into_iter().flatten().collect();
        ways.sort_by_key(|it| (Reverse(it.episodes), it.inputs.len()));
        ways
    }
}
