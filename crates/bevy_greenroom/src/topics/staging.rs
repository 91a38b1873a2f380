//! Places where conversations are filmed.
//!
//! A talk that starts on a [`Stage`] is cut like a film, through the game's own
//! [`StoryCamera`](crate::StoryCamera). The *director* picks each shot from where people really stand,
//! and [`Staging`] says why.
//!
//! ```
//! # use {bevy::prelude::*, bevy_greenroom::prelude::*};
//! fn set_scene(mut commands: Commands) {
//!     commands.spawn((Camera3d::default(), StoryCamera));
//!     commands.spawn((Stage::default(), Transform::from_xyz(12.0, 0.0, -4.0)));
//! }
//! ```

pub use crate::film::stage::{
    CameraMode, CameraSlot, CustomShotChooser, CustomStyle, DoubleAppExt, Mark, MarkRole,
    NotStaged, OnStage, RigCamera, Stage, StageGizmos, StageLive, StagePlugin, StageReserved,
    StageStyle, StagedShot, Staging,
};
pub use crate::film::{
    camera::{CameraShot, ShotLight},
    settings::{StageCheats, StagingSettings},
};
