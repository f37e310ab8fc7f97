//! The model's state as the game would hold it.
//!
//! The model is encoded over this image. A byte that no layout names keeps its seeded value here,
//! so it differs as soon as the game changes it.

mod leftovers;

use std::sync::Arc;

use lockstep_mechanics::inspect::{Changes, Raw, SlotChange};
use lockstep_profile::model::{Context, Layout, Seeded};

use crate::Write;

#[derive(Clone)]
pub struct Shadow<M> {
    pub layout: Arc<Layout>,
    pub context: Context,
    pub image: Vec<u8>,
    /// Its globals are as they were last encoded.
    mirror: M,
    /// Where each global is in the layout's list, if this game has it.
    places: Arc<[Option<u32>]>,
    /// Globals that are still to be encoded. One that was decoded is, in case that lost something.
    changes: Changes,
    slot: Vec<Raw>,
    encoded_slots: Vec<EncodedSlot>,
    /// For each slot, whether the image has it free but not blank.
    has_leftovers: Vec<bool>,
}

/// What a slot's bytes were last encoded from. Its kind is `None` if they may have changed since.
#[derive(Clone, Default)]
struct EncodedSlot {
    kind: Option<usize>,
    values: Vec<Raw>,
}

impl<M: Seeded> Shadow<M> {
    /// Gives the model the game's state.
    pub fn seed(layout: Arc<Layout>, mut context: Context, ram: &[u8], model: &mut M) -> Self {
        model.follow_content(&layout, ram, None, &mut context);
        let mut places = vec![None; M::COUNT];
        let mut globals = vec![0; M::COUNT];
        model.store(&mut globals);
        for (number, place) in (0..).zip(&layout.globals) {
            places[place.index] = Some(number);
            globals[place.index] = place.decode(ram, &context);
        }
        model.load(&globals);
        let mut shadow = Self {
            slot: vec![0; layout.slots.most_values],
            encoded_slots: vec![EncodedSlot::default(); layout.slots.count],
            has_leftovers: vec![false; layout.slots.count],
            layout,
            context,
            image: ram.to_vec(),
            mirror: model.clone(),
            places: places.into(),
            changes: Changes::new(),
        };
        (0..shadow.layout.slots.count).for_each(|slot| shadow.decode_slot(slot, model));
        model.store(&mut globals);
        shadow.mirror.load(&globals);
        shadow.changes.extend(globals.into_iter().enumerate());
        shadow.encode(model);
        shadow
    }

    /// The shadow as it was when it had just been brought up to date with `model`.
    pub fn as_it_was(&self, model: &M, compared: &[u8], context: &Context) -> Self {
        let mut shadow = self.clone();
        let mut rest = compared;
        for bytes in &self.layout.compared {
            let own;
            (own, rest) = rest.split_at(bytes.len());
            shadow.image[bytes.clone()].copy_from_slice(own);
        }
        shadow.context.clone_from(context);
        shadow.mirror.clone_from(model);
        shadow.encoded_slots.fill(EncodedSlot::default());
        (0..self.layout.slots.count).for_each(|slot| shadow.note_leftovers(slot));
        shadow
    }

    /// Brings the image up to date with the model.
    pub fn encode(&mut self, model: &mut M) {
        model.copy_changes(&mut self.mirror, 0, &mut self.changes);
        self.encode_changes();
        (0..self.layout.slots.count).for_each(|slot| self.encode_slot(slot, model));
    }

    fn encode_changes(&mut self) {
        for (index, raw) in self.changes.drain(..) {
            if let Some(place) = self.places[index] {
                self.layout.globals[place as usize].encode(raw, &mut self.image, &self.context);
            }
        }
    }

    #[inline]
    fn encode_slot(&mut self, slot: usize, model: &mut M) {
        let former = &mut self.slot[self.layout.slots.shared_values..];
        let Some(change) = model.take_slot_change(slot, former) else {
            return;
        };
        let leftovers = (self.has_leftovers[slot] && !change.wiped).then(|| self.bytes_in(slot));
        self.encode_change(slot, change, model);
        self.note_leftovers(slot);
        if let Some(leftovers) = leftovers.filter(|_| change.former_kind.is_none()) {
            self.inherit(slot, &leftovers, model);
        }
    }

    #[inline]
    fn encode_change(&mut self, slot: usize, change: SlotChange, model: &M) {
        let slots = &self.layout.slots;
        let memory = &mut self.image[slots.bytes_of(slot)];
        if change.wiped {
            memory.fill(0);
        }
        for place in change
            .former_kind
            .iter()
            .flat_map(|&kind| &slots.kinds[kind].own)
        {
            place.encode(self.slot[place.index], memory, &self.context);
        }
        let number = model.store_slot(slot, &mut self.slot);
        let (kind, encoded) = (&slots.kinds[number], &mut self.encoded_slots[slot]);
        let values = &self.slot[..kind.by_value.len()];
        let is_as_left = !change.wiped && change.former_kind.is_none();
        if encoded.kind.replace(number) == Some(number) && is_as_left {
            let mut encode = |place: u16| {
                let place = &kind.all[usize::from(place)];
                place.encode(values[place.index], memory, &self.context);
            };
            for ((&now, before), &place) in
                values.iter().zip(&mut encoded.values).zip(&kind.by_value)
            {
                if now != *before {
                    *before = now;
                    place.into_iter().for_each(&mut encode);
                }
            }
            kind.unsteady.iter().copied().for_each(encode);
            return;
        }
        values.clone_into(&mut encoded.values);
        if let Some(place) = &slots.id {
            // A kind that this game lacks gets an id that no game has. A foreign one writes its own.
            place.set_bits(memory, kind.id.unwrap_or(u32::MAX));
        }
        for place in &kind.all {
            place.encode(values[place.index], memory, &self.context);
        }
    }

    fn decode_slot(&mut self, slot: usize, model: &mut M) {
        let slots = &self.layout.slots;
        let (kind, memory) = (
            slots.kind_in(slot, &self.image),
            &self.image[slots.bytes_of(slot)],
        );
        self.slot.fill(0);
        self.encoded_slots[slot].kind = None;
        for place in slots.body.iter().chain(&slots.kinds[kind].own) {
            self.slot[place.index] = place.decode(memory, &self.context);
        }
        model.load_slot(slot, kind, &self.slot);
        self.note_leftovers(slot);
    }

    /// Does to the model what the game did with these writes, and nothing more. Returns the first
    /// byte whose old value was not the model's.
    pub fn apply(&mut self, writes: &[Write], model: &mut M) -> Option<usize> {
        self.encode(model);
        let layout = self.layout.clone();
        let compared = || {
            writes
                .iter()
                .flat_map(Write::bytes)
                .filter(|&(offset, ..)| layout.is_compared(offset))
        };
        let mut disagreement = None;
        for (offset, old, new) in compared() {
            if std::mem::replace(&mut self.image[offset], new) != old {
                disagreement.get_or_insert(offset);
            }
        }
        let offsets = compared().map(|(offset, ..)| offset);
        let content: Vec<_> = offsets
            .filter(|&offset| layout.is_content(offset))
            .collect();
        if !content.is_empty() {
            model.follow_content(&layout, &self.image, Some(&content), &mut self.context);
        }
        for place in compared().flat_map(|(offset, ..)| layout.globals_at(offset)) {
            let raw = place.decode(&self.image, &self.context);
            self.mirror.load_field(place.index, raw);
            self.changes
                .push((place.index, model.load_field(place.index, raw)));
        }
        // Slots come second: a game may keep in one what others keep among the globals.
        let mut last_slot = None;
        for slot in compared().filter_map(|(offset, ..)| layout.slots.slot_at(offset)) {
            if last_slot.replace(slot) != Some(slot) {
                self.decode_slot(slot, model);
            }
        }
        disagreement
    }

    pub fn first_difference(&self, game: &[u8]) -> Option<usize> {
        let differs = |bytes: &&std::ops::Range<usize>| {
            self.image[(*bytes).clone()] != game[(*bytes).clone()]
        };
        self.layout
            .compared
            .iter()
            .find(differs)?
            .clone()
            .find(|&offset| self.image[offset] != game[offset])
    }
}
