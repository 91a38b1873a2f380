//! A broken story's errors, where the writer is looking.

use crate::story::ActiveStory;
use bevy::prelude::*;

/// More would not fit. The log has them all.
const MOST_SHOWN: usize = 4;

/// Whether a story's errors are drawn over the game. It is on in debug builds.
#[derive(Resource, Reflect, Debug, Clone, Copy, PartialEq, Eq)]
#[type_path = "bevy_greenroom"]
pub struct ShowStoryErrors(pub bool);

impl Default for ShowStoryErrors {
    fn default() -> Self {
        Self(cfg!(debug_assertions))
    }
}

#[derive(Component)]
pub(super) struct ErrorPanel;

pub(super) fn show(
    mut commands: Commands,
    active: Res<ActiveStory>,
    wanted: Res<ShowStoryErrors>,
    panels: Query<Entity, With<ErrorPanel>>,
) {
    if !active.is_changed() && !wanted.is_changed() {
        return;
    }
    for panel in &panels {
        commands.entity(panel).despawn();
    }
    let errors = Vec::from_iter(active.diagnostics().iter().filter(|d| d.is_error()));
    if errors.is_empty() || !wanted.0 {
        return;
    }
    let mut text = String::from(match active.story() {
        Some(_) => "This edit has errors. The last good story is still playing.",
        None => "The story has errors and cannot play.",
    });
    for error in errors.iter().take(MOST_SHOWN) {
        text = format!("{text}\n\n{}", error.to_string().trim_end());
    }
    if errors.len() > MOST_SHOWN {
        text = format!(
            "{text}\n\nand {} more in the log",
            errors.len() - MOST_SHOWN
        );
    }
    commands.spawn((
        Name::new("Story errors"),
        ErrorPanel,
        GlobalZIndex(i32::MAX),
        Node {
            position_type: PositionType::Absolute,
            width: percent(100),
            max_height: percent(60),
            overflow: Overflow::clip(),
            padding: UiRect::all(px(16)),
            ..default()
        },
        BackgroundColor(Color::srgba_u8(0x3A, 0x0D, 0x12, 0xF0)),
        // Bevy's default font is monospaced, which lines the carets up.
        children![(Text(text), TextFont::from_font_size(15.0))],
    ));
}
