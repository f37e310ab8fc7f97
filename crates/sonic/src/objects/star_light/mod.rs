//! Star Light's objects.

mod bomb;
mod boss;
mod boss_mine;
mod circling_platform;
mod elevator;
mod fan;
mod girder;
mod seesaw;

pub use bomb::Bomb;
pub use boss::{ARENA, StarLightBoss};
pub use boss_mine::BossMine;
pub use circling_platform::CirclingPlatform;
pub use elevator::Elevator;
pub use fan::Fan;
pub use girder::ForegroundGirder;
pub use seesaw::SpikedSeesaw;
