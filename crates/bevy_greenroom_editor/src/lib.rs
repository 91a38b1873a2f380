//! In-game tools for Greenroom: stages, waypoints, schedules, flow and sequences.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_greenroom::prelude::*;
//! use bevy_greenroom_editor::EditorPlugin;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, GreenroomPlugins::new("village.story.ron")))
//!     .add_plugins(EditorPlugin::default()) // F1 opens it
//!     .run();
//! ```
//!
//! It saves to the files that the game loads, so a shipped game leaves it out.

mod documents;
mod fields;
mod flow;
mod form;
mod look;
mod overlay;
mod schedules;
mod sequences;
mod shell;
mod stages;
mod status;
mod tool;
mod town;
mod view;
mod waypoints;

// For the tests, which draw the editor without a window. It may change in any release.
#[doc(hidden)]
pub use shell::show_editor;

use bevy::prelude::*;

/// The editor. Add it after `DefaultPlugins`, `GreenroomPlugins`, and `EguiPlugin` if the game
/// has that.
#[derive(Debug, Clone)]
pub struct EditorPlugin {
    key: KeyCode,
    starts_open: bool,
}

impl Default for EditorPlugin {
    fn default() -> Self {
        Self {
            key: KeyCode::F1,
            starts_open: false,
        }
    }
}

impl EditorPlugin {
    /// Opens and closes it with this key rather than F1.
    pub fn with_key(mut self, key: KeyCode) -> Self {
        self.key = key;
        self
    }

    /// Sets whether the game starts with it open.
    pub fn starting_open(mut self, open: bool) -> Self {
        self.starts_open = open;
        self
    }
}

impl Plugin for EditorPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Editor {
            is_open: self.starts_open,
            key: self.key,
        })
        .init_resource::<status::Status>()
        .add_plugins((
            documents::plugin,
            overlay::plugin,
            view::camera::plugin,
            shell::plugin,
        ))
        // The tabs, in order.
        .add_plugins((
            stages::plugin,
            waypoints::plugin,
            schedules::plugin,
            flow::plugin,
            sequences::plugin,
        ));
    }
}

/// Whether the editor is open. Edits that are not saved last while it is closed.
#[derive(Resource, Debug)]
pub struct Editor {
    is_open: bool,
    key: KeyCode,
}

impl Editor {
    /// Whether it is open.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Opens or closes it, as its key does.
    pub fn set_open(&mut self, open: bool) {
        self.is_open = open;
    }
}
