//! libFuzzer's entry, for the target that `$FUZZ_TARGET` names. `../../run` starts it.

#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs, process};

use lockstep_fuzz::{Scratch, TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let wanted = env::var("FUZZ_TARGET").unwrap_or_default();
    let found = TARGETS.iter().find(|target| target.name == wanted);
    found.unwrap_or_else(|| {
        TARGETS.iter().for_each(|it| println!("{}", it.name));
        process::exit(i32::from(!wanted.is_empty()))
    })
});
static SCRATCH: LazyLock<Scratch> = LazyLock::new(Scratch::default);

fn start() {
    let target = *TARGET;
    if let Some(corpus) = env::var_os("FUZZ_CORPUS").map(PathBuf::from) {
        for (number, seed) in (target.seeds)().iter().enumerate() {
            fs::write(corpus.join(format!("seed-{number}")), seed).expect("a corpus folder");
        }
    }
}

libfuzzer_sys::fuzz_target!(init: start(), |input: &[u8]| {
    (TARGET.read)(input, &SCRATCH);
});
