//! What a model and its host expect of each other.

use alloc::vec::Vec;

use super::{FieldList, Fields, Named, Raw};

/// One step of a pass: a piece of the engine's work, or one object's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<Work> {
    pub work: Work,
    pub slot: Option<usize>,
}

/// The fields of one kind of object, beyond those that all share.
#[derive(Clone, Debug)]
pub struct KindFields {
    pub name: &'static str,
    pub fields: FieldList,
    /// The names of its stages, for reports.
    pub stages: &'static [&'static str],
}

/// What has happened to a slot since it was last asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SlotChange {
    /// Its object was deleted, which blanks the whole slot.
    pub wiped: bool,
    /// An object of this kind turned into another, and left its fields behind.
    pub former_kind: Option<usize>,
}

/// An object has set fields of another, in a slot that no longer holds one of that kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StrayWrite {
    pub slot: usize,
    /// The kind that it took the slot to hold.
    pub kind: usize,
}

/// A game's logic. Its [`Fields`] are all of its state outside the object table.
pub trait Model: Fields + Clone {
    /// The loops that it can follow.
    type Pass: Named + PartialEq;
    /// The steps of those loops, and the work of interrupts.
    type Work: Named + PartialEq;
    /// The pads and the timing values: all that it is told after seeding.
    type Inputs: Fields;

    /// Runs a loop once, and tells which comes next, or `None` if it leaves them all.
    fn pass(&mut self, pass: Self::Pass, host: &mut impl Host<Self>) -> Option<Self::Pass>;

    /// Does work that an interrupt did.
    fn interrupt(&mut self, work: Self::Work);

    fn inputs_mut(&mut self) -> &mut Self::Inputs;

    /// Why it cannot go on, once it has met something that it does not model.
    fn gap(&self) -> Option<&'static str>;

    /// The fields that every slot has, and the kinds of object, in the order of their indices.
    /// A model without an object table keeps the defaults from here on.
    fn slot_fields() -> (FieldList, Vec<KindFields>) {
        Default::default()
    }

    /// Stores the shared fields and then the kind's own, and returns the kind.
    fn store_slot(&self, _slot: usize, _out: &mut [Raw]) -> usize {
        0
    }

    fn load_slot(&mut self, _slot: usize, _kind: usize, _raws: &[Raw]) {}

    /// `None` if the slot is untouched since the last call. A former kind's own fields go to `former`.
    fn take_slot_change(&mut self, _slot: usize, _former: &mut [Raw]) -> Option<SlotChange> {
        None
    }

    /// One of the last step's, whose fields go to `own`: those that were not set are blank. Only a
    /// host that knows how kinds overlap in a game's memory can tell what it does to the slot.
    fn take_stray_write(&mut self, _own: &mut [Raw]) -> Option<StrayWrite> {
        None
    }

    /// The host has met something that this model cannot hold. It becomes the [gap](Self::gap).
    fn admit_gap(&mut self, _what: &'static str) {}
}

/// Whoever runs a model: a comparison with a game, or an engine of its own.
pub trait Host<M: Model> {
    /// Hands over the interrupts that came before this step, and the step's inputs.
    fn begin(&mut self, model: &mut M, step: Step<M::Work>);

    /// The model has done the step.
    fn done(&mut self, _model: &mut M) {}

    /// In this step the model moves an object that is in no slot. It counts towards coverage.
    fn moves(&mut self, _object: &'static str) {}

    /// The model does not know the step, and leaves it to the host.
    fn borrow(&mut self, _model: &mut M) {}
}
