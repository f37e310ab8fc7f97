//! Spring Yard's objects.

mod big_spiked_ball;
mod boss;
mod boss_block;
mod ceiling_light;
mod floating_block;
mod roller;
mod spiked_ball_chain;
mod yadrin;

pub use big_spiked_ball::BigSpikedBall;
pub use boss::{ARENA, SpringYardBoss};
pub use boss_block::BossBlock;
pub use ceiling_light::CeilingLight;
pub use floating_block::DriftingBlock;
pub use roller::Roller;
pub use spiked_ball_chain::SpikedBallChain;
pub use yadrin::Yadrin;
