//! The world as a comparison sees it.

use alloc::vec::Vec;

use lockstep_mechanics::inspect::{
    FieldList, Host, KindFields, Model, Raw, SlotChange, StrayWrite, fields_of,
};

use crate::objects::{Kind, KindName};
use crate::player::{Character, PlayerSlot, PlayerStage};
use crate::prelude::*;
use crate::{Inputs, Pass, Work};

impl KindName {
    fn is_player(self) -> bool {
        matches!(
            self,
            Self::Player | Self::Tails | Self::Knuckles | Self::NoPlayer | Self::NoSidekick
        )
    }
}

impl World {
    pub(crate) fn kind_in(&self, slot: SlotId) -> KindName {
        match &self.objects.slot(slot).kind {
            Kind::Player => match self.player_in(slot).character {
                Character::Sonic => KindName::Player,
                Character::Tails => KindName::Tails,
                Character::Knuckles => KindName::Knuckles,
            },
            Kind::Free if slot == SlotId::PLAYER => KindName::NoPlayer,
            Kind::Free if self.rules.table.is_player(slot) => KindName::NoSidekick,
            kind => kind.name(),
        }
    }
}

impl Model for World {
    type Pass = Pass;
    type Work = Work;
    type Inputs = Inputs;

    fn pass(&mut self, pass: Pass, host: &mut impl Host<Self>) -> Option<Pass> {
        self.run_pass(pass, host)
    }

    fn interrupt(&mut self, work: Work) {
        self.run_interrupt(work);
    }

    fn inputs_mut(&mut self) -> &mut Inputs {
        &mut self.inputs
    }

    fn gap(&self) -> Option<&'static str> {
        self.gap
    }

    fn slot_fields() -> (FieldList, Vec<KindFields>) {
        let describe = |&name: &KindName| match name {
            _ if name.is_player() => KindFields {
                name: KindName::NAMES[name as usize],
                fields: fields_of::<PlayerSlot>(),
                stages: PlayerStage::NAMES,
            },
            _ => name.describe(),
        };
        (
            fields_of::<Body>(),
            KindName::ALL.iter().map(describe).collect(),
        )
    }

    fn store_slot(&self, slot: usize, out: &mut [Raw]) -> usize {
        let slot = SlotId::new(slot);
        let (shared, own) = out.split_at_mut(Body::COUNT);
        self.body(slot).store(shared);
        let name = self.kind_in(slot);
        if name.is_player() {
            self.player_slot(slot).store(&mut own[..PlayerSlot::COUNT]);
        } else {
            self.objects.slot(slot).kind.store(own);
        }
        name as usize
    }

    fn load_slot(&mut self, slot: usize, kind: usize, raws: &[Raw]) {
        let (slot, name) = (SlotId::new(slot), KindName::ALL[kind]);
        let (shared, own) = raws.split_at(Body::COUNT);
        self.body_mut(slot).load(shared);
        if name.is_player() && self.rules.table.is_player(slot) {
            let mut loaded = self.player_slot(slot);
            loaded.load(&own[..PlayerSlot::COUNT]);
            loaded.player.character = match name {
                KindName::Tails => Character::Tails,
                KindName::Knuckles => Character::Knuckles,
                _ => Character::Sonic,
            };
            self.set_player_slot(slot, loaded);
        }
        let kind = &mut self.objects.slot_mut(slot).kind;
        *kind = name.fresh();
        kind.load(own);
    }

    fn take_slot_change(&mut self, slot: usize, former: &mut [Raw]) -> Option<SlotChange> {
        let slot = SlotId::new(slot);
        let history = self.objects.take_history(slot);
        if self.rules.table.is_player(slot) {
            return Some(SlotChange::default());
        }
        history.map(|history| SlotChange {
            wiped: history.wiped,
            former_kind: history.former.map(|kind| kind.store(former) as usize),
        })
    }

    fn take_stray_write(&mut self, own: &mut [Raw]) -> Option<StrayWrite> {
        let (slot, kind) = self.objects.take_stray()?;
        Some(StrayWrite {
            slot: slot.index(),
            kind: kind.store(own) as usize,
        })
    }

    fn admit_gap(&mut self, what: &'static str) {
        self.not_modelled(what);
    }
}
