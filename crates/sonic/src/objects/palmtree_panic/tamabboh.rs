//! A beetle that crawls to and fro, and stops to throw two missiles when he is near. A worn one has none.

use super::TamabbohMissile;
use super::badnik::{Breed, Build, Patrol, is_undone, settle};
use crate::cd::HITBOXES;
use crate::objects::cd::pace;
use crate::prelude::*;

const BREED: Breed = Breed {
    looks: [
        Look::new("tamabboh").layer(4),
        Look::new("worn_tamabboh").art("tamabboh").layer(4),
    ],
    half_width: 16,
    height_radius: 15,
    hitbox: HITBOXES.twin(HITBOXES.twin(HITBOXES.radii(16, 16))),
    paces: [pace(-5, 8), pace(-5, 16)],
};
const ANIMATIONS: [Animations; 2] = [
    Animations::named("tamabboh"),
    Animations::named("worn_tamabboh"),
];
const SIGHT: Pixels = px(80);
const RELOAD_TICKS: u16 = 120;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Settling,
    Crawling,
    Stopping,
    Opening,
    Firing,
}

#[derive(Clone, Copy, Fields)]
enum Pose {
    Crawl,
    Open,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Tamabboh {
    #[fields(flatten)]
    patrol: Patrol,
    build: Build,
    reload_timer: u16,
}

impl Tamabboh {
    /// Original quirk: in a tick in which it turns, it reloads and looks for him twice.
    fn crawl(&mut self, body: &mut Body, world: &mut World) {
        let (build, timer) = (self.build, &mut self.reload_timer);
        self.patrol.go(body, world, |patrol, body, world| {
            if build == Build::Sound
                && !timer.is_waiting()
                && world.player_is_near(body, SIGHT, SIGHT)
            {
                body.next_stage();
            } else if patrol.walks_on(body, world) {
                world.animate(body, build.pick(ANIMATIONS));
            } else {
                return false;
            }
            true
        });
    }
}

impl Behaviour for Tamabboh {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if is_undone(body, world) {
            return;
        }
        match stage {
            Stage::Starting => {
                (self.build, self.patrol) = BREED.set_out(body);
                settle(body, world);
            }
            Stage::Settling => settle(body, world),
            Stage::Crawling => self.crawl(body, world),
            Stage::Stopping | Stage::Opening => {
                body.enter(Stage::Opening);
                body.play(Pose::Open);
                world.animate(body, self.build.pick(ANIMATIONS));
            }
            Stage::Firing => {
                body.enter(Stage::Crawling);
                body.play(Pose::Crawl);
                self.reload_timer = RELOAD_TICKS;
                if self.build == Build::Sound {
                    TamabbohMissile::throw_pair(body, world);
                }
            }
        }
        world.show_or_dismiss_by(body, self.patrol.home_x);
    }
}
