//! The game beside the model at one moment, for showing to a person.

use std::any::Any;
use std::sync::Arc;

use lockstep_compare::{Comparison, Reading};
use lockstep_mechanics::inspect::Unit;
use lockstep_profile::model::{Context, Layout, Place, Seeded};
use lockstep_sonic::{Outline, World};

#[derive(Clone)]
pub struct Sight {
    /// The game's boxes. Their places are the game's own, and their sizes the model's.
    pub outlines: Vec<Outline>,
    /// The model's, on the game's screen.
    pub model_outlines: Vec<Outline>,
    layout: Arc<Layout>,
    context: Context,
    game: Arc<[u8]>,
    model: Arc<[u8]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldPair {
    pub name: String,
    pub unit: Unit,
    pub size: u8,
    pub game: Reading,
    pub model: Reading,
}

impl Sight {
    pub(super) fn new<M: Seeded + 'static>(
        comparison: &Comparison<M>,
        layout: Arc<Layout>,
        game: Option<&[u8]>,
    ) -> Self {
        fn world(model: &dyn Any) -> Option<&World> {
            model.downcast_ref()
        }
        let (model, image, context) = comparison.model();
        let as_game = game.map(|ram| comparison.model_of(ram));
        let viewer = world(as_game.as_ref().unwrap_or(model));
        let outlines = |of: Option<&World>| {
            let worlds = of.zip(viewer);
            worlds.map_or_else(Vec::new, |(world, viewer)| world.outlines(viewer))
        };
        let image: Arc<[u8]> = image.into();
        Self {
            outlines: outlines(viewer),
            model_outlines: outlines(world(model)),
            layout,
            context: context.clone(),
            game: game.map_or_else(|| image.clone(), Arc::from),
            model: image,
        }
    }

    /// Whether the model is going its own way after a finding.
    pub fn is_drifting(&self) -> bool {
        !Arc::ptr_eq(&self.game, &self.model)
    }

    /// What the game has in a slot. `None` for a free one.
    pub fn name(&self, slot: usize) -> Option<String> {
        self.layout.slots.name_of(self.id(slot)?, Some(slot))
    }

    /// Whether the object in a slot has no model.
    pub fn is_borrowed(&self, slot: usize) -> bool {
        self.id(slot)
            .is_some_and(|id| self.layout.slots.modelled(id, Some(slot)).is_none())
    }

    /// The fields of the game's object in a slot, or else those outside the object table.
    pub fn fields(&self, slot: Option<usize>) -> Vec<FieldPair> {
        let slots = &self.layout.slots;
        let (places, stages, start) = match slot {
            None => (&self.layout.globals, &[][..], 0),
            Some(slot) if slot >= slots.count => return Vec::new(),
            Some(slot) => {
                let kind = &slots.kinds[slots.kind_in(slot, &self.game)];
                (&kind.all, kind.stages, slots.bytes_of(slot).start)
            }
        };
        let read = |place: &Place, memory: &[u8]| Reading {
            number: place.number(&memory[start..]),
            name: place
                .choice(&memory[start..], &self.context, stages)
                .map(String::from),
        };
        let pair = |place: &Place| FieldPair {
            name: place.field.name.clone(),
            unit: place.field.unit,
            size: place.size,
            game: read(place, &self.game),
            model: read(place, &self.model),
        };
        places.iter().map(pair).collect()
    }

    /// The game's and the model's byte at an address that is compared.
    pub fn bytes_at(&self, address: u32) -> [u8; 2] {
        [&self.game, &self.model].map(|memory| memory[self.layout.space.offset_of(address)])
    }

    fn id(&self, slot: usize) -> Option<u32> {
        let slots = &self.layout.slots;
        (slot < slots.count).then(|| slots.id_in(slot, &self.game))
    }
}
