//! A hash that never changes between versions or platforms, because saves, lock files and the
//! names of recordings hold it: FNV-1a, folded to 48 bits.

use std::{
    fmt::{self, Write},
    hash::Hasher,
};

use fnv::FnvHasher;

/// The hash of these bytes, as twelve hexadecimal digits.
pub fn fingerprint(bytes: &[u8]) -> String {
    format!("{:012x}", Fingerprint::new().with_bytes(bytes).finish())
}

#[derive(Clone, Copy)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub fn new() -> Self {
        Self(FnvHasher::default().finish())
    }

    /// Adds one field.
    pub fn with(mut self, field: impl fmt::Display) -> Self {
        // Writing to a hash cannot fail.
        let _ = write!(self, "{field}\0");
        self
    }

    fn with_bytes(self, bytes: &[u8]) -> Self {
        let mut hasher = FnvHasher::with_key(self.0);
        hasher.write(bytes);
        Self(hasher.finish())
    }

    /// Few enough bits to survive a format that keeps every number as a float.
    pub fn finish(self) -> u64 {
        (self.0 ^ (self.0 >> 48)) & ((1 << 48) - 1)
    }
}

impl Write for Fingerprint {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        *self = self.with_bytes(text.as_bytes());
        Ok(())
    }
}
