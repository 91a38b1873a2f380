//! What has been seen and done, keyed by names and ids that outlast edits to the story.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::{
    FactName, LineId, Salience, TalkName, Value,
    code::loose::Datum,
    graph::{Arm, Body, Graph},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub visits: BTreeMap<TalkName, u32>,
    /// The marks of `once` arms that have run.
    pub spent: BTreeSet<Arc<str>>,
    /// How often salience has picked each mark.
    pub picked: BTreeMap<Arc<str>, u32>,
    /// Options that have been chosen.
    pub taken: BTreeSet<LineId>,
    pub salience: Salience,
    #[serde(default)]
    pub checks: crate::check::Record,
    #[serde(default)]
    pub later: Vec<crate::later::Consequence>,
    /// The value of `hearings` when [`Salience::MostSpecific`] last picked each mark.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub heard: BTreeMap<Arc<str>, u64>,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub hearings: u64,
    /// Of counted talks, anchors and sequences, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub counts: BTreeMap<TalkName, Count>,
    /// How many offered options have been chosen.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub turns: u32,
    /// The loose values of the facts whose own values say less.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub exact: BTreeMap<FactName, Datum>,
    /// Each person's own values of facts.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub own: BTreeMap<Box<str>, BTreeMap<FactName, Value>>,
}

fn is_zero<T: Default + PartialEq>(count: &T) -> bool {
    *count == T::default()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Count {
    pub times: u32,
    /// The turn on which a place was last come to, or the number of a shuffle's order.
    pub last: u32,
}

/// All that is remembered of one arm.
#[derive(Clone, Copy)]
pub(super) struct ArmRecord {
    pub is_spent: bool,
    picked: Option<u32>,
    heard: Option<u64>,
}

impl Memory {
    pub fn count(&self, name: &str) -> Count {
        self.counts.get(name).copied().unwrap_or_default()
    }

    /// Gives the count that it replaces.
    pub fn set_count(&mut self, name: &str, count: Count) -> Count {
        let was = match self.counts.get_mut(name) {
            Some(known) if count.times > 0 => Some(std::mem::replace(known, count)),
            None if count.times > 0 => self.counts.insert(name.into(), count),
            _ => self.counts.remove(name),
        };
        was.unwrap_or_default()
    }

    /// The options that were taken and the checks that were tried.
    pub fn lines(&self) -> impl Iterator<Item = &LineId> {
        self.taken.iter().chain(self.checks.attempts.keys())
    }

    pub fn knows(&self, marks: &[Arc<str>]) -> bool {
        (marks.iter()).any(|mark| self.spent.contains(mark) || self.picked.contains_key(mark))
    }

    pub(super) fn record_of(&self, marks: &[Arc<str>]) -> ArmRecord {
        ArmRecord {
            is_spent: marks.iter().any(|mark| self.spent.contains(mark)),
            picked: marks
                .iter()
                .filter_map(|it| self.picked.get(it))
                .max()
                .copied(),
            heard: marks
                .iter()
                .filter_map(|it| self.heard.get(it))
                .max()
                .copied(),
        }
    }

    pub(super) fn keep_record(&mut self, marks: &[Arc<str>], record: ArmRecord) {
        for mark in marks {
            self.spent.extend(record.is_spent.then(|| mark.clone()));
            self.picked
                .extend(record.picked.map(|times| (mark.clone(), times)));
            self.heard
                .extend(record.heard.map(|when| (mark.clone(), when)));
        }
    }

    pub(super) fn forget(&mut self, mark: &str) {
        self.spent.remove(mark);
        self.picked.remove(mark);
        self.heard.remove(mark);
    }

    /// Zero if it was never heard.
    pub fn last_heard(&self, arm: &Arm) -> u64 {
        let times = arm.marks.iter().filter_map(|mark| self.heard.get(mark));
        times.max().copied().unwrap_or(0)
    }

    pub fn note_heard(&mut self, arm: &Arm) {
        self.hearings = self.hearings.saturating_add(1);
        let marks = arm.marks.iter();
        self.heard
            .extend(marks.map(|mark| (mark.clone(), self.hearings)));
    }

    pub fn is_spent(&self, arm: &Arm) -> bool {
        arm.once && arm.marks.iter().any(|mark| self.spent.contains(mark))
    }

    pub fn times_picked(&self, arm: &Arm) -> u32 {
        arm.marks
            .iter()
            .filter_map(|mark| self.picked.get(mark))
            .max()
            .copied()
            .unwrap_or(0)
    }

    pub fn note_picked(&mut self, arm: &Arm) {
        let times = self.times_picked(arm).saturating_add(1);
        self.picked
            .extend(arm.marks.iter().map(|mark| (mark.clone(), times)));
    }

    pub fn note_entered(&mut self, graph: &Graph, arm: &Arm) {
        if arm.once {
            self.spent.extend(arm.marks.iter().cloned());
        }
        let option = arm.option.map(|line| graph.line_name(line));
        self.taken.extend(option.map(LineId::from));
    }

    pub fn note_left(&mut self, graph: &Graph, body: &Body) {
        let talk = graph.talks.name(body.talk);
        let member = graph
            .arm(body.root)
            .id
            .as_ref()
            .map(|id| format!("{talk}.{id}").into());
        for name in [talk.clone()]
            .into_iter()
            .chain(member)
            .filter(|_| body.tracked)
        {
            let visits = self.visits.entry(name).or_default();
            *visits = visits.saturating_add(1);
        }
    }
}
