//! The bursts of stars that Super Sonic or Super Knuckles leaves behind at speed.

use crate::prelude::*;

const LOOK: Look = Look::new("super_stars").layer(1).half_size(24, 24);
const FROM_SPEED: Speed = Speed::px(8);
const FRAMES: u8 = 6;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Following,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct SuperStars {
    bursting: bool,
    /// The first burst goes with him. The later ones stay where they began.
    left_behind: bool,
}

impl SuperStars {
    pub fn give(world: &mut World) {
        let stars = world.objects.summon::<Self>(world.rules.table.super_stars);
        if world.rules.player.abilities {
            stars.enter(Stage::Starting);
        }
    }
}

impl Behaviour for SuperStars {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let sonic = world.player.body;
        if stage == Stage::Starting {
            body.next_stage();
            body.dress(Look {
                in_front: sonic.in_front,
                ..LOOK
            });
        }
        if !world.super_form.active {
            return world.delete(body);
        }
        if self.bursting {
            if body.flick_through(FRAMES, 1) {
                (body.frame, self.bursting, self.left_behind) = (0, false, true);
                return;
            }
            if !self.left_behind {
                body.move_to(sonic.position());
            }
        } else if world.control.is_held() || sonic.ground_speed.abs().unsigned_lt(FROM_SPEED) {
            self.left_behind = false;
            return;
        } else {
            (body.frame, self.bursting) = (0, true);
            body.move_to(sonic.position());
        }
        world.draw(body);
    }
}
