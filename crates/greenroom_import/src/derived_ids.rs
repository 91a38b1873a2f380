//! Ids that are made from a line's text, for lines that have no tag.
//!
//! Saves, translations and voice files are keyed by these ids: the recipe must never change.

use std::hash::Hasher;

use fnv::{FnvHashMap, FnvHashSet, FnvHasher};

/// Derived ids are `l` and this many hexadecimal digits. The letter makes them Fluent keys.
const DIGITS: usize = 12;
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

pub(crate) struct DerivedIds {
    taken: FnvHashSet<u64>,
    copies: FnvHashMap<u64, u64>,
}

impl DerivedIds {
    /// `greenroom tag` writes derived ids down, so a later copy of a line must avoid them.
    pub fn avoiding<'a>(tags: impl Iterator<Item = &'a str>) -> Self {
        let digits = tags.filter_map(|tag| tag.strip_prefix('l').filter(|it| it.len() == DIGITS));
        Self {
            taken: digits
                .filter_map(|it| u64::from_str_radix(it, 16).ok())
                .collect(),
            copies: FnvHashMap::default(),
        }
    }

    /// Lines with the very same text in one scope are told apart by their order.
    #[cfg_attr(not(feature = "yarn"), allow(dead_code))]
    pub fn next(&mut self, scope: u64, text: &str) -> u64 {
        let content = hash(scope, text);
        let copy = self.copies.entry(content).or_default();
        loop {
            let id = shorten(content, *copy);
            *copy += 1;
            if self.taken.insert(id) {
                return id;
            }
        }
    }
}

/// Ink's recipe. Its stories are seldom tagged, so it is made quick: it hashes eight bytes at a
/// time, and remembers only one scope.
#[cfg(feature = "ink")]
impl DerivedIds {
    pub fn begin_scope(&mut self) {
        self.copies.clear();
        self.copies.shrink_to(256);
    }

    pub fn next_in_scope(&mut self, scope: u64, text: &str) -> u64 {
        let mix = |state: u64, word: u64| (state.rotate_left(26) ^ word).wrapping_mul(GOLDEN_RATIO);
        let (words, rest) = text.as_bytes().as_chunks::<8>();
        // The rest, padded with 0xFF. A shift is quicker than a loop of unforeseeable length.
        let last = match text.as_bytes().last_chunk() {
            Some(end) => !(!u64::from_le_bytes(*end)).unbounded_shr(64 - 8 * rest.len() as u32),
            None => (rest.iter()).rfold(u64::MAX, |word, byte| word << 8 | u64::from(*byte)),
        };
        let words = words.iter().copied().map(u64::from_le_bytes);
        let content = mix(words.fold(scope, mix), last);
        let copy = self.copies.entry(content).or_default();
        loop {
            *copy += 1;
            let id = shorten(content, *copy);
            if !self.taken.contains(&id) {
                return id;
            }
        }
    }
}

pub(crate) fn written(id: u64) -> String {
    with_written(id, str::to_owned)
}

pub(crate) fn with_written<T>(id: u64, keep: impl FnOnce(&str) -> T) -> T {
    let mut written = [b'l'; DIGITS + 1];
    for (place, digit) in written[1..].iter_mut().rev().enumerate() {
        *digit = b"0123456789abcdef"[(id >> (4 * place)) as usize & 15];
    }
    keep(str::from_utf8(&written).expect("digits are ASCII"))
}

pub(crate) fn scope(name: &str) -> u64 {
    hash(FnvHasher::default().finish(), name)
}

/// FNV-1a, ended by a byte that no UTF-8 text holds.
pub(crate) fn hash(state: u64, text: &str) -> u64 {
    let mut hasher = FnvHasher::with_key(state);
    hasher.write(text.as_bytes());
    hasher.write_u8(0xff);
    hasher.finish()
}

/// Mixes in which copy this is, and keeps the best-mixed bits.
pub(crate) fn shorten(content: u64, copy: u64) -> u64 {
    let mixed = content.wrapping_add(copy.wrapping_mul(GOLDEN_RATIO));
    (mixed ^ (mixed >> 32)).wrapping_mul(GOLDEN_RATIO) >> (64 - 4 * DIGITS)
}
