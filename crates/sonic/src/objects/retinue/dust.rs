//! A player's spin dash dust and his splashes. It also drops the puffs of a skid.

use crate::body::Status;
use crate::player::{Glide, LOW_AIR, Player, PlayerStage, Pose};
use crate::prelude::*;

const LOOK: Look = Look::new("dust").layer(1).half_width(16);
/// The leader's and the sidekick's.
const ART: [Art; 2] = [LOOK.art, Art::named("sidekick_dust")];
const ANIMATIONS: Animations = Animations::named("dust");
/// Tails is this much shorter.
const TAILS_LIFT: Pixels = px(4);
/// While he skids it shows nothing, but loads the puffs' tiles through this frame.
const SKID_FRAME: u8 = 0x15;
const PUFF_DELAY: u8 = 3;
const PUFF_DROP: Pixels = px(16);
const SLIDING_PUFF_DROP: Pixels = px(6);

#[derive(Clone, Copy, Fields)]
pub enum DustPose {
    Nothing,
    Splash,
    SpinDash,
    Puff,
    /// A splash of snow or sand, at a height that an object sets.
    Spray,
}

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Following,
    Gone,
    Skidding,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Dust {
    player: Option<SlotId>,
    is_for_tails: bool,
    puff_timer: u8,
    loaded_frame: u8,
    loads_to: u16,
}

pub fn raise_skid_dust(dust: &mut Body) {
    dust.enter(Stage::Skidding);
    dust.frame = SKID_FRAME;
}

impl Dust {
    fn set_up(&mut self, body: &mut Body, world: &World) {
        self.is_for_tails |= body.slot != world.rules.table.retinues[0].dust;
        let player = usize::from(self.is_for_tails && !world.player.is_tails());
        let (art, loads_to) = (ART[player], world.rules.objects.dust_tiles[player]);
        body.next_stage();
        body.dress_as_placed(Look { art, ..LOOK });
        (self.player, self.loads_to) = (Some(SlotId::new(player)), loads_to);
    }

    fn beside(&self, player: &Player, drop: Pixels, world: &World) -> Vec2<Pixels> {
        let lift = if self.is_for_tails { TAILS_LIFT } else { px(0) };
        Vec2::new(player.body.x, player.body.y + world.downwards(drop - lift))
    }

    fn follow(&mut self, body: &mut Body, world: &mut World, player: &Player) {
        let is_new = body.animation.shown == DustPose::Nothing.ordinal();
        let is_charging = player.spinning && !player.body.has_reached(PlayerStage::Hurt);
        match world.pick(DustPose::ALL, body.animation.current) {
            DustPose::Splash => {
                body.y = world.water.surface;
                if is_new {
                    (body.x, body.status, body.in_front) =
                        (player.body.x, Status::default(), false);
                }
            }
            DustPose::SpinDash | DustPose::Puff if player.air < LOW_AIR => {
                return body.play(DustPose::Nothing);
            }
            DustPose::SpinDash if !is_charging => return body.play(DustPose::Nothing),
            DustPose::SpinDash => {
                body.move_to(self.beside(player, px(0), world));
                body.status = Status {
                    flip_x: player.facing_left,
                    flip_y: world.events.gravity_reversed,
                    ..Status::default()
                };
                if is_new {
                    body.in_front = player.body.in_front;
                }
            }
            DustPose::Spray if is_new => {
                (body.x, body.status, body.in_front) = (player.body.x, Status::default(), false)
            }
            DustPose::Nothing | DustPose::Puff | DustPose::Spray => {}
        }
        world.animate(body, ANIMATIONS);
        self.loaded_frame = body.frame;
        world.draw(body);
    }

    fn skid(&mut self, body: &mut Body, world: &mut World, player: &Player) {
        let is_skidding = player.body.is_playing(Pose::Skid);
        if !is_skidding && player.glide() != Glide::Sliding {
            self.puff_timer = 0;
            return body.enter(Stage::Following);
        }
        self.loaded_frame = body.frame;
        if !self.puff_timer.runs_out() {
            return;
        }
        self.puff_timer = PUFF_DELAY;
        if player.underwater && world.rules.later.dry_dust {
            return;
        }
        let drop = if is_skidding {
            PUFF_DROP
        } else {
            SLIDING_PUFF_DROP
        };
        let kind = Self {
            player: self.player,
            ..Self::default()
        };
        if let Some(puff) = world
            .objects
            .spawn_at(self.beside(player, drop, world), kind)
        {
            puff.next_stage();
            puff.dress(Look {
                art: body.art,
                in_front: player.body.in_front,
                ..LOOK.half_width(4)
            });
            (puff.render, puff.status) = (body.render, Status::default());
            puff.play(DustPose::Puff);
        }
    }
}

impl Behaviour for Dust {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        if let Stage::Starting = stage {
            self.set_up(body, world);
        }
        let player = *world.player_in(self.player.unwrap_or_default());
        match stage {
            Stage::Starting | Stage::Following => self.follow(body, world, &player),
            Stage::Gone => world.delete(body),
            Stage::Skidding => self.skid(body, world, &player),
        }
    }
}
