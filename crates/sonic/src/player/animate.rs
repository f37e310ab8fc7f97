//! His animation, whose pace and tilt follow his motion.

use super::{Character, Player};
use crate::level::Cue;
use crate::prelude::*;

const SONIC: Animations = Animations::named("sonic");
const SUPER_SONIC: Animations = Animations::named("super_sonic");
const KNUCKLES: Animations = Animations::named("knuckles");
const TAILS: Animations = Animations::named("tails");
/// From this speed on he is shown running, or spinning faster.
const FAST: Speed = Speed::px(6);
/// A frame lasts a tick longer for each pixel per tick that he is slower than this.
const WALK_PACE: Speed = Speed::px(8);
const ROLL_PACE: Speed = Speed::px(4);
/// The frames of each of his four tilts.
const WALK_FRAMES: u8 = 6;
const SMOOTH_WALK_FRAMES: u8 = 8;
const RUN_FRAMES: u8 = 4;
const TAILS_RUN_FRAMES: u8 = 6;
/// From this speed on Tails whirls his tails.
const WHIRL_FROM: Speed = Speed::px(7);
const SUPER_FAST: Speed = Speed::px(8);
/// In every fourth tick, Super Sonic's walk shows a second set of frames.
const SUPER_FLICKER: u8 = 0x20;
const FIRST_SUPER_RUN_FRAME: u8 = 0xB5;
const WHIRL_FRAMES: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Fields)]
pub enum Pose {
    Walk,
    Run,
    /// Only in this one does he count as attacking.
    Roll,
    FastRoll,
    Push,
    Wait,
    Balance,
    LookUp,
    Duck,
    WarpRight,
    WarpDownRight,
    WarpDown,
    WarpDownLeft,
    Skid,
    Float,
    Tumble,
    Spring,
    Hang,
    Leap,
    LeapAway,
    Surf,
    Breathe,
    Burnt,
    Drown,
    Death,
    Shrink,
    Hurt,
    WaterSlide,
    Vanish,
    FastTumble,
    Hover,
    Transform,
    Fly,
    // Tails' own.
    FlyUp,
    Carry,
    CarryUp,
    FlyTired,
    Swim,
    SwimUp,
    SwimCarrying,
    SwimTired,
    TailsTransform,
}

/// Later games give the numbers of Sonic 1's unused poses to others.
impl Pose {
    pub const SPIN_DASH: Self = Self::WarpRight;
    pub const BLINK: Self = Self::WarpDownRight;
    pub const GET_UP: Self = Self::WarpDown;
    pub const TEETER: Self = Self::WarpDownLeft;
    pub const DANGLE: Self = Self::Surf;
    pub const BALANCE_BACKWARDS: Self = Self::FastTumble;
    pub const TURN_TO_EDGE: Self = Self::Hover;
    pub const CARRIED: Self = Self::Carry;
    // Knuckles' own.
    pub const GLIDE: Self = Self::Fly;
    pub const GLIDE_DROP: Self = Self::FlyUp;
    pub const SLIDE_GET_UP: Self = Self::Carry;
    pub const GLIDE_LANDING: Self = Self::CarryUp;
    /// Tails' fastest run.
    const WHIRL: Self = Self::Transform;
}

/// Which of eight tilts shows an angle. From 4 on, they are the first four upside down.
pub fn tilt_of(angle: Angle, facing_left: bool) -> u8 {
    if facing_left {
        angle.raw()
    } else {
        !angle.raw()
    }
    .wrapping_add(0x10)
        / Angle::EIGHTH.raw()
}

impl Player {
    /// Makes the next animation start from its first frame, even if it is the walk again.
    pub fn restart_walk(&mut self) {
        self.body.animation.shown = Pose::Run.ordinal();
    }

    fn animations(&self, world: &World) -> Animations {
        if self.is_tails() {
            TAILS
        } else if self.character == Character::Knuckles {
            KNUCKLES
        } else if self.is_super(world) {
            SUPER_SONIC
        } else {
            SONIC
        }
    }

    /// Original bug: upside down, a picture that has not been set afresh is flipped back again.
    pub fn animate(&mut self, world: &mut World) {
        self.follow_script(world);
        self.body.render.mirror_y ^= world.events.gravity_reversed;
    }

    fn follow_script(&mut self, world: &mut World) {
        if self.body.animation.rewind_if_changed() && world.rules.player.new_pose_ends_push {
            self.pushing = false;
        }
        let (animations, current) = (self.animations(world), self.body.animation.current);
        let delay = world
            .script(animations, current)
            .map_or(0, |script| script.delay);
        let is_even = world.rules.player.even_animation;
        if delay >= 0 || world.rules.later.turns_at_once && delay < -1 {
            self.face(false);
        }
        if delay == -1 && world.rules.player.smooth_walk && (is_even || !self.is_tails()) {
            return self.animate_smooth_walk(world);
        }
        if !self.body.animation.timer.runs_out() {
            return;
        }
        match delay {
            0.. => {
                self.body.animation.timer = delay;
                world.show_next_player_frame(&mut self.body, animations, current);
            }
            -1 if self.tumble.angle != 0 => self.show_tumble(),
            -1 if !self.pushing => self.animate_walk(world),
            ..=-2 if delay == -2 || is_even && !self.is_tails() => {
                self.face(false);
                let speed = self.body.ground_speed.abs();
                let pose = if speed.unsigned_lt(FAST) {
                    Pose::Roll
                } else {
                    Pose::FastRoll
                };
                self.show_paced(world, pose, shortfall(speed, ROLL_PACE) >> 8);
            }
            ..-2 if self.is_tails() => {
                world.not_modelled("Tails in an animation meant for his tails")
            }
            _ => self.animate_push(world),
        }
    }

    fn animate_push(&mut self, world: &mut World) {
        if !world.rules.later.turns_at_once {
            self.face(false);
        }
        let halvings = if self.character == Character::Knuckles {
            8
        } else {
            6
        };
        self.show_paced(
            world,
            Pose::Push,
            shortfall(self.body.ground_speed.abs(), WALK_PACE) >> halvings,
        );
    }

    /// Turns him to the slope, and gives the tilt of his frames.
    fn lean(&mut self, world: &World) -> u8 {
        // This makes slopes to the left and to the right change tilt at the same steepness.
        let evened = world.rules.player.smooth_walk && self.body.angle.signed() > 0;
        let tilt = tilt_of(
            self.body.angle - Angle::from_raw(evened.into()),
            self.facing_left,
        );
        self.face(tilt >= 4);
        tilt % 4
    }

    /// On a slide, his legs go twice as fast.
    fn stride(&self, world: &World) -> Speed {
        let is_doubled = world.rules.player.smooth_walk && world.control.on_water_slide;
        self.body.ground_speed.abs() << is_doubled.into()
    }

    fn animate_walk(&mut self, world: &mut World) {
        let (tilt, speed) = (self.lean(world), self.stride(world));
        let (pose, frames) = match (self.is_tails(), speed.unsigned_lt(FAST)) {
            (false, true) => (Pose::Walk, WALK_FRAMES),
            (false, false) => (Pose::Run, RUN_FRAMES),
            (true, true) => (Pose::Walk, SMOOTH_WALK_FRAMES),
            (true, false) if speed.unsigned_lt(WHIRL_FROM) => (Pose::Run, TAILS_RUN_FRAMES),
            (true, false) => (Pose::WHIRL, TAILS_RUN_FRAMES),
        };
        self.show_paced(world, pose, shortfall(speed, WALK_PACE) >> 8);
        self.body.frame = self.body.frame.wrapping_add(tilt * frames);
    }

    /// The frame is worked out afresh in every tick, and only then does the script move on.
    fn animate_smooth_walk(&mut self, world: &mut World) {
        let is_even = world.rules.player.even_animation;
        if is_even && (self.tumble.angle != 0 || self.tumble.one_way) {
            return self.show_styled_tumble(world.session.zone);
        }
        if self.tumble.angle != 0 {
            return self.show_tumble();
        }
        let (tilt, speed, is_super) = (
            self.lean(world),
            self.stride(world),
            self.is_super(world) && self.character == Character::Sonic,
        );
        if self.pushing {
            if self.body.animation.timer.runs_out() {
                self.animate_push(world);
            }
            return;
        }
        let (pose, frames) = match is_super {
            true if !speed.unsigned_lt(SUPER_FAST) => {
                (Pose::Run, if is_even { RUN_FRAMES } else { 1 })
            }
            false if self.is_tails() && !speed.unsigned_lt(WHIRL_FROM) => {
                (Pose::WHIRL, WHIRL_FRAMES)
            }
            false if !speed.unsigned_lt(FAST) => (Pose::Run, RUN_FRAMES),
            _ => (Pose::Walk, SMOOTH_WALK_FRAMES),
        };
        let script = world.script(self.animations(world), pose.ordinal());
        let cue_at = |place: u8| script?.cues.get(usize::from(place)).copied();
        let animation = &mut self.body.animation;
        if cue_at(animation.cue) == Some(Cue::Restart) {
            animation.cue = 0;
        }
        let Some(Cue::Frame(frame)) = cue_at(animation.cue) else {
            return world.not_modelled("a walk that runs off its script");
        };
        self.body.frame = frame.wrapping_add(tilt * frames);
        if is_super
            && !is_even
            && world.session.ticks.is_multiple_of(4)
            && self.body.frame < FIRST_SUPER_RUN_FRAME
        {
            self.body.frame += SUPER_FLICKER;
        }
        if animation.timer.runs_out() {
            animation.timer = (shortfall(speed, WALK_PACE) >> 8) as i8;
            animation.cue = animation.cue.wrapping_add(1);
        }
    }

    pub fn face(&mut self, upside_down: bool) {
        (self.body.render.mirror_x, self.body.render.mirror_y) =
            (self.facing_left != upside_down, upside_down);
    }

    fn show_paced(&mut self, world: &mut World, pose: Pose, delay: i16) {
        self.body.animation.timer = delay as i8;
        let animations = self.animations(world);
        world.show_next_player_frame(&mut self.body, animations, pose.ordinal());
    }
}

fn shortfall(speed: Speed, pace: Speed) -> i16 {
    (pace - speed).raw().max(0)
}
