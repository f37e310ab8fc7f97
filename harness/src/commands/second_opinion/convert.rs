//! `lockstep convert`: plays a movie on a core, and writes what happened as a poll movie.

use std::path::PathBuf;

use lockstep_libretro::{Follower, Playback};
use lockstep_media::movie::{MovieWriter, PollColumns};
use lockstep_replay::Answers;
use serde::Serialize;

use super::{game_for_core, next_frame, open, without_levels};
use crate::exit::{Exit, Failure, Result};
use crate::options::{Global, Play};
use crate::output::{self, SCHEMA};
use crate::progress::Progress;
use crate::summary::{GameSummary, count};

#[derive(clap::Args)]
#[command(mut_args = without_levels)]
#[command(mut_arg("movie", |movie| movie.help("A .bk2, .tasproj or .gmv").required_unless_present("input")))]
pub struct Args {
    /// A ROM, or a game's id (s1, s2, s3, sk, s3k, demo)
    game: PathBuf,
    /// The libretro core of the emulator that recorded the movie: Genesis Plus GX for BizHawk's
    #[arg(long, value_name = "FILE")]
    core: PathBuf,
    /// The poll movie to write, gzipped if the name ends in .gz; or a .bk2
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    play: Play,
}

#[derive(Serialize)]
struct Report {
    schema: u32,
    game: Option<GameSummary>,
    core: String,
    frames: u64,
    polls: u64,
    /// Where our machine first left the new movie's answers.
    lost_sync_at_poll: Option<u64>,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let report = lockstep_libretro::with_stdout_aside(|| convert(args, global))?;
    if let Some(poll) = report.lost_sync_at_poll {
        output::note(format!(
            "our machine leaves this movie at poll {poll}: `lockstep crosscheck` shows how"
        ));
    }
    if global.json {
        output::json(&report)?;
    } else {
        let (polls, frames) = (count(report.polls, "poll"), count(report.frames, "frame"));
        output::text(format!(
            "{}: {polls} in {frames}, as {} played them",
            args.output.display(),
            report.core
        ))?;
    }
    Ok(Exit::Success)
}

fn convert(args: &Args, global: &Global) -> Result<Report> {
    let opened = open(&args.game, &args.play, global)?;
    let movie = opened
        .setup
        .movie
        .as_ref()
        .ok_or_else(|| Failure::bad_input("convert needs a movie"))?;
    opened.check_output(&args.output)?;
    if args
        .output
        .canonicalize()
        .is_ok_and(|output| args.core.canonicalize().is_ok_and(|core| core == output))
    {
        return Err(Failure::bad_input(format!(
            "{}: this is the core, and is never written over",
            args.output.display()
        )));
    }
    let game = game_for_core(&opened)?;
    let answers = opened
        .game
        .profile()
        .and_then(|profile| Answers::new(profile));
    let columns = PollColumns {
        frame: true,
        vblank_counter: game.vblank_counter.is_some(),
        answers: answers.is_some(),
        switch: movie.info().switches > 0,
    };
    let mut theirs = Playback::new(&args.core, &game, movie)?;
    let mut writer =
        MovieWriter::create(&args.output, columns, opened.setup.recorded(&opened.game))?;
    // Our machine plays the rows as they are made, to show that they work without the core.
    let mut ours = Follower::new(&game, &[]);

    let progress = Progress::with_total(Some(movie.info().length));
    let (mut polls, mut lost_sync_at_poll) = (0, None);
    while let Some(step) = next_frame(&mut theirs, &opened)? {
        progress.show(theirs.frames(), movie.info().length - theirs.remaining());
        let Some(mut poll) = step.poll else { continue };
        let read = |ram| {
            answers
                .as_ref()
                .map(|answers| answers.read(ram))
                .unwrap_or_default()
        };
        poll.answers = read(theirs.ram());
        writer.write(&poll)?;
        if lost_sync_at_poll.is_none()
            && (ours.follow(&theirs, &poll)?.is_some()
                || read(ours.machine().ram()) != poll.answers)
        {
            lost_sync_at_poll = Some(polls);
        }
        polls += 1;
    }
    drop(progress);

    let (core, frames) = (theirs.core_name().to_owned(), theirs.frames());
    if polls == 0 {
        let message = format!(
            "the game did not read the pads in {}, so nothing is written",
            count(frames, "frame")
        );
        return Err(Failure::new(Exit::Inconclusive, message));
    }
    writer.finish()?;
    Ok(Report {
        schema: SCHEMA,
        game: GameSummary::of(&opened.game),
        core,
        frames,
        polls,
        lost_sync_at_poll,
    })
}
