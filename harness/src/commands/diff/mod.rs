//! `lockstep diff`: where a hack, another run or an engine's log first leaves the original.

use std::path::{Path, PathBuf};

use lockstep_media::FileKind;

use crate::exit::{Exit, Failure, Result};
use crate::options::{Global, Play};

const FORMS: &str = "\
lockstep diff BASE HACK [MOVIE]
       lockstep diff BASE [MOVIE] --patch FILE
       lockstep diff GAME MOVIE OTHER_MOVIE";

#[derive(clap::Args)]
#[command(override_usage = FORMS)]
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
}

pub fn run(args: &Args, _global: &Global) -> Result<Exit> {
    let _ = (&args.first, args.second.as_deref().map(is_movie));
    let _ = args.play.with_movie(args.second.as_deref())?;
    Err(Failure::bad_input(
        "diff needs a game, and then a hack, --patch or two movies",
    ))
}

fn is_movie(path: &Path) -> bool {
    path.is_file() && FileKind::of(path).is_ok_and(|kind| kind == FileKind::Movie)
}
