//! What the game tells the arbiter.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{FactName, SpeakerName, TalkName, Value};

/// Names one request, and the bark that comes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BarkId(pub(super) u64);

/// The game's number for one speaker. Several speakers may share a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SpeakerId(pub u64);

/// How much a bark matters. A higher one cuts a lower one short.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[non_exhaustive]
pub enum Priority {
    /// Colour. It is muted while the player is in a conversation or a sequence.
    #[default]
    Ambient,
    /// A reaction that the player should hear.
    Normal,
    /// It also interrupts a background conversation.
    Important,
    /// Nothing cuts it short.
    Urgent,
}

/// Asks for something to be said.
#[derive(Clone, Debug)]
pub struct Request {
    pub(super) concept: TalkName,
    pub(super) speaker: SpeakerId,
    pub(super) who: Who,
    pub(super) context: Vec<(FactName, Value)>,
    pub(super) priority: Option<Priority>,
    pub(super) patience: Duration,
    /// How many barks led to this one.
    pub(super) replies: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Who {
    Speaker,
    /// Someone near the request's speaker, with this name if there is one.
    Neighbour(Option<SpeakerName>),
}

impl Request {
    /// Asks `speaker` for the best line of a concept.
    pub fn new(concept: impl Into<TalkName>, speaker: SpeakerId) -> Self {
        Self {
            concept: concept.into(),
            speaker,
            who: Who::Speaker,
            context: Vec::new(),
            priority: None,
            patience: Duration::ZERO,
            replies: 0,
        }
    }

    /// Asks the nearest neighbour of `speaker` who is free and has a line for it.
    pub fn near(concept: impl Into<TalkName>, speaker: SpeakerId) -> Self {
        Self {
            who: Who::Neighbour(None),
            ..Self::new(concept, speaker)
        }
    }

    /// Gives a declared fact another value, for this request and its replies alone.
    pub fn with(mut self, fact: impl Into<FactName>, value: impl Into<Value>) -> Self {
        self.context.push((fact.into(), value.into()));
        self
    }

    /// Overrides the concept's `priority` header.
    pub fn with_priority(mut self, priority: Priority) -> Self {
        self.priority = Some(priority);
        self
    }

    /// Waits up to this long for its turn, instead of being refused.
    pub fn queued_for(mut self, patience: Duration) -> Self {
        self.patience = patience;
        self
    }

    /// The concept that it asks for.
    pub fn concept(&self) -> &TalkName {
        &self.concept
    }

    /// Who is asked, or whose neighbours are.
    pub fn speaker(&self) -> SpeakerId {
        self.speaker
    }
}

/// Someone who could bark.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Speaker {
    /// The game's number for them.
    pub id: SpeakerId,
    /// Their name in the story.
    pub name: SpeakerName,
    /// Where they are.
    pub position: [f32; 3],
    /// If they are in a conversation, the priority that a bark of theirs has to exceed.
    pub engaged: Option<Priority>,
    /// Whether they answer a request that is put to anyone near.
    pub volunteers: bool,
    /// What tells them from others of their name after a load, so that they get their own memories.
    pub identity: Option<std::sync::Arc<str>>,
}

impl Speaker {
    /// Someone who is free.
    pub fn new(id: SpeakerId, name: impl Into<SpeakerName>, position: [f32; 3]) -> Self {
        Self {
            id,
            name: name.into(),
            position,
            engaged: None,
            volunteers: true,
            identity: None,
        }
    }

    pub(super) fn distance(&self, to: [f32; 3]) -> f32 {
        let squares = self.position.iter().zip(to).map(|(a, b)| (a - b).powi(2));
        squares.sum::<f32>().sqrt()
    }
}

/// The world as the arbiter needs it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scene {
    /// Where the player hears from. Without one, everybody is within earshot.
    pub listener: Option<[f32; 3]>,
    /// Whether the player is in a conversation or a sequence.
    pub mutes_ambient: bool,
    /// Everyone who could speak. It is read only while
    /// [`Arbiter::has_requests`](super::Arbiter::has_requests).
    pub speakers: Vec<Speaker>,
}
