//! Facts of which each person keeps a value of their own.

use super::{StoryState, bare};
use crate::{FactError, Story, Value, code::Fact, suggest};

/// The header that lists them.
pub(crate) const OWN_FACTS: &str = "own_facts";

pub(crate) fn listed(header: &str) -> impl Iterator<Item = &str> + Clone {
    let words = header.split(|it: char| it == ',' || it.is_whitespace());
    words.filter(|word| !word.is_empty()).map(bare)
}

impl Story {
    /// Whether a talk has the header `own_facts`.
    #[doc(hidden)]
    pub fn has_own_facts(&self, talk: &str) -> bool {
        self.talk_header(talk, OWN_FACTS).is_some()
    }
}

#[doc(hidden)]
impl StoryState {
    /// Runs `step` with `keeper`'s values in place of the facts that `talk` lists in `own_facts`.
    pub fn with_own_facts<T>(
        &mut self,
        keeper: &str,
        talk: &str,
        step: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let story = self.story.clone();
        let mut shared = Vec::new();
        for name in listed(story.talk_header(talk, OWN_FACTS).unwrap_or_default()) {
            let Some(fact) = story.code.facts.find(name) else {
                continue;
            };
            let own = self.kept_by(keeper, name);
            let (value, exact) = (self.exchange(fact, own), self.memory.exact.remove(name));
            shared.push((fact, value, exact, self.changed.contains(name)));
        }
        let result = step(self);
        for (fact, value, exact, was_changed) in shared.into_iter().rev() {
            let name = story.code.facts.name(fact);
            if let Some(own) = self.exchange(fact, value) {
                let kept = self.memory.own.entry(keeper.into()).or_default();
                kept.insert(name.clone(), own);
            }
            self.memory.exact.remove(name);
            self.memory.exact.extend(exact.map(|it| (name.clone(), it)));
            if !was_changed {
                self.changed.shift_remove(name);
            }
        }
        result
    }

    /// `keeper`'s value of a stored fact, which begins as the story declares it.
    pub fn own_fact(&self, keeper: &str, name: &str) -> Option<Value> {
        match self.story.code.facts.items.get(bare(name))? {
            Fact::Stored { default, .. } => {
                self.kept_by(keeper, bare(name)).or(Some(default.clone()))
            }
            _ => None,
        }
    }

    /// Changes `keeper`'s value of a fact.
    pub fn set_own_fact(
        &mut self,
        keeper: &str,
        name: &str,
        value: Value,
    ) -> Result<(), FactError> {
        let (code, name) = (&self.story.code, bare(name));
        let fact = code.facts.find(name).ok_or_else(|| FactError::Unknown {
            name: name.into(),
            suggestion: suggest(name, code.declared_names()).map(Into::into),
        })?;
        code.admit(fact, &value)?;
        let kept = self.memory.own.entry(keeper.into()).or_default();
        if kept.insert(name.into(), value.clone()) != Some(value) {
            self.revision += 1;
        }
        Ok(())
    }

    /// A value that a patch has left with the wrong type is kept, and not used.
    fn kept_by(&self, keeper: &str, name: &str) -> Option<Value> {
        let (code, value) = (&self.story.code, self.memory.own.get(keeper)?.get(name)?);
        code.admit(code.facts.find(name)?, value).ok()?;
        Some(value.clone())
    }
}
