//! Shows a comparison: overlays on the game's picture, the HTML report, and the window.
//!
//! All of it is plain code but for `window`, which only passes events in and pixels and sound out.

pub mod app;
mod canvas;
mod engine;
mod overlay;
pub mod report;
pub mod speaker;
mod stamp_map;
mod timeline;
#[cfg(feature = "window")]
pub mod window;
mod words;

pub use canvas::Canvas;
pub use timeline::SPACING as COPY_SPACING;
