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
    pub episodes: u32,
}

impl Way {
    fn new(start: &Start, inputs: &[Input]) -> Self {
        Self {
            setup: start.setup.clone(),
            inputs: inputs.into(),
            episodes: 0,
        }
    }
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

/// Where in a movie each instruction first runs, by poll.
fn first_runs(start: &Start, inputs: &[Input]) -> Result<BTreeMap<u32, usize>> {
    let (mut run, mut polls) = (start.run()?, BTreeMap::new());
    run.follow(inputs)?;
    run.playback_mut().machine_mut().note_instructions(true);
    while run.run_poll()? {
        let new = run.playback_mut().machine_mut().new_instructions();
        polls.extend(new.into_iter().map(|at| (at, run.polls())));
    }
    Ok(polls)
}

pub struct Ways {
    /// By instruction: the shortest in each level, and each movie's part that runs it.
    ways: BTreeMap<u32, Vec<Way>>,
    /// Each whole, with its [`first_runs`].
    movies: Vec<(Way, BTreeMap<u32, usize>)>,
}

impl Ways {
    pub fn to(instructions: impl Iterator<Item = u32>) -> Self {
        Self {
            ways: instructions.map(|it| (it, Vec::new())).collect(),
            movies: Vec::new(),
        }
    }

    pub fn search(&mut self, start: &Start, settings: Settings, ticks: u64) -> Result<()> {
        let mut search = Search::new(start, settings)?;
        let mut best = BTreeMap::<u32, Way>::new();
        while search.ticks() < ticks && !search.is_stuck() {
            for episode in search.round()? {
                let (start, inputs) = search.way_through(&episode);
                let way = || Way::new(&start, &inputs);
                for &at in self.ways.keys().filter(|&&at| episode.ran.contains(at)) {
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
        for (at, poll) in first_runs(start, inputs)? {
            if self.ways.contains_key(&at) {
                let end = inputs.len().min(poll + AFTERMATH);
                self.add(at, Way::new(start, &inputs[..end]));
            }
        }
        Ok(())
    }

    pub fn note_movie(&mut self, start: &Start, inputs: &[Input]) -> Result<()> {
        let movie = (Way::new(start, inputs), first_runs(start, inputs)?);
        self.movies.push(movie);
        self.movies.sort_by_key(|(it, _)| it.inputs.len());
        Ok(())
    }

    /// The whole movies that run an instruction, from the shortest.
    pub fn movies_with(&self, instruction: u32) -> Vec<&Way> {
        let movies = self.movies.iter();
        let movies = movies.filter(|(_, runs)| runs.contains_key(&instruction));
        movies.map(|(movie, _)| movie).collect()
    }

    fn add(&mut self, instruction: u32, way: Way) {
        self.ways.entry(instruction).or_default().push(way);
    }

    /// Those of the levels where it runs most come first, and then the movies from the shortest.
    pub fn of(&self, instruction: u32) -> Vec<&Way> {
        let mut ways: Vec<_> = self.ways.get(&instruction).into_iter().flatten().collect();
        ways.sort_by_key(|it| (Reverse(it.episodes), it.inputs.len()));
        ways
    }
}
