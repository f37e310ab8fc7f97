//! The command's own parsers, for `crates/fuzz`. No part of the interface.

use clap::Parser;

pub use crate::commands::suite::fuzzing::{read_results, read_suite};

/// Whether these are a command's arguments. Nothing is run.
pub fn read_arguments<'a>(arguments: impl Iterator<Item = &'a str>) -> bool {
    crate::Cli::try_parse_from(["lockstep"].into_iter().chain(arguments)).is_ok()
}
