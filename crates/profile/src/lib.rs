//! What is where in each game's memory. It is all data, under `data/`: see `data/README.md`.

pub mod data;
mod game;
mod game_file;
pub mod model;
mod modules;
mod moves;
mod symbols;
mod value;

pub use game::{Attract, Character, Detour, Level, ObjectTable, Profile, Store};
pub use modules::{Module, Modules};
pub use moves::{KnownLabels, Moves, is_in_ram};
pub use symbols::Symbols;
pub use value::{Ram, Value, parse_address, parse_number};
