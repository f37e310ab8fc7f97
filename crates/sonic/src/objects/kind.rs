//! What makes a type a kind of object.

use super::Kind;
use crate::prelude::*;

pub trait Behaviour: Fields + Copy + Default {
    /// The stages of its life, in order. It is born in the first.
    type Stage: Named;

    fn tick(&mut self, stage: Self::Stage, body: &mut Body, world: &mut World);

    /// Where it keeps its place among the stages.
    fn stage_of(body: &Body) -> u8 {
        body.stage
    }

    /// Tells it what a player's touch has done, beyond what that did to its body.
    fn notice(&mut self, _notice: Notice) {}

    /// The hits that it can still take, if it is a boss that is drawn as a group.
    fn group_hits(&mut self) -> Option<&mut u8> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The player in this slot has taken or broken it.
    TakenBy(SlotId),
    /// Whether its weapon has just hurt a player.
    HurtPlayer(bool),
}

/// One of the variants of [`Kind`].
pub trait IsKind: Into<Kind> {
    fn within(kind: &Kind) -> Option<&Self>;
    fn within_mut(kind: &mut Kind) -> Option<&mut Self>;
}

/// An object without a model. It has a body, which the player can touch, and its turns are borrowed.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Foreign {
    pub id: u32,
    group_hits: u8,
    /// What it has been told since its last turn.
    taken_by: Option<SlotId>,
    hurt_player: Option<bool>,
    /// For "game over": whose game it was.
    pub lost_by: Option<SlotId>,
    /// For a part: its whole.
    pub made_by: Option<SlotId>,
    /// For a capsule: its button has been pressed.
    pub opened: Option<bool>,
    /// For one whose art is loaded frame by frame: where it has room for that.
    pub art_room: Option<u16>,
    pub art_berth: u8,
}

impl Foreign {
    pub fn new(id: u32) -> Self {
        Self {
            id,
            ..Self::default()
        }
    }

    pub fn notice(&mut self, notice: Notice) {
        match notice {
            Notice::TakenBy(player) => self.taken_by = Some(player),
            Notice::HurtPlayer(hurt) => self.hurt_player = Some(hurt),
        }
    }

    pub fn group_hits(&mut self) -> Option<&mut u8> {
        Some(&mut self.group_hits)
    }
}

/// Declares `Kind`, which holds any object's own state, and `KindName`, which names it.
macro_rules! kinds {
    ($($group:ident { $($kind:ident,)* })*) => {
        use lockstep_mechanics::inspect::{KindFields, Raw, fields_of};
        use crate::prelude::*;

        #[derive(Clone, Copy, Debug)]
        pub enum Kind {
            Free,
            Player,
            Foreign(Foreign),
            $($($kind($group::$kind),)*)*
        }

        /// There are too many for an ordinal of one byte: take `as usize`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Fields)]
        pub enum KindName {
            Free,
            Player,
            Tails,
            Knuckles,
            /// A player's slot without him. Objects still read and write it.
            NoPlayer,
            NoSidekick,
            Foreign,
            $($($kind,)*)*
        }

        impl KindName {
            pub fn fresh(self) -> Kind {
                match self {
                    Self::Free | Self::NoPlayer | Self::NoSidekick => Kind::Free,
                    Self::Player | Self::Tails | Self::Knuckles => Kind::Player,
                    Self::Foreign => Kind::Foreign(Foreign::default()),
                    $($(Self::$kind => Kind::$kind(Default::default()),)*)*
                }
            }

            pub fn describe(self) -> KindFields {
                let (fields, stages) = match self {
                    Self::Free | Self::Player | Self::Tails | Self::Knuckles | Self::NoPlayer | Self::NoSidekick => Default::default(),
                    Self::Foreign => (fields_of::<Foreign>(), Default::default()),
                    $($(Self::$kind => (fields_of::<$group::$kind>(), <$group::$kind as Behaviour>::Stage::NAMES),)*)*
                };
                KindFields { name: Self::NAMES[self as usize], fields, stages }
            }
        }

        impl Kind {
            pub fn name(&self) -> KindName {
                match self {
                    Self::Free => KindName::Free,
                    Self::Player => KindName::Player,
                    Self::Foreign(_) => KindName::Foreign,
                    $($(Self::$kind(_) => KindName::$kind,)*)*
                }
            }

            pub fn tick(&mut self, body: &mut Body, world: &mut World) {
                match self {
                    Self::Free | Self::Player | Self::Foreign(_) => {}
                    $($(Self::$kind(it) => match Named::from_ordinal(<$group::$kind>::stage_of(body)) {
                        Some(stage) => it.tick(stage, body, world),
                        None => world.not_modelled("an object in a stage that its kind lacks"),
                    })*)*
                }
            }

            pub fn notice(&mut self, notice: Notice) {
                match self {
                    Self::Free | Self::Player => {}
                    Self::Foreign(it) => it.notice(notice),
                    $($(Self::$kind(it) => it.notice(notice),)*)*
                }
            }

            pub fn group_hits(&mut self) -> Option<&mut u8> {
                match self {
                    Self::Free | Self::Player => None,
                    Self::Foreign(it) => it.group_hits(),
                    $($(Self::$kind(it) => it.group_hits(),)*)*
                }
            }

            pub fn store(&self, out: &mut [Raw]) -> KindName {
                match self {
                    Self::Free | Self::Player => {}
                    Self::Foreign(it) => it.store(out),
                    $($(Self::$kind(it) => it.store(out),)*)*
                }
                self.name()
            }

            pub fn load(&mut self, raws: &[Raw]) {
                match self {
                    Self::Free | Self::Player => {}
                    Self::Foreign(it) => it.load(raws),
                    $($(Self::$kind(it) => it.load(raws),)*)*
                }
            }
        }

        $($(
            impl From<$group::$kind> for Kind {
                fn from(it: $group::$kind) -> Self {
                    Self::$kind(it)
                }
            }

            impl IsKind for $group::$kind {
                fn within(kind: &Kind) -> Option<&Self> {
                    if let Kind::$kind(it) = kind { Some(it) } else { None }
                }

                fn within_mut(kind: &mut Kind) -> Option<&mut Self> {
                    if let Kind::$kind(it) = kind { Some(it) } else { None }
                }
            }
        )*)*
    };
}

pub(super) use kinds;
