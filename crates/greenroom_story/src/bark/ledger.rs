//! Cooldowns and memories: what the arbiter keeps in a save.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    Priority, Settings, Speaker, SpeakerId,
    headers::{Memory, Rule},
};
use crate::{FactName, SpeakerName, Story, StoryState, Value, code::Fact, state::random::Stream};

/// An arbiter's cooldowns, memories and random state, for a section of a [`Save`](crate::Save).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    pub(super) now: Duration,
    /// In halves, because some formats keep only 53 bits of a number.
    random: [u32; 2],
    /// When each rule may be said again.
    rules: BTreeMap<Arc<str>, Duration>,
    pub(super) categories: BTreeMap<Arc<str>, Duration>,
    /// Shared facts that will expire.
    shared: BTreeMap<FactName, Remembered>,
    /// The game's numbers do not outlast a save, so speakers claim these by name and identity.
    unclaimed: Vec<Mind>,
    #[serde(skip)]
    minds: BTreeMap<SpeakerId, Mind>,
    #[serde(skip)]
    identities: BTreeMap<SpeakerId, Arc<str>>,
}

/// What is kept about one speaker.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Mind {
    name: SpeakerName,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    identity: Option<Arc<str>>,
    pub rests_until: Duration,
    pub last_priority: Priority,
    pub memory: BTreeMap<FactName, Remembered>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Remembered {
    value: Value,
    /// The enum and the case that the value stood for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    case: Option<[Box<str>; 2]>,
    until: Option<Duration>,
}

impl Remembered {
    fn new(story: &Story, memory: &Memory, until: Option<Duration>) -> Self {
        let case = story
            .fact_cases(&memory.fact)
            .find(|(_, value)| **value == memory.value);
        let case = story.enum_of(&memory.fact).zip(case);
        Self {
            value: memory.value.clone(),
            case: case.map(|(of_enum, (case, _))| [of_enum.into(), case.into()]),
            until,
        }
    }

    /// Its fact and value in a story that may have been patched since, unless its case is gone.
    pub fn now<'a>(&self, story: &'a Story, fact: &'a str) -> Option<(&'a str, Value)> {
        let fact = story.renames.fact(fact);
        let Some([of_enum, case]) = self.case.as_ref().filter(|_| story.enum_of(fact).is_some())
        else {
            return Some((fact, self.value.clone()));
        };
        let case = story.renames.case(of_enum, case).unwrap_or(case);
        let (_, value) = story.fact_cases(fact).find(|(now, _)| *now == case)?;
        Some((fact, value.clone()))
    }

    fn lasts(&self, now: Duration) -> bool {
        self.until.is_none_or(|until| now < until)
    }
}

/// What a rule's cooldown is kept under: the marks that outlast edits, or its talk if it is alone.
fn keys<'a>(story: &'a Story, rule: &Rule) -> impl Iterator<Item = &'a str> {
    let (graph, marks) = (&story.graph, &story.graph.arm(rule.root).marks);
    let talk = marks
        .is_empty()
        .then(|| graph.talks.name(graph.body_of(rule.root).talk).as_str());
    marks.iter().map(|mark| &**mark).chain(talk)
}

impl Ledger {
    /// That of a new game.
    pub fn new(seed: u64) -> Self {
        let mut ledger = Self::default();
        ledger.set_random(Stream::all_from(seed)[0].state().rotate_left(17));
        ledger
    }

    pub(super) fn random(&self) -> u64 {
        u64::from(self.random[0]) << 32 | u64::from(self.random[1])
    }

    pub(super) fn set_random(&mut self, state: u64) {
        self.random = [(state >> 32) as u32, state as u32];
    }

    pub(super) fn for_saving(&self) -> Self {
        let mut saved = self.clone();
        let minds = std::mem::take(&mut saved.minds);
        let identities = std::mem::take(&mut saved.identities);
        let minds = minds.into_iter().map(|(id, mind)| Mind {
            identity: identities.get(&id).cloned(),
            ..mind
        });
        saved.unclaimed.splice(0..0, minds);
        saved
    }

    /// Moves the clock on, and forgets what has expired.
    pub(super) fn pass(&mut self, time: Duration, state: &mut StoryState) {
        let before = self.now;
        self.now = before.saturating_add(time);
        let now = self.now;
        self.shared.retain(|name, shared| {
            let story = state.story().clone();
            // A fact that someone else has changed since is theirs now.
            if !shared.lasts(now)
                && let Some((name, value)) = shared.now(&story, name)
                && state.get(name) == Some(value)
                && let Some(fact) = story.code.facts.find(name)
                && let Fact::Stored { default, .. } = &story.code.facts[fact]
            {
                state.write(fact, default.clone());
            }
            shared.lasts(now)
        });
        // These are compared with the clock when they are read, so tidying can be rare.
        if before.as_secs() / 16 != now.as_secs() / 16 {
            let matters = |mind: &mut Mind| {
                mind.memory.retain(|_, memory| memory.lasts(now));
                now < mind.rests_until || !mind.memory.is_empty()
            };
            self.rules.retain(|_, until| now < *until);
            self.minds.retain(|_, mind| matters(mind));
            self.unclaimed.retain_mut(matters);
        }
    }

    pub(super) fn after(&self, time: Duration) -> Duration {
        self.now.saturating_add(time)
    }

    pub(super) fn identify(&mut self, speakers: &[Speaker]) {
        let known = speakers
            .iter()
            .filter_map(|it| Some((it.id, it.identity.clone()?)));
        self.identities.extend(known);
    }

    pub(super) fn mind(&mut self, id: SpeakerId, name: &SpeakerName) -> &mut Mind {
        let now = self.now;
        let mind = self.minds.entry(id).or_insert_with(|| {
            let (own, all) = (self.identities.get(&id), &self.identities);
            let is_own = |mind: &Mind| mind.name == *name && mind.identity.as_ref() == own;
            let is_nobodys = |mind: &Mind| {
                mind.name == *name && all.values().all(|it| Some(it) != mind.identity.as_ref())
            };
            let saved = self.unclaimed.iter().position(is_own);
            match saved.or_else(|| self.unclaimed.iter().position(is_nobodys)) {
                Some(saved) => self.unclaimed.remove(saved),
                None => Mind {
                    name: name.clone(),
                    ..Mind::default()
                },
            }
        });
        mind.memory.retain(|_, memory| memory.lasts(now));
        mind
    }

    /// Keeps what a speaker remembers for the next one of that name.
    pub(super) fn release(&mut self, id: SpeakerId) {
        let (mind, identity) = (self.minds.remove(&id), self.identities.remove(&id));
        self.unclaimed
            .extend(mind.map(|mind| Mind { identity, ..mind }));
    }

    /// What is left of a rule's cooldown.
    pub(super) fn cooling(&self, story: &Story, rule: &Rule) -> Duration {
        let until = keys(story, rule)
            .filter_map(|key| self.rules.get(key))
            .max();
        until.map_or(Duration::ZERO, |until| until.saturating_sub(self.now))
    }

    pub(super) fn note_said(
        &mut self,
        state: &mut StoryState,
        story: &Story,
        rule: &Rule,
        speaker: &Speaker,
        settings: &Settings,
    ) {
        let until = self.after(rule.cooldown.unwrap_or(settings.line_cooldown));
        self.rules
            .extend(keys(story, rule).map(|key| (key.into(), until)));
        for memory in &rule.memories {
            let until = memory.lasts.map(|time| self.after(time));
            let (fact, remembered) = (memory.fact.clone(), Remembered::new(story, memory, until));
            let is_other =
                |name: &FactName, _: &mut Remembered| story.renames.fact(name) != fact.as_str();
            if !memory.is_shared {
                let own = &mut self.mind(speaker.id, &speaker.name).memory;
                own.retain(is_other);
                own.insert(fact, remembered);
            } else if state.set(&fact, memory.value.clone()).is_ok() {
                self.shared.retain(is_other);
                self.shared.extend(until.map(|_| (fact, remembered)));
            }
        }
    }
}
