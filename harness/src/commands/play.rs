//! `lockstep play`: the window.

use std::path::PathBuf;

use lockstep_viewer::app::{App, Keys, Settings};
use serde_json::json;

use crate::exit::{Exit, Failure, Result};
use crate::options::{Global, Play};
use crate::output;

/// Returns how often the sound ran dry.
type Window = fn(&mut App, fn(String)) -> Result<Option<u64>, String>;

#[cfg(feature = "viewer")]
const WINDOW: Option<Window> = Some(lockstep_viewer::window::run);
#[cfg(not(feature = "viewer"))]
const WINDOW: Option<Window> = None;

#[derive(clap::Args)]
pub struct Args {
    /// A ROM or a disc, or a game's id (s1, s2, s3, sk, s3k, cd, demo, demo-cd)
    #[arg(default_value = "demo")]
    game: PathBuf,
    #[command(flatten)]
    play: Play,
    /// Start paused at this tick
    #[arg(long, value_name = "TICK")]
    goto: Option<u64>,
    /// Write what is played as a poll movie, or as a .bk2 if the name ends so
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// A TOML file that changes keys, with lines such as: a = ["Space", "PadSouth"]
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// Run the demo cartridge with one constant altered, to show a finding
    #[arg(long)]
    demo_bug: bool,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let window = WINDOW.ok_or_else(|| {
        Failure::bad_input(
            "this build has no window. Get one with `cargo install --locked --path harness --features viewer` \
             (on Debian, install pkg-config, libasound2-dev and libudev-dev first), or see the run in a \
             browser with `lockstep replay --report FILE.html`",
        )
    })?;
    args.play.require_open_ended("play")?;
    let opened = args
        .play
        .open_or_demo_bug(&args.game, args.demo_bug, global)?;
    if let Some(path) = &args.record {
        // A bad path must fail now, and not after an hour's play.
        opened.create_output(path)?;
    }
    let keys = args.keys.as_deref().map(Keys::open).transpose();
    let settings = Settings {
        keys: keys.map_err(Failure::bad_input)?.unwrap_or_default(),
        roms: global.rom_folder(),
        folder: std::env::current_dir().unwrap_or_default(),
        record: args.record.clone(),
    };
    let mut app = App::new(opened.game, opened.setup, settings)?;
    if let Some(tick) = args.goto {
        app.go_to(tick);
    }
    let start = app.position();
    let ended = window(&mut app, output::note);
    // A window that never opened must not replace an earlier recording.
    if ended.is_ok() || app.position() != start {
        app.save_recording()?.into_iter().for_each(output::note);
    }
    let underruns = ended.map_err(Failure::bad_input)?;
    if global.json {
        let (frames, tick) = app.position();
        output::json(&json!({
            "schema": output::SCHEMA, "frames": frames, "tick": tick, "sound_underruns": underruns,
        }))?;
    }
    Ok(Exit::Success)
}
