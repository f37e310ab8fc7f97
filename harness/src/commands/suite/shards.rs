//! Splitting a suite over jobs, and putting their results together again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::baseline::read_json;
use super::results::{CaseResult, Results};
use crate::exit::{Failure, Result};
use crate::output::SCHEMA;

/// CI services unpack each job's artefact into a folder of its own.
const MOST_DEPTH: usize = 3;

#[derive(Clone, Copy)]
pub struct Shard {
    pub number: usize,
    pub count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(number, count): (&str, &str)| {
            Some(Self {
                number: number.trim().parse().ok()?,
                count: count.trim().parse().ok()?,
            })
        };
        text.split_once('/')
            .and_then(parse)
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or("give K/N, with K from 1 to N")
    }
}

impl Shard {
    pub fn has(self, index: usize) -> bool {
        index % self.count == self.number - 1
    }
}

/// Every case must be there exactly once, or a lost job could pass for a success. Each comes with
/// the place where its shard would have left its page.
pub fn merge(
    paths: &[PathBuf],
    fingerprint: &str,
    names: &[&str],
) -> Result<Vec<(CaseResult, PathBuf)>> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            find_results(path, MOST_DEPTH, &mut files);
        } else {
            files.push(path.clone());
        }
    }
    files.sort();
    let mut cases = BTreeMap::new();
    for file in files {
        let refuse = |cause: &str| Err(Failure::bad_input(format!("{}: {cause}", file.display())));
        let results: Results = read_json(&file, "a suite's results", ("schema", SCHEMA.into()))?;
        if results.fingerprint != fingerprint {
            return refuse(
                "these are the results of another suite, or of this one before it changed",
            );
        }
        for case in results.cases {
            let page = file.with_file_name(case.file("html"));
            if !names.contains(&case.name.as_str()) {
                return refuse(&format!("the suite has no case \"{}\"", case.name));
            } else if let Some((twin, _)) = cases.insert(case.name.clone(), (case, page)) {
                return refuse(&format!("\"{}\" is in other results too", twin.name));
            }
        }
    }
    let missing = names.len() - cases.len();
    let take = |name: &&str| {
        cases.remove(*name).ok_or_else(|| {
            let all = names.len();
            Failure::bad_input(format!(
                "a shard is missing: {missing} of {all} cases have no result, such as \"{name}\""
            ))
        })
    };
    names.iter().map(take).collect()
}

fn find_results(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, name) = (
            entry.path(),
            entry.file_name().to_string_lossy().into_owned(),
        );
        if path.is_dir() && depth > 0 {
            find_results(&path, depth - 1, files);
        } else if name.starts_with("results-") && name.ends_with(".json") {
            files.push(path);
        }
    }
}
