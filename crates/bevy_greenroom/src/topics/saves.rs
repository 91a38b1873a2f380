//! Saving and loading, in mid-conversation too.
//!
//! A [`Save`] holds the facts, what has been read and every running conversation. It still opens after
//! the story has been edited. Keep it in your own save file, or add your state to it with
//! [`SaveAppExt`].
//!
//! ```
//! # use {bevy::prelude::*, bevy_greenroom::prelude::*};
//! fn quick_save(keys: Res<ButtonInput<KeyCode>>, mut commands: Commands) {
//!     if keys.just_pressed(KeyCode::F5) {
//!         commands.trigger(SaveStory::to_file("quick.save.ron"));
//!     } else if keys.just_pressed(KeyCode::F9) {
//!         commands.trigger(RestoreStory::from_file("quick.save.ron"));
//!     }
//! }
//! ```

pub use crate::save::{
    PlayerFile, RestoreAmended, RestoreStory, SaveAppExt, SaveFailed, SavePlugin, SaveStory,
    StoryRestored, StorySaved,
};
pub use greenroom_story::Save;
