//! A block that the player pushes a pixel at a time. Over a ledge it drops, and on lava it floats on.

use super::GeyserMaker;
use super::lava::{FIRST_LAVA_BLOCK, is_block_from};
use crate::prelude::*;
use crate::solids::{Contact, Solid};

const HALF_WIDTHS: [u8; 2] = [16, 64];
const RADIUS: u8 = 15;
/// What the player's ground speed is set to with each push.
const PUSH_SPEED: Speed = Speed::from_raw(0x40); // 0.25 px/tick
/// Over a deeper drop than this it slides on to the next 16-pixel mark, and falls from there.
const LEDGE: Pixels = px(4);
const SLIDE_SPEED: Speed = Speed::px(4);
const GRAVITY: Speed = Speed::from_raw(0x18); // 0.09375 px/tick²
/// Stopped on lava it sinks an eighth of a pixel a tick. The odd last bit counts the ticks.
const SINK: i32 = 0x2001;
const SINK_TICKS: u8 = 160;

/// In Marble 1 it rides the spike trap along this stretch, and then does not look for the floor.
const TRAP: core::ops::Range<Pixels> = px(0xA20)..px(0xAA1);
const TRAP_HEIGHT: Pixels = px(28);
const ON_TRAP: u8 = 0x80;
/// In Marble 2 and 3 a geyser erupts this far ahead as it floats past these places.
const GEYSERS: [(u8, &[i16], i16); 2] =
    [(2, &[0xDD0, 0xCC0, 0xBA0], -32), (3, &[0x560, 0x5C0], 32)];
const GEYSER_DEPTH: Pixels = px(16);

const LOOK: Look = Look::new("pushable_block").art("marble_block").layer(3);
const LABYRINTH_LOOK: Look = LOOK.art("labyrinth_pushable_block");
/// In the level's memory.
const EXISTS: u8 = 0;

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Active,
    /// Back where it began, and unseen until that place is off screen.
    Returning,
}

#[derive(Clone, Copy, PartialEq, Fields)]
enum Phase {
    Resting,
    StoodOn,
    Falling,
    Sliding,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct PushableBlock {
    home: Vec2<Pixels>,
    slide_speed: Speed,
    on_lava: bool,
}

impl PushableBlock {
    /// A geyser throws it.
    pub fn toss(block: &mut Body, speed: Speed) {
        (block.status.flip_y, block.speed.y) = (true, speed);
    }

    /// Tells whether it is the only one from its placement.
    fn set_up(&mut self, body: &mut Body, world: &mut World) -> bool {
        let look = match (body.subtype, world.session.zone) {
            (0, Zone::Labyrinth) => LABYRINTH_LOOK,
            (0, _) => LOOK,
            _ => LOOK.in_front(),
        };
        body.next_stage();
        (body.frame, self.home) = (body.subtype % 8, body.position());
        body.dress(look.half_width(world.pick(&HALF_WIDTHS, body.frame)));
        body.set_radii(RADIUS, RADIUS);
        if body.memory == 0 {
            return true;
        }
        let memory = world.memory_of(body);
        let is_first = !memory.has(EXISTS);
        memory.set(EXISTS);
        memory.placed = false;
        is_first
    }

    fn land(&mut self, body: &mut Body, block: u16) {
        body.speed.y = Speed::ZERO;
        if is_block_from(block, FIRST_LAVA_BLOCK) {
            (body.speed.x, body.y_sub, self.on_lava) = (self.slide_speed >> 3, 0, true);
        }
    }

    fn meet_player(&mut self, body: &mut Body, world: &mut World, previous_x: Pixels) {
        let solid = Solid::new(body.half_width.into(), 16);
        match world.phase_of(body) {
            Phase::Resting => {
                let overlap = world.solid_overlap(body, solid).map_or(px(0), |it| it.x);
                if world.be_solid(body, solid) == Contact::Side && !self.on_lava && overlap != 0 {
                    give_way(body, world, overlap.is_negative());
                }
            }
            Phase::StoodOn => {
                if world.keep_standing(body, solid.reach()) {
                    world.carry_player(body, previous_x, solid.top);
                }
            }
            Phase::Falling => {
                if let Some(floor) = world.drops(body, GRAVITY) {
                    body.enter_phase(Phase::Resting);
                    self.land(body, floor.block);
                }
            }
            Phase::Sliding => {
                body.advance();
                if body.x.raw().rem_euclid(16) < SLIDE_SPEED.whole().raw() {
                    body.enter_phase(Phase::Falling);
                    (body.x, self.slide_speed, body.speed.x) =
                        (body.x >> 4 << 4, body.speed.x, Speed::ZERO);
                }
            }
        }
    }

    /// Tells whether it is still afloat.
    fn floats(&mut self, body: &mut Body, world: &mut World) -> bool {
        let previous_x = body.x;
        if body.phase < Phase::Falling.ordinal() {
            body.advance();
        }
        if body.status.flip_y {
            body.speed.y += GRAVITY;
            if let Some(floor) = world.lands_on(body) {
                body.status.flip_y = false;
                self.land(body, floor.block);
            }
        } else if body.speed.x.is_zero() {
            Position {
                pixel: body.y,
                sub: body.y_sub,
            } = Position::from_raw(body.exact_position().y.raw().wrapping_add(SINK));
            if body.y_sub as u8 >= SINK_TICKS {
                (world.player.on_object, body.status.ridden) = (false, false);
                return false;
            }
        } else if world.meets_wall(body, body.speed.x.is_negative()) {
            body.speed.x = Speed::ZERO;
        }
        self.meet_player(body, world, previous_x);
        let is_here = |(act, places, _): &(u8, &[i16], i16)| {
            world.session.is_in(Zone::Marble, *act) && places.contains(&body.x.raw())
        };
        if let Some((.., ahead)) = GEYSERS.into_iter().find(is_here) {
            world.objects.spawn_at(
                body.position() + Vec2::new(px(ahead), GEYSER_DEPTH),
                GeyserMaker::under(body.slot),
            );
        }
        true
    }

    fn go_home(&mut self, body: &mut Body, world: &mut World) {
        if !world.is_out_of_range(self.home.x) {
            body.move_to(self.home);
            body.enter(Stage::Returning);
            return self.tick(Stage::Returning, body, world);
        }
        if body.memory != 0 {
            world.memory_of(body).clear(EXISTS);
        }
        world.delete(body);
    }
}

fn give_way(body: &mut Body, world: &mut World, left: bool) {
    if world.player.facing_left != left || world.meets_wall(body, left) {
        return;
    }
    let (step, player) = (px(1).negated_if(left), &mut world.player.body);
    (body.x, player.x) = (body.x + step, player.x + step);
    (player.ground_speed, player.speed.x) = (PUSH_SPEED.negated_if(left), Speed::ZERO);
    if body.subtype & ON_TRAP != 0 {
        return;
    }
    let drop = world.floor_under(body).distance;
    if drop > LEDGE {
        body.speed.x = SLIDE_SPEED.negated_if(left);
        body.enter_phase(Phase::Sliding);
    } else {
        body.y += drop;
    }
}

fn ride_trap(body: &mut Body, world: &mut World) {
    body.subtype &= !ON_TRAP;
    if TRAP.contains(&body.x) {
        (body.y, body.subtype) = (world.events.trap_y - TRAP_HEIGHT, body.subtype | ON_TRAP);
        world.events.trap_y = px(world.events.trap_y.raw() | i16::MIN);
    }
}

impl Behaviour for PushableBlock {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting if !self.set_up(body, world) => return world.delete(body),
            Stage::Returning => {
                if !world.camera.sees(body.position(), body.half_width()) {
                    body.enter(Stage::Active);
                    (self.on_lava, body.speed) = (false, Vec2::default());
                }
                return;
            }
            _ if self.on_lava => {
                if !self.floats(body, world) {
                    return self.go_home(body, world);
                }
            }
            _ => {
                self.meet_player(body, world, body.x);
                if world.session.is_in(Zone::Marble, 1) {
                    ride_trap(body, world);
                }
            }
        }
        if world.is_out_of_range(body.x) {
            self.go_home(body, world)
        } else {
            world.draw(body)
        }
    }
}
