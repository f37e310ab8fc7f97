//! The player.

mod ability;
mod air;
mod animate;
mod balance;
mod boss_weapons;
mod bounds;
mod bumpers;
mod cd;
mod character;
mod climb;
mod escort;
mod flight;
mod follower;
mod glide;
mod gravity;
mod ground;
mod harm;
mod loops;
mod partner;
mod power_ups;
mod responses;
mod roll;
mod sensors;
mod spin_dash;
mod super_form;
mod touch;
mod trail;
mod tumble;
mod water;

pub use ability::{Ability, ShieldPose};
pub use animate::{Pose, tilt_of};
pub use cd::{CdMoves, CdPose, Firm};
pub use character::{Character, TailsState};
pub use escort::Escort;
pub use flight::Airlift;
pub use follower::{Follower, Plan};
pub use glide::{Glide, GlideState};
pub use harm::DROWNING_GRAVITY;
pub use partner::{Partner, PlayerSlot};
pub use power_ups::{Elements, Physics, PowerUps};
pub use super_form::{SUPER_SONIC, SuperForm};

pub use touch::Span;
pub use trail::Trail;
pub use tumble::{Tumble, Twirl};

use crate::body::Status;

use crate::pad::Pad;
use crate::prelude::*;
use crate::terrain::Path;

/// Width and height radii.
pub const CURLED: (u8, u8) = (7, 14);
/// Seconds for which he can hold his breath.
pub const FULL_AIR: u8 = 30;
/// With less than this, he raises no dust: the countdown's numbers need its tiles.
pub const LOW_AIR: u8 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Fields)]
pub enum PlayerStage {
    Starting,
    Playing,
    Hurt,
    Dying,
    Dead,
    /// He waits for the camera to come to rest.
    Returning,
    /// He sinks, and the level goes on.
    Drowning,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Player {
    #[fields(skip)]
    pub body: Body,
    #[fields(skip)]
    pub character: Character,
    pub facing_left: bool,
    pub airborne: bool,
    /// Curled up, on the ground or in a jump.
    pub rolling: bool,
    pub on_object: bool,
    /// He jumped out of a roll, and cannot steer.
    pub roll_jumping: bool,
    pub pushing: bool,
    pub underwater: bool,
    /// The jump button can still cut his rise short.
    pub jumping: bool,
    /// The object that he stands on, or last stood on.
    pub platform: SlotId,
    /// Ticks for which left and right do nothing on the ground.
    pub control_lock: u16,
    /// Ticks of flashing after a hit.
    pub invulnerable: u16,
    pub invincibility_timer: u16,
    pub shoes_timer: u16,
    /// What his two foot sensors found in the last tick: the right one, then the left.
    pub foot_angles: [Angle; 2],
    /// On a wheel, he never loses his footing. Dying stores his height over this and the next.
    pub grip: u8,
    pub death_y_low: u8,
    /// The charge of a spin dash; once he is dead, the ticks until the restart.
    pub timer: u16,
    /// He is charging a spin dash or, if already rolling, cannot stop or jump.
    pub spinning: bool,
    pub tumble: Tumble,
    pub path: Path,
    pub air: u8,
    pub cd: CdMoves,
    pub ability: Ability,
    /// In a forced roll, left and right do nothing and there is no friction.
    pub coasting: bool,
    /// In place of `platform`, in games that know when he has yet to stand on anything.
    pub stood_on: Option<SlotId>,
    /// In games where it is not the camera's.
    look_timer: u16,
    /// Ticks for which Angel Island's walls do not push him out.
    wall_stall: u8,
    pub spinning_top: SpinningTop,
    /// What objects are told of his character, and of its width and height radii.
    character_number: u8,
    pub full_size: Vec2<u8>,
}

/// Marble Garden's, which takes hits for him and wants to know what he runs into.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct SpinningTop {
    pub ridden: bool,
    pub hit_side: bool,
    pub hit_ceiling: bool,
}

/// What else an object can take from him, in later games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub struct Hold {
    /// It sets his frames.
    pub posed: bool,
    pub touches_nothing: bool,
    pub passes_walls: bool,
    /// Free for its own use.
    marks: u8,
}

/// How the pad reaches the player, and what objects have taken from him.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Control {
    /// What he acts on. It follows the real pad unless `scripted`.
    pub pad: Pad,
    pub scripted: bool,
    /// An object moves him, so his own physics rest.
    pub carried: bool,
    /// He touches nothing, and solids let him through.
    pub intangible: bool,
    pub on_water_slide: bool,
    pub in_current: bool,
    /// He clings to something, and the wind does not take him.
    pub holding_on: bool,
    /// Not even the computer presses the sidekick's buttons.
    pub unattended: bool,
    #[fields(skip)]
    pub hold: Hold,
}

impl Control {
    /// Takes the pad from him, and holds right.
    pub fn run_right(&mut self) {
        (self.scripted, self.pad) = (
            true,
            Pad {
                held: Buttons::RIGHT,
                pressed: Buttons::NONE,
            },
        );
    }

    pub fn is_held(&self) -> bool {
        self.carried || self.intangible || self.hold != Hold::default()
    }

    pub fn release(&mut self) {
        (self.carried, self.intangible, self.hold) = Default::default();
    }

    /// Takes him out of the level's physics altogether.
    pub fn seize(&mut self) {
        (self.carried, self.intangible, self.hold) = (true, true, Hold::default());
    }

    /// Moves and poses him, but he can still be touched.
    pub fn hang(&mut self) {
        self.release();
        (self.carried, self.hold.posed) = (true, true);
    }
}

impl Player {
    pub fn tick(&mut self, world: &mut World) {
        if world.rules.cd.own_moves {
            return self.tick_cd(world);
        }
        self.share_limits(world);

        if self.body.has_reached(PlayerStage::Hurt) {
            self.drop_passenger(world);
        }
        match world.pick(PlayerStage::ALL, self.body.stage) {
            PlayerStage::Starting => {
                self.set_up(world);
                if !world.rules.player.waits_a_tick {
                    self.play(world);
                }
            }
            PlayerStage::Playing => self.play(world),
            PlayerStage::Hurt => self.recoil(world),
            PlayerStage::Dying => self.fall_dead(world),
            PlayerStage::Dead => self.wait_for_restart(world),
            PlayerStage::Returning => self.wait_for_camera(world),
            PlayerStage::Drowning => self.sink(world),
        }
    }

    fn play(&mut self, world: &mut World) {
        let own_pad = self.read_pad(world);
        if world.control.carried {
            self.ability.state = 0;
            self.drop_passenger(world);
        } else if self.airborne {
            self.fly(world);
        } else {
            self.stay_on_ground(world);
        }
        if self.is_tails() && !self.is_sidekick() {
            // Tails acts on the second logical pad even when he leads.
            world.partner.control.pad = core::mem::replace(&mut world.control.pad, own_pad);
        }
        self.wrap(world);
        self.flash(world);
        self.wear_out_power_ups(world);
        self.drain_super_form(world);
        self.leave_trail(world);
        self.follow_water(world);
        self.foot_angles = world.terrain.angles;
        if self.is_in_current(world) && self.body.is_playing(Pose::Walk) {
            self.body.animation.current = self.body.animation.shown;
        }
        if !world.control.hold.posed {
            self.animate(world);
        }
        if world.control.intangible || world.control.hold.touches_nothing {
        } else if world.rules.touch.listed {
            self.touch_listed(world);
        } else {
            self.touch_objects(world);
        }
        self.follow_loops(world);
    }

    /// Gives his pad as it was before the computer had its say.
    fn read_pad(&mut self, world: &mut World) -> Pad {
        if !world.control.scripted {
            world.control.pad = world.pad;
        }
        let pad = world.control.pad;
        let is_in_scene =
            self.is_tails() && !world.control.scripted && world.follower.plan >= Plan::TakingOff;
        if if self.is_sidekick() {
            !(world.control.unattended
                || world.control.scripted
                    && world.rules.player.sidekick_escorts
                    && !world.rules.later.joins_anywhere)
        } else {
            is_in_scene
        } {
            self.follow_leader(world);
        }
        pad
    }

    fn stay_on_ground(&mut self, world: &mut World) {
        self.drop_passenger(world);
        if self.rolling {
            if !self.spinning && self.jumps(world) {
                return;
            }
            self.roll(world);
        } else {
            if self.is_sulking(world) || self.spin_dashes(world) || self.jumps(world) {
                return;
            }
            self.run(world);
        }
        self.move_along_ground(world);
    }

    fn wrap(&mut self, world: &World) {
        if world.rules.player.wraps_by_himself && world.camera.wraps() {
            self.body.y = world.camera.wrapped(self.body.y);
        }
    }

    pub fn is_sidekick(&self) -> bool {
        self.body.slot != SlotId::PLAYER
    }

    pub fn is_dying(&self) -> bool {
        self.body.has_reached(PlayerStage::Dying)
    }

    /// Where his centre would be if he were not curled up. Original bug: it takes Tails for Sonic.
    pub fn standing_y(&self) -> Pixels {
        if self.rolling {
            self.body.y - Character::Sonic.curl_drop()
        } else {
            self.body.y
        }
    }

    /// For things that follow him. Original quirk: they take "airborne" for "upside down".
    pub fn status(&self) -> Status {
        Status {
            flip_x: self.facing_left,
            flip_y: self.airborne,
            ridden: self.on_object,
            pushed: self.pushing,
            sidekick_rides: self.roll_jumping,
            sidekick_pushes: self.underwater,
            marks: [self.rolling, self.roll_jumping, self.underwater],
            defeated: self.body.status.defeated,
        }
    }

    pub fn curl_up(&mut self) {
        self.curl_in_place();
        self.body.y += self.character.curl_drop();
    }

    pub fn curl_in_place(&mut self) {
        self.rolling = true;
        self.body.set_radii(CURLED.0, CURLED.1);
        self.body.play(Pose::Roll);
    }

    pub fn uncurl(&mut self, pose: Pose) {
        self.rolling = false;
        self.stand_tall();
        self.body.play(pose);
        self.body.y -= self.character.curl_drop();
    }

    /// After a jump out of a roll he has his full size already, and so does not move.
    fn uncurl_by_size(&mut self, pose: Pose, upside_down: bool) {
        let (y, growth) = (
            self.body.y,
            px(self.character.standing().1.into()) - self.body.height_radius(),
        );
        self.uncurl(pose);
        self.body.y = y - growth.negated_if(upside_down);
    }

    /// Ends a spin dash's charge, or a forced roll.
    pub fn stop_spinning(&mut self) {
        (self.spinning, self.coasting) = (false, false);
    }

    /// The object that he stands on, or last stood on.
    pub fn platform(&self) -> SlotId {
        self.stood_on.unwrap_or(self.platform)
    }

    fn stand_tall(&mut self) {
        let (width, height) = self.character.standing();
        self.body.set_radii(width, height);
    }

    /// Rolls him up, as an object does. Original bug: it takes Tails for Sonic.
    pub fn force_roll(&mut self) {
        if !self.rolling {
            let y = self.body.y;
            self.curl_up();
            self.body.y = y + Character::Sonic.curl_drop();
        }
    }

    /// Ends a jump or a fall.
    pub fn land(&mut self, world: &mut World) {
        if world.rules.player.uncurls_by_size {
            if self.rolling {
                let on_ceiling = world.rules.later.knows_ceilings
                    && (self.body.angle + Angle::QUARTER).signed() < 0;
                self.uncurl_by_size(Pose::Walk, on_ceiling != world.events.gravity_reversed);
            }
            self.stand_tall();
        } else if self.rolling {
            self.uncurl(Pose::Walk);
        }
        if self.character == Character::Knuckles
            && self.body.animation.current >= Pose::GLIDE.ordinal()
        {
            self.body.play(Pose::Walk);
        }
        self.land_as_he_is(world);
    }

    fn land_as_he_is(&mut self, world: &mut World) {
        (self.airborne, self.pushing, self.jumping, self.roll_jumping) =
            (false, false, false, false);
        self.tumble.stop();
        (world.tally.chain, self.gaze(world).look_timer) = (0, 0);
        self.look_timer = 0;
        if world.rules.player.abilities {
            self.end_ability(world);
        } else if self.body.is_playing(Pose::DANGLE) {
            self.body.play(Pose::Walk);
        }
    }

    /// Stops dead along the level.
    pub fn halt(&mut self) {
        (self.body.speed.x, self.body.ground_speed) = (Speed::ZERO, Speed::ZERO);
    }

    /// Gives him back control, in the air and off whatever he stood on.
    pub fn launch(&mut self) {
        (self.airborne, self.on_object) = (true, false);
        self.body.enter(PlayerStage::Playing);
    }
}

impl World {
    /// From now on an object moves the player, and nothing touches him.
    pub(crate) fn seize_player(&mut self) {
        (self.control.carried, self.control.intangible) = (true, true);
    }

    pub(crate) fn release_player(&mut self) {
        (self.control.carried, self.control.intangible) = (false, false);
    }

    /// Runs the player's own code, which has the rest of the world to hand.
    pub(crate) fn with_player<T>(&mut self, act: impl FnOnce(&mut Player, &mut Self) -> T) -> T {
        let mut player = self.player;
        let outcome = act(&mut player, self);
        self.player = player;
        outcome
    }
}
