//! The puff of smoke from a badnik or a monitor. A badnik's lets an animal out.

use super::{Animal, Award};
use crate::prelude::*;

/// A short run of frames that ends in nothing.
pub struct Puff {
    pub look: Look,
    pub frames: u8,
    pub delay: i8,
}

pub const SMOKE: Puff = Puff {
    look: Look::new("explosion").layer(1).half_size(12, 12),
    frames: 5,
    delay: 7,
};

impl Puff {
    pub fn start(&self, body: &mut Body) {
        body.next_stage();
        body.dress(self.look);
        body.make_untouchable();
        (body.frame, body.animation.timer) = (0, self.delay);
    }

    pub fn fade(&self, body: &mut Body, world: &mut World) {
        if body.flick_through(self.frames, self.delay) {
            world.delete(body)
        } else {
            world.draw(body)
        }
    }
}

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    FreeingAnimal,
    Starting,
    Fading,
    /// Starts without a sound.
    Silent,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Explosion {
    pub award: Award,
    /// Once it has started, in games where that is apart from its stage.
    fading: bool,
}

impl Explosion {
    pub fn without_animal(world: &mut World, position: Vec2<Pixels>) {
        if let Some(smoke) = world.objects.spawn_at(position, Self::default()) {
            smoke.next_stage();
        }
    }

    pub fn replace_badnik(world: &mut World, slot: SlotId, award: Award) -> &mut Body {
        world.free_art_berth(slot);
        let badnik = world.objects.put(
            slot,
            Self {
                award,
                fading: false,
            },
        );
        (badnik.stage, badnik.status.defeated) = (0, true);
        badnik
    }
}

impl Behaviour for Explosion {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::FreeingAnimal {
            body.next_stage();
            world
                .objects
                .spawn_at(body.position(), Animal::from_badnik(self.award));
        }
        if stage != Stage::Fading && !core::mem::replace(&mut self.fading, true) {
            let in_front = body.in_front && world.rules.objects.smoke_keeps_depth;
            SMOKE.start(body);
            body.in_front = in_front;
            if stage == Stage::Silent {
                body.enter(stage);
            }
            body.animation.timer = world.rules.objects.first_smoke_delay;
        }
        SMOKE.fade(body, world);
    }
}
