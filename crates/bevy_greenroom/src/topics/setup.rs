//! Adding Greenroom to an app, and ordering your systems against it.
//!
//! [`GreenroomPlugins`] is all that most games add. The plugins in it that are not listed here are in
//! the modules of their features, and each of those can be disabled.
//!
//! ```no_run
//! # use {bevy::prelude::*, bevy_greenroom::prelude::*};
//! App::new().add_plugins((DefaultPlugins, GreenroomPlugins::new("baker.yarn")));
//! ```

pub use crate::{
    frame::sets::GreenroomSystems,
    inspection::InspectionPlugin,
    plugins::{ConversationPlugin, GreenroomPlugins},
};
