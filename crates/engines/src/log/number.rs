//! Numbers as programs and spreadsheets write them.

/// A cell's number, and how finely it was written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    /// Digits after the decimal mark.
    pub places: i32,
    /// It may be a negative number in two's complement.
    pub is_hex: bool,
}

impl Number {
    fn whole(value: f64, is_hex: bool) -> Self {
        Self {
            value,
            places: 0,
            is_hex,
        }
    }

    /// Digits before the mark. Negative where zeros follow it.
    pub fn magnitude(self) -> i32 {
        self.value
            .abs()
            .max(f64::MIN_POSITIVE)
            .log10()
            .floor()
            .min(400.0) as i32
            + 1
    }
}

const SPACERS: [char; 5] = [' ', '\u{A0}', '\u{202F}', '\'', '\u{2019}'];

fn split_sign(cell: &str) -> (f64, &str) {
    let bracketed = cell.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    match bracketed
        .or_else(|| cell.strip_prefix(['-', '\u{2212}']))
        .or_else(|| cell.strip_suffix('-'))
    {
        Some(rest) => (-1.0, rest),
        None => (1.0, cell.strip_prefix('+').unwrap_or(cell)),
    }
}

/// Whether `digits` is thousands set apart by `mark`, as in 1,234.
fn is_grouped(digits: &str, mark: char) -> bool {
    let mut groups = digits.split(mark);
    let first = groups.next().unwrap_or_default();
    (1..=3).contains(&first.len()) && !first.starts_with('0') && groups.all(|it| it.len() == 3)
}

/// What a cell shows of its file's decimal mark: that it must be this, or else that it may be.
pub fn mark_in(cell: &str) -> Option<(char, bool)> {
    let digits = split_sign(cell).1;
    let mark = digits.chars().rfind(|it| matches!(it, '.' | ','))?;
    let other = if mark == '.' { ',' } else { '.' };
    Some(match digits.matches(mark).count() {
        1 => (mark, digits.contains(other) || !is_grouped(digits, mark)),
        _ => (other, true),
    })
}

pub fn parse(cell: &str, hex: bool, mark: char) -> Option<Number> {
    let (sign, rest) = split_sign(cell);
    let marked = ["0x", "0X", "$"]
        .iter()
        .find_map(|it| rest.strip_prefix(it));
    if let Some(digits) = marked.or(hex.then_some(rest)) {
        let value = u32::from_str_radix(digits, 16).ok();
        let value = value.filter(|_| !digits.starts_with('+'))?;
        return Some(Number::whole(sign * f64::from(value), true));
    }
    let rest = rest.trim_end_matches('°').replace(SPACERS, "");
    if !rest.starts_with(|it: char| it.is_ascii_digit() || it == mark) {
        let word = rest.to_ascii_lowercase();
        let is_lost = ["nan", "inf", "infinity", "∞", "nan(ind)"].contains(&word.as_str());
        return is_lost.then_some(Number::whole(f64::NAN, false));
    }
    let (digits, exponent) = rest.split_once(['e', 'E']).unwrap_or((&rest, "0"));
    let exponent = i32::from(exponent.parse::<i16>().ok()?);
    let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
    let thousands = if mark == '.' { ',' } else { '.' };
    if whole.contains(thousands) && !is_grouped(whole, thousands) {
        return None;
    }
    let value: f64 = format!("{}.{fraction}e{exponent}", whole.replace(thousands, ""))
        .parse()
        .ok()?;
    Some(Number {
        value: sign * value,
        places: (fraction.len().min(400) as i32 - exponent).max(0),
        is_hex: false,
    })
}

pub fn parse_flag(cell: &str, mark: char) -> Option<Number> {
    let value = match cell.to_lowercase().as_str() {
        "true" | "yes" | "t" | "y" | "wahr" | "vrai" => 1.0,
        "false" | "no" | "f" | "n" | "falsch" | "faux" => 0.0,
        _ => parse(cell, false, mark)?.value,
    };
    Some(Number::whole(value, false))
}
