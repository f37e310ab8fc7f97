//! Placement from Sonic 3 on: it goes by height as well, and the level remembers every object.

use super::{AHEAD, BEHIND, COLUMN, Edge, Memory, back_from, column_of};
use crate::level::Placement;
use crate::prelude::*;

/// Objects are placed from this far above the camera's row to this far below it.
const ABOVE: Pixels = px(128);
const BELOW: Pixels = px(512);
const ROW: Pixels = px(COLUMN);

/// A range of heights, both ends included. One whose top is below its bottom goes round the level.
#[derive(Clone, Copy)]
struct Band {
    top: Pixels,
    bottom: Pixels,
}

impl Band {
    fn holds(self, y: Pixels) -> bool {
        let (is_below_top, is_above_bottom) = (y >= self.top, y <= self.bottom);
        if self.top <= self.bottom {
            is_below_top && is_above_bottom
        } else {
            is_below_top || is_above_bottom
        }
    }
}

impl Edge {
    const FIRST: Self = Self {
        entry: Some(0),
        ..Self::START
    };

    fn moved(self, way: i16) -> Self {
        let step = |place: Option<u16>| place.map(|it| it.wrapping_add_signed(way));
        Self {
            next: step(self.next),
            entry: step(self.entry),
            ..self
        }
    }

    fn move_right_to(&mut self, x: Pixels, list: &[Placement]) {
        while self
            .to_the_right(list)
            .is_some_and(|it| it.position.x.unsigned_lt(x))
        {
            *self = self.moved(1);
        }
    }
}

impl World {
    pub(crate) fn place_by_sector(&mut self) {
        if !self.placer.started {
            self.start_by_sector();
        }
        self.placer.range_start = column_of(self.camera.x - BEHIND);
        let (column, row) = (column_of(self.camera.x), column_of(self.camera.y));
        let last_column = core::mem::replace(&mut self.placer.column, column);
        if column > last_column {
            self.place_columns_ahead(column, self.band_around(row));
        } else if column < last_column {
            self.place_columns_behind(column, self.band_around(row));
        }
        let last_row = core::mem::replace(&mut self.placer.row, row);
        if let Some(top) = self.row_come_into_range(row, last_row) {
            self.place_row(Band {
                top,
                bottom: top + ROW,
            });
        }
    }

    fn start_by_sector(&mut self) {
        let (placer, list) = (&mut self.placer, &self.level.placements);
        if !self.session.keeps_memory {
            placer.memories.fill(Memory::default());
        }
        let start = column_of(back_from(self.camera.x, BEHIND).unwrap_or_default());
        (placer.left, placer.right) = (Edge::FIRST, Edge::FIRST);
        placer.right.move_right_to(start, list);
        placer
            .left
            .move_right_to(back_from(start, BEHIND).unwrap_or_default(), list);
        (placer.started, placer.column, placer.row) = (true, px(-1), column_of(self.camera.y));
    }

    fn band_around(&self, row: Pixels) -> Band {
        let (top, bottom, camera) = (row - ABOVE, row + BELOW, &self.camera);
        if !camera.top.is_negative() {
            Band {
                top: top.max(px(0)),
                bottom,
            }
        } else if top.is_negative() {
            Band {
                top: camera.wrapped(top),
                bottom,
            }
        } else if (camera.last_line + 1).unsigned_lt(bottom) {
            Band {
                top,
                bottom: camera.wrapped(bottom),
            }
        } else {
            Band { top, bottom }
        }
    }

    /// Original bug: only one row is placed, however far the camera has moved.
    fn row_come_into_range(&self, row: Pixels, last: Pixels) -> Option<Pixels> {
        let (above, below, camera) = (row - ABOVE, row + BELOW - ROW, &self.camera);
        if row == last {
            None
        } else if camera.top.is_negative() {
            let went_round = row.min(last).is_zero() && row.max(last) != ROW;
            Some(camera.wrapped(if (row < last) != went_round {
                above
            } else {
                below
            }))
        } else if row < last {
            Some(above).filter(|it| !it.is_negative())
        } else {
            Some(below).filter(|&it| !camera.last_line.unsigned_lt(it))
        }
    }

    fn has_room(&self) -> bool {
        self.objects
            .dynamic_slots()
            .any(|slot| self.objects.is_free(slot))
    }

    fn place_columns_ahead(&mut self, column: Pixels, band: Band) {
        let is_near = |it: &Placement| it.position.x.unsigned_lt(column + AHEAD);
        while let Some(it) = self
            .placer
            .right
            .to_the_right(&self.level.placements)
            .filter(is_near)
            && self.has_room()
        {
            if it.any_height || band.holds(it.position.y) {
                self.place_once(it, self.placer.right);
            }
            self.placer.right = self.placer.right.moved(1);
        }
        if let Some(behind) = back_from(column, BEHIND) {
            self.placer
                .left
                .move_right_to(behind, &self.level.placements);
        }
    }

    fn place_columns_behind(&mut self, column: Pixels, band: Band) {
        let is_near =
            |it: &Placement| back_from(column, BEHIND).is_some_and(|edge| it.position.x > edge);
        while let Some(it) = self
            .placer
            .left
            .to_the_left(&self.level.placements)
            .filter(is_near)
            && self.has_room()
        {
            let (before, past) = (self.placer.left, self.placer.left.moved(-1));
            if it.any_height || band.holds(it.position.y) {
                self.place_once(it, past);
            }
            // Original bug: filling the table puts the list out of step with its memory.
            self.placer.left = if self.has_room() {
                past
            } else {
                Edge {
                    next: before.moved(1).next,
                    ..before
                }
            };
        }
        let is_far = |it: Placement| it.position.x >= column + AHEAD;
        while self
            .placer
            .right
            .to_the_left(&self.level.placements)
            .is_some_and(is_far)
        {
            self.placer.right = self.placer.right.moved(-1);
        }
    }

    fn place_row(&mut self, band: Band) {
        let mut edge = self.placer.left;
        while edge.next != self.placer.right.next && self.has_room() {
            // Original bug: a full table can leave the right edge behind the left one.
            let Some(it) = edge.to_the_right(&self.level.placements) else {
                return self.not_modelled("a row of objects from past the end of the level's list");
            };
            if band.holds(it.position.y) {
                self.place_once(it, edge);
            }
            edge = edge.moved(1);
        }
    }

    fn place_once(&mut self, placement: Placement, Edge { entry, .. }: Edge) {
        let memory = entry.and_then(|entry| self.placer.memories.get_mut(usize::from(entry)));
        match memory.map(|it| core::mem::replace(&mut it.placed, true)) {
            Some(false) => self
                .bring_to_life(placement)
                .into_iter()
                .for_each(|body| body.entry = entry),
            Some(true) => {}
            None => self.not_modelled("more objects than the level can remember"),
        }
    }
}
