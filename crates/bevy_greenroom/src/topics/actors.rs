//! The people who speak: how they are measured, turned and moved.
//!
//! An [`Actor`] ties an entity to a speaker's name in the story. Its model is measured, and in a
//! conversation it turns to whoever it talks with. Such turns are only drawn: the game's systems never
//! see them.
//!
//! ```
//! # use {bevy::prelude::*, bevy_greenroom::prelude::*};
//! fn spawn_baker(mut commands: Commands, assets: Res<AssetServer>) {
//!     let model = WorldAssetRoot(assets.load("baker.glb#Scene0"));
//!     commands.spawn((Actor::new("Baker"), Talkable::new("BakerMorning"), model));
//! }
//! ```

pub use crate::acting::movement::{
    InSequence, MoveIntent, MovementPlugin, MovementSettings, OwnMover, ReportArrival,
};
pub use crate::acting::{ActingPlugin, approach::PlayerApproached};
pub use crate::actor::manner::{Acting, Facing, Manner, MannerVariant};
pub use crate::actor::measurements::Measurements;
pub use crate::actor::{
    Actor, ActorId, ActorPlugin, AtStation, DoubleOf, Eyes, Forward, PlayerActor, Roaming,
    StoodInBy, eye_position,
};
pub use crate::frame::pose::PoseOverlay;
