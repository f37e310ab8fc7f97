//! A ring. In Sonic 1, one placement makes a row of up to seven, and remembers which are taken.

use crate::objects::Notice;
use crate::prelude::*;

pub const LOOK: Look = Look::new("ring").layer(2).half_width(8);
pub const HITBOX: Hitbox = Hitbox::radii(6, 6);
pub const SPARKLE: Animations = Animations::named("ring");
const SPARKLE_LAYER: u8 = 1;
const LONGEST_ROW: u8 = 7;
/// From one ring to the next, by the subtype's upper half.
#[rustfmt::skip]
pub const SPACINGS: [(i16, i16); 16] = [
    (16, 0), (24, 0), (32, 0), (0, 16), (0, 24), (0, 32), (16, 16), (24, 24),
    (32, 32), (-16, 16), (-24, 24), (-32, 32), (16, 8), (24, 16), (-16, 8), (-24, 16),
];

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Spinning,
    Touched,
    Sparkling,
    Gone,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Ring {
    /// The whole row is removed together.
    row_x: Pixels,
    place: u8,
    /// Who took it.
    player: Option<SlotId>,
}

/// What any ring does once the player has touched it.
pub fn be_collected(stage: Stage, body: &mut Body, world: &mut World) {
    if let Stage::Gone = stage {
        return world.delete(body);
    }
    if let Stage::Touched = stage {
        body.next_stage();
        body.make_untouchable();
        body.layer = SPARKLE_LAYER;
        world.collect_ring();
    }
    world.animate(body, SPARKLE);
    world.show(body);
}

impl Ring {
    /// A sparkle with no ring to it.
    pub fn sparkle(world: &mut World, position: Vec2<Pixels>) {
        if let Some(sparkle) = world.objects.spawn_at(position, Self::default()) {
            sparkle.dress(LOOK);
            sparkle.enter(Stage::Sparkling);
        }
    }

    fn lay_row(&mut self, body: &mut Body, world: &mut World) {
        let (first, taken) = (*body, *world.memory_of(body));
        let (across, down) = SPACINGS[usize::from(body.subtype / 16)];
        for place in (0..LONGEST_ROW.min(body.subtype % 8 + 1)).filter(|&place| !taken.has(place)) {
            world.memory_of(body).placed = false;
            let ring = Self {
                row_x: first.x,
                place,
                player: None,
            };
            let target = if place == 0 {
                *self = ring;
                Some(&mut *body)
            } else {
                world.objects.spawn(ring)
            };
            let Some(target) = target else { break };
            target.next_stage();
            target.move_to(
                first.position() + Vec2::new(px(across) * place.into(), px(down) * place.into()),
            );
            target.dress(LOOK);
            target.set_touch(Touch::Item, HITBOX);
            target.memory = first.memory;
        }
    }

    fn spin(&self, body: &mut Body, world: &mut World) {
        body.frame = world.cycles.ring.frame;
        if world.rules.objects.rings_in_rows {
            world.draw_and_expire(body, self.row_x);
        } else if world.rules.touch.listed {
            world.offer_or_put_away(body, body.x);
        } else {
            world.draw_or_put_away_by(body, self.row_x);
        }
    }
}

impl Behaviour for Ring {
    type Stage = Stage;

    fn notice(&mut self, notice: Notice) {
        if let Notice::TakenBy(player) = notice {
            self.player = Some(player);
        }
    }

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let in_rows = world.rules.objects.rings_in_rows;
        match stage {
            Stage::Starting if !in_rows => {
                body.next_stage();
                body.dress(Look {
                    in_front: world.rules.later.later_fixtures,
                    ..LOOK
                });
                body.set_touch(Touch::Item, HITBOX);
                self.row_x = body.x;
                self.spin(body, world);
            }
            Stage::Starting => {
                self.lay_row(body, world);
                if world.memory_of(body).has(0) {
                    world.delete(body)
                } else {
                    self.spin(body, world)
                }
            }
            Stage::Spinning => self.spin(body, world),
            Stage::Touched if in_rows => {
                world.memory_of(body).set(self.place);
                be_collected(stage, body, world);
            }
            Stage::Touched | Stage::Sparkling | Stage::Gone => be_collected(stage, body, world),
        }
    }
}
