//! `lockstep suite`: many replays and claims, for CI. `docs/ci.md` is its manual.

mod answer;
mod assertions;
mod baseline;
mod claims;
mod file;
pub mod fuzzing;
mod junit;
mod pages;
mod play;
mod results;
mod shards;

use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use lockstep_media::{RomFolder, write_atomically};

use crate::exit::{Exit, Failure, Result};
use crate::options::Global;
use crate::output::{self, SCHEMA};
use crate::parallel::{in_parallel, thread_count};
use crate::progress::Progress;
use baseline::{Baseline, read_json, write_json};
use file::{Entry, Job, Suite};
use pages::{Origin, Pages};
use results::{CaseResult, Counts, Ran, Results, Status};
use shards::Shard;

#[derive(clap::Args)]
pub struct Args {
    /// A TOML file of cases
    file: PathBuf,
    /// The folder for results.json, junit.xml and a report of each failure
    #[arg(short, long, value_name = "DIR", default_value = "lockstep-results")]
    output: PathBuf,
    /// Write the JUnit XML here instead
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Store the findings and coverage in the baseline, so that only a change from them fails
    #[arg(long)]
    bless: bool,
    /// Put the game's pictures, terrain and code into the failures' pages
    #[arg(long, conflicts_with = "merge")]
    pictures: bool,
    /// Exit 4 if a case is skipped for want of its game
    #[arg(long)]
    require_roms: bool,
    /// How many cases run at once [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", visible_alias = "jobs")]
    threads: Option<NonZeroUsize>,
    /// Run every Nth case, from the Kth on
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Run only the cases whose names contain this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Run nothing, and join the shards' results: their JSON files, or folders that hold them
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with_all = ["shard", "only", "threads"])]
    merge: Vec<PathBuf>,
}

pub fn run(args: &Args, global: &Global) -> Result<Exit> {
    let suite = Suite::open(&args.file)?;
    let mut baseline = Baseline::open(&suite.baseline)?;
    let names: Vec<&str> = suite.entries.iter().map(|it| it.name.as_str()).collect();
    let is_xml = |path: &&PathBuf| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("xml"))
    };
    if let Some(path) = args.junit.as_ref().filter(|path| !is_xml(path)) {
        // This keeps a slip of the hand from writing over a game, a movie or the suite.
        return Err(Failure::bad_input(format!(
            "--junit {}: the name must end in .xml",
            path.display()
        )));
    }
    output::create_folder(&args.output)?;

    let (threads, roms) = (thread_count(args.threads), global.rom_folder());
    let (mut cases, origins): (Vec<_>, Vec<_>) = if args.merge.is_empty() {
        let entries = chosen(&suite, args)?;
        let cases = run_all(&entries, &baseline, threads, &roms).into_iter();
        cases.zip(entries.into_iter().map(Origin::Here)).unzip()
    } else {
        let merged = shards::merge(&args.merge, &suite.fingerprint, &names)?.into_iter();
        merged
            .map(|(case, page)| (case, Origin::Shard(page)))
            .unzip()
    };
    if args.bless {
        baseline.bless(&cases, &names);
        write_json(&suite.baseline, &baseline)?;
        output::note(format!("the baseline is in {}", suite.baseline.display()));
    }
    for case in &mut cases {
        let known = baseline.cases.get(&case.name);
        case.judge(known);
        if case.status == Status::Passed && known.is_some() && known != case.ran.answer.as_ref() {
            output::note(format!(
                "{}: coverage has grown, which --bless would store",
                case.name
            ));
        }
    }
    let failures = cases.iter().zip(&origins);
    let failures: Vec<_> = failures
        .filter(|(case, _)| case.page_file.is_some())
        .collect();
    let pages = Pages {
        suite: &args.file,
        baseline: &baseline,
        roms: &roms,
        shows_game: args.pictures,
    };
    let pages = in_parallel(&failures, threads, |(case, origin)| {
        (case.file("html"), pages.of(case, origin))
    });
    let results = Results {
        schema: SCHEMA,
        suite: suite.name.clone(),
        fingerprint: suite.fingerprint.clone(),
        shard: args.shard.map(|it| format!("{}/{}", it.number, it.count)),
        counts: Counts::of(&cases),
        cases,
    };
    save(&results, &pages, args)?;
    if global.json {
        output::json(&results)?;
    } else {
        output::text(&results)?;
    }
    if results.cases.iter().any(|case| case.report_file.is_some()) {
        output::note(format!(
            "the reports are in {}",
            args.output.join("reports").display()
        ));
    }
    Ok(results.exit(args.require_roms))
}

fn chosen<'a>(suite: &'a Suite, args: &Args) -> Result<Vec<&'a Entry>> {
    let only = args.only.as_deref().unwrap_or("");
    let named: Vec<_> = suite
        .entries
        .iter()
        .filter(|it| it.name.contains(only))
        .collect();
    if named.is_empty() {
        return Err(Failure::bad_input(format!(
            "--only {only}: no case has that in its name"
        )));
    }
    let is_ours = |&(index, _): &(usize, _)| args.shard.is_none_or(|shard| shard.has(index));
    Ok(named
        .into_iter()
        .enumerate()
        .filter(is_ours)
        .map(|(_, entry)| entry)
        .collect())
}

fn run_all(
    entries: &[&Entry],
    baseline: &Baseline,
    threads: usize,
    roms: &RomFolder,
) -> Vec<CaseResult> {
    // The longest go first, so that no thread is left with one at the end.
    let mut queue: Vec<_> = entries.iter().enumerate().collect();
    queue.sort_by_key(|(_, entry)| {
        let known = baseline
            .cases
            .get(&entry.name)
            .and_then(|answer| answer.run);
        Reverse(known.map_or(u64::MAX, |run| run.frames))
    });
    let progress = Progress::with_total(Some(entries.len() as u64));
    let done = AtomicUsize::new(0);
    let mut results = in_parallel(&queue, threads, |&(place, entry)| {
        let result = CaseResult::new(&entry.name, run_one(entry, roms));
        let done = done.fetch_add(1, Ordering::Relaxed) + 1;
        progress.show_message(done as u64, format!("{done} of {} cases", entries.len()));
        (place, result)
    });
    results.sort_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}

fn run_one(entry: &Entry, roms: &RomFolder) -> Ran {
    let run = || match entry.job.as_ref().map_err(Failure::bad_input)? {
        Job::Play(case) => play::run(case, roms),
        Job::Claim(case) => case.run(roms),
    };
    catch_unwind(AssertUnwindSafe(run))
        .unwrap_or_else(|_| {
            Err(Failure::bad_input(
                "Lockstep crashed on this case, which is a bug: see standard error",
            ))
        })
        .unwrap_or_else(Ran::from)
}

/// Shards' files have names of their own, so they can share a folder.
fn save(results: &Results, pages: &[(String, String)], args: &Args) -> Result<()> {
    let folder = &args.output;
    let part = args
        .shard
        .map(|it| format!("-{}-of-{}", it.number, it.count));
    let part = part.unwrap_or_default();
    let json = folder.join(format!("results{part}.json"));
    remove_old_reports(&json, folder);
    for case in &results.cases {
        if let Some(file) = &case.report_file {
            output::create_folder(&folder.join("reports"))?;
            let name = lockstep_media::text::printable(&case.name);
            write_atomically(
                folder.join(file),
                format!("{name}\n\n{}", case.details()).as_bytes(),
            )?;
        }
    }
    for (file, page) in pages {
        write_atomically(folder.join(file), page.as_bytes())?;
    }
    write_json(&json, results)?;
    let junit = args
        .junit
        .clone()
        .unwrap_or(folder.join(format!("junit{part}.xml")));
    Ok(write_atomically(
        junit,
        junit::document(results).as_bytes(),
    )?)
}

/// Only those that the last run here wrote.
fn remove_old_reports(json: &Path, folder: &Path) {
    let old = read_json::<Results>(json, "a suite's results", ("schema", SCHEMA.into()));
    let cases = old.into_iter().flat_map(|old| old.cases);
    for case in cases.filter(|case| case.report_file.is_some()) {
        for extension in ["txt", "html"] {
            let _ = std::fs::remove_file(folder.join(case.file(extension)));
        }
    }
}
