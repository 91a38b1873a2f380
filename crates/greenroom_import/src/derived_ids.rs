//! Ids that are made from a line's text, for lines that have no tag.
//!
//! Saves, translations and voice files are keyed by these ids: the recipe must never change.

use std::collections::{HashMap, HashSet};
use std::hash::Hasher;

use fnv::FnvHasher;

/// Derived ids are `l` and this many hexadecimal digits. The letter makes them Fluent keys.
const DIGITS: usize = 12;

pub(crate) struct DerivedIds {
    taken: HashSet<u64>,
    copies: HashMap<u64, u64>,
}

impl DerivedIds {
    /// `greenroom tag` writes derived ids down, so a later copy of a line must avoid them.
    pub fn avoiding<'a>(tags: impl Iterator<Item = &'a str>) -> Self {
        let digits = tags.filter_map(|tag| tag.strip_prefix('l').filter(|it| it.len() == DIGITS));
        Self {
            taken: digits
                .filter_map(|it| u64::from_str_radix(it, 16).ok())
                .collect(),
            copies: HashMap::new(),
        }
    }

    /// Lines with the very same text in one scope are told apart by their order.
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

pub(crate) fn written(id: u64) -> String {
    format!("l{id:0DIGITS$x}")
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
fn shorten(content: u64, copy: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = content.wrapping_add(copy.wrapping_mul(GOLDEN_RATIO));
    (mixed ^ (mixed >> 32)).wrapping_mul(GOLDEN_RATIO) >> (64 - 4 * DIGITS)
}
