//! `lockstep record`: the game's state at each tick, into a file.

use std::io;
use std::path::PathBuf;

use clap::ValueEnum;
use lockstep_media::AtomicFile;
use lockstep_replay::{Moment, Recording};
use lockstep_trace::Writer;
use serde_json::json;

use super::fields::Tick;
use crate::exit::{Exit, Failure, Result};
use crate::options::{Global, Play};
use crate::output::{self, SCHEMA};
use crate::progress::Progress;
use crate::summary::{GameSummary, PlaySummary, count};

#[derive(clap::Args)]
pub struct Args {
    /// A ROM or a disc, or a game's id (s1, s2, s3, sk, s3k, cd, demo, demo-cd)
    game: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// [default: csv or jsonl if the file's name ends so, and otherwise trace]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    play: Play,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// For `lockstep check`
    Trace,
    /// A row for each object at each tick
    Csv,
    /// A line for each tick, with every field that has a name
    #[value(alias = "ndjson")]
    Jsonl,
}

enum Sink {
    Trace(Box<Writer<AtomicFile>>),
    Csv(AtomicFile),
    Jsonl(AtomicFile),
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let mut opened = args.play.open(&args.game, global)?;
    let profile = opened.game.profile_for("record")?.clone();
    let mut recording = Recording::new(&opened.game, opened.playback()?)?;
    let path = args.output.display();
    let unwritable =
        |error: io::Error| Failure::bad_input(format!("{path}: cannot be written: {error}"));
    let by_name = || Format::from_str(args.output.extension()?.to_str()?, true).ok();
    let file = opened.create_output(&args.output)?;
    let mut sink = match args.format.or_else(by_name).unwrap_or(Format::Trace) {
        Format::Trace => Sink::Trace(
            Writer::new(file, recording.header())
                .map_err(unwritable)?
                .into(),
        ),
        Format::Csv => Sink::Csv(file),
        Format::Jsonl => Sink::Jsonl(file),
    };

    let progress = Progress::new(recording.playback());
    let (mut ticks, mut goes_on) = (0, true);
    while goes_on {
        let frame = recording.playback().frame();
        goes_on = recording.run_frame()?;
        for moment in recording.moments() {
            let Moment {
                ram,
                pass,
                is_tick,
                header,
            } = moment;
            if let (Sink::Trace(writer), Some(header)) = (&mut sink, header) {
                writer.header(&header).map_err(unwritable)?;
            }
            ticks += u64::from(is_tick);
            let tick = Tick {
                profile: &profile,
                layout: recording.layout(),
                ram: &ram,
                loaded: recording.level(),
                frame,
                number: ticks,
            };
            match (&mut sink, pass) {
                (Sink::Trace(writer), Some(pass)) => writer.pass(&pass, &ram, frame),
                (Sink::Trace(writer), None) => writer.seed(&ram),
                (Sink::Csv(file), _) if is_tick => tick.write_csv(file),
                (Sink::Jsonl(file), _) if is_tick => tick.write_json(file),
                _ => Ok(()),
            }
            .map_err(unwritable)?;
        }
        progress.update(recording.playback());
    }
    drop(progress);
    opened.finish(recording.playback_mut())?;

    let footer = recording.footer();
    if ticks == 0 {
        let cause = footer
            .stopped_by
            .unwrap_or("no tick of a level was played".into());
        return Err(Failure::new(
            Exit::Inconclusive,
            format!("{path} is not written: {cause}"),
        ));
    }
    match sink {
        Sink::Trace(writer) => writer.finish(&footer).map_err(unwritable)?,
        Sink::Csv(file) | Sink::Jsonl(file) => file,
    }
    .commit()?;
    let (tally, bytes) = (
        recording.playback().tally(),
        args.output.metadata().map_or(0, |it| it.len()),
    );
    if global.json {
        output::json(&json!({
            "schema": SCHEMA, "game": GameSummary::of(&opened.game), "file": path.to_string(), "bytes": bytes,
            "frames": tally.frames, "ticks": ticks, "reason": footer.stopped_by,
        }))?;
    } else {
        let (ticks, frames) = (count(ticks, "tick"), count(tally.frames, "frame"));
        output::text(format!(
            "{path}: {ticks} in {frames}, {bytes} bytes\n  played     {}",
            PlaySummary::from(tally)
        ))?;
    }
    footer.stopped_by.map_or(Ok(Exit::Success), |cause| {
        Err(Failure::new(Exit::Inconclusive, cause))
    })
}
