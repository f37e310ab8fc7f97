//! What follows a player about, from Sonic 2 on.

mod after_image;
mod attracted_ring;
mod blue_shield;
mod dust;
mod elemental_shield;
mod flicky;
mod hyper_star;
mod shield_effects;
mod star_cluster;
mod super_stars;
mod tails_tails;
mod touch_list_reset;

pub use blue_shield::BlueShield;
pub use dust::{Dust, DustPose, raise_skid_dust};
pub use star_cluster::StarCluster;
pub use super_stars::SuperStars;
pub use tails_tails::TailsTails;

pub use after_image::AfterImage;
pub use attracted_ring::AttractedRing;
pub use elemental_shield::ElementalShield;
pub use flicky::Flicky;
pub use hyper_star::HyperStar;
pub use shield_effects::{DriftingSmoke, Spark};
pub use touch_list_reset::TouchListReset;
