//! Cuts inputs down to few and simple ones with the same outcome.

mod edits;
mod reroute;

use lockstep_media::movie::Input;
use lockstep_replay::Result;

use crate::player::{Player, Pose};
use crate::{Outcome, Run, Start, inputs};

/// One change of input is as bad as so many polls more.
const POLLS_PER_CHANGE: usize = 300;
/// A candidate's last buttons stay held for so many polls more, in case it only gets there later.
const OVERTIME: usize = 180;
/// A candidate is played from the last checkpoint before its first edit.
const CHECKPOINTS: usize = 48;
const LEAST_SPACING: usize = 48;

pub struct Shrunk {
    pub start: Start,
    pub inputs: Vec<Input>,
    /// Whether it ended because nothing more helped, and not for want of ticks.
    pub is_settled: bool,
}

pub struct Shrinker<'a> {
    start: Start,
    player: Player,
    outcome: Outcome,
    best: Vec<Input>,
    /// Where the player was after each of its polls that began a tick.
    route: Vec<(usize, Pose)>,
    /// Runs along `best`. The first is at power-on.
    checkpoints: Vec<Run>,
    /// In polls, which is near enough ticks.
    spent: u64,
    budget: u64,
    /// Hears what has been spent, and the best so far.
    progress: &'a dyn Fn(u64, &[Input]),
}

impl<'a> Shrinker<'a> {
    /// Plays `inputs` once. `None` if they run out with no outcome.
    pub fn new(start: &Start, inputs: &[Input]) -> Result<Option<Self>> {
        let mut shrinker = Self {
            start: start.clone(),
            player: Player::new(start.profile()?),
            outcome: Outcome::Stopped(String::new()),
            best: Vec::new(),
            route: Vec::new(),
            checkpoints: vec![start.run()?],
            spent: 0,
            budget: 0,
            progress: &|_, _| {},
        };
        let played = shrinker.play(inputs)?;
        let Some(outcome) = played.outcome.clone() else {
            return Ok(None);
        };
        shrinker.outcome = outcome;
        shrinker.adopt(inputs, played);
        Ok(Some(shrinker))
    }

    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// Tries candidates for about `ticks` in all. The same budget gives the same result.
    pub fn shrink(mut self, ticks: u64, progress: &'a dyn Fn(u64, &[Input])) -> Result<Shrunk> {
        (self.spent, self.budget, self.progress) = (0, ticks, progress);
        if self.best.iter().any(|it| it.vblank_counter.is_some()) {
            self.attempt(edits::without_counter(&self.best))?;
        }
        self.reroute(ticks / 2)?;
        while !self.is_spent() && self.edit()? {}
        self.drop_assignments()?;
        Ok(Shrunk {
            is_settled: !self.is_spent(),
            start: self.start,
            inputs: self.best,
        })
    }

    fn is_spent(&self) -> bool {
        self.spent >= self.budget
    }

    /// Keeps the candidate if it has the same outcome, and is simpler than the best so far.
    fn attempt(&mut self, mut candidate: Vec<Input>) -> Result<bool> {
        if self.is_spent() || candidate == self.best {
            return Ok(false);
        }
        let [first, second] = candidate.last().copied().unwrap_or_default().pads;
        candidate.extend([Input::new(first, second); OVERTIME]);
        let played = self.play(&candidate)?;
        let is_better = played.outcome.as_ref() == Some(&self.outcome)
            && cost(&candidate[..played.polls.min(candidate.len())]) < cost(&self.best);
        if is_better {
            self.adopt(&candidate, played);
        }
        (self.progress)(self.spent, &self.best);
        Ok(is_better)
    }

    fn play(&mut self, inputs: &[Input]) -> Result<Played> {
        let same = std::iter::zip(inputs, &self.best).take_while(|(a, b)| a == b);
        let same = same.count();
        let kept = self.checkpoints.partition_point(|it| it.polls() <= same);
        let mut run = self.checkpoints[kept - 1].clone();
        let (from, spacing) = (run.polls(), LEAST_SPACING.max(inputs.len() / CHECKPOINTS));
        let (mut checkpoints, mut route) = (Vec::new(), Vec::new());
        let mut ticks = run.playback().tally().ticks;
        run.follow(&inputs[from..])?;
        while run.run_poll()? {
            if run.polls() % spacing == 1 {
                checkpoints.push(run.clone());
            }
            if std::mem::replace(&mut ticks, run.playback().tally().ticks) < ticks {
                route.push((run.polls(), self.player.pose(run.ram())));
            }
        }
        // The way to a level counts too, though it takes no input.
        let frame = |run: &Run| run.playback().machine().frame();
        self.spent += 1 + frame(&run) - frame(&self.checkpoints[kept - 1]);
        Ok(Played {
            outcome: run.outcome().cloned(),
            polls: run.inputs_needed(),
            kept,
            checkpoints,
            route,
        })
    }

    fn adopt(&mut self, inputs: &[Input], played: Played) {
        let from = self.checkpoints[played.kept - 1].polls();
        self.best = inputs[..played.polls.clamp(1, inputs.len())].into();
        self.checkpoints.truncate(played.kept);
        self.checkpoints.extend(played.checkpoints);
        self.route.retain(|(polls, _)| *polls <= from);
        self.route.extend(played.route);
    }

    /// Leaves out each `--set` that the outcome does not need, from the first that is optional.
    fn drop_assignments(&mut self) -> Result<()> {
        for place in (self.start.given..self.start.setup.set.len()).rev() {
            let mut start = self.start.clone();
            start.setup.set.remove(place);
            if start.run()?.play(&self.best)? == Some(&self.outcome) {
                self.start = start;
            }
        }
        Ok(())
    }
}

struct Played {
    outcome: Option<Outcome>,
    polls: usize,
    /// How many of the checkpoints still hold for it, and its own from there on.
    kept: usize,
    checkpoints: Vec<Run>,
    route: Vec<(usize, Pose)>,
}

fn cost(inputs: &[Input]) -> (usize, u32) {
    let clutter = |it: &Input| {
        let buttons = it.pads.map(|pad| pad.0.count_ones());
        buttons[0] + buttons[1] + u32::from(it.vblank_counter.is_some())
    };
    let size = inputs::changes(inputs) * POLLS_PER_CHANGE + inputs.len();
    (size, inputs.iter().map(clutter).sum())
}
