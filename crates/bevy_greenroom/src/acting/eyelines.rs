//! Who is speaking to whom.

use crate::conversation::{ChoicesOffered, LineChanged, Participants};
use bevy::prelude::*;

/// On a conversation: who has the word, and whom they address.
#[derive(Component, Clone, Copy, PartialEq)]
pub(crate) struct Eyelines {
    pub(crate) speaker: Entity,
    pub(crate) addressee: Option<Entity>,
}

impl Eyelines {
    /// A speaker answers whoever spoke last, and goes on addressing the same person.
    pub(crate) fn after(before: Option<&Self>, line: &LineChanged) -> Option<Self> {
        let present = &line.participants;
        let speaker = line.line.actor().filter(|&actor| present.includes(actor))?;
        let hinted = line.line.tag("to").and_then(|name| present.named(name));
        Some(Self::new(speaker, hinted, before, present))
    }

    fn new(
        speaker: Entity,
        hinted: Option<Entity>,
        before: Option<&Self>,
        present: &Participants,
    ) -> Self {
        let earlier = before.into_iter();
        let earlier = earlier.flat_map(|before| [Some(before.speaker), before.addressee]);
        let mut candidates = hinted
            .into_iter()
            .chain(earlier.flatten())
            .chain(present.entities());
        Self {
            speaker,
            addressee: candidates.find(|&other| other != speaker && present.includes(other)),
        }
    }
}

pub(super) fn follow_line(line: On<LineChanged>, mut commands: Commands, all: Query<&Eyelines>) {
    if let Some(eyelines) = Eyelines::after(all.get(line.conversation).ok(), &line) {
        commands.entity(line.conversation).try_insert(eyelines);
    }
}

/// Choices give the word to the first participant, who is the player if there is one.
pub(super) fn follow_choices(
    offered: On<ChoicesOffered>,
    mut commands: Commands,
    all: Query<&Eyelines>,
) {
    if let Some(chooser) = offered.participants.entities().next() {
        let before = all.get(offered.conversation).ok();
        let eyelines = Eyelines::new(chooser, None, before, &offered.participants);
        commands.entity(offered.conversation).try_insert(eyelines);
    }
}
