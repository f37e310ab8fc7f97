//! The bubbling that comes before lava erupts under a floating block or, with a subtype, pours from above.

use super::{Geyser, PushableBlock};
use crate::prelude::*;

const INTERVAL: u16 = 120;
/// It goes off only while the player is up to this far above it.
const SIGHT: Pixels = px(368);
const TOSS: Speed = Speed::from_raw(-0x580); // -5.5 px/tick
const LOOK: Look = Look::new("geyser").in_front().layer(1).half_width(56);
pub const ANIMATIONS: Animations = Animations::named("geyser");

/// Shared with the lava itself.
#[derive(Clone, Copy, Fields)]
pub enum Pose {
    Simmering,
    Boiling,
    FallingTip,
    Subsiding,
    Hidden,
    RisingTip,
}

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Waiting,
    Simmering,
    Erupting,
    Boiling,
    Done,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct GeyserMaker {
    timer: u16,
    interval: u16,
    block: Option<SlotId>,
}

impl GeyserMaker {
    pub fn under(block: SlotId) -> Self {
        Self {
            block: Some(block),
            ..Self::default()
        }
    }

    fn wait(&mut self, body: &mut Body, world: &World) {
        if self.timer.runs_out() {
            self.timer = self.interval;
            let player_y = world.player.body.y;
            if player_y.unsigned_lt(body.y) && !player_y.unsigned_lt(body.y - SIGHT) {
                body.next_stage();
            }
        }
    }

    fn erupt(&self, body: &mut Body, world: &mut World) {
        body.next_stage();
        if let Some(lava) = world.objects.spawn_after(body, Geyser::of(body.slot)) {
            lava.move_to(body.position());
            lava.subtype = body.subtype;
        }
        body.play(if body.subtype == 0 {
            Pose::Boiling
        } else {
            Pose::Hidden
        });
        if let Some(block) = self.block {
            PushableBlock::toss(world.body_mut(block), TOSS);
        }
    }
}

impl Behaviour for GeyserMaker {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => {
                body.next_stage();
                body.dress(LOOK);
                self.interval = INTERVAL;
                self.wait(body, world);
            }
            Stage::Waiting => self.wait(body, world),
            Stage::Simmering if body.subtype != 0 => body.next_stage(),
            Stage::Simmering | Stage::Erupting | Stage::Boiling => {
                if let Stage::Erupting = stage {
                    self.erupt(body, world);
                }
                world.animate(body, ANIMATIONS);
                world.draw(body);
            }
            Stage::Done if body.subtype == 0 => world.delete(body),
            Stage::Done => {
                body.play(Pose::Simmering);
                body.enter(Stage::Waiting);
            }
        }
        world.expire(body);
    }
}
