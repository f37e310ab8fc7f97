//! `lockstep shrink`: a failing movie, cut down to a short and simple one.

use std::path::PathBuf;

use lockstep_search::{Shrinker, Start, inputs};
use serde_json::json;

use super::find::Find;
use super::{Hunt, check_output, extent, parse_ticks, shrink_with_progress};
use crate::exit::{Exit, Failure, Result};
use crate::options::Global;
use crate::output::{self, SCHEMA};
use crate::summary::GameSummary;

#[derive(clap::Args)]
#[command(mut_arg("movie", |it| it.help("The movie that fails: a .bk2, .tasproj, .gmv or poll movie")))]
pub struct Args {
    #[command(flatten)]
    hunt: Hunt,
    /// The movie to write: a .bk2 if its name ends so, and otherwise a poll movie
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Try simpler movies for about N ticks in all
    #[arg(long, value_name = "N", default_value = "200k", value_parser = parse_ticks)]
    ticks: u64,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let (opened, quarry) = args.hunt.open("shrink", global)?;
    let Some(movie) = &opened.setup.movie else {
        let cause = "shrink needs the movie that fails, or --input";
        return Err(Failure::bad_input(cause));
    };
    check_output(&opened, &args.output)?;
    opened.playback()?;
    let (start, given) = Start::new(&opened.game, &opened.setup, quarry)?;
    let Some(shrinker) = Shrinker::new(&start, &given)? else {
        let lacks = match &args.hunt.until {
            Some(condition) => format!("it never reaches {condition}"),
            None => "it has no finding".into(),
        };
        let cause = format!("{}: nothing to shrink: {lacks}", movie.path().display());
        return Err(Failure::new(Exit::Inconclusive, cause));
    };
    let outcome = shrinker.outcome().clone();
    let shrunk = shrink_with_progress(shrinker, args.ticks)?;
    let mut find = Find::confirm(shrunk.start, shrunk.inputs, &outcome)?;
    find.save(&args.output)?;

    if global.json {
        let find = [find.json(&args.hunt, global)?];
        let (found, stopped) = find.split_at(outcome.is_found().into());
        output::json(&json!({
            "schema": SCHEMA,
            "game": GameSummary::of(&opened.game),
            "before": {"inputs": given.len(), "changes": inputs::changes(&given)},
            "after": find[0]["movie"],
            "settled": shrunk.is_settled,
            "findings": found,
            "stops": stopped,
        }))?;
    } else {
        output::text(find.text(&args.hunt, global))?;
        let more = if shrunk.is_settled {
            ""
        } else {
            "; more --ticks may cut it further"
        };
        output::text(format!("\nshrunk from {}{more}", extent(&given)))?;
    }
    Ok(Exit::Success)
}
