//! Bytes that one object leaves in a slot, and that an object of another kind takes for its own.
//!
//! The model does not know which fields of two kinds share a byte, so such bytes reach it through the
//! image. They are the model's own: nothing here looks at the game.

use lockstep_profile::model::Seeded;

use super::Shadow;

const NO_MEANING: &str = "a value that one object leaves to another, in which it has no meaning";

impl<M: Seeded> Shadow<M> {
    /// Before a turn: an object that has just been born on leftovers gets them first.
    #[inline]
    pub fn hand_down_leftovers(&mut self, slot: usize, model: &mut M) {
        if self.has_leftovers.get(slot) == Some(&true) {
            self.encode_slot(slot, model);
        }
    }

    /// After a step: writes what it set in objects that are gone.
    #[inline]
    pub fn land_stray_writes(&mut self, model: &mut M) {
        let shared = self.layout.slots.shared_values;
        while let Some(stray) = model.take_stray_write(&mut self.slot[shared..]) {
            let slots = &self.layout.slots;
            let mut written = vec![0; slots.size];
            for place in &slots.kinds[stray.kind].own {
                place.encode(self.slot[place.index], &mut written, &self.context);
            }
            self.encode_slot(stray.slot, model);
            let slots = &self.layout.slots;
            let memory = &mut self.image[slots.bytes_of(stray.slot)];
            let places = slots.kinds[stray.kind].own.iter();
            for place in places.filter(|it| it.bits(&written) != 0) {
                place.set_bits(memory, place.bits(&written));
            }
            self.tell_model(stray.slot, model);
        }
    }

    #[inline]
    pub(super) fn note_leftovers(&mut self, slot: usize) {
        let slots = &self.layout.slots;
        let is_blank = || self.image[slots.bytes_of(slot)].iter().all(|&it| it == 0);
        self.has_leftovers[slot] = slots.is_free(slot, &self.image) && !is_blank();
    }

    pub(super) fn bytes_in(&self, slot: usize) -> Vec<u8> {
        self.image[self.layout.slots.bytes_of(slot)].into()
    }

    /// A newborn's own fields that are still blank take what lay in its slot.
    pub(super) fn inherit(&mut self, slot: usize, leftovers: &[u8], model: &mut M) {
        let slots = &self.layout.slots;
        let kind = &slots.kinds[slots.kind_in(slot, &self.image)];
        let (memory, mut has_inherited) = (&mut self.image[slots.bytes_of(slot)], false);
        for place in &kind.own {
            if place.bits(memory) == 0 && place.bits(leftovers) != 0 {
                place.set_bits(memory, place.bits(leftovers));
                has_inherited = true;
            }
        }
        if has_inherited {
            self.tell_model(slot, model);
        }
    }

    fn tell_model(&mut self, slot: usize, model: &mut M) {
        let told = self.bytes_in(slot);
        self.decode_slot(slot, model);
        self.encode_slot(slot, model);
        if self.bytes_in(slot) != told {
            model.admit_gap(NO_MEANING);
        }
    }
}
