//! Flat storage with typed indices, so that a large story is a few allocations.

use std::{
    collections::HashMap,
    marker::PhantomData,
    ops::{Index, IndexMut},
};

pub(crate) type Map<K, V> = indexmap::IndexMap<K, V, foldhash::fast::FixedState>;
pub(crate) type Set<K> = indexmap::IndexSet<K, foldhash::fast::FixedState>;

/// An index into one kind of arena.
pub(crate) trait Ix: Copy {
    fn new(index: usize) -> Self;
    fn get(self) -> usize;
}

macro_rules! indices {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) struct $name(u32);

        impl Ix for $name {
            fn new(index: usize) -> Self {
                Self(u32::try_from(index).expect("memory runs out before indices do"))
            }

            fn get(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

indices!(
    NodeIx, ArmIx, LineIx, KeyIx, TalkIx, SpeakerIx, LabelIx, OpIx, FactIx, FunctionIx, LocalIx,
    AnchorIx, GoIx
);

/// A list that only its own kind of index can read.
#[derive(Clone, Debug)]
pub(crate) struct Arena<I, T> {
    pub items: Vec<T>,
    index: PhantomData<I>,
}

impl<I, T> Default for Arena<I, T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            index: PhantomData,
        }
    }
}

impl<I: Ix, T> Arena<I, T> {
    /// The index that the next item will get.
    pub fn end(&self) -> I {
        I::new(self.items.len())
    }

    #[inline]
    pub fn push(&mut self, item: T) -> I {
        let index = self.end();
        self.items.push(item);
        index
    }

    pub fn indices(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.items.len()).map(I::new)
    }
}

impl<I: Ix, T> Index<I> for Arena<I, T> {
    type Output = T;

    fn index(&self, index: I) -> &T {
        &self.items[index.get()]
    }
}

impl<I: Ix, T> IndexMut<I> for Arena<I, T> {
    fn index_mut(&mut self, index: I) -> &mut T {
        &mut self.items[index.get()]
    }
}

/// Items that can be found by name as well as by index. Mentioning a name makes its item.
#[derive(Clone, Debug)]
pub(crate) struct Table<I, K, T> {
    pub items: Map<K, T>,
    index: PhantomData<I>,
}

impl<I, K, T> Default for Table<I, K, T> {
    fn default() -> Self {
        Self {
            items: Map::default(),
            index: PhantomData,
        }
    }
}

impl<I: Ix, K, T: Default> Table<I, K, T>
where
    K: std::hash::Hash + Eq + std::borrow::Borrow<str> + for<'a> From<&'a str>,
{
    pub fn find(&self, name: &str) -> Option<I> {
        self.items.get_index_of(name).map(I::new)
    }

    pub fn mention(&mut self, name: &str) -> I {
        let found = self.find(name);
        found.unwrap_or_else(|| I::new(self.items.insert_full(name.into(), T::default()).0))
    }

    /// As `mention`, but quicker for a name that is probably new.
    pub fn introduce(&mut self, name: &str) -> I {
        let entry = self.items.entry(name.into());
        let index = entry.index();
        entry.or_default();
        I::new(index)
    }

    pub fn name(&self, index: I) -> &K {
        self.items
            .get_index(index.get())
            .expect("indices come from this table")
            .0
    }

    pub fn indices(&self) -> impl Iterator<Item = I> + use<I, K, T> {
        (0..self.items.len()).map(I::new)
    }
}

impl<I: Ix, K, T> Index<I> for Table<I, K, T> {
    type Output = T;

    fn index(&self, index: I) -> &T {
        &self.items[index.get()]
    }
}

impl<I: Ix, K, T> IndexMut<I> for Table<I, K, T> {
    fn index_mut(&mut self, index: I) -> &mut T {
        &mut self.items[index.get()]
    }
}

/// Finds short names again without following a pointer to their text, which in a large story has
/// usually left the processor's cache.
pub(crate) struct ShortNames<I>(HashMap<[u8; 16], I, foldhash::fast::FixedState>);

impl<I> Default for ShortNames<I> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<I: Ix> ShortNames<I> {
    pub fn get_or(&mut self, name: &str, find: impl FnOnce() -> I) -> I {
        if name.len() > 16 {
            return find();
        }
        // No text holds the byte 0xFF, so the padding cannot be mistaken for part of a name.
        let padded = (name.bytes()).fold(u128::MAX, |key, byte| key << 8 | u128::from(byte));
        *self.0.entry(padded.to_le_bytes()).or_insert_with(find)
    }
}

/// A stretch of a shared list.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Run {
    start: u32,
    end: u32,
}

impl Run {
    pub fn append<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = list.len() as u32;
        list.extend(items);
        Self {
            start,
            end: list.len() as u32,
        }
    }

    pub fn of<T>(self, list: &[T]) -> &[T] {
        &list[self.start as usize..self.end as usize]
    }
}
