//! The few names that most games use.
//!
//! Unlike the [`prelude`](crate::prelude), it has no everyday words such as `Hold` or `Value`, which
//! other crates' preludes have too. Take anything else from its own module.
//!
//! ```
//! use bevy_greenroom::{essentials::*, holds::Hold};
//! ```

#[cfg(feature = "stage")]
#[doc(no_inline)]
pub use crate::Stage;
#[doc(no_inline)]
pub use crate::{
    ActionReached, Actor, ActorHeld, AdvanceLine, BlockingCall, ChoiceMade, ChoicesOffered,
    ChooseOption, CommandCall, ConversationEnded, ConversationStarted, EndConversation,
    FactChanged, Facts, GreenroomPlugins, GreenroomSystems, LineChanged, PlayerActor, RestoreStory,
    SaveStory, StartConversation, StoryAppExt, StoryCamera, Talkable, camera_is_free,
    input_is_free,
};
