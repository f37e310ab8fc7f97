//! A draught that holds the player up, tumbling. Most come without a fan to be seen.

use crate::cycles::Swing;
use crate::player::{PlayerStage, Pose};
use crate::prelude::*;

const LOOK: Look = Look::new("hover_fan").layer(5).half_size(16, 16);
const FIRST_SEEN_SUBTYPE: u8 = 0x80;
/// The subtype gives its width and height in these steps, above the least.
const STEP: i16 = 16;
const LEAST_REACH: i16 = 24;
const LEAST_HEIGHT: i16 = 64;
/// It catches him this far below itself.
const DEPTH: i16 = 48;
const SWAY: i16 = 48;
const TUMBLE_TURNS: u8 = 127;
const TUMBLE_SPEED: u8 = 8;

#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Unseen,
    Still,
    Swaying,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct HoverFan {
    middle_x: Pixels,
    reach: Pixels,
    width: Pixels,
    height: Pixels,
    /// With its depth.
    whole_height: Pixels,
}

impl HoverFan {
    fn set_up(&mut self, body: &mut Body) -> Stage {
        let size = body.subtype / 16 % 8;
        body.dress_as_placed(LOOK);
        let reach = px(LEAST_REACH + STEP * i16::from(size));
        let height = px(LEAST_HEIGHT + STEP * i16::from(body.subtype % 16));
        *self = Self {
            middle_x: body.x,
            reach,
            width: reach + reach,
            height,
            whole_height: height + px(DEPTH),
        };
        if body.subtype < FIRST_SEEN_SUBTYPE {
            return Stage::Unseen;
        }
        (body.frame, body.half_width) = (size, (size + 1) * STEP as u8);
        if body.status.flip_x {
            Stage::Swaying
        } else {
            Stage::Still
        }
    }

    fn blow(&self, body: &Body, world: &mut World) {
        let gust = world.oscillators.get(Swing::QuickSpan16).offset();
        let (ends_abilities, player) = (world.rules.later.springs_end_abilities, &mut world.player);
        let lowered = player.body.y + gust + self.height;
        let below_top = lowered - body.y;
        let is_inside = (player.body.x - body.x + self.reach).unsigned_lt(self.width)
            && !lowered.unsigned_lt(body.y)
            && below_top.unsigned_lt(self.whole_height);
        if !is_inside || player.body.has_reached(PlayerStage::Hurt) || world.control.is_held() {
            return;
        }
        let below_fan = (below_top - self.height).raw();
        let force = self.height.raw()
            + if below_fan < 0 {
                below_fan
            } else {
                !below_fan * 2
            };
        player.body.y += px(-force >> 4);
        (player.airborne, player.roll_jumping) = (true, false);
        (player.body.speed.y, player.body.ground_speed) = (Speed::ZERO, Speed::from_raw(1));
        if ends_abilities {
            (player.ability.state, player.jumping) = (0, false);
        }
        if player.tumble.angle == 0 {
            (
                player.tumble.angle,
                player.tumble.turns_left,
                player.tumble.speed,
            ) = (1, TUMBLE_TURNS, TUMBLE_SPEED);
            player.body.play(Pose::Walk);
        }
    }
}

impl Behaviour for HoverFan {
    type Stage = Stage;

    fn tick(&mut self, mut stage: Stage, body: &mut Body, world: &mut World) {
        if stage == Stage::Starting {
            stage = self.set_up(body);
            body.enter(stage);
        }
        if stage == Stage::Swaying {
            body.x = self.middle_x + world.oscillators.get(Swing::Span96).offset() - px(SWAY);
        }
        world.each_player(|world| self.blow(body, world));
        if stage != Stage::Unseen {
            world.draw_or_put_away_by(body, self.middle_x);
        } else if world.is_out_of_range(body.x) {
            world.put_away(body);
        }
    }
}
