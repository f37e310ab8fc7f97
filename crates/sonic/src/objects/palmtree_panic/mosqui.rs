//! A mosquito that flies to and fro, and dives into the ground when he comes near.

use super::badnik::{Breed, Build, Patrol, is_undone};
use crate::cd::HITBOXES;
use crate::objects::cd::pace;
use crate::prelude::*;

const BREED: Breed = Breed {
    looks: [
        Look::new("mosqui").layer(3),
        Look::new("worn_mosqui").art("mosqui").layer(3),
    ],
    half_width: 16,
    height_radius: 16,
    hitbox: HITBOXES.twin(HITBOXES.radii(12, 12)),
    paces: [pace(-1, 1), pace(-1, 2)],
};
const ANIMATIONS: [Animations; 2] = [
    Animations::named("mosqui"),
    Animations::named("worn_mosqui"),
];
/// It notices him from this far to either side and above, and from this far below.
const SIGHT: Pixels = px(48);
const SIGHT_BELOW: Pixels = px(64);
const DIVE: Pixels = px(6);
const STING_DEPTH: Pixels = px(8);

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Flying,
    Aiming,
    Diving,
    Stuck,
}

#[derive(Clone, Copy, Fields)]
enum Pose {
    Fly,
    Aim,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Mosqui {
    #[fields(flatten)]
    patrol: Patrol,
    build: Build,
}

impl Mosqui {
    fn fly(&mut self, body: &mut Body, world: &mut World) {
        let at = world.player.body.position() - body.position();
        if (at.x + SIGHT).within(SIGHT * 2) && (at.y + SIGHT).within(SIGHT + SIGHT_BELOW) {
            body.next_stage();
            return body.play(Pose::Aim);
        }
        self.patrol
            .go(body, world, |patrol, body, _| patrol.flies_on(body));
        world.animate(body, self.build.pick(ANIMATIONS));
    }
}

impl Behaviour for Mosqui {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if is_undone(body, world) {
            return;
        }
        match stage {
            Stage::Starting => {
                (self.build, self.patrol) = BREED.set_out(body);
                self.fly(body, world);
            }
            Stage::Flying => self.fly(body, world),
            Stage::Aiming => world.animate(body, self.build.pick(ANIMATIONS)),
            Stage::Diving => {
                body.y += DIVE;
                let to_go = world.floor_under(body).distance + STING_DEPTH;
                if to_go <= 0 {
                    body.y += to_go;
                    body.next_stage();
                }
            }
            Stage::Stuck if body.render.on_screen => {}
            Stage::Stuck => world.dismiss(body),
        }
        world.show_or_dismiss_by(body, self.patrol.home_x);
    }
}
