//! Where translated code keeps things: in the host's registers, and in one block of memory.

use std::mem::offset_of;

use crate::x86::{Operand, Register, Size};
use crate::{Access, RAM_SIZE, ROM_SIZE, Terms};

/// Time is counted in *beats* of two cycles, since no instruction takes an odd number.
/// These hold the beats left until the deadline, and one less than those until a refresh is due.
pub const TIME: Register = Register(6);
pub const REFRESH: Register = Register(7);
pub const RAM: Register = Register(5);
pub const WORKSPACE: Register = Register(15);
/// `d0` to `d6` live in the host's registers from this one on, and the rest in the workspace.
/// The flags are in `AX` as `lahf` and `seto` leave them. `BX`, `CX` and `DX` are scratch.
const FIRST_DATA: u8 = 8;
pub const HELD_REGISTERS: usize = 7;

/// Plain data, which is valid when zeroed.
#[repr(C)]
pub struct Workspace {
    pub registers: [u32; 16],
    pub extend: u32,
    /// `AX`, while the code is not running.
    pub flags: u32,
    /// The upper byte of the status register, in its place.
    pub system_byte: u32,
    /// What [`REFRESH`] is after a refresh.
    pub refresh_period: u32,
    /// A jump's target, while the return address is pushed.
    pub target: u32,
    pub code: *const u8,
    pub rom_less_ram: isize,
    pub log: *mut Access,
    /// A bit for each even address at which an instruction has run, and the length in bytes.
    pub seen: *const u8,
    pub seen_length: u32,
    pub time: i32,
    pub refresh: u32,
    /// On leaving: the next instruction, and the last with its beats if it met the deadline.
    pub pc: u32,
    pub last_pc: u32,
    pub last_beats: u32,
    /// After the deadline: the next instruction's code, which finds its address in `CX`.
    pub resume: *const u8,
    /// For each offset in RAM, which accesses there are watched: see [`watch_bit`].
    pub watched: [u8; RAM_SIZE],
    /// For each even address, where its instruction is in the code. At 0 is the way out.
    pub entries: [u32; ROM_SIZE / 2],
    /// How often each has been found untranslated.
    pub heat: [u8; ROM_SIZE / 2],
}

macro_rules! field {
    ($name:ident) => {
        $crate::x86::Operand::Memory(
            $crate::workspace::WORKSPACE,
            None,
            std::mem::offset_of!($crate::workspace::Workspace, $name) as i32,
        )
    };
}
pub(crate) use field;

/// One of `d0` to `a7`.
pub fn register(number: usize) -> Operand {
    if number < HELD_REGISTERS {
        Register(FIRST_DATA + number as u8).into()
    } else {
        stored_register(number)
    }
}

pub fn stored_register(number: usize) -> Operand {
    let offset = offset_of!(Workspace, registers) + 4 * number;
    Operand::Memory(WORKSPACE, None, offset as i32)
}

pub fn watched_at(offset: Register, more: i32) -> Operand {
    let table = offset_of!(Workspace, watched) as i32;
    Operand::Memory(WORKSPACE, Some((offset, 0)), table + more)
}

pub fn entry_of(address: Register) -> Operand {
    let table = offset_of!(Workspace, entries) as i32;
    Operand::Memory(WORKSPACE, Some((address, 1)), table)
}

pub fn watch_bit(size: Size, is_write: bool) -> u32 {
    (size as u32) << (4 * u32::from(is_write))
}

/// A long that runs off the end of RAM counts as a watched read, which leaves it to the interpreter.
pub fn fill_watched(table: &mut [u8; RAM_SIZE], terms: &Terms) {
    for (bytes, is_write) in [(&terms.reads, false), (&terms.writes, true)] {
        let Some(bytes) = bytes else { continue };
        for offset in (0..RAM_SIZE).filter(|offset| bytes[offset / 8] >> (offset % 8) & 1 != 0) {
            for size in [Size::Byte, Size::Word, Size::Long] {
                for entry in &mut table[(offset + 1).saturating_sub(size as usize)..=offset] {
                    *entry |= watch_bit(size, is_write) as u8;
                }
            }
        }
    }
    table[RAM_SIZE - 2] |= watch_bit(Size::Long, false) as u8;
}
