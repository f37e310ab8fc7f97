//! The snapshots that a search branches from, and which to take next.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;

use super::episode::Snapshot;
use super::features::Region;
use super::forks::Forks;
use crate::player::Pose;

/// A snapshot takes about a megabyte.
const MOST_NODES: usize = 600;
/// Once a boss has been met, one episode in so many goes on with a fight.
const FIGHT_ODDS: u8 = 4;
/// How many times more a snapshot is tried for each further hit on a boss.
const HIT_WORTH: f64 = 8.0;

pub struct Node {
    pub snapshot: Arc<Snapshot>,
    pub pose: Pose,
    pub region: Region,
    /// Of what was new on the way here.
    pub worth: u32,
    pub tries: u32,
    /// Those that were open, and ran since the snapshot before.
    pub forks: Vec<usize>,
    pub distance: Option<f64>,
}

impl Node {
    fn promise(&self) -> f64 {
        f64::from(self.worth) / square(1.0 + f64::from(self.tries))
    }

    /// The greater, the nearer a boss is to defeat. 0 outside a fight.
    fn triumph(&self) -> f64 {
        match self.region {
            [.., 0] => 0.0,
            [.., hits_left] => (0..hits_left).fold(1.0, |it, _| it / HIT_WORTH),
        }
    }
}

fn square(number: f64) -> f64 {
    number * number
}

#[derive(Default)]
pub struct Archive {
    pub nodes: Vec<Node>,
    /// How many legs have ended in each.
    pub visits: BTreeMap<Region, u32>,
}

impl Archive {
    /// The places of `count` nodes, each chosen for one of the things that a search steers towards.
    pub fn choose(&mut self, count: usize, forks: &mut Forks, random: &mut Rng) -> Vec<usize> {
        let mut near_fork = vec![Vec::new(); forks.count()];
        for (place, node) in self.nodes.iter_mut().enumerate() {
            node.forks.retain(|&fork| forks.is_open(fork));
            (node.forks.iter()).for_each(|&fork| near_fork[fork].push(place));
        }
        let crowds = self.crowds();
        let solitude = |node: &Node| {
            let visits = self.visits.get(&node.region).copied().unwrap_or(0);
            1.0 / square(f64::from(20 + visits)) / f64::from(crowds[&node.region])
        };
        let solitudes: Vec<_> = self.nodes.iter().map(solitude).collect();
        let has_goal = self.nodes.iter().any(|it| it.distance.is_some());
        let has_fight = self.nodes.iter().any(|it| it.triumph() > 0.0);
        let mut choose = || {
            let nodes = &self.nodes;
            let freshness = |place: usize| 1.0 / f64::from(1 + nodes[place].tries);
            let place = match random.u8(..if has_goal { 16 } else { 10 }) {
                _ if has_fight && random.u8(..FIGHT_ODDS) == 0 => draw(nodes.len(), random, |it| {
                    nodes[it].triumph() * square(freshness(it))
                }),
                0..3 => draw(nodes.len(), random, |it| nodes[it].promise()),
                3..6 => draw(nodes.len(), random, |it| solitudes[it] * freshness(it)),
                6 => self.best_of_some(random, |it| f64::from(it.tries) * 24.0 - it.pose.x as f64),
                7..10 => {
                    let is_near = |fork: usize| f64::from(!near_fork[fork].is_empty());
                    let fork = draw(forks.count(), random, |it| forks.worth(it) * is_near(it));
                    fork.and_then(|fork| {
                        forks.note_try(fork);
                        let near = &near_fork[fork];
                        draw(near.len(), random, |it| freshness(near[it])).map(|it| near[it])
                    })
                }
                _ => self.best_of_some(random, |it| {
                    it.distance.unwrap_or(f64::MAX) * (1.0 + f64::from(it.tries) / 16.0)
                }),
            };
            let place = place.unwrap_or_else(|| random.usize(..nodes.len()));
            self.nodes[place].tries += 1;
            place
        };
        (0..count).map(|_| choose()).collect()
    }

    fn best_of_some(&self, random: &mut Rng, cost: impl Fn(&Node) -> f64) -> Option<usize> {
        let some = (0..=self.nodes.len() / 6).map(|_| random.usize(..self.nodes.len()));
        some.min_by(|&a, &b| cost(&self.nodes[a]).total_cmp(&cost(&self.nodes[b])))
    }

    fn crowds(&self) -> BTreeMap<Region, u32> {
        let mut crowds = BTreeMap::new();
        for node in &self.nodes {
            *crowds.entry(node.region).or_default() += 1;
        }
        crowds
    }

    /// Drops the least promising, and sooner those that have many neighbours. The first stays.
    pub fn thin(&mut self) {
        let mut crowds = self.crowds();
        while self.nodes.len() > MOST_NODES {
            let merit = |place: usize| {
                let node = &self.nodes[place];
                let merit = (0.25 + node.promise()) / square(crowds[&node.region].into());
                (merit / (1.0 + node.distance.unwrap_or(0.0)), place)
            };
            let least = (1..self.nodes.len()).map(merit);
            let Some((_, place)) = least.min_by(|a, b| a.0.total_cmp(&b.0)) else {
                break;
            };
            let region = self.nodes.swap_remove(place).region;
            crowds.entry(region).and_modify(|it| *it -= 1);
        }
    }
}

/// One of `count`, each as likely as its weight. `None` if all weigh nothing.
fn draw(count: usize, random: &mut Rng, weight: impl Fn(usize) -> f64) -> Option<usize> {
    let weights: Vec<_> = (0..count).map(weight).collect();
    let mut left = weights.iter().sum::<f64>() * random.f64();
    weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    })
}
