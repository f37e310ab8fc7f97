//! The spot on a great wheel, which is scenery. It keeps a player who is on the wheel running, and stuck to it.

use crate::objects::common::{Spin, on_circle};
use crate::player::Pose;
use crate::prelude::*;

/// The spot's distance from the hub and the wheel's reach, for a large wheel and for a small one.
const SIZES: [(u8, u8); 2] = [(24, 72), (16, 56)];
const SLOWEST: Speed = Speed::px(4);
const FASTEST: Speed = Speed::px(15);
const LOOK: Look = Look::new("running_wheel").in_front().layer(4).half_width(8);

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Turning,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct RunningWheel {
    hub: Vec2<Pixels>,
    spot: u8,
    reach: u8,
    spin: Spin,
    has_player: bool,
}

impl RunningWheel {
    fn drive(&mut self, world: &mut World) {
        let reach = Vec2::new(px(self.reach.into()), px(self.reach.into()));
        let is_near = world.player_is_in(self.hub, Vec2::default() - reach, reach + reach);
        let player = &mut world.player;
        let had_player = core::mem::replace(&mut self.has_player, is_near && !player.airborne);
        // Original bug: one who jumps off keeps his grip.
        if had_player && !is_near {
            player.grip = 0;
        }
        if !self.has_player {
            return;
        }
        if !had_player {
            if !player.rolling {
                player.body.play(Pose::Walk);
            }
            player.restart_walk();
            (player.pushing, player.grip) = (false, 1);
        }
        let backwards = self.spin.speed < 0;
        player.body.ground_speed = player
            .body
            .ground_speed
            .negated_if(backwards)
            .clamp(SLOWEST, FASTEST)
            .negated_if(backwards);
    }
}

impl Behaviour for RunningWheel {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            body.next_stage();
            body.dress(LOOK);
            (self.spot, self.reach) = SIZES[usize::from(!body.subtype.is_multiple_of(16))];
            (self.hub, self.spin) = (body.position(), Spin::as_placed(body));
        }
        self.drive(world);
        self.spin.turn(body);
        body.move_to(on_circle(self.hub, body.angle, self.spot));
        world.draw_or_expire(body, self.hub.x);
    }
}
