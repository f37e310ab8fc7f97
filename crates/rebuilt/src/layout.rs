//! A game's profile, with the addresses, fields and ids of a hack that was rebuilt from it.

use std::collections::{BTreeMap, BTreeSet};

use lockstep_media::Labels;
use lockstep_profile::{KnownLabels, Moves, Profile, is_in_ram};

use crate::program::{Operand, Program, is_call};
use crate::relocation::Relocation;

/// A label with this before a symbol's name says where that is, over all else.
const OWN_PREFIX: &str = "lockstep_";
/// The symbols of this family are numbers, not addresses.
const ART: &str = "art_";
/// No instruction is ever here.
const NEVER: u32 = 1;
/// A file with fewer labels in the ROM is a list of corrections.
const FEWEST_OF_A_BUILD: usize = 100;
/// Fewer instructions do not show that a field has moved.
const FEWEST_USES: u32 = 3;
const LARGEST_SLOT: u32 = 0x100;
const MOST_MISSING_SHOWN: usize = 8;

#[non_exhaustive]
pub struct Resolved {
    /// Or why the game cannot be followed at all.
    pub profile: Result<Profile, String>,
    /// The symbols that were not found.
    pub missing: Vec<String>,
    pub has_moved: bool,
}

impl Resolved {
    /// What to tell someone whose run needs a symbol that is missing.
    pub fn advice(&self) -> String {
        let Some(first) = self.missing.first() else {
            return String::new();
        };
        let shown = &self.missing[..self.missing.len().min(MOST_MISSING_SHOWN)];
        let more = match self.missing.len() - shown.len() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        format!(
            ". Not found: {}{more}. Mark each in the source with a label such as {OWN_PREFIX}{first}, and give --symbols (see docs/hacks.md)",
            shown.join(", ")
        )
    }
}

/// Whether these are an assembler's own, so that an address without a label is nothing's start.
pub fn names_all_code(labels: &Labels) -> bool {
    labels.iter().filter(|it| !is_in_ram(it.0)).count() >= FEWEST_OF_A_BUILD
}

/// False for the symbols of another build, by which calls lead to no label.
pub fn labels_fit(labels: &Labels, rom: &[u8]) -> bool {
    let program = Program::new(rom);
    let calls = program
        .instructions()
        .filter(|&at| is_call(program.words[at]));
    let targets = calls.filter_map(|at| match program.operands(at).next()? {
        // Art can pass for calls, but seldom for calls of an instruction.
        Operand::Address(target) => program.length(target as usize / 2).map(|_| target),
        _ => None,
    });
    let targets: BTreeSet<u32> = targets.collect();
    let is_named = |&&target: &&u32| matches!(labels.before(target), Some((_, 0)));
    !names_all_code(labels) || 3 * targets.iter().filter(is_named).count() >= 2 * targets.len()
}

pub fn resolve(original: &Profile, relocation: &Relocation, labels: Option<&Labels>) -> Resolved {
    let label = |name: &str| labels?.get(name);
    let (known, mut addresses, mut missing) = (&original.known_labels, BTreeMap::new(), Vec::new());
    for (name, address) in original.symbols.iter() {
        let as_original = |found: u32| address & !0xFF_FFFF | found;
        let marked =
            label(&format!("{OWN_PREFIX}{name}")).or_else(|| label(known.symbols.get(name)?));
        let found = match marked {
            _ if name.starts_with(ART) => Some(address),
            Some(marked) => Some(as_original(marked)),
            None => relocation
                .label(address)
                .or_else(|| label(name).map(as_original)),
        };
        // A hack that has lost an act's end only counts fewer acts.
        match found.or(original.act_finished_at.contains(&address).then_some(NEVER)) {
            Some(found) => _ = addresses.insert(name.to_owned(), found),
            None => missing.push(name.to_owned()),
        }
    }
    let is_elsewhere = |(name, &found): (&String, &u32)| {
        found != NEVER && original.symbols.get(name) != Some(found)
    };
    let moves = slot_fields(original, relocation, labels).map(|(fields, slot_size)| Moves {
        ram: relocation.moves.ram.clone(),
        ids: object_ids(original, relocation, &addresses).unwrap_or_default(),
        fields,
        slot_size,
    });
    Resolved {
        has_moved: addresses.iter().any(is_elsewhere) || moves != Ok(Moves::default()),
        profile: moves.and_then(|moves| original.rebuilt(addresses, moves)),
        missing,
    }
}

/// Where each byte of a slot has gone, and the slot's size if that has changed.
fn slot_fields(
    original: &Profile,
    relocation: &Relocation,
    labels: Option<&Labels>,
) -> Result<(Vec<u32>, Option<u32>), String> {
    let KnownLabels {
        fields, slot_size, ..
    } = &original.known_labels;
    let (table, size) = (original.objects.address, original.objects.slot_size);
    let by_use = |offset: u32| {
        let winner = relocation.references.fields.winner(offset)?;
        (winner.votes >= FEWEST_USES || winner.number == offset).then_some(winner.number)
    };
    let constant = |name: &String| labels?.constant(name);
    let new_size = slot_size
        .as_ref()
        .and_then(constant)
        .or(by_use(size))
        .unwrap_or(size);
    let mut places: Vec<Option<u32>> = (0..size).map(by_use).collect();
    for (field, name) in fields {
        if let Some((value, offset)) = original
            .value(&format!("slot0.{field}"))
            .zip(constant(name))
        {
            places[(value.address() - table) as usize] = Some(offset);
        }
    }
    // A byte that nothing names goes with the one before it, unless that place is another's.
    for offset in 0..size as usize {
        let after_previous = offset
            .checked_sub(1)
            .and_then(|it| places[it]?.checked_add(1));
        let is_free = |it: &u32| *it < new_size && !places.contains(&Some(*it));
        let mut guesses = after_previous
            .into_iter()
            .chain([offset as u32])
            .chain(0..new_size.min(LARGEST_SLOT));
        places[offset] = places[offset].or_else(|| guesses.find(is_free));
    }
    let is_sound = |offset: usize| {
        places[offset].is_some_and(|it| it < new_size)
            && !places[..offset].contains(&places[offset])
    };
    if new_size > LARGEST_SLOT {
        return Err(format!(
            "its slots seem to have ${new_size:X} bytes, and the limit is ${LARGEST_SLOT:X}"
        ));
    } else if let Some(offset) = (0..places.len()).find(|&it| !is_sound(it)) {
        return Err(format!(
            "the byte that the original has at ${offset:X} in a slot has no place of its own"
        ));
    }
    let mut places: Vec<u32> = places.into_iter().flatten().collect();
    if places.iter().copied().eq(0..size) {
        places.clear();
    }
    Ok((places, (new_size != size).then_some(new_size)))
}

/// The ids whose code now has another place in the index.
fn object_ids(
    original: &Profile,
    relocation: &Relocation,
    addresses: &BTreeMap<String, u32>,
) -> Option<BTreeMap<u32, u32>> {
    let index = original.known_labels.object_index.as_ref()?;
    let (ours, theirs) = (original.symbols.get(&index.at)?, *addresses.get(&index.at)?);
    let entry = |program: &Program, table: u32, id: u32| {
        program.long((table / 2 + 2 * (id - index.first_id)) as usize)
    };
    let ids = index.first_id..index.first_id + index.count;
    let renumbered = |id: u32| {
        let code = entry(&relocation.base, ours, id)?;
        // Unused ids share their code, which so tells nothing.
        let is_shared = ids
            .clone()
            .any(|it| it != id && entry(&relocation.base, ours, it) == Some(code));
        let moved = relocation.label(code).filter(|_| !is_shared)?;
        let leads_there = |it: &u32| entry(&relocation.hack, theirs, *it) == Some(moved);
        let new = [id]
            .into_iter()
            .chain(index.first_id..0x100)
            .find(leads_there)?;
        (new != id).then_some((id, new))
    };
    Some(ids.clone().filter_map(renumbered).collect())
}
