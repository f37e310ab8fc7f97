//! The options of `diff --trace`.

use std::path::PathBuf;

use clap::{ArgGroup, ValueEnum};
use lockstep_engines::log::{AngleUnit, Format};
use lockstep_engines::{Options, Origin, Pace};
use lockstep_media::{Error, text};

use crate::exit::Result;
use crate::terrain::{TerrainArgs, pair};

const MAX_MAP: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "An engine's log")]
#[command(group = ArgGroup::new("about_log").multiple(true).requires("trace").args([
    "each_tick", "terrain", "map", "hex", "raw", "fixed", "pixels_per_unit", "per_second", "degrees", "radians",
    "clockwise", "y_up", "origin", "decimal", "tolerance", "offset", "per", "skip_repeats",
]))]
pub struct LogArgs {
    /// Compare this CSV file, with a header and a row for each frame, with the game or --terrain
    #[arg(long, value_name = "LOG")]
    pub trace: Option<PathBuf>,
    /// Start every tick from the log's row before it, and name the rules that are wrong
    #[arg(long)]
    pub(super) each_tick: bool,
    #[command(flatten)]
    pub(super) ground: TerrainArgs,
    /// What a column holds, as in PosX=x,vel=ground_speed,time=none; or a file of such pairs
    #[arg(long, value_name = "THEIRS=FIELD", value_delimiter = ',')]
    map: Vec<String>,
    /// Numbers are the game's own integers, in hexadecimal
    #[arg(long)]
    hex: bool,
    /// The same in decimal: speeds are in 256ths of a pixel
    #[arg(long, conflicts_with = "fixed")]
    raw: bool,
    /// Positions and speeds are fixed point, with this many bits of fraction: 16, or 16.16
    #[arg(long, value_name = "BITS", value_parser = fraction_bits)]
    fixed: Option<u8>,
    /// Positions and speeds are in units of this many pixels
    #[arg(long, value_name = "N", value_parser = positive, conflicts_with = "raw")]
    pixels_per_unit: Option<f64>,
    /// Speeds are by the second, of 60 ticks or of --per-second=N
    #[arg(long, value_name = "N", value_parser = positive, conflicts_with = "raw")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "60")]
    per_second: Option<f64>,
    /// Angles are in degrees, anticlockwise [default: 256ths of a turn, clockwise]
    #[arg(long, conflicts_with = "radians")]
    degrees: bool,
    /// Angles are in radians, anticlockwise
    #[arg(long)]
    radians: bool,
    /// Those degrees or radians go clockwise
    #[arg(long)]
    clockwise: bool,
    /// y grows upwards. Where it is 0 is found, unless --origin says
    #[arg(long)]
    y_up: bool,
    /// Where the log's 0,0 lies in the level, or `auto`
    #[arg(long, value_name = "X,Y", value_parser = origin, allow_hyphen_values = true)]
    origin: Option<Origin>,
    /// The decimal mark, for a log that does not show it
    #[arg(long, value_enum, value_name = "MARK", ignore_case = true)]
    decimal: Option<Mark>,
    /// How far a value may be off, in pixels and pixels a tick: 0.01, or x=0.5,angle=2
    #[arg(long, value_name = "[FIELD=]N", value_delimiter = ',', value_parser = tolerance)]
    tolerance: Vec<(Option<String>, f64)>,
    /// The frame that the log's first row belongs to [default: it is found]
    #[arg(long, value_name = "FRAME", allow_negative_numbers = true)]
    offset: Option<i32>,
    /// What a row is [default: it is found]
    #[arg(long, value_enum, value_name = "STEP", ignore_case = true)]
    per: Option<Step>,
    /// Take a row that differs, but only repeats the one before it, for lag
    #[arg(long)]
    skip_repeats: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mark {
    Point,
    Comma,
}

#[derive(Clone, Copy, ValueEnum)]
enum Step {
    /// A pass of the game's loop, as an engine without lag logs
    Tick,
    /// A video frame, as an emulator logs
    Frame,
}

fn fraction_bits(text: &str) -> Result<u8, &'static str> {
    let bits = text.rsplit('.').next().and_then(|it| it.parse().ok());
    bits.filter(|&it| it <= 32)
        .ok_or("give from 0 to 32 bits of fraction, as in 16 or 24.8")
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text
        .parse()
        .ok()
        .filter(|it: &f64| it.is_normal() && *it > 0.0);
    number.ok_or("give a number above 0")
}

fn origin(text: &str) -> Result<Origin, String> {
    if text.eq_ignore_ascii_case("auto") {
        return Ok(Origin::Found);
    }
    pair(text).map(Origin::At)
}

fn tolerance(text: &str) -> Result<(Option<String>, f64), &'static str> {
    let (field, number) = text
        .rsplit_once('=')
        .map_or((None, text), |(field, it)| (Some(field), it));
    let number = number
        .trim()
        .parse()
        .ok()
        .filter(|it: &f64| it.is_finite() && *it >= 0.0);
    let number =
        number.ok_or("give a number of 0 or more, with a decimal point, as in 0.01 or x=0.5")?;
    Ok((field.map(|it| it.trim().into()), number))
}

impl LogArgs {
    pub(super) fn format(&self) -> Result<Format> {
        let mut map = Vec::new();
        for given in &self.map {
            let lines = if given.contains('=') {
                given.clone()
            } else {
                text::read(given.as_ref(), MAX_MAP, "a mapping")?
            };
            for line in lines
                .lines()
                .map(str::trim)
                .filter(|it| !it.is_empty() && !it.starts_with('#'))
            {
                let unpaired = || {
                    Error::new(
                        given,
                        format!("{} is not THEIRS=FIELD", text::quote(line.as_bytes())),
                    )
                };
                let (heading, name) = line.rsplit_once('=').ok_or_else(unpaired)?;
                map.push(
                    [heading, name]
                        .map(|it| it.trim().trim_matches(['"', '\'']).to_string())
                        .into(),
                );
            }
        }
        Ok(Format {
            map,
            hex: self.hex,
            raw: self.raw,
            fixed: self.fixed,
            unit: self.pixels_per_unit.unwrap_or(1.0),
            per_second: self.per_second,
            angle: match (self.degrees, self.radians) {
                (true, _) => AngleUnit::Degrees,
                (_, true) => AngleUnit::Radians,
                _ => AngleUnit::Game,
            },
            clockwise: self.clockwise,
            y_up: self.y_up,
            decimal_mark: self.decimal.map(|it| ['.', ','][it as usize]),
        })
    }

    pub(super) fn options(&self) -> Options {
        Options {
            offset: self.offset.map(Into::into),
            pace: self.per.map(|it| [Pace::Tick, Pace::Frame][it as usize]),
            origin: self.origin,
            tolerances: self.tolerance.clone(),
            skip_repeats: self.skip_repeats,
        }
    }
}
