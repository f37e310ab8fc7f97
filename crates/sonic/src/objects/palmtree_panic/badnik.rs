//! What the zone's badniks share. Any subtype but 0 is worn out, and slower.

use crate::cd::TimeZone;
use crate::objects::cd::{CdExplosion, Pace};
use crate::prelude::*;

/// Each goes this far to either side of where it was placed.
const RANGE: Pixels = px(128);
const WALKABLE: core::ops::RangeInclusive<Pixels> = px(-7)..=px(7);
/// One that has turned round this often in a tick has nowhere to go, and hangs the game.
const MOST_TURNS: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub enum Build {
    #[default]
    Unset,
    Sound,
    Worn,
}

impl Build {
    pub fn of(body: &Body) -> Self {
        if body.subtype == 0 {
            Self::Sound
        } else {
            Self::Worn
        }
    }

    pub fn pick<T>(self, [sound, worn]: [T; 2]) -> T {
        if self == Self::Worn { worn } else { sound }
    }
}

/// The figures of a badnik that patrols. Pairs are for a sound one, and a worn one.
pub struct Breed {
    pub looks: [Look; 2],
    pub half_width: u8,
    pub height_radius: u8,
    pub hitbox: Hitbox,
    pub paces: [Pace; 2],
}

impl Breed {
    /// Sets one up where it was placed.
    pub fn set_out(&self, body: &mut Body) -> (Build, Patrol) {
        let build = Build::of(body);
        body.next_stage();
        body.dress_as_placed(build.pick(self.looks));
        body.set_size(self.half_width, self.height_radius);
        body.set_touch(Touch::Enemy, self.hitbox);
        let (home_x, pace) = (body.x, build.pick(self.paces));
        (build, Patrol { home_x, pace })
    }
}

/// Once the future is good, every badnik blows up but the sound ones of the present.
pub fn is_undone(body: &mut Body, world: &mut World) -> bool {
    let is_undone =
        world.cd.good_future && !(world.cd.time.is(TimeZone::Present) && body.subtype == 0);
    if is_undone {
        let position = body.position();
        world.delete(body);
        world
            .objects
            .put(body.slot, CdExplosion::default())
            .move_to(position);
    }
    is_undone
}

/// Sinks a pixel, and goes on to its next stage once it is in the floor.
pub fn settle(body: &mut Body, world: &mut World) {
    body.y += 1;
    if world.floor_under(body).distance.is_negative() {
        body.next_stage();
    }
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Patrol {
    pub home_x: Pixels,
    pub pace: Pace,
}

impl Patrol {
    /// Moves on, and tells whether that has left it in its range.
    pub fn flies_on(&self, body: &mut Body) -> bool {
        body.drift(self.pace, 0);
        (body.x - self.home_x).abs() < RANGE
    }

    /// The same, and on ground that it can follow.
    pub fn walks_on(&self, body: &mut Body, world: &mut World) -> bool {
        let step = self
            .flies_on(body)
            .then(|| world.floor_under(body).distance);
        step.filter(|step| WALKABLE.contains(step))
            .map(|step| body.y += step)
            .is_some()
    }

    pub fn turn(&mut self, body: &mut Body) {
        self.pace = self.pace.wrapping_neg();
        body.about_face();
    }

    /// Turns round until `goes_on` succeeds.
    pub fn go(
        &mut self,
        body: &mut Body,
        world: &mut World,
        mut goes_on: impl FnMut(&Self, &mut Body, &mut World) -> bool,
    ) {
        for _ in 0..MOST_TURNS {
            if goes_on(self, body, world) {
                return;
            }
            self.turn(body);
        }
        world.not_modelled("a badnik with nowhere to go");
    }
}
