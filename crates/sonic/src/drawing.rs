//! Who is drawn. The model makes no picture, but only what was on screen can be touched.

use crate::body::Space;
use crate::camera::{SCREEN, wrapped};
use crate::prelude::*;

const LAYERS: usize = 8;
const LAYER_CAPACITY: usize = 63;
/// The half height of every object that does not give its own.
const USUAL_HALF_HEIGHT: i16 = 32;
/// The screen's corner, in sprite coordinates.
pub const SCREEN_ORIGIN: Vec2<Pixels> = Vec2::new(px(128), px(128));

#[derive(Clone, Copy, Debug, Fields)]
struct Layer {
    length: u8,
    /// Those past the length are left from earlier ticks.
    slots: [Option<SlotId>; LAYER_CAPACITY],
}

#[derive(Clone, Debug, Fields)]
pub struct DrawQueue {
    layers: [Layer; LAYERS],
}

impl Default for DrawQueue {
    fn default() -> Self {
        Self {
            layers: [Layer {
                length: 0,
                slots: [None; LAYER_CAPACITY],
            }; LAYERS],
        }
    }
}

impl World {
    /// Asks for an object to be drawn in this tick.
    pub(crate) fn draw(&mut self, body: &Body) {
        self.draw_in_layer(body, body.layer);
    }

    /// For a group, whose parts have taken the place of its own layer.
    pub(crate) fn draw_in_layer(&mut self, body: &Body, layer: u8) {
        let (layers, mut number) = (&mut self.draw_queue.layers, usize::from(layer) % LAYERS);
        while self.rules.later.layers_spill
            && number + 1 < LAYERS
            && usize::from(layers[number].length) >= LAYER_CAPACITY
        {
            number += 1;
        }
        let layer = &mut layers[number];
        if let Some(place) = layer.slots.get_mut(usize::from(layer.length)) {
            *place = Some(body.slot);
            layer.length += 1;
        }
    }

    pub(crate) fn draw_other(&mut self, slot: SlotId) {
        let body = *self.body(slot);
        self.draw(&body);
    }

    pub(crate) fn draw_frozen_objects(&mut self) {
        for slot in self.objects.dynamic_slots() {
            if !self.objects.is_free(slot) && self.body(slot).render.on_screen {
                self.draw_other(slot);
            }
        }
    }

    /// Works out which of the objects that asked to be drawn are on screen. One that did not ask
    /// keeps its last answer.
    pub(crate) fn build_sprites(&mut self) {
        for layer in 0..LAYERS {
            let length = core::mem::take(&mut self.draw_queue.layers[layer].length);
            for place in 0..usize::from(length).min(LAYER_CAPACITY) {
                let queued = self.draw_queue.layers[layer].slots[place];
                if let Some(slot) = queued.filter(|_| self.rules.camera.exact_visibility) {
                    // Original bug: one that was deleted after it asked leaves this mark in its free slot.
                    self.body_mut(slot).render.on_screen = self.is_in_exact_view(self.body(slot));
                } else if let Some(slot) = queued.filter(|&slot| !self.objects.is_free(slot)) {
                    self.body_mut(slot).render.on_screen =
                        self.rules.cd.culls_when_drawn || self.is_in_view(slot);
                }
            }
        }
    }

    fn is_in_exact_view(&self, body: &Body) -> bool {
        let (width, height) = (body.half_width(), px(body.half_height.into()));
        if matches!(body.render.space, Space::Screen | Space::Background) {
            let seen = body.position() - SCREEN_ORIGIN;
            return !body.render.group
                || overlaps(seen.x, width, SCREEN.x) && overlaps(seen.y, height, SCREEN.y);
        }
        let seen = body.position() - self.camera.drawn_from;
        overlaps(seen.x, width, SCREEN.x)
            && self
                .camera
                .wrapped(seen.y + height)
                .within(SCREEN.y + height * 2)
    }

    fn is_in_view(&mut self, slot: SlotId) -> bool {
        let (body, from_copy) = (self.body(slot), self.rules.camera.draws_from_copy);
        let (origin, radii) = if body.render.group {
            (self.camera.position(), body.group_half_size())
        } else {
            let origin = if from_copy {
                self.camera.drawn_from
            } else {
                self.camera.position()
            };
            (
                origin,
                Vec2::new(body.half_width(), px(body.height_radius.into())),
            )
        };
        match body.render.space {
            Space::Screen if !body.render.group => return true,
            Space::Background | Space::FarBackground if !from_copy => {
                self.not_modelled("an object that scrolls with the background");
                return false;
            }
            _ => {}
        }
        let seen = body.position() - origin;

        let below_top = seen.y + USUAL_HALF_HEIGHT;
        overlaps(seen.x, radii.x, SCREEN.x)
            && if body.render.tall {
                overlaps(seen.y, radii.y, SCREEN.y)
            } else {
                let below_top = if from_copy {
                    wrapped(below_top)
                } else {
                    below_top
                };
                below_top.within(SCREEN.y + 2 * USUAL_HALF_HEIGHT)
            }
    }
}

fn overlaps(centre: Pixels, radius: Pixels, screen: Pixels) -> bool {
    centre + radius >= 0 && centre - radius < screen
}
