//! `lockstep diff`: where a hack, another run or an engine's log first leaves the original.

pub mod hacks;
mod log;
mod movies;
pub mod report;

use std::path::{Path, PathBuf};

use clap::builder::Resettable;
use lockstep_media::FileKind;

use crate::exit::{Exit, Failure, Result};
use crate::options::{Global, Play};

const FORMS: &str = "\
lockstep diff BASE HACK [MOVIE]
       lockstep diff BASE [MOVIE] --patch FILE
       lockstep diff GAME MOVIE OTHER_MOVIE
       lockstep diff GAME [MOVIE] --trace LOG
       lockstep diff --rules RULES --terrain FILE [MOVIE] --trace LOG";

#[derive(clap::Args)]
#[command(override_usage = FORMS)]
// These two also go with --terrain.
#[command(mut_arg("character", |it| it.requires(Resettable::Reset)))]
#[command(mut_arg("set", |it| it.requires(Resettable::Reset)))]
pub struct Args {
    /// A ROM, or a game's id (s1, s2, s3, sk, s3k, demo)
    #[arg(value_name = "GAME")]
    first: Option<PathBuf>,
    /// A hack of it, or a movie
    #[arg(value_name = "HACK|MOVIE")]
    second: Option<PathBuf>,
    /// Its movie is the third file.
    #[command(flatten)]
    play: Play,
    /// Leave out a change that was meant: an object, a field (chopper.y_speed), a value (rings), a label or an address. May be repeated
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    #[arg(conflicts_with = "trace")]
    ignore: Vec<String>,
    #[command(flatten)]
    log: log::LogArgs,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    if let Some(trace) = &args.log.trace {
        let files = [args.first.as_deref(), args.second.as_deref()];
        return log::run(&args.log, trace, files, &args.play, global);
    }
    let (play, ignore) = (&args.play, &args.ignore[..]);
    play.require_no_capture("diff")?;
    let movie = args.second.as_deref().filter(|it| is_movie(it));
    match (args.first.as_deref(), args.second.as_deref(), movie) {
        (Some(game), _, Some(_)) if play.has_movie() => {
            movies::run(game, &play.with_movie(movie)?, play, ignore, global)
        }
        (Some(base), Some(hack), None) => hacks::run(base, Some(hack), play, ignore, global),
        (Some(base), ..) if play.hack.has_patch() => {
            hacks::run(base, None, &play.with_movie(movie)?, ignore, global)
        }
        _ => Err(Failure::bad_input(
            "diff needs a game, and then a hack, --patch, two movies or --trace: see `lockstep diff --help`",
        )),
    }
}

fn is_movie(path: &Path) -> bool {
    path.is_file() && FileKind::of(path).is_ok_and(|kind| kind == FileKind::Movie)
}
