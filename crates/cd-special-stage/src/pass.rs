//! The order of things in a tick.

use alloc::vec::Vec;

use lockstep_mechanics::inspect::{
    FieldList, Host, KindFields, Model, Raw, SlotChange, Step, fields_of,
};

use crate::objects::{shadow, title_card, ufo};
use crate::prelude::*;

const START: u8 = 0x80;

/// The pad, as the first CPU hands it over.
#[derive(Clone, Copy, Debug, Default, Fields)]
#[non_exhaustive]
pub struct Inputs {
    /// Up, Down, Left, Right, B, C, A and Start, from the lowest bit.
    pub held: u8,
    /// Those that were not held at the read before.
    pub pressed: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
#[non_exhaustive]
pub enum Loop {
    /// The set-up, and the first tick.
    #[default]
    Opening,
    Stage,
}

/// The steps of a tick, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
#[non_exhaustive]
pub enum Work {
    #[default]
    SetUp,
    Stamps,
    TraceTable,
    Objects,
    Object,
    DrawUfos,
    Clock,
    Ending,
}

impl Stage {
    fn step<R>(
        &mut self,
        host: &mut impl Host<Self>,
        work: Work,
        task: impl FnOnce(&mut Self) -> R,
    ) -> R {
        host.begin(self, Step { work, slot: None });
        let result = task(self);
        host.done(self);
        result
    }

    fn turns(&mut self, host: &mut impl Host<Self>, slots: impl Iterator<Item = usize>) {
        for slot in slots {
            let step = Step {
                work: Work::Object,
                slot: Some(slot),
            };
            match self.table[slot].kind {
                Kind::Free(_) => {}
                Kind::Foreign(_) => {
                    host.begin(self, step);
                    host.borrow(self);
                }
                _ => {
                    host.begin(self, step);
                    self.take_turn(slot);
                    host.done(self);
                }
            }
        }
    }

    fn set_up(&mut self) {
        self.table
            .spawn(slots::SONIC, crate::sonic::Sonic::default());
        self.table
            .spawn(slots::SONIC_SHADOW, shadow::SonicShadow::default());
        self.table
            .spawn(slots::TITLE_BAR, title_card::TitleBar::default());
        self.table
            .spawn(slots::TITLE_TEXT, title_card::TitleText::default());
        ufo::spawn_fleet(self);
        self.clock.start(self.is_time_attack);
        self.is_idle = true;
    }

    /// Whether the stage goes on.
    fn check_ending(&mut self) -> bool {
        // Only a real game plays on to the Time Stone.
        let is_cleared = slots::UFOS
            .filter(|&slot| !self.table.is_free(slot))
            .count()
            == 0;
        self.is_over |= is_cleared && (self.is_trial || self.is_time_attack);
        if self.is_over || self.is_trial && self.inputs.held & START != 0 {
            return false;
        }
        if self.has_time_stone {
            self.time_stones |= 1 << (self.number % 8);
        }
        !self.has_time_stone
    }
}

impl Model for Stage {
    type Pass = Loop;
    type Work = Work;
    type Inputs = Inputs;

    fn pass(&mut self, pass: Loop, host: &mut impl Host<Self>) -> Option<Loop> {
        if pass == Loop::Opening {
            self.step(host, Work::SetUp, Self::set_up);
        }
        self.step(host, Work::Stamps, Self::animate_floor);
        // The floor is drawn from where the camera was left in the tick before.
        self.step(host, Work::TraceTable, |stage| {
            stage.camera.aim();
            stage.traces = stage.camera.trace_table();
        });
        self.step(host, Work::Objects, |stage| stage.draw_order.clear());
        let sonic = [slots::SONIC, slots::SONIC_SHADOW];
        self.turns(
            host,
            slots::BEFORE_SONIC.chain(sonic).chain(slots::AFTER_SONIC),
        );
        self.step(host, Work::DrawUfos, Self::draw_ufos);
        self.turns(host, slots::UFO_SHADOWS);
        self.step(host, Work::Clock, Self::run_clock);
        self.step(host, Work::Ending, Self::check_ending)
            .then_some(Loop::Stage)
    }

    /// The second CPU's interrupts touch none of this state.
    fn interrupt(&mut self, _work: Work) {}

    fn inputs_mut(&mut self) -> &mut Inputs {
        &mut self.inputs
    }

    fn gap(&self) -> Option<&'static str> {
        self.gap
    }

    fn slot_fields() -> (FieldList, Vec<KindFields>) {
        (fields_of::<Body>(), Kind::all_fields())
    }

    fn store_slot(&self, slot: usize, out: &mut [Raw]) -> usize {
        let (shared, own) = out.split_at_mut(Body::COUNT);
        self.table[slot].body.store(shared);
        self.table[slot].kind.store(own)
    }

    fn load_slot(&mut self, slot: usize, kind: usize, raws: &[Raw]) {
        let (shared, own) = raws.split_at(Body::COUNT);
        self.table[slot].body.load(shared);
        self.table[slot].kind = Kind::loaded(kind, own);
    }

    /// There are so few slots that each always counts as changed.
    fn take_slot_change(&mut self, slot: usize, _former: &mut [Raw]) -> Option<SlotChange> {
        Some(SlotChange {
            wiped: self.table.take_wiped(slot),
            former_kind: None,
        })
    }
}
