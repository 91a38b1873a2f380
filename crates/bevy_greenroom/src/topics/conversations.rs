//! Starting talks, following them and ending them.
//!
//! A *talk* is a named piece of a story, such as a Yarn node. A [`Conversation`] is an entity that
//! plays one. You steer it by triggering *requests*, whose names are orders ([`StartConversation`]).
//! It answers with *notices*, in the past tense ([`LineChanged`]), which reach both observers and
//! message readers.
//!
//! ```
//! # use {bevy::prelude::*, bevy_greenroom::prelude::*};
//! fn ring_bell(mut commands: Commands) {
//!     commands.trigger(StartConversation::new("Doorbell"));
//! }
//!
//! App::new()
//!     .add_systems(Startup, ring_bell)
//!     .add_observer(|changed: On<LineChanged>| info!("{}", changed.line.text()));
//! ```

pub use crate::conversation::talkable::{
    Prompt, TalkButtonLabel, TalkTarget, TalkToNearest, Talkable,
};
pub use crate::conversation::{
    AdvanceLine, Background, CheckRolled, Choice, ChoiceMade, ChoicesOffered, ChooseOption,
    Conversation, ConversationEnded, ConversationInterrupted, ConversationSettings,
    ConversationStarted, CurrentChoices, CurrentLine, DismissActor, EndConversation, EndReason,
    InterruptConversation, InterruptionCause, LineChanged, LineEventReached, News, Participant,
    Participants, PausedConversation, PlayerConversation, RefusalReason, Remembered,
    ResumeConversation, SpokenLine, StartConversation, StartRefused, SuspendConversation,
    Suspended, TalkEntered, TalkLeft, Turn, actor_fact, has_news, set_actor_fact,
};
pub use crate::frame::frame_time::StoryPaused;
