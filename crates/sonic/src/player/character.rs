//! What sets the characters apart.

use super::{CURLED, FULL_AIR, Physics, Plan, Player, PlayerStage, Trail};
use crate::camera::Gaze;
use crate::objects::retinue::TailsTails;
use crate::prelude::*;
use crate::table::Retinue;
use crate::terrain::Path;

const SONIC: Look = Look::new("sonic").layer(2).half_size(24, 24);
const TAILS: Look = Look::new("tails").layer(2).half_size(24, 24);
const KNUCKLES: Look = Look::new("knuckles").layer(2).half_size(24, 24);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Character {
    #[default]
    Sonic,
    Tails,
    Knuckles,
}

impl Character {
    /// Width and height radii.
    pub(super) fn standing(self) -> (u8, u8) {
        match self {
            Self::Sonic | Self::Knuckles => (9, 19),
            Self::Tails => (9, 15),
        }
    }

    /// Curling up lowers his centre by this, so that his feet stay where they are.
    pub(super) fn curl_drop(self) -> Pixels {
        px((self.standing().1 - CURLED.1).into())
    }

    pub fn look(self) -> Look {
        match self {
            Self::Sonic => SONIC,
            Self::Tails => TAILS,
            Self::Knuckles => KNUCKLES,
        }
    }
}

/// Tails has his own of each of these, whether he leads or follows.
#[derive(Clone, Debug, Default, Fields)]
pub struct TailsState {
    pub physics: Physics,
    pub trail: Trail,
    #[fields(flatten)]
    pub gaze: Gaze,
    /// In place of the camera's limits.
    pub left: Pixels,
    pub right: Pixels,
    /// Nothing reads this one.
    pub top: Pixels,
    pub bottom: Pixels,
    /// In games where it is not the level's.
    pub in_current: bool,
}

impl Player {
    pub fn is_tails(&self) -> bool {
        self.character == Character::Tails
    }

    pub fn physics(&self, world: &World) -> Physics {
        if self.is_tails() {
            world.tails.physics
        } else {
            world.physics
        }
    }

    pub fn set_physics(&self, world: &mut World, physics: Physics) {
        *if self.is_tails() {
            &mut world.tails.physics
        } else {
            &mut world.physics
        } = physics;
    }

    pub fn trail<'a>(&self, world: &'a mut World) -> &'a mut Trail {
        if self.is_tails() && !world.rules.player.shares_camera {
            &mut world.tails.trail
        } else {
            &mut world.trail
        }
    }

    pub fn gaze<'a>(&self, world: &'a mut World) -> &'a mut Gaze {
        if self.is_tails() {
            &mut world.tails.gaze
        } else {
            &mut world.camera.gaze
        }
    }

    /// Changes his gaze, with his own look timer where he has one.
    pub(super) fn turn_gaze(&mut self, world: &mut World, turn: impl FnOnce(&mut Gaze)) {
        let has_own_timer = world.rules.player.shares_camera;
        let gaze = self.gaze(world);
        if has_own_timer {
            gaze.look_timer = self.look_timer;
        }
        turn(gaze);
        self.look_timer = gaze.look_timer;
    }

    pub fn camera_lag<'a>(&self, world: &'a mut World) -> &'a mut u8 {
        if world.rules.player.shares_camera && !self.is_sidekick() {
            &mut world.camera.gaze.lag
        } else {
            &mut self.gaze(world).lag
        }
    }

    pub(super) fn is_in_current(&self, world: &World) -> bool {
        if self.is_tails() && world.rules.player.shares_camera {
            world.tails.in_current
        } else {
            world.control.in_current
        }
    }

    pub fn retinue(&self, world: &World) -> Retinue {
        world.rules.table.retinues[usize::from(self.is_tails())]
    }

    /// When Tails leads, the camera's limits are his.
    pub(super) fn share_limits(&self, world: &mut World) {
        if self.is_tails() && !self.is_sidekick() {
            let (tails, camera) = (&mut world.tails, &world.camera);
            (tails.left, tails.right, tails.bottom) = (camera.left, camera.right, camera.bottom);
        }
    }

    pub(crate) fn set_up(&mut self, world: &mut World) {
        let restored = (self.body.art, self.body.in_front);
        self.body.enter(PlayerStage::Playing);
        self.body.dress(self.character.look());
        self.stand_tall();
        let (width, height) = self.character.standing();
        (self.character_number, self.full_size) = (self.character as u8, Vec2::new(width, height));
        self.set_physics(world, Physics::NORMAL);
        if !world.rules.player.two_paths {
            return;
        }
        if self.is_sidekick() {
            (self.path, self.body.in_front) = (world.leader().path, world.leader().body.in_front);
        } else if world.checkpoint.is_set() {
            (self.body.art, self.body.in_front) = restored;
        } else {
            self.path = Path::First;
            world.checkpoint.note_player(self, self.body.position());
        }
        self.tumble.reset();
        self.air = FULL_AIR;
        match self.character {
            Character::Sonic | Character::Knuckles => {
                (world.super_form.active, world.super_form.hyper) = (false, false);
                self.begin_trail(world);
            }
            Character::Tails => {
                self.body.render.on_screen = true;
                let scene = Some(world.follower.plan)
                    .filter(|it| matches!(it, Plan::Idle | Plan::ArrivingAlone));
                world.follower.reset();
                world.follower.plan = scene.unwrap_or_default();
                (world.super_form.tails, world.escort.checkpoint) =
                    (false, world.checkpoint.number());
                TailsTails::attach(world, self.body.slot);
            }
        }
    }
}
