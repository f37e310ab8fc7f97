//! Reads Mega Drive ROMs, Sega CD discs and input movies as people have them.
//!
//! A file is known by its content, never by its name. `docs/files.md` gives the formats and limits.

mod archive;
mod atomic;
pub mod disc;
mod error;
mod kind;
mod labels;
pub mod movie;
pub mod rom;
mod source;
pub mod text;
mod wav;

pub use atomic::{AtomicFile, write_atomically};
pub use disc::Disc;
pub use error::{Error, Result};
pub use kind::FileKind;
pub use labels::Labels;
pub use movie::Movie;
pub use rom::{Catalogue, Dump, Patch, Rom, RomFolder};
pub use wav::WavWriter;
