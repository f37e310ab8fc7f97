//! The boxes that a level in play consists of, for drawing over a picture of it.

use alloc::vec::Vec;

use lockstep_mechanics::probe::TILE_SIZE;

use crate::camera::{SCREEN, wrapped};
use crate::objects::KindName;
use crate::objects::screens::SpecialResults;
use crate::objects::special_stage::SpecialSonic;
use crate::prelude::*;
use crate::solids::Solid;
use crate::terrain::Solidity;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// An object's position. It has no size.
    Centre,
    Hitbox,
    /// As of the last pass. One that is solid only from above has no height.
    Solid,
    /// From the player's middle out to where a sensor starts.
    Sensor,
    /// Terrain that stops movement from the sides and from below.
    Wall,
    /// Terrain that can only be stood on.
    Ledge,
}

/// A rectangle, in the screen's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outline {
    pub role: Role,
    /// `None` for terrain.
    pub slot: Option<usize>,
    pub corner: Vec2<Pixels>,
    pub size: Vec2<Pixels>,
}

/// Where an object has been solid in this pass, from its centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SolidPart {
    slot: SlotId,
    offset: Vec2<Pixels>,
    size: Vec2<Pixels>,
}

impl World {
    /// The terrain on screen, and every object in the level, as `viewer`'s camera sees them.
    /// A special stage has none, since its picture is turned.
    pub fn outlines(&self, viewer: &Self) -> Vec<Outline> {
        if SpecialSonic::is_in_play(self) || SpecialResults::is_shown(self) {
            return Vec::new();
        }
        let camera = viewer.camera.position();
        let mut outlines = Vec::new();
        let mut add = |role, slot: Option<SlotId>, corner: Vec2<Pixels>, size| {
            let mut corner = corner - camera;
            if viewer.camera.wraps() {
                corner.y = wrapped(corner.y + SCREEN.y) - SCREEN.y;
            }
            outlines.push(Outline {
                role,
                slot: slot.map(SlotId::index),
                corner,
                size,
            });
        };
        self.outline_terrain(camera, |role, corner, size| add(role, None, corner, size));
        for slot in (0..self.rules.table.slots).map(SlotId::new) {
            self.outline_object(slot, |role, corner, size| {
                add(role, Some(slot), corner, size)
            });
        }
        outlines
    }

    fn outline_object(&self, slot: SlotId, mut add: impl FnMut(Role, Vec2<Pixels>, Vec2<Pixels>)) {
        let body = self.body(slot);
        if self.objects.is_free(slot) || body.render.space != crate::body::Space::Level {
            return;
        }
        let centre = body.position();
        add(Role::Centre, centre, Vec2::default());
        if matches!(self.kind_in(slot), KindName::Player | KindName::Tails) {
            let player = self.player_in(slot);
            let (corner, size) = player.touch_outline(self);
            add(Role::Hitbox, corner, size);
            for (from, to) in player.sensor_lines() {
                let corner = Vec2::new(from.x.min(to.x), from.y.min(to.y));
                let size = Vec2::new((to.x - from.x).abs(), (to.y - from.y).abs());
                add(Role::Sensor, corner, size);
            }
        } else if body.is_touchable()
            && let Some(radii) = self.rules.touch.hitboxes.of(body.hitbox)
        {
            add(Role::Hitbox, centre - radii, radii + radii);
        }
        for part in self.solid_parts.iter().filter(|part| part.slot == slot) {
            add(Role::Solid, centre + part.offset, part.size);
        }
    }

    /// As the leader feels it, on his side of a loop.
    fn outline_terrain(
        &self,
        camera: Vec2<Pixels>,
        mut add: impl FnMut(Role, Vec2<Pixels>, Vec2<Pixels>),
    ) {
        let body = self.body(SlotId::PLAYER);
        let cells = |start: Pixels, length: Pixels| {
            let first = px(start.raw() & -TILE_SIZE);
            (0..=length.raw() / TILE_SIZE + 1).map(move |cell| first + cell * TILE_SIZE)
        };
        for y in cells(camera.y, SCREEN.y) {
            for x in cells(camera.x, SCREEN.x) {
                let Some(cell) = self.cell_at(Vec2::new(x, y), 0, body.render.behind_loop) else {
                    continue;
                };
                let solid = [(Role::Wall, Solidity::Sides), (Role::Ledge, Solidity::Top)]
                    .into_iter()
                    .find_map(|(role, side)| Some((role, self.tile_of(cell, side, body)?)));
                let Some((role, tile)) = solid else { continue };
                let mut heights = tile.shape.heights;
                if tile.flip_x {
                    heights.reverse();
                }
                let mut left = x;
                for run in heights.chunk_by(|a, b| a == b) {
                    let height = px(i16::from(run[0]).abs().min(TILE_SIZE));
                    let size = Vec2::new(px(run.len() as i16), height);
                    let hangs = (run[0] < 0) != tile.flip_y;
                    let top = if hangs { y } else { y + TILE_SIZE - height };
                    if !height.is_zero() {
                        add(role, Vec2::new(left, top), size);
                    }
                    left += size.x;
                }
            }
        }
    }

    pub(crate) fn outline_solid(&mut self, body: &Body, solid: Solid) {
        let radii = Vec2::new(solid.half_width, solid.half_height);
        self.add_solid_part(body.slot, Vec2::default() - radii, radii + radii);
    }

    /// A top that is `height` above the object's centre.
    pub(crate) fn outline_top(&mut self, body: &Body, half_width: Pixels, height: Pixels) {
        let offset = Vec2::new(-half_width, -height);
        self.add_solid_part(body.slot, offset, Vec2::new(half_width * 2, px(0)));
    }

    fn add_solid_part(&mut self, slot: SlotId, offset: Vec2<Pixels>, size: Vec2<Pixels>) {
        // Each player's meeting with it tells the same.
        if self.solid_parts.last().is_none_or(|last| last.slot != slot) {
            self.solid_parts.push(SolidPart { slot, offset, size });
        }
    }
}
