//! Oil Ocean's objects.

mod launcher_block;

pub use launcher_block::{LauncherBlock, LauncherPull};
