//! The line and the choices that a conversation stands at.

use super::{Conversation, cast};
use crate::story::{Facts, TextLocale};
use bevy::prelude::*;
use greenroom_story::{Check, Line, LineId, LineText, Menu, SpeakerName};
use std::time::Duration;

/// Names one showing of a line or of choices, so that a request meant for it cannot hit the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    pub(super) conversation: Entity,
    pub(super) serial: u64,
}

/// A line in the language being shown.
#[derive(Debug, Clone)]
pub struct SpokenLine {
    source: Line,
    text: LineText,
    speaker_name: Option<String>,
    actor: Option<Entity>,
}

impl SpokenLine {
    pub(crate) fn new(world: &World, conversation: Entity, source: &Line) -> Self {
        let story = world.resource::<Facts>().state.story();
        let locale = world.resource::<TextLocale>().within(story);
        let participants = world.get::<Conversation>(conversation);
        let source = &participants.map_or(source.clone(), |it| it.participants.attribute(source));
        let speaker = source.speaker();
        Self {
            text: story.text(source, locale),
            speaker_name: speaker.map(|speaker| story.speaker_name(speaker, locale)),
            actor: speaker.and_then(|speaker| {
                let participant = participants.and_then(|c| c.participants.named(speaker));
                participant.or_else(|| cast::find_actor(world, speaker, None))
            }),
            source: source.clone(),
        }
    }

    /// A line that `actor` says outside any conversation, whoever it was written for.
    pub(crate) fn said_by(world: &World, actor: Entity, source: &Line) -> Self {
        let story = world.resource::<Facts>().state.story();
        let locale = world.resource::<TextLocale>().within(story);
        let speaker = world.get::<crate::actor::Actor>(actor);
        Self {
            text: story.text(source, locale),
            speaker_name: speaker.map(|speaker| story.speaker_name(&speaker.name, locale)),
            actor: Some(actor),
            source: source.clone(),
        }
    }

    /// The same line in the language that is now shown.
    pub(super) fn translated(&self, world: &World, conversation: Entity) -> Self {
        Self::new(world, conversation, &self.source)
    }

    /// The id that its text goes by: its own, unless it is a shadow of another line.
    pub fn text_id(&self) -> &LineId {
        self.source.text_id()
    }

    /// The id that its clip goes by. It is the text's, unless the line has variants or fragments.
    pub fn recording_id(&self) -> LineId {
        self.source.recording_id()
    }

    /// The line's stable id.
    pub fn id(&self) -> &LineId {
        self.source.id()
    }

    /// The words, without markup.
    pub fn text(&self) -> &str {
        self.text.text()
    }

    /// The words with their markup spans and their language.
    pub fn marked_up(&self) -> &LineText {
        &self.text
    }

    /// Who says it, as the story names them. Narration has no speaker.
    pub fn speaker(&self) -> Option<&SpeakerName> {
        self.source.speaker()
    }

    /// The speaker's name as players should see it.
    pub fn speaker_name(&self) -> Option<&str> {
        self.speaker_name.as_deref()
    }

    /// The speaker's entity, if an [`Actor`](crate::Actor) has that name.
    pub fn actor(&self) -> Option<Entity> {
        self.actor
    }

    /// The value of a hashtag: `#mood:angry` gives `"angry"` for `"mood"`, a bare tag gives `""`.
    pub fn tag(&self, key: &str) -> Option<&str> {
        self.source.tag(key)
    }

    /// The words that markup such as `[short="Haggle"/]` attaches to the line, by the markup's name.
    /// They are translated with the line, and are no part of its text.
    pub fn note(&self, name: &str) -> Option<String> {
        let span = self.text.spans().iter().find(|span| span.name() == name)?;
        Some(
            self.text
                .locale()
                .disguise(span.property(name)?.to_string()),
        )
    }

    /// Whether its words are a language model's, and not the writer's.
    pub fn is_improvised(&self) -> bool {
        self.source.is_improvised()
    }

    /// The line apart from any language.
    pub fn source(&self) -> &Line {
        &self.source
    }

    /// Every hashtag, without its `#`.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.source.tags()
    }
}

/// On a conversation while it waits at a line.
#[derive(Component, Reflect, Debug, Clone, Deref)]
#[reflect(opaque, Debug)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct CurrentLine {
    /// What [`AdvanceLine`](super::AdvanceLine) names.
    pub turn: Turn,
    /// The line.
    #[deref]
    pub line: SpokenLine,
}

/// On a conversation while it waits for a choice.
#[derive(Component, Reflect, Debug, Clone)]
#[reflect(opaque, Debug)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct CurrentChoices {
    /// What [`ChooseOption`](super::ChooseOption) names.
    pub turn: Turn,
    /// Every option, including those that cannot be taken.
    pub options: Vec<Choice>,
    /// The line that led to them, for a box to keep on screen.
    pub prompt: Option<SpokenLine>,
    /// If they are timed: the option that silence takes, and the time that the writer allows.
    pub silence: Option<(usize, Duration)>,
}

impl CurrentChoices {
    /// The options that can be taken, each with the index that chooses it.
    pub fn available(&self) -> impl Iterator<Item = (usize, &Choice)> {
        let options = self.options.iter().enumerate();
        options.filter(|(_, option)| option.available)
    }

    /// The options to show: those that can be taken, and those whose `[reason="..."/]` says why
    /// they cannot.
    pub fn listed(&self) -> impl Iterator<Item = (usize, &Choice)> {
        let has_reason = |option: &Choice| option.text.spans().iter().any(|s| s.name() == "reason");
        let options = self.options.iter().enumerate();
        options.filter(move |(_, option)| option.available || has_reason(option))
    }
}

/// One option.
#[derive(Debug, Clone, Deref)]
#[non_exhaustive]
pub struct Choice {
    /// Its text.
    #[deref]
    pub line: SpokenLine,
    /// Whether its condition holds.
    pub available: bool,
    /// Whether it has been chosen before.
    pub taken_before: bool,
    /// The skill check that choosing it makes.
    pub check: Option<Check>,
}

impl Choice {
    /// Whether it has the tag `confirm`, and so takes a second press.
    pub fn is_weighty(&self) -> bool {
        self.tag("confirm").is_some()
    }
}

pub(super) fn options(world: &World, conversation: Entity, menu: &Menu) -> Vec<Choice> {
    let options = menu.options().iter().map(|option| Choice {
        line: SpokenLine::new(world, conversation, option.line()),
        available: option.available(),
        taken_before: option.taken_before(),
        check: option.check().cloned(),
    });
    options.collect()
}
