//! Writes a movie in the format that its name asks for.

use std::path::Path;

use super::bk2_writer::Bk2Writer;
use super::{Input, PollColumns, PollWriter, Port};
use crate::{Result, Rom};

/// What a movie is played on. A poll movie keeps none of it.
#[derive(Debug, Clone, Copy)]
pub struct Recorded<'a> {
    /// `None` for a disc.
    pub rom: Option<&'a Rom>,
    pub ports: [Port; 2],
    /// Whether the console is Japanese, and whether it runs at 50 Hz. `None` leaves it to the game.
    pub region: Option<(bool, bool)>,
    /// The inputs start in a level, where a movie of any format gives one to each poll.
    pub in_level: bool,
}

/// A `.bk2` if the name ends so, and otherwise a poll movie. It takes that name at
/// [`finish`](Self::finish).
pub struct MovieWriter(Out);

enum Out {
    Polls(PollWriter),
    Bk2(Box<Bk2Writer>),
}

impl MovieWriter {
    pub fn create(path: &Path, columns: PollColumns, recorded: Recorded) -> Result<Self> {
        Ok(Self(if Self::is_bk2(path) {
            Out::Bk2(Bk2Writer::create(path, recorded)?.into())
        } else {
            Out::Polls(PollWriter::create(path, columns)?)
        }))
    }

    pub fn is_bk2(path: &Path) -> bool {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("bk2"))
    }

    /// Takes one poll's input. From power-on, a `.bk2` puts it in its `frame`, or else in the next.
    pub fn write(&mut self, poll: &Input) -> Result<()> {
        match &mut self.0 {
            Out::Polls(out) => out.write(poll),
            Out::Bk2(out) => out.write(poll),
        }
    }

    pub fn finish(self) -> Result<()> {
        match self.0 {
            Out::Polls(out) => out.finish(),
            Out::Bk2(out) => out.finish(),
        }
    }
}
