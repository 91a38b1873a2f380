//! Fits counts and loose values to a story that may have been patched since.

use super::StoryState;
use crate::{
    FactName, Note, Report, TalkName,
    arena::Ix,
    code::loose::{Datum, list::Item},
};

impl StoryState {
    /// The name that a talk or an anchor has now, if a patch has renamed it or its talk.
    pub(crate) fn renamed_place(&self, name: &str) -> Option<TalkName> {
        let stems = name.rmatch_indices('.').map(|(dot, _)| name.split_at(dot));
        let mut stems = [(name, "")].into_iter().chain(stems);
        let now = stems.find_map(|(talk, rest)| Some(format!("{}{rest}", self.renamed(talk)?)))?;
        self.story
            .graph
            .find_place(name)
            .is_none()
            .then(|| now.into())
    }

    /// Call once the facts have their values and the renames are known.
    pub(super) fn adopt_loose(&mut self, report: &mut Report) {
        for (name, count) in std::mem::take(&mut self.memory.counts) {
            let name = self.renamed_place(&name).unwrap_or(name);
            let known = self.memory.counts.entry(name).or_default();
            known.times = known.times.saturating_add(count.times);
            known.last = known.last.max(count.last);
        }
        let story = self.story.clone();
        for (name, was) in std::mem::take(&mut self.memory.exact) {
            let name = FactName::from(story.renames.fact(&name));
            let fact = story.code.facts.find(&name);
            let Some(value) = fact.and_then(|fact| self.values[fact.get()].as_mut()) else {
                if fact.is_none() {
                    self.memory.exact.insert(name, was);
                }
                continue;
            };
            if was.to_type(value.value_type()) != *value {
                continue;
            }
            let now = story.code.refitted(&was);
            if let (Datum::List(was), Datum::List(now)) = (&was, &now) {
                let is_gone = |it: &&Item| {
                    !now.items
                        .iter()
                        .any(|now| (&now.list, &now.name) == (&it.list, &it.name))
                };
                for item in was
                    .items
                    .iter()
                    .filter(|_| was.items.len() != now.items.len())
                    .filter(is_gone)
                {
                    let (fact, item) = (name.clone(), item.name.to_string());
                    report.push(Note::ItemGone { fact, item });
                }
            }
            *value = now.to_type(value.value_type());
            self.memory.exact.insert(name, now);
        }
        // A fact that holds a place has only its name.
        for (fact, (_, start)) in &story.code.loose_facts {
            let name = self.written(*fact).and_then(|value| value.as_text());
            let now = name
                .filter(|_| matches!(start, Datum::Place(_)))
                .and_then(|it| self.renamed_place(it));
            if let Some(now) = now {
                self.values[fact.get()] = Some(now.as_str().into());
            }
        }
    }
}
