//! Writes BizHawk's `.bk2`, for its Genesis Plus GX core.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Input, MAX_INPUTS, Pad, Port, Recorded, Switch, too_long};
use crate::atomic::unwritable;
use crate::text::printable;
use crate::{AtomicFile, Error, Result};

/// In BizHawk's order, each with its mark in the log. A 3-button pad has the first eight.
const BUTTONS: [(&str, char, Pad); 12] = [
    ("Up", 'U', Pad::UP),
    ("Down", 'D', Pad::DOWN),
    ("Left", 'L', Pad::LEFT),
    ("Right", 'R', Pad::RIGHT),
    ("A", 'A', Pad::A),
    ("B", 'B', Pad::B),
    ("C", 'C', Pad::C),
    ("Start", 'S', Pad::START),
    ("X", 'X', Pad::X),
    ("Y", 'Y', Pad::Y),
    ("Z", 'Z', Pad::Z),
    ("Mode", 'M', Pad::MODE),
];
const SETTINGS_TYPE: &str =
    "BizHawk.Emulation.Cores.Consoles.Sega.gpgx.GPGX+GPGXSyncSettings, BizHawk.Emulation.Cores";
/// Frames after the last poll's, so that its tick ends even if it lags.
const TAIL: u64 = 3;

pub struct Bk2Writer {
    path: PathBuf,
    log: BufWriter<ZipWriter<AtomicFile>>,
    /// The ports that have a pad.
    ports: Vec<usize>,
    buttons: usize,
    in_level: bool,
    lines: u64,
    /// The last poll, if it gave its frame.
    last: Option<Input>,
}

impl Bk2Writer {
    pub fn create(path: &Path, recorded: Recorded) -> Result<Self> {
        let has_six = recorded.ports.contains(&Port::SixButton);
        let has_pad = |port: &usize| recorded.ports[*port] != Port::Empty;
        let mut writer = Self {
            path: path.into(),
            log: BufWriter::new(ZipWriter::new(AtomicFile::create(path)?)),
            ports: (0..2).filter(has_pad).collect(),
            buttons: if has_six { 12 } else { 8 },
            in_level: recorded.in_level,
            lines: 0,
            last: None,
        };
        let settings = json!({ "o": {
            "$type": SETTINGS_TYPE,
            "UseSixButton": has_six,
            "ControlTypeLeft": u8::from(has_pad(&0)),
            "ControlTypeRight": u8::from(has_pad(&1)),
            "Region": recorded.region.map_or(0, |(japanese, pal)| 1 + 2 * u8::from(japanese) + u8::from(pal)),
        }});
        let members = [
            ("BizState 1.0", "2\n".into()),
            ("Header.txt", header(recorded)),
            ("Comments.txt", "\n".into()),
            ("Subtitles.txt", "\n".into()),
            ("SyncSettings.json", format!("{settings}\n")),
            ("Input Log.txt", format!("[Input]\n{}\n", writer.key())),
        ];
        let zip = writer.log.get_mut();
        for (name, text) in members {
            zip.start_file(name, SimpleFileOptions::default())
                .map_err(io::Error::from)
                .and_then(|()| zip.write_all(text.as_bytes()))
                .map_err(|error| unwritable(path, &error))?;
        }
        Ok(writer)
    }

    pub fn write(&mut self, poll: &Input) -> Result<()> {
        let Some(frame) = poll.frame.filter(|_| !self.in_level) else {
            return self.line(poll.pads, poll.switch);
        };
        let last = self.last.replace(*poll);
        if frame >= MAX_INPUTS {
            return Err(too_long(&self.path));
        } else if frame < self.lines && last.is_some_and(|last| last.pads != poll.pads) {
            let cause = format!(
                "cannot be written: the buttons change within frame {frame}, which only a poll movie can hold"
            );
            return Err(Error::new(&self.path, cause));
        }
        let mut switch = poll.switch;
        while self.lines <= frame {
            self.line(poll.pads, switch.take())?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        if let Some(last) = self.last {
            (0..TAIL).try_for_each(|_| self.line(last.pads, None))?;
        }
        let Self { path, mut log, .. } = self;
        let close = || -> io::Result<AtomicFile> {
            writeln!(log, "[/Input]")?;
            Ok(log.into_inner()?.finish()?)
        };
        close().map_err(|error| unwritable(&path, &error))?.commit()
    }

    fn key(&self) -> String {
        let mut key = String::from("LogKey:#Power|Reset|");
        for player in 1..=self.ports.len() {
            key.push('#');
            for (name, ..) in &BUTTONS[..self.buttons] {
                key += &format!("P{player} {name}|");
            }
        }
        key
    }

    fn line(&mut self, pads: [Pad; 2], switch: Option<Switch>) -> Result<()> {
        let mut line = String::from(match switch {
            None => "|..|",
            Some(Switch::Power) => "|P.|",
            Some(Switch::Reset) => "|.r|",
        });
        for &port in &self.ports {
            for &(_, mark, button) in &BUTTONS[..self.buttons] {
                let is_held = pads[port] | button == pads[port];
                line.push(if is_held { mark } else { '.' });
            }
            line.push('|');
        }
        self.lines += 1;
        writeln!(self.log, "{line}").map_err(|error| unwritable(&self.path, &error))
    }
}

fn header(recorded: Recorded) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let mut header = format!(
        "MovieVersion BizHawk v2.0.0\nCore Genplus-gx\nPlatform GEN\nemuVersion Lockstep {version}\nrerecordCount 0\n"
    );
    if let Some(rom) = recorded.rom {
        let name = rom.path().file_stem().unwrap_or_default().to_string_lossy();
        let (name, hash) = (printable(&name), rom.sha1().to_uppercase());
        header += &format!("GameName {name}\nSHA1 {hash}\n");
    }
    if let Some((_, true)) = recorded.region {
        header += "PAL True\n";
    }
    header
}
