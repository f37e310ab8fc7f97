//! Casino Night's objects.

mod hexagon_bumper;

pub use hexagon_bumper::HexagonBumper;
