//! What is far away looks small, and is drawn behind what is near.

use crate::maths::distance;
use crate::prelude::*;

const LAYERS: usize = 64;
const LAYER_DEPTH: u32 = 64;
/// The last place in a layer only ever ends its list.
const PLACES: usize = 8;
/// From each of these distances on, the next smaller picture is used.
const SHRINKS_AT: [u32; 9] = [16, 32, 64, 128, 256, 512, 768, 1024, 1280];

/// The slots in each layer, up to the first gap.
#[derive(Clone, Debug, Fields)]
pub struct DrawOrder {
    layers: [[Option<u8>; PLACES]; LAYERS],
}

impl Default for DrawOrder {
    fn default() -> Self {
        Self {
            layers: [[None; _]; _],
        }
    }
}

impl DrawOrder {
    pub fn clear(&mut self) {
        self.layers.iter_mut().for_each(|layer| layer[0] = None);
    }

    /// In a full layer it takes the last one's place.
    fn add(&mut self, slot: usize, distance: u32) {
        let layer = &mut self.layers[((distance / LAYER_DEPTH) as usize).min(LAYERS - 1)];
        let place = layer[..PLACES - 2]
            .iter()
            .take_while(|it| it.is_some())
            .count();
        (layer[place], layer[place + 1]) = (Some(slot as u8), None);
    }
}

impl Stage {
    /// Gives something out on the floor its place on the screen, its layer, and the animation of its `size`.
    pub(crate) fn show_at_distance(&mut self, body: &mut Body, size: &mut u8) {
        let sonic = self.table[slots::SONIC].body.place();
        let distance = distance(body.place(), sonic);
        self.draw_order.add(body.slot, distance);
        let wanted = SHRINKS_AT.iter().filter(|&&from| distance >= from).count() as u8;
        if core::mem::replace(size, wanted) != wanted {
            body.switch_to(wanted, self);
        }
        self.camera.project(body, sonic);
    }

    /// A UFO that has been deleted since its turn is drawn too, from its blank slot.
    pub(crate) fn draw_ufos(&mut self) {
        for layer in self.draw_order.layers {
            for link in layer.into_iter().take_while(Option::is_some) {
                if let Some(&mut mut body) = self.table.linked(link) {
                    body.draw(self);
                    self.table
                        .linked(link)
                        .into_iter()
                        .for_each(|it| *it = body);
                }
            }
        }
    }
}
