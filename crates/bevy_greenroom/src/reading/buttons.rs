//! What buttons are called, for lines that name one.

use bevy::prelude::*;
use std::collections::BTreeMap;

/// The button that `[button=ACTION/]` shows for each action.
///
/// Greenroom's input keeps `device` and its own actions up to date. A game adds its own.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::interface::ButtonLabels};
/// fn name_jump(mut labels: ResMut<ButtonLabels>) {
///     let button = if labels.device == "pad" { "A" } else { "Space" };
///     labels.names.insert("jump".into(), button.into());
/// }
/// ```
#[derive(Resource, Reflect, Debug, Clone, PartialEq, Eq)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct ButtonLabels {
    /// What the player used last: `key`, `pad`, or a name of the game's. A theme's icon called
    /// `DEVICE:BUTTON` is drawn in place of that button's name.
    pub device: String,
    /// Each action's button on that device.
    pub names: BTreeMap<String, String>,
}

impl Default for ButtonLabels {
    fn default() -> Self {
        Self {
            device: "key".into(),
            names: BTreeMap::new(),
        }
    }
}
