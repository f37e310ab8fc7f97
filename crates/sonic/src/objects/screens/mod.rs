//! What is drawn over the level. These count in sprite coordinates, where the screen starts at 128.

mod act_results;
mod game_over;
mod hud;
mod results;
mod results_emerald;
mod slider;
mod special_results;
mod title_card;
mod zone_card;

pub use act_results::ActResults;
pub use game_over::GameOver;
pub use hud::Hud;
pub use results::Results;
pub use results_emerald::ResultsEmerald;
pub use special_results::SpecialResults;
pub use title_card::TitleCard;
pub use zone_card::ZoneCard;
