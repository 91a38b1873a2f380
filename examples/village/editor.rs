//! The in-game editor, on F1, and the files that it saves stages in.

use bevy::prelude::*;

#[cfg(not(target_arch = "wasm32"))]
pub fn plugin(starts_open: bool) -> impl Plugin {
    bevy_greenroom_editor::EditorPlugin::default().starting_open(starts_open)
}

/// Each area loads a scene file of its own. A shipped game keeps these, and drops the plugin.
pub fn stages_of(area: &str, assets: &AssetServer) -> DynamicWorldRoot {
    DynamicWorldRoot(assets.load(format!("village/{area}.scn.ron")))
}
