//! Looks for a simpler way to where the outcome was met.
//!
//! In a platform game, taking one input out spoils all that follow, so editing alone gets little
//! off a long movie. This starts the last level afresh, holds one thing at a time, and goes on from
//! whatever has come furthest along the movie's own route for the fewest changes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet};

use lockstep_media::movie::{Input, Pad};
use lockstep_replay::Result;

use super::Shrinker;
use crate::player::Pose;
use crate::{Run, inputs};

/// In pixels.
const CELL: i64 = 32;
/// In cells: how far from the route a way may stray, and how much nearer a change must bring it.
const STRAY: i64 = 4;
const CELLS_PER_CHANGE: usize = 4;
/// A way that is this near the end tries the movie's own ending too.
const ARRIVED: usize = 4;
const LONGEST_ENDING: usize = 400;
/// In polls: how long a hold goes on that gets no nearer, and how often it can be changed.
const PATIENCE: usize = 48;
const STRIDE: usize = 12;
const MOST_WAYS: usize = 200;

const HOLDS: [Pad; 7] = [
    Pad::RIGHT,
    Pad(Pad::RIGHT.0 | Pad::C.0),
    Pad::LEFT,
    Pad(Pad::LEFT.0 | Pad::C.0),
    Pad::NONE,
    Pad::C,
    Pad::DOWN,
];

type Cell = (i64, i64);

fn cell(pose: &Pose) -> Cell {
    (pose.x / CELL, pose.y / CELL)
}

/// How many cells are left to go from each on or near the route, without its loops and waits.
fn distances(route: &[(usize, Pose)]) -> HashMap<Cell, usize> {
    let mut leads_from = HashMap::<Cell, Vec<Cell>>::new();
    for pair in route.windows(2) {
        let (from, to) = (cell(&pair[0].1), cell(&pair[1].1));
        (leads_from.entry(to).or_default()).extend((from != to).then_some(from));
    }
    let end = route.last().map(|(_, pose)| Reverse((0, cell(pose))));
    let (mut pending, mut on_route) = (BinaryHeap::from_iter(end), BTreeMap::new());
    while let Some(Reverse((distance, cell))) = pending.pop() {
        on_route.entry(cell).or_insert_with(|| {
            let earlier = leads_from.get(&cell).into_iter().flatten();
            pending.extend(earlier.map(|&it| Reverse((distance + 1, it))));
            distance
        });
    }
    let mut near = HashMap::new();
    for ((x, y), distance) in on_route {
        for (dx, dy) in (-STRAY..=STRAY).flat_map(|dx| (-STRAY..=STRAY).map(move |dy| (dx, dy))) {
            let distance = distance + (2 * dx.abs() + dy.abs()) as usize;
            let least = near.entry((x + dx, y + dy)).or_insert(distance);
            *least = distance.min(*least);
        }
    }
    near
}

struct Way {
    run: Run,
    /// Since the level began.
    inputs: Vec<Input>,
    distance: usize,
}

struct Router {
    route: Vec<(usize, Pose)>,
    distances: HashMap<Cell, usize>,
    /// The most promising first, and among equals the oldest.
    ways: BTreeMap<(usize, usize), Way>,
    seen: HashSet<(Cell, i64, i64, Pad)>,
}

impl Shrinker<'_> {
    pub(super) fn reroute(&mut self, ticks: u64) -> Result<()> {
        let level = |it: &(usize, Pose)| (it.1.level, it.1.mode);
        let stays = self.route.chunk_by(|a, b| level(a) == level(b));
        let Some(route) = stays.last() else {
            return Ok(());
        };
        let lead = self.best[..route[0].0.min(self.best.len())].to_vec();
        let changes_now = inputs::changes(&self.best[lead.len()..]);
        let mut router = Router {
            distances: distances(route),
            route: route.into(),
            ways: BTreeMap::new(),
            seen: HashSet::new(),
        };
        let first = Way {
            run: self.run_to(lead.len())?,
            inputs: Vec::new(),
            distance: usize::MAX,
        };
        router.ways.insert((0, 0), first);
        let limit = self.spent + ticks.min(40 * self.best.len() as u64);
        while let Some((_, way)) = router.ways.pop_first().filter(|_| self.spent < limit) {
            if inputs::changes(&way.inputs) + 1 >= changes_now {
                continue;
            }
            let ending = router.ending(&way, self);
            let holds = HOLDS.map(|pad| Input::new(pad, Pad::NONE));
            for hold in holds.into_iter().filter(|it| way.inputs.last() != Some(it)) {
                if let Some(inputs) = self.hold(&way, hold, &mut router)?
                    && self.attempt([&lead[..], &inputs].concat())?
                {
                    return Ok(());
                }
            }
            if let Some(ending) = ending {
                let mut run = way.run.clone();
                self.spent += ending.len() as u64;
                if run.play(&ending)? == Some(&self.outcome)
                    && self.attempt([&lead[..], &way.inputs, &ending].concat())?
                {
                    return Ok(());
                }
            }
            (self.progress)(self.spent, &self.best);
        }
        Ok(())
    }

    fn run_to(&self, polls: usize) -> Result<Run> {
        let kept = self.checkpoints.partition_point(|it| it.polls() <= polls);
        let mut run = self.checkpoints[kept - 1].clone();
        run.follow(&self.best[run.polls()..])?;
        while run.polls() < polls && run.run_poll()? {}
        Ok(run)
    }

    /// Holds one input for as long as that helps. Gives all the way's inputs if it meets the outcome.
    fn hold(&mut self, way: &Way, hold: Input, router: &mut Router) -> Result<Option<Vec<Input>>> {
        let (mut run, mut inputs) = (way.run.clone(), way.inputs.clone());
        let (mut nearest, mut patience) = (way.distance, PATIENCE);
        let start = run.polls() - inputs.len();
        while patience > 0 {
            run.follow(&[hold; 2 * STRIDE])?;
            let stride_end = run.polls() + STRIDE;
            while run.polls() < stride_end && run.run_poll()? {}
            inputs.resize(run.polls() - start, hold);
            self.spent += STRIDE as u64;
            let pose = self.player.pose(run.ram());
            if run.outcome() == Some(&self.outcome) {
                return Ok(Some(inputs));
            } else if run.outcome().is_some() || run.polls() < stride_end || pose.dead {
                break;
            }
            patience -= STRIDE;
            let Some(&distance) = router.distances.get(&cell(&pose)) else {
                continue;
            };
            if distance < nearest {
                (nearest, patience) = (distance, PATIENCE);
            }
            let jump = Pad(hold.pads[0].0 & Pad::C.0);
            let state = (
                cell(&pose),
                pose.x_speed / 0x180,
                pose.y_speed.signum(),
                jump,
            );
            if router.seen.insert(state) {
                let cost = distance + CELLS_PER_CHANGE * inputs::changes(&inputs);
                let way = Way {
                    run: run.clone(),
                    inputs: inputs.clone(),
                    distance,
                };
                router.ways.insert((cost, router.seen.len()), way);
                if router.ways.len() > MOST_WAYS {
                    router.ways.pop_last();
                }
            }
        }
        Ok(None)
    }
}

impl Router {
    /// The movie's own inputs from where it last came closest to a way that has nearly arrived.
    fn ending(&self, way: &Way, shrinker: &Shrinker) -> Option<Vec<Input>> {
        let here = shrinker.player.pose(way.run.ram());
        let apart = |it: &&(usize, Pose)| (it.1.x - here.x).abs() + (it.1.y - here.y).abs();
        let last = self.route.iter().rev().take(LONGEST_ENDING);
        let (polls, _) = last.min_by_key(apart).filter(|_| way.distance <= ARRIVED)?;
        Some(super::edits::without_counter(shrinker.best.get(*polls..)?))
    }
}
