//! Which memory a comparison's image is of.

use std::ops::Range;

use super::file::ModelFile;
use super::{IMAGE_SIZE, address_of, offset_of};
use crate::Symbols;

/// Work RAM, unless the game's logic runs on the Sega CD's second CPU.
#[derive(Clone, Debug, Default)]
pub struct Space {
    /// The stretches of the second CPU's memory that lie in the image, one after another.
    pub windows: Vec<Range<u32>>,
}

impl Space {
    pub(super) fn new(file: &ModelFile, symbols: &Symbols) -> Result<Self, String> {
        let mut windows = Vec::new();
        for window in &file.second_cpu {
            let start = window.at.resolve(symbols)?;
            windows.push(start..start + window.size);
        }
        if windows.iter().map(Range::len).sum::<usize>() > IMAGE_SIZE {
            return Err("second_cpu is larger than the image".into());
        }
        Ok(Self { windows })
    }

    pub fn is_second_cpu(&self) -> bool {
        !self.windows.is_empty()
    }

    /// Each window, and where it begins in the image.
    fn placed(&self) -> impl Iterator<Item = (&Range<u32>, usize)> {
        self.windows.iter().scan(0, |end, window| {
            Some((window, std::mem::replace(end, *end + window.len())))
        })
    }

    /// An offset within a slot is in no window, and stays as it is.
    pub fn offset_of(&self, address: u32) -> usize {
        let found = self.placed().find(|(window, _)| window.contains(&address));
        found.map_or(offset_of(address), |(window, start)| {
            start + (address - window.start) as usize
        })
    }

    pub fn address_of(&self, offset: usize) -> u32 {
        let found = self.placed().find(|(it, start)| offset < start + it.len());
        found.map_or(address_of(offset), |(window, start)| {
            window.start + (offset - start) as u32
        })
    }
}
