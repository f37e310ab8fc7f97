//! A walking bomb. When the player comes near, its fuse burns down and it bursts into four pieces of shrapnel.

use crate::objects::common::Blast;
use crate::prelude::*;

const SPEED: Speed = Speed::from_raw(0x10); // 0.0625 px/tick, which is its fuse's too
const WALK_TICKS: u16 = 1535;
const REST_TICKS: u16 = 179;
const FUSE_TICKS: u16 = 143;
const SIGHT: Vec2<Pixels> = Vec2::new(px(96), px(96));
/// In pixels per tick.
const SHRAPNEL: [(i16, i16); 4] = [(-2, -3), (-1, -2), (2, -3), (1, -2)];
const SHRAPNEL_GRAVITY: Speed = Speed::from_raw(0x18); // 0.09375 px/tick²
const HITBOX: Hitbox = Hitbox::radii(12, 12);
const SHRAPNEL_HITBOX: Hitbox = Hitbox::radii(4, 4);
const LOOK: Look = Look::new("bomb").layer(3).half_width(12);
const ANIMATIONS: Animations = Animations::named("bomb");

/// The first three are its phases too.
#[derive(Clone, Copy, Fields)]
enum Pose {
    Resting,
    Walking,
    Lit,
    Fuse,
    Shrapnel,
}

/// A part's subtype is twice the stage that it starts in.
#[derive(Clone, Copy, PartialEq, Fields)]
pub enum Stage {
    Starting,
    Bomb,
    Fuse,
    Shrapnel,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Bomb {
    timer: u16,
    bomb_y: Pixels,
    bomb: Option<SlotId>,
}

fn make_part(part: &mut Body, position: Vec2<Pixels>, stage: Stage, pose: Pose) {
    part.move_to(position);
    part.play(pose);
    part.subtype = 2 * stage.ordinal();
}

impl Bomb {
    fn begin(&mut self, body: &mut Body, phase: Pose, ticks: u16) {
        body.enter_phase(phase);
        body.play(phase);
        (self.timer, body.speed.x) = (ticks, Speed::ZERO);
    }

    fn live(&mut self, body: &mut Body, world: &mut World) {
        let phase = world.phase_of(body);
        if !matches!(phase, Pose::Lit) && world.player_is_inside(body, SIGHT) {
            self.begin(body, Pose::Lit, FUSE_TICKS);
            if let Some(fuse) = world.objects.spawn_after(
                body,
                Self {
                    timer: FUSE_TICKS,
                    bomb_y: body.y,
                    bomb: Some(body.slot),
                },
            ) {
                make_part(fuse, body.position(), Stage::Fuse, Pose::Fuse);
                (fuse.status, fuse.speed.y) = (body.status, SPEED.negated_if(body.status.flip_y));
            }
        }
        match (phase, self.timer.runs_out()) {
            (Pose::Resting, true) => {
                self.begin(body, Pose::Walking, WALK_TICKS);
                body.turn_round();
                body.speed.x = body.forwards(SPEED);
            }
            (Pose::Walking, true) => self.begin(body, Pose::Resting, REST_TICKS),
            (Pose::Walking, false) => body.advance(),
            (_, true) => world.objects.transform(body, Blast),
            (_, false) => {}
        }
    }

    /// The fuse becomes the first piece.
    fn burst(&mut self, body: &mut Body, world: &mut World) {
        let (position, fuse) = (Vec2::new(body.x, self.bomb_y), *body);
        for (number, (x, y)) in SHRAPNEL.into_iter().enumerate() {
            let piece = if number == 0 {
                Some(&mut *body)
            } else {
                world.objects.spawn_after(&fuse, Self::default())
            };
            if let Some(piece) = piece {
                make_part(piece, position, Stage::Shrapnel, Pose::Shrapnel);
                piece.set_touch(Touch::Hazard, SHRAPNEL_HITBOX);
                (piece.speed, piece.render.on_screen) =
                    (Vec2::new(Speed::px(x), Speed::px(y)), true);
            }
        }
        self.timer = 0;
        body.enter(Stage::Shrapnel);
        // Original bug: it takes a turn as shrapnel, and then finishes its turn as a fuse.
        self.tick(Stage::Shrapnel, body, world);
    }
}

impl Behaviour for Bomb {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => {
                body.dress_as_placed(LOOK);
                if body.subtype != 0 {
                    return body.stage = body.subtype.rotate_right(1);
                }
                body.next_stage();
                body.set_touch(Touch::Hazard, HITBOX);
                body.turn_round();
                self.live(body, world);
            }
            Stage::Bomb => self.live(body, world),
            Stage::Fuse if self.timer.runs_out() => self.burst(body, world),
            Stage::Fuse => body.advance(),
            Stage::Shrapnel => {
                body.fall(SHRAPNEL_GRAVITY);
                world.animate(body, ANIMATIONS);
                return world.draw_while_on_screen(body);
            }
        }
        world.animate(body, ANIMATIONS);
        world.draw_or_put_away(body);
    }
}
