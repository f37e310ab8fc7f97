//! Sonic 2's rules.

use super::{CameraRules, Loops, Milestone, ObjectRules, PlayerRules, Rules, Specials, TouchRules};
use crate::cycles::Swings;
use crate::hitbox::Sizes;
use crate::objects::common::Item;
use crate::revisions::Revised;
use crate::table::Table;

impl Rules {
    pub const SONIC_2: Self = Self {
        loops: Loops::Sonic2,
        bare_levels: false,
        table: Table::SONIC_2,
        chunk_bits: 7,
        layout_rows: 16,
        swings: &Swings::SONIC_2,
        restarts_mid_tick: true,
        demo_presses_repeat: true,
        time_over_clears_checkpoint_time: true,
        solids_release_the_dying: false,
        milestone: Milestone::ExtraLifeEverywhere,
        most_rings: Some(999),
        monitor_rings_are_capped: true,
        revised: Revised::ALL,
        cd: super::CdRules::NONE,
        player: PlayerRules {
            own_breath: true,
            spin_dash: true,
            super_form: true,
            two_paths: true,
            keeps_extra_speed: true,
            reach_follows_speed: true,
            ignores_sharp_turns: true,
            fixed_roll_braking: true,
            ceiling_landing_walks: true,
            four_balances: true,
            gets_impatient: true,
            dust: true,
            new_pose_ends_push: true,
            smooth_walk: true,
            wraps_by_himself: true,
            safe_above_level: true,
            death_clears_power_ups: true,
            death_comes_to_rest: false,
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
            hitboxes: Sizes::SONIC_2,
            specials: Specials::Sonic2,
            on_screen_only: false,
            ducking_frame: Some(0x4D),
            bosses_halve_speed: false,
            spikes_spare_the_flashing: true,
            items_know_toucher: true,
            listed: false,
        },
        camera: CameraRules {
            look_delay: Some(120),
            recentres_in_roll: true,
            limited_leftwards: true,
            draws_from_copy: true,
            range_from_placement: true,
            top_speed: 16,
            exact_visibility: false,
        },
        objects: ObjectRules {
            frames_carry_flips: false,
            stage_cue_advances: true,
            large_blasts: true,
            solids_know_riders: true,
            rings_in_rows: false,
            items: Item::SONIC_2,
            species: 12,
            animals_know_capsule: true,
            first_smoke_delay: 3,
            points_in_front: true,
            lost_ring_floor_frames: 8,
            lost_rings_look_less: true,
            both_words_listen: false,
            bumpers_throw_askew: true,
            long_frames: false,
            seeds_by_low_half: false,
            smoke_keeps_depth: false,
            lost_rings_linger: false,
            dust_tiles: [0x9380, 0x9180],
        },
    };

    pub const SONIC_2_REV00: Self = Self {
        monitor_rings_are_capped: false,
        ..Self::SONIC_2
    };
}
