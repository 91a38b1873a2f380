//! Lists: sets of named, numbered items, which may come from several declarations.

use std::{cmp::Ordering, fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::Datum;
use crate::{arena::Map, code::Code};

/// The order of the fields is the order of the items.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Item {
    pub number: i32,
    pub list: Arc<str>,
    pub name: Arc<str>,
}

/// The items of one declared list, by name and in the order written.
pub(crate) type Declared = Map<Arc<str>, Item>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct List {
    /// In order, and each once.
    pub items: Vec<Item>,
    /// The declared lists that it belongs to while it is empty.
    #[serde(default)]
    of: Vec<Arc<str>>,
}

impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, item) in self.items.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { ", " }, item.name)?;
        }
        Ok(())
    }
}

impl FromIterator<Item> for List {
    fn from_iter<I: IntoIterator<Item = Item>>(items: I) -> Self {
        let mut items = Vec::from_iter(items);
        items.sort();
        items.dedup();
        Self {
            items,
            of: Vec::new(),
        }
    }
}

impl List {
    pub fn empty_of(of: Vec<Arc<str>>) -> Self {
        Self {
            items: Vec::new(),
            of,
        }
    }

    pub fn origins(&self) -> Vec<Arc<str>> {
        let of_items = self.items.iter().map(|item| &item.list);
        let mut origins = Vec::from_iter(of_items.chain(&self.of).cloned());
        origins.sort();
        origins.dedup();
        origins
    }

    /// These items, or else nothing of the lists that this one is of.
    pub fn with(&self, items: impl Iterator<Item = Item>) -> Self {
        let list = Self::from_iter(items);
        match list.items.is_empty() {
            true => Self::empty_of(self.origins()),
            false => list,
        }
    }

    pub fn contains(&self, item: &Item) -> bool {
        self.items.binary_search(item).is_ok()
    }

    pub fn rank(&self) -> i32 {
        self.items.last().map_or(0, |item| item.number)
    }

    /// Whether it lies above another: wholly, or else at least at both of its ends.
    pub fn is_above(&self, other: &Self, wholly: bool) -> bool {
        let ends = |list: &Self| Some((list.items.first()?.number, list.rank()));
        match (ends(self), ends(other)) {
            (Some((low, _)), Some((_, top))) if wholly => low.cmp(&top) == Ordering::Greater,
            (Some((low, high)), Some((bottom, top))) => low >= bottom && high >= top,
            (own, _) => own.is_some(),
        }
    }
}

impl Code {
    pub fn declare_list(&mut self, name: &str, items: &[(&str, i32)]) {
        let list = Arc::<str>::from(name);
        let items = items.iter().map(|&(name, number)| {
            let (list, name) = (list.clone(), Arc::<str>::from(name));
            (name.clone(), Item { number, list, name })
        });
        self.declared_lists.insert(list.clone(), items.collect());
    }

    pub fn items_of(&self, list: &str) -> impl Iterator<Item = &Item> + use<'_> {
        let declared = self.declared_lists.get(list);
        declared.into_iter().flat_map(Declared::values)
    }

    pub fn all_of(&self, list: &List) -> impl Iterator<Item = &Item> + use<'_> {
        let origins = list.origins().into_iter();
        origins.flat_map(|origin| self.items_of(&origin))
    }

    pub fn numbered(&self, list: &str, number: i32) -> Option<&Item> {
        let declared = self.declared_lists.get(list)?;
        // Most lists count from 1.
        let likely = declared.get_index((number as usize).wrapping_sub(1));
        let mut items = likely.into_iter().chain(declared).map(|(_, item)| item);
        items.find(|item| item.number == number)
    }

    /// The item named `List.item`.
    pub fn item(&self, name: &str) -> Option<&Item> {
        let (list, name) = name.split_once('.')?;
        self.declared_lists.get(list)?.get(name)
    }

    /// A list as it is shown, or with its items' full names. Unknown names are left out.
    pub fn read_list(&self, names: &str, like: &List) -> List {
        let origins = like.origins();
        let find = |name: &str| {
            let own = origins.iter().filter_map(|it| self.declared_lists.get(it));
            let mut lists = own.chain(self.declared_lists.values());
            self.item(name)
                .or_else(|| lists.find_map(|it| it.get(name)))
        };
        like.with(
            names
                .split(',')
                .filter_map(|name| find(name.trim()).cloned()),
        )
    }

    /// A saved value with any items as they are declared now, without those that are gone.
    pub fn refitted(&self, saved: &Datum) -> Datum {
        let Datum::List(list) = saved else {
            return saved.clone();
        };
        let now = |item: &Item| self.declared_lists.get(&item.list)?.get(&item.name);
        list.with(list.items.iter().filter_map(now).cloned()).into()
    }
}
