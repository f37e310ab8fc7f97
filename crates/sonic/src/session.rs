//! Which level is being played, and in what way.

use crate::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub enum Zone {
    #[default]
    GreenHill,
    Labyrinth,
    Marble,
    StarLight,
    SpringYard,
    ScrapBrain,
    Ending,

    EmeraldHill,
    ChemicalPlant,
    AquaticRuin,
    CasinoNight,
    HillTop,
    MysticCave,
    OilOcean,
    Metropolis,
    /// Its third act is a zone of its own.
    MetropolisThree,
    SkyChase,
    WingFortress,
    DeathEgg,
    HiddenPalace,
    PalmtreePanic,
    AngelIsland,
    Hydrocity,
    MarbleGarden,
    CarnivalNight,
    FlyingBattery,
    IceCap,
    LaunchBase,
    MushroomHill,
    Sandopolis,
    LavaReef,
    SkySanctuary,
    /// That of Sonic & Knuckles.
    SecondDeathEgg,
    Doomsday,
    Gumball,
    GlowingSpheres,
    SlotMachine,
    /// Lava Reef's boss, and then Hidden Palace.
    LavaReefDepths,
    /// Death Egg's boss, and then the emeralds' shrine.
    FinalArena,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub enum Mode {
    Logo,
    Title,
    Demo,
    #[default]
    Level,
    SpecialStage,
    Continue,
    Ending,
    Credits,
}

/// Who was chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub enum Team {
    SonicAndTails,
    #[default]
    Sonic,
    Tails,
    Knuckles,
}

/// Who holds the pad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Fields)]
pub enum Demo {
    #[default]
    None,
    Attract,
    Credits,
}

#[derive(Clone, Copy, Debug, Default, Fields)]
pub struct Session {
    pub mode: Mode,
    pub loading: bool,
    pub demo: Demo,
    /// Ticks until a demo, or the fade after it, is over.
    pub demo_timer: u16,
    pub zone: Zone,
    /// From 0. Scrap Brain 3 is Labyrinth's fourth act, and Final Zone is Scrap Brain's third.
    pub act: u8,
    /// Asks for the level to be loaded again, or for the next one.
    pub restart: bool,
    /// Asks for a bonus stage, or for the level after one.
    pub side_trip: bool,
    pub paused: bool,
    pub ticks: u16,
    pub continues: u8,
    pub emeralds: u8,
    /// The player has jumped into the giant ring, or a checkpoint's stars.
    pub special_stage_won: bool,
    /// The act ends at a signpost, not at a boss.
    pub has_signpost: bool,
    pub overseas: bool,
    pub slow_motion_cheat: bool,
    pub debug_cheat: bool,
    pub team: Team,
    pub super_emeralds: u8,
    /// The Chaos Emeralds have been given up, to become Super Emeralds.
    pub emeralds_given_up: bool,
    /// The level goes on as it was left, after a bonus or a special stage.
    pub keeps_memory: bool,
    /// The colours are still fading in.
    pub fading: bool,
    pub without_sonic_3: bool,
}

impl Session {
    /// `act` counts from 1, as the title cards do.
    pub fn is_in(&self, zone: Zone, act: u8) -> bool {
        self.zone == zone && self.act.wrapping_add(1) == act
    }

    pub fn go_to(&mut self, zone: Zone, act: u8) {
        (self.zone, self.act) = (zone, act - 1);
    }
}
