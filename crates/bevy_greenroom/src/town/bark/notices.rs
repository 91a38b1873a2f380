//! What barks announce. Each notice targets an actor.

use crate::conversation::SpokenLine;
use bevy::prelude::*;
use greenroom_story::{
    TalkName,
    bark::{Priority, Refusal},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<BarkStarted>()
        .add_message::<BarkQueued>()
        .add_message::<BarkRefused>()
        .add_message::<BarkEnded>();
}

/// Notice: someone began a bark.
#[derive(EntityEvent, Message, Debug, Clone)]
#[non_exhaustive]
pub struct BarkStarted {
    /// Who says it.
    #[event_target]
    pub actor: Entity,
    /// The concept that was asked for.
    pub concept: TalkName,
    /// The entity with its [`Barking`](super::Barking).
    pub bark: Entity,
    /// Its first line.
    pub line: SpokenLine,
    /// How much it matters.
    pub priority: Priority,
    /// Whose bark it answers, if it is a reply.
    pub reply_to: Option<Entity>,
}

/// Notice: a request waits for its turn.
#[derive(EntityEvent, Message, Debug, Clone)]
#[non_exhaustive]
pub struct BarkQueued {
    /// Who was asked, or whose neighbours were.
    #[event_target]
    pub actor: Entity,
    /// The concept that was asked for.
    pub concept: TalkName,
    /// What it waits for.
    pub reason: Refusal,
}

/// Notice: a request, or a rule's call for a reply, came to nothing.
#[derive(EntityEvent, Message, Debug, Clone)]
#[non_exhaustive]
pub struct BarkRefused {
    /// Who was asked, or whose neighbours were.
    #[event_target]
    pub actor: Entity,
    /// The concept that was asked for.
    pub concept: TalkName,
    /// Why.
    pub reason: Refusal,
}

/// Notice: a bark is over and its entity is gone. It comes exactly once, by every route.
#[derive(EntityEvent, Message, Debug, Clone)]
#[non_exhaustive]
pub struct BarkEnded {
    /// Who said it.
    #[event_target]
    pub actor: Entity,
    /// The concept that was asked for.
    pub concept: TalkName,
    /// The entity that it had.
    pub bark: Entity,
    /// Whether it was said to its end.
    pub finished: bool,
}
