//! The number that floats up from something destroyed.

use lockstep_mechanics::inspect::{Raw, Scalar, Unit};

use crate::prelude::*;

const LOOK: Look = Look::new("points").layer(1).half_width(8);
const RISE: Speed = Speed::px(-3);
const GRAVITY: Speed = Speed::from_raw(0x18); // 0.09375 px/tick²
/// From this many badniks in one flight on, each is worth 10,000.
const JACKPOT_CHAIN: u16 = 16;

/// A number of points, by its picture. An object that blows itself up may leave any value here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Award(u16);

impl Scalar for Award {
    const UNIT: Unit = Unit::Unsigned;
    const BYTES: u8 = 2;

    #[inline]
    fn to_raw(self) -> Raw {
        self.0.into()
    }

    fn from_raw(raw: Raw) -> Self {
        Self(raw as u16)
    }
}

impl Award {
    pub const HUNDRED: Self = Self(0);
    pub const TWO_HUNDRED: Self = Self(1);
    pub const FIVE_HUNDRED: Self = Self(2);
    pub const THOUSAND: Self = Self(3);
    pub const TEN: Self = Self(4);
    pub const TEN_THOUSAND: Self = Self(5);

    /// Scores one more of the things destroyed since the player last landed.
    pub fn next_in_chain(world: &mut World) -> Self {
        world.tally.chain = world.tally.chain.wrapping_add(1);
        let (award, points) = match world.tally.chain {
            1 => (Self::HUNDRED, 100),
            2 => (Self::TWO_HUNDRED, 200),
            3 => (Self::FIVE_HUNDRED, 500),
            JACKPOT_CHAIN.. => (Self::TEN_THOUSAND, 10_000),
            _ => (Self::THOUSAND, 1000),
        };
        world.add_points(points);
        award
    }
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Rising,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Points {
    /// The signpost that it came from.
    pub made_by: Option<SlotId>,
}

impl Points {
    /// A broken block scores like a badnik. Original quirk: with no room for the number, it scores nothing.
    pub fn for_block(world: &mut World, position: Vec2<Pixels>) {
        if world.objects.next_free().is_some() {
            let award = Award::next_in_chain(world);
            Self::show(world, position, award);
        }
    }

    pub fn show(world: &mut World, position: Vec2<Pixels>, award: Award) {
        if let Some(points) = world.objects.spawn_at(position, Self::default()) {
            points.frame = award.0 as u8;
        }
    }
}

impl Behaviour for Points {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let in_front = world.rules.objects.points_in_front;
        if stage == Stage::Starting {
            body.next_stage();
            body.dress(Look { in_front, ..LOOK });
            body.speed.y = RISE;
        }
        if body.speed.y.is_negative() {
            body.fall(GRAVITY)
        } else {
            world.delete(body);
            if in_front {
                return;
            }
        }
        world.draw(body);
    }
}
