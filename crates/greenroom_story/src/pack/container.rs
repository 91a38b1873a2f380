//! The frame of a pack: a header, blocks of records, and a last block of the base locale's text.
//!
//! The header is `MAGIC`, then the version, the length of the rest and its CRC-32. Each block is
//! followed by its length. All four numbers are little-endian `u32`s. The first block lies last, so
//! that the reader can let go of the file as the story grows, and keep what is left as its text.

use super::{Flaw, ensure};
use crate::{Diagnostic, limits};

/// As PNG's does, it changes if the file is handled as text.
const MAGIC: &[u8; 12] = b"\x89Greenroom\r\n";
const VERSION: u32 = 1;
pub(super) const HEADER: usize = MAGIC.len() + 12;
const CHECKED_A_STEP: usize = 1024 * 1024;

pub(super) fn too_large() -> Diagnostic {
    let limit = limits::PACK_BYTES / (1024 * 1024);
    let message = format!("this pack is larger than the limit of {limit} MiB");
    Diagnostic::error("limit", message).with_remedy("split the story, and pack each part")
}

impl From<Flaw> for Diagnostic {
    fn from(Flaw(flaw): Flaw) -> Self {
        Self::error("pack-damaged", format!("this pack is damaged: {flaw}"))
            .with_remedy("copy it again, or make it again with `greenroom pack`")
    }
}

pub(super) fn seal(blocks: &[Vec<u8>]) -> Result<Vec<u8>, Diagnostic> {
    let length: usize = blocks.iter().map(|block| block.len() + 4).sum();
    if HEADER + length > limits::PACK_BYTES {
        return Err(too_large());
    }
    let mut file = Vec::with_capacity(HEADER + length);
    file.extend(MAGIC);
    file.extend([VERSION, length as u32, 0].map(u32::to_le_bytes).concat());
    for block in blocks.iter().rev() {
        file.extend(block);
        file.extend((block.len() as u32).to_le_bytes());
    }
    let checksum = crc32fast::hash(&file[HEADER..]);
    file[HEADER - 4..HEADER].copy_from_slice(&checksum.to_le_bytes());
    Ok(file)
}

/// What is left of a file that is being read.
pub(super) struct Container {
    bytes: Vec<u8>,
    checksum: u32,
    hasher: crc32fast::Hasher,
    hashed: usize,
}

impl Container {
    pub fn open(bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        const CUT: &str = "it has been cut short";
        let Some(rest) = bytes.strip_prefix(MAGIC) else {
            ensure(!MAGIC.starts_with(&bytes), CUT)?;
            return Err(Diagnostic::error("not-a-pack", "this is not a packed story").with_remedy(
                "make it with `greenroom pack`; check that nothing has changed its line endings, \
                 or put a web page or a Git LFS pointer in its place",
            ));
        };
        let mut numbers = rest.as_chunks().0.iter().map(|it| u32::from_le_bytes(*it));
        let mut next = || numbers.next().ok_or(Flaw(CUT));
        let version = next()?;
        if version > VERSION {
            let message = format!(
                "this pack is version {version}, and this Greenroom reads version {VERSION}"
            );
            return Err(Diagnostic::error("version", message).with_remedy(
                "update Greenroom, or pack the story with the `greenroom` of the game's version",
            ));
        }
        let (length, checksum) = (next()? as usize, next()?);
        if bytes.len() > limits::PACK_BYTES {
            return Err(too_large());
        }
        ensure(version > 0, "it has no version")?;
        ensure(length <= bytes.len() - HEADER, CUT)?;
        ensure(length == bytes.len() - HEADER, "it goes on past its end")?;
        Ok(Self {
            bytes,
            checksum,
            hasher: crc32fast::Hasher::new(),
            hashed: HEADER,
        })
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Adds a stretch to the checksum, and says whether that was the last.
    pub fn check_more(&mut self) -> Result<bool, Flaw> {
        let end = self.len().min(self.hashed + CHECKED_A_STEP);
        self.hasher.update(&self.bytes[self.hashed..end]);
        self.hashed = end;
        if end < self.len() {
            return Ok(false);
        }
        let found = self.hasher.clone().finalize();
        ensure(found == self.checksum, "its checksum does not match")?;
        Ok(true)
    }

    /// Reads the next block and drops it. With only the text left, it gives that, after the header.
    pub fn take_block(
        &mut self,
        read: impl FnOnce(&[u8]) -> Result<(), Flaw>,
    ) -> Result<Option<Vec<u8>>, Flaw> {
        let split = || {
            let (rest, length) = self.bytes[HEADER..].split_last_chunk()?;
            let start = rest
                .len()
                .checked_sub(u32::from_le_bytes(*length) as usize)?;
            Some((start, &rest[start..]))
        };
        let (start, block) = split().ok_or(Flaw("a block has the wrong length"))?;
        if start == 0 {
            self.bytes.truncate(self.len() - 4);
            return Ok(Some(std::mem::take(&mut self.bytes)));
        }
        read(block)?;
        self.bytes.truncate(HEADER + start);
        // Seldom, as some allocators copy what is kept.
        if self.len() < self.bytes.capacity() / 8 * 7 {
            self.bytes.shrink_to_fit();
        }
        Ok(None)
    }
}
