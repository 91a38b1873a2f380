//! Works out which step of an edited talk is which step of the talk as it was.

use super::outline::{Item, Shape};
use crate::arena::Map;

/// How far past its expected place an edited step is looked for.
const REACH: usize = 64;

pub(super) struct Alignment {
    old: Vec<Item>,
    new: Vec<Item>,
    to_new: Vec<Option<usize>>,
    to_old: Vec<Option<usize>>,
}

/// Where to go on from, as an index into the new outline.
pub(super) enum Resume {
    Same(usize),
    After(usize),
    Into(usize),
}

fn children(items: &[Item]) -> Vec<Vec<usize>> {
    let mut children = vec![Vec::new(); items.len()];
    for (index, item) in items.iter().enumerate().skip(1) {
        children[item.parent].push(index);
    }
    children
}

/// For each shape and key, the one item that has them, or `None` if several do.
fn singles(items: &[Item], among: impl Iterator<Item = usize>) -> Map<(Shape, u64), Option<usize>> {
    let mut singles = Map::default();
    for index in among {
        let entry = singles.entry((items[index].shape, items[index].key));
        entry
            .and_modify(|single| *single = None)
            .or_insert(Some(index));
    }
    singles
}

fn ancestors(items: &[Item], index: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(index), |index| {
        (*index > 0).then(|| items[*index].parent)
    })
}

/// Whether a saved outline is a tree, as one that has been tampered with need not be.
pub(super) fn is_tree(items: &[Item]) -> bool {
    !items.is_empty()
        && items
            .iter()
            .enumerate()
            .skip(1)
            .all(|(index, item)| item.parent < index)
}

impl Alignment {
    pub fn new(old: Vec<Item>, new: Vec<Item>) -> Self {
        let (to_new, to_old) = (vec![None; old.len()], vec![None; new.len()]);
        let mut alignment = Self {
            old,
            new,
            to_new,
            to_old,
        };
        if alignment.old == alignment.new {
            (0..alignment.old.len()).for_each(|index| alignment.pair(index, index));
            return alignment;
        }
        alignment.pair(0, 0);
        alignment.pair_spoken();
        alignment.pair_by_contents();
        let (old_children, new_children) = (children(&alignment.old), children(&alignment.new));
        for (parent, old_row) in old_children.iter().enumerate() {
            if let Some(new_parent) = alignment.to_new[parent] {
                alignment.pair_siblings(old_row, &new_children[new_parent]);
            }
        }
        alignment
    }

    /// Pairs two items if both are free and alike in shape.
    fn pair(&mut self, old: usize, new: usize) {
        let is_free = self.to_new[old].is_none() && self.to_old[new].is_none();
        if is_free && (self.old[old].shape == self.new[new].shape || old + new == 0) {
            (self.to_new[old], self.to_old[new]) = (Some(new), Some(old));
        }
    }

    fn pair_singles(&mut self, old: &[usize], new: &[usize]) {
        let known = singles(&self.new, new.iter().copied());
        for (key, old) in singles(&self.old, old.iter().copied()) {
            if let Some((old, new)) = old.zip(known.get(&key).copied().flatten()) {
                self.pair(old, new);
            }
        }
    }

    /// Lines and options are themselves wherever they have moved to.
    fn pair_spoken(&mut self) {
        let spoken = |items: &[Item]| -> Vec<usize> {
            let is_spoken =
                |index: &usize| matches!(items[*index].shape, Shape::Line | Shape::Option);
            (1..items.len()).filter(is_spoken).collect()
        };
        self.pair_singles(&spoken(&self.old), &spoken(&self.new));
    }

    /// An arm or a block is whichever now holds what it held.
    fn pair_by_contents(&mut self) {
        let old_children = children(&self.old);
        for parent in (1..self.old.len()).rev() {
            for child in &old_children[parent] {
                let Some(new_parent) = self.to_new[*child].map(|new| self.new[new].parent) else {
                    continue;
                };
                if self.old[parent].family == self.new[new_parent].family {
                    self.pair(parent, new_parent);
                }
            }
        }
    }

    fn pair_siblings(&mut self, old: &[usize], new: &[usize]) {
        self.pair_singles(old, new);
        let backwards = |row: &[usize]| row.iter().rev().copied().collect::<Vec<_>>();
        let (old_backwards, new_backwards) = (backwards(old), backwards(new));
        let same_key = |a: &Item, b: &Item| a.key == b.key;
        // Arms have no family, but if none came or went, those left over were edited.
        let same_count = old.len() == new.len();
        let same_family = |a: &Item, b: &Item| match a.shape {
            Shape::Arm => same_count,
            Shape::Line => a.family != 0,
            _ => a.family != 0 && a.family == b.family,
        };
        for alike in [&same_key as &dyn Fn(&Item, &Item) -> bool, &same_family] {
            self.pair_in_gaps(old, new, alike);
            self.pair_in_gaps(&old_backwards, &new_backwards, alike);
        }
    }

    /// Pairs each free item with a like one in the same gap between paired siblings.
    fn pair_in_gaps(&mut self, old: &[usize], new: &[usize], alike: &dyn Fn(&Item, &Item) -> bool) {
        let positions: Map<usize, usize> = new.iter().copied().zip(0..).collect();
        let mut cursor = 0;
        for &index in old {
            if self.to_new[index].is_none() {
                let (item, ahead) = (&self.old[index], new[cursor..].iter().take(REACH));
                let mut gap = ahead.take_while(|other| self.to_old[**other].is_none());
                let is_like = |other: &Item| other.shape == item.shape && alike(item, other);
                if let Some(&other) = gap.find(|other| is_like(&self.new[**other])) {
                    self.pair(index, other);
                }
            }
            if let Some(position) = self.to_new[index].and_then(|new| positions.get(&new)) {
                cursor = position + 1;
            }
        }
    }

    /// What an effect that has run is now, even if it has moved to another block.
    pub fn effect(&self, old: usize) -> Option<usize> {
        let item = self.old.get(old)?;
        let is_moved = |new: &usize| self.to_old[*new].is_none() && self.new[*new].key == item.key;
        self.to_new[old].or_else(|| (0..self.new.len()).find(is_moved))
    }

    /// Where a conversation that stood on `old` goes on: there if it remains, or else after the
    /// last step before it that does. That is never inside an option that was not chosen.
    pub fn resume(&self, old: usize) -> Resume {
        let mut on_path = vec![false; self.old.len()];
        ancestors(&self.old, old).for_each(|index| on_path[index] = true);
        let counterpart = |index: usize| {
            let was_not_chosen = |arm: usize| {
                self.new[arm].shape == Shape::Option
                    && self.to_old[arm].is_none_or(|was| !on_path[was])
            };
            self.to_new[index].filter(|new| !ancestors(&self.new, *new).any(was_not_chosen))
        };
        if let Some(new) = counterpart(old) {
            return Resume::Same(new);
        }
        let is_arm = |index: usize| matches!(self.old[index].shape, Shape::Arm | Shape::Option);
        for lost in ancestors(&self.old, old).take_while(|index| *index > 0) {
            let parent = self.old[lost].parent;
            let new_parent = counterpart(parent);
            if is_arm(lost) {
                match new_parent {
                    Some(block) => return Resume::After(block),
                    None => continue,
                }
            }
            let Some(new_parent) = new_parent else {
                continue;
            };
            let earlier = (parent + 1..lost)
                .rev()
                .filter(|index| self.old[*index].parent == parent);
            let mut remaining = earlier.filter_map(|index| self.to_new[index]);
            let last = remaining.find(|new| self.new[*new].parent == new_parent);
            return last.map_or(Resume::Into(new_parent), Resume::After);
        }
        Resume::Into(0)
    }
}
