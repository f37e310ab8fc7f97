//! An engine's log: a CSV table with a row for each frame or tick.

mod column;
mod names;
mod number;
mod rows;
mod table;

use std::path::Path;

use lockstep_media::movie::Pad;
use lockstep_media::text::{self, quote};
use lockstep_media::{Error, Result};

pub use column::{Axis, Cell, Column, Kind};
pub(crate) use column::{STEP, TURN, short_way};
pub use rows::Row;

use names::Meaning;
use number::Number;
use table::{Cells, Table};

const MAX_BYTES: u64 = 128 << 20;
/// In pixels a tick. Whole numbers past this can only be the game's own 256ths.
const TOP_SPEED: f64 = 32.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AngleUnit {
    /// 256ths of a turn, clockwise.
    #[default]
    Game,
    Degrees,
    Radians,
}

/// How a log is written. The default is pixels and ticks, in decimals, with y down.
#[derive(Clone, Debug)]
pub struct Format {
    /// Headings, each with what it stands for.
    pub map: Vec<(String, String)>,
    /// The game's own integers, in hexadecimal or in decimal.
    pub hex: bool,
    pub raw: bool,
    /// The bits of fraction in positions and speeds.
    pub fixed: Option<u8>,
    /// Pixels in a unit of length.
    pub unit: f64,
    /// Ticks in a second, if speeds are by the second.
    pub per_second: Option<f64>,
    pub angle: AngleUnit,
    pub clockwise: bool,
    pub y_up: bool,
    pub decimal_mark: Option<char>,
}

impl Default for Format {
    fn default() -> Self {
        Self {
            map: Vec::new(),
            hex: false,
            raw: false,
            fixed: None,
            unit: 1.0,
            per_second: None,
            angle: AngleUnit::Game,
            clockwise: false,
            y_up: false,
            decimal_mark: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Log {
    pub rows: Vec<Row>,
    /// Those that can be compared, causes before their effects.
    pub columns: Vec<Column>,
    /// The headings of the others, but for those that number rows.
    pub unused: Vec<String>,
    /// The buttons held in each row, if it has them, and the headings that they are under.
    pads: Option<(Vec<Pad>, Vec<String>)>,
    pub y_up: bool,
    pub notes: Vec<String>,
}

impl Log {
    /// `has` tells whether the original has a value of some name.
    pub fn open(path: &Path, format: &Format, has: &dyn Fn(&str) -> bool) -> Result<Self> {
        let text = text::read_unpacked(path, MAX_BYTES, "a log")?;
        Self::parse(&text, format, has).map_err(|cause| Error::new(path, cause))
    }

    pub fn parse(text: &str, format: &Format, has: &dyn Fn(&str) -> bool) -> Result<Self, String> {
        let is_mapped = |heading: &str| format.map.iter().any(|it| is_same(&it.0, heading));
        let table = Table::find(text, |it| {
            is_mapped(it) || names::usual_meaning(it, has).is_some()
        })?;
        let mut used = meanings(&table.headings, format, has)?;
        used.retain(|(_, meaning)| match meaning {
            Meaning::Value(name) | Meaning::Not(name) => has(name),
            other => *other != Meaning::Nothing,
        });
        let places: Vec<usize> = used.iter().map(|it| it.0).collect();
        let cells = table.read(&places)?;
        let sheet = Sheet {
            headings: places
                .iter()
                .map(|&it| table.headings[it].as_str())
                .collect(),
            meanings: used.into_iter().map(|it| it.1).collect(),
            mark: match format.decimal_mark {
                None if !format.hex => decimal_mark(&cells, table.separator)?,
                given => given.unwrap_or('.'),
            },
            hex: format.hex,
            cells,
        };

        let mut notes = Vec::new();
        let columns = sheet.columns(format, &mut notes)?;
        let numbers_rows = |heading: &&String| {
            let meanings = sheet.headings.iter().zip(&sheet.meanings);
            let mut own = meanings.filter(|it| it.0 == heading).map(|it| it.1);
            own.any(|it| matches!(it, Meaning::Frame | Meaning::Tick | Meaning::Lag))
        };
        let unused = (table
            .headings
            .iter()
            .filter(|it| !it.is_empty() && !numbers_rows(it)))
        .filter(|&heading| columns.iter().all(|it| it.heading != *heading));
        Ok(Self {
            rows: sheet.rows()?,
            pads: sheet.pads(),
            unused: unused.cloned().collect(),
            columns,
            y_up: format.y_up,
            notes,
        })
    }

    /// The buttons for each tick of a run that the log is the whole of, if it has them. Their columns
    /// then count as used. `offset` is the frame of its first row.
    pub fn take_pads(&mut self, offset: Option<i64>) -> Option<Vec<Pad>> {
        let (pads, headings) = self.pads.take()?;
        let ticks = self.rows.iter().zip(pads).filter(|it| !it.0.is_lag);
        let ticks: Vec<(i64, Pad)> = ticks.map(|(row, pad)| (row.tick, pad)).collect();
        // With ticks left out, so are their buttons.
        if ticks.windows(2).any(|pair| pair[1].0 != pair[0].0 + 1) {
            return None;
        }
        self.unused.retain(|it| !headings.contains(it));
        let before_start = usize::try_from(-offset.unwrap_or(0)).unwrap_or(0);
        Some(
            ticks
                .into_iter()
                .skip(before_start)
                .map(|it| it.1)
                .collect(),
        )
    }

    /// Whether every cell of this row is as in the one before.
    pub(crate) fn repeats(&self, row: usize) -> bool {
        let value = |column: &Column, row: usize| column.cells[row].map(|it| it.value);
        row > 0
            && self
                .columns
                .iter()
                .all(|it| value(it, row) == value(it, row - 1))
    }
}

fn is_same(given: &str, heading: &str) -> bool {
    let letters = names::letters(given);
    given.trim() == heading || !letters.is_empty() && letters == names::letters(heading)
}

/// The place and meaning of each column that has one. What `--map` gives to one column, no other has.
fn meanings(
    headings: &[String],
    format: &Format,
    has: &dyn Fn(&str) -> bool,
) -> Result<Vec<(usize, Meaning)>, String> {
    let mut found: Vec<(usize, Meaning)> = Vec::new();
    for (heading, name) in &format.map {
        let refuse = |cause: String| format!("--map {heading}={name}: {cause}");
        let exact = headings.iter().position(|it| it == heading.trim());
        let place = exact.or_else(|| headings.iter().position(|it| is_same(heading, it)));
        let place = place.ok_or_else(|| {
            refuse(format!(
                "the log's own heading comes first, and it has {}",
                headings.join(", ")
            ))
        })?;
        let meaning = names::mapped_meaning(name, has).filter(|it| match it {
            Meaning::Value(name) | Meaning::Not(name) => has(name),
            _ => true,
        });
        let unknown = || {
            refuse("there is no such value here. Try x, y, x_speed, y_speed, ground_speed, angle, in_air, rolling or none".into())
        };
        found.push((place, meaning.ok_or_else(unknown)?));
    }
    let mapped = found.len();
    for (place, heading) in headings.iter().enumerate() {
        let Some(meaning) = names::usual_meaning(heading, has) else {
            continue;
        };
        if found[..mapped]
            .iter()
            .any(|it| it.0 == place || it.1 == meaning)
        {
            continue;
        }
        if let Some((other, _)) = found.iter().find(|it| it.1 == meaning) {
            return Err(format!(
                "the columns {} and {} mean the same: rename one, or leave it out with --map {heading}=none",
                quote(headings[*other].as_bytes()),
                quote(heading.as_bytes())
            ));
        }
        found.push((place, meaning));
    }
    Ok(found)
}

fn decimal_mark(cells: &Cells, separator: u8) -> Result<char, String> {
    let mut doubt = None;
    for column in &cells.columns {
        for (cell, line) in column.iter().zip(&cells.lines) {
            match number::mark_in(cell) {
                Some((mark, true)) => return Ok(mark),
                Some((mark, false)) if mark == ',' || separator == b';' => {
                    doubt.get_or_insert((cell, line));
                }
                _ => {}
            }
        }
    }
    doubt.map_or(Ok('.'), |(cell, line)| {
        Err(format!(
            "line {line}: {} may have decimals or thousands: give --decimal comma or --decimal point",
            quote(cell.as_bytes())
        ))
    })
}

/// The columns that mean something, still as text.
struct Sheet<'a> {
    headings: Vec<&'a str>,
    meanings: Vec<Meaning>,
    cells: Cells,
    mark: char,
    hex: bool,
}

impl Sheet<'_> {
    fn parse(
        &self,
        place: usize,
        parse: impl Fn(&str) -> Option<Number>,
    ) -> Result<Vec<Option<Number>>, String> {
        let cells = self.cells.columns[place].iter().zip(&self.cells.lines);
        let numbers = cells.map(|(cell, line)| match parse(cell) {
            None if !cell.is_empty() => {
                let advice = match number::parse(cell, !self.hex, self.mark) {
                    _ if names::letters(cell) == names::letters(self.headings[place]) => {
                        ". A log holds one run, under one header"
                    }
                    Some(_) if self.hex => ". For decimals, leave out --hex",
                    Some(_) => ". For hexadecimal, give --hex",
                    None => "",
                };
                let [cell, heading] = [cell, self.headings[place]].map(|it| quote(it.as_bytes()));
                Err(format!(
                    "line {line}: {cell} in the column {heading} is not a number{advice}"
                ))
            }
            number => Ok(number),
        });
        numbers.collect()
    }

    fn flags(&self, place: usize) -> Result<Vec<Option<Number>>, String> {
        let mut flags = self.parse(place, |cell| number::parse_flag(cell, self.mark))?;
        // Some languages write true as -1, and the games as any bit, but a column keeps to one.
        let set = flags.iter().flatten().filter(|it| it.value != 0.0);
        let truth = crate::median(set.map(|it| it.value).collect());
        for flag in flags
            .iter_mut()
            .flatten()
            .filter(|it| Some(it.value) == truth)
        {
            flag.value = 1.0;
        }
        Ok(flags)
    }

    fn columns(&self, format: &Format, notes: &mut Vec<String>) -> Result<Vec<Column>, String> {
        let mut parsed = Vec::new();
        for (place, meaning) in self.meanings.iter().enumerate() {
            let (Meaning::Value(name) | Meaning::Not(name)) = meaning else {
                continue;
            };
            let mut numbers = match Kind::of(name) {
                Kind::Flag => self.flags(place)?,
                _ => self.parse(place, |cell| number::parse(cell, self.hex, self.mark))?,
            };
            if matches!(meaning, Meaning::Not(_)) {
                numbers
                    .iter_mut()
                    .flatten()
                    .for_each(|it| it.value = 1.0 - it.value);
            }
            if numbers.is_empty() || numbers.iter().any(Option::is_some) {
                parsed.push((self.headings[place], name, numbers));
            }
        }

        let mut format = format.clone();
        let speeds = || {
            parsed
                .iter()
                .filter(|it| Kind::of(it.1).is_speed())
                .map(|it| &it.2)
        };
        let has_unit =
            format.hex || format.raw || format.fixed.is_some() || format.per_second.is_some();
        let is_too_fast = speeds()
            .flatten()
            .flatten()
            .any(|it| it.value.abs() > TOP_SPEED);
        if !has_unit && is_too_fast && speeds().all(|it| column::are_whole(it)) {
            notes.push("the speeds are large whole numbers, so they are taken as 256ths of a pixel (--raw)".into());
            format.raw = true;
        }
        let mut columns: Vec<Column> = (parsed.iter())
            .map(|(heading, name, numbers)| Column::new(heading, name, numbers, &format))
            .collect();
        columns
            .sort_by_cached_key(|it| (!it.name.starts_with("player."), it.kind, it.name.clone()));
        Ok(columns)
    }
}
