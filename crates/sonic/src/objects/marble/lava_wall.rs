//! The flood in Marble 2's corridor. It sets off once the player has come near and left again.

use crate::player::PlayerStage;
use crate::prelude::*;
use crate::solids::Solid;

const SPEED: Speed = Speed::from_raw(0x180); // 1.5 px/tick
const SIGHT: Vec2<Pixels> = Vec2::new(px(192), px(96));
const CORRIDOR_END: Pixels = px(0x6A0);
const TAIL_DISTANCE: Pixels = px(128);
const SOLID: Solid = Solid::new(32, 24);
const HITBOX: Hitbox = Hitbox::radii(64, 32);
const LOOK: Look = Look::new("lava_wall").art("geyser").layer(1).half_width(80);
const ANIMATIONS: Animations = Animations::named("lava_wall");
const TAIL_FRAME: u8 = 4;

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Flowing,
    Waiting,
    Tail,
    Gone,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct LavaWall {
    /// While it is, it stays however far the camera goes.
    roused: bool,
    front: Option<SlotId>,
}

impl LavaWall {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        self.front = Some(body.slot);
        let position = body.position();
        let fit = |part: &mut Body, stage: Stage| {
            part.enter(stage);
            part.dress(LOOK);
            part.move_to(position);
            part.set_touch(Touch::Hazard, HITBOX);
            part.animation.current = 0;
        };
        fit(body, Stage::Waiting);
        let Some(tail) = world.objects.spawn_after(body, *self) else {
            return world.not_modelled("a wall of lava with no room for its tail");
        };
        fit(tail, Stage::Tail);
        tail.frame = TAIL_FRAME;
    }

    fn watch(&mut self, body: &mut Body, world: &World) {
        if world.player_is_inside(body, SIGHT) {
            self.roused = true;
        } else if self.roused {
            body.speed.x = SPEED;
            body.enter(Stage::Flowing);
        }
    }

    fn flow(&mut self, body: &mut Body, world: &mut World) {
        world.be_solid(body, SOLID);
        if body.x == CORRIDOR_END {
            (body.speed.x, self.roused) = (Speed::ZERO, false);
        }
        world.animate(body, ANIMATIONS);
        if !world.player.body.has_reached(PlayerStage::Hurt) {
            body.advance();
        }
        world.draw(body);
        if !self.roused && world.is_out_of_range(body.x) {
            world.memory_of(body).placed = false;
            body.enter(Stage::Gone);
        }
    }
}

impl Behaviour for LavaWall {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let front = *world.body(self.front.unwrap_or_default());
        match stage {
            Stage::Starting => {
                self.set_up(body, world);
                self.tick(Stage::Waiting, body, world);
            }
            Stage::Waiting => {
                self.watch(body, world);
                self.flow(body, world);
            }
            Stage::Flowing => self.flow(body, world),
            Stage::Tail if !front.is_in(Stage::Gone) => {
                body.x = front.x - TAIL_DISTANCE;
                world.draw(body);
            }
            Stage::Tail | Stage::Gone => world.delete(body),
        }
    }
}
