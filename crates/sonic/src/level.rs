//! A level's content: terrain, where objects stand, and animation scripts. The model never changes it.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use lockstep_mechanics::inspect::Symbol;
use lockstep_mechanics::probe::Shape;
use lockstep_mechanics::{Pixels, Vec2};

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Level {
    pub layout: Layout,
    pub chunks: Vec<Chunk>,
    pub shapes: Vec<Shape>,
    /// Sorted from left to right.
    pub placements: Vec<Placement>,
    /// Each object's scripts, by the name that its model asks for.
    pub animations: BTreeMap<Symbol, Vec<Script>>,
    /// Short runs of the game's bytes, by name: a pattern, or what lies past the end of a table.
    pub bytes: BTreeMap<Symbol, Vec<u8>>,
    /// What tubes carry the player along, by the name of each list.
    pub routes: BTreeMap<Symbol, Vec<Route>>,
    /// Platforms that are placed together: where each is, and its subtype.
    pub groups: BTreeMap<Symbol, Vec<Group>>,
    /// The rings that are not objects, from left to right.
    pub rings: Vec<Vec2<Pixels>>,
    /// Casino Night's bumpers that are not objects, from left to right.
    pub bumpers: Vec<Bumper>,
    /// The game's id for each of the model's kinds.
    pub ids: Vec<u32>,
    /// The game's id for objects that have no model, but that modelled code spawns.
    pub foreign_ids: BTreeMap<Symbol, u32>,
    /// In place of `layout`, where a level is larger: the foreground, and then the background.
    pub planes: Vec<Plane>,
    /// In place of all chunks and shapes, for a player alone.
    pub(crate) ground: Option<crate::Ground>,
}

/// Rows of chunk numbers. Where loops are marked by chunk, 128 is added for part of one.
pub type LayoutRows = [[u8; 128]; 16];

#[derive(Clone, Debug)]
pub struct Layout(pub LayoutRows);

impl Default for Layout {
    fn default() -> Self {
        Self([[0; 128]; 16])
    }
}

/// Rows of chunk numbers.
pub type Plane = [[u8; 512]; 32];

/// A square of cells, row by row. The rules say how large.
pub type Chunk = Vec<Cell>;

/// A square of 16 pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// Which picture it shows. Some objects tell lava by it.
    pub block: u16,
    pub flip_x: bool,
    pub flip_y: bool,
    /// On the first path and on the second. Sonic 1 has the first only.
    pub paths: [Collision; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Collision {
    /// Its place in [`Level::shapes`]. Shape 0 is empty.
    pub shape: u8,
    /// Whether it can be stood on.
    pub solid_top: bool,
    /// Whether it blocks from the sides and from below.
    pub solid_sides: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bumper {
    /// From 0: two corner triangles, then flat ones that point up, down, left and right.
    pub shape: u16,
    pub position: Vec2<Pixels>,
}

/// Which object a placement makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlacedKind {
    /// The model's kind of this index.
    Modelled(usize),
    /// One without a model, by the game's id for it.
    Foreign(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    pub kind: PlacedKind,
    pub position: Vec2<Pixels>,
    pub subtype: u8,
    pub flip_x: bool,
    pub flip_y: bool,
    /// Whether it stays away once destroyed.
    pub remembered: bool,
    pub second_subtype: u8,
    /// Whether it is there in the past, the present and the future.
    pub time_zones: [bool; 3],
    /// It is placed however far above or below the camera it is.
    pub any_height: bool,
}

impl Placement {
    pub fn new(kind: PlacedKind, position: Vec2<Pixels>) -> Self {
        Self {
            kind,
            position,
            subtype: 0,
            flip_x: false,
            flip_y: false,
            remembered: false,
            second_subtype: 0,
            time_zones: [true; 3],
            any_height: false,
        }
    }
}

/// One animation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    /// Each frame lasts one tick more than this. For the player, -1, -2 and -3 tie the pace to his
    /// speed as in walking, rolling and pushing.
    pub delay: i8,
    /// The player keeps his place when one script gives way to another, so these run on past the end.
    pub cues: Vec<Cue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cue {
    /// Shows a frame. Only players have frames from 128 on. For Sonic 1's objects, bits 5 and 6 flip it.
    Frame(u8),
    Restart,
    /// Goes back this many cues.
    Back(u8),
    /// Goes on with another animation.
    Switch(u8),
    NextStage,
    /// Rewinds, and sends the object to its first phase.
    FirstPhase,
    NextPhase,
    /// Means whatever the object takes it to mean.
    Signal,
    /// Stays on the last frame.
    Hold,
}

pub type Group = Vec<(Vec2<Pixels>, u8)>;

/// A chain of points.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The game's number for the first point. No two points of a list share a number.
    first: u32,
    pub points: Vec<Vec2<Pixels>>,
    /// For a circuit, what decides whether it is in range.
    pub middle_x: Pixels,
}

impl Route {
    /// From one point's number to the next one's.
    pub(crate) const STEP: u32 = 4;

    pub fn new(first: u32, points: Vec<Vec2<Pixels>>) -> Self {
        Self {
            first,
            points,
            middle_x: Pixels::ZERO,
        }
    }

    pub(crate) fn number_of(&self, place: usize) -> u32 {
        self.first.wrapping_add(place as u32 * Self::STEP)
    }

    pub(crate) fn point(&self, number: u32) -> Option<Vec2<Pixels>> {
        let place = number.checked_sub(self.first)? / Self::STEP;
        self.points.get(place as usize).copied()
    }
}
