//! The level's ground, as sensors find it.

mod hanging;

use core::ops::Range;

use lockstep_mechanics::probe::{self, Reading, Tile};

use crate::Rules;
use crate::level::{Cell, LayoutRows, Level};
use crate::prelude::*;

const CELL_SIZE_BITS: u32 = 4;
/// Added to the number of a chunk that has a second version, for the far half of a loop.
const LOOP_MARK: u8 = 0x80;
/// That version is the next chunk, but for this one, whose own was added at the end of the set.
const ODD_LOOP_CHUNK: (u8, u8) = (0x28, 0x51);
const WALKABLE: Range<Pixels> = px(-8)..px(12);

/// Which cells stop a sensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solidity {
    Top,
    Sides,
}

/// Where a loop crosses itself, each half is on a path of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub enum Path {
    /// Before anyone has chosen, and in a game with one path.
    #[default]
    Unset,
    First,
    Second,
}

/// What a sensor found.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    /// Negative inside the ground.
    pub distance: Pixels,
    pub angle: Angle,
    /// The picture of the last cell looked at.
    pub block: u16,
}

/// Whether a tile leaves its angle to whoever stands on it, as full blocks do.
pub fn is_unsloped(angle: Angle) -> bool {
    angle.raw() % 2 == 1
}

#[derive(Clone, Debug, Fields)]
pub struct Terrain {
    /// Some levels rewrite this in play.
    pub layout: LayoutRows,
    /// The angles last found by the first and the second sensor. Everybody shares these, and a
    /// sensor that finds nothing leaves the old one.
    pub angles: [Angle; 2],
    /// That of the player who last felt for the ground. Original bug: other objects take the shapes
    /// of this one, but the solidity of the first.
    pub path: Path,
    #[fields(skip)]
    chunk_bits: u32,
    #[fields(skip)]
    rows: usize,
    /// With planes, the last row of chunks. One less than a power of two.
    pub last_row: u8,
    /// The background is solid too, and lies this far from the foreground.
    pub background_solid: bool,
    pub background_offset: Vec2<Pixels>,
}

impl Terrain {
    pub fn new(level: &Level, rules: &Rules) -> Self {
        Self {
            layout: level.layout.0,
            angles: [Angle::ZERO; 2],
            path: Path::Unset,
            last_row: 0,
            background_solid: false,
            background_offset: Vec2::default(),
            chunk_bits: rules.chunk_bits,
            rows: rules.layout_rows,
        }
    }

    pub fn chunk_at(&self, point: Vec2<Pixels>) -> u8 {
        let row = &self.layout[(point.y >> self.chunk_bits).raw() as usize % self.rows];
        row[(point.x >> self.chunk_bits).raw() as usize % row.len()]
    }
}

impl World {
    pub(crate) fn cell_at(
        &self,
        point: Vec2<Pixels>,
        plane: usize,
        behind_loop: bool,
    ) -> Option<Cell> {
        let listed = self.level.planes.get(plane).map_or_else(
            || self.terrain.chunk_at(point),
            |rows| {
                let [column, row] = [point.x, point.y]
                    .map(|it| usize::from(it.raw() as u16 >> self.rules.chunk_bits));
                rows[(row & usize::from(self.terrain.last_row)) % rows.len()]
                    [column % rows[0].len()]
            },
        );
        let number = match listed & !LOOP_MARK {
            _ if self.rules.player.two_paths => listed,
            near if listed == near || !behind_loop => near,
            near if near == ODD_LOOP_CHUNK.0 => ODD_LOOP_CHUNK.1,
            near => near + 1,
        };
        let side = 1 << (self.rules.chunk_bits - CELL_SIZE_BITS);
        let place = |coordinate: Pixels| (coordinate >> CELL_SIZE_BITS).raw() as usize % side;
        let chunk = self.level.chunks.get(usize::from(number))?;
        chunk.get(place(point.y) * side + place(point.x)).copied()
    }

    pub(crate) fn tile_of(&self, cell: Cell, solidity: Solidity, body: &Body) -> Option<Tile<'_>> {
        let on_path = cell.paths[usize::from(self.terrain.path == Path::Second)];
        let own = if self.rules.table.is_player(body.slot) {
            on_path
        } else {
            cell.paths[0]
        };
        let is_solid = match solidity {
            Solidity::Top => own.solid_top,
            Solidity::Sides => own.solid_sides,
        };
        let shape = self
            .level
            .shapes
            .get(usize::from(on_path.shape))
            .filter(|_| is_solid && on_path.shape != 0)?;
        Some(Tile {
            shape,
            flip_x: cell.flip_x,
            flip_y: cell.flip_y,
        })
    }

    /// The nearer of what `cast` finds in the foreground and, where that is solid, in the background.
    fn in_solid_planes(
        &self,
        point: Vec2<Pixels>,
        direction: Direction,
        cast: impl Fn(Vec2<Pixels>, usize) -> Reading,
    ) -> Reading {
        let front = cast(point, 0);
        if !self.terrain.background_solid {
            return front;
        }
        // Original bug: looking up, the offset counts backwards within a cell.
        let mirror = if direction == Direction::Up {
            probe::TILE_SIZE - 1
        } else {
            0
        };
        let mirrored = |at: Vec2<Pixels>| Vec2::new(at.x, px(at.y.raw() ^ mirror));
        let back = cast(
            mirrored(mirrored(point) - self.terrain.background_offset),
            1,
        );
        if back.distance > front.distance {
            front
        } else {
            Reading {
                angle: back.angle.or(front.angle),
                ..back
            }
        }
    }

    /// Casts the first (0) or the second (1) sensor of `body` from `point`.
    pub(crate) fn sense(
        &mut self,
        body: &Body,
        sensor: usize,
        point: Vec2<Pixels>,
        direction: Direction,
        solidity: Solidity,
    ) -> Surface {
        let block = core::cell::Cell::new(0);
        let reading = self.in_solid_planes(point, direction, |point, plane| {
            let tile_at = |at| {
                if let Some(ground) = &self.level.ground {
                    return ground.tile_at(at, self.terrain.path, solidity);
                }
                let cell = self
                    .cell_at(at, plane, body.render.behind_loop)
                    .unwrap_or_default();
                block.set(cell.block);
                self.tile_of(cell, solidity, body)
            };
            if direction == Direction::Down && self.rules.cd.hanging_tiles_are_floors {
                hanging::cast_down(point, tile_at)
            } else {
                probe::cast(point, direction, tile_at)
            }
        });
        let angle = &mut self.terrain.angles[sensor];
        *angle = reading.angle.unwrap_or(*angle);
        Surface {
            distance: reading.distance,
            angle: *angle,
            block: block.get(),
        }
    }

    /// The floor under an object's feet.
    pub(crate) fn floor_under(&mut self, body: &Body) -> Surface {
        self.floor_at(body, body.x)
    }

    /// The floor at the height of an object's feet, at another `x`.
    pub(crate) fn floor_at(&mut self, body: &Body, x: Pixels) -> Surface {
        self.terrain.angles[0] = Angle::ZERO;
        let feet = Vec2::new(x, body.y + body.height_radius());
        let floor = self.sense(body, 0, feet, Direction::Down, Solidity::Top);
        Surface {
            angle: self.last_floor_angle(),
            ..floor
        }
    }

    /// Like [`lands`](Self::lands), whichever way is `down`, but an empty tile at its feet ends the search at once.
    pub(crate) fn lands_in_own_tile(&mut self, body: &mut Body, down: Direction) -> bool {
        let feet = body.position() + down.offset(body.height_radius());
        let reading = self.in_solid_planes(feet, down, |feet, plane| {
            probe::cast(feet, down, |at| {
                let is_beyond = down.offset(at.y - feet.y).y.is_positive();
                let cell = self.cell_at(at, plane, false).filter(|_| !is_beyond)?;
                self.tile_of(cell, Solidity::Top, body)
            })
        });
        self.terrain.angles[0] = reading.angle.unwrap_or_default();
        body.y += down.offset(reading.distance.min(px(0))).y;
        reading.distance.is_negative()
    }

    pub(crate) fn last_floor_angle(&self) -> Angle {
        Some(self.terrain.angles[0])
            .filter(|&angle| !is_unsloped(angle))
            .unwrap_or_default()
    }

    /// The room above an object's head.
    pub(crate) fn headroom(&mut self, body: &Body) -> Pixels {
        let head = Vec2::new(body.x, body.y - body.height_radius());
        self.sense(body, 0, head, Direction::Up, Solidity::Sides)
            .distance
    }

    /// To the ceiling for an object that is rising, and otherwise to the floor.
    pub(crate) fn room_to_move(&mut self, body: &Body, rising: bool) -> Pixels {
        if rising {
            self.headroom(body)
        } else {
            self.floor_under(body).distance
        }
    }

    /// Whether the point `offset` to an object's right, or left if negative, is in a wall.
    pub(crate) fn is_at_wall(&mut self, body: &Body, offset: Pixels) -> bool {
        self.terrain.angles[0] = Angle::ZERO;
        let x = body.x + offset;
        let (x, direction) = if offset.is_negative() && self.rules.later.exact_left_walls {
            (x, Direction::Left)
        } else if offset.is_negative() {
            // Original bug: looking left, the point is mirrored within its cell.
            (px(x.raw() ^ (probe::TILE_SIZE - 1)), Direction::Left)
        } else {
            (x, Direction::Right)
        };
        self.sense(body, 0, Vec2::new(x, body.y), direction, Solidity::Sides)
            .distance
            .is_negative()
    }

    /// The step up or down to the floor at `x`, if a walking badnik can take it.
    pub(crate) fn walkable_step(&mut self, body: &Body, x: Pixels) -> Option<Pixels> {
        Some(self.floor_at(body, x).distance).filter(|step| WALKABLE.contains(step))
    }

    /// Lets a newly placed badnik fall, and tells when it has come to rest.
    pub(crate) fn settles(&mut self, body: &mut Body) -> bool {
        self.drops(body, GRAVITY).is_some()
    }

    /// Lifts an object out of the floor, and tells whether it was in it.
    pub(crate) fn lands(&mut self, body: &mut Body) -> bool {
        self.lands_on(body).is_some()
    }

    /// The same, and tells on what.
    pub(crate) fn lands_on(&mut self, body: &mut Body) -> Option<Surface> {
        let floor = Some(self.floor_under(body)).filter(|floor| floor.distance.is_negative())?;
        body.y += floor.distance;
        Some(floor)
    }

    /// Lets an object fall, and tells what it has come to rest on.
    pub(crate) fn drops(&mut self, body: &mut Body, gravity: Speed) -> Option<Surface> {
        body.fall(gravity);
        self.lands_on(body).inspect(|_| body.speed.y = Speed::ZERO)
    }
}
