//! Executable memory, and the call into it: all of the crate's `unsafe`.
//!
//! Its reason is measured in `docs/performance.md`.
#![allow(unsafe_code)]

use memmap2::{Mmap, MmapMut};

use crate::workspace::Workspace;
use crate::{Memory, ROM_SIZE};

/// Address space only. A whole game takes a few megabytes of it.
const CAPACITY: usize = 48 << 20;
/// More than one instruction can log.
const SPARE_LOG_ENTRIES: usize = 40;

/// Code is never writable and executable at once.
pub struct Host {
    /// `None` once the system has refused to change its protection.
    code: Option<Mmap>,
    length: usize,
    workspace: MmapMut,
}

/// Code and tables are reached all over, so small pages would keep missing the address cache.
fn map(length: usize) -> Option<MmapMut> {
    const LARGE_PAGE: usize = 2 << 20;
    let mapping = MmapMut::map_anon(length.next_multiple_of(LARGE_PAGE)).ok()?;
    #[cfg(target_os = "linux")]
    let _ = mapping.advise(memmap2::Advice::HugePage);
    Some(mapping)
}

impl Host {
    /// `None` on another processor, and where the system gives no executable memory.
    pub fn new() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        let is_fit = std::arch::is_x86_feature_detected!("popcnt");
        #[cfg(not(target_arch = "x86_64"))]
        let is_fit = false;
        is_fit.then_some(())?;
        Some(Self {
            code: Some(map(CAPACITY)?.make_exec().ok()?),
            length: 0,
            workspace: map(size_of::<Workspace>())?,
        })
    }

    #[inline(always)]
    pub fn workspace(&mut self) -> &mut Workspace {
        // SAFETY: the mapping has the type's size, is aligned to a page, and began as zeros, which
        // are a valid `Workspace`.
        unsafe { &mut *self.workspace.as_mut_ptr().cast() }
    }

    pub fn code_length(&self) -> u32 {
        self.length as u32
    }

    /// `None` if there is no room.
    pub fn append(&mut self, bytes: &[u8]) -> Option<()> {
        let end = Some(self.length + bytes.len()).filter(|&end| end <= CAPACITY)?;
        let mut code = self.code.take()?.make_mut().ok()?;
        code[self.length..end].copy_from_slice(bytes);
        (self.code, self.length) = (Some(code.make_exec().ok()?), end);
        Some(())
    }

    /// Runs for the workspace's time, by way of the routine at `enter`: from the offset `entry`, or
    /// else from where the last run met its deadline.
    #[inline(always)]
    pub fn run(
        &mut self,
        enter: u32,
        entry: Option<u32>,
        rom: &[u8; ROM_SIZE],
        memory: Memory,
    ) -> Option<()> {
        let code = self.code.as_ref()?.as_ptr();
        let (workspace, Memory { ram, log, seen }) = (self.workspace(), memory);
        // A logged word takes two beats.
        log.reserve(workspace.time as usize / 2 + SPARE_LOG_ENTRIES);
        let ram = ram.as_mut_ptr();
        workspace.code = code;
        workspace.rom_less_ram = rom.as_ptr().expose_provenance().wrapping_sub(ram.addr()) as isize;
        workspace.log = log.as_mut_ptr().wrapping_add(log.len());
        (workspace.seen, workspace.seen_length) = (seen.as_ptr(), seen.len() as u32);

        #[cfg(target_arch = "x86_64")]
        type Enter = unsafe extern "sysv64" fn(*mut Workspace, *mut u8, *const u8);
        #[cfg(not(target_arch = "x86_64"))]
        type Enter = unsafe extern "C" fn(*mut Workspace, *mut u8, *const u8);
        // SAFETY: the offsets are those of code that this crate assembled, for this ABI. That code
        // checks each address before it uses it: offsets in RAM have 16 bits, and those in the ROM,
        // the entries and `seen` are held against their ends. It writes whole entries to the log,
        // in order, and its time runs out before the room that was reserved does.
        unsafe {
            let enter = std::mem::transmute::<*const u8, Enter>(code.add(enter as usize));
            let entry = entry.map_or(workspace.resume, |entry| code.add(entry as usize));
            enter(workspace, ram, entry);
            log.set_len(workspace.log.offset_from_unsigned(log.as_ptr()));
        }
        Some(())
    }
}
