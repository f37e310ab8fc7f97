//! Whether two values that differ are one address that has moved.
//!
//! Arithmetic alone never shows that: a speed can be altered by just as much as RAM was shifted. So
//! there must also be a sign that the value is an address.

use std::collections::BTreeSet;
use std::sync::Arc;

use lockstep_media::Labels;
use lockstep_profile::is_in_ram;
use lockstep_profile::model::offset_of;
use lockstep_rebuilt::names_all_code;

use super::chart::{Chart, Role};
use super::side::Store;
use crate::Game;

/// A long that is a multiple of this is more likely a fixed-point number than an address.
const ROUND: u32 = 0x400;
const HEADER_SIZE: u32 = 0x200;

#[derive(Clone)]
pub struct Pointers {
    /// Of the base and of the hack, where they name all of the ROM.
    labels: [Option<Arc<Labels>>; 2],
    /// The pairs that have been shown to be addresses, so that their copies are too.
    proven: Arc<BTreeSet<(u32, u32)>>,
}

impl Pointers {
    pub fn new(games: [&Game; 2]) -> Self {
        Self {
            labels: games.map(|it| it.labels().filter(|it| names_all_code(it)).cloned()),
            proven: Arc::default(),
        }
    }

    pub fn count(&self) -> usize {
        self.proven.len()
    }

    pub fn are_one_address(
        &mut self,
        chart: &Chart,
        role: Role,
        ours: Store,
        theirs: Store,
    ) -> bool {
        let is_same_store =
            ours.size == theirs.size && chart.moved_offset(ours.offset) == theirs.offset;
        let (pair, size) = ((ours.new, theirs.new), ours.size);
        if !is_same_store
            || size == 1
            || !self.is_same_place(chart, extended(ours.new, size), extended(theirs.new, size))
        {
            return false;
        }
        let is_proven = self.proven.contains(&pair);
        let is_address = (stores_address_register(ours) && stores_address_register(theirs))
            || (is_proven && (size == 4 || role == Role::Scratch))
            || (is_step(ours) && self.proven.contains(&(ours.old, theirs.old)))
            || looks_like_address(chart, role, ours, self.is_labelled(theirs.new));
        if is_address && !is_proven {
            Arc::make_mut(&mut self.proven).insert(pair);
        }
        is_address
    }

    /// Whether the hack has stored the base's own address, of something that is no longer there.
    pub fn is_left_behind(&self, chart: &Chart, ours: Store, theirs: Store) -> bool {
        let has_moved = || {
            chart
                .relocation
                .as_ref()?
                .forth(ours.new)
                .filter(|&it| it != ours.new)
        };
        (ours.size, theirs.size, ours.new) == (4, 4, theirs.new)
            && ours.new >= HEADER_SIZE
            && has_moved().is_some()
            && !self.is_same_place(chart, ours.new, theirs.new)
    }

    /// What the hack would have stored in the base's place.
    pub fn translated(&self, chart: &Chart, role: Role, ours: Store) -> u32 {
        let address = extended(ours.new, ours.size);
        let moved = match &chart.relocation {
            _ if is_in_ram(address) => {
                Some(ours.new & !0xFFFF | chart.moved_offset(offset_of(address)) as u32)
            }
            Some(relocation) => relocation.label(address),
            None => None,
        };
        let is_address = |&moved: &u32| {
            ours.size > 1
                && (stores_address_register(ours)
                    || looks_like_address(chart, role, ours, self.is_labelled(moved)))
        };
        moved.filter(is_address).unwrap_or(ours.new)
    }

    /// `None` without the hack's symbols.
    fn is_labelled(&self, address: u32) -> Option<bool> {
        Some(matches!(
            self.labels[1].as_ref()?.before(address),
            Some((_, 0))
        ))
    }

    fn is_same_place(&self, chart: &Chart, ours: u32, theirs: u32) -> bool {
        let Some(relocation) = chart
            .relocation
            .as_ref()
            .filter(|_| ours >> 24 == theirs >> 24)
        else {
            return false;
        };
        let (ours, theirs) = (ours & 0xFF_FFFF, theirs & 0xFF_FFFF);
        if is_in_ram(ours) || is_in_ram(theirs) {
            return is_in_ram(ours & theirs)
                && chart.moved_offset(offset_of(ours)) == offset_of(theirs);
        }
        let by_label = || {
            let (name, offset) = self.labels[0].as_ref()?.before(ours)?;
            Some(self.labels[1].as_ref()?.get(name)? + offset == theirs)
        };
        relocation.is_same_place(ours, theirs) || by_label() == Some(true)
    }
}

/// As the 68000 makes an address of a word.
fn extended(value: u32, size: usize) -> u32 {
    if size == 2 {
        value as i16 as u32
    } else {
        value
    }
}

fn stores_address_register(store: Store) -> bool {
    matches!(store.opcode >> 12, 2 | 3) && store.opcode & 0x38 == 0x08
}

/// `move.l (sp)` or `move.l (sp)+`.
fn is_from_stack(store: Store) -> bool {
    store.opcode & 0xF037 == 0x2017
}

/// An addition or a subtraction in place.
fn is_step(store: Store) -> bool {
    matches!(store.opcode >> 8, 0x04 | 0x06) || matches!(store.opcode >> 12, 5 | 9 | 0xD)
}

/// For a constant, or a value from a table.
fn looks_like_address(chart: &Chart, role: Role, store: Store, is_labelled: Option<bool>) -> bool {
    let address = extended(store.new, store.size);
    let offset = offset_of(address);
    let is_slot = is_in_ram(address)
        && chart
            .slot_at(offset)
            .is_some_and(|it| chart.slot(it).start == offset);
    let is_round = address.is_multiple_of(ROUND);
    match (role, store.size) {
        (Role::Pointer, 4) => true,
        (Role::Scratch, _) if is_slot => true,
        // A return address has no label.
        (Role::Scratch, 4) if !is_in_ram(address) && is_from_stack(store) => !is_round,
        (Role::Scratch, 4) if !is_in_ram(address) => is_labelled.unwrap_or(!is_round),
        (Role::Scratch, 4) => is_labelled.unwrap_or(true) && !is_round,
        _ => false,
    }
}
