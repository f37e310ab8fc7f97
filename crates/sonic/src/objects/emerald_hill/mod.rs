//! Emerald Hill's own objects.

mod boss;
mod buzzer;
mod coconuts;
mod corkscrew;
mod drill_car;
pub mod log_bridge;
mod masher;
mod waterfall;

pub use boss::EmeraldHillBoss;
pub use buzzer::Buzzer;
pub use coconuts::Coconuts;
pub use corkscrew::Corkscrew;
pub use log_bridge::{BridgeLogs, LogBridge};
pub use masher::Masher;
pub use waterfall::Waterfall;
