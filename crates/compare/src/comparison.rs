//! A seeded model, checked against the game pass by pass.

use std::collections::BTreeMap;
use std::sync::Arc;

use lockstep_mechanics::inspect::{Named, Unit};
use lockstep_profile::model::{Context, Layout, Seeded};

use crate::diagnosis::Diagnosis;
use crate::follower::{Credit, Follower};
use crate::history::History;
use crate::shadow::Shadow;
use crate::writers::Writers;
use crate::{Coverage, Finding, PassRecord, Reading};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Same,
    Differs(Box<Finding>),
    /// The model met something that it does not model, before any difference.
    Gap(&'static str),
}

#[derive(Clone)]
struct State<M> {
    model: M,
    shadow: Shadow<M>,
}

#[derive(Clone)]
pub struct Comparison<M> {
    now: State<M>,
    history: History<M>,
    writers: Writers,
    /// Of the last pass.
    credits: Vec<Credit>,
    /// Of the passes that were the same.
    totals: BTreeMap<Credit, u64>,
    borrowed_writes: u64,
}

impl<M: Seeded> Comparison<M> {
    /// `model` has its level's content, and takes all of its state from `ram`.
    pub fn seed(mut model: M, layout: Arc<Layout>, context: Context, ram: &[u8]) -> Self {
        let shadow = Shadow::seed(layout, context, ram, &mut model);
        let now = State { model, shadow };
        Self {
            history: History::new(&now.model, &now.shadow),
            now,
            writers: Writers::default(),
            credits: Vec::new(),
            totals: BTreeMap::new(),
            borrowed_writes: 0,
        }
    }

    /// Takes the game's state again, in the same level.
    pub fn seed_again(&mut self, ram: &[u8]) {
        let State { model, shadow } = &mut self.now;
        model.clone_from(self.history.model());
        self.history.break_off();
        *shadow = Shadow::seed(shadow.layout.clone(), shadow.context.clone(), ram, model);
    }

    /// An address whose value the model could not take in, if there is one.
    pub fn unseeded(&self, ram: &[u8]) -> Option<u32> {
        let shadow = &self.now.shadow;
        Some(
            shadow
                .layout
                .space
                .address_of(shadow.first_difference(ram)?),
        )
    }

    /// Runs the model through the pass, and compares it with `ram` at the end. With `every_step`,
    /// a difference counts even if it is gone again by then.
    pub fn check(&mut self, record: &PassRecord, ram: &[u8], every_step: bool) -> Outcome {
        let State { model, shadow } = &mut self.now;
        self.history.begin_pass(model, shadow);
        let mut follower = Follower::new(record, shadow, &mut self.credits, None);
        let next = follower.follow(model);
        let (borrowed_writes, disagreement) = (follower.borrowed_writes, follower.disagreement);
        let difference = shadow.first_difference(ram).or(disagreement);

        let mut outcome = Outcome::Same;
        if difference.is_some() || every_step || model.gap().is_some() {
            outcome = self.diagnose(record, ram, difference);
        }
        if outcome == Outcome::Same && next != record.next {
            self.history.go_back(&self.now.shadow);
            outcome = Outcome::Differs(Box::new(different_loops::<M>(record, next)));
        }
        self.history.end_pass(record, borrowed_writes > 0);
        for segment in &record.segments {
            (record.writes_of(segment).iter()).for_each(|write| self.writers.note(write));
        }
        if outcome == Outcome::Same {
            self.borrowed_writes += borrowed_writes;
            self.credits
                .iter()
                .for_each(|&credit| *self.totals.entry(credit).or_default() += 1);
        }
        outcome
    }

    /// Runs the model through the pass, and compares nothing.
    pub fn drift(&mut self, record: &PassRecord) {
        let State { model, shadow } = &mut self.now;
        self.history.break_off();
        Follower::new(record, shadow, &mut self.credits, None).follow(model);
    }

    /// The model, its state as the game would hold it, and what that was encoded with.
    pub fn model(&self) -> (&M, &[u8], &Context) {
        let State { model, shadow } = &self.now;
        (model, &shadow.image, &shadow.context)
    }

    /// A copy of the model with the state of `ram`.
    pub fn model_of(&self, ram: &[u8]) -> M {
        let State { model, shadow } = &self.now;
        let mut copy = model.clone();
        Shadow::seed(
            shadow.layout.clone(),
            shadow.context.clone(),
            ram,
            &mut copy,
        );
        copy
    }

    fn diagnose(&mut self, record: &PassRecord, ram: &[u8], difference: Option<usize>) -> Outcome {
        let (mut model, mut shadow) = self.history.go_back(&self.now.shadow);
        let mut diagnosis = Diagnosis::new(record, shadow.image.clone(), &mut self.writers);
        Follower::new(record, &mut shadow, &mut Vec::new(), Some(&mut diagnosis))
            .follow(&mut model);
        match (diagnosis.outcome.take(), model.gap(), difference) {
            (Some(outcome), ..) => outcome,
            (None, Some(gap), _) => Outcome::Gap(gap),
            (None, None, Some(offset)) => {
                Outcome::Differs(Box::new(diagnosis.at_end(offset, ram, &shadow)))
            }
            (None, None, None) => Outcome::Same,
        }
    }

    /// The name of the first object or step that the last pass borrowed.
    pub fn first_borrowed(&self) -> Option<String> {
        let credit = self
            .credits
            .iter()
            .find(|credit| !matches!(credit, Credit::Verified(_) | Credit::Moved(_)))?;
        Some(self.name_of(*credit))
    }

    fn name_of(&self, credit: Credit) -> String {
        match credit {
            Credit::Verified(id) | Credit::Borrowed(id) => self
                .now
                .shadow
                .layout
                .slots
                .name_of(id, None)
                .unwrap_or_default(),
            Credit::Moved(name) => name.into(),
            Credit::BorrowedStep(work) => M::Work::NAMES[usize::from(work)].into(),
        }
    }

    pub fn clear_coverage(&mut self) {
        self.totals.clear();
        self.borrowed_writes = 0;
    }

    /// Since the seeding.
    pub fn coverage(&self) -> Coverage {
        let mut coverage = Coverage {
            borrowed_writes: self.borrowed_writes,
            ..Coverage::default()
        };
        for (&credit, count) in &self.totals {
            let list = match credit {
                Credit::Verified(_) | Credit::Moved(_) => &mut coverage.verified,
                Credit::Borrowed(_) => &mut coverage.borrowed,
                Credit::BorrowedStep(_) => &mut coverage.borrowed_steps,
            };
            *list.entry(self.name_of(credit)).or_default() += count;
        }
        coverage
    }
}

fn different_loops<M: Seeded>(record: &PassRecord, model: Option<u8>) -> Finding {
    let read = |pass: Option<u8>| Reading {
        number: pass.map_or(-1, i64::from),
        name: Some(
            pass.and_then(M::Pass::from_ordinal)
                .map_or("none", Named::name)
                .into(),
        ),
    };
    Finding {
        frame: record.segments.last().map_or(0, |segment| segment.frame),
        step: "next_loop",
        actor: None,
        owner: None,
        field: "next_loop".into(),
        unit: Unit::Choice(M::Pass::NAMES),
        address: None,
        size: 1,
        game: read(record.next),
        model: read(model),
        writer_pc: None,
        written_in_step: false,
    }
}
