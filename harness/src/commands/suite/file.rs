//! A suite file. A mistake inside one case is that case's error, and the others still run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer};
use toml::{Table, Value};

use super::claims::{ClaimCase, Claims};
use crate::exit::{Failure, Result};

const VERSION: i64 = 1;
const MOST_BYTES: u64 = 4 << 20;
/// A claim has its own experiment, so no other key applies to it.
const CLAIM_KEYS: [&str; 3] = ["claims", "claims_of", "game"];

pub struct Suite {
    pub name: String,
    pub baseline: PathBuf,
    /// Tells one state of the file from another, however it was saved.
    pub fingerprint: String,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub name: String,
    pub job: Result<Job, String>,
}

pub enum Job {
    Play(Box<Case>),
    Claim(Box<ClaimCase>),
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    pub game: Option<PathBuf>,
    pub movie: Option<PathBuf>,
    pub input: Option<String>,
    pub frames: Option<u64>,
    pub level: Option<String>,
    pub character: Option<String>,
    #[serde(deserialize_with = "texts")]
    pub set: Vec<String>,
    pub region: Option<String>,
    pub bios: Option<PathBuf>,
    pub any_rom: bool,
    pub compare: Option<bool>,
    pub strict: bool,
    pub keep_going: Option<bool>,
    pub every_step: bool,
    #[serde(deserialize_with = "texts")]
    pub reaches: Vec<String>,
    #[serde(deserialize_with = "texts")]
    pub never: Vec<String>,
    #[serde(deserialize_with = "texts")]
    pub ends: Vec<String>,
    pub acts_finished: Option<u64>,
    #[serde(deserialize_with = "texts")]
    claims: Vec<String>,
    claims_of: Option<String>,
}

impl Suite {
    pub fn open(path: &Path) -> Result<Self> {
        let text = lockstep_media::text::read(path, MOST_BYTES, "a suite")?;
        Self::parse(path, &text)
            .map_err(|cause| Failure::bad_input(format!("{}: {cause}", path.display())))
    }

    fn parse(path: &Path, text: &str) -> Result<Self, String> {
        let table: Table = text.parse().map_err(|error: toml::de::Error| {
            let before = error.span().and_then(|span| text.get(..span.start));
            let line = before.unwrap_or("").matches('\n').count() + 1;
            format!("line {line}: {}", error.message())
        })?;
        let mut table = with_plain_keys(table)?;
        let fingerprint = format!("{:08X}", crc32fast::hash(table.to_string().as_bytes()));
        let folder = path.parent().unwrap_or(Path::new(""));

        match table.remove("version") {
            None | Some(Value::Integer(VERSION)) => {}
            Some(other) => {
                return Err(format!(
                    "version {other}: this release reads suites of version {VERSION}"
                ));
            }
        }
        let baseline = match table.remove("baseline") {
            None => path.with_extension("baseline.json"),
            Some(Value::String(name)) => within(folder, name.as_ref()),
            Some(_) => return Err("`baseline` must be a file's name".into()),
        };
        let defaults = match table.remove("defaults") {
            None => Table::new(),
            Some(Value::Table(defaults)) => with_plain_keys(defaults)?,
            Some(_) => return Err("write the defaults under [defaults]".into()),
        };
        let cases = table.remove("case");
        if let Some(key) = table.keys().next() {
            return Err(format!(
                "unknown key `{key}`: a suite has `version`, `baseline`, [defaults] and [[case]]"
            ));
        }
        let cases = match cases {
            Some(Value::Array(cases)) if !cases.is_empty() => cases,
            Some(case @ Value::Table(_)) => vec![case],
            _ => return Err("it has no [[case]]".into()),
        };

        let (mut claims, mut names) = (Claims::default(), BTreeSet::new());
        let of_case = |(number, case)| Entry::all_of(number, case, &defaults, folder, &mut claims);
        let entries: Vec<_> = (1..).zip(cases).flat_map(of_case).collect();
        if let Some(Entry { name, .. }) = entries.iter().find(|it| !names.insert(it.name.clone())) {
            return Err(format!(
                "two cases have the name \"{name}\": give each its own `name`"
            ));
        }
        Ok(Self {
            name: path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            baseline,
            fingerprint,
            entries,
        })
    }
}

impl Entry {
    fn all_of(
        number: usize,
        case: Value,
        defaults: &Table,
        folder: &Path,
        claims: &mut Claims,
    ) -> Vec<Self> {
        let mut own = match case {
            Value::Table(own) => with_plain_keys(own),
            _ => Err("a case must be a table: write it under [[case]]".into()),
        };
        let given = own.as_mut().ok().and_then(|own| own.remove("name"));
        let given = given.map(|name| name.as_str().map_or_else(|| name.to_string(), Into::into));
        let table = own.and_then(|own| with_defaults(own, defaults));
        let name = given
            .clone()
            .or_else(|| table.as_ref().ok().map(name_from_content));
        let name = name
            .filter(|name| !name.is_empty())
            .unwrap_or(format!("case {number}"));
        let job = match table.and_then(|table| Case::new(table, folder)) {
            Ok(case) if !case.claims.is_empty() => {
                let prefix = given.map(|name| name + ": ").unwrap_or_default();
                let entry = |(name, case): (String, ClaimCase)| Self {
                    name: format!("{prefix}{name}"),
                    job: Ok(Job::Claim(case.into())),
                };
                match claims.cases(
                    &case.claims,
                    case.game.as_deref(),
                    case.claims_of.as_deref(),
                    folder,
                ) {
                    Ok(cases) => return cases.into_iter().map(entry).collect(),
                    Err(failure) => Err(failure.message),
                }
            }
            case => case.map(|case| Job::Play(case.into())),
        };
        vec![Self { name, job }]
    }
}

fn with_defaults(own: Table, defaults: &Table) -> Result<Table, String> {
    let is_stray =
        |key: &&String| own.contains_key("claims") && !CLAIM_KEYS.contains(&key.as_str());
    if let Some(key) = own.keys().find(is_stray) {
        return Err(format!("`{key}` does not apply to `claims`"));
    }
    // A case's own input replaces the default's, of either kind.
    let has_input = own.contains_key("movie") || own.contains_key("input");
    let applies =
        |(key, _): &(String, Value)| !(has_input && matches!(key.as_str(), "movie" | "input"));
    Ok(defaults
        .clone()
        .into_iter()
        .filter(applies)
        .chain(own)
        .collect())
}

/// Not the case's place in the file, so that a baseline survives a new case above it.
fn name_from_content(case: &Table) -> String {
    let keys = ["game", "claims", "level", "character", "movie", "input"];
    let words: Vec<_> = keys
        .iter()
        .filter_map(|&key| case.get(key)?.as_str())
        .collect();
    words.join(" ")
}

impl Case {
    fn new(table: Table, folder: &Path) -> Result<Self, String> {
        let one_line = |error: toml::de::Error| error.to_string().trim().replace('\n', " ");
        let mut case: Self = table.try_into().map_err(one_line)?;
        if case.movie.is_some() && case.input.is_some() {
            return Err("give `movie` or `input`, not both".into());
        }
        let game = case
            .game
            .iter_mut()
            .filter(|game| !lockstep_replay::is_game_id(game));
        for path in game.chain(&mut case.movie).chain(&mut case.bios) {
            *path = within(folder, path);
        }
        Ok(case)
    }
}

/// Paths count from the suite's folder, and may have been written on Windows.
pub fn within(folder: &Path, path: &Path) -> PathBuf {
    folder.join(path.to_string_lossy().replace('\\', "/"))
}

/// `Keep-Going` is `keep_going`.
fn with_plain_keys(table: Table) -> Result<Table, String> {
    let mut plain = Table::new();
    for (key, value) in table {
        let key = key.to_lowercase().replace('-', "_");
        if plain.insert(key.clone(), value).is_some() {
            return Err(format!("`{key}` is given twice, in two spellings: use one"));
        }
    }
    Ok(plain)
}

fn texts<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let values = match Value::deserialize(deserializer)? {
        Value::Array(values) => values,
        value => vec![value],
    };
    let text = |value| match value {
        Value::String(text) => Ok(text),
        _ => Err(serde::de::Error::custom(
            "expected text in quotes, or a list of such",
        )),
    };
    values.into_iter().map(text).collect()
}
