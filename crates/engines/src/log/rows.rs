//! Where each row of a log lies in time, and the buttons that it holds.

use lockstep_media::movie::Pad;
use lockstep_media::text::quote;

use super::names::Meaning;
use super::{Sheet, number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// Of the file, from 1.
    pub line: u64,
    /// What the log itself calls it.
    pub label: Option<i64>,
    /// Frames since the first row.
    pub frame: i64,
    /// Ticks since the first row.
    pub tick: i64,
    /// The log says that no tick ended here.
    pub is_lag: bool,
}

impl Sheet<'_> {
    fn place_of(&self, meaning: &Meaning) -> Option<usize> {
        self.meanings.iter().position(|it| it == meaning)
    }

    fn counter(&self, meaning: &Meaning) -> Result<Option<Vec<i64>>, String> {
        let Some(place) = self.place_of(meaning) else {
            return Ok(None);
        };
        let read = |hex| -> Result<Vec<i64>, String> {
            let numbers = self.parse(place, |cell| number::parse(cell, hex, self.mark))?;
            let mut counted: Vec<i64> = Vec::new();
            for (number, line) in numbers.iter().zip(&self.cells.lines) {
                let value = number.map(|it| it.value).filter(|it| it.fract() == 0.0);
                let value = value.map(|it| i64::from(it as i32));
                let Some(value) = value.filter(|it| counted.last().is_none_or(|last| it >= last))
                else {
                    let heading = self.headings[place];
                    return Err(format!(
                        "line {line}: the column {} must count up in whole numbers. If it does not \
                         number the rows, give --map {heading}=none",
                        quote(heading.as_bytes())
                    ));
                };
                counted.push(value);
            }
            Ok(counted)
        };
        // Logs in hexadecimal often number their rows in decimal. The right reading has fewer gaps.
        let span = |it: &[i64]| it.last().zip(it.first()).map(|(last, first)| last - first);
        Ok(Some(
            match (read(self.hex), self.hex.then(|| read(false))) {
                (Ok(hex), Some(Ok(decimal))) if span(&decimal) < span(&hex) => decimal,
                (own, _) => own?,
            },
        ))
    }

    pub(super) fn rows(&self) -> Result<Vec<Row>, String> {
        let (frames, ticks) = (
            self.counter(&Meaning::Frame)?,
            self.counter(&Meaning::Tick)?,
        );
        let marks = self
            .place_of(&Meaning::Lag)
            .map(|it| self.flags(it))
            .transpose()?;
        let labels = frames.as_ref().or(ticks.as_ref());
        let mut lag_rows = 0;
        let rows = self.cells.lines.iter().enumerate().map(|(row, &line)| {
            let since_first = |counter: &Vec<i64>| counter[row] - counter[0];
            let frame = labels.map_or(row as i64, since_first);
            let is_marked = marks
                .as_ref()
                .and_then(|it| it[row])
                .is_some_and(|it| it.value != 0.0);
            lag_rows += i64::from(is_marked);
            // Of the frames that one tick spans, only the last has its result.
            let is_unfinished =
                frames
                    .as_ref()
                    .zip(ticks.as_ref())
                    .is_some_and(|(frames, ticks)| {
                        ticks.get(row + 1) == Some(&ticks[row]) && frames[row + 1] != frames[row]
                    });
            Row {
                line,
                label: labels.map(|it| it[row]),
                frame,
                tick: ticks.as_ref().map_or(frame - lag_rows, since_first),
                is_lag: is_marked || is_unfinished,
            }
        });
        Ok(rows.collect())
    }

    /// Columns that cannot be read as buttons are something else, and no error.
    pub(super) fn pads(&self) -> Option<(Vec<Pad>, Vec<String>)> {
        let (mut pads, mut headings) = (vec![Pad::NONE; self.cells.lines.len()], Vec::new());
        for (place, meaning) in self.meanings.iter().enumerate() {
            let (numbers, button) = match meaning {
                Meaning::Pad => (
                    self.parse(place, |cell| number::parse(cell, true, '.')),
                    None,
                ),
                Meaning::Button(button) => (self.flags(place), Some(*button)),
                _ => continue,
            };
            for (pad, number) in pads.iter_mut().zip(numbers.ok()?) {
                if let Some(number) = number.filter(|it| it.value != 0.0) {
                    *pad |= button.unwrap_or(Pad(number.value as u16));
                }
            }
            headings.push(self.headings[place].into());
        }
        (!headings.is_empty()).then_some((pads, headings))
    }
}
