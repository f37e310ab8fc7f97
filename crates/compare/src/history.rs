//! How to get back to the start of a pass. Copying the model before each would take as long as
//! running it, so it is copied now and then, and the passes since are run again when needed.

use lockstep_profile::model::{Context, Seeded};

use crate::follower::Follower;
use crate::shadow::Shadow;
use crate::{Activity, PassRecord};

const MOST_PASSES: usize = 12;

#[derive(Clone)]
pub struct History<M> {
    model: M,
    /// The shadow's stretches that are compared, end to end.
    compared: Vec<u8>,
    context: Context,
    /// Those before `passes` have been run since. The rest are kept for their storage.
    records: Vec<PassRecord>,
    /// `None` if the model has changed in some other way.
    passes: Option<usize>,
}

impl<M: Seeded> History<M> {
    pub fn new(model: &M, shadow: &Shadow<M>) -> Self {
        Self {
            model: model.clone(),
            compared: Vec::new(),
            context: shadow.context.clone(),
            records: vec![PassRecord::default(); MOST_PASSES],
            passes: None,
        }
    }

    pub fn break_off(&mut self) {
        self.passes = None;
    }

    /// As the last pass that was [gone back](Self::go_back) on began, or later.
    pub fn model(&self) -> &M {
        &self.model
    }

    pub fn begin_pass(&mut self, model: &M, shadow: &Shadow<M>) {
        if self.passes.is_none_or(|passes| passes == MOST_PASSES) {
            self.start_from(model, shadow);
        }
    }

    fn start_from(&mut self, model: &M, shadow: &Shadow<M>) {
        self.model.clone_from(model);
        self.compared.clear();
        for bytes in &shadow.layout.compared {
            self.compared
                .extend_from_slice(&shadow.image[bytes.clone()]);
        }
        self.context.clone_from(&shadow.context);
        self.passes = Some(0);
    }

    pub fn end_pass(&mut self, record: &PassRecord, has_borrowed_writes: bool) {
        let Some(passes) = &mut self.passes else {
            return;
        };
        let kept = &mut self.records[*passes];
        *passes += 1;
        kept.pass = record.pass;
        kept.segments.clone_from(&record.segments);
        let is_poked = || {
            record
                .segments
                .iter()
                .any(|it| it.activity == Activity::Poke)
        };
        if has_borrowed_writes || is_poked() {
            kept.writes.clone_from(&record.writes);
            kept.nested_writes.clone_from(&record.nested_writes);
        } else {
            kept.segments.iter_mut().for_each(|it| it.writes = 0..0);
        }
    }

    /// The model and its shadow as the present pass began.
    pub fn go_back(&mut self, shadow: &Shadow<M>) -> (M, Shadow<M>) {
        let mut model = self.model.clone();
        let mut shadow = shadow.as_it_was(&model, &self.compared, &self.context);
        for record in &self.records[..self.passes.unwrap_or(0)] {
            Follower::new(record, &mut shadow, &mut Vec::new(), None).follow(&mut model);
        }
        self.start_from(&model, &shadow);
        (model, shadow)
    }
}
