//! How the games and their revisions differ. `docs/differences.md` has a row for each rule.

mod sonic1;
mod sonic2;
mod sonic3;
mod sonic_cd;

use crate::cycles::Swings;
use crate::hitbox::Sizes;
use crate::objects::common::Item;
use crate::revisions::Revised;
use crate::table::Table;
use sonic_cd::CdRules;
use sonic3::LaterRules;

/// The loops of a level, and the order of their steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loops {
    Sonic1,
    Sonic2,
    SonicCd,
    Sonic3,
}

/// What a mark on the score stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Milestone {
    /// The best score so far, which nothing reads.
    BestScore,
    /// The next 50,000 points, worth a life on a Japanese console.
    ExtraLife,
    /// The same, on every console.
    ExtraLifeEverywhere,
}

/// What touching the special kind of hitbox does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Specials {
    Sonic1,
    Sonic2,
}

/// The rules of one revision of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) loops: Loops,
    /// Levels have no title card, water, events, oscillators or signpost, nor steps for them.
    pub(crate) bare_levels: bool,
    pub(crate) table: Table,
    /// The side of a chunk of terrain is 2 to this power, in pixels.
    pub(crate) chunk_bits: u32,
    /// The layout repeats after this many rows of chunks.
    pub(crate) layout_rows: usize,
    pub(crate) swings: &'static Swings,
    /// A restart leaves the tick as soon as the objects have run, not at its end.
    pub(crate) restarts_mid_tick: bool,
    /// A demo's buttons count as newly pressed in every tick that they are held.
    pub(crate) demo_presses_repeat: bool,
    /// After a time over, the checkpoint's saved time is forgotten.
    pub(crate) time_over_clears_checkpoint_time: bool,
    /// A solid that overlaps a dying player lets go of him as if he had walked off.
    pub(crate) solids_release_the_dying: bool,
    pub(crate) milestone: Milestone,
    /// Rings that are picked up past this many do not count.
    pub(crate) most_rings: Option<u16>,
    /// The same goes for a monitor's rings.
    pub(crate) monitor_rings_are_capped: bool,

    pub(crate) revised: Revised,
    pub(crate) player: PlayerRules,
    pub(crate) touch: TouchRules,
    pub(crate) camera: CameraRules,
    pub(crate) objects: ObjectRules,
    pub(crate) cd: CdRules,
    pub(crate) later: LaterRules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlayerRules {
    pub spin_dash: bool,
    pub super_form: bool,
    /// Loops have two paths, and objects swap between them. Otherwise chunks mark loops.
    pub two_paths: bool,
    /// Holding forwards on the ground keeps a speed above his top speed.
    pub keeps_extra_speed: bool,
    /// The slower he is, the less far down he follows the ground.
    pub reach_follows_speed: bool,
    /// Ground that differs from his angle by 45° or more counts as unsloped.
    pub ignores_sharp_turns: bool,
    /// Sonic brakes a roll at the same rate whatever his deceleration.
    pub fixed_roll_braking: bool,
    /// Landing on a ceiling sets him walking, as landing on a floor does.
    pub ceiling_landing_walks: bool,
    /// Sonic has four ways to balance, and does not always turn to the edge.
    pub four_balances: bool,
    /// Left standing for long, Sonic has to get up before he moves.
    pub gets_impatient: bool,
    /// Skidding raises dust, and the same object makes his splashes.
    pub dust: bool,
    /// Each player has his own air, and his own breath with slower bubbles.
    pub own_breath: bool,
    /// A change of animation ends a push.
    pub new_pose_ends_push: bool,
    /// A walk has 8 frames, and Sonic's tilt follows the ground in every tick.
    pub smooth_walk: bool,
    /// He wraps round a level that repeats vertically by himself, not with the camera.
    pub wraps_by_himself: bool,
    /// Being above the level's top does not count as being below its bottom.
    pub safe_above_level: bool,
    /// Dying takes his shield and his shoes too.
    pub death_clears_power_ups: bool,
    /// His height at death is stored, he stops falling at the bottom, and the clock stops there.
    pub death_comes_to_rest: bool,
    /// A second press of jump uses a shield, flies, glides or transforms.
    pub abilities: bool,
    /// He only sets himself up in his first tick, and does not move.
    pub waits_a_tick: bool,
    /// Invincibility and speed shoes count down once in this many ticks.
    pub power_up_pace: u16,
    /// Holding forwards in the air keeps a speed above his top speed.
    pub keeps_extra_air_speed: bool,
    /// A slope moves him from a standstill. Too slow on one, he slides from 34° and falls from 68°.
    pub slides_down_slopes: bool,
    /// He pushes only a wall that he faces.
    pub pushes_only_ahead: bool,
    /// Under 1 px/tick down ducks and does not roll, and a roll ends under 0.5.
    pub ducks_when_slow: bool,
    /// Uncurling moves him by the real change in his size.
    pub uncurls_by_size: bool,
    /// Hitting a wall in the air does not hide the floor and the ceiling from him.
    pub slides_along_walls: bool,
    /// Sonic always turns to an edge.
    pub faces_every_edge: bool,
    /// Tails has the camera's limits and no trail of his own. A spin dash's lag goes by slot.
    pub shares_camera: bool,
    /// He cannot run off the right of the screen, and dying ends below the screen, not the level.
    pub kept_on_screen: bool,
    /// Water leaves his speed alone while he is held. Leaving it doubles only a slow rise.
    pub gentle_surfacing: bool,
    /// All characters walk as smoothly as Sonic, and a tumble has five styles.
    pub even_animation: bool,
    /// The sidekick keeps 32 pixels behind, flies with his own stamina, and has scenes.
    pub sidekick_escorts: bool,
    /// Drowning is a stage of his own, bubbles rise faster, and a bubble shield or a hyper form needs no air.
    pub sinks_by_himself: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TouchRules {
    pub hitboxes: Sizes,
    pub specials: Specials,
    /// Only objects that were on screen at their last drawing can be touched.
    pub on_screen_only: bool,
    /// In this one frame the player's box is smaller.
    pub ducking_frame: Option<u8>,
    /// A boss throws him back at half his speed, not all of it.
    pub bosses_halve_speed: bool,
    /// Spikes do not hurt a player who is still flashing from the last hit.
    pub spikes_spare_the_flashing: bool,
    /// Rings and monitors are told who touched them, and are sent to their third stage, not their next.
    pub items_know_toucher: bool,
    /// Only objects that have listed themselves can be touched, and shields repel some.
    pub listed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CameraRules {
    /// Looking up or down moves the camera only from this tick on.
    pub look_delay: Option<u16>,
    /// It comes back from a look while he rolls, too.
    pub recentres_in_roll: bool,
    /// Scrolling to the left has a top speed too.
    pub limited_leftwards: bool,
    /// Sprites are placed by a copy of its position, which shakes, and wrap round the level's height.
    pub draws_from_copy: bool,
    /// Objects are out of range by where it was when objects were last placed.
    pub range_from_placement: bool,
    /// The most pixels that it moves in a tick.
    pub top_speed: i16,
    /// Every object's own height decides whether it is on screen.
    pub exact_visibility: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ObjectRules {
    /// Two bits of a script's frame flip it.
    pub frames_carry_flips: bool,
    /// A script that moves the stage on also goes on to its next cue.
    pub stage_cue_advances: bool,
    /// A boss's blasts last for seven frames, not five, and go off above its centre too.
    pub large_blasts: bool,
    /// A solid keeps its riders in its status, so that it can carry two, and leaves them in the air.
    pub solids_know_riders: bool,
    /// One placed ring makes a whole row.
    pub rings_in_rows: bool,
    /// What each subtype of monitor holds. The last is the animation of a broken one.
    pub items: &'static [Item],
    /// The kinds of animal that the game has.
    pub species: u8,
    /// An animal is told that it is in a capsule. Otherwise it goes by whether the boss is beaten.
    pub animals_know_capsule: bool,
    /// The first frame of an explosion lasts this long.
    pub first_smoke_delay: i8,
    /// Points and monitor icons are drawn over all scenery, and not in the tick that they vanish.
    pub points_in_front: bool,
    /// A lost ring looks for the floor in one frame out of this many.
    pub lost_ring_floor_frames: u32,
    /// It does so only on screen, and no further than the tile that it is in.
    pub lost_rings_look_less: bool,
    /// Either word of "game over" listens to the pad, not just the first.
    pub both_words_listen: bool,
    /// A round bumper turns his bounce by up to 3 256ths of a turn, which changes every 256 ticks.
    pub bumpers_throw_askew: bool,
    /// A script's delay goes up to 255, and its signal sends the object out of range.
    pub long_frames: bool,
    /// The random seed is replaced whenever its low half is 0.
    pub seeds_by_low_half: bool,
    /// An explosion stays in front of the scenery if its badnik was.
    pub smoke_keeps_depth: bool,
    /// Lost rings are drawn in front, and take later slots.
    pub lost_rings_linger: bool,
    /// Where in video memory each player's dust is loaded.
    pub dust_tiles: [u16; 2],
}

impl Rules {
    /// The rules that a profile asks for by name.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "s1-rev00" => Some(Self::SONIC_1_REV00),
            "s1" => Some(Self::SONIC_1),
            "demo" => Some(Self::DEMO),
            "s2-rev00" => Some(Self::SONIC_2_REV00),
            "s2" => Some(Self::SONIC_2),
            "cd" => Some(Self::SONIC_CD),
            "cd-remake" => Some(Self::SONIC_CD_REMAKE),
            "s3" => Some(Self::SONIC_3),
            "sk" => Some(Self::SONIC_AND_KNUCKLES),
            _ => None,
        }
    }
}
