//! What can block a view.
//!
//! Stages, and actors who notice the player, test lines of sight against the scene's meshes. Mark the
//! exceptions, or answer from your own physics with [`SightAppExt`].
//!
//! ```
//! # use {bevy::prelude::*, bevy_greenroom::{prelude::*, AlwaysInShot}};
//! fn spawn_props(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn((WorldAssetRoot(assets.load("window.glb#Scene0")), SeeThrough));
//!     commands.spawn((WorldAssetRoot(assets.load("altar.glb#Scene0")), AlwaysInShot));
//! }
//! ```

pub use crate::acting::sight::{AlwaysInShot, SeeThrough, SightAppExt, SightLine};
