//! `lockstep export`: a built-in game or the test course, as files.

use std::path::PathBuf;

use clap::ValueEnum;
use lockstep_media::write_atomically;
use serde_json::json;

use crate::exit::{Exit, Result};
use crate::options::Global;
use crate::output::{self, SCHEMA};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum, ignore_case = true)]
    game: BuiltIn,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum BuiltIn {
    /// The cartridge, as demo.bin
    Demo,
    /// The disc, as demo-cd.cue and demo-cd.bin
    DemoCd,
    /// The test course for fan engines: terrain, inputs, expected rows and an example engine
    Course,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let folder = &args.output;
    output::create_folder(folder)?;
    let path = match args.game {
        BuiltIn::DemoCd => lockstep_demo::disc::write(folder)?,
        BuiltIn::Course => {
            for (name, bytes) in lockstep_engines::course::files() {
                write_atomically(folder.join(name), &bytes)?;
            }
            folder.join("course.png")
        }
        BuiltIn::Demo => {
            let path = folder.join("demo.bin");
            write_atomically(&path, lockstep_demo::CARTRIDGE)?;
            path
        }
    };
    let path = path.display().to_string();
    if global.json {
        output::json(&json!({ "schema": SCHEMA, "file": path }))?;
    } else {
        output::text(path)?;
    }
    Ok(Exit::Success)
}
