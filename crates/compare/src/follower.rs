//! Hosts the model through one recorded pass.
//!
//! The model decides which steps it runs, and in what order. The record only says what came between
//! them, what their inputs were, and what the game wrote in those that are borrowed.

use lockstep_mechanics::inspect::{Fields, Host, Named, Raw, Step};
use lockstep_profile::model::Seeded;

use crate::diagnosis::Diagnosis;
use crate::shadow::Shadow;
use crate::{Activity, MOST_INPUTS, PassRecord, Segment};

/// Who did a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Credit {
    /// The model took the turn of an object with this id.
    Verified(u32),
    /// The same, for an object that is in no slot.
    Moved(&'static str),
    Borrowed(u32),
    BorrowedStep(u8),
}

pub struct Follower<'a, 'd, M> {
    record: &'a PassRecord,
    shadow: &'a mut Shadow<M>,
    /// Present when the pass is gone through again, to compare after every step.
    diagnosis: Option<&'a mut Diagnosis<'d>>,
    /// The first segment that has not been dealt with.
    next: usize,
    /// The step under way, and the game's segment for it if the game ran it too.
    step: Activity,
    segment: Option<&'a Segment>,
    /// The id of the object whose turn it is.
    id: u32,
    pub credits: &'a mut Vec<Credit>,
    pub borrowed_writes: u64,
    /// A byte that a borrowed step replaced, and that the model had otherwise.
    pub disagreement: Option<usize>,
}

impl<'a, 'd, M: Seeded> Follower<'a, 'd, M> {
    pub fn new(
        record: &'a PassRecord,
        shadow: &'a mut Shadow<M>,
        credits: &'a mut Vec<Credit>,
        diagnosis: Option<&'a mut Diagnosis<'d>>,
    ) -> Self {
        credits.clear();
        Self {
            record,
            shadow,
            diagnosis,
            next: 0,
            step: Activity::Between,
            segment: None,
            id: 0,
            credits,
            borrowed_writes: 0,
            disagreement: None,
        }
    }

    /// Runs the pass, and returns the loop that the model goes on to.
    pub fn follow(&mut self, model: &mut M) -> Option<u8> {
        let next = M::Pass::from_ordinal(self.record.pass).and_then(|pass| model.pass(pass, self));
        self.catch_up(model, self.record.segments.len());
        self.shadow.encode(model);
        next.map(Named::ordinal)
    }

    /// Deals with the segments before `end`, none of which is a step that the model runs.
    fn catch_up(&mut self, model: &mut M, end: usize) {
        for segment in &self.record.segments[self.next..end] {
            match segment.activity {
                Activity::Interrupt(work) => {
                    give_inputs(model, segment);
                    M::Work::from_ordinal(work)
                        .into_iter()
                        .for_each(|work| model.interrupt(work));
                }
                Activity::Poke => _ = self.shadow.apply(self.record.writes_of(segment), model),
                Activity::Between | Activity::Step(..) => {}
            }
            self.inspect(model, segment.activity, Some(segment));
        }
        self.next = end;
    }

    fn inspect(&mut self, model: &mut M, activity: Activity, segment: Option<&Segment>) {
        if let Some(diagnosis) = &mut self.diagnosis {
            diagnosis.after(activity, segment, model, self.shadow);
        }
    }
}

fn give_inputs<M: Seeded>(model: &mut M, segment: &Segment) {
    const { assert!(M::Inputs::COUNT <= MOST_INPUTS) };
    let raws = segment.inputs.map(Raw::from);
    model.inputs_mut().load(&raws[..M::Inputs::COUNT]);
}

impl<M: Seeded> Host<M> for Follower<'_, '_, M> {
    fn begin(&mut self, model: &mut M, step: Step<M::Work>) {
        self.step = Activity::Step(step.work.ordinal(), step.slot);
        let ahead = self.record.segments[self.next..]
            .iter()
            .position(|it| it.activity == self.step);
        self.segment = ahead.map(|ahead| &self.record.segments[self.next + ahead]);
        if let (Some(ahead), Some(segment)) = (ahead, self.segment) {
            self.catch_up(model, self.next + ahead);
            self.next += 1;
            give_inputs(model, segment);
            self.id = segment.id;
        }
        if let Some(slot) = step.slot {
            self.shadow.hand_down_leftovers(slot, model);
        }
    }

    fn done(&mut self, model: &mut M) {
        if let (Activity::Step(_, Some(_)), Some(_)) = (self.step, self.segment) {
            self.credits.push(Credit::Verified(self.id));
        }
        self.shadow.land_stray_writes(model);
        self.inspect(model, self.step, self.segment);
    }

    fn moves(&mut self, object: &'static str) {
        self.credits
            .extend(self.segment.map(|_| Credit::Moved(object)));
    }

    fn borrow(&mut self, model: &mut M) {
        if let Activity::Step(work, slot) = self.step {
            self.credits
                .push(slot.map_or(Credit::BorrowedStep(work), |_| Credit::Borrowed(self.id)));
        }
        let writes = self
            .segment
            .map_or(&[][..], |segment| self.record.writes_of(segment));
        if !writes.is_empty() {
            self.borrowed_writes += writes.len() as u64;
            self.disagreement = self.disagreement.or(self.shadow.apply(writes, model));
        }
        match (&mut self.diagnosis, self.segment) {
            (Some(diagnosis), Some(segment)) => {
                diagnosis.after_borrowing(self.step, segment, model, self.shadow)
            }
            _ => self.inspect(model, self.step, None),
        }
    }
}
