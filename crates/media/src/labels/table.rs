//! Symbols as a line each: AS's `.map`, nm's output, and `Label = $B1F6`.

use super::{Found, hex, is_name};

pub fn read(text: &str) -> Found {
    let (mut found, mut is_constant) = (Found::default(), false);
    for line in text.lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        let (name, value, is_constant) = match words[..] {
            ["Symbols", "in", "Segment", segment] => {
                is_constant = segment != "CODE";
                continue;
            }
            [name, "Int", value, ..] => (name, value, is_constant),
            [name, "=" | "equ", value, ..] if value.starts_with('$') || value.starts_with("0x") => {
                (name.trim_end_matches(':'), value, false)
            }
            [value, kind, name, ..] if kind.len() == 1 && value.len() >= 6 => {
                (name, value, kind.eq_ignore_ascii_case("a"))
            }
            _ => continue,
        };
        match hex(value).filter(|_| is_name(name)) {
            Some(value) if is_constant => found.constant(name, value),
            Some(value) => found.label(name, value),
            None => {}
        }
    }
    found
}
