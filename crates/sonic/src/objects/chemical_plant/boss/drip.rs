//! The liquid on its way from the pump to the vat, twelve times over.

use super::{LIQUID, Stage, body_of, show, signal};
use crate::prelude::*;

const DROPS: u8 = 12;
const RISING_TICKS: u8 = 15;
const FALLING_TICKS: u8 = 4;
const SPOUT: Vec2<Pixels> = Vec2::new(px(-2), px(-36));
const RISING_ANIMATION: u8 = 4;
const FALLING_ANIMATION: u8 = 5;

#[derive(Clone, Copy, PartialEq, Fields)]
enum Phase {
    Starting,
    Rising,
    Falling,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct BossDrip {
    ship: Option<SlotId>,
    timer: u8,
    drops: u8,
}

impl BossDrip {
    pub(super) fn add(pipe: &Body, ship: Option<SlotId>, world: &mut World) {
        if let Some(drip) = world.objects.spawn_after(
            pipe,
            Self {
                ship,
                ..Self::default()
            },
        ) {
            drip.enter(Stage::Drip);
        }
    }
}

impl Behaviour for BossDrip {
    type Stage = Stage;

    fn tick(&mut self, _: Stage, body: &mut Body, world: &mut World) {
        if body.status.defeated {
            return world.delete(body);
        }
        let (ship, phase) = (body_of(self.ship, world), world.phase_of(body));
        if phase == Phase::Starting {
            body.enter_phase(Phase::Rising);
            body.dress(LIQUID);
            (self.timer, body.animation.current) = (RISING_TICKS, RISING_ANIMATION);
        }
        match (phase, self.timer.reaches_zero()) {
            (Phase::Falling, true) => {
                body.enter_phase(Phase::Starting);
                signal(self.ship, world, |it| it.drop_arrived = true);
                self.drops = self.drops.wrapping_add(1);
                if self.drops >= DROPS {
                    world.delete(body);
                }
            }
            (Phase::Falling, false) => {
                body.move_to(
                    ship.position() + Vec2::new(SPOUT.x.negated_if(body.render.mirror_x), SPOUT.y),
                );
                show(body, world);
            }
            (_, true) => {
                body.enter_phase(Phase::Falling);
                body.move_to(body.position() + SPOUT);
                (self.timer, body.animation.current) = (FALLING_TICKS, FALLING_ANIMATION);
            }
            (_, false) => {
                body.follow(&ship);
                show(body, world);
            }
        }
    }
}
