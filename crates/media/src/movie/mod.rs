//! Recorded input. A movie is read through once when it is opened, so that damage anywhere in it is
//! an error before anything runs, and is then streamed, so that memory does not grow with its length.

mod bk2;
mod bk2_writer;
mod fit;
mod gmv;
mod info;
mod input;
mod input_log;
mod poll_writer;
mod polls;
mod stream;
mod typed;
mod writer;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use bk2::is_bk2;
pub use fit::Fit;
pub use info::{Format, Info, Pace, Port, Start};
pub use input::{Answers, Input, Pad, Switch};
pub use poll_writer::{PollColumns, PollWriter};
pub use stream::Inputs;
pub use writer::{MovieWriter, Recorded};

use crate::archive::{self, Member};
use crate::source::{HEAD, MAX_IN_MEMORY, Source, Stream, too_large};
use crate::{Error, Result, kind};

/// The most inputs in a movie: 46 hours at 60 a second.
pub const MAX_INPUTS: u64 = 10_000_000;
/// Leaves room for a title and notes in the longest movie.
const MAX_LINES: u64 = MAX_INPUTS + 1000;
/// The most bytes of input in a movie, unpacked.
const MAX_BYTES: u64 = 512 << 20;
/// The longest line of a movie in text.
const MAX_LINE: usize = 64 << 10;

/// An opened movie. Cloning one is cheap.
#[derive(Debug, Clone)]
pub struct Movie {
    path: PathBuf,
    info: Info,
    content: Content,
}

#[derive(Debug, Clone)]
enum Content {
    Bk2(bk2::Log),
    Gmv(Source),
    Polls(Source),
    /// Each input, with how many times it repeats.
    Runs(Arc<[(Input, u64)]>),
}

/// Reads one format's inputs in order.
trait Decoder: Send {
    fn next(&mut self) -> Result<Option<Input>>;

    /// See [`Info::ignored_controls`]. Complete once the last input is read.
    fn ignored_controls(&self) -> Vec<String> {
        Vec::new()
    }
}

impl Movie {
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(Source::open(path.as_ref())?, true)
    }

    /// Reads a movie file's bytes. `name` stands for it in messages.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: Vec<u8>) -> Result<Self> {
        Self::read(Source::held(name.as_ref(), bytes), true)
    }

    /// Parses input such as `right*60 right+jump*10`, which holds one input per frame.
    pub fn typed(text: &str) -> Result<Self> {
        const NAME: &str = "--input";
        let runs = typed::parse(text).map_err(|cause| Error::new(NAME, cause))?;
        Self::measured(
            NAME.as_ref(),
            Info::new(Format::Typed, Pace::Frame),
            Content::Runs(runs.into()),
        )
    }

    /// Input made by a program: each input, with how many frames or polls it is held for.
    pub fn from_runs(pace: Pace, runs: impl IntoIterator<Item = (Input, u64)>) -> Result<Self> {
        let content = Content::Runs(runs.into_iter().collect());
        Self::measured("input".as_ref(), Info::new(Format::Typed, pace), content)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn info(&self) -> &Info {
        &self.info
    }

    /// The inputs from the first.
    pub fn inputs(&self) -> Result<Inputs> {
        Ok(Inputs::new(
            self.content.decoder()?,
            &self.path,
            self.info.length,
        ))
    }

    fn read(source: Source, may_be_wrapped: bool) -> Result<Self> {
        let head = source.head()?;
        let (info, content) = if archive::is_zip(&head) {
            let members = archive::members(&source)?;
            if !is_bk2(&members) {
                return Self::read(unwrap(&source, &members, may_be_wrapped)?, false);
            }
            let (info, log) = bk2::open(&source, &members)?;
            if log.member.size > MAX_LINES {
                check_size(&source, log.member.stream()?)?;
            }
            (info, Content::Bk2(log))
        } else if source.len() > MAX_BYTES {
            return Err(too_large(source.path(), MAX_BYTES, "a movie"));
        } else if head.starts_with(gmv::SIGNATURE) {
            (gmv::open(&source)?.0, Content::Gmv(source.clone()))
        } else if polls::has_header(&head) {
            check_size(&source, source.stream()?)?;
            (
                Info::new(Format::Polls, Pace::Poll),
                Content::Polls(source.clone()),
            )
        } else {
            return Err(source.error(why_not_a_movie(head)));
        };
        Self::measured(source.path(), info, content)
    }

    fn measured(path: &Path, mut info: Info, content: Content) -> Result<Self> {
        let mut decoder = content.decoder()?;
        let mut pressed = [Pad::NONE; 2];
        while let Some(input) = decoder.next()? {
            info.length += 1;
            info.switches += u64::from(input.switch.is_some());
            info.answers += u64::from(!input.answers.is_empty());
            pressed = [pressed[0] | input.pads[0], pressed[1] | input.pads[1]];
            if info.length > MAX_INPUTS {
                return Err(too_long(path));
            }
        }
        if info.length == 0 {
            return Err(Error::new(path, "the movie holds no input"));
        }
        if matches!(info.format, Format::Polls | Format::Typed) {
            let port = |pad: Pad| {
                if pad.needs_six_buttons() {
                    Port::SixButton
                } else {
                    Port::ThreeButton
                }
            };
            info.ports = pressed.map(port);
        }
        info.ignored_controls = decoder.ignored_controls();
        Ok(Self {
            path: path.to_owned(),
            info,
            content,
        })
    }
}

impl Content {
    fn decoder(&self) -> Result<Box<dyn Decoder>> {
        Ok(match self {
            Self::Bk2(log) => Box::new(input_log::Reader::new(log)?),
            Self::Gmv(source) => Box::new(gmv::open(source)?.1),
            Self::Polls(source) => Box::new(polls::Reader::new(source)?),
            Self::Runs(runs) => Box::new(typed::Reader::new(Arc::clone(runs))),
        })
    }
}

pub(crate) fn starts_like_movie(head: &[u8]) -> bool {
    head.starts_with(gmv::SIGNATURE) || polls::has_header(head)
}

/// The movies in a zip that is not one itself, which is how TASVideos hands them out.
pub(crate) fn zipped_movies(members: &[Member]) -> Vec<&Member> {
    let is_movie = |head: Vec<u8>| {
        starts_like_movie(&head) || archive::is_zip(&head) && bk2::starts_like_bk2(&head)
    };
    members
        .iter()
        .filter(|member| member.head(HEAD / 8).is_ok_and(is_movie))
        .collect()
}

fn unwrap(source: &Source, members: &[Member], allowed: bool) -> Result<Source> {
    match zipped_movies(members)[..] {
        [movie] if allowed => Ok(Source::held(
            source.path(),
            movie.read(MAX_IN_MEMORY, "a zipped movie")?,
        )),
        [first, second, ..] => Err(source.error(format!(
            "the zip holds several movies ({}, {}): unpack the one you want",
            first.name, second.name
        ))),
        _ if members.iter().any(|member| member.name.starts_with("xl/")) => {
            Err(source.error("this is a spreadsheet: save it as CSV"))
        }
        _ => Err(source.error("not a movie: the zip holds no \"Input Log.txt\"")),
    }
}

/// Refuses a file past the limits, in a fraction of the time that parsing it would take.
fn check_size(source: &Source, mut stream: Stream) -> Result<()> {
    let failed = |error| source.failed(error);
    let mut buffer = vec![0; 1 << 16];
    let (mut bytes, mut line_feeds, mut returns) = (0, 0, 0);
    while let count @ 1.. = stream.read(&mut buffer).map_err(failed)? {
        bytes += count as u64;
        line_feeds += memchr::memchr_iter(b'\n', &buffer[..count]).count() as u64;
        returns += memchr::memchr_iter(b'\r', &buffer[..count]).count() as u64;
        if bytes > MAX_BYTES {
            return Err(too_large(source.path(), MAX_BYTES, "a movie"));
        } else if line_feeds.max(returns) > MAX_LINES {
            return Err(too_long(source.path()));
        }
    }
    Ok(())
}

fn too_long(path: &Path) -> Error {
    Error::new(
        path,
        format!("too long: the limit for a movie is {MAX_INPUTS} inputs"),
    )
}

fn why_not_a_movie(head: Vec<u8>) -> String {
    if let Some(what) = kind::foreign(&head) {
        format!("not a movie, but {what}")
    } else if kind::is_disc(&head) || crate::rom::Layout::detect(&head).is_some() {
        "this is a game, not a movie: the game comes first, then the movie".into()
    } else {
        "not a movie: it is neither a .bk2, a .tasproj, a .gmv nor a table with a pad1 column"
            .into()
    }
}
