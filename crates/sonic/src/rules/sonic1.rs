//! Sonic 1's rules.

use super::{CameraRules, Loops, Milestone, ObjectRules, PlayerRules, Rules, Specials, TouchRules};
use crate::cycles::Swings;
use crate::hitbox::Sizes;
use crate::objects::common::Item;
use crate::revisions::Revised;
use crate::table::Table;

impl Rules {
    pub const SONIC_1: Self = Self {
        loops: Loops::Sonic1,
        bare_levels: false,
        table: Table::SONIC_1,
        chunk_bits: 8,
        layout_rows: 8,
        swings: &Swings::SONIC_1,
        restarts_mid_tick: true,
        demo_presses_repeat: true,
        time_over_clears_checkpoint_time: true,
        solids_release_the_dying: false,
        milestone: Milestone::ExtraLife,
        most_rings: None,
        monitor_rings_are_capped: false,
        revised: Revised::ALL,
        cd: super::CdRules::NONE,
        later: super::LaterRules::NONE,
        player: PlayerRules {
            own_breath: false,
            spin_dash: false,
            super_form: false,
            two_paths: false,
            keeps_extra_speed: false,
            reach_follows_speed: false,
            ignores_sharp_turns: false,
            fixed_roll_braking: false,
            ceiling_landing_walks: false,
            four_balances: false,
            gets_impatient: false,
            dust: false,
            new_pose_ends_push: false,
            smooth_walk: false,
            wraps_by_himself: false,
            safe_above_level: false,
            death_clears_power_ups: false,
            death_comes_to_rest: true,
            abilities: false,
            waits_a_tick: false,
            power_up_pace: 1,
            keeps_extra_air_speed: false,
            slides_down_slopes: false,
            pushes_only_ahead: false,
            ducks_when_slow: false,
            uncurls_by_size: false,
            slides_along_walls: false,
            faces_every_edge: false,
            shares_camera: false,
            kept_on_screen: false,
            gentle_surfacing: false,
            even_animation: false,
            sidekick_escorts: false,
            sinks_by_himself: false,
        },
        touch: TouchRules {
            hitboxes: Sizes::SONIC_1,
            specials: Specials::Sonic1,
            on_screen_only: true,
            ducking_frame: Some(0x39),
            bosses_halve_speed: true,
            spikes_spare_the_flashing: false,
            items_know_toucher: false,
            listed: false,
        },
        camera: CameraRules {
            look_delay: None,
            recentres_in_roll: false,
            limited_leftwards: false,
            draws_from_copy: false,
            range_from_placement: false,
            top_speed: 16,
            exact_visibility: false,
        },
        objects: ObjectRules {
            frames_carry_flips: true,
            stage_cue_advances: false,
            large_blasts: false,
            solids_know_riders: false,
            rings_in_rows: true,
            items: Item::SONIC_1,
            species: 7,
            animals_know_capsule: false,
            first_smoke_delay: 7,
            points_in_front: false,
            lost_ring_floor_frames: 4,
            lost_rings_look_less: false,
            both_words_listen: true,
            bumpers_throw_askew: false,
            long_frames: false,
            seeds_by_low_half: false,
            smoke_keeps_depth: false,
            lost_rings_linger: false,
            dust_tiles: [0; 2],
        },
    };

    /// Of Lockstep's own cartridge.
    pub(super) const DEMO: Self = Self {
        bare_levels: true,
        ..Self::SONIC_1
    };

    pub const SONIC_1_REV00: Self = Self {
        restarts_mid_tick: false,
        demo_presses_repeat: false,
        time_over_clears_checkpoint_time: false,
        solids_release_the_dying: true,
        milestone: Milestone::BestScore,
        revised: Revised::NOTHING,
        ..Self::SONIC_1
    };
}
