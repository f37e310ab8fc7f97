//! Where a player has been. The stars, the lagging camera and the sidekick all follow it.

use super::{Character, Player, PowerUps};
use crate::pad::Pad;
use crate::prelude::*;

const LENGTH: usize = 64;
/// Sonic's trail begins where the sidekick does.
const SIDEKICK_START: Vec2<Pixels> = Vec2::new(px(-32), px(4));
/// Which 256 tiles every character's art lies in.
const ART_PAGE: u8 = 6;
/// Where the leader's begins among those.
const FIRST_TILE: u8 = 0x80;

#[derive(Clone, Debug, Fields)]
pub struct Trail {
    next: u8,
    points: [Vec2<Pixels>; LENGTH],
}

impl Default for Trail {
    fn default() -> Self {
        Self {
            next: 0,
            points: [Vec2::default(); LENGTH],
        }
    }
}

impl Trail {
    fn record(&mut self, position: Vec2<Pixels>) {
        self.points[usize::from(self.next) % LENGTH] = position;
        self.next = self.next.wrapping_add(1) % LENGTH as u8;
    }

    pub(super) fn place_of(&self, ticks_ago: u8) -> usize {
        usize::from(self.next.wrapping_sub(ticks_ago).wrapping_sub(1)) % LENGTH
    }

    /// 0 is the newest, and -1 the oldest.
    pub fn ticks_ago(&self, ticks: u8) -> Vec2<Pixels> {
        self.points[self.place_of(ticks)]
    }
}

/// What Sonic was doing at one point of his trail.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Footprint {
    #[fields(flatten)]
    pub pad: Pad,
    /// A flag each, in the order of [`Player::stance`].
    stance: u8,
    /// A hyper form's after-image is drawn with these.
    in_front: bool,
    art_page: u8,
    /// Sonic 3 notes these in their place, and never reads them.
    powers: u8,
}

impl Footprint {
    /// His art, and whether he was in front of the scenery.
    pub fn art(self) -> (Art, bool) {
        let tile = u16::from_be_bytes([self.art_page, FIRST_TILE]);
        (Art::Opaque(tile.into()), self.in_front)
    }

    pub fn faced_left(self) -> bool {
        self.stance & 0x01 != 0
    }

    pub fn pushed(self) -> bool {
        self.stance & 0x20 != 0
    }

    /// Whether he was free of what keeps the sidekick off: a mark that he is out of reach, being in the
    /// air or out of a roll, and water.
    pub fn could_be_joined(self, world: &World) -> bool {
        let hindrances = match (
            world.rules.later.joins_anywhere,
            world.rules.player.sidekick_escorts,
        ) {
            (true, _) => 0x80,
            (false, true) => 0x92,
            (false, false) => 0xD2,
        };
        self.stance & hindrances == 0
    }
}

#[derive(Clone, Debug, Fields)]
pub struct Footprints {
    pub list: [Footprint; LENGTH],
}

impl Default for Footprints {
    fn default() -> Self {
        Self {
            list: [Footprint::default(); LENGTH],
        }
    }
}

fn pack(flags: [bool; 8]) -> u8 {
    flags
        .iter()
        .rfold(0, |flags, &flag| flags << 1 | u8::from(flag))
}

impl Player {
    /// His flags as objects note them.
    pub fn stance(&self) -> u8 {
        pack([
            self.facing_left,
            self.airborne,
            self.rolling,
            self.on_object,
            self.roll_jumping,
            self.pushing,
            self.underwater,
            self.body.status.defeated,
        ])
    }

    pub(super) fn footprint(&self, pad: Pad) -> Footprint {
        let art_page = if let Art::Opaque(art) = self.body.art {
            (art >> 8) as u8
        } else {
            ART_PAGE
        };
        Footprint {
            pad,
            stance: self.stance(),
            powers: 0,
            in_front: self.body.in_front,
            art_page,
        }
    }

    pub(super) fn begin_trail(&self, world: &mut World) {
        world.restart_trail(self.body.position() + SIDEKICK_START);
    }

    pub(super) fn leave_trail(&self, world: &mut World) {
        let is_shared = world.rules.player.shares_camera;
        if is_shared && self.is_sidekick() {
            return;
        }
        self.trail(world).record(self.body.position());
        if is_shared || self.character == Character::Sonic {
            let PowerUps {
                shield,
                invincible,
                speed_shoes,
                elements: it,
            } = world.power_ups;
            let sliding = world.control.on_water_slide;
            world.follower.footprints.list[world.trail.place_of(0)] = Footprint {
                powers: pack([
                    shield,
                    invincible,
                    speed_shoes,
                    false,
                    it.fire,
                    it.lightning,
                    it.bubble,
                    sliding,
                ]),
                ..self.footprint(world.control.pad)
            };
        }
    }
}

impl World {
    pub(crate) fn footprint(&self, ticks_ago: u8) -> Footprint {
        self.follower.footprints.list[self.trail.place_of(ticks_ago)]
    }

    pub(super) fn restart_trail(&mut self, position: Vec2<Pixels>) {
        self.trail = Trail {
            next: 0,
            points: [position; LENGTH],
        };
        self.follower.footprints = Footprints::default();
    }
}
