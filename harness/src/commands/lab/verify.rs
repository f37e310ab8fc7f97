//! `lockstep verify`: published figures against the games.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indicatif::ProgressBar;
use lockstep_lab::{Bench, Claim, Library, Trial};

use super::{Output, open_bench};
use crate::exit::{Exit, Failure, Result};
use crate::hack::HackArgs;
use crate::options::Global;
use crate::output;

const DEMO: &str = "demo";

#[derive(clap::Args)]
pub struct Args {
    /// Claims: an id (chopper.gravity), a group (chopper), a .toml file or a folder of them [default: all]
    #[arg(value_name = "ID")]
    claims: Vec<String>,
    /// Only this game: an id (s1, s2, s3k, cd, demo) or a file. May be repeated
    #[arg(long, value_name = "GAME")]
    game: Vec<PathBuf>,
    /// Try this figure in place of the claim's own
    #[arg(
        long,
        value_name = "VALUE",
        allow_hyphen_values = true,
        requires = "claims"
    )]
    published: Option<String>,
    #[command(flatten)]
    hack: HackArgs,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let mut library = Library::built_in()?;
    let claims = chosen_claims(&mut library, &args.claims)?;
    if args.published.is_some() && claims.len() != 1 {
        return Err(Failure::bad_input(format!(
            "--published needs one claim, and {} are chosen",
            claims.len()
        )));
    }
    if let Some(option) = args.hack.given().filter(|_| args.game.len() != 1) {
        return Err(Failure::bad_input(format!("{option} needs one --game")));
    }
    // Mistakes come first, so that a claim can be checked without its games.
    let mut trials = Vec::new();
    for claim in &claims {
        for game in claim.games() {
            let mut trial = library.trial(claim, game)?;
            args.published
                .iter()
                .try_for_each(|figure| trial.set_published(figure))?;
            trials.push(trial);
        }
    }
    let benches = if args.game.is_empty() {
        folder_benches(&library, &mut trials, args.claims.is_empty(), global)?
    } else {
        chosen_benches(&library, &mut trials, args, global)?
    };

    let extras = args.output.extras(trials.len())?;
    let bar = if io::stderr().is_terminal() {
        ProgressBar::new(trials.len() as u64)
    } else {
        ProgressBar::hidden()
    };
    let outcomes = Trial::run_all(&trials, &benches, extras, || bar.inc(1));
    bar.finish_and_clear();
    args.output.print(&outcomes, global)?;
    args.output.finish(&outcomes)
}

fn chosen_claims(library: &mut Library, names: &[String]) -> Result<Vec<Arc<Claim>>> {
    if names.is_empty() {
        return Ok(library.claims().cloned().collect());
    }
    let mut claims: Vec<Arc<Claim>> = Vec::new();
    for name in names {
        let path = Path::new(name);
        let looks_like_path = path.components().count() > 1
            || name.ends_with('/')
            || name.to_lowercase().ends_with(".toml");
        let group = match library.select(name) {
            Ok(group) if !looks_like_path && name != "." => group,
            Err(unknown) if !looks_like_path && !path.exists() => return Err(unknown.into()),
            _ => library.add_path(path)?,
        };
        claims.retain(|claim| group.iter().all(|new| new.id() != claim.id()));
        claims.extend(group);
    }
    Ok(claims)
}

fn chosen_benches(
    library: &Library,
    trials: &mut Vec<Trial>,
    args: &Args,
    global: &Global,
) -> Result<Vec<Bench>> {
    let mut benches: Vec<Bench> = Vec::new();
    for name in &args.game {
        let bench = open_bench(library, name, &args.hack, global)?;
        if trials.iter().all(|trial| trial.game() != bench.id()) {
            return Err(Failure::bad_input(format!(
                "--game {}: none of the chosen claims is about {}",
                name.display(),
                bench.id()
            )));
        } else if benches.iter().any(|other| other.id() == bench.id()) {
            return Err(Failure::bad_input(format!(
                "--game {}: {} is given twice",
                name.display(),
                bench.id()
            )));
        }
        benches.push(bench);
    }
    trials.retain(|trial| benches.iter().any(|bench| bench.id() == trial.game()));
    Ok(benches)
}

/// Opens what the ROM folder has. Among all claims, the demo's run only if that is nothing.
fn folder_benches(
    library: &Library,
    trials: &mut Vec<Trial>,
    is_everything: bool,
    global: &Global,
) -> Result<Vec<Bench>> {
    let (mut benches, mut missing) = (Vec::new(), None);
    let is_needed = |game: &&str| {
        trials.iter().any(|trial| trial.game() == *game) && !(is_everything && *game == DEMO)
    };
    for game in library.games().into_iter().filter(is_needed) {
        match open_bench(library, game.as_ref(), &HackArgs::default(), global) {
            Ok(bench) => benches.push(bench),
            Err(failure) if failure.exit == Exit::MissingGame => _ = missing.get_or_insert(failure),
            // One unusable game, such as another region's disc, does not hold up the others.
            Err(failure) => {
                output::note(&failure.message);
                missing.get_or_insert(failure);
            }
        }
    }
    if is_everything {
        trials.retain(|trial| (trial.game() == DEMO) == benches.is_empty());
    }
    match missing.filter(|_| benches.is_empty()) {
        None => Ok(benches),
        Some(failure) if !is_everything => Err(failure),
        Some(_) => {
            let folder = global.rom_folder();
            output::note(format!(
                "no game is in the ROM folder {}, so these are the demo cartridge's claims",
                folder.path().display()
            ));
            Ok(vec![open_bench(
                library,
                DEMO.as_ref(),
                &HackArgs::default(),
                global,
            )?])
        }
    }
}
