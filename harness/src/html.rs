//! What the commands with `--report` share.

use std::io::Write;

use lockstep_media::{AtomicFile, Error};

use crate::exit::Result;

pub use crate::command_line::own as command_line;

pub fn save(mut file: AtomicFile, page: &str) -> Result<()> {
    file.write_all(page.as_bytes())
        .map_err(|error| Error::new(file.path(), format!("cannot be written: {error}")))?;
    Ok(file.commit()?)
}
