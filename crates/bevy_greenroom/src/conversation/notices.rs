//! What conversations announce.

use super::{Choice, CurrentChoices, CurrentLine, EndReason, Participants, RefusalReason};
use bevy::prelude::*;
use greenroom_story::{MarkupSpan, Roll, SpeakerName, TalkName, Value};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ConversationStarted>()
        .add_message::<TalkEntered>()
        .add_message::<TalkLeft>()
        .add_message::<LineChanged>()
        .add_message::<ChoicesOffered>()
        .add_message::<ChoiceMade>()
        .add_message::<CheckRolled>()
        .add_message::<LineEventReached>()
        .add_message::<Remembered>()
        .add_message::<ActionReached>()
        .add_message::<ConversationInterrupted>()
        .add_message::<ConversationEnded>()
        .add_message::<StartRefused>();
}

macro_rules! notices {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(EntityEvent, Message, Debug, Clone)]
        #[non_exhaustive]
        pub struct $name {
            /// The conversation's entity.
            #[event_target]
            pub conversation: Entity,
            /// The talk that it started with.
            pub talk: TalkName,
            /// Who takes part.
            pub participants: Participants,
            $($(#[$field_doc])* pub $field: $type,)*
        }
    )*};
}

notices! {
    /// Notice: a conversation began. Its first line follows.
    ConversationStarted {
        /// Whether it goes on from a save or an interruption.
        restored: bool,
    }

    /// Notice: the flow came into a talk, at the start or by a jump or a detour. It does not come
    /// again when a detour returns or a save is loaded.
    TalkEntered {
        /// The talk that it came into.
        entered: TalkName,
    }

    /// Notice: a talk ran to its end, returned or jumped away. It does not come for a conversation
    /// that is cut short.
    TalkLeft {
        /// The talk that it left.
        left: TalkName,
    }

    /// Notice: there is a new line to show.
    LineChanged {
        /// The line, as it also stands on the conversation.
        line: CurrentLine,
        /// Whether this is the same line again, after an edit or a change of language.
        revised: bool,
    }

    /// Notice: the flow waits for a [`ChooseOption`](super::ChooseOption).
    ChoicesOffered {
        /// The options, as they also stand on the conversation.
        choices: CurrentChoices,
        /// Whether these replace the ones on offer, after an edit or a change of language.
        revised: bool,
    }

    /// Notice: an option was taken.
    ChoiceMade {
        /// Its place among all the options offered, from 0.
        index: usize,
        /// The option.
        choice: Choice,
    }

    /// Notice: the dice of a skill check were thrown, or thrown again.
    CheckRolled {
        /// The dice and the outcome.
        roll: Roll,
    }

    /// Notice: a line reached `[event=NAME/]`. It comes once, even if the line is skipped.
    LineEventReached {
        /// The event's name.
        name: String,
        /// The markup, with any other properties.
        markup: MarkupSpan,
    }

    /// Notice: a line or a chosen option has the tag `remember`.
    Remembered {
        /// Who will remember it.
        by: SpeakerName,
        /// Their name as players should see it.
        name: String,
    }

    /// Notice: the flow reached a command, whether or not the game registered a system for it.
    ActionReached {
        /// The command's name.
        name: String,
        /// Its arguments.
        args: Vec<Value>,
    }

    /// Notice: a conversation gave way to something else. [`ConversationEnded`] follows.
    ConversationInterrupted {
        /// What it gave way to.
        cause: super::InterruptionCause,
        /// The entity of its [`PausedConversation`](super::PausedConversation), if it is to resume.
        paused: Option<Entity>,
    }

    /// Notice: a conversation is over and its entity is gone. It comes exactly once, by every route.
    ConversationEnded {
        /// Why it ended.
        reason: EndReason,
    }

    /// Notice: a [`StartConversation`](super::StartConversation) came to nothing.
    StartRefused {
        /// Why it did not start.
        reason: RefusalReason,
    }
}
