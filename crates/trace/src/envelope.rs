//! What is around the compressed stream: a signature and a version, then a length and a checksum.

use std::io::{self, Read, Seek, Take, Write};

use crate::damaged;

const SIGNATURE: &[u8; 16] = b"Lockstep trace\n\x1A";
const VERSION: u32 = 3;
const HEAD: u64 = 20;
const TAIL: u64 = 12;
const MOST_BYTES: u64 = 1 << 30;

pub struct Sealer<W> {
    out: W,
    checksum: crc32fast::Hasher,
    length: u64,
}

impl<W: Write> Sealer<W> {
    pub fn new(out: W) -> io::Result<Self> {
        let mut sealer = Self {
            out,
            checksum: Default::default(),
            length: 0,
        };
        sealer.write_all(SIGNATURE)?;
        sealer.write_all(&VERSION.to_le_bytes())?;
        Ok(sealer)
    }

    pub fn seal(mut self) -> io::Result<W> {
        self.out.write_all(&self.length.to_le_bytes())?;
        self.out
            .write_all(&self.checksum.finalize().to_le_bytes())?;
        Ok(self.out)
    }
}

impl<W: Write> Write for Sealer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.length += bytes.len() as u64;
        if self.length + TAIL > MOST_BYTES {
            return Err(too_large());
        }
        self.checksum.update(bytes);
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn too_large() -> io::Error {
    io::Error::other("a trace may have at most 1 GiB")
}

pub struct Opened<R> {
    pub version: u32,
    pub checksum: u32,
    pub stream: Take<R>,
}

/// Checks the whole file before any of it is believed.
pub fn open<R: Read + Seek>(mut file: R) -> io::Result<Opened<R>> {
    let mut head = Vec::new();
    file.by_ref().take(HEAD).read_to_end(&mut head)?;
    let Some(version) = head.strip_prefix(SIGNATURE) else {
        return Err(io::Error::other(if head.starts_with(b"version https://") {
            "a Git LFS pointer: run `git lfs pull`"
        } else {
            "not a trace: `lockstep record` writes one"
        }));
    };
    let cut_off = || io::Error::other("truncated or damaged: the trace's end is missing");
    let version = u32::from_le_bytes(version.try_into().map_err(|_| cut_off())?);
    if !(1..=VERSION).contains(&version) {
        return Err(io::Error::other(format!(
            "a trace of version {version}, and this release reads up to {VERSION}"
        )));
    }
    let size = file.seek(io::SeekFrom::End(0))?;
    if size > MOST_BYTES {
        return Err(too_large());
    }
    let length = size
        .checked_sub(TAIL)
        .filter(|&it| it >= HEAD)
        .ok_or_else(cut_off)?;
    let (mut stated, mut checksum) = ([0; 8], [0; 4]);
    file.seek(io::SeekFrom::Start(length))?;
    file.read_exact(&mut stated)?;
    file.read_exact(&mut checksum)?;
    if u64::from_le_bytes(stated) != length {
        return Err(cut_off());
    }
    file.rewind()?;
    let mut summed = Sealer {
        out: io::sink(),
        checksum: Default::default(),
        length: 0,
    };
    io::copy(&mut file.by_ref().take(length), &mut summed)?;
    let checksum = u32::from_le_bytes(checksum);
    if summed.checksum.finalize() != checksum {
        return Err(damaged("its checksum is wrong"));
    }
    file.seek(io::SeekFrom::Start(HEAD))?;
    Ok(Opened {
        version,
        checksum,
        stream: file.take(length - HEAD),
    })
}
