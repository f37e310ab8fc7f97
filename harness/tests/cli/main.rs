//! The `lockstep` binary, run as a user runs it, with an empty ROM folder.

mod asic;
mod bad_input;
mod completions;
mod demo;
mod disc;
mod engines;
mod hacks;
mod info;
mod lab;
mod report;
mod scene;
mod search;
mod suite;
mod trace;
mod watch;
mod wav;

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A folder to run in, which is also the ROM folder.
struct Sandbox(TempDir);

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::write(self.0.path().join(name), bytes).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// Arguments are separated by spaces, and `~` stands for a space within one.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lockstep"));
        command.args(line.split(' ').map(|argument| argument.replace('~', " ")));
        command
            .current_dir(&self.0)
            .env("LOCKSTEP_ROMS", self.0.path());
        command
    }

    fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            code: output.status.code().unwrap(),
            stdout,
            stderr,
        }
    }
}

impl Ran {
    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}", self.stderr);
        self
    }

    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(
            self.stderr.contains(words),
            "{words:?} is not in {:?}",
            self.stderr
        );
        self
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// A program that Lockstep has no profile for. It counts vertical blanks at `$FF0000`, and copies
/// the pad's port to `$FF0002`.
fn unknown_rom() -> Vec<u8> {
    const PROGRAM: [u16; 26] = [
        0x13FC, 0x0040, 0x00A1, 0x0009, // move.b #$40,$A10009
        0x33FC, 0x8164, 0x00C0, 0x0004, // move.w #$8164,$C00004
        0x4E72, 0x2000, 0x60FA, // stop #$2000, for ever
        0x5279, 0x00FF, 0x0000, // addq.w #1,$FF0000
        0x13FC, 0x0000, 0x00A1, 0x0003, // move.b #0,$A10003
        0x4E71, // nop
        0x13F9, 0x00A1, 0x0003, 0x00FF, 0x0002, // move.b $A10003,$FF0002
        0x4E73, 0x4E71, // rte
    ];
    let mut rom = vec![0; 0x200];
    rom[..8].copy_from_slice(&[0, 0xFF, 0xFE, 0, 0, 0, 2, 0]);
    rom[0x78..0x7C].copy_from_slice(&0x216u32.to_be_bytes());
    rom[0x100..0x104].copy_from_slice(b"SEGA");
    rom.extend(PROGRAM.iter().flat_map(|word| word.to_be_bytes()));
    rom
}
