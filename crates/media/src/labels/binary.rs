//! ELF files and asm68k's `.sym`. Damage gives `None`.

use super::{Found, is_name};

pub const ELF: &[u8] = b"\x7FELF";
pub const ASM68K: &[u8] = b"MND";

const BIG_ENDIAN_32_BIT: [u8; 2] = [1, 2];
const SYMBOL_TABLE: usize = 2;
const SYMBOL_SIZE: usize = 16;
const UNDEFINED: usize = 0;
const ABSOLUTE: usize = 0xFFF1;
/// Symbols of this type and above name sections and files.
const SECTION: u8 = 3;
const LONGEST_NAME: usize = 256;

fn number(bytes: &[u8], at: usize, size: usize) -> Option<usize> {
    let bytes = bytes.get(at..)?.get(..size)?.iter();
    Some(bytes.fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

pub fn elf(file: &[u8]) -> Option<Found> {
    file.get(4..6).filter(|it| *it == BIG_ENDIAN_32_BIT)?;
    let (headers, size) = (number(file, 0x20, 4)?, number(file, 0x2E, 2)?);
    let header = |section: usize| file.get(headers..)?.get(section.checked_mul(size)?..);
    let content = |header| {
        file.get(number(header, 16, 4)?..)?
            .get(..number(header, 20, 4)?)
    };
    let mut found = Found::default();
    let sections: Vec<_> = (0..number(file, 0x30, 2)?)
        .map(header)
        .collect::<Option<_>>()?;
    let is_table = |it: &&[u8]| number(it, 4, 4) == Some(SYMBOL_TABLE);
    let Some(table) = sections.into_iter().find(is_table) else {
        return Some(found);
    };
    let names = content(header(number(table, 24, 4)?)?)?;
    for symbol in content(table)?.as_chunks::<SYMBOL_SIZE>().0 {
        let name = names.get(number(symbol, 0, 4)?..)?.iter();
        let name = name.take(LONGEST_NAME).take_while(|&&it| it != 0);
        let name: String = name.map(|&it| char::from(it)).collect();
        let value = number(symbol, 4, 4)? as u64;
        match number(symbol, 14, 2)? {
            _ if symbol[12] % 16 >= SECTION || !is_name(&name) => {}
            UNDEFINED => {}
            ABSOLUTE => found.constant(&name, value),
            _ => found.label(&name, value),
        }
    }
    Some(found)
}

/// After the header, each record has a little-endian value, a tag, and what that calls for.
pub fn asm68k(file: &[u8]) -> Option<Found> {
    let (mut rest, mut found) = (file.get(8..)?, Found::default());
    while !rest.is_empty() {
        let value = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?).into();
        let tag = *rest.split_off_first()?;
        // Tags from $80 give source lines.
        let (skipped, has_text) = match tag {
            1 | 2 | 5 | 6 => (0, true),
            0x80 | 0x8A => (0, false),
            0x82 => (1, false),
            0x84 => (2, false),
            0x86 => (4, false),
            0x88 => (4, true),
            _ => return None,
        };
        rest.split_off(..skipped)?;
        if has_text {
            let length = usize::from(*rest.split_off_first()?);
            let name = String::from_utf8_lossy(rest.split_off(..length)?);
            match tag {
                1 => found.constant(&name, value),
                0x88 => {}
                _ => found.label(&name, value),
            }
        }
    }
    Some(found)
}
