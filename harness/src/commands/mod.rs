//! A file for each command.

mod asic;
mod completions;
mod diff;
mod export;
mod info;
mod lab;
mod play;
mod replay;
mod scene;
mod search;
mod second_opinion;
mod simulate;
mod smoke;
pub mod suite;
mod trace;
mod watch;

use clap::Subcommand;

use crate::exit::{Exit, Result};
use crate::options::Global;

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Command {
    /// Compare a game with the model, every tick
    Replay(replay::Args),
    /// Find where a hack, another run or an engine's log first leaves the original
    Diff(diff::Args),
    /// Play every act of a hack under seeded input, in search of a crash or a hang
    Smoke(smoke::Args),
    /// Run the model on your own terrain, with no game
    Simulate(simulate::Args),
    /// Print values over time as CSV; needs no model
    Watch(watch::Args),
    /// Run the replays and claims that a file lists, for CI
    Suite(suite::Args),
    /// Search for inputs on which the model and the game part, or that reach a state
    Explore(search::explore::Args),
    /// Cut a failing movie down to a short, simple one with the same finding
    Shrink(search::shrink::Args),
    /// Store a game's state at each tick, as a trace or as decoded fields
    Record(trace::record::Args),
    /// Compare the model with a trace, without emulation
    Check(trace::check::Args),
    /// Play in a window, with overlays and the model in step
    Play(play::Args),
    /// Say what a ROM, disc or movie is
    Info(info::Args),
    /// Show one operation of the Sega CD's stamp ASIC
    Asic(asic::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
    /// Write a built-in game or the test course as files
    Export(export::Args),
    /// Test published figures against the games
    Verify(lab::verify::Args),
    /// Ask a new question of a game
    Measure(lab::measure::Args),
    /// Compare our machine with another emulator, poll by poll
    Crosscheck(second_opinion::crosscheck::Args),
    /// Play a movie on another emulator, and write it as a poll movie
    Convert(second_opinion::convert::Args),
    /// Measure our speed beside other emulators'
    Bench(second_opinion::bench::Args),
    /// Run a scene of the mechanics kit, into a trace or an animated picture
    Scene(scene::Args),
}

impl Command {
    pub fn run(&self, global: &Global) -> Result<Exit> {
        match self {
            Self::Replay(args) => replay::run(args, global),
            Self::Diff(args) => diff::run(args, global),
            Self::Smoke(args) => smoke::run(args, global),
            Self::Simulate(args) => simulate::run(args, global),
            Self::Watch(args) => watch::run(args, global),
            Self::Suite(args) => suite::run(args, global),
            Self::Explore(args) => search::explore::run(args, global),
            Self::Shrink(args) => search::shrink::run(args, global),
            Self::Record(args) => trace::record::run(args, global),
            Self::Check(args) => trace::check::run(args, global),
            Self::Completions(args) => completions::run(args, global),
            Self::Play(args) => play::run(args, global),
            Self::Asic(args) => asic::run(args, global),
            Self::Export(args) => export::run(args, global),
            Self::Info(args) => info::run(args, global),
            Self::Verify(args) => lab::verify::run(args, global),
            Self::Measure(args) => lab::measure::run(args, global),
            Self::Crosscheck(args) => second_opinion::crosscheck::run(args, global),
            Self::Convert(args) => second_opinion::convert::run(args, global),
            Self::Bench(args) => second_opinion::bench::run(args, global),
            Self::Scene(args) => scene::run(args, global),
        }
    }
}
