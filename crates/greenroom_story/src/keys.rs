//! The ids of lines and messages. A large story has hundreds of thousands, so they lie end to end.

use std::{
    hash::BuildHasher,
    ops::{Index, IndexMut},
    sync::OnceLock,
};

use foldhash::fast::FixedState;
use hashbrown::{HashTable, hash_table::Entry};

use crate::{
    LineId,
    arena::{Ix, KeyIx, LineIx},
};

/// A set of names, in the order in which they came.
#[derive(Default)]
pub(crate) struct Names {
    text: String,
    ends: Vec<u32>,
    table: HashTable<KeyIx>,
}

fn hash(name: &str) -> u64 {
    FixedState::default().hash_one(name)
}

fn slice<'a>(text: &'a str, ends: &[u32], key: KeyIx) -> &'a str {
    let start = key.get().checked_sub(1).map_or(0, |before| ends[before]);
    &text[start as usize..ends[key.get()] as usize]
}

impl Names {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, key: KeyIx) -> &str {
        slice(&self.text, &self.ends, key)
    }

    pub fn find(&self, name: &str) -> Option<KeyIx> {
        let found = self.table.find(hash(name), |key| self.get(*key) == name);
        found.copied()
    }

    pub fn reserve(&mut self, more: usize) {
        let Self { text, ends, table } = self;
        table.reserve(more, |key| hash(slice(text, ends, *key)));
        ends.reserve(more);
    }

    /// Its index, which is the next one unless it is here already.
    pub fn insert(&mut self, name: &str) -> KeyIx {
        let Self { text, ends, table } = self;
        let of = |key: &KeyIx| slice(text, ends, *key);
        match table.entry(hash(name), |key| of(key) == name, |key| hash(of(key))) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(place) => {
                let key = *place.insert(KeyIx::new(ends.len())).get();
                text.push_str(name);
                ends.push(u32::try_from(text.len()).expect("memory runs out first"));
                key
            }
        }
    }
}

const GROUP: usize = 16;

/// Every id that has text or a line, with that line.
#[derive(Default)]
pub(crate) struct Keys {
    pub names: Names,
    lines: Vec<Option<LineIx>>,
    /// Each is made when it is first asked for, as most never are.
    shared: Vec<OnceLock<Box<[OnceLock<LineId>; GROUP]>>>,
}

impl Keys {
    pub fn find(&self, name: &str) -> Option<KeyIx> {
        self.names.find(name)
    }

    pub fn reserve(&mut self, more: usize) {
        self.names.reserve(more);
        self.lines.reserve(more);
    }

    /// Mentioning a name makes its key.
    pub fn mention(&mut self, name: &str) -> KeyIx {
        let key = self.names.insert(name);
        if key.get() == self.lines.len() {
            self.lines.push(None);
            let groups = self.lines.len().div_ceil(GROUP);
            self.shared.resize_with(groups, OnceLock::new);
        }
        key
    }

    pub fn name(&self, key: KeyIx) -> &LineId {
        let empty = || Box::new([const { OnceLock::new() }; GROUP]);
        let group = self.shared[key.get() / GROUP].get_or_init(empty);
        group[key.get() % GROUP].get_or_init(|| self.names.get(key).into())
    }

    pub fn indices(&self) -> impl Iterator<Item = KeyIx> + use<> {
        (0..self.lines.len()).map(KeyIx::new)
    }
}

impl Index<KeyIx> for Keys {
    type Output = Option<LineIx>;

    fn index(&self, key: KeyIx) -> &Self::Output {
        &self.lines[key.get()]
    }
}

impl IndexMut<KeyIx> for Keys {
    fn index_mut(&mut self, key: KeyIx) -> &mut Self::Output {
        &mut self.lines[key.get()]
    }
}
