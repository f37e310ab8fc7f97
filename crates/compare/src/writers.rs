//! The instruction that last wrote each byte.

use lockstep_profile::model::IMAGE_SIZE;

use crate::Write;

/// No instruction is at this address. What the user has set has it too.
const NOBODY: u32 = 0;

#[derive(Clone)]
pub struct Writers(Vec<u32>);

impl Default for Writers {
    fn default() -> Self {
        Self(vec![NOBODY; IMAGE_SIZE])
    }
}

impl Writers {
    #[inline]
    pub fn note(&mut self, write: &Write) {
        let first = write.offset as usize;
        self.0[first] = write.pc;
        self.0[first + usize::from(write.size) - 1] = write.pc;
    }

    pub fn of(&self, offset: usize) -> Option<u32> {
        Some(self.0[offset]).filter(|&pc| pc != NOBODY)
    }
}
