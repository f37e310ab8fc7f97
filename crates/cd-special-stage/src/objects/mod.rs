//! Every kind of object.

pub mod dust;
pub mod explosion;
pub mod item;
pub mod lost_ring;
pub mod shadow;
pub mod splash;
pub mod time_stone;
pub mod title_card;
pub mod ufo;

use alloc::vec;
use alloc::vec::Vec;

use lockstep_mechanics::inspect::{KindFields, Raw, fields_of};

use crate::prelude::*;

pub trait Behaviour {
    fn tick(&mut self, body: &mut Body, stage: &mut Stage);
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Free {}

/// An object without a model, which only an altered game has.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Foreign {
    id: u8,
}

impl Behaviour for Free {
    fn tick(&mut self, _: &mut Body, _: &mut Stage) {}
}

impl Behaviour for Foreign {
    fn tick(&mut self, _: &mut Body, _: &mut Stage) {}
}

macro_rules! kinds {
    ($($name:literal => $variant:ident($state:ty),)*) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Kind {
            $($variant($state),)*
        }

        enum Index {
            $($variant,)*
        }

        $(impl From<$state> for Kind {
            fn from(state: $state) -> Self {
                Self::$variant(state)
            }
        })*

        impl Kind {
            pub fn all_fields() -> Vec<KindFields> {
                vec![$(KindFields { name: $name, fields: fields_of::<$state>(), stages: &[] },)*]
            }

            pub fn tick(&mut self, body: &mut Body, stage: &mut Stage) {
                match self {
                    $(Self::$variant(state) => state.tick(body, stage),)*
                }
            }

            /// Returns its index.
            pub fn store(&self, out: &mut [Raw]) -> usize {
                match self {
                    $(Self::$variant(state) => {
                        state.store(out);
                        Index::$variant as usize
                    })*
                }
            }

            pub fn loaded(index: usize, raws: &[Raw]) -> Self {
                $(if index == Index::$variant as usize {
                    let mut state = <$state>::default();
                    state.load(raws);
                    return state.into();
                })*
                Self::default()
            }
        }
    };
}

kinds! {
    "free" => Free(Free),
    "foreign" => Foreign(Foreign),
    "sonic" => Sonic(crate::sonic::Sonic),
    "sonic_shadow" => SonicShadow(shadow::SonicShadow),
    "ufo" => Ufo(ufo::Ufo),
    "time_ufo" => TimeUfo(ufo::TimeUfo),
    "ufo_shadow" => UfoShadow(shadow::UfoShadow),
    "item" => Item(item::Item),
    "lost_ring" => LostRing(lost_ring::LostRing),
    "explosion" => Explosion(explosion::Explosion),
    "dust" => Dust(dust::Dust),
    "splash" => Splash(splash::Splash),
    "title_text" => TitleText(title_card::TitleText),
    "title_bar" => TitleBar(title_card::TitleBar),
    "time_stone" => TimeStone(time_stone::TimeStone),
    "near_sparkle" => NearSparkle(time_stone::NearSparkle),
    "far_sparkle" => FarSparkle(time_stone::FarSparkle),
}

impl Default for Kind {
    fn default() -> Self {
        Free {}.into()
    }
}

/// For an object that only sets itself up, and then does one thing.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Newness {
    has_begun: bool,
}

impl Newness {
    /// True in the first turn only.
    pub fn begins(&mut self) -> bool {
        !core::mem::replace(&mut self.has_begun, true)
    }
}
