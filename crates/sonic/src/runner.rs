//! A player alone on someone's own ground, by any game's rules. It needs nothing from the game.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use lockstep_mechanics::inspect::Symbol;

use crate::camera::SCREEN;
use crate::cd::{SpecialChunks, TimeZone};
use crate::level::{Cue, Script};
use crate::objects::Kind;
use crate::player::{Character, Pose};
use crate::prelude::*;
use crate::session::Team;
use crate::terrain::Path;
use crate::{Ground, Level, Rules};

/// Of Sonic 2's wait: the delay, how many frames it has, and how many of them repeat.
const WAIT: (i8, usize, u8) = (5, 179, 6);
const BLINK_DELAY: i8 = 1;
const GET_UP_DELAY: i8 = 3;
const POSES: usize = 128;
/// Own ground has no chunks, so none of them is a loop or a tunnel.
const NO_CHUNK: u8 = u8::MAX;

/// Who runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hero {
    Sonic,
    Tails,
    Knuckles,
}

/// A player between two ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Motion {
    /// Of his centre.
    pub position: Vec2<Position>,
    pub speed: Vec2<Speed>,
    pub ground_speed: Speed,
    pub angle: Angle,
    pub airborne: bool,
    pub rolling: bool,
    pub facing_left: bool,
    /// Ticks for which left and right do nothing on the ground.
    pub control_lock: u16,
    /// Letting go of the button can still cut his rise short.
    pub jumping: bool,
    /// He jumped out of a roll.
    pub roll_jumping: bool,
    /// A spin dash or a peel-out. This is only read.
    pub charging: bool,
    /// Tails flies, or Knuckles glides or climbs. This is only read.
    pub flying: bool,
}

/// One player and the ground: no objects, water, clock or camera. The ground's sides stop him, as a
/// level's do, and he dies below it.
#[derive(Clone, Debug)]
pub struct Runner(World);

impl Runner {
    /// He stands on the pixel at `floor`.
    pub fn new(rules: Rules, hero: Hero, ground: Ground, floor: Vec2<Pixels>) -> Self {
        let size = ground.size();
        let mut level = Level {
            ground: Some(ground),
            ..Level::default()
        };
        for name in ["sonic", "tails", "knuckles"] {
            level.animations.insert(Symbol::new(name), scripts());
        }
        let mut world = World::new(rules, Arc::new(level));
        (world.player.character, world.session.team) = match hero {
            Hero::Sonic => (Character::Sonic, Team::Sonic),
            Hero::Tails => (Character::Tails, Team::Tails),
            Hero::Knuckles => (Character::Knuckles, Team::Knuckles),
        };
        let camera = &mut world.camera;
        (camera.right, camera.bottom) = (size.x - SCREEN.x, size.y - SCREEN.y);
        camera.boss_lock = true;
        // Only the present has the 3D ramp.
        world.cd.time.zone = TimeZone::Future;
        world.cd.special_chunks = SpecialChunks {
            closed_loop: NO_CHUNK,
            open_loop: NO_CHUNK,
            low_tunnel: NO_CHUNK,
            tunnel: NO_CHUNK,
        };
        world.objects.put(SlotId::PLAYER, Kind::Player);
        world.with_player(|player, world| player.set_up(world));
        let body = &mut world.player.body;
        body.move_to(floor + Direction::Up.offset(body.height_radius() + 1));
        Self(world)
    }

    /// Plays a tick with these buttons held. An error says why he cannot go on.
    pub fn tick(&mut self, held: Buttons) -> Result<(), &'static str> {
        let world = &mut self.0;
        world.pad.read(held);
        world.session.ticks = world.session.ticks.wrapping_add(1);
        world.run_frame_timers();
        world.run_player(SlotId::PLAYER);
        self.choose_path();
        let world = &self.0;
        match world.gap {
            Some(gap) => Err(gap),
            None if world.player.is_dying() => Err("the player fell below the terrain"),
            None if world.rules.cd.own_moves && world.player.is_giving_up() => {
                Err("Sonic gave up after three minutes of waiting")
            }
            None => Ok(()),
        }
    }

    fn choose_path(&mut self) {
        let (ground, player) = (self.0.level.ground.as_ref(), &mut self.0.player);
        let block = ground.and_then(|ground| ground.block_at(player.body.position()));
        match block.and_then(|block| block.leads_to) {
            Some(0) => player.path = Path::First,
            Some(_) => player.path = Path::Second,
            None => {}
        }
    }

    pub fn motion(&self) -> Motion {
        let player = &self.0.player;
        Motion {
            position: player.body.exact_position(),
            speed: player.body.speed,
            ground_speed: player.body.ground_speed,
            angle: player.body.angle,
            airborne: player.airborne,
            rolling: player.rolling,
            facing_left: player.facing_left,
            control_lock: player.control_lock,
            jumping: player.jumping,
            roll_jumping: player.roll_jumping,
            charging: player.spinning || player.cd.charge != 0,
            flying: player.character != Character::Sonic && player.ability.state != 0,
        }
    }

    /// Puts him in this state. His size follows from whether he rolls.
    pub fn set_motion(&mut self, motion: Motion) {
        let player = &mut self.0.player;
        match (player.rolling, motion.rolling) {
            (false, true) => player.curl_in_place(),
            (true, false) => player.uncurl(Pose::Walk),
            _ => {}
        }
        if !motion.airborne {
            player.ability.state = 0;
        }
        let (body, Vec2 { x, y }) = (&mut player.body, motion.position);
        (body.x, body.x_sub, body.y, body.y_sub) = (x.pixel, x.sub, y.pixel, y.sub);
        (body.speed, body.ground_speed, body.angle) =
            (motion.speed, motion.ground_speed, motion.angle);
        (player.airborne, player.facing_left) = (motion.airborne, motion.facing_left);
        (player.jumping, player.roll_jumping) = (motion.jumping, motion.roll_jumping);
        player.control_lock = motion.control_lock;
        self.choose_path();
    }
}

/// Nothing is drawn, so these have only the timing that moves him: how long Sonic 2's Sonic takes to
/// get bored, and to get going again.
fn scripts() -> Vec<Script> {
    let script = |delay, frames, end| {
        let mut cues = vec![Cue::Frame(0); frames];
        cues.push(end);
        Script { delay, cues }
    };
    let then_walk = Cue::Switch(Pose::Walk.ordinal());
    let mut scripts = vec![script(0, 1, Cue::Restart); POSES];
    for (pose, own) in [
        (Pose::Wait, script(WAIT.0, WAIT.1, Cue::Back(WAIT.2))),
        (Pose::BLINK, script(BLINK_DELAY, 1, then_walk)),
        (Pose::GET_UP, script(GET_UP_DELAY, 1, then_walk)),
    ] {
        scripts[usize::from(pose.ordinal())] = own;
    }
    scripts
}
