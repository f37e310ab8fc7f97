//! The copy of himself that flickers behind Hyper Sonic and Hyper Knuckles.

use crate::player::{Character, SUPER_SONIC};
use crate::prelude::*;
use crate::session::Team;

/// It is where he was this many ticks ago, in even ticks and in odd ones.
const LAGS: [u8; 2] = [2, 4];

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Following,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct AfterImage;

impl AfterImage {
    pub fn give(world: &mut World) {
        let slot = world.rules.table.super_stars;
        world.objects.summon::<Self>(slot).enter(Stage::Starting);
    }
}

impl Behaviour for AfterImage {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress(Character::Knuckles.look());
            if world.session.team != Team::Knuckles {
                body.sprites = SUPER_SONIC;
            }
        }
        if !world.super_form.active {
            return world.delete(body);
        }
        let (lag, player) = (
            LAGS[usize::from(world.session.ticks % 2)],
            world.player.body,
        );
        body.move_to(world.trail.ticks_ago(lag));
        (body.art, body.in_front) = world.footprint(lag).art();
        (body.frame, body.render, body.layer) = (player.frame, player.render, player.layer);
        world.draw(body);
    }
}
