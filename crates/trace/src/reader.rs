//! Reading a trace. Its memory does not grow with the trace's length.

use std::io::{self, BufRead, BufReader, Read, Seek};

use flate2::read::DeflateDecoder;
use lockstep_compare::{MOST_INPUTS, PassRecord};
use serde::de::DeserializeOwned;

use crate::pass::Passes;
use crate::{
    FOOTER, Footer, HEADER, Header, MOST_BYTES_IN_A_PASS, MOST_ENTRIES, MOST_TEXT_BYTES, PASS,
    RAM_SIZE, Ram, SEED, bytes, damaged, envelope,
};

/// From this version on, a pass states its length and a seed owes nothing to the passes before it.
const SEPARATE_LEVELS: u32 = 3;
/// Inflating is slow in pieces smaller than its window.
const BUFFER_BYTES: usize = 1 << 18;

#[derive(Debug)]
pub enum Entry {
    /// [`Reader::header`] is another from here on.
    Header,
    /// A level has been loaded.
    Seed,
    /// A pass, which ended in this frame.
    Pass {
        frame: u64,
    },
    End(Footer),
}

pub struct Reader {
    stream: BufReader<Box<dyn Read + Send>>,
    version: u32,
    checksum: u32,
    header: Header,
    entries: u32,
    is_seeded: bool,
    last_seed: Box<Ram>,
    passes: Passes,
    /// The bytes of the last pass.
    packed: Vec<u8>,
}

impl Reader {
    /// Refuses a file that is cut off or damaged anywhere.
    pub fn new(file: impl Read + Seek + Send + 'static) -> io::Result<Self> {
        let opened = envelope::open(file)?;
        let stream: Box<dyn Read + Send> = Box::new(DeflateDecoder::new(opened.stream));
        let mut stream = BufReader::with_capacity(BUFFER_BYTES, stream);
        Ok(Self {
            header: header(&mut stream)?,
            stream,
            version: opened.version,
            checksum: opened.checksum,
            entries: 0,
            is_seeded: false,
            last_seed: Box::new([0; RAM_SIZE]),
            passes: Passes::new(Box::new([0; RAM_SIZE])),
            packed: Vec::new(),
        })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Of the whole file.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// Whether [`skip_passes`](Self::skip_passes) is much quicker than reading them.
    pub fn has_separate_levels(&self) -> bool {
        self.version >= SEPARATE_LEVELS
    }

    /// After the last entry. Outside the header's stretches it is as the level began.
    pub fn ram(&self) -> &Ram {
        &self.passes.ram
    }

    /// A pass goes into `record`, with the header's numbers for its loops, steps and inputs.
    pub fn read(&mut self, record: &mut PassRecord) -> io::Result<Entry> {
        if let Some(entry) = self.entry_but_a_pass()? {
            return Ok(entry);
        }
        if !self.has_separate_levels() {
            let frame = self.passes.read(&mut self.stream, record)?;
            return Ok(Entry::Pass { frame });
        }
        read_with_length(&mut self.stream, MOST_BYTES_IN_A_PASS, &mut self.packed)?;
        let mut rest = &self.packed[..];
        match self.passes.read(&mut rest, record) {
            Ok(frame) if rest.is_empty() => Ok(Entry::Pass { frame }),
            Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => Err(error),
            _ => Err(damaged("a pass has another length than it states")),
        }
    }

    /// The next entry that is no pass.
    pub fn skip_passes(&mut self) -> io::Result<Entry> {
        let mut record = PassRecord::default();
        loop {
            match self.entry_but_a_pass()? {
                Some(entry) => return Ok(entry),
                None if self.has_separate_levels() => {
                    read_with_length(&mut self.stream, MOST_BYTES_IN_A_PASS, &mut self.packed)?;
                }
                None => _ = self.passes.read(&mut self.stream, &mut record)?,
            }
        }
    }

    /// `None` leaves the stream at a pass's content.
    fn entry_but_a_pass(&mut self) -> io::Result<Option<Entry>> {
        let kind = bytes::byte(&mut self.stream)?;
        self.entries += u32::from(kind != FOOTER);
        if self.entries > MOST_ENTRIES {
            return Err(io::Error::other(format!(
                "it has over {MOST_ENTRIES} passes"
            )));
        }
        match kind {
            FOOTER => {
                let footer = json(&mut self.stream)?;
                let is_last = self.stream.fill_buf()?.is_empty();
                is_last
                    .then_some(Some(Entry::End(footer)))
                    .ok_or_else(|| damaged("it goes on after its end"))
            }
            HEADER => {
                (self.header, self.is_seeded) = (header(&mut self.stream)?, false);
                Ok(Some(Entry::Header))
            }
            SEED => self.seed().map(|()| Some(Entry::Seed)),
            PASS if self.is_seeded => Ok(None),
            _ => Err(damaged("an entry is out of place")),
        }
    }

    fn seed(&mut self) -> io::Result<()> {
        let mut changes = vec![0; RAM_SIZE];
        self.stream.read_exact(&mut changes)?;
        let apply = |ram: &mut Ram| {
            (ram.iter_mut().zip(changes)).for_each(|(byte, change)| *byte ^= change);
        };
        if self.has_separate_levels() {
            apply(&mut self.last_seed);
            self.passes = Passes::new(self.last_seed.clone());
        } else {
            apply(&mut self.passes.ram);
        }
        self.is_seeded = true;
        Ok(())
    }
}

fn header(stream: &mut impl BufRead) -> io::Result<Header> {
    let header: Header = json(stream)?;
    let is_in_ram = |it: &std::ops::Range<usize>| it.start <= it.end && it.end <= RAM_SIZE;
    if !header.stretches.iter().all(is_in_ram) || header.inputs.len() > MOST_INPUTS {
        return Err(damaged("its header is out of range"));
    }
    Ok(header)
}

fn json<T: DeserializeOwned>(stream: &mut impl BufRead) -> io::Result<T> {
    let mut text = Vec::new();
    read_with_length(stream, MOST_TEXT_BYTES, &mut text)?;
    serde_json::from_slice(&text).map_err(damaged)
}

fn read_with_length(stream: &mut impl BufRead, most: u32, into: &mut Vec<u8>) -> io::Result<()> {
    let length = bytes::number(stream)?;
    if length > most {
        return Err(damaged("an entry is too long"));
    }
    into.resize(length as usize, 0);
    stream.read_exact(into)
}
