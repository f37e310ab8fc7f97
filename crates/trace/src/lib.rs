//! The file format that stores what a game did in each tick. `docs/traces.md` describes it.
//!
//! A trace holds the game's side alone: bytes, addresses and names. Nothing in it depends on the
//! model's types, so it outlives them.

mod bytes;
mod envelope;
mod guess;
mod pass;
mod reader;
mod writer;

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use reader::{Entry, Reader};
pub use writer::Writer;

const RAM_SIZE: usize = 0x1_0000;
/// A level's first pass, which is the longest, has about a tenth as many.
const MOST_ITEMS_IN_A_PASS: u32 = 1 << 19;
/// No item takes more than 32.
const MOST_BYTES_IN_A_PASS: u32 = 32 * MOST_ITEMS_IN_A_PASS;
const MOST_ENTRIES: u32 = 10_000_000;
const MOST_TEXT_BYTES: u32 = 1 << 20;

/// What the stream holds next.
const FOOTER: u8 = 0;
const SEED: u8 = 1;
const PASS: u8 = 2;
const HEADER: u8 = 3;

pub type Ram = [u8; RAM_SIZE];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub game: String,
    pub revision: Option<String>,
    /// Of the ROM. A disc has none.
    pub sha1: Option<String>,
    /// What the numbers of loops, steps and inputs stand for. `None` is one that was not followed.
    pub loops: Vec<Option<String>>,
    pub steps: Vec<Option<String>>,
    pub inputs: Vec<Option<String>>,
    /// The stretches of work RAM whose writes are stored.
    pub stretches: Vec<Range<usize>>,
    /// The level that the run began in, if that has a model of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    /// In a game that loads its code in modules: the id and the CRC-32 of the one that is running.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub module: Option<(String, u32)>,
}

/// How the run ended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Footer {
    pub stopped_by: Option<String>,
    /// Frames, deaths and the like.
    pub counts: BTreeMap<String, u64>,
    /// Passes over the objects that are not stored, by game mode.
    pub unchecked: BTreeMap<String, u64>,
}

fn damaged(cause: impl ToString) -> std::io::Error {
    std::io::Error::other(format!("damaged: {}", cause.to_string()))
}
