//! Telling a rebuilt hack from an edited copy, and giving it a profile.

use std::sync::Arc;

use lockstep_media::rom::Difference;
use lockstep_media::{Labels, Rom, RomFolder};
use lockstep_rebuilt::{Relocation, has_sonic_engine, likest, resolve};

use crate::{Error, Game, Result, catalogue};

/// A copy that differs from its dump in fewer bytes has most likely been edited in place.
const MOST_EDITED: usize = 64 << 10;

/// What is known of a game that was rebuilt.
pub struct Rebuilt {
    /// From its original.
    pub relocation: Arc<Relocation>,
    /// Empty unless some symbols were not found.
    pub advice: String,
}

impl Rebuilt {
    pub fn differences(&self) -> Vec<Difference> {
        let changes = self.relocation.changes().into_iter();
        changes
            .map(|it| Difference {
                range: it.bytes,
                exact: true,
            })
            .collect()
    }
}

pub fn is_like_demo(rom: &Rom) -> bool {
    let title = lockstep_demo::CARTRIDGE[0x120..0x150].as_ref();
    rom.bytes().get(0x120..0x150) == Some(title)
}

pub fn recognise(
    rom: Rom,
    labels: Option<Labels>,
    base: Option<&Game>,
    folder: &RomFolder,
) -> Result<Game> {
    let edits = rom.differences(None);
    let is_known = rom.dump().is_some();
    if is_known && edits.iter().all(|it| it.exact) {
        return Ok(Game::from_rom(rom)?.with_labels(labels));
    }
    let is_small_edit =
        is_known && edits.iter().map(|it| it.range.len()).sum::<usize>() <= MOST_EDITED;
    let is_plausible = |it: &Rom| {
        !is_small_edit || it.dump().map(|it| it.game()) == rom.dump().map(|it| it.game())
    };
    let likest_of = |mut originals: Vec<Rom>| {
        originals.retain(is_plausible);
        // An edited copy of a revision that is not at hand is no rebuilt copy of the other.
        let has_own = !is_small_edit || originals.iter().any(|it| it.dump() == rom.dump());
        let place = likest(
            rom.bytes(),
            originals.iter().map(Rom::bytes).filter(|_| has_own),
        )?;
        Some(originals.swap_remove(place))
    };
    let demo = Game::demo();
    let at_hand = base.into_iter().chain([&demo]).filter_map(Game::rom);
    let at_hand = at_hand.filter(|it| it.dump().is_some() && !it.is_modified());
    let original =
        likest_of(at_hand.cloned().collect()).or_else(|| likest_of(folder.originals(catalogue())));
    let Some(original) = original else {
        let obstacle = (!is_small_edit && has_sonic_engine(rom.bytes())).then(|| {
            Error::Unresolved(format!(
                "{} seems to be a rebuilt hack. Its addresses are found by setting it beside its original, \
                 and no game in the ROM folder {} has half of its code in common with it",
                rom.path().display(),
                folder.path().display()
            ))
        });
        return Ok(Game::from_rom(rom)?
            .with_labels(labels)
            .with_obstacle(obstacle));
    };
    set_beside(rom, labels, original)
}

fn set_beside(rom: Rom, labels: Option<Labels>, original: Rom) -> Result<Game> {
    let relocation = Relocation::between(original.bytes(), rom.bytes());
    let dump = original
        .dump()
        .cloned()
        .expect("an original is a known dump");
    let original = Game::from_rom(original)?;
    let resolved = resolve(
        original.profile_for("a hack")?,
        &relocation,
        labels.as_ref(),
    );
    if !resolved.has_moved && rom.dump() == Some(&dump) {
        return Ok(Game::from_rom(rom)?.with_labels(labels));
    }
    let rebuilt = Rebuilt {
        relocation: relocation.into(),
        advice: resolved.advice(),
    };
    let game = Game::from_rom(rom.rebuilt_from(&dump))?.with_labels(labels);
    Ok(game.into_rebuilt(rebuilt, resolved.profile))
}
