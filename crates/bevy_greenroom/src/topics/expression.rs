//! Actors who act, with no clips and no tags.
//!
//! [`Expressive`] makes any rigged character perform their lines: lips, eyes, moods, head and hands.
//! It uses whatever the model has, and finds that by itself.
//!
//! ```
//! # use {bevy::prelude::*, bevy_greenroom::{prelude::*, Expressive}};
//! fn spawn_baker(mut commands: Commands, assets: Res<AssetServer>) {
//!     let model = WorldAssetRoot(assets.load("baker.glb#Scene0"));
//!     commands.spawn((Actor::new("Baker"), Expressive::default(), model));
//! }
//! ```

pub use crate::acting::expressive::{
    CustomMood, Expressive, ExpressivePlugin, FaceBone, Moods, Temperament,
};
