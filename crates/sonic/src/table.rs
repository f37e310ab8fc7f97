//! The object table. Which slot an object gets decides when it runs, so that is behaviour too.

use alloc::vec::Vec;
use core::ops::Range;

use lockstep_mechanics::inspect::{Raw, Scalar, Unit};

use crate::objects::{Foreign, IsKind, Kind};
use crate::prelude::*;
use lockstep_mechanics::inspect::Symbol;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SlotId(u8);

impl SlotId {
    /// Room for the largest table.
    pub const COUNT: usize = 144;

    pub const PLAYER: Self = Self(0);
    /// Only in games with two players.
    pub const SIDEKICK: Self = Self(1);
    /// The first of several. The two words of "game over" use the same ones.
    pub const TITLE_CARD: Self = Self(2);

    // Sonic 1's own.
    pub const SHIELD: Self = Self(6);
    /// The first of four.
    pub const STARS: Self = Self(8);
    pub const SPLASH: Self = Self(12);
    pub const BREATH: Self = Self(13);
    /// The first of seven.
    pub const RESULTS: Self = Self(23);

    pub const fn new(index: usize) -> Self {
        Self((index % Self::COUNT) as u8)
    }

    /// Original bug: Sonic 1's bosses look for other objects in the first half of the table only.
    pub fn searched() -> impl Iterator<Item = Self> {
        (1..64).map(Self::new)
    }

    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    pub const fn plus(self, slots: usize) -> Self {
        Self::new(self.index() + slots)
    }
}

impl Scalar for SlotId {
    const UNIT: Unit = Unit::Unsigned;
    const BYTES: u8 = 1;

    #[inline]
    fn to_raw(self) -> Raw {
        self.0.into()
    }

    fn from_raw(raw: Raw) -> Self {
        Self(raw as u8)
    }
}

/// The reserved slots of what follows one character about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Retinue {
    pub breath: SlotId,
    pub dust: SlotId,
    pub shield: SlotId,
    pub stars: SlotId,
}

/// The shape of a game's table: reserved slots, the level's own, and then reserved ones again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table {
    pub slots: usize,
    /// The first slots are theirs.
    pub players: usize,
    pub first_dynamic: usize,
    pub dynamic_slots: usize,
    /// The leader's, and the one that Tails or the sidekick has.
    pub retinues: [Retinue; 2],
    pub tails_tails: SlotId,
    pub super_stars: SlotId,
}

impl Table {
    pub const SONIC_1: Self = Self {
        slots: 128,
        players: 1,
        first_dynamic: 32,
        dynamic_slots: 96,
        retinues: [Retinue {
            breath: SlotId::BREATH,
            dust: SlotId::SPLASH,
            shield: SlotId::SHIELD,
            stars: SlotId::STARS,
        }; 2],
        // It has neither, so these lie past its end.
        tails_tails: SlotId(128),
        super_stars: SlotId(128),
    };

    pub const SONIC_2: Self = Self {
        slots: 144,
        players: 2,
        first_dynamic: 16,
        dynamic_slots: 112,
        retinues: [
            Retinue {
                breath: SlotId(130),
                dust: SlotId(132),
                shield: SlotId(134),
                stars: SlotId(136),
            },
            Retinue {
                breath: SlotId(131),
                dust: SlotId(133),
                shield: SlotId(135),
                stars: SlotId(140),
            },
        ],
        tails_tails: SlotId(128),
        super_stars: SlotId(129),
    };

    pub const SONIC_3: Self = Self {
        slots: 110,
        players: 2,
        first_dynamic: 4,
        dynamic_slots: 90,
        retinues: [
            Retinue {
                breath: SlotId(94),
                dust: SlotId(98),
                shield: SlotId(100),
                stars: SlotId(102),
            },
            Retinue {
                breath: SlotId(95),
                dust: SlotId(99),
                shield: SlotId(101),
                stars: SlotId(106),
            },
        ],
        tails_tails: SlotId(97),
        super_stars: SlotId(96),
    };

    pub fn dynamic(self) -> Range<usize> {
        self.first_dynamic..self.first_dynamic + self.dynamic_slots
    }

    pub fn is_player(self, slot: SlotId) -> bool {
        slot.index() < self.players
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub body: Body,
    pub kind: Kind,
}

/// What has happened to a slot since a comparison last looked.
#[derive(Clone, Copy, Debug, Default)]
pub struct History {
    pub touched: bool,
    pub wiped: bool,
    /// What the object was before it turned into something else.
    pub former: Option<Kind>,
}

/// A player's slot holds his kind alone: his body is part of [`Player`](crate::player::Player).
#[derive(Clone, Debug)]
pub struct Objects {
    dynamic: Range<usize>,
    length: usize,
    slots: [Slot; SlotId::COUNT],
    history: [History; SlotId::COUNT],
    /// What each object was before it turned into another. Parts of the old one may still look.
    remains: [Kind; SlotId::COUNT],
    /// What this turn has [told](Self::tell) objects that are gone.
    strays: Vec<(SlotId, Kind)>,
    /// The slot whose turn it is, until its object is deleted or turns into another.
    running: Option<SlotId>,
    /// Where this pass over the table ends, if an object has upset the count.
    pub pass_end: Option<usize>,
}

impl Objects {
    pub fn new(table: Table) -> Self {
        let free = |index| Slot {
            body: Body::blank(SlotId::new(index)),
            kind: Kind::Free,
        };
        Self {
            dynamic: table.dynamic(),
            length: table.slots,
            slots: core::array::from_fn(free),
            history: [History::default(); SlotId::COUNT],
            remains: [Kind::Free; SlotId::COUNT],
            strays: Vec::new(),
            running: None,
            pass_end: None,
        }
    }

    /// The slots of the level's own objects.
    pub fn dynamic_slots(&self) -> impl Iterator<Item = SlotId> + use<> {
        self.dynamic.clone().map(SlotId::new)
    }

    /// Whether it is this slot's turn, where slots take turns to do something once in `period` counts.
    /// They count from the end of the pass.
    pub fn is_due(&self, slot: SlotId, count: u32, period: u32) -> bool {
        let slots_left = self
            .pass_end
            .unwrap_or(self.length)
            .wrapping_sub(slot.index() + 1);
        count.wrapping_add(slots_left as u32).is_multiple_of(period)
    }

    pub fn slot(&self, slot: SlotId) -> &Slot {
        &self.slots[slot.index()]
    }

    pub fn slot_mut(&mut self, slot: SlotId) -> &mut Slot {
        self.history[slot.index()].touched = true;
        &mut self.slots[slot.index()]
    }

    pub fn take_history(&mut self, slot: SlotId) -> Option<History> {
        let history = &mut self.history[slot.index()];
        history.touched.then(|| core::mem::take(history))
    }

    pub fn is_free(&self, slot: SlotId) -> bool {
        matches!(self.slot(slot).kind, Kind::Free)
    }

    /// Another object's own state, if it is of this kind.
    pub fn get<K: IsKind>(&self, slot: SlotId) -> Option<&K> {
        K::within(&self.slot(slot).kind)
    }

    /// The same, or what it left behind on turning into something else, or else nothing at all.
    pub fn last_known<K: IsKind + Copy + Default>(&self, slot: SlotId) -> K {
        self.get(slot)
            .or(K::within(&self.remains[slot.index()]))
            .copied()
            .unwrap_or_default()
    }

    pub fn get_mut<K: IsKind>(&mut self, slot: SlotId) -> Option<&mut K> {
        K::within_mut(&mut self.slot_mut(slot).kind)
    }

    /// Sets fields of another object. Original bug: nobody checks that it is still there, so they
    /// may land in a free slot, for the next object to inherit, or in an object of another kind.
    pub fn tell<K: IsKind + Default>(&mut self, slot: SlotId, set: impl FnOnce(&mut K)) {
        if let Some(object) = self.get_mut(slot) {
            return set(object);
        }
        let mut stray = K::default();
        set(&mut stray);
        self.strays.push((slot, stray.into()));
    }

    pub fn take_stray(&mut self) -> Option<(SlotId, Kind)> {
        (!self.strays.is_empty()).then(|| self.strays.remove(0))
    }

    /// The first free slot from this one on.
    pub fn first_free(&self, from: SlotId) -> Option<SlotId> {
        (from.index()..self.dynamic.end)
            .map(SlotId::new)
            .find(|&slot| self.is_free(slot))
    }

    /// The slot that the next object will get.
    pub fn next_free(&self) -> Option<SlotId> {
        self.first_free(SlotId::new(self.dynamic.start))
    }

    /// Puts an object in the first free slot. It inherits whatever body was left there.
    pub fn spawn(&mut self, kind: impl Into<Kind>) -> Option<&mut Body> {
        let slot = self.next_free()?;
        Some(self.put(slot, kind))
    }

    /// For an object that is the first of several itself.
    pub(crate) fn itself_or_spawn<'a>(
        &'a mut self,
        is_first: bool,
        own: &'a mut Body,
        kind: impl Into<Kind>,
    ) -> Option<&'a mut Body> {
        if is_first {
            Some(own)
        } else {
            self.spawn(kind)
        }
    }

    pub fn spawn_at(&mut self, position: Vec2<Pixels>, kind: impl Into<Kind>) -> Option<&mut Body> {
        let body = self.spawn(kind)?;
        body.move_to(position);
        Some(body)
    }

    /// Spawns in a later slot than `parent`'s, so that the child runs after it.
    pub fn spawn_after(&mut self, parent: &Body, kind: impl Into<Kind>) -> Option<&mut Body> {
        let slot = self.first_free(parent.slot.plus(1))?;
        Some(self.put(slot, kind))
    }

    /// Turns the object whose turn it is into a newborn of another kind.
    pub fn transform(&mut self, body: &mut Body, kind: impl Into<Kind>) {
        self.put(body.slot, kind);
        body.stage = 0;
    }

    /// Makes the object in a slot one of this kind, whatever it was. The body stays.
    pub fn put(&mut self, slot: SlotId, kind: impl Into<Kind>) -> &mut Body {
        self.running.take_if(|running| *running == slot);
        let former = core::mem::replace(&mut self.slot_mut(slot).kind, kind.into());
        if !matches!(former, Kind::Free) {
            self.history[slot.index()].former.get_or_insert(former);
            self.remains[slot.index()] = former;
        }
        &mut self.slot_mut(slot).body
    }

    /// Sees to it that a reserved slot holds this kind. One that is there already goes on as it was.
    pub fn summon<K: IsKind + Default>(&mut self, slot: SlotId) -> &mut Body {
        if self.get::<K>(slot).is_none() {
            self.put(slot, K::default());
        }
        &mut self.slot_mut(slot).body
    }

    /// Deletes another object.
    pub fn delete(&mut self, slot: SlotId) {
        self.running.take_if(|running| *running == slot);
        self.slots[slot.index()] = Slot {
            body: Body::blank(slot),
            kind: Kind::Free,
        };
        self.remains[slot.index()] = Kind::Free;
        self.history[slot.index()] = History {
            touched: true,
            wiped: true,
            former: None,
        };
    }
}

impl World {
    /// Stale for the object whose turn it is: that one has its body in hand.
    pub(crate) fn body(&self, slot: SlotId) -> &Body {
        if self.rules.table.is_player(slot) {
            &self.player_in(slot).body
        } else {
            &self.objects.slot(slot).body
        }
    }

    pub(crate) fn body_mut(&mut self, slot: SlotId) -> &mut Body {
        if self.rules.table.is_player(slot) {
            &mut self.player_in_mut(slot).body
        } else {
            &mut self.objects.slot_mut(slot).body
        }
    }

    /// The game's own number for what is in a slot. Tails remembers what he stands on by it.
    pub(crate) fn id_in(&self, slot: SlotId) -> u32 {
        match self.objects.slot(slot).kind {
            Kind::Foreign(foreign) => foreign.id,
            _ => {
                let kind = self.kind_in(slot) as usize;
                self.level.ids.get(kind).copied().unwrap_or(0)
            }
        }
    }

    /// An object without a model, by the name that the profile has for it.
    pub(crate) fn foreign(&mut self, name: &str) -> Foreign {
        let id = self.level.foreign_ids.get(&Symbol::new(name)).copied();
        if id.is_none() {
            self.not_modelled("an object that the profile does not name");
        }
        Foreign::new(id.unwrap_or_default())
    }

    pub(crate) fn put_foreign(&mut self, slot: SlotId, name: &str) -> &mut Body {
        let kind = Kind::Foreign(self.foreign(name));
        self.objects.put(slot, kind)
    }

    /// The body in `slot`, which may be the caller's `own`.
    pub(crate) fn body_or<'a>(&'a mut self, slot: SlotId, own: &'a mut Body) -> &'a mut Body {
        if slot == own.slot {
            own
        } else {
            self.body_mut(slot)
        }
    }

    /// Deletes the object whose turn it is, and these parts of it.
    pub(crate) fn delete_with_parts(&mut self, body: &mut Body, parts: &[SlotId]) {
        parts.iter().for_each(|&part| self.objects.delete(part));
        self.delete(body);
    }

    /// Deletes the object whose turn it is. What it does to its body afterwards is left in the slot.
    pub(crate) fn delete(&mut self, body: &mut Body) {
        self.objects.delete(body.slot);
        *body = Body::blank(body.slot);
    }

    pub(crate) fn take_turn(&mut self, slot: SlotId) {
        let (mut body, mut kind) = (*self.body(slot), self.objects.slot(slot).kind);
        let had_former = self.objects.history[slot.index()].former.is_some();
        self.objects.running = Some(slot);
        self.objects.strays.clear();
        kind.tick(&mut body, self);

        let history = &mut self.objects.history[slot.index()];
        if self.objects.running.take().is_some() {
            self.objects.slot_mut(slot).kind = kind;
        } else if let (Some(former), false) = (&mut history.former, had_former) {
            *former = kind;
        } else if history.wiped && !self.objects.is_free(slot) {
            return; // It was deleted, and a newcomer has the slot already.
        }
        *self.body_mut(slot) = body;
    }
}
