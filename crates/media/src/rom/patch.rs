//! IPS and BPS patches, applied in memory.

use std::path::Path;

use super::{Catalogue, MAX_SIZE, Rom};
use crate::source::{MAX_IN_MEMORY, Source, read_whole};
use crate::{Result, archive};

const IPS: &[u8] = b"PATCH";
const IPS_END: &[u8] = b"EOF";
const BPS: &[u8] = b"BPS1";
/// The checksums of the source, the target and the patch.
const BPS_FOOTER: usize = 12;
const TRUNCATED: &str = "truncated: the patch ends too soon";
const DAMAGED: &str = "damaged: the patch copies from outside the ROM";

/// A patch, read but not yet applied.
#[derive(Debug, Clone)]
pub struct Patch {
    source: Source,
    bytes: Vec<u8>,
}

impl Patch {
    /// Reads a patch: plain, gzipped, or as the one patch in a zip.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(Source::open(path.as_ref())?)
    }

    /// `name` stands for the patch in messages.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: Vec<u8>) -> Result<Self> {
        Self::read(Source::held(name.as_ref(), bytes))
    }

    fn read(source: Source) -> Result<Self> {
        let is_patch = |head: &[u8]| head.starts_with(IPS) || head.starts_with(BPS);
        let head = source.head()?;
        let bytes = if archive::is_zip(&head) {
            let mut members = archive::members(&source)?;
            members.retain(|it| it.head(8).is_ok_and(|head| is_patch(&head)));
            match &members[..] {
                [only] => only.read(MAX_IN_MEMORY, "a patch")?,
                [] => return Err(source.error("the zip holds no IPS or BPS patch")),
                _ => return Err(source.error("the zip holds several patches: unpack one")),
            }
        } else if is_patch(&head) {
            read_whole(source.path(), source.stream()?, MAX_IN_MEMORY, "a patch")?
        } else {
            return Err(source.error("not an IPS or BPS patch"));
        };
        Ok(Self { source, bytes })
    }

    /// The CRC-32 of the image that it was made for. Only BPS says.
    pub fn source_crc32(&self) -> Option<u32> {
        let (_, footer) = self.bytes.strip_prefix(BPS)?.split_last_chunk::<12>()?;
        footer.first_chunk().copied().map(u32::from_le_bytes)
    }

    /// The patched image, which goes by the patch's name.
    pub fn apply(&self, rom: &Rom, catalogue: &Catalogue) -> Result<Rom> {
        let patched = match self.bytes.strip_prefix(IPS) {
            Some(records) => ips(Reader(records), rom.bytes()),
            None => self.bps(rom, catalogue),
        };
        let patched = patched.map_err(|cause| self.source.error(cause))?;
        Ok(Rom {
            unpatched: Some(rom.unpatched().unwrap_or(rom.path()).into()),
            ..Rom::from_bytes(self.source.path(), patched, catalogue)?
        })
    }

    fn bps(&self, rom: &Rom, catalogue: &Catalogue) -> Result<Vec<u8>, String> {
        let (body, footer) = self.bytes[BPS.len()..]
            .split_last_chunk::<BPS_FOOTER>()
            .ok_or(TRUNCATED)?;
        let [source, target, own] =
            [0, 1, 2].map(|it| u32::from_le_bytes(footer.as_chunks().0[it]));
        if crc32fast::hash(&self.bytes[..self.bytes.len() - 4]) != own {
            return Err("damaged or truncated: the patch's checksum is wrong".into());
        }
        if rom.crc32() != source {
            let wanted = catalogue.by_hash(&format!("{source:08x}")).map_or_else(
                || format!("the ROM with CRC-32 {source:08X}"),
                ToString::to_string,
            );
            let (path, crc) = (rom.path().display(), rom.crc32());
            return Err(format!(
                "this patch is for {wanted}, and {path} has CRC-32 {crc:08X}"
            ));
        }
        let patched = bps_actions(Reader(body), rom.bytes())?;
        if crc32fast::hash(&patched) != target {
            return Err("damaged: the patched ROM's checksum is wrong".into());
        }
        Ok(patched)
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], String> {
        Ok(self.0.split_off(..count).ok_or(TRUNCATED)?)
    }

    fn big_endian(&mut self, size: usize) -> Result<usize, String> {
        let bytes = self.take(size)?.iter();
        Ok(bytes.fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// BPS's numbers have seven bits to a byte, and only one spelling each.
    fn varying(&mut self) -> Result<usize, String> {
        let mut number = 0;
        for shift in (0..28).step_by(7) {
            let byte = self.big_endian(1)?;
            number += (byte & 0x7F) << shift;
            if byte >= 0x80 {
                return Ok(number);
            }
            number += 0x80 << shift;
        }
        Err(too_large())
    }

    fn moved(&mut self, position: usize) -> Result<usize, String> {
        let step = self.varying()?;
        let moved = match step % 2 {
            0 => position.checked_add(step / 2),
            _ => position.checked_sub(step / 2),
        };
        Ok(moved.ok_or(DAMAGED)?)
    }
}

fn too_large() -> String {
    format!("too large: the limit for a ROM is {} MiB", MAX_SIZE >> 20)
}

fn ips(mut records: Reader, source: &[u8]) -> Result<Vec<u8>, String> {
    let mut image = source.to_vec();
    // A record at $454F46 begins like the end, but is longer than what can follow that.
    while !(records.0.starts_with(IPS_END) && matches!(records.0.len(), 3 | 6)) {
        let start = records.big_endian(3)?;
        let bytes = match records.big_endian(2)? {
            0 => {
                let count = records.big_endian(2)?;
                records.take(1)?.repeat(count)
            }
            count => records.take(count)?.to_vec(),
        };
        let end = start + bytes.len();
        if end as u64 > MAX_SIZE {
            return Err(too_large());
        }
        image.resize(image.len().max(end), 0);
        image[start..end].copy_from_slice(&bytes);
    }
    records.take(IPS_END.len())?;
    if let Ok(size) = records.big_endian(3) {
        image.truncate(size);
    }
    Ok(image)
}

fn bps_actions(mut actions: Reader, source: &[u8]) -> Result<Vec<u8>, String> {
    let (_, size, metadata) = (actions.varying()?, actions.varying()?, actions.varying()?);
    actions.take(metadata)?;
    if size as u64 > MAX_SIZE {
        return Err(too_large());
    }
    let (mut image, mut in_source, mut in_image) = (Vec::with_capacity(size), 0, 0);
    while !actions.0.is_empty() {
        let action = actions.varying()?;
        let count = action / 4 + 1;
        if image.len() + count > size {
            return Err("damaged: the patch writes past the size that it gives".into());
        }
        let of_source = |start: usize| source.get(start..start + count).ok_or(DAMAGED);
        match action % 4 {
            0 => image.extend(of_source(image.len())?),
            1 => image.extend(actions.take(count)?),
            2 => {
                in_source = actions.moved(in_source)?;
                image.extend(of_source(in_source)?);
                in_source += count;
            }
            _ => {
                in_image = actions.moved(in_image)?;
                // A copy may run on into what it has just written.
                for _ in 0..count {
                    image.push(*image.get(in_image).ok_or(DAMAGED)?);
                    in_image += 1;
                }
            }
        }
    }
    Ok(image)
}
