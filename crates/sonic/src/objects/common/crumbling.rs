//! Ground that falls to pieces shortly after the player steps on it.

use super::{fly_as_debris, shatter};
use crate::objects::Kind;
use crate::prelude::*;

pub const CRUMBLE_DELAY: u8 = 7;

#[derive(Clone, Copy, Fields)]
pub enum CrumblingStage {
    Starting,
    Waiting,
    Ridden,
    Piece,
    Gone,
}

use CrumblingStage as Stage;

pub trait CrumblingShape: Into<Kind> + From<Crumbling> {
    /// Each whole frame has a twin in pieces, this many frames on.
    const BROKEN_FRAMES: u8;

    fn set_up(body: &mut Body, world: &World);
    /// Ticks until each piece falls. The first is the object itself, which bears the player until then.
    fn piece_delays(body: &Body) -> &'static [u8];
    fn catch_player(body: &mut Body, world: &mut World);
    fn bear_player(body: &mut Body, world: &mut World);
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Crumbling {
    pub delay: u8,
    pub stepped_on: bool,
}

/// Original bug: it takes the player off whatever he stands on.
pub fn drop_player(world: &mut World) {
    if core::mem::take(&mut world.player.on_object) {
        world.player.pushing = false;
        world.player.restart_walk();
    }
}

impl Crumbling {
    pub fn tick<S: CrumblingShape>(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => {
                body.next_stage();
                S::set_up(body, world);
                self.delay = CRUMBLE_DELAY;
                self.tick::<S>(Stage::Waiting, body, world);
            }
            Stage::Waiting if self.stepped_on && !self.delay.is_waiting() => {
                self.stepped_on = false;
                self.crumble::<S>(body, world);
            }
            Stage::Waiting => {
                S::catch_player(body, world);
                world.draw_or_put_away(body);
            }
            Stage::Ridden if !self.delay.is_waiting() => self.crumble::<S>(body, world),
            Stage::Ridden => {
                self.stepped_on = true;
                S::bear_player(body, world);
                world.draw_or_put_away(body);
            }
            Stage::Piece if !self.delay.is_waiting() => fly_as_debris(body, world, GRAVITY),
            Stage::Piece if self.stepped_on => self.hold_on::<S>(body, world),
            Stage::Piece => world.draw(body),
            Stage::Gone => world.delete(body),
        }
    }

    fn crumble<S: CrumblingShape>(&mut self, body: &mut Body, world: &mut World) {
        let delays = S::piece_delays(body);
        self.break_up::<S>(body, world, (S::BROKEN_FRAMES, Stage::Piece), delays);
    }

    /// Into pieces of kind `K`, each with its own delay. They are drawn from a frame that is `frames_on` later.
    pub fn break_up<K: Into<Kind> + From<Self>>(
        &mut self,
        body: &mut Body,
        world: &mut World,
        (frames_on, stage): (u8, impl Named),
        delays: &[u8],
    ) {
        (body.frame, self.delay) = (body.frame.wrapping_add(frames_on), delays[0]);
        let piece = |number: usize| {
            K::from(Self {
                delay: delays[number],
                stepped_on: false,
            })
        };
        shatter(
            body,
            world,
            (delays.len() as u8, stage),
            piece,
            |_, _, _| {},
        );
        world.draw(body);
    }

    fn hold_on<S: CrumblingShape>(&mut self, body: &mut Body, world: &mut World) {
        S::bear_player(body, world);
        world.draw_or_put_away(body);
        let is_gone = world.objects.is_free(body.slot);
        if world.player.on_object && self.delay != 0 && !is_gone {
            return;
        }
        drop_player(world);
        self.stepped_on = false;
        body.enter(Stage::Piece);
    }
}
