//! A spring, red or yellow, that points up, sideways or down.

use crate::player::{Player, Pose};
use crate::prelude::*;
use crate::solids::{Contact, Solid};

const RED_POWER: Speed = Speed::px(-16);
const YELLOW_POWER: Speed = Speed::px(-10);
/// It pulls him this far into itself as it fires.
pub const GIVE: Pixels = px(8);
const CONTROL_LOCK_TICKS: u16 = 15;
pub const FLAT: Solid = Solid::new(16, 8).with_top(16);
pub const ON_END: Solid = Solid::new(8, 14);

const LOOK: Look = Look::new("spring").layer(4).half_width(16);
/// Red, then yellow.
const FLAT_LOOKS: [Look; 2] = [LOOK, LOOK.art("yellow_spring")];
const ON_END_LOOKS: [Look; 2] = [
    LOOK.art("side_spring").half_width(8),
    LOOK.art("yellow_side_spring").half_width(8),
];
const ANIMATIONS: Animations = Animations::named("spring");
const ON_END_ANIMATION: u8 = 1;
const ON_END_FRAME: u8 = 3;

/// In the subtype.
const YELLOW: u8 = 0x02;
const SIDEWAYS: u8 = 0x10;
const DOWNWARDS: u8 = 0x20;

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Up,
    FiringUp,
    FiredUp,
    Sideways,
    FiringSideways,
    FiredSideways,
    Down,
    FiringDown,
    FiredDown,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Spring {
    power: Speed,
}

/// Upwards.
pub fn spring_power(yellow: bool) -> Speed {
    if yellow { YELLOW_POWER } else { RED_POWER }
}

/// He runs on at the speed that a spring has given him, and cannot steer for a moment.
pub fn send_running(player: &mut Player) {
    (player.control_lock, player.body.ground_speed) = (CONTROL_LOCK_TICKS, player.body.speed.x);
    if !player.rolling {
        player.body.play(Pose::Walk);
    }
}

impl Spring {
    fn set_up(&mut self, body: &mut Body, world: &mut World) {
        let colour = usize::from(body.subtype & YELLOW != 0);
        if (body.subtype % 16) & !YELLOW != 0 {
            world.not_modelled("a spring that is neither red nor yellow");
        }
        self.power = spring_power(colour == 1);
        body.enter(Stage::Up);
        body.dress_as_placed(FLAT_LOOKS[colour]);
        if body.subtype & SIDEWAYS != 0 {
            body.enter(Stage::Sideways);
            body.dress_as_placed(ON_END_LOOKS[colour]);
            (body.animation.current, body.frame) = (ON_END_ANIMATION, ON_END_FRAME);
        }
        if body.subtype & DOWNWARDS != 0 {
            body.enter(Stage::Down);
            body.status.flip_y = true;
        }
    }

    fn fire_vertically(&self, body: &mut Body, world: &mut World, downwards: bool) {
        world.player.body.y += GIVE.negated_if(downwards);
        world.launch_player_from(body, self.power.negated_if(downwards));
        fire(body, world);
    }

    /// Original bugs: either side of it fires, and it turns him round whichever way he faced.
    fn fire_sideways(&self, body: &mut Body, world: &mut World) {
        let (player, rightwards) = (&mut world.player, !body.status.flip_x);
        player.body.x += GIVE.negated_if(rightwards);
        player.body.speed.x = self.power.negated_if(rightwards);
        player.facing_left ^= true;
        send_running(player);
        world.set_pushing(body, false);
        fire(body, world);
    }
}

fn fire(body: &mut Body, world: &mut World) {
    body.next_stage();
    world.animate(body, ANIMATIONS);
}

/// Marking another animation as shown makes its own start afresh next time.
fn rearm(body: &mut Body, stage: Stage, other_animation: u8) {
    body.enter(stage);
    body.animation.shown = other_animation;
}

impl Behaviour for Spring {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => self.set_up(body, world),
            Stage::Up => {
                world.be_solid(body, FLAT);
                if body.is_stood_on() {
                    world.player.body.play(Pose::Spring);
                    self.fire_vertically(body, world, false);
                }
            }
            Stage::Sideways => {
                world.be_solid(body, ON_END);
                if body.status.pushed {
                    self.fire_sideways(body, world);
                }
            }
            Stage::Down => {
                if world.be_solid(body, FLAT) == Contact::TopOrBottom && !body.is_stood_on() {
                    self.fire_vertically(body, world, true);
                }
            }
            Stage::FiringUp | Stage::FiringSideways | Stage::FiringDown => {
                world.animate(body, ANIMATIONS)
            }
            Stage::FiredUp => rearm(body, Stage::Up, 1),
            Stage::FiredSideways => rearm(body, Stage::Sideways, 2),
            Stage::FiredDown => rearm(body, Stage::Down, 1),
        }
        world.draw_and_expire(body, body.x);
    }
}
