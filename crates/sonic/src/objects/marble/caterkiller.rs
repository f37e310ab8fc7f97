//! A caterpillar of a head and three spiked segments. It bunches up and stretches out by turns. Only the
//! head can be destroyed: touching a segment hurts, and scatters them all.

use crate::body::Status;
use crate::objects::common::Explosion;
use crate::prelude::*;

const SEGMENT_SPACING: Pixels = px(12);
const PAUSE_TICKS: u8 = 8;
const MOVE_TICKS: u8 = 16;
/// Stretching, the head moves at this speed, and each part a step slower than the one before it.
/// Bunching up, the head is still, and each part a step faster. Both are given for walking left.
const HEAD_SPEED: Speed = Speed::from_raw(-0xC0); // -0.75 px/tick
const SPEED_STEP: Speed = Speed::from_raw(0x40); // 0.25 px/tick
/// Each part notes the floor's step at every pixel, and the next one reads that 12 pixels later.
const NOTES: usize = 16;
const NOTES_APART: u8 = 4;
const TURN_HERE: i8 = i8::MIN;
/// From the head to the tail.
const SCATTER: [Speed; 4] = [
    Speed::px(-2),
    Speed::from_raw(-0x180),
    Speed::from_raw(0x180),
    Speed::px(2),
];
const BOUNCE: Speed = Speed::px(-4);

/// How far the head and the middle segment are lifted, tick by tick: on the way up, then on the way down.
const LIFTS: [[u8; 15]; 2] = [
    [0, 0, 0, 0, 1, 1, 2, 3, 4, 4, 5, 6, 6, 7, 7],
    [7, 7, 7, 7, 6, 6, 5, 4, 4, 3, 2, 1, 1, 0, 0],
];
const LIFT_STEP: Angle = Angle::from_raw(4);
const LIFT_FRAMES: u8 = 8;
const SEGMENT_FRAME: u8 = 8;
const OPEN_MOUTH_FRAME: u8 = 16;
const LOOK: Look = Look::new("caterkiller").layer(4).half_width(8);
const SCRAP_BRAIN_LOOK: Look = LOOK.art("scrap_brain_caterkiller");

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Settling,
    Head,
    FirstSegment,
    MiddleSegment,
    LastSegment,
    Gone,
    Scattered,
}

#[derive(Clone, Copy, Fields)]
enum Phase {
    Pausing,
    Moving,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Caterkiller {
    timer: u8,
    bunching: bool,
    lifting: bool,
    notes: [i8; NOTES],
    next_note: u8,
    /// The part in front.
    leader: Option<SlotId>,
}

/// The next lift, unless the part is at the top or the bottom of its movement.
fn lift_at(angle: Angle) -> Option<u8> {
    let step = usize::from(angle.raw() % 128 / LIFT_STEP.raw());
    LIFTS[step / 16].get(step % 16).copied()
}

/// It also counts as off screen until it is next drawn.
fn show_as_facing(body: &mut Body) {
    body.render = Render::LEVEL;
    body.show_flips();
}

/// Tells whether that took it into another pixel.
fn crawls(body: &mut Body) -> bool {
    let x = body.x;
    body.shift(Vec2::new(
        body.speed.x.negated_if(body.status.flip_x),
        Speed::ZERO,
    ));
    body.x != x
}

fn leave(body: &mut Body, world: &mut World) {
    world.allow_return(body);
    body.enter(Stage::Gone);
}

impl Caterkiller {
    /// Tells whether it can set off.
    fn grows(&mut self, body: &mut Body, world: &mut World) -> bool {
        let look = if world.session.zone == Zone::ScrapBrain {
            SCRAP_BRAIN_LOOK
        } else {
            LOOK
        };
        let (flip_x, flip_y) = (body.render.mirror_x, body.render.mirror_y);
        let (head, status) = (
            body.position(),
            Status {
                flip_x,
                flip_y,
                marks: [true, false, false],
                ..Status::default()
            },
        );
        let fit = |part: &mut Body, stage: Stage, look: Look, touch: Touch| {
            part.enter(stage);
            part.dress(look);
            part.set_touch(touch, Hitbox::CATERKILLER);
            part.status = status;
            show_as_facing(part);
        };
        fit(body, Stage::Head, look, Touch::Enemy);
        let mut leader = body.slot;
        for (number, stage) in (1..).zip([
            Stage::FirstSegment,
            Stage::MiddleSegment,
            Stage::LastSegment,
        ]) {
            let state = Self {
                next_note: number * NOTES_APART,
                leader: Some(leader),
                ..Self::default()
            };
            let Some(segment) = world.objects.spawn_after(body, state) else {
                if world.rules.revised.caterkiller {
                    leave(body, world);
                    return false;
                }
                break;
            };
            fit(segment, stage, look.layer(5), Touch::Special);
            segment.move_to(
                head + Vec2::new((SEGMENT_SPACING * number.into()).negated_if(flip_x), px(0)),
            );
            (segment.frame, leader) = (SEGMENT_FRAME, segment.slot);
        }
        (self.timer, self.next_note) = (PAUSE_TICKS - 1, 0);
        true
    }

    fn note(&mut self, step: i8) {
        self.notes[usize::from(self.next_note) % NOTES] = step;
        self.next_note = self.next_note.wrapping_add(1) % NOTES as u8;
    }

    fn turn(&mut self, body: &mut Body, before: &Body, world: &World) {
        self.note(TURN_HERE);
        if !world.rules.revised.caterkiller {
            (body.x, body.x_sub) = (before.x, before.x_sub);
        } else {
            body.x_sub = body.x_sub.wrapping_neg();
            if body.x_sub != 0 && body.status.flip_x && body.speed.x == HEAD_SPEED {
                body.x -= 1;
                // Original bug: the note for this pixel is not cleared when it is the list's first.
                self.note(if self.next_note == 0 {
                    self.notes[0]
                } else {
                    0
                });
            }
        }
        body.turn_round();
        show_as_facing(body);
    }

    fn lead(&mut self, body: &mut Body, world: &mut World) {
        if let Phase::Pausing = world.phase_of(body) {
            if !self.timer.runs_out() {
                return;
            }
            body.enter_phase(Phase::Moving);
            (self.timer, self.bunching, self.lifting) = (MOVE_TICKS, !self.bunching, true);
            (body.speed.x, body.ground_speed) = if self.bunching {
                (Speed::ZERO, -SPEED_STEP)
            } else {
                (HEAD_SPEED, SPEED_STEP)
            };
        }
        let is_revised = world.rules.revised.caterkiller;
        if self.timer.runs_out() {
            body.enter_phase(Phase::Pausing);
            (self.timer, body.speed.x) = (PAUSE_TICKS - 1, Speed::ZERO);
            if is_revised {
                body.ground_speed = Speed::ZERO;
            }
            return;
        }
        let before = *body;
        let has_moved = crawls(body);
        if !has_moved && is_revised {
            return;
        }
        let Some(step) = world.walkable_step(body, body.x) else {
            return self.turn(body, &before, world);
        };
        body.y += step;
        if has_moved {
            self.note(step.raw() as i8);
        }
    }

    fn be_head(&mut self, body: &mut Body, world: &mut World) {
        if body.status.defeated {
            return scatter(body, world);
        }
        self.lead(body, world);
        if self.lifting {
            match lift_at(body.angle) {
                Some(lift) => body.frame = lift + if self.bunching { OPEN_MOUTH_FRAME } else { 0 },
                None => self.lifting = false,
            }
            body.angle += LIFT_STEP;
        }
        if world.is_out_of_range(body.x) {
            leave(body, world)
        } else {
            world.draw(body)
        }
    }

    fn follow(&mut self, body: &mut Body, world: &World, (leader, state): (&Body, &Self)) {
        (self.bunching, self.lifting, body.phase) = (state.bunching, state.lifting, leader.phase);
        if body.phase == Phase::Pausing.ordinal() {
            return;
        }
        (body.ground_speed, body.speed.x) =
            (leader.ground_speed, leader.speed.x + leader.ground_speed);
        let before = *body;
        if !crawls(body) {
            return;
        }
        match state.notes[usize::from(self.next_note) % NOTES] {
            TURN_HERE => self.turn(body, &before, world),
            step => {
                body.y += i16::from(step);
                self.note(step);
            }
        }
    }

    fn be_segment(&mut self, body: &mut Body, world: &mut World) {
        let slot = self.leader.unwrap_or_default();
        let (leader, state) = (*world.body(slot), world.objects.last_known::<Self>(slot));
        if body.is_in(Stage::MiddleSegment) {
            (self.bunching, self.lifting) = (state.bunching, state.lifting);
            if self.lifting {
                body.frame = SEGMENT_FRAME + lift_at(body.angle).unwrap_or(0);
                body.angle += LIFT_STEP;
                if lift_at(body.angle).is_none() {
                    body.angle += LIFT_STEP;
                }
            }
        }
        if !body.status.defeated {
            self.follow(body, world, (&leader, &state));
        }
        if body.status.defeated || leader.is_in(Stage::Scattered) {
            world.body_mut(slot).status.defeated = true;
            return scatter(body, world);
        }
        if leader.is_in(Stage::Gone) || world.objects.get::<Explosion>(slot).is_some() {
            body.enter(Stage::Gone);
        }
        world.draw(body);
    }
}

fn scatter(body: &mut Body, world: &mut World) {
    let across = world.pick(&SCATTER, body.stage.wrapping_sub(Stage::Head.ordinal()));
    body.speed = Vec2::new(across.negated_if(body.status.flip_x), BOUNCE);
    body.frame -= body.frame % LIFT_FRAMES;
    body.enter(Stage::Scattered);
    bounce(body, world);
}

fn bounce(body: &mut Body, world: &mut World) {
    body.fall(GRAVITY);
    if world.comes_down(body) {
        body.speed.y = BOUNCE;
    }
    if body.render.on_screen {
        world.draw(body)
    } else {
        leave(body, world)
    }
}

impl Behaviour for Caterkiller {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Settling => {
                body.set_radii(8, 7);
                if world.settles(body) && self.grows(body, world) {
                    self.be_head(body, world);
                }
            }
            Stage::Head => self.be_head(body, world),
            Stage::FirstSegment | Stage::MiddleSegment | Stage::LastSegment => {
                self.be_segment(body, world)
            }
            Stage::Gone => world.delete(body),
            Stage::Scattered => bounce(body, world),
        }
    }
}
