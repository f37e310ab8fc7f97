//! The level's rings, in games where they are a list of their own and not objects.

use crate::camera::SCREEN;
use crate::objects::retinue::AttractedRing;
use crate::player::{Player, Span};
use crate::prelude::*;

const CAPACITY: usize = 512;
const MOST_SPARKLING: usize = 63;
/// Original bug: a level load clears only this many of them.
const SPARKLING_CLEARED: usize = 31;
/// Rings are in play from this far left of the screen to this far right of it.
const MARGIN: Pixels = px(8);
const RADIUS: Pixels = px(6);
const SPARKLE_TICKS: u8 = 6;
const FIRST_SPARKLE_FRAME: u8 = 4;
const FRAMES: u8 = 8;
/// A lightning shield draws in the rings within this radius.
const ATTRACTION: Pixels = px(64);
/// Games that read the rings from the ROM have the larger capacity. The others have this.
const COPIED_CAPACITY: usize = 256;

/// All zero while it waits to be taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
struct Ring {
    timer: u8,
    frame: u8,
}

impl Ring {
    const TAKEN: Self = Self {
        timer: SPARKLE_TICKS,
        frame: FIRST_SPARKLE_FRAME,
    };
    const GONE: Self = Self {
        timer: u8::MAX,
        frame: u8::MAX,
    };

    /// Tells when it is gone.
    fn sparkles_out(&mut self) -> bool {
        if self.timer.reaches_zero() {
            (self.timer, self.frame) = (SPARKLE_TICKS, self.frame.wrapping_add(1));
            if self.frame == FRAMES {
                *self = Self::GONE;
            }
        }
        *self == Self::GONE
    }
}

/// Rings count from 1 here: a blank comes before the first, and one that is gone after the last.
#[derive(Clone, Debug, Fields)]
pub struct RingManager {
    started: bool,
    rings: [Ring; CAPACITY],
    /// The first one in play, and the first past those.
    first: Option<u16>,
    end: Option<u16>,
    /// The first again, where the rings' places and their states are lists apart.
    first_state: Option<u16>,
    sparkling: [Option<u16>; MOST_SPARKLING],
    sparkling_count: u16,
    /// Those not yet taken. None left at the end of the act is a "perfect".
    pub left: u16,
}

impl Default for RingManager {
    fn default() -> Self {
        Self {
            started: false,
            rings: [Ring::default(); CAPACITY],
            first: None,
            end: None,
            first_state: None,
            sparkling: [None; MOST_SPARKLING],
            sparkling_count: 0,
            left: 0,
        }
    }
}

impl RingManager {
    pub fn end_sparkles(&mut self) {
        let count = usize::from(core::mem::take(&mut self.sparkling_count));
        for number in self
            .sparkling
            .iter_mut()
            .filter_map(Option::take)
            .take(count)
        {
            if let Some(ring) = self.rings.get_mut(usize::from(number)) {
                *ring = Ring::GONE;
            }
        }
    }

    fn sparkle(&mut self) {
        let count = usize::from(self.sparkling_count);
        for entry in self
            .sparkling
            .iter_mut()
            .filter(|it| it.is_some())
            .take(count)
        {
            let ring = entry.and_then(|number| self.rings.get_mut(usize::from(number)));
            if ring.is_some_and(Ring::sparkles_out) {
                *entry = None;
                self.sparkling_count -= 1;
            }
        }
    }
}

impl World {
    /// The stretch of the level in which listed rings and bumpers are in play.
    pub(crate) fn stretch_in_play(&self) -> [Pixels; 2] {
        let start = if MARGIN.unsigned_lt(self.camera.x) {
            self.camera.x - MARGIN
        } else {
            px(1)
        };
        [start, start + SCREEN.x + MARGIN * 2]
    }

    pub(crate) fn manage_rings(&mut self) {
        if self.ring_manager.started {
            self.ring_manager.sparkle();
        } else {
            self.lay_rings();
        }
        let first_from = |x| {
            self.level
                .rings
                .partition_point(|ring| ring.x.unsigned_lt(x)) as u16
                + 1
        };
        [self.ring_manager.first, self.ring_manager.end] =
            self.stretch_in_play().map(first_from).map(Some);
        self.ring_manager.first_state = self.ring_manager.first;
    }

    fn lay_rings(&mut self) {
        let (manager, count) = (&mut self.ring_manager, self.level.rings.len());
        (manager.started, manager.left, manager.sparkling_count) = (true, count as u16, 0);
        if self.rules.touch.listed {
            manager.sparkling.fill(None);
            if !self.session.keeps_memory {
                manager.rings.fill(Ring::default());
            }
            return;
        }
        manager.rings.fill(Ring::default());
        manager.sparkling[..SPARKLING_CLEARED].fill(None);
        match manager.rings[..COPIED_CAPACITY].get_mut(count + 1) {
            Some(end) => *end = Ring::GONE,
            None => self.not_modelled("more rings than the game has room for"),
        }
    }

    pub(crate) fn touch_rings(&mut self, player: &Player, reach: Vec2<Span>) {
        let (Some(first), Some(end)) = (self.ring_manager.first, self.ring_manager.end) else {
            return;
        };
        let attracts = self.power_ups.elements.lightning;
        let around = |centre| Span::around(centre, ATTRACTION);
        let reach = if attracts {
            Vec2::new(around(player.body.x), around(player.body.y))
        } else {
            reach
        };
        for number in (first.max(1)..end).filter(|_| player.can_take_rings()) {
            let is_touched = self
                .level
                .rings
                .get(usize::from(number - 1))
                .is_some_and(|&at| Span::meet(reach, at, Vec2::new(RADIUS, RADIUS)));
            if is_touched
                && self.ring_manager.rings.get(usize::from(number)) == Some(&Ring::default())
            {
                if attracts && self.attract_ring(number) {
                    return;
                }
                self.take_ring(number);
            }
        }
    }

    /// Turns it into an object, if there is room.
    fn attract_ring(&mut self, number: u16) -> bool {
        let position = self.level.rings[usize::from(number - 1)];
        let has_room = self
            .objects
            .spawn_at(position, AttractedRing::from_list(number))
            .is_some();
        if has_room {
            self.ring_manager.rings[usize::from(number)] = Ring::GONE;
        }
        has_room
    }

    fn take_ring(&mut self, number: u16) {
        self.collect_ring();
        let manager = &mut self.ring_manager;
        manager.rings[usize::from(number)] = Ring::TAKEN;
        manager.left = manager.left.wrapping_sub(1);
        manager.sparkling_count = manager.sparkling_count.wrapping_add(1);
        match manager.sparkling.iter_mut().find(|it| it.is_none()) {
            Some(entry) => *entry = Some(number),
            None => self.not_modelled("more sparkling rings than the game has room for"),
        }
    }
}
