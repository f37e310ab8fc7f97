//! Embeds the claims and the games' files, so that a new one needs no line of Rust.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=data");
    let mut names = Vec::new();
    for folder in ["claims", "games"] {
        for entry in fs::read_dir(Path::new("data").join(folder))? {
            names.push(format!("{folder}/{}", entry?.file_name().display()));
        }
    }
    names.retain(|name| name.ends_with(".toml"));
    names.sort();
    let data = "env!(\"CARGO_MANIFEST_DIR\"), \"/data/\"";
    let entry = |name| format!("({name:?}, include_str!(concat!({data}, {name:?}))),\n");
    let entries: String = names.iter().map(entry).collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("data.rs"), format!("&[{entries}]"))
}
