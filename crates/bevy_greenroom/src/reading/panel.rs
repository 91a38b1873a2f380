//! What input and a dialogue UI tell each other about the backlog and the settings.

use bevy::prelude::*;

/// A panel that opens over the conversation.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum Panel {
    /// The [`Backlog`](crate::Backlog).
    Backlog,
    /// The [`ReadingSettings`](crate::ReadingSettings), the language and the voices.
    Settings,
}

/// Request: open a panel, or close it if it is open. It works outside conversations too.
///
/// The plain box answers it. A custom UI may, by spawning an [`OpenPanel`].
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn show_backlog(mut commands: Commands) {
///     commands.trigger(TogglePanel(Panel::Backlog));
/// }
/// ```
#[derive(Event, Debug, Clone, Copy)]
pub struct TogglePanel(pub Panel);

/// Marks the entity of an open panel. While there is one, buttons send [`Navigate`].
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Eq)]
#[type_path = "bevy_greenroom"]
pub struct OpenPanel(pub Panel);

/// Request: move about in the [`OpenPanel`].
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn scroll_up(mut commands: Commands) {
///     commands.trigger(Navigate::Up);
/// }
/// ```
#[derive(Event, Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Navigate {
    /// To the row above.
    Up,
    /// To the row below.
    Down,
    /// To the value on the left.
    Left,
    /// To the value on the right.
    Right,
    /// Act on this row.
    Select,
    /// Close the panel.
    Back,
}

/// Whether a button of the UI has taken this frame's click or touch, which then advances no line.
///
/// A custom UI sets it before [`GreenroomSystems::Input`](crate::GreenroomSystems::Input), which
/// clears it.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PressTaken(pub bool);
