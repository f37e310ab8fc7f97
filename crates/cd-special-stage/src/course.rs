//! A stage's content, which comes from the user's disc.

use alloc::vec::Vec;

use crate::prelude::*;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Course {
    pub start: Vec2<Pixels>,
    pub start_yaw: u16,
    /// The kind of ground of each stamp.
    pub grounds: Vec<u8>,
    pub choppers: Vec<AnimatedCell>,
    pub fans: Vec<AnimatedCell>,
    /// The UFOs' routes, one after another. Each is a word with the UFO's prize in its upper byte, then
    /// five words a leg (its ticks, and the x and y of each end), then a negative word.
    pub routes: Vec<i16>,
    /// Where each UFO's route begins.
    pub ufos: Vec<u16>,
    pub time_ufo: u16,
    /// The animations of each set of sprites.
    pub scripts: Vec<(Sprites, Vec<Script>)>,
}

/// A cell of the floor's map that goes through a round of stamps.
#[derive(Clone, Debug)]
pub struct AnimatedCell {
    pub cell: usize,
    pub frames: Vec<u16>,
}

#[derive(Clone, Debug)]
pub struct Script {
    pub length: u8,
    /// A frame lasts one tick longer than this.
    pub frame_ticks: u8,
    /// The tiles of each frame that is not blank. The game can show a frame past the end, so this goes on.
    pub tiles: Vec<Option<u8>>,
}

pub(crate) struct Leg {
    pub ticks: i16,
    pub from: Vec2<Pixels>,
    pub to: Vec2<Pixels>,
    /// Where the next one is.
    pub next: u16,
}

impl Course {
    pub(crate) fn script(&self, sprites: Sprites, animation: u8) -> Option<&Script> {
        let (_, scripts) = self.scripts.iter().find(|(set, _)| *set == sprites)?;
        scripts.get(usize::from(animation))
    }

    /// `None` at a route's end.
    pub(crate) fn leg(&self, at: u16) -> Option<Leg> {
        let &[ticks, from_x, from_y, to_x, to_y] = self.routes.get(at.into()..)?.first_chunk()?;
        (ticks >= 0).then_some(Leg {
            ticks,
            from: Vec2::new(px(from_x), px(from_y)),
            to: Vec2::new(px(to_x), px(to_y)),
            next: at.wrapping_add(5),
        })
    }
}
