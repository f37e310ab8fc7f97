//! Green Hill's objects. Some of its badniks turn up in later zones too.

mod boss;
mod bridge;
mod buzz_bomber;
mod chopper;
mod collapsing_ledge;
mod crabmeat;
mod edge_wall;
mod missile;
mod missile_burst;
mod moto_bug;
mod newtron;
mod rock;
mod spiked_log;
mod waterfall_sound;
mod wrecking_ball;

pub use boss::{ARENA, GreenHillBoss};
pub use bridge::{Bridge, LOG_TOP, LOG_WIDTH, log_sag};
pub use buzz_bomber::BuzzBomber;
pub use chopper::{Chopper, Fish};
pub use collapsing_ledge::CollapsingLedge;
pub use crabmeat::Crabmeat;
pub use edge_wall::EdgeWall;
pub use missile::Missile;
pub use missile_burst::MissileBurst;
pub use moto_bug::MotoBug;
pub use newtron::Newtron;
pub use rock::Rock;
pub use spiked_log::SpikedLog;
pub use waterfall_sound::WaterfallSound;
pub use wrecking_ball::WreckingBall;
