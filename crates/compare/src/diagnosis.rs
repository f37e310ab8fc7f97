//! Going through a pass step by step, to find the one field that went wrong first.

use lockstep_mechanics::inspect::{Named, Unit};
use lockstep_profile::model::{Place, Seeded};

use crate::shadow::Shadow;
use crate::writers::Writers;
use crate::{Activity, Actor, Finding, Outcome, PassRecord, Reading, Segment, Write};

pub struct Diagnosis<'a> {
    record: &'a PassRecord,
    /// The game's memory, as far as the pass has been followed.
    game: Vec<u8>,
    writers: &'a mut Writers,
    frame: u64,
    pub outcome: Option<Outcome>,
}

impl<'a> Diagnosis<'a> {
    /// `game` is its memory as the pass began, and `writers` who last wrote each byte by then.
    pub fn new(record: &'a PassRecord, game: Vec<u8>, writers: &'a mut Writers) -> Self {
        let frame = record.segments.first().map_or(0, |segment| segment.frame);
        Self {
            record,
            game,
            writers,
            frame,
            outcome: None,
        }
    }

    /// The model, the game or both have done `activity`. `segment` is the game's side of it.
    pub fn after<M: Seeded>(
        &mut self,
        activity: Activity,
        segment: Option<&Segment>,
        model: &mut M,
        shadow: &mut Shadow<M>,
    ) {
        if self.outcome.is_some() {
            return;
        }
        shadow.encode(model);
        if let Some(gap) = model.gap() {
            self.outcome = Some(Outcome::Gap(gap));
            return;
        }
        let slots = &shadow.layout.slots;
        let actor = match activity {
            Activity::Step(_, Some(slot)) => Some(Actor {
                slot,
                name: slots.name_of(slots.id_in(slot, &self.game), Some(slot)),
            }),
            _ => None,
        };
        let writes = segment.map_or(&[][..], |segment| self.record.writes_of(segment));
        self.frame = segment.map_or(self.frame, |segment| segment.frame);
        for write in writes {
            self.writers.note(write);
            for (offset, _, new) in write.bytes() {
                self.game[offset] = new;
            }
        }
        let Some(first) = shadow.first_difference(&self.game) else {
            return;
        };
        let mut finding = self.describe(
            self.earliest_wrong(writes, shadow).unwrap_or(first),
            writes,
            shadow,
        );
        finding.actor = actor;
        finding.step = match activity {
            Activity::Step(work, _) | Activity::Interrupt(work) => {
                M::Work::NAMES[usize::from(work)]
            }
            Activity::Between | Activity::Poke => finding.step,
        };
        self.outcome = Some(Outcome::Differs(Box::new(finding)));
    }

    /// The same for a step whose writes the model was given. If one of them did not take, the model
    /// has no way to hold that value, which is no fault of the game's.
    pub fn after_borrowing<M: Seeded>(
        &mut self,
        activity: Activity,
        segment: &Segment,
        model: &mut M,
        shadow: &mut Shadow<M>,
    ) {
        if self.outcome.is_some() {
            return;
        }
        self.after(activity, Some(segment), model, shadow);
        let lost = self.earliest_wrong(self.record.writes_of(segment), shadow);
        if lost.is_some() && matches!(self.outcome, Some(Outcome::Differs(_))) {
            self.outcome = Some(Outcome::Gap("a value that borrowed code wrote"));
        }
    }

    fn earliest_wrong<M>(&self, writes: &[Write], shadow: &Shadow<M>) -> Option<usize> {
        let is_wrong = |&offset: &usize| {
            shadow.layout.is_compared(offset) && self.game[offset] != shadow.image[offset]
        };
        writes
            .iter()
            .flat_map(Write::bytes)
            .map(|(offset, ..)| offset)
            .find(is_wrong)
    }

    /// For a difference that no single step shows.
    pub fn at_end<M>(&mut self, offset: usize, ram: &[u8], shadow: &Shadow<M>) -> Finding {
        self.game.copy_from_slice(ram);
        self.describe(offset, &[], shadow)
    }

    /// Names the field that the byte at `offset` is wrong in.
    fn describe<M>(&self, offset: usize, writes: &[Write], shadow: &Shadow<M>) -> Finding {
        let (layout, slots) = (&shadow.layout, &shadow.layout.slots);
        let slot = slots.slot_at(offset);
        let base = slot.map_or(0, |slot| slots.bytes_of(slot).start);
        // An object is what the model takes it for, unless only the game has one there.
        let known_to = slot.map(|slot| {
            if slots.id_in(slot, &shadow.image) == 0 {
                &self.game
            } else {
                &shadow.image
            }
        });
        let kind = slot
            .zip(known_to)
            .map(|(slot, image)| &slots.kinds[slots.kind_in(slot, image)]);

        let wrong_bits = self.game[offset] ^ shadow.image[offset];
        let is_wrong = |place: &&Place| place.bits_in(offset - base) & wrong_bits != 0;
        let place = match kind {
            Some(kind) => slots.id.iter().chain(&kind.all).find(is_wrong),
            None => layout.globals_at(offset).find(is_wrong),
        };
        let read = |image: &[u8]| match place {
            Some(place) if slots.id.as_ref().is_some_and(|id| std::ptr::eq(id, place)) => {
                let id = place.bits(&image[base..]);
                Reading {
                    number: id.into(),
                    name: Some(slots.name_of(id, slot).unwrap_or("none".into())),
                }
            }
            Some(place) => Reading {
                number: place.number(&image[base..]),
                name: place
                    .choice(
                        &image[base..],
                        &shadow.context,
                        kind.map_or(&[], |kind| kind.stages),
                    )
                    .map(Into::into),
            },
            None => Reading {
                number: image[offset].into(),
                name: None,
            },
        };
        let bytes = place.map_or(offset..offset + 1, |place| {
            base + place.at..base + place.bytes().end
        });
        let last_write = writes
            .iter()
            .rfind(|write| write.bytes().any(|(at, ..)| bytes.contains(&at)));
        Finding {
            frame: self.frame,
            step: "between_steps",
            actor: None,
            owner: slot.zip(known_to).map(|(slot, image)| Actor {
                slot,
                name: slots.name_of(slots.id_in(slot, image), Some(slot)),
            }),
            field: place.map_or_else(
                || format!("byte_{:02x}", offset - base),
                |place| place.field.name.clone(),
            ),
            unit: place.map_or(Unit::Unsigned, |place| place.field.unit),
            address: Some(layout.space.address_of(bytes.start)),
            size: bytes.len() as u8,
            game: read(&self.game),
            model: read(&shadow.image),
            writer_pc: last_write.map(|write| write.pc).or(self.writers.of(offset)),
            written_in_step: last_write.is_some(),
        }
    }
}
