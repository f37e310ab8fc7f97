//! Poll movies: a table with a row for each read of the pads, as CSV in any of its dialects.

use std::io::{self, Read};

use csv::ByteRecord;

use super::{Decoder, Input, MAX_LINE, Pad, Switch};
use crate::source::{HEAD, Source, Stream};
use crate::text::{self, quote};
use crate::{Error, Result};

/// A file without a `version` column is of version 1.
const NEWEST_VERSION: u64 = 1;
/// These are damage, though they start like comments.
const SPREADSHEET_ERRORS: [&[u8]; 7] = [
    b"#DIV/0!", b"#N/A", b"#NAME?", b"#NULL!", b"#NUM!", b"#REF!", b"#VALUE!",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Column {
    Frame,
    Pad1,
    Pad2,
    VblankCounter,
    X,
    Y,
    ObjectsCrc,
    Switch,
    Version,
}

impl Column {
    const ALL: [(Self, &str); 9] = [
        (Self::Frame, "frame"),
        (Self::Pad1, "pad1"),
        (Self::Pad2, "pad2"),
        (Self::VblankCounter, "vblank_counter"),
        (Self::X, "x"),
        (Self::Y, "y"),
        (Self::ObjectsCrc, "objects_crc"),
        (Self::Switch, "switch"),
        (Self::Version, "version"),
    ];

    /// Letter case, spaces and punctuation do not count: `Pad 1` is `pad1`.
    fn named(heading: &[u8]) -> Option<(Self, &'static str)> {
        let letters = |text: &[u8]| -> Vec<u8> {
            text.iter()
                .filter(|byte| byte.is_ascii_alphanumeric())
                .map(u8::to_ascii_lowercase)
                .collect()
        };
        let heading = letters(heading);
        Self::ALL
            .into_iter()
            .find(|(_, name)| letters(name.as_bytes()) == heading)
    }
}

/// The separator of the first line that has a `pad1` cell.
fn find_separator(head: &[u8]) -> Option<u8> {
    let text = text::decode(&head[..head.len().min(HEAD as usize)]);
    text.lines()
        .filter(|line| line.len() < 4096 && line.contains('1') && !line.contains('\0'))
        .find_map(|line| {
            [b',', b';', b'\t', b'|']
                .into_iter()
                .find(|&separator| has_pad1(line.as_bytes().split(|&byte| byte == separator)))
        })
}

fn has_pad1<'a>(mut cells: impl Iterator<Item = &'a [u8]>) -> bool {
    cells.any(|cell| matches!(Column::named(cell), Some((Column::Pad1, _))))
}

pub fn has_header(head: &[u8]) -> bool {
    find_separator(head).is_some()
}

pub struct Reader {
    source: Source,
    csv: csv::Reader<Metered>,
    row: ByteRecord,
    /// Each known column, with its name and place.
    columns: Vec<(Column, &'static str, usize)>,
    /// The number of cells up to the last heading.
    width: usize,
    last_frame: u64,
    /// The narrowest and widest that the last known column has been.
    last_cell_widths: Option<(usize, usize)>,
}

impl Reader {
    pub fn new(source: &Source) -> Result<Self> {
        let no_header = || source.error("not a poll movie: no row names a pad1 column");
        let separator = find_separator(&source.head()?).ok_or_else(no_header)?;
        let stream = text::as_utf8(source.stream()?).map_err(|error| source.failed(error))?;
        let csv = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(Metered {
                stream,
                total: 0,
                since_row: 0,
                last_byte: 0,
            });
        let mut reader = Self {
            source: source.clone(),
            csv,
            row: ByteRecord::new(),
            columns: Vec::new(),
            width: 0,
            last_frame: 0,
            last_cell_widths: None,
        };
        while !has_pad1(reader.row.iter()) {
            if !reader.read_row()? {
                return Err(no_header());
            }
        }
        reader.read_headings()?;
        Ok(reader)
    }

    fn read_headings(&mut self) -> Result<()> {
        for (place, heading) in self.row.iter().enumerate() {
            if let Some((column, name)) = Column::named(heading) {
                if self.columns.iter().any(|&(other, ..)| other == column) {
                    return Err(self.bad_row(format!("two columns are named {name}")));
                }
                self.columns.push((column, name, place));
            }
        }
        self.width = self.row.len();
        Ok(())
    }

    fn read_row(&mut self) -> Result<bool> {
        self.csv.get_mut().since_row = 0;
        self.csv
            .read_byte_record(&mut self.row)
            .map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => self.source.failed(error),
                other => self.source.error(format!("damaged: {other:?}")),
            })
    }

    fn is_empty_or_comment(&self) -> bool {
        let text = self.row.as_slice().trim_ascii_start();
        let first = self.row.get(0).unwrap_or_default().trim_ascii();
        let is_comment = first.starts_with(b"#") && !SPREADSHEET_ERRORS.contains(&first);
        matches!(text, [] | [0x1A]) || is_comment
    }

    fn parse_row(&mut self) -> Result<Input> {
        if self
            .row
            .iter()
            .skip(self.width)
            .any(|cell| !cell.trim_ascii().is_empty())
        {
            return Err(self.bad_row(format!(
                "{} cells, under {} headings",
                self.row.len(),
                self.width
            )));
        }
        let mut input = Input::default();
        for &(column, name, place) in &self.columns {
            let cell = match self.row.get(place) {
                Some(cell) => text::bare_cell(cell),
                None if column == Column::Switch => continue,
                None => {
                    return Err(self.bad_row(format!("truncated: the row ends before its {name}")));
                }
            };
            if cell.is_empty() && column != Column::Pad1 {
                continue;
            }
            let wrong = |wanted: &str| {
                self.bad_row(format!("{name} is {}, but must be {wanted}", quote(cell)))
            };
            let hex = |most: u32| {
                let value = parse_hex(cell).filter(|&value| value <= most);
                value.ok_or_else(|| {
                    wrong(&format!(
                        "hexadecimal, up to {most:X}{}",
                        spreadsheet_hint(cell)
                    ))
                })
            };
            match column {
                Column::Frame => {
                    input.frame = Some(parse_decimal(cell).ok_or_else(|| wrong("a whole number"))?)
                }
                Column::Pad1 => input.pads[0] = Pad(hex(0xFFF)? as u16),
                Column::Pad2 => input.pads[1] = Pad(hex(0xFFF)? as u16),
                Column::VblankCounter => input.vblank_counter = Some(hex(u32::MAX)?),
                Column::X => input.answers.x = Some(hex(0xFFFF)? as u16),
                Column::Y => input.answers.y = Some(hex(0xFFFF)? as u16),
                Column::ObjectsCrc => input.answers.objects_crc = Some(hex(u32::MAX)?),
                Column::Switch => {
                    let switch = Switch::named(&String::from_utf8_lossy(cell));
                    input.switch = Some(switch.ok_or_else(|| wrong("reset, power or empty"))?);
                }
                Column::Version if parse_decimal(cell) == Some(NEWEST_VERSION) => {}
                Column::Version => return Err(wrong("1: a newer Lockstep may read it")),
            }
        }
        if let Some(frame) = input.frame {
            if frame < self.last_frame {
                let last = self.last_frame;
                return Err(self.bad_row(format!(
                    "frame {frame} follows frame {last}: the rows are out of order"
                )));
            }
            self.last_frame = frame;
        }
        self.check_last_cell()?;
        Ok(input)
    }

    /// A file may end without a line break. But if its last cell is then shorter than a width that
    /// all the rows above keep to, it was cut there.
    fn check_last_cell(&mut self) -> Result<()> {
        let is_last = |&&(column, _, place): &&(Column, _, usize)| {
            place + 1 == self.width && column != Column::Switch
        };
        let Some(&(_, name, place)) = self.columns.last().filter(is_last) else {
            return Ok(());
        };
        let width = self.row[place].len();
        let (least, most) = self.last_cell_widths.unwrap_or((width, width));
        let file = self.csv.get_ref();
        let unterminated =
            self.csv.position().byte() == file.total && !matches!(file.last_byte, b'\n' | b'\r');
        if unterminated && width < least && (least == most || width == 0) {
            return Err(self.bad_row(format!("truncated: the file ends within this row's {name}")));
        }
        self.last_cell_widths = Some((least.min(width), most.max(width)));
        Ok(())
    }

    fn bad_row(&self, cause: String) -> Error {
        let row = self
            .row
            .position()
            .map_or(0, |position| position.line().max(position.record() + 1));
        self.source.error(format!("line {row}: {cause}"))
    }
}

impl Decoder for Reader {
    fn next(&mut self) -> Result<Option<Input>> {
        while self.read_row()? {
            if !self.is_empty_or_comment() {
                return self.parse_row().map(Some);
            }
        }
        Ok(None)
    }
}

fn parse_hex(cell: &[u8]) -> Option<u32> {
    let ([b'$', digits @ ..] | [b'0', b'x' | b'X', digits @ ..] | digits) = cell;
    let add_digit =
        |value: u32, &digit: &u8| Some(value.checked_mul(16)? + char::from(digit).to_digit(16)?);
    digits
        .iter()
        .try_fold(0, add_digit)
        .filter(|_| !digits.is_empty())
}

/// A whole number, perhaps with its thousands grouped or with a fraction of zero.
fn parse_decimal(cell: &[u8]) -> Option<u64> {
    let ([whole @ .., b'.' | b',', b'0'] | [whole @ .., b'.' | b',', b'0', b'0'] | whole) = cell;
    let text = std::str::from_utf8(whole).ok()?;
    if let Ok(value) = text.parse() {
        return Some(value);
    }
    let groups: Vec<&str> = text
        .split([',', '.', ' ', '\'', '\u{A0}', '\u{202F}'])
        .collect();
    groups[1..]
        .iter()
        .all(|group| group.len() == 3)
        .then(|| groups.concat().parse().ok())?
}

fn spreadsheet_hint(cell: &[u8]) -> &'static str {
    if cell.iter().any(|mark| b"+.,".contains(mark)) {
        " (a spreadsheet may have taken it for a number: import the column as text)"
    } else {
        ""
    }
}

/// Counts what the CSV reader takes, which would otherwise hold an endless line in memory.
struct Metered {
    stream: Stream,
    total: u64,
    since_row: usize,
    last_byte: u8,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        self.total += count as u64;
        let is_line_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        if !buffer[..count].iter().all(is_line_break) {
            self.since_row += count;
        }
        self.last_byte = buffer[..count].last().copied().unwrap_or(self.last_byte);
        if self.since_row > MAX_LINE + buffer.len() {
            return Err(io::Error::other(
                "damaged: a row is longer than the limit of 64 KiB",
            ));
        }
        Ok(count)
    }
}
