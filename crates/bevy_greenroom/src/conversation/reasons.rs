//! Why a conversation ended, gave way or did not start.

use bevy::prelude::*;
use greenroom_story::TalkName;

/// Why a conversation ended.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum EndReason {
    /// The flow reached its end.
    Finished,
    /// The game asked with [`EndConversation`](super::EndConversation).
    Cancelled,
    /// A participant was despawned or disabled.
    ActorGone,
    /// A participant moved away.
    ActorLeft,
    /// It gave way to something else, and may be taken up again.
    Interrupted,
    /// The stage that was filming it was despawned.
    StageGone,
    /// The camera that was filming it was despawned.
    CameraGone,
    /// Its entity was despawned, for instance on leaving a state that it was scoped to.
    Despawned,
    /// The story was unloaded, or another was loaded.
    StoryUnloaded,
    /// A save was loaded, or a new game begun.
    Replaced,
    /// A command or function failed, or the story ran into a limit.
    Failed(String),
}

/// What interrupted a conversation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum InterruptionCause {
    /// A participant, or the player who was overhearing it, moved away.
    WalkedOff,
    /// The player began to talk to one of its participants, or to anyone while walking and talking.
    ButtedIn,
    /// A participant had something more urgent to bark.
    Urgency,
    /// The game asked, with [`InterruptConversation`](super::InterruptConversation).
    Asked,
}

/// Why a conversation did not start.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RefusalReason {
    /// The player is in another conversation.
    #[error("the player is already talking")]
    PlayerBusy,
    /// This actor is in another conversation.
    #[error("the actor {0} is already talking")]
    ActorBusy(Entity),
    /// This entity is gone, or is no [`Actor`](crate::Actor).
    #[error("{0} is gone or has no `Actor` component")]
    ActorMissing(Entity),
    /// The story has no talk of that name.
    #[error("no talk has that name{}", did_you_mean(.suggestion))]
    UnknownTalk {
        /// A talk with a similar name.
        suggestion: Option<TalkName>,
    },
    /// The story has no line with the id that it was to start at.
    #[error("no line has the id `{0}`")]
    UnknownLine(greenroom_story::LineId),
    /// No story is loaded, or it has errors.
    #[error("no story is loaded; check the log for its errors")]
    NoStory,
    /// The request was dropped while it waited, for instance on leaving a state.
    #[error("the request was dropped while it waited")]
    Withdrawn,
}

fn did_you_mean(suggestion: &Option<TalkName>) -> String {
    suggestion
        .as_ref()
        .map(|talk| format!("; did you mean `{talk}`?"))
        .unwrap_or_default()
}
