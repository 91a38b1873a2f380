//! How lines are read and options picked, apart from how either is drawn.

mod backlog;
mod buttons;
mod consequences;
mod pace;
mod pages;
mod panel;
mod reveal;
mod roll;
mod selection;
mod settings;
mod skip;
mod translation;

pub use backlog::{Backlog, BacklogEntry, BacklogKind};
pub use buttons::ButtonLabels;
pub use panel::{Navigate, OpenPanel, Panel, PressTaken, TogglePanel};
pub use reveal::Reveal;
pub use roll::{AcceptRoll, CurrentRoll, Reroll};
pub use selection::Selection;
pub use settings::ReadingSettings;
pub use skip::{LinesSkipped, ReadLines, SkipLines, Skipping};
pub use translation::MissingTranslations;

pub(crate) use pace::BeingSpoken;
#[cfg(feature = "stage")]
pub(crate) use pace::reading_time;

use crate::{conversation::Playback, frame::sets::GreenroomSystems};
use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<ReadingSettings>()
        .init_resource::<PressTaken>()
        .init_resource::<ButtonLabels>()
        .add_plugins((
            backlog::plugin,
            consequences::plugin,
            reveal::plugin,
            roll::plugin,
            selection::plugin,
            skip::plugin,
            translation::plugin,
        ))
        .add_systems(
            PreUpdate,
            (
                consequences::pass_time,
                reveal::type_out,
                pace::auto_advance,
                skip::skip,
                roll::tumble,
                selection::count_down,
            )
                .chain()
                .in_set(GreenroomSystems::Flow)
                .before(Playback),
        );
}
