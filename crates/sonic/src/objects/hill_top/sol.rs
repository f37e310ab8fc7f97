//! Sonic 1's Orbinaut with balls of fire. It drifts from the start, and its balls are animated.

use crate::objects::labyrinth::Orbinaut;
use crate::prelude::*;

type Stage = <Orbinaut as Behaviour>::Stage;

const LOOK: Look = Look::new("sol").layer(4).half_width(12);
const FRAMES: u8 = 4;
const ANIMATIONS: Animations = Animations::named("sol");
const FIREBALL_ANIMATIONS: Animations = Animations::named("sol_fireball");

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Sol {
    #[fields(flatten)]
    orbinaut: Orbinaut,
}

impl From<Orbinaut> for Sol {
    fn from(orbinaut: Orbinaut) -> Self {
        Self { orbinaut }
    }
}

impl AsMut<Orbinaut> for Sol {
    fn as_mut(&mut self) -> &mut Orbinaut {
        &mut self.orbinaut
    }
}

fn drift(body: &mut Body, world: &mut World, animations: Animations) {
    body.advance();
    world.animate(body, animations);
    body.frame %= FRAMES;
    world.draw_or_put_away(body);
}

impl Behaviour for Sol {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => self.orbinaut.set_up::<Self>(LOOK, body, world),
            Stage::Watching => {
                Orbinaut::watch(body, world);
                drift(body, world, ANIMATIONS);
            }
            // Original bug: it takes the fireballs' scripts, which have no second one.
            Stage::Drifting => drift(body, world, FIREBALL_ANIMATIONS),
            Stage::InOrbit => {
                world.animate(body, FIREBALL_ANIMATIONS);
                self.orbinaut.orbit::<Self>(body, world);
                if body.is_in(Stage::Thrown) {
                    body.animation.current = 0;
                }
            }
            Stage::Thrown => {
                body.advance();
                world.animate(body, FIREBALL_ANIMATIONS);
                world.draw_while_on_screen(body);
            }
        }
    }
}
