//! The themes that a player can pick from.

use super::LoadTheme;
use bevy::{asset::AssetPath, prelude::*};

/// The themes that the settings panel offers. The chosen one is loaded, at first and on each change.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::interface::ThemeChoices};
/// fn offer_themes(mut themes: ResMut<ThemeChoices>) {
///     themes.offer("theme-day", "day.theme.ron");
///     themes.offer("theme-night", "night.theme.ron");
/// }
/// ```
#[derive(Resource, Debug, Clone, Default)]
pub struct ThemeChoices {
    /// The name of the player's pick, to store with the game's options. `None`, or a name that is
    /// not on offer, stands for the first.
    pub chosen: Option<String>,
    offered: Vec<(String, AssetPath<'static>)>,
}

impl ThemeChoices {
    /// Adds a `.theme.ron` asset. `name` is the key of the Fluent message that players know it by.
    pub fn offer(&mut self, name: impl Into<String>, path: impl Into<AssetPath<'static>>) {
        self.offered.push((name.into(), path.into()));
    }

    pub(in crate::ui) fn names(&self) -> impl Iterator<Item = &String> {
        self.offered.iter().map(|(name, _)| name)
    }

    pub(in crate::ui) fn index(&self) -> usize {
        let is_chosen = |name: &String| Some(name) == self.chosen.as_ref();
        self.names().position(is_chosen).unwrap_or(0)
    }
}

pub(in crate::ui) fn load_chosen(mut commands: Commands, choices: Res<ThemeChoices>) {
    if choices.is_changed()
        && let Some((_, path)) = choices.offered.get(choices.index())
    {
        commands.trigger(LoadTheme::new(path.clone()));
    }
}
