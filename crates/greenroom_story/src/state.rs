//! Everything that a playthrough has changed.

mod adoption;
mod loose;
pub(crate) mod memory;
pub(crate) mod own;
pub(crate) mod random;
pub(crate) mod recognition;
pub(crate) mod traces;
pub(crate) mod values;

use std::{
    collections::BTreeMap,
    fmt,
    sync::{Arc, LazyLock},
};

use crate::{
    Condition, FactError, FactName, Functions, Report, RunError, Salience, Story, TalkName, Value,
    arena::{FactIx, Ix, Map, Set},
    code::{
        Fact,
        eval::{Access, Evaluator},
    },
    suggest,
};
use memory::Memory;
use random::{Random, Stream};

static NO_STORY: LazyLock<Arc<Story>> = LazyLock::new(Arc::default);

/// One playthrough of a story: its facts, visits, once-flags, salience history and random state.
///
/// The default has no story yet. There [`set`](Self::set) takes anything, and keeps it for
/// [`rebind`](Self::rebind).
#[derive(Clone)]
pub struct StoryState {
    story: Arc<Story>,
    /// By the story's index. A fact that was never set follows its declaration.
    values: Vec<Option<Value>>,
    /// Values that the story has no place for.
    kept: BTreeMap<FactName, Value>,
    pub(crate) memory: Memory,
    pub(crate) streams: [Random; 2],
    revision: u64,
    changed: Set<FactName>,
    past: Arc<Past>,
}

/// What is known of the story as it was before its last patch, and of earlier chapters.
struct Past {
    /// Of whatever this story has no place for.
    traces: Option<traces::Traces>,
    /// The talks whose new names were guessed.
    renamed: BTreeMap<TalkName, TalkName>,
}

impl Default for StoryState {
    fn default() -> Self {
        Self::new(NO_STORY.clone(), 0)
    }
}

fn bare(name: &str) -> &str {
    name.strip_prefix('$').unwrap_or(name)
}

/// Equality under which a number that is not a number does not change for ever.
fn same(a: &Value, b: &Value) -> bool {
    a == b
        || [a, b]
            .iter()
            .all(|value| value.as_number().is_some_and(f64::is_nan))
}

impl StoryState {
    /// A new game. The same story, seed and inputs give the same run.
    pub fn new(story: Arc<Story>, seed: u64) -> Self {
        let mut memory = Memory::default();
        memory.checks.reseed(seed);
        Self {
            values: vec![None; story.code.facts.items.len()],
            story,
            kept: BTreeMap::new(),
            memory,
            streams: Stream::all_from(seed),
            revision: 0,
            changed: Set::default(),
            past: Arc::new(Past {
                traces: Some(Default::default()),
                renamed: BTreeMap::new(),
            }),
        }
    }

    /// The story in use.
    pub fn story(&self) -> &Arc<Story> {
        &self.story
    }

    /// A fact's value. A derived fact that needs chance or a game's function has none here.
    pub fn get(&self, name: &str) -> Option<Value> {
        let code = &self.story.code;
        match code.facts.find(bare(name)) {
            Some(fact) => Evaluator::new(&self.story, Access::Read(self))
                .fact(code, fact)
                .ok(),
            None => self.kept.get(bare(name)).cloned(),
        }
    }

    /// Who may speak in a talk that starts now: [`Story::cast`], and each speaker that is named by a
    /// fact which the talk leaves alone.
    pub fn cast(&self, talk: &str) -> Vec<crate::SpeakerName> {
        let mut evaluator = Evaluator::new(&self.story, Access::Read(self));
        self.story.cast_with(talk, |fact| {
            let name = evaluator.fact(&self.story.code, fact).ok()?.to_string();
            (!name.is_empty()).then(|| name.into())
        })
    }

    /// Gives a fact a value of its declared type.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<(), FactError> {
        let (name, value, code) = (bare(name), value.into(), &self.story.code);
        let Some(fact) = code.facts.find(name) else {
            return self.keep(name.into(), value);
        };
        self.story.code.admit(fact, &value)?;
        self.write(fact, value);
        Ok(())
    }

    fn keep(&mut self, name: FactName, value: Value) -> Result<(), FactError> {
        if !Arc::ptr_eq(&self.story, &NO_STORY) && !self.kept.contains_key(&name) {
            let suggestion = suggest(&name, self.story.code.declared_names()).map(FactName::from);
            return Err(FactError::Unknown { name, suggestion });
        }
        if self
            .kept
            .insert(name.clone(), value.clone())
            .is_none_or(|old| !same(&old, &value))
        {
            self.note_change(name);
        }
        Ok(())
    }

    /// Every stored fact: those that the story declares, then those that are only kept.
    pub fn facts(&self) -> impl Iterator<Item = (FactName, Value)> {
        let declared = self.story.code.facts.items.iter().zip(&self.values);
        let declared = declared.filter_map(|((name, fact), value)| match fact {
            Fact::Stored { default, .. } => Some((name, value.as_ref().unwrap_or(default))),
            _ => None,
        });
        let kept = self
            .kept
            .iter()
            .filter(|(name, _)| self.story.code.facts.find(name).is_none());
        declared
            .chain(kept)
            .map(|(name, value)| (name.clone(), value.clone()))
    }

    /// How many times a talk has been entered and left.
    pub fn visits(&self, talk: &str) -> u32 {
        self.memory.visits.get(talk).copied().unwrap_or(0)
    }

    /// A number that changes when, and only when, a stored fact's value does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The stored facts that have changed since the last call, each once, with their values now.
    pub fn take_changes(&mut self) -> Vec<(FactName, Value)> {
        let changed = std::mem::take(&mut self.changed).into_iter();
        changed
            .filter_map(|name| self.get(&name).map(|value| (name, value)))
            .collect()
    }

    /// How groups of lines and talks are picked from.
    pub fn salience(&self) -> Salience {
        self.memory.salience
    }

    /// Changes how groups are picked from. It is saved with the rest.
    pub fn set_salience(&mut self, salience: Salience) {
        self.memory.salience = salience;
    }

    /// The seed that the playthrough began with, or was last [given](Self::reseed).
    pub fn seed(&self) -> u64 {
        self.memory.checks.seed()
    }

    /// Starts the random streams afresh.
    pub fn reseed(&mut self, seed: u64) {
        self.streams = Stream::all_from(seed);
        self.memory.checks.reseed(seed);
    }

    /// Carries the playthrough over to another story, or another version of it.
    ///
    /// Everything is kept by name or id, even facts that the new story does not declare.
    pub fn rebind(&mut self, story: Arc<Story>) -> Report {
        let before: Map<_, _> = self.facts().collect();
        let (written, mut traces) = (self.written_facts(), self.traces());
        // A story that is put away has not been patched: the next may be another chapter.
        if story.graph.bodies.is_empty() && !self.story.graph.bodies.is_empty() {
            let talks = traces.iter_mut().flat_map(|it| it.talks.values_mut());
            talks.for_each(|talk| talk.is_away = true);
        }
        self.story = story;
        let report = self.adopt(written, traces);
        let is_new = |(name, now): &(_, _)| before.get(name).is_none_or(|was| !same(was, now));
        for (name, _) in self.facts().filter(is_new).collect::<Vec<_>>() {
            self.note_change(name);
        }
        report
    }

    /// Whether a condition holds. Its random draws come from a stream of their own, so asking
    /// never changes how the story goes.
    pub fn test(
        &mut self,
        condition: &Condition,
        functions: &mut dyn Functions,
    ) -> Result<bool, RunError> {
        let story = self.story.clone();
        let mut evaluator = Evaluator::new(&story, Access::Run(self, functions, Stream::Queries));
        Ok(evaluator.eval(&condition.0.code, condition.0.root)? == Value::Bool(true))
    }

    /// Whether a condition holds, if that takes no random draw and no function of the game's.
    pub fn test_pure(&self, condition: &Condition) -> Result<bool, RunError> {
        let mut evaluator = Evaluator::new(&self.story, Access::Read(self));
        Ok(evaluator.eval(&condition.0.code, condition.0.root)? == Value::Bool(true))
    }

    /// Whether starting a talk would run anything: it exists and, if it is a group, the
    /// conditions of one of its members hold.
    pub fn has_content(
        &mut self,
        talk: &str,
        functions: &mut dyn Functions,
    ) -> Result<bool, RunError> {
        let story = self.story.clone();
        Evaluator::new(&story, Access::Run(self, functions, Stream::Queries)).has_content(talk)
    }

    pub(crate) fn random(&mut self, stream: Stream) -> &mut Random {
        &mut self.streams[stream as usize]
    }

    pub(crate) fn written(&self, fact: FactIx) -> Option<&Value> {
        self.values[fact.get()].as_ref()
    }

    /// Swaps a fact's value without counting it as a change, for the length of a question.
    pub(crate) fn exchange(&mut self, fact: FactIx, value: Option<Value>) -> Option<Value> {
        std::mem::replace(&mut self.values[fact.get()], value)
    }

    pub(crate) fn write(&mut self, fact: FactIx, value: Value) {
        let facts = &self.story.code.facts;
        let Fact::Stored { default, .. } = &facts[fact] else {
            return;
        };
        self.memory.exact.remove(facts.name(fact));
        if !same(self.written(fact).unwrap_or(default), &value) {
            self.note_change(facts.name(fact).clone());
        }
        self.values[fact.get()] = Some(value);
    }

    fn note_change(&mut self, name: FactName) {
        self.revision += 1;
        self.changed.insert(name);
    }

    /// Every fact that has been set, declared or not.
    pub(crate) fn written_facts(&self) -> BTreeMap<FactName, Value> {
        let mut written = self.kept.clone();
        let slots = self.story.code.facts.items.keys().zip(&self.values);
        written.extend(slots.filter_map(|(name, value)| Some((name.clone(), value.clone()?))));
        written
    }
}

impl fmt::Debug for StoryState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StoryState")
            .field("facts", &self.written_facts())
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}
