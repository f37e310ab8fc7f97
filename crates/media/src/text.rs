//! Text as editors and spreadsheets save it, and text made safe to show.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use crate::Result;
use crate::source::{Source, Stream, peek, read_whole};

/// Reads a text file of at most `limit` bytes: UTF-8 or UTF-16, with or without a byte-order mark.
/// Every line ending becomes `\n`, and bytes of another encoding become U+FFFD.
pub fn read(path: &Path, limit: u64, what: &str) -> Result<String> {
    let source = Source::open(path)?;
    Ok(decode(&read_whole(path, source.reader()?, limit, what)?))
}

/// [`read`] for a file that may be gzipped. The limit is on what it unpacks to.
pub fn read_unpacked(path: &Path, limit: u64, what: &str) -> Result<String> {
    Ok(decode(&read_bytes(path, limit, what)?))
}

/// The bytes that [`read_unpacked`] decodes.
pub fn read_bytes(path: &Path, limit: u64, what: &str) -> Result<Vec<u8>> {
    read_whole(path, Source::open(path)?.stream()?, limit, what)
}

/// [`read`] for bytes that are already in memory.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = Vec::new();
    let read = as_utf8(Cursor::new(bytes.to_vec())).and_then(|mut all| all.read_to_end(&mut text));
    if read.is_err() {
        text.extend("\u{FFFD}".bytes());
    }
    String::from_utf8_lossy(&text)
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// Spells out control characters, so that text from a file cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// A short quotation of a user's text, for a message.
pub fn quote(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let start: String = text.chars().take(40).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("\"{}{more}\"", printable(&start))
}

/// Drops padding, and the marks that make a spreadsheet keep a cell as text.
pub fn bare_cell(mut cell: &[u8]) -> &[u8] {
    loop {
        cell = match cell.trim_ascii() {
            [b'=', b'"', inner @ .., b'"'] | [b'"', inner @ .., b'"'] | [b'\'', inner @ ..] => {
                inner
            }
            [0xC2, 0xA0, inner @ ..] | [inner @ .., 0xC2, 0xA0] => inner,
            bare => return bare,
        };
    }
}

/// The stream without a byte-order mark, and converted if it is UTF-16.
pub(crate) fn as_utf8(stream: impl Read + Send + 'static) -> io::Result<Stream> {
    let (head, mut stream) = peek(stream, 4)?;
    let (mark, unit): (usize, Option<Unit>) = match head[..] {
        [0xEF, 0xBB, 0xBF, ..] => (3, None),
        [0xFF, 0xFE, ..] => (2, Some(u16::from_le_bytes)),
        [0xFE, 0xFF, ..] => (2, Some(u16::from_be_bytes)),
        [1..=255, 0, 1..=255, 0] => (0, Some(u16::from_le_bytes)),
        [0, 1..=255, 0, 1..=255] => (0, Some(u16::from_be_bytes)),
        _ => (0, None),
    };
    stream.read_exact(&mut [0; 3][..mark])?;
    Ok(match unit {
        Some(unit) => Box::new(Utf16 {
            inner: BufReader::new(stream),
            unit,
            ready: Cursor::default(),
        }),
        None => stream,
    })
}

type Unit = fn([u8; 2]) -> u16;

struct Utf16 {
    inner: BufReader<Stream>,
    unit: Unit,
    ready: Cursor<Vec<u8>>,
}

impl Utf16 {
    fn refill(&mut self) -> io::Result<()> {
        let mut units = Vec::new();
        let mid_pair = |units: &[u16]| matches!(units.last(), Some(0xD800..0xDC00));
        while (units.len() < 4096 || units.len() == 4096 && mid_pair(&units))
            && !self.inner.fill_buf()?.is_empty()
        {
            let mut pair = [0; 2];
            self.inner.read_exact(&mut pair)?;
            units.push((self.unit)(pair));
        }
        self.ready = Cursor::new(String::from_utf16_lossy(&units).into_bytes());
        Ok(())
    }
}

impl Read for Utf16 {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.fill_buf()?.is_empty() {
            self.refill()?;
        }
        self.ready.read(buffer)
    }
}
