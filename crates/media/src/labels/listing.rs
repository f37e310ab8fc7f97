//! The listings of AS and asm68k.

use std::collections::HashSet;

use super::{Found, hex, is_name};

/// How many columns of code lie between a line's address and its source.
const AS_CODE: usize = 20;
const ASM68K_CODE: usize = 27;

struct Line<'a> {
    address: u64,
    code: &'a str,
    source: &'a str,
}

impl<'a> Line<'a> {
    /// `(1)   29/    B1F6 : 4E75                source`
    fn of_as(text: &'a str) -> Option<Self> {
        let (place, rest) = text.split_once(" : ")?;
        let (number, address) = place.split_once('/')?;
        number
            .ends_with(|it: char| it.is_ascii_digit())
            .then_some(())?;
        Self::new(hex(address.trim())?, rest, AS_CODE)
    }

    /// `0000B1F6 4E75                       source`
    fn of_asm68k(text: &'a str) -> Option<Self> {
        let (address, rest) = text.split_at_checked(8)?;
        Self::new(hex(address)?, rest.strip_prefix(' ')?, ASM68K_CODE)
            .filter(|it| it.code.ends_with(' '))
    }

    fn new(address: u64, rest: &'a str, width: usize) -> Option<Self> {
        // A wide value pushes the source to the right.
        let first_word = rest.find(' ').map_or(0, |it| it + 1);
        let (code, source) = rest.split_at_checked(width.max(first_word))?;
        Some(Self {
            address,
            code,
            source,
        })
    }

    /// The label that the line defines, and the words after it.
    fn words(&self) -> (Option<&'a str>, impl Iterator<Item = &'a str> + use<'a>) {
        let statement = self.source.split(';').next().unwrap_or_default();
        let mut words = statement.split_whitespace().peekable();
        let is_in_margin = !statement.starts_with(char::is_whitespace);
        let label = words.next_if(|it| is_in_margin || it.contains(':'));
        let label = label.and_then(|it| it.split(':').next());
        (label.filter(|it| is_name(it)), words)
    }
}

/// `None` for text that is no listing.
pub fn read(text: &str) -> Option<Found> {
    let (body, table) = text
        .rsplit_once("ymbol Table (* = unused)")
        .or_else(|| text.rsplit_once("ymbol table (* = unused)"))
        .unwrap_or((text, ""));
    let (mut found, mut of_z80) = (Found::default(), HashSet::new());
    let (mut is_z80, mut is_listing) = (false, !table.is_empty());
    for text in body.lines() {
        let Some(line) = Line::of_asm68k(text).or_else(|| Line::of_as(text)) else {
            continue;
        };
        let (label, mut words) = line.words();
        let operation = words.next().unwrap_or_default().trim_start_matches('!');
        let is = |name: &str| operation.eq_ignore_ascii_case(name);
        if is("cpu") || is("restore") {
            is_z80 = words.next().is_some_and(|it| it.starts_with(['z', 'Z']));
        }
        is_listing |= line.code.trim().is_empty();
        if line.code.trim_end_matches([' ', 'M']) == "4E75" && is("rts") {
            found.returns.push(line.address as u32);
        }
        match (label, line.code.strip_prefix('=')) {
            (Some(name), _) if is_z80 => _ = of_z80.insert(name.to_lowercase()),
            (Some(name), Some(value)) => {
                if let Some(value) = value.split(' ').next().and_then(hex) {
                    found.constant(name, value);
                }
            }
            (Some(_), _)
                if ["macro", "macros", "function", "equs", "equr", "reg"]
                    .into_iter()
                    .any(is) => {}
            (Some(name), None) => found.label(name, line.address),
            (None, _) => {}
        }
    }
    let mut listed = read_table(table);
    listed.labels.retain(|(_, name)| {
        !of_z80.contains(&name.split('.').next().unwrap_or(name).to_lowercase())
    });
    // The body also shows labels that were never assembled, so AS's table is better where it has one.
    if !listed.labels.is_empty() {
        (found.labels, found.constants) = (listed.labels, listed.constants);
    }
    is_listing.then_some(found)
}

/// Entries such as ` Label :  B1F6 C |`, where `C` marks an address.
fn read_table(table: &str) -> Found {
    let mut found = Found::default();
    for entry in table.lines().flat_map(|line| line.split('|')) {
        let words: Vec<_> = entry.split_whitespace().collect();
        let [name, ":", value, segment, ..] = words[..] else {
            continue;
        };
        let name = name.trim_start_matches('*');
        match hex(value).filter(|_| is_name(name)) {
            Some(value) if segment == "C" => found.label(name, value),
            Some(value) => found.constant(name, value),
            None => {}
        }
    }
    found
}
