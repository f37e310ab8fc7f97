//! A stone head that spits fire, every half second and as many more as its subtype, while it is on screen.

use crate::prelude::*;

const HALF_SECOND: u8 = 30;
const SUBTYPES: u8 = 8;
const FIRE_SPEED: Speed = Speed::px(2);
const FIRE_RADIUS: u8 = 8;
const FIRE_FRAME: u8 = 2;
const FLICKER_TICKS: u16 = 8;
const HITBOX: Hitbox = Hitbox::radii(4, 4);
const LOOK: Look = Look::new("gargoyle").layer(3).half_width(16);
const FIRE: Look = LOOK.art("gargoyle_fire").layer(4).half_width(FIRE_RADIUS);

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Spitting,
    NewFire,
    Fire,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Gargoyle;

fn spit(body: &mut Body, world: &mut World) {
    if body.is_due_to_fire(world)
        && let Some(fire) = world.objects.spawn_at(body.position(), Gargoyle)
    {
        fire.enter(Stage::NewFire);
        (fire.render, fire.status) = (body.render, body.status);
    }
}

fn fly(body: &mut Body, world: &mut World) {
    body.frame ^= u8::from(world.session.ticks.is_multiple_of(FLICKER_TICKS));
    body.advance();
    if world.is_at_wall(body, body.half_width().negated_if(!body.status.flip_x)) {
        world.delete(body);
    }
}

impl Behaviour for Gargoyle {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => {
                body.next_stage();
                body.dress_as_placed(LOOK);
                body.subtype %= 16;
                if body.subtype >= SUBTYPES {
                    world.not_modelled("a gargoyle past the end of its table");
                }
                body.fire_every((body.subtype % SUBTYPES + 1) * HALF_SECOND);
                spit(body, world);
            }
            Stage::Spitting => spit(body, world),
            Stage::NewFire => {
                body.next_stage();
                body.dress_as_placed(FIRE);
                body.set_radii(FIRE_RADIUS, FIRE_RADIUS);
                body.set_touch(Touch::Hazard, HITBOX);
                (body.frame, body.y, body.speed.x) = (
                    FIRE_FRAME,
                    body.y + body.height_radius(),
                    body.forwards(FIRE_SPEED),
                );
                fly(body, world);
            }
            Stage::Fire => fly(body, world),
        }
        world.draw_or_put_away(body);
    }
}
