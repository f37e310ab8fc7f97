//! Sets the two games' memories side by side. Only a byte that one of them has changed can have
//! begun to differ.

use lockstep_compare::{Actor, Finding, Reading};
use lockstep_mechanics::inspect::Unit;
use lockstep_profile::model::address_of;

use super::chart::{Role, number};
use super::naming::{Spot, object_name};
use super::side::Store;
use super::{BASE, Blame, Diff, HACK};
use crate::instruction::instruction_at;

/// The first write at which a byte's two histories part.
struct Parting {
    /// Its place in the log. Up to the first difference, the two logs are alike.
    index: usize,
    offset: usize,
    stores: [Option<Store>; 2],
}

impl Diff {
    /// Records the first difference that was not meant, and tells whether there is one.
    pub(super) fn compare(&mut self) -> bool {
        if self.sides[BASE].top != self.sides[HACK].top {
            let readings = [BASE, HACK].map(|it| match self.sides[it].top {
                Some(0) => (0, "the level's"),
                Some(other) => (other as i64, "a special stage's"),
                None => (-1, "none"),
            });
            self.report_apart("next_loop", readings);
            return true;
        }
        let (mut meant, mut first) = (Vec::new(), None::<Parting>);
        for offset in self.differing() {
            let parting = self.parting(offset);
            match self.ignored_by(&parting) {
                Some(ignore) => meant.push((ignore, offset)),
                None if first.as_ref().is_none_or(|it| parting.index < it.index) => {
                    first = Some(parting)
                }
                None => {}
            }
        }
        match &first {
            Some(parting) => self.report_parting(parting),
            None => meant
                .into_iter()
                .for_each(|(ignore, offset)| self.put_back(ignore, offset)),
        }
        first.is_some()
    }

    fn differing(&mut self) -> Vec<usize> {
        let ([base, hack], chart) = (&self.sides, &*self.chart);
        let in_hack = hack
            .changed
            .iter()
            .filter_map(|&it| chart.of_hack_offset(it.into()));
        let changed = base.changed.iter().map(|&it| it.into()).chain(in_hack);
        let is_equal = |offset: usize| {
            chart.expected(offset, base.ram()) == hack.ram()[chart.moved_offset(offset)]
        };
        let is_suspect = |&offset: &usize| match chart.role(offset) {
            None => false,
            Some(Role::NumberInLevels) if base.top != Some(0) => false,
            Some(Role::NumberInStages) if base.top.is_none_or(|it| it == 0) => false,
            Some(role) => !is_equal(offset) || (role == Role::Pointer && self.has_moved_code),
        };
        let mut suspects: Vec<usize> = changed.filter(is_suspect).collect();
        suspects.sort_unstable();
        suspects.dedup();
        suspects.retain(|&offset| {
            let stores = base
                .last_store(offset)
                .zip(hack.last_store(chart.moved_offset(offset)));
            match stores.zip(chart.role(offset)) {
                None => !is_equal(offset),
                Some(((ours, theirs), _)) if is_equal(offset) => {
                    self.pointers.is_left_behind(chart, ours, theirs)
                }
                Some(((ours, theirs), role)) => {
                    let mut are_one =
                        |(ours, theirs)| self.pointers.are_one_address(chart, role, ours, theirs);
                    let whole = || base.with_high_half(ours).zip(hack.with_high_half(theirs));
                    !(are_one((ours, theirs))
                        || role == Role::Scratch && whole().is_some_and(are_one))
                }
            }
        });
        suspects
    }

    fn parting(&self, offset: usize) -> Parting {
        let offsets = [offset, self.chart.moved_offset(offset)];
        let histories =
            [BASE, HACK].map(|it| self.sides[it].history(offsets[it]).collect::<Vec<_>>());
        let pairs = histories[BASE].iter().zip(&histories[HACK]);
        let mut alike = pairs
            .take_while(|(ours, theirs)| ours.1 == theirs.1)
            .count();
        if histories.iter().all(|it| it.len() == alike) {
            alike = alike.saturating_sub(1);
        }
        let indices = histories.each_ref().map(|it| Some(it.get(alike)?.0));
        // A side that wrote what was there already has still run its instruction.
        let store = |side: usize| match indices[side] {
            Some(index) => Some(self.sides[side].store(index)),
            None if alike == 0 => self.sides[side].last_store(offsets[side]),
            None => None,
        };
        Parting {
            index: indices[HACK].or(indices[BASE]).unwrap_or(usize::MAX),
            offset,
            stores: [BASE, HACK].map(store),
        }
    }

    /// The hack's instruction, or else where the base's lies in the hack.
    fn writer(&self, parting: &Parting) -> Option<u32> {
        let [ours, theirs] = parting.stores.map(|it| Some(it?.pc));
        theirs.or_else(|| {
            self.chart
                .relocation
                .as_ref()
                .map_or(ours, |it| it.forth(ours?))
        })
    }

    fn ignored_by(&self, parting: &Parting) -> Option<usize> {
        self.ignores.first()?;
        let spot = Spot::new(&self.chart, parting.offset, &self.sides);
        let named = self.sides[HACK].game.labels().zip(self.writer(parting));
        let labels =
            named.map(|(labels, pc)| [labels.before(pc).map(|it| it.0), labels.routine(pc)]);
        let labels: Vec<&str> = labels.into_iter().flatten().flatten().collect();
        self.ignores
            .iter()
            .position(|it| it.covers(parting.offset, &spot, &labels))
    }

    /// Undoes a change that was meant, so that it leads to no others.
    fn put_back(&mut self, ignore: usize, offset: usize) {
        let (base, chart) = (&self.sides[BASE], &*self.chart);
        let byte = match base.last_store(offset).zip(chart.role(offset)) {
            Some((store, role)) if role != Role::Id => {
                let value = self.pointers.translated(chart, role, store).to_be_bytes();
                value[4 - store.size + offset - store.offset]
            }
            // An address that only the hack has written over was right as it was.
            None if chart.role(offset) == Some(Role::Pointer) => {
                let (hack, at) = (&self.sides[HACK], chart.moved_offset(offset));
                let mut writes = hack.writes.iter().flat_map(super::side::bytes);
                writes
                    .find(|it| it.0 == at)
                    .map_or(base.ram()[offset], |it| it.1)
            }
            _ => chart.expected(offset, base.ram()),
        };
        self.sides[HACK].playback.machine_mut().ram_mut()[chart.moved_offset(offset)] = byte;
        self.ignores[ignore].count += 1;
    }

    fn report_parting(&mut self, parting: &Parting) {
        let ([base, hack], chart) = (&self.sides, &*self.chart);
        let spot = Spot::new(chart, parting.offset, &self.sides);
        let field = &spot.fields[0];
        let in_hack = |offset: usize| hack.ram()[chart.moved_offset(offset)];
        let read = |side: usize| {
            let byte = |offset: usize| {
                if side == BASE {
                    base.ram()[offset]
                } else {
                    in_hack(offset)
                }
            };
            let slot = spot
                .slot
                .map(|it| chart.slot(it).map(byte).collect::<Vec<_>>());
            let bits = number(field.bytes.clone().map(byte));
            let unused = 32 - 8 * field.bytes.len();
            let number = match (spot.place.zip(slot), field.unit) {
                (Some((place, slot)), _) => place.number(&slot),
                (_, Unit::Signed | Unit::Pixels | Unit::Speed) => {
                    ((bits << unused) as i32 >> unused).into()
                }
                _ => bits.into(),
            };
            let name = match spot.slot.filter(|&it| chart.id_bytes(it) == field.bytes) {
                Some(slot) => {
                    let id = [
                        chart.id_in(slot, base.ram()),
                        chart.id_in_hack(slot, hack.ram()),
                    ][side];
                    Some(object_name(chart, id, Some(slot), &hack.game).unwrap_or("none".into()))
                }
                None if field.unit == Unit::Sprites => self.sides[side].game.label(bits),
                None => None,
            };
            Reading { number, name }
        };
        let finding = Finding {
            owner: spot.slot.map(|slot| Actor {
                slot,
                name: spot.objects.first().cloned(),
            }),
            unit: field.unit,
            address: Some(address_of(chart.moved_offset(field.bytes.start))),
            size: field.bytes.len() as u8,
            writer_pc: self.writer(parting),
            written_in_step: parting.stores[HACK].is_some(),
            ..self.finding(&field.name, [BASE, HACK].map(read))
        };
        let base_writer = parting.stores[BASE]
            .map(|it| (it.pc, instruction_at(base.playback.machine(), it.pc).0));
        self.add(finding, base_writer, parting.index);
    }

    /// For a difference that is in no field.
    pub(super) fn report_apart(&mut self, what: &str, readings: [(i64, &str); 2]) {
        let readings = readings.map(|(number, name)| Reading {
            number,
            name: Some(name.into()),
        });
        self.add(self.finding(what, readings), None, usize::MAX);
    }

    fn finding(&self, field: &str, [game, model]: [Reading; 2]) -> Finding {
        Finding {
            // The two are compared as the next frame begins.
            frame: self.playback().frame().saturating_sub(1),
            step: "tick",
            actor: None,
            owner: None,
            field: field.into(),
            unit: Unit::Unsigned,
            address: None,
            size: 1,
            game,
            model,
            writer_pc: None,
            written_in_step: false,
        }
    }

    /// `index` is the place of the wrong write in the hack's log.
    fn add(&mut self, finding: Finding, base_writer: Option<(u32, String)>, index: usize) {
        let [base, hack] = &self.sides;
        let machine = hack.playback.machine();
        let is_writer = |it: &&_| {
            finding
                .writer_pc
                .is_some_and(|pc| self.changes_at(pc).any(|own| own == *it))
        };
        let last_run = hack.ran.iter().rfind(|it| it.1 <= index);
        let last_run = last_run.and_then(|it| self.changes_at(it.0).next());
        let change = self.changes.iter().find(is_writer).or(last_run);
        let lag = |side: &super::Side| side.playback.tally().lag_frames;
        self.blame = Blame {
            base_writer,
            change: change.map(|it| {
                (
                    it.bytes.start,
                    it.is_code
                        .then(|| instruction_at(machine, it.bytes.start).0),
                )
            }),
            lag_differs: self.leader.is_some()
                && lag(base).wrapping_sub(lag(hack)) != self.lag_apart,
        };
        let level = base
            .profile
            .level_in(base.ram())
            .filter(|_| base.ticking.or(base.top) == Some(0));
        self.report
            .add(finding, level.map(|it| it.id.clone()), (machine, false));
    }

    /// The changes that the instruction here is part of, or leads to.
    fn changes_at(&self, pc: u32) -> impl Iterator<Item = &lockstep_rebuilt::Change> {
        let changes = self.changes.iter();
        changes.filter(move |it| it.users.contains(&pc) || (it.is_code && it.bytes.contains(&pc)))
    }
}
