//! The vector table and cartridge header: the first 512 bytes of a ROM.

use std::ops::Range;

pub const SIZE: usize = 0x200;
pub const CHECKSUM: Range<usize> = 0x18E..0x190;
const SYSTEM: Range<usize> = 0x100..0x110;
const LAST_ADDRESS: usize = 0x1A4;
const RESET_VECTOR: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    pub title: String,
    pub serial: String,
    pub regions: String,
    /// The size that the header claims. Home-made ROMs often claim more than they have.
    pub size: u64,
    pub checksum: u16,
    pub actual_checksum: u16,
}

impl Header {
    pub(super) fn read(rom: &[u8]) -> Self {
        let size = u64::from(long(rom, LAST_ADDRESS)) + 1;
        let summed = &rom[SIZE..size.clamp(SIZE as u64, rom.len() as u64) as usize];
        let words = summed
            .chunks(2)
            .map(|word| u16::from_be_bytes([word[0], *word.get(1).unwrap_or(&0)]));
        let overseas_title = Some(words_of(&rom[0x150..0x180])).filter(|title| !title.is_empty());
        Self {
            title: overseas_title.unwrap_or_else(|| words_of(&rom[0x120..0x150])),
            serial: words_of(&rom[0x180..0x18E]),
            regions: words_of(&rom[0x1F0..0x1F3]),
            size,
            checksum: u16::from_be_bytes([rom[CHECKSUM.start], rom[CHECKSUM.start + 1]]),
            actual_checksum: words.fold(0, u16::wrapping_add),
        }
    }
}

pub fn claims_its_size(rom: &[u8]) -> bool {
    rom.len() >= SIZE && long(rom, LAST_ADDRESS) as usize == rom.len() - 1
}

pub fn has_signature(rom: &[u8]) -> bool {
    rom.get(SYSTEM)
        .is_some_and(|name| name.starts_with(b"SEGA") || name.starts_with(b" SEGA"))
}

/// For test ROMs and hacks without a signature: whether the reset and the common exceptions all
/// lead to where code could be.
pub fn has_vectors(rom: &[u8]) -> bool {
    let is_code =
        |address: u32| address.is_multiple_of(2) && !(0x40_0000..0xE0_0000).contains(&address);
    let in_address_space = |address: u32| matches!(address >> 24, 0 | 0xFF);
    rom.len() >= SIZE
        && (8..0x40_0000).contains(&long(rom, RESET_VECTOR))
        && (1..8)
            .map(|vector| long(rom, 4 * vector))
            .all(|to| in_address_space(to) && is_code(to & 0xFF_FFFF))
}

/// Refuses an unknown ROM that cannot start on a Mega Drive.
pub fn check_runnable(rom: &[u8]) -> Result<(), String> {
    if rom.len() < SIZE {
        return Err(format!(
            "truncated: {} bytes are too few for a ROM's header",
            rom.len()
        ));
    }
    let start = long(rom, RESET_VECTOR) & 0xFF_FFFF;
    match words_of(&rom[SYSTEM]).as_str() {
        "SEGA 32X" => Err("this ROM is for the 32X, which Lockstep does not emulate".into()),
        "SEGA PICO" => Err("this ROM is for the Pico, which Lockstep does not emulate".into()),
        _ if start as usize >= rom.len() => Err(format!(
            "truncated or damaged: the program starts at ${start:06X}, past the file's end"
        )),
        _ => Ok(()),
    }
}

fn long(rom: &[u8], at: usize) -> u32 {
    u32::from_be_bytes([rom[at], rom[at + 1], rom[at + 2], rom[at + 3]])
}

/// A padded field's printable ASCII, with single spaces.
fn words_of(field: &[u8]) -> String {
    let words = field
        .split(|byte| !byte.is_ascii_graphic())
        .filter(|word| !word.is_empty());
    words
        .map(String::from_utf8_lossy)
        .collect::<Vec<_>>()
        .join(" ")
}
