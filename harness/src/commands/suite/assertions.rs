//! What a case says must happen in the game. These are checked on the machine alone.

use std::cmp::Ordering;

use lockstep_profile::{Profile, parse_number};
use lockstep_replay::{Event, Game, Playback, Setup, Watched};

use super::file::Case;
use super::results::Ran;
use crate::exit::{Exit, Failure, Result};

const COMPARISONS: [(&str, &[Ordering]); 7] = [
    ("==", &[Ordering::Equal]),
    ("!=", &[Ordering::Less, Ordering::Greater]),
    ("<=", &[Ordering::Less, Ordering::Equal]),
    (">=", &[Ordering::Greater, Ordering::Equal]),
    ("=", &[Ordering::Equal]),
    ("<", &[Ordering::Less]),
    (">", &[Ordering::Greater]),
];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Reaches,
    Never,
    Ends,
}

enum Term {
    Level(String),
    /// The loop that plays an act is running, and not a special stage's.
    InAct,
    Value {
        value: Watched,
        accepted: &'static [Ordering],
        number: i64,
    },
}

struct Assertion {
    kind: Kind,
    /// As the suite words it.
    text: String,
    /// All must hold at once.
    terms: Vec<Term>,
    first_held_at: Option<u64>,
    holds_now: bool,
}

pub struct Assertions {
    list: Vec<Assertion>,
    acts_finished: Option<u64>,
}

impl Assertions {
    /// `None` if the case has none.
    pub fn of(case: &Case, game: &Game) -> Result<Option<Self>> {
        let mut list = Vec::new();
        let keys = [
            (Kind::Reaches, "reaches", &case.reaches),
            (Kind::Never, "never", &case.never),
            (Kind::Ends, "ends", &case.ends),
        ];
        for (kind, key, conditions) in keys {
            for condition in conditions {
                let text = format!("{key} = \"{condition}\"");
                let terms = condition
                    .split(" and ")
                    .map(|term| Term::parse(term.trim(), game));
                let mut terms: Vec<_> = terms
                    .collect::<Result<_, _>>()
                    .map_err(|cause| Failure::bad_input(format!("{text}: {cause}")))?;
                // A special stage gives the player's states other meanings.
                terms.extend(condition.contains(".dead").then_some(Term::InAct));
                list.push(Assertion {
                    kind,
                    text,
                    terms,
                    first_held_at: None,
                    holds_now: false,
                });
            }
        }
        let acts_finished = case.acts_finished;
        if acts_finished.is_some() {
            game.profile_for("acts_finished")?;
        }
        Ok(
            (!list.is_empty() || acts_finished.is_some()).then_some(Self {
                list,
                acts_finished,
            }),
        )
    }

    pub fn check(mut self, game: &Game, setup: &Setup, ran: &mut Ran) -> Result<()> {
        let mut playback = Playback::new(game, setup)?;
        let looks = match self.follow(game, setup, &mut playback) {
            Err(failure) if failure.exit == Exit::Inconclusive => {
                ran.assertions_failed.push(format!(
                    "the assertions were cut short: {}",
                    failure.message
                ));
                ran.failed_at = Some(playback.frame());
                return Ok(());
            }
            looks => looks?,
        };
        let mut failures: Vec<_> = self.list.iter().map(|it| it.failure(looks)).collect();
        if let Some(wanted) = self.acts_finished {
            let finished = playback.tally().acts_finished;
            failures.push(
                (finished != wanted)
                    .then(|| format!("acts_finished = {wanted}: the run finished {finished}")),
            );
        }
        let nevers = self.list.iter().filter(|it| matches!(it.kind, Kind::Never));
        let happened_at = nevers.filter_map(|it| it.first_held_at).min();
        ran.failed_at = Some(happened_at.unwrap_or(playback.frame()));
        ran.assertions_held = failures.iter().filter(|failure| failure.is_none()).count();
        ran.assertions_failed = failures.into_iter().flatten().collect();
        Ok(())
    }

    /// Looks at the game at each tick, and tells how often. While it is paused, and without a
    /// profile, it looks at each frame.
    fn follow(&mut self, game: &Game, setup: &Setup, playback: &mut Playback) -> Result<u64> {
        let profile = game.profile().map(|profile| &**profile);
        // A movie that has fallen into the attract demos must not get the credit for their play.
        let demo = profile
            .and_then(|it| it.value("demo"))
            .filter(|_| setup.movie.is_some());
        let paused = profile.and_then(|it| it.value("paused"));
        let is_paused =
            |it: &Playback| paused.is_some_and(|flag| flag.read(it.machine().ram()) != 0);
        let (mut looks, mut top) = (0, 0);
        loop {
            top = match (playback.run()?, profile) {
                (Event::End, _) => return Ok(looks),
                (Event::Frame, None) => 0,
                (Event::Frame, _) if looks > 0 && is_paused(playback) => top,
                (Event::Address(at), Some(profile))
                    if profile.loops.contains(&at)
                        && playback.is_loop(at)
                        && playback.has_started() =>
                {
                    at
                }
                _ => continue,
            };
            let machine = playback.machine();
            let is_demo = demo.is_some_and(|demo| demo.read(machine.ram()) > 0);
            looks += u64::from(!is_demo);
            for assertion in &mut self.list {
                assertion.holds_now = !is_demo
                    && assertion
                        .terms
                        .iter()
                        .all(|term| term.holds(playback, profile, top));
                if assertion.holds_now {
                    assertion.first_held_at.get_or_insert(playback.frame());
                }
            }
        }
    }
}

impl Assertion {
    fn failure(&self, looks: u64) -> Option<String> {
        let cause = match (self.kind, self.first_held_at) {
            _ if looks == 0 => "no tick of a level was played".into(),
            (Kind::Reaches, None) => "it never did".into(),
            (Kind::Never, Some(frame)) => format!("it happened at frame {frame}"),
            (Kind::Ends, _) if !self.holds_now => "not so at the last tick".into(),
            _ => return None,
        };
        Some(format!("{}: {cause}", self.text))
    }
}

impl Term {
    fn parse(text: &str, game: &Game) -> Result<Self, String> {
        if let Some(level) = game.profile().and_then(|profile| profile.level(text)) {
            if level.number.is_none() && level.module.is_none() && level.known_by.is_empty() {
                return Err(format!(
                    "the game's memory does not name {}: test `mode` instead",
                    level.name
                ));
            }
            return Ok(Self::Level(level.id.clone()));
        }
        let split =
            |&(sign, accepted)| text.split_once::<&str>(sign).map(|sides| (sides, accepted));
        let ((name, number), accepted) = COMPARISONS
            .iter()
            .find_map(split)
            .unwrap_or(((text, "0"), COMPARISONS[1].1));
        Ok(Self::Value {
            value: Watched::parse(game, name.trim())?,
            accepted,
            number: parse_number(number.trim())
                .ok_or(format!("\"{}\" is not a whole number", number.trim()))?,
        })
    }

    fn holds(&self, playback: &Playback, profile: Option<&Profile>, loop_top: u32) -> bool {
        match self {
            Self::InAct => {
                profile.is_some_and(|it| it.modules.is_some() || it.level_loop == loop_top)
            }
            Self::Level(id) => profile.and_then(|it| level_at(playback, it, loop_top)) == Some(id),
            Self::Value {
                value,
                accepted,
                number,
            } => accepted.contains(&value.read(playback.machine()).cmp(number)),
        }
    }
}

/// The id of the level that the loop at `loop_top` is playing.
fn level_at<'a>(playback: &Playback, profile: &'a Profile, loop_top: u32) -> Option<&'a String> {
    let Some(modules) = &profile.modules else {
        let level = profile.level_in(playback.machine().ram())?;
        return (level.main_loop == loop_top).then_some(&level.id);
    };
    let module = modules.numbered(playback.module()?)?;
    let own = profile
        .levels
        .iter()
        .find(|level| level.module.as_ref() == Some(&module.id));
    own.map(|level| &level.id).or(module.level.as_ref())
}
