use std::fmt;

use crate::LostSync;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a run could not start or go on. Messages may hold a user's text.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A file or an option that cannot be used.
    BadInput(String),
    /// A game that is not in the ROM folder.
    MissingGame(String),
    /// A rebuilt hack in which something that is needed was not found.
    Unresolved(String),
    /// The game with this title has no model, and one is needed.
    NoModel(String),
    /// A poll movie's answers are not the game's. This comes once, and the run can go on after it.
    LostSync(LostSync),
    Stalled {
        frame: u64,
        cause: String,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadInput(message) | Self::MissingGame(message) | Self::Unresolved(message) => {
                f.write_str(message)
            }
            Self::NoModel(title) => write!(f, "nothing was compared: {title} has no model"),
            Self::LostSync(lost) => lost.fmt(f),
            Self::Stalled { frame, cause } => {
                write!(f, "the machine stalled at frame {frame}: {cause}")
            }
        }
    }
}

impl std::error::Error for Error {}

impl From<lockstep_media::Error> for Error {
    fn from(error: lockstep_media::Error) -> Self {
        Self::BadInput(error.to_string())
    }
}
