//! What the objects of Sonic 3 and Sonic & Knuckles keep outside their slots, and the way to a bonus stage.

use crate::objects::Kind;
use crate::player::PowerUps;
use crate::prelude::*;

/// How a flag is raised that other objects also use as a number.
pub const RAISED: u8 = u8::MAX;

/// Sonic & Knuckles picks the bonus stage by the rings at the checkpoint, in steps of the second from the first.
const BONUS_RINGS: u16 = 20;
const RINGS_PER_BONUS: u16 = 15;
const GUMBALL_RINGS: u16 = 50;
const BONUS_STAGES: [Zone; 3] = [Zone::SlotMachine, Zone::GlowingSpheres, Zone::Gumball];

const BERTHS: usize = 8;

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Act {
    zone: Zone,
    act: u8,
}

/// What a checkpoint keeps beyond that of the earlier games.
#[derive(Clone, Copy, Debug, Default, Fields)]
struct Saved {
    level: Act,
    shown_level: Act,
    water_level: Pixels,
    flooded: u8,
}

/// The end of an act.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Finish {
    pub signpost: Option<SlotId>,
    pub sign_at_rest: u8,
    pub capsule_open: u8,
    pub capsule_gone: u8,
    pub results_due: u8,
}

/// Mushroom Hill's.
#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Woods {
    /// How many specks of pollen are in the air.
    pub pollen: u8,
    pub autumn: u8,
    /// How far the mushrooms are through their sway, in half steps.
    pub breeze: u8,
}

/// Which kind of side stage the level was left for.
#[derive(Clone, Copy, Debug, Default, Fields)]
enum Detour {
    #[default]
    None,
    SpecialStage,
    BonusStage,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct LaterState {
    /// The act that the title card named. Angel Island burns in the second, before it is called so.
    shown_level: Act,
    /// Not 0 while the whole screen is under water.
    flooded: u8,
    saved: Saved,
    detour: Detour,
    /// What he takes into a bonus stage, and what he has when he comes back.
    power_ups_taken: PowerUps,
    power_ups_kept: PowerUps,
    /// Objects whose art is loaded frame by frame share these. Each has a flag for each berth that is taken.
    pub art_rooms: [[bool; BERTHS]; 8],
    pub finish: Finish,
    pub woods: Woods,
}

impl World {
    /// For a badnik that is destroyed. It is marked if it has a berth.
    pub(crate) fn free_art_berth(&mut self, slot: SlotId) {
        let badnik = self.objects.slot(slot);
        if let Kind::Foreign(it) = badnik.kind
            && let Some(room) = it.art_room.filter(|_| badnik.body.status.marks[0])
        {
            match self.later.art_rooms.get_mut(usize::from(room)) {
                Some(berths) => berths[usize::from(it.art_berth) % BERTHS] = false,
                None => self.not_modelled("a badnik that frees art which it never had"),
            }
        }
    }

    pub(crate) fn save_level_at_checkpoint(&mut self) {
        let (zone, act) = (self.session.zone, self.session.act);
        self.later.saved = Saved {
            level: Act { zone, act },
            shown_level: self.later.shown_level,
            water_level: self.water.still_level,
            flooded: self.later.flooded,
        };
    }

    pub(crate) fn rings_for_bonus_stage(&self) -> u16 {
        if self.rules.later.three_bonus_stages {
            BONUS_RINGS
        } else {
            GUMBALL_RINGS
        }
    }

    pub(crate) fn enter_bonus_stage(&mut self) {
        let (mut zone, mut kept) = (Zone::Gumball, self.power_ups);
        if self.rules.later.three_bonus_stages {
            let choices = BONUS_STAGES.len() - usize::from(self.session.without_sonic_3);
            let steps = self.checkpoint.rings.wrapping_sub(BONUS_RINGS) / RINGS_PER_BONUS;
            zone = BONUS_STAGES[usize::from(steps) % choices];
            (self.checkpoint.rings, self.checkpoint.ring_lives) =
                (self.tally.rings, self.tally.ring_lives);
            (kept.invincible, kept.speed_shoes) = (false, false);
            self.later.power_ups_taken = kept;
        }
        self.session.go_to(zone, 1);
        (self.later.shown_level, self.later.detour) = (Act { zone, act: 0 }, Detour::BonusStage);
        self.later.power_ups_kept = kept;
        self.checkpoint.forget();
        (self.session.side_trip, self.session.keeps_memory) = (true, true);

        for slot in self.objects.dynamic_slots() {
            if !self.objects.is_free(slot) {
                let body = *self.body(slot);
                self.allow_return(&body);
            }
        }
        self.ring_manager.end_sparkles();
    }
}
