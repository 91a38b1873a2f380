//! The story that is loaded, and the facts that it shares with the game.
//!
//! A *story* is all the dialogue that is loaded together. A *fact* is a named value, such as a Yarn
//! variable, which both the story and the game read and write.
//!
//! ```
//! # use {bevy::prelude::*, bevy_greenroom::prelude::*};
//! fn find_key(mut facts: ResMut<Facts>) -> Result {
//!     Ok(facts.set("has_key", true)?)
//! }
//!
//! fn update_quest_log(mut changes: MessageReader<FactChanged>) {
//!     for change in changes.read() {
//!         info!("{} is now {}", change.name, change.value);
//!     }
//! }
//! ```

pub use crate::story::{
    ActiveStory, FactChanged, Facts, LoadStory, ResetStory, StoryChanged, StoryPlugin, StoryStatus,
    TextLocale, UnloadStory,
};
pub use greenroom_import::{Insertion, SourceFile, SourceFormat, Sources};
pub use greenroom_story::{Locale, Value};
