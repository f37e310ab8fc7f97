//! Compares the Mega Drive and Sega CD Sonic games with a model of them, every frame.
//!
//! The interface is the `lockstep` command, and `docs/commands.md` is its reference.

mod command_line;
mod commands;
mod exit;
#[doc(hidden)]
pub mod fuzzing;
mod hack;
mod html;
mod options;
mod output;
mod parallel;
mod progress;
mod screenshot;
mod summary;
mod terrain;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use exit::Exit;
use options::Global;

/// Compares the Mega Drive and Sega CD Sonic games with a model of them, every frame.
#[derive(Parser)]
#[command(name = "lockstep", version, after_help = exit::HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

#[doc(hidden)]
pub fn main() -> ExitCode {
    let exit = match Cli::try_parse() {
        Ok(cli) => cli.command.run(&cli.global).unwrap_or_else(|failure| {
            output::error(&failure.message);
            failure.exit
        }),
        Err(help) if !help.use_stderr() => {
            let _ = help.print();
            Exit::Success
        }
        Err(usage) => {
            output::usage(&usage.render().to_string());
            Exit::BadInput
        }
    };
    ExitCode::from(exit as u8)
}
