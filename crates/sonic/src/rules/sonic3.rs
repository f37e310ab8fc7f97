//! The rules of Sonic 3, and of Sonic & Knuckles alone or with Sonic 3 locked on.

use super::{CameraRules, Loops, ObjectRules, PlayerRules, Rules, TouchRules};
use crate::hitbox::Sizes;
use crate::objects::common::Item;
use crate::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LaterRules {
    /// A solid goes by his standing height too, has no corners, and stops a jump into its underside.
    pub sized_solids: bool,
    /// Springs, checkpoints, path swappers, unseen blocks and logs have the sizes and ways of Sonic 3.
    pub later_fixtures: bool,

    // What Sonic & Knuckles changed.
    /// Objects are placed before they run, not at the tick's end.
    pub places_first: bool,
    /// Only the first pad pauses the game.
    pub first_pad_pauses: bool,
    /// A full layer of sprites spills into the next.
    pub layers_spill: bool,
    /// Holding up and down together, he ducks.
    pub down_wins: bool,
    /// He is stopped only past the right limit, not on it.
    pub reaches_right_limit: bool,
    /// On a flat ceiling he feels for walls, and uncurls away from it.
    pub knows_ceilings: bool,
    /// A solid background pushes him from the right too.
    pub crushes_both_ways: bool,
    /// A roll turns round in the tick that he does, not with its next frame.
    pub turns_at_once: bool,
    /// Tails slides down slopes as Sonic does, and no longer slips as in Sonic 2.
    pub tails_slides: bool,
    /// Tails' tails go with a push only in the frames that show one.
    pub tails_wait_for_push: bool,
    /// Lost rings vanish only as they look for the floor.
    pub lost_rings_outstay: bool,
    /// A skid under water raises no dust.
    pub dry_dust: bool,
    /// A super form does not bounce on its bubble, and an insta-shield that he has landed in is not spent.
    pub revised_shields: bool,
    /// A boss is told which player struck it.
    pub bosses_note_attacker: bool,
    /// The sidekick rejoins a leader who is in the air or held, and a scene can lock the second pad alone.
    pub joins_anywhere: bool,
    /// Monitors can hang upside down, and only those are knocked loose. Their icons take later slots.
    pub hanging_monitors: bool,
    /// Sideways and downward springs, and hover fans, end a flight, a glide or a shield's move.
    pub springs_end_abilities: bool,
    /// A solid meets a player who is a whole level above it, and leaves a spin dash alone.
    pub solids_wrap: bool,
    /// An object that feels for a wall to its left does not mirror the point.
    pub exact_left_walls: bool,
    /// A checkpoint opens one of three bonus stages from 20 rings, not the gumball machine from 50.
    pub three_bonus_stages: bool,
    /// Spikes can be pushed, buttons have a height, wall pieces are drawn in front, rocks break in two more ways and scatter differently, nobody balances on an unseen block, and Launch Base has Flickies.
    pub revised_fixtures: bool,
    /// The signpost is drawn behind the players and knows Knuckles, hidden monitors are not drawn, and a capsule has a flatter button and never goes out of range.
    pub revised_finish: bool,
}

impl LaterRules {
    pub const NONE: Self = Self::with(false, false);

    const fn with(is_later: bool, is_revised: bool) -> Self {
        Self {
            sized_solids: is_later,
            later_fixtures: is_later,
            places_first: is_revised,
            first_pad_pauses: is_revised,
            layers_spill: is_revised,
            down_wins: is_revised,
            reaches_right_limit: is_revised,
            knows_ceilings: is_revised,
            crushes_both_ways: is_revised,
            turns_at_once: is_revised,
            tails_slides: is_revised,
            tails_wait_for_push: is_revised,
            lost_rings_outstay: is_revised,
            dry_dust: is_revised,
            revised_shields: is_revised,
            bosses_note_attacker: is_revised,
            joins_anywhere: is_revised,
            hanging_monitors: is_revised,
            springs_end_abilities: is_revised,
            solids_wrap: is_revised,
            exact_left_walls: is_revised,
            three_bonus_stages: is_revised,
            revised_fixtures: is_revised,
            revised_finish: is_revised,
        }
    }
}

impl Rules {
    pub const SONIC_AND_KNUCKLES: Self = Self {
        player: PlayerRules {
            ducks_when_slow: true,
            ..Self::SONIC_3.player
        },
        objects: ObjectRules {
            seeds_by_low_half: true,
            ..Self::SONIC_3.objects
        },
        later: LaterRules::with(true, true),
        ..Self::SONIC_3
    };

    pub const SONIC_3: Self = Self {
        later: LaterRules::with(true, false),
        loops: Loops::Sonic3,
        table: Table::SONIC_3,
        player: PlayerRules {
            gets_impatient: false,
            abilities: true,
            waits_a_tick: true,
            power_up_pace: 8,
            keeps_extra_air_speed: true,
            slides_down_slopes: true,
            pushes_only_ahead: true,
            uncurls_by_size: true,
            slides_along_walls: true,
            faces_every_edge: true,
            shares_camera: true,
            kept_on_screen: true,
            gentle_surfacing: true,
            even_animation: true,
            sidekick_escorts: true,
            sinks_by_himself: true,
            ..Self::SONIC_2.player
        },
        touch: TouchRules {
            hitboxes: Sizes::SONIC_3,
            ducking_frame: None,
            listed: true,
            ..Self::SONIC_2.touch
        },
        camera: CameraRules {
            top_speed: 24,
            exact_visibility: true,
            ..Self::SONIC_2.camera
        },
        objects: ObjectRules {
            items: Item::SONIC_3,
            long_frames: true,
            smoke_keeps_depth: true,
            lost_rings_linger: true,
            dust_tiles: [0xFC00, 0xFE00],
            ..Self::SONIC_2.objects
        },
        ..Self::SONIC_2
    };
}
