//! The four Flickies that circle over Super Tails, and attack whatever is on screen.

use super::StarCluster;
use super::attracted_ring::pull;
use crate::later::RAISED;
use crate::objects::common::{Award, Explosion};
use crate::player::Pose;
use crate::prelude::*;

const LOOK: Look = Look::new("super_flickies")
    .art("sonic")
    .in_front()
    .layer(1)
    .half_size(8, 8);
const FLICKIES: u8 = 4;
const FRAMES: u8 = 2;
/// They come from this far off Tails, and leave that way.
const AFAR: Vec2<Pixels> = Vec2::new(px(-192), px(-192));
/// They aim at an ellipse that is 64 by 32 pixels, this far over him.
const CIRCLING_HEIGHT: Pixels = px(32);
const TURN: Angle = Angle::from_raw(2);
const PULL: Speed = Speed::from_raw(0x20); // 0.125 px/tick²
/// Up and down. From this far off, one goes round the level's height the other way.
const TOP_SPEED: Speed = Speed::px(16);
const LONG_WAY: Pixels = px(0x500);
const STRIKE_RADIUS: Pixels = px(12);
const REST_TICKS: u8 = 120;
/// Original bug: in the place of invincibility's stars, they take what those left for their rests.
const LEFTOVER_RESTS: [u8; 4] = [0, 137, 138, 138];
/// Among a special hitbox's touches.
const TOUCHED_BY_SIDEKICK: u8 = 2;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Waiting,
    Guarding,
    Leaving,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Flicky {
    is_hunting: bool,
    prey: Option<SlotId>,
    rest: u8,
    /// Its place on the ellipse.
    turn: Angle,
}

/// It strikes in the sidekick's name, so it moves his empty slot to where it is.
fn strike(body: &Body, world: &mut World, slot: SlotId) {
    let prey = world.body_mut(slot);
    match prey.touch {
        _ if !prey.is_touchable() => return,
        Touch::Enemy if prey.hits == 0 => {
            let award = Award::next_in_chain(world);
            Explosion::replace_badnik(world, slot, award);
            return;
        }
        Touch::Enemy => prey.take_hit(Some(SlotId::SIDEKICK)),
        Touch::Special => prey.hits |= TOUCHED_BY_SIDEKICK,
        Touch::Item | Touch::Hazard => return,
    }
    stand_in(world, body.position(), Pose::Roll);
}

fn stand_in(world: &mut World, position: Vec2<Pixels>, pose: Pose) {
    let proxy = world.body_mut(SlotId::SIDEKICK);
    proxy.move_to(position);
    proxy.play(pose);
}

/// Each search starts one further down the list of touchable objects.
fn find_prey(world: &mut World) -> Option<SlotId> {
    let listed = world.touch_list.slots().count() as u8;
    let start = &mut world.super_form.hunt_start;
    if listed != 0 {
        *start = Some(start.wrapping_add(1))
            .filter(|&it| it < listed)
            .unwrap_or(0);
    }
    let mut candidates = world.touch_list.slots().skip(usize::from(*start));
    candidates.find(|&slot| {
        let it = world.body(slot);
        let is_foe = it.is_touchable() && matches!(it.touch, Touch::Enemy | Touch::Special);
        is_foe && it.render.on_screen && it.hunted == 0
    })
}

fn fly(body: &mut Body, world: &mut World, goal: Vec2<Pixels>) {
    pull(&mut body.speed.x, PULL, goal.x < body.x);
    let goal_y = world.camera.wrapped(goal.y);
    let upwards = match goal_y - body.y {
        gap if goal_y.unsigned_lt(body.y) => gap > -LONG_WAY,
        gap => gap >= LONG_WAY,
    };
    let is_too_fast = body.speed.y.negated_if(upwards) >= TOP_SPEED;
    pull(&mut body.speed.y, PULL, upwards != is_too_fast);
    body.advance();
    body.move_to(Vec2::new(
        body.x - world.camera.repeat,
        world.camera.wrapped(body.y),
    ));
    if !body.speed.x.is_zero() {
        body.render.mirror_x = body.speed.x.is_negative();
    }
    body.render.mirror_y = world.events.gravity_reversed;
    if body.flick_through(FRAMES, 1) {
        body.frame = 0;
    }
    world.draw(body);
}

impl Flicky {
    pub fn give(world: &mut World) {
        let first = world.rules.table.retinues[0].stars;
        for (number, rest) in LEFTOVER_RESTS.into_iter().enumerate() {
            let slot = first.plus(number);
            if let Some(&StarCluster { stars, .. }) = world.objects.get(slot) {
                let (is_hunting, prey) = (slot == first, Some(SlotId::PLAYER));
                world
                    .objects
                    .put(
                        slot,
                        Self {
                            is_hunting,
                            prey,
                            rest,
                            ..Self::default()
                        },
                    )
                    .inherit_parts(stars);
            }
        }
        world.objects.summon::<Self>(first).enter(Stage::Starting);
    }

    fn gather(&mut self, body: &mut Body, world: &mut World) {
        body.enter(Stage::Waiting);
        self.turn = Angle::ZERO;
        for number in 1..FLICKIES {
            let slot = body.slot.plus(number.into());
            world.objects.summon::<Self>(slot).enter(Stage::Waiting);
            if let Some(other) = world.objects.get_mut::<Self>(slot) {
                other.turn = Angle::from_raw(Angle::QUARTER.raw() * number);
            }
        }
    }

    fn give_up(&mut self, world: &mut World) {
        if core::mem::take(&mut self.is_hunting) {
            world.body_mut(self.prey.unwrap_or_default()).hunted = 0;
        }
        self.rest = REST_TICKS;
    }

    fn choose_goal(&mut self, body: &Body, world: &mut World) -> Vec2<Pixels> {
        if !self.is_hunting
            && !self.rest.is_waiting()
            && let Some(prey) = find_prey(world)
        {
            (self.is_hunting, self.prey) = (true, Some(prey));
            world.body_mut(prey).hunted = RAISED;
        }
        if !self.is_hunting {
            let down = px(self.turn.cos() >> 4) - world.downwards(CIRCLING_HEIGHT);
            return world.player.body.position() + Vec2::new(px(self.turn.sin() >> 3), down);
        }
        let slot = self.prey.unwrap_or_default();
        let prey = *world.body(slot);
        let gap = body.position() - prey.position();
        let is_near = |gap: Pixels| (gap + STRIKE_RADIUS).within(STRIKE_RADIUS * 2);
        if !prey.render.on_screen {
            self.give_up(world);
        } else if is_near(gap.x) && is_near(gap.y) {
            strike(body, world, slot);
            self.give_up(world);
        }
        prey.position()
    }
}

impl Behaviour for Flicky {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        let afar = world.player.body.position() + AFAR;
        let goal = match stage {
            Stage::Starting => return self.gather(body, world),
            Stage::Waiting if world.inputs.art_loading => return,
            Stage::Leaving if !body.render.on_screen => return world.delete(body),
            Stage::Leaving => afar,
            Stage::Waiting | Stage::Guarding => {
                if stage == Stage::Waiting {
                    body.next_stage();
                    body.dress(LOOK);
                    body.move_to(afar);
                    body.speed = Vec2::default();
                }
                if !world.super_form.tails {
                    body.next_stage();
                    stand_in(world, Vec2::default(), Pose::Walk);
                    self.give_up(world);
                }
                self.choose_goal(body, world)
            }
        };
        self.turn += TURN;
        fly(body, world, goal);
    }
}
