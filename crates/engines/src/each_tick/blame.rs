//! Several rules act in most ticks. The one at fault is wrong nearly whenever it acts, while the
//! others are right wherever they act without it.

use super::acting::{Acting, Constant};
use super::rules::{self, Rule};
use crate::{Field, Finding, median};

/// Added to a rule's ticks, so that being wrong once in one tick proves little.
const DOUBT: usize = 2;
/// The share of a rule's wrong ticks that must imply the same constant, and how closely: as a
/// share of its distance from the game's.
const MAJORITY: f64 = 0.6;
const SPREAD: f64 = 0.25;

/// A tick that was tried.
pub struct Trial {
    pub acting: Vec<Acting>,
    pub error: Option<(Field, Finding)>,
}

/// The wrong ticks that are put down to one rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub rule: &'static Rule,
    pub wrong: usize,
    /// The ticks in which it acted, but for those that another fault explains.
    pub acted: usize,
    /// If one constant explains the errors.
    pub constant: Option<Constant>,
    pub first: Finding,
}

impl Trial {
    fn suspect(&self, rule: &Rule) -> Option<&Acting> {
        let field = self.error.as_ref()?.0;
        self.acting
            .iter()
            .find(|it| it.rule == rule && it.fields.contains(&field))
    }
}

/// The worst first.
pub fn faults(mut trials: Vec<Trial>) -> Vec<Fault> {
    let mut rules: Vec<&'static Rule> = Vec::new();
    for trial in &mut trials {
        let Some((field, _)) = &trial.error else {
            continue;
        };
        if !trial.acting.iter().any(|it| it.fields.contains(field)) {
            trial.acting.push(Acting {
                rule: &rules::OTHER,
                fields: &Field::ALL,
                constant: None,
            });
        }
        for acting in &trial.acting {
            if !rules.contains(&acting.rule) {
                rules.push(acting.rule);
            }
        }
    }
    let rate = |it: &Fault| it.wrong as f64 / (it.acted + DOUBT) as f64;
    let mut faults = Vec::new();
    while let Some(worst) = (rules.iter().filter_map(|rule| fault(rule, &trials)))
        .min_by(|a, b| rate(b).total_cmp(&rate(a)))
    {
        trials.retain(|it| it.suspect(worst.rule).is_none());
        faults.push(worst);
    }
    let weight = |it: &Fault| it.wrong as f64 * rate(it);
    faults.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    faults
}

fn fault(rule: &'static Rule, trials: &[Trial]) -> Option<Fault> {
    let first = trials.iter().find(|it| it.suspect(rule).is_some())?;
    let wrong: Vec<&Acting> = trials.iter().filter_map(|it| it.suspect(rule)).collect();
    let has_acted = |trial: &&Trial| trial.acting.iter().any(|it| it.rule == rule);
    Some(Fault {
        rule,
        wrong: wrong.len(),
        acted: trials.iter().filter(has_acted).count(),
        constant: agreed(
            rule,
            &wrong
                .iter()
                .filter_map(|it| it.constant)
                .collect::<Vec<_>>(),
        ),
        first: first.error.clone()?.1,
    })
}

fn agreed(rule: &Rule, constants: &[Constant]) -> Option<Constant> {
    let gap = |it: &Constant| it.theirs - it.game;
    // Each tick only bounds a threshold, and the farthest bound is the tightest.
    if *rule == rules::SLIPPING {
        let finite = constants.iter().filter(|it| it.theirs.is_finite());
        return finite
            .copied()
            .max_by(|a, b| gap(a).abs().total_cmp(&gap(b).abs()));
    }
    let middle = Constant {
        theirs: median(constants.iter().map(|it| it.theirs).collect())?,
        game: median(constants.iter().map(|it| it.game).collect())?,
    };
    let is_near = |it: &&Constant| (gap(it) - gap(&middle)).abs() <= SPREAD * gap(&middle).abs();
    let near = constants.iter().filter(is_near).count();
    (gap(&middle).abs() > 1e-6 && near as f64 >= MAJORITY * constants.len() as f64)
        .then_some(middle)
}
