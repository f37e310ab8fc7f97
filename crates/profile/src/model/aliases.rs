//! Objects that share an id, and are told apart by another of their bytes.

use serde::Deserialize;

/// Such an object counts as having an `id` of its own, which is the game's in its lowest byte.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Alias {
    id: u32,
    at: usize,
    mask: Option<u8>,
    between: [u8; 2],
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Aliases(Vec<Alias>);

impl Aliases {
    pub(super) fn moved(&self, moves: &crate::Moves) -> Self {
        let moved = |it: &Alias| Alias {
            id: it.id & !0xFF | moves.id(it.id & 0xFF),
            at: moves.field(it.at as u32) as usize,
            ..*it
        };
        Self(self.0.iter().map(moved).collect())
    }

    /// The id that the object in `slot` counts as having, given the game's.
    pub fn refine(&self, id: u32, slot: &[u8]) -> u32 {
        let fits = |it: &&Alias| {
            let byte = slot
                .get(it.at)
                .map(|byte| byte & it.mask.unwrap_or(u8::MAX));
            it.id & 0xFF == id
                && byte.is_some_and(|byte| (it.between[0]..=it.between[1]).contains(&byte))
        };
        self.0.iter().find(fits).map_or(id, |it| it.id)
    }
}
