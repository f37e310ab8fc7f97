//! A drifting ball with four fireballs in orbit. Near the leader, it lets each go as it passes below.

use crate::prelude::*;

const LOOK: Look = Look::new("sol").layer(4).half_width(12);
const HITBOX: Hitbox = Hitbox::radii(8, 8);
const FIREBALL_HITBOX: Hitbox = Hitbox::radii(4, 4);
const ANIMATIONS: Animations = Animations::named("sol");
const FIREBALL_ANIMATIONS: Animations = Animations::named("sol_fireball");
const DRIFT: Speed = Speed::from_raw(0x40); // 0.25 px/tick
const RANGE: Vec2<Pixels> = Vec2::new(px(160), px(80));
const ORBIT_RADIUS: Speed = Speed::px(16);
const THROW: Speed = Speed::px(2);
const FIREBALLS: usize = 4;
/// It throws while it shows this one of its four frames.
const ANGRY_FRAME: u8 = 2;
const FRAMES: u8 = 4;
const FIREBALL_FRAME: u8 = 3;

#[derive(Clone, Copy, Fields)]
enum Pose {
    Calm,
    Angry,
}

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Watching,
    /// With subtype 2 it starts here, and keeps its fireballs.
    Drifting,
    Orbiting,
    Thrown,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Sol {
    /// Of the orbit, in each tick.
    spin: Angle,
    fireballs_left: u8,
    fireballs: [SlotId; FIREBALLS],
    /// What a fireball orbits.
    centre: Option<SlotId>,
}

impl Sol {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        body.dress_as_placed(LOOK);
        body.set_touch(Touch::Enemy, HITBOX);
        let fireball = Self {
            centre: Some(body.slot),
            ..Self::default()
        };
        for (quarter, slot) in (0..).zip(&mut self.fireballs) {
            let Some(fireball) = world.objects.spawn_after(body, fireball) else {
                break;
            };
            fireball.enter(Stage::Orbiting);
            fireball.dress_as_placed(LOOK.half_width(8));
            fireball.set_touch(Touch::Hazard, FIREBALL_HITBOX);
            (fireball.frame, fireball.angle) = (
                FIREBALL_FRAME,
                Angle::from_raw(quarter * Angle::QUARTER.raw()),
            );
            (*slot, self.fireballs_left) = (fireball.slot, quarter + 1);
        }
        self.spin = Angle::from_raw(if body.status.flip_x { u8::MAX } else { 1 });
        body.stage = body.subtype.wrapping_add(2).rotate_right(1);
        body.speed.x = body.forwards(DRIFT);
    }

    fn drift(body: &mut Body, world: &mut World, animations: Animations) {
        body.advance();
        world.animate(body, animations);
        body.frame %= FRAMES;
        world.draw_or_put_away(body);
    }

    fn orbit(&self, body: &mut Body, world: &mut World) {
        world.animate(body, FIREBALL_ANIMATIONS);
        let Some((slot, &sol)) = self
            .centre
            .and_then(|it| Some((it, world.objects.get::<Self>(it)?)))
        else {
            return world.delete(body);
        };
        let centre = *world.body(slot);
        if centre.frame == ANGRY_FRAME && body.angle == Angle::QUARTER {
            body.next_stage();
            body.play(Pose::Calm);
            body.speed.x = centre.forwards(THROW);
            if world
                .objects
                .get_mut::<Self>(slot)
                .is_some_and(|it| it.fireballs_left.reaches_zero())
            {
                world.body_mut(slot).next_stage();
            }
        } else {
            let offset = body.angle.resolve(ORBIT_RADIUS);
            body.move_to(centre.position() + Vec2::new(offset.x.whole(), offset.y.whole()));
            body.angle += sol.spin;
        }
        world.draw(body);
    }
}

impl Behaviour for Sol {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => self.set_up(body, world),
            Stage::Watching => {
                if world.player_is_close(body, RANGE) {
                    body.play(Pose::Angry);
                }
                Self::drift(body, world, ANIMATIONS);
            }
            // Original bug: it takes the fireballs' scripts, which have no second one.
            Stage::Drifting => Self::drift(body, world, FIREBALL_ANIMATIONS),
            Stage::Orbiting => self.orbit(body, world),
            Stage::Thrown => {
                body.advance();
                world.animate(body, FIREBALL_ANIMATIONS);
                world.draw_while_on_screen(body);
            }
        }
    }
}
