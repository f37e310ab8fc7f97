//! `lockstep info`: what a ROM, disc or movie is.

mod disc;
mod folder;
mod movie;
mod rom;

use std::fmt::Display;
use std::path::PathBuf;

use lockstep_media::text::printable;
use lockstep_media::{Disc, FileKind, Movie};
use serde_json::{Value, json};

use crate::exit::{Exit, Result};
use crate::hack::HackArgs;
use crate::options::Global;
use crate::output::{self, SCHEMA};

const LABEL_WIDTH: usize = 12;
const LINE_WIDTH: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    /// A ROM, disc or movie, or a game's id [default: list the games in the ROM folder]
    file: Option<PathBuf>,
    #[command(flatten)]
    hack: HackArgs,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let folder = global.rom_folder();
    let report = match &args.file {
        None => folder::describe(&folder),
        Some(path) => describe(path, &args.hack, global)?,
    };
    if global.json {
        output::json(&report.json)?;
    } else {
        output::text(report.text)?;
    }
    Ok(Exit::Success)
}

fn describe(path: &std::path::Path, hack: &HackArgs, global: &Global) -> Result<Report> {
    // What is not a file may be a game's id, or a pipe, which can be read only once.
    let kind = if path.is_file() && hack.given().is_none() {
        FileKind::of(path)?
    } else {
        FileKind::Rom
    };
    Ok(match kind {
        FileKind::Movie => movie::describe(&Movie::open(path)?),
        FileKind::Disc => disc::describe(&Disc::open(path)?),
        FileKind::Rom => {
            let game = hack.open(path, global, None)?;
            match (game.rom(), game.disc()) {
                (Some(rom), _) => rom::describe(&game, rom, &global.rom_folder()),
                (None, disc) => disc::describe(disc.expect("a game is a ROM or a disc")),
            }
        }
    })
}

/// The same facts as labelled lines and as JSON.
struct Report {
    text: String,
    json: Value,
}

impl Report {
    fn new(kind: &str, file: impl Display, what: &str) -> Self {
        let file = file.to_string();
        let text = format!("{}: {what}\n", printable(&file));
        Self {
            text,
            json: json!({ "schema": SCHEMA, "kind": kind, "file": file }),
        }
    }

    fn line(&mut self, label: &str, text: impl Display) {
        self.text += &format!("  {label:LABEL_WIDTH$}{}\n", printable(&text.to_string()));
    }

    fn optional_line(&mut self, label: &str, text: Option<impl Display>) {
        text.into_iter().for_each(|text| self.line(label, text));
    }

    /// Words that wrap over as many lines as they need.
    fn list(&mut self, mut label: &str, words: impl IntoIterator<Item = impl Display>) {
        let mut line = String::new();
        for word in words.into_iter().map(|word| word.to_string()) {
            if !line.is_empty() && LABEL_WIDTH + line.len() + word.len() > LINE_WIDTH {
                self.line(
                    std::mem::take(&mut label),
                    std::mem::take(&mut line).trim_end(),
                );
            }
            line = line + &word + " ";
        }
        self.line(label, line.trim_end());
    }

    fn keys(&mut self, keys: Value) {
        if let (Value::Object(all), Value::Object(more)) = (&mut self.json, keys) {
            all.extend(more);
        }
    }
}
