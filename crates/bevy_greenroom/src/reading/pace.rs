//! Lines that go on by themselves: in auto mode, and in the background.

use super::{ReadingSettings, Reveal};
use crate::{
    conversation::{AdvanceLine, CurrentLine, PlayerConversation, Suspended},
    frame::frame_time::frame_length,
};
use bevy::prelude::*;

/// Seconds that a line takes to read at the usual pace. It ignores the player's settings, so that
/// they do not change how a scene is cut.
#[cfg(feature = "stage")]
pub(crate) fn reading_time(text: &str) -> f32 {
    use unicode_segmentation::UnicodeSegmentation;
    let usual = ReadingSettings::default();
    usual.auto_margin + text.graphemes(true).count() as f32 / usual.reading_pace
}

/// On a conversation whose line is being heard. It does not go on by itself until this is gone.
#[derive(Component, Default)]
#[component(storage = "SparseSet")]
pub(crate) struct BeingSpoken;

type Reading = (
    &'static mut Reveal,
    &'static CurrentLine,
    Has<PlayerConversation>,
    Has<BeingSpoken>,
);

pub(super) fn auto_advance(
    mut commands: Commands,
    mut lines: Query<Reading, Without<Suspended>>,
    settings: Res<ReadingSettings>,
    time: Res<Time<Real>>,
) {
    let (settings, seconds) = (settings.clamped(), frame_length(&time).as_secs_f32());
    for (mut reveal, line, has_player, is_spoken) in &mut lines {
        let reveal = reveal.bypass_change_detection();
        reveal.age += seconds;
        let is_read = reveal.age >= reveal.page_graphemes() as f32 / settings.reading_pace;
        let is_heard = !(is_spoken && reveal.is_last_page());
        if (settings.auto || !has_player) && reveal.is_page_complete() && is_read && is_heard {
            reveal.lingered += seconds;
            if reveal.lingered >= settings.auto_margin {
                commands.trigger(AdvanceLine::after_reveal(line.turn));
            }
        } else {
            reveal.lingered = 0.0;
        }
    }
}
