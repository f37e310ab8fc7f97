//! Bringing the level's objects to life as the camera nears them, and removing them behind it.

mod sectors;
mod time_zones;

use crate::level::{PlacedKind, Placement};
use crate::objects::{Foreign, Kind, KindName};
use crate::prelude::*;

/// The camera's position counts in columns of this width.
const COLUMN: i16 = 128;
/// Objects exist from this far left of the camera's column to this far right of it.
const BEHIND: Pixels = px(128);
const AHEAD: Pixels = px(640);
const MEMORIES: usize = 768;

/// What the level remembers of one placed object.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Memory {
    /// It exists, or was destroyed: either way it is not placed again.
    pub placed: bool,
    /// Each kind's own, such as which rings of a row are gone.
    flags: u8,
}

impl Memory {
    pub fn has(self, flag: u8) -> bool {
        if flag == 7 {
            self.placed
        } else {
            self.flags >> (flag % 8) & 1 != 0
        }
    }

    pub fn clear(&mut self, flag: u8) {
        self.flags &= !(1 << (flag % 8));
    }

    /// Uses the flags as a counter, and tells whether that was still below `limit`.
    pub fn counts_towards(&mut self, limit: u8) -> bool {
        let is_below = self.flags < limit;
        self.flags += u8::from(is_below);
        is_below
    }

    /// The flags as a number.
    pub fn count(&mut self) -> &mut u8 {
        &mut self.flags
    }

    pub fn set(&mut self, flag: u8) {
        match flag % 8 {
            7 => self.placed = true,
            flag => self.flags |= 1 << flag,
        }
    }
}

/// One end of the stretch of the level's list that has been placed.
#[derive(Clone, Copy, Debug, Default, Fields)]
struct Edge {
    /// The first placement to the right of it.
    next: Option<u16>,
    /// The memory of the first remembered one from there on.
    memory: u8,
    /// The same, in games that remember every one.
    entry: Option<u16>,
}

impl Edge {
    const START: Self = Self {
        next: Some(0),
        memory: 1,
        entry: None,
    };

    fn to_the_right(self, list: &[Placement]) -> Option<Placement> {
        list.get(usize::from(self.next?)).copied()
    }

    fn to_the_left(self, list: &[Placement]) -> Option<Placement> {
        list.get(usize::from(self.next?.checked_sub(1)?)).copied()
    }

    /// Past `placement`, to the right for 1 and to the left for -1.
    fn past(self, placement: Placement, way: i8) -> Self {
        Self {
            next: self.next.map(|next| next.wrapping_add_signed(way.into())),
            memory: self
                .memory
                .wrapping_add_signed(way * i8::from(placement.remembered)),
            ..self
        }
    }

    fn skip_right_to(&mut self, x: Pixels, list: &[Placement]) {
        while let Some(it) = self
            .to_the_right(list)
            .filter(|it| it.position.x.unsigned_lt(x))
        {
            *self = self.past(it, 1);
        }
    }
}

#[derive(Clone, Debug, Fields)]
pub struct Placer {
    started: bool,
    column: Pixels,
    /// The column from which objects could exist, when they were last placed.
    range_start: Pixels,
    left: Edge,
    right: Edge,
    /// The camera's, in games that place by height too.
    row: Pixels,
    memories: [Memory; MEMORIES],
}

impl Default for Placer {
    fn default() -> Self {
        let edge = Edge::default();
        Self {
            started: false,
            column: px(0),
            range_start: px(0),
            left: edge,
            right: edge,
            row: px(0),
            memories: [Memory::default(); MEMORIES],
        }
    }
}

fn column_of(x: Pixels) -> Pixels {
    px(x.raw() & -COLUMN)
}

/// `x - distance`, unless that is left of the level.
fn back_from(x: Pixels, distance: Pixels) -> Option<Pixels> {
    (!x.unsigned_lt(distance)).then(|| x - distance)
}

impl Body {
    pub(crate) fn is_remembered(&self) -> bool {
        self.memory != 0 || self.entry.is_some()
    }
}

impl World {
    pub(crate) fn memory_of(&mut self, body: &Body) -> &mut Memory {
        let place = usize::from(body.entry.unwrap_or(body.memory.into()));
        if place >= MEMORIES {
            self.not_modelled("an object that is remembered outside the level's memory");
        }
        &mut self.placer.memories[place % MEMORIES]
    }

    /// Whether an object at `x` is too far from the camera to go on existing.
    pub(crate) fn is_out_of_range(&self, x: Pixels) -> bool {
        let start = if self.rules.camera.range_from_placement {
            self.placer.range_start
        } else {
            column_of(self.camera.x - BEHIND)
        };
        (BEHIND + AHEAD - COLUMN).unsigned_lt(column_of(x) - start)
    }

    /// Draws the object, then deletes it if `x` is out of range.
    pub(crate) fn draw_and_expire(&mut self, body: &mut Body, x: Pixels) {
        self.draw(body);
        if self.is_out_of_range(x) {
            self.delete(body);
        }
    }

    /// Deletes an object that is never drawn, if it is out of range.
    pub(crate) fn expire(&mut self, body: &mut Body) {
        if self.is_out_of_range(body.x) {
            self.delete(body);
        }
    }

    /// The same, so that it comes back with the camera.
    pub(crate) fn put_away_if_far(&mut self, body: &mut Body) {
        if self.is_out_of_range(body.x) {
            self.put_away(body);
        }
    }

    /// Draws the object or, if `x` is out of range, deletes it.
    pub(crate) fn draw_or_expire(&mut self, body: &mut Body, x: Pixels) {
        if self.is_out_of_range(x) {
            self.delete(body)
        } else {
            self.draw(body)
        }
    }

    /// Draws the object, or deletes it if it was off screen at its last drawing.
    pub(crate) fn draw_while_on_screen(&mut self, body: &mut Body) {
        if body.render.on_screen {
            self.draw(body)
        } else {
            self.delete(body)
        }
    }

    pub(crate) fn is_below_level(&self, y: Pixels) -> bool {
        self.camera.level_floor().unsigned_lt(y)
    }

    /// Draws the object or, out of range, deletes it so that it comes back with the camera.
    pub(crate) fn draw_or_put_away(&mut self, body: &mut Body) {
        self.draw_or_put_away_by(body, body.x);
    }

    /// The same, for an object whose range is measured from `x`.
    pub(crate) fn draw_or_put_away_by(&mut self, body: &mut Body, x: Pixels) {
        if self.is_out_of_range(x) {
            self.put_away(body)
        } else {
            self.draw(body)
        }
    }

    /// Deletes the object so that it comes back with the camera.
    pub(crate) fn put_away(&mut self, body: &mut Body) {
        self.allow_return(body);
        self.delete(body);
    }

    pub(crate) fn allow_return(&mut self, body: &Body) {
        if body.is_remembered() {
            self.memory_of(body).placed = false;
        }
    }

    pub(crate) fn place_objects(&mut self) {
        if !self.placer.started {
            self.start_placing();
        }
        self.placer.range_start = column_of(self.camera.x - BEHIND);
        let column = column_of(self.camera.x);
        let previous = core::mem::replace(&mut self.placer.column, column);
        if column > previous {
            self.place_to_the_right(column);
        } else if column < previous {
            self.place_to_the_left(column);
        }
    }

    fn start_placing(&mut self) {
        let (mut left, mut right) = (Edge::START, Edge::START);
        let start = column_of(back_from(self.camera.x, BEHIND).unwrap_or_default());
        right.skip_right_to(start, &self.level.placements);
        left.skip_right_to(
            back_from(start, BEHIND).unwrap_or_default(),
            &self.level.placements,
        );
        self.placer = Placer {
            started: true,
            column: px(-1),
            left,
            right,
            ..Placer::default()
        };
    }

    fn place_to_the_right(&mut self, column: Pixels) {
        let is_near = |it: &Placement| it.position.x.unsigned_lt(column + AHEAD);
        while let Some(placement) = self
            .placer
            .right
            .to_the_right(&self.level.placements)
            .filter(is_near)
        {
            let edge = self.placer.right;
            self.placer.right = edge.past(placement, 1);
            if !self.place(placement, edge.memory) {
                // Original bug: the object is tried again later, but with the next one's memory.
                self.placer.right.next = edge.next;
                if self.rules.cd.places_by_time_zone {
                    self.placer.right = edge;
                }
                break;
            }
        }
        if let Some(behind) = back_from(column + AHEAD, AHEAD + BEHIND) {
            self.placer
                .left
                .skip_right_to(behind, &self.level.placements);
        }
    }

    fn place_to_the_left(&mut self, column: Pixels) {
        let is_near =
            |it: &Placement| back_from(column, BEHIND).is_some_and(|edge| it.position.x > edge);
        while let Some(placement) = self
            .placer
            .left
            .to_the_left(&self.level.placements)
            .filter(is_near)
        {
            let edge = self.placer.left.past(placement, -1);
            if !self.place(placement, edge.memory) {
                break;
            }
            self.placer.left = edge;
        }
        let is_far = |it: &Placement| it.position.x >= column + AHEAD;
        while let Some(placement) = self
            .placer
            .right
            .to_the_left(&self.level.placements)
            .filter(is_far)
        {
            self.placer.right = self.placer.right.past(placement, -1);
        }
    }

    /// Fails if the table is full.
    fn place(&mut self, placement: Placement, memory: u8) -> bool {
        if self.rules.cd.places_by_time_zone {
            return self.place_in_time_zone(placement, memory);
        }
        let placed = &mut self.placer.memories[usize::from(memory)].placed;
        if placement.remembered && core::mem::replace(placed, true) {
            return true;
        }
        self.place_with_memory(placement, memory)
    }

    fn place_with_memory(&mut self, placement: Placement, memory: u8) -> bool {
        let Some(body) = self.bring_to_life(placement) else {
            return false;
        };
        if placement.remembered {
            body.memory = memory;
        }
        true
    }

    fn bring_to_life(&mut self, placement: Placement) -> Option<&mut Body> {
        let kind = match placement.kind {
            PlacedKind::Modelled(index) => self.pick(KindName::ALL, index).fresh(),
            PlacedKind::Foreign(id) => Kind::Foreign(Foreign::new(id)),
        };
        let body = self.objects.spawn_at(placement.position, kind)?;
        let Placement { flip_x, flip_y, .. } = placement;
        body.render = Render {
            mirror_x: flip_x,
            mirror_y: flip_y,
            ..Render::SCREEN
        };
        body.status = crate::body::Status {
            flip_x,
            flip_y,
            ..Default::default()
        };
        (body.subtype, body.second_subtype) = (placement.subtype, placement.second_subtype);
        Some(body)
    }
}
