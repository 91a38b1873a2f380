//! Passing remarks.
//!
//! A *bark* is one line that needs no conversation. The game names a *concept*, such as a greeting, and
//! the story picks the line that best fits the facts. Cooldowns keep a crowd from talking at once.
//!
//! ```
//! # use {bevy::prelude::*, bevy_greenroom::prelude::*};
//! fn bump_into(In(guard): In<Entity>, mut commands: Commands) {
//!     commands.trigger(PlayBark::new("Bumped", guard));
//! }
//! ```

pub use crate::town::bark::{
    BarkEnded, BarkPlugin, BarkQueued, BarkRefused, BarkSettings, BarkStarted, Barking, Barks,
    Greets, PlayBark,
};
pub use greenroom_story::bark::{Priority as BarkPriority, Refusal as BarkRefusal};
