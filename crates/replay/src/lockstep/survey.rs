//! What a search needs to know of a game's objects and of the level that is being played.

use std::sync::Arc;

use lockstep_profile::model::Mark;
use lockstep_sonic::level::{PlacedKind, Placement};

use super::Lockstep;

/// The field in which a boss counts the hits that it can still take.
const HITS_FIELD: &str = "hits";
/// The fields by which an object counts its way through a stage.
const PROGRESS_FIELDS: [&str; 2] = ["phase", HITS_FIELD];

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Placed {
    pub id: u32,
    pub subtype: u8,
    pub x: i16,
    pub y: i16,
}

#[non_exhaustive]
pub struct Survey {
    /// The program, at the addresses where it runs.
    pub image: Arc<[u8]>,
    /// The instruction that gives an object its turn.
    pub turn: Option<u32>,
    pub ids_are_pointers: bool,
    /// The name and id of each object that has a model.
    pub modelled: Vec<(String, u32)>,
    /// Where in a slot an object keeps its progress.
    pub progress_bytes: Vec<usize>,
    /// Where in a slot a boss counts its hits.
    pub hits_byte: Option<usize>,
    pub placed: Vec<Placed>,
}

impl Lockstep {
    pub fn survey(&self) -> Survey {
        let (slots, marks) = (&self.subject.layout().slots, self.subject.marks());
        let is_turn = |&at: &u32| marks.at(at).any(|it| matches!(it, Mark::Turn { .. }));
        let ids = slots.kinds.iter().filter_map(|kind| kind.id);
        let progress = (slots.body.iter()).filter(|it| PROGRESS_FIELDS.contains(&&*it.field.name));
        let hits = slots.body.iter().find(|it| it.field.name == HITS_FIELD);
        let placed = |it: &Placement| {
            Some(Placed {
                id: match it.kind {
                    PlacedKind::Modelled(kind) => slots.kinds[kind].id?,
                    PlacedKind::Foreign(id) => id,
                },
                subtype: it.subtype,
                x: it.position.x.raw(),
                y: it.position.y.raw(),
            })
        };
        let named = |id| {
            let name = slots.name_of(id, None)?;
            let own = || {
                Some(
                    slots
                        .kinds
                        .iter()
                        .find(|it| it.id == Some(id))?
                        .name
                        .clone(),
                )
            };
            Some((slots.modelled(id, None).map(|_| name).or_else(own)?, id))
        };
        let (image, world) = self.subject.program();
        let placements = world.iter().flat_map(|it| &it.level().placements);
        Survey {
            image: image.clone(),
            turn: marks.addresses().find(is_turn),
            ids_are_pointers: slots.id.as_ref().is_some_and(|it| it.size == 4),
            modelled: ids.filter_map(named).collect(),
            progress_bytes: progress.flat_map(|it| it.bytes()).collect(),
            hits_byte: hits.map(|it| it.bytes().start),
            placed: placements.filter_map(placed).collect(),
        }
    }
}
