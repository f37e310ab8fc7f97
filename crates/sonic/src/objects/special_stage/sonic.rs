//! Sonic in the maze. He is always curled up, and the camera stays on him.

use super::items::Ghosts;
use crate::camera::SCREEN;
use crate::maze::{Block, Cell, SLOW_SPIN};
use crate::objects::Kind;
use crate::player::{CURLED, Player, Pose};
use crate::prelude::*;
use crate::session::Mode;

const LOOK: Look = Look::new("sonic");
/// After the goal or the emerald, the maze spins faster by this in each tick.
const SPIN_UP: i16 = SLOW_SPIN;
/// The stage fades out from this spin on.
const FADING_SPIN: i16 = 0x1800;
/// The fade is over long before this, unless its spin was missed. Then the maze stops dead.
const TOP_SPIN: i16 = 0x3000;
const STOPPED_ANGLE: u16 = 0x4000;
const STOPPED_TICKS: u16 = 60;

#[derive(Clone, Copy, Fields)]
pub enum Stage {
    Starting,
    Playing,
    SpinningOut,
    Stopped,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct SpecialSonic {
    pub(super) facing_left: bool,
    pub(super) airborne: bool,
    rolling: bool,
    /// The last solid block that he has run into in this tick.
    pub(super) touched: Block,
    pub(super) touched_cell: Option<Cell>,
    /// Ticks in the open until the blocks that change the maze's speed, or reverse it, work again.
    pub(super) speed_change_wait: i8,
    pub(super) reverse_wait: i8,
    pub(super) ghosts: Ghosts,
    stopped_timer: u16,
}

impl SpecialSonic {
    pub fn is_in_play(world: &World) -> bool {
        matches!(
            world.objects.slot(SlotId::PLAYER).kind,
            Kind::SpecialSonic(_)
        )
    }

    pub fn end_stage(world: &mut World) {
        world.player.body.enter(Stage::SpinningOut);
    }

    fn set_up(&mut self, body: &mut Body) {
        body.next_stage();
        body.set_radii(CURLED.0, CURLED.1);
        body.dress(LOOK);
        body.play(Pose::Roll);
        (self.rolling, self.airborne) = (true, true);
    }

    fn play(&mut self, body: &mut Body, world: &mut World) {
        self.touched = Block::EMPTY;
        if !self.airborne {
            self.jump(body, world);
        }
        self.roll(body, world);
        self.fall(body, world);
        self.pick_up(body, world);
        self.answer_touch(body, world);
        body.advance();
        world.maze.turn();
    }

    fn spin_out(&mut self, body: &mut Body, world: &mut World) {
        let maze = &mut world.maze;
        maze.spin = maze.spin.wrapping_add(SPIN_UP);
        if maze.spin == FADING_SPIN {
            world.session.mode = Mode::Level;
        }
        if maze.spin >= TOP_SPIN {
            (maze.spin, maze.angle, self.stopped_timer) = (0, STOPPED_ANGLE, STOPPED_TICKS);
            body.next_stage();
        }
        maze.turn();
    }

    fn animate(&self, body: &mut Body, world: &mut World) {
        let mut player = Player::default();
        (player.body, player.facing_left) = (*body, self.facing_left);
        player.animate(world);
        *body = player.body;
    }
}

fn centre_camera(body: &Body, world: &mut World) {
    let camera = &mut world.camera;
    for (edge, at, screen) in [
        (&mut camera.x, body.x, SCREEN.x),
        (&mut camera.y, body.y, SCREEN.y),
    ] {
        if !at.unsigned_lt(screen >> 1) {
            *edge = at - (screen >> 1);
        }
    }
}

impl Behaviour for SpecialSonic {
    type Stage = Stage;

    fn tick(&mut self, stage: Stage, body: &mut Body, world: &mut World) {
        match stage {
            Stage::Starting => {
                self.set_up(body);
                self.play(body, world);
            }
            Stage::Playing => self.play(body, world),
            Stage::SpinningOut => self.spin_out(body, world),
            Stage::Stopped if self.stopped_timer.reaches_zero() => world.session.mode = Mode::Level,
            Stage::Stopped => {}
        }
        centre_camera(body, world);
        self.animate(body, world);
        world.draw(body);
    }
}
