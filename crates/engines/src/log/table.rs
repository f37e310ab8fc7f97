//! Finds the table in a text file, as people and spreadsheets save one.

use csv::{ReaderBuilder, StringRecord};
use lockstep_media::text::{bare_cell, quote};

/// In a tie the later wins: a lone column may hold decimal commas.
const SEPARATORS: [u8; 5] = [b' ', b'|', b',', b'\t', b';'];
/// The header is among this many lines, and no longer than this.
const HEADER_LINES: usize = 200;
const MAX_HEADER: usize = 64 << 10;
pub const MAX_ROWS: usize = 2_000_000;

pub struct Table<'a> {
    pub headings: Vec<String>,
    pub separator: u8,
    body: &'a str,
    header_line: u64,
}

/// The cells of some columns, and the line of the file that each row is on.
pub struct Cells {
    pub columns: Vec<StringRecord>,
    pub lines: Vec<u64>,
}

fn bare(cell: &str) -> &str {
    str::from_utf8(bare_cell(cell.as_bytes())).unwrap_or(cell)
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    builder.from_reader(text.as_bytes())
}

/// Spaces also pad, so a run of them is one separator.
fn cells(record: &StringRecord, separator: u8) -> impl Iterator<Item = &str> {
    record
        .iter()
        .filter(move |cell| separator != b' ' || !cell.is_empty())
        .map(bare)
}

impl<'a> Table<'a> {
    /// The header is the first line with the most headings that `is_known`.
    pub fn find(text: &'a str, is_known: impl Fn(&str) -> bool) -> Result<Self, String> {
        let (mut best, mut end) = (None, 0);
        for (line, header_line) in text.split_inclusive('\n').take(HEADER_LINES).zip(1..) {
            end += line.len();
            let line = line.trim_start_matches(['#', '\u{FEFF}']);
            // A title is made of words too, so spaces separate only where nothing else can.
            let has_marks = line.bytes().any(|it| SEPARATORS[1..].contains(&it));
            for &separator in &SEPARATORS[usize::from(has_marks)..] {
                let header = Some(line).filter(|it| it.len() <= MAX_HEADER);
                let Some(Ok(record)) =
                    header.and_then(|it| reader(it, separator).into_records().next())
                else {
                    continue;
                };
                let headings: Vec<String> = cells(&record, separator).map(Into::into).collect();
                let known = headings.iter().filter(|it| is_known(it)).count();
                let is_prose = separator == b' ' && known * 2 <= headings.len();
                let rank = (known, std::cmp::Reverse(header_line));
                if known > 0 && !is_prose && best.as_ref().is_none_or(|(other, _)| rank >= *other) {
                    let table = Self {
                        headings,
                        separator,
                        body: &text[end..],
                        header_line,
                    };
                    best = Some((rank, table));
                }
            }
        }
        best.map(|it| it.1).ok_or_else(|| match text.lines().find(|it| !it.trim().is_empty()) {
            None => "the log is empty".into(),
            Some(line) if line.starts_with("PK") => "this is a zip or a spreadsheet: save it as CSV".into(),
            Some(line) => format!(
                "no row names a column that Lockstep knows, such as x, y or ground_speed. The first is {}. \
                 A log needs a header, and --map THEIRS=x names a column",
                quote(line.as_bytes())
            ),
        })
    }

    /// Empty rows and comments are left out.
    pub fn read(&self, places: &[usize]) -> Result<Cells, String> {
        let mut read = Cells {
            columns: vec![StringRecord::new(); places.len()],
            lines: Vec::new(),
        };
        let named = self
            .headings
            .iter()
            .rposition(|it| !it.is_empty())
            .map_or(0, |it| it + 1);
        let (mut reader, mut record) = (reader(self.body, self.separator), StringRecord::new());
        while reader
            .read_record(&mut record)
            .map_err(|error| error.to_string())?
        {
            let start = record
                .position()
                .map_or((0, 1), |it| (it.byte() as usize, it.line()));
            let blank_lines = self.body[start.0..]
                .bytes()
                .take_while(|&it| it == b'\n')
                .count();
            let line = self.header_line + start.1 + blank_lines as u64;
            let row: Vec<&str> = cells(&record, self.separator).take(MAX_HEADER).collect();
            let is_blank = row
                .iter()
                .all(|cell| cell.trim_matches(['\x1A', '\0']).is_empty());
            if is_blank || ["#", "//", "```"].iter().any(|it| row[0].starts_with(it)) {
                continue;
            }
            if read.lines.len() == MAX_ROWS {
                return Err(format!("too long: the limit for a log is {MAX_ROWS} rows"));
            }
            if row
                .iter()
                .skip(self.headings.len())
                .any(|cell| !cell.is_empty())
            {
                return Err(format!(
                    "line {line} has {} cells under {named} headings. With decimal commas, separate the \
                     cells by semicolons",
                    row.len()
                ));
            }
            for (column, &place) in read.columns.iter_mut().zip(places) {
                let heading = || quote(self.headings[place].as_bytes());
                column.push_field(row.get(place).ok_or_else(|| {
                    format!(
                        "truncated: line {line} ends before the column {}",
                        heading()
                    )
                })?);
            }
            read.lines.push(line);
        }
        Ok(read)
    }
}
