//! A ball with four spiked ones in orbit. With subtype 0 it throws them at a player who comes near,
//! and then drifts off. With subtype 2 it only drifts.

use crate::objects::IsKind;
use crate::objects::common::on_circle;
use crate::prelude::*;

const DRIFT: Speed = Speed::from_raw(0x40); // 0.25 px/tick
const THROW: Speed = Speed::px(2);
const ORBIT_RADIUS: u8 = 16;
const SIGHT: Vec2<Pixels> = Vec2::new(px(160), px(80));
const ANGRY_ANIMATION: u8 = 1;
/// Once it shows this, each ball is thrown as it passes underneath.
const ANGRY_FRAME: u8 = 2;
const BALL_FRAME: u8 = 3;
const HITBOX: Hitbox = Hitbox::radii(8, 8);
const BALL_HITBOX: Hitbox = Hitbox::radii(4, 4);
const LOOK: Look = Look::new("orbinaut").layer(4).half_width(12);
const ANIMATIONS: Animations = Animations::named("orbinaut");

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Watching,
    Drifting,
    InOrbit,
    Thrown,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Orbinaut {
    /// In 256ths of a turn per tick.
    spin: Angle,
    balls_left: u8,
    balls: [SlotId; 4],
    centre: Option<SlotId>,
}

impl Orbinaut {
    /// Its balls are of kind `K`.
    pub fn set_up<K: IsKind + From<Self>>(
        &mut self,
        look: Look,
        body: &mut Body,
        world: &mut World,
    ) {
        body.dress_as_placed(look);
        body.set_touch(Touch::Enemy, HITBOX);
        let blueprint = Self {
            centre: Some(body.slot),
            ..Self::default()
        };
        for (quarters, place) in (0..).zip(&mut self.balls) {
            if let Some(ball) = world.objects.spawn_after(body, K::from(blueprint)) {
                ball.enter(Stage::InOrbit);
                ball.dress_as_placed(look.half_width(8));
                ball.set_touch(Touch::Hazard, BALL_HITBOX);
                (ball.frame, ball.angle) =
                    (BALL_FRAME, Angle::from_raw(quarters * Angle::QUARTER.raw()));
                (*place, self.balls_left) = (ball.slot, quarters + 1);
            }
        }
        self.spin = Angle::from_raw(if body.status.flip_x { u8::MAX } else { 1 });
        body.stage = body.subtype.wrapping_add(2).rotate_right(1);
        body.speed.x = body.forwards(DRIFT);
    }

    pub fn watch(body: &mut Body, world: &World) {
        if world.player_is_inside(body, SIGHT) {
            body.animation.current = ANGRY_ANIMATION;
        }
    }

    /// A ball's turn, for as long as its centre is still of kind `K`.
    pub fn orbit<K: IsKind + AsMut<Self>>(&self, body: &mut Body, world: &mut World) {
        let centre = *world.body(self.centre.unwrap_or_default());
        let Some(owner) = world.objects.get_mut(centre.slot).map(K::as_mut) else {
            return world.delete(body);
        };

        if centre.frame == ANGRY_FRAME && body.angle == Angle::QUARTER {
            body.next_stage();
            body.speed.x = centre.forwards(THROW);
            if owner.balls_left.reaches_zero() {
                world.body_mut(centre.slot).next_stage();
            }
        } else {
            body.move_to(on_circle(centre.position(), body.angle, ORBIT_RADIUS));
            body.angle += owner.spin;
        }
        world.draw(body);
    }
}

impl AsMut<Self> for Orbinaut {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

impl Behaviour for Orbinaut {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => {
                let look = match world.session.zone {
                    Zone::Labyrinth => LOOK.art("labyrinth_orbinaut"),
                    Zone::ScrapBrain => LOOK.art("scrap_brain_orbinaut"),
                    _ => LOOK,
                };
                return self.set_up::<Self>(look, body, world);
            }
            Stage::InOrbit => return self.orbit::<Self>(body, world),
            Stage::Thrown => {
                body.advance();
                return world.draw_while_on_screen(body);
            }
            Stage::Watching => {
                Self::watch(body, world);
                world.animate(body, ANIMATIONS);
            }
            Stage::Drifting => body.advance(),
        }
        if world.is_out_of_range(body.x) {
            // Original bug: these are the first of its balls, not those that are left.
            self.balls
                .iter()
                .take(self.balls_left.into())
                .for_each(|&ball| world.objects.delete(ball));
        }
        world.draw_or_put_away(body);
    }
}
