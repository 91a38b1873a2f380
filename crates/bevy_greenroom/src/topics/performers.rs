//! Animations that the story can ask for by name.
//!
//! A [`Performer`] plays its [`Stance`] until it is given a *step*: a clip and a sound, such as a wave.
//! Steps come from a script, a sequence or the game, or at random as fidgets.
//!
//! ```
//! # use {bevy::prelude::*, bevy_greenroom::prelude::*};
//! fn spawn_smith(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn((
//!         (Actor::new("Smith"), WorldAssetRoot(assets.load("smith.glb#Scene0"))),
//!         Performer::default().with_step(PerformerStep::new("wave").with_animation("Wave")),
//!         PerformerClips::from_gltf(assets.load("smith.glb")),
//!         Stance::idle("Idle"),
//!     ));
//! }
//! ```

pub use crate::acting::performer::{
    AfterStep, Fidget, Perform, Performance, Performer, PerformerClips, PerformerPlugin,
    PerformerStep, Performing, Stance, StepEnd, StepEnded, StepStarted,
};
