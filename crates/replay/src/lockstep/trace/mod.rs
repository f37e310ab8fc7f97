//! A comparison in two halves: the game's side into a trace, and the model against that later.

mod check;
mod levels;
mod numbering;
mod recording;

use std::sync::Arc;

use lockstep_profile::Module;
use lockstep_profile::model::{Input, Mark, ModelProfile};
use lockstep_trace::Header;

pub use check::Trace;
pub(super) use recording::Ear;
pub use recording::{Moment, Recording};

use super::modules;
use super::subject::{self, Subject};
use crate::{Error, Game, Result, Tally};

/// What follows a run that began in `level`, while `module` is loaded.
fn subject_for(
    game: &Game,
    level: Option<&str>,
    module: Option<&Module>,
) -> Result<Box<dyn Subject>> {
    let profile = game.profile_for("a trace")?;
    let refuse = |cause| Error::BadInput(format!("{}: {cause}", profile.title));
    let model = ModelProfile::for_level(profile, level).map_err(refuse)?;
    let model = Arc::new(model.ok_or_else(|| {
        refuse("this game cannot be traced. `lockstep watch` gives its values".into())
    })?);
    if let Some(module) = module {
        return modules::subject_in(game, module, &model);
    }
    let rom = game.rom().map_or(&[][..], |rom| rom.bytes());
    subject::for_game(rom.into(), profile, &model).map_err(refuse)
}

/// What this release follows in a game.
fn header_of(game: &Game, subject: &dyn Subject) -> Header {
    let (marks, [loops, steps, inputs]) = (subject.marks(), subject.names());
    let all: Vec<Mark> = marks
        .addresses()
        .flat_map(|address| marks.at(address))
        .collect();
    let followed = |names: Vec<String>, is_followed: &dyn Fn(u8) -> bool| {
        (0..=u8::MAX)
            .zip(names)
            .map(|(number, name)| is_followed(number).then_some(name))
            .collect()
    };
    let profile = game.profile();
    Header {
        game: profile.map(|it| it.id.clone()).unwrap_or_default(),
        revision: profile.and_then(|it| it.revision.clone()),
        sha1: game.rom().map(|rom| rom.sha1()),
        loops: followed(loops, &|number| {
            all.iter()
                .any(|mark| matches!(*mark, Mark::Loop { pass, .. } if pass == number))
        }),
        steps: followed(steps, &|number| {
            all.iter().any(|mark| {
                matches!(*mark, Mark::Step(work) | Mark::InterruptStep(work) | Mark::Turn { work, .. } if work == number)
            })
        }),
        inputs: followed(inputs, &|number| {
            marks
                .inputs
                .get(usize::from(number))
                .is_some_and(|input| *input != Input::None)
        }),
        stretches: subject.layout().compared.clone(),
        ..Header::default()
    }
}

/// The tally by the names that a trace gives it.
fn counts(tally: &mut Tally) -> [(&'static str, &mut u64); 9] {
    [
        ("frames", &mut tally.frames),
        ("polls", &mut tally.polls),
        ("lag_frames", &mut tally.lag_frames),
        ("ticks", &mut tally.ticks),
        ("acts_finished", &mut tally.acts_finished),
        ("deaths", &mut tally.deaths),
        ("attract_demos", &mut tally.attract_demos),
        ("polls_checked", &mut tally.polls_checked),
        ("polls_differing", &mut tally.polls_differing),
    ]
}
