//! A vent that lets out bubbles in bursts, or one of those bubbles. The large ones can be breathed.
//! A vent's subtype gives how many bursts come between large ones.

use super::drowning::sway;
use crate::player::Pose;
use crate::prelude::*;

const IS_VENT: u8 = 0x80;
const RISE: Speed = Speed::from_raw(-0x88); // -0.53125 px/tick
/// Subtypes, which are animations. Each pops with the one that is 3 further on.
const LARGE: u8 = 2;
const POPPING: u8 = 3;
const VENT_ANIMATION: u8 = 6;
const FULL_GROWN_FRAME: u8 = 6;
/// He breathes it from this box below it.
const MOUTH: Vec2<Pixels> = Vec2::new(px(-15), px(1));
const MOUTH_SIZE: Vec2<Pixels> = Vec2::new(px(32), px(16));
const GULP_TICKS: u16 = 35;

const MOST_IN_BURST: u16 = 6;
/// Small and medium bubbles. A burst starts at one of four places in this, and reads backwards.
const PATTERN: [u8; 18] = [0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 0];
const PATTERN_STEP: u8 = 4;
/// Bubbles come up to this many ticks apart, and bursts once to twice the next.
const BUBBLE_TICKS: u16 = 32;
const BURST_TICKS: u16 = 128;

const LOOK: Look = Look::new("bubble").in_front().layer(1).half_width(16);
const ANIMATIONS: Animations = Animations::named("bubble");

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Growing,
    Rising,
    Popping,
    Popped,
    Vent,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Bubble {
    can_be_breathed: bool,
    middle_x: Pixels,

    bursts_to_large: u8,
    bursts_between_large: u8,
    timer: u16,
    in_burst: bool,
    large_due: bool,
    large_made: bool,
    more_bubbles: u8,
    pattern: Option<u8>,
}

impl Bubble {
    fn rise(&self, body: &mut Body, world: &mut World) {
        if world.water.surface.unsigned_lt(body.y) {
            body.x = self.middle_x + sway(body.angle, world);
            body.angle += Angle::from_raw(1);
            let is_at_mouth = world.player_is_in(body.position(), MOUTH, MOUTH_SIZE);
            if !self.can_be_breathed || !is_at_mouth || world.control.intangible {
                body.advance();
                return world.draw_while_on_screen(body);
            }
            be_breathed(world);
        }
        body.enter(Stage::Popping);
        body.animation.current = body.animation.current.wrapping_add(POPPING);
        pop(body, world);
    }

    fn vent(&mut self, body: &mut Body, world: &mut World) {
        let is_submerged = world.water.surface.unsigned_lt(body.y);
        if self.in_burst || is_submerged && body.render.on_screen {
            if self.timer.runs_out() {
                if !self.in_burst {
                    self.begin_burst(world);
                }
                self.release(body, world);
            }
            world.animate(body, ANIMATIONS);
        }
        if world.is_out_of_range(body.x) {
            world.delete(body);
        } else if is_submerged {
            world.draw(body);
        }
    }

    fn begin_burst(&mut self, world: &mut World) {
        let number = core::iter::repeat_with(|| world.random.next())
            .find(|it| it % 8 < MOST_IN_BURST)
            .unwrap_or(0);
        (self.in_burst, self.more_bubbles, self.pattern) =
            (true, (number % 8) as u8, Some((number / 4 % 4) as u8));
        if self.bursts_to_large.runs_out() {
            (self.bursts_to_large, self.large_due) = (self.bursts_between_large, true);
        }
    }

    /// A large one that is due has a chance in four to be each bubble, and is the last at the latest.
    fn release(&mut self, vent: &Body, world: &mut World) {
        self.timer = world.random.next() % BUBBLE_TICKS;
        if let Some(slot) = world.objects.next_free() {
            let across = px((world.random.next() % 16) as i16 - 8);
            let mut size = world.pick(
                &PATTERN,
                self.pattern
                    .unwrap_or(0)
                    .wrapping_mul(PATTERN_STEP)
                    .wrapping_add(self.more_bubbles),
            );
            if self.large_due
                && (world.random.next().is_multiple_of(4) || self.more_bubbles == 0)
                && !self.large_made
            {
                (size, self.large_made) = (LARGE, true);
            }
            let bubble = world.objects.put(slot, Self::default());
            bubble.move_to(Vec2::new(vent.x + across, vent.y));
            bubble.subtype = size;
        }
        if self.more_bubbles.runs_out() {
            self.timer += BURST_TICKS + world.random.next() % BURST_TICKS;
            (self.in_burst, self.large_due, self.large_made) = (false, false, false);
        }
    }
}

fn pop(body: &mut Body, world: &mut World) {
    world.animate(body, ANIMATIONS);
    world.draw_while_on_screen(body);
}

fn be_breathed(world: &mut World) {
    world.refill_air();
    let player = &mut world.player;
    if player.rolling {
        player.uncurl(Pose::Breathe);
    }
    player.halt();
    player.body.play(Pose::Breathe);
    (player.body.speed.y, player.control_lock) = (Speed::ZERO, GULP_TICKS);
    (player.jumping, player.pushing, player.roll_jumping) = (false, false, false);
}

impl Behaviour for Bubble {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => {
                body.dress(LOOK);
                body.render.on_screen = true;
                let stage = if let Some(bursts) = body.subtype.checked_sub(IS_VENT) {
                    (
                        self.bursts_to_large,
                        self.bursts_between_large,
                        body.animation.current,
                    ) = (bursts, bursts, VENT_ANIMATION);
                    Stage::Vent
                } else {
                    (body.animation.current, self.middle_x, body.speed.y) =
                        (body.subtype, body.x, RISE);
                    body.angle = Angle::from_raw(world.random.next() as u8);
                    Stage::Growing
                };
                body.enter(stage);
                self.tick(stage, body, world);
            }
            Stage::Growing => {
                world.animate(body, ANIMATIONS);
                self.can_be_breathed |= body.frame == FULL_GROWN_FRAME;
                self.rise(body, world);
            }
            Stage::Rising => self.rise(body, world),
            Stage::Popping => pop(body, world),
            Stage::Popped => world.delete(body),
            Stage::Vent => self.vent(body, world),
        }
    }
}
