//! The object table. Each slot is kept for one kind of object.

use core::ops::{Index, IndexMut, Range};

use crate::prelude::*;

pub mod slots {
    use core::ops::Range;

    pub const SONIC: usize = 0;
    pub const SONIC_SHADOW: usize = 1;

    pub const BEFORE_SONIC: Range<usize> = 2..16;
    pub const SPLASH: usize = 2;
    pub const TITLE_TEXT: usize = 3;
    pub const TITLE_BAR: usize = 4;
    pub const TIME_STONE: usize = 5;
    pub const SPARKLES: [usize; 2] = [6, 7];
    pub const DUST: Range<usize> = 8..16;

    pub const AFTER_SONIC: Range<usize> = 16..40;
    pub const ITEM: usize = 16;
    pub const LOST_RINGS: Range<usize> = 17..24;
    pub const EXPLOSIONS: Range<usize> = 24..32;
    pub const UFOS: Range<usize> = 32..38;
    pub const TIME_UFO: usize = 39;

    pub const UFO_SHADOWS: Range<usize> = 40..48;

    pub const fn shadow_of(ufo: usize) -> usize {
        ufo - UFOS.start + UFO_SHADOWS.start
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Object {
    pub body: Body,
    pub kind: Kind,
    was_wiped: bool,
}

#[derive(Clone, Debug)]
pub struct Table([Object; slots::UFO_SHADOWS.end]);

impl Default for Table {
    fn default() -> Self {
        Self([Object::default(); _])
    }
}

impl Index<usize> for Table {
    type Output = Object;
    fn index(&self, slot: usize) -> &Object {
        &self.0[slot]
    }
}

impl IndexMut<usize> for Table {
    fn index_mut(&mut self, slot: usize) -> &mut Object {
        &mut self.0[slot]
    }
}

impl Table {
    /// The body in a slot that another object links to.
    pub fn linked(&mut self, link: Option<u8>) -> Option<&mut Body> {
        Some(&mut self.0.get_mut(usize::from(link?))?.body)
    }

    pub fn is_free(&self, slot: usize) -> bool {
        matches!(self[slot].kind, Kind::Free(_))
    }

    /// One that is still there goes on as it was.
    pub fn spawn(&mut self, slot: usize, kind: impl Into<Kind>) {
        if self.is_free(slot) {
            self[slot].kind = kind.into();
        }
    }

    /// In the first of `slots` that is free.
    pub fn spawn_among(
        &mut self,
        mut slots: Range<usize>,
        kind: impl Into<Kind>,
    ) -> Option<&mut Body> {
        let slot = slots.find(|&slot| self.is_free(slot))?;
        self.spawn(slot, kind);
        Some(&mut self[slot].body)
    }

    /// It takes one more turn first.
    pub fn dismiss(&mut self, slot: usize) {
        if !self.is_free(slot) {
            self[slot].body.is_done = true;
        }
    }

    pub fn take_wiped(&mut self, slot: usize) -> bool {
        core::mem::take(&mut self[slot].was_wiped)
    }
}

impl Stage {
    pub(crate) fn take_turn(&mut self, slot: usize) {
        let mut object = self.table[slot];
        object.body.slot = slot;
        object.kind.tick(&mut object.body, self);
        if object.body.is_done {
            object = Object {
                was_wiped: true,
                ..Object::default()
            };
            self.scatter.stray_pixels = 0;
        }
        self.table[slot] = object;
    }
}
